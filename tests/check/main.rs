//! `xgame check`, as its users run it.
#![cfg(any(target_os = "linux", target_os = "macos"))]

mod calls;
mod classes;
mod cleanup;
mod commands;
mod compilers;
mod confinement;
mod cores;
mod doubts;
mod folders;
mod limits;
mod listing;
mod mutants;
mod neighbours;
mod no_marks;
mod other_systems;
mod own_failures;
#[path = "../support/program.rs"]
mod program;
mod reports;
mod saved_files;
mod scores;
mod solutions;
mod state;
mod test_dir;
mod verdicts;
