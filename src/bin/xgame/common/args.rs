//! Boards look like flags. This tells them apart before clap sees them.

use std::{
    ffi::{OsStr, OsString},
    io,
    path::Path,
    time::Duration,
};

use clap::Command;
use xgame::{Board, BoardError};

use crate::common::{
    exit::{self, Exit},
    json::BadBoard,
    refusal,
};

/// The name of the argument that holds a command's board.
const BOARD: &str = "board";

/// Rewrites the words of a command that takes a board as `flags -- board`.
pub fn protect_boards(cli: &Command, mut words: Vec<OsString>) -> Vec<OsString> {
    let takes_board = |command: &&Command| command.get_positionals().any(|a| a.get_id() == BOARD);
    let Some(command) = words.get(1).and_then(|name| cli.find_subcommand(name)).filter(takes_board)
    else {
        return words;
    };
    let mut boards = Vec::new();
    let mut rest = words.split_off(2).into_iter();
    while let Some(mut word) = rest.next() {
        if !is_flag(&word) {
            boards.push(word);
            continue;
        }
        // `--flag value` becomes `--flag=value`, so that clap takes a value that starts with `-`.
        let has_value = rest.as_slice().first().is_some_and(|next| !is_flag(next));
        if has_value && takes_value(command, &word) {
            word.extend([OsString::from("=")].into_iter().chain(rest.next()));
        }
        words.push(word);
    }
    if let Some(separator) = boards.iter().position(|word| word == "--")
        && boards.len() > 1
    {
        boards.remove(separator);
    }
    words.push("--".into());
    words.append(&mut boards);
    words
}

fn takes_value(command: &Command, flag: &OsStr) -> bool {
    let name = flag.to_str().and_then(|flag| flag.strip_prefix("--"));
    command
        .get_arguments()
        .any(|arg| name.is_some() && arg.get_long() == name && arg.get_action().takes_values())
}

/// Whether a word is meant as a flag and not as a board. Either may be mistyped: `--jsno` is a flag,
/// and `--o--` is a board.
fn is_flag(word: &OsStr) -> bool {
    let word = word.to_string_lossy();
    let name = word.split('=').next().unwrap_or_default();
    let stem = name.trim_start_matches('-');
    let letters = stem.chars().filter(|c| c.is_alphabetic() && !matches!(c, 'x' | 'X')).count();
    let boxes = stem.chars().filter(|c| matches!(c, '-' | 'x' | 'X')).count();
    let dashes = name.len() - stem.len();
    // A flag has at most two dashes, but three before a whole word is a likelier slip than a board.
    let most_dashes = if letters > 2 { 3 } else { 2 };
    (1..=most_dashes).contains(&dashes) && letters > boxes && !name.contains(char::is_whitespace)
}

/// Reads a BOARD argument.
pub fn board(word: &OsStr) -> Result<Board, BoardError> {
    if word == "-" && input_is_piped() {
        exit::report("note: - is the board of one empty box; standard input is not being read");
    }
    word.to_string_lossy().parse()
}

/// Ends a command whose BOARD argument is bad.
pub fn refuse_board(error: BoardError, as_json: bool) -> anyhow::Result<Exit> {
    refusal::print(error, &BadBoard::from(error), as_json)
}

/// Suggests `--file` if a refused BOARD is the name of a file.
pub fn suggest_file(word: &OsStr) {
    if Path::new(word).is_file() {
        exit::report(format_args!("note: to read boards from it, write --file {}", word.display()));
    }
}

/// Reads the value of a SECONDS flag.
pub fn seconds(text: &str) -> Result<Duration, String> {
    const A_YEAR: f64 = 365.0 * 86_400.0;
    match text.parse::<f64>() {
        Ok(seconds) if seconds > 0.0 && seconds <= A_YEAR => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("give a number of seconds above 0 and up to a year, such as 60 or 0.5".into()),
    }
}

#[cfg(unix)]
fn input_is_piped() -> bool {
    use std::os::{fd::AsFd, unix::fs::FileTypeExt};
    // Terminals and /dev/null are both character devices.
    let input = io::stdin().as_fd().try_clone_to_owned().map(std::fs::File::from);
    input.and_then(|file| file.metadata()).is_ok_and(|data| !data.file_type().is_char_device())
}

#[cfg(not(unix))]
fn input_is_piped() -> bool {
    !io::IsTerminal::is_terminal(&io::stdin())
}
