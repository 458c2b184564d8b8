//! A folder is where its helpers are, however it is laid out.

use crate::{
    program::Ran,
    solutions::{cpp, java, python},
    test_dir::{FEW, TestDir, assert_accepted, assert_compile_error},
};

const HEADER: &str = "int zero();";
const SOURCE: &str = "#include \"nim.h\"\nint zero() { return 0; }";

/// The JSON verdict on a folder with these files.
fn judge(files: &[(&str, &str)]) -> Ran {
    let dir = TestDir::new();
    for (name, text) in files {
        dir.write(&format!("ada/{name}"), text);
    }
    dir.check(&[&["ada", "--json"], FEW].concat())
}

/// A right solution that needs `zero` from a header.
fn including(header: &str) -> String {
    cpp("best += zero();").before(&format!("#include {header}")).text()
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_headers_own_source_is_built_and_other_programs_are_not() {
    let main = "\nint main() { return 1; }";
    assert_accepted(&judge(&[
        ("game.cpp", &(including("\"nim.h\"") + main)),
        ("nim.h", HEADER),
        ("nim.cpp", &format!("#include \"deep.h\"\nint zero() {{ return deep(); }}{main}")),
        ("deep.h", "int deep();"),
        ("deep.cc", "int deep() { return 0; }"),
        ("test.cpp", "#include <absent.h>\nint main() { TheXGame::firstMove(); }"),
        ("old/nim.cpp", "int zero() { return 1; }"),
    ]));
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_source_that_only_tries_out_its_header_is_not_built() {
    let header = "int zero() { return 0; }";
    let solution = including("\"nim.h\"");
    assert_accepted(&judge(&[("a.cpp", &solution), ("nim.h", header), ("nim.cpp", "#error")]));
}

#[test]
#[ignore = "needs a C++ compiler"]
fn headers_may_lie_apart_from_their_sources() {
    for include in ["\"nim.h\"", "<nim.h>", "\"../include/nim.h\""] {
        assert_accepted(&judge(&[
            ("src/game.cpp", &including(include)),
            ("include/nim.h", HEADER),
            ("include/vector", "#error"),
            ("lib/nim.cpp", SOURCE),
        ]));
    }
}

#[test]
#[ignore = "needs a C++ compiler and Java"]
fn the_judge_does_not_guess_between_two_helpers() {
    let solution = including("\"nim.h\"");
    let ran = judge(&[("a.cpp", &solution), ("new/nim.h", HEADER), ("old/nim.h", HEADER)]);
    assert_compile_error(&ran, "cannot choose between new/nim.h, old/nim.h");
    let (solution, nim) = (java("best += Nim.zero;").text(), "class Nim { static int zero; }");
    let ran = judge(&[("A.java", &solution), ("new/Nim.java", nim), ("old/Nim.java", nim)]);
    assert_compile_error(&ran, "cannot choose between new/Nim.java, old/Nim.java");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn an_error_in_a_helper_names_that_helper() {
    let dir = TestDir::new();
    dir.write("ada/a.cpp", including("\"nim.h\"")).write("ada/nim.h", HEADER);
    let ran = dir.write("ada/lib/nim.cpp", "?").check(&[&["ada", "--score"], FEW].concat());
    assert!(ran.stdout.starts_with("No mark: lib/nim.cpp:1:1: error: "), "{ran:?}");
}

#[test]
#[ignore = "needs Java, on every version"]
fn java_files_are_found_by_their_package_wherever_they_lie() {
    assert_accepted(&judge(&[
        ("src/A.java", &java("best += Nim.zero + lib.Util.zero;").before("package hw3;").text()),
        ("src/Nim.java", "package hw3; class Nim { static int zero; }"),
        ("old/Nim.java", "package hw3; class Nim { static int zero = 1; }"),
        ("more/Util.java", "package lib; public class Util { public static int zero; }"),
        ("src/GameTest.java", "package hw3; import org.junit.Test; class GameTest {}"),
    ]));
}

#[test]
#[ignore = "needs Python, on every version"]
fn python_imports_from_anywhere_in_the_folder() {
    for (import, helper) in [
        ("from src.nim import zero", "src/nim.py"),
        ("from .nim import zero", "src/nim.py"),
        ("from nim import zero", "nim.py"),
        ("from nim import zero", "lib/nim.py"),
    ] {
        let solution =
            python("best += zero; json.dumps(1)").before(&format!("import json\n{import}"));
        assert_accepted(&judge(&[
            ("src/game.py", &solution.text()),
            (helper, "zero = 0"),
            ("tests/json.py", "assert False"),
        ]));
    }
}
