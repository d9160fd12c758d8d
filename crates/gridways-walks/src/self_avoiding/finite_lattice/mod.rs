//! Self-avoiding walks on the square lattice by the finite lattice method (Conway, Enting and
//! Guttmann, 1993), with pruning by the fewest edges that a partial walk still needs.
//!
//! Each walk is counted in its bounding rectangle. By symmetry, only rectangles that are at least
//! as long as they are high are needed, so a walk of n moves needs a height of at most n/2. For
//! each height, a boundary sweeps the rectangle one cell at a time, column by column. Partial walks
//! that cross it in the same way and have the same length are merged.

mod boundary;
mod layer;

use std::sync::atomic::{AtomicU64, Ordering};

use gridways_core::internal::{Budget, Halt, parallel};

use self::boundary::{Boundary, Position};
use self::layer::Layer;
use crate::feasibility::check_time;
use crate::model::setup::Setup;
use crate::model::visits::Visits;
use crate::{Method, Stop, UBig};

/// Measured: 30 moves take about this many nanoseconds, and hold about this many bytes.
const COST_AT_30: f64 = 3e9;
const BYTES_AT_30: f64 = 1e7;
/// Measured: each further move multiplies the time and the memory by about these factors.
const COST_GROWTH: f64 = 1.5;
const BYTES_GROWTH: f64 = 1.45;
const STATES_BETWEEN_CHECKS: usize = 1 << 14;

/// The number of walks of each length from 0 to the given steps. `None` unless they may end
/// anywhere on the empty infinite board, and the piece's moves form a square lattice.
pub(super) fn series(setup: &Setup, budget: &Budget) -> Result<Option<Vec<UBig>>, Halt> {
    let applies = setup.visits == Visits::SelfAvoiding
        && setup.method != Method::Recursion
        && setup.is_translation_invariant()
        && is_square_lattice(setup);
    let Some(steps) = setup.given_steps().filter(|_| applies) else { return Ok(None) };
    let scaled = |at_30: f64, growth: f64| at_30 * growth.powf(steps as f64 - 30.0);
    check_time(scaled(COST_AT_30, COST_GROWTH), "counting these walks", "ask for fewer <<steps>>")?;
    let bytes = scaled(BYTES_AT_30, BYTES_GROWTH) as u64;
    budget.require(bytes, "counting these walks")?;
    let fitting = (2..=budget.threads()).take_while(|&it| budget.fits(it as u64 * bytes).is_ok());
    let (threads, steps) = (1 + fitting.count(), steps as u32);
    let (heights, done) = (1..=steps / 2 + 1, AtomicU64::new(0));
    let columns: u32 = heights.clone().map(|rows| steps + 2 - rows).sum();
    let report =
        || budget.report("counting", done.fetch_add(1, Ordering::Relaxed), Some(columns.into()));
    let check = |bytes: usize| budget.fits((threads * bytes) as u64).and_then(|()| budget.check());
    let mut terms = vec![UBig::ZERO; steps as usize + 1];
    for counts in parallel::map(threads, heights.rev(), |rows| sweep(rows, steps, &check, &report))
    {
        terms.iter_mut().zip(counts?).for_each(|(term, count)| *term += count);
    }
    terms[0] = UBig::ONE;
    Ok(Some(terms))
}

/// Whether the leaps are ±a and ±b, for two offsets a and b that are not parallel.
fn is_square_lattice(setup: &Setup) -> bool {
    // The leaps are sorted, so opposite ones are equally far from the two ends of the list.
    let [a, b, minus_b, minus_a] = &setup.leaps[..] else { return false };
    let (a, b) = (a.offset, b.offset);
    a == -minus_a.offset && b == -minus_b.offset && a.row * b.col != a.col * b.row
}

/// The number of walks of each length whose bounding rectangle has a shorter side of `rows` cells.
/// `check` is given the bytes in use, and `report` is called after each column.
fn sweep(
    rows: u32,
    steps: u32,
    check: &dyn Fn(usize) -> Result<(), Stop>,
    report: &dyn Fn() -> Result<(), Stop>,
) -> Result<Vec<u128>, Stop> {
    let mut counts = vec![0; steps as usize + 1];
    let (mut layer, mut next) = (Layer::default(), Layer::default());
    layer.add(Boundary::EMPTY, 0, &[1], (Position { row: 0, col: 0, rows }, steps));
    for col in 0..=steps + 1 - rows {
        // A walk has two directions. Unless its rectangle is a square, it also has a transpose.
        let images = if col + 1 < rows {
            0
        } else if col + 1 == rows {
            2
        } else {
            4
        };
        for row in 0..rows {
            let cell = Position { row, col, rows };
            for (done, (group, by_slack)) in layer.iter().enumerate() {
                group.boundary.expand(cell, |successor, added| match successor {
                    Some(it) => next.add(
                        it,
                        group.most_edges + added as i32,
                        by_slack,
                        (cell.next(), steps),
                    ),
                    None => {
                        let by_length = counts[..=group.most_edges as usize].iter_mut().rev();
                        by_length.zip(by_slack).for_each(|(sum, count)| *sum += images * count);
                    }
                });
                if done % STATES_BETWEEN_CHECKS == 0 {
                    check(layer.bytes() + next.bytes())?;
                }
            }
            std::mem::swap(&mut layer, &mut next);
            next.clear();
        }
        report()?;
    }
    Ok(counts)
}
