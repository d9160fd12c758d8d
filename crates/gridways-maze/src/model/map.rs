//! The map: its cells, its rules and its marks.

use std::sync::Arc;

use gridways_core::internal::{Budget, ErrorExt, GridExt, Halt, SizeExt};
use gridways_core::{Cell, Error, Grid, Size};

use super::body::{Body, Shape};
use super::costs::{Costs, CostsExt};
use super::erosion;
use super::frame::{Frame, Projection};
use super::lattice::Lattice;
use super::missing_ends::MissingEnds;
use super::moves::{CutCorners, Moves};
use super::prepare::Prepare;
use super::pricing::Pricing;
use super::rules::{NO_RULES, Rules};

/// Everything that defines a maze. What is derived from it for speed is in the cache.
///
/// Its large tables are shared with its clones until one of them is edited.
#[derive(Clone, Debug)]
pub(crate) struct Map {
    /// What searches walk on. With thin walls, cell `r,c` is at `2r,2c`, the position between two
    /// cells is open unless a wall separates them, and the corner posts are walls.
    pub(crate) grid: Arc<Grid>,
    agent: Option<Box<Agent>>,
    pub(crate) frame: Option<Frame>,
    pub(crate) projection: Option<Arc<Projection>>,
    pub(crate) has_thin_walls: bool,
    /// `None` if the map is [flat](Self::is_flat).
    pub(super) rules: Option<Box<Rules>>,
    pub(crate) costs: Option<Arc<Costs>>,
    pub(crate) moves: Moves,
    /// Whether the caller chose the moves, as opposed to leaving the default.
    pub(crate) has_given_moves: bool,
    pub(crate) pricing: Pricing,
    pub(crate) prepare: Prepare,
    /// The marked starts.
    pub(crate) starts: Vec<Cell>,
    pub(crate) goals: Vec<Cell>,
    pub(crate) missing_ends: Option<Box<MissingEnds>>,
    /// See [`MazeExt::legend`](crate::internal::MazeExt::legend).
    pub(crate) legend: Option<Arc<[(String, String)]>>,
}

/// An agent that is larger than a point. The map's grid then holds the cells where it fits.
#[derive(Clone, Debug)]
struct Agent {
    body: Body,
    shape: Shape,
    /// The cells that are not walls.
    floor: Arc<Grid>,
}

/// A change that has been made to a map.
#[derive(Clone, Copy)]
pub(crate) enum Edit {
    /// A cell of the grid has opened or closed.
    Open { cell: Cell, open: bool },
    /// One cell's cost has changed from `old` to `new` units.
    Cost { cell: Cell, old: u64, new: u64 },
    /// One cell's cost has changed, and with it the size of a unit, or whether any cell is free.
    Scale { cell: Cell },
    /// Links have been added or removed.
    Links,
}

impl Map {
    pub(crate) fn new(grid: Grid) -> Self {
        Self {
            grid: Arc::new(grid),
            agent: None,
            frame: None,
            projection: None,
            has_thin_walls: false,
            rules: None,
            costs: None,
            moves: Moves::Four,
            has_given_moves: false,
            pricing: Pricing::default(),
            prepare: Prepare::Auto,
            starts: Vec::new(),
            goals: Vec::new(),
            missing_ends: None,
            legend: None,
        }
    }

    #[inline]
    pub(crate) fn size(&self) -> Size {
        let (Size { rows, cols }, shift) = (self.grid.size(), u32::from(self.has_thin_walls));
        Size::new((rows + shift) >> shift, (cols + shift) >> shift)
    }

    /// Whether it is a grid of squares whose steps all go both ways, are 1 or a diagonal long, and
    /// do not depend on the path so far. Every tuned method is valid on such a map.
    #[inline]
    pub(crate) fn is_flat(&self) -> bool {
        self.rules.is_none()
    }

    #[inline]
    pub(crate) fn rules(&self) -> &Rules {
        self.rules.as_deref().unwrap_or(&NO_RULES)
    }

    /// The geometry of the grid.
    #[inline]
    pub(crate) fn lattice(&self) -> Lattice {
        let (&Rules { hex, wrap, .. }, aspect) =
            (self.rules(), self.frame.map_or(1.0, |frame| frame.aspect()));
        Lattice { size: self.grid.size(), moves: self.moves, hex, wrap, aspect }
    }

    /// The `Moves` of a square grid that allow at least this map's steps to adjacent cells. Hexagons and
    /// sixteen moves both give eight moves.
    #[inline]
    pub(crate) fn square_moves(&self) -> Moves {
        match self.moves {
            _ if self.rules().hex.is_some() => Moves::Eight(CutCorners::Always),
            Moves::Sixteen(corners) => Moves::Eight(corners),
            moves => moves,
        }
    }

    /// The pricing of those steps. On hexagons, a diagonal is as long as any other step.
    #[inline]
    pub(crate) fn square_pricing(&self) -> Pricing {
        Pricing {
            diagonal: self.rules().hex.map_or(self.pricing.diagonal, |_| Some((1, 1))),
            ..self.pricing
        }
    }

    /// Whether steps have lengths other than those of a square's side and diagonal.
    #[inline]
    pub(crate) fn has_uneven_steps(&self) -> bool {
        matches!(self.moves, Moves::Sixteen(_))
            || self.frame.is_some_and(|frame| frame.aspect() != 1.0)
    }

    /// Whether no whole numbers can hold the costs of its steps exactly.
    #[inline]
    pub(crate) fn has_rounded_steps(&self) -> bool {
        self.has_uneven_steps() || self.rules().slope.is_some()
    }

    /// Whether searches compare its paths exactly, and not as floats.
    pub(crate) fn has_exact_steps(&self) -> bool {
        self.costs.as_deref().is_none_or(Costs::is_exact)
            && !self.has_rounded_steps()
            && self.rules().extra_costs().parts_per_unit(1.0).is_some()
    }

    #[inline]
    pub(crate) fn has_states(&self) -> bool {
        self.rules().machine.is_some()
    }

    /// Whether no path leaves a region of the grid, as [`square_moves`](Self::square_moves) connects it.
    #[inline]
    pub(crate) fn stays_in_regions(&self) -> bool {
        self.rules.as_ref().is_none_or(|rules| {
            rules.wrap.is_none() && rules.links.is_none() && !rules.breaks_walls()
        })
    }

    /// Whether the grid's regions decide reachability: two cells can reach each other if and only if they
    /// are in the same region.
    #[inline]
    pub(crate) fn has_grid_regions(&self) -> bool {
        let adds_no_obstacle =
            |rules: &Rules| rules.hex.is_none() && !rules.has_barriers() && rules.machine.is_none();
        self.stays_in_regions() && self.rules.as_deref().is_none_or(adds_no_obstacle)
    }

    /// For error messages: the name of an option that makes the map not flat, if there is one.
    pub(crate) fn unflat_option(&self) -> Option<String> {
        let uneven = if matches!(self.moves, Moves::Sixteen(_)) {
            "<<moves=16>>"
        } else {
            "cells that are not square"
        };
        self.rules().option().or_else(|| self.has_uneven_steps().then(|| uneven.into()))
    }

    /// The square of the straight-line distance from a cell of the map to the nearest of the `goals`.
    pub(crate) fn squared_gap(&self, cell: Cell, goals: &[Cell]) -> f64 {
        goals
            .iter()
            .map(|&goal| self.lattice().squared_distance(cell, goal))
            .fold(f64::INFINITY, f64::min)
    }

    /// The goals of a question that gives none.
    #[inline]
    pub(crate) fn default_goals(&self) -> &[Cell] {
        self.rules()
            .machine
            .as_ref()
            .and_then(|machine| machine.goals.as_deref())
            .unwrap_or(&self.goals)
    }

    /// The steps on the grid in one step of the map: 2 with thin walls, and otherwise 1.
    #[inline]
    pub(crate) fn scale(&self) -> u32 {
        1 + u32::from(self.has_thin_walls)
    }

    /// Where a cell of the map lies on the grid.
    #[inline]
    pub(crate) fn to_grid(&self, cell: Cell) -> Cell {
        Cell::new(cell.row * self.scale(), cell.col * self.scale())
    }

    /// The cell of the map at a position on the grid, or just above or left of it.
    #[inline]
    pub(crate) fn to_map(&self, position: Cell) -> Cell {
        let shift = u32::from(self.has_thin_walls);
        Cell::new(position.row >> shift, position.col >> shift)
    }

    #[inline]
    pub(crate) fn is_open(&self, cell: Cell) -> bool {
        self.size().contains(cell) && self.grid.is_open(self.to_grid(cell))
    }

    /// The walls as given, before any erosion for the agent's body.
    #[inline]
    pub(crate) fn floor(&self) -> &Grid {
        self.agent.as_ref().map_or(&self.grid, |agent| &agent.floor).as_ref()
    }

    pub(crate) fn body(&self) -> Option<Body> {
        self.agent.as_ref().map(|agent| agent.body)
    }

    /// The cost of entering a cell, in the units of [`Costs`]: 1 on a map without costs.
    #[inline]
    pub(crate) fn units(&self, cell: Cell) -> u64 {
        self.costs.as_ref().map_or(1, |costs| costs.units()[costs.size().index(cell)])
    }

    /// The units that a straight step pays where every cell costs 1.
    #[inline]
    pub(crate) fn units_in_one(&self) -> f64 {
        self.costs.as_deref().map_or(1.0, Costs::units_in_one)
            * f64::from(self.pricing.cells_paid())
    }

    /// Whether any step costs other than 1 or √2, which the fastest searches assume.
    #[inline]
    pub(crate) fn is_weighted(&self) -> bool {
        self.costs.is_some() || self.pricing.diagonal.is_some()
    }

    /// Why the agent cannot be at a cell of the map, if it cannot.
    pub(crate) fn why_closed(&self, cell: Cell) -> Option<String> {
        match &self.agent {
            _ if self.is_open(cell) => None,
            Some(agent) if agent.floor.is_open(cell) => {
                Some(agent.body.lack_of_room(agent.shape, &agent.floor, cell, self.frame))
            }
            _ => Some("on a wall".into()),
        }
    }

    /// The start to use when a query gives none.
    #[inline]
    pub(crate) fn default_start(&self) -> Result<Cell, Error> {
        match (self.starts.first().copied(), self.missing_ends.as_deref()) {
            (None, Some(MissingEnds { start: Some(refusal), .. })) => Err(refusal.clone()),
            (start, _) => Ok(start.unwrap_or_default()),
        }
    }

    pub(crate) fn shape(&self) -> Option<Shape> {
        self.agent.as_ref().map(|agent| agent.shape)
    }

    /// This map for `body`. It reuses the grid and costs of `sized`, which is this map for a body that
    /// covers the same cells. O(1).
    pub(crate) fn with_grid_of(&self, sized: &Self, body: Body) -> Self {
        let agent = sized.agent.as_deref().map(|agent| Box::new(Agent { body, ..agent.clone() }));
        Self { grid: sized.grid.clone(), agent, costs: sized.costs.clone(), ..self.clone() }
    }

    pub(crate) fn without_body(self) -> Self {
        Self { grid: self.agent.map_or(self.grid, |agent| agent.floor), agent: None, ..self }
    }

    pub(crate) fn with_body(self, body: Body, budget: &Budget) -> Result<Self, Halt> {
        if self.has_thin_walls || self.rules().thin_walls.is_some() {
            return Err(Error::conflict(
                "<<radius>> and <<footprint>> need walls that are cells, and these are thin walls; \
                 leave the option out",
            )
            .into());
        }
        let (shape, map) = (body.shape(self.frame)?, self.without_body());
        let grid = Arc::new(erosion::erode(&map.grid, shape, budget)?);
        Ok(Self { grid, agent: Some(Box::new(Agent { body, shape, floor: map.grid })), ..map }
            .checked()?)
    }

    /// Opens or closes a cell of the floor, and with it the cells where the agent then fits.
    /// `on_edit` is called after each change to the grid.
    pub(crate) fn set_open(
        &mut self,
        cell: Cell,
        open: bool,
        mut on_edit: impl FnMut(&Self, Edit),
    ) {
        let cell = self.to_grid(cell);
        if self.floor().is_open(cell) == open {
            return;
        }
        let changed = self.agent.as_mut().map(|agent| {
            Arc::make_mut(&mut agent.floor).set(cell, open);
            erosion::outdated(&agent.floor, agent.shape, &self.grid, cell)
        });
        for &cell in changed.as_deref().unwrap_or(&[cell]) {
            Arc::make_mut(&mut self.grid).set(cell, open);
            on_edit(self, Edit::Open { cell, open });
        }
    }

    /// Opens a cell at this `cost`, which may be 0. Infinity and NaN close it.
    /// The map has costs, and the edit has passed [`Costs::check_edits`].
    pub(crate) fn set_cost(&mut self, cell: Cell, cost: f64, mut on_edit: impl FnMut(&Self, Edit)) {
        if let Some(costs) = self.costs.as_mut().filter(|_| cost.is_finite()).map(Arc::make_mut) {
            let kind = |costs: &Costs| (costs.decimals(), costs.has_free_cells());
            let (old_kind, index) = (kind(costs), costs.size().index(cell));
            let old = costs.units()[index];
            // The absolute value turns -0 into 0.
            costs.set(cell, cost.abs());
            let new = costs.units()[index];
            if kind(costs) != old_kind {
                on_edit(self, Edit::Scale { cell });
            } else if new != old {
                on_edit(self, Edit::Cost { cell, old, new });
            }
        }
        self.set_open(cell, cost.is_finite(), on_edit);
    }
}
