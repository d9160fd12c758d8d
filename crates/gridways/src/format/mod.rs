//! Bytes in, values out: the readers and writers of files.

mod answers;
mod fields;
mod geojson;
mod json;
mod links;
mod maze;
mod normalise;
mod number;
mod numpy;
pub(crate) mod options;
mod paths;
mod prose;
mod queries;
mod raster;
mod scanner;
mod table;
mod text;
mod tiles;
mod values;

pub use geojson::GeoJson;
pub use links::read_links;
#[cfg(feature = "pictures")]
pub use maze::RosMap;
pub use maze::{
    MazeFile, MazeFormat, MazeHeader, MazeOptions, Unknown, linked_files, read_array, read_maze,
    read_patch, write_maze, write_numbers,
};
pub use number::{parse_bytes, parse_number, parse_range};
pub use paths::{PathOptions, read_paths};
pub use queries::{QueryFile, WalkQueries, read_queries, read_walk_queries};
pub use raster::{Raster, read_raster};
pub use table::{TableFormat, TableValue, write_flow, write_raster, write_table};
pub use text::TextOptions;
pub use tiles::{
    Cases, extract_moves, read_board, read_boards, read_cases, read_goal, read_moves,
    read_moves_leniently, read_puzzle, read_puzzles, write_case,
};
pub use values::read_table;

/// The option tables for reading files.
pub(crate) mod option_tables {
    pub use super::maze::{BODY, GRID, HEIGHTS, RULES, SHAPES, WALKER};
    pub use super::text::TEXT_OPTIONS;
}
