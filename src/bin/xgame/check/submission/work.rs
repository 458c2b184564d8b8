//! The files of one submission, and the private copy that is built and run in their place.

use std::{
    collections::BTreeSet,
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
};

use anyhow::ensure;

use crate::check::{MEGABYTE, file, source::Source};

const MOST_FILES: usize = 5000;
const MOST_MEGABYTES: u64 = 64;
/// The names of folders that tools fill, in which nobody hands in work.
const TOOL_FOLDERS: [&str; 5] =
    ["CMakeFiles", "__MACOSX", "__pycache__", "node_modules", "site-packages"];
const ENVIRONMENT_FOLDERS: &str = "bin etc include lib lib64 scripts share";
/// The folder, in a copy, that has the data files under the names that the code gives them.
const NAMED_DATA: &str = ".xgame-data";

pub struct Found {
    /// The error says in a few words why no file was taken.
    pub work: Result<Work, String>,
    /// Whatever could be the real work and is not used, each in words that can follow "but".
    pub doubts: Vec<String>,
}

pub struct Work {
    pub solution: Source,
    /// The other files in its language, the nearest to it first.
    pub helpers: Vec<Source>,
    /// Every other file as it was saved, by its path in a copy.
    pub data: Vec<(PathBuf, Vec<u8>)>,
}

impl Work {
    pub fn new(solution: Source, sources: Vec<Source>, mut data: Vec<(PathBuf, Vec<u8>)>) -> Self {
        let (mut helpers, others): (Vec<_>, Vec<_>) =
            sources.into_iter().partition(|it| it.language == solution.language);
        // Of two that are as near, `Nim.java` comes before `Nim - Copy.java`.
        helpers.sort_by_key(|it| (distance(&solution.path, &it.path), it.path.as_os_str().len()));
        data.extend(others.into_iter().map(|it| (it.path, it.code)));
        data.extend(under_quoted_names(&data, helpers.iter().chain([&solution])));
        Self { solution, helpers, data }
    }

    pub fn copy_to(&self, copy: &Path) -> anyhow::Result<()> {
        let sources = self.helpers.iter().chain([&self.solution]).map(|it| (&it.path, &it.code));
        let data = self.data.iter().map(|(path, bytes)| (path, bytes));
        sources.chain(data).try_for_each(|(path, bytes)| file::write(&copy.join(path), bytes))
    }

    /// The paths, in a copy, of the data files and folders that the code names.
    pub fn named_data(&self) -> Vec<OsString> {
        let named = self.data.iter().filter(|(path, _)| path.starts_with(NAMED_DATA));
        let tops = named.map(|(path, _)| PathBuf::from_iter(path.iter().take(2)).into());
        Vec::from_iter(BTreeSet::from_iter(tops))
    }

    /// Where tools should look for helpers: the solution's folder, then others by nearness.
    pub fn search_path(&self) -> Vec<&Path> {
        let sources = self.helpers.iter().chain([&self.solution]);
        let folders = BTreeSet::from_iter(sources.flat_map(|it| it.path.ancestors().skip(1)));
        let mut folders = Vec::from_iter(folders);
        folders.sort_by_key(|folder| distance(&self.solution.path, folder));
        folders
    }
}

/// The `data` again, in [`NAMED_DATA`], under each name by which the `sources` quote it.
fn under_quoted_names<'a>(
    data: &[(PathBuf, Vec<u8>)],
    sources: impl Iterator<Item = &'a Source>,
) -> Vec<(PathBuf, Vec<u8>)> {
    let text = String::from_iter(sources.map(Source::text));
    let quoted = text.split(['"', '\'']).map(|it| Path::new(it.trim_start_matches(['.', '/'])));
    let quoted = BTreeSet::from_iter(quoted);
    let mut named = Vec::new();
    for (path, bytes) in data {
        // The code may call data/table.txt by that name, or just table.txt.
        let names = (0..path.iter().count()).map(|at| PathBuf::from_iter(path.iter().skip(at)));
        for name in names.filter(|name| quoted.contains(&**name)) {
            named.push((Path::new(NAMED_DATA).join(name), bytes.clone()));
        }
    }
    named
}

/// The steps up and then down that lead from one path to the other.
fn distance(from: &Path, to: &Path) -> usize {
    let shared = from.iter().zip(to).take_while(|(a, b)| a == b).count();
    from.iter().count() + to.iter().count() - 2 * shared
}

/// How much of a submission has been read.
#[derive(Default)]
pub struct Size {
    files: usize,
    bytes: u64,
}

impl Size {
    /// Counts a file before it is read. It is an error if that makes the submission too large.
    pub fn add(&mut self, file: &Path) -> anyhow::Result<()> {
        self.files += 1;
        self.bytes += fs::metadata(file).map_or(0, |it| it.len());
        ensure!(
            self.files <= MOST_FILES && self.bytes <= MOST_MEGABYTES * MEGABYTE,
            "it is larger than the limit of {MOST_FILES} files or {MOST_MEGABYTES} MB"
        );
        Ok(())
    }
}

/// Whether it is hidden, as `.git` and `._TheXGame.cpp` are, or is a folder that a tool fills.
pub fn is_made_by_a_tool(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    // A pupil may keep her own work at the top of her Python environment.
    let is_environments = |above: &Path| {
        let is_standard = ENVIRONMENT_FOLDERS.split(' ').any(|it| name.eq_ignore_ascii_case(it));
        above.ends_with("venv")
            || above.join("conda-meta").exists()
            || (is_standard && above.join("pyvenv.cfg").exists())
    };
    name.as_encoded_bytes().starts_with(b".")
        || TOOL_FOLDERS.iter().any(|&it| name == it)
        || (path.is_dir() && path.parent().is_some_and(is_environments))
}
