//! Java: the heap is held to the memory limit, so garbage is collected before it counts as full.

use std::path::PathBuf;

use anyhow::{Context, ensure};

use super::{Build, Built, diagnostics::Messages};
use crate::check::{
    compile_error::CompileError, language::Language, process::Invocation, program::Launch, scan,
    source::Source,
};

/// With no performance data, a virtual machine that is killed leaves no file in /tmp.
const MACHINE_FLAGS: [&str; 2] = ["-XX:+UseSerialGC", "-XX:-UsePerfData"];

/// The heap's room for new objects comes on top of the limit, so that one array can fill the limit.
const YOUNG_MEGABYTES: u64 = 16;

/// A source file, written again under the name that javac wants, on a path that any locale can spell.
#[derive(Clone)]
struct Staged<'a> {
    source: &'a Source,
    path: PathBuf,
}

pub fn build(build: &mut Build, code: &[u8]) -> anyhow::Result<Built> {
    ensure!(
        !build.folder.as_os_str().as_encoded_bytes().contains(&b':'),
        "Java cannot work in a temporary folder with a colon in its path; set TMPDIR to another"
    );
    let solution = &build.work.solution;
    let text = String::from_utf8_lossy(code);
    let mut files = vec![stage(build, 0, solution, &text)?];
    for helper in build.work.helpers.iter().filter(|it| !it.path.ends_with("module-info.java")) {
        files.push(stage(build, files.len(), helper, &helper.text())?);
    }
    let compiled_name = files[0].path.file_name().unwrap_or_default().to_owned();
    // Another exercise's List.java would hide the library's, so the files beside it get the first
    // try, and the solution alone the last.
    let is_beside = |it: &&Staged| it.source.path.parent() == solution.path.parent();
    let beside = Vec::from_iter(files.iter().filter(is_beside).cloned());
    if (beside.len() == files.len() || compile(build, beside)?.is_some())
        && let Some(error) = compile(build, files.clone())?
        && (files.len() == 1 || compile(build, files[..1].into())?.is_some())
    {
        return Ok(Err(error));
    }

    let home = build.cache.java_home.get().context("java does not work, so there is no verdict")?;
    let class = [scan::java_package(&text), vec!["TheXGame"]].concat().join(".");
    let heap = build.options.memory + YOUNG_MEGABYTES;
    // Growing the heap takes time, so it starts full size, unless the system might refuse that.
    let start = heap.min(1024);
    let invocation = Invocation::new(home.join("bin/java"))
        .with([format!("-Xms{start}m"), format!("-Xmx{heap}m"), format!("-Xmn{YOUNG_MEGABYTES}m")])
        .with(MACHINE_FLAGS)
        .with(["-ea", "-DONLINE_JUDGE=true", "-Djava.io.tmpdir=.", "-Duser.home=.", "-cp"])
        .with([build.folder, "__xgame.Driver".as_ref(), build.folder])
        .with([class.into(), compiled_name, solution.name().into()]);
    Ok(Ok(Launch { invocation, installation: vec![home.clone()] }))
}

fn stage<'a>(
    build: &Build,
    number: usize,
    source: &'a Source,
    text: &str,
) -> anyhow::Result<Staged<'a>> {
    let own_name = source.path.file_stem().and_then(|it| it.to_str());
    let own_name = own_name.filter(|it| it.chars().all(|it| it.is_ascii_alphanumeric()));
    let name = scan::java_public_type(text).or(own_name).unwrap_or("Source");
    Ok(Staged { source, path: build.write(format!("java/{number}/{name}.java"), text)? })
}

/// Compiles the solution, which comes first, with the other `files`, and returns any error. Other
/// files that javac blames, such as tests and old copies, are dropped for another try.
fn compile(build: &mut Build, mut files: Vec<Staged>) -> anyhow::Result<Option<CompileError>> {
    let driver = build.write("__xgame/Driver.java", include_str!("../drivers/Driver.java"))?;
    let javac = Invocation::new("javac")
        .with(MACHINE_FLAGS.map(|flag| format!("-J{flag}")))
        // The judge knows an error by its English word.
        .with(["-J-XX:TieredStopAtLevel=1", "-J-Duser.language=en"])
        .with(["-encoding", "UTF-8", "-proc:none", "-nowarn", "-Xmaxerrs", "10000"])
        .with(["-cp".as_ref(), build.folder, "-d".as_ref(), build.folder, &driver]);
    let mut dropped = Vec::new();
    loop {
        let mut tools = vec![javac.clone().with(files.iter().map(|it| &it.path))];
        if build.cache.java_home.get().is_none() {
            let java = Invocation::new("java").with(MACHINE_FLAGS);
            tools.push(java.with(["-XshowSettings:properties", "-version"]));
        }
        let mut outputs = build.run_tools(tools)?;
        for line in outputs.drain(1..).flat_map(|settings| settings.lines) {
            if let Some(home) = line.trim_start().strip_prefix("java.home = ") {
                _ = build.cache.java_home.set(home.into());
            }
        }
        let mut output = outputs.remove(0);
        if output.succeeded() {
            return Ok(None);
        }
        for line in &mut output.lines {
            let named =
                |it: &Staged| Some(it.source.name() + line.strip_prefix(it.path.to_str()?)?);
            *line = files.iter().find_map(named).unwrap_or_else(|| line.clone());
        }
        let messages = Messages::read(&output);
        let error = messages.to_error()?;
        let is_ours = messages.error_in(&driver.to_string_lossy()).is_some();
        ensure!(!is_ours, build.does_not_work("javac", &output));

        let count = dropped.len();
        for file in files.split_off(1) {
            match messages.error_in(&file.source.name()) {
                Some(its_error) => dropped.push((file.source, its_error)),
                None => files.push(file),
            }
        }
        if dropped.len() == count {
            // A class that cannot be found may be missing for an error of its own.
            let is_missed = |name: &String| {
                let mut symbols = error.messages.lines().filter(|it| it.starts_with("  symbol:"));
                symbols.any(|line| line.ends_with(&format!(" {name}")))
            };
            let defines = |it: &Source| scan::defined_names(&it.text(), Language::Java);
            let cause = dropped.into_iter().find(|(file, _)| defines(file).iter().any(is_missed));
            return Ok(Some(cause.map_or(error, |(_, its_error)| its_error)));
        }
    }
}
