//! The progress bar. It is drawn only when standard error is a terminal, and goes when dropped.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::common::picture;

pub fn start() -> ProgressBar {
    let bar = ProgressBar::no_length().with_style(style("{spinner} Building"));
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(100));
    }
    bar
}

/// Starts to count `boards`. `failing_boxes` is the size of the failure in hand, if there is one.
pub fn restart(bar: &ProgressBar, boards: usize, failing_boxes: Option<usize>) {
    bar.set_message(match failing_boxes {
        None => "Checking".to_owned(),
        Some(boxes) => format!("Fails on {}; trying fewer", picture::boxes(boxes)),
    });
    bar.set_position(0);
    bar.set_length(boards as u64);
    bar.set_style(style("{msg} {wide_bar} {human_pos}/{human_len} {elapsed}"));
    bar.force_draw();
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the template is valid")
}
