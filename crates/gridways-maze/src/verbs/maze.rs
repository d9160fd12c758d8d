//! A maze: a map with its cache.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use gridways_core::internal::{Budget, ErrorExt, SizeExt};
use gridways_core::{Cell, Error, Grid, Message, Size};

use crate::cache::{BorrowedScratch, Cache, Context};
use crate::model::{
    Costs, CostsExt, Edit, Frame, Map, Moves, Pricing, Snap, StepCost, nearest_open,
};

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
    /// Copies of this maze for other shapes of body, most recently used first.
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
        Ok(if is_same && self.map.is_flat() {
            self
        } else {
            Self::of_map(self.map.checked()?, self.notes)
        })
    }

    /// The same map of costs, with its steps priced by this rule.
    pub fn with_step_cost(self, step_cost: StepCost) -> Result<Self, Error> {
        if self.map.costs.is_none() && step_cost != StepCost::Entered {
            return Err(Error::conflict(
                "<<step-cost>> prices terrain, and this maze has none; add <<costs>> or <<cost>>",
            ));
        }
        let pricing = Pricing { step_cost, ..self.map.pricing };
        self.with_pricing(pricing)
    }

    /// The same maze of eight moves, with a diagonal step of this `length`, from 1 to 2. It is
    /// rounded to nine decimals.
    pub fn with_diagonal(self, length: f64) -> Result<Self, Error> {
        if !self.map.moves.has_diagonals() {
            return Err(no_diagonals());
        }
        let pricing = self.map.pricing.with_diagonal(length)?;
        self.with_pricing(pricing)
    }

    fn with_pricing(mut self, pricing: Pricing) -> Result<Self, Error> {
        self.map.pricing = pricing;
        Ok(Self::of_map(self.map.checked()?, self.notes))
    }

    /// The same maze with this start marked.
    pub fn with_start(self, start: Cell) -> Result<Self, Error> {
        self.with_starts(vec![start])
    }

    /// The same maze with these starts marked, in place of any others. A distance field is measured
    /// from them all, and a path begins at the best.
    pub fn with_starts(mut self, starts: Vec<Cell>) -> Result<Self, Error> {
        starts.iter().try_for_each(|&start| self.size().check(start, "the start").map(drop))?;
        self.map.starts = starts;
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
        let (body, mut map) = (self.body(), self.map.without_body());
        map.frame = Some(frame);
        body.into_iter().try_fold(Self::of_map(map.checked()?, self.notes), Self::with_body)
    }

    /// Its place in the world, if it has one.
    pub fn frame(&self) -> Option<Frame> {
        self.map.frame
    }

    /// The cell at this x and y in the maze's [`frame`](Self::frame).
    pub fn cell_at(&self, xy: [f64; 2]) -> Result<Cell, Error> {
        Frame::needed(self.map.frame, "a point's X,Y")?.cell(self.size(), xy)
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

    /// The cost of entering `cell`: 1 without costs, and `None` on a wall or off the maze.
    pub fn cost(&self, cell: Cell) -> Option<f64> {
        self.is_open(cell)
            .then(|| self.map.costs.as_ref().map_or(Some(1.0), |costs| costs.get(cell)))?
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

    /// The first marked start, or 0,0.
    pub fn start(&self) -> Cell {
        self.marked_start().unwrap_or_default()
    }

    /// The first start, if one is marked.
    pub fn marked_start(&self) -> Option<Cell> {
        self.map.starts.first().copied()
    }

    /// All the marked starts.
    pub fn starts(&self) -> &[Cell] {
        &self.map.starts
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
