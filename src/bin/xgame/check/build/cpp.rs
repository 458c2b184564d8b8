//! C++: the solution and the driver are compiled apart, so that their names and macros never meet.

use std::{env, path::Path};

use anyhow::{Context, ensure};

use super::{
    Build, Built,
    diagnostics::{self, Diagnostic},
    first_lines,
};
use crate::check::process::Invocation;

const ADVICE: &str = "install a C++17 compiler such as g++, or name one in CXX";

/// Starts the program in the driver, and leaves a solution's own `main` unused.
const ENTRY: &str =
    if cfg!(target_os = "macos") { "-Wl,-e,___wrap_main" } else { "-Wl,--wrap=main" };

/// Each is passed unless CXX has a word that starts with one of its rivals. They cannot simply go
/// first, as CXX may be a wrapper with flags of its own, such as `nice -n 5 g++`.
const FLAGS: [(&str, &[&str]); 5] = [
    ("-std=gnu++17", &["-std=", "--std"]),
    ("-O2", &["-O"]),
    ("-fsigned-char", &["-funsigned-char", "-fno-signed-char"]),
    ("-DONLINE_JUDGE", &["-DONLINE_JUDGE", "-UONLINE_JUDGE"]),
    ("-Wall", &["-Werror", "-Wno-all"]),
];
const WARNINGS_SHOWN: usize = 3;

pub fn build(build: &mut Build, text: &str) -> anyhow::Result<Built> {
    let (source, folder, theirs) = (build.source, build.folder, compiler()?);
    let driver = build.write("driver.cpp", include_str!("../drivers/driver.cpp"))?;
    let (object, executable) = (folder.join("driver.o"), folder.join("solution"));
    let compile = theirs.clone().with(["-std=gnu++17", "-pthread", "-fexceptions", "-frtti", "-w"]);
    let output = build.run_tool(compile.with(["-c", "-o"]).with([&object, &driver]), ADVICE)?;
    let messages = first_lines(&output.lines);
    ensure!(output.succeeded, "the C++ compiler does not work; {ADVICE}\n{messages}");

    // The header is GCC's own. This copy is searched last, for compilers without it.
    build.write("include/bits/stdc++.h", include_str!("../drivers/standard_headers.cpp"))?;
    let solution = build.write("staged/solution.cpp", with_call(text, &source.name))?;
    let compile = (theirs.clone().with(our_flags(&theirs)).with(["-pthread", ENTRY]))
        .with(["-iquote"])
        .with([&source.folder])
        .with(["-idirafter"])
        .with([folder.join("include")])
        .with(["-o"])
        .with([&executable, &object, &solution])
        .with(["-ldl"]);
    let output = build.run_tool(compile, ADVICE)?;

    let all = diagnostics::parse(&output.lines);
    let is_silenced = |name| has_flag(&theirs, &format!("-Wno-{name}"));
    let serious = all.iter().filter(|it| it.means_undefined_behaviour());
    let serious = serious.filter(|it| !it.warning_name().is_some_and(is_silenced));
    let warnings = text_of(serious.take(WARNINGS_SHOWN));
    build.warnings.clear();
    if !warnings.is_empty() {
        build.warnings.push(format!("The compiler warns of undefined behaviour:\n{warnings}"));
    }
    if output.succeeded {
        return Ok(Ok(Invocation::new(executable)));
    }
    let errors: Vec<&Diagnostic> = all.iter().filter(|it| it.is_error()).collect();
    let is_in_call = |error: &Diagnostic| error.lines.iter().any(|line| line.contains(CALL_NAME));
    Ok(Err(match errors.first() {
        None => first_lines(&output.lines),
        Some(first) if !is_in_call(first) => text_of(errors),
        Some(_) if !text.contains("TheXGame") => source.missing_class(),
        Some(&first) => format!("{}\n\n{}", text_of([first]), source.missing_class()),
    }))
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
        Some(line) => {
            let words = shlex::split(&line.to_string_lossy()).unwrap_or_default();
            let (name, flags) = words.split_first().context("CXX is not a valid command")?;
            Invocation::new(name).with(flags)
        }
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
