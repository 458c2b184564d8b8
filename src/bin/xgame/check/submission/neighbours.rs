//! A file as one submission. Its folder may hold anything, classmates' work included, so it brings
//! along only the source files that it names, and those that they name in turn.

use std::{
    collections::HashSet,
    fs,
    path::{self, Path, PathBuf},
};

use super::work::{Found, Size, Work, is_made_by_a_tool};
use crate::check::{
    file::read_bytes,
    language::{Language, is_header},
    scan::{self, Definition},
    source::{Source, decode},
};

/// `named` has the real path of every submission of this run.
pub fn gather(mut solution: Source, named: &HashSet<PathBuf>) -> anyhow::Result<Found> {
    let given = path::absolute(&solution.path)?;
    let beside_link = fs::canonicalize(given.parent().unwrap_or(&given))?;
    let beside_target = fs::canonicalize(&given).ok().and_then(|it| Some(it.parent()?.to_owned()));
    let home = beside_target.unwrap_or_else(|| beside_link.clone());
    solution.path = home.join(given.file_name().unwrap_or_default());

    let mut search = Search { words: HashSet::from(["__init__".into()]), ..Search::default() };
    search.open(&beside_link);
    search.follow(&solution);
    let (mut helpers, mut size) = (Vec::new(), Size::default());
    let lacks_its_class = solution.definition() == Some(Definition::MethodAlone);
    while let Some(path) = search.next_named(solution.language) {
        let Ok(real) = fs::canonicalize(&path) else { continue };
        if path == solution.path || is_made_by_a_tool(&path) {
            continue;
        }
        if real.is_dir() && !named.contains(&real) {
            search.open(&path);
        } else if let Some(helper) = read_helper(&path, &real, solution.language) {
            // A header may hold half of this solution. A classmate may have misnamed her class.
            let is_half = lacks_its_class && is_header(&path);
            let is_classmates = named.contains(&real) && helper.text().contains("firstMove");
            if is_half || !(helper.definition().is_some() || is_classmates) {
                size.add(&real)?;
                search.follow(&helper);
                helpers.push(helper);
            }
        }
    }

    helpers.sort_by(|a, b| a.path.cmp(&b.path));
    let holds_all = |folder: &&Path| helpers.iter().all(|it| it.path.starts_with(folder));
    let root = home.ancestors().find(holds_all).unwrap_or(&home);
    for file in helpers.iter_mut().chain([&mut solution]) {
        file.path = file.path.strip_prefix(root)?.into();
    }
    Ok(Found { work: Ok(Work::new(solution, helpers, Vec::new())), doubts: Vec::new() })
}

#[derive(Default)]
struct Search {
    /// The words of the files that have been taken.
    words: HashSet<String>,
    /// What lies in the opened folders, and has not been named yet.
    unnamed: Vec<PathBuf>,
    opened: HashSet<PathBuf>,
}

impl Search {
    fn open(&mut self, folder: &Path) {
        if fs::canonicalize(folder).is_ok_and(|real| self.opened.insert(real)) {
            self.unnamed
                .extend(fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.path()));
        }
    }

    /// Notes the words of `file`, and opens its folder and those above it that it can reach.
    fn follow(&mut self, file: &Source) {
        let text = file.text();
        let is_cpp = file.language == Language::Cpp;
        let lines = text.lines().filter(|line| !is_cpp || line.trim_start().starts_with('#'));
        self.words.extend(lines.clone().flat_map(scan::words).map(str::to_owned));
        let steps_up = match file.language {
            Language::Cpp => lines.map(|line| line.matches("../").count()).max().unwrap_or(0),
            Language::Java => {
                let package = PathBuf::from_iter(scan::java_package(&text));
                let is_in_place = file.path.parent().is_some_and(|it| it.ends_with(&package));
                if is_in_place { package.iter().count() } else { 0 }
            }
            Language::Python => 0,
        };
        file.path.ancestors().skip(1).take(1 + steps_up).for_each(|folder| self.open(folder));
    }

    /// A source file may be named without its ending, as `nim.cpp` is by `#include "nim.h"`.
    fn next_named(&mut self, language: Language) -> Option<PathBuf> {
        let is_named = |path: &PathBuf| {
            let is_source = Language::by_ending(path) == Some(language);
            let name = if is_source { path.file_stem() } else { path.file_name() };
            scan::words(&name.unwrap_or_default().to_string_lossy())
                .all(|it| self.words.contains(it))
        };
        Some(self.unnamed.swap_remove(self.unnamed.iter().position(is_named)?))
    }
}

/// C++ may include a file with any ending. `real` is where `path` leads, if that is a link.
fn read_helper(path: &Path, real: &Path, language: Language) -> Option<Source> {
    let is_source = language == Language::Cpp || Language::by_ending(real) == Some(language);
    let saved = (is_source && real.is_file()).then(|| read_bytes(real, super::MOST_MEGABYTES))?;
    let saved = saved.ok()?;
    Some(Source::new(path, language, decode(&saved), &saved)).filter(|it| !it.code.contains(&0))
}
