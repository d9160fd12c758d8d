//! The page's files, compiled in. A request picks among them and never reaches the disk.

use include_dir::{Dir, include_dir};

use crate::reply::Reply;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/page");

/// The file at this path of the site, or a reply that there is none.
pub fn page_file(path: &str) -> Reply {
    let name = if path == "/" { "index.html" } else { path.trim_start_matches('/') };
    let Some(file) = FILES.get_file(name) else { return Reply::not_found() };
    let content_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Reply::file(content_type, file.contents().into())
}
