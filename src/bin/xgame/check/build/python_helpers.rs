//! Where a Python solution's imports are looked for.

use std::path::{Path, PathBuf};

use bstr::ByteSlice;

use crate::check::{
    home, scan,
    source::{Language, SourceFile},
};

/// The folders of the submission that are searched after Python's own library: those above the
/// file, and then those that hold a module that it imports.
pub fn far_folders(source: &SourceFile, code: &[u8]) -> Vec<PathBuf> {
    let home = &source.home;
    let above = source.path.ancestors().skip(2).take_while(|it| it.starts_with(&home.root));
    let mut folders: Vec<PathBuf> = above.map(Path::to_owned).collect();

    let text = code.to_str_lossy();
    let tokens = Vec::from_iter(scan::tokens(&text, Language::Python));
    for pair in tokens.windows(2) {
        if let ["import" | "from", module] = pair
            && let Ok(Some(file)) = home.locate(format!("{module}.py").as_ref())
        {
            folders.extend(file.parent().map(Path::to_owned));
        }
    }
    folders.retain(|folder| !home.near.contains(folder));
    folders
}

/// The modules beside the file that are solutions themselves, and so must not be imported.
pub fn other_solutions(source: &SourceFile) -> Vec<String> {
    let neighbours = source.home.near.iter().flat_map(|folder| home::entries(folder));
    let modules = neighbours.filter(|path| {
        path.extension().is_some_and(|ending| ending == "py")
            && path.is_file()
            && *path != source.path
    });
    let solutions =
        modules.filter(|path| SourceFile::read(path).is_ok_and(|it| it.definition().is_some()));
    solutions.filter_map(|path| Some(path.file_stem()?.to_str()?.to_owned())).collect()
}
