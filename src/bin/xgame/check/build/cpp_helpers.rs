//! The headers that a C++ solution includes, and the source files that belong to them.

use std::{
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
};

use bstr::ByteSlice;

use crate::check::{
    scan,
    source::{Language, SourceFile, read_helper},
};

const SOURCE_ENDINGS: [&str; 5] = ["cpp", "cc", "cxx", "c++", "c"];

#[derive(Default)]
pub struct Helpers {
    /// Flags that let the compiler find the headers.
    pub search_flags: Vec<OsString>,
    /// Each header's own source file: `nim.cpp` for `nim.h`.
    pub sources: Vec<PathBuf>,
    /// The names that the solution includes, but that are other solutions.
    pub other_solutions: Vec<String>,
    /// Why a file was left out, in case the build then fails.
    pub remarks: Vec<String>,
    /// The real path of each file that was looked at.
    seen: Vec<PathBuf>,
}

pub fn find(source: &SourceFile, code: &[u8]) -> Helpers {
    let mut helpers = Helpers::default();
    for folder in &source.home.near {
        helpers.search("-iquote", folder);
    }
    helpers.is_new(&source.path);
    let mut headers = vec![source.path.clone()];
    headers.extend(helpers.follow_includes(source, &source.path, &code.to_str_lossy()));
    // All includes come first, so that a source file that is included is not also compiled apart.
    while let Some(header) = headers.pop() {
        if let Some((path, text)) = helpers.own_source(source, &header) {
            headers.extend(helpers.follow_includes(source, &path, &text));
            helpers.sources.push(path);
        }
    }
    helpers
}

impl Helpers {
    /// Returns the new files that `text`, which is in `file`, includes at any remove.
    fn follow_includes(&mut self, source: &SourceFile, file: &Path, text: &str) -> Vec<PathBuf> {
        let mut found = Vec::new();
        for include in text.lines().filter_map(Include::parse) {
            let Some(path) = self.locate(source, file, &include) else { continue };
            let Ok(text) = read_helper(&path) else { continue };
            if file == source.path && is_other_solution(source, &text) {
                self.other_solutions.push(include.name.into());
                self.remarks
                    .push(format!("{} is a solution itself, and so no helper", include.name));
            } else if self.is_new(&path) {
                found.extend(self.follow_includes(source, &path, &text));
                found.push(path);
            }
        }
        found
    }

    /// Finds the pupil's file that `file` includes, and has the compiler find it too.
    fn locate(&mut self, source: &SourceFile, file: &Path, include: &Include) -> Option<PathBuf> {
        let name = Path::new(include.name);
        let beside = file.parent()?.join(name);
        if include.is_quoted && beside.is_file() {
            return Some(beside);
        }
        // Beside a file that was named by itself, `<name>` could be a classmate's.
        if !include.is_quoted && source.home.files.is_empty() {
            return None;
        }
        let path = source.home.locate(name).map_err(|why| self.remarks.push(why)).ok()??;
        let folder = path.ancestors().nth(name.components().count())?;
        // With `-idirafter`, the system's header of that name wins.
        self.search(if include.is_quoted { "-iquote" } else { "-idirafter" }, folder);
        Some(path)
    }

    /// The source file with the header's name, and its text, unless it is known or is a solution.
    fn own_source(&mut self, source: &SourceFile, header: &Path) -> Option<(PathBuf, String)> {
        let beside = SOURCE_ENDINGS.map(|ending| header.with_extension(ending));
        let mut elsewhere = beside.iter().filter_map(|path| {
            let located = source.home.locate(path.file_name()?.as_ref());
            located.map_err(|why| self.remarks.push(why)).ok()?
        });
        let path = beside.iter().find(|it| it.is_file()).cloned().or_else(|| elsewhere.next())?;
        let text = read_helper(&path).ok()?;
        let is_solution = scan::definition(text.as_bytes(), Language::Cpp).is_some();
        (!is_solution && self.is_new(&path)).then_some((path, text))
    }

    fn search(&mut self, flag: &str, folder: &Path) {
        self.search_flags.extend([flag.into(), folder.into()]);
    }

    fn is_new(&mut self, path: &Path) -> bool {
        let real = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let is_new = !self.seen.contains(&real);
        self.seen.extend(is_new.then_some(real));
        is_new
    }
}

/// A file with the class and one with just its method are two halves of one solution.
fn is_other_solution(source: &SourceFile, included: &str) -> bool {
    let theirs = scan::definition(included.as_bytes(), Language::Cpp);
    theirs.is_some_and(|theirs| source.definition().is_none_or(|ours| ours == theirs))
}

struct Include<'a> {
    name: &'a str,
    /// Whether it is `"name"`, not `<name>`.
    is_quoted: bool,
}

impl<'a> Include<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let directive = line.trim_start().strip_prefix('#')?.trim_start();
        let argument = directive.strip_prefix("include")?.trim_start();
        let (name, _) = argument.strip_prefix(['"', '<'])?.split_once(['"', '>'])?;
        Some(Self { name, is_quoted: argument.starts_with('"') })
    }
}
