//! Mazes of hexagons, and mazes whose edges are joined.
//!
//! Squares have rooms and passages as usual, some of which cross the joined edges. On hexagons two
//! passages from one room would touch, so a maze grows cell by cell instead: a cell is opened only
//! if it has exactly one open neighbour.

use gridways_core::internal::{Budget, GridExt, Halt, Random, SizeExt};
use gridways_core::{Cell, Grid, Stop};

use super::options::Kind;
use crate::model::{Lattice, direction};

struct Carver<'a> {
    lattice: Lattice,
    grid: Grid,
    random: &'a mut Random,
    budget: &'a Budget<'a>,
    steps: u64,
}

/// The cells from one room to the next, without the first room.
type Passage = Vec<Cell>;

/// The grid, with its first and its last open cell. With `has_doors`, those lie in the outer wall if there is one.
pub(super) fn make(
    lattice: Lattice,
    kind: Kind,
    has_doors: bool,
    random: &mut Random,
    budget: &Budget,
) -> Result<(Grid, Cell, Cell), Halt> {
    let mut carver =
        Carver { lattice, grid: Grid::walled(lattice.size)?, random, budget, steps: 0 };
    let rooms = Vec::from_iter(lattice.size.iter().filter(|&cell| carver.is_room(cell)));
    let first = rooms[carver.random.below(rooms.len() as u64) as usize];
    carver.grid.set(first, true);
    if kind == Kind::Wilson {
        carver.wilson(&rooms)?
    } else {
        carver.backtrack(first)?
    }
    if kind == Kind::Braid {
        rooms.iter().try_for_each(|&room| carver.open_dead_end(room))?;
    }
    let mut open = rooms.iter().copied().filter(|&room| carver.grid.is_open(room));
    let mut ends = [open.clone().next().unwrap_or(first), open.next_back().unwrap_or(first)];
    let outwards = match lattice.joins() {
        _ if !has_doors => None,
        [false, _] => Some([direction::NORTH, direction::SOUTH]),
        [_, false] => Some([direction::WEST, direction::EAST]),
        _ => None,
    };
    for (end, dir) in ends.iter_mut().zip(outwards.into_iter().flatten()) {
        while let Some(next) = lattice
            .neighbour(*end, dir)
            .filter(|&next| carver.open_neighbours(next) == 1 && !carver.grid.is_open(next))
        {
            carver.grid.set(next, true);
            *end = next;
        }
    }
    Ok((carver.grid, ends[0], ends[1]))
}

impl Carver<'_> {
    fn is_room(&self, cell: Cell) -> bool {
        let (size, joins, is_hex) =
            (self.lattice.size, self.lattice.joins(), self.lattice.hex.is_some());
        let fits = |at: u32, count: u32, is_joined: bool| {
            (is_hex || at % 2 == 1) && (is_joined || at > 0 && at + 1 < count)
        };
        fits(cell.row, size.rows, joins[0]) && fits(cell.col, size.cols, joins[1])
    }

    fn open_neighbours(&self, cell: Cell) -> usize {
        let around = direction::each_of(self.lattice.steps(cell))
            .filter_map(|dir| self.lattice.neighbour(cell, dir));
        around.filter(|&other| self.grid.is_open(other)).count()
    }

    fn passages(&self, room: Cell) -> Vec<Passage> {
        let towards = |dir| {
            let line = Vec::from_iter(
                std::iter::successors(Some(room), |&at| self.lattice.neighbour(at, dir))
                    .skip(1)
                    .take(3),
            );
            let end = line
                .iter()
                .position(|&cell| self.is_room(cell))
                .filter(|&end| line[end] != room && (end == 0 || self.lattice.hex.is_none()))?;
            Some(line[..=end].to_vec())
        };
        direction::each_of(self.lattice.steps(room)).filter_map(towards).collect()
    }

    /// One of the passages from `room` whose far end passes the `test`, drawn uniformly.
    fn choose(
        &mut self,
        room: Cell,
        test: impl Fn(&Self, &[Cell], Cell) -> bool,
    ) -> Result<Option<Passage>, Stop> {
        self.steps += 1;
        if self.steps.is_multiple_of(1 << 12) {
            self.budget.report("carving", self.steps, None)?;
        }
        let mut passages = self.passages(room);
        passages.retain(|passage| test(self, passage, passage[passage.len() - 1]));
        Ok((!passages.is_empty())
            .then(|| passages.swap_remove(self.random.below(passages.len() as u64) as usize)))
    }

    /// Opens a passage, and returns the room at its end.
    fn open(&mut self, passage: &[Cell]) -> Cell {
        passage.iter().for_each(|&cell| self.grid.set(cell, true));
        passage[passage.len() - 1]
    }

    fn backtrack(&mut self, first: Cell) -> Result<(), Stop> {
        let is_new = |it: &Self, _: &[Cell], end| {
            !it.grid.is_open(end) && (it.lattice.hex.is_none() || it.open_neighbours(end) == 1)
        };
        let mut stack = vec![first];
        while let Some(&room) = stack.last() {
            match self.choose(room, is_new)? {
                Some(passage) => stack.push(self.open(&passage)),
                None => _ = stack.pop(),
            }
        }
        Ok(())
    }

    fn wilson(&mut self, rooms: &[Cell]) -> Result<(), Stop> {
        let (number, mut last_exits) =
            (|room| rooms.binary_search(&room).unwrap_or(0), vec![Passage::new(); rooms.len()]);
        for &first in rooms {
            let mut room = first;
            while !self.grid.is_open(room)
                && let Some(passage) = self.choose(room, |_, _, _| true)?
            {
                (last_exits[number(room)], room) = (passage.clone(), passage[passage.len() - 1]);
            }
            room = first;
            while !self.grid.is_open(room)
                && let Some((&next, between)) = last_exits[number(room)].split_last()
            {
                between.iter().chain([&room]).for_each(|&cell| self.grid.set(cell, true));
                room = next;
            }
        }
        Ok(())
    }

    /// Gives a dead end a second exit. On hexagons that is a wall which touches another corridor.
    fn open_dead_end(&mut self, room: Cell) -> Result<(), Stop> {
        if self.grid.is_open(room) && self.open_neighbours(room) == 1 {
            let leads_on = |it: &Self, passage: &[Cell], end| {
                !it.grid.is_open(passage[0])
                    && (it.lattice.hex.is_none() || it.open_neighbours(end) > 1)
            };
            self.choose(room, leads_on)?.map(|passage| self.open(&passage));
        }
        Ok(())
    }
}
