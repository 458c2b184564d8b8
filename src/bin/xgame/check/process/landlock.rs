//! Linux's Landlock, with which a process gives up rights for itself and for all that it starts.

use std::{ffi::OsString, io, os::fd::OwnedFd};

use landlock::{
    ABI, Access as _, AccessFs, AccessNet, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError,
    Scope, path_beneath_rules,
};

use super::Access;

/// An older kernel enforces as much of this as it knows.
const VERSION: ABI = ABI::V10;

/// Rules that refuse all but `allowed`. It is an error if the kernel has no Landlock.
pub fn ruleset(allowed: &[(OsString, Access)]) -> io::Result<OwnedFd> {
    create(allowed).map_err(io::Error::other)?.ok_or(io::ErrorKind::Unsupported.into())
}

fn create(allowed: &[(OsString, Access)]) -> Result<Option<OwnedFd>, RulesetError> {
    let mut ruleset = Ruleset::default()
        .handle_access(AccessFs::from_all(VERSION))?
        .handle_access(AccessNet::from_all(VERSION))?
        .scope(Scope::from_all(VERSION))?
        .create()?;
    for (path, access) in allowed {
        let rights = match access {
            Access::Read => AccessFs::from_read(VERSION),
            Access::Write => AccessFs::from_all(VERSION),
            Access::FilesByName => landlock::make_bitflags!(
                AccessFs::{MakeReg | ReadFile | RemoveFile | Truncate | WriteFile}
            ),
        };
        ruleset = ruleset.add_rules(path_beneath_rules([path], rights))?;
    }
    Ok(ruleset.into())
}
