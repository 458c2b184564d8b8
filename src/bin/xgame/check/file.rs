//! Reading and writing whole files.

use std::{
    fs::{self, File},
    io::Read,
    path::Path,
};

use anyhow::{Context, ensure};

use super::{MEGABYTE, name};

/// Reads a whole file, unless it is too large.
pub fn read_bytes(path: &Path, most_megabytes: u64) -> anyhow::Result<Vec<u8>> {
    let (name, most, mut bytes) = (name::shown(path), most_megabytes * MEGABYTE, Vec::new());
    File::open(path)
        .and_then(|file| file.take(most + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {name}"))?;
    ensure!(bytes.len() as u64 <= most, "{name} is larger than the limit of {most_megabytes} MB");
    Ok(bytes)
}

/// Makes the folders on the way too.
pub fn write(path: &Path, content: impl AsRef<[u8]>) -> anyhow::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))
        .and_then(|()| fs::write(path, content))
        .with_context(|| format!("cannot write {}", name::shown(path)))
}
