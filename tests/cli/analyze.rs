use serde_json::{Value, json};

use crate::xgame;

pub fn analyze(words: &[&str]) -> (i32, Value) {
    let ran = xgame(&[&["analyze", "--json"], words].concat());
    (ran.code, ran.json())
}

/// The report as one line, so that wrapping does not matter.
pub fn report(words: &[&str]) -> String {
    let ran = xgame(&[&["analyze"], words].concat());
    assert!(!ran.stdout.contains('\x1b') && ran.stderr.is_empty(), "{ran:?}");
    ran.stdout.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn the_contests_examples_have_their_margins_and_a_best_line_that_costs_nothing() {
    for (board, first_move, outcome, margin) in [
        ("X---X-X-", 1, "win", "5"),
        ("----", 2, "win", "1"),
        ("--XXX", -1, "tie", "0"),
        ("--", -1, "tie", "0"),
        ("--------X-----X----X", 3, "win", "13"),
        ("X-----X-------X---------X-----------", -1, "loss", "-99"),
    ] {
        let (code, found) = analyze(&[board]);
        assert_eq!((code, &found["board"]), (0, &json!(board)));
        assert_eq!(found["first_move"], first_move);
        assert_eq!([&found["outcome"], &found["margin"]], [outcome, margin]);
        assert_eq!((&found["stopped"], found.get("moves")), (&Value::Null, None));

        let line: Vec<String> = serde_json::from_value(found["best_line"].clone()).unwrap();
        let (_, ended) = analyze(&[board, "--moves", &line.join(","), "--all-moves"]);
        assert_eq!(ended["margin"], margin);
        assert_eq!([&ended["best_line"], &ended["moves"]], [&json!([]); 2]);
        let costs: Vec<_> =
            ended["played"].as_array().unwrap().iter().map(|it| &it["cost"]).collect();
        assert_eq!(costs, vec!["0"; line.len()]);
    }
}

#[test]
fn margins_past_2_to_the_53_are_exact() {
    // Every move is forced: 2 - 1 + 8 - 4 and so on, up to turn 60.
    let margin: i64 = (0..59).map(|doublings| -(-2i64).pow(doublings)).sum();
    assert_eq!(analyze(&[&"-X".repeat(60)]).1["margin"], margin.to_string());
}

#[test]
fn all_moves_are_best_first_for_the_mover_with_player_ones_margins() {
    let (_, found) = analyze(&["----", "--moves", "2", "--all-moves"]);
    let row = |chosen, margin| json!({"move": chosen, "margin": margin});
    assert_eq!(
        found["moves"],
        json!([row("3", "-3"), row("4", "-3"), row("3-4", "0"), row("1", "3")])
    );
}

#[test]
fn each_played_move_has_its_cost_and_the_last_throw_is_named() {
    let words = ["---", "--moves", "1, 2", "--moves", "3"];
    let row = |chosen, margin, best, cost, threw| json!({"move": chosen, "margin": margin, "best": best, "cost": cost, "threw_game": threw});
    let expected = [
        row("1", "-2", "2", "3", true),
        row("2", "1", "2-3", "3", true),
        row("3", "1", "3", "0", false),
    ];
    assert_eq!(analyze(&words).1["played"], json!(expected));
    assert!(report(&words).contains("Player 2 threw the game away on turn 2"));
    assert!(report(&["---", "--moves", "2"]).contains("No move threw the game away"));
}

#[test]
fn the_best_opening_is_drawn_only_when_it_is_not_the_shortest() {
    assert!(!report(&["----"]).contains("Best opening"));
    let both = "Shortest winning opening #-X--X--- 1 Best opening --X--X-#- 8";
    assert!(report(&["--X--X---"]).contains(both));
}

#[test]
fn the_explanation_knows_that_an_opening_must_leave_a_box() {
    let text = report(&["X--"]);
    assert!(text.contains("a tie for Player 1") && text.contains("makes it zero leaves no box"));
    assert!(!text.contains("gets the last move"));
    assert!(report(&["---"]).contains("leaves no box and only ties"));
}

#[test]
fn the_explanation_knows_a_lead_too_large_to_catch() {
    let text = report(&[&"-".repeat(22), "--moves", "1,2-21"]);
    assert!(text.contains("a loss for Player 1, margin -18"));
    assert!(text.contains("Player 2's lead of 20 is already too large to catch"));
    assert!(report(&["----", "--moves", "1,2-3"]).contains("so it is a tie"));
    assert!(report(&["---", "--moves", "1,2"]).contains("enough to overturn Player 2's lead of 1"));
}

#[test]
fn a_bad_board_or_move_is_named_with_its_reason() {
    for (moves, reason) in [
        ("1,1-2", r#"move 2, "1-2", is illegal: box 1 is already marked"#),
        ("5", "the board ends at box 4"),
        ("1-4,1", "already over"),
        ("1,,2", r#"move 2, "", is no move"#),
        ("-3", "written like 3 or 3-5"),
        ("0", "counted from 1"),
    ] {
        let ran = xgame(&["analyze", "----", "--moves", moves, "--json"]);
        assert!(ran.code == 1 && ran.stderr.contains(reason), "{ran:?}");
        assert!(ran.json()["error"].as_str().unwrap().contains(reason));
    }
    assert_eq!(xgame(&["analyze", "--o-"]).code, 1);
}

#[test]
fn wrong_calls_exit_with_2() {
    let values =
        ["--time-limit=-1", "--time-limit=nan", "--time-limit=1e99", "--memory=0", "--threads=0"];
    for flag in values.into_iter().chain(["--all-move", "--moves"]) {
        assert_eq!(xgame(&["analyze", "----", flag]).code, 2, "{flag}");
    }
    for words in [&["--runs=1", "-"][..], &["--file=Cargo.toml", "-"], &["--runs=1", "--file=a"]] {
        assert_eq!(xgame(&[&["analyze"], words].concat()).code, 2, "{words:?}");
    }
}

#[test]
fn the_runs_flag_gives_the_analysis_of_those_runs_one_mark_apart() {
    let (_, expected) = analyze(&["--------X-----X----"]);
    assert_eq!([&expected["runs"], &expected["nim_sum"]], [&json!([8, 5, 4]), &json!(9)]);
    for list in ["8,5,4", " 8, 5 ,4,", "[8,5,4]"] {
        assert_eq!(analyze(&["--runs", list]), (0, expected.clone()));
    }
    let (_, played) = analyze(&["X--XX-", "--moves", "2"]);
    assert_eq!([&played["runs"], &played["nim_sum"]], [&json!([2, 1]), &json!(3)]);
}

#[test]
fn a_forgotten_flag_is_suggested() {
    for (words, flag) in [
        (["analyze", "8,5,4"], "--runs 8,5,4"),
        (["analyze", "README.md"], "--file README.md"),
        (["solve", "README.md"], "--file README.md"),
    ] {
        let ran = xgame(&words);
        assert!(ran.code == 1 && ran.stderr.contains(flag), "{ran:?}");
    }
}

#[test]
fn a_bad_list_of_runs_exits_with_1_and_names_its_fault() {
    for (list, reason) in [
        ("", r#"run 1, "", is no length"#),
        ("3,0", r#"run 2, "0", is no length"#),
        ("3,,4", r#"run 2, """#),
        ("3 4", "with commas"),
        ("-3", "from 1 up"),
        ("500000,500000", "limit of 1000000 boxes"),
        ("18446744073709551615,1", "limit of 1000000 boxes"),
        ("99999999999999999999999", "limit of 1000000 boxes"),
    ] {
        let (code, found) = analyze(&["--runs", list]);
        assert!(code == 1 && found["error"].as_str().unwrap().contains(reason), "{found}");
    }
    assert_eq!(analyze(&["--runs", "500000,499999"]).1["outcome"], "win");
}
