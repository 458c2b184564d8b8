//! C++: the solution and the driver are compiled apart, so that their names and macros never meet.

use std::{env, path::Path, process::Command};

use anyhow::{Context, bail};

use super::{Built, Program, Source, run_tool, write};

const ADVICE: &str = "install a C++17 compiler such as g++, or name one in CXX";

/// Starts the program in the driver, and leaves a solution's own `main` unused.
const ENTRY: &str =
    if cfg!(target_os = "macos") { "-Wl,-e,___wrap_main" } else { "-Wl,--wrap=main" };

pub fn build(source: &Source, text: &str, folder: &Path) -> anyhow::Result<Built> {
    let driver = write(folder, "driver.cpp", include_str!("../drivers/driver.cpp"))?;
    let (object, executable) = (folder.join("driver.o"), folder.join("solution"));
    let mut command = compiler()?;
    command.arg("-c").arg(driver).arg("-o").arg(&object);
    if let Err(messages) = run_tool(command, folder, ADVICE)? {
        bail!("the C++ compiler does not work; {ADVICE}\n{messages}");
    }

    // The header is GCC's own. This copy is searched last, for compilers without it.
    write(folder, "include/bits/stdc++.h", include_str!("../drivers/standard_headers.cpp"))?;
    let solution = write(folder, "staged/solution.cpp", &with_call(text, &source.name))?;
    let mut command = compiler()?;
    command.args(["-O2", "-DONLINE_JUDGE", ENTRY]);
    command.arg("-iquote").arg(&source.folder).arg("-idirafter").arg(folder.join("include"));
    command.arg(object).arg(solution).arg("-o").arg(&executable);
    Ok(match run_tool(command, folder, ADVICE)? {
        Ok(()) => Ok(Program::driver(executable, &[""; 0], folder)),
        Err(messages) if messages.contains(CALL_NAME) => Err(format!(
            "{messages}\n\n{} needs a class TheXGame with a public int firstMove(string board).",
            source.name
        )),
        Err(messages) => Err(messages),
    })
}

/// CXX is a path, or words such as `ccache g++`.
fn compiler() -> anyhow::Result<Command> {
    let named = env::var_os("CXX").filter(|named| !named.to_string_lossy().trim().is_empty());
    let mut command = match named {
        None => Command::new(default_compiler()),
        Some(path) if Path::new(&path).is_file() => Command::new(path),
        Some(line) => {
            let words = shlex::split(&line.to_string_lossy()).unwrap_or_default();
            let (name, flags) = words.split_first().context("CXX is not a valid command")?;
            let mut command = Command::new(name);
            command.args(flags);
            command
        }
    };
    command.args(["-std=gnu++17", "-pthread"]);
    Ok(command)
}

fn default_compiler() -> &'static str {
    let path = env::var_os("PATH").unwrap_or_default();
    let exists = |name: &&str| env::split_paths(&path).any(|folder| folder.join(name).is_file());
    ["c++", "g++", "clang++"].into_iter().find(exists).unwrap_or("c++")
}

/// What compiler messages call the code that follows the solution.
const CALL_NAME: &str = "<the call to firstMove>";

fn with_call(text: &str, name: &str) -> String {
    let escape = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if c.is_ascii_control() => format!("\\{:03o}", c as u8),
        _ => c.into(),
    };
    let mut staged = format!("#line 1 \"{}\"\n", name.chars().map(escape).collect::<String>());
    for line in text.lines() {
        // Plug-ins add these, with a name and numbers that are soon out of date.
        if !line.trim_start().starts_with("#line ") {
            staged += line;
        }
        staged.push('\n');
    }
    format!("{staged}\n#line 1 \"{CALL_NAME}\"\n{}", include_str!("../drivers/call.cpp"))
}
