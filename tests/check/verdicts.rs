//! Every verdict on a class, in every language.

use crate::{
    program::xgame,
    solutions::{Language, cpp, java, per_language, python},
    test_dir::{FEW, SIZED, TestDir, assert_accepted, assert_fails, assert_fails_on},
};

#[test]
#[ignore = "needs a C++ compiler"]
fn the_submission_is_accepted() {
    let ran = xgame(&["check", "submission/TheXGame.cpp", "--json", "--budget", "3000"]);
    assert_eq!(assert_accepted(&ran), 300_323);
    assert!(ran.json()["boards_fresh"].as_u64().unwrap() > 2036 + 40 * 10);
}

#[test]
#[ignore = "needs Java"]
fn a_right_java_solution_is_accepted() {
    let report = TestDir::new().report(&java(""), &[]).stdout;
    assert!(report.starts_with("Accepted: 300,323 of 300,323 boards"), "{report}");
    assert!(report.contains("in a fresh class loader") && !report.contains("process"), "{report}");
}

#[test]
#[ignore = "needs Python"]
fn a_right_python_solution_is_accepted() {
    assert!(assert_accepted(&TestDir::new().judge(&python(""), &[])) > 239_942);
}

per_language!(a_wrong_answer_on_a_tiny_board_ends_the_run_at_once: cpp, java, python);
fn a_wrong_answer_on_a_tiny_board_ends_the_run_at_once(language: Language) {
    for solution in language.among([
        cpp(r#"if (board == "---") best = 3;"#),
        java(r#"if (board.equals("---")) best = 3;"#),
        python("if board == '---': best = 3"),
    ]) {
        let ran = TestDir::new().judge(&solution, &[]);
        assert_eq!(assert_fails(&ran, "wrong_answer", 3), "---");
        assert_eq!((&ran.json()["got"], &ran.json()["boards_run"]), (&3.into(), &11.into()));
    }
}

#[test]
#[ignore = "needs a C++ compiler"]
fn failures_that_few_boards_show_are_found() {
    // Of the second, only the list of shapes has an example.
    for (condition, boxes) in
        [("board.size() == 50", 50), ("runs == vector<int>{13, 11, 7, 5, 3, 3}", 47)]
    {
        let dir = TestDir::new().with_boards_of_size(boxes);
        let ran = dir.judge(&cpp(&format!("if ({condition}) best++;")), SIZED);
        assert_fails_on(&ran, "wrong_answer", boxes);
    }
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_failure_on_a_random_layout_is_found_and_shrunk() {
    let pattern = "XX---------XXX-----------XX";
    let solution = cpp(&format!(r#"best += board.find("{pattern}") != string::npos;"#));
    assert_eq!(assert_fails_on(&TestDir::new().judge(&solution, &[]), "wrong_answer", 27), pattern);
}

per_language!(a_crash_is_a_runtime_error_with_its_cause: cpp, java, python);
fn a_crash_is_a_runtime_error_with_its_cause(language: Language) {
    let cases = [
        (cpp("assert(board.size() < 6);"), "mine.cpp:20"),
        (cpp("if (board.size() > 5) raise(SIGSEGV);"), "SIGSEGV"),
        (cpp("if (board.size() > 5) runs.at(99);"), "std::out_of_range"),
        (cpp("if (board.size() > 5) exit(0);"), "exited with code 0"),
        (java("assert board.length() < 6;"), "mine.java:10"),
        (java("if (board.length() > 5) best /= 0;"), "ArithmeticException"),
        (python("assert len(board) < 6, 'out of memory'"), "\"mine.py\", line 11"),
        (python("if len(board) > 5: sys.exit()"), "SystemExit"),
    ];
    for (solution, cause) in cases.into_iter().filter(|case| case.0.language == language) {
        let ran = TestDir::new().judge(&solution, &[]);
        assert_fails(&ran, "runtime_error", 6);
        assert!(ran.stderr.contains(cause), "{ran:?}");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_python_answer_must_be_an_integer() {
    for (value, got) in [("None", "None"), ("'-1'", "'-1'"), ("-1.0", "-1.0")] {
        let ran = TestDir::new().judge(&python(&format!("best = {value}")), FEW);
        assert_fails(&ran, "wrong_answer", 1);
        assert_eq!(ran.json()["got"], got);
    }
}

per_language!(a_process_ends_as_a_program_does: cpp, every_python);
fn a_process_ends_as_a_program_does(language: Language) {
    for solution in language.among([
        cpp("").before("struct Last { ~Last() { abort(); } } last;"),
        cpp("").before("struct Last { ~Last() { exit(3); } } last;"),
        cpp("atexit([] { _Exit(3); });"),
        cpp("").before("__attribute__((destructor)) void last() { abort(); }"),
        python("import atexit; atexit.register(os._exit, 3)"),
        python("import threading; threading.Timer(0.1, os.abort).start()"),
        python("").before("class Last:\n    def __del__(self, end=os.abort): end()\nlast = Last()"),
    ]) {
        assert_fails(&TestDir::new().judge(&solution, FEW), "runtime_error", 1);
    }
}
