//! What one board leaves in memory for the next, which the contest's judge never does.

use std::{collections::HashSet, fs, thread};

use serde_json::json;

use crate::{
    solutions::{Language, Solution, cpp, java, per_language, python},
    test_dir::{
        FEW, MANY, MANY_COUNT, SIZED, TIMED, TestDir, assert_accepted, assert_fails,
        assert_fails_on,
    },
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
#[ignore = "needs Java, on every version"]
fn dirty_static_fields_are_not_held_against_a_solution() {
    let [_, java, _] = wrong_when("calls > 0");
    let ran = TestDir::new().with_many_boards().judge(&java, MANY);
    assert_eq!(assert_accepted(&ran), MANY_COUNT);
}

per_language!(dirty_globals_are_restored_after_one_false_alarm: cpp, every_python);
fn dirty_globals_are_restored_after_one_false_alarm(language: Language) {
    let dir = TestDir::new().with_many_boards();
    let dirty = language.among(wrong_when("calls > 0")).remove(0);
    let (log, quirk) = (dir.path("log").display().to_string(), dirty.quirk.clone());
    let solution = if language == Language::Cpp {
        let quirk = format!(r#"{quirk} ofstream("{log}", ios::app) << getpid() << endl;"#);
        Solution { quirk, ..dirty }.including(&["fstream"])
    } else {
        let quirk =
            format!("{quirk}\nwith open('{log}', 'a') as log: print(os.getpid(), file=log)");
        Solution { quirk, ..dirty }
    };
    let ran = dir.judge(&solution, &[MANY, &["--trust"]].concat());
    assert_eq!(assert_accepted(&ran), MANY_COUNT);
    // Only with glibc does the C++ driver know where the globals are.
    if language == Language::Python || cfg!(target_env = "gnu") {
        assert_eq!(ran.json()["boards_fresh"], 3001);
        // The head, the first shared process, the board it suspected, and one for all the rest.
        let log = fs::read_to_string(log).unwrap();
        assert!(log.lines().collect::<HashSet<_>>().len() <= 3003);
    }
}

#[test]
#[ignore = "needs Java"]
fn java_is_not_blamed_for_what_outlives_a_class_loader() {
    let solution = java(r#"if (System.setProperty("seen", "yes") != null) best++;"#);
    assert_accepted(&TestDir::new().judge(&solution, FEW));
}

#[test]
#[ignore = "needs Java, on every version"]
fn a_java_mark_needs_no_new_machine_for_a_wrong_answer_or_an_exception() {
    let dir = TestDir::new();
    dir.write("sixty", "-\n--\n---\n".repeat(20));
    // Whatever it does to the machine, every board must find it as new.
    let quirk = r#"
        if (System.setProperty("seen", "yes") != null || Thread.interrupted()) best++;
        if (Locale.getDefault().equals(Locale.KOREA) || System.in.read() != -1) best++;
        Locale.setDefault(Locale.KOREA); System.in.close(); Thread.currentThread().interrupt();
        best += 2 / (board.length() - 3) + 2;"#;
    let counted = format!(r#"echo >> '{}'; exec java "$@""#, dir.path("starts").display());
    let solution = java(quirk).before("import java.util.Locale;");
    let ran = dir.judge_with_machine(&counted, &solution, &["--score", "--boards", "sixty"]);
    assert_eq!(ran.json()["faults"], json!({"wrong_answer": 20, "runtime_error": 20}), "{ran:?}");
    let starts = fs::read_to_string(dir.path("starts")).unwrap().lines().count();
    assert!(starts <= 2 * thread::available_parallelism().unwrap().get(), "{starts} machines");
}

per_language!(each_fresh_board_starts_in_an_empty_folder: cpp, java, python);
fn each_fresh_board_starts_in_an_empty_folder(language: Language) {
    for solution in language.among([
        cpp(r#"best += !filesystem::is_empty("."); filesystem::create_directories("a/b");"#)
            .before("#include <filesystem>"),
        java(r#"if (!new java.io.File("debug").mkdir()) best++;"#),
        python(
            "assert not os.listdir()\nos.makedirs('a/b'); os.symlink('..', 'up'); open('c', 'w')",
        ),
    ]) {
        assert_accepted(&TestDir::new().judge(&solution, FEW));
    }
}

#[test]
#[ignore = "needs Python"]
fn a_trusted_solution_may_remove_its_working_folder() {
    let solution = python("open('a', 'w'); os.remove('a'); os.rmdir(os.getcwd())");
    assert_accepted(&TestDir::new().judge(&solution, &[FEW, &["--trust"]].concat()));
}

per_language!(a_fault_that_only_a_fresh_process_shows_is_found_at_any_size: cpp, java, python);
fn a_fault_that_only_a_fresh_process_shows_is_found_at_any_size(language: Language) {
    let dir = TestDir::new();
    dir.write("200", dir.check(&["--list-boards", "200"]).stdout);
    for size in [6, 43] {
        for solution in language.among(wrong_when(&format!("calls == 0 && size == {size}"))) {
            assert_fails_on(&dir.judge(&solution, &["--boards", "200"]), "wrong_answer", size);
        }
    }
}

#[test]
#[ignore = "needs a C++ compiler"]
fn the_fresh_flag_finds_a_fault_that_shared_processes_hide() {
    let solution = cpp(r#"best += !calls++ && board == "X--XX-X-XX-";"#).before("int calls;");
    assert_accepted(&TestDir::new().judge(&solution, &[]));
    assert_fails(&TestDir::new().judge(&solution, &["--fresh"]), "wrong_answer", 11);
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_late_hang_in_a_shared_process_does_not_hide_a_large_failure() {
    let quirk = "while (++calls > 100) pause(); best += runs == vector<int>{23, 17, 5};";
    let ran = TestDir::new()
        .with_boards_of_size(47)
        .judge(&cpp(quirk).before("int calls;"), &[SIZED, TIMED].concat());
    assert_fails_on(&ran, "wrong_answer", 47);
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_member_table_of_any_size_starts_as_zeros() {
    let dir = TestDir::new().with_many_boards();
    for size in ["9", "1 << 16", "1 << 22"] {
        let solution = cpp("best += table[7]++;").members(&format!("volatile int table[{size}];"));
        assert_eq!(assert_accepted(&dir.judge(&solution, MANY)), MANY_COUNT);
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs a C++ compiler"]
fn a_large_member_table_is_never_touched_by_the_judge() {
    // If a board in a shared process finds it in memory, that raises an alarm and costs a fresh run.
    let quirk = "unsigned char held; mincore((void*)(size_t(table[1000]) & -getpagesize()), 1, &held); best += held & 1;";
    let solution = cpp(quirk).before("#include <sys/mman.h>").members("int table[2010][2010];");
    let ran = TestDir::new().with_many_boards().judge(&solution, MANY);
    assert_eq!((assert_accepted(&ran), &ran.json()["boards_fresh"]), (MANY_COUNT, &3000.into()));
}

#[test]
#[ignore = "needs a C++ compiler"]
fn dirt_on_the_heap_is_not_held_against_a_solution() {
    let solution = cpp("best += calls[0]++; calls.resize(999);").before("vector<int> calls(1);");
    assert_eq!(
        assert_accepted(&TestDir::new().with_many_boards().judge(&solution, MANY)),
        MANY_COUNT
    );
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_crash_a_hang_or_a_leak_that_only_shared_processes_show_is_no_failure() {
    let dir = TestDir::new().with_many_boards();
    for quirk in [
        "assert(calls++ == 0);",
        "while (++calls == 300) pause();",
        "static vector<string> leak; leak.emplace_back(1 << 20, 'a');",
    ] {
        let flags = [MANY, TIMED, &["--memory", "64"]].concat();
        assert_eq!(
            assert_accepted(&dir.judge(&cpp(quirk).before("int calls;"), &flags)),
            MANY_COUNT
        );
    }
}

per_language!(a_real_failure_is_found_among_dirty_globals: cpp, java, python);
fn a_real_failure_is_found_among_dirty_globals(language: Language) {
    for solution in language.among(wrong_when("calls > 0 || size == 9")) {
        assert_fails(&TestDir::new().judge(&solution, &[]), "wrong_answer", 9);
    }
}

per_language!(a_wrong_answer_that_a_warm_table_hides_is_found_at_its_smallest: cpp, java, python);
fn a_wrong_answer_that_a_warm_table_hides_is_found_at_its_smallest(language: Language) {
    for solution in language.among(wrong_when("calls == 0 && size >= 7")) {
        assert_fails(&TestDir::new().judge(&solution, &[]), "wrong_answer", 7);
    }
}

per_language!(a_fault_that_a_warm_table_hides_is_found_behind_a_larger_one_that_always_shows: cpp, java, python);
fn a_fault_that_a_warm_table_hides_is_found_behind_a_larger_one_that_always_shows(
    language: Language,
) {
    for solution in language.among(wrong_when("(calls == 0 && size == 7) || size >= 12")) {
        assert_fails(&TestDir::new().judge(&solution, &[]), "wrong_answer", 7);
    }
}

#[test]
#[ignore = "needs Python"]
fn a_fault_that_a_warm_table_in_a_python_module_hides_is_found() {
    let dir = TestDir::new();
    dir.write("memo.py", "seen = []");
    let quirk = "best += not memo.seen and len(board) in (7, 20)\nmemo.seen.append(board)";
    assert_fails(&dir.judge(&python(quirk).before("import memo"), &[]), "wrong_answer", 7);
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_time_out_that_a_warm_table_hides_is_found() {
    // Quick only if a nearly as large board came before.
    let quirk = "static size_t known = 6; \
                 while (board.size() > known + 3) pause(); \
                 known = max(known, board.size());";
    // In this order the first failure is the smallest, so no timed search has to find that.
    let dir = TestDir::new();
    dir.write("rising", Vec::from_iter((1..=12).map(|boxes| "-".repeat(boxes))).join("\n"));
    let ran = dir.judge(&cpp(quirk), &[&["--boards", "rising"], TIMED].concat());
    assert_fails_on(&ran, "time_limit", 10);
}
