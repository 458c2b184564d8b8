//! Runs the `console` examples of the README and the docs.

use std::{fs, path::Path};

use crate::{Ran, xgame_with_input};

/// Runs `xgame WORDS`, or `printf '%s\n' LINES | xgame WORDS`.
fn run(command: &str) -> Ran {
    let (feeder, command) = command.split_once(" | ").unwrap_or((r"printf '%s\n'", command));
    let lines = shlex::split(feeder.strip_prefix(r"printf '%s\n'").unwrap()).unwrap();
    let call =
        ["xgame ", "cargo run -q --release -- "].iter().find_map(|p| command.strip_prefix(p));
    let words = shlex::split(call.unwrap()).unwrap();
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    xgame_with_input(&words, lines.join("\n").as_bytes())
}

#[test]
fn console_examples_print_what_they_show() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.chain([root.join("README.md")]).filter(|p| p.extension().unwrap() == "md");
    let mut examples = 0;
    for page in pages {
        let text = fs::read_to_string(&page).unwrap().replace("\r\n", "\n");
        for block in text.split("```console").skip(1) {
            for example in block.split("\n```").next().unwrap().split("\n$ ").skip(1) {
                let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
                let ran = run(command);
                let printed = ran.stderr + &ran.stdout;
                assert_eq!(printed.trim_end(), shown.trim_end(), "{}: {command}", page.display());
                examples += 1;
            }
        }
    }
    assert!(examples > 0);
}

#[test]
fn every_help_that_offers_analyze_warns_that_it_gives_the_method_away() {
    for command in ["xgame -h", "xgame --help", "xgame analyze -h", "xgame analyze --help"] {
        assert!(run(command).stdout.contains("the method away"), "{command}");
    }
}

#[test]
fn the_readme_gives_the_answers_and_margins_of_the_five_examples() {
    let rows = include_str!("../../README.md").lines().skip_while(|l| !l.starts_with("| Board |"));
    let rows: Vec<&str> = rows.skip(2).take_while(|row| row.starts_with('|')).collect();
    assert_eq!(rows.len(), 5);
    for row in rows {
        let cells: Vec<&str> = row.split('|').map(|cell| cell.trim_matches([' ', '`'])).collect();
        let found = run(&format!("xgame analyze --json {}", cells[1])).json();
        assert_eq!(found["first_move"].to_string(), cells[2]);
        assert_eq!(found["margin"], cells[3]);
    }
}
