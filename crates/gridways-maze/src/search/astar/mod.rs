//! A* (Hart, Nilsson and Raphael, 1968) on any graph, and Dijkstra's algorithm, which is A* with no
//! heuristic. A search can pause and resume. A distance field is the same search with no goal.

mod field;
mod labels;
mod order;
mod search;

pub(crate) use field::{Field, Sources, field, sparse_field};
pub(crate) use labels::Scratch;
pub(crate) use order::Heuristic;
pub(crate) use search::Search;
