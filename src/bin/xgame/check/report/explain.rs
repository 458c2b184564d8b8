//! Why the expected answer is right, and the solution's is not.

use xgame::{Board, Move};

use crate::{
    check::{Options, name::printable, verdict::SolutionFault},
    common::picture::MOST_BOXES_DRAWN,
};

pub const FORMAT: &str =
    "The format is one line for each board, with one integer and nothing else.";
const RULE: &str = "\
The nim-sum is the XOR (^) of the lengths of the runs, the stretches of empty boxes.
An opening wins exactly when it leaves nim-sum 0 and at least one empty box.";

/// The reason for the expected answer, which is the whole insight of the problem.
pub fn reason(board: &Board) -> String {
    let reason = match board.shortest_winning_opening() {
        Some(opening) => {
            let after = board.after(opening).expect("a winning opening is legal");
            format!("{} wins, as it leaves the nim-sum {}.", marking(opening), nim_sum(&after))
        }
        None if board.nim_sum() == 0 => {
            format!("No opening wins: the nim-sum is {}, and any move changes it.", nim_sum(board))
        }
        None => "No opening wins: the only one to nim-sum 0 ends the game, tied at 0 to 0.".into(),
    };
    format!("{RULE}\n{reason}")
}

/// What the expected answer means, with no word of why.
pub fn meaning(board: &Board) -> String {
    match board.shortest_winning_opening() {
        Some(opening) => format!("{} wins.", marking(opening)),
        None => "No opening wins.".into(),
    }
}

fn marking(opening: Move) -> String {
    format!("Marking {} {opening}", if opening.length() == 1 { "box" } else { "boxes" })
}

/// What to show as returned, and a sentence on what went wrong if there is more to say.
pub fn fault(fault: &SolutionFault, board: &Board, options: &Options) -> (String, Option<String>) {
    match fault {
        SolutionFault::WrongAnswer(Some(answer)) => {
            (escape(answer), wrong_answer(answer, board, options))
        }
        SolutionFault::JoinedAnswers(line) => {
            let cause = "Given this board twice, it printed both answers on one line.";
            (escape(line), Some(format!("{cause}\n{FORMAT}")))
        }
        _ => ("nothing".into(), Some(no_answer(fault, options))),
    }
}

/// A sentence on a fault that left the solution with no answer.
pub fn no_answer(fault: &SolutionFault, options: &Options) -> String {
    let seconds = options.time_limit.as_secs_f64();
    let megabytes = options.memory;
    match fault {
        SolutionFault::WrongAnswer(_) | SolutionFault::JoinedAnswers(_) => {
            format!("It ended without printing an answer.\n{FORMAT}")
        }
        SolutionFault::Time => format!("It took more than {seconds} s, counting all its threads."),
        SolutionFault::Memory(None) => format!("It used more than {megabytes} MB, stack included."),
        SolutionFault::Memory(Some(what)) => {
            format!("It threw {what}, with a limit of {megabytes} MB.")
        }
        SolutionFault::Crash(how) => format!("It {how}."),
        SolutionFault::CannotCall(why) | SolutionFault::PartlyLoaded(why) => {
            format!("It could not be called: {why}.")
        }
    }
}

fn wrong_answer(answer: &str, board: &Board, options: &Options) -> Option<String> {
    let Ok(number) = answer.parse::<i64>() else {
        return Some(if options.command.is_none() {
            "The answer must be an integer.".into()
        } else if answer.contains('\n') {
            format!(
                "It printed more than one line. Debug prints belong on standard error.\n{FORMAT}"
            )
        } else {
            format!("The answer must be an integer.\n{FORMAT}")
        });
    };
    let is_worth_telling = number > 0 && board.first_move().is_some();
    (is_worth_telling && board.boxes() <= MOST_BOXES_DRAWN).then(|| {
        match board.winning_openings().any(|opening| opening.length() as i64 == number) {
            true => format!("An opening of length {number} wins too, but is not the shortest."),
            false => format!("No opening of length {number} wins."),
        }
    })
}

/// The answer with single spaces, and with escapes for control characters.
pub fn escape(answer: &str) -> String {
    let words: Vec<&str> = answer.split(' ').filter(|word| !word.is_empty()).collect();
    printable(&words.join(" "))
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
