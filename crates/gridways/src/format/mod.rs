//! Bytes in, values out: the readers and writers of files.

mod fields;
mod json;
mod maze;
mod number;
mod numpy;
mod paths;
mod queries;
mod table;
mod text;
mod tiles;
mod values;
mod walks;

#[cfg(feature = "pictures")]
pub use maze::RosMap;
pub use maze::{MazeFormat, MazeHeader, MazeOptions, Unknown, read_array, read_maze, write_maze};
pub use number::{parse_bytes, parse_number};
pub use paths::{read_paths, read_polylines};
pub use queries::{QueryFile, read_queries};
pub use table::{TableFormat, TableValue, write_flow, write_table};
pub use text::TextOptions;
pub use tiles::{
    Cases, read_board, read_boards, read_boards_with, read_cases, read_cases_with, read_goal,
    read_moves,
};
pub use values::read_table;
pub use walks::read_question;
