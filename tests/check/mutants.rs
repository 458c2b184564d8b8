//! The first 200 boards tell right from nearly right. A mutant is a right solution with one mistake.

use std::process::Command;

use xgame::TheXGame;

use crate::test_dir::TestDir;

const MUTANTS: &str = include_str!("../data/mutants.txt");
const LEAST_COST: usize = 4;

/// Prints a line of answers for each solution. One process runs them all, as there are hundreds.
const ANSWER_ALL: &str = "
import json
def answer(solution, board):
    try:
        return solution(board)
    except Exception:
        return 'threw'
boards = open('boards').read().split()
for code in json.load(open('solutions')):
    names = {}
    exec(code, names)
    print(*(answer(names['first_move'], board) for board in boards))
";

/// On how many of the 200 boards each solution fails.
fn costs(solutions: &[String]) -> Vec<usize> {
    let dir = TestDir::new();
    let boards = dir.check(&["--list-boards", "200"]).stdout;
    dir.write("boards", &boards).write("solutions", serde_json::to_string(solutions).unwrap());
    let mut python = Command::new("python3");
    let output = python.args(["-c", ANSWER_ALL]).current_dir(dir.path("")).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let right: Vec<String> =
        boards.lines().map(|it| TheXGame::first_move(it).to_string()).collect();
    let cost = |line: &str| line.split(' ').zip(&right).filter(|(got, right)| got != right).count();
    String::from_utf8(output.stdout).unwrap().lines().map(cost).collect()
}

#[test]
#[ignore = "needs Python"]
fn mutants_lose_the_marks_that_the_manual_says() {
    let paragraphs: Vec<&str> = MUTANTS.split("\n\n").filter(|it| !it.starts_with('#')).collect();
    let mut count = 0;
    for [right, mistakes] in paragraphs.as_chunks().0 {
        let mut solutions = vec![right.to_string()];
        for mistake in mistakes.lines() {
            let (old, new) = mistake.split_once(" => ").unwrap();
            assert_eq!(right.matches(old).count(), 1, "{mistake}");
            solutions.push(right.replace(old, new));
        }
        let costs = costs(&solutions);
        assert_eq!((costs[0], costs.len()), (0, solutions.len()), "{right}");
        for (mistake, &cost) in mistakes.lines().zip(&costs[1..]) {
            assert!(cost >= LEAST_COST, "{mistake} costs {cost}");
            count += 1;
        }
    }
    let claim = format!("{count} right solutions with one mistake");
    assert!(include_str!("../../docs/marking.md").contains(&claim), "{claim}");
}
