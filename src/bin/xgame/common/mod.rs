//! What the commands share.

pub mod args;
pub mod exit;
pub mod input;
pub mod interrupt;
pub mod json;
pub mod picture;
pub mod refusal;
pub mod table;
