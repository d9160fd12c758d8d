//! The expected number of moves until the piece lands on a target.
//!
//! Let h(v) be that number from the cell v, which has d(v) moves. Then d(v) h(v) − Σ h(u) = d(v),
//! where the sum is over the moves from v to cells u that are not targets.

use gridways_core::internal::{Budget, ErrorExt, GridExt, Halt, SizeExt};

use super::band::{self, System};
use super::chain::Chain;
use super::{MAX_EXACT_COST, exact, iterative};
use crate::algebra::fraction::Number;
use crate::feasibility::check_time;
use crate::graph::arena::Arena;
use crate::model::setup::Setup;
use crate::{Cell, Error, Grid, Point, Size};

/// `None` if the expected time is infinite. The piece makes at least one move.
pub(crate) fn hitting_time(setup: &Setup, budget: &Budget) -> Result<Option<Number>, Halt> {
    let Some((arena, chain)) = explore(setup, budget)? else { return Ok(None) };
    if let Some(time) = return_time(setup, &chain) {
        return Ok(Some(time));
    }
    let system = System::new(&chain, |cell| arena.is_target(cell), budget)?;
    if exact::cost(&system) <= MAX_EXACT_COST {
        return Ok(Some(Number::Exact(exact::mean_time(&system, budget)?)));
    }
    let time = approximate(&system, budget)?;
    if !time.is_finite() {
        let message = "the expected time is finite but over 1e308 moves; use a smaller board for its fraction";
        return Err(Error::too_large(message).into());
    }
    Ok(Some(Number::Approximate(time)))
}

/// The cells that the piece can reach before a target. `None` if the expected time is infinite.
fn explore(setup: &Setup, budget: &Budget) -> Result<Option<(Arena, Chain)>, Halt> {
    let is_free = setup.is_infinite() && setup.blocks.is_empty() && !drifts_along_a_line(setup);
    if setup.blocked_end().is_some() || is_free && longest_leap(setup) > 0 {
        return Ok(None);
    }
    let (arena, margin) = match setup.is_infinite() {
        true => (around_named_cells(setup, budget)?, longest_leap(setup) as u32),
        false => (setup.arena(None, budget)?, 0),
    };
    let Size { rows, cols } = arena.size();
    let is_inside = |Cell { row, col }| {
        (margin..rows - margin).contains(&row) && (margin..cols - margin).contains(&col)
    };
    let goes_on = |cell, depth| is_inside(cell) && (depth == 0 || !arena.is_target(cell));
    let chain = Chain::new(&arena, goes_on, budget)?;
    // A piece that has left all the named cells behind can repeat its last leap any number of
    // times. Unless it then drifts back along a line, its return takes infinitely long on average.
    if !chain.cells.iter().all(|&cell| is_inside(cell)) {
        if drifts_along_a_line(setup) && has_opposite_leaps(setup) {
            let message = "this piece drifts along a line of the infinite board, where its expected \
                           time need not be a fraction; give <<board>> a size";
            return Err(Error::conflict(message).into());
        }
        return Ok(None);
    }
    Ok(always_arrives(&chain, &arena).then_some((arena, chain)))
}

fn offsets<'a>(setup: &'a Setup) -> impl Iterator<Item = Point> + Clone + 'a {
    setup.leaps.iter().map(|leap| leap.offset)
}

fn longest_leap(setup: &Setup) -> i64 {
    offsets(setup).map(|it| it.row.abs().max(it.col.abs())).max().unwrap_or(0)
}

/// Whether all the leaps are parallel, and their mean is not zero.
fn drifts_along_a_line(setup: &Setup) -> bool {
    let drift = offsets(setup).fold(Point::default(), |sum, it| sum + it);
    drift != Point::default() && offsets(setup).all(|it| it.row * drift.col == it.col * drift.row)
}

fn has_opposite_leaps(setup: &Setup) -> bool {
    offsets(setup).any(|it| it < Point::default()) && offsets(setup).any(|it| it > Point::default())
}

/// The rectangle of the infinite board that holds the ends and the blocked cells, with a margin of
/// one leap.
fn around_named_cells(setup: &Setup, budget: &Budget) -> Result<Arena, Error> {
    let (points, margin) =
        (setup.blocks.iter().chain(&setup.from).chain(&setup.to), longest_leap(setup));
    let [(top, rows), (left, cols)] = [|it: &Point| it.row, |it: &Point| it.col].map(|axis| {
        let [least, most] = [points.clone().map(axis).min(), points.clone().map(axis).max()]
            .map(Option::unwrap_or_default);
        (least - margin, most.abs_diff(least) + 2 * margin as u64 + 1)
    });
    let size = Size::checked(rows, cols).map_err(|_| {
        Error::too_large(
            "the named cells span more than 2^31 cells of the infinite board; choose nearer ones",
        )
    })?;
    budget.require(Grid::bytes_for(size), "this board")?;
    let origin = Point::new(top, left);
    Ok(Arena::new(setup, setup.window(origin, size)?, origin))
}

/// Whether every start has a move, and a target can be reached from every cell. Otherwise the piece
/// has some chance of never arriving.
fn always_arrives(chain: &Chain, arena: &Arena) -> bool {
    let (predecessors, mut arrives) = (chain.moves.transposed(), vec![false; chain.len()]);
    let is_target = |&node: &u32| arena.is_target(chain.cells[node as usize]);
    let mut stack: Vec<u32> = (0..chain.len() as u32).filter(is_target).collect();
    while let Some(node) = stack.pop() {
        if !std::mem::replace(&mut arrives[node as usize], true) {
            stack.extend(&predecessors[node]);
        }
    }
    let can_start = chain.moves.iter().take(chain.starts).all(|moves| !moves.is_empty());
    chain.starts > 0 && can_start && !arrives.contains(&false)
}

/// The time to return to the start, if that is the question and every move can be undone. By Kac's
/// lemma it is the number of moves on the board divided by the number from the start.
fn return_time(setup: &Setup, Chain { moves, .. }: &Chain) -> Option<Number> {
    let applies = setup.from.is_some() && setup.from == setup.to && moves.transposed() == *moves;
    applies.then(|| Number::ratio(moves.edges(), moves[0].len()))
}

/// Elimination is accurate for any piece. Iteration is quicker on a large board that is not narrow,
/// but may fail if the piece drifts away from the target.
fn approximate(system: &System, budget: &Budget) -> Result<f64, Halt> {
    let elimination = band::cost(system);
    if let Some(time) = iterative::mean_time(system, elimination, budget)? {
        return Ok(time);
    }
    check_time(elimination, "this expected time", "use a smaller board")?;
    band::mean_time(system, budget)
}

/// The finite expected time by elimination and by iteration, for tests.
#[cfg(test)]
pub(crate) fn in_floating_point(setup: &Setup, budget: &Budget) -> Result<[f64; 2], Halt> {
    let (arena, chain) = explore(setup, budget)?.expect("the time is finite");
    let system = System::new(&chain, |cell| arena.is_target(cell), budget)?;
    let iterated = iterative::mean_time(&system, f64::INFINITY, budget)?;
    Ok([band::mean_time(&system, budget)?, iterated.unwrap_or(f64::NAN)])
}
