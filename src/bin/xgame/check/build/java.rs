//! Java: the heap and the stack are held to the memory limit, and the virtual machine is free.
//!
//! The heap may hold the limit, plus 16 MB for new objects. The stack may hold the limit plus
//! 64 MB, as in every language. Garbage is collected before the heap counts as full.

use std::path::Path;

use anyhow::ensure;

use super::{Build, Built, first_lines};
use crate::check::process::Invocation;

const ADVICE: &str = "install a Java Development Kit, which has javac and java";

/// With no performance data, a virtual machine that is killed leaves no file in /tmp.
const MACHINE_FLAGS: [&str; 2] = ["-XX:+UseSerialGC", "-XX:-UsePerfData"];

/// The heap's room for new objects comes on top of the limit, so that one array can fill the limit.
const YOUNG_MEGABYTES: u64 = 16;

pub fn build(build: &mut Build, code: &[u8]) -> anyhow::Result<Built> {
    let (source, classes, text) = (build.source, build.folder, String::from_utf8_lossy(code));
    let words = top_level_words(&text);
    let package = if let ["package", name, ..] = words[..] { name } else { "" };
    let file = format!("{}.java", public_type(&words).unwrap_or("TheXGame"));
    let staged = build.write(&file, code)?;
    let driver = build.write("__xgame/Driver.java", include_str!("../drivers/Driver.java"))?;
    let javac = Invocation::new("javac")
        .with(MACHINE_FLAGS.map(|flag| format!("-J{flag}")))
        .with(["-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-proc:none", "-nowarn"])
        .with(["-cp".as_ref(), classes, "-d".as_ref(), classes, &staged, &driver]);
    let neighbours = ["-sourcepath".as_ref(), package_root(&source.folder, package)];
    let output = build.run_tool(javac.clone().with(neighbours), ADVICE)?;
    // In a folder of submissions, someone else's broken List.java must not fail this solution.
    if !output.succeeded && !build.run_tool(javac, ADVICE)?.succeeded {
        let messages = first_lines(&output.lines);
        let is_theirs = messages.contains(".java:") && !messages.contains("__xgame/Driver.java:");
        ensure!(is_theirs, "javac does not work; {ADVICE}\n{messages}");
        return Ok(Err(messages.replace(&*staged.to_string_lossy(), &source.name)));
    }
    // javac may have compiled a neighbour's class of this name.
    if !words.windows(2).any(|pair| matches!(pair, ["class" | "record", "TheXGame"])) {
        return Ok(Err(source.missing_class()));
    }

    let class = if package.is_empty() { "TheXGame".into() } else { format!("{package}.TheXGame") };
    let heap = build.options.memory + YOUNG_MEGABYTES;
    // Growing the heap takes time, so it starts full size, unless the system might refuse that.
    let start = heap.min(1024);
    let sizes =
        [format!("-Xms{start}m"), format!("-Xmx{heap}m"), format!("-Xmn{YOUNG_MEGABYTES}m")];
    let java = Invocation::new("java").with(sizes).with(MACHINE_FLAGS);
    let java =
        java.with(["-ea", "-DONLINE_JUDGE=true", "-Djava.io.tmpdir=.", "-cp"]).with([&classes]);
    let java = java.with(["__xgame.Driver"]).with([&classes]);
    Ok(Ok(java.with([&class, &file, &source.name])))
}

/// The folder from which javac looks for other classes: `src` for `package a.b` in `src/a/b`.
fn package_root<'a>(folder: &'a Path, package: &str) -> &'a Path {
    let package = package.replace('.', "/");
    let root = folder.ancestors().nth(Path::new(&package).components().count());
    root.filter(|_| folder.ends_with(&package)).unwrap_or(folder)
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
    let (mut words, mut depth) = (Vec::new(), 0);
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
    let (bytes, mut at) = (text.as_bytes(), 1);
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
