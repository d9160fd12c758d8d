//! Lists the walks that may revisit cells, depth first.

use std::collections::HashSet;
use std::ops::ControlFlow;

use gridways_core::internal::{Budget, Checkpoint, Halt, SizeExt};

use super::acyclic::{self, Acyclic};
use super::existence::has_walk_of_length;
use crate::graph::bfs::{self, UNREACHED};
use crate::model::setup::Setup;
use crate::{Cell, Point, Steps};

/// Passes each walk to `sink` until it breaks. Of two moves, the one with the smaller `key` is
/// tried first.
///
/// A move is skipped if it leaves the target too far away. If a search from some cell at some depth
/// finds no walk, that cell and depth are remembered, so each dead end is explored only once.
pub(crate) fn list<K: Ord>(
    setup: &Setup,
    key: impl Fn(Point, Point) -> K,
    budget: &Budget,
    sink: &mut dyn FnMut(Vec<Point>) -> ControlFlow<()>,
) -> Result<(), Halt> {
    let exact = setup.given_steps().filter(|_| !setup.at_most);
    let arena = &match setup.steps {
        Steps::Exactly(steps) if exact.is_some() && !has_walk_of_length(setup, steps, budget)? => {
            return Ok(());
        }
        Steps::Exactly(steps) => setup.arena(Some(steps), budget)?,
        Steps::Any => Acyclic::new(setup, acyclic::arena(setup, budget)?, budget)?.arena,
        Steps::Fewest => acyclic::arena(setup, budget)?,
    };
    budget.require(exact.unwrap_or(0).saturating_mul(128), "a walk this long")?;
    let distances = bfs::depths(&arena.reversed(), setup.given_steps(), None, budget)?;
    let distance = |cell: Cell| {
        Some(distances[arena.size().index(cell)]).filter(|&it| it != UNREACHED).map(u64::from)
    };
    let longest = match setup.steps {
        Steps::Fewest => arena.starts().filter_map(distance).min().unwrap_or(0),
        _ => setup.given_steps().unwrap_or(u64::MAX),
    };
    let mut checkpoint = Checkpoint::new(budget, "listing walks", None);
    let (mut dead_ends, mut found) = (HashSet::new(), 0);
    // For each cell of the walk: the cell, its untried moves in reverse order, and the number of
    // walks found before it was entered.
    let mut walk: Vec<(Cell, Vec<Cell>, u64)> = Vec::new();
    let mut starts = arena.starts();
    loop {
        let moves = walk.len() as u64;
        let Some(cell) = walk.last_mut().map_or_else(|| starts.next(), |last| last.1.pop()) else {
            let Some((cell, _, found_before)) = walk.pop() else { return Ok(()) };
            if found == found_before {
                dead_ends.insert((cell, moves - 1));
            }
            continue;
        };
        if distance(cell).is_none_or(|it| it > longest - moves)
            || dead_ends.contains(&(cell, moves))
        {
            continue;
        }
        let mut untried = Vec::new();
        if moves < longest {
            arena.moves(cell, &mut untried);
            untried.sort_by_key(|&to| std::cmp::Reverse(key(arena.point(cell), arena.point(to))));
        }
        walk.push((cell, untried, found));
        if distance(cell) == Some(0) && exact.is_none_or(|steps| steps == moves) {
            found += 1;
            if sink(walk.iter().map(|it| arena.point(it.0)).collect()).is_break() {
                return Ok(());
            }
        }
        budget.fits(128 * moves + 48 * dead_ends.len() as u64)?;
        checkpoint.spend(64, found)?;
    }
}
