//! The goals of a jump point search, and the links that it may take on the way.

use gridways_core::internal::SizeExt;
use gridways_core::{Cell, Size};

use super::jump_map::JumpMap;
use crate::graph::{CellPotentials, Goals, Graph, Potentials, Shaped};
use crate::model::Metric;

/// A goal in the coordinates of the search, with its [`JumpMap::approaches`].
pub(super) type Target = (Cell, [u32; 4]);

/// The potentials of a map whose steps all cost 1, aimed at the goals.
pub(crate) struct Landmarks<'a> {
    potentials: &'a Potentials,
    size: Size,
    at_goals: CellPotentials,
}

impl<'a> Landmarks<'a> {
    /// `None` if rounding could make the bounds inconsistent, as on paths of a million steps.
    pub(crate) fn new(potentials: &'a Potentials, size: Size, goals: Goals) -> Option<Self> {
        let at_goals = potentials.at_goals(goals.cells().iter().map(|&goal| size.index(goal)));
        (potentials.error < 0.25).then_some(Self { potentials, size, at_goals })
    }

    #[inline(always)]
    fn steps(&self, cell: Cell) -> u64 {
        (self.potentials.bound(self.size.index(cell), &self.at_goals) + 0.5) as u32 as u64
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Aim<'a> {
    pub(super) goals: Goals<'a>,
    pub(super) metric: Metric<u64>,
    /// The map's graph, aimed at the goals, if the map has links.
    linked: Option<&'a Shaped<'a, u64>>,
    /// No lower bound may exceed this, since a link may lead that near to a goal.
    cap: u64,
    landmarks: Option<&'a Landmarks<'a>>,
}

impl<'a> Aim<'a> {
    #[inline]
    pub(crate) fn new(
        map: &JumpMap,
        goals: Goals<'a>,
        linked: Option<&'a Shaped<'a, u64>>,
    ) -> Self {
        let own = if map.axial.is_some() {
            Metric { straight: 1, diagonal: 1 }
        } else {
            Metric::new(map.moves)
        };
        let cap = linked.and_then(Shaped::through_links).unwrap_or(u64::MAX);
        Self {
            goals,
            metric: linked.map_or(own, |graph| graph.prices.metric),
            linked,
            cap,
            landmarks: None,
        }
    }

    pub(crate) fn with_landmarks(self, landmarks: Option<&'a Landmarks<'a>>) -> Self {
        Self { landmarks, ..self }
    }

    #[inline(always)]
    pub(super) fn with_metric(self, metric: Metric<u64>) -> Self {
        Self { metric, ..self }
    }

    /// A consistent lower bound on the length from `cell` to the nearest of the `targets`.
    #[inline(always)]
    pub(super) fn heuristic<const SHAPED: bool>(
        &self,
        map: &JumpMap,
        targets: &[Target],
        cell: Cell,
    ) -> u64 {
        if SHAPED {
            targets
                .iter()
                .map(|&(goal, _)| map.between::<true>(self.metric, cell, goal))
                .fold(self.cap, u64::min)
                .max(self.landmarks.map_or(0, |landmarks| landmarks.steps(map.on_map(cell))))
        } else {
            self.goals.heuristic(self.metric, cell)
        }
    }

    /// Calls `each` with the far end and the length of every link out of `cell`.
    pub(super) fn links(&self, map: &JumpMap, cell: Cell, mut each: impl FnMut(Cell, u64)) {
        let (Some(graph), from) = (self.linked, map.on_map(cell)) else { return };
        graph
            .links_from(from)
            .for_each(|step| each(map.own(step.node), graph.extend(0, from, step)));
    }
}
