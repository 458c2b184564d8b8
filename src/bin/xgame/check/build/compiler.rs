//! The user's C++ compiler, and the flags that the judge adds to hers.

use std::{env, path::Path};

use crate::check::process::Invocation;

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

/// CXX is a path, or words such as `ccache g++ -g`.
pub fn find() -> anyhow::Result<Invocation> {
    let path = env::var_os("PATH").unwrap_or_default();
    let exists = |name: &&str| env::split_paths(&path).any(|folder| folder.join(name).is_file());
    let named = env::var_os("CXX").filter(|named| !named.to_string_lossy().trim().is_empty());
    Ok(match named {
        None => {
            Invocation::new(["c++", "g++", "clang++"].into_iter().find(exists).unwrap_or("c++"))
        }
        Some(path) if Path::new(&path).is_file() => Invocation::new(path),
        Some(line) => Invocation::parse(&line.to_string_lossy(), "CXX")?,
    })
}

pub fn with_our_flags(theirs: &Invocation) -> Invocation {
    let unrivalled =
        FLAGS.iter().filter(|(_, rivals)| !rivals.iter().any(|it| has_flag(theirs, it)));
    // A sanitizer needs this to name a line.
    let needs_lines = has_flag(theirs, "-fsanitize") && !has_flag(theirs, "-g");
    let ours = unrivalled.map(|(flag, _)| *flag).chain(needs_lines.then_some("-g"));
    theirs.clone().with(ours).with(OLD_NAMES).with(["-pthread"])
}

pub fn has_flag(compiler: &Invocation, start: &str) -> bool {
    compiler.arguments.iter().any(|word| word.as_encoded_bytes().starts_with(start.as_bytes()))
}
