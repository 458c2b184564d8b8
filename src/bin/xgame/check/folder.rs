//! A folder as one submission: finding the file in it that defines the class.

use std::{
    path::{Path, PathBuf},
    sync::LazyLock,
};

use anyhow::{Context, bail};
use bstr::ByteSlice;
use regex_lite::Regex;
use walkdir::WalkDir;

use super::{
    name::printable,
    source::{self, Language, SourceFile},
};

const NAMES_SHOWN: usize = 5;

pub enum Found {
    Class(SourceFile),
    /// Why not, in a few words.
    Nothing(String),
}

/// An error means that someone must look: the folder has several solutions, or may have one that
/// the judge cannot read.
pub fn find_class(folder: &Path) -> anyhow::Result<Found> {
    let files = visible_files(folder)?;
    let (sources, others): (Vec<&Path>, Vec<&Path>) =
        files.iter().map(PathBuf::as_path).partition(|path| has_source_ending(path));

    let mut unread = Vec::new();
    let mut found = with_class(&sources, &mut unread);
    // Notes and backups often hold a copy of the class, so they count only if no source has it.
    if found.is_empty() {
        if let Some(error) = unread.pop() {
            return Err(error);
        }
        found = with_class(&others, &mut unread);
    }
    // A header may declare the class, and leave the method to a file that includes it.
    if found.iter().any(|it| it.definition == Definition::MethodAlone) {
        found.retain(|it| !is_header(it.path));
    }

    if found.len() > 1 {
        let paths: Vec<&Path> = found.iter().map(|it| it.path).collect();
        bail!("several files define the class TheXGame: {}", names(folder, &paths));
    }
    if let Some(only) = found.pop() {
        return Ok(Found::Class(only.source));
    }
    match sources[..] {
        [] if others.is_empty() => Ok(Found::Nothing("the folder is empty".into())),
        [] => bail!("no C++, Java or Python file, only {}", names(folder, &others)),
        // Its compiler can say best what the file lacks.
        [only] => SourceFile::read(only).map(Found::Class),
        _ => {
            let reason = format!("no class TheXGame in {}", names(folder, &sources));
            Ok(Found::Nothing(printable(&reason)))
        }
    }
}

/// Hidden files are left out: tools keep copies there, such as `.git/` and `._TheXGame.cpp`.
fn visible_files(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    let mut files = Vec::new();
    for entry in walk.filter_entry(|it| !it.file_name().as_encoded_bytes().starts_with(b".")) {
        let path = entry.with_context(|| format!("cannot read {}", folder.display()))?.into_path();
        if path.is_file() {
            files.push(path);
        }
    }
    Ok(files)
}

fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn has_source_ending(path: &Path) -> bool {
    source::by_ending(&ending(path)).is_some()
}

fn is_header(path: &Path) -> bool {
    matches!(&*ending(path), "h" | "hpp")
}

struct Candidate<'a> {
    path: &'a Path,
    source: SourceFile,
    definition: Definition,
}

/// Those of `paths` that define the class. The errors of those it cannot read go to `unread`.
fn with_class<'a>(paths: &[&'a Path], unread: &mut Vec<anyhow::Error>) -> Vec<Candidate<'a>> {
    let mut found = Vec::new();
    for &path in paths {
        match SourceFile::read(path) {
            Ok(source) => {
                if let Some(definition) = definition(&source.code, source.language) {
                    found.push(Candidate { path, source, definition });
                }
            }
            Err(error) => unread.push(error),
        }
    }
    found
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Definition {
    Class,
    /// C++'s `int TheXGame::firstMove(...) {`, with the class declared in another file.
    MethodAlone,
}

/// Each pattern also matches comments and literals, so that a definition inside one is passed over.
static CPP_OR_JAVA: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"//.* | /\*(?s:.*?)\*/ | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*'
        | (?<class> \b(?:class|struct|record)\s+TheXGame\b \s*[^;\s] )
        | (?<method> \bTheXGame\s*::\s*firstMove\s*\( )"#,
    )
});
static PYTHON: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"\#.* | """(?s:.*?)""" | '''(?s:.*?)''' | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*'
        | (?<class> \bclass\s+TheXGame\b )"#,
    )
});

fn pattern(spaced: &str) -> Regex {
    Regex::new(&format!("(?x){spaced}")).expect("the pattern is valid")
}

fn definition(code: &[u8], language: Language) -> Option<Definition> {
    if !code.contains_str("TheXGame") {
        return None;
    }
    let text = code.to_str_lossy();
    let pattern = if language == Language::Python { &PYTHON } else { &CPP_OR_JAVA };
    let has = |group| pattern.captures_iter(&text).any(|found| found.name(group).is_some());
    if has("class") {
        Some(Definition::Class)
    } else {
        has("method").then_some(Definition::MethodAlone)
    }
}

/// Such as "a.py, old/a.py".
fn names(folder: &Path, paths: &[&Path]) -> String {
    let shown = paths.iter().take(NAMES_SHOWN).map(|it| it.strip_prefix(folder).unwrap_or(it));
    let shown: Vec<String> = shown.map(|path| path.display().to_string()).collect();
    match paths.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::{Definition::*, Language::*, *};

    #[test]
    fn only_a_real_definition_counts() {
        for (language, code, wanted) in [
            (Cpp, "char q = '\"'; struct TheXGame{};", Some(Class)),
            (Cpp, "int n = 1'000;\nclass\nTheXGame // mine\n: Base {};", Some(Class)),
            (Cpp, "int TheXGame :: firstMove (string b) {}", Some(MethodAlone)),
            (Cpp, "class TheXGame ; class TheXGameTest {}; TheXGame game;", None),
            (Cpp, "// class TheXGame {\n/*\nclass TheXGame {\n*/", None),
            (Java, "/* it's */ public final class TheXGame implements Game {}", Some(Class)),
            (Java, r#"class Test { String s = "\" class TheXGame {"; }"#, None),
            (Python, "half = 1 // 2  # it's\nclass TheXGame(object): pass", Some(Class)),
            (Python, "# class TheXGame:\n'''\nclass TheXGame:\n'''", None),
            (Python, "from mine import TheXGame\nclass TheXGameTest: pass", None),
        ] {
            assert_eq!(definition(code.as_bytes(), language), wanted, "{code}");
        }
    }
}
