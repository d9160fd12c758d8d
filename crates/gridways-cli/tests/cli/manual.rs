//! Every command in the manual and in `--help` is run, and prints what the page says.

use std::fs;
use std::path::PathBuf;

use crate::shell::{shell, workshop};
use crate::support::{Run, repository};
use crate::surface::help_pages;

fn pages() -> Vec<PathBuf> {
    let docs = repository().join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    pages.chain(["README.md", "CONTRIBUTING.md"].map(|name| repository().join(name))).collect()
}

/// Each `$ command` of the page's console blocks, with the output shown under it.
fn samples(page: &str) -> Vec<(String, String)> {
    let mut samples: Vec<(String, String)> = Vec::new();
    for block in page.split("```console\n").skip(1) {
        for line in block.lines().take_while(|line| *line != "```") {
            match (line.strip_prefix("$ "), samples.last_mut()) {
                (Some(command), _) => samples.push((command.into(), String::new())),
                (None, Some((command, _))) if command.ends_with(['\\', '|']) => {
                    *command += &format!("\n{line}");
                }
                (None, Some((_, shown))) => *shown += &format!("{}\n", line.trim_end()),
                (None, None) => panic!("a console block starts with output: {line}"),
            }
        }
    }
    samples
}

/// A line `...` stands for any lines, and `…` for any text.
fn matches(shown: &str, printed: &str) -> bool {
    let printed: String = printed.lines().map(|line| format!("{}\n", line.trim_end())).collect();
    let shown: String =
        shown.split_inclusive('\n').map(|line| if line == "...\n" { "…" } else { line }).collect();
    let Some((head, tail)) = shown.split_once('…') else {
        return shown.trim_end() == printed.trim_end();
    };
    let (middle, last) = tail.rsplit_once('…').unwrap_or(("", tail));
    let rest = printed.strip_prefix(head).and_then(|rest| rest.strip_suffix(last));
    middle.split('…').fold(rest, |rest, part| Some(rest?.split_once(part)?.1)).is_some()
}

#[test]
fn the_manual_shows_what_commands_print() {
    let (mut faults, mut count) = (Vec::new(), 0);
    for page in pages() {
        let folder = workshop();
        for (command, shown) in samples(&fs::read_to_string(&page).unwrap()) {
            let Run { stdout, stderr, exit } = shell(&command, folder.path());
            let notes_left_out = exit == Some(0) && matches(&shown, &stdout);
            let orders = [format!("{stdout}{stderr}"), format!("{stderr}{stdout}")];
            if !notes_left_out && !orders.iter().any(|printed| matches(&shown, printed)) {
                faults.push(format!("{}: $ {command}\n{}", page.display(), orders[0]));
            }
            count += 1;
        }
    }
    assert!(count > 20, "only {count} samples were found");
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn every_help_page_has_examples_that_run() {
    for (name, help) in help_pages("") {
        let folder = workshop();
        let lines = help.lines().skip_while(|line| !line.starts_with("Example")).skip(1);
        let examples: Vec<_> = lines.take_while(|line| line.starts_with("  ")).collect();
        assert!(!examples.is_empty(), "gridways{name} --help has no example");
        // The explorer runs until it is stopped, and the large tables take minutes.
        let ends = |example: &&str| !example.contains("explore") && !example.contains("large");
        for example in examples.into_iter().filter(ends) {
            let done = shell(example, folder.path());
            assert_eq!(done.exit, Some(0), "{example}\n{}", done.stderr);
        }
    }
}

#[test]
fn every_link_leads_to_a_file() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let prose: String = text.split('`').step_by(2).collect();
        for link in prose.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            let found = link.contains("://") || page.with_file_name("").join(link).exists();
            assert!(found, "{} links to {link}", page.display());
        }
    }
}
