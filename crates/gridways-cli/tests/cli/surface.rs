//! What users build on is kept for good: snapshots make every change to it show in review.
//!
//! After a deliberate addition, run the tests once with `SNAPSHOTS=overwrite`.

use std::fs;
use std::path::Path;

use crate::support::run;

fn compare_with_snapshot(name: &str, current: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/snapshots").join(name);
    if std::env::var("SNAPSHOTS").is_ok_and(|value| value == "overwrite") {
        fs::write(&path, current).unwrap();
    }
    let kept = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    let first_change = kept.lines().zip(current.lines()).find(|(kept, now)| kept != now);
    assert!(kept == current, "{name} has changed, first at {first_change:#?}");
}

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

#[test]
fn every_help_page_is_as_kept() {
    let pages = help_pages("").into_iter();
    let all: String = pages.map(|(name, help)| format!("==== gridways{name}\n{help}\n")).collect();
    compare_with_snapshot("help.txt", &all);
}
