//! Landmarks, which give A* a far better heuristic on terrain (ALT: Goldberg and Harrelson, 2005).
//!
//! A column holds each cell's distance from one landmark, or to it. By the triangle inequality, the
//! difference of two cells' entries is a lower bound on the way between them. All that this needs
//! is that no step changes an entry by more than the step's weight. Raising a cost keeps that true,
//! and `repair` restores it after a cost falls.

mod repair;

use gridways_core::internal::{Budget, Halt, LimitsExt, SizeExt, parallel};

use super::astar::{Guide, Search, Sources};
use super::{Goals, Terrain};
use crate::huge_pages::ask_for_huge_pages;
use crate::regions::RegionMap;
use crate::{Cell, Size};

/// The first half are distances from landmarks, and the second half distances to others.
pub(crate) const COLUMNS: usize = 32;
const HALF: usize = COLUMNS / 2;
/// Entries are capped here, which narrows differences and so keeps the bounds true.
const FAR: i32 = 1 << 30;
/// Rounding moves an entry by less than 1, which a step of this weight can spare: see `SPARE`.
const SAFE_WEIGHT: f64 = 8192.0;
/// Steps weigh this much more than they did when the columns were measured.
const SPARE: f64 = 1.0 + 2.0 / SAFE_WEIGHT;

/// One cell's entries. They fill two cache lines.
#[derive(Clone, Copy, PartialEq)]
#[repr(align(64))]
struct Row([i32; COLUMNS]);

pub(crate) struct Landmarks {
    rows: Vec<Row>,
    /// The weight of a cost of 1.
    scale: f64,
    repairs: repair::Repairs,
}

/// The bounds towards one set of goals.
pub(crate) struct Bounds<'a> {
    rows: &'a [Row],
    /// In each column, the goals' entry that gives the least bound.
    goals: Row,
}

impl Bounds<'_> {
    /// Starts to load the entries at `index`, which need not be on the map. Waiting for them is
    /// otherwise a third of a query's time.
    #[inline(always)]
    pub(crate) fn prefetch(&self, index: usize) {
        let row = self.rows.as_ptr().wrapping_add(index).cast::<i8>();
        for _line in [row, row.wrapping_add(64)] {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: every x86-64 has SSE, and a prefetch never faults, whatever its address.
            unsafe {
                std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_line);
            }
        }
    }

    /// No way from the cell at `index` to a goal weighs less.
    #[inline(always)]
    pub(crate) fn at(&self, index: usize) -> i32 {
        let (Row(row), Row(goals)) = (&self.rows[index], &self.goals);
        let gap =
            |lane: usize| (goals[lane] - row[lane]).max(row[HALF + lane] - goals[HALF + lane]);
        (0..HALF).map(gap).fold(0, i32::max)
    }
}

impl Landmarks {
    pub(crate) fn bytes_for(size: Size) -> u64 {
        size.cells() as u64 * (size_of::<Row>() as u64 + 4 * HALF as u64)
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
            let (goals, budget) = (Goals::new(&[]), &budget.within(&quiet));
            let cells = &[places[column % HALF * 2 + column / HALF]];
            let sources = Sources { cells, initial: &[], max_cost: None, units_in_one };
            Ok(Search { terrain, goals, guide: Guide::None, budget }.field(sources)?.costs)
        };
        let Some(scale) = scale_for(&measure(0)?) else { return Ok(None) };
        let mut rows = Vec::with_capacity(size.cells());
        ask_for_huge_pages(rows.spare_capacity_mut());
        rows.resize(size.cells(), Row([0; COLUMNS]));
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
        let mut landmarks = Self { rows, scale: scale * SPARE, repairs: Default::default() };
        let is_light = |&cell: &Cell| {
            let units = terrain.range.amount(terrain.units(size.index(cell)));
            terrain.open.is_open(cell) && units / units_in_one * scale < SAFE_WEIGHT
        };
        let is_sound = landmarks.restore(&terrain, units_in_one, size.iter().filter(is_light));
        Ok(is_sound.then_some(landmarks))
    }

    /// The cost that a weight of 1 stands for, a little too low for the sake of rounding.
    pub(crate) fn unit(&self) -> f64 {
        (1.0 - 1e-9) / self.scale
    }

    #[inline]
    pub(crate) fn bounds(&self, goals: &[Cell], size: Size) -> Bounds<'_> {
        let mut nearest = Row(std::array::from_fn(|lane| if lane < HALF { FAR } else { 0 }));
        for Row(row) in goals.iter().map(|&goal| &self.rows[size.index(goal)]) {
            for (lane, entry) in nearest.0.iter_mut().enumerate() {
                *entry = if lane < HALF { row[lane].min(*entry) } else { row[lane].max(*entry) };
            }
        }
        Bounds { rows: &self.rows, goals: nearest }
    }
}

/// A scale at which nearly all of these `costs` are well below [`FAR`]. The rest may lie behind
/// terrain so dear that making room for it would round all else to nothing.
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
    const A_SIDE: u64 = COLUMNS as u64 / 4;
    let largest = (1..).zip(regions.sizes()).max_by_key(|&(_, size)| size);
    let is_served = |cell| largest.is_some_and(|(label, _)| regions.region(cell) == label);
    // Only the first and the last cell of a row or a column can be near the rim.
    let (mut by_row, mut by_col) = (vec![None; size.rows as usize], vec![None; size.cols as usize]);
    for cell in size.iter().filter(|&cell| is_served(cell)) {
        for ends in [&mut by_row[cell.row as usize], &mut by_col[cell.col as usize]] {
            ends.get_or_insert([cell; 2])[1] = cell;
        }
    }
    budget.check()?;
    let rim: Vec<Cell> = by_row.into_iter().chain(by_col).flatten().flatten().collect();
    let marks = |along: fn(&Cell) -> u32| {
        let (low, high) = (rim.iter().map(along).min()?, rim.iter().map(along).max()?);
        Some(move |mark: u64| low + (u64::from(high - low) * mark / A_SIDE) as u32)
    };
    let Some((row, col)) = marks(|cell| cell.row).zip(marks(|cell| cell.col)) else {
        return Ok(Vec::new());
    };
    let point = |number: u64| match (number / A_SIDE, number % A_SIDE) {
        (0, mark) => Cell::new(row(0), col(mark)),
        (1, mark) => Cell::new(row(mark), col(A_SIDE)),
        (2, mark) => Cell::new(row(A_SIDE), col(A_SIDE - mark)),
        (_, mark) => Cell::new(row(A_SIDE - mark), col(0)),
    };
    let nearest = |point| rim.iter().copied().min_by_key(|&cell| super::nearest::gap(cell, point));
    Ok((0..4 * A_SIDE).map(point).filter_map(nearest).collect())
}
