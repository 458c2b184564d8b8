//! The progress bar, drawn only when standard error is a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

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

    pub fn begin(&self, task: String, boards: usize) {
        self.0.set_message(task);
        self.0.set_position(0);
        self.0.set_length(boards as u64);
        self.0.set_style(style("{msg} {wide_bar} {human_pos}/{human_len} {elapsed}"));
    }

    pub fn done(&self) -> usize {
        self.0.position() as usize
    }

    pub fn set_done(&self, boards: usize) {
        self.0.set_position(boards as u64);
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
