//! A temporary folder for whatever files a process writes.

use std::{
    fs, io,
    path::{self, Path},
};

use anyhow::Context;
use tempfile::TempDir;

/// It is removed when it is dropped.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn new(parent: &Path) -> anyhow::Result<Self> {
        path::absolute(parent)
            .and_then(|parent| tempfile::Builder::new().prefix("xgame-check-").tempdir_in(parent))
            .map(Self)
            .context("cannot make a temporary folder; see TMPDIR")
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// Removes all that is in the folder. The folder stays, as a process may be working in it.
    pub fn clear(&self) -> io::Result<()> {
        for entry in fs::read_dir(self.path())? {
            let entry = entry?;
            if entry.file_type()?.is_dir() {
                fs::remove_dir_all(entry.path())?;
            } else {
                fs::remove_file(entry.path())?;
            }
        }
        Ok(())
    }
}
