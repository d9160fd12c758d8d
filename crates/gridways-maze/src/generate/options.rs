//! What to generate.

use std::ops::RangeBounds;

use gridways_core::internal::{Budget, ErrorExt, GridExt, Lengths, Share, SizeExt, named};
use gridways_core::{Error, Grid, Size, Wrap};

use crate::model::{Hex, Lattice, Map, Moves};

/// How a maze is made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// Long winding corridors, with exactly one path between any two cells.
    #[default]
    Backtracker,
    /// Exactly one path between any two cells, drawn uniformly from all such mazes.
    Wilson,
    /// A backtracker's maze with its dead ends opened into loops.
    Braid,
    /// Obstacles scattered over open ground.
    Scatter,
}

named!(Kind, "kind", { Backtracker => "backtracker", Wilson => "wilson", Braid => "braid", Scatter => "scatter" });

/// Where a maze's start and goal lie.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EndRule {
    /// At gaps in the outer wall, top left and bottom right. Among scattered obstacles, at the
    /// first and the last cell of the largest region.
    #[default]
    Corners,
    /// At two open cells drawn at random. The outer wall has no gaps.
    Random,
}

named!(EndRule, "rule for the ends", { Corners => "corners", Random => "random" });

/// How a generated maze is to be written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// With marks for its ends, or with the ends beside a grid of 0 and 1.
    #[default]
    Drawn,
    /// As a matrix of 0 for a wall, 1 for an open cell and 9 for the goal. That has no mark for the
    /// start, so the maze is opened to 0,0 and starts there.
    Numbers,
}

named!(Notation, "format", { Drawn => "drawn", Numbers => "numbers" });

/// Options of [`generate`](super::generate) and [`generate_many`](super::generate_many).
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct GenerateOptions {
    pub(super) size: Size,
    pub(super) kind: Kind,
    pub(super) seed: u64,
    pub(super) density: Option<f64>,
    pub(super) ends: EndRule,
    pub(super) lengths: Lengths,
    pub(super) unreachable: f64,
    pub(super) distinct: bool,
    pub(super) format: Notation,
    pub(super) hex: Option<Hex>,
    pub(super) wrap: Option<Wrap>,
    pub(super) edge_cases: bool,
}

impl Default for GenerateOptions {
    fn default() -> Self {
        Self {
            size: Size::new(21, 21),
            kind: Kind::default(),
            seed: 0,
            density: None,
            ends: EndRule::default(),
            lengths: Lengths::ANY,
            unreachable: 0.0,
            distinct: false,
            format: Notation::default(),
            hex: None,
            wrap: None,
            edge_cases: false,
        }
    }
}

impl GenerateOptions {
    /// A backtracker's maze of 21x21, from the seed 0.
    pub fn new() -> Self {
        Self::default()
    }

    /// The size of the grid, walls included. An even side makes the last wall two cells thick.
    pub fn size(mut self, size: Size) -> Self {
        self.size = size;
        self
    }

    /// Chooses how the maze is made.
    pub fn kind(mut self, kind: Kind) -> Self {
        self.kind = kind;
        self
    }

    /// The same seed gives the same mazes, on any platform.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// For [`Kind::Scatter`], each cell's chance of being a wall: 0.3 by default.
    pub fn density(mut self, density: f64) -> Self {
        self.density = Some(density);
        self
    }

    /// Chooses where the start and the goal lie.
    pub fn ends(self, ends: EndRule) -> Self {
        Self { ends, ..self }
    }

    /// Makes only mazes whose shortest path has a number of steps in `range`. If it has an upper end,
    /// the lengths are spread evenly over the part of it that such mazes commonly reach. It is an error
    /// if repeated attempts find none.
    pub fn lengths(self, range: impl RangeBounds<u64>) -> Self {
        Self { lengths: Lengths::new(range), ..self }
    }

    /// Makes this `share` of a series, from 0 to 1, unreachable. Every maze of the series is then
    /// cut, the reachable ones away from their path, so that counting walls, dead ends or regions
    /// does not tell the two classes apart.
    pub fn unreachable(self, share: f64) -> Self {
        Self { unreachable: share, ..self }
    }

    /// Redraws any maze that has the same walls, start and goal as an earlier one of the series. It
    /// is an error if repeated attempts find no new one.
    pub fn distinct(self, distinct: bool) -> Self {
        Self { distinct, ..self }
    }

    /// Says how the maze is to be written, which may move its start.
    pub fn format(self, format: Notation) -> Self {
        Self { format, ..self }
    }

    /// Makes a maze of hexagons in this layout.
    pub fn hex(self, layout: Hex) -> Self {
        Self { hex: Some(layout), ..self }
    }

    /// Makes a maze whose corridors cross these edges.
    pub fn wrap(self, wrap: Wrap) -> Self {
        Self { wrap: Some(wrap), ..self }
    }

    /// Makes every second maze of a series one on which the usual wrong programs fail, such as a
    /// single row, or a goal that can be reached only across the edge. Those may be smaller than the size.
    pub fn edge_cases(self, edge_cases: bool) -> Self {
        Self { edge_cases, ..self }
    }

    /// The geometry of the mazes, unless they are flat squares.
    pub(super) fn lattice(&self) -> Option<Lattice> {
        let Self { size, hex, wrap, .. } = *self;
        (hex.is_some() || wrap.is_some()).then_some(Lattice {
            size,
            moves: Moves::Four,
            hex,
            wrap,
            aspect: 1.0,
        })
    }

    fn refuse_conflicts(&self) -> Result<(), Error> {
        let shape =
            (if self.hex.is_some() { "<<hex>>" } else { "<<wrap>>" }, self.lattice().is_some());
        let edge_cases = ("<<edge-cases>>", self.edge_cases);
        let pairs = [
            (shape, ("<<unreachable>>", self.unreachable > 0.0)),
            (shape, edge_cases),
            (("<<hex>>", self.hex.is_some()), ("<<kind=wilson>>", self.kind == Kind::Wilson)),
            (edge_cases, ("<<length>>", self.lengths != Lengths::ANY)),
            (edge_cases, ("a side of fewer than 3 cells", self.size.rows.min(self.size.cols) < 3)),
        ];
        if let Some(((one, _), (other, _))) =
            pairs.into_iter().find(|(one, other)| one.1 && other.1)
        {
            return Err(Error::conflict(format!("{one} does not go with {other}; leave one out")));
        }
        if shape.1 {
            Map::new(Grid::walled(self.size)?)
                .with_rules(|rules| (rules.hex, rules.wrap) = (self.hex, self.wrap))?;
        }
        Ok(())
    }

    /// Validates the options, and returns the share of unreachable mazes.
    pub(super) fn check(&self, budget: &Budget) -> Result<Share, Error> {
        let size = Size::checked(self.size.rows.into(), self.size.cols.into())?;
        match (self.kind, self.density) {
            (Kind::Scatter, Some(density)) if !(0.0..1.0).contains(&density) => {
                Err(Error::invalid(format!(
                    "a density is at least 0 and below 1, not {density}; try 0.3"
                )))
            }
            (Kind::Scatter, _) => Ok(()),
            (_, Some(_)) => Err(Error::conflict(
                "only scattered obstacles have a density; add <<kind=scatter>>",
            )),
            _ if size.rows.min(size.cols) < 3 => Err(Error::invalid(format!(
                "a {size} maze has no room inside its walls; \
                 the size counts them, so use 3x3 or more"
            ))),
            _ => Ok(()),
        }?;
        if self.lengths.check()?.least >= size.cells() as u64 {
            return Err(Error::invalid(format!(
                "a {size} maze has too few cells for a path of {} steps; lower <<length>> or raise <<size>>",
                self.lengths
            )));
        }
        // Cutting keeps more copies of the grid, its regions, and a distance for each cell.
        let (grids, half_bytes) = if self.unreachable > 0.0 {
            (8, 14)
        } else {
            (3, if self.lattice().is_some() { 64 } else { 1 })
        };
        let tables = half_bytes * size.cells() as u64 / 2;
        budget.require(grids * Grid::bytes_for(size) + tables, "generating")?;
        self.refuse_conflicts()?;
        Share::new(self.unreachable, "unreachable")
    }
}
