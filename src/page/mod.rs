//! The page's questions and their answers, for the server and the worker alike.
//!
//! A question is a name and a query string, such as `position` and `board=----&moves=2`. It carries
//! the whole game, so nothing is kept between questions. An answer is JSON. Released names and
//! fields must keep working.
//!
//! This is also built as WebAssembly, so it may use no clock, no thread and no randomness.

mod analysis;
mod line;
mod position;
mod refusal;

use crate::{
    Board, Solver, Stopped,
    study::{self, Level},
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use analysis::{Analysis, Review};
use line::Line;
use position::Position;
pub use refusal::Refusal;

pub const DEFAULT_BOARD: &str = "--------X-----X----X";
/// For the solver's table, which is a cache: no answer depends on it.
pub const MEMORY: usize = 64 << 20;
const MOST_BOXES: usize = 64;

pub type Search = Box<dyn FnOnce(&mut Solver) -> Result<String, Refusal> + Send>;

pub enum Answer {
    Ready(String),
    /// The caller chooses where it runs, and within what limits.
    AfterSearch(Search),
}

#[derive(Deserialize)]
struct Size {
    boxes: usize,
}

#[derive(Deserialize)]
struct Strength {
    level: Level,
}

/// Any random choice follows from `seed`.
pub fn ask(name: &str, query: &str, first_board: &Board, seed: u64) -> Result<Answer, Refusal> {
    let line = || Line::read(query);
    Ok(match name {
        "first-board" => ready(first_board),
        "random-board" => ready(random_board(fields(query)?, seed)?),
        // Asking whether typed text is a game is a good question, even when the answer is no.
        "validity" => ready(line().map(|line| line.whole.starting_board().clone())),
        "position" => ready(Position::from(&line()?)),
        "review" => search(line()?, |line, solver| Review::of(&line.whole, solver)),
        "analysis" => search(line()?, Analysis::of),
        "reply" => {
            let (line, Strength { level }) = (line()?, fields(query)?);
            search(line, move |line, solver| level.choose(&line.shown, solver, seed))
        }
        _ => return Err(Refusal::not_found()),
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

fn fields<T: DeserializeOwned>(query: &str) -> Result<T, Refusal> {
    serde_urlencoded::from_str(query).map_err(Refusal::bad_request)
}

fn ready(answer: impl Serialize) -> Answer {
    Answer::Ready(json(answer))
}

fn search<T: Serialize>(
    line: Line,
    find: impl FnOnce(&Line, &mut Solver) -> Result<T, Stopped> + Send + 'static,
) -> Answer {
    Answer::AfterSearch(Box::new(move |solver| Ok(json(find(&line, solver)?))))
}

fn random_board(Size { boxes }: Size, seed: u64) -> Result<Board, Refusal> {
    let board = (boxes <= MOST_BOXES).then(|| study::random_board(boxes, seed)).flatten();
    board.ok_or_else(|| Refusal::bad_request(format!("a random board has 3 to {MOST_BOXES} boxes")))
}
