//! Time and memory.

use crate::{
    desk::{Desk, FEW, MANY, assert_accepted, assert_fails},
    solutions::{cpp, java, python, right_ones},
};

/// For tests of memory, which is slow to fill on a busy machine.
const UNHURRIED: &[&str] = &["--boards", "few", "--time-limit", "100"];

#[test]
#[ignore = "needs a C++ compiler, Java and Python"]
fn spinning_and_sleeping_both_meet_the_time_limit() {
    for solution in [
        cpp("for (volatile bool stuck = board.size() > 3; stuck;);"),
        java("if (board.length() > 3) Thread.sleep(600_000);"),
        python("while len(board) > 3: pass"),
    ] {
        assert_fails(&Desk::new().judge(&solution, FEW), "time_limit", 4);
    }
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_hang_on_an_ordinary_board_is_found_in_bulk() {
    let solution = cpp(r#"for (volatile bool stuck = board == "X--XX-X"; stuck;);"#);
    assert_fails(&Desk::new().judge(&solution, &[]), "time_limit", 7);
}

#[test]
#[ignore = "needs a C++ compiler"]
fn building_globals_counts_as_time() {
    let solution = cpp("").before("#include <unistd.h>\nint slow = sleep(600);");
    assert_fails(&Desk::new().judge(&solution, &["--time-limit", "0.2"]), "time_limit", 1);
}

#[test]
#[ignore = "needs a C++ compiler, Java and Python"]
fn the_memory_limit_is_256_megabytes_and_has_a_flag() {
    for solution in [
        cpp("if (board.size() > 7) { string big(300 << 20, 'a'); best += big.find('b') + 1; }"),
        java("if (board.length() > 7) best += (new byte[300 << 20])[9];"),
        python("if len(board) > 7: b'a' * (300 << 20)"),
    ] {
        let desk = Desk::new();
        assert_fails(&desk.judge(&solution, UNHURRIED), "memory_limit", 8);
        assert_accepted(&desk.judge(&solution, &[UNHURRIED, &["--memory", "400"]].concat()));
    }
}

#[test]
#[ignore = "needs a C++ compiler, Java and Python"]
fn the_largest_limits_work() {
    let flags = [FEW, &["--memory", "65536", "--time-limit", "31536000"]].concat();
    for solution in right_ones() {
        assert_accepted(&Desk::new().judge(&solution, &flags));
    }
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_brief_peak_in_bulk_is_blamed_on_its_own_board() {
    let desk = Desk::new().with_many_boards();
    let peak = r#"if (board == "X--XX-X") best += string(20 << 20, 'a').find('b') + 1;"#;
    let ran = desk.judge(&cpp(peak), &[MANY, &["--memory", "20"]].concat());
    assert_eq!(assert_fails(&ran, "memory_limit", 7), "X--XX-X");
}

#[test]
#[ignore = "needs a C++ compiler, Java and Python"]
fn a_refused_allocation_and_endless_recursion_meet_the_memory_limit() {
    for solution in [
        cpp("static char* volatile kept; kept = new char[1ULL << 60];"),
        python("bytearray(1 << 60)"),
        cpp("volatile int frame[99]; frame[0] = firstMove(board); best += frame[0];"),
        java("best += firstMove(\"\") + 1;"),
        python("self.down()").members("def down(self): self.down()"),
    ] {
        let ran = Desk::new().judge(&solution, &[UNHURRIED, &["--memory", "64"]].concat());
        assert_fails(&ran, "memory_limit", 1);
    }
}

#[test]
#[ignore = "needs a C++ compiler, Java and Python"]
fn deep_recursion_and_large_arrays_work_within_the_limit() {
    for solution in [
        cpp("best += down(1'000'000);").members(
            "int down(int n) { volatile int a[25]{}; return n ? down(n - 1) + a[1] : 0; }",
        ),
        cpp("volatile char a[200 << 20]; for (auto& byte : a) byte = 0; best += a[9];"),
        cpp("best += table[empty][1];").members("int table[60][4 << 20];"),
        java("best += down(1_000_000);")
            .members("int down(int n) { return n > 0 ? down(n - 1) : 0; }"),
        java("best += (new byte[240 << 20])[9];"),
        python("best += down(50_000)").before(
            "import functools\n@functools.lru_cache(None)\ndef down(n): return n and down(n - 1)",
        ),
    ] {
        assert_accepted(&Desk::new().judge(&solution, UNHURRIED));
    }
}

#[test]
#[ignore = "needs a C++ compiler"]
fn so_do_two_gigabytes_of_untouched_globals() {
    // With <iostream>, which adds a global of its own, the solution would not link anywhere.
    let text = cpp("best += table[empty]++;").before("int table[1 << 29];").text();
    let desk = Desk::new();
    desk.write("a.cpp", text.replace("<bits/stdc++.h>", "<string>\n#include <vector>"));
    assert_accepted(&desk.check(&[&["a.cpp", "--json"], FEW].concat()));
}

#[test]
#[ignore = "needs Java"]
fn the_java_machine_and_its_garbage_are_not_charged() {
    let garbage = java("for (int i = 0; i < 500; i++) kept = new byte[1 << 20];");
    let flags = [UNHURRIED, &["--memory", "8"]].concat();
    assert_accepted(&Desk::new().judge(&garbage.members("static byte[] kept;"), &flags));
}

#[test]
#[ignore = "needs Java"]
fn a_slow_java_start_is_not_charged() {
    let desk = Desk::new();
    // An agent runs while the machine starts.
    let agent = "public class Slow { public static void premain(String s) throws Exception { \
                 if (System.getProperty(\"ONLINE_JUDGE\") != null) Thread.sleep(3000); } }";
    desk.write("Slow.java", agent).write("manifest", "Premain-Class: Slow\n");
    let mut pack = std::process::Command::new("sh");
    pack.args(["-c", "javac Slow.java && jar cfm slow.jar manifest Slow.class"]);
    assert!(pack.current_dir(desk.path("")).status().unwrap().success());
    desk.write("a.java", java("").text()).write("one", "----");
    let option = format!("-javaagent:{}", desk.path("slow.jar").display());
    let mut command = desk.command(&["a.java", "--json", "--boards", "one"]);
    assert_accepted(&desk.run(command.env("JAVA_TOOL_OPTIONS", option)));
}
