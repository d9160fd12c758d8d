//! The cache of tables under faults: never a wrong length, never a half-written file.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::{TempDir, tempdir};

use crate::support::{Run, command, finish};

/// One of the hardest boards of its size.
const SOLVE: &str = "tiles solve --method optimal --board '0 8 6 9/11 7 10 1/4 3 2 5' --json";
const LENGTH: u64 = 53;
const BUILD: &str = "tiles tables build --size 3x4";
const FILE: &str = "4x3-blank-0-0-small.tables";
const VERSION_AT: usize = 8;

fn with_cache(cache: &Path, arguments: &str) -> Command {
    let mut command = command(arguments);
    command.env("GRIDWAYS_CACHE", cache);
    command
}

fn run_in(cache: &Path, arguments: &str) -> Run {
    finish(&mut with_cache(cache, arguments), "")
}

#[track_caller]
fn assert_solved(run: &Run) {
    assert_eq!(run.exit, Some(0), "{}", run.stderr);
    let answer: Value = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!((&answer["length"], &answer["optimal"]), (&LENGTH.into(), &true.into()));
}

#[track_caller]
fn assert_refused(run: &Run, phrase: &str) {
    assert!(run.exit == Some(2) && run.stderr.contains(phrase), "{:?} {}", run.exit, run.stderr);
}

fn names_in(cache: &Path) -> Vec<String> {
    let entries = fs::read_dir(cache).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

/// A cache with one sound file: the folder, the file and its bytes.
fn filled_cache() -> (TempDir, PathBuf, Vec<u8>) {
    let cache = tempdir().unwrap();
    assert_eq!(run_in(cache.path(), BUILD).exit, Some(0));
    let file = cache.path().join(FILE);
    let bytes = fs::read(&file).unwrap();
    (cache, file, bytes)
}

#[test]
fn tables_are_built_on_first_use_listed_and_cleared() {
    let home = tempdir().unwrap();
    let cache = &home.path().join("not/there/yet");
    assert_eq!(run_in(cache, "tiles tables list").stdout, "");
    assert_solved(&run_in(cache, SOLVE));
    let listed = run_in(cache, "tiles tables list").stdout;
    assert!(listed.starts_with("4x3  blank 0,0  small  ") && listed.lines().count() == 1);

    let written = || fs::metadata(cache.join(FILE)).unwrap().modified().unwrap();
    let first = written();
    assert_solved(&run_in(cache, SOLVE));
    assert_eq!(run_in(cache, "tiles tables build --size 4x3 --goal first").stdout, listed);
    assert_eq!(written(), first);

    assert_eq!(run_in(cache, "tiles tables clear --size 4x4").stdout, "");
    assert_eq!(run_in(cache, "tiles tables clear").stdout, listed);
    assert!(names_in(cache).is_empty());
}

#[test]
fn damaged_cut_off_and_foreign_files_are_rebuilt() {
    let (cache, file, sound) = filled_cache();
    let middle = sound.len() / 2;
    let altered =
        |at: usize, patch: &[u8]| [&sound[..at], patch, &sound[at + patch.len()..]].concat();
    // As another release would write it: sound in itself.
    let mut foreign = altered(VERSION_AT, &[99]);
    foreign.truncate(sound.len() - 4);
    foreign.extend(crc32fast::hash(&foreign).to_le_bytes());
    let faults = [
        ("one bit", altered(middle, &[sound[middle] ^ 1])),
        ("a block of zeros", altered(middle, &[0; 4096])),
        ("cut off", sound[..middle].to_vec()),
        ("empty", Vec::new()),
        ("another version", foreign),
    ];
    for (fault, bytes) in faults {
        fs::write(&file, bytes).unwrap();
        assert!(run_in(cache.path(), "tiles tables list").stdout.ends_with("damaged\n"), "{fault}");
        assert_solved(&run_in(cache.path(), SOLVE));
        assert!(fs::read(&file).unwrap() == sound, "{fault}");
    }
}

#[test]
fn the_tables_of_another_goal_are_not_mistaken_for_ours() {
    let (cache, file, sound) = filled_cache();
    let other = run_in(cache.path(), "tiles tables build --size 3x4 --goal snail --json").stdout;
    let other: Value = serde_json::from_str(&other).unwrap();
    fs::rename(other["file"].as_str().unwrap(), &file).unwrap();
    assert_solved(&run_in(cache.path(), SOLVE));
    assert!(fs::read(&file).unwrap() == sound);
}

#[test]
fn processes_may_build_the_same_tables_at_once() {
    let (cache, file, sound) = filled_cache();
    fs::remove_file(&file).unwrap();
    let folder = cache.path();
    let runs = std::thread::scope(|scope| {
        let start = |arguments: &'static str| scope.spawn(move || run_in(folder, arguments));
        [SOLVE, BUILD, SOLVE, BUILD].map(start).map(|thread| thread.join().unwrap())
    });
    runs.iter().step_by(2).for_each(assert_solved);
    assert!(runs.iter().all(|run| run.exit == Some(0)));
    assert_eq!(names_in(cache.path()), [FILE]);
    assert!(fs::read(&file).unwrap() == sound);
}

#[test]
fn a_cache_that_not_even_root_can_write_costs_only_time() {
    let cache = tempdir().unwrap();
    fs::create_dir(cache.path().join(FILE)).unwrap();
    fs::write(cache.path().join("file"), "mine").unwrap();
    for folder in [cache.path(), &cache.path().join("file"), &cache.path().join("file/below")] {
        assert_solved(&run_in(folder, SOLVE));
        assert_refused(&run_in(folder, BUILD), "GRIDWAYS_CACHE");
    }
    assert_eq!(fs::read(cache.path().join("file")).unwrap(), b"mine");
}

#[test]
fn a_build_that_is_stopped_or_refused_leaves_nothing() {
    let cache = tempdir().unwrap();
    let large = "tiles tables build --tables large";
    assert_eq!(run_in(cache.path(), &format!("{large} --time-limit 0.05")).exit, Some(3));
    assert_refused(&run_in(cache.path(), &format!("{large} --memory-limit 50M")), "--memory-limit");
    assert_refused(&run_in(cache.path(), "tiles tables build --size 6x6"), "without tables");
    assert!(names_in(cache.path()).is_empty());
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    /// Runs where no file may pass a few kilobytes. Writing more fails as on a full disk or, if
    /// `is_fatal`, would draw a signal that kills the process.
    fn run_cramped(cache: &Path, arguments: &str, is_fatal: bool) -> Run {
        let trap = if is_fatal { "" } else { "trap '' XFSZ;" };
        let mut shell = Command::new("sh");
        let script = format!("ulimit -c 0; ulimit -f 32; {trap} exec \"$0\" {arguments}");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_gridways")]).env("GRIDWAYS_CACHE", cache);
        let pipe = std::process::Stdio::piped;
        finish(shell.stdin(pipe()).stdout(pipe()).stderr(pipe()), "")
    }

    #[test]
    fn on_a_full_disk_solving_works_and_building_says_why() {
        let cache = tempdir().unwrap();
        assert_solved(&run_cramped(cache.path(), SOLVE, false));
        assert_refused(&run_cramped(cache.path(), BUILD, false), "cannot write");
        assert!(names_in(cache.path()).is_empty());
    }

    #[test]
    fn a_cap_on_file_size_leaves_the_folder_as_it_was() {
        let (cache, file, sound) = filled_cache();
        fs::write(&file, "older").unwrap();
        assert_eq!(run_cramped(cache.path(), BUILD, true).exit, Some(2));
        assert_eq!(fs::read(&file).unwrap(), b"older");
        assert_eq!(names_in(cache.path()), [FILE]);
        assert_solved(&run_cramped(cache.path(), SOLVE, true));
        assert_solved(&run_in(cache.path(), SOLVE));
        assert!(fs::read(&file).unwrap() == sound);
    }

    #[test]
    fn a_read_only_cache_serves_what_is_sound_in_it_and_nothing_else() {
        let (cache, file, sound) = filled_cache();
        let permit = |path: &Path, mode| fs::set_permissions(path, PermissionsExt::from_mode(mode));
        for bytes in [&sound[..], &sound[..sound.len() / 2]] {
            fs::write(&file, bytes).unwrap();
            permit(&file, 0o444).and(permit(cache.path(), 0o555)).unwrap();
            let run = run_in(cache.path(), SOLVE);
            permit(cache.path(), 0o755).and(permit(&file, 0o644)).unwrap();
            assert_solved(&run);
            assert!(fs::read(&file).unwrap() == bytes);
        }
    }
}
