//! Java: the heap and the stack are held to the memory limit, and the machine around them is free.

use std::{ffi::OsString, fs, path::Path};

use anyhow::ensure;

use super::{Build, Built, first_lines};
use crate::check::{MEGABYTE, process::Invocation};

const ADVICE: &str = "install a Java Development Kit, which has javac and java";

/// Without performance data, a machine that is killed leaves no file in /tmp.
const MACHINE_FLAGS: [&str; 2] = ["-XX:+UseSerialGC", "-XX:-UsePerfData"];

/// The young generation comes on top of the limit, so that one array can have all of that.
const YOUNG_MEGABYTES: u64 = 16;

pub fn build(build: &mut Build, text: &str) -> anyhow::Result<Built> {
    let words = top_level_words(text);
    let file = format!("{}.java", public_type(&words).unwrap_or("TheXGame"));
    let (source, classes) = (build.source, build.folder.join("classes"));
    let staged = build.write(&format!("staged/{file}"), text)?;
    let driver = build.write("driver/Driver.java", include_str!("../drivers/Driver.java"))?;
    let javac = Invocation::new("javac")
        .with(MACHINE_FLAGS.map(|flag| format!("-J{flag}")))
        .with(["-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-proc:none", "-nowarn"])
        .with(["-cp".as_ref(), classes.as_os_str(), "-d".as_ref(), classes.as_os_str()])
        .with([&staged, &driver]);
    let mut output = build.run_tool(javac.clone(), ADVICE)?;
    // Only if need be, as a neighbour such as List.java would hide the class of that name.
    if !output.succeeded && has_neighbours(build) {
        let neighbours = ["-sourcepath".as_ref(), source.folder.as_os_str()];
        output = build.run_tool(javac.with(neighbours), ADVICE)?;
    }
    if !output.succeeded {
        let messages = first_lines(&output.lines);
        ensure!(messages.contains(".java:"), "javac does not work; {ADVICE}\n{messages}");
        return Ok(Err(messages.replace(&*staged.to_string_lossy(), &source.name)));
    }

    let class = match &words[..] {
        ["package", package, ..] => format!("{package}.TheXGame"),
        _ => "TheXGame".to_owned(),
    };
    let heap = build.memory / MEGABYTE + YOUNG_MEGABYTES;
    // Growing the heap takes time, but a huge one may be refused at the start.
    let start = heap.min(1024);
    let sizes =
        [format!("-Xms{start}m"), format!("-Xmx{heap}m"), format!("-Xmn{YOUNG_MEGABYTES}m")];
    let java = Invocation::new("java").with(sizes).with(MACHINE_FLAGS);
    let java =
        java.with(["-ea", "-DONLINE_JUDGE=true", "-Djava.io.tmpdir=.", "-cp"]).with([&classes]);
    let java = java.with(["xgame_check.Driver"]).with([&classes]);
    Ok(Ok(java.with([&class, &file, &source.name])))
}

fn has_neighbours(build: &Build) -> bool {
    let own_name = Path::new(&build.source.name).file_name();
    let is_neighbour =
        |name: OsString| name.as_encoded_bytes().ends_with(b".java") && Some(&*name) != own_name;
    let entries = fs::read_dir(&build.source.folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.file_name()).any(is_neighbour)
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
