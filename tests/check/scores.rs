//! `--score`: marks for a class.

use serde_json::{Value, json};

use crate::{
    solutions::{Language, cpp, java, per_language, python, right_ones},
    test_dir::{FEW, RIGHT, TestDir},
};

#[test]
fn a_score_counts_the_first_200_boards_and_does_not_stop_at_a_failure() {
    let ran = TestDir::new().judge_script("echo -1", &["--score"]);
    let scored = json!({
        "verdict": "wrong_answer", "board": "---", "expected": 1, "got": -1, "smallest": true,
        "boards_run": 200, "boards_fresh": 200, "boards_total": 200,
        "boards_passed": 51, "faults": {"wrong_answer": 149},
    });
    assert_eq!((ran.code, ran.json()), (1, scored));
}

#[test]
fn a_score_is_one_line_with_the_count_of_each_kind_of_fault() {
    let dir = TestDir::new();
    dir.write("five", "-\n--\n---\n----\n-----").write("right", RIGHT);
    dir.write("mixed", "read -r board; [ $board = -- ] && exit 3; echo 1");
    let mixed = "2 of 5: wrong answer on 2, runtime error on 1\n";
    for (command, code, line) in [("sh right", 0, "5 of 5\n"), ("sh mixed", 1, mixed)] {
        for flags in [&[][..], &["--fresh"]] {
            let ran = dir
                .check(&[&["--command", command, "--score", "--boards", "five"], flags].concat());
            assert_eq!((ran.code, &*ran.stdout), (code, line), "{ran:?}");
        }
    }
}

#[test]
#[ignore = "waits for a time limit"]
fn boards_that_the_budget_does_not_reach_are_shown_as_not_judged() {
    let flags = ["--command", "sleep 600", "--score", "--budget", "1", "--time-limit", "1.5"];
    let ran = TestDir::new().check(&flags);
    let line = "0 of 200: time limit exceeded on 1, 199 not judged (raise --budget)\n";
    assert_eq!((ran.code, &*ran.stdout), (1, line));
}

per_language!(a_score_ranks_a_near_miss_above_a_constant_answer: cpp, python);
fn a_score_ranks_a_near_miss_above_a_constant_answer(language: Language) {
    let dir = TestDir::new();
    let right = language.among(right_ones()).remove(0);
    let constant = language.among([cpp("best = -1;"), python("best = -1")]).remove(0);
    let [tie, same] = ["tie", "same"].map(|name| format!("{name}-{}", right.file()));
    dir.write(&tie, right.text().replace("length < empty", "length <= empty"));
    let ran = dir.write(&same, constant.text()).check(&["--score", &same, &tie]);
    let lines =
        format!("{same}  51 of 200: wrong answer on 149\n{tie}   181 of 200: wrong answer on 19\n");
    assert_eq!((ran.code, ran.stdout), (1, lines));
}

#[test]
#[ignore = "needs Java"]
fn a_java_score_goes_on_after_a_crash() {
    let ran =
        TestDir::new().report(&java("assert board.length() != 4;"), &[FEW, &["--score"]].concat());
    assert_eq!((ran.code, &*ran.stdout), (1, "2 of 3: runtime error on 1\n"));
}

per_language!(a_compile_error_or_a_missing_method_scores_0: cpp, java, python);
fn a_compile_error_or_a_missing_method_scores_0(language: Language) {
    let dir = TestDir::new();
    let right = language.among(right_ones()).remove(0);
    for text in [right.text().replace("best", "?"), right.text().replace("firstMove", "other")] {
        let ran =
            dir.write(right.file(), text).check(&[right.file(), "--score", "--boards", "few"]);
        assert_eq!((ran.code, &*ran.stdout), (1, "0 of 3: compile error\n"));
        let found: Value = dir.check(&[&[right.file(), "--score", "--json"], FEW].concat()).json();
        assert_eq!((&found["boards_passed"], &found["boards_total"]), (&json!(0), &json!(3)));
    }
}
