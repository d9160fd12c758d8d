//! Cells that cost nothing, in the verbs that need exact ties. `terrain` has the other verbs.

use gridways_core::internal::{Random, SizeExt};

use super::textbook::{Exact, successors};
use super::{RULES, with_random_ends, with_random_pricing};
use crate::{
    self as maze, Body, Cell, Costs, CountOptions, Limits, Maze, Size, SolveOptions, TraceOptions,
};

/// Every path that repeats no cell and ends at the first goal that it reaches.
fn simple_paths(maze: &Maze, path: &mut Vec<Cell>, all: &mut Vec<Vec<Cell>>) {
    let end = path[path.len() - 1];
    if maze.goals().contains(&end) {
        return all.push(path.clone());
    }
    for (_, next) in successors(maze, end) {
        if !path.contains(&next) {
            path.push(next);
            simple_paths(maze, path, all);
            path.pop();
        }
    }
}

/// Whether one can step from `cell` to a neighbour and back for nothing, without meeting a goal.
fn is_on_free_cycle(maze: &Maze, cell: Cell) -> bool {
    let is_free = |cell| maze.cost(cell) == Some(0.0) && !maze.goals().contains(&cell);
    is_free(cell) && successors(maze, cell).any(|(_, next)| is_free(next))
}

fn turns(path: &[Cell]) -> u64 {
    let step =
        |leg: &[Cell]| (leg[1].row.wrapping_sub(leg[0].row), leg[1].col.wrapping_sub(leg[0].col));
    path.windows(3).filter(|three| step(three) != step(&three[1..])).count() as u64
}

#[test]
fn counts_samples_and_turns_agree_with_a_list_of_all_paths() {
    let (mut refused, mut counted, limits) = (0, 0, Limits::new());
    for seed in 0..1500 {
        let random = &mut Random::new(seed);
        let moves = RULES[random.below(4) as usize];
        let size = Size::new(3, if moves == RULES[0] { 5 } else { 3 });
        let costs = [0.0, 0.0, 1.0, 1.0, 1.0, 2.0, f64::INFINITY];
        let costs = Costs::from_fn_keeping_zeros(size, |_| costs[random.below(7) as usize]);
        let maze = Maze::from_costs(costs.unwrap()).unwrap().with_moves(moves).unwrap();
        let maze = with_random_ends(with_random_pricing(maze, random), random);
        let mut paths = Vec::new();
        if maze.is_open(maze.start()) {
            simple_paths(&maze, &mut vec![maze.start()], &mut paths);
        }
        let least = paths.iter().map(|path| Exact::of_path(&maze, path)).min();
        paths.retain(|path| Some(Exact::of_path(&maze, path)) == least);

        let straight =
            maze::solve(&maze, &SolveOptions::new().fewest_turns(true), &limits).unwrap();
        assert!(straight.path.is_none_or(|path| paths.contains(&path)), "seed {seed}");
        assert_eq!(straight.turns, paths.iter().map(|path| turns(path)).min(), "seed {seed}");
        let trace = maze::trace(&maze, &TraceOptions::new(), &limits).unwrap().answer().unwrap();
        assert_eq!(trace.reachable, least.is_some());

        let count = maze::count(&maze, &CountOptions::new().sample(2), &limits);
        if paths.iter().flatten().any(|&cell| is_on_free_cycle(&maze, cell)) {
            assert!(count.unwrap_err().to_string().contains("infinitely many"), "seed {seed}");
            refused += 1;
        } else {
            let count = count.unwrap();
            assert_eq!(count.count, Some(paths.len().into()), "seed {seed}");
            assert!(count.samples.iter().flatten().all(|path| paths.contains(path)));
            counted +=
                usize::from(paths.iter().flatten().any(|&cell| maze.cost(cell) == Some(0.0)));
        }
    }
    assert!(refused > 100 && counted > 100, "{refused}, {counted}");
}

#[test]
fn paths_and_flows_go_straight_across_free_ground() {
    let free = Costs::from_fn_keeping_zeros(Size::new(40, 40), |_| 0.0).unwrap();
    let (maze, limits) = (Maze::from_costs(free).unwrap(), Limits::new());
    for index in [false, true] {
        let solution = maze::solve(&maze, &SolveOptions::new().to((9, 30)).index(index), &limits);
        assert_eq!(solution.map(|found| (found.cost, found.steps)), Ok((Some(0.0), Some(39))));
    }
    let field = maze::distances(&maze, &Default::default(), &limits).unwrap().answer().unwrap();
    for cell in maze.size().iter() {
        assert_eq!(field.path(cell).unwrap().len() as u32, cell.row + cell.col + 1);
    }
}

#[test]
fn a_free_cell_remembers_its_cost_and_reaches_every_body() {
    let (size, body) = (Size::new(2, 3), Body::footprint(Size::new(2, 1)));
    let mut maze = Maze::from_costs(Costs::from_fn(size, |_| 2.0).unwrap()).unwrap();
    let cost = |maze: &Maze| {
        let options = SolveOptions::new().to((0, 2));
        maze::solve(&maze.for_body(body).unwrap(), &options, &Limits::new()).unwrap().cost
    };
    assert_eq!(cost(&maze), Some(4.0));
    maze.set_free((0, 1)).unwrap();
    assert_eq!(cost(&maze), Some(2.0));
    maze.set_cost((0, 1), 0.0).unwrap();
    assert_eq!(cost(&maze), None);
    maze.set_open((0, 1), true).unwrap();
    assert_eq!(cost(&maze), Some(2.0));
    assert_eq!(size.iter().filter(|&cell| maze.cost(cell) == Some(0.0)).count(), 1);
}
