//! A mark below full is given only when nothing else could be the pupil's real work.

use serde_json::json;

use crate::{
    solutions::{Language, Solution, cpp, java, per_language, python},
    test_dir::{FEW, TestDir},
};

const ZIP: &str = "PK\x03\x04\0";

/// The line of `--score` for a folder with these files.
fn mark(files: &[(&str, &str)]) -> String {
    let dir = TestDir::with_folder(files);
    let ran = dir.check(&[&["ada", "--score"], FEW].concat());
    assert_eq!(ran.code == 2, ran.stdout.starts_with("No mark"), "{ran:?}");
    ran.stdout.lines().next().unwrap().into()
}

/// It passes 1 of the 3 boards.
fn starter() -> String {
    "class TheXGame:\n    def firstMove(self, board):\n        return -1  # TODO: import board or script\n".into()
}

#[test]
#[ignore = "needs Python"]
fn a_starter_beside_the_real_work_gets_no_mark() {
    let right = python("").text();
    let notebook = json!({"cells": [{"source": Vec::from_iter(right.split_inclusive('\n'))}]});
    let renamed = right.replace("TheXGame", "Solution");
    for (name, text, doubt) in [
        ("homework.ipynb", &*notebook.to_string(), "also has firstMove"),
        ("TheXGame.py.txt", &right, "also has firstMove"),
        ("board.py", &renamed, "also has firstMove"),
        ("mine.py", &renamed.replace("firstMove", "first_move"), "also has firstMove"),
        ("Mine.java", &java("").text().replace("TheXGame", "Mine"), "also has firstMove"),
        ("mine.js", "class TheXGame { firstMove(board) { return 1 } }", "also has firstMove"),
        ("script.py", &renamed.replace("firstMove", "solve"), "was not used"),
        ("test.py", &renamed, "also has firstMove"),
        ("answer", "for box in input():\n    print(ord(box))", "was not used"),
        ("work.zip", ZIP, "was not opened"),
        ("answer.docx", ZIP, "was not opened"),
    ] {
        let line = mark(&[("TheXGame.py", &starter()), (name, text)]);
        assert_eq!(line, format!("No mark: TheXGame.py passed 1 of 3, but {name} {doubt}"));
    }
}

#[test]
#[ignore = "needs Python"]
fn every_report_shows_a_doubt_and_full_marks_stand() {
    let doubt = "work.zip was not opened";
    let dir = TestDir::with_folder(&[("old/a.py", &python("").text()), ("work.zip", ZIP)]);
    let check = |flags: &[&str]| dir.check(&[&["ada"], FEW, flags].concat());
    let ran = check(&["--score"]);
    assert_eq!((ran.code, ran.stdout), (0, format!("3 of 3: old/a.py was judged, but {doubt}\n")));
    for flags in [&[][..], &["ada"]] {
        assert!(
            check(flags).stdout.contains(&format!("In doubt: old/a.py was judged, but {doubt}."))
        );
    }
    assert_eq!(check(&["--json"]).json()["doubts"], json!([doubt]));

    dir.write("ada/old/a.py", starter());
    let row =
        format!(r#""ada","","","wrong_answer","","","","","old/a.py passed 1 of 3, but {doubt}""#);
    assert_eq!(check(&["--csv"]).stdout.lines().nth(1), Some(&*row));
    assert_eq!(check(&["--score", "--json"]).json()["boards_passed"], json!(null));
    assert_eq!((check(&[]).code, check(&["--score"]).code), (1, 2));
}

per_language!(a_draft_of_a_helper_gives_no_low_mark: cpp, java, python);
fn a_draft_of_a_helper_gives_no_low_mark(language: Language) {
    let in_cpp = cpp("best += zero();").before("#include \"nim.h\"");
    let in_java = java("best += Nim.zero;");
    let in_python = python("best += zero()").before("from nim import zero");
    for (solution, draft, real, text) in [
        (&in_cpp, "week1/nim.h", "week2/nim.h", "inline int zero() { return 0; }"),
        (&in_cpp, "nim.cpp", "lib/functions.cpp", "int zero() { return 0; }"),
        (&in_java, "Nim.java", "lib/Main.java", "class Nim { static int zero = 0; }"),
        (&in_python, "nim.py", "lib/nim.py", "def zero(): return 0"),
        (&in_python, "nim.py", "nim_final.py", "def zero(): return 0"),
    ] {
        if solution.language != language {
            continue;
        }
        let (file, code, wrong) = (solution.file(), solution.text(), text.replace('0', "9"));
        let mut files = vec![(file, &*code), (draft, &wrong), (real, text)];
        files.extend(draft.ends_with(".cpp").then_some(("nim.h", "int zero();")));
        let line = mark(&files);
        assert!(line.starts_with(&format!("No mark: {file} passed 0 of 3, but ")), "{line}");
        assert!(line.contains(draft) && line.contains(real), "{line}");
    }
}

per_language!(a_data_file_is_at_hand_and_one_that_is_missing_gives_no_low_mark: cpp, java, python);
fn a_data_file_is_at_hand_and_one_that_is_missing_gives_no_low_mark(language: Language) {
    let caught = r#"try { new java.io.FileReader("zero.txt"); } catch (Exception e) { e.printStackTrace(); best++; }"#;
    for solution in language.among([
        cpp(r#"ifstream("./zero.txt") >> sum; best += filesystem::file_size("zero.txt") - 1 + sum;"#)
            .including(&["filesystem", "fstream"]),
        java(r#"new java.io.FileReader("data/zero.txt"); getClass().getResourceAsStream("zero.txt").read();"#),
        java(caught),
        python("best += int(open('data/zero.txt').read()); os.remove('data')"),
    ]) {
        let files = [(solution.file(), &*solution.text()), ("data/zero.txt", "0")];
        assert_eq!(mark(&files), "3 of 3");
        let line = mark(&files[..1]);
        assert!(line.starts_with("No mark") && line.contains("could not find a file"), "{line}");
    }
}

#[test]
#[ignore = "needs Python"]
fn an_import_that_fails_on_some_boards_gives_no_low_mark() {
    let line = mark(&[("a.py", &python("if len(board) > 1: import absent").text())]);
    assert!(line.starts_with("No mark: a.py passed 1 of 3, but it could not find"), "{line}");
}

#[test]
#[ignore = "needs Python"]
fn a_real_attempt_keeps_its_mark_beside_documents_libraries_and_other_exercises() {
    let other = "for n in range(9):\n    print('-' * n)";
    let attempt = python("best += len(board) == 4").text();
    let files =
        [("a.py", &*attempt), ("Homework.docx", ZIP), ("junit.jar", ZIP), ("week1.py", other)];
    assert_eq!(mark(&files), "2 of 3: wrong answer on 1");
}

#[test]
#[ignore = "needs Python, on every version"]
fn a_script_is_in_doubt_if_the_part_that_did_not_run_could_change_it() {
    let needs_table = python("best += not TABLE").before("TABLE = []\ndef fill(): TABLE.append(1)");
    let patched = "input()\nTheXGame.firstMove = lambda self, board: 0";
    for (solution, changed) in [
        (needs_table.clone().after("input()\nTABLE.append(1)"), "TABLE"),
        (needs_table.clone().after("def main():\n    input()\n    fill()\nmain()"), "TABLE"),
        (needs_table.after("exit()\nTABLE = [1]"), "TABLE"),
        (python("best += zero()").after("input()\ndef zero(): return 0"), "zero"),
        (
            python("best += self.zero").members("zero = 1").after("input()\nTheXGame.zero = 0"),
            "TheXGame.zero",
        ),
        (python("").after(&format!("input()\n{}", starter())), "TheXGame"),
        (python("best += nim.one").before("import nim").after("input()\nnim.init()"), "nim.init"),
        (python("").after(patched), "TheXGame.firstMove"),
    ] {
        let line = mark(&[("a.py", &solution.text()), ("nim.py", "one = 1")]);
        let end = format!("before code that may change {changed}");
        assert!(line.starts_with("No mark") && line.ends_with(&end), "{line}");
    }
}

#[test]
#[ignore = "needs Python, on every version"]
fn a_wrong_script_keeps_its_mark_if_the_rest_only_reads_and_prints() {
    let wrong = python("best = -1; memo[board] = MOST").before("memo = {}\nMOST = 50");
    for ending in [
        "print(TheXGame().firstMove(input()))",
        "board, = open(0).read().split()\nprint(TheXGame().firstMove(board[:MOST]))",
        "game, answers = TheXGame(), []\nfor _ in range(int(input())): answers.append(game.firstMove(input()))",
        "def main():\n    board = sys.argv[1]\n    print(TheXGame().firstMove(board))\nmain()",
        "input()\nimport unittest\nclass Test(unittest.TestCase): pass",
    ] {
        assert_eq!(
            mark(&[("a.py", &wrong.clone().after(ending).text())]),
            "1 of 3: wrong answer on 2"
        );
    }
}

per_language!(plainly_wrong_work_keeps_its_mark_beside_ordinary_files: cpp, java, python);
fn plainly_wrong_work_keeps_its_mark_beside_ordinary_files(language: Language) {
    let (solution, beside): (Solution, &[_]) = match language {
        Language::Cpp => (
            cpp("best = none();").before("#include \"game.h\""),
            &[
                ("game.h", "namespace nim { int none(); } using nim::none;"),
                ("functions.cpp", "namespace nim { int none() { return -('X' > 0); } }"),
                ("main.cpp", "int main() { if (TheXGame().firstMove(\"-\")) { return 1; } }"),
                ("test.cpp", "#include <absent.h>\nint main() { return none() + 1; }"),
            ],
        ),
        Language::Java => (
            java("best = Nim.none;"),
            &[
                ("Util.java", "class Nim { static int none = -1; char box = 'X'; }"),
                ("Main.java", "class Main { int a = new TheXGame().firstMove(\"-\"); }"),
                ("GameTest.java", "class GameTest { @Test void firstMove() { return; } }"),
                ("module-info.java", "module homework {}"),
            ],
        ),
        Language::Python => (
            python("best = none").before("from lib.nim import none"),
            &[
                ("lib/nim.py", "none, box = -1, 'X'"),
                ("lib/__init__.py", "# The library"),
                ("tests/__init__.py", ""),
                ("tests/test_game.py", "def test_first_move(game): return game.firstMove('-')"),
                ("main.py", "from mine import *\nprint(TheXGame().firstMove(input()))"),
            ],
        ),
    };
    let (text, example) = (solution.text(), python("").text());
    let backup = format!("{}.bak", solution.file());
    let ordinary = [
        (solution.file(), &*text),
        (&backup, &text),
        ("README.md", &example),
        ("task.txt", "Write int firstMove(string board), and return -1 if all is 'X'."),
        ("essay.pdf", "%PDF\0"),
        ("report.docx", ZIP),
        ("game", "\x7fELF\0"),
    ];
    assert_eq!(mark(&[&ordinary, beside].concat()), "1 of 3: wrong answer on 2");
}
