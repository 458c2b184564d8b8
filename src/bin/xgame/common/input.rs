//! Where a batch of boards comes from.

use std::{
    fs::File,
    io::{self, IsTerminal, Read},
    path::Path,
};

use anyhow::Context;

use crate::common::exit;

/// The file of `--file`, or standard input.
pub struct Input {
    pub source: Box<dyn Read>,
    /// What to say when a read fails.
    pub failure: String,
    pub is_typed: bool,
}

impl Input {
    /// Tells a person at a terminal what to type.
    pub fn open(path: Option<&Path>) -> anyhow::Result<Self> {
        if let Some(path) = path {
            let failure = format!("cannot read {}", path.display());
            let file = File::open(path).context(failure.clone())?;
            return Ok(Self { source: Box::new(file), failure, is_typed: false });
        }
        let is_typed = io::stdin().is_terminal();
        if is_typed {
            let end = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
            exit::report(format_args!("Type a board a line, such as X---X-X-. {end} ends."));
        }
        let failure = "cannot read standard input".into();
        Ok(Self { source: Box::new(io::stdin().lock()), failure, is_typed })
    }
}
