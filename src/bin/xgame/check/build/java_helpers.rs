//! The other Java files that a solution may use. They are staged too, so that each is decoded as
//! the solution is, and so that javac gets none of the user's paths: it splits a path at colons.

use std::{
    collections::{BTreeMap, HashSet},
    fs,
    path::{Path, PathBuf},
};

use crate::check::source::read_helper;

/// The helpers under one root, by their paths from it.
pub type Helpers = BTreeMap<PathBuf, String>;

/// The folder from which javac looks for other classes: `src` for `package a.b` in `src/a/b`.
pub fn package_root<'a>(folder: &'a Path, package: &str) -> &'a Path {
    let package = package.replace('.', "/");
    let root = folder.ancestors().nth(Path::new(&package).components().count());
    root.filter(|_| folder.ends_with(&package)).unwrap_or(folder)
}

/// The files under `root` that `code` could use, directly or through each other. Code cannot use a
/// class or a package without naming it, so only the files and folders that it names are read.
pub fn find(root: &Path, code: &str) -> Helpers {
    let mut helpers = Helpers::new();
    let mut words: HashSet<String> = words_in(code).collect();
    let mut unnamed = entries(root);
    while let Some(at) = unnamed.iter().position(|path| is_named(path, &words)) {
        let path = unnamed.swap_remove(at);
        if path.is_dir() && !is_loop(&path) {
            unnamed.extend(entries(&path));
        } else if path.is_file() && path.extension().is_some_and(|ending| ending == "java") {
            // If it cannot be read and is really used, javac says which class is missing.
            let Ok(text) = read_helper(&path) else { continue };
            words.extend(words_in(&text));
            helpers.insert(path.strip_prefix(root).expect("it is under the root").into(), text);
        }
    }
    helpers
}

fn words_in(code: &str) -> impl Iterator<Item = String> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '$').map(str::to_owned)
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

fn is_named(path: &Path, words: &HashSet<String>) -> bool {
    path.file_stem().and_then(|stem| stem.to_str()).is_some_and(|stem| words.contains(stem))
}

/// Whether `folder` is a link back to a folder on its own path.
fn is_loop(folder: &Path) -> bool {
    let real = fs::canonicalize(folder).ok();
    folder.ancestors().skip(1).any(|above| fs::canonicalize(above).ok() == real)
}

#[test]
fn helpers_are_followed_by_name_through_packages_and_each_other() {
    let dir = tempfile::tempdir().unwrap();
    let files =
        [("A.java", "lib.B b;"), ("lib/B.java", ""), ("lib/C.java", ""), ("old/A.java", "")];
    for (name, text) in files {
        fs::create_dir_all(dir.path().join(name).parent().unwrap()).unwrap();
        fs::write(dir.path().join(name), text).unwrap();
    }
    std::os::unix::fs::symlink(".", dir.path().join("again")).unwrap();
    let found = find(dir.path(), "A again;");
    assert_eq!(Vec::from_iter(found.keys()), [Path::new("A.java"), Path::new("lib/B.java")]);
}
