//! Python: building is a check of the syntax.

use std::{ffi::OsString, fs, os::unix::ffi::OsStringExt};

use anyhow::bail;

use super::{Build, Built, first_lines};
use crate::check::process::Invocation;

const ADVICE: &str = "install Python 3";

pub fn build(build: &mut Build, code: &[u8]) -> anyhow::Result<Built> {
    let source = build.source;
    build.write("__xgame_solution.py", code)?;
    let driver = build.write("__xgame_driver.py", include_str!("../drivers/driver.py"))?;
    let encoding = if source.is_transcoded { "utf-8" } else { "" };
    // -B leaves no bytecode files beside the user's modules.
    let python = Invocation::new("python3").with(["-B"]).with([&driver]).with([&source.name]);
    let python = python.with([&source.folder]).with([encoding]);
    // This runs in the user's folder, where a version manager chooses the right interpreter.
    let output = build.run_tool(python.clone().with(["check"]), ADVICE)?;
    let Ok(interpreter) = fs::read(build.folder.join("__xgame_interpreter")) else {
        bail!("python3 does not work; {ADVICE}\n{}", first_lines(&output.lines));
    };
    Ok(match output.succeeded {
        true => Ok(Invocation { executable: OsString::from_vec(interpreter), ..python }),
        false => Err(first_lines(&output.lines)),
    })
}
