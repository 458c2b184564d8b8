//! What the user asks to have judged: files, folders or a command.

use std::path::Path;

use anyhow::anyhow;

use super::{
    Options,
    folder::{self, Found},
    name::printable,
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
    Class(SourceFile),
    Command(Invocation),
    /// A folder without the class, and what it has instead.
    Missing(String),
}

pub fn read_all(options: &Options) -> Vec<Submission> {
    if let Some(line) = &options.command {
        let solution = Invocation::parse(line, "--command").map(Solution::Command);
        return vec![Submission { name: line.clone(), solution }];
    }
    let submissions = options.paths.iter().map(|path| Submission {
        name: path.display().to_string(),
        solution: read(path).map_err(|error| {
            let is_only_folder = options.paths.len() == 1 && path.is_dir();
            let advice = if is_only_folder { FOR_A_CLASS } else { "" };
            anyhow!(printable(&format!("{error:#}{advice}")))
        }),
    });
    submissions.collect()
}

fn read(path: &Path) -> anyhow::Result<Solution> {
    if !path.is_dir() {
        return SourceFile::read(path).map(Solution::Class);
    }
    Ok(match folder::find_class(path)? {
        Found::Class(source) => Solution::Class(source),
        Found::Nothing(reason) => Solution::Missing(reason),
    })
}
