//! The maze itself: its cells, its rules and its marks.

use gridways_core::internal::{ErrorExt, GridExt, SizeExt};

use crate::internal::CostsExt;
use crate::prepared::Prepared;
use crate::{Cell, Costs, Error, Grid, Message, Moves, Size};

/// A maze or game map with its rules of moving, and the start and goals marked on it.
///
/// Keep one and ask it many questions, from any number of threads: once they have cost about as
/// much as preparing would, it prepares itself, which changes no answer. A clone starts afresh.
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
    notes: Vec<Message>,
    prepared: Prepared,
}

impl Maze {
    /// A maze with four moves, the start at 0,0 and no goal.
    pub fn new(grid: Grid) -> Self {
        let (start, goals, prepared) = (Cell::default(), Vec::new(), Prepared::default());
        Self {
            grid,
            thin_walls: false,
            costs: None,
            moves: Moves::Four,
            start,
            goals,
            notes: Vec::new(),
            prepared,
        }
    }

    /// A map of terrain costs. O(cells).
    pub fn from_costs(costs: Costs) -> Result<Self, Error> {
        let size = costs.size();
        let grid = Grid::from_fn(size, |cell| costs.units()[size.index(cell)] != 0)?;
        Ok(Self { costs: Some(costs), ..Self::new(grid) })
    }

    /// The same maze under other rules. A thin-wall maze has no diagonals.
    pub fn with_moves(mut self, moves: Moves) -> Result<Self, Error> {
        if self.thin_walls && moves.has_diagonals() {
            return Err(Error::conflict(
                "a thin-wall maze has no diagonal steps, since a post stands at every corner; \
                 use <<moves=4>>",
            ));
        }
        if moves != self.moves {
            (self.moves, self.prepared) = (moves, Prepared::default());
        }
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

    /// Opens or closes a cell. Later answers are right: whatever the change invalidates of the
    /// preparation and the index is dropped. That is O(1), plus the time to free those. On a map of costs, a cell opens at the cost that it
    /// had; a wall that never had one needs [`set_cost`](Self::set_cost).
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
        let cell = self.size().check(cell.into(), "the cell")?;
        if open && self.units(cell) == 0 {
            return Err(Error::invalid(format!(
                "the wall at {cell} has no cost to open at; give it one with set_cost"
            )));
        }
        let cell = self.to_grid(cell);
        if self.grid.is_open(cell) != open {
            self.grid.set(cell, open);
            self.prepared.follow_edit(cell, open);
        }
        Ok(())
    }

    /// Changes the cost of entering a cell of a map of costs; 0 closes it. The cost is rounded to
    /// nine decimals. O(1), or O(cells) if it has more decimals than any before it.
    pub fn set_cost(&mut self, cell: impl Into<Cell>, cost: f64) -> Result<(), Error> {
        let cell = self.size().check(cell.into(), "the cell")?;
        let Some(costs) = &mut self.costs else {
            return Err(Error::invalid(
                "this maze has no costs; make it from costs, or use set_open",
            ));
        };
        if cost != 0.0 {
            let (decimals, index) = (costs.decimals(), costs.size().index(cell));
            let old = costs.units()[index];
            costs.set(index, cost)?;
            let same_scale = costs.decimals() == decimals;
            self.prepared.follow_cost(same_scale.then_some((old, costs.units()[index])));
        }
        self.set_open(cell, cost != 0.0)
    }

    /// Its rows and columns.
    #[inline]
    pub fn size(&self) -> Size {
        let Size { rows, cols } = self.grid.size();
        if self.thin_walls {
            Size::new(rows.div_ceil(2), cols.div_ceil(2))
        } else {
            Size::new(rows, cols)
        }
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

    /// What the reader of its file dropped or assumed, each with the option that overrules it.
    pub fn notes(&self) -> &[Message] {
        &self.notes
    }

    /// Whether it is a map of terrain costs.
    pub fn has_costs(&self) -> bool {
        self.costs.is_some()
    }

    /// The units of cost for entering a cell: 1 on a maze without costs.
    #[inline]
    pub(crate) fn units(&self, cell: Cell) -> u64 {
        self.costs.as_ref().map_or(1, |costs| costs.units()[costs.size().index(cell)])
    }

    /// The units in a cost of 1.
    #[inline]
    pub(crate) fn units_in_one(&self) -> f64 {
        self.costs.as_ref().map_or(1, |costs| 10u64.pow(costs.decimals())) as f64
    }

    #[inline]
    pub(crate) fn prepared(&self) -> &Prepared {
        &self.prepared
    }

    /// The maze's own cell at a place on [`grid`](Self::grid), or above or left of it.
    #[inline]
    pub(crate) fn own_cell(&self, place: Cell) -> Cell {
        let shift = u32::from(self.thin_walls);
        Cell::new(place.row >> shift, place.col >> shift)
    }
}

/// What the other gridways crates need of [`Maze`], and users do not.
pub trait MazeExt: Sized {
    /// A thin-wall maze of R x C cells, from its (2R-1) x (2C-1) grid without the outer wall.
    fn from_thin_walls(grid: Grid) -> Self;

    /// The same maze with more notes.
    fn with_notes(self, notes: impl IntoIterator<Item = Message>) -> Self;

    /// The grid that searches walk on.
    fn grid(&self) -> &Grid;

    /// The terrain costs, if it has any.
    fn costs(&self) -> Option<&Costs>;

    /// Grid steps to one of the maze's own: 2 with thin walls, else 1.
    fn scale(&self) -> u32;

    /// Where one of the maze's own cells lies on [`grid`](Self::grid).
    fn to_grid(&self, cell: Cell) -> Cell;
}

impl MazeExt for Maze {
    #[inline]
    fn from_thin_walls(grid: Grid) -> Self {
        Self { thin_walls: true, ..Self::new(grid) }
    }

    fn with_notes(mut self, notes: impl IntoIterator<Item = Message>) -> Self {
        self.notes.extend(notes);
        self
    }

    #[inline]
    fn grid(&self) -> &Grid {
        &self.grid
    }

    #[inline]
    fn costs(&self) -> Option<&Costs> {
        self.costs.as_ref()
    }

    #[inline]
    fn scale(&self) -> u32 {
        1 + u32::from(self.thin_walls)
    }

    #[inline]
    fn to_grid(&self, cell: Cell) -> Cell {
        Cell::new(cell.row * self.scale(), cell.col * self.scale())
    }
}
