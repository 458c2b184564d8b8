//! Failures that may be the judge's doing. A class runs in a confined copy of itself, so it may
//! lack a file, a module or a right that it had at home. Only its own last words can show that.

use super::{
    name::printable,
    verdict::{Finding, SolutionFault, Verdict},
};

/// What the three languages and the system say in each case.
const REFUSED: &str = "Permission denied|Operation not permitted|PermissionError|AccessDenied";
const MISSING: &str = "No such file|NoSuchFile|FileNotFound|ImportError|ModuleNotFound";

/// The doubt that the failures of `verdict` raise, if any.
pub fn find(verdict: &Verdict, is_confined: bool) -> Option<String> {
    let (fault, prints, signs) = match &verdict.finding {
        Finding::Failed { failure, .. } => (&failure.fault, &failure.prints, MISSING),
        // It has no mark anyway, and its reason says what is missing.
        Finding::FailedToLoad { fault, prints } => (fault, prints, REFUSED),
        _ => return None,
    };
    let failures = verdict.lost.iter().map(|it| (&it.fault, &it.prints)).chain([(fault, prints)]);
    let mut lines = failures.flat_map(|(fault, prints)| {
        let crash =
            if let SolutionFault::Crash(how) = fault { how.strip_prefix("threw ") } else { None };
        crash.into_iter().chain(prints.lines().filter(|line| !line.starts_with(' ')))
    });
    lines.find_map(|line| {
        let says = |signs: &str| signs.split('|').any(|sign| line.contains(sign));
        let cause = match says(REFUSED) {
            true if is_confined => "the judge refused it access, which --trust would allow",
            true => "the system refused it access",
            false => says(signs).then_some("it could not find a file or a module")?,
        };
        Some(format!("{cause} ({})", printable(line)))
    })
}
