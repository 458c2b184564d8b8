//! The first 200 boards catch near-misses: right solutions with one line changed.

use serde_json::Value;

use crate::test_dir::TestDir;

const SUBMISSION: &str = include_str!("../../submission/TheXGame.cpp");

const SUBMISSION_MUTANTS: [(&str, &str); 14] = [
    ("board + 'X'", "board"),
    ("nimSum ^= length;", "nimSum ^= length & 31;"),
    ("nimSum ^= length;", "nimSum |= length;"),
    ("emptyBoxes += length;", "emptyBoxes = length;"),
    ("emptyBoxes += length;", "emptyBoxes = board.size();"),
    ("runs.push_back(length);", "if (runs.size() < 16) runs.push_back(length);"),
    ("runs.push_back(length);", "if (length > 1) runs.push_back(length);"),
    ("(run - 1 - differing) / 2", "(run - differing) / 2"),
    ("(run - 1 - differing) / 2", "(run - 1 - differing) / 2 % 16"),
    ("while (shared & differing) shared--;", "if (shared & differing) shared--;"),
    ("while (shared & differing) shared--;", "shared &= ~differing;"),
    ("marked < emptyBoxes", "marked <= emptyBoxes"),
    ("marked < shortest", "marked > shortest"),
    ("(shortest < 0 || marked < shortest)", "shortest < 0"),
];

const PLAIN: &str = "class TheXGame:
    def firstMove(self, board):
        runs = [len(run) for run in board.split('X') if run]
        total, best = 0, 99
        for run in runs:
            total ^= run
        for run in runs:
            for length in range(1, run + 1):
                for left in range(run - length + 1):
                    right = run - length - left
                    if total ^ run ^ left ^ right == 0 and length < sum(runs):
                        best = min(best, length)
        return -1 if best == 99 else best
";

const PLAIN_MUTANTS: [(&str, &str); 18] = [
    ("board.split", "board[:49].split"),
    ("board.split", "board[-49:].split"),
    ("board.split", "board[:32].split"),
    ("board.split", "board.replace('XXX', 'X-X').split"),
    ("if run]", "if run][:24]"),
    ("if run]", "if 0 < len(run) < 50]"),
    (
        "[len(run) for run in board.split('X') if run]",
        "{len(run) for run in board.split('X') if run}",
    ),
    ("runs:\n            for length", "[max(runs)]:\n            for length"),
    ("runs:\n            for length", "sorted(runs)[-2:]:\n            for length"),
    ("runs:\n            for length", "runs[:8]:\n            for length"),
    ("runs:\n            for length", "runs[-8:]:\n            for length"),
    ("range(1, run + 1)", "range(1, run)"),
    ("range(1, run + 1)", "range(1, min(run, 18) + 1)"),
    ("range(1, run + 1)", "range(1, min(run, len(board) // 3 + 1) + 1)"),
    ("range(run - length + 1)", "range(min(run - length, 15) + 1)"),
    ("range(run - length + 1)", "(0, (run - length) // 2)"),
    ("left ^ right == 0", "(left + right) == 0"),
    ("length < sum(runs)", "len(runs) > 1"),
];

#[test]
#[ignore = "needs a C++ compiler and Python"]
fn the_first_200_boards_catch_every_mutant() {
    let dir = TestDir::new();
    dir.write("200", dir.check(&["--list-boards", "200"]).stdout);
    for (name, right, mutants) in
        [("a.cpp", SUBMISSION, &SUBMISSION_MUTANTS[..]), ("a.py", PLAIN, &PLAIN_MUTANTS)]
    {
        let verdict = |text: &str| -> Value {
            dir.write(name, text).check(&[name, "--json", "--boards", "200"]).json()["verdict"]
                .take()
        };
        assert_eq!(verdict(right), "accepted");
        let survives = |(line, changed): &&(&str, &str)| {
            assert_eq!(right.matches(line).count(), 1, "{line}");
            verdict(&right.replace(line, changed)) != "wrong_answer"
        };
        let survivors: Vec<_> = mutants.iter().filter(survives).collect();
        assert!(survivors.is_empty(), "{survivors:?}");
    }
}
