//! One thread's way of asking a maze: it chooses the search and owns its memory.

use crate::internal::{MazeExt, QueryExt};
use gridways_core::internal::LimitsExt;
use std::fmt;

use super::search::{Goals, ShortestPaths, astar, bfs, jps, nearest, turns};
use super::solve::Plan;
use super::{Maze, Moves, PathForm, Solution, SolveMethod, SolveOptions, index, route};
use crate::{Cell, Error, Limits, Status, Stop};
use gridways_core::internal::{Budget, Halt};

/// Each search's memory is made when that search first runs.
#[derive(Default)]
pub(super) struct Scratch {
    /// On the grid, sorted.
    goals: Vec<Cell>,
    searches: Searches,
}

#[derive(Default)]
struct Searches {
    route: Vec<Cell>,
    spare_route: Vec<Cell>,
    jps: Option<jps::Scratch>,
    bfs: bfs::Scratch,
    astar: astar::Scratch,
    paths: ShortestPaths,
    turns: Vec<turns::Fewest>,
    index: index::Scratch,
}

/// Solves one query after another on one maze, with the options checked once and the same memory.
/// Each thread needs its own. [`solve`](super::solve) borrows one from the maze for each call.
///
/// ```
/// use gridways_maze::{Grid, Limits, Maze, PathForm, Searcher, Size, SolveOptions};
///
/// let maze = Maze::new(Grid::open(Size::new(100, 100))?);
/// let mut searcher = Searcher::new(&maze, &SolveOptions::new().path(PathForm::Waypoints))?;
/// for row in 0..100 {
///     let solution = searcher.solve((row, 0), (row, 99), &Limits::new())?;
///     assert_eq!(solution.turns, Some(0));
/// }
/// # Ok::<(), gridways_maze::Error>(())
/// ```
pub struct Searcher<'a> {
    maze: &'a Maze,
    plan: Plan,
    /// Taken only to give it back to the maze.
    scratch: Option<Box<Scratch>>,
}

impl<'a> Searcher<'a> {
    /// A searcher with these options, of which the ends play no part. O(1).
    #[inline]
    pub fn new(maze: &'a Maze, options: &SolveOptions) -> Result<Self, Error> {
        Ok(Self::with_plan(maze, options.plan.check(maze)?))
    }

    /// As [`solve`](super::solve), between these two cells.
    pub fn solve(
        &mut self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
        limits: &Limits,
    ) -> Result<Solution, Error> {
        let query = super::Query::new(from, to).check(self.maze.size())?;
        self.answer(query.from, &[query.to], &limits.start())
    }

    #[inline]
    pub(super) fn with_plan(maze: &'a Maze, plan: Plan) -> Self {
        Self { maze, plan, scratch: Some(maze.prepared().borrow_scratch()) }
    }

    /// The ends are on the maze.
    pub(super) fn answer(
        &mut self,
        start: Cell,
        goals: &[Cell],
        budget: &Budget,
    ) -> Result<Solution, Error> {
        let (maze, plan) = (self.maze, self.plan);
        let (status, waypoints) = match self.find(start, goals, plan.nearest, budget) {
            Ok(found) => found,
            Err(Halt::Stopped(stop)) => return Ok(Solution::without_path(Status::Stopped(stop))),
            Err(Halt::Refused(error)) => return Err(error),
        };
        let note = if status == Status::Found { None } else { wall_note(maze, start, goals) };
        if waypoints.is_empty() {
            return Ok(Solution { note, ..Solution::without_path(status) });
        }
        let (tally, steps) = route::measure(maze, waypoints);
        let path = match plan.path {
            PathForm::Cells => match budget.fits(8 * steps) {
                Ok(()) => Some(route::cells(waypoints, steps)),
                Err(stop) => return Ok(Solution::without_path(Status::Stopped(stop))),
            },
            PathForm::Waypoints => Some(waypoints.to_vec()),
            PathForm::None => None,
        };
        let (cost, turns) = (route::cost(maze, tally), waypoints.len().saturating_sub(2) as u64);
        Ok(Solution {
            status,
            cost: Some(cost),
            steps: Some(steps),
            turns: Some(turns),
            path,
            note,
        })
    }

    /// Found or unreachable, and the waypoints of the path, if there is one.
    pub(super) fn find(
        &mut self,
        start: Cell,
        goals: &[Cell],
        or_nearest: bool,
        budget: &Budget,
    ) -> Result<(Status, &[Cell]), Halt> {
        budget.check()?;
        let (maze, plan) = (self.maze, self.plan);
        let Scratch { goals: targets, searches } = &mut **self.scratch.get_or_insert_default();
        let start = maze.to_grid(start);
        keep_hopeful(maze, start, goals, targets, budget)?;
        let found = !targets.is_empty() && searches.run(maze, plan, start, targets, budget)?;
        if !found {
            if !targets.is_empty() {
                maze.prepared().want_regions();
            }
            if !or_nearest || !maze.grid().is_open(start) {
                return Ok((Status::Unreachable, &[]));
            }
            searches.run_to_nearest(maze, plan, start, goals, targets, budget)?;
        }
        route::keep_turns(maze, &mut searches.route);
        Ok((if found { Status::Found } else { Status::Unreachable }, &searches.route))
    }

    /// Every shortest path to the nearest goals, on the grid, if there is any.
    pub(super) fn find_all(
        &mut self,
        start: Cell,
        goals: &[Cell],
        budget: &Budget,
    ) -> Result<Option<&ShortestPaths>, Halt> {
        budget.check()?;
        let maze = self.maze;
        let Scratch { goals: targets, searches } = &mut **self.scratch.get_or_insert_default();
        let start = maze.to_grid(start);
        keep_hopeful(maze, start, goals, targets, budget)?;
        let Searches { astar, paths, .. } = searches;
        let found = !targets.is_empty()
            && maze.astar(Goals::new(targets), true, budget)?.all_paths(start, astar, paths)?;
        if !found && !targets.is_empty() {
            maze.prepared().want_regions();
        }
        Ok(found.then_some(paths))
    }
}

impl Drop for Searcher<'_> {
    #[inline]
    fn drop(&mut self) {
        if let Some(scratch) = self.scratch.take().filter(|_| !std::thread::panicking()) {
            self.maze.prepared().return_scratch(scratch);
        }
    }
}

impl fmt::Debug for Searcher<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher").field("options", &self.plan).finish_non_exhaustive()
    }
}

/// Fills `targets` with those `goals` that a search from `start`, on the grid, might reach.
#[inline]
fn keep_hopeful(
    maze: &Maze,
    start: Cell,
    goals: &[Cell],
    targets: &mut Vec<Cell>,
    budget: &Budget,
) -> Result<(), Stop> {
    targets.clear();
    if maze.grid().is_open(start) {
        let places = goals.iter().map(|&goal| maze.to_grid(goal));
        targets.extend(places.filter(|&goal| maze.grid().is_open(goal)));
        targets.sort_unstable();
        targets.dedup();
        if let Some(regions) = maze.known_regions(budget)? {
            targets.retain(|&goal| regions.region(goal) == regions.region(start));
        }
    }
    Ok(())
}

/// Why there is no path, if an end on a wall is why.
pub(super) fn wall_note(maze: &Maze, start: Cell, goals: &[Cell]) -> Option<String> {
    match goals {
        _ if !maze.is_open(start) => Some(format!("the start {start} is on a wall")),
        _ if goals.iter().any(|&goal| maze.is_open(goal)) => None,
        [goal] => Some(format!("the goal {goal} is on a wall")),
        _ => Some("every goal is on a wall".into()),
    }
}

impl Searches {
    /// Whether one of `targets` can be reached. If so, `route` is a shortest way.
    #[inline]
    fn run(
        &mut self,
        maze: &Maze,
        plan: Plan,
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
        let informed = plan.method != SolveMethod::Dijkstra;
        if plan.fewest_turns {
            let search = maze.astar(goals, informed, budget)?;
            let found = search.all_paths(start, &mut self.astar, &mut self.paths)?;
            if found {
                turns::fewest(&self.paths, &mut self.turns, &mut self.route, budget)?;
            }
            return Ok(found);
        }
        if plan.index && goals.are_few() {
            return self.look_up(maze, start, targets, budget);
        }
        let (is_plain, four) = (maze.costs().is_none(), maze.moves() == Moves::Four);
        let by_steps = match plan.method {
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
            let search = maze.astar(goals, informed, budget)?;
            search.run(start, &mut self.astar, &mut self.route, |_| ())
        }
    }

    fn jump(
        &mut self,
        maze: &Maze,
        start: Cell,
        goals: Goals,
        most_labels: usize,
        budget: &Budget,
    ) -> Result<bool, Halt> {
        let (map, graph) = (maze.jump_map(budget)?, maze.prepared().graph());
        let scratch = self.jps.get_or_insert_default();
        let search = jps::Search { map, graph, goals, most_labels, budget };
        let found = search.run(start, scratch, &mut self.route, |_| ());
        // A search that was given up makes room for the one that takes over.
        let found = found.inspect_err(|_| *scratch = jps::Scratch::default())?;
        if graph.is_none() {
            maze.count_work(map, scratch.work(), budget);
        }
        Ok(found)
    }

    #[inline]
    fn look_up(
        &mut self,
        maze: &Maze,
        start: Cell,
        targets: &[Cell],
        budget: &Budget,
    ) -> Result<bool, Halt> {
        let (index, grid) = (maze.index(budget)?, maze.grid());
        if let &[goal] = targets {
            return Ok(index.query(grid, &mut self.index, start, goal, &mut self.route));
        }
        let mut best = None;
        for &goal in targets {
            if index.query(grid, &mut self.index, start, goal, &mut self.spare_route) {
                let length = route::measure(maze, &self.spare_route).0.order();
                if best.is_none_or(|best| length < best) {
                    best = Some(length);
                    std::mem::swap(&mut self.route, &mut self.spare_route);
                }
            }
        }
        Ok(best.is_some())
    }

    /// Leaves in `route` the way to the cell nearest `goals`, none of which can be reached.
    #[cold]
    fn run_to_nearest(
        &mut self,
        maze: &Maze,
        plan: Plan,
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
        self.run(maze, plan, start, targets, budget).map(drop)
    }
}

impl Maze {
    pub(super) fn bfs<'a>(&'a self, budget: &'a Budget) -> Result<bfs::Search<'a>, Error> {
        let (open, size) = (self.open_plane(budget)?, self.grid().size());
        Ok(bfs::Search { open, size, moves: self.moves(), budget })
    }

    pub(super) fn astar<'a>(
        &'a self,
        goals: Goals<'a>,
        informed: bool,
        budget: &'a Budget,
    ) -> Result<astar::Search<'a>, Error> {
        let bfs::Search { open, size, moves, .. } = self.bfs(budget)?;
        Ok(astar::Search { open, size, moves, costs: self.priced_cells(), goals, informed, budget })
    }
}
