//! The test code that editor plug-ins put between marker comments, and drop on submitting.

const MARKERS: [(&str, &str); 3] = [
    ("BEGIN CUT HERE", "END CUT HERE"),
    ("CUT begin", "CUT end"),
    ("BEGIN KAWIGIEDIT TESTING", "END KAWIGIEDIT TESTING"),
];

/// The text without tags such as `<%:testing-code%>`, which KawigiEdit fills in with test code.
pub fn remove_tags(text: &str) -> String {
    let without_tag = |line: &str| {
        let (before, rest) = line.split_once("<%:")?;
        let (name, after) = rest.split_once("%>")?;
        let is_name = name.chars().all(|c| c.is_ascii_alphabetic() || c == '-');
        (is_name && !before.contains(['"', '\''])).then(|| [before, after].concat())
    };
    text.split_inclusive('\n')
        .map(|line| without_tag(line).unwrap_or_else(|| line.into()))
        .collect()
}

/// The text without the code between markers. Every other line keeps its number. A marker with no partner is
/// just a comment.
pub fn remove_blocks(text: &str) -> String {
    let mut lines: Vec<&str> = text.split('\n').collect();
    for (begin, end) in MARKERS {
        let mut open = None;
        for number in 0..lines.len() {
            match open {
                None => open = code_before(lines[number], begin).map(|code| (number, code)),
                Some((first, code)) if code_before(lines[number], end).is_some() => {
                    lines[first..=number].fill("");
                    lines[first] = code;
                    open = None;
                }
                Some(_) => {}
            }
        }
    }
    lines.join("\n")
}

/// If the line has a comment that starts with `marker`, what stands before that comment.
fn code_before<'a>(line: &'a str, marker: &str) -> Option<&'a str> {
    let (before, after) = line.split_once(marker)?;
    let code = before.trim_end().trim_end_matches(['/', '*', '#']);
    let opener = &before[code.len()..];
    let is_comment = ["//", "/*", "#"].iter().any(|start| opener.starts_with(start));
    let is_in_string = [code, after].iter().all(|side| side.contains(['"', '\'']));
    (is_comment && !is_in_string).then_some(code)
}

#[cfg(test)]
mod tests {
    use super::{remove_blocks as remove, remove_tags};

    #[test]
    fn cuts_become_blank_lines() {
        assert_eq!(remove("a\n// BEGIN CUT HERE\nb\n\t//END CUT HERE \nc"), "a\n\n\n\nc");
        assert_eq!(remove("a\n# CUT begin\nb\n  # CUT end\nc\n"), "a\n\n\n\nc\n");
        assert_eq!(remove("// CUT begin (don't send)\nb\n// CUT end \"\nc"), "\n\n\nc");
        assert_eq!(remove("a; /* CUT begin */\nb\n} /* CUT end */\nc"), "a; \n\n\nc");
    }

    #[test]
    fn tags_go_unless_they_are_quoted() {
        assert_eq!(remove_tags("};<%:testing-code%>\n<%:end-tests%> a"), "};\n a");
        for text in ["a = \"<%:testing-code%>\";", "int f() <%::g();%>"] {
            assert_eq!(remove_tags(text), text);
        }
    }

    #[test]
    fn other_mentions_of_a_marker_cut_nothing() {
        for text in [
            "// BEGIN CUT HERE\na",
            "a\n// END CUT HERE",
            "// see BEGIN CUT HERE\na\n// END CUT HERE",
            "a = \"// CUT begin\";\nb = \"// CUT end\";",
        ] {
            assert_eq!(remove(text), text);
        }
    }
}
