//! Whatever goes wrong with the output, no file is left half written or lost.

use std::fs;

use crate::shell::{shell, workshop};

/// Each writes more than a kilobyte to the file that it names last.
const WRITERS: [&str; 8] = [
    "maze generate --size 101 --out out/kept.txt",
    "maze generate --size 301 --out out/kept.png",
    "maze generate --count 9 --out out/kept.jsonl",
    "maze regions maze.txt --out out/kept.npy",
    "maze distances maze.txt --out out/kept.csv",
    "maze solve maze.txt --draw out/kept.svg",
    "tiles solve boards.txt --out out/kept.txt",
    "walks distances --board 50x50 --out out/kept.npy",
];
const INPUTS: &str = "gridways maze generate --size 101 >maze.txt
    gridways tiles generate --size 2x3 --count 300 >boards.txt";

/// Runs `command` after `setup`, over an existing file, and gives its exit code and message.
fn run_over_a_file(setup: &str, command: &str) -> (Option<i32>, String) {
    let (folder, name) = (workshop(), command.rsplit(' ').next().unwrap());
    shell(&format!("{INPUTS}; mkdir out; echo precious >{name}"), folder.path());
    let run = shell(&format!("{setup} gridways {command}"), folder.path());
    assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), "precious\n", "{command}");
    if cfg!(target_os = "linux") {
        assert_eq!(folder.path().join("out").read_dir().unwrap().count(), 1, "{command}");
    }
    (run.exit, run.stderr)
}

#[test]
fn a_full_disk_is_an_error_that_keeps_the_old_file() {
    for command in WRITERS {
        let (exit, message) = run_over_a_file("ulimit -f 1;", command);
        assert!(exit == Some(2) && message.contains("out/kept"), "{command}: {exit:?} {message}");
    }
}

#[test]
fn a_kill_in_the_middle_of_a_write_keeps_the_old_file() {
    let command = "maze generate --size 5 --count 1e12 --out out/kept.jsonl";
    assert_ne!(run_over_a_file("timeout -s KILL 0.5", command).0, Some(0));
}

#[test]
fn ctrl_c_in_the_middle_of_a_batch_keeps_the_old_file() {
    let command = "maze generate --size 5 --count 1e12 --out out/kept.jsonl";
    assert_eq!(run_over_a_file("timeout --preserve-status -s INT 0.5", command).0, Some(130));
}

#[test]
fn a_closed_pipe_ends_endless_output_quietly() {
    for verb in ["maze generate", "tiles generate", "walks sample --steps 9"] {
        let script =
            format!("ulimit -t 20; set -o pipefail; gridways {verb} --count 1e12 | head -1");
        let run = shell(&script, workshop().path());
        assert_eq!(
            (run.exit, &*run.stderr, run.stdout.lines().count()),
            (Some(0), "", 1),
            "{verb}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn standard_output_on_a_full_disk_is_an_error() {
    let run = shell("gridways walks count --steps 9 >/dev/full", workshop().path());
    assert!(run.exit == Some(2) && run.stderr.contains("cannot write"), "{}", run.stderr);
}

/// What `script` prints, run in an empty folder where `$SOLVE` solves a puzzle in the one move `R`.
fn printed(script: &str) -> String {
    let solve = "printf '1 2\\n0 3\\n' >b.txt; SOLVE='gridways tiles solve b.txt -q'";
    shell(&format!("{solve}; {script}"), workshop().path()).stdout
}

#[test]
fn an_input_is_no_output_under_any_name() {
    for out in ["b.txt", "examples/../b.txt", "$PWD/b.txt", "soft.txt", "hard.txt"] {
        let links = "ln -s b.txt soft.txt; ln b.txt hard.txt";
        let script = format!("{links}; $SOLVE --out {out}; echo $?; cat b.txt");
        assert_eq!(printed(&script), "2\n1 2\n0 3\n", "{out}");
    }
    assert_eq!(printed("gridways tiles solve --out b.txt <b.txt; echo $?"), "2\n");
}

#[test]
#[cfg(target_os = "linux")]
fn an_output_that_is_open_already_is_written_in_place() {
    let script = "echo earlier >log; { $SOLVE --out /dev/stdout; echo later; } >>log; cat log";
    let log = printed(script);
    assert!(
        log.starts_with("earlier\n") && log.contains("\nR\n") && log.ends_with("later\n"),
        "{log}"
    );
}

#[test]
fn a_dangling_link_is_followed() {
    let script = "ln -s real.txt link.txt; $SOLVE --out link.txt >/dev/null; test -L link.txt && cat real.txt";
    assert_eq!(printed(script), "R\n");
}

#[test]
fn a_stopped_solve_keeps_the_earlier_result() {
    let hard = "gridways tiles generate --size 500x500 | gridways tiles solve --time-limit 0.001";
    let script =
        format!("echo kept >out.txt; {hard} --out out.txt >/dev/null; echo $?; cat out.txt");
    assert_eq!(printed(&script), "3\nkept\n");
}
