//! The maze itself: its cells, its rules and its marks.

use gridways_core::internal::{ErrorExt, SizeExt};

use super::agents::Agent;
use super::costs::checked_cost;
use super::frame::Frame;
use super::missing_ends::MissingEnds;
use super::pricing::Pricing;
use crate::internal::CostsExt;
use crate::prepared::{Edit, Prepared};
use crate::{Cell, Costs, Error, Grid, Message, Moves, Size, StepCost};

/// A maze or game map with its rules of moving, and the start and goals marked on it.
///
/// Keep one and ask it many questions, from any number of threads: once they have cost about as
/// much as preparing would, it prepares itself. That changes no answer, except that with costs or
/// a diagonal of its own it may pick another of several equal paths. A clone starts afresh.
#[derive(Clone, Debug)]
pub struct Maze {
    /// What searches walk on. With thin walls, cell `r,c` is at `2r,2c`, the places between two
    /// cells are open unless a wall parts them, and the corner posts are walls.
    pub(super) grid: Grid,
    pub(super) agent: Option<Box<Agent>>,
    frame: Option<Frame>,
    thin_walls: bool,
    costs: Option<Costs>,
    moves: Moves,
    /// Whether the moves were chosen, and are not just the default.
    has_given_moves: bool,
    pricing: Pricing,
    start: Option<Cell>,
    goals: Vec<Cell>,
    pub(super) missing_ends: Option<Box<MissingEnds>>,
    notes: Vec<Message>,
    prepared: Prepared,
}

impl Maze {
    /// A maze with four moves, the start at 0,0 and no goal.
    pub fn new(grid: Grid) -> Self {
        let (start, goals, prepared) = (None, Vec::new(), Prepared::default());
        Self {
            grid,
            agent: None,
            frame: None,
            thin_walls: false,
            costs: None,
            moves: Moves::Four,
            has_given_moves: false,
            pricing: Pricing::default(),
            start,
            goals,
            missing_ends: None,
            notes: Vec::new(),
            prepared,
        }
    }

    /// A map of terrain costs. O(cells).
    pub fn from_costs(costs: Costs) -> Result<Self, Error> {
        let grid = costs.priced().clone();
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
        if self.pricing.diagonal.is_some() && !moves.has_diagonals() {
            return Err(no_diagonals());
        }
        self.has_given_moves = true;
        if moves != self.moves {
            (self.moves, self.prepared) = (moves, Prepared::default());
        }
        Ok(self)
    }

    /// The same map of costs, with its steps priced by this rule.
    pub fn with_step_cost(self, step_cost: StepCost) -> Result<Self, Error> {
        if self.costs.is_none() && step_cost != StepCost::Entered {
            return Err(Error::conflict(
                "<<step-cost>> prices terrain, and this maze has none; add <<costs>> or <<cost>>",
            ));
        }
        let pricing = Pricing { step_cost, ..self.pricing };
        Ok(self.with_pricing(pricing))
    }

    /// The same maze of eight moves, with a diagonal step of this `length`, from 1 to 2. It is
    /// rounded to nine decimals.
    pub fn with_diagonal(self, length: f64) -> Result<Self, Error> {
        if !self.moves.has_diagonals() {
            return Err(no_diagonals());
        }
        let pricing = self.pricing.with_diagonal(length)?;
        Ok(self.with_pricing(pricing))
    }

    fn with_pricing(self, pricing: Pricing) -> Self {
        Self { pricing, prepared: Prepared::default(), ..self }
    }

    /// The same maze with this start marked.
    pub fn with_start(mut self, start: Cell) -> Result<Self, Error> {
        self.start = Some(self.size().check(start, "the start")?);
        self.prepared.next_body.take();
        Ok(self)
    }

    /// The same maze with these goals marked, in place of any others.
    pub fn with_goals(mut self, goals: Vec<Cell>) -> Result<Self, Error> {
        goals.iter().try_for_each(|&goal| self.size().check(goal, "the goal").map(drop))?;
        self.goals = goals;
        self.prepared.next_body.take();
        Ok(self)
    }

    /// The same maze, placed in the world. Its solutions then come in metres too.
    pub fn with_frame(self, frame: Frame) -> Result<Self, Error> {
        let mut body = self.body().into_iter();
        body.try_fold(Self { frame: Some(frame), ..self.without_body() }, Self::with_body)
    }

    /// Its place in the world, if it has one.
    pub fn frame(&self) -> Option<Frame> {
        self.frame
    }

    /// The cell at this x and y, in metres in the maze's [`frame`](Self::frame).
    pub fn cell_at(&self, xy: [f64; 2]) -> Result<Cell, Error> {
        Frame::needed(self.frame)?.cell(self.size(), xy)
    }

    /// Opens or closes a cell. Later answers are right: what the maze has prepared is repaired
    /// around the cell or dropped, and the index is dropped. On a map of costs, a cell opens at
    /// the cost that it had; a wall that never had one needs [`set_cost`](Self::set_cost).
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
        if open && self.stored_cost(cell).is_none() {
            return Err(Error::invalid(format!(
                "the wall at {cell} has no cost to open at; give it one with set_cost"
            )));
        }
        self.set_floor(self.to_grid(cell), open);
        self.prepared.next_body.get_mut().map_or(Ok(()), |next| next.set_open(cell, open))
    }

    /// Changes the cost of entering a cell of a map of costs; 0, infinity and NaN close it. As
    /// [`set_open`](Self::set_open), but O(cells) if the cost has more decimals than any before.
    pub fn set_cost(&mut self, cell: impl Into<Cell>, cost: f64) -> Result<(), Error> {
        let cell = self.size().check(cell.into(), "the cell")?;
        let cost = checked_cost(cost, || cell)?;
        self.change_cost(cell, (cost > 0.0).then_some(cost))
    }

    /// Opens a cell of a map of costs and makes it free to enter. Otherwise as
    /// [`set_cost`](Self::set_cost), for which a cost of 0 is a wall.
    pub fn set_free(&mut self, cell: impl Into<Cell>) -> Result<(), Error> {
        let cell = self.size().check(cell.into(), "the cell")?;
        self.change_cost(cell, Some(0.0))
    }

    /// `None` closes the cell.
    fn change_cost(&mut self, cell: Cell, cost: Option<f64>) -> Result<(), Error> {
        let Some(costs) = &mut self.costs else {
            return Err(Error::invalid(
                "this maze has no costs; make it from costs, or use set_open",
            ));
        };
        if let Some(cost) = cost {
            let kind = |costs: &Costs| (costs.decimals(), costs.has_free_cells());
            let (old_kind, index) = (kind(costs), costs.size().index(cell));
            let old = costs.units()[index];
            costs.set(cell, cost)?;
            let new = costs.units()[index];
            if kind(costs) != old_kind {
                self.follow_edit(Edit::Scale { cell });
            } else if new != old {
                self.follow_edit(Edit::Cost { cell, old, new });
            }
        }
        self.set_floor(cell, cost.is_some());
        self.prepared.next_body.get_mut().map_or(Ok(()), |next| next.change_cost(cell, cost))
    }

    /// The cost of entering `cell`: 1 without costs, and `None` on a wall or off the maze.
    pub fn cost(&self, cell: Cell) -> Option<f64> {
        self.is_open(cell).then(|| self.stored_cost(cell))?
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

    /// Whether `cell` is on the maze and no wall, and the maze's [body](Self::with_body) fits there.
    pub fn is_open(&self, cell: Cell) -> bool {
        self.size().contains(cell) && self.grid.is_open(self.to_grid(cell))
    }

    /// The rules of moving.
    pub fn moves(&self) -> Moves {
        self.moves
    }

    /// Whose terrain a step pays for.
    pub fn step_cost(&self) -> StepCost {
        self.pricing.step_cost
    }

    /// The length of a diagonal step.
    pub fn diagonal(&self) -> f64 {
        self.pricing.diagonal_length()
    }

    /// The marked start, or 0,0.
    pub fn start(&self) -> Cell {
        self.start.unwrap_or_default()
    }

    /// The start, if one is marked.
    pub fn marked_start(&self) -> Option<Cell> {
        self.start
    }

    /// The marked goals.
    pub fn goals(&self) -> &[Cell] {
        &self.goals
    }

    /// What the reader of its file skipped, such as a title or a header row.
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

    /// The units that a step pays where every cell costs 1.
    #[inline]
    pub(crate) fn units_in_one(&self) -> f64 {
        self.costs.as_ref().map_or(1.0, Costs::units_in_one) * f64::from(self.pricing.cells_paid())
    }

    #[inline]
    pub(crate) fn pricing(&self) -> Pricing {
        self.pricing
    }

    /// Whether steps are priced other than at 1 and √2, which the fastest searches count on.
    #[inline]
    pub(crate) fn is_weighted(&self) -> bool {
        self.costs.is_some() || self.pricing.diagonal.is_some()
    }

    #[inline]
    pub(crate) fn prepared(&self) -> &Prepared {
        &self.prepared
    }

    pub(crate) fn prepared_mut(&mut self) -> &mut Prepared {
        &mut self.prepared
    }

    /// The maze's own cell at a place on [`grid`](Self::grid), or above or left of it.
    #[inline]
    pub(crate) fn own_cell(&self, place: Cell) -> Cell {
        let shift = u32::from(self.thin_walls);
        Cell::new(place.row >> shift, place.col >> shift)
    }
}

fn no_diagonals() -> Error {
    Error::conflict("<<diagonal>> is the length of a diagonal step; add <<moves=8>>")
}

/// What the other gridways crates need of [`Maze`], and users do not.
pub trait MazeExt: Sized {
    /// A thin-wall maze of R x C cells, from its (2R-1) x (2C-1) grid without the outer wall.
    fn from_thin_walls(grid: Grid) -> Self;

    /// The same maze with more notes.
    fn with_notes(self, notes: impl IntoIterator<Item = Message>) -> Self;

    /// The same maze, refusing the questions that need an end which its file does not settle.
    fn with_missing_ends(self, missing: MissingEnds) -> Self;

    /// The start of a question that gives none: the marked one, or 0,0 unless the file rules that out.
    fn default_start(&self) -> Result<Cell, Error>;

    /// Whether its moves were chosen with `with_moves`, and are not just the default.
    fn has_given_moves(&self) -> bool;

    /// The grid that searches walk on.
    fn grid(&self) -> &Grid;

    /// The same before a body closed the cells where it does not fit.
    fn floor(&self) -> &Grid;

    /// The same maze for an agent that is a point.
    fn without_body(self) -> Self;

    /// The terrain costs, if it has any.
    fn costs(&self) -> Option<&Costs>;

    /// The cost of `cell` whether it is open or closed; `None` for a wall that never had one.
    fn stored_cost(&self, cell: Cell) -> Option<f64>;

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

    fn with_missing_ends(self, missing: MissingEnds) -> Self {
        Self { missing_ends: Some(Box::new(missing)), ..self }
    }

    #[inline]
    fn default_start(&self) -> Result<Cell, Error> {
        match (self.start, self.missing_ends.as_deref()) {
            (None, Some(MissingEnds { start: Some(refusal), .. })) => Err(refusal.clone()),
            _ => Ok(self.start()),
        }
    }

    fn has_given_moves(&self) -> bool {
        self.has_given_moves
    }

    #[inline]
    fn grid(&self) -> &Grid {
        &self.grid
    }

    #[inline]
    fn floor(&self) -> &Grid {
        self.agent.as_ref().map_or(&self.grid, |agent| &agent.floor)
    }

    fn without_body(self) -> Self {
        let grid = self.agent.map_or(self.grid, |agent| agent.floor);
        Self { grid, agent: None, prepared: Prepared::default(), ..self }
    }

    #[inline]
    fn costs(&self) -> Option<&Costs> {
        self.costs.as_ref()
    }

    #[inline]
    fn stored_cost(&self, cell: Cell) -> Option<f64> {
        self.costs.as_ref().map_or(Some(1.0), |costs| costs.get(cell))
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
