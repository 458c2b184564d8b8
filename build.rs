//! The program embeds the folder web/. The compiler notices when an embedded file changes, but only
//! Cargo can notice that a file was added.

fn main() {
    // Without the program, a change to the page is no reason to build the library again.
    let has_program = std::env::var_os("CARGO_FEATURE_CLI").is_some();
    println!("cargo::rerun-if-changed={}", if has_program { "web" } else { "build.rs" });
}
