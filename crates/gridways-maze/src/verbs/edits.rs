//! Changing the cells of a maze that is kept.

use gridways_core::internal::{ErrorExt, SizeExt};
use gridways_core::{Cell, Error};

use super::maze::Maze;
use super::maze_ext::MazeExt;
use crate::model::Costs;

/// An edit takes O(1) a cell, except as [`set_cost`](Self::set_cost) says, and only records what has changed. Later answers are right at once.
/// What the maze has prepared is repaired near the cells by later questions, or by
/// [`prepare`](Self::prepare). After an error nothing has changed.
impl Maze {
    /// Opens or closes a cell. On a map of costs, a cell opens at the cost that it had; a wall that
    /// never had one needs [`set_cost`](Self::set_cost).
    ///
    /// ```
    /// use gridways_maze::{self as maze, Maze, SolveOptions};
    /// use gridways_maze::{Grid, Limits, Size};
    ///
    /// let mut maze = Maze::new(Grid::open(Size::new(2, 3))?);
    /// maze.set_open((0, 1), false)?;
    /// let around = maze::solve(&maze, &SolveOptions::new().to((0, 2)), &Limits::new())?;
    /// assert_eq!(around.steps, Some(4));
    /// # Ok::<(), gridways_maze::Error>(())
    /// ```
    pub fn set_open(&mut self, cell: impl Into<Cell>, open: bool) -> Result<(), Error> {
        self.set_open_many(&[(cell.into(), open)])
    }

    /// As [`set_open`](Self::set_open), for each cell in turn.
    pub fn set_open_many(&mut self, edits: &[(Cell, bool)]) -> Result<(), Error> {
        for &(cell, open) in edits {
            self.size().check(cell, "the cell")?;
            if open {
                self.check_height(cell)?;
            }
            if open && self.stored_cost(cell).is_none() {
                return Err(Error::invalid(format!(
                    "the wall at {cell} has no cost to open at; give it one with set_cost"
                )));
            }
        }
        self.edit(&|map, on_edit| {
            edits.iter().for_each(|&(cell, open)| map.set_open(cell, open, &mut *on_edit))
        });
        Ok(())
    }

    /// Changes the cost of entering a cell of a map of costs; 0, infinity and NaN close it. It is
    /// O(cells), and the maze prepares afresh, if the cost has more decimals than any before,
    /// or if the edit adds the first [free](Self::set_free) cell or removes the last.
    ///
    /// A map that has a [frame](Self::frame) and no costs, such as a robot's, first gets a cost of 1 everywhere.
    pub fn set_cost(&mut self, cell: impl Into<Cell>, cost: f64) -> Result<(), Error> {
        self.set_cost_many(&[(cell.into(), cost)])
    }

    /// As [`set_cost`](Self::set_cost), for each cell in turn.
    pub fn set_cost_many(&mut self, edits: &[(Cell, f64)]) -> Result<(), Error> {
        self.change_costs(
            edits
                .iter()
                .map(|&(cell, cost)| (cell, if cost == 0.0 { f64::INFINITY } else { cost })),
        )
    }

    /// Opens a cell of a map of costs and makes it free to enter. Otherwise as
    /// [`set_cost`](Self::set_cost), for which a cost of 0 is a wall.
    pub fn set_free(&mut self, cell: impl Into<Cell>) -> Result<(), Error> {
        self.change_costs([(cell.into(), 0.0)].into_iter())
    }

    /// Replaces a rectangle of cells by those of `patch`, whose top left cell goes to `top_left`.
    /// Both have costs, or neither has, except that on a map with a frame plain floor costs 1.
    /// The rules and marks of `patch` play no part.
    ///
    /// ```
    /// use gridways_maze::{Cell, Grid, Maze, Size};
    ///
    /// let mut field = Maze::new(Grid::open(Size::new(64, 64))?);
    /// let hut = Maze::new(Grid::from_fn(Size::new(3, 3), |cell| cell == Cell::new(1, 1))?);
    /// field.patch((10, 20), &hut)?;
    /// assert!(!field.is_open(Cell::new(10, 21)) && field.is_open(Cell::new(11, 21)));
    /// # Ok::<(), gridways_maze::Error>(())
    /// ```
    pub fn patch(&mut self, top_left: impl Into<Cell>, patch: &Self) -> Result<(), Error> {
        let (corner, size) =
            (self.size().check(top_left.into(), "the patch's top left cell")?, patch.size());
        if size.rows > self.size().rows - corner.row || size.cols > self.size().cols - corner.col {
            return Err(Error::invalid(format!(
                "a {size} patch at {corner} reaches past the edge of this {} maze; move it or cut it",
                self.size()
            )));
        } else if self.scale() != 1 || patch.scale() != 1 {
            return Err(Error::conflict(
                "a patch needs walls that are cells, and these are thin walls; use set_open",
            ));
        }
        let (floor, moved) =
            (patch.floor(), |cell: Cell| Cell::new(corner.row + cell.row, corner.col + cell.col));
        let cells =
            (0..size.rows).flat_map(|row| (0..size.cols).map(move |col| Cell::new(row, col)));
        match (self.has_costs(), patch.has_costs()) {
            (true, has_own) if has_own || self.frame().is_some() => {
                let cost = |cell| patch.stored_cost(cell).filter(|_| floor.is_open(cell));
                self.change_costs(
                    cells.map(|cell| (moved(cell), cost(cell).unwrap_or(f64::INFINITY))),
                )
            }
            (false, false) => {
                if self.heights().is_some() {
                    cells
                        .clone()
                        .filter(|&cell| floor.is_open(cell))
                        .try_for_each(|cell| self.check_height(moved(cell)))?;
                }
                self.edit(&|map, on_edit| {
                    cells.clone().for_each(|cell| {
                        map.set_open(moved(cell), floor.is_open(cell), &mut *on_edit)
                    })
                });
                Ok(())
            }
            (true, _) => Err(Error::conflict(
                "this maze has costs, and the patch has none; make it from costs too",
            )),
            (false, true) => Err(Error::conflict(
                "the patch has costs, and this maze has none; make it from a grid",
            )),
        }
    }

    #[inline]
    fn check_height(&self, cell: Cell) -> Result<(), Error> {
        match self.heights() {
            Some(heights) if heights[self.size().index(cell)].is_nan() => {
                Err(Error::invalid(format!(
                    "the wall at {cell} has no height, so it cannot be opened; build the maze with one there"
                )))
            }
            _ => Ok(()),
        }
    }

    /// A cost of 0 is free here, and only infinity and NaN close a cell.
    fn change_costs(
        &mut self,
        edits: impl Iterator<Item = (Cell, f64)> + Clone,
    ) -> Result<(), Error> {
        if !self.has_costs() && self.frame().is_some() && self.scale() == 1 {
            let ones = Costs::new(self.size(), vec![1; self.size().cells()], 0)?;
            let mut priced = self.clone().with_costs(ones)?;
            return priced.change_costs(edits).map(|()| *self = priced);
        }
        let Some(costs) = self.costs() else {
            return Err(Error::invalid(
                "this maze has no costs; make it from costs, or use set_open",
            ));
        };
        edits.clone().try_for_each(|(cell, _)| self.size().check(cell, "the cell").map(drop))?;
        costs.check_edits(edits.clone())?;
        edits
            .clone()
            .filter(|edit| edit.1.is_finite())
            .try_for_each(|(cell, _)| self.check_height(cell))?;
        self.edit(&|map, on_edit| {
            edits.clone().for_each(|(cell, cost)| map.set_cost(cell, cost, &mut *on_edit))
        });
        Ok(())
    }
}
