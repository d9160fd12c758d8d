//! What the targets share.

use std::time::Duration;

use gridways::maze::Maze;
use gridways::{Cell, Limits};

/// Little enough that a size which a file only declares is refused, and an answer soon given up.
pub fn limits() -> Limits {
    Limits::new().threads(1).memory_limit(4 << 20).time_limit(Duration::from_millis(20))
}

/// The same text with Windows line ends, if `bytes` are text with Unix ones.
pub fn with_crlf(bytes: &[u8]) -> Option<String> {
    let is_plain = |c: char| !c.is_control() || c == '\n' || c == '\t';
    let text = str::from_utf8(bytes).ok().filter(|text| text.chars().all(is_plain))?;
    Some(text.replace('\n', "\r\n"))
}

/// Which cells are open, row by row.
pub fn open_cells(maze: &Maze) -> Vec<Vec<bool>> {
    let row = |row| (0..maze.size().cols).map(|col| maze.is_open(Cell::new(row, col))).collect();
    (0..maze.size().rows).map(row).collect()
}
