//! The rules of a map as a graph: successors, predecessors and a heuristic.
//!
//! [`Graph`] is the interface that the generic searches use. [`Squares`] implements it for a flat
//! grid of squares, and the tuned searches read that grid's bits directly.

mod cost_range;
mod goals;
mod interface;
mod padded_grid;
mod squares;
mod successors;
mod terrain;

pub(crate) use cost_range::CostRange;
pub(crate) use goals::Goals;
pub(crate) use interface::{BATCH, Graph, LengthRange, Node, Step};
pub(crate) use padded_grid::PaddedGrid;
pub(crate) use squares::Squares;
pub(crate) use successors::Successors;
pub(crate) use terrain::{LengthType, Terrain};

/// Evaluates `$body` with `$graph` bound to the [`Graph`] of a [`Terrain`]. Every generic search
/// gets its graph here, so this is where a new implementation is added.
macro_rules! with_graph {
    ($terrain:expr, |$graph:ident| $body:expr) => {{
        use $crate::graph::{LengthType, Squares};
        let terrain = $terrain;
        match terrain.length_type() {
            LengthType::U64 => with_graph!(@bind $graph, Squares::<u64>::new(terrain), $body),
            LengthType::U128 => with_graph!(@bind $graph, Squares::<u128>::new(terrain), $body),
            LengthType::F64 => with_graph!(@bind $graph, Squares::<f64>::new(terrain), $body),
        }
    }};
    (@bind $graph:ident, $value:expr, $body:expr) => {{
        let $graph = $value;
        $body
    }};
}
pub(crate) use with_graph;
