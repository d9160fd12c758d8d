//! Completing a partial goal: giving each tile a home of its own.
//!
//! A partial goal can be reached exactly when one of its completions can, and parity decides that
//! for each completion. With at least two rows and two columns, there are three cases:
//!
//! 1. Two tiles can exchange their homes: they have the same number, or both end on a `*`. The
//!    exchange flips the parity of the permutation and leaves the blank's home alone, so one of the
//!    two completions can be reached.
//! 2. Otherwise at most one tile ends on a `*`, so the goal has at most two. If it has two, the
//!    blank ends on one of them, and there are two completions. They differ by one swap. If the two
//!    cells are an even distance apart, exactly one completion can be reached. If the distance is
//!    odd, both can or neither can.
//! 3. Otherwise there is only one completion.
//!
//! On a single row or column the tiles keep their order, so there is one position to try for each
//! place of the blank.

use std::cmp::Reverse;

use gridways_core::internal::SizeExt;

use super::parity::Parity;
use super::partial::accepts;
use crate::internal::BoardExt;
use crate::{Board, Metric};

/// The number of completions of a goal with six `*` (6!). Up to this many, one search for each
/// completion with the additive tables is faster than a single search with tables for the partial goal.
const MAX_COMPLETIONS: u64 = 720;

/// Which case decides whether a partial goal can be reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Freedom {
    /// Two tiles can exchange their homes.
    TwoTiles,
    /// The blank and a tile can exchange their homes, which are an even distance apart.
    BlankAndTile,
    /// Every completion has the same answer.
    None,
}

/// A board and a partial goal, as two permutations.
pub(crate) struct Completion {
    pub(crate) board: Board,
    /// A completion that can be reached, if any can.
    pub(crate) goal: Board,
    pub(crate) freedom: Freedom,
    /// For each tile of `board`, its number on the original board.
    pub(crate) labels: Vec<u32>,
}

impl Completion {
    /// The board must have at least two rows and two columns, and all the goal's tiles.
    /// O(cells log cells).
    pub(crate) fn new(start: &Board, partial: &Board) -> Self {
        let (size, wanted) = (start.size(), partial.tiles());
        let blank_home = partial.fixed_blank().unwrap_or_else(|| remotest_star(partial));
        // The tiles are renumbered in the order of their numbers, so equal ones are consecutive.
        let mut places: Vec<usize> = (0..size.cells()).collect();
        places.sort_by_key(|&place| start.tiles()[place]);
        let labels: Vec<u32> = places.iter().map(|&place| start.tiles()[place]).collect();
        let mut tiles = vec![0; size.cells()];
        (0..).zip(&places).for_each(|(tile, &place)| tiles[place] = tile);

        let mut homes: Vec<usize> = (0..size.cells()).filter(|&at| at != blank_home).collect();
        homes.sort_by_key(|&home| wanted[home]);
        let (named, stars) = homes.split_at(homes.partition_point(|&at| wanted[at] != Board::ANY));
        let (mut named, mut stars) = (named.iter().peekable(), stars.iter());
        let mut goal = vec![0; size.cells()];
        // The home of each tile from 1 on.
        let mut assigned = Vec::with_capacity(homes.len());
        for (tile, &label) in (0..).zip(&labels).skip(1) {
            let home = named.next_if(|&&home| wanted[home] == label).or_else(|| stars.next());
            let home = *home.expect("the board has all the goal's tiles");
            goal[home] = tile;
            assigned.push(home);
        }

        let twins = (2..labels.len()).find(|&tile| labels[tile] == labels[tile - 1]);
        let stars: Vec<usize> =
            homes.iter().copied().filter(|&home| wanted[home] == Board::ANY).take(2).collect();
        let is_even = |star| manhattan(start, star, blank_home).is_multiple_of(2);
        let (freedom, swap) = match (twins, &stars[..]) {
            (_, &[one, other]) => (Freedom::TwoTiles, Some((one, other))),
            (Some(tile), _) => (Freedom::TwoTiles, Some((assigned[tile - 1], assigned[tile - 2]))),
            (_, &[star]) if partial.fixed_blank().is_none() && is_even(star) => {
                (Freedom::BlankAndTile, Some((star, blank_home)))
            }
            _ => (Freedom::None, None),
        };
        let permutation = |tiles| Board::new(size, tiles).expect("each tile has one place");
        let (board, mut goal) = (permutation(tiles), permutation(goal));
        if let Some((one, other)) = swap.filter(|_| !Parity::of(&board, &goal).reachable) {
            let mut tiles = goal.into_tiles();
            tiles.swap(one, other);
            goal = permutation(tiles);
        }
        Self { board, goal, freedom, labels }
    }
}

/// For a partial goal that is best solved through its completions: `start` as a permutation, and
/// every completion, whether it can be reached or not.
pub(crate) fn few_completions(
    start: &Board,
    partial: &Board,
    metric: Metric,
) -> Option<(Board, Vec<Board>)> {
    let wanted = partial.tiles();
    // Smaller boards have exact tables for any goal, and larger ones have no tables.
    let has_additive_tables = metric == Metric::Stm && (10..=32).contains(&wanted.len());
    if !has_additive_tables || partial.is_permutation() || partial.is_line() {
        return None;
    }
    let mut cells: Vec<usize> = (0..wanted.len()).collect();
    cells.sort_by_key(|&cell| wanted[cell]);
    // With the stars last, the number of choices for a cell does not depend on the earlier choices.
    let mut choices = cells.iter().enumerate().map(|(done, &cell)| {
        let held = start.tiles().iter().filter(|&&tile| accepts(wanted[cell], tile)).count();
        (held - cells[..done].iter().filter(|&&it| accepts(wanted[cell], wanted[it])).count())
            as u64
    });
    choices.try_fold(1, |product, choices| {
        Some(product * choices).filter(|&it| it <= MAX_COMPLETIONS)
    })?;
    let Completion { board, labels, .. } = Completion::new(start, partial);
    let mut goals = vec![vec![Board::ANY; wanted.len()]];
    for cell in cells {
        let mut longer = Vec::new();
        for goal in &goals {
            let suitable = (0..).zip(&labels).filter(|&(_, &label)| accepts(wanted[cell], label));
            for (tile, _) in suitable.filter(|(tile, _)| !goal.contains(tile)) {
                longer.push_mut(goal.clone())[cell] = tile;
            }
        }
        goals = longer;
    }
    let permutation = |tiles| Board::new(start.size(), tiles).expect("each tile has one place");
    Some((board, goals.into_iter().map(permutation).collect()))
}

fn manhattan(board: &Board, from: usize, to: usize) -> u32 {
    let (from, to) = (board.size().cell(from), board.size().cell(to));
    from.row.abs_diff(to.row) + from.col.abs_diff(to.col)
}

/// The `*` that is farthest from the centre of the cells that `goal` names. The constructive solver
/// works towards the blank's home, so it then reaches those cells early.
fn remotest_star(goal: &Board) -> usize {
    let size = goal.size();
    let (mut count, mut rows, mut cols) = (0u64, 0u64, 0u64);
    for (cell, _) in size.iter().zip(goal.tiles()).filter(|&(_, &tile)| tile != Board::ANY) {
        (count, rows, cols) = (count + 1, rows + u64::from(cell.row), cols + u64::from(cell.col));
    }
    let remoteness = |&place: &usize| {
        let cell = size.cell(place);
        let (row, col) = (u64::from(cell.row), u64::from(cell.col));
        Reverse(rows.abs_diff(count * row) + cols.abs_diff(count * col))
    };
    let stars = (0..size.cells()).filter(|&place| goal.tiles()[place] == Board::ANY);
    stars.min_by_key(remoteness).expect("a goal with no blank has a *")
}

/// On a single row or column: every place of the blank at which `board` matches `goal`, ascending.
/// O(cells).
pub(crate) fn ends_on_a_line(board: &Board, goal: &Board) -> impl Iterator<Item = usize> {
    let tiles: Vec<u32> = board.tiles().iter().copied().filter(|&tile| tile != 0).collect();
    let (wanted, fits) = (goal.tiles(), |&(&wanted, &tile): &(&u32, &u32)| accepts(wanted, tile));
    let before = wanted.iter().zip(&tiles).take_while(fits).count();
    let after = wanted.iter().rev().zip(tiles.iter().rev()).take_while(fits).count();
    (tiles.len() - after..=before).filter(|&place| accepts(wanted[place], 0))
}
