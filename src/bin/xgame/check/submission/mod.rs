//! What the user asks to have judged: files, folders or a command.
//!
//! `folder` and `neighbours` gather the files of a submission into a `Work`, and `doubts` says what
//! else among them could be the solution.

mod doubts;
mod folder;
mod neighbours;
mod work;

use std::{collections::HashSet, path::PathBuf};

use anyhow::anyhow;

pub use self::work::{Found, Work};
use super::{Options, file::read_bytes, name, process::Invocation, source::Source};

const MOST_MEGABYTES: u64 = 16;
const FOR_A_CLASS: &str = "; a folder is one submission, so for a whole class write FOLDER/*";

pub struct Submission {
    /// The path or the command, as the user gave it.
    pub name: String,
    /// An error means that it can get no verdict.
    pub solution: anyhow::Result<Solution>,
}

pub enum Solution {
    Class(HandedIn),
    Command(Invocation),
}

pub enum HandedIn {
    File(Source),
    Folder(PathBuf),
}

/// Reads the files that the user named. Folders and helpers are read when their turn comes.
pub fn read_all(options: &Options) -> Vec<Submission> {
    if let Some(line) = &options.command {
        let solution = Invocation::parse(line, "--command").map(Solution::Command);
        return vec![Submission { name: line.clone(), solution }];
    }
    let submissions = options.paths.iter().map(|path| {
        let handed_in = if path.is_dir() {
            Ok(HandedIn::Folder(path.clone()))
        } else {
            let saved = read_bytes(path, MOST_MEGABYTES);
            saved.and_then(|saved| Source::decode(path, &saved)).map(HandedIn::File)
        };
        Submission { name: name::of(path), solution: handed_in.map(Solution::Class) }
    });
    submissions.collect()
}

impl HandedIn {
    /// `named` has the real path of every submission of this run.
    pub fn gather(self, named: &HashSet<PathBuf>) -> anyhow::Result<Found> {
        match self {
            Self::File(solution) => neighbours::gather(solution, named),
            Self::Folder(path) => folder::gather(&path).map_err(|error| {
                anyhow!("{error:#}{}", if named.len() == 1 { FOR_A_CLASS } else { "" })
            }),
        }
    }
}
