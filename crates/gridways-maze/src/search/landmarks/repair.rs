//! Keeps the landmarks' bounds admissible after a cell opens or gets cheaper.
//!
//! Entries are lowered outwards from the edit, in all columns at once, until the entries at the
//! ends of each step differ by at most its weight. With exact weights that could spread over the
//! whole map. So the first such edit raises all weights by 1/128, and a repair dies out as this
//! slack absorbs it. The bounds are weaker by the same fraction.

use std::collections::VecDeque;

use gridways_core::Cell;
use gridways_core::internal::SizeExt;
use multiversion::multiversion;

use crate::graph::Terrain;
use crate::model::{Length, direction};
use crate::search::astar::FAR;
use crate::search::landmark_table::{COLUMNS, HALF, Row};

/// A repair is abandoned after this many visits per cell, which cost as much as rebuilding the
/// table.
const MAX_VISITS: usize = 8;

/// The cells whose entries have yet to be passed on to their neighbours.
#[derive(Default)]
pub(super) struct Repairs {
    waiting: VecDeque<Cell>,
    is_waiting: Vec<bool>,
}

impl Repairs {
    /// Repairs the table, in which only the steps at or next to `cells` may be inconsistent.
    /// `scale` is the weight of one unit of cost. Returns false if the repair was abandoned.
    pub(super) fn restore(
        &mut self,
        rows: &mut [Row<i32>],
        terrain: &Terrain,
        scale: f64,
        cells: impl Iterator<Item = Cell>,
    ) -> bool {
        let (size, open) = (terrain.size, terrain.open);
        self.is_waiting.resize(size.cells(), false);
        for cell in cells.flat_map(direction::neighbourhood) {
            if size.contains(cell) && open.is_open(cell) {
                self.wait(cell, size.index(cell));
            }
        }
        spread(rows, self, terrain, scale)
    }

    #[inline]
    fn wait(&mut self, cell: Cell, index: usize) {
        if !std::mem::replace(&mut self.is_waiting[index], true) {
            self.waiting.push_back(cell);
        }
    }
}

/// The Bellman-Ford algorithm, on all columns at once.
#[multiversion(targets("x86_64+avx2"))]
fn spread(rows: &mut [Row<i32>], repairs: &mut Repairs, terrain: &Terrain, scale: f64) -> bool {
    let (size, metric) = (terrain.size, f64::metric(terrain.moves, terrain.pricing).times(scale));
    for _ in 0..MAX_VISITS * size.cells() {
        let Some(cell) = repairs.waiting.pop_front() else { return true };
        repairs.is_waiting[size.index(cell)] = false;
        let Row(here) = rows[size.index(cell)];
        for dir in direction::each(terrain.legal(cell)) {
            let next = direction::advance(cell, dir, 1);
            let weight = |from, to| {
                let [left, entered] =
                    terrain.paid(from, to).map(|units| terrain.range.amount(units));
                (((left + entered) * metric.step(dir)) as i32).min(FAR - 1)
            };
            let (out, back) = (weight(cell, next), weight(next, cell));
            let Row(there) = &mut rows[size.index(next)];
            let mut lowered = 0;
            for lane in 0..COLUMNS {
                let least = there[lane].min(here[lane] + if lane < HALF { out } else { back });
                lowered |= least ^ there[lane];
                there[lane] = least;
            }
            if lowered != 0 {
                repairs.wait(next, size.index(next));
            }
        }
    }
    repairs.waiting.is_empty()
}
