//! C++: the solution and the driver are compiled apart, so that their names and macros never meet.

use std::{
    env,
    path::{Path, PathBuf},
};

use anyhow::ensure;
use bstr::ByteSlice;

use super::{
    Build, Built, compiler,
    diagnostics::{Messages, first_lines},
};
use crate::check::{
    compile_error::CompileError, language::is_cpp_source, process::Invocation, program::Launch,
    worker::ToolOutput,
};

/// These start the program in the driver, and leave the `main` of every other file unused.
const LINK_FLAGS: &str =
    if cfg!(target_os = "macos") { "-Wl,-e,___wrap_main" } else { "-Wl,--wrap=main,-z,muldefs" };
/// A solution with nothing wrong in it. If that does not build either, the flags are to blame.
const HARMLESS: &[u8] =
    b"#include <string>\nstruct TheXGame { int firstMove(const std::string&) { return 0; } };";
/// What compiler messages call the code that follows the solution.
const CALL_NAME: &str = "<the call to firstMove>";
/// How many other source files are tried for a function that the solution lacks.
const MOST_SOURCES: usize = 32;

/// What every solution is linked with, and needs in order to run.
pub struct Runtime {
    driver: PathBuf,
    /// The folders of the compiler's own libraries and programs.
    installation: Vec<PathBuf>,
}

pub fn build(build: &mut Build, code: &[u8]) -> anyhow::Result<Built> {
    let theirs = compiler::find()?;
    // The header is GCC's own. This copy is searched after the system's, for compilers without it.
    build.write("include/bits/stdc++.h", include_str!("../drivers/standard_headers.cpp"))?;
    let bare = compiler::with_our_flags(&theirs);
    let bare = bare.with(["-idirafter"]).with([build.folder.join("include")]);
    let searching = |build: &Build, flag: &str| {
        let folders = build.work.search_path().into_iter().map(|it| build.copy.join(it));
        bare.clone().with(folders.flat_map(|folder| [flag.into(), folder]))
    };
    let (staged, object) = (stage(build, code, Call::Appended)?, build.folder.join("solution.o"));

    let mut compile = searching(build, "-iquote");
    let (mut output, runtime) =
        beside_runtime(build, to_object(&compile, &staged, &object), &theirs)?;
    // A folder cannot be searched both before and after the system's, so `<nim.h>` gets a second try.
    if Messages::read(&output).lacks_a_header() && !build.work.helpers.is_empty() {
        compile = searching(build, "-idirafter");
        output = build.run_tool(to_object(&compile, &staged, &object))?;
    }
    let messages = Messages::read(&output);
    let is_silenced = |name: &str| compiler::has_flag(&theirs, &format!("-Wno-{name}"));
    build.warnings = Vec::from_iter(messages.likely_bugs(is_silenced));

    let executable = build.folder.join("__xgame_solution");
    // `-x none` undoes any `-x c++` in CXX, which would take the object files for source.
    let link = compile.clone().with([LINK_FLAGS, "-x", "none", "-o"]);
    let link = link.with([&executable, &runtime.driver, &object]);
    let error = match messages.first_error_in(CALL_NAME) {
        _ if output.succeeded() => match link_with_helpers(build, &compile, &link)? {
            None => {
                let invocation = Invocation::new(executable);
                return Ok(Ok(Launch { invocation, installation: runtime.installation.clone() }));
            }
            Some(error) => error,
        },
        Some(why) => error_in_call(build, code, &compile, why)?,
        None => return messages.to_error().map(Err),
    };

    let staged = stage(build, HARMLESS, Call::Appended)?;
    for step in [to_object(&compile, &staged, &object), link.with(["-ldl"])] {
        let output = build.run_tool(step)?;
        ensure!(
            output.succeeded(),
            "the judge's own C++ does not build with the flags in CXX, or on this system\n{}",
            first_lines(&output.lines)
        );
    }
    Ok(Err(error))
}

/// Runs `compile`. The first time, it also prepares the runtime meanwhile.
fn beside_runtime<'a>(
    build: &mut Build<'a>,
    compile: Invocation,
    compiler: &Invocation,
) -> anyhow::Result<(ToolOutput, &'a Runtime)> {
    if let Some(runtime) = build.cache.cpp.get() {
        return Ok((build.run_tool(compile)?, runtime));
    }
    let source = build.write("__xgame_driver.cpp", include_str!("../drivers/driver.cpp"))?;
    let driver = build.workers[0].folder.join("driver.o");
    let flags = ["-std=gnu++17", "-pthread", "-fexceptions", "-frtti", "-w"];
    let compile_driver = to_object(&compiler.clone().with(flags), &source, &driver);
    let list_folders = compiler.clone().with(["-print-search-dirs"]);
    let mut outputs = build.run_tools(vec![compile, compile_driver, list_folders])?;
    ensure!(outputs[1].succeeded(), build.does_not_work("the C++ compiler", &outputs[1]));
    let lists = outputs[2].lines.iter().filter_map(|line| line.split_once(": ="));
    let installation = lists.flat_map(|(_, list)| env::split_paths(list)).collect();
    Ok((outputs.remove(0), build.cache.cpp.get_or_init(|| Runtime { driver, installation })))
}

fn to_object(compile: &Invocation, source: &Path, object: &Path) -> Invocation {
    compile.clone().with(["-x", "c++", "-c", "-o"]).with([object, source])
}

/// Links the solution, and returns any error. If it lacks something, the other source files that
/// compile go into an archive, from which the linker takes only those that it needs.
fn link_with_helpers(
    build: &mut Build,
    compile: &Invocation,
    link: &Invocation,
) -> anyhow::Result<Option<CompileError>> {
    let mut output = build.run_tool(link.clone().with(["-ldl"]))?;
    if output.succeeded() {
        return Ok(None);
    }
    let sources = (build.work.helpers.iter()).filter(|it| is_cpp_source(&it.path));
    let sources = Vec::from_iter(sources.take(MOST_SOURCES));
    let objects = Vec::from_iter((0..sources.len()).map(|it| build.folder.join(format!("{it}.o"))));
    let steps = sources.iter().zip(&objects);
    let steps = steps.map(|(it, object)| to_object(compile, &build.copy.join(&it.path), object));
    let outputs = build.run_tools(steps.collect())?;

    let objects = Vec::from_iter(objects.iter().filter(|object| object.exists()));
    if !objects.is_empty() {
        let archive = build.folder.join("helpers.a");
        build.run_tool(Invocation::new("ar").with(["rcs"]).with([&archive]).with(objects))?;
        output = build.run_tool(link.clone().with([&archive]).with(["-ldl"]))?;
    }
    if output.succeeded() {
        return Ok(None);
    }
    // A file that calls firstMove is a test or a main, whose errors do not matter.
    let broken = (sources.iter().zip(&outputs))
        .filter(|(source, output)| !output.succeeded() && !source.code.contains_str("firstMove"))
        .find_map(|(_, output)| Messages::read(output).to_error().ok());
    let missing = Messages::read(&output).to_error()?.summary;
    let error = CompileError::brief(format!("{}: error: {missing}", build.work.solution.name()));
    Ok(Some(broken.into_iter().fold(error, CompileError::and)))
}

/// An unfinished file has its error reported in our call, which follows it. So it is tried alone.
fn error_in_call(
    build: &mut Build,
    code: &[u8],
    compile: &Invocation,
    why: &str,
) -> anyhow::Result<CompileError> {
    let staged = stage(build, code, Call::LeftOut)?;
    let alone = build.run_tool(compile.clone().with(["-fsyntax-only"]).with([staged]))?;
    let solution = &build.work.solution;
    match solution.definition() {
        _ if !alone.succeeded() => Messages::read(&alone).to_error(),
        None => Ok(CompileError::cannot_call(&solution.class(), "no class TheXGame")),
        Some(_) => Ok(CompileError::cannot_call(
            &solution.class(),
            &format!("cannot call firstMove: {why}"),
        )),
    }
}

/// The function that the driver calls, which makes an object and calls its `firstMove`.
enum Call {
    Appended,
    LeftOut,
}

/// Writes `code` beside the solution's copy, and has messages give it that file's name.
fn stage(build: &Build, code: &[u8], call: Call) -> anyhow::Result<PathBuf> {
    let original = build.copy.join(&build.work.solution.path);
    let escaped = original.as_os_str().as_encoded_bytes().iter().map(|it| format!("\\{it:03o}"));
    let start = format!("#line 1 \"{}\"\n", String::from_iter(escaped));
    // Plug-ins add #line directives, with a name and numbers that are soon out of date.
    let is_directive = |line: &[u8]| line.trim_ascii_start().starts_with(b"#line ");
    let lines = code.lines().map(|line| if is_directive(line) { &[] } else { line });
    let end = match call {
        Call::Appended => {
            format!("\n\n#line 1 \"{CALL_NAME}\"\n{}", include_str!("../drivers/call.cpp"))
        }
        Call::LeftOut => "\n".into(),
    };
    let staged = [start.into_bytes(), bstr::join("\n", lines), end.into_bytes()].concat();
    build.write(original.with_file_name("__xgame_solution.cpp"), staged)
}
