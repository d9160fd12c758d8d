//! Each file reads as the maze that its author meant, or gets a message that names the cause.

mod arrays;
mod doubts;
mod drawn;
mod ends;
mod legend;
mod numbers;
#[cfg(feature = "pictures")]
mod pictures;
mod rules;
mod saving;

use super::*;

pub(in crate::format) fn read(
    file: impl AsRef<[u8]>,
    options: &MazeOptions,
) -> Result<Maze, Error> {
    read_maze(file.as_ref(), options, &Limits::new())
}

/// Options written as `wall=% costs`.
pub(in crate::format) fn told(flags: &str) -> MazeOptions {
    let pairs = flags.split_whitespace().map(|flag| flag.split_once('=').unwrap_or((flag, "")));
    pairs.fold(MazeOptions::new(), |options, (name, value)| options.set(name, value).unwrap())
}

fn as_flag(hint: &crate::Hint) -> String {
    format!("--{} {}", hint.option(), hint.value().unwrap_or_default()).trim_end().into()
}

/// The maze as text with `/` between its rows, or the error.
pub(in crate::format) fn shown(maze: Result<Maze, Error>) -> String {
    maze.map_or_else(
        |error| format!("error: {}", error.worded(as_flag)),
        |maze| {
            let mut text = Vec::new();
            write_maze(&maze, &mut text).unwrap();
            String::from_utf8(text).unwrap().trim_end().replace(",\n ", ", ").replace('\n', "/")
        },
    )
}

/// Every file gives what stands beside it, or an error that contains the text after a `!`.
#[track_caller]
pub(in crate::format) fn check_each(options: &MazeOptions, files: &[(&str, &str)]) {
    let fault = |&(file, wanted): &(&str, &str)| {
        let got = shown(read(file, options));
        let is_right = match wanted.strip_prefix('!') {
            Some(cause) => got.starts_with("error: ") && got.contains(cause),
            None => got == wanted,
        };
        (!is_right).then(|| format!("{file:?}\n  wanted {wanted}\n  got    {got}"))
    };
    let faults: Vec<String> = files.iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[track_caller]
pub(in crate::format) fn check_all(options: &MazeOptions, wanted: &str, files: &[&str]) {
    check_each(options, &files.iter().map(|&file| (file, wanted)).collect::<Vec<_>>());
}
