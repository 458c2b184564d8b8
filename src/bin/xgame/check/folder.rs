//! A folder as one submission: finding the file in it that defines the class.

use std::path::{self, Path, PathBuf};

use anyhow::bail;
use walkdir::WalkDir;

use super::{
    name,
    scan::Definition,
    source::{self, SourceFile},
};

/// The endings of what compilers leave behind, in which nobody hands in work.
const BUILT: [&str; 6] = ["class", "exe", "o", "obj", "out", "pyc"];

pub struct Found {
    /// The error says in a few words why no file was taken.
    pub class: Result<SourceFile, String>,
    /// The names of what could hold work that the judge has not seen, such as an archive.
    pub unread: Option<String>,
}

/// It is an error if several files define the class.
pub fn find_class(folder: &Path) -> anyhow::Result<Found> {
    let contents = Contents::of(folder);
    let mut found = with_class(&contents.sources);
    // Notes and backups often hold a copy of the class, so they count only if no source has it.
    if found.is_empty() {
        found = with_class(&contents.other_texts);
    }
    // A header may declare the class, and leave the method to a file that includes it.
    if found.iter().any(|it| it.definition() == Some(Definition::MethodAlone)) {
        found.retain(|it| !matches!(&*source::ending(&it.path), "h" | "hpp"));
    }

    let root = path::absolute(folder)?;
    if found.len() > 1 {
        let paths: Vec<&Path> = found.iter().map(|it| &*it.path).collect();
        bail!("several files define the class TheXGame: {}", name::list(&root, &paths));
    }
    let Contents { sources, other_texts, closed, left_out } = &contents;
    let unread = match found.is_empty() {
        true => [&closed[..], other_texts, left_out].concat(),
        false => closed.clone(),
    };
    let mut class = match (found.pop(), &sources[..]) {
        (Some(source), _) => Ok(source),
        // It may name its class in a way that only a compiler can follow.
        (None, [only]) if closed.is_empty() => Ok(SourceFile::read(only)?),
        (None, []) if unread.is_empty() => Err("the folder is empty".into()),
        (None, []) => Err("no C++, Java or Python file".into()),
        (None, _) => Err(format!("no class TheXGame in {}", name::list(folder, sources))),
    };
    if let Ok(source) = &mut class {
        let files = sources.iter().chain(other_texts).map(path::absolute);
        source.home.files = files.collect::<Result<_, _>>()?;
        source.home.root = root;
    }
    Ok(Found { class, unread: (!unread.is_empty()).then(|| name::list(folder, &unread)) })
}

fn with_class(paths: &[PathBuf]) -> Vec<SourceFile> {
    let files = paths.iter().filter_map(|path| SourceFile::read(path).ok());
    files.filter(|file| file.definition().is_some()).collect()
}

/// All that is in a folder, at any depth.
#[derive(Default)]
struct Contents {
    /// Text with the ending of C++, Java or Python.
    sources: Vec<PathBuf>,
    other_texts: Vec<PathBuf>,
    /// What cannot be read as text: archives, documents, broken links and links to folders.
    closed: Vec<PathBuf>,
    /// What tools make: programs, and hidden copies such as `.git/` and `._TheXGame.cpp`.
    left_out: Vec<PathBuf>,
}

impl Contents {
    fn of(folder: &Path) -> Self {
        let mut contents = Self::default();
        let mut walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
        while let Some(entry) = walk.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    contents.closed.push(error.path().unwrap_or(folder).into());
                    continue;
                }
            };
            let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
            if is_hidden && entry.file_type().is_dir() {
                walk.skip_current_dir();
            }
            if is_hidden {
                contents.left_out.push(entry.into_path());
            } else if !entry.file_type().is_dir() {
                contents.add_file(entry.into_path());
            }
        }
        contents
    }

    fn add_file(&mut self, path: PathBuf) {
        let is_source = source::by_ending(&path).is_some();
        let kind = if BUILT.contains(&&*source::ending(&path)) {
            &mut self.left_out
        } else if !path.is_file() {
            &mut self.closed
        } else if is_source && SourceFile::read(&path).is_ok() {
            &mut self.sources
        } else if !is_source && source::is_text(&path) {
            &mut self.other_texts
        } else {
            &mut self.closed
        };
        kind.push(path);
    }
}
