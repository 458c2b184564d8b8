//! Python: building is a check of the syntax.

use std::{ffi::OsString, fs, os::unix::ffi::OsStringExt, path::Path, process::Command};

use anyhow::bail;

use super::{Built, Program, Source, run_tool, write};

const ADVICE: &str = "install Python 3";

pub fn build(source: &Source, text: &str, folder: &Path) -> anyhow::Result<Built> {
    write(folder, "solution.txt", text)?;
    let driver = write(folder, "xgame_driver.py", include_str!("../drivers/driver.py"))?;
    // -B leaves no bytecode files beside the user's modules.
    let arguments: [OsString; 4] =
        ["-B".into(), driver.into(), source.name.clone().into(), source.folder.clone().into()];
    // In the user's folder, since that is where a version manager chooses the interpreter.
    let mut command = Command::new("python3");
    command.args(&arguments);
    let checked = run_tool(command, folder, ADVICE)?;
    let Ok(interpreter) = fs::read(folder.join("interpreter")) else {
        bail!("python3 does not work; {ADVICE}\n{}", checked.err().unwrap_or_default());
    };
    Ok(checked.map(|()| Program::driver(OsString::from_vec(interpreter), &arguments, folder)))
}
