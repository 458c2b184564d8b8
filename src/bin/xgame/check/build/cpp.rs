//! C++: the solution and the driver are compiled apart, so that their names and macros never meet.

use std::{
    env,
    path::{Path, PathBuf},
};

use anyhow::ensure;
use bstr::ByteSlice;

use super::{
    Build, Built,
    cpp_helpers::{self, Helpers},
    diagnostics::{self, Diagnostic},
    ensure_code_is_to_blame, first_lines,
};
use crate::check::{
    compile_error::CompileError,
    process::Invocation,
    source::SourceFile,
    worker::{ToolEnd, ToolOutput},
};

const ADVICE: &str = "install a C++17 compiler such as g++, or name one in CXX";

/// Starts the program in the driver, and leaves a solution's own `main` unused.
const ENTRY: &str =
    if cfg!(target_os = "macos") { "-Wl,-e,___wrap_main" } else { "-Wl,--wrap=main" };

/// Our flags, each with its rivals. A flag is left out if a word in CXX starts with one of its
/// rivals. Ours cannot simply go before the user's, as CXX may be a wrapper such as `nice -n 5 g++`.
const FLAGS: [(&str, &[&str]); 5] = [
    ("-std=gnu++17", &["-std=", "--std"]),
    ("-O2", &["-O"]),
    ("-fsigned-char", &["-funsigned-char", "-fno-signed-char"]),
    ("-DONLINE_JUDGE", &["-DONLINE_JUDGE", "-UONLINE_JUDGE"]),
    ("-Wall", &["-Werror", "-Wno-all"]),
];
/// These make Clang's library keep what C++17 dropped and GCC's library still has, such as
/// `random_shuffle`. A header would come too late, as a solution may include others before it.
const OLD_NAMES: [&str; 4] = [
    "-D_LIBCPP_ENABLE_CXX17_REMOVED_AUTO_PTR",
    "-D_LIBCPP_ENABLE_CXX17_REMOVED_BINDERS",
    "-D_LIBCPP_ENABLE_CXX17_REMOVED_RANDOM_SHUFFLE",
    "-D_LIBCPP_ENABLE_CXX17_REMOVED_UNARY_BINARY_FUNCTION",
];
/// A solution with nothing wrong in it. If that does not build either, the flags are to blame.
const HARMLESS: &[u8] =
    b"#include <string>\nstruct TheXGame { int firstMove(const std::string&) { return 0; } };";
/// With this ahead of each source file, each may have a `main` of its own.
const WEAK_MAIN: &str = "#define main(...) __attribute__((weak)) main(__VA_ARGS__)\n";
const WARNINGS_SHOWN: usize = 3;
const STAGED: &str = "__xgame_solution.cpp";
/// What compiler messages call the code that follows the solution.
const CALL_NAME: &str = "<the call to firstMove>";

pub fn build(build: &mut Build, code: &[u8]) -> anyhow::Result<Built> {
    let compiler = compiler()?;
    let driver = compile_driver(build, &compiler)?;
    let helpers = cpp_helpers::find(build.source, code);
    let compile = compile_command(build, &compiler, &helpers)?;
    let executable = build.folder.join("__xgame_solution");
    // `-x none` undoes any `-x c++` in CXX, which would take the object file for source.
    let link = compile.clone().with([ENTRY, "-x", "none", "-o"]).with([&executable, &driver]);

    let code = staged_code(code, &build.source.name, &helpers);
    let mut output = link_solution(build, link.clone(), &code)?;
    // A header's own source file may be just a program that tries it out, so it has to be needed.
    if diagnostics::link_error(&output.lines).is_some() && !helpers.sources.is_empty() {
        output = link_solution(build, with_sources(build, link.clone(), &helpers)?, &code)?;
    }
    build.warnings = Vec::from_iter(warning(&output.lines, &compiler));
    if output.succeeded() {
        return Ok(Ok(Invocation::new(executable)));
    }

    // An unfinished file has its error reported in our call, which follows it. So it is tried alone.
    if output.end != ToolEnd::OverLimit {
        let staged = build.write(STAGED, &code)?;
        let alone = build.run_tool(compile.with(["-fsyntax-only"]).with([staged]), ADVICE)?;
        if alone.succeeded() {
            ensure_harmless_builds(build, link)?;
        } else {
            output = alone;
        }
    }
    ensure_code_is_to_blame(&output)?;
    Ok(Err(compile_error(&output.lines, build.source).with_remarks(&helpers.remarks)))
}

/// Returns the object file.
fn compile_driver(build: &mut Build, compiler: &Invocation) -> anyhow::Result<PathBuf> {
    let driver = build.write("__xgame_driver.cpp", include_str!("../drivers/driver.cpp"))?;
    let object = driver.with_extension("o");
    let compile = (compiler.clone())
        .with(["-std=gnu++17", "-pthread", "-fexceptions", "-frtti", "-w", "-c", "-o"])
        .with([&object, &driver]);
    let output = build.run_tool(compile, ADVICE)?;
    let messages = first_lines(&output.lines);
    ensure!(output.succeeded(), "the C++ compiler does not work; {ADVICE}\n{messages}");
    Ok(object)
}

/// The compiler with all its flags, and no files.
fn compile_command(
    build: &Build,
    compiler: &Invocation,
    helpers: &Helpers,
) -> anyhow::Result<Invocation> {
    // The header is GCC's own. This copy is searched after the system's, for compilers without it.
    let include = build.folder.join("__xgame_include");
    build.write(include.join("bits/stdc++.h"), include_str!("../drivers/standard_headers.cpp"))?;
    let compile = compiler.clone().with(our_flags(compiler)).with(OLD_NAMES).with(["-pthread"]);
    Ok(compile.with(["-idirafter"]).with([include]).with(&helpers.search_flags))
}

fn with_sources(build: &Build, link: Invocation, helpers: &Helpers) -> anyhow::Result<Invocation> {
    let prelude = build.write("__xgame_prelude.h", WEAK_MAIN)?;
    Ok(link.with(["-include"]).with([prelude]).with(["-x", "c++"]).with(&helpers.sources))
}

/// Builds `code`, followed by the function that the driver calls.
fn link_solution(build: &mut Build, link: Invocation, code: &[u8]) -> anyhow::Result<ToolOutput> {
    let call = format!("\n\n#line 1 \"{CALL_NAME}\"\n{}", include_str!("../drivers/call.cpp"));
    let staged = build.write(STAGED, [code, call.as_bytes()].concat())?;
    build.run_tool(link.with([staged]).with(["-ldl"]), ADVICE)
}

fn ensure_harmless_builds(build: &mut Build, link: Invocation) -> anyhow::Result<()> {
    let output = link_solution(build, link, HARMLESS)?;
    ensure!(
        output.succeeded(),
        "the judge's own C++ does not build with the flags in CXX, or on this system\n{}",
        first_lines(&output.lines)
    );
    Ok(())
}

/// A paragraph of the first serious warnings, other than those that CXX turns off.
fn warning(lines: &[String], compiler: &Invocation) -> Option<String> {
    let is_silenced = |name| has_flag(compiler, &format!("-Wno-{name}"));
    let messages = diagnostics::parse(lines);
    let shown = (messages.iter())
        .filter(|it| it.is_serious() && !it.warning_name().is_some_and(is_silenced))
        .take(WARNINGS_SHOWN);
    let text = text_of(shown);
    (!text.is_empty()).then(|| format!("The compiler warns of a likely bug:\n{text}"))
}

fn compile_error(lines: &[String], source: &SourceFile) -> CompileError {
    if let Some(error) = diagnostics::link_error(lines) {
        // The rest of a linker's message is about our own files.
        return CompileError::from_messages(source, &format!("{}: error: {error}", source.name));
    }
    let messages = diagnostics::parse(lines);
    let errors: Vec<&Diagnostic> = messages.iter().filter(|it| it.is_error()).collect();
    let first_error = errors.first().map_or(&[][..], |it| &it.lines);
    let in_call = first_error.iter().filter(|line| line.starts_with(CALL_NAME));
    match in_call.filter_map(|line| line.split_once("error: ")).next() {
        Some(_) if source.definition().is_none() => {
            CompileError::cannot_call(source, "no class TheXGame")
        }
        Some((_, why)) => {
            CompileError::cannot_call(source, &format!("cannot call firstMove: {why}"))
        }
        None if errors.is_empty() => CompileError::from_messages(source, &first_lines(lines)),
        None => CompileError::from_messages(source, &text_of(errors)),
    }
}

fn text_of<'a>(messages: impl IntoIterator<Item = &'a Diagnostic<'a>>) -> String {
    first_lines(&Vec::from_iter(messages.into_iter().flat_map(|message| &message.lines)))
}

/// CXX is a path, or words such as `ccache g++ -g`.
fn compiler() -> anyhow::Result<Invocation> {
    let named = env::var_os("CXX").filter(|named| !named.to_string_lossy().trim().is_empty());
    Ok(match named {
        None => Invocation::new(default_compiler()),
        Some(path) if Path::new(&path).is_file() => Invocation::new(path),
        Some(line) => Invocation::parse(&line.to_string_lossy(), "CXX")?,
    })
}

fn our_flags(theirs: &Invocation) -> Vec<&'static str> {
    let unrivalled =
        FLAGS.iter().filter(|(_, rivals)| !rivals.iter().any(|it| has_flag(theirs, it)));
    // A sanitizer needs this to name a line.
    let needs_lines = has_flag(theirs, "-fsanitize") && !has_flag(theirs, "-g");
    unrivalled.map(|(flag, _)| *flag).chain(needs_lines.then_some("-g")).collect()
}

fn has_flag(compiler: &Invocation, start: &str) -> bool {
    compiler.arguments.iter().any(|word| word.as_encoded_bytes().starts_with(start.as_bytes()))
}

fn default_compiler() -> &'static str {
    let path = env::var_os("PATH").unwrap_or_default();
    let exists = |name: &&str| env::split_paths(&path).any(|folder| folder.join(name).is_file());
    ["c++", "g++", "clang++"].into_iter().find(exists).unwrap_or("c++")
}

/// The solution under its own `name`, with no way to include another solution.
fn staged_code(code: &[u8], name: &str, helpers: &Helpers) -> Vec<u8> {
    let escape = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if c.is_ascii_control() => format!("\\{:03o}", c as u8),
        _ => c.into(),
    };
    let start = format!("#line 1 \"{}\"\n", name.chars().map(escape).collect::<String>());
    // Plug-ins add #line directives, with a name and numbers that are soon out of date.
    let is_directive = |line: &[u8]| line.trim_ascii_start().starts_with(b"#line ");
    let lines = code.lines().map(|line| if is_directive(line) { &[] } else { line });
    let mut staged = [start.into_bytes(), bstr::join("\n", lines), b"\n".into()].concat();
    // A classmate's `math.h` gives way to the system's.
    for other in &helpers.other_solutions {
        staged = staged.replace(format!("\"{other}\""), format!("<{other}>"));
    }
    staged
}
