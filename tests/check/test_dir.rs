//! A folder to check solutions in.

use std::{
    env, fs, os::unix::fs::PermissionsExt, path::PathBuf, process::Command, sync::LazyLock, thread,
    time::Duration,
};

use serde_json::json;
use tempfile::TempDir;

use crate::{
    program::{Ran, finish, program, xgame},
    solutions::Solution,
};

/// No test races these limits, however busy the machine. A test of a limit names its own.
const AMPLE: [[&str; 2]; 2] = [["--budget", "3000"], ["--time-limit", "60"]];

/// Where this is false, solutions are trusted, so that only the tests of confinement fail.
static CAN_CONFINE: LazyLock<bool> =
    LazyLock::new(|| !xgame(&["check", "--score", "absent", "absent"]).stderr.contains("--trust"));

pub struct TestDir(TempDir);

impl TestDir {
    pub fn new() -> Self {
        let dir = Self(tempfile::tempdir().unwrap());
        fs::create_dir(dir.path("tmp")).unwrap();
        dir.write("few", "-\n----\nX---X-X-\n");
        dir
    }

    /// With these files in the folder `ada`.
    pub fn with_folder(files: &[(&str, &str)]) -> Self {
        let dir = Self::new();
        for (name, text) in files {
            dir.write(&format!("ada/{name}"), text);
        }
        dir
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    /// Writes `many`: the 4,083 boards up to 11 boxes, too many for all to run fresh.
    pub fn with_many_boards(self) -> Self {
        let board = |bits: u32| format!("{bits:b}\n")[1..].replace('0', "X").replace('1', "-");
        self.write("many", (2..4096).map(board).filter(|b| b.contains('-')).collect::<String>());
        self
    }

    /// Writes `sized`: the boards of the standard list that have `boxes` boxes. After a failure on
    /// one of them, no time goes on the many smaller boards.
    pub fn with_boards_of_size(self, boxes: usize) -> Self {
        let all = self.check(&["--list-boards", "999999"]).stdout;
        let sized: Vec<&str> = all.lines().filter(|board| board.len() == boxes).collect();
        self.write("sized", sized.join("\n"));
        self
    }

    /// `xgame check`, with the program under test in $XGAME.
    pub fn command(&self, words: &[&str]) -> Command {
        let mut command = program(&["check"]);
        command.args(words).current_dir(self.0.path());
        command.args(AMPLE.iter().filter(|[flag, _]| !words.contains(flag)).flatten());
        command.args((!*CAN_CONFINE && !words.contains(&"--trust")).then_some("--trust"));
        command.env("TMPDIR", self.path("tmp")).env("XGAME", env!("CARGO_BIN_EXE_xgame"));
        command
    }

    pub fn run(&self, command: &mut Command) -> Ran {
        let ran = finish(command.spawn().unwrap());
        self.assert_no_temporary_file();
        ran
    }

    pub fn check(&self, words: &[&str]) -> Ran {
        self.run(&mut self.command(words))
    }

    /// The JSON verdict on a class.
    pub fn judge(&self, solution: &Solution, flags: &[&str]) -> Ran {
        self.report(solution, &[&["--json"], flags].concat())
    }

    /// The report on a class.
    pub fn report(&self, solution: &Solution, flags: &[&str]) -> Ran {
        self.write(solution.file(), solution.text());
        self.check(&[&[solution.file()], flags].concat())
    }

    /// The JSON verdict on a C++ class and a few boards, with `compiler` as CXX.
    pub fn judge_with(&self, compiler: &str, solution: &Solution) -> Ran {
        self.write(solution.file(), solution.text());
        self.run(self.command(&[&[solution.file(), "--json"], FEW].concat()).env("CXX", compiler))
    }

    /// The JSON verdict on a shell script.
    pub fn judge_script(&self, script: &str, flags: &[&str]) -> Ran {
        self.write("my script", script);
        self.check(&[&["--command", "sh 'my script'", "--json"], flags].concat())
    }

    /// Puts a shell script in the place of `tool`, for commands that are given the PATH returned.
    /// The script finds the real tools on its own PATH.
    pub fn replace_tool(&self, tool: &str, script: &str) -> String {
        let path = env::var("PATH").unwrap();
        let quoted = shlex::try_quote(&path).unwrap();
        let file = format!("bin/{tool}");
        self.write(&file, format!("#!/bin/sh\nPATH={quoted}\n{script}"));
        fs::set_permissions(self.path(&file), fs::Permissions::from_mode(0o755)).unwrap();
        format!("{}:{path}", self.path("bin").display())
    }

    /// The JSON verdict on a class, with a shell script in the place of `tool`.
    pub fn judge_with_tool(
        &self,
        tool: &str,
        script: &str,
        solution: &Solution,
        flags: &[&str],
    ) -> Ran {
        self.write(solution.file(), solution.text());
        let mut command = self.command(&[&[solution.file(), "--json"], flags].concat());
        self.run(command.env("PATH", self.replace_tool(tool, script)).env_remove("CXX"))
    }

    /// The JSON verdict on a trusted Java class, with a shell script in the place of the machine.
    pub fn judge_with_machine(&self, script: &str, solution: &Solution, flags: &[&str]) -> Ran {
        let home = self.path("").display().to_string();
        let says_home = format!(r#"case "$*" in *-version) echo 'java.home = {home}'; exit; esac"#);
        let flags = [flags, &["--trust"]].concat();
        self.judge_with_tool("java", &format!("{says_home}\n{script}"), solution, &flags)
    }

    /// Compiles C code for LD_PRELOAD.
    #[cfg(target_os = "linux")]
    pub fn compile_library(&self, code: &str) -> PathBuf {
        self.write("library.c", code);
        let mut cc = Command::new("cc");
        cc.args(["-shared", "-fPIC", "-o", "library.so", "library.c", "-ldl"]);
        assert!(cc.current_dir(self.path("")).status().unwrap().success());
        self.path("library.so")
    }

    pub fn assert_no_temporary_file(&self) {
        assert_eq!(fs::read_dir(self.path("tmp")).unwrap().count(), 0);
    }
}

pub const FEW: &[&str] = &["--boards", "few"];
pub const MANY: &[&str] = &["--boards", "many"];
pub const SIZED: &[&str] = &["--boards", "sized"];
/// For a test that waits for a time-out.
pub const TIMED: &[&str] = &["--time-limit", "2"];
pub const MANY_COUNT: u64 = 4083;
/// A script that answers rightly.
pub const RIGHT: &str = r#"exec "$XGAME" solve"#;

/// Returns how many boards there were.
#[track_caller]
pub fn assert_accepted(ran: &Ran) -> u64 {
    let total = &ran.json()["boards_total"];
    let accepted = json!({
        "verdict": "accepted", "board": null, "expected": null, "got": null, "smallest": false,
        "boards_run": total, "boards_fresh": ran.json()["boards_fresh"].as_u64().unwrap(),
        "boards_total": total,
    });
    assert_eq!((ran.code, ran.json()), (0, accepted), "{ran:?}");
    total.as_u64().unwrap()
}

/// Asserts a failure that is known to be a smallest, and returns its board.
#[track_caller]
pub fn assert_fails(ran: &Ran, verdict: &str, boxes: usize) -> String {
    let board = assert_fails_on(ran, verdict, boxes);
    assert_eq!(ran.json()["smallest"], true, "{ran:?}");
    board
}

/// The same, whether or not there was time to run every smaller board fresh.
#[track_caller]
pub fn assert_fails_on(ran: &Ran, verdict: &str, boxes: usize) -> String {
    let found = ran.json();
    let board = found["board"].as_str().unwrap_or_default();
    let facts = (ran.code, found["verdict"].as_str(), board.len());
    assert_eq!(facts, (1, Some(verdict), boxes), "{ran:?}");
    assert_eq!(found["expected"], xgame::TheXGame::first_move(board));
    board.to_owned()
}

#[track_caller]
pub fn assert_fails_to_load(ran: &Ran, verdict: &str) {
    let found = ran.json();
    let facts = (ran.code, &found["verdict"], &found["board"], &found["boards_run"]);
    assert_eq!(facts, (1, &json!(verdict), &json!(null), &json!(0)), "{ran:?}");
}

#[track_caller]
pub fn assert_compile_error(ran: &Ran, message: &str) {
    assert_eq!((ran.code, &ran.json()["verdict"]), (1, &json!("compile_error")), "{ran:?}");
    assert!(ran.stderr.contains(message), "{ran:?}");
}

#[track_caller]
pub fn assert_cannot_judge(ran: &Ran, cause: &str) {
    assert!(ran.code == 2 && ran.stdout.is_empty() && ran.stderr.contains(cause), "{ran:?}");
}

/// Polls `condition`, and gives up only when it is plain that it will never hold.
pub fn soon(condition: impl Fn() -> bool) -> bool {
    for _ in 0..30_000 {
        if condition() {
            return true;
        }
        thread::sleep(Duration::from_millis(10));
    }
    false
}
