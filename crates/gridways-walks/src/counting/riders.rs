//! Counting move by move for a rider, in time that does not depend on the length of its rides.
//!
//! The walks that ride into a cell are those that stand on the previous cell of the line, plus
//! those that ride through that previous cell. That is a running sum along each line. A list of all
//! the moves would instead grow with the cube of the board's side.

use gridways_core::internal::{Budget, Checkpoint, GridExt, Halt, SizeExt, TableExt};

use super::{cost_model, nth_term};
use crate::algebra::Ring;
use crate::feasibility::check_time;
use crate::graph::arena::Arena;
use crate::graph::exact_length::CycleDetector;
use crate::graph::move_graph::Period;
use crate::model::leap::Leap;
use crate::model::setup::Setup;
use crate::{Cell, Grid, Method, Size, Stop, Table, UBig};

/// Whether to count by running sums. The rides must be long, and `steps` moves must fit the limits
/// on time and memory. If they do not fit, the caller builds the graph of moves, which may show
/// that the counts are smaller than the bound used here.
pub(crate) fn is_best(setup: &Setup, arena: &Arena, steps: u64, budget: &Budget) -> bool {
    let cells = arena.size().cells() as f64;
    let words =
        if setup.modulus.is_some() { 0.0 } else { cost_model::max_bits(arena, steps) / 64.0 };
    let addition = if setup.modulus.is_some() { 2.0 } else { 20.0 + words };
    let cost = steps as f64 * cells * arena.leaps.len() as f64 * addition;
    let bytes = (3.0 * cells + steps as f64) * if words > 0.0 { 32.0 + 10.0 * words } else { 8.0 };
    setup.method != Method::Recurrence
        && steps <= steps_to_prove(arena, true)
        && !arena.overlapping
        && arena.has_long_rides()
        && check_time(cost, "", "").is_ok()
        && budget.fits(bytes as u64).is_ok()
}

/// Without the graph of moves, the only known bound on a recurrence's order is the number of cells.
fn period(arena: &Arena) -> Period {
    Period { length: 1, order: arena.grid.count_open() }
}

fn steps_to_prove(arena: &Arena, at_most: bool) -> u64 {
    nth_term::steps_to_prove(period(arena), at_most)
}

/// The number of walks to a target, for each length 0, 1, …, `steps`.
pub(crate) fn terms<R: Ring>(
    arena: &Arena,
    ring: &R,
    steps: u64,
    budget: &Budget,
) -> Result<Vec<R::Value>, Halt> {
    let mut sums = RunningSums::new(arena, ring.small(1), steps, budget)?;
    let total = |counts: &[R::Value]| {
        let mut total = R::Value::default();
        arena.targets().for_each(|cell| ring.add(&mut total, &counts[arena.size().index(cell)]));
        total
    };
    let mut terms = vec![total(&sums.counts)];
    for _ in 0..steps {
        sums.advance(|sum, term| ring.add(sum, term))?;
        terms.push(total(&sums.counts));
    }
    Ok(terms)
}

/// The number of walks of `steps` moves to a target. It makes `moves_to_make` moves one by one. If
/// that is fewer than `steps`, it fits a recurrence to those terms.
pub(crate) fn total<R: Ring>(
    setup: &Setup,
    arena: &Arena,
    ring: &R,
    (steps, moves_to_make): (u64, u64),
    budget: &Budget,
) -> Result<UBig, Halt> {
    let mut terms = terms(arena, ring, moves_to_make, budget)?;
    if setup.at_most {
        ring.accumulate(&mut terms);
    }
    if steps == moves_to_make {
        return Ok(R::to_count(terms.swap_remove(steps as usize)));
    }
    nth_term::count(ring, terms, period(arena), steps, budget).map(R::to_count)
}

/// How many moves to make one by one: all `steps`, or just enough to prove a recurrence.
pub(crate) fn moves_to_make(setup: &Setup, arena: &Arena, steps: u64) -> u64 {
    let may_jump = setup.method == Method::Auto && setup.modulus.is_some();
    if may_jump { steps.min(steps_to_prove(arena, setup.at_most)) } else { steps }
}

/// For each cell, the number of walks of `steps` moves that end there.
pub(crate) fn table<R: Ring>(
    setup: &Setup,
    arena: &Arena,
    ring: &R,
    steps: u64,
    budget: &Budget,
) -> Result<Table<UBig>, Halt> {
    let one = ring.small(1);
    let mut sums = RunningSums::new(arena, one.clone(), steps, budget)?;
    for _ in 0..steps {
        sums.advance(|sum, term| ring.add(sum, term))?;
        let starts = arena.starts().filter(|_| setup.at_most);
        starts.for_each(|cell| ring.add(&mut sums.counts[arena.size().index(cell)], &one));
    }
    Ok(Table::new(arena.size(), sums.counts.into_iter().map(R::to_count).collect()))
}

/// Whether some walk has exactly `steps` moves. `None` if the set of reached cells does not repeat
/// soon enough to tell.
pub(crate) fn exists(arena: &Arena, steps: u64, budget: &Budget) -> Result<Option<bool>, Halt> {
    const MAX_MOVES_TO_REPEAT: u64 = 256;
    if !arena.is_flat() || !arena.has_long_rides() {
        return Ok(None);
    }
    budget.require(5 * arena.size().cells() as u64, "searching this board")?;
    let mut sums = RunningSums::new(arena, true, steps.min(MAX_MOVES_TO_REPEAT), budget)?;
    let (mut repeats, mut left) = (CycleDetector::new(&sums.counts), steps);
    for _ in 0..MAX_MOVES_TO_REPEAT {
        if left == 0 {
            return Ok(Some(arena.targets().any(|cell| sums.counts[arena.size().index(cell)])));
        }
        sums.advance(|sum, term| *sum |= term)?;
        left = repeats.skip_periods(&sums.counts, left - 1);
    }
    Ok(None)
}

/// A value at each cell, after some number of moves.
struct RunningSums<'a, T> {
    counts: Vec<T>,
    next: Vec<T>,
    /// For the current leap, the running sum at each cell.
    carried: Vec<T>,
    /// Each leap, with the cells on which it can land.
    landings: Vec<(&'a Leap, Grid)>,
    checkpoint: Checkpoint<'a>,
    steps: u64,
}

impl<'a, T: Clone + Default> RunningSums<'a, T> {
    fn new(arena: &'a Arena, one: T, steps: u64, budget: &Budget<'a>) -> Result<Self, Halt> {
        let size = arena.size();
        let zeros = || vec![T::default(); size.cells()];
        let mut counts = zeros();
        arena.starts().for_each(|cell| counts[size.index(cell)] = one.clone());
        let mut checkpoint = Checkpoint::new(budget, "counting", Some(steps));
        budget.fits(Grid::bytes_for(size) * arena.leaps.len() as u64)?;
        let landings = arena.leaps.iter().map(|leap| {
            let (back, mut landings) = (leap.reversed(), arena.grid.clone());
            for cell in size.iter() {
                if arena.leap(cell, &back).is_none() {
                    landings.set(cell, false);
                }
                checkpoint.spend(4, 0)?;
            }
            Ok((leap, landings))
        });
        let landings = landings.collect::<Result<_, Stop>>()?;
        Ok(Self { counts, next: zeros(), carried: zeros(), landings, checkpoint, steps: 0 })
    }

    fn advance(&mut self, add: impl Fn(&mut T, &T)) -> Result<(), Stop> {
        let Self { counts, next, carried, checkpoint, .. } = self;
        next.fill(T::default());
        for (leap, landings) in &self.landings {
            let size @ Size { rows, cols } = landings.size();
            let shift = leap.offset.row as isize * cols as isize + leap.offset.col as isize;
            // Visit the cells in the direction of the leap, so that the previous cell of a line is
            // already done.
            let along = |place: u32, side: u32| if shift < 0 { side - 1 - place } else { place };
            for row in 0..rows {
                for cell in (0..cols).map(|col| Cell::new(along(row, rows), along(col, cols))) {
                    let at = size.index(cell);
                    let mut through = std::mem::take(&mut carried[at]);
                    through.clone_from(&counts[at]);
                    if landings.is_open(cell) {
                        let before = at.wrapping_add_signed(-shift);
                        let brought = if leap.rides { &carried[before] } else { &counts[before] };
                        add(&mut next[at], brought);
                        add(&mut through, brought);
                    }
                    carried[at] = through;
                }
                checkpoint.spend(16 * cols as usize, self.steps)?;
            }
        }
        std::mem::swap(counts, next);
        self.steps += 1;
        Ok(())
    }
}
