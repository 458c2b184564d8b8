//! Java: the heap is held to the memory limit, so garbage is collected before it counts as full.

use std::path::Path;

use anyhow::ensure;

use super::{Build, Built, ensure_code_is_to_blame, first_lines, java_helpers};
use crate::check::{
    compile_error::CompileError,
    name::{self, printable},
    process::Invocation,
    scan,
};

const ADVICE: &str = "install a Java Development Kit, which has javac and java";

/// The folder of staged helpers.
const HELPERS: &str = "__xgame_helpers";

/// With no performance data, a virtual machine that is killed leaves no file in /tmp.
const MACHINE_FLAGS: [&str; 2] = ["-XX:+UseSerialGC", "-XX:-UsePerfData"];

/// The heap's room for new objects comes on top of the limit, so that one array can fill the limit.
const YOUNG_MEGABYTES: u64 = 16;

pub fn build(build: &mut Build, code: &[u8]) -> anyhow::Result<Built> {
    ensure!(
        !build.folder.as_os_str().as_encoded_bytes().contains(&b':'),
        "Java cannot work in a temporary folder with a colon in its path; set TMPDIR to another"
    );
    let text = String::from_utf8_lossy(code);
    let file = format!("{}.java", scan::java_public_type(&text).unwrap_or("TheXGame"));
    if let Some(error) = compile(build, &text, &file)? {
        return Ok(Err(error));
    }
    let class = [scan::java_package(&text), vec!["TheXGame"]].concat().join(".");
    let driver = machine(build.options.memory).with(["-cp"]).with([build.folder]);
    let driver = driver.with(["__xgame.Driver"]).with([build.folder]);
    Ok(Ok(driver.with([&class, &file, &build.source.name])))
}

/// Compiles `code` under the name `file`, with its helpers and the driver. Returns any error.
fn compile(build: &mut Build, code: &str, file: &str) -> anyhow::Result<Option<CompileError>> {
    let classes = build.folder;
    let staged = build.write(file, code)?;
    let driver = build.write("__xgame/Driver.java", include_str!("../drivers/Driver.java"))?;
    let mut remarks = Vec::new();
    let helpers = java_helpers::find(&build.source.home, code, &mut remarks);
    for helper in &helpers {
        build.write(Path::new(HELPERS).join(&helper.place), &helper.text)?;
    }
    let alone = Invocation::new("javac")
        .with(MACHINE_FLAGS.map(|flag| format!("-J{flag}")))
        // The judge knows an error by its English word.
        .with(["-J-XX:TieredStopAtLevel=1", "-J-Duser.language=en"])
        .with(["-encoding", "UTF-8", "-proc:none", "-nowarn"])
        .with(["-cp".as_ref(), classes, "-d".as_ref(), classes, &staged, &driver]);
    let with_helpers = alone.clone().with(["-sourcepath"]).with([classes.join(HELPERS)]);
    let output = build.run_tool(with_helpers, ADVICE)?;
    if output.succeeded() {
        return Ok(None);
    }
    ensure_code_is_to_blame(&output)?;
    let mut errors = first_lines(&output.lines);
    ensure!(!errors.contains("__xgame/Driver.java:"), "javac does not work; {ADVICE}\n{errors}");
    // In a folder of submissions, someone else's broken List.java must not fail this solution.
    if !helpers.is_empty() && build.run_tool(alone, ADVICE)?.succeeded() {
        return Ok(None);
    }
    for helper in helpers {
        let staged = classes.join(HELPERS).join(helper.place);
        errors =
            errors.replace(&*staged.to_string_lossy(), &printable(&name::of(&helper.original)));
    }
    errors = errors.replace(&*staged.to_string_lossy(), &build.source.name);
    Ok(Some(CompileError::from_messages(build.source, &errors).with_remarks(&remarks)))
}

/// `java`, with a heap for the memory limit, which is in megabytes.
fn machine(memory: u64) -> Invocation {
    let heap = memory + YOUNG_MEGABYTES;
    // Growing the heap takes time, so it starts full size, unless the system might refuse that.
    let start = heap.min(1024);
    Invocation::new("java")
        .with([format!("-Xms{start}m"), format!("-Xmx{heap}m"), format!("-Xmn{YOUNG_MEGABYTES}m")])
        .with(MACHINE_FLAGS)
        .with(["-ea", "-DONLINE_JUDGE=true", "-Djava.io.tmpdir=."])
}
