//! Why the expected answer is right, and the solution's is not.

use xgame::{Board, Game};

use super::verdict::Fault;
use crate::{check::Options, common::picture::MOST_BOXES_DRAWN};

pub fn answer(board: &Board) -> String {
    let Some(opening) = board.shortest_winning_opening() else {
        return if board.nim_sum() == 0 {
            format!("No opening wins: the nim-sum is {}, and any move changes it.", nim_sum(board))
        } else {
            "No opening wins: the only one to nim-sum 0 ends the game, tied at 0 to 0.".into()
        };
    };
    let mut game = Game::new(board.clone());
    game.play(opening).expect("a winning opening is legal");
    format!(
        "Marking {} {opening} wins, as it leaves the nim-sum {}.{}",
        if opening.length() == 1 { "box" } else { "boxes" },
        nim_sum(game.board()),
        if opening.length() == 1 { "" } else { " No shorter opening does." },
    )
}

/// What to show as returned, and a sentence on what went wrong if there is more to say.
pub fn fault(fault: &Fault, board: &Board, options: &Options) -> (String, Option<String>) {
    let (seconds, megabytes) = (options.time_limit.as_secs_f64(), options.memory);
    let cause = match fault {
        Fault::WrongAnswer(Some(answer)) => return wrong_answer(answer, board),
        Fault::WrongAnswer(None) => "It ended without printing an answer.".into(),
        Fault::Time => format!("It was still running after {seconds} s."),
        Fault::Memory(None) => format!("It used more than {megabytes} MB, stack included."),
        Fault::Memory(Some(how)) => format!("It {how}, with a limit of {megabytes} MB."),
        Fault::Crash(how) => format!("It {how}."),
        Fault::Missing(what) => what.clone(),
    };
    ("nothing".into(), Some(cause))
}

fn wrong_answer(answer: &str, board: &Board) -> (String, Option<String>) {
    let Ok(number) = answer.parse::<i64>() else {
        let cause = match answer.contains('\n') {
            true => "It printed more than one line. Debug prints belong on standard error.",
            false => "The answer must be an integer.",
        };
        let escape = |c: char| if c.is_control() { c.escape_debug().to_string() } else { c.into() };
        return (answer.chars().map(escape).collect(), Some(cause.into()));
    };
    let is_worth_telling = number > 0 && board.first_move().is_some();
    let cause = (is_worth_telling && board.boxes() <= MOST_BOXES_DRAWN).then(|| {
        match board.winning_openings().any(|opening| opening.length() as i64 == number) {
            true => format!("An opening of length {number} wins too, but is not the shortest."),
            false => format!("No opening of length {number} wins."),
        }
    });
    (number.to_string(), cause)
}

/// Such as "3 ^ 2 ^ 1 = 0".
fn nim_sum(board: &Board) -> String {
    const MOST_RUNS_LISTED: usize = 25;
    if board.runs().len() > MOST_RUNS_LISTED {
        return board.nim_sum().to_string();
    }
    let lengths: Vec<String> = board.runs().map(|run| run.length().to_string()).collect();
    format!("{} = {}", lengths.join(" ^ "), board.nim_sum())
}
