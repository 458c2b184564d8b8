//! A folder is where its helpers are, however it is laid out.

use std::{fs, os::unix::fs::symlink};

use crate::{
    program::Ran,
    solutions::{cpp, java, python},
    test_dir::{FEW, TestDir, assert_accepted, assert_cannot_judge},
};

const HEADER: &str = "int zero();";
const SOURCE: &str = "#include \"nim.h\"\nint zero() { return 0; }";

/// The JSON verdict on a folder with these files.
fn judge(files: &[(&str, &str)]) -> Ran {
    TestDir::with_folder(files).check(&[&["ada", "--json"], FEW].concat())
}

/// A right solution that needs `zero` from a header.
fn including(header: &str) -> String {
    cpp("best += zero();").before(&format!("#include {header}")).text()
}

#[test]
#[ignore = "needs a C++ compiler"]
fn the_sources_that_are_needed_are_linked_and_other_programs_are_not() {
    let main = "\nint main() { return 1; }";
    assert_accepted(&judge(&[
        ("game.cpp", &(including("\"nim.h\"") + "\nint main() { return main(); }")),
        ("nim.h", HEADER),
        ("nim.cpp", &format!("#include \"deep.h\"\nint zero() {{ return deep(); }}{main}")),
        ("deep.h", "int deep();"),
        ("functions.cc", "int deep() { return 0; }"),
        ("other.cpp", "#include <cstdlib>\nint early = (abort(), 0);\nint main() {}"),
        ("test.cpp", "#include <absent.h>\nint main() { TheXGame::firstMove(); }"),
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
#[ignore = "needs a C++ compiler"]
fn a_quoted_header_of_the_pupils_comes_before_the_systems() {
    let solution = including("\"search.h\"");
    assert_accepted(&judge(&[
        ("src/a.cpp", &solution),
        ("include/search.h", "int zero() { return 0; }"),
    ]));
}

#[test]
#[ignore = "needs a C++ compiler"]
fn an_error_in_a_helper_names_that_helper() {
    let dir = TestDir::new();
    dir.write("ada/a.cpp", including("\"nim.h\"")).write("ada/nim.h", HEADER);
    let ran = dir.write("ada/lib/nim.cpp", "?").check(&[&["ada", "--score"], FEW].concat());
    assert!(ran.stdout.contains("zero()'; lib/nim.cpp:1:1: error: "), "{ran:?}");
}

#[test]
#[ignore = "needs Java, on every version"]
fn java_files_are_found_by_their_package_wherever_they_lie() {
    assert_accepted(&judge(&[
        ("src/A.java", &java("best += Nim.zero + lib.Util.zero;").before("package hw3;").text()),
        ("src/Main.java", "package hw3; public class Main {} class Nim { static int zero; }"),
        ("old/Main.java", "package hw3; public class Main {} class Nim { static int zero; }"),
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
        ("import math, nim; zero = nim.zero", "lib/deep/nim.py"),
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

#[test]
#[ignore = "needs Python"]
fn a_link_is_followed_only_within_the_folder() {
    let solution = python("best += nim.zero").before("import nim").text();
    for (target, code) in [("ada/lib/real.py", 0), ("bob/real.py", 1)] {
        let dir = TestDir::with_folder(&[("a.py", &solution)]);
        symlink(dir.write(target, "zero = 0").path(target), dir.path("ada/nim.py")).unwrap();
        let ran = dir.check(&[&["ada"], FEW].concat());
        assert_eq!((ran.code, ran.stdout.contains("nim.py was not opened")), (code, code == 1));
    }
}

#[test]
#[ignore = "needs Python"]
fn installed_packages_do_not_count_toward_the_limit_on_size() {
    let dir = TestDir::with_folder(&[("env/a.py", &python("").text()), ("env/pyvenv.cfg", "")]);
    let check = || dir.check(&[&["ada", "--json"], FEW].concat());
    for number in 0..5000 {
        dir.write(&format!("ada/env/lib/{number}.py"), "");
    }
    assert_accepted(&check());
    fs::rename(dir.path("ada/env/lib"), dir.path("ada/node_modules")).unwrap();
    assert_accepted(&check());
    fs::rename(dir.path("ada/node_modules"), dir.path("ada/lib")).unwrap();
    assert_cannot_judge(&check(), "limit of 5000 files");
}

#[test]
fn a_folder_of_too_many_bytes_is_refused() {
    let dir = TestDir::with_folder(&[("a.py", &python("").text())]);
    fs::File::create(dir.path("ada/table.bin")).unwrap().set_len(1 << 30).unwrap();
    assert_cannot_judge(&dir.check(&["ada"]), "64 MB");
}

#[test]
#[ignore = "needs Java"]
fn neither_another_exercise_nor_a_copy_hides_a_java_class() {
    let solution =
        java("List<Integer> list = null; best += Nim.zero;").before("import java.util.*;");
    let ran = judge(&[
        ("src/A.java", &solution.text()),
        ("src/Nim.java", "class Nim { static int zero; }"),
        ("src/Nim - Copy.java", "class Nim { static int zero = 1; }"),
        ("lab2/List.java", "class List {}"),
    ]);
    assert_eq!(ran.json()["verdict"], "accepted", "{ran:?}");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs Python"]
fn the_temporary_folder_and_the_pupils_folders_need_not_be_named_in_utf_8() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};

    let dir = TestDir::with_folder(&[("src/a.py", &python("").text())]);
    let odd = OsStr::from_bytes(b"Ren\xE9");
    fs::rename(dir.path("ada/src"), dir.path("ada").join(odd)).unwrap();
    fs::create_dir(dir.path("").join(odd)).unwrap();
    let mut command = dir.command(&[&["ada", "--json"], FEW].concat());
    assert_accepted(&dir.run(command.env("TMPDIR", dir.path("").join(odd))));
}
