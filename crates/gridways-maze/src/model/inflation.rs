//! Costs that keep a robot away from walls, as in nav2's inflation layer and its Smac 2D planner.

use std::str::FromStr;

use gridways_core::Error;
use gridways_core::internal::text::{bare_words, number};
use gridways_core::internal::{ErrorExt, excerpt};

use super::frame::Frame;

/// The highest of nav2's cost values that is no obstacle.
const HIGHEST_VALUE: f64 = 252.0;

/// The documented default of the planner's `cost_travel_multiplier`.
const MULTIPLIER: f64 = 2.0;

/// The default `cost_scaling_factor`, per metre.
const DECAY: f64 = 10.0;

/// The same decay per cell, at the usual resolution of 5 cm.
const DECAY_PER_CELL: f64 = 0.5;

/// The cost of entering a cell that has one of nav2's cost values, from 0 to 252.
pub fn cost_of_nav2_value(value: f64) -> f64 {
    1.0 + MULTIPLIER * value / HIGHEST_VALUE
}

/// How far from a wall costs are raised. See [`Maze::with_inflation`](crate::Maze::with_inflation).
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Inflation {
    radius: f64,
    is_in_metres: bool,
    decay: Option<f64>,
}

impl Inflation {
    /// Out to this distance in cells.
    pub fn radius(cells: f64) -> Self {
        Self { radius: cells, is_in_metres: false, decay: None }
    }

    /// Out to this distance in metres, for a map that has a [`Frame`].
    pub fn radius_in_metres(metres: f64) -> Self {
        Self { is_in_metres: true, ..Self::radius(metres) }
    }

    /// nav2's `cost_scaling_factor`. It is per metre, with a default of 10. On a map with no frame it
    /// is per cell, with a default of 0.5.
    pub fn decay(self, decay: f64) -> Self {
        Self { decay: Some(decay), ..self }
    }

    /// The cost as a function of the clearance, or `None` where it is not raised. Both the clearance
    /// and the agent's `own_radius` are in cells.
    pub(crate) fn curve(
        self,
        frame: Option<Frame>,
        own_radius: f64,
    ) -> Result<impl Fn(f64) -> Option<f64>, Error> {
        let has_scale = frame.is_some() || self.is_in_metres;
        let metres = has_scale.then(|| Frame::cell_metres(frame, "<<inflate>>")).transpose()?;
        let radius = self.radius / metres.filter(|_| self.is_in_metres).unwrap_or(1.0);
        let decay = match metres {
            Some(metres) => self.decay.unwrap_or(DECAY) * metres,
            None => self.decay.unwrap_or(DECAY_PER_CELL),
        };
        if ![radius, decay].iter().all(|number| (0.0..f64::INFINITY).contains(number)) {
            return Err(Error::invalid("<<inflate>> takes a radius and a decay of 0 or more"));
        }
        Ok(move |clearance: f64| {
            let share = libm::exp(-decay * (clearance - own_radius).max(0.0));
            let value = (HIGHEST_VALUE * share).trunc();
            // The tolerance makes 0.15 m count as 3 cells of 0.05 m.
            (clearance <= radius * (1.0 + 1e-12) && value > 0.0).then(|| cost_of_nav2_value(value))
        })
    }
}

/// From a radius such as `3` or `0.7m`, or that and a decay: `0.7m,3`.
impl FromStr for Inflation {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let radius = |word: &str| match word.strip_suffix('m') {
            Some(metres) => number(metres).map(Self::radius_in_metres),
            None => number(word).map(Self::radius),
        };
        let joined = text.replace(" m", "m");
        let inflation = match Vec::from_iter(bare_words(&joined))[..] {
            [only] => radius(only),
            [first, decay] => radius(first).zip(number(decay)).map(|(it, decay)| it.decay(decay)),
            _ => None,
        };
        inflation.ok_or_else(|| {
            Error::invalid(format!(
                "'{}' is not a radius; give cells or metres, and perhaps a decay, such as <<inflate=0.7m,3>>",
                excerpt(text)
            ))
        })
    }
}
