//! Solutions as they are really saved.

use crate::{
    solutions::{Language, Solution, cpp, java, per_language, python, right_ones},
    test_dir::{FEW, MANY, TestDir, assert_accepted, assert_compile_error, assert_fails},
};

/// With code that cannot compile between each plug-in's markers: before, inside and after the class.
fn with_test_code(solution: Solution) -> Solution {
    let comment = solution.comment();
    let block =
        |begin, end| format!("{comment} {begin}\n#include \"absent.h\"\n) (\n\t{comment}{end}");
    let last = block("BEGIN KAWIGIEDIT TESTING", "END KAWIGIEDIT TESTING");
    solution
        .before(&block("BEGIN CUT HERE", "END CUT HERE"))
        .members(&block("CUT begin", "CUT end"))
        .after(&format!("{last}\n<%:testing-code%>"))
}

per_language!(debug_prints_reads_and_signal_handlers_do_not_disturb_answers: cpp, java, python);
fn debug_prints_reads_and_signal_handlers_do_not_disturb_answers(language: Language) {
    let dir = TestDir::new().with_many_boards();
    for solution in language.among([
        cpp(r#"cout << 7 << endl; printf("8"); cerr << board; cin >> sum;"#)
            .before(r#"int early = puts("9") + fflush(stdout);"#)
            .including(&["iostream"]),
        java("System.out.println(7); System.err.print(8); System.in.read();"),
        python("print(7); os.write(1, b'8'); print(9, file=sys.stderr); sys.stdin.read()")
            // Only the main thread may set a signal handler.
            .before(
                "print('loading'); import signal; signal.signal(signal.SIGALRM, signal.SIG_IGN)",
            ),
    ]) {
        let ran = dir.judge(&solution, MANY);
        assert_accepted(&ran);
        // An alarm in a shared process would have cost another fresh board.
        assert_eq!(ran.json()["boards_fresh"], 3000);
    }
}

#[test]
#[ignore = "needs a C++ compiler and ps"]
fn a_flood_of_prints_fills_neither_memory_nor_disk() {
    let dir = TestDir::new();
    let flood =
        "string line(1 << 20, 'a'); for (int i = 0; i < 500; i++) cout << line, cerr << line;";
    // At the end of the flood, the solution looks at the worker above its driver, and at where its prints went.
    let look = r#"struct stat file; for (int i : {1, 2}) fstat(i, &file), assert(file.st_size < 1 << 20);
        assert(!system(("test $(ps -o rss= -p $(ps -o ppid= -p " + to_string(getppid()) + ")) -lt 100000").c_str()));"#;
    let solution = cpp(&[flood, look].concat()).including(&["iostream", "sys/stat.h"]);
    dir.write("one", "----");
    assert_accepted(&dir.judge(&solution, &["--boards", "one"]));
}

per_language!(a_main_of_its_own_is_not_run: cpp, java, python);
fn a_main_of_its_own_is_not_run(language: Language) {
    for solution in language.among([
        cpp("").after("int main() { abort(); }"),
        cpp("").before("#define int long long").after("signed main(signed, char**) { abort(); }"),
        cpp("")
            .members("// BEGIN CUT HERE\nvoid test() {}\n// END CUT HERE")
            .after("int main() { TheXGame().test(); }"),
        java("").members("public static void main(String[] words) { System.exit(1); }"),
        python("").after("if __name__ == '__main__':\n    sys.exit(1)"),
    ]) {
        assert_accepted(&TestDir::new().judge(&solution, FEW));
    }
}

#[test]
#[ignore = "needs Python, on every version"]
fn a_script_that_wants_input_or_exits_is_judged_on_its_class() {
    for ending in [
        "print(TheXGame().firstMove(input('Board: ')))",
        "count = int(sys.stdin.readline())\ndef unused(): return count",
        "board = sys.stdin.buffer.read().split()[0]",
        "def main(): sys.exit('usage')\nmain()",
        "import unittest\nunittest.main()",
        "exit()",
        "board, = open(0).read().split()",
        "print(TheXGame().firstMove(sys.argv[1]))",
        "while not sys.stdin.readline(): pass",
    ] {
        assert_accepted(&TestDir::new().judge(&python("").after(ending), FEW));
    }
}

#[test]
#[ignore = "needs Python"]
fn a_python_method_may_be_static_or_have_more_parameters() {
    let dir = TestDir::new();
    for start in [
        "@staticmethod\n    def firstMove(board)",
        "@classmethod\n    def firstMove(cls, board)",
        "@__import__('functools').lru_cache(None)\n    def firstMove(self, board)",
        "@(lambda it: lambda *all: it(*all))\n    def firstMove(self, board)",
        "def firstMove(self, board, turn=1)",
    ] {
        dir.write("a.py", python("").text().replace("def firstMove(self, board)", start));
        assert_accepted(&dir.check(&[&["a.py", "--json"], FEW].concat()));
    }
}

per_language!(the_test_code_and_the_tags_of_plug_ins_are_dropped: cpp, java, python);
fn the_test_code_and_the_tags_of_plug_ins_are_dropped(language: Language) {
    let solution = with_test_code(language.among(right_ones()).remove(0));
    assert_accepted(&TestDir::new().judge(&solution, FEW));
}

#[test]
#[ignore = "needs a C++ compiler and Python"]
fn a_solution_cannot_use_the_test_code_that_is_dropped() {
    let dir = TestDir::new();
    let block = "# BEGIN KAWIGIEDIT TESTING\nimport time\n# END KAWIGIEDIT TESTING";
    assert_fails(&dir.judge(&python("time.time()").after(block), FEW), "runtime_error", 1);
    let leaning = cpp("best += zero;").before("// CUT begin\nint zero;\n// CUT end");
    assert_compile_error(&dir.judge(&leaning, FEW), "zero");
    let ran = dir.judge(&leaning.after("int main() {}"), FEW);
    assert!(ran.stderr.contains("which is not submitted"), "{ran:?}");
}

#[test]
#[ignore = "needs Python, on every version"]
fn python_honours_its_coding_line() {
    let dir = TestDir::new();
    let text = |coding| format!("# coding: {coding}\n{}", python("assert '@' == '\\u8868'").text());
    // In this code page, the character's second byte is a backslash.
    let cp932 =
        text("cp932").split('@').map(str::as_bytes).collect::<Vec<_>>().join(&b"\x95\x5C"[..]);
    let utf16 = format!("\u{FEFF}{}", text("cp932").replace('@', "\u{8868}"));
    for bytes in [
        cp932,
        text("utf-8").replace('@', "\u{8868}").into_bytes(),
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        format!("# coding: utf-8\n{}", python("'\u{E9}'").text())
            .chars()
            .map(|c| c as u8)
            .collect(),
    ] {
        assert_accepted(&dir.write("a.py", bytes).check(&["a.py", "--json", "--boards", "few"]));
    }
    assert_compile_error(&dir.write("a.py", text("klingon")).check(&["a.py", "--json"]), "klingon");
}

per_language!(a_compile_error_names_the_users_file_and_line: cpp, every_java, every_python);
fn a_compile_error_names_the_users_file_and_line(language: Language) {
    let dir = TestDir::new();
    for solution in language.among([cpp("?"), java("?"), python("?")]) {
        let name = format!("it's \"{}", solution.file());
        let text = with_test_code(solution).text();
        let text =
            text.replace("using namespace std;", "#line 70 \"Old.cpp\"\nusing namespace std;");
        let line = text.lines().position(|line| line.trim() == "?").unwrap() + 1;
        let ran = dir.write(&name, text.replace('\n', "\r\n")).check(&[&name, "--json"]);
        assert_eq!((ran.code, &ran.json()["verdict"]), (1, &"compile_error".into()));
        let places = [format!("{name}:{line}:"), format!("{name}\", line {line}")];
        assert!(places.iter().any(|place| ran.stderr.contains(place)), "line {line}: {ran:?}");
    }
}

per_language!(online_judge_is_defined: cpp, java, python);
fn online_judge_is_defined(language: Language) {
    for solution in language.among([
        cpp("").before("#ifndef ONLINE_JUDGE\n#error\n#endif"),
        java(r#"assert System.getProperty("ONLINE_JUDGE") != null;"#),
        python("assert os.environ['ONLINE_JUDGE']"),
    ]) {
        assert_accepted(&TestDir::new().judge(&solution, FEW));
    }
}

per_language!(a_file_may_have_any_name_and_encoding: cpp, java, python);
fn a_file_may_have_any_name_and_encoding(language: Language) {
    let dir = TestDir::new();
    for solution in language.among(right_ones()) {
        let text = format!("{} Andr\u{E9}\n{}", solution.comment(), solution.text());
        let marked = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
        let odd_name = format!("-o $(a) 'b' \"c\" \\ é\n{}", solution.file().to_uppercase());
        for (name, bytes) in [
            (&*odd_name, marked.clone().into_bytes()),
            ("latin-1.txt", text.chars().map(|c| c as u8).collect()),
            ("utf-16", marked.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ] {
            let path = format!("./{name}");
            assert_accepted(&dir.write(name, bytes).check(&[&path, "--json", "--boards", "few"]));
        }
    }
}

#[test]
#[ignore = "needs Java"]
fn java_may_have_a_package_and_another_public_class() {
    let dir = TestDir::new();
    let text = java("").before("package srm.round304;").text().replace("public class", "class");
    dir.write("a.java", text + "public class Main {} class Driver {}");
    assert_accepted(&dir.check(&["a.java", "--json", "--boards", "few"]));
}

per_language!(names_may_have_accents_in_every_encoding: cpp, java, python);
fn names_may_have_accents_in_every_encoding(language: Language) {
    let dir = TestDir::new();
    for solution in language.among([
        cpp("int \u{E9} = 1, \u{E8} = 2; best += \u{E9} + \u{E8} - 3;"),
        java("int \u{E9} = 1, \u{E8} = '\u{E8}'; best += \u{E9} + \u{E8} - 0xE9;"),
        python("\u{E9}, \u{E8} = 1, ord('\u{E8}'); best += \u{E9} + \u{E8} - 0xE9"),
    ]) {
        let text = solution.text();
        let utf16 = format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [text.chars().map(|c| c as u8).collect(), utf16, text.into_bytes()] {
            dir.write(solution.file(), bytes);
            assert_accepted(&dir.check(&[solution.file(), "--json", "--boards", "few"]));
        }
    }
}

#[test]
#[ignore = "needs Python, on every version"]
fn python_may_use_a_pool_of_processes_however_they_are_started() {
    for method in ["None", "'spawn'"] {
        let quirk = format!(
            "with multiprocessing.get_context({method}).Pool(1) as pool: best = pool.apply(same, (best,))"
        );
        let solution = python(&quirk).before("import multiprocessing\ndef same(n): return n");
        assert_accepted(&TestDir::new().judge(&solution, FEW));
    }
}

#[test]
#[ignore = "needs Java"]
fn a_broken_java_file_is_compiled_once_whatever_its_encoding() {
    let dir = TestDir::new();
    let path = dir.replace_tool("javac", r#"echo >> runs; exec javac "$@""#);
    let latin1: Vec<u8> = java("? // Andr\u{E9}").text().chars().map(|c| c as u8).collect();
    let mut command = dir.write("TheXGame.java", latin1).command(&["TheXGame.java", "--json"]);
    assert_compile_error(&dir.run(command.env("PATH", path)), "? // Andr");
    assert_eq!(std::fs::read_to_string(dir.path("runs")).unwrap(), "\n");
}
