//! The plain twin: try every walk, one move after another.

use super::Method;
use super::effort::{Pace, check_method};
use super::field::Field;
use crate::Cell;
use gridways_core::internal::{Budget, Halt};

/// Calls `visit` with the length and the last cell of every walk of up to `steps` moves that ends
/// at a target. The stack is explicit, so a long walk cannot overflow it. O(walks).
pub(super) fn each_walk(
    field: &Field,
    steps: u64,
    budget: &Budget,
    mut visit: impl FnMut(u64, Cell),
) -> Result<(), Halt> {
    check_method(10.0 * walks_to_try(field, steps, budget)?, Method::Recursion)?;
    let mut pace = Pace::new(budget, "trying walks", None);
    let (mut stack, mut ends, mut tried) = (Vec::new(), Vec::new(), 0);
    for start in field.starts() {
        stack.push((0, start));
        while let Some((length, cell)) = stack.pop() {
            if field.to.is_none_or(|target| target == cell) {
                visit(length, cell);
            }
            if length < steps {
                field.moves(cell, &mut ends);
                stack.extend(ends.iter().map(|&end| (length + 1, end)));
                budget.fits(32 * stack.len() as u64)?;
            }
            tried += 1;
            pace.spend(4, tried)?;
        }
    }
    Ok(())
}

/// Knuth's estimate of a search tree: the product of the choices along a random walk.
fn walks_to_try(field: &Field, steps: u64, budget: &Budget) -> Result<f64, Halt> {
    const PROBES: u64 = 16;
    const LONGEST: u64 = 4096;
    let starts = field.starts().count();
    let (mut random, mut ends, mut total) =
        (gridways_core::internal::Random::new(0), Vec::new(), 0.0);
    for mut cell in field.starts().step_by(starts / PROBES as usize + 1) {
        let mut walks = 1.0;
        for _ in 0..steps.min(LONGEST) {
            field.moves(cell, &mut ends);
            walks *= ends.len() as f64;
            if ends.is_empty() || walks > 1e200 {
                break;
            }
            total += walks;
            cell = ends[random.below(ends.len() as u64) as usize];
        }
        total += walks * steps.saturating_sub(LONGEST) as f64;
        budget.check()?;
    }
    Ok(total * (starts as f64 / PROBES as f64).max(1.0))
}
