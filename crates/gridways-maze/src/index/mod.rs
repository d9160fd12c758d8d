//! An index for shortest paths in microseconds, for four or eight moves on a map without costs.
//!
//! A subgoal graph joins the corners where a path may have to turn. It is contracted into a
//! contraction hierarchy, which gets hub labels if they fit in memory and landmarks if not. A query
//! takes the access nodes of its two ends, finds the best route between those by the labels or by a
//! search of the hierarchy, and unpacks it into waypoints.
//!
//! On terrain a path may turn at any cell, so the [overlay](crate::overlay) serves as its index.

mod access_nodes;
mod build;
mod corners;
mod hierarchy;
mod hub_labels;
mod landmarks;
mod query;
mod subgoals;
#[cfg(test)]
mod tests;

use gridways_core::internal::{Budget, ErrorExt, GridExt, Halt};
use gridways_core::{Cell, Error, Grid};

use self::access_nodes::{AccessNodes, Sweeper};
use self::build::graph::SubgoalGraph;
use self::hierarchy::{Hierarchy, Leg, Link};
use self::hub_labels::{HubDistances, HubLabels};
use self::landmarks::Landmarks;
use self::query::ch_search::ChSearch;
use self::query::unpack::Runs;
use self::query::waypoints::Waypoints;
use self::subgoals::Subgoals;
use crate::model::{Metric, Moves};

/// The most cells that can be indexed. It keeps every path's scaled length below 2^61.
const MAX_CELLS: usize = 1 << 30;

/// A snapshot: it answers for the map as it was when the index was built.
pub(crate) struct Index {
    moves: Moves,
    subgoals: Subgoals,
    hierarchy: Hierarchy,
    labels: Option<HubLabels>,
    access_nodes: Option<AccessNodes>,
    landmarks: Option<Landmarks>,
    runs: Runs,
}

/// One thread's memory for queries, on any index.
#[derive(Default)]
pub(crate) struct Scratch {
    swept: Vec<u32>,
    links: [Vec<Link>; 2],
    legs: Vec<Leg>,
    nearest: HubDistances,
    ch_search: ChSearch,
}

/// What building may spend on the parts that only make queries faster.
#[derive(Clone, Copy)]
struct BuildLimits {
    /// The most edges to examine while contracting, and also the most sweep steps for the access
    /// nodes.
    effort: u64,
    /// Labels, access nodes, landmarks and runs are added only while the whole index stays below
    /// this size.
    bytes: usize,
}

impl BuildLimits {
    fn for_map(grid: &Grid) -> Self {
        let cells = grid.size().cells().max(512 * 512);
        Self { effort: cells as u64 * 300, bytes: cells.saturating_mul(128).min(512 << 20) }
    }
}

impl Index {
    pub(crate) fn build(grid: &Grid, moves: Moves, budget: &Budget) -> Result<Self, Halt> {
        Self::build_within(grid, moves, BuildLimits::for_map(grid), budget)
    }

    fn build_within(
        grid: &Grid,
        moves: Moves,
        build_limits: BuildLimits,
        budget: &Budget,
    ) -> Result<Self, Halt> {
        let size = grid.size();
        if size.cells() > MAX_CELLS {
            let message = format!(
                "a {size} map is past the index's limit of 2^30 cells; leave out <<index>>"
            );
            return Err(Error::too_large(message).into());
        }
        budget.require(Subgoals::bytes_for(size), "the index")?;
        let subgoals = Subgoals::find(grid, moves, budget)?;
        let metric = Metric::for_paths_within(moves, grid.count_open() as u64);
        let mut graph = SubgoalGraph::new(&subgoals, metric, budget)?;
        let order = build::contraction::contract(&mut graph, build_limits.effort, budget)?;
        let hierarchy = Hierarchy::new(graph, &order, budget)?;

        // A growing vector may briefly take twice its length, so only half of the limit is used.
        let most = budget.limits().max_memory() / 2;
        let most = build_limits.bytes.min(most.try_into().unwrap_or(usize::MAX));
        let room = most.saturating_sub(subgoals.bytes() + hierarchy.bytes());
        let longest_link = metric.between(Cell::new(0, 0), Cell::new(size.rows, size.cols));
        let labels = HubLabels::build(&hierarchy, longest_link, room, budget)?;
        let room = room.saturating_sub(labels.as_ref().map_or(0, HubLabels::bytes));
        let sweeper = Sweeper { grid, subgoals: &subgoals, hierarchy: &hierarchy };
        // A search of the hierarchy takes far longer than a sweep for access nodes, so those are
        // stored only with hub labels. Only the search needs landmarks.
        let (access_nodes, landmarks) = match labels {
            Some(_) => {
                (AccessNodes::build(sweeper, build_limits.effort, room - room / 4, budget)?, None)
            }
            None => (None, Landmarks::build(&hierarchy, room, budget)?),
        };
        let room = room.saturating_sub(access_nodes.as_ref().map_or(0, AccessNodes::bytes));
        let room = room.saturating_sub(landmarks.as_ref().map_or(0, Landmarks::bytes));
        // After the first few megabytes, further runs would be for arcs that few queries use.
        let runs = Runs::build(&hierarchy, moves, room.min(most / 6), budget)?;
        Ok(Self { moves, subgoals, hierarchy, labels, access_nodes, landmarks, runs })
    }

    /// The memory that the index takes.
    pub(crate) fn bytes(&self) -> usize {
        let labels = self.labels.as_ref().map_or(0, HubLabels::bytes);
        let access_nodes = self.access_nodes.as_ref().map_or(0, AccessNodes::bytes);
        let landmarks = self.landmarks.as_ref().map_or(0, Landmarks::bytes);
        let extras = labels + access_nodes + landmarks + self.runs.bytes();
        self.subgoals.bytes() + self.hierarchy.bytes() + extras
    }

    /// Replaces `waypoints` by the ends and turns of a shortest path between two open cells of
    /// `grid`, the map that was indexed. False, and no waypoints, if there is no path.
    pub(crate) fn query(
        &self,
        grid: &Grid,
        scratch: &mut Scratch,
        from: Cell,
        to: Cell,
        waypoints: &mut Vec<Cell>,
    ) -> bool {
        debug_assert!(grid.is_open(from) && grid.is_open(to));
        let mut path = Waypoints::new(waypoints, self.moves, from);
        if !self.subgoals.is_clear(from, self.moves.bend(from, to), to) {
            let Scratch { swept, links, legs, nearest, ch_search } = scratch;
            self.link(grid, from, swept, &mut links[0]);
            self.link(grid, to, swept, &mut links[1]);
            let first = match &self.labels {
                Some(labels) => labels.route(&self.hierarchy, links, nearest, legs),
                None => ch_search.route(
                    &self.hierarchy,
                    self.landmarks.as_ref(),
                    [from, to],
                    links,
                    legs,
                ),
            };
            let Some(first) = first else {
                waypoints.clear();
                return false;
            };
            path.cross_to(self.hierarchy.cells[first as usize]);
            legs.reverse();
            self.runs.unpack(&self.hierarchy, legs, &mut path);
        }
        path.cross_to(to);
        true
    }

    /// Fills `links` with the access nodes of `cell` and their distances from it.
    fn link(&self, grid: &Grid, cell: Cell, swept: &mut Vec<u32>, links: &mut Vec<Link>) {
        let Self { subgoals, hierarchy, .. } = self;
        let link = |node: u32| Link {
            node,
            length: hierarchy.metric.between(cell, hierarchy.cells[node as usize]),
        };
        links.clear();
        if let Some(access_nodes) = &self.access_nodes {
            links.extend(access_nodes.of(cell).iter().map(|&node| link(node.into())));
        } else {
            Sweeper { grid, subgoals, hierarchy }.access_nodes(cell, swept);
            links.extend(swept.iter().copied().map(link));
        }
    }
}
