//! What the user asks to have judged: files, folders or a command.

use std::path::Path;

use anyhow::anyhow;

use super::{
    Options,
    folder::{self, Found},
    name::{self, printable},
    process::Invocation,
    source::SourceFile,
};

const FOR_A_CLASS: &str = "; a folder is one submission, so for a whole class write FOLDER/*";

pub struct Submission {
    /// The path or the command, as the user gave it.
    pub name: String,
    /// An error means that it can get no verdict.
    pub solution: anyhow::Result<Solution>,
}

pub enum Solution {
    File(SourceFile),
    Folder(Found),
    Command(Invocation),
}

pub fn read_all(options: &Options) -> Vec<Submission> {
    if let Some(line) = &options.command {
        let solution = Invocation::parse(line, "--command").map(Solution::Command);
        return vec![Submission { name: line.clone(), solution }];
    }
    let submissions = options.paths.iter().map(|path| Submission {
        name: name::of(path),
        solution: read(path).map_err(|error| {
            let is_only_folder = options.paths.len() == 1 && path.is_dir();
            let advice = if is_only_folder { FOR_A_CLASS } else { "" };
            anyhow!(printable(&format!("{error:#}{advice}")))
        }),
    });
    submissions.collect()
}

fn read(path: &Path) -> anyhow::Result<Solution> {
    if path.is_dir() {
        folder::find_class(path).map(Solution::Folder)
    } else {
        SourceFile::read(path).map(Solution::File)
    }
}
