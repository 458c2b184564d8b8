//! Java: the heap is held to the memory limit, so garbage is collected before it counts as full.

use std::{
    env,
    path::{Path, PathBuf},
};

use anyhow::ensure;

use super::{Build, Built, ensure_code_is_to_blame, first_lines, java_helpers};
use crate::check::process::{Invocation, sanitize};

const ADVICE: &str = "install a Java Development Kit, which has javac and java";

/// The folder of staged helpers.
const HELPERS: &str = "__xgame_helpers";

/// With no performance data, a virtual machine that is killed leaves no file in /tmp.
const MACHINE_FLAGS: [&str; 2] = ["-XX:+UseSerialGC", "-XX:-UsePerfData"];

/// The heap's room for new objects comes on top of the limit, so that one array can fill the limit.
const YOUNG_MEGABYTES: u64 = 16;

pub fn build(build: &mut Build, code: &[u8]) -> anyhow::Result<Built> {
    ensure!(
        !build.folder.as_os_str().as_encoded_bytes().contains(&b':'),
        "Java cannot work in a temporary folder with a colon in its path; set TMPDIR to another"
    );
    let text = String::from_utf8_lossy(code);
    let words = top_level_words(&text);
    let package = if let ["package", name, ..] = words[..] { name } else { "" };
    let file = format!("{}.java", public_type(&words).unwrap_or("TheXGame"));
    if let Some(errors) = compile(build, &text, package, &file)? {
        return Ok(Err(errors));
    }
    // javac may have compiled a neighbour's class of this name.
    if !words.windows(2).any(|pair| matches!(pair, ["class" | "record", "TheXGame"])) {
        return Ok(Err(build.source.missing_class()));
    }
    let class = if package.is_empty() { "TheXGame".into() } else { format!("{package}.TheXGame") };
    let driver = machine(build.options.memory).with(["-cp"]).with([build.folder]);
    let driver = driver.with(["__xgame.Driver"]).with([build.folder]);
    Ok(Ok(driver.with([&class, &file, &build.source.name])))
}

/// Compiles `code` under the name `file`, with its helpers and the driver. Returns any errors.
fn compile(
    build: &mut Build,
    code: &str,
    package: &str,
    file: &str,
) -> anyhow::Result<Option<String>> {
    let classes = build.folder;
    let staged = build.write(file, code)?;
    let driver = build.write("__xgame/Driver.java", include_str!("../drivers/Driver.java"))?;
    let helpers = stage_helpers(build, code, package, file)?;
    let alone = Invocation::new("javac")
        .with(MACHINE_FLAGS.map(|flag| format!("-J{flag}")))
        // The judge knows an error by its English word.
        .with(["-J-XX:TieredStopAtLevel=1", "-J-Duser.language=en"])
        .with(["-encoding", "UTF-8", "-proc:none", "-nowarn"])
        .with(["-cp".as_ref(), classes, "-d".as_ref(), classes, &staged, &driver]);
    let with_helpers = alone.clone().with(["-sourcepath"]).with([classes.join(HELPERS)]);
    let output = build.run_tool(with_helpers, ADVICE)?;
    if output.succeeded() {
        return Ok(None);
    }
    ensure_code_is_to_blame(&output)?;
    let mut errors = first_lines(&output.lines);
    ensure!(!errors.contains("__xgame/Driver.java:"), "javac does not work; {ADVICE}\n{errors}");
    // In a folder of submissions, someone else's broken List.java must not fail this solution.
    if !helpers.is_empty() && build.run_tool(alone, ADVICE)?.succeeded() {
        return Ok(None);
    }
    for Helper { staged, original } in helpers {
        errors = errors.replace(&*staged.to_string_lossy(), &shown(&original));
    }
    Ok(Some(errors.replace(&*staged.to_string_lossy(), &build.source.name)))
}

struct Helper {
    staged: PathBuf,
    original: PathBuf,
}

fn stage_helpers(
    build: &Build,
    code: &str,
    package: &str,
    file: &str,
) -> anyhow::Result<Vec<Helper>> {
    let itself = Path::new(&package.replace('.', "/")).join(file);
    let mut helpers = Vec::new();
    // Of two helpers with one path, that from the first folder is written last, and stays.
    for folder in build.source.folders.iter().rev() {
        let root = java_helpers::package_root(folder, package);
        for (path, text) in java_helpers::find(root, code) {
            if path != itself {
                let staged = build.write(Path::new(HELPERS).join(&path), text)?;
                helpers.insert(0, Helper { staged, original: root.join(path) });
            }
        }
    }
    Ok(helpers)
}

/// A path for a message: from the current folder if it is under that, and fit for a terminal.
fn shown(path: &Path) -> String {
    let here = env::current_dir().unwrap_or_default();
    sanitize(path.strip_prefix(here).unwrap_or(path).as_os_str().as_encoded_bytes()).join(" ")
}

/// `java`, with a heap for the memory limit, which is in megabytes.
fn machine(memory: u64) -> Invocation {
    let heap = memory + YOUNG_MEGABYTES;
    // Growing the heap takes time, so it starts full size, unless the system might refuse that.
    let start = heap.min(1024);
    Invocation::new("java")
        .with([format!("-Xms{start}m"), format!("-Xmx{heap}m"), format!("-Xmn{YOUNG_MEGABYTES}m")])
        .with(MACHINE_FLAGS)
        .with(["-ea", "-DONLINE_JUDGE=true", "-Djava.io.tmpdir=."])
}

/// javac wants the file named after its public type, if it has one.
fn public_type<'a>(words: &[&'a str]) -> Option<&'a str> {
    let from_public = words.iter().copied().skip_while(|&word| word != "public");
    let is_kind = |word: &str| matches!(word, "class" | "interface" | "enum" | "record");
    from_public.skip_while(|word| !is_kind(word)).nth(1)
}

/// The names and keywords that are outside all braces, comments and literals.
fn top_level_words(mut text: &str) -> Vec<&str> {
    let is_in_word = |c: char| c.is_alphanumeric() || matches!(c, '_' | '$' | '.');
    let mut words = Vec::new();
    let mut depth = 0;
    while let Some(first) = text.chars().next() {
        let through = |end: &str| text[2..].find(end).map_or(text.len(), |at| 2 + at + end.len());
        let length = match first {
            '/' if text.starts_with("//") => through("\n"),
            '/' if text.starts_with("/*") => through("*/"),
            '"' if text.starts_with("\"\"\"") => through("\"\"\""),
            '"' | '\'' => literal_length(text),
            _ if is_in_word(first) => text.find(|c| !is_in_word(c)).unwrap_or(text.len()),
            _ => first.len_utf8(),
        };
        depth += i32::from(first == '{') - i32::from(first == '}');
        if depth == 0 && is_in_word(first) {
            words.push(&text[..length]);
        }
        text = &text[length..];
    }
    words
}

fn literal_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let mut at = 1;
    while at < bytes.len() && bytes[at] != bytes[0] {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    text.len().min(at + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_public_type_is_found_past_comments_literals_and_nested_types() {
        let text = r#"// public class A
            /* public class B */ class C { public class D {} char c = '}'; String s = "\"}"; }
            public final class Main{}"#;
        assert_eq!(public_type(&top_level_words(text)), Some("Main"));
        for unfinished in ["class A {", "/*", "//", "\"\\é", "'", "\"\"\"", "public class", "é/"]
        {
            assert_eq!(public_type(&top_level_words(unfinished)), None);
        }
    }
}
