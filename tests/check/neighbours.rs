//! The files beside a solution: found as its language finds them, and never judged in its place.

use std::os::unix::fs::symlink;

use crate::{
    program::Ran,
    solutions::{Language, Solution, cpp, java, per_language, python},
    test_dir::{FEW, TestDir, assert_accepted, assert_compile_error, assert_fails},
};

fn judge(dir: &TestDir, file: &str) -> Ran {
    dir.check(&[&[file, "--json"], FEW].concat())
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_header_beside_the_file_is_found_whatever_its_name() {
    let dir = TestDir::new();
    dir.write("driver.h", "int a;").write("solution.cpp", "int b;").write("driver.cpp", "int c;");
    let includes =
        ["driver.h", "solution.cpp", "driver.cpp"].map(|it| format!("#include \"{it}\"\n"));
    assert_accepted(&dir.judge(&cpp("best += a + b + c;").before(&includes.concat()), FEW));
}

/// Writes a helper into `folder`, and returns a right solution that needs it.
fn with_helper(dir: &TestDir, folder: &str, language: Language) -> Solution {
    let (name, text, solution) = match language {
        Language::Cpp => {
            ("util.h", "int zero;", cpp("best += zero;").before("#include \"util.h\""))
        }
        Language::Java => {
            ("Util.java", "class Util { static int zero; }", java("best += Util.zero;"))
        }
        Language::Python => {
            ("util.py", "zero = 0", python("best += util.zero").before("import util"))
        }
    };
    dir.write(&format!("{folder}/{name}"), text);
    solution
}

per_language!(helpers_are_found_in_a_folder_of_any_name: cpp, every_java, every_python);
fn helpers_are_found_in_a_folder_of_any_name(language: Language) {
    let dir = TestDir::new();
    let folder = "hw 10:30; Jos\u{E9} *";
    let solution = with_helper(&dir, folder, language);
    let file = format!("{folder}/{}", solution.file());
    let mut command =
        dir.write(&file, solution.text()).command(&[&[&*file, "--json"], FEW].concat());
    assert_accepted(&dir.run(command.env("LC_ALL", "C")));
}

per_language!(helpers_are_found_beside_a_link_and_beside_its_target: cpp, java, python);
fn helpers_are_found_beside_a_link_and_beside_its_target(language: Language) {
    for folder in ["real", "."] {
        let dir = TestDir::new();
        let solution = with_helper(&dir, folder, language);
        let target = format!("real/{}", solution.file());
        symlink(&target, dir.write(&target, solution.text()).path(solution.file())).unwrap();
        assert_accepted(&judge(&dir, solution.file()));
    }
}

#[test]
#[ignore = "needs Java, on every version"]
fn each_java_helper_has_its_own_encoding_and_is_named_for_its_own_errors() {
    let dir = TestDir::new();
    let latin1 = |text: &str| text.chars().map(|c| c as u8).collect::<Vec<_>>();
    let deep = "\u{FEFF}class Deep { static int \u{E8} = '\u{E8}' - 0xE8; }";
    dir.write("Deep.java", deep.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    dir.write("Util.java", latin1("class Util { static int \u{E9} = Deep.\u{E8}; }"));
    let text = java("best += Util.\u{E9};").text();
    for bytes in [latin1(&text), text.into_bytes()] {
        assert_accepted(&judge(dir.write("TheXGame.java", bytes), "TheXGame.java"));
    }
    dir.write("Util.java", latin1("// Funci\u{F3}n\nclass Util { ? }"));
    let ran = judge(&dir, "TheXGame.java");
    assert_compile_error(&ran, "Util.java:2: error");
    assert!(ran.stderr.starts_with("Util.java:2: error"), "{ran:?}");
}

#[test]
#[ignore = "needs Java"]
fn java_classes_are_found_from_the_root_of_the_package() {
    let dir = TestDir::new();
    dir.write("lib/Util.java", "package lib; public class Util { public static int zero; }");
    assert_accepted(&dir.judge(&java("best += Util.zero;").before("import lib.Util;"), FEW));

    dir.write("srm/r304/Helper.java", "package srm.r304; class Helper { static int zero; }");
    let solution = java("best += Helper.zero + lib.Util.zero;").before("package srm.r304;");
    dir.write("srm/r304/TheXGame.java", solution.text());
    assert_accepted(&judge(&dir, "srm/r304/TheXGame.java"));
    assert!(!dir.path("srm/r304/Helper.class").exists());
}

#[test]
#[ignore = "needs Java"]
fn a_java_class_beside_the_file_hides_the_librarys_unless_it_is_broken() {
    let dir = TestDir::new();
    dir.write("Math.java", "class Math { static int abs(int n) { return 0; } }");
    assert_accepted(&dir.judge(&java("best += Math.abs(1);"), FEW));
    dir.write("Math.java", "not needed, and not Java");
    assert_accepted(&dir.judge(&java("best += Math.abs(0);"), FEW));
}

#[test]
#[ignore = "needs Java"]
fn a_java_file_is_not_judged_on_its_neighbours_class() {
    let dir = TestDir::new();
    dir.write("TheXGame.java", java("").text());
    dir.write("bob.java", "public class TheXgame { Object other = new TheXGame(); }");
    assert_compile_error(&judge(&dir, "bob.java"), "class TheXGame");
    assert_fails(&dir.judge(&java("best++;"), FEW), "wrong_answer", 1);
    assert_accepted(&judge(&dir, "TheXGame.java"));
}

#[test]
#[ignore = "needs Python"]
fn a_python_file_is_not_judged_on_its_neighbours_class() {
    let dir = TestDir::new();
    dir.write("ada.py", python("").text())
        .write("bob.py", "from ada import *\nclass TheXgame: pass");
    assert_compile_error(&judge(&dir, "bob.py"), "bob.py needs a class TheXGame");
}

#[test]
#[ignore = "needs Python, on every version"]
fn a_python_module_beside_the_file_comes_first_whatever_its_name() {
    for name in ["helper", "solution", "fractions", "traceback", "types"] {
        let dir = TestDir::new();
        dir.write(&format!("{name}.py"), "zero = 0");
        let import = format!("from {name} import zero");
        assert_accepted(&dir.judge(&python("best += zero").before(&import), FEW));
        let ran = dir.judge(&python("best /= zero").before(&import), FEW);
        assert_fails(&ran, "runtime_error", 1);
        assert!(
            ran.stderr.contains("best /= zero") && !dir.path("__pycache__").exists(),
            "{ran:?}"
        );
    }
}

#[test]
#[ignore = "needs Python"]
fn a_python_file_may_have_the_name_of_a_common_module_that_it_imports() {
    let dir = TestDir::new();
    dir.write("random.py", python("random.seed(1)").before("import random").text());
    assert_accepted(&judge(&dir, "random.py"));
}

per_language!(a_classmates_solution_is_never_a_helper: cpp, java, every_python);
fn a_classmates_solution_is_never_a_helper(language: Language) {
    let dir = TestDir::new();
    let (name, classmate, innocent, copier) = match language {
        Language::Cpp => (
            "math.h",
            cpp(""),
            cpp("best += sqrt(0);").before("#include \"math.h\""),
            "#include \"math.h\"",
        ),
        Language::Java => (
            "Math.java",
            java("").after("class Math { static int abs(int n) { return 1; } }"),
            java("best += Math.abs(0);"),
            "class Bob extends TheXGame {}",
        ),
        Language::Python => (
            "heapq.py",
            python(""),
            python("heapq.heapify([])").before("import heapq"),
            "import heapq\nclass TheXGame(heapq.TheXGame): pass",
        ),
    };
    dir.write(name, classmate.text().replace("public class", "class"));
    assert_accepted(&dir.judge(&innocent, FEW));
    let ran = judge(dir.write(innocent.file(), copier), innocent.file());
    assert_eq!((ran.code, &ran.json()["boards_run"]), (1, &0.into()), "{ran:?}");
}

#[test]
#[ignore = "needs Python, on every version"]
fn no_neighbour_can_break_the_python_driver() {
    let dir = TestDir::new();
    let names = "resource locale _bootlocale symtable enum traceback linecache tokenize warnings";
    for name in names.split(' ') {
        dir.write(&format!("{name}.py"), "assert False");
    }
    assert_accepted(&dir.judge(&python("").after("input()"), FEW));
    let ran = dir.judge(&python("best /= 0"), FEW);
    assert_fails(&ran, "runtime_error", 1);
    assert!(ran.stderr.contains("best /= 0") && !ran.stderr.contains("assert"), "{ran:?}");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_library_may_lie_above_the_file() {
    let dir = TestDir::new();
    dir.write("lib/x.h", "#include \"more/table.inc\"\nint zero();")
        .write("lib/more/table.inc", "");
    dir.write("lib/x.cpp", "int zero() { return 0; }").write("lib/old.cpp", cpp("").text());
    dir.write("srm/a.cpp", cpp("best += zero();").before("#include \"../lib/x.h\"").text());
    assert_accepted(&judge(&dir, "srm/a.cpp"));
}

#[test]
#[ignore = "needs Python"]
fn a_file_brings_along_only_the_helpers_that_it_names() {
    let dir = TestDir::new();
    let misnamed = python("").text().replace("TheXGame", "Solution");
    dir.write("class/lib/nim.py", "from . import deep").write("class/lib/deep.py", "");
    dir.write("class/bob.py", python("").text());
    dir.write("class/cy/nim.py", "").write("class/dee.py", misnamed);
    dir.write("class/grades.csv", "").write("class/unnamed.py", "");
    let look = "assert sorted(os.listdir(os.path.dirname(__file__))) == ['ada.py', 'lib']";
    dir.write("class/ada.py", python(look).before("import lib.nim # bob cy dee grades.csv").text());
    let ran = dir.check(&[&["--score", "class/ada.py", "class/cy", "class/dee.py"], FEW].concat());
    assert!(ran.stdout.starts_with("class/ada.py  3 of 3\n"), "{ran:?}");
}
