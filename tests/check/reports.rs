//! What a report shows, and what it keeps back.

use crate::{
    solutions::{Language, cpp, java, per_language, python},
    test_dir::{FEW, TIMED, TestDir, assert_accepted, assert_compile_error},
};

const MANUAL: &str = include_str!("../../docs/check.md");
const SUBMISSION: &str = include_str!("../../submission/TheXGame.cpp");

/// The rest of the manual's block that starts with `start`.
fn from_manual(start: &str) -> &'static str {
    MANUAL.split_once(start).unwrap().1.split_once("```").unwrap().0
}

fn report_on(board: &str, command: &str, flags: &[&str]) -> String {
    let dir = TestDir::new();
    let ran = dir
        .write("one", board)
        .check(&[&["--command", command, "--boards", "one"], flags].concat());
    assert_eq!(ran.code, 1, "{ran:?}");
    ran.stdout
}

#[test]
fn a_report_says_what_is_wrong() {
    for (board, command, shown) in [
        ("-----", "echo 3", "opening   --#--"),
        ("-----", "echo 3", "length 3 wins too, but is not the shortest"),
        ("----", "echo 1", "No opening of length 1 wins"),
        ("--X--", "echo 1", "No opening wins."),
        ("----", "echo two", "must be an integer"),
        (&"-".repeat(1000), "echo 1", "at most 50 boxes"),
    ] {
        let report = report_on(board, command, &[]);
        assert!(report.contains(shown), "{report}");
    }
}

#[test]
fn the_reason_is_given_only_on_request() {
    for (board, command, reason) in [
        ("---", "echo 2", "it leaves the nim-sum 1 ^ 1 = 0"),
        ("--X--", "echo 1", "the nim-sum is 2 ^ 2 = 0"),
        ("--", "echo 2", "ends the game"),
        ("---", "false", "it leaves the nim-sum"),
    ] {
        let report = report_on(board, command, &[]);
        assert!(!report.to_lowercase().contains("nim") && !report.contains('^'), "{report}");
        let is_wrong_answer = command != "false";
        assert_eq!(report.matches("--explain").count(), usize::from(is_wrong_answer), "{report}");
        assert!(is_wrong_answer || !report.contains("opening"), "{report}");
        assert!(report_on(board, command, &["--explain"]).contains(reason));
    }
}

#[test]
fn the_help_and_the_manual_do_not_give_the_problem_away() {
    let help = TestDir::new().check(&["--help"]).stdout;
    for spoiler in ["nim-sum", "XOR", "lengths of the runs", "run lengths"] {
        assert!(help.contains("--explain") && !help.contains(spoiler) && !MANUAL.contains(spoiler));
    }
}

#[test]
fn the_reason_defines_the_nim_sum_and_says_once_that_a_shorter_opening_loses() {
    let report = report_on("----", "echo 1", &["--explain"]);
    assert!(report.contains("The nim-sum is the XOR (^) of the lengths of the runs"), "{report}");
    assert!(
        report.contains("No opening of length 1 wins") && !report.contains("shorter"),
        "{report}"
    );
}

#[test]
fn a_failure_on_the_first_board_counts_no_others() {
    let report = report_on("----\n-----", "echo 1", &[]);
    let end = "\n\nIt failed the first of the test list's 2 boards.\n\
               No board of the list with fewer boxes fails.\n";
    assert!(report.ends_with(end), "{report}");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_comment_that_swallows_the_next_line_is_warned_of() {
    // In Shift JIS, the last character of this comment ends in the byte of a backslash.
    let text = cpp("// @").text();
    let bytes = text.split('@').map(str::as_bytes).collect::<Vec<_>>().join(&b"\x89\xC2\x94\\"[..]);
    let report = TestDir::new().write("a.cpp", bytes).check(&["a.cpp", "--boards", "few"]).stdout;
    assert!(report.contains("warning: multi-line"), "{report}");
}

#[test]
#[ignore = "needs Python"]
fn code_in_python_2_is_told_that_it_needs_python_3() {
    let solution = python("").after("if __name__ == '__main__':\n    print 'answer:', 1");
    assert_compile_error(&TestDir::new().judge(&solution, FEW), "needs Python 3");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn errors_come_before_warnings() {
    let warnings: String = (0..400).map(|n| format!("int big{n} = 1 << 40;\n")).collect();
    let report = TestDir::new().report(&cpp(&(warnings + "best = bset;")), &[]).stdout;
    assert!(report.find("bset").unwrap() < report.find("warning").unwrap(), "{report}");
    assert!(report.lines().count() < 40, "{report}");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn warnings_of_undefined_behaviour_are_shown_whatever_the_verdict() {
    let dir = TestDir::new();
    let no_return = "int sign(int n) { int unused; if (n > 0) return 1; }";
    for (quirk, verdict) in [("", "Accepted"), ("best++;", "Wrong answer")] {
        let report = dir.report(&cpp(quirk).before(no_return), FEW).stdout;
        assert!(report.starts_with(verdict) && report.contains("[-Wreturn-type]"), "{report}");
        assert!(!report.contains("-Wunused"), "{report}");
    }
    assert!(dir.judge_with("c++", &cpp("").before(no_return)).stderr.contains("mine.cpp:8"));
    assert_eq!(dir.judge_with("c++ -Wno-return-type", &cpp("").before(no_return)).stderr, "");
}

#[test]
#[ignore = "needs a C++ compiler, and Clang with libc++"]
fn a_comparison_inside_a_bitwise_operation_is_warned_of_but_other_brackets_are_not() {
    for compiler in ["c++", "clang++ -stdlib=libc++"] {
        let warnings = |quirk| TestDir::new().judge_with(compiler, &cpp(quirk)).stderr;
        assert!(warnings("if (sum ^ empty == 0) sum++;").contains("[-Wparentheses]"));
        assert_eq!(warnings("if (sum && empty || best) sum++;"), "");
    }
}

per_language!(the_prints_of_the_failing_board_are_shown_and_no_others: cpp, every_java, every_python);
fn the_prints_of_the_failing_board_are_shown_and_no_others(language: Language) {
    let unsynced = r#"ios::sync_with_stdio(false); cout << "saw " << board.size() << '\n';"#;
    let printf = r#"printf("saw %zu\n", board.size());"#;
    for solution in language.among([
        cpp(&format!("{printf} assert(board.size() < 4);")),
        cpp(&format!("{printf} if (board.size() == 4) runs.at(99);")),
        cpp(&format!("{unsynced} if (board.size() == 4) best++;")).including(&["iostream"]),
        cpp(&format!("{unsynced} if (board.size() == 4) *(volatile int*)8 = 0;"))
            .including(&["iostream"]),
        cpp(&format!("{printf} while (board.size() == 4) pause();")),
        java(r#"System.out.print("saw " + board.length()); assert board.length() < 4;"#),
        python("print('saw', len(board)); assert len(board) < 4"),
        python("print('saw', len(board))\nif len(board) == 4: os.abort()"),
        python("print('saw', len(board), file=out); best += len(board) == 4")
            .before("out = open(1, 'w')"),
        python("print('saw', len(board), file=out); assert len(board) < 4")
            .before("out = open(1, 'w')"),
    ]) {
        let hangs = solution.quirk.contains("pause");
        let flags = if hangs { [FEW, TIMED].concat() } else { FEW.into() };
        let report = TestDir::new().report(&solution, &flags).stdout;
        assert!(report.contains("saw 4") && !report.contains("saw 1"), "{report}");
    }
}

per_language!(the_message_of_an_exception_cannot_move_the_cursor: cpp, java, python);
fn the_message_of_an_exception_cannot_move_the_cursor(language: Language) {
    for solution in language.among([
        cpp(r#"throw runtime_error("a\rb\033[2J");"#).including(&["stdexcept"]),
        java(r#"if (empty > 0) throw new Exception("a\rb\033[2J");"#),
        python(r"raise Exception('a\rb\033[2J')"),
    ]) {
        let dir = TestDir::new();
        let printed = dir.report(&solution, FEW).stdout + &dir.judge(&solution, FEW).stderr;
        assert_eq!(printed.matches(r"a\rb\u{1b}[2J").count(), 2, "{printed}");
        assert!(!printed.contains(['\r', '\x1b']), "{printed:?}");
    }
}

#[test]
#[ignore = "needs a C++ compiler, Java and Python"]
fn a_file_with_only_a_main_is_pointed_to_command() {
    let dir = TestDir::new();
    for (name, text) in [
        ("a.cpp", "#include <cstdio>\nint main() { std::puts(\"1\"); }"),
        ("a.c", "#include <stdio.h>\nint main() { puts(\"1\"); }"),
        ("a.java", "public class Main { public static void main(String[] words) {} }"),
        ("a.py", "# TheXGame\nprint(len(input()))"),
    ] {
        let ran = dir.write(name, text).check(&[name, "--json", "--boards", "few"]);
        assert_compile_error(&ran, "use --command");
        assert_eq!(ran.stderr.lines().filter(|it| !it.starts_with("Note")).count(), 3, "{ran:?}");
    }
}

#[test]
#[ignore = "needs a C++ compiler"]
fn the_manual_shows_the_real_reports() {
    let dir = TestDir::new();
    dir.write("mine.cpp", SUBMISSION.replace("(run - 1 - differing) / 2", "0"));
    assert_eq!(dir.check(&["mine.cpp"]).stdout, from_manual("$ xgame check mine.cpp\n"));
    assert_eq!(dir.check(&["mine.cpp", "--json"]).stdout, from_manual("```json\n"));
    let accepted = dir.write("fixed.cpp", SUBMISSION).check(&["fixed.cpp"]).stdout;
    assert_eq!(accepted.lines().next(), from_manual("$ xgame check fixed.cpp\n").lines().next());
}

#[test]
#[ignore = "needs rustc"]
fn the_manuals_adapter_works() {
    let dir = TestDir::new();
    let few =
        r#"fn first_move(board: &str) -> i32 { match board { "-" => -1, "----" => 2, _ => 1 } }"#;
    dir.write("mine.rs", [from_manual("```rust\n"), few].concat());
    let mut rustc = std::process::Command::new("rustc");
    assert!(rustc.arg("mine.rs").current_dir(dir.path("")).status().unwrap().success());
    assert_accepted(&dir.check(&["--command", "./mine", "--json", "--boards", "few"]));
}
