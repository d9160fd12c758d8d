//! From two cells to the waypoints between them.

pub(crate) mod ch_search;
pub(crate) mod unpack;
pub(crate) mod waypoints;
