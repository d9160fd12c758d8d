//! The reference algorithm, which tests compare the others with: try every walk, one move after
//! another.

use gridways_core::internal::{Budget, Checkpoint, Halt};

use crate::feasibility::check_method;
use crate::graph::arena::Arena;
use crate::{Cell, Method};

/// Calls `visit` with the length and the last cell of every walk of up to `steps` moves that ends
/// at a target. It does not recurse, so a long walk cannot overflow the call stack. O(walks).
pub(crate) fn each_walk(
    arena: &Arena,
    steps: u64,
    budget: &Budget,
    mut visit: impl FnMut(u64, Cell),
) -> Result<(), Halt> {
    check_method(10.0 * walks_to_try(arena, steps, budget)?, Method::Recursion)?;
    let mut checkpoint = Checkpoint::new(budget, "trying walks", None);
    let (mut stack, mut ends, mut tried) = (Vec::new(), Vec::new(), 0);
    for start in arena.starts() {
        stack.push((0, start));
        while let Some((length, cell)) = stack.pop() {
            if arena.is_target(cell) {
                visit(length, cell);
            }
            if length < steps {
                arena.moves(cell, &mut ends);
                stack.extend(ends.iter().map(|&end| (length + 1, end)));
                budget.fits(32 * stack.len() as u64)?;
            }
            tried += 1;
            checkpoint.spend(4, tried)?;
        }
    }
    Ok(())
}

/// Knuth's estimate of a search tree: the product of the choices along a random walk.
fn walks_to_try(arena: &Arena, steps: u64, budget: &Budget) -> Result<f64, Halt> {
    const PROBES: u64 = 16;
    const LONGEST: u64 = 4096;
    let starts = arena.starts().count();
    let (mut random, mut ends, mut total) =
        (gridways_core::internal::Random::new(0), Vec::new(), 0.0);
    for mut cell in arena.starts().step_by(starts / PROBES as usize + 1) {
        let mut walks = 1.0;
        for _ in 0..steps.min(LONGEST) {
            arena.moves(cell, &mut ends);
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
