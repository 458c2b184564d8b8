//! The tables of the report.

use std::collections::BTreeMap;

use xgame::{Board, Game, Move, Player, Run, Score, Turn, study::Outcome};

use super::{
    analysis::GameAnalysis,
    words::{NumberWriter, ROWS_AT_EACH_END, is_shown, style_of},
};
use crate::common::{
    picture::{self, BAD, MOST_BOXES_DRAWN, STRONG},
    table::table,
};

/// On a board with more runs than this, pairs of equal runs are left out, since they cancel.
const MOST_RUNS_LISTED: usize = 16;

pub fn nim_sum(board: &Board) -> String {
    let longest = board.runs().map(|run| run.length()).max().unwrap_or(1);
    let digits = longest.ilog2() as usize + 1;
    let row = |label, number: usize| vec![label, number.to_string(), format!("{number:0digits$b}")];

    let runs = listed_runs(board);
    let shown = runs.iter().enumerate().filter(|&(index, _)| is_shown(index, runs.len()));
    let mut rows: Vec<_> =
        shown.map(|(_, &run)| row(Move::from(run).to_string(), run.length())).collect();
    let (hidden, paired) = (runs.len() - rows.len(), board.runs().len() - runs.len());
    let strong = |cell| format!("{STRONG}{cell}{STRONG:#}");
    rows.push(row("nim-sum".into(), board.nim_sum()).into_iter().map(strong).collect());

    let mut text = with_gap(table(&["run", ">length", ">binary"], rows), hidden, "runs");
    if paired > 0 {
        text += &format!("  ({paired} more runs cancel in pairs of equal length)\n");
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

/// Of a long line only the start is shown, since to play through the rest could take long.
pub fn line(game: &Game, line: &[Move], numbers: &mut NumberWriter) -> String {
    let mut game = game.clone();
    let shown = (0..line.len()).take_while(|&index| is_shown(index, line.len())).count();
    let rows = line[..shown].iter().map(|&chosen| {
        let board = drawing(game.board(), chosen);
        game.play(chosen).expect("the best line is legal");
        let turn = game.history().next_back().expect("a move was played");
        let totals = [Player::One, Player::Two].map(|player| game.score(player));
        let scores = [&turn.multiplier, &turn.points].into_iter().chain(totals);
        turn_row(&turn, board, scores.map(|score| numbers.plain(score)))
    });
    let headings =
        [">turn", ">player", "move", "board", ">multiplier", ">points", ">total 1", ">total 2"];
    with_gap(table(&headings, rows), line.len() - shown, "turns")
}

pub fn played(
    GameAnalysis { game, review, .. }: &GameAnalysis,
    numbers: &mut NumberWriter,
) -> String {
    let count = game.moves().len();
    // Walks in from both ends, so that the points of the hidden turns are never worked out.
    let shows = |turn: &Turn| is_shown(turn.number - 1, count);
    let first: Vec<Turn> = game.history().take_while(shows).collect();
    let last: Vec<Turn> =
        game.history().rev().take(count - first.len()).take_while(shows).collect();
    let hidden = count - first.len() - last.len();

    let mut board = Some(game.starting_board().clone()).filter(is_drawn);
    let known = |text: Option<String>| text.unwrap_or_else(|| "?".into());
    let rows = first.iter().chain(last.iter().rev()).map(|turn| {
        let judged = &review.moves[turn.number - 1];
        let drawn = board.as_ref().map_or(String::new(), |board| drawing(board, turn.played));
        board = board.take().and_then(|board| board.after(turn.played).ok());
        let note = judged.throw().map(|(before, after)| format!("{BAD}{before} to {after}{BAD:#}"));
        let cells = [
            numbers.plain(&turn.points),
            known(judged.margin.clone()),
            known(judged.best.map(|best| best.to_string())),
            known(judged.cost.clone()),
            note.unwrap_or_default(),
        ];
        turn_row(turn, drawn, cells)
    });
    let judgement = [">points", ">margin", "best", ">cost", "for that player"];
    let headings = [&[">turn", ">player", "move", "board"][..], &judgement].concat();
    with_gap(table(&headings, rows), hidden, "turns")
}

fn turn_row(turn: &Turn, board: String, rest: impl IntoIterator<Item = String>) -> Vec<String> {
    let start =
        [turn.number.to_string(), turn.player.number().to_string(), turn.played.to_string()];
    start.into_iter().chain([board]).chain(rest).collect()
}

/// Adds a line in place of the hidden rows of a long table, saying how many they are.
fn with_gap(mut table: String, hidden: usize, things: &str) -> String {
    if hidden > 0 {
        let above = table.split_inclusive('\n').take(1 + ROWS_AT_EACH_END).map(str::len).sum();
        table.insert_str(above, &format!("  ... {hidden} {things} not shown; see --json ...\n"));
    }
    table
}

pub fn all_moves(board: &Board, moves: &[(Move, Score)], numbers: &mut NumberWriter) -> String {
    let rows = moves.iter().map(|(chosen, margin)| {
        let outcome = Outcome::of(margin);
        let style = style_of(outcome);
        let word = format!("{style}{outcome}{style:#}");
        vec![chosen.to_string(), drawing(board, *chosen), numbers.signed(margin), word]
    });
    table(&["move", "board", ">margin", "for Player 1"], rows)
}

fn is_drawn(board: &Board) -> bool {
    board.boxes() <= MOST_BOXES_DRAWN
}

fn drawing(board: &Board, chosen: Move) -> String {
    if is_drawn(board) { picture::with_move(board, chosen) } else { String::new() }
}
