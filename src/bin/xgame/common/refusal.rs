//! Refusing a bad board or move. The message goes to standard error. With `--json`, `object` is
//! printed in place of the answer.

use std::fmt::Display;

use serde::Serialize;

use crate::common::{
    exit::{self, Exit},
    json,
};

/// For the only board of a command.
pub fn print(
    message: impl Display,
    object: &impl Serialize,
    as_json: bool,
) -> anyhow::Result<Exit> {
    exit::report_error(message);
    if as_json {
        json::print(object)?;
    }
    Ok(Exit::Rejected)
}

/// For one board of many, which gets a line of `output` in text too.
pub fn push_line(
    output: &mut Vec<u8>,
    message: impl Display,
    object: &impl Serialize,
    as_json: bool,
) {
    exit::report_error(message);
    if as_json {
        json::push_line(output, object);
    } else {
        output.extend(b"error\n");
    }
}
