//! One maze for agents of several sizes.

use std::sync::Arc;

use gridways_core::internal::parallel::lock;
use gridways_core::internal::{ErrorExt, Halt, LimitsExt, conclude};
use gridways_core::{Error, Limits, Outcome};

use super::maze::Maze;
use crate::model::Body;

/// A maze keeps what it has worked out for this many shapes of body.
const KEPT_SHAPES: usize = 16;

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
        let map = self.map.with_body(body, &Limits::new().start()).map_err(refusal)?;
        Ok(Self::of_map(map, self.notes))
    }

    /// This maze as it is now, for an agent with another body. Call it for each question.
    ///
    /// The first call for a shape works as [`with_body`](Self::with_body) does. This maze keeps the
    /// cells where that shape fits, and what its questions prepare, so later calls take O(1). Bodies
    /// that cover the same cells are one shape, and the 16 shapes that were used last are kept.
    /// An edit of this maze reaches them all, in time that depends on the shapes and not on the map.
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
    pub fn for_body(&self, body: Body) -> Result<Self, Error> {
        self.for_body_within(body, &Limits::new())?.answer().map_err(Error::stopped)
    }

    /// As [`for_body`](Self::for_body), but a limit can stop the work for a new shape.
    pub fn for_body_within(&self, body: Body, limits: &Limits) -> Result<Outcome<Self>, Error> {
        let shape = body.shape(self.map.frame)?;
        let sharing = |kept: &Self| {
            Self::with_cache(
                self.map.with_grid_of(&kept.map, body),
                kept.cache.clone(),
                self.notes.clone(),
            )
        };
        if self.map.shape() == Some(shape) {
            return Ok(Outcome::Answered(sharing(self)));
        }
        {
            let mut kept = lock(&self.other_bodies);
            if let Some(place) = kept.iter().position(|maze| maze.map.shape() == Some(shape)) {
                kept[..=place].rotate_right(1);
                return Ok(Outcome::Answered(sharing(&kept[0])));
            }
        }
        let made = conclude(self.map.clone().with_body(body, &limits.start()))?;
        Ok(made.map(|map| {
            let made = Self::with_cache(map, Arc::new(self.cache.sharing_scratch()), Vec::new());
            let (shared, mut kept) = (sharing(&made), lock(&self.other_bodies));
            kept.retain(|maze| maze.map.shape() != Some(shape));
            kept.truncate(KEPT_SHAPES - 1);
            kept.insert(0, made);
            shared
        }))
    }

    /// The body that the maze is for, if it is larger than a point.
    pub fn body(&self) -> Option<Body> {
        self.map.body()
    }
}

/// Under the default limits, only a lack of memory can stop the work.
fn refusal(halt: Halt) -> Error {
    match halt {
        Halt::Refused(error) => error,
        Halt::Stopped(stop) => Error::stopped(stop),
    }
}
