//! Bytes in, values out: the readers and writers of files.

mod attempts;
mod maze;
mod number;
mod queries;
mod table;
mod text;
mod tiles;

pub use attempts::read_paths;
pub use maze::{MazeFormat, MazeHeader, MazeOptions, read_array, read_maze, write_maze};
pub use number::{parse_bytes, parse_number};
pub use queries::{QueryFile, read_queries};
pub use table::{TableFormat, TableValue, write_table};
pub use tiles::{Cases, read_board, read_boards, read_cases, read_goal, read_moves};
