//! A solution's file, however it was saved.

use std::path::{self, Path, PathBuf};

use anyhow::{Context, ensure};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use serde::{Deserialize, Serialize};

use super::file::read_bytes;

const MOST_MEGABYTES: u64 = 16;

/// The endings of other languages, some of which can pass for one of ours.
const OTHER_ENDINGS: &str = "cs d dart fs go groovy hs jl js kt kts lua mjs ml nim pas php pl rb rs scala sh swift ts vb zig";

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    Cpp,
    Java,
    Python,
}

pub struct Source {
    /// The path as the user gave it, for messages.
    pub name: String,
    /// Where its own headers and modules are.
    pub folder: PathBuf,
    pub language: Language,
    /// With LF line ends.
    pub text: String,
    /// Python is to decode it by its coding line, so each character of `text` stands for a byte.
    is_undecoded: bool,
}

impl Source {
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let name = path.display().to_string();
        let bytes = read_bytes(path, MOST_MEGABYTES)?;
        let mut text = with_lf(&decode(&bytes));
        ensure!(
            !text.contains('\0'),
            "{name} is not source text; save it as UTF-8, or if it is a program, use --command"
        );
        let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        ensure!(
            !OTHER_ENDINGS.split(' ').any(|other| other == ending),
            "{name} is not C++, Java or Python; for another language, build a program that reads \
             a board a line and prints an answer a line, and give it to --command"
        );
        let language = by_ending(&ending).or_else(|| by_content(&text)).with_context(|| {
            format!(
                "{name} does not look like a class TheXGame in C++, Java or Python; \
                 end its name in .cpp, .java or .py, or use --command for another language"
            )
        })?;
        let mut is_undecoded = false;
        if let Some(line) = coding_line(&text).filter(|_| language == Language::Python) {
            is_undecoded = Encoding::for_bom(&bytes).is_none() && !line.contains("utf");
            text = match is_undecoded {
                true => with_lf(&bytes.into_iter().map(char::from).collect::<String>()),
                false => text.replacen(line, "", 1),
            };
        }
        let mut folder = path::absolute(path)?;
        folder.pop();
        Ok(Self { name, folder, language, text, is_undecoded })
    }

    /// The bytes to save for `text`, which is this source's text or a part of it.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        if self.is_undecoded { text.chars().map(|byte| byte as u8).collect() } else { text.into() }
    }

    /// What to say when the class or its method is not found.
    pub fn missing_class(&self) -> String {
        let wanted = match self.language {
            Language::Cpp => "a public int firstMove(string board)",
            Language::Java => {
                "a public int firstMove(String board), and a constructor with no arguments"
            }
            Language::Python => "a method firstMove(self, board)",
        };
        format!(
            "{} needs a class TheXGame with {wanted}.\n\
             For a program that reads boards and prints answers by itself, use --command.",
            self.name
        )
    }
}

fn with_lf(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// A comment such as `# coding: cp932`, in the first two lines.
fn coding_line(text: &str) -> Option<&str> {
    let names_coding = |line: &&str| line.contains("coding:") || line.contains("coding=");
    text.lines().take(2).filter(|line| line.trim_start().starts_with('#')).find(names_coding)
}

/// UTF-16 needs its byte-order mark. Bytes that are not UTF-8 are taken as Latin-1: whatever code page they
/// are really in, they are likely in a comment.
fn decode(bytes: &[u8]) -> String {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    if encoding != UTF_8 {
        return encoding.decode_with_bom_removal(bytes).0.into_owned();
    }
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes[mark..].utf8_chunks() {
        text += chunk.valid();
        text += &WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0;
    }
    text
}

fn by_ending(ending: &str) -> Option<Language> {
    match ending {
        "cpp" | "cc" | "cxx" | "c++" | "hpp" | "h" => Some(Language::Cpp),
        "java" => Some(Language::Java),
        "py" | "py3" => Some(Language::Python),
        _ => None,
    }
}

fn by_content(text: &str) -> Option<Language> {
    let packed: String = text.split_whitespace().collect();
    let has = |signs: &[&str]| signs.iter().any(|sign| packed.contains(sign));
    if has(&["deffirstMove("]) {
        Some(Language::Python)
    } else if has(&["#include<", "#include\"", "usingnamespacestd", "std::string"]) {
        Some(Language::Cpp)
    } else if has(&["firstMove(String", "firstMove(finalString", "importjava."]) {
        Some(Language::Java)
    } else {
        None
    }
}
