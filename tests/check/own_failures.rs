//! When the judge or its tools fail, there is no verdict.

use crate::{
    solutions::{java, python},
    test_dir::{FEW, TestDir, assert_cannot_judge},
};

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs a C++ compiler"]
fn a_cpp_compiler_that_is_refused_memory_gives_no_verdict() {
    // That is enough for the judge's own code, but not for this solution's large expression.
    let limited = r#"ulimit -v 250000; exec c++ "$@""#;
    let large =
        "#define A(x) x, x, x, x, x, x, x, x, x, x\nint table[] = {A(A(A(A(A(A(A(1)))))))};";
    let ran = TestDir::new().judge_with_tool(
        "c++",
        limited,
        &crate::solutions::cpp("").before(large),
        FEW,
    );
    assert_cannot_judge(&ran, "no complaint about the code");
    assert!(ran.stderr.contains("memory"), "{ran:?}");
}

#[test]
#[ignore = "needs Java"]
fn a_java_compiler_or_machine_that_is_refused_memory_gives_no_verdict() {
    let large = java("").members(&format!("int[] table = {{{}}};", "1,".repeat(2_000_000)));
    let ran = TestDir::new().judge_with_tool("javac", r#"exec javac -J-Xmx24m "$@""#, &large, FEW);
    assert_cannot_judge(&ran, "OutOfMemoryError");
    let small = r#"exec java -XX:MaxMetaspaceSize=1k -Xshare:off "$@""#;
    assert_cannot_judge(&TestDir::new().judge_with_machine(small, &java(""), FEW), "no verdict");
}

#[test]
#[ignore = "needs Java"]
fn java_refuses_a_temporary_folder_that_it_cannot_work_in() {
    let dir = TestDir::new();
    dir.write("a:b/file", "").write("a.java", java("").text());
    let ran = dir.run(dir.command(&["a.java"]).env("TMPDIR", dir.path("a:b")));
    assert_cannot_judge(&ran, "set TMPDIR");
}

#[test]
#[ignore = "needs Python"]
fn a_python_that_fails_while_it_compiles_gives_no_verdict() {
    for failure in ["raise MemoryError", "os.kill(os.getpid(), 9)"] {
        let dir = TestDir::new();
        let site =
            format!("import builtins, os\ndef fail(*_, **__): {failure}\nbuiltins.compile = fail");
        dir.write("site/sitecustomize.py", site).write("a.py", python("").text());
        let ran = dir.run(dir.command(&["a.py"]).env("PYTHONPATH", dir.path("site")));
        assert_cannot_judge(&ran, "no complaint about the code");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_failure_of_the_python_driver_is_no_verdict() {
    let dir = TestDir::new();
    dir.write(
        "site/sitecustomize.py",
        "import os\ndef fork(): raise OSError('no room')\nos.fork = fork",
    );
    let mut command =
        dir.write("a.py", python("").text()).command(&["a.py", "--boards", "few", "--trust"]);
    assert_cannot_judge(&dir.run(command.env("PYTHONPATH", dir.path("site"))), "no room");
}
