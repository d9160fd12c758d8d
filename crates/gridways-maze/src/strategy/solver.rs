//! Runs the strategies that `plan` picks, and charges their work to the cache.

use gridways_core::internal::Halt;
use gridways_core::{Cell, Status, Stop};

use super::options::{Preparing, SearchOptions, SolveMethod};
use super::plan::{Strategy, plan, with_heuristic};
use crate::cache::{Context, FLOODS_FOR_REGIONS, Part, Scratch, Searches};
use crate::graph::{Goals, Graph, with_graph};
use crate::model::{Map, route};
use crate::search::any_angle::{self, Point};
use crate::search::connectivity::flood;
use crate::search::path_dag::PathDag;
use crate::search::{astar, bfs, fewest_turns, jps, nearest};

/// Runs path queries. Starts and goals must be on the map, and the options must have been checked.
#[derive(Clone, Copy)]
pub(crate) struct Solver<'a> {
    pub(crate) context: Context<'a>,
    pub(crate) options: SearchOptions,
}

impl Solver<'_> {
    /// The status and the waypoints. With `nearest`, an unreachable goal has waypoints too.
    pub(crate) fn find<'s>(
        &self,
        Scratch { targets, searches }: &'s mut Scratch,
        start: Cell,
        goals: &[Cell],
    ) -> Result<(Status, &'s [Cell]), Halt> {
        let (map, from) = (self.context.map, self.context.map.to_grid(start));
        let is_found =
            self.search(targets, start, goals, |targets| self.run(searches, from, targets))?;
        if !is_found {
            if !self.options.nearest || !map.is_open(start) {
                return Ok((Status::Unreachable, &[]));
            }
            self.run_to_nearest(searches, from, goals, targets)?;
        }
        route::keep_turns(map, &mut searches.route);
        Ok((if is_found { Status::Found } else { Status::Unreachable }, &searches.route))
    }

    /// All shortest paths to the nearest goals, in grid coordinates. `None` if no goal is
    /// reachable.
    pub(crate) fn find_all<'s>(
        &self,
        Scratch { targets, searches }: &'s mut Scratch,
        start: Cell,
        goals: &[Cell],
    ) -> Result<Option<&'s PathDag>, Halt> {
        let from = self.context.map.to_grid(start);
        let search = |targets: &[Cell]| self.all_paths(searches, from, Goals::new(targets));
        Ok(self.search(targets, start, goals, search)?.then_some(&searches.paths))
    }

    /// The points of a shortest polyline, if there is one.
    pub(crate) fn find_polyline<'s>(
        &self,
        Scratch { targets, searches: Searches { any_angle: scratch, .. } }: &'s mut Scratch,
        start: Cell,
        goals: &[Cell],
    ) -> Result<Option<&'s [Point]>, Halt> {
        let Self { context: context @ Context { map, cache, budget }, options } = *self;
        if options.index && cache.visibility().is_none() {
            context.build(Part::Visibility)?;
        }
        let is_found = self.search(targets, start, goals, |targets| {
            let graph = cache.visibility().filter(|_| options.preparing != Preparing::Ignored);
            let (sight, anchor) = (context.sight()?, options.anchor.unwrap_or_default());
            let search = any_angle::Search { grid: &map.grid, sight, graph, anchor, budget };
            let is_found = search.run(start, targets, scratch)?;
            if options.preparing == Preparing::WhenItPays {
                context.charge(Part::Visibility, scratch.expanded);
            }
            Ok(is_found)
        })?;
        Ok(is_found.then_some(&scratch.points))
    }

    /// Fills `targets` with the `goals` that are not known to be unreachable, sorted and in grid
    /// coordinates.
    #[inline]
    pub(crate) fn list_targets(
        &self,
        targets: &mut Vec<Cell>,
        start: Cell,
        goals: &[Cell],
    ) -> Result<(), Halt> {
        let (map, start) = (self.context.map, self.context.map.to_grid(start));
        targets.clear();
        if map.grid.is_open(start) {
            let goals = goals.iter().map(|&goal| map.to_grid(goal));
            targets.extend(goals.filter(|&goal| map.grid.is_open(goal)));
            if targets.len() > 1 {
                targets.sort_unstable();
                targets.dedup();
            }
            if let Some(regions) = self.context.known_regions()? {
                targets
                    .retain(|&goal| goal == start || regions.region(goal) == regions.region(start));
            }
        }
        Ok(())
    }

    /// Runs `search` on the targets, if there are any. A failed search is charged to the regions,
    /// since labelling them would have avoided it.
    #[inline]
    fn search(
        &self,
        targets: &mut Vec<Cell>,
        start: Cell,
        goals: &[Cell],
        search: impl FnOnce(&[Cell]) -> Result<bool, Halt>,
    ) -> Result<bool, Halt> {
        self.context.budget.check()?;
        self.list_targets(targets, start, goals)?;
        if targets.is_empty() {
            return Ok(false);
        }
        let is_found = search(targets)?;
        if !is_found {
            self.context.charge(Part::Regions, FLOODS_FOR_REGIONS);
        }
        Ok(is_found)
    }

    /// Whether one of `targets` can be reached. If so, `searches.route` is a shortest path.
    #[inline]
    fn run(&self, searches: &mut Searches, start: Cell, targets: &[Cell]) -> Result<bool, Halt> {
        if targets == [start] {
            searches.route.clear();
            searches.route.push(start);
            return Ok(true);
        }
        let goals = Goals::new(targets);
        for strategy in plan(self.context.map, self.context.cache, self.options, &goals) {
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
        let Searches { route, spare_route, .. } = searches;
        Ok(match strategy {
            Strategy::FewestTurns => {
                let is_found = self.all_paths(searches, start, goals)?;
                let Searches { paths, turns, route, .. } = searches;
                if is_found {
                    fewest_turns::fewest(paths, turns, route, budget)?;
                }
                Some(is_found)
            }
            Strategy::Index => {
                let (index, scratch) = (context.index()?, &mut searches.index);
                Some(best_of(map, goals, route, spare_route, |goal, route| {
                    index.query(&map.grid, scratch, start, goal, route)
                }))
            }
            Strategy::TerrainIndex => context.terrain_index()?.map(|index| {
                best_of(map, goals, route, spare_route, |goal, route| {
                    index.query(map.grid.size(), [start, goal], &mut searches.terrain_index, route)
                })
            }),
            Strategy::DeadEnds => {
                let (trees, goal) = (cache.dead_ends(), goals.cells()[0]);
                trees
                    .is_some_and(|trees| trees.route(start, goal, route, spare_route))
                    .then_some(true)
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
            Strategy::Bfs => Some(with_graph!(context.terrain()?, |graph| {
                bfs::search(&graph, start, goals, &mut searches.bfs, route, budget, |_| ())?
            })),
            Strategy::Astar => Some(with_graph!(context.terrain()?, |graph| {
                with_heuristic(context, self.options, &goals, |heuristic| {
                    let search =
                        astar::Search::new(graph, goals, heuristic, &mut searches.astar, budget);
                    self.astar(search, start, goals, route)
                })?
            })),
        })
    }

    /// Whether a goal can be reached. If so, `searches.paths` holds every shortest path.
    fn all_paths(&self, searches: &mut Searches, start: Cell, goals: Goals) -> Result<bool, Halt> {
        // Landmarks are valid only for the original costs, and `exact_terrain` may round them.
        let options = SearchOptions { preparing: Preparing::Ignored, ..self.options };
        let (Searches { astar, paths, .. }, budget) = (searches, self.context.budget);
        with_heuristic(self.context, options, &goals, |heuristic| {
            with_graph!(self.context.exact_terrain()?, |graph| {
                paths.gather(astar::Search::new(graph, goals, heuristic, astar, budget), start)
            })
        })
    }

    fn astar(
        &self,
        mut search: astar::Search<impl Graph>,
        start: Cell,
        goals: Goals,
        route: &mut Vec<Cell>,
    ) -> Result<bool, Halt> {
        let Context { map: Map { grid, moves, .. }, cache, budget } = self.context;
        let is_auto = self.options.method == SolveMethod::Auto;
        // If the goal is out of reach, A* expands every cell. So once it has cost as much as a few
        // floods, one flood checks that there is a path at all.
        let expansions_before_flood = match is_auto && cache.regions().is_none() {
            true => grid.size().cells() as u64 / 64 + 64,
            false => u64::MAX,
        };
        search.begin(start)?;
        if !search.advance(expansions_before_flood, None)? {
            if !flood::reaches(grid, *moves, start, goals.cells(), budget)? {
                return Ok(false);
            }
            search.advance(u64::MAX, None)?;
        }
        let is_found = search.route(route);
        if is_auto && self.options.preparing == Preparing::WhenItPays {
            self.context.charge(Part::Landmarks, search.expanded());
        }
        Ok(is_found)
    }

    fn jump(
        &self,
        searches: &mut Searches,
        start: Cell,
        goals: Goals,
        max_labels: usize,
    ) -> Result<bool, Halt> {
        let (map, graph) = (self.context.jump_map()?, self.context.cache.jump_graph());
        let search = jps::Search { map, graph, goals, max_labels, budget: self.context.budget };
        let scratch = searches.jps.get_or_insert_default();
        let found = search.run(start, scratch, &mut searches.route, |_| ());
        let work = scratch.work();
        if found.is_err() {
            // This frees memory for the search that takes over.
            *scratch = jps::Scratch::default();
        }
        if matches!(found, Ok(_) | Err(Stop::Effort)) {
            self.context.charge(Part::JumpGraph, work + 1);
        }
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
            nearest::cells(&graph, start, places, map.scale(), &mut searches.bfs, targets, budget)?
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
