//! The page's files in web/, embedded in the program.

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/web/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = files![
    "index.html",
    "icon.svg",
    "base.css",
    "board.css",
    "dialogs.css",
    "layout.css",
    "study.css",
    "address.js",
    "api.js",
    "board-input.js",
    "board.js",
    "chart.js",
    "dom.js",
    "lines.js",
    "link.js",
    "main.js",
    "map-picture.js",
    "map.js",
    "notice.js",
    "press.js",
    "rescue.js",
    "reviews.js",
    "screen.js",
    "selection.js",
    "session.js",
    "setup.js",
    "share.js",
    "status.js",
    "transport.js",
    "turns.js",
    "verdict.js",
    "why.js",
    "words.js",
];

/// The media type and the content of the file at `path`.
pub fn find(path: &str) -> Option<(&'static str, &'static str)> {
    let name = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let &(_, content) = FILES.iter().find(|(file, _)| *file == name)?;
    let media_type = match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some((media_type, content))
}
