//! A long search shows how it is going, and listens for Ctrl-C.

use std::{
    ops::ControlFlow,
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use xgame::Progress;

use crate::common::interrupt;

const QUIET_FOR: Duration = Duration::from_secs(1);

/// Draws on standard error, if that is a terminal, until it is dropped.
pub fn monitor() -> impl FnMut(Progress) -> ControlFlow<()> + Send {
    let (start, mut line) = (Instant::now(), None);
    move |progress| {
        if start.elapsed() > QUIET_FOR {
            line.get_or_insert_with(progress_line).set_position(progress.positions);
        }
        if interrupt::happened() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

fn progress_line() -> ProgressBar {
    let template = "Searching: {human_pos} positions in {elapsed}. Ctrl-C shows what is known.";
    ProgressBar::no_length()
        .with_style(ProgressStyle::with_template(template).expect("the template is valid"))
        .with_elapsed(QUIET_FOR)
        .with_finish(ProgressFinish::AndClear)
}
