//! Shortest polylines, which may turn by any angle.
//!
//! Such a path turns only at the convex corners of walls, and is *taut* there: it wraps the corner.
//! So A* runs on the visibility graph of the corners (Lozano-Pérez and Wesley, 1979), and follows only
//! taut edges (Oh and Leong, 2017). `scan` finds those as they are needed, and `graph` stores them all.
//! Visibility is decided exactly, in integers. Only lengths are floats.

mod frontier;
mod graph;
mod landmarks;
pub(crate) mod line_of_sight;
mod point;
mod scan;
mod search;

pub(crate) use graph::VisibilityGraph;
pub use point::Anchor;
pub(crate) use point::Point;
pub(crate) use scan::Sight;
pub(crate) use search::{Scratch, Search};
