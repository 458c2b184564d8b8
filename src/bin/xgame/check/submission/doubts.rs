//! What else in a folder could be the real work. The judge cannot know which file a pupil meant, so
//! with any such *doubt* it gives no mark below full. Doubts decide nothing about what is built.

use std::{
    collections::{BTreeMap, HashSet},
    path::{Path, PathBuf},
};

use crate::check::{
    language::{Language, has_ending, is_header},
    name, scan,
    source::{Source, decode},
};

/// The endings of what could hold code, but far more often holds a report or a library.
pub const SELDOM_WORK: &str = "doc docx jar odt pages";
/// A larger file is a library, such as a test framework.
const MOST_BYTES_OF_WORK: usize = 50_000;

/// `sources`, `data` and `unread` are all the other files of the folder.
pub fn find(
    solution: Option<&Source>,
    sources: &[Source],
    data: &[(PathBuf, Vec<u8>)],
    unread: &[PathBuf],
) -> Vec<String> {
    let sources = Vec::from_iter(sources.iter().filter(|it| !is_test(it)));
    let (used, unused) = split_by_use(solution, &sources);
    // If nothing that runs looks at a board, the real work must be elsewhere, so more is in doubt.
    let is_starter = !used.iter().copied().chain(solution).any(|it| looks_at_boxes(&it.text()));
    let own_text = solution.map(Source::text).unwrap_or_default();
    let also = if solution.is_some() { " also" } else { "" };
    let mut doubts = rival_helpers(&used, &unused);

    let is_used = |path: &Path| used.iter().any(|it| it.path == path);
    // The solution's own header has the class too.
    let sources = sources.iter().filter(|it| it.definition().is_none() || !is_used(&it.path));
    let texts = sources.map(|it| (&it.path, it.text().into_owned()));
    for (path, text) in texts.chain(data.iter().map(|(path, bytes)| (path, decode(bytes)))) {
        let is_backup = path.to_string_lossy().ends_with('~') || text.lines().eq(own_text.lines());
        if text.contains('\0') || is_called(path, "readme") || is_backup {
            continue;
        }
        let is_code = Language::by_ending(path).is_some() || has_ending(path, "ipynb");
        let could_be_work = || match is_starter {
            true => looks_at_boxes(&text) || (has_a_loop(&text) && !calls_first_move(&text)),
            false => is_code && looks_at_boxes(&text) && !calls_first_move(&text),
        };
        let is_idle = solution.is_some() && !is_used(path) && text.len() < MOST_BYTES_OF_WORK;
        if defines_first_move(&text) {
            doubts.push(format!("{}{also} has firstMove", name::shown(path)));
        } else if is_idle && could_be_work() {
            doubts.push(format!("{} was not used", name::shown(path)));
        }
    }
    let matters = |it| !has_ending(it, SELDOM_WORK) || (is_starter && !is_called(it, "report"));
    let unread = unread.iter().filter(|&path| matters(path));
    doubts.extend(unread.map(|path| format!("{} was not opened", name::shown(path))));
    doubts
}

/// The files that the solution imports or calls, at any remove, and all the others.
fn split_by_use<'a>(
    solution: Option<&Source>,
    sources: &[&'a Source],
) -> (Vec<&'a Source>, Vec<&'a Source>) {
    let Some(solution) = solution else { return (Vec::new(), sources.into()) };
    let mut unused = Vec::from_iter(sources.iter().map(|&it| (it, names_that_reach(it))));
    let (mut used, mut mentioned) = (Vec::new(), mentions(solution));
    while let Some(at) = unused.iter().position(|(file, names)| {
        let is_mentioned = |name: &String| scan::words(name).all(|it| mentioned.contains(it));
        file.language == solution.language && names.iter().any(is_mentioned)
    }) {
        let (file, _) = unused.remove(at);
        mentioned.extend(mentions(file));
        used.push(file);
    }
    (used, unused.into_iter().map(|(file, _)| file).collect())
}

/// The words by which `file` could bring in another.
fn mentions(file: &Source) -> HashSet<String> {
    let text = file.text();
    let lines_with = |word| {
        text.lines().filter(move |line| scan::tokens(line, file.language).any(|it| it == word))
    };
    let code = scan::tokens(&text, file.language).map(str::to_owned);
    match file.language {
        Language::Cpp => {
            lines_with("include").flat_map(scan::words).map(Into::into).chain(code).collect()
        }
        Language::Java => code.collect(),
        Language::Python => lines_with("import").flat_map(scan::words).map(Into::into).collect(),
    }
}

/// A header or a module is reached by its file's name, and other code by what it defines.
fn names_that_reach(file: &Source) -> Vec<String> {
    let mut names = Vec::from_iter(own_name(file));
    if file.language != Language::Python && !is_header(&file.path) {
        names.extend(scan::defined_names(&file.text(), file.language));
    }
    names
}

/// The name by which the file is included or imported.
fn own_name(Source { path, language, .. }: &Source) -> Option<String> {
    let name = match language {
        Language::Python if path.ends_with("__init__.py") => path.parent()?.file_name(),
        Language::Python => path.file_stem(),
        Language::Cpp | Language::Java => path.file_name(),
    };
    Some(name?.to_string_lossy().into_owned())
}

/// Two files that differ, but have one name or define one name. Either could be a draft.
fn rival_helpers(used: &[&Source], unused: &[&Source]) -> Vec<String> {
    let mut first_used = BTreeMap::<String, &Source>::new();
    let mut rivals = BTreeMap::new();
    for (number, &file) in used.iter().chain(unused).enumerate() {
        let defined = scan::defined_names(&file.text(), file.language);
        for name in own_name(file).into_iter().chain(defined) {
            match first_used.get(&name) {
                None if number < used.len() => _ = first_used.insert(name, file),
                Some(first) if first.language == file.language && first.code != file.code => {
                    rivals.entry([first.name(), file.name()]).or_insert(name::printable(&name));
                }
                _ => {}
            }
        }
    }
    rivals
        .into_iter()
        .map(|([a, b], name)| format!("{a} and {b} are two versions of {name}"))
        .collect()
}

/// Whether a function named like `firstMove` has a body here, in any language, or in a notebook.
fn defines_first_move(text: &str) -> bool {
    let text = text.to_lowercase().replace('_', "");
    text.match_indices("firstmove").any(|(at, name)| {
        let (before, after) = (&text[..at], text[at + name.len()..].trim_start());
        let rest = after.strip_prefix('(').and_then(|it| it.split_once(')')).unwrap_or_default().1;
        let opens_body = rest.matches([';', '{', '}', ')']).next() == Some("{");
        (before.trim_end().ends_with("def") || opens_body)
            && !before.ends_with(|it: char| it.is_alphanumeric() || it == '.' || it == '>')
    })
}

/// A pupil may also call her real work test.py.
fn is_test(file: &Source) -> bool {
    let is_named_so = is_called(&file.path, "test") || file.name().contains("Test");
    is_named_so && (calls_first_move(&file.text()) || !looks_at_boxes(&file.text()))
}

/// As a test or a `main` does.
fn calls_first_move(text: &str) -> bool {
    [".firstMove", "->firstMove", "::firstMove"].iter().any(|call| text.contains(call))
}

/// Whether it compares with a marked or an empty box, or splits, counts or finds by one.
fn looks_at_boxes(text: &str) -> bool {
    let text = text.to_lowercase().replace([' ', '\\'], "").replace('"', "'");
    let uses =
        ["==", "!=", "case", "split(", "count(", "find(", "findall(r", "findall(", "indexof("];
    uses.iter()
        .any(|it| ["'x'", "'-'", "'-+'"].iter().any(|sign| text.contains(&format!("{it}{sign}"))))
}

fn has_a_loop(text: &str) -> bool {
    let starts_loop = |line: &str| matches!(scan::words(line).next(), Some("for" | "while"));
    text.lines().any(|line| starts_loop(line) && line.contains([':', ';', '{']))
}

/// Whether a word of the file's name starts with `word`.
fn is_called(path: &Path, word: &str) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    stem.split(|it: char| !it.is_alphabetic()).any(|part| part.starts_with(word))
}
