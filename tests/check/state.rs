//! What one board leaves in memory for the next, which the contest's judge never does.

use crate::{
    desk::{Desk, MANY, assert_accepted, assert_fails},
    solutions::{Solution, cpp, java, python},
};

/// In each language, a solution that answers wrongly when `condition` holds. It may use `calls`,
/// the count of earlier boards in the process, and `size`.
fn wrong_when(condition: &str) -> [Solution; 3] {
    let quirk = |size| format!("int size = {size}; if ({condition}) best++; calls++;");
    let in_python = condition.replace("&&", "and").replace("||", "or");
    [
        cpp(&quirk("board.size()")).before("int calls;"),
        java(&quirk("board.length()")).members("static int calls;"),
        python(&format!("global calls\nsize = len(board)\nbest += {in_python}\ncalls += 1"))
            .before("calls = 0"),
    ]
}

#[test]
#[ignore = "needs a C++ compiler, Java and Python"]
fn dirty_globals_are_not_held_against_a_solution() {
    let desk = Desk::new().with_many_boards();
    for solution in wrong_when("calls > 0") {
        assert_eq!(assert_accepted(&desk.judge(&solution, MANY)), 502);
    }
}

#[test]
#[ignore = "needs a C++ compiler"]
fn nor_is_dirt_on_the_heap() {
    let solution = cpp("best += calls[0]++; calls.resize(999);").before("vector<int> calls(1);");
    assert_eq!(assert_accepted(&Desk::new().with_many_boards().judge(&solution, MANY)), 502);
}

#[test]
#[ignore = "needs a C++ compiler"]
fn nor_is_a_crash_a_hang_or_a_leak_that_only_bulk_runs_show() {
    let desk = Desk::new().with_many_boards();
    for quirk in [
        "assert(calls++ == 0);",
        "for (volatile bool stuck = ++calls == 300; stuck;);",
        "static vector<string> leak; leak.emplace_back(1 << 20, 'a');",
    ] {
        let flags = [MANY, &["--memory", "64"]].concat();
        assert_eq!(assert_accepted(&desk.judge(&cpp(quirk).before("int calls;"), &flags)), 502);
    }
}

#[test]
#[ignore = "needs a C++ compiler, Java and Python"]
fn a_real_failure_is_found_among_dirty_globals() {
    for solution in wrong_when("calls > 0 || size == 9") {
        assert_fails(&Desk::new().judge(&solution, &[]), "wrong_answer", 9);
    }
}

#[test]
#[ignore = "needs a C++ compiler, Java and Python"]
fn a_wrong_answer_that_a_warm_table_hides_is_found_at_its_smallest() {
    for solution in wrong_when("calls == 0 && size >= 7") {
        assert_fails(&Desk::new().judge(&solution, &[]), "wrong_answer", 7);
    }
}

#[test]
#[ignore = "needs a C++ compiler, Java and Python"]
fn so_is_one_behind_a_larger_fault_that_always_shows() {
    for solution in wrong_when("(calls == 0 && size == 7) || size >= 12") {
        assert_fails(&Desk::new().judge(&solution, &[]), "wrong_answer", 7);
    }
}

#[test]
#[ignore = "needs Python"]
fn so_is_one_whose_table_is_in_a_module_beside_the_file() {
    let desk = Desk::new();
    desk.write("memo.py", "seen = []");
    let quirk = "best += not memo.seen and len(board) in (7, 20)\nmemo.seen.append(board)";
    assert_fails(&desk.judge(&python(quirk).before("import memo"), &[]), "wrong_answer", 7);
}

#[test]
#[ignore = "needs a C++ compiler"]
fn so_is_a_time_out() {
    // Quick only if a nearly as large board came before.
    let quirk = "static size_t known = 6; \
                 for (volatile bool stuck = board.size() > known + 3; stuck;); \
                 known = max(known, board.size());";
    let ran = Desk::new().judge(&cpp(quirk), &["--time-limit", "1"]);
    assert_fails(&ran, "time_limit", 10);
}
