//! Python: building is a check of the syntax.

use std::{ffi::OsString, fs, os::unix::ffi::OsStringExt};

use anyhow::{Context, bail};

use super::{Build, Built, first_lines, python_helpers};
use crate::check::{compile_error::CompileError, process::Invocation, worker::ToolEnd};

const ADVICE: &str = "install Python 3";
/// The driver's exit code for code that does not compile. Python's own failures give others.
const SYNTAX_ERROR: i32 = 65;

pub fn build(build: &mut Build, code: &[u8]) -> anyhow::Result<Built> {
    let source = build.source;
    build.write("__xgame_solution.py", code)?;
    let driver = build.write("__xgame_driver.py", include_str!("../drivers/driver.py"))?;
    let encoding = if source.has_own_encoding { "" } else { "utf-8" };
    let other_solutions = python_helpers::other_solutions(source).join("/");
    let far_folders = python_helpers::far_folders(source, code);
    let driver_for = |job: &str, interpreter: OsString| {
        // -B leaves no bytecode files beside the user's modules.
        let python = Invocation::new(interpreter).with(["-B"]).with([&driver]);
        let python = python.with([job, &source.name, encoding, &other_solutions]);
        python.with(&source.home.near).with(["--"]).with(&far_folders)
    };
    // This runs in the user's folder, where a version manager chooses the right interpreter.
    let output = build.run_tool(driver_for("check", "python3".into()), ADVICE)?;
    let messages = first_lines(&output.lines);
    let interpreter = fs::read(build.folder.join("__xgame_interpreter"))
        .ok()
        .with_context(|| format!("python3 does not work; {ADVICE}\n{messages}"))?;
    match output.end {
        ToolEnd::Exited(0) => Ok(Ok(driver_for("answer", OsString::from_vec(interpreter)))),
        ToolEnd::Exited(SYNTAX_ERROR) | ToolEnd::OverLimit => {
            Ok(Err(CompileError::from_messages(source, &messages)))
        }
        _ => bail!(
            "python3 failed with no complaint about the code, so there is no verdict\n{messages}"
        ),
    }
}
