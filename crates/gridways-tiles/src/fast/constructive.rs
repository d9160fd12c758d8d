//! The constructive solver. It finishes one row or column at a time, from the outside in, and
//! always succeeds.

use std::collections::VecDeque;
use std::collections::hash_map::{Entry, HashMap};
use std::ops::Range;

use gridways_core::internal::{Budget, SizeExt};

use super::carry::{approach, carry, towards};
use super::frame::{Coordinates, Frame, beside, distance};
use super::reassign::Reassignment;
use crate::internal::BoardExt;
use crate::model::completion::Completion;
use crate::{Board, Error, Move, Moves, Size, Stop};

/// A board being solved, some of whose outer rows and columns are finished.
pub(super) struct Construction {
    frame: Frame,
    /// The rows and the columns that are not finished. Their cells are called *open*.
    open: [Range<i16>; 2],
    blank_home: Coordinates,
    all_cells: usize,
    /// For a partial goal, which tiles may exchange their homes.
    partial: Option<Reassignment>,
}

impl Construction {
    /// For a solvable board of at least two rows and two columns.
    pub(super) fn new(board: &Board, goal: &Board) -> Self {
        if !goal.is_permutation() {
            let completion = Completion::new(board, goal);
            let partial = Some(Reassignment::new(&completion, goal));
            return Self { partial, ..Self::new(&completion.board, &completion.goal) };
        }
        let Size { rows, cols } = board.size();
        let home = goal.size().cell(goal.blank());
        Self {
            frame: Frame::new(board, goal),
            open: [1..rows as i16 + 1, 1..cols as i16 + 1],
            blank_home: [home.row as i16 + 1, home.col as i16 + 1],
            all_cells: board.size().cells(),
            partial: None,
        }
    }

    /// Whether the goal is partial, and names no tile on an open cell.
    pub(super) fn has_placed_all(&self) -> bool {
        self.partial.as_ref().is_some_and(|partial| partial.unplaced == 0)
    }

    fn open_cells(&self) -> usize {
        self.open[0].len() * self.open[1].len()
    }

    /// Finishes outer rows and columns, always along the shorter side, until at most `cells` cells
    /// are open, or [`has_placed_all`](Self::has_placed_all).
    pub(super) fn reduce_to(&mut self, cells: usize, budget: &Budget) -> Result<(), Stop> {
        let mut checked_at = 0;
        while self.open_cells() > cells.max(4) && !self.has_placed_all() {
            let homes = self.take_line(self.next_axis());
            for (number, &home) in homes.iter().enumerate() {
                if let Some(partial) = &mut self.partial {
                    partial.choose_tile(&mut self.frame, home, self.blank_home);
                }
                if number + 1 < homes.len() {
                    carry(&mut self.frame, home, 0);
                } else {
                    self.place_last(homes[number - 1], home);
                }
                self.frame.lock(home);
                if self.frame.moves.len() > checked_at + (1 << 16) {
                    checked_at = self.frame.moves.len();
                    // The work that is left falls as the cube of the side.
                    let work = |cells: usize| (cells * cells.isqrt()) as u64;
                    let all = work(self.all_cells);
                    budget.report("solving", all - work(self.open_cells()), Some(all))?;
                }
            }
        }
        Ok(())
    }

    /// Whether to finish a row (0) or a column (1) next. It is the shorter of the two, unless the goal
    /// is partial and names a greater share of the other.
    fn next_axis(&self) -> usize {
        let shorter = usize::from(self.open[0].len() < self.open[1].len());
        let Some(partial) = self.partial.as_ref().filter(|_| self.open[1 - shorter].len() > 2)
        else {
            return shorter;
        };
        let share = |across: usize| {
            let named = self.line(across).into_iter().filter(|&home| partial.is_named(home));
            named.count() * self.open[across].len()
        };
        if share(1 - shorter) > share(shorter) { 1 - shorter } else { shorter }
    }

    fn blank_is_early(&self, axis: usize) -> bool {
        2 * self.blank_home[axis] < self.open[axis].start + self.open[axis].end - 1
    }

    /// Removes a [`line`](Self::line) from the open cells, and returns it.
    fn take_line(&mut self, across: usize) -> Vec<Coordinates> {
        let homes = self.line(across);
        if self.blank_is_early(across) {
            self.open[across].end -= 1;
        } else {
            self.open[across].start += 1;
        }
        homes
    }

    /// The outer open row (`across` is 0) or column (1) that is farthest from the blank's home. Its
    /// cells start at the end that is farthest from that home.
    fn line(&self, across: usize) -> Vec<Coordinates> {
        let (lines, backwards) = (&self.open[across], self.blank_is_early(1 - across));
        let line = if self.blank_is_early(across) { lines.end - 1 } else { lines.start };
        let along = self.open[1 - across].clone();
        let mut homes: Vec<_> =
            along.map(|at| if across == 0 { [line, at] } else { [at, line] }).collect();
        if backwards {
            homes.reverse();
        }
        homes
    }

    /// The last tile of a line cannot be slid in without moving its finished neighbour. So it is
    /// carried near its home, and a small breadth-first search then places both tiles.
    fn place_last(&mut self, neighbour: Coordinates, home: Coordinates) {
        let frame = &mut self.frame;
        carry(frame, home, 2);
        let tile = frame.find(home);
        if tile == home {
            return;
        }
        approach(frame, tile);
        frame.unlock(neighbour);
        let is_open = |place| distance(place, home) <= 4 && frame.home(place).is_some();
        let steps = search([frame.blank_at, neighbour, tile], [neighbour, home], is_open);
        steps.into_iter().for_each(|step| frame.slide(step));
        frame.lock(neighbour);
    }

    /// Returns the moves so far, and the open cells as a smaller puzzle: a board and its goal.
    pub(super) fn split(self) -> Result<(Moves, [Board; 2]), Error> {
        let [rows, cols] = &self.open;
        let size = Size::new(rows.len() as u32, cols.len() as u32);
        let index = |[row, col]: Coordinates| {
            (row - rows.start) as usize * cols.len() + (col - cols.start) as usize
        };
        let name =
            |home| ((index(home) + size.cells() - index(self.blank_home)) % size.cells()) as u32;
        let places = || rows.clone().flat_map(|row| cols.clone().map(move |col| [row, col]));
        if let Some(partial) = &self.partial {
            let rest = partial.remainder(&self.frame, size, places())?;
            return Ok((self.frame.moves, rest));
        }
        let tiles = places().map(|place| {
            self.frame.home(place).filter(|_| place != self.frame.blank_at).map_or(0, name)
        });
        let rest =
            [Board::new(size, tiles.collect())?, Board::new(size, places().map(name).collect())?];
        Ok((self.frame.moves, rest))
    }

    /// Solves the rest of the board, and returns all the moves.
    pub(super) fn finish(mut self, budget: &Budget) -> Result<Moves, Stop> {
        self.reduce_to(4, budget)?;
        if self.has_placed_all() {
            let needs_blank = self.partial.is_some_and(|partial| partial.is_named(self.blank_home));
            while needs_blank
                && let [Some(step), _] | [_, Some(step)] =
                    towards(self.frame.blank_at, self.blank_home)
            {
                self.frame.slide(step);
            }
            return Ok(self.frame.moves);
        }
        let frame = &mut self.frame;
        // In a 2x2 square the tiles keep their cyclic order, so placing two of them places the
        // third.
        let near =
            |axis: usize| self.open[axis].start + self.open[axis].end - 1 - self.blank_home[axis];
        let homes = [[near(0), self.blank_home[1]], [self.blank_home[0], near(1)]];
        let start = [frame.blank_at, frame.find(homes[0]), frame.find(homes[1])];
        let steps = search(start, homes, |place| frame.home(place).is_some());
        steps.into_iter().for_each(|step| frame.slide(step));
        Ok(self.frame.moves)
    }
}

/// Breadth-first search for the fewest moves that bring two tiles to `homes`. `start` is the
/// positions of the blank and of those two tiles.
fn search(
    start: [Coordinates; 3],
    homes: [Coordinates; 2],
    is_open: impl Fn(Coordinates) -> bool,
) -> Vec<Move> {
    let mut paths = HashMap::from([(start, Vec::new())]);
    let mut queue = VecDeque::from([start]);
    while let Some(state @ [blank, first, second]) = queue.pop_front() {
        let path = paths[&state].clone();
        if [first, second] == homes {
            return path;
        }
        for step in Move::ALL {
            let next = beside(blank, step);
            let shifted = |tile| if tile == next { blank } else { tile };
            let state = [next, shifted(first), shifted(second)];
            if is_open(next)
                && let Entry::Vacant(entry) = paths.entry(state)
            {
                entry.insert([&path[..], &[step]].concat());
                queue.push_back(state);
            }
        }
    }
    unreachable!("three rows of two cells bring any two tiles anywhere")
}
