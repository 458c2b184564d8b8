//! Java: the heap and the stack are held to the memory limit, and the machine around them is free.

use std::{path::Path, process::Command};

use anyhow::ensure;

use super::{Built, MEGABYTE, Program, Source, run_tool, write};

const ADVICE: &str = "install a Java Development Kit, which has javac and java";

/// Without performance data, a machine that is killed leaves no file in /tmp.
const MACHINE_FLAGS: [&str; 2] = ["-XX:+UseSerialGC", "-XX:-UsePerfData"];

/// The young generation comes on top of the limit, so that one array can have all of that.
const YOUNG_MEGABYTES: u64 = 16;

pub fn build(source: &Source, text: &str, folder: &Path, memory: u64) -> anyhow::Result<Built> {
    let words = top_level_words(text);
    let file = format!("{}.java", public_type(&words).unwrap_or("TheXGame"));
    write(folder, &file, text)?;
    write(folder, "xgame/Driver.java", include_str!("../drivers/Driver.java"))?;
    let mut javac = Command::new("javac");
    javac.current_dir(folder).args(MACHINE_FLAGS.map(|flag| format!("-J{flag}")));
    javac.args(["-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-proc:none", "-nowarn"]);
    javac.args(["-cp", ".", "-d", ".", &file, "xgame/Driver.java"]);
    if let Err(messages) = run_tool(javac, folder, ADVICE)? {
        let place = format!("{file}:");
        ensure!(messages.contains(&place), "javac does not work; {ADVICE}\n{messages}");
        return Ok(Err(messages.replace(&place, &format!("{}:", source.name))));
    }

    let class = match &words[..] {
        ["package", package, ..] => format!("{package}.TheXGame"),
        _ => "TheXGame".to_owned(),
    };
    let heap = memory / MEGABYTE + YOUNG_MEGABYTES;
    // Growing the heap takes time, but a huge one may be refused at the start.
    let start = heap.min(1024);
    let sizes =
        [format!("-Xms{start}m"), format!("-Xmx{heap}m"), format!("-Xmn{YOUNG_MEGABYTES}m")];
    let mut arguments: Vec<&str> = sizes.iter().map(String::as_str).chain(MACHINE_FLAGS).collect();
    arguments.extend(["-ea", "-DONLINE_JUDGE=true", "-Djava.io.tmpdir=.", "-cp", "."]);
    arguments.extend(["xgame.Driver", &class, &source.name]);
    let mut program = Program::driver("java", &arguments, folder);
    // A full heap, a full stack and the machine.
    program.resident_limit = Some(2 * memory + 192 * MEGABYTE);
    Ok(Ok(program))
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
