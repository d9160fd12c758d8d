//! The moves of a piece as a graph, and searches on it.

pub(crate) mod adjacency;
pub(crate) mod arena;
pub(crate) mod bfs;
pub(crate) mod components;
pub(crate) mod exact_length;
pub(crate) mod extent;
pub(crate) mod infinite;
pub(crate) mod move_graph;
pub(crate) mod symmetry;
