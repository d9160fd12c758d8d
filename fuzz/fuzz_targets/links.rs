//! Files of links: line ends do not matter, and a maze takes the links or refuses them.

#![no_main]

use gridways::format::{MazeOptions, read_links, read_maze};
use gridways::maze::{SolveOptions, solve};
use gridways_fuzz::{limits, with_crlf};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(links) = read_links(bytes, &limits()) else { return };
    if let Some(windows) = with_crlf(bytes) {
        assert_eq!(read_links(windows.as_bytes(), &limits()).unwrap().len(), links.len());
    }
    if let Ok(maze) = read_maze(b"S.#.\n..#E\n", &MazeOptions::new().links(links), &limits()) {
        solve(&maze, &SolveOptions::new(), &limits()).unwrap();
    }
});
