//! No process and no file outlives a run. `Desk` looks for files after every run of every test.

use std::{fs, process::Command, thread, time::Duration};

use crate::{
    desk::{Desk, FEW, assert_accepted, assert_cannot_judge, assert_fails},
    program::{Ran, finish},
    solutions::{cpp, java, python},
};

/// Leaves a file and a child, notes both process ids, and hangs.
const HANG: &str = r#": > "$TMPDIR/litter"; sleep 600 & echo $$ $! > new; mv new ids; wait"#;

fn assert_all_gone(desk: &Desk) {
    desk.assert_no_temporary_file();
    for id in fs::read_to_string(desk.path("ids")).unwrap().split_whitespace() {
        let mut probe = Command::new("sh");
        probe.args(["-c", &format!("kill -0 {id}")]);
        // Only Linux lets the judge reap its grandchildren; elsewhere they linger for a moment.
        let is_gone = (0..500).any(|_| {
            thread::sleep(Duration::from_millis(10));
            !probe.output().unwrap().status.success()
        });
        assert!(is_gone, "process {id} is left");
    }
}

/// Sends a signal once the file `ids` is there.
fn interrupt(desk: &Desk, command: &mut Command, signal: &str) -> Ran {
    let mut child = command.spawn().unwrap();
    while !desk.path("ids").exists() {
        assert_eq!(child.try_wait().unwrap(), None);
        thread::sleep(Duration::from_millis(10));
    }
    Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap();
    let ran = finish(child);
    assert_all_gone(desk);
    ran
}

#[test]
fn a_time_out_leaves_nothing() {
    let desk = Desk::new();
    assert_fails(&desk.judge_script(HANG, &[]), "time_limit", 1);
    assert_all_gone(&desk);
}

#[test]
fn a_child_that_outlives_a_right_program_is_ended() {
    let desk = Desk::new();
    assert_accepted(&desk.judge_script(r#"sleep 600 & echo $! >> ids; "$XGAME" solve"#, FEW));
    assert_all_gone(&desk);
}

#[test]
#[cfg(target_os = "linux")]
fn so_is_a_child_that_leaves_its_process_group() {
    let desk = Desk::new();
    let ran = desk.judge_script(&HANG.replace("sleep", "setsid sleep"), &[]);
    assert_fails(&ran, "time_limit", 1);
    assert_all_gone(&desk);
}

#[test]
fn an_interrupt_leaves_nothing() {
    for signal in ["INT", "TERM", "HUP"] {
        let desk = Desk::new();
        let mut command =
            desk.write("hang", HANG).command(&["--command", "sh hang", "--time-limit", "600"]);
        assert_cannot_judge(&interrupt(&desk, &mut command, signal), "interrupted after 0 of");
    }
}

#[test]
fn an_interrupt_ends_the_compiler() {
    let desk = Desk::new();
    desk.write("a.cpp", cpp("").text()).write("slow c++", HANG);
    let mut command = desk.command(&["a.cpp"]);
    let ran = interrupt(&desk, command.env("CXX", "sh 'slow c++'"), "INT");
    assert_cannot_judge(&ran, "interrupted");
}

#[test]
fn a_failure_stands_after_an_interrupt() {
    let desk = Desk::new();
    let script = format!(
        r#"if [ -e failed ]; then {HANG}; fi
        cat > in; if grep -q '.\{{50\}}' in; then : > failed; exit 1; fi; "$XGAME" solve < in"#
    );
    let words = ["--command", "sh script", "--time-limit", "600"];
    let ran = interrupt(&desk, &mut desk.write("script", script).command(&words), "INT");
    assert!(ran.code == 1 && ran.stdout.starts_with("Runtime error on a board of 50"), "{ran:?}");
    assert!(ran.stdout.contains("Interrupted: a smaller board may fail too"), "{ran:?}");
}

#[test]
#[ignore = "needs a C++ compiler, Java and Python"]
fn files_that_a_class_writes_go_with_the_run() {
    let desk = Desk::new();
    for solution in [
        cpp(r#"ofstream("litter") << 1;"#),
        java(r#"new java.io.FileWriter("litter").close();"#),
        python("open('litter', 'w').close()"),
    ] {
        assert_accepted(&desk.judge(&solution, FEW));
        assert!(!desk.path("litter").exists());
    }
}
