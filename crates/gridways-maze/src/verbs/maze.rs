//! A maze: a map with its cache.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use gridways_core::internal::{Budget, ErrorExt, Halt, LimitsExt, SizeExt, conclude};
use gridways_core::{Cell, Error, Grid, Limits, Message, Outcome, Size, Stop};

use crate::cache::{BorrowedScratch, Cache, Context, Topic};
use crate::index::Index;
use crate::model::{
    Costs, CostsExt, Edit, Frame, Map, MissingEnds, Moves, Prepare, Pricing, Snap, StepCost,
    nearest_open,
};
use crate::overlay::Overlay;
use crate::slice::Slice;

/// A maze or game map with its movement rules, and the start and goals marked on it.
///
/// Keep one and query it many times, from any number of threads. After enough queries it
/// [prepares](Self::prepare) itself, a little in each query. That changes no cost, but on terrain or
/// among scattered obstacles it may pick another of several equal paths. A clone starts unprepared.
pub struct Maze {
    pub(super) map: Map,
    /// Shared only with what [`for_body`](Self::for_body) gives, which has the same grid and costs.
    pub(super) cache: Arc<Cache>,
    pub(super) notes: Vec<Message>,
    /// This maze for other shapes of body, the one that was used last first.
    pub(super) other_bodies: Mutex<Vec<Maze>>,
}

impl Maze {
    /// A maze with four moves, the start at 0,0 and no goal.
    pub fn new(grid: Grid) -> Self {
        Self::of_map(Map::new(grid), Vec::new())
    }

    /// A map of terrain costs. O(cells).
    pub fn from_costs(costs: Costs) -> Result<Self, Error> {
        let mut maze = Self::new(costs.priced().clone());
        maze.map.costs = Some(Arc::new(costs));
        Ok(maze)
    }

    /// The same maze under other rules. A thin-wall maze has no diagonals.
    pub fn with_moves(mut self, moves: Moves) -> Result<Self, Error> {
        if self.map.has_thin_walls && moves.has_diagonals() {
            return Err(Error::conflict(
                "a thin-wall maze has no diagonal steps, since a post stands at every corner; \
                 use <<moves=4>>",
            ));
        }
        if self.map.pricing.diagonal.is_some() && !moves.has_diagonals() {
            return Err(no_diagonals());
        }
        self.map.has_given_moves = true;
        let is_same = std::mem::replace(&mut self.map.moves, moves) == moves;
        Ok(if is_same { self } else { Self::of_map(self.map, self.notes) })
    }

    /// The same map of costs, with its steps priced by this rule.
    pub fn with_step_cost(self, step_cost: StepCost) -> Result<Self, Error> {
        if self.map.costs.is_none() && step_cost != StepCost::Entered {
            return Err(Error::conflict(
                "<<step-cost>> prices terrain, and this maze has none; add <<costs>> or <<cost>>",
            ));
        }
        let pricing = Pricing { step_cost, ..self.map.pricing };
        Ok(self.with_pricing(pricing))
    }

    /// The same maze of eight moves, with a diagonal step of this `length`, from 1 to 2. It is
    /// rounded to nine decimals.
    pub fn with_diagonal(self, length: f64) -> Result<Self, Error> {
        if !self.map.moves.has_diagonals() {
            return Err(no_diagonals());
        }
        let pricing = self.map.pricing.with_diagonal(length)?;
        Ok(self.with_pricing(pricing))
    }

    fn with_pricing(mut self, pricing: Pricing) -> Self {
        self.map.pricing = pricing;
        Self::of_map(self.map, self.notes)
    }

    /// The same maze with this start marked.
    pub fn with_start(mut self, start: Cell) -> Result<Self, Error> {
        self.map.start = Some(self.size().check(start, "the start")?);
        Ok(self)
    }

    /// The same maze with these goals marked, in place of any others.
    pub fn with_goals(mut self, goals: Vec<Cell>) -> Result<Self, Error> {
        goals.iter().try_for_each(|&goal| self.size().check(goal, "the goal").map(drop))?;
        self.map.goals = goals;
        Ok(self)
    }

    /// The same maze, placed in the world. Its solutions then come in metres too.
    pub fn with_frame(self, frame: Frame) -> Result<Self, Error> {
        let (body, mut maze) = (self.body(), self.without_body());
        maze.map.frame = Some(frame);
        body.into_iter().try_fold(maze, Self::with_body)
    }

    /// Its place in the world, if it has one.
    pub fn frame(&self) -> Option<Frame> {
        self.map.frame
    }

    /// The cell at this x and y, in metres in the maze's [`frame`](Self::frame).
    pub fn cell_at(&self, xy: [f64; 2]) -> Result<Cell, Error> {
        Frame::needed(self.map.frame)?.cell(self.size(), xy)
    }

    /// Where [`SolveOptions::snap`](crate::SolveOptions::snap) moves an end that is given as `cell`.
    pub fn snapped(&self, cell: Cell, snap: Snap) -> Result<Cell, Error> {
        Ok(nearest_open(
            &self.map,
            self.size().check(cell, "the cell")?,
            snap.squared_on(&self.map)?,
        ))
    }

    /// Makes a `change` to the map and to its copies for other bodies. Each cache follows it.
    pub(super) fn edit(&mut self, change: &impl Fn(&mut Map, &mut dyn FnMut(&Map, Edit))) {
        match Arc::get_mut(&mut self.cache) {
            Some(cache) => change(&mut self.map, &mut |map, edit| cache.follow_edit(map, edit)),
            // Another maze still uses this cache, for the map as it was.
            None => {
                change(&mut self.map, &mut |_, _| {});
                self.cache = Arc::default();
            }
        }
        let others = self.other_bodies.get_mut().unwrap_or_else(PoisonError::into_inner);
        others.iter_mut().for_each(|other| other.edit(change));
    }

    /// A copy for one question, in which these `cells` are walls. O(cells of the map / 64).
    pub(super) fn with_walls(&self, cells: &[Cell]) -> Self {
        let mut map = self.map.clone();
        cells.iter().for_each(|&cell| map.set_open(cell, false, |_, _| {}));
        Self::with_cache(map, Arc::new(self.cache.sharing_scratch()), Vec::new())
    }

    /// The same maze, which prepares by itself or only when it is told to.
    #[must_use]
    pub fn with_prepare(mut self, prepare: Prepare) -> Self {
        self.map.prepare = prepare;
        self
    }

    /// Whether it prepares by itself.
    pub fn prepare_mode(&self) -> Prepare {
        self.map.prepare
    }

    /// Prepares for many questions now, or repairs that after edits, so that no question has to.
    /// [`reach`](crate::reach()) then takes O(1). If an any-angle path has been asked for, it
    /// prepares for those too.
    ///
    /// It is O(cells): milliseconds for a plain 512x512 map. With costs, a diagonal of its own or
    /// scattered obstacles, that map takes about 0.2 s and 135 bytes a cell, and a later path may be
    /// another of the same cost.
    pub fn prepare(&self, limits: &Limits) -> Result<Outcome<()>, Error> {
        Ok(self.prepare_nodes(u64::MAX, limits)?.map(drop))
    }

    /// As [`prepare`](Self::prepare), but it pauses after about as much work as A* does to expand
    /// this many `nodes`. True if nothing is left to do. Questions and edits may come in between.
    ///
    /// ```
    /// use gridways_maze::{Costs, Limits, Maze, Prepare, Size};
    ///
    /// let costs = Costs::from_fn(Size::new(100, 100), |cell| f64::from(1 + cell.row % 3))?;
    /// let maze = Maze::from_costs(costs)?.with_prepare(Prepare::Manual);
    /// while !maze.prepare_nodes(5000, &Limits::new())?.answer()? {
    ///     // Draw a frame.
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn prepare_nodes(&self, nodes: u64, limits: &Limits) -> Result<Outcome<bool>, Error> {
        let budget = &limits.start();
        let (context, slice) = (self.context(budget), Slice::new(nodes, budget));
        conclude(
            match context.wanted_topics().try_for_each(|topic| context.prepare(topic, &slice)) {
                Err(Halt::Stopped(Stop::Effort)) => Ok(false),
                other => other.map(|()| true),
            },
        )
    }

    /// Builds the index that [`SolveOptions::index`](crate::SolveOptions::index) uses, unless it
    /// is there, and gives its size in bytes. It takes up to a few seconds for a 512x512 map. With
    /// costs or a diagonal of its own, the index is what [`prepare`](Self::prepare) builds.
    pub fn build_index(&self, limits: &Limits) -> Result<Outcome<u64>, Error> {
        let budget = limits.start();
        let context = self.context(&budget);
        if !self.map.is_weighted() {
            return conclude(context.index().map(|index| Index::bytes(index) as u64));
        }
        budget.require(Overlay::least_bytes(self.map.grid.size()), "the index")?;
        let prepared = context.prepare(Topic::Paths, &Slice::unlimited(&budget));
        conclude(prepared.map(|()| self.cache.overlay().and_then(Overlay::bytes).unwrap_or(0)))
    }

    /// The cost of entering `cell`: 1 without costs, and `None` on a wall or off the maze.
    pub fn cost(&self, cell: Cell) -> Option<f64> {
        self.is_open(cell).then(|| self.stored_cost(cell))?
    }

    /// Its rows and columns.
    #[inline]
    pub fn size(&self) -> Size {
        self.map.size()
    }

    /// Whether `cell` is on the maze and not a wall, and the maze's [body](Self::with_body) fits
    /// there.
    pub fn is_open(&self, cell: Cell) -> bool {
        self.map.is_open(cell)
    }

    /// The movement rules.
    pub fn moves(&self) -> Moves {
        self.map.moves
    }

    /// Which cell's cost a step pays.
    pub fn step_cost(&self) -> StepCost {
        self.map.pricing.step_cost
    }

    /// The length of a diagonal step.
    pub fn diagonal(&self) -> f64 {
        self.map.pricing.diagonal_length()
    }

    /// The marked start, or 0,0.
    pub fn start(&self) -> Cell {
        self.map.start.unwrap_or_default()
    }

    /// The start, if one is marked.
    pub fn marked_start(&self) -> Option<Cell> {
        self.map.start
    }

    /// The marked goals.
    pub fn goals(&self) -> &[Cell] {
        &self.map.goals
    }

    /// What the reader of its file skipped, such as a title or a header row.
    pub fn notes(&self) -> &[Message] {
        &self.notes
    }

    /// Whether it is a map of terrain costs.
    pub fn has_costs(&self) -> bool {
        self.map.costs.is_some()
    }

    /// A maze with an empty cache.
    pub(super) fn of_map(map: Map, notes: Vec<Message>) -> Self {
        Self::with_cache(map, Arc::default(), notes)
    }

    pub(super) fn with_cache(map: Map, cache: Arc<Cache>, notes: Vec<Message>) -> Self {
        Self { map, cache, notes, other_bodies: Mutex::default() }
    }

    #[inline]
    pub(super) fn scratch(&self) -> BorrowedScratch<'_> {
        self.cache.scratch(&self.map)
    }

    #[inline]
    pub(crate) fn map(&self) -> &Map {
        &self.map
    }

    #[inline]
    pub(crate) fn cache(&self) -> &Cache {
        &self.cache
    }

    #[inline]
    pub(crate) fn context<'a>(&'a self, budget: &'a Budget<'a>) -> Context<'a> {
        Context { map: &self.map, cache: &self.cache, budget }
    }
}

impl Clone for Maze {
    fn clone(&self) -> Self {
        Self::of_map(self.map.clone(), self.notes.clone())
    }
}

impl fmt::Debug for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Maze")
            .field("map", &self.map)
            .field("notes", &self.notes)
            .finish_non_exhaustive()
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

    /// The same maze, with the errors for queries that need a start or goal which its file lacks.
    fn with_missing_ends(self, missing: MissingEnds) -> Self;

    /// The same maze with this [`legend`](Self::legend).
    fn with_legend(self, legend: Option<Vec<(String, String)>>) -> Self;
    /// What the symbols of its text or array meant, as the reader's options with their values. A
    /// patch is read with them. `None` if the maze was not read from symbols.
    fn legend(&self) -> Option<&[(String, String)]>;
    /// The start for a query that gives none: the marked one, or 0,0 unless the file rules that
    /// out.
    fn default_start(&self) -> Result<Cell, Error>;

    /// Whether the moves were chosen with `with_moves`, as opposed to left at the default.
    fn has_given_moves(&self) -> bool;

    /// The grid that searches walk on.
    fn grid(&self) -> &Grid;

    /// The grid as given, before a body closed the cells where it does not fit.
    fn floor(&self) -> &Grid;

    /// The same maze for an agent that is a point.
    fn without_body(self) -> Self;

    /// The terrain costs, if it has any.
    fn costs(&self) -> Option<&Costs>;

    /// The cost of `cell` whether it is open or closed; `None` for a wall that never had one.
    fn stored_cost(&self, cell: Cell) -> Option<f64>;

    /// The number of grid steps in one step of the maze: 2 with thin walls, and otherwise 1.
    fn scale(&self) -> u32;

    /// Where one of the maze's own cells lies on [`grid`](Self::grid).
    fn to_grid(&self, cell: Cell) -> Cell;
}

impl MazeExt for Maze {
    fn from_thin_walls(grid: Grid) -> Self {
        let mut maze = Self::new(grid);
        maze.map.has_thin_walls = true;
        maze
    }

    fn with_notes(mut self, notes: impl IntoIterator<Item = Message>) -> Self {
        self.notes.extend(notes);
        self
    }

    fn with_missing_ends(mut self, missing: MissingEnds) -> Self {
        self.map.missing_ends = Some(Box::new(missing));
        self
    }

    fn with_legend(mut self, legend: Option<Vec<(String, String)>>) -> Self {
        self.map.legend = legend.map(Arc::from);
        self
    }

    fn legend(&self) -> Option<&[(String, String)]> {
        self.map.legend.as_deref()
    }

    fn default_start(&self) -> Result<Cell, Error> {
        self.map.default_start()
    }

    fn has_given_moves(&self) -> bool {
        self.map.has_given_moves
    }

    #[inline]
    fn grid(&self) -> &Grid {
        &self.map.grid
    }

    #[inline]
    fn floor(&self) -> &Grid {
        self.map.floor()
    }

    fn without_body(self) -> Self {
        Self::of_map(self.map.without_body(), self.notes)
    }

    #[inline]
    fn costs(&self) -> Option<&Costs> {
        self.map.costs.as_deref()
    }

    #[inline]
    fn stored_cost(&self, cell: Cell) -> Option<f64> {
        self.costs().map_or(Some(1.0), |costs| costs.get(cell))
    }

    #[inline]
    fn scale(&self) -> u32 {
        self.map.scale()
    }

    #[inline]
    fn to_grid(&self, cell: Cell) -> Cell {
        self.map.to_grid(cell)
    }
}
