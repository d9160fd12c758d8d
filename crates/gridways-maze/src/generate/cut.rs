//! Disconnects two cells of a maze by closing as few cells as it can.
//!
//! Every path from the first cell to the second has a cell at each distance from the first. So it
//! is enough to pick one distance, and close the cells at that distance that border the second
//! cell's side. In a maze without loops that is a single cell.

use std::ops::ControlFlow;

use gridways_core::internal::{Budget, GridExt, Halt, Random};
use gridways_core::{Cell, Grid};

use super::options::Kind;
use super::rooms::{Rooms, towards};
use super::steps;

/// How many distances are tried in search of the narrowest cut.
const MAX_TRIES: usize = 8;

/// A copy of `grid` in which the two `ends` are disconnected. They are `length` steps apart, and
/// the cut crosses the middle half of their shortest path. `None` if that path is too short.
pub(super) fn apart(
    grid: &Grid,
    ends: [Cell; 2],
    length: u64,
    kind: Kind,
    random: &mut Random,
    budget: &Budget,
) -> Result<Option<Grid>, Halt> {
    let margin = (length / 4).max(2);
    // In a maze of rooms, only passages are closed: the cells whose row and column have an odd sum.
    let stride = if kind == Kind::Scatter { 1 } else { 2 };
    let first = margin + (margin + u64::from(ends[0].row + ends[0].col) + 1) % stride;
    let Some(span) = length.checked_sub(margin + first) else { return Ok(None) };
    let mut best: Option<Cut> = None;
    for _ in 0..MAX_TRIES {
        let distance = first + stride * random.below(span / stride + 1);
        let cut = Cut::at(distance, grid, ends, kind, random, budget)?;
        if cut.flaws() == (0, 1) {
            return Ok(Some(cut.grid));
        }
        best = best.into_iter().chain([cut]).min_by_key(Cut::flaws);
    }
    Ok(best.map(|cut| cut.grid))
}

struct Cut {
    grid: Grid,
    closed: usize,
    /// The number of dead ends that the cut left in a braided maze, which should have none.
    dead_ends: usize,
}

impl Cut {
    fn flaws(&self) -> (usize, usize) {
        (self.dead_ends, self.closed)
    }

    fn at(
        distance: u64,
        whole: &Grid,
        [from, to]: [Cell; 2],
        kind: Kind,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<Self, Halt> {
        let (mut grid, mut ring) = (whole.clone(), Vec::new());
        steps::visit(whole, from, budget, |cell, steps| {
            if steps == distance {
                grid.set(cell, false);
                ring.push(cell);
            }
            if steps > distance { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        let mut beyond = Grid::walled(grid.size())?;
        steps::visit(&grid, to, budget, |cell, _| {
            beyond.set(cell, true);
            ControlFlow::Continue(())
        })?;
        ring.retain(|&cell| {
            let borders = (0..4).any(|dir| beyond.is_open(towards(cell, dir, 1)));
            grid.set(cell, !borders);
            borders
        });
        let mut dead_ends = 0;
        if kind == Kind::Braid {
            let mut rooms = Rooms::new(grid, random, budget);
            let beside = ring.iter().flat_map(|&cell| (0..4).map(move |dir| towards(cell, dir, 1)));
            let beside = beside.filter(|cell| cell.row % 2 == 1 && cell.col % 2 == 1).collect();
            dead_ends = open_dead_ends(&mut rooms, beside, beyond, [from, to]);
            grid = rooms.grid;
        }
        Ok(Self { grid, closed: ring.len(), dead_ends })
    }
}

/// Gives each room in `to_check` a second exit, and returns how many remain dead ends. No new
/// passage crosses the cut. `beyond` marks the cells on the cut's far side.
fn open_dead_ends(
    rooms: &mut Rooms,
    mut to_check: Vec<Cell>,
    mut beyond: Grid,
    ends: [Cell; 2],
) -> usize {
    let exits = |rooms: &Rooms, room| {
        (0..4).filter(|&dir| rooms.grid.is_open(towards(room, dir, 1))).count()
    };
    let (mut left, mut changes_left) = (0, 4 * to_check.len());
    while let Some(room) = to_check.pop() {
        if exits(rooms, room) > 1 {
            continue;
        }
        let exit = rooms.dirs(room, |dir| rooms.grid.is_open(towards(room, dir, 1)));
        let across =
            rooms.dirs(room, |dir| beyond.is_open(towards(room, dir, 2)) != beyond.is_open(room));
        if let Some(dir) = rooms.choose(rooms.dirs(room, |_| true) & !exit & !across) {
            rooms.open(room, dir);
        } else if let Some(back) = rooms.choose(exit)
            && changes_left > 0
            && across.count_ones() > 1
            && exits(rooms, towards(room, back, 2)) > 1
            && !ends.contains(&room)
            && !ends.contains(&towards(room, back, 1))
        {
            // The room's other neighbours all lie across the cut, so it is moved to that side.
            rooms.grid.set(towards(room, back, 1), false);
            beyond.set(room, !beyond.is_open(room));
            rooms.choose(across).map(|dir| rooms.open(room, dir));
            to_check.extend([towards(room, back, 2), room]);
            changes_left -= 1;
        } else {
            left += 1;
        }
    }
    left
}
