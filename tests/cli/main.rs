//! The program, as its users run it.

#[path = "../support/boards.rs"]
#[allow(dead_code)]
mod boards;
#[path = "../support/program.rs"]
mod program;

mod analyze;
mod analyze_batch;
mod analyze_limits;
mod manual;
mod play;
mod solve;

use program::{Ran, finish, program, xgame, xgame_with_input};
