//! Every verdict on a class, in every language.

use std::{fs, path::Path};

use crate::{
    desk::{Desk, FEW, assert_accepted, assert_fails},
    program::xgame,
    solutions::{cpp, java, python, right_ones},
};

const SUBMISSION: &str = include_str!("../../submission/TheXGame.cpp");

#[test]
#[ignore = "needs a C++ compiler"]
fn the_submission_is_accepted() {
    let ran = xgame(&["check", "submission/TheXGame.cpp", "--json", "--budget", "3000"]);
    assert!(assert_accepted(&ran) > 239_942 + 50_000);
}

#[test]
#[ignore = "needs Java"]
fn a_right_java_solution_is_accepted() {
    assert!(assert_accepted(&Desk::new().judge(&java(""), &[])) > 239_942);
}

#[test]
#[ignore = "needs Python"]
fn a_right_python_solution_is_accepted() {
    assert!(assert_accepted(&Desk::new().judge(&python(""), &[])) > 239_942);
}

#[test]
#[ignore = "needs a C++ compiler, Java and Python"]
fn a_wrong_answer_on_a_tiny_board_ends_the_run_at_once() {
    for solution in [
        cpp(r#"if (board == "---") best = 3;"#),
        java(r#"if (board.equals("---")) best = 3;"#),
        python("if board == '---': best = 3"),
    ] {
        let ran = Desk::new().judge(&solution, &[]);
        assert_eq!(assert_fails(&ran, "wrong_answer", 3), "---");
        assert_eq!((&ran.json()["got"], &ran.json()["boards_run"]), (&3.into(), &5.into()));
    }
}

#[test]
#[ignore = "needs a C++ compiler"]
fn failures_that_few_boards_show_are_found() {
    for (condition, boxes) in [
        ("board.size() == 50", 50),
        // One class, which nothing but the list of classes has.
        ("runs == vector<int>{13, 11, 7, 5, 3, 3}", 47),
        // Only a layout has marks in a row.
        (r#"board.find("XX---------XXX-----------XX") != string::npos"#, 27),
    ] {
        let ran = Desk::new().judge(&cpp(&format!("if ({condition}) best++;")), &[]);
        assert_fails(&ran, "wrong_answer", boxes);
    }
}

#[test]
#[ignore = "needs a C++ compiler, Java and Python"]
fn a_crash_is_a_runtime_error_with_its_cause() {
    for (solution, cause) in [
        (cpp("assert(board.size() < 6);"), "mine.cpp:15"),
        (cpp("if (board.size() > 5) raise(SIGSEGV);").before("#include <csignal>"), "SIGSEGV"),
        (cpp("if (board.size() > 5) runs.at(99);"), "std::out_of_range"),
        (cpp("if (board.size() > 5) exit(0);"), "exited with code 0"),
        (java("assert board.length() < 6;"), "mine.java:10"),
        (java("if (board.length() > 5) best /= 0;"), "ArithmeticException"),
        (python("assert len(board) < 6, 'out of memory'"), "\"mine.py\", line 11"),
        (python("if len(board) > 5: sys.exit()"), "SystemExit"),
    ] {
        let ran = Desk::new().judge(&solution, &[]);
        assert_fails(&ran, "runtime_error", 6);
        assert!(ran.stderr.contains(cause), "{ran:?}");
    }
}

#[test]
#[ignore = "needs a C++ compiler, Java and Python"]
fn a_missing_class_or_method_is_a_compile_error() {
    let desk = Desk::new();
    for solution in right_ones() {
        for name in ["TheXGame", "firstMove"] {
            desk.write(solution.file(), solution.text().replace(name, "Other"));
            let ran = desk.check(&[solution.file(), "--json"]);
            assert_eq!((ran.code, &ran.json()["verdict"]), (1, &"compile_error".into()));
            assert!(ran.stderr.contains("needs a class TheXGame"), "{ran:?}");
        }
    }
}

#[test]
#[ignore = "needs Python"]
fn an_answer_must_be_an_integer() {
    for (value, got) in [("None", "None"), ("'-1'", "'-1'"), ("-1.0", "-1.0")] {
        let ran = Desk::new().judge(&python(&format!("best = {value}")), FEW);
        assert_fails(&ran, "wrong_answer", 1);
        assert_eq!(ran.json()["got"], got);
    }
}

#[test]
#[ignore = "needs a C++ compiler"]
fn cxx_may_carry_flags() {
    let desk = Desk::new();
    desk.write("a.cpp", cpp("best += FROM_CXX;").text());
    let mut command = desk.command(&["a.cpp", "--json", "--boards", "few"]);
    assert_accepted(&desk.run(command.env("CXX", "c++ -DFROM_CXX=0")));
}

#[test]
#[ignore = "needs a C++ compiler"]
fn the_manual_shows_the_real_report() {
    let manual = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/check.md"));
    let manual = manual.unwrap();
    let shown = manual.split("$ xgame check mine.cpp\n").nth(1).unwrap().split("```").next();
    let desk = Desk::new();
    desk.write("mine.cpp", SUBMISSION.replace("(run - 1 - differing) / 2", "0"));
    assert_eq!(desk.check(&["mine.cpp"]).stdout, shown.unwrap());
}
