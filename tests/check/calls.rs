//! Wrong calls, missing tools, the file of `--boards` and the terminal.

use std::process::{Command, Stdio};

use crate::{
    program::xgame,
    solutions::{cpp, right_ones},
    test_dir::{FEW, RIGHT, TestDir, assert_accepted, assert_cannot_judge, assert_fails},
};

#[test]
fn the_help_says_what_runs_unconfined() {
    for flag in ["-h", "--help"] {
        assert!(xgame(&["check", flag]).stdout.contains("always runs with your rights"));
    }
}

#[test]
fn a_wrong_call_names_its_cause() {
    let dir = TestDir::new();
    dir.write("notes.txt", "to do").write("a.out", b"\x7fELF\0\0");
    dir.write("a.rb", "class TheXGame\n  def firstMove(board)").write("a.rs", "fn main() {}");
    for (words, cause) in [
        (&[][..], "required"),
        (&["a.cpp", "--command", "cat"], "cannot be used with"),
        (&["absent.cpp"], "cannot read absent.cpp"),
        (&["a.cpp", "--csv", "--json"], "cannot be used with"),
        (&["/dev/zero"], "limit of 16 MB"),
        (&["notes.txt"], "end its name in .cpp"),
        (&["a.out"], "use --command"),
        (&["a.rb"], "give it to --command"),
        (&["a.rs"], "give it to --command"),
        (&["--list-boards", "-1"], "a whole number"),
        (&["--list-boards", "5", "a.cpp"], "cannot be used with"),
        (&["--list-boards", "5", "--score"], "cannot be used with"),
        (&["a.cpp", "--score", "--explain"], "cannot be used with"),
        (
            &["--command", "cat", "--boards", "few", "--budget", "1e-9"],
            "before any board was judged",
        ),
        (&["--command", " "], "is empty"),
        (&["--command", "sh 'a"], "not closed"),
        (&["--command", "no-such-program", "--boards", "few"], "cannot find no-such-program"),
        (&["--command", "a.out", "--boards", "few"], "write ./a.out"),
        (&["--command", "./a.out", "--boards", "few"], "cannot run ./a.out"),
        (&["a.cpp", "--memory", "0"], "from 1 to 65536"),
        (&["a.cpp", "--time-limit", "-1"], "above 0"),
        (&["a.cpp", "--budget", "nan"], "above 0"),
    ] {
        assert_cannot_judge(&dir.check(words), cause);
    }
}

#[test]
fn a_missing_temporary_folder_is_named() {
    let dir = TestDir::new();
    let ran = dir.run(dir.command(&["--command", "cat"]).env("TMPDIR", dir.path("absent")));
    assert_cannot_judge(&ran, "see TMPDIR");
}

#[test]
fn a_missing_tool_is_named() {
    let dir = TestDir::new();
    for (solution, tool) in right_ones().iter().zip(["c++", "javac", "python3"]) {
        let mut command = dir
            .write(solution.file(), solution.text())
            .command(&[&[solution.file()], FEW].concat());
        let ran = dir.run(command.env("PATH", dir.path("tmp")).env_remove("CXX"));
        assert_cannot_judge(&ran, &format!("cannot find {tool} on PATH; install"));
    }
}

#[test]
fn a_bad_cxx_is_not_held_against_the_solution() {
    let dir = TestDir::new();
    dir.write("a.cpp", cpp("").text());
    for (compiler, cause) in [("my-g++ -g", "cannot find my-g++"), ("false", "does not work")] {
        assert_cannot_judge(
            &dir.run(dir.command(&["a.cpp", "--boards", "few"]).env("CXX", compiler)),
            cause,
        );
    }
}

#[test]
fn own_boards_are_read_as_solve_reads_them() {
    let dir = TestDir::new();
    let text = format!("\u{FEFF}# mine\r\n\"x--x\",\r\n\r\n{} # long\r\n---", "-".repeat(200_000));
    dir.write("boards", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_eq!(assert_accepted(&dir.judge_script(RIGHT, &["--boards", "boards"])), 3);
    let ran = dir.judge_script("sed 's/^---$/1/'", &["--boards", "boards"]);
    assert_eq!(assert_fails(&ran, "wrong_answer", 4), "X--X");
}

#[test]
fn a_bad_file_of_boards_is_refused() {
    let dir = TestDir::new();
    dir.write("bad", "--\n-o-\n").write("none", "# soon\n").write("long", "-\n".repeat(1_000_001));
    for (path, cause) in [
        ("bad", "bad: line 2, column 2"),
        ("none", "has no boards"),
        ("long", "more than a million"),
        ("absent", "cannot read absent"),
        ("/dev/zero", "limit of 64 MB"),
    ] {
        assert_cannot_judge(&dir.judge_script(RIGHT, &["--boards", path]), cause);
    }
}

#[test]
#[ignore = "needs Python"]
fn a_progress_bar_is_drawn_at_a_terminal_and_only_there() {
    let dir = TestDir::new();
    assert_eq!(dir.judge_script(RIGHT, FEW).stderr, "");
    let mut terminal = Command::new("python3");
    terminal.args(["-c", "import pty, sys; pty.spawn(sys.argv[1:])", env!("CARGO_BIN_EXE_xgame")]);
    terminal.args(["check", "--command", "sh 'my script'"]).args(FEW).stdin(Stdio::null());
    terminal.current_dir(dir.path("")).env("XGAME", env!("CARGO_BIN_EXE_xgame"));
    let screen = terminal.env("TERM", "xterm").env_remove("NO_COLOR").output().unwrap().stdout;
    let screen = String::from_utf8_lossy(&screen);
    assert!(["Checking", "/3", "Accepted"].iter().all(|part| screen.contains(part)), "{screen}");
}
