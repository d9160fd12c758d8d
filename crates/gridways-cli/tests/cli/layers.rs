//! The library's imports point one way.

use std::fs;

use crate::support::{repository, rust_files};

/// A module may use those of lower layers only.
const LAYERS: [&[&str]; 3] =
    [&["grid", "limits"], &["maze", "tiles", "walks"], &["draw", "format"]];

#[test]
fn no_module_uses_one_above_it_or_another_board() {
    let mut faults = Vec::new();
    for (height, layer) in LAYERS[..2].iter().enumerate() {
        let barred = LAYERS[1.max(height)..].concat();
        for module in *layer {
            let files = rust_files(&repository().join("crates/gridways/src").join(module));
            assert!(!files.is_empty(), "{module} has moved");
            for file in files.iter().filter(|file| !file.ends_with("tests.rs")) {
                let text = fs::read_to_string(file).unwrap();
                let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
                let is_barred = |line: &&str| {
                    let uses = |other: &&str| line.contains(&format!("crate::{other}"));
                    barred.iter().filter(|other| *other != module).any(uses)
                };
                faults.extend(code.filter(is_barred).map(|line| format!("{file:?}: {line}")));
            }
        }
    }
    assert_eq!(faults.join("\n"), "");
}
