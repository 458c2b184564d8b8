//! Bytes to text, as they arrive.

pub use xgame::TextReader;
