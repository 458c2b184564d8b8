//! Reading boards from text. One grammar (`lines`) serves a single board, a list and a stream.

mod block;
mod boards;
#[cfg(feature = "encoding")]
mod decode;
mod error;
mod lines;
mod move_list;
mod scanner;
mod short;

pub use boards::{BoardReader, read_boards};
#[cfg(feature = "encoding")]
pub use decode::TextReader;
pub use error::{BoardError, BoardErrorKind};
pub use move_list::MoveListError;
pub use scanner::Scanner;
