//! The analysis for a person.

use xgame::{
    Board, Move, Player, Stopped,
    study::{Caveat, Reason},
};

use super::{
    analysis::GameAnalysis,
    tables,
    words::{MOST_DIGITS_IN_TEXT, NumberWriter, style_of, why_stopped},
};
use crate::common::picture::{self, FAINT, MOST_BOXES_DRAWN, STRONG, UNSURE};

const TEXT_WIDTH: usize = 78;

pub fn report(analysis: &GameAnalysis) -> String {
    let game = &analysis.game;
    let numbers = &mut analysis.review.numbers.clone();
    let section = |title: &str, body: String| format!("{STRONG}{title}{STRONG:#}\n{body}");
    let mut parts = vec![boards(analysis), summary(analysis, numbers)];
    parts.extend(analysis.stopped.map(stopped));
    if !game.moves().is_empty() {
        let table = tables::played(analysis, numbers);
        parts.push(section("Moves played", table + &turning_point(analysis)));
    }
    if !game.is_over() {
        parts.push(section("Why", why(analysis, numbers)));
        if let Some(line) = &analysis.best_line {
            parts.push(section("Best line", tables::line(game, line, numbers)));
        }
        parts.extend(analysis.all_moves.as_ref().map(|found| match found {
            Ok(moves) => {
                let title = format!("Every move, best for {} first", game.mover());
                section(&title, tables::all_moves(game.board(), moves, numbers))
            }
            Err(reason) => {
                let text = format!("The list is left out: {}.", why_stopped(*reason));
                section("Every move", wrapped(&text, "  "))
            }
        }));
    }
    if numbers.has_shortened {
        parts.push(format!(
            "Numbers of more than {MOST_DIGITS_IN_TEXT} digits are shortened; see --json.\n"
        ));
    }
    parts.join("\n")
}

fn why(GameAnalysis { game, reason, .. }: &GameAnalysis, numbers: &mut NumberWriter) -> String {
    if let Reason::LastMove { caveat: Some(Caveat::Behind { by, .. }), .. } = reason {
        numbers.note(by);
    }
    tables::nim_sum(game.board()) + "\n" + &wrapped(&reason.to_string(), "  ")
}

/// The board under its box numbers, and the moves that matter drawn on it.
fn boards(analysis: &GameAnalysis) -> String {
    let (game, start) = (&analysis.game, analysis.game.starting_board());
    let is_drawn = start.boxes() <= MOST_BOXES_DRAWN;
    let row = |label: &str, content: String| format!("{FAINT}{label:<26}{FAINT:#}{content}\n");
    let move_row = |label: &str, board: &Board, chosen: Move| {
        let drawing =
            if is_drawn { picture::with_move(board, chosen) + "  " } else { String::new() };
        row(label, format!("{drawing}{chosen}"))
    };
    let board_row = |label, board: &Board| {
        let counts = format!("{}, {} empty", picture::boxes(board.boxes()), board.empty_boxes());
        row(label, if is_drawn { board.to_string() } else { counts })
    };

    let mut text = if is_drawn { row("", picture::ruler(start.boxes())) } else { String::new() };
    text += &board_row("Board", start);
    let shortest = start.shortest_winning_opening();
    text.extend(shortest.map(|opening| move_row("Shortest winning opening", start, opening)));
    let best = analysis.best_opening().filter(|&best| Some(best) != shortest);
    text.extend(best.map(|opening| move_row("Best opening", start, opening)));
    if !game.moves().is_empty() {
        text += &board_row(&format!("After turn {}", game.moves().len()), game.board());
        if let Some(winning) = analysis.winning_move() {
            text += &move_row(&format!("{} wins with", game.mover()), game.board(), winning);
        }
    }
    text
}

fn summary(analysis: &GameAnalysis, numbers: &mut NumberWriter) -> String {
    let GameAnalysis { game, evaluation, .. } = analysis;
    let mut text = match evaluation.outcome() {
        Some(outcome) => {
            let style = style_of(outcome);
            let when = if game.is_over() { "The game is over" } else { "With best play" };
            format!("{when}: {style}a {outcome} for Player 1{style:#}")
        }
        None => format!("With best play: {UNSURE}the outcome is not known{UNSURE:#}"),
    };
    text += &match evaluation.margin() {
        Some(margin) => format!(", margin {STRONG}{}{STRONG:#}.\n", numbers.signed(margin)),
        None => format!(
            ".\nProved bounds on the margin: at least {}, at most {}.\n",
            numbers.signed(evaluation.bounds.margin.start()),
            numbers.signed(evaluation.bounds.margin.end())
        ),
    };
    if let (Some(_), Some(sound)) = (evaluation.stopped, evaluation.bounds.sound_move) {
        let (mover, margin) = (game.mover(), &evaluation.bounds.margin);
        let (word, end) = match mover {
            Player::One => ("least", margin.start()),
            Player::Two => ("most", margin.end()),
        };
        text += &format!(
            "With the move {sound}, {mover} makes it at {word} {}.\n",
            numbers.signed(end)
        );
    }
    text + &match game.starting_board().first_move() {
        Some(length) => format!("The contest's answer: {STRONG}{length}{STRONG:#}.\n"),
        None => format!("The contest's answer: {STRONG}-1{STRONG:#}, as no opening wins.\n"),
    }
}

fn stopped(reason: Stopped) -> String {
    let advice = if reason == Stopped::Time { " Raise --time-limit for the rest." } else { "" };
    let why = why_stopped(reason);
    let text = format!("Partial analysis: {why}. All that is shown is proved.{advice}");
    format!("{UNSURE}{}{UNSURE:#}\n", wrapped(&text, "").trim_end())
}

fn turning_point(GameAnalysis { game, review, .. }: &GameAnalysis) -> String {
    let thrown = review.turning_point.and_then(|(index, player)| {
        Some((index + 1, player, game.moves()[index], review.moves[index].throw()?))
    });
    let is_all_known = review.moves.iter().all(|judged| judged.threw_game().is_some());
    let sentence = match thrown {
        None if is_all_known => "No move threw the game away.".into(),
        None => "Whether a move threw the game away is not known.".into(),
        Some((turn, player, played, (before, after))) => format!(
            "{player} threw the game away on turn {turn}: the move {played} turned a {before} \
             into a {after}.{}",
            if is_all_known { "" } else { " What some other moves did is not known." }
        ),
    };
    format!("\n{}", wrapped(&sentence, "  "))
}

fn wrapped(text: &str, indent: &str) -> String {
    let options =
        textwrap::Options::new(TEXT_WIDTH).initial_indent(indent).subsequent_indent(indent);
    textwrap::fill(text, options.word_splitter(textwrap::WordSplitter::NoHyphenation)) + "\n"
}
