//! A maze as agents of some size see it.

use gridways_core::internal::{ErrorExt, GridExt};

use super::body::{Body, Shape};
use super::erosion;
use super::maze::Maze;
use crate::internal::MazeExt;
use crate::prepared::Edit;
use crate::{Cell, Error, Grid};

/// The agent that a maze is for. The maze's own grid is then the cells where that fits.
#[derive(Clone, Debug)]
pub(crate) struct Agent {
    pub(super) body: Body,
    shape: Shape,
    /// The cells that are no walls.
    pub(super) floor: Grid,
}

impl Maze {
    /// The same maze for an agent with this body, in place of any other. A cell is then
    /// [open](Self::is_open) if the agent fits there, and costs what that one cell does.
    /// O(cells / 64) for each row of the body.
    ///
    /// ```
    /// use gridways_maze::{Body, Cell, Grid, Maze, Size};
    ///
    /// let hall = Maze::new(Grid::open(Size::new(3, 5))?).with_body(Body::radius(1.0))?;
    /// assert!(hall.is_open(Cell::new(1, 1)) && !hall.is_open(Cell::new(0, 1)));
    /// # Ok::<(), gridways_maze::Error>(())
    /// ```
    pub fn with_body(self, body: Body) -> Result<Self, Error> {
        if self.scale() > 1 {
            return Err(Error::conflict(
                "<<radius>> and <<footprint>> need walls that are cells, and these are thin walls; \
                 leave the option out",
            ));
        }
        let (shape, mut maze) = (body.shape(self.frame())?, self.without_body());
        let fits = erosion::erode(&maze.grid, shape)?;
        maze.agent =
            Some(Box::new(Agent { body, shape, floor: std::mem::replace(&mut maze.grid, fits) }));
        Ok(maze)
    }

    /// This maze as an agent with another body sees it. The first call for a body makes a copy as
    /// [`with_body`](Self::with_body) does, and this maze keeps it. An edit then reaches every
    /// copy, in time that depends on the bodies and not on the map.
    ///
    /// ```
    /// use gridways_maze::{Body, Cell, Grid, Maze, Size};
    ///
    /// let (mut hall, tank) = (Maze::new(Grid::open(Size::new(9, 9))?), Body::footprint(Size::new(2, 2)));
    /// assert!(hall.for_body(tank)?.is_open(Cell::new(3, 3)));
    /// hall.set_open((4, 4), false)?;
    /// assert!(hall.is_open(Cell::new(3, 3)) && !hall.for_body(tank)?.is_open(Cell::new(3, 3)));
    /// # Ok::<(), gridways_maze::Error>(())
    /// ```
    pub fn for_body(&self, body: Body) -> Result<&Self, Error> {
        let mut maze = self;
        while maze.body() != Some(body) {
            let next = &maze.prepared().next_body;
            maze = match next.get() {
                Some(next) => next,
                None => {
                    let made = Box::new(self.clone().with_body(body)?);
                    next.get_or_init(|| made)
                }
            };
        }
        Ok(maze)
    }

    /// The body that the maze is for, if it is larger than a point.
    pub fn body(&self) -> Option<Body> {
        self.agent.as_ref().map(|agent| agent.body)
    }

    /// Opens or closes a place of the floor, and with it the cells where the agent then fits.
    pub(super) fn set_floor(&mut self, cell: Cell, open: bool) {
        if self.floor().is_open(cell) == open {
            return;
        }
        let changed = self.agent.as_mut().map(|agent| {
            agent.floor.set(cell, open);
            erosion::outdated(&agent.floor, agent.shape, &self.grid, cell)
        });
        for &cell in changed.as_deref().unwrap_or(&[cell]) {
            self.grid.set(cell, open);
            self.follow_edit(Edit::Open { cell, open });
        }
    }

    /// Why the agent cannot be at a cell of the maze, if it cannot.
    pub(crate) fn why_closed(&self, cell: Cell) -> Option<String> {
        match &self.agent {
            _ if self.is_open(cell) => None,
            Some(agent) if agent.floor.is_open(cell) => {
                Some(agent.body.lack_of_room(agent.shape, &agent.floor, cell, self.frame()))
            }
            _ => Some("on a wall".into()),
        }
    }
}
