//! From a search's route to what the user is told: cost, steps, turns and cells.

use std::f64::consts::SQRT_2;

use gridways_core::Cell;
use gridways_core::internal::text::MOVE_LETTERS;

use super::costs::CostsExt;
use super::direction::{self, START};
use super::legs;
use super::length::PathLength;
use super::map::Map;
use super::pricing::StepCost;

/// With float costs, two paths count as equal if their costs differ by less than this fraction.
const FLOAT_TOLERANCE: f64 = 5e-10;

/// The same for exact costs on a map that is not flat, where only the final sum is rounded.
const SUM_TOLERANCE: f64 = 4e-15;

#[inline]
pub(crate) fn steps_between(from: Cell, to: Cell) -> u32 {
    from.row.abs_diff(to.row).max(from.col.abs_diff(to.col))
}

/// The square of the straight-line distance between two cells.
#[inline]
pub(crate) fn squared_distance(one: Cell, other: Cell) -> u64 {
    let square = |one: u32, other| u64::from(one.abs_diff(other)).pow(2);
    square(one.row, other.row) + square(one.col, other.col)
}

/// The cells after `from` on the straight or diagonal line to `to`.
#[inline]
pub(crate) fn line(from: Cell, to: Cell) -> impl ExactSizeIterator<Item = Cell> {
    let dir = direction::towards(from, to) % 8;
    (0..steps_between(from, to)).map(move |done| direction::advance(from, dir, done + 1))
}

/// Reduces a route on the map's grid to its ends and turns, and converts those to the map's cells.
#[inline]
pub(crate) fn keep_turns(map: &Map, route: &mut Vec<Cell>) {
    if !map.is_flat() {
        return legs::merge(map, route);
    }
    let (mut last, mut at, mut going) = (0, route[0], START);
    route[0] = map.to_map(at);
    for next in 1..route.len() {
        let to = route[next];
        let dir = direction::towards(at, to);
        let moves = dir != START;
        last += usize::from(moves & (dir != going));
        going = if moves { dir } else { going };
        (at, route[last]) = (to, map.to_map(to));
    }
    route.truncate(last + 1);
}

/// What a path costs, and its number of steps.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Measure {
    pub(crate) cost: f64,
    pub(crate) steps: u64,
    pub(crate) turns: u64,
    /// How far it goes, in cell widths.
    pub(crate) distance: f64,
    /// The exact length, if the map is flat and its costs are not floats.
    length: Option<PathLength>,
}

impl Measure {
    /// Whether it costs more than `other`. With float costs, that is by more than
    /// [`FLOAT_TOLERANCE`].
    pub(crate) fn exceeds(self, other: Self, map: &Map) -> bool {
        match self.length.zip(other.length) {
            Some((own, other)) => own.order(map.pricing) > other.order(map.pricing),
            None if map.has_exact_steps() => self.cost > other.cost * (1.0 + SUM_TOLERANCE),
            None => self.cost > other.cost * (1.0 + FLOAT_TOLERANCE),
        }
    }
}

/// Measures the path through `waypoints`.
#[inline]
pub(crate) fn measure(map: &Map, waypoints: &[Cell]) -> Measure {
    if !map.is_flat() {
        let mut sum = CompensatedSum::default();
        let legs::Totals { steps, turns, length, one } =
            legs::add_up(map, waypoints, |part| sum.add(part));
        return Measure { cost: sum.total() / one, steps, turns, distance: length, length: None };
    }
    let legs = waypoints.windows(2).map(|leg| {
        let is_diagonal = (leg[0].row != leg[1].row) & (leg[0].col != leg[1].col);
        (leg[0], leg[1], is_diagonal)
    });
    let (steps, diagonal) =
        legs.clone().fold((0, 0), |(all, diagonal), (from, to, is_diagonal)| {
            let steps = u64::from(steps_between(from, to));
            (all + steps, diagonal + steps * u64::from(is_diagonal))
        });
    let (pricing, turns) = (map.pricing, waypoints.len().saturating_sub(2) as u64);
    let distance = (steps - diagonal) as f64 + diagonal as f64 * SQRT_2;
    let Some(costs) = map.costs.as_ref() else {
        let length = PathLength { straight: (steps - diagonal).into(), diagonal: diagonal.into() };
        return Measure {
            cost: length.to_f64(pricing),
            steps,
            turns,
            distance,
            length: Some(length),
        };
    };
    let (mut length, mut floats) = (PathLength::default(), [CompensatedSum::default(); 2]);
    let share = 1.0 / f64::from(pricing.cells_paid());
    for (mut at, to, is_diagonal) in legs {
        let mut pay = |cell| match costs.is_exact() {
            true => length.add(map.units(cell), is_diagonal),
            false => floats[usize::from(is_diagonal)].add(costs.value(map.units(cell)) * share),
        };
        for next in line(at, to) {
            if pricing.step_cost == StepCost::Mean {
                pay(at);
            }
            pay(next);
            at = next;
        }
    }
    let cost = match costs.is_exact() {
        true => length.to_f64(pricing) / map.units_in_one(),
        false => floats[0].total() + floats[1].total() * pricing.diagonal_length(),
    };
    Measure { cost, steps, turns, distance, length: costs.is_exact().then_some(length) }
}

/// Neumaier's compensated summation of positive floats. The order of the terms almost never changes
/// its result.
#[derive(Clone, Copy, Default)]
struct CompensatedSum {
    sum: f64,
    lost: f64,
}

impl CompensatedSum {
    fn add(&mut self, term: f64) {
        let sum = self.sum + term;
        self.lost += (self.sum.max(term) - sum) + self.sum.min(term);
        self.sum = sum;
    }

    fn total(self) -> f64 {
        if self.sum.is_finite() { self.sum + self.lost } else { self.sum }
    }
}

/// Replaces `cells` by every cell of the path through `waypoints`, which has this many `steps`.
pub(crate) fn list_cells(map: &Map, waypoints: &[Cell], steps: u64, cells: &mut Vec<Cell>) {
    cells.clear();
    cells.reserve_exact(steps as usize + 1);
    cells.extend(waypoints.first());
    if !map.is_flat() {
        return cells.extend(legs::all_moves(map, waypoints).map(|(_, to, _)| to));
    }
    for leg in waypoints.windows(2) {
        cells.extend(line(leg[0], leg[1]));
    }
}

/// A letter for each step of the path through `waypoints`, which has no diagonal.
pub(crate) fn letters(map: &Map, waypoints: &[Cell]) -> String {
    if !map.is_flat() {
        return legs::all_moves(map, waypoints).map(|(_, _, dir)| direction::NAMES[dir]).collect();
    }
    let mut letters = String::new();
    for leg in waypoints.windows(2) {
        let dir = direction::towards(leg[0], leg[1]);
        if let Some(place) = direction::LETTERED.iter().position(|&lettered| lettered == dir) {
            let steps = steps_between(leg[0], leg[1]) as usize;
            letters.extend(std::iter::repeat_n(char::from(MOVE_LETTERS[place]), steps));
        }
    }
    letters
}

/// Whether a legal path through `waypoints` on the map `before` is legal on `map`, which has more
/// walls. The walker has no state.
pub(crate) fn is_still_legal(before: &Map, map: &Map, waypoints: &[Cell]) -> bool {
    let mut at = waypoints[0];
    if !map.is_flat() {
        let is_legal = |(from, to, dir)| map.move_between(from, to) == Some(dir);
        return map.is_open(at) && legs::all_moves(before, waypoints).all(is_legal);
    }
    let mut cells = waypoints.windows(2).flat_map(|leg| line(leg[0], leg[1]));
    map.is_open(at)
        && cells.all(|to| {
            let from = std::mem::replace(&mut at, to);
            let sides = [Cell::new(from.row, to.col), Cell::new(to.row, from.col)]
                .map(|side| map.is_open(side));
            let is_straight = from.row == to.row || from.col == to.col;
            map.is_open(to) && (is_straight || map.moves.allows_diagonal(sides[0], sides[1]))
        })
}
