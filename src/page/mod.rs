//! The page's questions and their answers, for the server and the worker alike.
//!
//! A question is a name and a query string, such as `position` and `board=----&moves=2`. It carries
//! the whole game, so nothing is kept between questions. An answer is JSON. The page ships with
//! this module, so names and fields change freely.
//!
//! This is also built as WebAssembly, so it may use no clock, no thread and no randomness.

mod analysis;
mod asked_game;
mod error;
mod position;
mod puzzle;

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use analysis::{AnalysisAnswer, ReviewAnswer};
use asked_game::AskedGame;
pub use error::QuestionError;
use position::PositionAnswer;
use puzzle::PuzzleAnswer;

use crate::{
    Board, Solver, Stopped,
    study::{self, Level},
};

/// The bytes for the solver's table, which is a cache: no answer depends on it.
pub const MEMORY: usize = 64 << 20;
const MOST_BOXES: usize = 64;

pub type PendingSearch = Box<dyn FnOnce(&mut Solver) -> Result<String, QuestionError> + Send>;

pub enum PageAnswer {
    Ready(String),
    /// The answer needs a search. The caller chooses where that runs, and within what limits.
    AfterSearch(PendingSearch),
}

#[derive(Deserialize)]
struct Size {
    boxes: usize,
}

#[derive(Deserialize)]
struct Strength {
    level: Level,
}

#[derive(Deserialize)]
struct PuzzleLevel {
    /// Without one, the set has puzzles of every level.
    level: Option<u8>,
}

/// `given_board` is the one on the command line. Any random choice follows from `seed`.
pub fn ask(
    name: &str,
    query: &str,
    given_board: Option<&Board>,
    seed: u64,
) -> Result<PageAnswer, QuestionError> {
    let line = || AskedGame::read(query);
    Ok(match name {
        "given-board" => ready(given_board),
        "random-board" => ready(random_board(fields(query)?, seed)?),
        "puzzle-boards" => ready(puzzle_boards(fields(query)?, seed)?),
        "puzzle" => ready(PuzzleAnswer::of(&line()?.whole)),
        // Bad text is no error here: what is wrong with it is the answer.
        "validity" => ready(line().map(|line| line.whole.starting_board().clone())),
        "position" => ready(PositionAnswer::from(&line()?)),
        "review" => search(line()?, |line, solver| ReviewAnswer::of(&line.whole, solver)),
        "analysis" => search(line()?, AnalysisAnswer::of),
        "reply" => {
            let (line, Strength { level }) = (line()?, fields(query)?);
            search(line, move |line, solver| level.choose(&line.shown, solver, seed))
        }
        _ => return Err(QuestionError::not_found()),
    })
}

pub fn check_size(board: &Board) -> Result<(), String> {
    if board.boxes() <= MOST_BOXES {
        return Ok(());
    }
    Err(format!(
        "the page takes up to {MOST_BOXES} boxes, and this board has {}; \
         for larger boards, use xgame analyze",
        board.boxes()
    ))
}

pub fn json(answer: impl Serialize) -> String {
    serde_json::to_string(&answer).expect("every answer has a JSON form")
}

fn fields<T: DeserializeOwned>(query: &str) -> Result<T, QuestionError> {
    serde_urlencoded::from_str(query).map_err(QuestionError::bad_request)
}

fn ready(answer: impl Serialize) -> PageAnswer {
    PageAnswer::Ready(json(answer))
}

fn search<T: Serialize>(
    line: AskedGame,
    find: impl FnOnce(&AskedGame, &mut Solver) -> Result<T, Stopped> + Send + 'static,
) -> PageAnswer {
    PageAnswer::AfterSearch(Box::new(move |solver| Ok(json(find(&line, solver)?))))
}

fn random_board(Size { boxes }: Size, seed: u64) -> Result<Board, QuestionError> {
    let board = (boxes <= MOST_BOXES).then(|| study::random_board(boxes, seed)).flatten();
    board.ok_or_else(|| {
        QuestionError::bad_request(format!("a random board has 3 to {MOST_BOXES} boxes"))
    })
}

fn puzzle_boards(
    PuzzleLevel { level }: PuzzleLevel,
    seed: u64,
) -> Result<Vec<Board>, QuestionError> {
    let Some(level) = level else { return Ok(study::puzzle::mixed_set(seed)) };
    study::puzzle::set(level, seed).ok_or_else(|| {
        QuestionError::bad_request(format!("the levels are 1 to {}", study::puzzle::LEVELS))
    })
}
