//! The progress bar. It is drawn only when standard error is a terminal, and goes when dropped.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::common::picture;

/// `label` says which of several submissions it is.
pub fn start(label: &str) -> ProgressBar {
    let bar = ProgressBar::no_length().with_style(style("{prefix}{spinner} Building"));
    bar.set_prefix(label.to_owned());
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(100));
    }
    bar
}

/// `failing_boxes` is the size of the failure in hand, if there is one.
pub fn start_checking(bar: &ProgressBar, boards: usize, failing_boxes: Option<usize>) {
    let stage = match failing_boxes {
        None => "Checking".to_owned(),
        Some(boxes) => format!("Fails on {}; trying fewer", picture::boxes(boxes)),
    };
    start_counting(bar, stage, boards);
}

pub fn start_marking(bar: &ProgressBar, boards: usize) {
    let stage = if boards == 1 { "Marking a board alone" } else { "Marking" };
    start_counting(bar, stage.to_owned(), boards);
}

fn start_counting(bar: &ProgressBar, stage: String, boards: usize) {
    bar.set_message(stage);
    bar.set_position(0);
    bar.set_length(boards as u64);
    bar.set_style(style("{prefix}{msg} {wide_bar} {human_pos}/{human_len} {elapsed}"));
    bar.force_draw();
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the template is valid")
}
