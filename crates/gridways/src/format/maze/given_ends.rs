//! The starts and goals that the user gave for the questions that a maze is read for. They can
//! show that a file is ambiguous, for example by all lying on walls.

use gridways_core::internal::SizeExt;
use gridways_walks::internal::PlaceExt;

use crate::walks::Place;
use crate::{Cell, Grid, Size};

/// Empty if the maze is read to be kept, or for a verb that has no ends.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct GivenEnds {
    pub(super) starts: Vec<Place>,
    pub(super) goals: Vec<Place>,
    /// Whether the question needs both ends, and takes the file's for one that is not given.
    pub(super) needs_both: bool,
    /// Whether the question moves ends off walls. An end on a wall then says nothing about the file.
    pub(super) are_snapped: bool,
}

fn cell_on(end: Place, size: Size) -> Option<Cell> {
    end.cell_on(size).map(|cell| size.resolve(cell))
}

impl GivenEnds {
    pub(super) fn new<P: Into<Place>>(
        starts: impl IntoIterator<Item = P>,
        goals: impl IntoIterator<Item = P>,
    ) -> Self {
        let starts = starts.into_iter().map(P::into).collect();
        Self { starts, goals: goals.into_iter().map(P::into).collect(), ..Self::default() }
    }

    /// Whether the file must supply the start.
    pub(super) fn needs_start(&self) -> bool {
        self.needs_both && self.starts.is_empty()
    }

    /// Whether the file must supply the goal.
    pub(super) fn needs_goal(&self) -> bool {
        self.needs_both && self.goals.is_empty()
    }

    /// Every given end that is a single cell, on a grid of `size`.
    pub(super) fn cells(&self, size: Size) -> impl Iterator<Item = Cell> {
        self.starts.iter().chain(&self.goals).filter_map(move |&end| cell_on(end, size))
    }

    /// The given start and goals of a single question. A batch has none.
    pub(super) fn of_one_question(&self, size: Size) -> (Option<Cell>, Vec<Cell>) {
        let cells = |ends: &[Place]| ends.iter().filter_map(|&end| cell_on(end, size)).collect();
        match self.starts[..] {
            [] | [_] => (self.starts.first().and_then(|&it| cell_on(it, size)), cells(&self.goals)),
            _ => (None, Vec::new()),
        }
    }

    /// Whether there are ends, and each is a wall of `grid`. The file's `start` and `goals` stand
    /// in for ends that are needed and not given.
    pub(super) fn lie_on_walls(&self, grid: &Grid, start: Option<Cell>, goals: &[Cell]) -> bool {
        let is_wall = |cell: Cell| grid.size().contains(cell) && !grid.is_open(cell);
        let are_walls = |cells: &[Cell]| !cells.is_empty() && cells.iter().copied().all(is_wall);
        !self.are_snapped
            && (self.needs_both || self.cells(grid.size()).next().is_some())
            && self.cells(grid.size()).all(is_wall)
            && (!self.needs_start() || start.is_some_and(is_wall))
            && (!self.needs_goal() || are_walls(goals))
    }
}
