//! Where a solution's helpers may be: its own headers, classes and modules.

use std::{
    fs,
    path::{self, Path, PathBuf},
};

use super::name;

/// All its paths are absolute.
pub struct Home {
    /// The folder that holds the solution's file, and for a symbolic link also the folder that holds
    /// the target. A classmate's file may be there too.
    pub near: Vec<PathBuf>,
    /// The folder that was handed in, or else the one that holds the file.
    pub root: PathBuf,
    /// Every file of a folder that was handed in. It is empty for a file that was named by itself.
    pub files: Vec<PathBuf>,
}

impl Home {
    pub fn of_file(path: &Path) -> anyhow::Result<Self> {
        let mut near = vec![path::absolute(path)?];
        // This fails for a pipe, which has no folder.
        near.extend(fs::canonicalize(path));
        for file in &mut near {
            file.pop();
        }
        near.dedup();
        Ok(Self { root: near[0].clone(), near, files: Vec::new() })
    }

    /// The file that `wanted`, such as `nim.h`, stands for: the one beside the solution, or else the
    /// only one that was handed in. A guess could cost marks, so several give an error.
    pub fn locate(&self, wanted: &Path) -> Result<Option<PathBuf>, String> {
        match self.near.iter().map(|folder| folder.join(wanted)).find(|path| path.is_file()) {
            None => self.only(self.files.iter().filter(|path| path.ends_with(wanted))),
            beside => Ok(beside),
        }
    }

    /// The one file that could be a certain helper, if any. The error names them if there are more.
    pub fn only<'a>(
        &self,
        candidates: impl IntoIterator<Item = &'a PathBuf>,
    ) -> Result<Option<PathBuf>, String> {
        match &Vec::from_iter(candidates)[..] {
            [] => Ok(None),
            [only] => Ok(Some(only.into())),
            several => {
                Err(format!("the judge cannot choose between {}", name::list(&self.root, several)))
            }
        }
    }

    /// The path from the root, for a message of one line.
    pub fn short_name(&self, path: &Path) -> String {
        name::list(&self.root, &[path])
    }
}

/// What lies directly in `folder`, in order. Nothing does if it cannot be read.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}
