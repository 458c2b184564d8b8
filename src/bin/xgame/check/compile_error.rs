//! Why a solution does not build, or has no `firstMove` to call: at length, and in one line.

use super::{language::Language, source::Class};

pub struct CompileError {
    pub messages: String,
    /// One line, to stand in the place of a mark.
    pub summary: String,
}

impl CompileError {
    /// For an error that needs only a few words.
    pub fn brief(summary: String) -> Self {
        Self { messages: summary.clone(), summary }
    }

    /// For a file that compiles. `why` is such as "firstMove is not public".
    pub fn cannot_call(Class { file: name, language }: &Class, why: &str) -> Self {
        let wanted = match language {
            Language::Cpp => "a public int firstMove(string board)",
            Language::Java => {
                "a public int firstMove(String board), and a constructor with no arguments"
            }
            Language::Python => "a method firstMove(self, board)",
        };
        let messages = format!(
            "{name}: {why}\n{name} needs a class TheXGame of its own, with {wanted}.\n\
             For a program that reads boards and prints answers by itself, use --command."
        );
        Self { messages, summary: format!("{name}: {why}") }
    }

    pub fn and(self, next: Self) -> Self {
        Self {
            messages: format!("{}\n{}", self.messages, next.messages),
            summary: format!("{}; {}", self.summary, next.summary),
        }
    }
}
