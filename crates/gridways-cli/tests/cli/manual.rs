//! Every command in the manual and in `--help` is run, and prints what the page says.
//!
//! `snapbox` compares the output. Bash runs the commands, since they use pipes and redirections.

use std::fs;
use std::path::PathBuf;

use snapbox::Assert;

use crate::help::help_pages;
use crate::shell::{shell, workshop};
use crate::support::{Run, repository};

/// Every page in `docs/`, and the two at the root.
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

/// Compares a command's output with the page's, and returns their diff if they disagree.
///
/// A line `...` stands for any lines, and `…` for any text within a line.
fn compare(printed: &str, shown: &str) -> snapbox::assert::Result<()> {
    let trimmed = |text: &str| -> String {
        text.trim_end().lines().map(|line| format!("{}\n", line.trim_end())).collect()
    };
    let (printed, shown) = (trimmed(printed), trimmed(shown).replace('…', "[..]"));
    Assert::new().normalize_paths(false).try_eq(Some(&"printed"), printed.into(), shown.into())
}

/// A page may show standard error before or after the answer, or leave it out after a success.
fn check(Run { stdout, stderr, exit }: &Run, shown: &str) -> snapbox::assert::Result<()> {
    if *exit == Some(0) && compare(stdout, shown).is_ok() {
        return Ok(());
    }
    compare(&format!("{stderr}{stdout}"), shown)
        .or_else(|_| compare(&format!("{stdout}{stderr}"), shown))
}

#[test]
fn the_manual_shows_what_commands_print() {
    let (mut faults, mut count) = (Vec::new(), 0);
    for page in pages() {
        let folder = workshop();
        for (command, shown) in samples(&fs::read_to_string(&page).unwrap()) {
            if let Err(diff) = check(&shell(&command, folder.path()), &shown) {
                faults.push(format!("{}: $ {command}{diff}", page.display()));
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
