//! What else in a folder could be the real work. The judge cannot know which file a pupil meant, so
//! with any such *doubt* it gives no mark below full. Doubts decide nothing about what is built.

use std::{
    collections::{BTreeMap, BTreeSet, HashSet},
    path::{Path, PathBuf},
};

use crate::check::{
    language::{Language, OTHER_LANGUAGES, has_ending, is_header},
    name, scan,
    source::{Source, decode},
};

/// `sources`, `data` and `unread` are all the other files of the folder.
pub fn find(
    solution: Option<&Source>,
    sources: &[Source],
    data: &[(PathBuf, Vec<u8>)],
    unread: &[PathBuf],
) -> Vec<String> {
    let (used, unused) = split_by_use(solution, sources);
    let mut doubts = rival_helpers(&used, &unused);

    let unused = unused.iter().map(|it| (&it.path, it.text().into_owned()));
    let also = if solution.is_some() { " also" } else { "" };
    let own_text = solution.map(Source::text).unwrap_or_default();
    for (path, text) in unused.chain(data.iter().map(|(path, bytes)| (path, decode(bytes)))) {
        if text.contains('\0') || is_called(path, "readme") || text.lines().eq(own_text.lines()) {
            continue;
        }
        if defines_first_move(&text) {
            doubts.push(format!("{}{also} has firstMove", name::shown(path)));
        } else if solution.is_some() && works_on_boards(path, &text) {
            doubts.push(format!("{} was not used", name::shown(path)));
        }
    }
    let is_report = |path| is_called(path, "report") && has_ending(path, "doc docx odt pages");
    let unread = unread.iter().filter(|&path| !is_report(path));
    doubts.extend(unread.map(|path| format!("{} was not opened", name::shown(path))));
    doubts
}

/// The files that the solution imports or calls, at any remove, and all the others.
fn split_by_use<'a>(
    solution: Option<&Source>,
    sources: &'a [Source],
) -> (Vec<&'a Source>, Vec<&'a Source>) {
    let Some(solution) = solution else { return (Vec::new(), sources.iter().collect()) };
    let mut unused = Vec::from_iter(sources.iter().map(|it| (it, names_that_reach(it))));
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
    let lines_with = |word| text.lines().filter(move |line| scan::words(line).any(|it| it == word));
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
    let path = &file.path;
    let own_name = match file.language {
        Language::Python if path.ends_with("__init__.py") => {
            path.parent().and_then(Path::file_name)
        }
        Language::Python => path.file_stem(),
        Language::Cpp | Language::Java => path.file_name(),
    };
    let mut names = Vec::from_iter(own_name.map(|it| it.to_string_lossy().into_owned()));
    if file.language != Language::Python && !is_header(path) {
        names.extend(scan::defined_names(&file.text(), file.language));
    }
    names
}

/// Two files that differ, but have one name or define one name. Either could be a draft.
fn rival_helpers(used: &[&Source], unused: &[&Source]) -> Vec<String> {
    let mut first_used = BTreeMap::<String, &Source>::new();
    let mut rivals = BTreeSet::new();
    for (number, &file) in used.iter().chain(unused).enumerate() {
        let defined = scan::defined_names(&file.text(), file.language);
        for name in defined.into_iter().chain(names_that_reach(file)) {
            match first_used.get(&name).copied() {
                None if number < used.len() => _ = first_used.insert(name, file),
                Some(Source { path, language, code })
                    if *language == file.language && *code != file.code =>
                {
                    rivals.insert([path, &file.path].map(|it| name::shown(it)));
                }
                _ => {}
            }
        }
    }
    rivals.into_iter().map(|[a, b]| format!("{a} and {b} are versions of one helper")).collect()
}

/// Whether a function named like `firstMove` has a body here, in any language, or in a notebook.
fn defines_first_move(text: &str) -> bool {
    let text = text.to_lowercase().replace('_', "");
    text.match_indices("firstmove").any(|(at, name)| {
        let (before, after) = (&text[..at], text[at + name.len()..].trim_start());
        let parts = after.strip_prefix('(').and_then(|it| it.split_once(')'));
        let Some((parameters, body)) = parts else { return false };
        let opens_body = ["{", "->", "const", "throws"].map(|it| body.trim_start().starts_with(it));
        (before.trim_end().ends_with("def") || opens_body.contains(&true))
            && !before.ends_with(char::is_alphanumeric)
            && !parameters.is_empty()
            && body.contains("return")
    })
}

/// Whether it is code that tells a marked box from an empty one, other than a test or a `main`.
fn works_on_boards(path: &Path, text: &str) -> bool {
    let is_code = Language::by_ending(path).is_some()
        || has_ending(path, OTHER_LANGUAGES)
        || has_ending(path, "ipynb");
    let names_a_box =
        ["'X'", "'-'", "\"X\"", "\"-\"", "\"X\\\"", "\"-\\\""].map(|it| text.contains(it));
    is_code
        && names_a_box.contains(&true)
        && !text.contains("firstMove")
        && !is_called(path, "test")
}

/// Whether a word of the file's name starts with `word`.
fn is_called(path: &Path, word: &str) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    stem.split(|it: char| !it.is_alphabetic()).any(|part| part.starts_with(word))
}
