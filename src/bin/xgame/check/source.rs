//! A file of source code, decoded.

use std::{
    borrow::Cow,
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use bstr::ByteSlice;
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use super::{
    language::{Language, OTHER_LANGUAGES, has_ending},
    name,
    scan::{self, Definition},
};

pub struct Source {
    /// Once the file is part of a submission, its path within that, such as `src/game.py`.
    pub path: PathBuf,
    pub language: Language,
    /// With LF line ends. It is UTF-8, unless it is Python whose coding line says otherwise.
    pub code: Vec<u8>,
}

/// All that a report says of the file that was judged.
pub struct Class {
    pub file: String,
    pub language: Language,
}

impl Source {
    /// The ending of `path` gives the language, or else the text does.
    pub fn decode(path: &Path, saved: &[u8]) -> anyhow::Result<Self> {
        let name = name::shown(path);
        let text = decode(saved);
        ensure!(
            !text.contains('\0'),
            "{name} is not source text; save it as UTF-8, or if it is a program, use --command"
        );
        ensure!(
            !has_ending(path, OTHER_LANGUAGES),
            "{name} is not C++, Java or Python; for another language, build a program that reads \
             a board a line and prints an answer a line, and give it to --command"
        );
        let language = Language::by_ending(path).or_else(|| Language::by_content(text.as_bytes()));
        let language = language.with_context(|| {
            format!(
                "{name} does not look like a class TheXGame in C++, Java or Python; \
                 end its name in .cpp, .java or .py, or use --command for another language"
            )
        })?;
        Ok(Self::new(path, language, text, saved))
    }

    /// `text` is what [`decode`] makes of `saved`.
    pub fn new(path: &Path, language: Language, text: String, saved: &[u8]) -> Self {
        let mut code = text.into_bytes();
        if language == Language::Python && names_other_encoding(&code) {
            // Python obeys the coding line, which is untrue of a file with a byte-order mark.
            let has_mark = Encoding::for_bom(saved).is_some();
            code = if has_mark { code.replacen("coding", "", 1) } else { saved.into() };
        }
        Self { path: path.into(), language, code: code.replace("\r\n", "\n").replace("\r", "\n") }
    }

    pub fn name(&self) -> String {
        name::shown(&self.path)
    }

    pub fn class(&self) -> Class {
        Class { file: self.name(), language: self.language }
    }

    pub fn text(&self) -> Cow<'_, str> {
        self.code.to_str_lossy()
    }

    pub fn definition(&self) -> Option<Definition> {
        scan::definition(&self.text(), self.language)
    }
}

/// UTF-8 or else Latin-1, unless a byte-order mark says otherwise.
pub fn decode(saved: &[u8]) -> String {
    let encoding = if saved.is_utf8() { UTF_8 } else { WINDOWS_1252 };
    encoding.decode(saved).0.into_owned()
}

/// Whether Python code has a line such as `# coding: cp932`.
fn names_other_encoding(code: &[u8]) -> bool {
    code.lines().take(2).any(|line| {
        let parts = line.split_once_str("coding:").or_else(|| line.split_once_str("coding="));
        parts.is_some_and(|(before, name)| {
            before.trim_ascii_start().starts_with(b"#")
                && !name.trim_ascii_start().to_ascii_lowercase().starts_with(b"utf")
        })
    })
}
