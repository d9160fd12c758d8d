//! Landmarks (ALT) for terrain. They give A* a far better heuristic than the distance with no
//! walls.
//!
//! An entry is a distance scaled to an integer, and a step's length on that scale is its *weight*.
//! The bounds are admissible as long as the entries at the two ends of each step differ by at most
//! its weight. Raising a cost preserves that, and `repair` restores it after a cost falls.

mod repair;

use gridways_core::internal::{Budget, Halt, LimitsExt, SizeExt, parallel};
use gridways_core::{Cell, Size};

use self::repair::Repairs;
use super::astar::{self, Bounds, FAR, Sources};
use super::landmark_table::{self, COLUMNS, HALF, Row};
use super::regions::RegionMap;
use crate::graph::{Terrain, with_graph};
use crate::model::route;

/// Rounding changes an entry by less than 1. [`ROUNDING_MARGIN`] adds at least 2 to a step of this
/// weight or more, which covers that error. Lighter steps are checked one by one.
const SAFE_WEIGHT: f64 = 8192.0;
/// Weights are multiplied by this after the distances have been computed.
const ROUNDING_MARGIN: f64 = 1.0 + 2.0 / SAFE_WEIGHT;
/// Weights are also multiplied by this at the first edit that opens a cell or lowers a cost. See
/// `repair`.
const REPAIR_MARGIN: f64 = 1.0 + 1.0 / 128.0;
/// The landmarks are dropped once the number of edits exceeds the number of cells divided by this.
const CELLS_PER_EDIT: usize = 32;

pub(crate) struct Landmarks {
    rows: Vec<Row<i32>>,
    /// The weight of a cost of 1.
    scale: f64,
    has_repair_margin: bool,
    edits: usize,
    repairs: Repairs,
}

impl Landmarks {
    pub(crate) fn bytes_for(size: Size) -> u64 {
        size.cells() as u64 * (size_of::<Row<i32>>() as u64 + 4 * HALF as u64)
    }

    /// Landmarks for the largest region. `None` if they would not help.
    pub(crate) fn build(
        terrain: Terrain,
        units_in_one: f64,
        regions: &RegionMap,
        budget: &Budget,
    ) -> Result<Option<Self>, Halt> {
        let size = terrain.size;
        budget.fits(Self::bytes_for(size))?;
        let places = places(size, regions, budget)?;
        if places.is_empty() {
            return Ok(None);
        }
        let threads = budget.threads().min(4);
        let quiet = budget.limits().for_worker(threads);
        let measure = |column: usize| {
            budget.report("measuring from landmarks", column as u64, Some(COLUMNS as u64))?;
            let terrain = Terrain { is_reversed: column >= HALF, ..terrain };
            let cells = &[places[column % HALF * 2 + column / HALF]];
            let sources = Sources { cells, initial: &[], max_cost: None, units_in_one };
            let budget = &budget.within(&quiet);
            Ok(with_graph!(terrain, |graph| astar::field(graph, sources, budget))?.costs)
        };
        let Some(scale) = scale_for(&measure(0)?) else { return Ok(None) };
        let mut rows = landmark_table::rows(size.cells(), 0);
        for first in (0..COLUMNS).step_by(8) {
            let columns = parallel::map(threads, first..first + 8, |column| {
                let entry = |cost: &f64| ((cost * scale) as i32).min(FAR);
                measure(column).map(|costs: Vec<f64>| costs.iter().map(entry).collect())
            });
            let columns = columns.into_iter().collect::<Result<Vec<Vec<i32>>, Halt>>()?;
            for (index, Row(row)) in rows.iter_mut().enumerate() {
                row[first..].iter_mut().zip(&columns).for_each(|(entry, all)| *entry = all[index]);
            }
        }
        let is_light = move |&cell: &Cell| {
            let units = terrain.range.amount(terrain.units(size.index(cell)));
            terrain.open.is_open(cell) && units / units_in_one * scale < SAFE_WEIGHT
        };
        let (scale, mut repairs) = (scale * ROUNDING_MARGIN, Repairs::default());
        let light = size.iter().filter(is_light);
        let is_admissible = repairs.restore(&mut rows, &terrain, scale / units_in_one, light);
        Ok(is_admissible.then_some(Self {
            rows,
            scale,
            has_repair_margin: false,
            edits: 0,
            repairs,
        }))
    }

    #[inline]
    pub(crate) fn bounds(&self, goals: &[Cell], size: Size, units_in_one: f64) -> Bounds<'_> {
        // The unit is slightly too low, so that rounding cannot make a bound too high.
        Bounds::new(&self.rows, (1.0 - 1e-9) / self.scale * units_in_one, goals, size)
    }

    /// Updates the table after an edit of `cell`. Returns false if the landmarks should be dropped.
    pub(crate) fn follow_edit(
        &mut self,
        terrain: &Terrain,
        units_in_one: f64,
        cell: Cell,
        is_cheaper: bool,
    ) -> bool {
        self.edits += 1;
        if is_cheaper && !std::mem::replace(&mut self.has_repair_margin, true) {
            self.scale *= REPAIR_MARGIN;
        }
        let (scale, cells) = (self.scale / units_in_one, [cell].into_iter());
        self.edits <= (terrain.size.cells() / CELLS_PER_EDIT).max(64)
            && (!is_cheaper || self.repairs.restore(&mut self.rows, terrain, scale, cells))
    }
}

/// A scale that puts nearly all of these `costs` well below [`FAR`]. It is not fitted to the
/// greatest cost, since a few very expensive cells would then make all other entries round to 0.
fn scale_for(costs: &[f64]) -> Option<f64> {
    let reached = costs.iter().copied().filter(|cost| cost.is_finite());
    let mut sample: Vec<f64> = reached.step_by((costs.len() / 1024) | 1).collect();
    sample.sort_unstable_by(f64::total_cmp);
    let usual = *sample.get(sample.len() * 2 / 3)?;
    Some(f64::from(FAR) / 6.0 / usual).filter(|scale| scale.is_normal())
}

/// The cells of the largest region that are nearest to evenly spaced points of its bounding box, in
/// order: one for each column, or none on a map that is all wall.
pub(crate) fn places(size: Size, regions: &RegionMap, budget: &Budget) -> Result<Vec<Cell>, Halt> {
    let largest = (1..).zip(regions.sizes()).max_by_key(|&(_, size)| size);
    let is_in_largest = |cell| largest.is_some_and(|(label, _)| regions.region(cell) == label);
    // Only the first and the last cell of a row or a column can be near the rim.
    let (mut by_row, mut by_col) = (vec![None; size.rows as usize], vec![None; size.cols as usize]);
    for cell in size.iter().filter(|&cell| is_in_largest(cell)) {
        for ends in [&mut by_row[cell.row as usize], &mut by_col[cell.col as usize]] {
            ends.get_or_insert([cell; 2])[1] = cell;
        }
    }
    budget.check()?;
    let rim: Vec<Cell> = by_row.into_iter().chain(by_col).flatten().flatten().collect();
    let nearest =
        |point| rim.iter().copied().min_by_key(|&cell| route::squared_distance(cell, point));
    Ok(landmark_table::rim_points(rim.iter().copied()).into_iter().filter_map(nearest).collect())
}
