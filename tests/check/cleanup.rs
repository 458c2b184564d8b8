//! No process and no file outlives a run. `TestDir` looks for files after every run of every test.

use std::{
    fs,
    os::unix::process::CommandExt,
    process::{Child, Command, Stdio},
    thread,
    time::Duration,
};

use crate::{
    program::{Ran, finish},
    solutions::{Language, cpp, java, per_language, python},
    test_dir::{
        FEW, RIGHT, TIMED, TestDir, assert_accepted, assert_cannot_judge, assert_fails,
        assert_fails_on, soon,
    },
};

/// Leaves a file and a child, notes both process ids, and hangs.
const HANG: &str = r#": > "$TMPDIR/litter"; sleep 600 & echo $$ $! > new; mv new ids; wait"#;

const UNTIL_STOPPED: [&str; 6] = ["--command", "sh hang", "--time-limit", "600", "--boards", "few"];

/// `target` is a process id, or minus that of a group.
fn send(signal: &str, target: &str) -> bool {
    let kill = Command::new("sh").args(["-c", &format!("kill -s {signal} -- {target}")]).output();
    kill.unwrap().status.success()
}

/// Only Linux lets the judge reap its grandchildren; elsewhere they linger for a moment.
fn assert_no_process(dir: &TestDir) {
    let ids = fs::read_to_string(dir.path("ids")).unwrap();
    assert!(!ids.trim().is_empty());
    for id in ids.split_whitespace() {
        assert!(soon(|| !send("0", id)), "process {id} is left");
    }
}

fn assert_all_gone(dir: &TestDir) {
    dir.assert_no_temporary_file();
    assert_no_process(dir);
}

/// Signals the judge's whole group, as a terminal does, once the file `ids` is there.
fn start_and_send(dir: &TestDir, command: &mut Command, signal: &str) -> Child {
    let mut child = command.process_group(0).spawn().unwrap();
    while !dir.path("ids").exists() {
        assert_eq!(child.try_wait().unwrap(), None);
        thread::sleep(Duration::from_millis(10));
    }
    assert!(send(signal, &format!("-{}", child.id())));
    child
}

fn interrupt(dir: &TestDir, command: &mut Command, signal: &str) -> Ran {
    let ran = finish(start_and_send(dir, command, signal));
    assert_all_gone(dir);
    ran
}

#[test]
#[ignore = "waits for a time limit"]
fn a_time_out_leaves_nothing() {
    let dir = TestDir::new();
    assert_fails(&dir.judge_script(HANG, TIMED), "time_limit", 1);
    assert_all_gone(&dir);
}

#[test]
fn a_child_that_outlives_a_right_program_is_ended() {
    let dir = TestDir::new();
    assert_accepted(&dir.judge_script(r#"sleep 600 & echo $! >> ids; "$XGAME" solve"#, FEW));
    assert_all_gone(&dir);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "waits for a time limit"]
fn a_child_that_leaves_its_process_group_is_ended() {
    let dir = TestDir::new();
    let ran = dir.judge_script(&HANG.replace("sleep", "setsid sleep"), TIMED);
    assert_fails(&ran, "time_limit", 1);
    assert_all_gone(&dir);
}

#[test]
fn an_interrupt_leaves_nothing() {
    for signal in ["INT", "QUIT", "TERM"] {
        let dir = TestDir::new();
        let mut command = dir.write("hang", HANG).command(&UNTIL_STOPPED);
        assert_cannot_judge(&interrupt(&dir, &mut command, signal), "interrupted after 0 of");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_hang_up_ends_the_run_and_leaves_nothing_unless_nohup_ignores_it() {
    for (action, code) in [("SIG_DFL", 2), ("SIG_IGN", 0)] {
        let dir = TestDir::new();
        let wait = "echo $$ > new; mv new ids; until [ -e go ]; do sleep 0.01; done";
        dir.write("hang", format!("{wait}; {RIGHT}"));
        let start = format!(
            "import os, signal as s, sys; s.signal(s.SIGHUP, s.{action}); os.execv(sys.argv[1], sys.argv[1:])"
        );
        let judge = dir.command(&UNTIL_STOPPED);
        let mut command = Command::new("python3");
        command.args(["-c", &start]).arg(judge.get_program()).args(judge.get_args());
        command.envs(judge.get_envs().filter_map(|(name, value)| Some((name, value?))));
        command.current_dir(dir.path("")).stdout(Stdio::piped()).stderr(Stdio::piped());
        let judge = start_and_send(&dir, &mut command, "HUP");
        dir.write("go", "");
        assert_eq!(finish(judge).code, code);
        assert_all_gone(&dir);
    }
}

#[test]
fn a_killed_judge_leaves_nothing() {
    let dir = TestDir::new();
    let mut command = dir.write("hang", HANG).command(&UNTIL_STOPPED);
    finish(start_and_send(&dir, &mut command, "KILL"));
    assert_no_process(&dir);
    assert!(soon(|| fs::read_dir(dir.path("tmp")).unwrap().count() == 0));
}

#[test]
#[ignore = "waits for a time limit"]
fn a_suspended_judge_still_holds_the_solution_to_its_limits() {
    let dir = TestDir::new();
    let mut command =
        dir.write("hang", HANG).command(&[&["--command", "sh hang", "--json"], TIMED].concat());
    let judge = start_and_send(&dir, &mut command, "STOP");
    assert_no_process(&dir);
    assert!(send("CONT", &judge.id().to_string()));
    assert_fails(&finish(judge), "time_limit", 1);
}

#[test]
#[cfg(target_os = "linux")]
fn a_crash_is_not_sent_to_a_collector_of_core_dumps() {
    // Only a limit of exactly 1 stops a piped dump, and a hard limit of 0 cannot be raised to it.
    let script = r#"grep -Eq '^Max core file size +1 ' /proc/self/limits && exec "$XGAME" solve"#;
    let limits = fs::read_to_string("/proc/self/limits").unwrap();
    let core = limits.lines().find(|line| line.starts_with("Max core")).unwrap();
    let limit = if core.split_whitespace().nth(5) == Some("0") { "+[01] " } else { "+1 " };
    assert_accepted(&TestDir::new().judge_script(&script.replace("+1 ", limit), FEW));
}

#[test]
fn an_interrupt_ends_the_compiler() {
    let dir = TestDir::new();
    dir.write("a.cpp", cpp("").text()).write("slow c++", HANG);
    let mut command = dir.command(&["a.cpp", "--boards", "few"]);
    let ran = interrupt(&dir, command.env("CXX", "sh 'slow c++'"), "INT");
    assert_cannot_judge(&ran, "interrupted");
}

#[test]
fn a_failure_stands_after_an_interrupt_but_is_not_called_smallest() {
    let script = format!(
        r#"if [ -e failed ]; then {HANG}; fi
        cat > in; if grep -q '.\{{50\}}' in; then : > failed; echo 99; else "$XGAME" solve < in; fi"#
    );
    let interrupted = |flags: &[&str]| {
        // The 26 smallest boards run first, and then the largest.
        let dir = TestDir::new();
        dir.write("mine", format!("{}{}", "-\n".repeat(27), "-".repeat(50)));
        let words = ["--command", "sh script", "--time-limit", "600", "--boards", "mine"];
        let words = [&words, flags].concat();
        interrupt(&dir, &mut dir.write("script", &script).command(&words), "INT")
    };
    let ran = interrupted(&[]);
    assert!(ran.code == 1 && ran.stdout.starts_with("Wrong answer on a board of 50"), "{ran:?}");
    assert!(ran.stdout.contains("Interrupted: a smaller board may fail too"), "{ran:?}");
    let ran = interrupted(&["--json"]);
    assert_fails_on(&ran, "wrong_answer", 50);
    assert_eq!((&ran.json()["got"], &ran.json()["smallest"]), (&99.into(), &false.into()));
}

per_language!(files_that_a_class_writes_go_with_the_run: cpp, java, python);
fn files_that_a_class_writes_go_with_the_run(language: Language) {
    let dir = TestDir::new();
    for solution in language.among([
        cpp(r#"ofstream("litter") << 1;"#).including(&["fstream"]),
        java(r#"new java.io.FileWriter("litter").close();"#),
        python("open('litter', 'w').close()"),
    ]) {
        assert_accepted(&dir.judge(&solution, FEW));
        assert!(!dir.path("litter").exists());
    }
}
