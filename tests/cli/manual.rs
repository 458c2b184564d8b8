//! Runs the `console` examples of the README and the docs.

use std::{fs, path::Path};

use crate::xgame;

#[test]
fn console_examples_print_what_they_show() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.chain([root.join("README.md")]).filter(|p| p.extension().unwrap() == "md");
    let mut examples = 0;
    for page in pages {
        let text = fs::read_to_string(&page).unwrap().replace("\r\n", "\n");
        for block in text.split("```console").skip(1) {
            for example in block.split("\n```").next().unwrap().split("\n$ ").skip(1) {
                let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
                let call = ["xgame ", "cargo run -q --release -- "]
                    .iter()
                    .find_map(|prefix| command.strip_prefix(prefix));
                let words = shlex::split(call.unwrap()).unwrap();
                let ran = xgame(&words.iter().map(String::as_str).collect::<Vec<_>>());
                let printed = ran.stderr + &ran.stdout;
                assert_eq!(printed.trim_end(), shown.trim_end(), "{}: {command}", page.display());
                examples += 1;
            }
        }
    }
    assert!(examples > 0);
}
