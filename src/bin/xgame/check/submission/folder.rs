//! A folder as one submission: its files, and the one among them that defines the class.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::ensure;
use walkdir::WalkDir;

use super::{
    doubts,
    work::{Found, Size, Work, is_made_by_a_tool},
};
use crate::check::{
    language::{Language, has_ending, is_header},
    name,
    scan::Definition,
    source::Source,
};

/// The endings of what compilers leave behind, and of reports, pictures and films.
const NO_CODE: &str = "a class dll exe gch idb ilk ipch lib o obj out pch pdb pyc \
    gif heic jpeg jpg mov mp4 pdf png pptx";
const ARCHIVES: &str = "7z bz2 gz rar tar tgz xz zip zst";

/// It is an error if several files define the class.
pub fn gather(folder: &Path) -> anyhow::Result<Found> {
    let Contents { mut sources, mut data, unread } = Contents::of(folder)?;
    let mut candidates = Vec::from_iter(sources.extract_if(.., |it| it.definition().is_some()));
    // Notes and backups often hold a copy of the class, so they count only if no source has it.
    if candidates.is_empty() {
        let texts = data.iter().filter_map(|(path, bytes)| Source::decode(path, bytes).ok());
        candidates = texts.filter(|it| it.definition().is_some()).collect();
        data.retain(|(path, _)| candidates.iter().all(|it| it.path != *path));
    }
    // A header may declare the class, and leave the method to a file that includes it.
    if candidates.iter().any(|it| it.definition() == Some(Definition::MethodAlone)) {
        sources.extend(candidates.extract_if(.., |it| is_header(&it.path)));
    }
    // An only file may name its class in a way that only a compiler can follow.
    if candidates.is_empty() && sources.len() == 1 && unread.is_empty() {
        candidates.append(&mut sources);
    }
    let names = |files: &[Source]| name::list(files.iter().map(Source::name), ", ");
    ensure!(
        candidates.len() < 2,
        "several files define the class TheXGame: {}",
        names(&candidates)
    );

    let doubts = doubts::find(candidates.first(), &sources, &data, &unread);
    let work = match candidates.pop() {
        Some(solution) => Ok(Work::new(solution, sources, data)),
        None if !sources.is_empty() => Err(format!("no class TheXGame in {}", names(&sources))),
        None if fs::read_dir(folder)?.next().is_none() => Err("the folder is empty".into()),
        None => Err("no C++, Java or Python file".into()),
    };
    Ok(Found { work, doubts })
}

/// What is in a folder, at any depth, with paths that start from it.
#[derive(Default)]
struct Contents {
    /// Text with the ending of C++, Java or Python.
    sources: Vec<Source>,
    data: Vec<(PathBuf, Vec<u8>)>,
    /// Archives, links that lead out of the folder, and what cannot be read.
    unread: Vec<PathBuf>,
}

impl Contents {
    fn of(folder: &Path) -> anyhow::Result<Self> {
        let root = fs::canonicalize(folder)?;
        let (mut contents, mut size) = (Self::default(), Size::default());
        let walk = WalkDir::new(&root).min_depth(1).sort_by_file_name().into_iter();
        for entry in walk.filter_entry(|it| !is_made_by_a_tool(it.path())) {
            let path = entry.as_ref().map_or_else(|error| error.path(), |it| Some(it.path()));
            let path = path.unwrap_or(&root);
            let within = path.strip_prefix(&root)?;
            let real = fs::canonicalize(path).ok().filter(|real| real.starts_with(&root));
            let is_closed = has_ending(path, ARCHIVES) || has_ending(path, doubts::SELDOM_WORK);
            match real.filter(|_| entry.is_ok() && !is_closed) {
                Some(real) if real.is_dir() || has_ending(path, NO_CODE) => {}
                Some(real) if real.is_file() => {
                    size.add(&real)?;
                    contents.add(within, fs::read(real).ok());
                }
                _ => contents.unread.push(within.into()),
            }
        }
        Ok(contents)
    }

    fn add(&mut self, path: &Path, saved: Option<Vec<u8>>) {
        match saved {
            Some(saved) if Language::by_ending(path).is_none() => {
                self.data.push((path.into(), saved));
            }
            Some(saved) if let Ok(source) = Source::decode(path, &saved) => {
                self.sources.push(source);
            }
            _ => self.unread.push(path.into()),
        }
    }
}
