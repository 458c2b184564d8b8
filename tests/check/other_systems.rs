//! What macOS does differently, imitated here, and another Python.

use std::process::{Command, Stdio};

use crate::{
    program::Ran,
    solutions::{Language, Solution, cpp, java, per_language, python, python_caps_recursion},
    test_dir::{FEW, TestDir, assert_accepted, assert_compile_error, assert_fails},
};

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs a C++ compiler"]
fn a_trap_is_named_where_the_system_does_not_reset_its_handler() {
    let dir = TestDir::new();
    let library = dir.compile_library(include_str!("../platforms/keep-handlers.c"));
    for signal in ["SIGILL", "SIGTRAP"] {
        dir.write("a.cpp", cpp(&format!(r#"printf("last words"); raise({signal});"#)).text());
        let mut command = dir.command(&["a.cpp", "--json", "--boards", "few", "--trust"]);
        let ran = dir.run(command.env("LD_PRELOAD", &library));
        assert_fails(&ran, "runtime_error", 1);
        assert!(ran.stderr.contains(signal) && ran.stderr.contains("last words"), "{ran:?}");
    }
}

/// The JSON verdict on a class, where no main thread may have more than 2 MB of stack.
fn judge_with_small_stack(dir: &TestDir, solution: &Solution, flags: &[&str]) -> Ran {
    dir.write(solution.file(), solution.text());
    let judge = dir.command(&[&[solution.file(), "--json"], flags].concat());
    let mut shell = Command::new("sh");
    shell.args(["-c", r#"ulimit -s 2048; exec "$@""#, "sh"]);
    shell.arg(judge.get_program()).args(judge.get_args()).current_dir(dir.path(""));
    dir.run(shell.env("TMPDIR", dir.path("tmp")).stdout(Stdio::piped()).stderr(Stdio::piped()))
}

per_language!(the_stack_may_fill_the_memory_where_the_main_thread_has_little: cpp, java, every_python);
fn the_stack_may_fill_the_memory_where_the_main_thread_has_little(language: Language) {
    let is_capped = language == Language::Python && python_caps_recursion();
    let depth = if is_capped { 100 } else { 50_000 };
    for solution in language.among([
        cpp("best += down(1'000'000);").members(
            "int down(int n) { volatile int a[25]{}; return n ? down(n - 1) + a[1] : 0; }",
        ),
        java("best += down(1_000_000);")
            .members("int down(int n) { return n > 0 ? down(n - 1) : 0; }"),
        // Newer Pythons use the system's stack only for calls through C, such as this cache's.
        python(&format!("best += down({depth})")).before(
            "import functools\n@functools.lru_cache(None)\ndef down(n): return n and down(n - 1)",
        ),
    ]) {
        assert_accepted(&judge_with_small_stack(&TestDir::new(), &solution, FEW));
    }
}

#[test]
#[ignore = "needs Python, on every version"]
fn python_on_its_large_stack_is_still_the_main_thread_and_prints_nothing_of_ours() {
    let dir = TestDir::new();
    let solution = python("signal.signal(signal.SIGALRM, signal.SIG_IGN)").before("import signal");
    assert_accepted(&judge_with_small_stack(&dir, &solution, FEW));
    let ran = judge_with_small_stack(&dir, &python("best /= 0"), FEW);
    assert_fails(&ran, "runtime_error", 1);
    assert!(ran.stderr.contains("best /= 0") && !ran.stderr.contains("fork"), "{ran:?}");
}

#[test]
#[ignore = "needs Clang with libc++"]
fn clangs_library_has_the_names_that_contest_code_expects_of_gccs() {
    let solution = cpp(r#"
        assert(__gcd(4, 6) == 2 && std::__gcd(0LL, 9LL) == 9 && __gcd(6U, 0U) == 6);
        static_assert(__lg(1) == 0 && std::__lg(7) == 2 && __lg(1ULL << 63) == 63);
        random_shuffle(runs.begin(), runs.end());
        best = any_cast<int>(any(atomic<int>(best).load()));
        mutex lock;
        lock_guard<mutex> held(lock);"#)
    .including(&["bits/stdc++.h"]);
    let dir = TestDir::new();
    // Other headers come first, which is too early for ours to change the library.
    for compiler in ["clang++ -stdlib=libc++", "c++"] {
        assert_accepted(&dir.judge_with(compiler, &solution));
    }
    for standard in ["c++11", "c++20"] {
        let compiler = format!("clang++ -stdlib=libc++ -std={standard}");
        let solution = cpp("best += __gcd(4, 6) - __lg(4);").including(&["bits/stdc++.h"]);
        assert_accepted(&dir.judge_with(&compiler, &solution));
    }
}

#[test]
#[ignore = "needs Clang with libc++"]
fn clang_names_a_compile_error_and_a_missing_return() {
    let dir = TestDir::new();
    let clang = "clang++ -stdlib=libc++";
    assert_compile_error(&dir.judge_with(clang, &cpp("?")), "mine.cpp:20");
    let no_return = cpp("best += sign(0);").before("int sign(int n) { if (n) return 1; }");
    let ran = dir.judge_with(&format!("{clang} -O0"), &no_return);
    assert_fails(&ran, "runtime_error", 1);
    assert!(ran.stderr.contains("such as a missing return"), "{ran:?}");
}

#[test]
#[ignore = "needs Clang with libc++"]
fn clang_links_a_headers_own_source_though_both_files_have_a_main() {
    let dir = TestDir::new();
    dir.write("nim.h", "int zero();");
    dir.write("nim.cpp", "int zero() { return 0; }\nint main(int, char**) {}");
    let solution = cpp("best += zero();").before("#include \"nim.h\"").after("int main() {}");
    assert_accepted(&dir.judge_with("clang++ -stdlib=libc++", &solution));
}

#[test]
#[ignore = "needs PyPy"]
fn pypy_can_be_the_python() {
    let dir = TestDir::new();
    let judge =
        |solution, flags| dir.judge_with_tool("python3", r#"exec pypy3 "$@""#, &solution, flags);
    let on_pypy = "assert sys.implementation.name == 'pypy'; print(board); best += down(50_000)";
    let before = "import threading\ndef down(n): return n and down(n - 1)";
    assert_accepted(&judge(python(on_pypy).before(before), FEW));
    assert_fails(&judge(python("best += len(board) == 4"), FEW), "wrong_answer", 4);
    assert_fails(&judge(python("best /= 0"), FEW), "runtime_error", 1);
    assert_fails(&judge(python("self.firstMove(board)"), FEW), "memory_limit", 1);
    assert_compile_error(&judge(python("?"), FEW), "SyntaxError");
}
