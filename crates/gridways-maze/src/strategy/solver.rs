//! Runs the strategies that `plan` picks, and charges their work to the cache.

use gridways_core::internal::Halt;
use gridways_core::{Cell, Error, Status, Stop};

use super::options::{Preparing, SearchOptions, SolveMethod};
use super::plan::{Strategy, heuristic, plan};
use crate::cache::{Context, Scratch, Searches, Topic};
use crate::graph::{Goals, Graph, Terrain, with_graph};
use crate::model::{Map, direction, legs, route};
use crate::overlay;
use crate::search::any_angle::{self, Point};
use crate::search::connectivity::flood;
use crate::search::path_dag::PathDag;
use crate::search::{astar, bfs, fewest_turns, jps, nearest, one_rule};
use crate::slice::Slice;

/// Expanding a corner in an any-angle search takes about this many nodes of work.
pub(super) const NODES_PER_CORNER: u64 = 4;
/// Without the jump graph, finding and queueing a jump point takes about this many nodes of work.
const NODES_PER_SCANNED_JUMP: u64 = 2;

/// The shortest search of the overlay takes about as long as this many nodes.
const OVERLAY_START_NODES: u64 = 384;

/// Runs path queries. Starts and goals must be on the map, and the options must have been checked.
#[derive(Clone, Copy)]
pub(crate) struct Solver<'a> {
    pub(crate) context: Context<'a>,
    pub(crate) options: SearchOptions,
}

impl<'a> Solver<'a> {
    /// The status and the waypoints. With `nearest`, an unreachable goal has waypoints too.
    pub(crate) fn find<'s>(
        &self,
        scratch: &'s mut Scratch,
        start: Cell,
        goals: &[Cell],
    ) -> Result<(Status, &'s [Cell]), Halt> {
        let (map, from) = (self.context.map, self.context.map.to_grid(start));
        let is_found = self
            .search(scratch, start, goals, |searches, targets| self.run(searches, from, targets))?;
        let Scratch { targets, searches } = scratch;
        if !is_found {
            if !self.options.nearest || !map.is_open(start) {
                return Ok((Status::Unreachable, &[]));
            }
            self.run_to_nearest(searches, from, goals, targets)?;
        }
        route::keep_turns(map, &mut searches.route);
        if self
            .options
            .max_cost()
            .is_some_and(|most| route::measure(map, &searches.route).cost > most)
        {
            return Ok((Status::Unreachable, &[]));
        }
        Ok((if is_found { Status::Found } else { Status::Unreachable }, &searches.route))
    }

    /// All shortest paths to the nearest goals, in grid coordinates. `None` if no goal is
    /// reachable.
    pub(crate) fn find_all<'s>(
        &self,
        scratch: &'s mut Scratch,
        starts: &[Cell],
        goals: &[Cell],
    ) -> Result<Option<&'s PathDag>, Halt> {
        let map = self.context.map;
        let open = Vec::from_iter(
            starts.iter().map(|&start| map.to_grid(start)).filter(|&start| map.grid.is_open(start)),
        );
        let search = |searches: &mut Searches, targets: &[Cell]| {
            self.all_paths(searches, &open, Goals::new(targets))
        };
        let is_found = match starts {
            &[start] => self.search(scratch, start, goals, search)?,
            _ => {
                let mut targets = Vec::from_iter(
                    goals.iter().map(|&goal| map.to_grid(goal)).filter(|&goal| map.can_enter(goal)),
                );
                targets.sort_unstable();
                !open.is_empty() && !targets.is_empty() && search(&mut scratch.searches, &targets)?
            }
        };
        Ok(is_found.then_some(&scratch.searches.paths))
    }

    /// The points of a shortest polyline, if there is one.
    pub(crate) fn find_polyline<'s>(
        &self,
        scratch: &'s mut Scratch,
        start: Cell,
        goals: &[Cell],
    ) -> Result<Option<&'s [Point]>, Halt> {
        let Self { context: context @ Context { map, cache, budget }, options } = *self;
        if options.index {
            context.prepare(Topic::Polylines, &Slice::unlimited(budget))?;
        }
        self.prepare_if_due(Topic::Polylines);
        let is_found = self.search(
            scratch,
            start,
            goals,
            |Searches { any_angle: scratch, work, .. }, targets| {
                let graph = cache.visibility().filter(|_| options.preparing != Preparing::Ignored);
                let (sight, anchor) = (context.sight()?, options.anchor.unwrap_or_default());
                let search = any_angle::Search {
                    grid: &map.grid,
                    sight,
                    graph,
                    anchor,
                    max_length: options.max_cost().map(|cells| 2.0 * cells),
                    budget,
                };
                let is_found = search.run(start, targets, scratch);
                *work = scratch.expanded * NODES_PER_CORNER;
                self.charge(Topic::Polylines, *work);
                is_found
            },
        )?;
        Ok(is_found.then_some(&scratch.searches.any_angle.points))
    }

    /// Fills `targets` with the `goals` that are not known to be unreachable, sorted and in grid
    /// coordinates.
    #[inline]
    pub(crate) fn list_targets(&self, targets: &mut Vec<Cell>, start: Cell, goals: &[Cell]) {
        let (map, start) = (self.context.map, self.context.map.to_grid(start));
        targets.clear();
        if map.grid.is_open(start) {
            let goals = goals.iter().map(|&goal| map.to_grid(goal));
            targets.extend(goals.filter(|&goal| map.can_enter(goal)));
            if targets.len() > 1 {
                targets.sort_unstable();
                targets.dedup();
            }
            targets.retain(|&goal| {
                goal == start || self.context.known_reach(start, goal) != Some(false)
            });
        }
    }

    /// The terrain for A*, with the potentials if this search is to use them.
    #[inline]
    pub(crate) fn guided_terrain(&self) -> Result<Terrain<'a>, Error> {
        let is_wanted = self.options.method == SolveMethod::Auto
            && self.options.preparing != Preparing::Ignored;
        Ok(Terrain {
            potentials: self.context.cache.potentials().filter(|_| is_wanted),
            ..self.context.terrain()?
        })
    }

    #[inline]
    fn prepare_if_due(&self, topic: Topic) {
        if self.options.preparing == Preparing::WhenItPays {
            self.context.prepare_if_due(topic, u64::MAX);
        }
    }

    #[inline]
    fn charge(&self, topic: Topic, work: u64) {
        if self.options.preparing == Preparing::WhenItPays {
            self.context.charge(topic, work);
        }
    }

    /// Runs `search` on the targets, if there are any. Known regions would have spared a search that
    /// fails, so its work is charged to them.
    #[inline]
    fn search(
        &self,
        Scratch { targets, searches }: &mut Scratch,
        start: Cell,
        goals: &[Cell],
        search: impl FnOnce(&mut Searches, &[Cell]) -> Result<bool, Halt>,
    ) -> Result<bool, Halt> {
        self.context.budget.check()?;
        self.context.prepare_if_due(Topic::Regions, u64::MAX);
        self.list_targets(targets, start, goals);
        if targets.is_empty() {
            return Ok(false);
        }
        // The searches that do not count their work go cell by cell over a whole region.
        searches.work = self.context.map.grid.size().cells() as u64 / 16;
        let is_found = search(searches, targets)?;
        if !is_found && self.options.max_cost.is_none() {
            self.context.charge(Topic::Regions, searches.work);
        }
        Ok(is_found)
    }

    /// Whether one of `targets` can be reached. If so, `searches.route` is a shortest path.
    #[inline]
    fn run(&self, searches: &mut Searches, start: Cell, targets: &[Cell]) -> Result<bool, Halt> {
        if targets == [start] && !self.context.map.has_states() {
            searches.route.clear();
            searches.route.push(start);
            return Ok(true);
        }
        let goals = Goals::new(targets);
        let map = self.context.map;
        if self.options.index && (map.is_weighted() || !map.is_flat()) {
            self.context.prepare_index()?;
        } else if matches!(self.options.method, SolveMethod::Auto | SolveMethod::Jps)
            && !self.options.fewest_turns
        {
            self.prepare_if_due(Topic::Paths);
        }
        for strategy in plan(self.context, self.options, start, &goals) {
            if let Some(is_found) = self.try_strategy(strategy, searches, start, goals)? {
                return Ok(is_found);
            }
        }
        unreachable!("every plan ends with A*, which never gives up")
    }

    /// As [`run`](Self::run), or `None` if the strategy gives up.
    fn try_strategy(
        &self,
        strategy: Strategy,
        searches: &mut Searches,
        start: Cell,
        goals: Goals,
    ) -> Result<Option<bool>, Halt> {
        let context @ Context { map, cache, budget } = self.context;
        let Searches { route, spare_route, work, .. } = searches;
        Ok(match strategy {
            Strategy::FewestTurns => {
                let is_found = self.all_paths(searches, &[start], goals)?;
                let Searches { paths, turns, route, .. } = searches;
                if is_found {
                    let course = |from, to| {
                        if map.is_flat() {
                            direction::towards(from, to)
                        } else {
                            legs::course(map, from, to)
                        }
                    };
                    fewest_turns::fewest(paths, course, turns, route, budget)?;
                }
                Some(is_found)
            }
            Strategy::Index => {
                let (index, scratch) = (context.index()?, &mut searches.index);
                *work = 0;
                Some(best_of(map, goals, route, spare_route, |goal, route| {
                    index.query(&map.grid, scratch, start, goal, route)
                }))
            }
            Strategy::DeadEnds => {
                let (trees, goal) = (cache.dead_ends(), goals.cells()[0]);
                trees
                    .is_some_and(|trees| trees.route(start, goal, route, spare_route))
                    .then_some(true)
            }
            Strategy::BriefAstar => with_graph!(context.terrain()?, |graph| {
                let mut search = self.new_astar(graph, goals, &mut searches.astar);
                search.begin(start)?;
                search.advance(OVERLAY_START_NODES, None)?.then(|| search.route(route))
            }),
            Strategy::Overlay => {
                let (terrain, goals) = (&context.terrain()?, goals.cells());
                let query = overlay::Query {
                    terrain,
                    start,
                    goals,
                    resumes: false,
                    max_units: self.options.max_units(map),
                    nodes: u64::MAX,
                    budget,
                };
                let search = |overlay: &overlay::Overlay| {
                    overlay.search(&query, &mut searches.overlay, route)
                };
                match cache.overlay().map(search).transpose()? {
                    Some(overlay::Ending::Found) => Some(true),
                    Some(overlay::Ending::TooFar) => Some(false),
                    _ => None,
                }
            }
            Strategy::Jps => Some(self.jump(searches, start, goals, usize::MAX)?),
            Strategy::BoundedJps => {
                let factor = if map.moves.has_diagonals() { 4 } else { 1 };
                let max_labels = (map.grid.size().cells() / 128).max(1 << 17) * factor;
                match self.jump(searches, start, goals, max_labels) {
                    Err(Halt::Stopped(Stop::Effort | Stop::Memory)) => None,
                    ending => Some(ending?),
                }
            }
            Strategy::OneRule => {
                let (terrain, max_units) = (context.terrain()?, self.options.max_units(map));
                one_rule::Search { terrain, start, goals, max_units, budget }
                    .run(&mut searches.one_rule, route)?
            }
            Strategy::Bfs => Some(with_graph!(context.terrain()?, |graph| {
                bfs::search(&graph, start, goals, &mut searches.bfs, route, budget, |_| ())?
            })),
            Strategy::Astar => Some(with_graph!(self.guided_terrain()?, |graph| {
                let search = self.new_astar(graph, goals, &mut searches.astar);
                self.astar(search, start, goals, route, work)?
            })),
        })
    }

    /// Whether a goal can be reached. If so, `searches.paths` holds every shortest path.
    fn all_paths(
        &self,
        searches: &mut Searches,
        starts: &[Cell],
        goals: Goals,
    ) -> Result<bool, Halt> {
        let Searches { astar, paths, .. } = searches;
        let Context { map, budget, .. } = self.context;
        // Rounded costs have other units, so with those the limit is applied only to the path found.
        let max_units = self
            .options
            .max_units(map)
            .filter(|_| map.costs.as_ref().is_none_or(|costs| costs.is_exact()));
        with_graph!(self.context.exact_terrain()?, |graph| {
            paths.gather(
                astar::Search::new(graph, goals, heuristic(self.options), astar, budget)
                    .within(max_units),
                starts,
            )
        })
    }

    fn new_astar<'s, G: Graph>(
        &'s self,
        graph: G,
        goals: Goals<'s>,
        scratch: &'s mut astar::Scratch,
    ) -> astar::Search<'s, G> {
        let Context { map, budget, .. } = self.context;
        astar::Search::new(graph, goals, heuristic(self.options), scratch, budget)
            .within(self.options.max_units(map))
    }

    fn astar(
        &self,
        mut search: astar::Search<impl Graph>,
        start: Cell,
        goals: Goals,
        route: &mut Vec<Cell>,
        work: &mut u64,
    ) -> Result<bool, Halt> {
        let Context { map: map @ Map { grid, .. }, cache, budget } = self.context;
        let is_auto = self.options.method == SolveMethod::Auto;
        // If the goal is out of reach, A* expands every cell. So once it has cost as much as a few
        // floods, one flood checks that there is a path at all.
        let expansions_before_flood =
            match is_auto && cache.regions().is_none() && map.stays_in_regions() {
                true => grid.size().cells() as u64 / 64 + 64,
                false => u64::MAX,
            };
        search.begin(start)?;
        let mut run = || -> Result<bool, Halt> {
            Ok(search.advance(expansions_before_flood, None)?
                || flood::reaches(grid, map.square_moves(), start, goals.cells(), budget)?
                    && search.advance(u64::MAX, None)?)
        };
        let has_ended = run();
        *work = search.expanded();
        // A search that a time limit stops earns preparation too.
        if is_auto && goals.are_few() {
            self.charge(Topic::Paths, search.expanded().saturating_sub(OVERLAY_START_NODES));
        }
        Ok(has_ended? && search.route(route))
    }

    fn jump(
        &self,
        searches: &mut Searches,
        start: Cell,
        goals: Goals,
        max_labels: usize,
    ) -> Result<bool, Halt> {
        let (map, graph) = (self.context.jump_map()?, self.context.cache.jump_graph());
        let linked = self.context.linked_graph(&goals)?;
        let potentials =
            self.context.cache.potentials().filter(|_| self.options.index && linked.is_none());
        let landmarks =
            potentials.and_then(|it| jps::Landmarks::new(it, self.context.map.size(), goals));
        let (aim, max_length) = (
            jps::Aim::new(map, goals, linked.as_deref()).with_landmarks(landmarks.as_ref()),
            self.options.max_units(self.context.map),
        );
        let search =
            jps::Search { map, graph, aim, max_labels, max_length, budget: self.context.budget };
        let scratch = searches.jps.get_or_insert_default();
        let found = search.run(start, scratch, &mut searches.route, |_| ());
        searches.work =
            scratch.work() * if graph.is_some() { 1 } else { NODES_PER_SCANNED_JUMP } + 1;
        if found.is_err() {
            // This frees memory for the search that takes over.
            *scratch = jps::Scratch::default();
        }
        self.charge(Topic::Paths, searches.work);
        Ok(found?)
    }

    /// Writes to `searches.route` a path to the reachable cell nearest to the unreachable `goals`.
    #[cold]
    fn run_to_nearest(
        &self,
        searches: &mut Searches,
        start: Cell,
        goals: &[Cell],
        targets: &mut Vec<Cell>,
    ) -> Result<(), Halt> {
        let (Context { map, budget, .. }, places) = (self.context, &mut searches.spare_route);
        places.clear();
        places.extend(goals.iter().map(|&goal| map.to_grid(goal)));
        places.sort_unstable();
        with_graph!(self.context.terrain()?, |graph| {
            nearest::cells(&graph, map, start, places, &mut searches.bfs, targets, budget)?
        });
        self.run(searches, start, targets).map(drop)
    }
}

/// Calls `query` for each goal, and leaves the shortest path in `route`. False if there is none.
#[inline]
fn best_of(
    map: &Map,
    goals: Goals,
    route: &mut Vec<Cell>,
    spare: &mut Vec<Cell>,
    mut query: impl FnMut(Cell, &mut Vec<Cell>) -> bool,
) -> bool {
    if let &[goal] = goals.cells() {
        return query(goal, route);
    }
    let mut best: Option<route::Measure> = None;
    for &goal in goals.cells() {
        let measure = query(goal, spare).then(|| route::measure(map, spare));
        if measure.is_some_and(|own| best.is_none_or(|best| best.exceeds(own, map))) {
            best = measure;
            std::mem::swap(route, spare);
        }
    }
    best.is_some()
}
