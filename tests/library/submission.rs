use std::{fs, process::Command};

use crate::CONTEST_SHAPES;

const DRIVER: &str = r#"#include "TheXGame.cpp"
#include <iostream>
int main() {
    for (std::string board; std::cin >> board;) std::cout << TheXGame().firstMove(board) << '\n';
}"#;

#[test]
#[ignore = "needs a C++17 compiler"]
fn the_submission_agrees_with_the_library_on_every_shape() {
    let folder = tempfile::tempdir().unwrap();
    let [driver, program, input] = ["driver.cpp", "driver", "in"].map(|n| folder.path().join(n));
    let boards: Vec<&str> = CONTEST_SHAPES.iter().map(|shape| shape.board.as_str()).collect();
    fs::write(&driver, DRIVER).unwrap();
    fs::write(&input, boards.join("\n")).unwrap();
    let compiled = Command::new("c++")
        .args("-std=c++17 -O2 -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror".split(' '))
        .arg(concat!("-I", env!("CARGO_MANIFEST_DIR"), "/submission"))
        .args([driver.as_os_str(), "-o".as_ref(), program.as_os_str()])
        .status();
    assert!(compiled.unwrap().success());

    let output = Command::new(program).stdin(fs::File::open(input).unwrap()).output().unwrap();
    let answers = String::from_utf8(output.stdout).unwrap();
    assert_eq!(answers.lines().count(), boards.len());
    for (board, answer) in boards.iter().zip(answers.lines()) {
        assert_eq!(answer, xgame::TheXGame::first_move(board).to_string(), "{board}");
    }
}
