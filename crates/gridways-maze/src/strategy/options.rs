//! The options of a search for a path, and which of them go together.

use gridways_core::Error;
use gridways_core::internal::{ErrorExt, named};

use crate::model::{CutCorners, Map, Moves};
use crate::search::any_angle::Anchor;
use crate::search::jps::JumpMap;

/// How [`solve`](crate::solve()) searches. Every method gives a shortest path, though not always the same one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SolveMethod {
    /// The fastest that suits the question.
    #[default]
    Auto,
    /// Breadth-first search: no costs, and four moves or a diagonal of 1.
    Bfs,
    /// Dijkstra's algorithm.
    Dijkstra,
    /// A*, steered by the distance with no walls.
    Astar,
    /// Jump point search: no costs.
    Jps,
}

named!(SolveMethod, "method", {
    Auto => "auto", Bfs => "bfs", Dijkstra => "dijkstra", Astar => "astar", Jps => "jps",
});

/// How much of its path a [`Solution`](crate::Solution) holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PathForm {
    /// Every cell.
    #[default]
    Cells,
    /// The two ends, and each cell where it turns.
    Waypoints,
    /// Nothing: only the cost, the steps and the turns.
    None,
    /// Every cell, and `U`, `D`, `L` or `R` for each step in [`moves`](crate::Solution::moves). For four moves.
    Letters,
}

named!(PathForm, "form of path", {
    Cells => "cells", Waypoints => "waypoints", Letters => "letters", None => "none",
});

/// The options of `solve`, apart from the start and the goals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SearchOptions {
    pub(crate) method: SolveMethod,
    pub(crate) path: PathForm,
    pub(crate) nearest: bool,
    pub(crate) fewest_turns: bool,
    pub(crate) index: bool,
    pub(crate) any_angle: bool,
    pub(crate) anchor: Option<Anchor>,
    /// The bits of a float, so that the options can derive `Eq`.
    pub(crate) max_cost: Option<u64>,
    pub(crate) preparing: Preparing,
}

/// How a search treats the overlay and the visibility graph, which may change its choice between
/// equal paths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Preparing {
    /// Use them if they exist, and build them once that pays.
    #[default]
    WhenItPays,
    /// Use them if they exist, but never build them.
    Never,
    /// Never use them, even if another thread builds them meanwhile.
    Ignored,
}

impl SearchOptions {
    /// The greatest cost of a path, with room for rounding so that a limit of 0.3 admits 0.1 + 0.2.
    #[inline]
    pub(crate) fn max_cost(self) -> Option<f64> {
        self.max_cost.map(|bits| f64::from_bits(bits) * (1.0 + 1e-12))
    }

    /// The same in the units of the map's costs, on its grid. It is a little higher still, since it
    /// only ends a search early, and the path that is found is then held to the exact limit.
    #[inline]
    pub(crate) fn max_units(self, map: &Map) -> Option<f64> {
        self.max_cost()
            .map(|cost| cost * map.units_in_one() * f64::from(map.scale()) * (1.0 + 1e-8))
    }

    /// Refuses options that would give a wrong answer together, or on this maze.
    #[inline]
    pub(crate) fn check(self, map: &Map) -> Result<Self, Error> {
        use SolveMethod::{Auto, Bfs, Jps};
        if !map.is_flat() {
            self.check_rules(map)?;
        }
        if self.path == PathForm::Letters && (self.any_angle || map.moves.has_diagonals()) {
            let other = if self.any_angle { "<<any-angle>>" } else { "<<moves=8>>" };
            return Err(Error::conflict(format!(
                "<<path=letters>> writes only straight steps, so it does not go with {other}; \
                 use <<path=waypoints>>"
            )));
        }
        if let Some(cost) = self.max_cost.map(f64::from_bits) {
            if cost.is_nan() || cost < 0.0 {
                return Err(Error::invalid(format!(
                    "<<max-cost>> cannot be {cost}; give 0 or more"
                )));
            } else if self.nearest || self.method == Bfs {
                let other = if self.nearest { "<<nearest>>" } else { "<<method=bfs>>" };
                return Err(Error::conflict(format!(
                    "<<max-cost>> does not go with {other}; leave one out"
                )));
            }
        }
        if self.any_angle || self.anchor.is_some() {
            return self.check_any_angle(map);
        }
        let refusal = match self.method {
            Bfs | Jps if map.costs.is_some() => {
                "takes every cell to cost the same, so it is wrong with <<costs>>"
            }
            Jps if map.is_weighted() => {
                "takes a diagonal to be √2, so it is wrong with <<diagonal>>"
            }
            Bfs if map.pricing.diagonal_length() != 1.0 && map.moves.has_diagonals() => {
                "counts steps, so it misprices the diagonals of <<moves=8>>"
            }
            Bfs | Jps if self.fewest_turns => {
                "sees one shortest path, and <<fewest-turns>> needs them all"
            }
            _ if self.index && self.fewest_turns => {
                return Err(Error::conflict(
                    "the index keeps one shortest path, and <<fewest-turns>> needs them all; \
                     leave out <<index>>",
                ));
            }
            method if self.index && method != Auto => "is not how <<index>> searches",
            _ => return Ok(self),
        };
        Err(Error::conflict(format!("<<method={}>> {refusal}; use <<method=auto>>", self.method)))
    }

    /// Refuses the options that are only for flat maps, or for some of the others.
    #[cold]
    fn check_rules(self, map: &Map) -> Result<(), Error> {
        let (rules, links) = (map.rules(), map.rules().link_costs());
        let named = |option: &str, is_set: bool| is_set.then(|| option.to_string());
        let has_links = || named("links or portals", rules.links.is_some());
        let has_unequal_steps = map.has_rounded_steps()
            || rules.links.is_some() && (links.has_zero || links.least != 1.0 || links.most != 1.0)
            || rules.machine.as_ref().is_some_and(|machine| machine.most_per_step > 0.0);
        let conflicts = [
            (self.any_angle, "<<any-angle>>", map.unflat_option()),
            (
                self.path == PathForm::Letters,
                "<<path=letters>>",
                named("<<hex>>", rules.hex.is_some()).or_else(has_links),
            ),
            (
                self.method == SolveMethod::Jps && !JumpMap::suits(map),
                "<<method=jps>>",
                map.unflat_option(),
            ),
            (
                self.method == SolveMethod::Bfs,
                "<<method=bfs>>",
                named("steps of different costs", has_unequal_steps),
            ),
            (self.index, "<<index>>", rules.walker_option()),
            (self.nearest, "<<nearest>>", rules.walker_option()),
        ];
        conflicts
            .into_iter()
            .find_map(|(is_set, option, rule)| Some((option, rule.filter(|_| is_set)?)))
            .map_or(Ok(()), |(option, rule)| {
                Err(Error::conflict(format!("{option} does not go with {rule}; leave one out")))
            })
    }

    /// Refuses the options that an any-angle path would ignore.
    fn check_any_angle(self, map: &Map) -> Result<Self, Error> {
        let other = match map.moves {
            _ if !self.any_angle => {
                return Err(Error::conflict(
                    "<<anchor>> places the ends of a polyline; add <<any-angle>>",
                ));
            }
            Moves::Four if map.has_given_moves => {
                return Err(Error::conflict(
                    "<<any-angle>> goes in every direction, so it does not go with <<moves=4>>; leave one out",
                ));
            }
            _ if map.costs.is_some() => "<<costs>>",
            _ if map.is_weighted() => "<<diagonal>>",
            Moves::Eight(CutCorners::One | CutCorners::Always) => "<<cut-corners>>",
            _ if self.nearest => "<<nearest>>",
            _ if self.fewest_turns => "<<fewest-turns>>",
            _ if self.method != SolveMethod::Auto => "<<method>>",
            _ => return refuse_thin_walls(map).map(|()| self),
        };
        Err(Error::conflict(format!(
            "<<any-angle>> measures straight lines over even ground, so it does not go with {other}; leave one out"
        )))
    }
}

pub(crate) fn refuse_thin_walls(map: &Map) -> Result<(), Error> {
    if map.scale() == 1 && map.rules().thin_walls.is_none() {
        return Ok(());
    }
    Err(Error::conflict(
        "straight lines need walls that are cells, and these are thin walls; leave out <<any-angle>>",
    ))
}
