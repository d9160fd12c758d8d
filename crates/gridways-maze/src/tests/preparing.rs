//! Answers are right whatever has been prepared, half prepared or edited, and no query stalls.

use std::time::Duration;

use gridways_core::internal::testing::random_grid;
use gridways_core::internal::{LimitsExt, Random, SizeExt};

use super::solving::assert_best;
use super::terrain::{assert_cheapest, edit, path_cost, random_cost};
use super::{RULES, random_cell, with_random_ends, with_random_pricing};
use crate::overlay::{self, Ending};
use crate::{
    self as maze, Cell, Costs, Grid, Limits, Maze, Planner, Prepare, Size, SolveOptions, Status,
    Stop,
};

/// Walls on a map of several blocks, with sides on and near the lines between blocks.
fn walls(random: &mut Random) -> Grid {
    let mut side = || [15, 16, 17, 31, 40, 48, 70][random.below(7) as usize];
    let (rows, cols) = (side(), side());
    random_grid(rows, cols, [62, 75, 90, 100][random.below(4) as usize], random.bits())
}

fn terrain(kind: u64, random: &mut Random) -> Maze {
    let grid = walls(random);
    let cost = |cell| if grid.is_open(cell) { random_cost(kind, random) } else { f64::NAN };
    let maze = Maze::from_costs(Costs::from_fn_keeping_zeros(grid.size(), cost).unwrap()).unwrap();
    with_random_pricing(maze.with_moves(RULES[random.below(4) as usize]).unwrap(), random)
}

fn prepare(maze: &Maze, nodes: u64) -> bool {
    maze.prepare_nodes(nodes, &Limits::new()).unwrap().answer().unwrap()
}

/// A copy of a random rectangle of `source` is laid on `maze`.
fn patch_from(maze: &mut Maze, source: &Maze, random: &mut Random) {
    let (corner, size) = (random_cell(maze, random), maze.size());
    let mut side = |room: u32| 1 + random.below(room.min(20).into()) as u32;
    let size = Size::new(side(size.rows - corner.row), side(size.cols - corner.col));
    let from = random_cell(source, random);
    let at = |cell: Cell| {
        Cell::new(
            (from.row + cell.row) % source.size().rows,
            (from.col + cell.col) % source.size().cols,
        )
    };
    let patch = match source.has_costs() {
        true => Maze::from_costs(
            Costs::from_fn_keeping_zeros(size, |cell| source.cost(at(cell)).unwrap_or(f64::NAN))
                .unwrap(),
        )
        .unwrap(),
        false => Maze::new(Grid::from_fn(size, |cell| source.is_open(at(cell))).unwrap()),
    };
    maze.patch(corner, &patch).unwrap();
    for cell in size.iter() {
        let (got, wanted) =
            (maze.cost(Cell::new(corner.row + cell.row, corner.col + cell.col)), patch.cost(cell));
        assert!(got == wanted || (got.unwrap() / wanted.unwrap() - 1.0).abs() < 1e-14);
    }
}

/// Whether the overlay itself finds the maze's path, without the help of A*.
fn overlay_finds_path(maze: &Maze) -> bool {
    let limits = Limits::new();
    let (budget, start, goals) = (&limits.start(), maze.start(), &maze.goals()[..1]);
    let terrain = &maze.context(budget).terrain().unwrap();
    let query = overlay::Query {
        terrain,
        start,
        goals,
        resumes: false,
        max_units: None,
        nodes: u64::MAX,
        budget,
    };
    let search = |overlay: &overlay::Overlay| {
        overlay.search(&query, &mut Default::default(), &mut Vec::new())
    };
    maze.cache().overlay().map(search) == Some(Ok(Ending::Found))
}

#[test]
fn terrain_is_right_across_patches_and_half_finished_preparation() {
    for seed in 0..44 {
        println!("seed {seed}");
        let (random, kind) = (&mut Random::new(seed), seed % 11);
        let mode = [Prepare::Auto, Prepare::Manual][random.below(2) as usize];
        let (mut maze, source) = (terrain(kind, random).with_prepare(mode), terrain(kind, random));
        for _ in 0..12 {
            match random.below(4) {
                0 => patch_from(&mut maze, &source, random),
                1 => (0..3).for_each(|_| edit(&mut maze, kind, random)),
                _ => {}
            }
            prepare(&maze, [0, 500, 5000, 20_000, u64::MAX][random.below(5) as usize]);
            maze = with_random_ends(maze, random);
            let solution = maze::solve(&maze, &SolveOptions::new(), &Limits::new()).unwrap();
            assert_cheapest(
                &maze,
                maze.goals(),
                &solution,
                solution.path.as_deref().unwrap_or(&[]),
            );
        }
    }
}

#[test]
fn the_overlay_is_exact_at_every_width_and_needs_no_help() {
    // Whole costs fit 32 bits, two decimals 64, and nine decimals with diagonals need 128.
    for (seed, (least, spread, decimals)) in
        (0..36).zip([(1, 9, 0), (1, 100_000, 2), (1 << 33, 1 << 34, 9)].into_iter().cycle())
    {
        println!("seed {seed}");
        let random = &mut Random::new(seed);
        let grid = walls(random);
        let units = grid
            .size()
            .iter()
            .map(|cell| u64::from(grid.is_open(cell)) * (least + random.below(spread)));
        let maze =
            Maze::from_costs(Costs::new(grid.size(), units.collect(), decimals).unwrap()).unwrap();
        let mut maze =
            with_random_pricing(maze.with_moves(RULES[seed as usize % 4]).unwrap(), random);
        assert!(prepare(&maze, u64::MAX));
        for _ in 0..5 {
            let (start, goal) = (random_cell(&maze, random), random_cell(&maze, random));
            maze = maze.with_start(start).unwrap().with_goals(vec![goal]).unwrap();
            assert_best(&maze, &SolveOptions::new());
            let status = maze::solve(&maze, &SolveOptions::new(), &Limits::new()).unwrap().status;
            assert!(status == Status::Unreachable || overlay_finds_path(&maze));
        }
    }
}

#[test]
fn a_path_too_long_for_narrow_numbers_gets_wider_ones() {
    // One corridor that winds through every second row, at a cost of 9 a cell.
    let is_open = |Cell { row, col }| row % 2 == 0 || col == [149, 0][row as usize / 2 % 2];
    let costs =
        Costs::from_fn(Size::new(149, 150), |cell| 9.0 * f64::from(u8::from(is_open(cell))));
    let maze = Maze::from_costs(costs.unwrap()).unwrap().with_moves(RULES[1]).unwrap();
    let maze = maze.with_goals(vec![Cell::new(148, 149)]).unwrap();
    assert!(prepare(&maze, u64::MAX) && overlay_finds_path(&maze));
    assert_best(&maze, &SolveOptions::new());
}

#[test]
fn scattered_obstacles_get_the_overlay_and_keep_it_across_patches() {
    for (seed, moves) in (0..).zip(RULES) {
        let random = &mut Random::new(seed);
        let [mut maze, source] = [0, 1].map(|_| {
            Maze::new(random_grid(170, 180, 80, random.bits())).with_moves(moves).unwrap()
        });
        for round in 0..6 {
            assert!(prepare(&maze, if round == 0 { u64::MAX } else { 100_000 }));
            assert!(maze.cache().overlay().is_some());
            maze = with_random_ends(maze, random);
            assert_best(&maze, &SolveOptions::new());
            patch_from(&mut maze, &source, random);
        }
    }
}

#[test]
fn a_repaired_jump_graph_gives_the_paths_that_a_fresh_maze_does() {
    for seed in 0..40 {
        println!("seed {seed}");
        let (random, moves) = (&mut Random::new(seed), RULES[seed as usize % 4]);
        let [mut maze, source] = [0, 1].map(|_| {
            let coarse =
                random_grid(100, 160, [75, 90, 99][random.below(3) as usize], random.bits());
            let grid = Grid::from_fn(Size::new(100, 160), |cell| {
                coarse.is_open(Cell::new(cell.row / 3, cell.col / 5))
            });
            Maze::new(grid.unwrap()).with_moves(moves).unwrap()
        });
        for round in 0..12 {
            match random.below(3) {
                0 => patch_from(&mut maze, &source, random),
                _ => maze.set_open(random_cell(&maze, random), random.below(2) == 0).unwrap(),
            }
            let is_finished =
                prepare(&maze, if round % 3 == 1 { 1 + random.below(1500) } else { u64::MAX });
            assert!(!is_finished || maze.cache().jump_graph().is_some());
            for _ in 0..8 {
                let options = SolveOptions::new()
                    .from(random_cell(&maze, random))
                    .to(random_cell(&maze, random));
                let solve = |maze| maze::solve(maze, &options, &Limits::new()).unwrap();
                assert_eq!(solve(&maze), solve(&maze.clone()));
            }
        }
    }
}

/// The calls of `prepare_nodes(1000)` that it takes to finish.
fn slices_left(maze: &Maze) -> usize {
    (1..).find(|_| prepare(maze, 1000)).unwrap()
}

fn hills(side: u32) -> Maze {
    let random = &mut Random::new(5);
    let costs = Costs::from_fn(Size::new(side, side), |_| 1.0 + random.below(9) as f64).unwrap();
    let maze = Maze::from_costs(costs).unwrap().with_moves(RULES[1]).unwrap();
    maze.with_goals(vec![Cell::new(side - 1, side - 1)]).unwrap()
}

#[test]
fn a_repair_is_a_small_part_of_preparing() {
    let rooms = Grid::from_fn(Size::new(512, 512), |Cell { row, col }| {
        (row % 32 != 0 || col % 32 == 9) && (col % 32 != 0 || row % 32 == 20)
    });
    for mut maze in [hills(200), Maze::new(rooms.unwrap()).with_moves(RULES[1]).unwrap()] {
        let (limits, afresh) = (Limits::new(), slices_left(&maze));
        maze.set_open((100, 100), false).unwrap();
        let budget = limits.start();
        let slice = crate::slice::Slice::unlimited(&budget);
        maze.context(&budget).prepare(crate::cache::Topic::Paths, &slice).unwrap();
        assert!(
            slice.spent() > 0 && slice.spent() < afresh as u64 * 1000 / 10,
            "{} of {afresh}",
            slice.spent()
        );
    }
}

#[test]
fn queries_prepare_a_little_each_unless_the_mode_is_manual() {
    let queries_until_usable = |maze: Maze, limits: Limits| {
        let ask = |_: &usize| {
            maze::solve(&maze, &SolveOptions::new(), &limits).is_ok()
                && maze.cache().overlay().is_some()
        };
        (1..40).find(ask)
    };
    let untimed = queries_until_usable(hills(100), Limits::new()).unwrap();
    assert!(untimed > 5, "{untimed}");
    let timed =
        queries_until_usable(hills(100), Limits::new().time_limit(Duration::from_secs(600)));
    assert_eq!(timed, Some(untimed));
    assert_eq!(queries_until_usable(hills(100).with_prepare(Prepare::Manual), Limits::new()), None);
}

#[test]
fn any_angle_paths_are_prepared_in_slices_once_one_is_asked_for() {
    let maze = Maze::new(random_grid(60, 60, 90, 1)).with_prepare(Prepare::Manual);
    let random = &mut Random::new(1);
    assert!(prepare(&maze, u64::MAX) && maze.cache().visibility().is_none());
    let mut slices = 0;
    while maze.cache().visibility().is_none() || slices % 50 != 0 {
        let options = SolveOptions::new()
            .any_angle(true)
            .from(random_cell(&maze, random))
            .to(random_cell(&maze, random));
        let cost = |maze| maze::solve(maze, &options, &Limits::new()).unwrap().cost.unwrap_or(-1.0);
        assert!((cost(&maze) - cost(&maze.clone())).abs() < 1e-9);
        slices += 1;
        assert!(!prepare(&maze, 2000) || slices == 1 || maze.cache().visibility().is_some());
        assert!(slices > 5 || maze.cache().visibility().is_none());
    }
}

#[test]
fn a_planner_pauses_and_resumes_on_every_kind_of_map() {
    for seed in 0..60 {
        println!("seed {seed}");
        let random = &mut Random::new(seed);
        let plain = Maze::new(walls(random)).with_moves(RULES[seed as usize % 4]).unwrap();
        let maze = if seed % 3 == 0 { terrain(10, random) } else { plain };
        let maze = with_random_ends(maze, random);
        prepare(&maze, if seed % 3 == 1 { 0 } else { u64::MAX });
        let (mut planner, mut path, goal) =
            (Planner::new(&SolveOptions::new()), Vec::new(), maze.goals()[0]);
        planner.start(maze.start(), goal);
        loop {
            let solution =
                planner.advance(&maze, 1 + random.below(20), &Limits::new(), &mut path).unwrap();
            if solution.status != Status::Stopped(Stop::Effort) {
                break assert_cheapest(&maze, &[goal], &solution, &path);
            }
            assert_eq!(path[0], maze.start());
            assert!((path_cost(&maze, &path) - solution.cost.unwrap()).abs() < 1e-9);
        }
    }
}

#[test]
fn a_planner_jumps_across_a_plain_map() {
    let maze = Maze::new(Grid::open(Size::new(500, 500)).unwrap());
    let (mut planner, mut path) = (Planner::new(&SolveOptions::new()), Vec::new());
    planner.start((0, 0), (499, 499));
    assert_eq!(planner.advance(&maze, 5, &Limits::new(), &mut path).unwrap().steps, Some(998));
}

#[test]
fn what_did_not_fit_in_memory_is_prepared_once_there_is_more() {
    let maze = hills(100);
    maze.prepare(&Limits::new().memory_limit(100_000)).unwrap().answer().unwrap();
    assert!(maze.cache().overlay().is_none());
    assert!(prepare(&maze, u64::MAX) && maze.cache().overlay().is_some());
}

#[test]
fn walls_at_an_angle_are_no_reason_for_an_overlay() {
    let is_street = |Cell { row, col }| (row + col) % 24 < 8 || (row + 512 - col) % 24 < 8;
    let town = Maze::new(Grid::from_fn(Size::new(256, 256), is_street).unwrap());
    assert!(prepare(&town, u64::MAX) && town.cache().jump_graph().is_some());
}
