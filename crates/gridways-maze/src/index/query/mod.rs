//! The parts of a query: searching the hierarchy, and unpacking its arcs into waypoints.

pub(crate) mod ch_search;
pub(crate) mod unpack;
pub(crate) mod waypoints;
