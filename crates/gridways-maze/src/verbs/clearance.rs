//! How far each cell is from a wall, and costs that follow from that.

use gridways_core::internal::{ErrorExt, Halt, LimitsExt, SizeExt, TableExt, conclude};
use gridways_core::{Error, Limits, Outcome, Table};

use super::maze::Maze;
use super::maze_ext::MazeExt;
use crate::model::{self, Costs, CostsExt, Inflation, Map};

/// The distance from each cell's centre to that of the nearest wall, in cell widths. Cells off the map
/// are walls, so a [disc](crate::Body::radius) fits where this exceeds its radius. O(cells).
///
/// ```
/// use gridways_maze::{self as maze, Grid, Limits, Maze, Size};
///
/// let hall = Maze::new(Grid::open(Size::new(3, 4))?);
/// let room = maze::clearance(&hall, &Limits::new())?.answer()?;
/// assert_eq!(room.values()[4..8], [1.0, 2.0, 2.0, 1.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias("distance transform", "EDT"))]
pub fn clearance(maze: &Maze, limits: &Limits) -> Result<Outcome<Table<f64>>, Error> {
    conclude(measure(maze.map(), limits).map(|values| Table::new(maze.size(), values)))
}

fn measure(map: &Map, limits: &Limits) -> Result<Vec<f64>, Halt> {
    let rules = map.rules();
    let obstacles = [
        ("<<hex>>", rules.hex.is_some()),
        ("<<wrap>>", rules.wrap.is_some()),
        ("thin walls", map.has_thin_walls || rules.thin_walls.is_some()),
    ];
    if let Some((name, _)) = obstacles.into_iter().find(|obstacle| obstacle.1) {
        return Err(Error::conflict(format!(
            "the distance from a wall is measured on a flat grid of square walls, and not with {name}"
        ))
        .into());
    }
    model::clearance::measure(map.floor(), map.lattice().aspect, &limits.start())
}

impl Maze {
    /// The same maze with higher costs near its walls. Give it its frame and its body first, since the
    /// costs begin to fall at the body's radius. Where a cell has a cost already, the higher one counts.
    /// Later edits do not change the costs around them. O(cells).
    ///
    /// ```
    /// use gridways_maze::{Cell, Grid, Inflation, Maze, Size};
    ///
    /// let hall = Maze::new(Grid::open(Size::new(5, 5))?).with_inflation(Inflation::radius(2.0))?;
    /// assert!(hall.cost(Cell::new(0, 2)) > hall.cost(Cell::new(1, 2)));
    /// assert_eq!(hall.cost(Cell::new(2, 2)), Some(1.0));
    /// # Ok::<(), gridways_maze::Error>(())
    /// ```
    pub fn with_inflation(self, inflation: Inflation) -> Result<Self, Error> {
        let own_radius = self.body().map(|body| body.radius_in_cells(self.frame())).transpose()?;
        let curve = inflation.curve(self.frame(), own_radius.unwrap_or(0.0))?;
        let room = clearance(&self, &Limits::new())?.answer().map_err(Error::stopped)?;
        let mut costs = room.into_values();
        for (cell, cost) in self.size().iter().zip(&mut costs) {
            let own = self.stored_cost(cell).filter(|_| *cost > 0.0);
            *cost = own.map_or(f64::NAN, |own| curve(*cost).map_or(own, |raised| raised.max(own)));
        }
        let costs = Costs::from_values_keeping_zeros(self.size(), costs)?;
        self.with_costs(costs)
    }
}
