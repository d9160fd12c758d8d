//! The rules that make a map other than a flat grid of squares whose steps all go both ways.

use std::sync::Arc;

use gridways_core::internal::SizeExt;
use gridways_core::{Cell, Grid, Size, Wrap};

use super::direction::OFFSETS;
use super::exits::Exits;
use super::extra_costs::ExtraCosts;
use super::heights::{Heights, Slope};
use super::hex::Hex;
use super::links::Links;
use super::walker::{Key, Machine, Walker};

/// A difference of heights may exceed its limit by this fraction of the heights, so that a limit of
/// 0.1 admits the step from 0.3 to 0.4.
const HEIGHT_TOLERANCE: f64 = 1e-12;

#[derive(Clone, Debug)]
pub(crate) struct Rules {
    pub(crate) hex: Option<Hex>,
    pub(crate) wrap: Option<Wrap>,
    pub(crate) links: Option<Arc<Links>>,
    /// In reading order.
    pub(crate) exits: Option<Arc<Vec<Exits>>>,
    pub(crate) heights: Option<Arc<Heights>>,
    pub(crate) max_climb: Option<f64>,
    pub(crate) max_drop: Option<f64>,
    pub(crate) slope: Option<Slope>,
    /// The grid of a thin-wall maze, at twice the scale. Only its positions between cells are read.
    pub(crate) thin_walls: Option<Arc<Grid>>,
    pub(crate) keys: Vec<Key>,
    pub(crate) walker: Walker,
    /// Made from the keys and the walker.
    pub(crate) machine: Option<Arc<Machine>>,
}

pub(super) static NO_RULES: Rules = Rules {
    hex: None,
    wrap: None,
    links: None,
    exits: None,
    heights: None,
    max_climb: None,
    max_drop: None,
    slope: None,
    thin_walls: None,
    keys: Vec::new(),
    walker: Walker::new(),
    machine: None,
};

/// Why a step between two open neighbours is not allowed.
#[derive(Clone, Copy)]
pub(crate) enum Barrier {
    OneWay(Exits),
    ThinWall,
    Climb(f64),
    Drop(f64),
}

impl Rules {
    /// Whether any step can meet a [`Barrier`].
    #[inline]
    pub(crate) fn has_barriers(&self) -> bool {
        self.exits.is_some()
            || self.thin_walls.is_some()
            || self.max_climb.is_some()
            || self.max_drop.is_some()
    }

    #[inline(always)]
    pub(crate) fn barrier(&self, size: Size, from: Cell, to: Cell, dir: usize) -> Option<Barrier> {
        if let Some(exits) =
            self.exits.as_ref().map(|all| all[size.index(from)]).filter(|exits| !exits.has(dir))
        {
            return Some(Barrier::OneWay(exits));
        }
        if let Some(walls) = &self.thin_walls {
            let (down, right) = OFFSETS[dir];
            let between = Cell::new(
                (2 * from.row).wrapping_add_signed(down),
                (2 * from.col).wrapping_add_signed(right),
            );
            if !walls.is_open(between) {
                return Some(Barrier::ThinWall);
            }
        }
        let heights = &self.heights.as_ref()?.values;
        let (low, high) = (heights[size.index(from)], heights[size.index(to)]);
        let (rise, slack) = (high - low, HEIGHT_TOLERANCE * (low.abs() + high.abs()));
        if self.max_climb.is_some_and(|most| rise > most + slack) {
            return Some(Barrier::Climb(rise));
        }
        self.max_drop.is_some_and(|most| -rise > most + slack).then_some(Barrier::Drop(-rise))
    }

    /// Whether any rule other than the walker's changes the steps or their costs.
    pub(crate) fn has_shape(&self) -> bool {
        self.has_barriers()
            || self.hex.is_some()
            || self.wrap.is_some()
            || self.links.is_some()
            || self.slope.is_some()
    }

    /// Whether a cell may be able to reach another that cannot reach it.
    pub(crate) fn is_directed(&self) -> bool {
        self.exits.is_some()
            || self.max_climb != self.max_drop
            || self.links.as_ref().is_some_and(|links| links.has_one_way)
    }

    #[inline]
    pub(crate) fn breaks_walls(&self) -> bool {
        self.walker.walls_to_break > 0
    }

    /// The links out of `cell`, or into it if `is_reversed`, whether or not their ends are open.
    #[inline]
    pub(crate) fn links_at(&self, cell: Cell, is_reversed: bool) -> &[(Cell, f64)] {
        self.links.as_ref().map_or(&[], |links| links.at(cell, is_reversed))
    }

    #[inline]
    pub(crate) fn is_link_end(&self, cell: Cell) -> bool {
        self.links.as_ref().is_some_and(|links| links.ends.is_open(cell))
    }

    pub(crate) fn link_costs(&self) -> ExtraCosts {
        self.links.as_ref().map_or(ExtraCosts::NONE, |links| links.costs)
    }

    pub(crate) fn extra_costs(&self) -> ExtraCosts {
        self.machine
            .as_ref()
            .map_or(self.link_costs(), |machine| machine.fees.and(self.link_costs()))
    }

    /// The option of a rule under which the walker has a state, as a message names it.
    pub(crate) fn walker_option(&self) -> Option<String> {
        self.machine.as_ref()?;
        Some(match self.walker.settings().first() {
            Some((name, _)) => format!("<<{name}>>"),
            None if self.keys.is_empty() => "a rule of your own".into(),
            None => "<<key>>".into(),
        })
    }

    /// The option of any rule that changes which steps there are or what they cost.
    pub(crate) fn option(&self) -> Option<String> {
        let all = [
            ("<<hex>>", self.hex.is_some()),
            ("<<wrap>>", self.wrap.is_some()),
            ("links or portals", self.links.is_some()),
            ("<<one-way>>", self.exits.is_some()),
            ("<<max-climb>>", self.max_climb.is_some()),
            ("<<max-drop>>", self.max_drop.is_some()),
            ("<<slope>>", self.slope.is_some()),
        ];
        all.into_iter()
            .find(|&(_, is_set)| is_set)
            .map(|(name, _)| name.into())
            .or_else(|| self.walker_option())
    }
}
