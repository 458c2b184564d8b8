//! A temporary folder for whatever files a process writes.

use std::{
    fs, io,
    os::unix::fs::symlink,
    path::{self, Path, PathBuf},
};

use anyhow::Context;
use tempfile::TempDir;

/// It is removed when it is dropped.
pub struct Scratch {
    folder: TempDir,
    /// What it always has links to.
    linked: Vec<PathBuf>,
}

impl Scratch {
    pub fn new(parent: &Path) -> anyhow::Result<Self> {
        path::absolute(parent)
            .and_then(|parent| tempfile::Builder::new().prefix("xgame-check-").tempdir_in(parent))
            .map(|folder| Self { folder, linked: Vec::new() })
            .context("cannot make a temporary folder; see TMPDIR")
    }

    pub fn with_links_to(mut self, linked: Vec<PathBuf>) -> io::Result<Self> {
        self.linked = linked;
        self.clear().map(|()| self)
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Puts the folder back as it began. The folder stays, as a process may be working in it.
    pub fn clear(&self) -> io::Result<()> {
        for entry in fs::read_dir(self.path())? {
            let entry = entry?;
            if entry.file_type()?.is_dir() {
                fs::remove_dir_all(entry.path())?;
            } else {
                fs::remove_file(entry.path())?;
            }
        }
        self.linked
            .iter()
            .try_for_each(|it| symlink(it, self.path().join(it.file_name().unwrap_or_default())))
    }
}
