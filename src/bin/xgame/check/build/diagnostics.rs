//! A compiler's messages, read once: which are errors, what they blame, and which warnings matter.

use std::mem;

use anyhow::bail;

use crate::check::{
    compile_error::CompileError,
    process::shorten,
    worker::{ToolEnd, ToolOutput},
};

const LINES_SHOWN: usize = 60;
const WARNINGS_SHOWN: usize = 3;

/// The warnings that a report shows: undefined behaviour, and a comment that swallows code. These
/// are GCC's and Clang's names for them, or the starts of those names.
const SERIOUS: [&str; 23] = [
    "aggressive-loop-optimizations",
    "array-bounds",
    "comment",
    "dangling-gsl",
    "dangling-pointer",
    "div-by-zero",
    "division-by-zero",
    "fortify-source",
    "free-nonheap-object",
    "infinite-recursion",
    "integer-overflow",
    "maybe-uninitialized",
    "mismatched-new-delete",
    "return-local-addr",
    "return-stack-address",
    "return-type",
    "sequence-point",
    "shift-count-",
    "sometimes-uninitialized",
    "stringop-overflow",
    "uninitialized",
    "unsequenced",
    "use-after-free",
];
/// Serious warnings that share their names with harmless ones, and so are known by their words.
const SERIOUS_WORDS: [&str; 3] = [
    "integer overflow in expression",
    "around comparison in operand of",
    "has lower precedence than",
];

/// What linkers say of code that is at fault.
const LINK_ERRORS: [&str; 6] = [
    "duplicate symbol",
    "multiple definition",
    "relocation",
    "undefined reference",
    "undefined symbol",
    "Undefined symbols",
];
/// A compiler that cannot write its output reports that as an error on the line it had reached.
const WRITE_ERRORS: [&str; 3] = ["No space left on device", "quota exceeded", "File too large"];

#[derive(PartialEq)]
enum Kind {
    Warning,
    /// An error on a line of this file, or with no file, in a symbol. The code is to blame.
    Error {
        file: Option<String>,
    },
    /// Anything else that a tool says, such as that it has run out of memory.
    Other,
}

struct Message {
    kind: Kind,
    /// What it says, on one line.
    headline: String,
    /// With the lines before it that place it, and the notes after it.
    lines: Vec<String>,
}

pub struct Messages {
    all: Vec<Message>,
    /// Whether we ended the tool for taking too much, which is the code's doing.
    is_over_limit: bool,
}

impl Messages {
    pub fn read(output: &ToolOutput) -> Self {
        let mut all: Vec<Message> = Vec::new();
        let mut pending = Vec::new();
        for line in output.lines.iter().filter(|line| !line.ends_with(" generated.")) {
            // Source is quoted behind a margin, and may hold any words.
            let is_indented = line.starts_with([' ', '\t']);
            let is_note = if is_indented { pending.is_empty() } else { line.contains(": note: ") };
            pending.push(line.clone());
            if let Some((kind, headline)) = classify(line).filter(|_| !is_indented) {
                all.push(Message {
                    kind,
                    headline: shorten(headline),
                    lines: mem::take(&mut pending),
                });
            } else if let Some(latest) = all.last_mut()
                && (is_note || line.trim().chars().all(|c| " ^~".contains(c)))
            {
                // javac and Apple's linker name a missing symbol on a later line.
                let symbol =
                    line.strip_prefix("  symbol:").or(line.strip_suffix(", referenced from:"));
                if let Some(symbol) = symbol {
                    latest.headline =
                        format!("{}: {}", latest.headline.trim_end_matches(':'), symbol.trim());
                }
                latest.lines.append(&mut pending);
            }
        }
        if let Some(headline) = pending.first().cloned() {
            all.push(Message { kind: Kind::Other, headline, lines: pending });
        }
        Self { all, is_over_limit: output.end == ToolEnd::OverLimit }
    }

    /// Fails unless the code is to blame. The system may be, if it refuses memory or disk space.
    pub fn to_error(&self) -> anyhow::Result<CompileError> {
        let shown = Vec::from_iter(self.all.iter().filter(|it| it.kind != Kind::Warning));
        let messages = text_of(shown.iter().copied());
        let blame = shown.iter().find(|it| it.kind != Kind::Other || self.is_over_limit);
        let could_write =
            !shown.iter().any(|it| WRITE_ERRORS.iter().any(|end| it.headline.ends_with(end)));
        match blame {
            Some(first) if could_write => {
                Ok(CompileError { summary: first.headline.clone(), messages })
            }
            _ => bail!(
                "the compiler failed with no complaint about the code, so there is no verdict\n{messages}"
            ),
        }
    }

    /// The errors in `file` alone, if it has any.
    pub fn error_in(&self, file: &str) -> Option<CompileError> {
        let kind = Kind::Error { file: Some(file.into()) };
        let mut errors = self.all.iter().filter(|it| it.kind == kind).peekable();
        Some(CompileError { summary: errors.peek()?.headline.clone(), messages: text_of(errors) })
    }

    /// What the first error says, if it is in `file`.
    pub fn first_error_in(&self, file: &str) -> Option<&str> {
        let first = self.all.iter().find(|it| it.kind != Kind::Warning)?;
        Some(first.headline.strip_prefix(file)?.split_once("error: ")?.1)
    }

    pub fn lacks_a_header(&self) -> bool {
        let ends = ["No such file or directory", "file not found", "use \"quotes\" instead"];
        self.all.iter().any(|it| ends.iter().any(|end| it.headline.ends_with(end)))
    }

    /// A paragraph of the first serious warnings. `is_silenced` takes a name such as "return-type".
    pub fn likely_bugs(&self, is_silenced: impl Fn(&str) -> bool) -> Option<String> {
        let is_shown = |Message { kind, headline, .. }: &&Message| {
            let name =
                headline.rsplit_once("[-W").map_or("", |it| it.1.trim_end_matches([']', '=']));
            let is_serious = SERIOUS.iter().any(|start| name.starts_with(start))
                || SERIOUS_WORDS.iter().any(|words| headline.contains(words));
            *kind == Kind::Warning && is_serious && !is_silenced(name)
        };
        let text = text_of(self.all.iter().filter(is_shown).take(WARNINGS_SHOWN));
        (!text.is_empty()).then(|| format!("The compiler warns of a likely bug:\n{text}"))
    }
}

/// If a message starts on this line, its kind and its headline.
fn classify(line: &str) -> Option<(Kind, &str)> {
    // Its parts are a place or a tool, then the kind of message, and then what it says.
    line.match_indices(": ")
        .find_map(|(at, _)| {
            let (place, rest) = (&line[..at], &line[at + 2..]);
            let label = rest.split(": ").next()?.to_lowercase();
            let file = place.trim_end_matches(|it: char| it.is_ascii_digit() || it == ':');
            let has_line = place[file.len()..].starts_with(':');
            if label == "warning" {
                Some((Kind::Warning, line))
            } else if label.ends_with("error") && has_line && !label.starts_with("internal") {
                Some((Kind::Error { file: Some(file.into()) }, line))
            } else {
                link_error(rest)
            }
        })
        .or_else(|| link_error(line))
        .or_else(|| line.contains(" error: ").then_some((Kind::Other, line)))
}

/// Such as "undefined reference to `g()'", without the files that a linker names, which are ours.
fn link_error(text: &str) -> Option<(Kind, &str)> {
    let error =
        LINK_ERRORS.iter().any(|it| text.starts_with(it)).then(|| text.split(';').next())?;
    Some((Kind::Error { file: None }, error?))
}

fn text_of<'a>(messages: impl Iterator<Item = &'a Message>) -> String {
    first_lines(&Vec::from_iter(messages.flat_map(|message| &message.lines)))
}

/// The start of a tool's output.
pub fn first_lines(lines: &[impl AsRef<str>]) -> String {
    let shown = lines.iter().take(LINES_SHOWN).map(|line| shorten(line.as_ref()));
    Vec::from_iter(shown.chain((lines.len() > LINES_SHOWN).then(|| "...".into()))).join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Messages {
        let lines = text.lines().map(str::to_owned).collect();
        Messages::read(&ToolOutput { end: ToolEnd::Failed, lines })
    }

    #[test]
    fn only_an_error_on_a_line_or_in_a_symbol_blames_the_code() {
        for line in [
            "a.cpp:2:3: error: 'b' was not declared",
            "a.cpp:2:1: fatal error: 'b.h' file not found",
            "a.cpp:7: Error: no such instruction: `go'",
            "hw 10:30/A.java:4: error: ';' expected",
            "a.py:4: SyntaxError: invalid syntax",
        ] {
            assert_eq!(read(line).to_error().unwrap().summary, line);
        }
        for line in [
            "virtual memory exhausted: Cannot allocate memory",
            "g++: fatal error: Killed signal terminated program cc1plus",
            "a.cpp:2:3: internal compiler error: Segmentation fault",
            "a.cpp:9:1: fatal error: error writing to a.s: No space left on device",
            "a.cpp:1:2: warning: unused variable 'a' [-Wunused-variable]",
            "collect2: error: ld returned 1 exit status",
            "\tat jdk.compiler/com.sun.tools.javac.Main.main(Main.java:50)",
        ] {
            assert!(read(line).to_error().is_err(), "{line}");
        }
    }

    #[test]
    fn a_link_error_names_the_symbol_and_no_file() {
        for (text, wanted) in [
            (
                "ld: warning: relocation\nb:(.text): undefined reference to g",
                "undefined reference to g",
            ),
            ("b:(.text): multiple definition of g; a.o: first here", "multiple definition of g"),
            ("ld.lld: error: undefined symbol: g()", "undefined symbol: g()"),
            ("Undefined symbols:\n  \"g()\", referenced from:", "Undefined symbols: \"g()\""),
        ] {
            assert_eq!(read(text).to_error().unwrap().summary, wanted);
        }
    }

    #[test]
    fn a_warning_is_known_by_its_name_though_that_takes_a_level() {
        let messages =
            read("a.cpp:5:1: warning: subscript 9 is above array bounds [-Warray-bounds=]");
        assert!(messages.likely_bugs(|_| false).is_some());
        assert!(messages.likely_bugs(|name| name == "array-bounds").is_none());
    }

    #[test]
    fn messages_keep_their_context_their_notes_and_the_source_that_they_quote() {
        let text = "\
a.cpp: In function 'f':
a.cpp:1:2: warning: unused variable 'a' [-Wunused-variable]
    1 | int a; // a.cpp:1: error: no
In file included from a.cpp:1,
                 from b.cpp:1:
b.h:2:3: error: 'b' was not declared
b.h:1:1: note: suggested alternative
    1 | c
a.cpp:1:9: warning: non-void function does not return a value [-Wreturn-type]
int f() {}
         ^
1 warning and 1 error generated.";
        let (messages, lines) = (read(text), Vec::from_iter(text.lines()));
        assert_eq!(messages.to_error().unwrap().messages, lines[3..8].join("\n"));
        assert!(messages.likely_bugs(|_| false).unwrap().lines().skip(1).eq(lines[8..11].to_vec()));
    }
}
