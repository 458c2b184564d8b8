//! A compiler's messages: whether they blame the code, and for C++, which are errors and warnings.

use std::mem;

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

/// Whether a C++ or Java compiler has named a line at fault, or a linker a symbol.
pub fn blames_the_code(lines: &[String]) -> bool {
    let blames = |line: &String| {
        let line = line.to_lowercase();
        let parts = line.split_once(": error: ").or_else(|| line.split_once(": fatal error: "));
        let number = parts.and_then(|(place, _)| place.rsplit_once(':'));
        number.is_some_and(|(_, number)| number.parse::<u32>().is_ok())
    };
    let could_not_write = |line: &String| WRITE_ERRORS.iter().any(|words| line.ends_with(words));
    (lines.iter().any(blames) || link_error(lines).is_some()) && !lines.iter().any(could_not_write)
}

/// A linker's first complaint, such as "undefined reference to `g()'", without the files it names.
pub fn link_error(lines: &[String]) -> Option<String> {
    // Source is quoted behind a margin, and may hold any words.
    let mut starts = lines.iter().enumerate().filter(|(_, line)| !line.starts_with([' ', '\t']));
    starts.find_map(|(number, line)| {
        let error = line.split(": ").find(|part| LINK_ERRORS.iter().any(|it| part.starts_with(it)));
        let error = line[line.find(error?)?..].split(';').next()?;
        // Apple's linker names the symbol on the next line.
        let symbol = lines.get(number + 1).and_then(|it| it.strip_suffix(", referenced from:"));
        Some(format!("{error} {}", symbol.unwrap_or_default().trim()).trim().to_owned())
    })
}

/// One message, with the lines before it that place it and the notes after it.
pub struct Diagnostic<'a> {
    pub lines: Vec<&'a str>,
    /// The line that says "warning", if it is one.
    warning: Option<&'a str>,
}

impl<'a> Diagnostic<'a> {
    pub fn is_error(&self) -> bool {
        self.warning.is_none()
    }

    /// Such as "return-type".
    pub fn warning_name(&self) -> Option<&'a str> {
        Some(self.warning?.rsplit_once("[-W")?.1.trim_end_matches([']', '=']))
    }

    pub fn is_serious(&self) -> bool {
        let name = self.warning_name().unwrap_or_default();
        // GCC's -Woverflow is also about conversions, which are defined.
        SERIOUS.iter().any(|start| name.starts_with(start))
            || self.warning.is_some_and(|line| line.contains("integer overflow in expression"))
    }
}

/// Lines that belong to no message, such as a linker's, count as an error.
pub fn parse(lines: &[String]) -> Vec<Diagnostic<'_>> {
    let mut all: Vec<Diagnostic> = Vec::new();
    let mut pending = Vec::new();
    for line in lines.iter().filter(|line| !line.ends_with(" generated.")) {
        // Source is quoted behind a margin, and may hold any words.
        let is_indented = line.starts_with([' ', '\t']);
        let says = |kind: &str| !is_indented && line.contains(kind);
        let is_note = says(": note: ") || (is_indented && pending.is_empty());
        pending.push(line.as_str());
        if says(": warning: ") || says(" error: ") {
            let warning = says(": warning: ").then_some(line.as_str());
            all.push(Diagnostic { lines: mem::take(&mut pending), warning });
        } else if let Some(latest) = all.last_mut()
            && (is_note || line.trim().chars().all(|c| " ^~".contains(c)))
        {
            latest.lines.append(&mut pending);
        }
    }
    if !pending.is_empty() {
        all.push(Diagnostic { lines: pending, warning: None });
    }
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    /// For each message, its number of lines and whether it is an error or a serious warning.
    fn outline(text: &str) -> Vec<(usize, bool, bool)> {
        let lines: Vec<String> = text.lines().map(str::to_owned).collect();
        let facts = |it: &Diagnostic| (it.lines.len(), it.is_error(), it.is_serious());
        parse(&lines).iter().map(facts).collect()
    }

    #[test]
    fn only_an_error_on_a_line_or_in_a_symbol_blames_the_code() {
        for line in [
            "a.cpp:2:3: error: 'b' was not declared",
            "a.cpp:2:1: fatal error: 'b.h' file not found",
            "a.cpp:7: Error: no such instruction: `go'",
            "a.cpp:(.text+0x5): undefined reference to `g()'",
            "Undefined symbols for architecture arm64:",
            "hw 10:30/A.java:4: error: ';' expected",
        ] {
            assert!(blames_the_code(&[line.into()]), "{line}");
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
            assert!(!blames_the_code(&[line.into()]), "{line}");
        }
    }

    #[test]
    fn a_link_error_names_the_symbol_and_no_file() {
        for (text, wanted) in [
            (
                "ld: a.o: in function `f':\nb.cpp:(.text+0x5): undefined reference to `g()'",
                "undefined reference to `g()'",
            ),
            (
                "b.cpp:(.text): multiple definition of `g'; a.o: first here",
                "multiple definition of `g'",
            ),
            ("ld.lld: error: undefined symbol: g()", "undefined symbol: g()"),
            (
                "Undefined symbols for arm64:\n  \"g()\", referenced from:",
                "Undefined symbols for arm64: \"g()\"",
            ),
        ] {
            let lines: Vec<String> = text.lines().map(str::to_owned).collect();
            assert_eq!(link_error(&lines).as_deref(), Some(wanted));
        }
    }

    #[test]
    fn gcc_messages_keep_their_context_and_notes() {
        let text = "\
a.cpp: In function 'f':
a.cpp:1:2: warning: unused variable 'a' [-Wunused-variable]
    1 | int a; // a.cpp: error: no
In file included from a.cpp:1,
                 from b.cpp:1:
b.h:2:3: error: 'b' was not declared
b.h:1:1: note: suggested alternative
    1 | c
a.cpp:5:1: warning: subscript 9 is above array bounds [-Warray-bounds=]
ld: undefined reference to g";
        let wanted = [(3, false, false), (5, true, false), (1, false, true), (1, true, false)];
        assert_eq!(outline(text), wanted);
    }

    #[test]
    fn clang_messages_keep_the_source_that_they_quote_with_no_margin() {
        let text = "\
a.cpp:1:9: warning: non-void function does not return a value [-Wreturn-type]
int f() {}
         ^
a.cpp:2:1: fatal error: 'b.h' file not found
1 warning and 1 error generated.";
        assert_eq!(outline(text), [(3, false, true), (1, true, false)]);
    }
}
