//! Breadth-first search: a byte and a bit a cell, however long the path.

use std::collections::VecDeque;

use gridways_core::internal::{Budget, Halt, SizeExt};

use super::successors::Successors;
use super::{CHECK_INTERVAL, Goals, PaddedGrid};
use crate::model::direction;
use crate::{Cell, Moves, Size, Stop};

#[derive(Default)]
pub(crate) struct Scratch {
    /// The open cells that the search has not reached.
    unseen: Option<PaddedGrid>,
    /// The direction of the step into each cell reached; elsewhere, whatever was there before.
    arrivals: Vec<u8>,
    frontier: VecDeque<Cell>,
}

/// One question.
#[derive(Clone, Copy)]
pub(crate) struct Search<'a> {
    pub(crate) open: &'a PaddedGrid,
    pub(crate) size: Size,
    pub(crate) moves: Moves,
    pub(crate) budget: &'a Budget<'a>,
}

impl Search<'_> {
    /// Whether a goal can be reached. If so, `route` is a way with the fewest steps.
    pub(crate) fn run(
        self,
        start: Cell,
        goals: Goals,
        scratch: &mut Scratch,
        route: &mut Vec<Cell>,
        mut touch: impl FnMut(Cell),
    ) -> Result<bool, Halt> {
        let is_goal = |cell| {
            touch(cell);
            goals.contains(cell)
        };
        let Some(mut cell) = self.flood(start, scratch, is_goal)? else { return Ok(false) };
        route.clear();
        let mut heading = direction::START;
        while cell != start {
            let arrival = scratch.arrivals[self.size.index(cell)].into();
            if std::mem::replace(&mut heading, arrival) != arrival {
                route.push(cell);
            }
            cell = direction::advance(cell, direction::opposite(arrival), 1);
        }
        route.push(start);
        route.reverse();
        Ok(true)
    }

    /// Shows `is_last` each cell that can be reached, by rising steps, and returns the one it takes.
    pub(super) fn flood(
        self,
        start: Cell,
        scratch: &mut Scratch,
        mut is_last: impl FnMut(Cell) -> bool,
    ) -> Result<Option<Cell>, Halt> {
        let Self { open, size, budget, .. } = self;
        let bytes = size.cells() as u64 + 2 * PaddedGrid::bytes_for(size);
        budget.require(bytes, "a breadth-first search of this maze")?;
        let Scratch { unseen, arrivals, frontier } = scratch;
        let unseen = match unseen {
            Some(unseen) => {
                unseen.words.copy_from_slice(&open.words);
                unseen
            }
            None => {
                *arrivals = vec![0; size.cells()];
                unseen.insert(open.clone())
            }
        };
        let (successors, offsets) = (Successors::of(self.moves), direction::offsets(open.stride()));
        unseen.clear(open.place(start));
        frontier.clear();
        frontier.push_back(start);
        let mut taken = 0;
        while let Some(cell) = frontier.pop_front() {
            if is_last(cell) {
                return Ok(Some(cell));
            }
            taken += 1;
            if taken % CHECK_INTERVAL == 0 {
                check(budget, bytes + 16 * frontier.len() as u64, taken)?;
            }
            let place = open.place(cell);
            for way in direction::each(successors.legal(open.around(place))) {
                let (next, place) =
                    (direction::advance(cell, way, 1), place.wrapping_add_signed(offsets[way]));
                if unseen.get(place) {
                    unseen.clear(place);
                    arrivals[size.index(next)] = way as u8;
                    frontier.push_back(next);
                }
            }
        }
        Ok(None)
    }
}

fn check(budget: &Budget, bytes: u64, taken: u64) -> Result<(), Stop> {
    budget.fits(bytes)?;
    budget.report("searching", taken, None)
}
