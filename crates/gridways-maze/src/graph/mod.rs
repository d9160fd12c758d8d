//! The rules of a map as a graph: successors, predecessors and a heuristic.
//!
//! [`Graph`] is the interface that the generic searches use. [`Squares`] implements it for a flat
//! grid of squares, [`Shaped`] for any other rules for steps, and [`Stateful`] for a walker that carries
//! a state. The tuned searches read the grid's bits directly.

mod cost_range;
mod goals;
mod interface;
mod padded_grid;
mod potentials;
mod shaped;
mod snapshot;
mod squares;
mod stateful;
mod successors;
mod terrain;

pub(crate) use cost_range::CostRange;
pub(crate) use goals::Goals;
pub(crate) use interface::{BATCH, Graph, LengthRange, Node, Step};
pub(crate) use padded_grid::PaddedGrid;
pub(crate) use potentials::{CellPotentials, POTENTIALS, Potentials};
pub(crate) use shaped::Shaped;
pub(crate) use snapshot::Snapshot;
pub(crate) use squares::Squares;
pub(crate) use stateful::Stateful;
pub(crate) use successors::Successors;
pub(crate) use terrain::{LengthType, Terrain};

/// Evaluates `$body` with `$graph` bound to the [`Graph`] of a [`Terrain`]. Every generic search
/// gets its graph here, so this is where a new implementation is added.
macro_rules! with_graph {
    ($terrain:expr, |$graph:ident| $body:expr) => {{
        use $crate::graph::{LengthType, Shaped, Squares, Stateful};
        let terrain = $terrain;
        if terrain.map.is_flat() {
            with_graph!(@of Squares, terrain, $graph, $body)
        } else if terrain.map.has_states() {
            with_graph!(@of Stateful, terrain, $graph, $body)
        } else {
            with_graph!(@of Shaped, terrain, $graph, $body)
        }
    }};
    (@of $type:ident, $terrain:ident, $graph:ident, $body:expr) => {
        match $terrain.length_type() {
            LengthType::U64 => with_graph!(@bind $graph, $type::<u64>::new($terrain), $body),
            LengthType::U128 => with_graph!(@bind $graph, $type::<u128>::new($terrain), $body),
            LengthType::F64 => with_graph!(@bind $graph, $type::<f64>::new($terrain), $body),
        }
    };
    (@bind $graph:ident, $value:expr, $body:expr) => {{
        let $graph = $value;
        $body
    }};
}
pub(crate) use with_graph;
