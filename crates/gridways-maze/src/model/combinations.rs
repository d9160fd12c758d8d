//! Changing the rules of a map, and refusing the combinations that have no meaning.

use std::sync::Arc;

use gridways_core::internal::ErrorExt;
use gridways_core::{Error, Grid};

use super::frame::Frame;
use super::hex::Hex;
use super::map::Map;
use super::moves::Moves;
use super::rules::Rules;
use super::walker::Machine;

impl Map {
    /// This map after a `change` to its rules.
    pub(crate) fn with_rules(mut self, change: impl FnOnce(&mut Rules)) -> Result<Self, Error> {
        change(self.rules_mut()?);
        self.checked()
    }

    /// The rules, for a change. A thin-wall maze gets one grid position for each cell, since rules
    /// are written for cells, and its walls become a rule too.
    pub(crate) fn rules_mut(&mut self) -> Result<&mut Rules, Error> {
        let mut rules = self.rules.take().unwrap_or_else(|| Box::new(self.rules().clone()));
        if self.has_thin_walls {
            let cells = Arc::new(Grid::from_fn(self.size(), |cell| self.is_open(cell))?);
            (rules.thin_walls, self.has_thin_walls) =
                (Some(std::mem::replace(&mut self.grid, cells)), false);
        }
        Ok(self.rules.insert(rules))
    }

    /// To be called after any change to the rules, the moves, the frame or the body.
    pub(crate) fn checked(mut self) -> Result<Self, Error> {
        if self.is_flat() && !self.has_uneven_steps() {
            return Ok(self);
        }
        self.rules_mut()?;
        self.refuse_missing_parts()?;
        if let Some((one, other)) = self.conflict() {
            return Err(Error::conflict(format!("{one} does not go with {other}; leave one out")));
        }
        let machine = Machine::new(&self.rules().walker, &self.rules().keys, self.lattice())?;
        self.rules_mut()?.machine = machine.map(Arc::new);
        self.drop_idle_rules();
        Ok(self)
    }

    /// Makes the map flat again if no rule is left.
    pub(crate) fn drop_idle_rules(&mut self) {
        let rules = self.rules();
        if rules.option().is_none()
            && rules.heights.is_none()
            && rules.thin_walls.is_none()
            && !self.has_uneven_steps()
        {
            self.rules = None;
        }
    }

    fn refuse_missing_parts(&self) -> Result<(), Error> {
        let rules = self.rules();
        for (name, limit) in [("max-climb", rules.max_climb), ("max-drop", rules.max_drop)] {
            if let Some(limit) = limit.filter(|limit| limit.is_nan() || *limit < 0.0) {
                return Err(Error::invalid(format!(
                    "<<{name}>> cannot be {limit}; give 0 or more"
                )));
            } else if limit.is_some() && rules.heights.is_none() {
                return Err(Error::conflict(format!(
                    "<<{name}>> compares heights, and this maze has none; add <<heights>>"
                )));
            }
        }
        if rules.slope.is_some() {
            if rules.heights.is_none() {
                return Err(Error::conflict("<<slope>> needs each cell's height; add <<heights>>"));
            }
            Frame::cell_metres(self.frame, "<<slope>>")?;
        }
        let (Some(hex), size) = (rules.hex.filter(|&hex| hex != Hex::Axial), self.size()) else {
            return Ok(());
        };
        let lines = hex.orient([(size.rows, "rows"), (size.cols, "columns")])[0];
        if hex.orient(self.lattice().joins())[0] && lines.0 % 2 == 1 {
            let (count, name) = lines;
            return Err(Error::conflict(format!(
                "<<wrap>> cannot join the first and the last of {count} staggered {name}, since they are shifted \
                 alike; use an even number of {name}"
            )));
        }
        Ok(())
    }

    /// Two things that the map has and that do not go together.
    fn conflict(&self) -> Option<(&'static str, &'static str)> {
        let rules = self.rules();
        let (hex, wrap) = (("<<hex>>", rules.hex.is_some()), ("<<wrap>>", rules.wrap.is_some()));
        let (breaking, keys) =
            (("<<break-walls>>", rules.breaks_walls()), ("<<key>>", !rules.keys.is_empty()));
        let body = ("<<radius>> or <<footprint>>", self.body().is_some());
        let thin = ("a maze of thin walls", rules.thin_walls.is_some());
        let oblong = ("cells that are not square", self.lattice().aspect != 1.0);
        let (slope, diagonal) = (
            ("<<slope>>", rules.slope.is_some()),
            ("<<diagonal>>", self.pricing.diagonal.is_some()),
        );
        let pairs = [
            (hex, ("<<moves>>, since a hexagon has six", self.has_given_moves)),
            (hex, body),
            (hex, thin),
            (hex, ("a map in metres", self.frame.is_some())),
            (wrap, body),
            (wrap, thin),
            (("a diagonal step", self.moves.has_diagonals()), thin),
            (breaking, body),
            (breaking, thin),
            (breaking, slope),
            (keys, body),
            (diagonal, ("<<moves=16>>", matches!(self.moves, Moves::Sixteen(_)))),
            (diagonal, oblong),
            (diagonal, slope),
        ];
        pairs.into_iter().find(|(one, other)| one.1 && other.1).map(|(one, other)| (one.0, other.0))
    }
}
