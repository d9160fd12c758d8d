use gridways_core::internal::testing::random_grid;
use gridways_core::internal::{Random, SizeExt};

use super::random_cell;
use crate::{
    self as maze, Anchor, Attempt, Cell, CheckOptions, Grid, Limits, Maze, Size, SolveOptions,
    Verdict,
};

/// In half cells, with the cell that it belongs to if it is an end.
type Node = ([i64; 2], Option<Cell>);

/// The plain twin of line of sight: it samples a line so finely that it meets every crossing.
fn sees(maze: &Maze, (from, start): Node, (to, goal): Node) -> bool {
    let (down, right) = (to[0] - from[0], to[1] - from[1]);
    let samples = 2 * down.abs().max(1) * right.abs().max(1);
    let open_cells_at = |sample: i64| -> Vec<Cell> {
        let sides = |axis: usize| {
            let place = from[axis] * samples + (to[axis] - from[axis]) * sample;
            (place - 1).div_euclid(2 * samples)..=place.div_euclid(2 * samples)
        };
        let cells =
            sides(0).flat_map(|row| sides(1).map(move |col| Cell::new(row as u32, col as u32)));
        cells.filter(|&cell| maze.is_open(cell)).collect()
    };
    // The cells that the line can have come to, by steps between cells that share a side.
    let mut reached = start.map_or(open_cells_at(0), |cell| vec![cell]);
    for sample in 0..=samples {
        let cells = open_cells_at(sample);
        reached.retain(|cell| cells.contains(cell));
        for _ in 0..2 {
            let touches = |cell: &Cell| {
                reached.iter().any(|it| it.row.abs_diff(cell.row) + it.col.abs_diff(cell.col) <= 1)
            };
            reached = cells.iter().copied().filter(touches).collect();
        }
        if reached.is_empty() {
            return false;
        }
    }
    goal.is_none_or(|goal| reached.contains(&goal))
}

fn end(cell: Cell, anchor: Anchor) -> Node {
    (
        [cell.row, cell.col].map(|at| 2 * i64::from(at) + i64::from(anchor == Anchor::Centre)),
        Some(cell),
    )
}

/// The plain twin of the search: Dijkstra's algorithm on the whole visibility graph.
fn shortest(maze: &Maze, start: Cell, goals: &[Cell], anchor: Anchor) -> Option<f64> {
    let is_corner = |cell: &Cell| {
        let around = [(0, 0), (0, 1), (1, 0), (1, 1)]
            .map(|(up, back)| Cell::new(cell.row.wrapping_sub(up), cell.col.wrapping_sub(back)));
        around.into_iter().filter(|&cell| maze.is_open(cell)).count() == 3
    };
    let corners =
        maze.size().iter().filter(is_corner).map(|cell| (end(cell, Anchor::Corner).0, None));
    let mut waiting: Vec<(f64, Node)> = corners
        .chain(goals.iter().map(|&goal| end(goal, anchor)))
        .map(|node| (f64::INFINITY, node))
        .collect();
    let (mut length, mut here) = (0.0, end(start, anchor));
    loop {
        for (known, node) in &mut waiting {
            let further = length
                + ((node.0[0] - here.0[0]) as f64).hypot((node.0[1] - here.0[1]) as f64) / 2.0;
            if further < *known && sees(maze, here, *node) {
                *known = further;
            }
        }
        waiting.sort_by(|one, other| other.0.total_cmp(&one.0));
        (length, here) = waiting.pop().filter(|next| next.0.is_finite())?;
        if here.1.is_some() {
            return Some(length);
        }
    }
}

fn check(maze: &Maze, attempt: &Attempt, options: CheckOptions) -> Verdict {
    maze::check(maze, attempt, &options.any_angle(true), &Limits::new()).unwrap().answer().unwrap()
}

#[test]
fn scanning_and_the_graph_agree_with_the_whole_visibility_graph() {
    for seed in 0..1500 {
        let mut random = Random::new(seed);
        let [rows, cols] = [0; 2].map(|_| 1 + random.below(11) as u32);
        let mut maze = Maze::new(random_grid(rows, cols, 60 + random.below(38), seed));
        for round in 0..4 {
            let anchor = [Anchor::Centre, Anchor::Corner][random.below(2) as usize];
            let start = random_cell(&maze, &mut random);
            let count = [1, 1, 1, 3, 12][random.below(5) as usize];
            let goals: Vec<_> = (0..count).map(|_| random_cell(&maze, &mut random)).collect();
            let options = SolveOptions::new()
                .any_angle(true)
                .anchor(anchor)
                .index(round % 2 == 1)
                .from(start);
            let options = goals.iter().fold(options, |options, &goal| options.to(goal));
            let solution = maze::solve(&maze, &options, &Limits::new()).unwrap();
            let [got, wanted] = [solution.cost, shortest(&maze, start, &goals, anchor)]
                .map(|cost| cost.unwrap_or(-1.0));
            assert!((got - wanted).abs() < 1e-9, "seed {seed}, round {round}: {got}, {wanted}");
            let question = goals
                .iter()
                .fold(CheckOptions::new().anchor(anchor).from(start), |all, &goal| all.to(goal));
            assert!(check(&maze, &solution.into(), question).optimal, "seed {seed}");
            let centres = [start, goals[0]].map(|cell| end(cell, Anchor::Centre));
            assert_eq!(
                maze::line_of_sight(&maze, start, goals[0]),
                Ok(sees(&maze, centres[0], centres[1]))
            );
            if round == 1 {
                maze.set_open(start, !maze.is_open(start)).unwrap();
            }
        }
    }
}

#[test]
fn maps_wider_than_a_word_give_one_length_whichever_way_they_are_turned() {
    for seed in 0..60 {
        let grid = random_grid(70 + seed as u32, 200, [70, 90, 99][seed as usize % 3], seed);
        let size = Size::new(200, grid.size().rows);
        let turned = Maze::new(
            Grid::from_fn(size, |cell| grid.is_open(Cell::new(cell.col, cell.row))).unwrap(),
        );
        let (maze, mut random) = (Maze::new(grid), Random::new(seed));
        for _ in 0..5 {
            let [from, to] = [0; 2].map(|_| random_cell(&maze, &mut random));
            let options = SolveOptions::new().any_angle(true);
            let one =
                maze::solve(&maze, &options.clone().from(from).to(to), &Limits::new()).unwrap();
            let back = options.index(true).from((to.col, to.row)).to((from.col, from.row));
            let other = maze::solve(&turned, &back, &Limits::new()).unwrap();
            assert!(
                (one.cost.unwrap_or(-1.0) - other.cost.unwrap_or(-1.0)).abs() < 1e-9,
                "seed {seed}"
            );
            assert!(check(&maze, &one.into(), CheckOptions::new().from(from).to(to)).optimal);
        }
    }
}

#[test]
fn a_polyline_may_not_turn_through_a_pinch_or_cross_a_wall() {
    let walls = [Cell::new(0, 2), Cell::new(1, 1)];
    let maze = Maze::new(Grid::from_fn(Size::new(3, 5), |cell| !walls.contains(&cell)).unwrap());
    let verdict = |between: &[[f64; 2]]| {
        let points = [&[[0.0, 1.0]], between, &[[1.0, 2.0]]].concat();
        check(&maze, &Attempt::polyline(&points), CheckOptions::new().from((0, 1)).to((1, 2)))
    };
    assert!(verdict(&[[0.5, 0.5], [1.5, 0.5], [1.5, 1.5]]).optimal);
    let detour = verdict(&[[0.1, 0.2], [1.9, 0.3], [1.7, 1.9]]);
    assert!(detour.valid && !detour.optimal);
    for (between, bad_step) in [
        (&[][..], 1),
        (&[[0.5, 1.5]], 2),
        (&[[0.5, 1.0], [0.5, 2.0]], 2),
        (&[[0.5, 0.5], [1.5, 0.51]], 2),
        (&[[f64::NAN, 1e300]], 1),
    ] {
        assert_eq!(verdict(between).bad_step, Some(bad_step), "{between:?}");
    }
}

#[test]
fn four_moves_are_refused_only_if_they_were_asked_for() {
    let (maze, options) = (Maze::new(random_grid(3, 3, 100, 0)), SolveOptions::new().to((2, 1)));
    let solve = |maze: &Maze| maze::solve(maze, &options.clone().any_angle(true), &Limits::new());
    assert!(solve(&maze).is_ok());
    assert!(solve(&maze.with_moves(maze::Moves::Four).unwrap()).is_err());
}

#[test]
fn a_batch_prepares_only_when_that_pays() {
    let maze = Maze::new(random_grid(60, 60, 85, 3));
    let mut random = Random::new(0);
    let mut any = || random_cell(&maze, &mut random);
    let queries: Vec<_> = (0..20_000).map(|_| maze::Query::new(any(), any())).collect();
    for (count, pays) in [(40, false), (20_000, true)] {
        let options = SolveOptions::new().any_angle(true);
        let each = |_| std::ops::ControlFlow::Continue(());
        maze::solve_many(&maze, &queries[..count], &options, &Limits::new(), each).unwrap();
        assert_eq!(maze.cache().visibility().is_some(), pays);
    }
}
