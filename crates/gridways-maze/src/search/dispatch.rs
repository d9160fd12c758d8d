//! Chooses the search that suits a question, and holds each one's memory between questions.

use gridways_core::internal::{Budget, Halt};

use super::{Goals, PathDag, astar, bfs, fewest_turns, jps, nearest};
use crate::internal::MazeExt;
use crate::model::route;
use crate::verbs::solve::SearchOptions;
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
    pub(crate) paths: PathDag,
    turns: Vec<fewest_turns::Fewest>,
    index: index::Scratch,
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
        let use_heuristic = search_options.method != SolveMethod::Dijkstra;
        if search_options.fewest_turns {
            let search = maze.astar(goals, use_heuristic, budget)?;
            let found = search.all_paths(start, &mut self.astar, &mut self.paths)?;
            if found {
                fewest_turns::fewest(&self.paths, &mut self.turns, &mut self.route, budget)?;
            }
            return Ok(found);
        }
        if search_options.index && goals.are_few() {
            return self.look_up(maze, start, targets, budget);
        }
        let (is_plain, four) = (maze.costs().is_none(), !maze.moves().has_diagonals());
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
            let search = maze.astar(goals, use_heuristic, budget)?;
            search.run(start, &mut self.astar, &mut self.route, |_| ())
        }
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

    pub(crate) fn astar<'a>(
        &'a self,
        goals: Goals<'a>,
        use_heuristic: bool,
        budget: &'a Budget,
    ) -> Result<astar::Search<'a>, Error> {
        let bfs::Search { open, size, moves, .. } = self.bfs(budget)?;
        Ok(astar::Search {
            open,
            size,
            moves,
            costs: self.priced_cells(),
            goals,
            use_heuristic,
            budget,
        })
    }
}
