//! The other Java files that a solution may use. They are staged too, so that each is decoded as
//! the solution is, lies where its package says, and has a path that javac can take: it splits a
//! path at colons.

use std::{
    collections::{BTreeMap, HashSet},
    fs,
    path::{Path, PathBuf},
};

use crate::check::{
    home::{self, Home},
    scan,
    source::{Language, read_helper},
};

pub struct Helper {
    /// Where javac looks for it, such as `a/b/Nim.java` for `package a.b`.
    pub place: PathBuf,
    pub original: PathBuf,
    pub text: String,
}

/// The helpers that `code` could use. `remarks` gains the reason for each that has to be left out.
pub fn find(home: &Home, code: &str, remarks: &mut Vec<String>) -> Vec<Helper> {
    let package = PathBuf::from_iter(scan::java_package(code));
    let roots: Vec<&Path> = home.near.iter().map(|it| package_root(it, &package)).collect();
    let folders = roots.iter().copied().chain(home.near.iter().map(PathBuf::as_path));
    let paths = folders.flat_map(home::entries).chain(home.files.iter().cloned()).collect();

    let mut by_place = BTreeMap::<PathBuf, Vec<Helper>>::new();
    for helper in named_files(paths, code) {
        by_place.entry(helper.place.clone()).or_default().push(helper);
    }
    let mut helpers = Vec::new();
    for (place, candidates) in by_place {
        let originals = || candidates.iter().map(|it| &it.original);
        let in_place = roots.iter().map(|root| root.join(&place));
        let beside = home.near.iter().map(|it| it.join(place.file_name().unwrap_or_default()));
        let near = in_place.chain(beside).find(|path| originals().any(|it| it == path));
        let chosen = near.or_else(|| {
            let handed_in = originals().filter(|path| home.files.contains(path));
            home.only(handed_in).map_err(|why| remarks.push(why)).ok()?
        });
        helpers.extend(candidates.into_iter().find(|it| Some(&it.original) == chosen.as_ref()));
    }
    helpers
}

/// The folder from which javac looks for other classes: `src` for `package a.b` in `src/a/b`.
fn package_root<'a>(folder: &'a Path, package: &Path) -> &'a Path {
    let root = folder.ancestors().nth(package.components().count());
    root.filter(|_| folder.ends_with(package)).unwrap_or(folder)
}

/// The Java files among or under `unnamed` that `code` names, directly or through each other, and
/// that are not solutions themselves. Code cannot use a class or a package without naming it.
fn named_files(mut unnamed: Vec<PathBuf>, code: &str) -> Vec<Helper> {
    let mut found = Vec::<Helper>::new();
    let mut words: HashSet<String> = words_in(code).collect();
    while let Some(at) = unnamed.iter().position(|path| is_named(path, &words)) {
        let path = unnamed.swap_remove(at);
        if path.is_dir() && !is_loop(&path) {
            unnamed.extend(home::entries(&path));
        } else if found.iter().all(|it| it.original != path)
            && let Some(helper) = read(path)
        {
            words.extend(words_in(&helper.text));
            found.push(helper);
        }
    }
    found
}

/// If a file cannot be read and is really used, javac says which class is missing.
fn read(path: PathBuf) -> Option<Helper> {
    if !path.is_file() || path.extension()? != "java" {
        return None;
    }
    let text = read_helper(&path).ok()?;
    let place = PathBuf::from_iter(scan::java_package(&text)).join(path.file_name()?);
    let is_solution = scan::definition(text.as_bytes(), Language::Java).is_some();
    (!is_solution).then_some(Helper { place, original: path, text })
}

fn words_in(code: &str) -> impl Iterator<Item = String> {
    scan::tokens(code, Language::Java).map(str::to_owned)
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
    for (name, text) in [
        ("A.java", "lib.B b; bob.D d;"),
        ("lib/B.java", "package lib;"),
        ("lib/C.java", "package lib;"),
        ("old/A.java", ""),
        ("bob/D.java", ""),
        ("Math.java", "class TheXGame {}"),
    ] {
        fs::create_dir_all(dir.path().join(name).parent().unwrap()).unwrap();
        fs::write(dir.path().join(name), text).unwrap();
    }
    std::os::unix::fs::symlink(".", dir.path().join("again")).unwrap();
    let home = Home::of_file(&dir.path().join("mine.java")).unwrap();
    let found = find(&home, "A again; Math m;", &mut Vec::new());
    let originals = Vec::from_iter(found.iter().map(|it| home.short_name(&it.original)));
    assert_eq!(originals, ["A.java", "lib/B.java"]);
}
