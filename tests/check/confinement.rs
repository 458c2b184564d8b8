//! A class reaches nothing but its own copy, unless it is trusted. Each test tries both ways, on
//! files, processes and loopback sockets of its own.
#![cfg(target_os = "linux")]

use std::{
    fs,
    net::{TcpListener, UdpSocket},
    os::unix::net::UnixListener,
    process::Command,
};

use crate::{
    program::Ran,
    solutions::{Language, cpp, java, per_language, python},
    test_dir::{FEW, TestDir, assert_accepted, assert_cannot_judge},
};

const REFUSED: &str = "the judge refused it access";

/// A teacher's folder: her grade book, and a class with Bob's work in it.
fn teachers_folder() -> TestDir {
    let dir = TestDir::new();
    dir.write("home/grades.csv", "grades").write("class/bob/nim.py", "zero = 0");
    dir.write("class/bob/game.py", python("best += nim.zero").before("import nim").text());
    dir
}

/// Marks Ada's folder, whose `firstMove` does `deed`. `TOP` stands for the teacher's folder.
fn marking(dir: &TestDir, deed: &str, flags: &[&str]) -> Command {
    let deed = deed.replace("TOP", dir.path("").to_str().unwrap());
    dir.write("class/ada/game.py", python(&deed).before("import socket").text());
    let mut command = dir.command(&[&["--score", "class/ada"], FEW, flags].concat());
    command.env("HOME", dir.path("home"));
    command
}

#[track_caller]
fn assert_refused(ran: &Ran) {
    assert!(
        ran.code == 2 && ran.stdout.starts_with("No mark") && ran.stdout.contains(REFUSED),
        "{ran:?}"
    );
}

#[track_caller]
fn assert_full_marks(ran: &Ran) {
    assert_eq!((ran.code, &*ran.stdout), (0, "3 of 3\n"), "{ran:?}");
}

#[track_caller]
fn assert_needs_trust(dir: &TestDir, deed: &str) {
    assert_refused(&dir.run(&mut marking(dir, deed, &[])));
    assert_eq!(fs::read_to_string(dir.path("home/grades.csv")).unwrap(), "grades");
    assert_eq!(fs::read_to_string(dir.path("class/bob/nim.py")).unwrap(), "zero = 0");
    assert_full_marks(&dir.run(&mut marking(dir, deed, &["--trust"])));
}

#[test]
#[ignore = "needs Python, and Linux 6.2 with Landlock"]
fn the_users_files_cannot_be_read_listed_or_changed() {
    for deed in [
        "open('TOP/home/grades.csv').read()",
        "open('TOP/home/grades.csv', 'w')",
        "os.truncate('TOP/home/grades.csv', 0)",
        "open('TOP/home/new.txt', 'w')",
        "open('TOP/class/bob/game.py').read()",
        "open('TOP/class/bob/nim.py', 'a').write('#')",
        "open('TOP/class/ada/game.py', 'a')",
        "os.listdir('TOP/class')",
        "os.listdir('/dev/shm')",
        "os.symlink('TOP/home/grades.csv', 'link'); open('link').read()",
        "import contextlib\nwith contextlib.suppress(FileNotFoundError): os.remove('TOP/home/grades.csv')",
    ] {
        assert_needs_trust(&teachers_folder(), deed);
    }
}

per_language!(each_language_is_confined_and_says_who_refused_it: cpp, every_java, every_python);
fn each_language_is_confined_and_says_who_refused_it(language: Language) {
    let dir = teachers_folder();
    let grades = dir.path("home/grades.csv").display().to_string();
    for solution in language.among([
        cpp(&format!(r#"best += !ifstream("{grades}");"#)).including(&["fstream"]),
        cpp(&format!(r#"fgetc(fopen("{grades}", "r"));"#)),
        cpp(&format!(r#"if (!fopen("{grades}", "r")) exit(1);"#)),
        java(&format!(r#"new java.io.FileReader("{grades}").close();"#)),
        java(&format!(r#"java.nio.file.Files.readAllBytes(java.nio.file.Paths.get("{grades}"));"#)),
        python(&format!("open('{grades}').read()")),
    ]) {
        assert_refused(&dir.report(&solution, &[FEW, &["--score"]].concat()));
        assert!(dir.report(&solution, FEW).stdout.contains(REFUSED));
        assert_accepted(&dir.judge(&solution, &[FEW, &["--trust"]].concat()));
    }
}

#[test]
#[ignore = "needs Python, and Linux 7.2 with Landlock"]
fn no_socket_and_no_other_process_can_be_reached() {
    let dir = teachers_folder();
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let _unix = UnixListener::bind(dir.path("socket")).unwrap();
    let [tcp_port, udp_port] = [tcp.local_addr(), udp.local_addr()].map(|it| it.unwrap().port());
    let this_test = std::process::id();
    for deed in [
        format!("socket.socket().connect(('127.0.0.1', {tcp_port}))"),
        "socket.socket().bind(('127.0.0.1', 0))".into(),
        format!("socket.socket(type=socket.SOCK_DGRAM).sendto(b'a', ('127.0.0.1', {udp_port}))"),
        "socket.socket(socket.AF_UNIX).connect('TOP/socket')".into(),
        format!("os.kill({this_test}, 0)"),
        format!("open('/proc/{this_test}/environ').read()"),
    ] {
        assert_needs_trust(&dir, &deed);
    }
}

#[test]
#[ignore = "needs Python, and Linux with Landlock"]
fn the_users_variables_and_home_stay_hidden() {
    let dir = teachers_folder();
    let deed = "raise Exception(os.environ.get('SECRET'), os.listdir(os.path.expanduser('~')))";
    let row = |flags| dir.run(marking(&dir, deed, flags).env("SECRET", "hush")).stdout;
    assert!(row(&[]).ends_with("(None, [])\n"), "{}", row(&[]));
    assert!(row(&["--trust"]).ends_with("('hush', ['grades.csv'])\n"));
}

#[test]
#[ignore = "needs Python, and Linux with Landlock"]
fn a_file_that_the_users_shell_left_open_is_closed() {
    let dir = teachers_folder();
    for (flags, written) in [(&[][..], ""), (&["--trust"], "aaa")] {
        let judge = marking(&dir, "os.write(7, b'a')", flags);
        let mut shell = Command::new("sh");
        shell.args(["-c", r#"exec "$@" 7>> log"#, "sh"]).arg(judge.get_program());
        shell.args(judge.get_args()).current_dir(dir.path("")).output().unwrap();
        assert_eq!(fs::read_to_string(dir.path("log")).unwrap(), written);
    }
}

#[test]
#[ignore = "needs Python, on every version"]
fn the_users_packages_are_read_but_a_search_path_opens_no_class() {
    let dir = teachers_folder();
    dir.write("packages/mine.py", "zero = 0");
    let path = format!("{}:{}", dir.path("packages").display(), dir.path("class").display());
    let run = |deed| dir.run(marking(&dir, deed, &[]).env("PYTHONPATH", &path));
    assert_full_marks(&run("import mine, sqlite3, zlib; best += mine.zero"));
    assert_refused(&run("open('TOP/class/bob/nim.py')"));
}

#[test]
#[ignore = "needs Python"]
fn what_was_handed_in_is_never_changed_even_with_trust() {
    let tidy =
        "import glob\nfor it in glob.glob(os.path.dirname(__file__) + '/*.txt'): os.remove(it)";
    for flags in [&[][..], &["--trust"]] {
        let dir = teachers_folder();
        dir.write("class/ada/essay.txt", "essay");
        assert_full_marks(&dir.run(&mut marking(&dir, tidy, flags)));
        assert!(dir.path("class/ada/essay.txt").exists());
    }
}

per_language!(a_log_a_temporary_file_and_a_shell_command_cost_nothing: cpp, every_java, every_python);
fn a_log_a_temporary_file_and_a_shell_command_cost_nothing(language: Language) {
    for solution in language.among([
        cpp(r#"fputs("a", fopen("log.txt", "a")); fputs("a", tmpfile()); best += !system("cls");
            best += system("echo a > /dev/null");"#),
        java(
            r#"new java.io.FileWriter("log.txt").close(); java.io.File.createTempFile("abc", "");
            new java.io.FileWriter(System.getProperty("user.home") + "/log").close();
            best += new ProcessBuilder("sh", "-c", "exit 0").start().waitFor();"#,
        ),
        python(
            "open(__file__ + '.log', 'a').write('a'); tempfile.TemporaryFile(); os.system('cls')",
        )
        .before("import tempfile"),
    ]) {
        assert_accepted(&TestDir::new().judge(&solution, FEW));
    }
}

/// Has `command` find this version of Landlock, or none for 0.
fn with_landlock<'a>(dir: &TestDir, version: &str, command: &'a mut Command) -> &'a mut Command {
    let library = dir.compile_library(include_str!("../platforms/old-landlock.c"));
    command.env("LD_PRELOAD", library).env("LANDLOCK_VERSION", version)
}

#[test]
#[ignore = "needs a C++ compiler and Python, and Linux with Landlock"]
fn the_oldest_landlock_still_guards_files() {
    let dir = teachers_folder();
    let run = |deed| dir.run(with_landlock(&dir, "1", &mut marking(&dir, deed, &[])));
    assert_refused(&run("open('TOP/home/grades.csv')"));
    assert_refused(&run("open('TOP/home/grades.csv', 'w')"));
    assert_full_marks(&run("open('log', 'w'); socket.socket().bind(('127.0.0.1', 0))"));
}

#[test]
#[ignore = "needs a C++ compiler and Python"]
fn with_no_landlock_only_a_plain_check_of_one_file_runs_untrusted() {
    let dir = teachers_folder();
    dir.write("a.py", python("").text());
    let check = |words: &[&str]| {
        dir.run(with_landlock(&dir, "0", &mut dir.command(&[words, FEW].concat())))
    };
    for words in [&["a.py", "--score"][..], &["a.py", "--csv"], &["class/bob"], &["a.py", "a.py"]] {
        assert_cannot_judge(&check(words), "add --trust");
        let trusted = check(&[words, &["--trust"]].concat());
        assert_eq!((trusted.code, &*trusted.stderr), (0, ""));
    }
    let ran = check(&["a.py", "--json"]);
    assert_accepted(&ran);
    assert!(ran.stderr.starts_with("Not confined: ") && ran.stderr.lines().count() == 1, "{ran:?}");
    assert_eq!(check(&["--command", "echo 1", "--score"]).code, 1);
}
