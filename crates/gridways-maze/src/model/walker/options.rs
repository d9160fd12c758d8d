//! The choice of rules for a walker.

use std::ops::RangeBounds;
use std::sync::Arc;

use gridways_core::Error;
use gridways_core::internal::{ErrorExt, Lengths, named};

use super::rule::Rule;
use crate::model::direction;

/// The way that the walker faces at the start, as the maze is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Facing {
    /// Towards the first row.
    Up,
    /// Towards the last row.
    Down,
    /// Towards the first column.
    Left,
    /// Towards the last column.
    Right,
}

named!(Facing, "heading", { Up => "up", Down => "down", Left => "left", Right => "right" });

impl Facing {
    pub(crate) fn direction(self) -> usize {
        match self {
            Self::Right => direction::EAST,
            Self::Up => direction::NORTH,
            Self::Left => direction::WEST,
            Self::Down => direction::SOUTH,
        }
    }

    pub(super) fn angle(self) -> f64 {
        match self {
            Self::Right => 0.0,
            Self::Up => 90.0,
            Self::Left => 180.0,
            Self::Down => 270.0,
        }
    }
}

/// The rules that depend on what the walker has done so far. See [`Maze::with_walker`](crate::Maze::with_walker).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Walker {
    pub(crate) turn_cost: Option<f64>,
    pub(crate) facing: Option<Facing>,
    pub(crate) straight: Option<Lengths>,
    pub(crate) slides: bool,
    pub(crate) walls_to_break: u64,
    pub(crate) needs_all_keys: bool,
    pub(crate) own_rules: Vec<Arc<dyn Rule>>,
}

impl Walker {
    /// A walker with no rule of its own.
    pub const fn new() -> Self {
        Self {
            turn_cost: None,
            facing: None,
            straight: None,
            slides: false,
            walls_to_break: 0,
            needs_all_keys: false,
            own_rules: Vec::new(),
        }
    }

    /// Each quarter turn adds this cost, and other angles in proportion. Turning back adds twice as much.
    pub fn turn_cost(self, cost: f64) -> Self {
        Self { turn_cost: Some(cost), ..self }
    }

    /// Its heading at the start. Without it, the first step is no turn.
    pub fn facing(self, facing: Facing) -> Self {
        Self { facing: Some(facing), ..self }
    }

    /// Every straight run, the last too, has a number of `steps` in this range, and the path never turns back.
    pub fn straight(self, steps: impl RangeBounds<u64>) -> Self {
        Self { straight: Some(Lengths::new(steps)), ..self }
    }

    /// A move goes on until a wall or the edge stops it, and pays for every cell. A goal counts only
    /// if the walker stops there.
    pub fn slide(self, slides: bool) -> Self {
        Self { slides, ..self }
    }

    /// The path may enter a wall so many `times`. A wall then costs 1.
    pub fn break_walls(self, times: u64) -> Self {
        Self { walls_to_break: times, ..self }
    }

    /// The goal is to hold every kind of [key](crate::Maze::with_key) on the map, in place of the
    /// marked goals. If a question gives goals, the path must also end at one.
    pub fn all_keys(self, needs_all_keys: bool) -> Self {
        Self { needs_all_keys, ..self }
    }

    /// Adds a rule of your own.
    pub fn rule(mut self, rule: impl Rule + 'static) -> Self {
        self.own_rules.push(Arc::new(rule));
        self
    }

    /// The options that give this walker, by their names on the command line, with their values as text.
    #[doc(hidden)]
    pub fn settings(&self) -> Vec<(&'static str, String)> {
        let all = [
            ("turn-cost", self.turn_cost.map(|cost| cost.to_string())),
            ("facing", self.facing.map(|facing| facing.to_string())),
            (
                "straight",
                self.straight.map(|steps| match steps.most {
                    u64::MAX => format!("{}..", steps.least),
                    most => format!("{}..{most}", steps.least),
                }),
            ),
            ("slide", self.slides.then(String::new)),
            ("break-walls", (self.walls_to_break > 0).then(|| self.walls_to_break.to_string())),
            ("all-keys", self.needs_all_keys.then(String::new)),
        ];
        all.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        if let Some(cost) = self.turn_cost.filter(|cost| !(0.0..1e100).contains(cost)) {
            return Err(Error::invalid(format!(
                "<<turn-cost>> cannot be {cost}; give 0 or more, and below 1e100"
            )));
        } else if self.straight.is_some_and(|steps| steps.most < steps.least.max(1)) {
            return Err(Error::invalid(
                "a straight run has at least one step; give a range such as <<straight=1..3>>",
            ));
        } else if self.facing.is_some() && self.turn_cost.is_none() && self.straight.is_none() {
            return Err(Error::conflict(
                "<<facing>> matters only to turns; add <<turn-cost>> or <<straight>>",
            ));
        }
        Ok(())
    }
}

/// Rules of your own are equal only if they are the same object.
impl PartialEq for Walker {
    fn eq(&self, other: &Self) -> bool {
        let own = |walker: &Self| {
            Vec::from_iter(walker.own_rules.iter().map(|rule| Arc::as_ptr(rule).cast::<()>()))
        };
        self.settings() == other.settings() && own(self) == own(other)
    }
}

impl Eq for Walker {}
