//! The maze itself: its cells, its rules and its marks.

use super::{Costs, Moves};
use crate::{Cell, Error, Grid, Size};

/// A maze or game map with its rules of moving, and the start and goals marked on it.
#[derive(Clone, Debug)]
pub struct Maze {
    /// What searches walk on. With thin walls, cell `r,c` is at `2r,2c`, the places between two
    /// cells are open unless a wall parts them, and the corner posts are walls.
    grid: Grid,
    thin_walls: bool,
    costs: Option<Costs>,
    moves: Moves,
    start: Cell,
    goals: Vec<Cell>,
}

impl Maze {
    /// A maze with four moves, the start at 0,0 and no goal.
    pub fn new(grid: Grid) -> Self {
        let (start, goals) = (Cell::default(), Vec::new());
        Self { grid, thin_walls: false, costs: None, moves: Moves::Four, start, goals }
    }

    /// A map of terrain costs. O(cells).
    pub fn from_costs(costs: Costs) -> Result<Self, Error> {
        let size = costs.size();
        let grid = Grid::from_fn(size, |cell| costs.units()[size.index(cell)] != 0)?;
        Ok(Self { costs: Some(costs), ..Self::new(grid) })
    }

    /// A thin-wall maze of R x C cells, from its (2R-1) x (2C-1) grid without the outer wall.
    pub(crate) fn from_thin_walls(grid: Grid) -> Self {
        Self { thin_walls: true, ..Self::new(grid) }
    }

    /// The same maze under other rules. A thin-wall maze has no diagonals.
    pub fn with_moves(mut self, moves: Moves) -> Result<Self, Error> {
        if self.thin_walls && moves != Moves::Four {
            return Err(Error::input(
                "a thin-wall maze has no diagonal steps, since a post stands at every corner; \
                 use --moves 4",
            ));
        }
        self.moves = moves;
        Ok(self)
    }

    /// The same maze with this start marked.
    pub fn with_start(mut self, start: Cell) -> Result<Self, Error> {
        self.start = self.size().check(start, "the start")?;
        Ok(self)
    }

    /// The same maze with these goals marked, in place of any others.
    pub fn with_goals(mut self, goals: Vec<Cell>) -> Result<Self, Error> {
        goals.iter().try_for_each(|&goal| self.size().check(goal, "the goal").map(drop))?;
        self.goals = goals;
        Ok(self)
    }

    /// Its rows and columns.
    #[inline]
    pub fn size(&self) -> Size {
        let Size { rows, cols } = self.grid.size();
        Size::new(rows.div_ceil(self.scale()), cols.div_ceil(self.scale()))
    }

    /// Whether `cell` is on the maze and no wall.
    pub fn is_open(&self, cell: Cell) -> bool {
        self.size().contains(cell) && self.grid.is_open(self.to_grid(cell))
    }

    /// The rules of moving.
    pub fn moves(&self) -> Moves {
        self.moves
    }

    /// The marked start, or 0,0.
    pub fn start(&self) -> Cell {
        self.start
    }

    /// The marked goals.
    pub fn goals(&self) -> &[Cell] {
        &self.goals
    }

    #[inline]
    pub(crate) fn grid(&self) -> &Grid {
        &self.grid
    }

    pub(crate) fn costs(&self) -> Option<&Costs> {
        self.costs.as_ref()
    }

    /// Grid steps to one of the maze's own: 2 with thin walls, else 1.
    #[inline]
    pub(crate) fn scale(&self) -> u32 {
        1 + u32::from(self.thin_walls)
    }

    /// Where one of the maze's own cells lies on [`grid`](Self::grid).
    #[inline]
    pub(crate) fn to_grid(&self, cell: Cell) -> Cell {
        Cell::new(cell.row * self.scale(), cell.col * self.scale())
    }
}
