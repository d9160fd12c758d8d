//! The options that change a maze or its ends for one question only.

use gridways_core::internal::SizeExt;
use gridways_maze::internal::MazeExt;

use crate::format::options::types::{CELL, Type};
use crate::format::options::{Args, Kind, Value, option_table};
use crate::maze::{
    CheckOptions, ChokepointsOptions, CountOptions, DistancesOptions, Maze, ReachOptions, Snap,
    SolveOptions, TraceOptions,
};
use crate::{Cell, Error};

/// The values of `avoid` and `snap`.
#[derive(Clone, Debug, Default)]
pub struct Adjustments {
    avoid: Vec<Cell>,
    snap: Option<Snap>,
}

option_table! {
    /// What one question changes for itself.
    pub static ADJUSTMENTS: Adjustments as "Adjustments" {
        /// For this question only, treat this cell as a wall
        "avoid": CELL.repeats() => |mut it, cell| {
            it.avoid.push(cell);
            it
        },
        /// Move an end where the agent cannot stand to the nearest cell where it can, at most this far: in cells, or as 0.3m in metres
        "snap": Type::<Snap>::new(Kind::Quantity, "D", Value::parse) => |it, snap| Adjustments { snap: Some(snap), ..it },
    }
}

impl Adjustments {
    /// `maze` as the question sees it, for a drawing: the avoided cells are walls, and the marks
    /// are snapped.
    pub fn mark(&self, mut maze: Maze) -> Result<Maze, Error> {
        for &cell in &self.avoid {
            maze.set_open(
                maze.size().check(maze.size().resolve(cell), "the cell to avoid")?,
                false,
            )?;
        }
        let Some(snap) = self.snap else { return Ok(maze) };
        let goals: Result<_, _> =
            maze.goals().iter().map(|&goal| maze.snapped(goal, snap)).collect();
        let only = Vec::from_iter(maze.default_start().ok());
        let starts = if maze.starts().is_empty() { &only } else { maze.starts() };
        let starts: Result<_, _> = starts.iter().map(|&start| maze.snapped(start, snap)).collect();
        maze.with_starts(starts?)?.with_goals(goals?)
    }
}

/// A verb's options that have `avoid` and `snap`.
pub(super) trait Adjustable: Sized {
    /// The same options, with the adjustments that are taken out of `args`.
    fn adjusted(self, args: &mut Args) -> Result<Self, Error>;
}

macro_rules! adjustable {
    ($($options:ty),+) => {$(
        impl Adjustable for $options {
            #[inline]
            fn adjusted(self, args: &mut Args) -> Result<Self, Error> {
                let Adjustments { avoid, snap } = ADJUSTMENTS.take(Adjustments::default(), args)?;
                Ok(snap.into_iter().fold(avoid.into_iter().fold(self, Self::avoid), Self::snap))
            }
        }
    )+};
}

adjustable!(
    ReachOptions,
    SolveOptions,
    TraceOptions,
    CountOptions,
    DistancesOptions,
    CheckOptions,
    ChokepointsOptions
);
