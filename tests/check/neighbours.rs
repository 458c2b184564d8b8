//! The files beside a solution: found as its language finds them, and never judged in its place.

use crate::{
    program::Ran,
    solutions::{cpp, java, python},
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
    assert_compile_error(&judge(&dir, "bob.java"), "bob.java needs a class TheXGame");
    dir.write("bob.java", "class TheXgame { Object other = new TheXGame(); }");
    assert_compile_error(&judge(&dir, "bob.java"), "bob.java needs a class TheXGame");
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
#[ignore = "needs Python"]
fn a_python_module_beside_the_file_comes_first_whatever_its_name() {
    for name in ["helper", "solution", "xgame_driver", "fractions", "traceback"] {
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
