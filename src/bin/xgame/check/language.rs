//! The three languages, and telling which one a file is in.

use std::path::Path;

use bstr::ByteSlice;
use serde::{Deserialize, Serialize};

/// The endings of other languages, some of whose code can pass for one of ours.
pub const OTHER_LANGUAGES: &str = "cs d dart fs go groovy hs jl js kt kts lua mjs ml nim pas php pl rb rs scala sh swift ts vb zig";

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    Cpp,
    Java,
    Python,
}

impl Language {
    pub fn by_ending(path: &Path) -> Option<Self> {
        if is_header(path) || is_cpp_source(path) {
            Some(Self::Cpp)
        } else if has_ending(path, "java") {
            Some(Self::Java)
        } else {
            has_ending(path, "py py3").then_some(Self::Python)
        }
    }

    pub fn by_content(code: &[u8]) -> Option<Self> {
        let without_spaces = bstr::concat(code.fields_with(char::is_whitespace));
        let has = |signs: &[&str]| signs.iter().any(|sign| without_spaces.contains_str(sign));
        if has(&["deffirstMove("]) {
            Some(Self::Python)
        } else if has(&["#include<", "#include\"", "usingnamespacestd", "std::string"]) {
            Some(Self::Cpp)
        } else if has(&["firstMove(String", "firstMove(finalString", "importjava."]) {
            Some(Self::Java)
        } else {
            None
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Cpp => "C++",
            Self::Java => "Java",
            Self::Python => "Python",
        }
    }
}

pub fn is_header(path: &Path) -> bool {
    has_ending(path, "h hh hpp hxx")
}

pub fn is_cpp_source(path: &Path) -> bool {
    has_ending(path, "c c++ cc cpp cxx")
}

/// `endings` are in lower case, with no dots and with spaces between them.
pub fn has_ending(path: &Path, endings: &str) -> bool {
    let ending = path.extension().unwrap_or_default();
    endings.split(' ').any(|it| ending.eq_ignore_ascii_case(it))
}
