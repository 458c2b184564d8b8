//! A whole class: a folder for each pupil, and `--csv`.

use std::fs;

use crate::{
    solutions::{Language, cpp, java, per_language, python, right_ones},
    test_dir::{FEW, TestDir, assert_cannot_judge, soon},
};

const HEADER: [&str; 9] = [
    "name",
    "mark",
    "boards",
    "verdict",
    "wrong_answer",
    "time_limit",
    "runtime_error",
    "memory_limit",
    "reason",
];

/// The rows of `--csv` after its header, with `|` between cells, and the exit code.
fn rows(dir: &TestDir, names: &[&str]) -> (Vec<String>, i32) {
    let ran = dir.check(&[&["--csv"], FEW, names].concat());
    let text = ran.stdout.strip_prefix('\u{FEFF}').expect("a byte-order mark");
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    assert_eq!(reader.headers().unwrap(), &HEADER[..]);
    let rows = reader.records().map(|row| Vec::from_iter(&row.unwrap()).join("|"));
    (rows.collect(), ran.code)
}

per_language!(a_folder_is_judged_by_the_file_that_defines_the_class: cpp, java, python);
fn a_folder_is_judged_by_the_file_that_defines_the_class(language: Language) {
    let dir = TestDir::new();
    let right = language.among(right_ones()).remove(0);
    let (file, text) = (right.file(), right.text());
    let utf_16: Vec<u8> =
        format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    dir.write(&format!("Zoë/week 3/src/{file}"), utf_16);
    dir.write(&format!("Zoë/test-{file}"), format!("{} class TheXGame {{", right.comment()));
    for copy in [format!(".history/{file}"), format!("._{file}"), format!("{file}~")] {
        dir.write(&format!("Zoë/{copy}"), &text);
    }
    dir.write("Zoë/README.md", &text).write("Zoë/a.out", b"\x7fELF\0");
    dir.write("text/answer.txt", &text);
    let wanted = ["Zoë|3|3|accepted|0|0|0|0|", "text|3|3|accepted|0|0|0|0|"];
    assert_eq!(rows(&dir, &["Zoë", "text"]), (wanted.map(String::from).into(), 0));
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_header_and_the_file_with_its_method_are_one_solution() {
    let dir = TestDir::new();
    dir.write("ada/game.h", "#include <string>\nstruct TheXGame { int firstMove(std::string); };");
    dir.write(
        "ada/game.cpp",
        "#include \"game.h\"\nint TheXGame::firstMove(std::string) { return 2; }",
    );
    assert_eq!(rows(&dir, &["ada"]).0, ["ada|1|3|wrong_answer|2|0|0|0|wrong answer on 2"]);
}

#[test]
fn a_folder_with_no_solution_or_several_says_so_and_names_its_files() {
    let dir = TestDir::new();
    fs::create_dir(dir.path("empty")).unwrap();
    dir.write("none/main.py", "print(1)").write("none/lib/util.cpp", "");
    dir.write("two/a.py", python("").text()).write("two/old/A.java", java("").text());
    let wanted = [
        "empty|||compile_error|||||the folder is empty",
        "none|||compile_error|||||no class TheXGame in lib/util.cpp, main.py",
        "two||||||||several files define the class TheXGame: a.py, old/A.java",
    ];
    assert_eq!(rows(&dir, &["empty", "none", "two"]), (wanted.map(String::from).into(), 2));
    assert_cannot_judge(&dir.check(&["two"]), "a.py, old/A.java; a folder is one submission");
}

#[test]
fn a_name_is_no_formula_or_number_and_keeps_its_cell() {
    let dir = TestDir::new();
    let names = ["007", "=1+1", "@a", "+b", " =c", "O'Neil, \"Jo\"; =2", "李\n=3"];
    for name in names {
        fs::create_dir(dir.path(name)).unwrap();
    }
    let (rows, _) = rows(&dir, &names);
    let cells: Vec<&str> = rows.iter().map(|row| row.split('|').next().unwrap()).collect();
    assert_eq!(cells, ["'007", "'=1+1", "'@a", "'+b", "' =c", "O'Neil, \"Jo\"; =2", "李\\n=3"]);
}

#[test]
#[cfg(target_os = "linux")]
fn names_that_are_not_utf_8_stay_distinct() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};

    let dir = TestDir::new();
    let names = [b"Ren\xE9", b"Ren\xE8"].map(|name| OsStr::from_bytes(name));
    for name in names {
        fs::create_dir(dir.path("").join(name)).unwrap();
    }
    for format in ["--score", "--csv", "--json"] {
        let printed = dir.run(dir.command(&[FEW, &[format]].concat()).args(names)).stdout;
        assert!(printed.contains("\\xe9") && printed.contains("\\xe8"), "{printed}");
    }
}

#[test]
fn marking_stops_once_no_one_reads_its_output() {
    let dir = TestDir::new();
    // Each submission is held up until the reader has gone.
    let compiler = "case $* in *solution.cpp) echo >> builds; esac; until [ -e closed ]; do sleep 0.01; done; exit 1";
    dir.write("compiler", compiler).write("a.cpp", cpp("").text());
    let mut command = dir.command(&[&["--csv"], &["a.cpp"; 2000][..], FEW].concat());
    let mut judge = command.env("CXX", "sh compiler").spawn().unwrap();
    assert!(soon(|| dir.path("builds").exists()));
    drop(judge.stdout.take());
    dir.write("closed", "");
    assert_eq!(judge.wait().unwrap().code(), Some(2));
    let most = 4 * std::thread::available_parallelism().unwrap().get();
    assert!(fs::read_to_string(dir.path("builds")).unwrap().len() <= most);
}

#[test]
#[ignore = "needs Python"]
fn a_run_that_is_cut_short_is_no_success() {
    let dir = TestDir::new();
    let mut command =
        dir.write("a.py", python("").text()).command(&[&["a.py", "a.py"], FEW].concat());
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert_eq!(command.stdout(writer).status().unwrap().code(), Some(2));
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_name_cannot_forge_a_line_or_reach_the_terminal() {
    let dir = TestDir::new();
    let forged = "x\nada  200 of 200\n\x1b[2K\u{202E}";
    let paths = ["typo.cpp", "warns.cpp", "absent.cpp"].map(|file| format!("{forged}/{file}"));
    dir.write(&paths[0], cpp("?").text());
    dir.write(&format!("{forged}/sign.h"), "int sign(int n) { if (n > 0) return 1; }");
    dir.write(&paths[1], cpp("").before("#include \"sign.h\"").text());
    let paths = paths.each_ref().map(String::as_str);
    for format in [&[][..], &["--score"], &["--csv"]] {
        let ran = dir.run(dir.command(&[&paths, FEW, format].concat()).env("CLICOLOR_FORCE", "1"));
        let printed = ran.stdout + &ran.stderr;
        assert!(
            printed.contains("x\\nada  200 of 200\\n\\u{1b}[2K\\u{202e}/typo.cpp"),
            "{printed}"
        );
        assert!(!printed.contains("\nada") && !printed.contains("\x1b[2K"), "{printed}");
    }
}

#[test]
#[ignore = "needs a C++ compiler"]
fn the_manual_shows_the_real_marks() {
    let dir = TestDir::new();
    let right = cpp("").text();
    dir.write("class/ada/a.cpp", &right);
    dir.write("class/bob/b.cpp", right.replace("length < empty", "length <= empty"));
    dir.write("class/cy.cpp", cpp(r#"best += board == "-X--X---X----";"#).text());
    dir.write("class/dee/work.zip", b"PK\x03\x04\0");
    dir.write("class/eve/new.cpp", &right).write("class/eve/old/first.cpp", &right);
    dir.write("class/fay/TheXGame.cpp", cpp("best = -1;").text())
        .write("class/fay/mine.txt", &right);
    let names = ["class/ada", "class/bob", "class/cy.cpp", "class/dee", "class/eve", "class/fay"];
    let ran = dir.check(&[&["--score"], &names[..]].concat());
    let shown = format!("$ xgame check --score class/*\n{}```", ran.stdout);
    assert!(ran.code == 2 && include_str!("../../docs/marking.md").contains(&shown), "{ran:?}");
}
