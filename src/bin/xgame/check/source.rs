//! A solution's file. Its code stays bytes, for its compiler to decode.

use std::{
    io::Read,
    path::{self, Path, PathBuf},
};

use anyhow::{Context, ensure};
use bstr::ByteSlice;
use encoding_rs_io::DecodeReaderBytes;
use serde::{Deserialize, Serialize};

use super::file::read_bytes;

const MOST_MEGABYTES: u64 = 16;

/// The endings of other languages, some of whose code can pass for one of ours.
const OTHER_ENDINGS: &str = "cs d dart fs go groovy hs jl js kt kts lua mjs ml nim pas php pl rb rs scala sh swift ts vb zig";

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    Cpp,
    Java,
    Python,
}

pub struct SourceFile {
    /// The path as the user gave it, for messages.
    pub name: String,
    /// The folder that holds the file and its neighbours: its own headers, classes and modules.
    pub folder: PathBuf,
    pub language: Language,
    /// With LF line ends.
    pub code: Vec<u8>,
    /// A file that had a byte-order mark is now UTF-8 without one, which all compilers take.
    pub is_transcoded: bool,
}

impl SourceFile {
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let name = path.display().to_string();
        let (saved, mut code) = (read_bytes(path, MOST_MEGABYTES)?, Vec::new());
        DecodeReaderBytes::new(&saved[..]).read_to_end(&mut code)?;
        ensure!(
            !code.contains(&0),
            "{name} is not source text; save it as UTF-8, or if it is a program, use --command"
        );
        let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        ensure!(
            !OTHER_ENDINGS.split(' ').any(|other| other == ending),
            "{name} is not C++, Java or Python; for another language, build a program that reads \
             a board a line and prints an answer a line, and give it to --command"
        );
        let language = by_ending(&ending).or_else(|| by_content(&code)).with_context(|| {
            format!(
                "{name} does not look like a class TheXGame in C++, Java or Python; \
                 end its name in .cpp, .java or .py, or use --command for another language"
            )
        })?;
        let mut folder = path::absolute(path)?;
        folder.pop();
        let is_transcoded = code != saved;
        let code = code.replace("\r\n", "\n").replace("\r", "\n");
        Ok(Self { name, folder, language, code, is_transcoded })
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
            "{} needs a class TheXGame of its own, with {wanted}.\n\
             For a program that reads boards and prints answers by itself, use --command.",
            self.name
        )
    }
}

fn by_ending(ending: &str) -> Option<Language> {
    match ending {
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
