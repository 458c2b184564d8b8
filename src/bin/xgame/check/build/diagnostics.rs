//! A C++ compiler's messages, sorted into errors and warnings.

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
    let (mut all, mut pending) = (Vec::<Diagnostic>::new(), Vec::new());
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
    all.extend((!pending.is_empty()).then_some(Diagnostic { lines: pending, warning: None }));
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
