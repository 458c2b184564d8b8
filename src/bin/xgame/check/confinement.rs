//! What a class may reach while it runs. `process/landlock.rs` has the kernel enforce it.

use std::{
    collections::HashSet,
    env,
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::ensure;
use serde::{Deserialize, Serialize};

use super::{
    Options,
    language::Language,
    name,
    process::{self, Access},
};
use crate::common::exit;

/// Not all of /usr, as people keep their own work in /usr/src.
const SYSTEM: &str = "/bin /etc /gnu/store /lib /lib32 /lib64 /nix/store /proc /sbin /sys \
    /usr/bin /usr/lib /usr/lib32 /usr/lib64 /usr/libexec /usr/sbin /usr/share \
    /usr/local/bin /usr/local/lib /usr/local/lib64 /dev/random /dev/urandom /dev/zero";
/// The user's environment variables that a class still gets.
const VARIABLES: &str = "LANG LC_ALL LC_CTYPE LD_LIBRARY_PATH PYTHONHOME TERM TZ";

#[derive(Clone, Serialize, Deserialize)]
pub struct Confinement {
    allowed: Vec<(OsString, Access)>,
}

/// Whether classes run confined. Where they cannot, only a plain check of one file goes ahead.
pub fn is_wanted(options: &Options, named: &HashSet<PathBuf>) -> anyhow::Result<bool> {
    if options.trust || options.command.is_some() {
        return Ok(false);
    }
    let is_own_file = !options.score && matches!(&options.paths[..], [only] if !only.is_dir());
    let advice = "if you trust the code with all that you can do yourself, add --trust";
    if !process::can_confine() {
        let cause = "this system cannot confine a solution, which takes Linux with Landlock";
        ensure!(is_own_file, "{cause}; {advice}");
        exit::report(format_args!("Not confined: {cause}."));
        return Ok(false);
    }
    for path in named.iter().filter(|_| options.paths.len() > 1) {
        let is_open = SYSTEM.split_whitespace().any(|folder| path.starts_with(folder));
        ensure!(!is_open, "every solution could read {}; move it, or {advice}", name::shown(path));
    }
    Ok(true)
}

impl Confinement {
    /// `own` is the folder of what was built and copied. `installation` is where the language says
    /// that it lives, and `named` has the real path of every submission.
    pub fn new(
        language: Language,
        own: &Path,
        installation: &[PathBuf],
        named: &HashSet<PathBuf>,
    ) -> Self {
        let libraries = env::var_os("LD_LIBRARY_PATH").unwrap_or_default();
        let installed = env::split_paths(&libraries).chain(installation.iter().cloned());
        let mut allowed =
            Vec::from_iter(installed.map(|path| (OsString::from(path), Access::Read)));
        if language == Language::Python {
            // `multiprocessing` keeps its locks there.
            allowed.push(("/dev/shm".into(), Access::FilesByName));
        }
        // A search path such as PYTHONPATH can lead to the user's own folders, or to a class.
        let users = [env::home_dir(), env::current_dir().ok(), Some(env::temp_dir())];
        let users = Vec::from_iter(users.iter().flatten().flat_map(fs::canonicalize));
        let is_private = |real: PathBuf| named.iter().chain(&users).any(|it| it.starts_with(&real));
        allowed.retain(|(path, _)| !fs::canonicalize(path).is_ok_and(is_private));

        allowed.extend(SYSTEM.split_whitespace().map(|path| (path.into(), Access::Read)));
        allowed.extend([own.into(), "/dev/null".into()].map(|path| (path, Access::Write)));
        Self { allowed }
    }

    /// Narrows the environment of `command`, which works in `scratch`, and says what it may reach.
    pub fn prepare(&self, command: &mut Command, scratch: &Path) -> Vec<(OsString, Access)> {
        let kept = VARIABLES.split(' ').filter_map(|name| Some((name, env::var_os(name)?)));
        command.env_clear().envs(kept).env("PATH", "/usr/local/bin:/usr/bin:/bin");
        command.env("HOME", scratch).env("TMPDIR", scratch);
        [&self.allowed[..], &[(scratch.into(), Access::Write)]].concat()
    }
}
