//! The progress bar, drawn only when standard error is a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::common::picture;

pub struct Progress(ProgressBar);

impl Progress {
    pub fn start() -> Self {
        let bar = ProgressBar::no_length();
        bar.set_style(style("{spinner} Building"));
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(100));
        }
        Self(bar)
    }

    pub fn begin(&self, boards: usize, failing_boxes: Option<usize>) {
        self.0.set_message(match failing_boxes {
            None => "Checking".to_owned(),
            Some(boxes) => format!("Fails on {}; trying fewer", picture::boxes(boxes)),
        });
        self.0.set_position(0);
        self.0.set_length(boards as u64);
        self.0.set_style(style("{msg} {wide_bar} {human_pos}/{human_len} {elapsed}"));
    }

    pub fn advance(&self, boards: usize) {
        self.0.inc(boards as u64);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the template is valid")
}
