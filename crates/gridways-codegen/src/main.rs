//! Rewrites the files that are generated from the option tables: `cargo run -p gridways-codegen`.
//! The files are committed, and this crate's test checks that they are current.

mod python;
mod typescript;

use std::path::{Path, PathBuf};

/// Each generated file's path from the repository's root, and its text.
fn files() -> Vec<(&'static str, String)> {
    python::files().into_iter().chain(typescript::files()).collect()
}

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

fn main() -> std::io::Result<()> {
    files().into_iter().try_for_each(|(path, text)| std::fs::write(in_repository(path), text))
}

#[test]
fn the_generated_files_are_current() {
    for (path, text) in files() {
        let committed = std::fs::read_to_string(in_repository(path)).unwrap_or_default();
        assert!(committed == text, "{path} is out of date; run `cargo run -p gridways-codegen`");
    }
}
