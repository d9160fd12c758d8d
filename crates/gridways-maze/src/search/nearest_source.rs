//! For each cell of a distance field, the source that is nearest to it.
//!
//! A step is *tight* if it costs the whole difference between the distances of its two cells. The
//! cells that a source reaches by tight steps are those to which it is nearest. The sources flood in
//! turn, so a tie goes to the earlier one.

use std::collections::VecDeque;

use gridways_core::internal::{Budget, SizeExt};
use gridways_core::{Cell, Stop};

use super::CHECK_INTERVAL;
use super::astar::Field;
use crate::graph::{Graph, Shaped, Step};
use crate::model::direction::START;

/// Distances are rounded, so a step is tight if it costs no more than this fraction too much.
const TOLERANCE: f64 = 1e-13;

/// Gives each cell the number of its source, or -1, and turns its arrival towards that source.
/// `sources` has `None` for each that is on a wall. `scale` is that of the map.
pub(crate) fn label(
    graph: Shaped<f64>,
    scale: u32,
    sources: impl Iterator<Item = Option<Cell>>,
    field: &mut Field,
    budget: &Budget,
) -> Result<Vec<i32>, Stop> {
    let Field { costs, arrivals } = field;
    let size = gridways_core::Size::new(
        graph.size().rows.div_ceil(scale),
        graph.size().cols.div_ceil(scale),
    );
    let (mut labels, mut queue, mut done) = (vec![-1; size.cells()], VecDeque::new(), 0u64);
    for (source, number) in sources.zip(0..) {
        let Some(source) = source.filter(|&source| labels[size.index(source)] < 0) else {
            continue;
        };
        labels[size.index(source)] = number;
        arrivals.record::<Shaped<f64>>(size, source, Step { node: source, dir: START });
        queue.push_back(source);
        while let Some(from) = queue.pop_front() {
            let place = Cell::new(from.row * scale, from.col * scale);
            for step in graph.successors(place) {
                // With thin walls, a step on the grid goes halfway to the next cell.
                let to = if scale == 1 {
                    step.node
                } else {
                    Cell::new(step.node.row - from.row, step.node.col - from.col)
                };
                let (index, cost) = (size.index(to), || {
                    costs[size.index(from)] + graph.extend(0.0, place, step) / graph.prices.one
                });
                if labels[index] < 0
                    && costs[index].is_finite()
                    && cost() <= costs[index] * (1.0 + TOLERANCE)
                {
                    labels[index] = number;
                    arrivals.record::<Shaped<f64>>(size, from, Step { node: to, ..step });
                    queue.push_back(to);
                }
            }
            done += 1;
            if done.is_multiple_of(CHECK_INTERVAL) {
                budget.report("finding the nearest sources", done, Some(size.cells() as u64))?;
            }
        }
    }
    Ok(labels)
}
