//! Tiled and LDtk files: whatever is read can be searched.

#![no_main]

use gridways::format::{MazeOptions, linked_files, read_maze};
use gridways::maze::{SolveOptions, solve};
use gridways_fuzz::limits;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // A tileset or a level in a file of its own is read from these same bytes.
    let linked = linked_files(bytes, &MazeOptions::new()).unwrap_or_default();
    let files = linked.into_iter().fold(MazeOptions::new(), |it, path| it.linked_file(path, bytes));
    for options in [
        files.clone().wall(0).open("other"),
        files.clone().layer("Ground").wall("collides"),
        files.costs(true),
    ] {
        if let Ok(maze) = read_maze(bytes, &options, &limits()) {
            let _ = solve(&maze, &SolveOptions::new().to(maze.size().last()), &limits());
        }
    }
});
