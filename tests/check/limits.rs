//! Time and memory.

use crate::{
    solutions::{Language, cpp, java, per_language, python, python_caps_recursion, right_ones},
    test_dir::{
        FEW, TIMED, TestDir, assert_accepted, assert_fails, assert_fails_on, assert_fails_to_load,
    },
};

per_language!(spinning_and_sleeping_both_meet_the_time_limit: cpp, java, python);
fn spinning_and_sleeping_both_meet_the_time_limit(language: Language) {
    for solution in language.among([
        cpp("for (volatile bool stuck = board.size() > 3; stuck;);"),
        java("if (board.length() > 3) Thread.sleep(600_000);"),
        python("while len(board) > 3: pass"),
    ]) {
        assert_fails(&TestDir::new().judge(&solution, &[FEW, TIMED].concat()), "time_limit", 4);
    }
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_hang_on_an_ordinary_board_is_found_in_a_shared_process() {
    let solution = cpp(r#"while (board == "X--XX-X-XX-") pause();"#);
    assert_fails_on(&TestDir::new().judge(&solution, TIMED), "time_limit", 11);
}

#[test]
#[ignore = "needs a C++ compiler"]
fn processor_time_counts_over_all_threads() {
    let quirk = "vector<thread> threads(8); \
                 for (auto& it : threads) it = thread([] { while (clock() < 1.3 * CLOCKS_PER_SEC); }); \
                 for (auto& it : threads) it.join();";
    let ran = TestDir::new()
        .judge(&cpp(quirk).including(&["thread"]), &[FEW, &["--time-limit", "1"]].concat());
    assert_fails(&ran, "time_limit", 1);
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_time_verdict_says_how_far_the_solution_got() {
    let dir = TestDir::new();
    let list = dir.check(&["--list-boards", "200"]).stdout;
    let passed = list.lines().position(|board| board.len() >= 31).unwrap();
    let solution = cpp("while (board.size() >= 31) pause();");
    // How far the search for a smaller board gets depends on the machine. The schedule's own tests
    // try that search with a clock of their own.
    let report = dir.report(&solution, &["--time-limit", "1"]).stdout;
    assert!(report.starts_with("Time limit exceeded on a board of "), "{report}");
    assert!(report.contains(&format!("It passed {passed} of the test list's")), "{report}");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs a C++ compiler"]
fn huge_pages_do_not_make_untouched_memory_count() {
    // The advice does what systems with huge pages always on do by themselves.
    let quirk = "madvise(table, sizeof table, MADV_HUGEPAGE); \
                 for (size_t at = 0; at < sizeof table; at += 2 << 20) table[at] = 1;";
    let solution = cpp(quirk).before("#include <sys/mman.h>\nalignas(4096) char table[400 << 20];");
    assert_accepted(&TestDir::new().judge(&solution, FEW));
}

#[test]
#[ignore = "needs a C++ compiler"]
fn building_globals_counts_as_time() {
    let solution = cpp("").before("int slow = sleep(600);");
    assert_fails_to_load(
        &TestDir::new().judge(&solution, &[FEW, &["--time-limit", "0.2"]].concat()),
        "time_limit",
    );
}

per_language!(the_memory_limit_is_256_megabytes_and_has_a_flag: cpp, every_java, every_python);
fn the_memory_limit_is_256_megabytes_and_has_a_flag(language: Language) {
    for solution in language.among([
        cpp("if (board.size() > 7) { string big(300 << 20, 'a'); best += big.find('b') + 1; }"),
        java("if (board.length() > 7) best += (new byte[300 << 20])[9];"),
        python("if len(board) > 7: b'a' * (300 << 20)"),
    ]) {
        let dir = TestDir::new();
        assert_fails(&dir.judge(&solution, FEW), "memory_limit", 8);
        assert_accepted(&dir.judge(&solution, &[FEW, &["--memory", "400"]].concat()));
    }
}

per_language!(the_largest_limits_work: cpp, every_java, every_python);
fn the_largest_limits_work(language: Language) {
    let flags = [FEW, &["--memory", "65536", "--time-limit", "31536000"]].concat();
    for solution in language.among(right_ones()) {
        assert_accepted(&TestDir::new().judge(&solution, &flags));
    }
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_brief_peak_is_blamed_on_its_own_board_in_the_head_and_past_it() {
    for board in ["X--XX-X", "X--XX-X-XX-"] {
        let peak =
            format!(r#"if (board == "{board}") best += string(20 << 20, 'a').find('b') + 1;"#);
        let ran = TestDir::new().judge(&cpp(&peak), &["--memory", "20"]);
        assert_eq!(assert_fails_on(&ran, "memory_limit", board.len()), board);
    }
}

per_language!(a_refused_allocation_and_endless_recursion_meet_the_memory_limit: cpp, every_java, every_python);
fn a_refused_allocation_and_endless_recursion_meet_the_memory_limit(language: Language) {
    for solution in language.among([
        cpp("static char* volatile kept; kept = new char[1ULL << 60];"),
        python("bytearray(1 << 60)"),
        cpp("volatile int frame[99]; frame[0] = firstMove(board); best += frame[0];"),
        java("best += firstMove(\"\") + 1;"),
        python("self.down()").members("def down(self): self.down()"),
    ]) {
        let ran = TestDir::new().judge(&solution, &[FEW, &["--memory", "64"]].concat());
        assert_fails(&ran, "memory_limit", 1);
    }
}

per_language!(deep_recursion_and_large_arrays_work_within_the_limit: cpp, every_java, every_python);
fn deep_recursion_and_large_arrays_work_within_the_limit(language: Language) {
    for solution in language.among([
        cpp("best += down(1'000'000);").members(
            "int down(int n) { volatile int a[25]{}; return n ? down(n - 1) + a[1] : 0; }",
        ),
        cpp("volatile char a[200 << 20]; for (auto& byte : a) byte = 0; best += a[9];"),
        cpp("best += table[empty][1];").members("int table[60][4 << 20];"),
        java("best += down(1_000_000);")
            .members("int down(int n) { return n > 0 ? down(n - 1) : 0; }"),
        java("best += (new byte[240 << 20])[9];"),
        python("best += down(200_000)").before("def down(n): return n and down(n - 1)"),
    ]) {
        assert_accepted(&TestDir::new().judge(&solution, FEW));
    }
}

#[test]
#[ignore = "needs Python, on every version"]
fn recursion_through_lru_cache_has_no_cap_or_the_cap_is_named() {
    let cached =
        |body| format!("import functools\n@functools.lru_cache(None)\ndef down(n): {body}");
    let deep = python("best += down(50_000)").before(&cached("return n and down(n - 1)"));
    let endless = python("down(0)").before(&cached("return down(n + 1)"));
    let deep = TestDir::new().judge(&deep, FEW);
    let endless = TestDir::new().judge(&endless, &[FEW, &["--memory", "64"]].concat());
    if python_caps_recursion() {
        for ran in [deep, endless] {
            assert_fails(&ran, "runtime_error", 1);
            assert!(ran.stderr.contains("whatever the limit"), "{ran:?}");
        }
    } else {
        assert_accepted(&deep);
        assert_fails(&endless, "memory_limit", 1);
        assert!(!endless.stderr.contains("cap"), "{endless:?}");
    }
}

#[test]
#[ignore = "needs Python, on every version"]
fn recursion_with_a_dict_as_its_memo_has_no_cap() {
    let down = "memo = {}\ndef down(n):\n    if n not in memo: memo[n] = n and down(n - 1)\n    return memo[n]";
    assert_accepted(&TestDir::new().judge(&python("best += down(50_000)").before(down), FEW));
}

#[test]
#[ignore = "needs a C++ compiler"]
fn two_gigabytes_of_untouched_globals_are_free() {
    // With <iostream>, which adds a global of its own, the solution would not link anywhere.
    let solution = cpp("best += table[empty]++;").before("int table[1 << 29];");
    assert_accepted(&TestDir::new().judge(&solution, FEW));
}

#[test]
#[ignore = "needs Java, on every version"]
fn javas_dead_objects_do_not_count_against_its_stack() {
    let quirk = "java.util.Arrays.fill(new byte[240 << 20], (byte) 1); down(1_700_000);";
    let solution = java(quirk).members("void down(int n) { if (n > 0) down(n - 1); }");
    // Uncompiled, a call takes about 100 bytes of stack on every run.
    let uncompiled = r#"exec java -XX:CompileCommand=exclude,TheXGame::down "$@""#;
    let dir = TestDir::new();
    dir.write("one", "----");
    assert_accepted(&dir.judge_with_machine(uncompiled, &solution, &["--boards", "one"]));
}

#[test]
#[ignore = "needs Java, on every version"]
fn the_java_machine_and_its_garbage_are_not_charged() {
    let garbage = java("for (int i = 0; i < 500; i++) kept = new byte[1 << 20];");
    let flags = [FEW, &["--memory", "8"]].concat();
    assert_accepted(&TestDir::new().judge(&garbage.members("static byte[] kept;"), &flags));
}

#[test]
#[ignore = "needs Java"]
fn a_slow_java_start_is_not_charged() {
    let slow = r#"sleep 3; exec java "$@""#;
    assert_accepted(&TestDir::new().judge_with_machine(slow, &java(""), &[FEW, TIMED].concat()));
}

#[test]
#[ignore = "needs Java, on every version"]
fn java_options_in_the_environment_do_not_reach_the_solution() {
    let dir = TestDir::new();
    dir.write("a.java", java(r#"if (System.getProperty("leak") != null) best++;"#).text());
    let mut command = dir.command(&["a.java", "--json", "--boards", "few", "--trust"]);
    command.envs(
        ["_JAVA_OPTIONS", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"].map(|it| (it, "-Dleak=1")),
    );
    assert_accepted(&dir.run(&mut command));
}
