//! Python: building is a check of the syntax.

use std::{
    ffi::OsStr,
    fs,
    os::unix::ffi::OsStrExt,
    path::{Path, PathBuf},
};

use super::{Build, Built, diagnostics::Messages};
use crate::check::{process::Invocation, program::Launch};

pub fn build(build: &mut Build, code: &[u8]) -> anyhow::Result<Built> {
    build.write("__xgame_solution.py", code)?;
    build.write("__xgame_script.py", include_str!("../drivers/script.py"))?;
    let driver = build.write("__xgame_driver.py", include_str!("../drivers/driver.py"))?;
    let work = build.work;
    let driver_for = |job: &str, interpreter: &Path| {
        let python = Invocation::new(interpreter).with(["-B"]).with([&driver]).with([job]);
        python.with([&work.solution.path]).with(work.search_path())
    };
    let output = build.run_tool(driver_for("check", "python3".as_ref()).with([build.copy]))?;
    let listed = fs::read(build.folder.join("__xgame_installation"))
        .map_err(|_| build.does_not_work("python3", &output))?;
    if !output.succeeded() {
        return Messages::read(&output).to_error().map(Err);
    }
    let paths = listed.split(|&byte| byte == 0).map(|path| PathBuf::from(OsStr::from_bytes(path)));
    let installation = Vec::from_iter(paths);
    // Later runs start the interpreter itself, without a version manager's slow shim.
    Ok(Ok(Launch { invocation: driver_for("answer", &installation[0]), installation }))
}
