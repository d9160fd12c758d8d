//! A generated maze.

use gridways_core::internal::{BatchAnswer, GridExt};
use gridways_core::{Cell, Error, Grid, Wrap};

use super::options::Notation;
use crate::model::Hex;
use crate::verbs::maze::Maze;

/// A maze that [`generate`](crate::generate()) made.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// Its cells. In JSON, the rows that [`numbers`](Self::numbers) gives.
    pub grid: Grid,
    /// The start.
    pub from: Cell,
    /// The goal. In an [edge case](crate::GenerateOptions::edge_cases) that has none, it is a wall.
    pub to: Cell,
    /// The length of a shortest path from the start to the goal, with four moves or on hexagons six. If there is
    /// none, it is 0, and JSON leaves it out.
    pub steps: u64,
    /// Whether there is such a path, as there is without [`unreachable`](crate::GenerateOptions::unreachable).
    pub reachable: bool,
    /// The layout of its hexagons, if it is not of squares.
    pub hex: Option<Hex>,
    /// Which of its edges are joined, if any.
    pub wrap: Option<Wrap>,
    pub(super) format: Notation,
}

impl Generated {
    /// The maze, with its start and its goal marked. It is an error if either is off the grid.
    pub fn into_maze(self) -> Result<Maze, Error> {
        let maze = Maze::new(self.grid).with_start(self.from)?.with_goals(vec![self.to])?;
        self.wrap
            .into_iter()
            .try_fold(self.hex.into_iter().try_fold(maze, Maze::with_hex)?, Maze::with_wrap)
    }

    /// Its rows of 0 for a wall and 1 for an open cell. Under [`Notation::Numbers`] the goal is 9.
    pub fn numbers(&self) -> impl ExactSizeIterator<Item = impl ExactSizeIterator<Item = u8>> {
        let (size, nine) = (
            self.grid.size(),
            (self.format == Notation::Numbers && self.grid.is_open(self.to)).then_some(self.to),
        );
        let number =
            move |cell| if Some(cell) == nine { 9 } else { self.grid.is_open(cell).into() };
        (0..size.rows).map(move |row| (0..size.cols).map(move |col| number(Cell::new(row, col))))
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Generated {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        fn rows<S: serde::Serializer>(made: &&Generated, to: S) -> Result<S::Ok, S::Error> {
            to.collect_seq(made.numbers().map(Vec::from_iter))
        }
        #[derive(serde::Serialize)]
        struct Line<'a> {
            #[serde(serialize_with = "rows")]
            grid: &'a Generated,
            from: Cell,
            to: Cell,
            #[serde(skip_serializing_if = "Option::is_none")]
            steps: Option<u64>,
            #[serde(skip_serializing_if = "Option::is_none")]
            hex: Option<&'static str>,
            #[serde(skip_serializing_if = "Option::is_none")]
            wrap: Option<&'static str>,
        }
        let steps = self.reachable.then_some(self.steps);
        Line {
            grid: self,
            from: self.from,
            to: self.to,
            steps,
            hex: self.hex.map(Hex::name),
            wrap: self.wrap.map(Wrap::name),
        }
        .serialize(serializer)
    }
}

impl BatchAnswer for Generated {
    fn bytes(&self) -> u64 {
        Grid::bytes_for(self.grid.size())
    }
}
