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
    pub stream: InputStream,
    /// What to say when a read fails.
    pub failure: String,
    /// Whether a person is typing the boards at a terminal.
    pub is_typed: bool,
}

impl Input {
    /// Opens the file, or else standard input. If that is a terminal, says what to type.
    pub fn open(path: Option<&Path>) -> anyhow::Result<Self> {
        if let Some(path) = path {
            let failure = format!("cannot read {}", path.display());
            let file = File::open(path).context(failure.clone())?;
            return Ok(Self { stream: InputStream::File(file), failure, is_typed: false });
        }
        let is_typed = io::stdin().is_terminal();
        if is_typed {
            let end = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
            exit::report(format_args!("Type a board a line, such as X---X-X-. {end} ends."));
        }
        let failure = "cannot read standard input".into();
        Ok(Self { stream: InputStream::Standard, failure, is_typed })
    }

    /// A second handle to the input, which shares its position. It may be a pipe or a terminal.
    #[cfg(unix)]
    pub fn file(&self) -> Option<File> {
        use std::os::fd::AsFd;
        match &self.stream {
            InputStream::File(file) => file.try_clone().ok(),
            InputStream::Standard => io::stdin().as_fd().try_clone_to_owned().ok().map(File::from),
        }
    }
}

pub enum InputStream {
    File(File),
    Standard,
}

impl Read for InputStream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::File(file) => file.read(buffer),
            Self::Standard => io::stdin().read(buffer),
        }
    }
}
