use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use gridways_core::internal::testing::{random_grid, seeded};
use gridways_core::internal::{LimitsExt, Random, SizeExt};
use proptest::prelude::*;

use super::*;
use crate::model::direction::{self, STEPS};
use crate::tests::RULES;
use crate::{Cancel, Limits, Size, Stop};

/// With labels; with landmarks and a few runs; bare; with a core and landmarks; with a bare core;
/// all core.
const BUILD_LIMITS: [BuildLimits; 6] = [
    BuildLimits { effort: u64::MAX, bytes: usize::MAX },
    BuildLimits { effort: u64::MAX, bytes: 50_000 },
    BuildLimits { effort: u64::MAX, bytes: 0 },
    BuildLimits { effort: 25_000, bytes: usize::MAX },
    BuildLimits { effort: 25_000, bytes: 0 },
    BuildLimits { effort: 0, bytes: usize::MAX },
];

fn step_length((down, right): (i32, i32)) -> u64 {
    if down == 0 || right == 0 { 470_832 } else { 665_857 }
}

fn dijkstra(grid: &Grid, moves: Moves, from: Cell) -> Vec<Option<u64>> {
    let mut lengths = vec![None; grid.size().cells()];
    let mut heap = BinaryHeap::from([Reverse((0, from))]);
    while let Some(Reverse((length, cell))) = heap.pop() {
        if lengths[grid.size().index(cell)].is_none() {
            lengths[grid.size().index(cell)] = Some(length);
            heap.extend(STEPS.into_iter().filter_map(|step| {
                Some(Reverse((
                    length + step_length(step),
                    moves.step(grid, cell, direction::of_step(step.0, step.1))?,
                )))
            }));
        }
    }
    lengths
}

/// Walks the waypoints by the rule, and checks that each but the ends is a turn.
fn walk(grid: &Grid, moves: Moves, waypoints: &[Cell]) -> u64 {
    let (mut length, mut heading) = (0, (0, 0));
    for pair in waypoints.windows(2) {
        let (mut cell, end) = (pair[0], pair[1]);
        let step = (end.row.cmp(&cell.row) as i32, end.col.cmp(&cell.col) as i32);
        assert!(step != heading && cell != end, "a needless point in {waypoints:?}");
        heading = step;
        while cell != end {
            cell =
                moves.step(grid, cell, direction::of_step(step.0, step.1)).expect("a legal step");
            length += step_length(step);
        }
    }
    length
}

fn open_cells(grid: &Grid) -> Vec<Cell> {
    grid.size().iter().filter(|&cell| grid.is_open(cell)).collect()
}

/// Checks the paths from so many `starts` to so many `goals`, under every rule.
fn check(grid: &Grid, build_limits: BuildLimits, starts: usize, goals: usize) {
    let (mut scratch, mut waypoints) = (Scratch::default(), Vec::new());
    let mut cells = open_cells(grid);
    Random::new(7).shuffle(&mut cells);
    for moves in RULES {
        let limits = Limits::new().threads(1);
        let index = Index::build_within(grid, moves, build_limits, &limits.start()).unwrap();
        for &from in cells.iter().take(starts) {
            let lengths = dijkstra(grid, moves, from);
            for &to in cells.iter().take(goals) {
                let found = index.query(grid, &mut scratch, from, to, &mut waypoints);
                let ends = waypoints.first().zip(waypoints.last());
                assert_eq!(ends, found.then_some((&from, &to)));
                let length = found.then(|| walk(grid, moves, &waypoints));
                assert_eq!(length, lengths[grid.size().index(to)], "{moves:?}: {from} to {to}");
            }
        }
    }
}

/// Blocks, diamonds and thin slanting walls in open space.
fn shapes(size: Size, count: usize, seed: u64) -> Grid {
    let mut random = Random::new(seed);
    let mut below = |bound: u32| random.below(bound.into()) as i64;
    let shapes: Vec<_> = (0..count)
        .map(|_| (below(size.rows), below(size.cols), below(12), below(12), below(4)))
        .collect();
    let is_open = |cell: Cell| {
        !shapes.iter().any(|&(row, col, high, wide, kind)| {
            let (down, right) = (i64::from(cell.row) - row, i64::from(cell.col) - col);
            match kind {
                0 => down.abs() <= high && right.abs() <= wide / 3,
                1 => down.abs() + right.abs() <= high / 2,
                2 => down == right && down.abs() <= high,
                _ => down == -right / 2 && right.abs() <= wide,
            }
        })
    };
    Grid::from_fn(size, is_open).unwrap()
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn all_pairs_on_small_maps_match_dijkstra(rows in 1..9u32, cols in 1..9u32, open in 40..100u64, seed: u64) {
        check(&random_grid(rows, cols, open, seed), BUILD_LIMITS[0], 64, 64);
    }

    #[test]
    fn scattered_walls_match_dijkstra(open in 55..100u64, seed: u64, build_limits in 0..BUILD_LIMITS.len()) {
        check(&random_grid(23, 31, open, seed), BUILD_LIMITS[build_limits], 3, 60);
    }

    #[test]
    fn open_spaces_match_dijkstra(
        (rows, cols) in prop::sample::select(vec![(20, 62), (63, 20), (12, 200), (140, 14), (45, 45)]),
        count in 0..16usize,
        seed: u64,
        build_limits in 0..BUILD_LIMITS.len(),
    ) {
        check(&shapes(Size::new(rows, cols), count, seed), BUILD_LIMITS[build_limits], 3, 100);
    }
}

#[test]
fn the_allowances_give_every_form_of_index() {
    let (grid, limits) = (random_grid(23, 31, 80, 1), Limits::new());
    let forms = BUILD_LIMITS.map(|build_limits| {
        let index = Index::build_within(&grid, RULES[1], build_limits, &limits.start()).unwrap();
        let core = index.hierarchy.core as usize;
        let parts = [
            (index.labels.is_some(), "labels"),
            (index.access_nodes.is_some(), "access_nodes"),
            (index.landmarks.is_some(), "landmarks"),
            (core > 0, "core"),
            (core == index.subgoals.count(), "uncontracted"),
        ];
        Vec::from_iter(parts.into_iter().filter_map(|(has, part)| has.then_some(part))).join(" ")
    });
    let cores = ["landmarks core", "core", "landmarks core uncontracted"];
    assert_eq!(forms, ["labels access_nodes", "landmarks", "", cores[0], cores[1], cores[2]]);
}

#[test]
fn corners_that_see_very_many_others_are_indexed() {
    let (pillar, limits) = (Cell::new(420, 420), Limits::new());
    let facing_a_comb = |cell: Cell| cell != pillar && (cell.row > 1 || cell.col.is_multiple_of(2));
    let grid = Grid::from_fn(Size::new(423, 841), facing_a_comb).unwrap();
    let subgoals = Subgoals::find(&grid, RULES[1], &limits.start()).unwrap();
    let graph =
        SubgoalGraph::new(&subgoals, Metric::for_paths_within(RULES[1], 1 << 19), &limits.start())
            .unwrap();
    assert!(graph.edges.iter().any(|edges| edges.len() > build::graph::MAX_NEIGHBOURS));
    let index = Index::build(&grid, RULES[1], &limits.start()).unwrap();
    let (mut scratch, mut waypoints) = (Scratch::default(), Vec::new());
    let behind = Cell::new(421, 420);
    let lengths = dijkstra(&grid, RULES[1], behind);
    for tooth in (0..841).step_by(2).map(|col| Cell::new(0, col)) {
        assert!(index.query(&grid, &mut scratch, behind, tooth, &mut waypoints));
        assert_eq!(Some(walk(&grid, RULES[1], &waypoints)), lengths[grid.size().index(tooth)]);
    }
}

#[test]
fn distances_past_sixteen_bits_are_kept_whole() {
    let lanes = |cell: Cell| cell.row != 1 || cell.col % 35_000 < 3000 && cell.col % 50 < 2;
    let grid = Grid::from_fn(Size::new(3, 40_000), lanes).unwrap();
    check(&grid, BUILD_LIMITS[0], 2, 30);
    check(&grid, BUILD_LIMITS[5], 2, 30);
}

#[test]
fn paths_with_more_turns_than_a_run_holds_are_unpacked() {
    let staircase = |cell: Cell| cell.col.wrapping_sub(cell.row) < 2;
    check(&Grid::from_fn(Size::new(300, 300), staircase).unwrap(), BUILD_LIMITS[0], 2, 50);
}

#[test]
fn paths_are_the_same_at_any_thread_count() {
    let grid = random_grid(60, 60, 85, 3);
    let cells = open_cells(&grid);
    let paths = |threads| {
        let index = Index::build(&grid, RULES[1], &Limits::new().threads(threads).start()).unwrap();
        let mut scratch = Scratch::default();
        let path = |(&from, &to)| {
            let mut waypoints = Vec::new();
            index.query(&grid, &mut scratch, from, to, &mut waypoints);
            waypoints
        };
        cells.iter().zip(cells.iter().rev()).step_by(7).map(path).collect::<Vec<_>>()
    };
    assert_eq!(paths(1), paths(3));
}

#[test]
fn limits_end_the_building() {
    let grid = random_grid(100, 100, 85, 3);
    let build = |limits: Limits| Index::build(&grid, Moves::Four, &limits.start()).err();
    let no_time = Limits::new().time_limit(Duration::ZERO);
    assert!(matches!(build(no_time), Some(Halt::Stopped(Stop::Time))));
    assert!(matches!(build(Limits::new().memory_limit(1000)), Some(Halt::Refused(_))));
    assert!(matches!(
        build(Limits::new().memory_limit(100_000)),
        Some(Halt::Stopped(Stop::Memory))
    ));
}

#[test]
fn less_memory_gives_a_smaller_index() {
    let grid = random_grid(80, 80, 80, 3);
    let bytes = |limit| {
        let limits = Limits::new().memory_limit(limit);
        Index::build(&grid, RULES[1], &limits.start()).unwrap().bytes() as u64
    };
    assert!(bytes(1 << 30) > 1_000_000);
    assert!(bytes(1_500_000) < 1_000_000);
}

#[test]
fn every_stage_can_be_cancelled() {
    let grid = random_grid(23, 31, 80, 1);
    let build = |build_limits, last: &'static str| {
        let (cancel, stages) = (Cancel::new(), Arc::new(Mutex::new(Vec::new())));
        let seen = Arc::clone(&stages);
        let limits = Limits::new().threads(2).cancel(cancel.clone()).progress(move |progress| {
            seen.lock().unwrap().push(progress.stage);
            if progress.stage == last {
                cancel.cancel();
            }
        });
        let halt = Index::build_within(&grid, RULES[1], build_limits, &limits.start()).err();
        let mut stages = stages.lock().unwrap().clone();
        stages.dedup();
        (halt, stages)
    };
    for build_limits in [BUILD_LIMITS[0], BUILD_LIMITS[3]] {
        let (_, all) = build(build_limits, "");
        assert!(all.len() >= 6);
        for (place, stage) in all.iter().enumerate() {
            let (halt, stages) = build(build_limits, stage);
            assert!(matches!(halt, Some(Halt::Stopped(Stop::Cancelled))), "{stage}");
            assert_eq!(stages, all[..=place]);
        }
    }
}
