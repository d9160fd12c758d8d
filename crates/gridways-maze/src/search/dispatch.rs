//! Chooses the search that suits a question, and holds each one's memory between questions.

use gridways_core::internal::{Budget, Halt};

use super::astar::Guide;
use super::connectivity::flood;
use super::{Goals, PathDag, any_angle, astar, bfs, fewest_turns, jps, nearest};
use crate::internal::MazeExt;
use crate::model::route::{self, Measure};
use crate::verbs::solve::{Preparing, SearchOptions};
use crate::{Cell, Error, Maze, SolveMethod, Stop, index};

/// Each search's memory is made when that search first runs.
#[derive(Default)]
pub(crate) struct Scratch {
    /// On the grid, sorted.
    pub(crate) goals: Vec<Cell>,
    pub(crate) searches: Searches,
}

#[derive(Default)]
pub(crate) struct Searches {
    pub(crate) route: Vec<Cell>,
    spare_route: Vec<Cell>,
    jps: Option<jps::Scratch>,
    bfs: bfs::Scratch,
    pub(crate) astar: astar::Scratch,
    pub(crate) any_angle: any_angle::Scratch,
    pub(crate) paths: PathDag,
    turns: Vec<fewest_turns::Fewest>,
    index: index::Scratch,
    terrain_index: index::cch::Scratch,
}

impl Searches {
    /// Whether one of `targets` can be reached. If so, `route` is a shortest way.
    #[inline]
    pub(crate) fn run(
        &mut self,
        maze: &Maze,
        search_options: SearchOptions,
        start: Cell,
        targets: &[Cell],
        budget: &Budget,
    ) -> Result<bool, Halt> {
        if targets == [start] {
            self.route.clear();
            self.route.push(start);
            return Ok(true);
        }
        let goals = Goals::new(targets);
        if search_options.fewest_turns {
            let found = self.all_paths(maze, search_options.method, start, goals, budget)?;
            if found {
                fewest_turns::fewest(&self.paths, &mut self.turns, &mut self.route, budget)?;
            }
            return Ok(found);
        }
        if search_options.index
            && goals.are_few()
            && let Some(found) = self.look_up(maze, start, targets, budget)?
        {
            return Ok(found);
        }
        if let (SolveMethod::Auto, &[goal]) = (search_options.method, targets)
            && let Some(dead_ends) = maze.prepared().dead_ends()
            && dead_ends.route(start, goal, &mut self.route, &mut self.spare_route)
        {
            return Ok(true);
        }
        let (is_plain, four) = (!maze.is_weighted(), !maze.moves().has_diagonals());
        let by_steps = match search_options.method {
            SolveMethod::Jps => return self.jump(maze, start, goals, usize::MAX, budget),
            SolveMethod::Auto if is_plain && goals.are_few() => {
                // In a large maze of narrow passages nearly every cell is a jump point, and going
                // cell by cell is both faster and far smaller.
                let most =
                    (maze.grid().size().cells() / 128).max(1 << 17) * if four { 1 } else { 4 };
                match self.jump(maze, start, goals, most, budget) {
                    Err(Halt::Stopped(Stop::Effort | Stop::Memory)) => four,
                    ending => return ending,
                }
            }
            SolveMethod::Auto => is_plain && four,
            method => method == SolveMethod::Bfs,
        };
        if by_steps {
            maze.bfs(budget)?.run(start, goals, &mut self.bfs, &mut self.route, |_| ())
        } else {
            self.weighted(maze, search_options, start, goals, budget)
        }
    }

    /// Whether a goal can be reached. If so, `paths` is every shortest way.
    pub(crate) fn all_paths(
        &mut self,
        maze: &Maze,
        method: SolveMethod,
        start: Cell,
        goals: Goals,
        budget: &Budget,
    ) -> Result<bool, Halt> {
        let guide = if method == SolveMethod::Dijkstra { Guide::None } else { Guide::Direct };
        let search = astar::Search { terrain: maze.exact_terrain(budget)?, goals, guide, budget };
        search.all_paths(start, &mut self.astar, &mut self.paths)
    }

    fn weighted(
        &mut self,
        maze: &Maze,
        search_options: SearchOptions,
        start: Cell,
        goals: Goals,
        budget: &Budget,
    ) -> Result<bool, Halt> {
        let (search, grid) = (maze.astar(goals, search_options, budget)?, maze.grid());
        let is_auto = search_options.method == SolveMethod::Auto;
        search.begin(start, &mut self.astar)?;
        // Once it has cost a few floods, one tells whether there is a way to be found at all.
        let is_doubtful = is_auto && !maze.prepared().has_regions();
        let patience = if is_doubtful { grid.size().cells() as u64 / 64 + 64 } else { u64::MAX };
        if !search.advance(patience, &mut self.astar, None)? {
            if !flood::reaches(grid, maze.moves(), start, goals.cells(), budget)? {
                return Ok(false);
            }
            search.advance(u64::MAX, &mut self.astar, None)?;
        }
        let found = search.route(&mut self.astar, &mut self.route);
        if is_auto && search_options.preparing == Preparing::WhenItPays {
            maze.count_expanded(search.expanded(&mut self.astar), budget);
        }
        Ok(found)
    }

    fn jump(
        &mut self,
        maze: &Maze,
        start: Cell,
        goals: Goals,
        max_labels: usize,
        budget: &Budget,
    ) -> Result<bool, Halt> {
        let (map, graph) = (maze.jump_map(budget)?, maze.prepared().graph());
        let scratch = self.jps.get_or_insert_default();
        let search = jps::Search { map, graph, goals, max_labels, budget };
        let found = search.run(start, scratch, &mut self.route, |_| ());
        // A search that was given up makes room for the one that takes over.
        let work = scratch.work();
        if found.is_err() {
            *scratch = jps::Scratch::default();
        }
        if graph.is_none() && matches!(found, Ok(_) | Err(Stop::Effort)) {
            maze.count_work(map, work, budget);
        }
        Ok(found?)
    }

    /// `None` if the maze can have no index.
    #[inline]
    fn look_up(
        &mut self,
        maze: &Maze,
        start: Cell,
        targets: &[Cell],
        budget: &Budget,
    ) -> Result<Option<bool>, Halt> {
        let (Self { route, spare_route, index: plain, terrain_index, .. }, grid) =
            (self, maze.grid());
        let mut query = |goal, route: &mut Vec<Cell>| -> Result<Option<bool>, Halt> {
            Ok(match maze.is_weighted() {
                false => Some(maze.index(budget)?.query(grid, plain, start, goal, route)),
                true => maze
                    .terrain_index(budget)?
                    .map(|index| index.query(grid.size(), [start, goal], terrain_index, route)),
            })
        };
        if let &[goal] = targets {
            return query(goal, route);
        }
        let mut best: Option<Measure> = None;
        for &goal in targets {
            let Some(found) = query(goal, spare_route)? else { return Ok(None) };
            let measure = found.then(|| route::measure(maze, spare_route));
            if measure.is_some_and(|own| best.is_none_or(|best| best.exceeds(own, maze))) {
                best = measure;
                std::mem::swap(route, spare_route);
            }
        }
        Ok(Some(best.is_some()))
    }

    /// Leaves in `route` the way to the cell nearest `goals`, none of which can be reached.
    #[cold]
    pub(crate) fn run_to_nearest(
        &mut self,
        maze: &Maze,
        search_options: SearchOptions,
        start: Cell,
        goals: &[Cell],
        targets: &mut Vec<Cell>,
        budget: &Budget,
    ) -> Result<(), Halt> {
        let places = &mut self.spare_route;
        places.clear();
        places.extend(goals.iter().map(|&goal| maze.to_grid(goal)));
        places.sort_unstable();
        nearest::cells(maze.bfs(budget)?, start, places, maze.scale(), &mut self.bfs, targets)?;
        self.run(maze, search_options, start, targets, budget).map(drop)
    }
}

impl Maze {
    pub(crate) fn bfs<'a>(&'a self, budget: &'a Budget) -> Result<bfs::Search<'a>, Error> {
        let (open, size) = (self.padded_grid(budget)?, self.grid().size());
        Ok(bfs::Search { open, size, moves: self.moves(), budget })
    }

    /// The search over single cells that these options ask for.
    #[inline]
    pub(crate) fn astar<'a>(
        &'a self,
        goals: Goals<'a>,
        search_options: SearchOptions,
        budget: &'a Budget,
    ) -> Result<astar::Search<'a>, Error> {
        let landmarks = self.prepared().landmarks();
        let guide = match (search_options.method, landmarks) {
            (SolveMethod::Dijkstra, _) => Guide::None,
            (SolveMethod::Auto, Some(landmarks))
                if search_options.preparing != Preparing::Ignored =>
            {
                Guide::Landmarks { landmarks, units_in_one: self.units_in_one() }
            }
            _ => Guide::Direct,
        };
        Ok(astar::Search { terrain: self.terrain(budget)?, goals, guide, budget })
    }
}
