//! The test code that editor plug-ins put between marker comments, and drop on submitting.

use bstr::ByteSlice;

const MARKERS: [(&str, &str); 3] = [
    ("BEGIN CUT HERE", "END CUT HERE"),
    ("CUT begin", "CUT end"),
    ("BEGIN KAWIGIEDIT TESTING", "END KAWIGIEDIT TESTING"),
];

/// The code without tags such as `<%:testing-code%>`, which KawigiEdit fills in with test code.
pub fn remove_tags(code: &[u8]) -> Vec<u8> {
    let without_tag = |line: &[u8]| {
        let (before, rest) = line.split_once_str("<%:")?;
        let (name, after) = rest.split_once_str("%>")?;
        let is_name = name.iter().all(|&byte| byte.is_ascii_alphabetic() || byte == b'-');
        (is_name && !has_quote(before)).then(|| [before, after].concat())
    };
    bstr::concat(code.lines_with_terminator().map(|line| without_tag(line).unwrap_or(line.into())))
}

/// The code with blank lines in place of those between markers, so that every other line keeps
/// its number. A marker with no partner is just a comment.
pub fn remove_blocks(code: &[u8]) -> Vec<u8> {
    let mut lines: Vec<&[u8]> = code.split_str("\n").collect();
    for (begin, end) in MARKERS {
        let mut open = None;
        for number in 0..lines.len() {
            match open {
                None => open = code_before(lines[number], begin).map(|kept| (number, kept)),
                Some((first, kept)) if code_before(lines[number], end).is_some() => {
                    lines[first..=number].fill(b"");
                    lines[first] = kept;
                    open = None;
                }
                Some(_) => {}
            }
        }
    }
    lines.join(&b'\n')
}

/// If the line has a comment that starts with `marker`, what stands before that comment.
fn code_before<'a>(line: &'a [u8], marker: &str) -> Option<&'a [u8]> {
    let (before, after) = line.split_once_str(marker)?;
    let code = before.trim_ascii_end().trim_end_with(|c| "/*#".contains(c));
    let opener = &before[code.len()..];
    let is_comment = ["//", "/*", "#"].iter().any(|start| opener.starts_with_str(start));
    let is_in_string = has_quote(code) && has_quote(after);
    (is_comment && !is_in_string).then_some(code)
}

fn has_quote(code: &[u8]) -> bool {
    code.find_byteset("\"'").is_some()
}

#[cfg(test)]
mod tests {
    fn remove(text: &str) -> String {
        String::from_utf8(super::remove_blocks(&super::remove_tags(text.as_bytes()))).unwrap()
    }

    #[test]
    fn code_between_markers_becomes_blank_lines() {
        assert_eq!(remove("a\n// BEGIN CUT HERE\nb\n\t//END CUT HERE \nc"), "a\n\n\n\nc");
        assert_eq!(remove("a\n# CUT begin\nb\n  # CUT end\nc\n"), "a\n\n\n\nc\n");
        assert_eq!(remove("// CUT begin (don't send)\nb\n// CUT end \"\nc"), "\n\n\nc");
        assert_eq!(remove("a; /* CUT begin */\nb\n} /* CUT end */\nc"), "a; \n\n\nc");
    }

    #[test]
    fn tags_are_removed() {
        assert_eq!(remove("};<%:testing-code%>\n<%:end-tests%> a"), "};\n a");
    }

    #[test]
    fn what_only_looks_like_a_tag_or_a_pair_of_markers_stays() {
        for text in [
            "a = \"<%:testing-code%>\";",
            "int f() <%::g();%>",
            "// BEGIN CUT HERE\na",
            "a\n// END CUT HERE",
            "// see BEGIN CUT HERE\na\n// END CUT HERE",
            "a = \"// CUT begin\";\nb = \"// CUT end\";",
        ] {
            assert_eq!(remove(text), text);
        }
    }
}
