//! The full check on several workers. A huge `--memory` leaves room for only one.

use std::{collections::HashSet, fs, thread};

use crate::{
    solutions::{cpp, python},
    test_dir::{FEW, TestDir, assert_accepted},
};

const ONE_WORKER: &[&str] = &["--memory", "65536"];

#[test]
#[ignore = "needs a C++ compiler"]
fn the_report_is_the_same_on_one_worker_and_on_all() {
    let dir = TestDir::new();
    for quirk in [
        "best += board.size() > 20 && empty % 7 == 3;",
        "best += board.size() == 13 && empty == 5 && sum == 5;",
        // Only the boards before it in its process decide whether this one shows its fault.
        r#"static int calls; best += calls++ % 2 == 0 && board.size() == 12 && sum == 7;"#,
    ] {
        let [one, all] = [ONE_WORKER, &[]].map(|flags| dir.judge(&cpp(quirk), flags));
        assert_eq!((one.code, one.stdout), (1, all.stdout));
    }
}

#[test]
#[ignore = "needs a C++ compiler"]
fn shared_boards_go_to_every_worker_that_memory_allows() {
    let workers = |flags: &[&str]| {
        let dir = TestDir::new();
        let log = dir.path("log").display().to_string();
        // A shared process is a worker's own child.
        let quirk = format!(
            r#"static int calls; if (++calls == 2) ofstream("{log}", ios::app) << getppid() << endl;"#
        );
        let solution = cpp(&quirk).including(&["fstream"]);
        assert_accepted(&dir.judge(&solution, &[flags, &["--trust"]].concat()));
        fs::read_to_string(log).unwrap().lines().collect::<HashSet<_>>().len()
    };
    assert_eq!(
        workers(&["--memory", "64"]) > 1,
        thread::available_parallelism().unwrap().get() > 1
    );
    assert_eq!(workers(ONE_WORKER), 1);
}

#[test]
#[ignore = "needs Python"]
fn a_limit_that_is_passed_only_beside_another_worker_is_no_fault() {
    let dir = TestDir::new();
    // Whichever copy finds the file locked is beside another.
    let quirk = format!(
        "lock = open('{}')\ntry: fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)\n\
         except OSError: raise MemoryError\ntime.sleep(0.5)",
        dir.path("few").display()
    );
    let solution = python(&quirk).before("import fcntl, time");
    assert_accepted(&dir.judge(&solution, &[FEW, &["--trust"]].concat()));
}

#[test]
#[ignore = "needs Python"]
fn a_file_beside_a_script_is_not_shared_between_workers() {
    let quirk = "with open(__file__ + '.tmp', 'w') as file: file.write(board)\ntime.sleep(0.2)\n\
                 best += open(__file__ + '.tmp').read() != board";
    assert_accepted(&TestDir::new().judge(&python(quirk).before("import time"), FEW));
}
