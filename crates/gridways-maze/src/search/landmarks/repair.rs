//! Keeping the landmarks' bounds true after a cell opens or gets cheaper.
//!
//! Entries are lowered outwards from the edit, in all columns at once, until no step changes one
//! by more than its weight. On exact distances that would run to the edge of the map. So the first
//! edit makes every step a little heavier than it was measured, and a repair dies out as it uses up
//! that slack. The bounds are weaker by as much.

use std::collections::VecDeque;

use gridways_core::internal::SizeExt;
use multiversion::multiversion;

use super::{COLUMNS, FAR, HALF, Landmarks, Row};
use crate::Cell;
use crate::model::direction;
use crate::model::length::Length;
use crate::search::Terrain;

const SLACK: f64 = 1.0 + 1.0 / 128.0;
/// The columns are measured afresh once this share of the cells has been edited: one in so many.
const MAX_EDITS: usize = 32;
/// A repair is given up when it has visited each cell this often, which costs what measuring does.
const MAX_VISITS: usize = 8;

#[derive(Default)]
pub(super) struct Repairs {
    has_slack: bool,
    edits: usize,
    waiting: VecDeque<Cell>,
    is_waiting: Vec<bool>,
}

impl Landmarks {
    /// Follows an edit of `cell`. False if the landmarks are no longer worth keeping.
    pub(crate) fn follow_edit(
        &mut self,
        terrain: &Terrain,
        units_in_one: f64,
        cell: Cell,
        is_easier: bool,
    ) -> bool {
        self.repairs.edits += 1;
        if is_easier && !std::mem::replace(&mut self.repairs.has_slack, true) {
            self.scale *= SLACK;
        }
        let is_fresh = self.repairs.edits <= (terrain.size.cells() / MAX_EDITS).max(64);
        is_fresh && (!is_easier || self.restore(terrain, units_in_one, [cell].into_iter()))
    }

    /// Restores the bounds where only the steps at or beside these `cells` may break them.
    pub(super) fn restore(
        &mut self,
        terrain: &Terrain,
        units_in_one: f64,
        cells: impl Iterator<Item = Cell>,
    ) -> bool {
        let (size, open) = (terrain.size, terrain.open);
        self.repairs.is_waiting.resize(size.cells(), false);
        let near = |cell| (0..8).map(move |way| direction::advance(cell, way, 1)).chain([cell]);
        for cell in cells.flat_map(near) {
            if size.contains(cell) && open.is_open(cell) {
                self.repairs.wait(cell, size.index(cell));
            }
        }
        spread(&mut self.rows, &mut self.repairs, terrain, self.scale / units_in_one)
    }
}

impl Repairs {
    #[inline]
    fn wait(&mut self, cell: Cell, index: usize) {
        if !std::mem::replace(&mut self.is_waiting[index], true) {
            self.waiting.push_back(cell);
        }
    }
}

/// The Bellman-Ford algorithm, with a row for a label. `scale` is the weight of one unit of cost.
#[multiversion(targets("x86_64+avx2"))]
fn spread(rows: &mut [Row], repairs: &mut Repairs, terrain: &Terrain, scale: f64) -> bool {
    let (size, metric) = (terrain.size, f64::metric(terrain.moves, terrain.pricing).times(scale));
    for _ in 0..MAX_VISITS * size.cells() {
        let Some(cell) = repairs.waiting.pop_front() else { return true };
        repairs.is_waiting[size.index(cell)] = false;
        let Row(here) = rows[size.index(cell)];
        for way in direction::each(terrain.legal(cell)) {
            let next = direction::advance(cell, way, 1);
            let weight = |from, to| {
                let [left, entered] =
                    terrain.paid(from, to).map(|units| terrain.range.amount(units));
                (((left + entered) * metric.step(way)) as i32).min(FAR - 1)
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
