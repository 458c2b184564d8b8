//! A solution's file, however it was saved.

use std::path::{self, Path, PathBuf};

use anyhow::{Context, ensure};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use super::file::read_bytes;

const MOST_MEGABYTES: u64 = 16;

#[derive(Clone, Copy)]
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
}

impl Source {
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let name = path.display().to_string();
        let text = decode(&read_bytes(path, MOST_MEGABYTES)?);
        ensure!(
            !text.contains('\0'),
            "{name} is not source text; save it as UTF-8, or if it is a program, use --command"
        );
        let language = by_extension(path).or_else(|| by_content(&text)).with_context(|| {
            format!(
                "{name} does not look like a class TheXGame in C++, Java or Python; \
                 end its name in .cpp, .java or .py, or use --command for another language"
            )
        })?;
        let mut folder = path::absolute(path)?;
        folder.pop();
        Ok(Self { name, folder, language, text: text.replace("\r\n", "\n").replace('\r', "\n") })
    }
}

/// UTF-16 needs its mark. Bytes that are not UTF-8 are taken as Latin-1: whatever code page they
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

fn by_extension(path: &Path) -> Option<Language> {
    match &*path.extension()?.to_str()?.to_ascii_lowercase() {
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
