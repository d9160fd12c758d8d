//! The index for terrain: a customisable contraction hierarchy (Dibbelt, Strasser and Wagner, 2016).
//!
//! `dissection` ranks the cells, regardless of their costs. `elimination` finds every shortcut, and
//! `pruning` drops those that no query needs. For n cells that takes O(n^1.5) time. The loops are
//! dense and there is no witness search, so the costs do not affect that bound.

mod builder;
mod dissection;
mod elimination;
mod hierarchy;
mod landmarks;
mod matrix;
mod pruning;
mod query;
mod upward;

use std::sync::atomic::AtomicU64;

use gridways_core::internal::{Budget, Halt};
use gridways_core::{Cell, Size};

use self::builder::Builder;
use self::dissection::Rectangle;
use self::hierarchy::Hierarchy;
use self::landmarks::Landmarks;
use self::matrix::{Matrix, Weight};
use self::query::Cch;
use crate::graph::Terrain;
use crate::model::{Length, Metric, direction};

/// Float costs are rounded to whole weights, scaled so that the cheapest cell weighs this much. A
/// path is then within 1e-9 of the best.
const LEAST_WEIGHT: f64 = (1u64 << 31) as f64;

pub(crate) enum TerrainIndex {
    Narrow(Cch<u64>),
    Wide(Cch<u128>),
}

/// One thread's memory for queries, on any index.
#[derive(Default)]
pub(crate) struct Scratch {
    narrow: query::Scratch<u64>,
    wide: query::Scratch<u128>,
}

impl TerrainIndex {
    /// `None` if the costs are floats so far apart that 128 bits cannot hold their sums. `places`
    /// are the cells of the landmarks.
    pub(crate) fn build(
        terrain: &Terrain,
        open_cells: usize,
        places: &[Cell],
        budget: &Budget,
    ) -> Result<Option<Self>, Halt> {
        let (range, most) = (terrain.range, terrain.most_units() * 1.001);
        let exact = Metric::<u128>::for_paths_within(terrain.moves, (most as u64).min(1 << 62));
        let exact = exact.priced(terrain.pricing);
        let floats = f64::metric(terrain.moves, terrain.pricing).times(LEAST_WEIGHT);
        let least = range.amount(range.least);
        // The hierarchy needs positive weights. So a free step weighs 1, and all other weights are
        // multiplied by a factor that exceeds the number of steps in any path.
        let factor = if range.has_free_cells { open_cells as u128 + 1 } else { 1 };
        let weight = |from, to| {
            let ([left, entered], dir) = (terrain.paid(from, to), direction::towards(from, to));
            if range.is_exact() {
                return (exact.step(dir) * u128::from(left + entered) * factor).max(1);
            }
            let shares = range.amount(left) / least + range.amount(entered) / least;
            ((shares * floats.step(dir) + 0.5) as u128 * factor).max(1)
        };
        let longest = match range.is_exact() {
            true => most * exact.diagonal as f64,
            false => most / least * floats.diagonal,
        };
        let longest = (longest + 1.0) * factor as f64;
        Ok(if longest < u64::INFINITE as f64 {
            Some(Self::Narrow(build(
                terrain,
                open_cells,
                places,
                &|from, to| weight(from, to) as u64,
                budget,
            )?))
        } else if longest < u128::INFINITE as f64 {
            Some(Self::Wide(build(terrain, open_cells, places, &weight, budget)?))
        } else {
            None
        })
    }

    /// The memory that the index takes.
    pub(crate) fn bytes(&self) -> usize {
        match self {
            Self::Narrow(index) => index.bytes(),
            Self::Wide(index) => index.bytes(),
        }
    }

    /// Whether there is a path between two open cells. If so, `route` is a cheapest one.
    pub(crate) fn query(
        &self,
        size: Size,
        ends: [Cell; 2],
        scratch: &mut Scratch,
        route: &mut Vec<Cell>,
    ) -> bool {
        match self {
            Self::Narrow(index) => index.query(size, ends, &mut scratch.narrow, route),
            Self::Wide(index) => index.query(size, ends, &mut scratch.wide, route),
        }
    }
}

fn build<W: Weight>(
    terrain: &Terrain,
    open_cells: usize,
    places: &[Cell],
    weight: &(dyn Fn(Cell, Cell) -> W + Sync),
    budget: &Budget,
) -> Result<Cch<W>, Halt> {
    // A level of cuts keeps about 8 lengths per cell, and the matrices in use take some 16 more.
    let levels = u64::from((terrain.size.cells() / 4096).max(1).ilog2());
    let bytes = open_cells as u64 * (8 * levels + 16) * size_of::<W>() as u64;
    budget.require(bytes, "the index")?;
    let (done, total) = (AtomicU64::new(0), 2 * open_cells as u64);
    let builder = Builder { terrain, weight, budget, bytes, done, total };
    let (whole, threads) = (Rectangle::whole(terrain.size), budget.threads());
    let (front, _) = builder.eliminate(whole, Vec::new(), 0, false, threads)?;
    let (mut hierarchy, side) = (Hierarchy::new(), front.nodes.len());
    builder.prune(front, [Matrix::new(side), Matrix::new(side)], 0, threads, &mut hierarchy)?;
    budget.fits((hierarchy.bytes() + Landmarks::BYTES_PER_NODE * open_cells) as u64)?;
    hierarchy.finish(terrain.size, budget)?;
    let landmarks = Landmarks::build(&hierarchy, terrain.size, places, budget)?;
    Ok(Cch { hierarchy, landmarks })
}
