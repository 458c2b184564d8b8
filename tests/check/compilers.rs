//! Building C++: the user's flags, and the names that a solution may take.

use crate::{
    solutions::cpp,
    test_dir::{FEW, MANY, TestDir, assert_accepted, assert_cannot_judge, assert_fails},
};

#[test]
#[ignore = "needs a C++ compiler"]
fn the_flags_in_cxx_win() {
    for (compiler, check) in [
        ("c++", "static_assert(__cplusplus == 201703 && char(-1) < 0 && __OPTIMIZE__);"),
        ("c++ -DFROM_CXX=0", "static_assert(FROM_CXX == 0);"),
        ("c++ -std=c++20", "static_assert(__cplusplus > 201703);"),
        ("nice -n 1 c++ -std=c++11", "static_assert(__cplusplus == 201103, \"\");"),
        ("c++ -funsigned-char", "static_assert(char(-1) > 0);"),
        ("c++ -O0", "#ifdef __OPTIMIZE__\n#error\n#endif"),
        ("c++ -UONLINE_JUDGE", "#ifdef ONLINE_JUDGE\n#error\n#endif"),
        ("c++ -Werror -fno-exceptions -fno-rtti", "static int unused;"),
        ("c++ -x c++ -Wall -O2 -pipe", ""),
    ] {
        assert_accepted(&TestDir::new().judge_with(compiler, &cpp("").before(check)));
    }
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_solution_in_the_standard_of_1998_is_accepted() {
    let dir = TestDir::new();
    let text = "#include <string>
        #if __cplusplus != 199711
        #error
        #endif
        struct TheXGame { int firstMove(std::string b) { return b == \"-\" ? -1 : 1 + (b == \"----\"); } };";
    let mut command = dir.write("a.cpp", text).command(&["a.cpp", "--json", "--boards", "few"]);
    assert_accepted(&dir.run(command.env("CXX", "c++ -std=c++98")));
}

#[test]
#[ignore = "needs a C++ compiler"]
fn flags_that_no_solution_could_build_with_give_no_verdict() {
    let ours = "does not build with the flags in CXX";
    for (compiler, cause) in [
        ("c++ -lno-such-library", "no-such-library"),
        ("c++ -std=c++98 -Werror=long-long", ours),
        ("cc", ours),
    ] {
        let dir = TestDir::new();
        dir.write(
            "a.cpp",
            "#include <string>\nstruct TheXGame { int firstMove(std::string) { return 1; } };",
        );
        let ran = dir.run(dir.command(&["a.cpp"]).env("CXX", compiler));
        assert_cannot_judge(&ran, cause);
    }
}

#[test]
#[ignore = "needs a C++ compiler"]
fn char_is_signed_where_the_compiler_would_have_it_unsigned() {
    let dir = TestDir::new();
    dir.write("arm c++", r#"exec c++ -funsigned-char "$@""#);
    assert_accepted(&dir.judge_with("sh 'arm c++'", &cpp("static_assert(char(-1) < 0);")));
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs a C++ compiler"]
fn a_static_program_works() {
    assert_accepted(&TestDir::new().judge_with("c++ -x c++ -static", &cpp("")));
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_global_may_have_the_name_of_any_function_that_the_driver_calls() {
    let driver = include_str!("../../src/bin/xgame/check/drivers/driver.cpp");
    let calls = driver.lines().filter_map(|line| line.trim().strip_prefix("FROM_SYSTEM("));
    // The standard library's own headers or code need these.
    let names = calls.map(|call| call.trim_end_matches(");"));
    let names = names.filter(|name| !["calloc", "memcpy", "memset", "strcmp"].contains(name));
    // By a label, as a header may have declared the name.
    let underscore = if cfg!(target_os = "macos") { "_" } else { "" };
    let globals: Vec<String> =
        names.map(|name| format!("int my_{name}[64] asm(\"{underscore}{name}\");")).collect();
    assert!(globals.len() > 15);
    let dir = TestDir::new().with_many_boards();
    let solution = cpp("best += calls++;").before(&(globals.join("\n") + "int calls;"));
    let ran = dir.judge(&solution, MANY);
    assert_accepted(&ran);
    assert!(ran.json()["boards_fresh"].as_u64().unwrap() <= 3001, "{ran:?}");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_macro_may_have_any_name_that_the_call_uses() {
    let macros = ["new", "auto", "string", "cout", "flush", "long", "board", "answer", "sys"];
    let macros = macros.map(|name| format!("#define {name} )(\n")).concat();
    assert_accepted(&TestDir::new().judge(&cpp("").after(&macros), FEW));
}

#[test]
#[ignore = "needs a C++ compiler with sanitizers"]
fn a_sanitizer_is_heard_from_the_head_of_its_report() {
    let dir = TestDir::new();
    for (sanitizer, quirk, cause) in [
        (
            "address",
            "puts(\"debug\"); best += runs.data()[runs.capacity()];",
            "heap-buffer-overflow",
        ),
        (
            "undefined",
            "puts(\"debug\"); fflush(stdout); best += INT_MAX + empty;",
            "integer overflow",
        ),
    ] {
        let ran = dir.judge_with(&format!("c++ -fsanitize={sanitizer}"), &cpp(quirk));
        assert_fails(&ran, "runtime_error", 1);
        assert!(
            [cause, "mine.cpp:20", "debug"].iter().all(|it| ran.stderr.contains(it)),
            "{ran:?}"
        );
        assert!(!ran.stderr.contains("legend"), "{ran:?}");
    }
    let leak = cpp("static int* volatile kept; kept = new int; kept = nullptr;");
    assert_accepted(&dir.judge_with("c++ -fsanitize=address", &leak));
}
