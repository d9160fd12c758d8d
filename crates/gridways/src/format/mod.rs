//! Bytes in, values out: the readers and writers of files.

mod number;
mod queries;
mod text;

pub use number::{parse_bytes, parse_number};
pub use queries::{QueryFile, read_queries};
