//! Python: building is a check of the syntax.

use std::{ffi::OsString, fs, os::unix::ffi::OsStringExt};

use anyhow::bail;

use super::{Build, Built, first_lines};
use crate::check::process::Invocation;

const ADVICE: &str = "install Python 3";

pub fn build(build: &mut Build, text: &str) -> anyhow::Result<Built> {
    let source = build.source;
    build.write("solution.txt", source.encode(text))?;
    let driver = build.write("xgame_driver.py", include_str!("../drivers/driver.py"))?;
    // -B leaves no bytecode files beside the user's modules.
    let arguments: [OsString; 4] =
        ["-B".into(), driver.into(), source.name.clone().into(), source.folder.clone().into()];
    // In the user's folder, since that is where a version manager chooses the interpreter.
    let check = Invocation::new("python3").with(&arguments).with(["check"]);
    let output = build.run_tool(check, ADVICE)?;
    let Ok(interpreter) = fs::read(build.folder.join("interpreter")) else {
        bail!("python3 does not work; {ADVICE}\n{}", first_lines(&output.lines));
    };
    Ok(match output.succeeded {
        true => Ok(Invocation::new(OsString::from_vec(interpreter)).with(arguments)),
        false => Err(first_lines(&output.lines)),
    })
}
