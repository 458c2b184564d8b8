//! A solution's file, as text.

use std::{
    fs::File,
    io::Read,
    path::{self, Path, PathBuf},
};

use anyhow::{Context, ensure};
use bstr::ByteSlice;
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use serde::{Deserialize, Serialize};

use super::{
    file::read_bytes,
    home::Home,
    name::{self, printable},
    scan::{self, Definition},
};

const MOST_MEGABYTES: u64 = 16;

/// The endings of other languages, some of whose code can pass for one of ours.
const OTHER_ENDINGS: &str = "cs d dart fs go groovy hs jl js kt kts lua mjs ml nim pas php pl rb rs scala sh swift ts vb zig";

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    Cpp,
    Java,
    Python,
}

impl Language {
    pub fn name(self) -> &'static str {
        match self {
            Self::Cpp => "C++",
            Self::Java => "Java",
            Self::Python => "Python",
        }
    }
}

pub struct SourceFile {
    /// The path as the user gave it, for messages.
    pub name: String,
    /// Absolute.
    pub path: PathBuf,
    pub home: Home,
    pub language: Language,
    /// With LF line ends. It is UTF-8, unless `has_own_encoding`.
    pub code: Vec<u8>,
    /// Whether it is Python that names another encoding in its coding line, for Python to decode.
    pub has_own_encoding: bool,
}

impl SourceFile {
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let name = printable(&name::of(path));
        let saved = read_bytes(path, MOST_MEGABYTES)?;
        let code = decode(&saved).into_bytes();
        ensure!(
            !code.contains(&0),
            "{name} is not source text; save it as UTF-8, or if it is a program, use --command"
        );
        let ending = ending(path);
        ensure!(
            !OTHER_ENDINGS.split(' ').any(|other| other == ending),
            "{name} is not C++, Java or Python; for another language, build a program that reads \
             a board a line and prints an answer a line, and give it to --command"
        );
        let language = by_ending(path).or_else(|| by_content(&code)).with_context(|| {
            format!(
                "{name} does not look like a class TheXGame in C++, Java or Python; \
                 end its name in .cpp, .java or .py, or use --command for another language"
            )
        })?;
        let has_own_encoding = language == Language::Python && names_other_encoding(&saved);
        let code = if has_own_encoding { saved } else { code };
        let code = code.replace("\r\n", "\n").replace("\r", "\n");
        let home = Home::of_file(path)?;
        Ok(Self { name, path: path::absolute(path)?, home, language, code, has_own_encoding })
    }

    /// Its path within the submission, such as `src/game.py`.
    pub fn short_name(&self) -> String {
        self.home.short_name(&self.path)
    }

    pub fn definition(&self) -> Option<Definition> {
        scan::definition(&self.code, self.language)
    }

    /// What to say when the class or its method is amiss.
    pub fn what_is_needed(&self) -> String {
        let wanted = match self.language {
            Language::Cpp => "a public int firstMove(string board)",
            Language::Java => {
                "a public int firstMove(String board), and a constructor with no arguments"
            }
            Language::Python => "a method firstMove(self, board)",
        };
        format!(
            "{} needs a class TheXGame of its own, with {wanted}.\n\
             For a program that reads boards and prints answers by itself, use --command.",
            self.name
        )
    }
}

/// Reads a helper of a solution's, as the solution itself is read.
pub fn read_helper(path: &Path) -> anyhow::Result<String> {
    Ok(decode(&read_bytes(path, MOST_MEGABYTES)?))
}

/// Whether the file can be read, and starts as text does. An archive, for one, does not.
pub fn is_text(path: &Path) -> bool {
    let mut start = [0; 4096];
    let length = File::open(path).and_then(|mut file| file.read(&mut start));
    length.is_ok_and(|length| !decode(&start[..length]).contains('\0'))
}

/// UTF-8 or else Latin-1, unless a byte-order mark says otherwise.
fn decode(saved: &[u8]) -> String {
    let encoding = if saved.is_utf8() { UTF_8 } else { WINDOWS_1252 };
    encoding.decode(saved).0.into_owned()
}

/// Whether Python code has a line such as `# coding: cp932`, and no byte-order mark to overrule it.
fn names_other_encoding(saved: &[u8]) -> bool {
    let names_other = |line: &[u8]| {
        let parts = line.split_once_str("coding:").or_else(|| line.split_once_str("coding="));
        parts.is_some_and(|(before, name)| {
            before.trim_ascii_start().starts_with(b"#")
                && !name.trim_ascii_start().to_ascii_lowercase().starts_with(b"utf")
        })
    };
    Encoding::for_bom(saved).is_none() && saved.lines().take(2).any(names_other)
}

/// In lower case, without its dot.
pub fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub fn by_ending(path: &Path) -> Option<Language> {
    match &*ending(path) {
        "cpp" | "cc" | "cxx" | "c++" | "hpp" | "h" => Some(Language::Cpp),
        "java" => Some(Language::Java),
        "py" | "py3" => Some(Language::Python),
        _ => None,
    }
}

fn by_content(code: &[u8]) -> Option<Language> {
    let without_spaces = bstr::concat(code.fields_with(char::is_whitespace));
    let has = |signs: &[&str]| signs.iter().any(|sign| without_spaces.contains_str(sign));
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
