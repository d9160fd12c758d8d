//! The page's files, compiled in. A request picks among them and never reaches the disk.

use crate::reply::Reply;

macro_rules! embed {
    ($($name:literal,)*) => { &[$(($name, include_str!(concat!("../page/", $name)))),*] };
}

const FILES: &[(&str, &str)] = embed![
    "icon.svg",
    "index.html",
    "main.js",
    "maze/answers.js",
    "maze/bitmap.js",
    "maze/camera.js",
    "maze/editor.js",
    "maze/example.js",
    "maze/field.js",
    "maze/file.js",
    "maze/form.js",
    "maze/history.js",
    "maze/link.js",
    "maze/model.js",
    "maze/questions.js",
    "maze/reading.js",
    "maze/scene.js",
    "maze/searches.js",
    "maze/sources.js",
    "maze/sprites.js",
    "maze/store.js",
    "maze/view.js",
    "shared/address.js",
    "shared/api.js",
    "shared/bars.js",
    "shared/cells.js",
    "shared/commands.js",
    "shared/dom.js",
    "shared/hints.js",
    "shared/inquiry.js",
    "shared/numbers.js",
    "shared/player.js",
    "shared/press.js",
    "shared/theme.js",
    "shared/transport.js",
    "styles/boards.css",
    "styles/controls.css",
    "styles/layout.css",
    "styles/palette.css",
    "tiles/heuristics.js",
    "tiles/puzzle.js",
    "tiles/tray.js",
    "tiles/view.js",
    "walks/background.js",
    "walks/board.js",
    "walks/form.js",
    "walks/recurrence-card.js",
    "walks/recurrence.js",
    "walks/setup.js",
    "walks/total.js",
    "walks/view.js",
];

/// The file at this path of the site, or a reply that there is none.
pub fn page_file(path: &str) -> Reply {
    let wanted = if path == "/" { "index.html" } else { path.trim_start_matches('/') };
    let Some(&(name, text)) = FILES.iter().find(|(name, _)| *name == wanted) else {
        return Reply::not_found();
    };
    let content_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Reply::file(content_type, text.into())
}
