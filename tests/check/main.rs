//! `xgame check`, as its users run it.
#![cfg(any(target_os = "linux", target_os = "macos"))]

mod calls;
mod cleanup;
mod commands;
mod desk;
mod limits;
#[path = "../support/program.rs"]
mod program;
mod saved_files;
mod solutions;
mod state;
mod verdicts;
