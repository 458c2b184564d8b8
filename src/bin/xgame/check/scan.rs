//! What a file defines, told from its text with no compiler.

use std::iter;

use super::language::Language;

/// How much of the solution a file has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Definition {
    Class,
    /// C++'s `int TheXGame::firstMove(...) {`, with the class declared in another file.
    MethodAlone,
}

pub fn definition(text: &str, language: Language) -> Option<Definition> {
    if !text.contains("TheXGame") {
        return None;
    }
    let is_class = |three: &[&str]| match three {
        ["class" | "struct" | "record", "TheXGame", next] => *next != ";",
        _ => false,
    };
    // Inside braces, the same words are a call.
    let method = ["TheXGame", ":", ":", "firstMove", "("];
    if Vec::from_iter(tokens(text, language)).windows(3).any(is_class) {
        Some(Definition::Class)
    } else if outside_braces(text, language).windows(5).any(|five| five == method) {
        Some(Definition::MethodAlone)
    } else {
        None
    }
}

/// Such as `["srm", "r304"]`. It is empty if the file names no package.
pub fn java_package(text: &str) -> Vec<&str> {
    let mut tokens = tokens(text, Language::Java);
    if tokens.next() != Some("package") {
        return Vec::new();
    }
    tokens.take_while(|&token| token != ";").filter(|token| token.starts_with(is_in_word)).collect()
}

/// javac wants a file named after its public type, if it has one.
pub fn java_public_type(text: &str) -> Option<&str> {
    let top_level = outside_braces(text, Language::Java).into_iter();
    let from_public = top_level.skip_while(|&token| token != "public");
    from_public.skip_while(|it| !starts_type(it)).nth(1).filter(|it| it.starts_with(is_in_word))
}

/// What other files could use of this one: its types in Java, and its functions otherwise.
pub fn defined_names(text: &str, language: Language) -> Vec<String> {
    let top_level = outside_braces(text, language);
    let mut names: Vec<String> = match language {
        Language::Cpp => top_level.split(|&it| it == ";").flat_map(cpp_functions).collect(),
        Language::Java => {
            top_level.windows(2).filter(|it| starts_type(it[0])).map(|it| it[1].into()).collect()
        }
        Language::Python => (text.lines())
            .filter_map(|line| Some(line.strip_prefix("def ")?.split_once('(')?.0.into()))
            .collect(),
    };
    names.retain(|name| name.starts_with(is_in_word) && name != "main");
    names
}

/// Such as `best` and `Nim::best`. Of each body, only the closing brace is among the `tokens`.
fn cpp_functions(tokens: &[&str]) -> Vec<String> {
    let heads = tokens.split_inclusive(|&it| it == "}").filter(|head| head.ends_with(&["}"]));
    let name = |head: &[&str]| match &head[..head.iter().position(|&it| it == "(")?] {
        [.., class, ":", ":", method] => Some(format!("{class}::{method}")),
        before => before.last().map(ToString::to_string),
    };
    heads.filter(|head| !head.contains(&"static")).filter_map(name).collect()
}

/// The words of any text, those in comments and literals included.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it| !is_in_word(it)).filter(|word| !word.is_empty())
}

fn starts_type(token: &str) -> bool {
    matches!(token, "class" | "interface" | "enum" | "record")
}

/// The words and the signs of the code, without its comments and literals.
pub fn tokens(mut text: &str, language: Language) -> impl Iterator<Item = &str> {
    iter::from_fn(move || {
        loop {
            text = text.trim_start();
            let Some(skipped) = comment_or_literal(text, language) else { break };
            text = &text[skipped..];
        }
        let first = text.chars().next()?;
        // C++ may group the digits of a number with apostrophes.
        let goes_on = |c: char| is_in_word(c) || (c == '\'' && first.is_ascii_digit());
        let word_length = text.find(|c| !goes_on(c)).unwrap_or(text.len());
        let token;
        (token, text) = text.split_at(word_length.max(first.len_utf8()));
        Some(token)
    })
}

/// The braces of a C++ namespace do not count.
fn outside_braces(text: &str, language: Language) -> Vec<&str> {
    let (mut depth, mut last_two) = (0, [""; 2]);
    let is_outside = |token: &_| {
        match *token {
            "{" if !last_two.contains(&"namespace") => depth += 1,
            "}" if depth > 0 => depth -= 1,
            _ => {}
        }
        last_two = [last_two[1], *token];
        depth == 0
    };
    tokens(text, language).filter(is_outside).collect()
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}

/// The length of the comment or literal that `text` starts with, if it starts with one.
fn comment_or_literal(text: &str, language: Language) -> Option<usize> {
    let brackets: &[(&str, &str)] = match language {
        Language::Cpp => &[("//", "\n"), ("/*", "*/"), ("R\"(", ")\"")],
        Language::Java => &[("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\"")],
        Language::Python => &[("#", "\n"), ("'''", "'''"), ("\"\"\"", "\"\"\"")],
    };
    for (open, close) in brackets {
        if let Some(inside) = text.strip_prefix(open) {
            return Some(inside.find(close).map_or(text.len(), |at| open.len() + at + close.len()));
        }
    }
    text.starts_with(['"', '\'']).then(|| quoted_length(text.as_bytes()))
}

/// A quote that is never closed ends with its line.
fn quoted_length(bytes: &[u8]) -> usize {
    let mut at = 1;
    while at < bytes.len() && bytes[at] != bytes[0] && bytes[at] != b'\n' {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    bytes.len().min(at + 1)
}

#[cfg(test)]
mod tests {
    use super::{Definition::*, Language::*, *};

    #[test]
    fn only_a_real_definition_counts() {
        for (language, code, wanted) in [
            (Cpp, "char q = '\"'; struct TheXGame{};", Some(Class)),
            (Cpp, "int n = 1'000; class\nTheXGame // mine\n: Base {};", Some(Class)),
            (Cpp, "#error it's late\nclass TheXGame {};", Some(Class)),
            (Cpp, "int TheXGame :: firstMove (string b) {}", Some(MethodAlone)),
            (Cpp, "int main() { return TheXGame::firstMove(\"-\"); }", None),
            (Cpp, "class TheXGame ; class TheXGameTest {}; TheXGame game;", None),
            (Cpp, "// class TheXGame {\n/*\nclass TheXGame {\n*/", None),
            (Cpp, "auto task = R\"(\nclass TheXGame {\n)\";", None),
            (Java, "/* it's */ public final class TheXGame implements Game {}", Some(Class)),
            (Java, r#"class Test { String s = "\" class TheXGame {"; }"#, None),
            (Python, "half = 1 // 2  # it's\nclass TheXGame(object): pass", Some(Class)),
            (Python, "# class TheXGame:\n'''\nclass TheXGame:\n'''", None),
            (Python, "from mine import TheXGame\nclass TheXGameTest: pass", None),
        ] {
            assert_eq!(definition(code, language), wanted, "{code}");
        }
    }

    #[test]
    fn the_package_is_the_first_statement() {
        assert_eq!(
            java_package("/* package a; */ package srm . r304; class B {}"),
            ["srm", "r304"]
        );
        assert!(java_package("import a.B; class C {}").is_empty());
    }

    #[test]
    fn the_public_type_is_found_past_comments_literals_and_nested_types() {
        let text = r#"// public class A
            /* public class B */ class C { public class D {} char c = '}'; String s = "\"}"; }
            public final class Main{}"#;
        assert_eq!(java_public_type(text), Some("Main"));
        for unfinished in [
            "class A {",
            "/*",
            "//",
            "\"\\é",
            "'",
            "\"\"\"",
            "public class",
            "public class /",
            "é/",
        ] {
            assert_eq!(java_public_type(unfinished), None);
        }
    }
}
