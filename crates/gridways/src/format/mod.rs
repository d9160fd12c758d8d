//! Bytes in, values out: the readers and writers of files.

mod number;
mod queries;
mod text;
mod tiles;

pub use number::{parse_bytes, parse_number};
pub use queries::{QueryFile, read_queries};
pub use tiles::{Cases, read_board, read_boards, read_cases};
