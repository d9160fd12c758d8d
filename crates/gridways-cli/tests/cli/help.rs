//! Each command's `--help` has a snapshot, so that every change to a flag shows in review.
//!
//! After a deliberate addition, run the tests once with `SNAPSHOTS=overwrite`.

use std::path::{Path, PathBuf};

use snapbox::assert::DEFAULT_ACTION_ENV;
use snapbox::data::DataFormat;
use snapbox::{Assert, Data};

use crate::support::run;

/// Every command's name with its `--help`.
pub(crate) fn help_pages(command: &str) -> Vec<(String, String)> {
    let help = run(&format!("{command} --help"), "").stdout.replace("gridways.exe", "gridways");
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = (listed.take_while(|line| !line.is_empty()))
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|name| !["", "help"].contains(name));
    let below: Vec<_> = names.flat_map(|name| help_pages(&format!("{command} {name}"))).collect();
    [(command.to_owned(), help)].into_iter().chain(below).collect()
}

fn snapshot_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/snapshots/help")
}

/// `maze solve` has `maze-solve.txt`, and the program itself `gridways.txt`.
fn snapshot_file(command: &str) -> PathBuf {
    let name = if command.is_empty() { "gridways" } else { command.trim() };
    snapshot_folder().join(name.replace(' ', "-")).with_extension("txt")
}

#[test]
fn every_help_page_matches_its_snapshot() {
    let assert = Assert::new().action_env(DEFAULT_ACTION_ENV);
    let mut faults = String::new();
    for (command, help) in help_pages("") {
        let snapshot = Data::read_from(&snapshot_file(&command), Some(DataFormat::Text));
        // Help has no wildcards, so it is compared raw; `.gitattributes` keeps its line endings.
        if let Err(diff) = assert.try_eq(Some(&"--help"), help.into(), snapshot.raw()) {
            faults += &format!("\ngridways{command}: {diff}");
        }
    }
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn every_snapshot_still_has_its_command() {
    let files: Vec<_> = help_pages("").iter().map(|(command, _)| snapshot_file(command)).collect();
    for file in snapshot_folder().read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        assert!(files.contains(&file), "the command of {} is gone", file.display());
    }
}
