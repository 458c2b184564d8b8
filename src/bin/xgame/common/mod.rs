//! What the commands share.

pub mod args;
pub mod decode;
pub mod exit;
pub mod interrupt;
pub mod json;
pub mod picture;
pub mod table;
