//! Measuring the [`Potentials`] of a map on which neither jump points nor the overlay are valid.
//!
//! Each landmark is the cell that is farthest from all earlier ones.

use gridways_core::internal::{LimitsExt, SizeExt};
use gridways_core::{Cell, Limits, Size};

use super::astar::{Heuristic, Scratch, Search};
use crate::graph::{CellPotentials, Goals, Graph, POTENTIALS, Potentials, Shaped, Snapshot};
use crate::slice::Meter;

/// How many cells are tried in search of one that reaches much of the map.
const SEEDS: usize = 8;

/// The potentials, a search's labels, and two more numbers.
pub(crate) fn bytes_for(size: Size) -> u64 {
    size.cells() as u64 * (size_of::<CellPotentials>() as u64 + 32)
}

pub(crate) async fn measure(snapshot: Snapshot, mut meter: Meter) -> Option<Potentials> {
    let (graph, mut scratch) = (snapshot.graph(), Scratch::default());
    let (size, grid) = (graph.size(), &snapshot.map.grid);
    meter.reserve(bytes_for(size)).await;
    let mut nearest: Vec<f32> = Vec::new();
    let reached = |costs: &[f32]| costs.iter().filter(|cost| cost.is_finite()).count();
    for seed in 0..SEEDS {
        let from = size.cells() / SEEDS * ((seed + SEEDS / 2) % SEEDS);
        let is_new = |&index: &usize| {
            grid.is_open(size.cell(index))
                && nearest.get(index).is_none_or(|cost| !cost.is_finite())
        };
        let Some(index) = (from..size.cells()).find(is_new) else { continue };
        let costs = costs_from(graph, size.cell(index), &mut scratch, &mut meter).await?;
        if reached(&costs) > reached(&nearest) {
            nearest = costs;
        }
        if 4 * reached(&nearest) > size.cells() {
            break;
        }
    }
    let (mut cells, mut greatest) = (Vec::with_capacity(size.cells()), 0f32);
    for landmark in 0..POTENTIALS / 2 {
        let candidates = nearest.iter().enumerate().filter(|(_, cost)| cost.is_finite());
        let (index, _) = candidates.max_by_key(|(_, cost)| cost.to_bits())?;
        for (column, graph, sign) in
            [(2 * landmark, graph, 1.0), (2 * landmark + 1, graph.reversed(), -1.0)]
        {
            let costs = costs_from(graph, size.cell(index), &mut scratch, &mut meter).await?;
            // Capping at the greatest finite distance keeps a potential valid, and gives unreachable
            // cells a finite value.
            let farthest =
                costs.iter().copied().filter(|cost| cost.is_finite()).fold(0.0, f32::max);
            greatest = greatest.max(farthest);
            for (first, some) in (0..).step_by(1024).zip(costs.chunks(1024)) {
                cells
                    .resize(cells.len().max(first + some.len()), CellPotentials([0.0; POTENTIALS]));
                for (index, &cost) in (first..).zip(some) {
                    cells[index].0[column] = sign * cost.min(farthest);
                    if nearest[index].is_finite() {
                        nearest[index] = nearest[index].min(cost);
                    }
                }
                meter.work(128).await;
            }
        }
    }
    (greatest < 1e30).then_some(Potentials { cells, error: greatest * 4.0 * f32::EPSILON })
}

/// The cost from `source` to each cell, or infinity.
async fn costs_from(
    graph: Shaped<'_, f64>,
    source: Cell,
    scratch: &mut Scratch,
    meter: &mut Meter,
) -> Option<Vec<f32>> {
    // The task's meter applies the limits of whichever question runs this slice.
    let (limits, size) = (Limits::new().memory_limit(u64::MAX), graph.size());
    let mut costs = Vec::with_capacity(size.cells());
    let mut phase = Phase::Begin;
    while costs.len() < size.cells() {
        {
            let budget = limits.start();
            let mut search = Search::new(graph, Goals::new(&[]), Heuristic::None, scratch, &budget);
            match phase {
                Phase::Begin => phase = search.begin(source).ok().map(|()| Phase::Search)?,
                Phase::Search if search.advance(512, None).ok()? => phase = Phase::Copy,
                Phase::Search => {}
                Phase::Copy => {
                    let cost = |index| {
                        search.length_at(index).map_or(f32::INFINITY, |length| {
                            ((length / graph.prices.one) as f32).min(f32::MAX)
                        })
                    };
                    costs.extend((costs.len()..size.cells().min(costs.len() + 8192)).map(cost));
                }
            }
        }
        meter.work(512).await;
    }
    Some(costs)
}

enum Phase {
    Begin,
    Search,
    Copy,
}
