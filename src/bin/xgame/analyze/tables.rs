//! The tables of the report.

use std::collections::BTreeMap;

use xgame::{Board, Game, Move, Player, Run, Score, study::Outcome};

use super::{
    analysis::Analysis,
    report::{signed, style_of},
};
use crate::common::{
    picture::{self, BAD, MOST_BOXES_DRAWN, STRONG},
    table::table,
};

/// With more runs than this, those that cancel are left out.
const MOST_RUNS_LISTED: usize = 16;

pub fn nim_sum(board: &Board) -> String {
    let longest = board.runs().map(|run| run.length()).max().unwrap_or(1);
    let digits = longest.ilog2() as usize + 1;
    let row = |label, number: usize| vec![label, number.to_string(), format!("{number:0digits$b}")];

    let mut rows: Vec<_> = listed_runs(board)
        .iter()
        .map(|&run| row(Move::from(run).to_string(), run.length()))
        .collect();
    let left_out = board.runs().len() - rows.len();
    let strong = |cell| format!("{STRONG}{cell}{STRONG:#}");
    rows.push(row("nim-sum".into(), board.nim_sum()).into_iter().map(strong).collect());

    let mut text = table(&["run", ">length", ">binary"], rows);
    if left_out > 0 {
        text += &format!("  ({left_out} more runs cancel in pairs of equal length)\n");
    }
    text
}

fn listed_runs(board: &Board) -> Vec<Run> {
    if board.runs().len() <= MOST_RUNS_LISTED {
        return board.runs().collect();
    }
    let mut unpaired = BTreeMap::new();
    for run in board.runs() {
        if unpaired.remove(&run.length()).is_none() {
            unpaired.insert(run.length(), run);
        }
    }
    unpaired.into_values().collect()
}

pub fn line(game: &Game, line: &[Move]) -> String {
    let mut game = game.clone();
    let rows = line.iter().map(|&chosen| {
        let mut row =
            vec![game.turn().to_string(), game.mover().number().to_string(), chosen.to_string()];
        row.push(drawing(game.board(), chosen));
        row.extend([game.multiplier(), game.points_for(chosen)].map(|score| score.to_string()));
        game.play(chosen).expect("the best line is legal");
        row.extend([Player::One, Player::Two].map(|player| game.score(player).to_string()));
        row
    });
    let headings =
        [">turn", ">player", "move", "board", ">multiplier", ">points", ">total 1", ">total 2"];
    table(&headings, rows)
}

pub fn played(analysis: &Analysis) -> String {
    let mut game = Game::new(analysis.game.starting_board().clone());
    let known = |text: Option<String>| text.unwrap_or_else(|| "?".into());
    let rows = analysis.played.iter().map(|reviewed| {
        let turn = &reviewed.turn;
        let board = drawing(game.board(), turn.played);
        game.play(turn.played).expect("it was played before");
        let note = reviewed
            .outcomes()
            .filter(|(before, after)| after < before)
            .map_or(String::new(), |(before, after)| {
                format!("{BAD}{} to {}{BAD:#}", before, after)
            });
        vec![
            turn.number.to_string(),
            turn.player.number().to_string(),
            turn.played.to_string(),
            board,
            turn.points.to_string(),
            known(reviewed.after.margin().map(signed)),
            known(reviewed.best().map(|best| best.to_string())),
            known(reviewed.cost().map(|cost| cost.to_string())),
            note,
        ]
    });
    table(
        &[
            ">turn",
            ">player",
            "move",
            "board",
            ">points",
            ">margin",
            "best",
            ">cost",
            "for that player",
        ],
        rows,
    )
}

pub fn all_moves(board: &Board, moves: &[(Move, Score)]) -> String {
    let rows = moves.iter().map(|(chosen, margin)| {
        let outcome = Outcome::of(margin);
        let style = style_of(outcome);
        let word = format!("{style}{}{style:#}", outcome);
        vec![chosen.to_string(), drawing(board, *chosen), signed(margin), word]
    });
    table(&["move", "board", ">margin", "for Player 1"], rows)
}

fn drawing(board: &Board, chosen: Move) -> String {
    if board.boxes() <= MOST_BOXES_DRAWN {
        picture::with_move(board, chosen)
    } else {
        String::new()
    }
}
