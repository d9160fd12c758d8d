use gridways_core::internal::testing::{random_grid, seeded};
use gridways_core::internal::{LimitsExt, SizeExt};
use proptest::prelude::*;

use super::*;
use crate::tests::RULES;
use crate::{
    Cancel, Cell, ErrorCode, Grid, Limits, Maze, Moves, Outcome, RegionsOptions, Size, Stop,
    regions,
};

/// The plain twin: a flood from each cell that has no label yet.
fn flooded(grid: &Grid, moves: Moves) -> (Vec<u32>, Vec<u32>) {
    let size = grid.size();
    let (mut labels, mut sizes) = (vec![0; size.cells()], Vec::new());
    for first in size.iter().filter(|&cell| grid.is_open(cell)) {
        let (mut stack, mut count) = (vec![first], 0);
        while let Some(cell) = stack.pop() {
            if labels[size.index(cell)] == 0 {
                labels[size.index(cell)] = sizes.len() as u32 + 1;
                count += 1;
                stack.extend((0..8).filter_map(|dir| moves.step(grid, cell, dir)));
            }
        }
        sizes.extend((count > 0).then_some(count));
    }
    (labels, sizes)
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn runs_label_as_a_flood_does(
        rows in 1..24u32,
        cols in prop_oneof![1..20u32, 62..67u32, 127..130u32, 255..258u32],
        open in prop_oneof![0..=100u64, 40..65u64, 97..=100u64],
        stripes in prop_oneof![0..1u32, 0..256u32],
        rule in 0..4usize,
        strip_rows in 1..26u32,
        threads in 1..3usize,
        kernel in 0..3usize,
        seed: u64,
    ) {
        // Stripes give a word as many runs and contacts as it can have.
        let noise = random_grid(rows, cols, open, seed);
        let is_striped = |cell: Cell| {
            stripes >> (cell.row % 8) & 1 == 1 && (cell.col + cell.row / 3).is_multiple_of(2)
        };
        let grid =
            Grid::from_fn(noise.size(), |cell| noise.is_open(cell) != is_striped(cell)).unwrap();
        let moves = RULES[rule];
        let (labels, sizes) = flooded(&grid, moves);
        let limits = Limits::new().threads(threads);
        let budget = limits.start();
        let labelling = Labelling::with_strip_rows(
            &grid,
            moves.joins_corners(),
            Some(0),
            strip_rows,
            [AnyKernel::Scalar, AnyKernel::without_avx512(), AnyKernel::fastest()][kernel],
            &budget,
        )
        .unwrap();
        prop_assert_eq!(&labelling.sizes, &sizes);
        prop_assert_eq!(&label_table(&labelling, &budget).unwrap().into_values(), &labels);

        let map = RegionMap::new(&grid, moves, &budget).unwrap();
        prop_assert_eq!(
            grid.size().iter().map(|cell| map.region(cell)).collect::<Vec<_>>(),
            labels
        );
    }
}

#[test]
fn a_grid_of_several_strips_is_labelled_as_a_flood_does() {
    let grid = random_grid(1100, 1030, 59, 7);
    let (labels, sizes) = flooded(&grid, Moves::Four);
    let maze = Maze::new(grid);
    let find = |options| regions(&maze, &options, &Limits::new()).unwrap().answer().unwrap();
    assert_eq!(find(RegionsOptions::new()).sizes, sizes);
    assert!(find(RegionsOptions::new().labels(true)).labels.unwrap().values() == labels);
}

#[test]
fn a_checkerboard_is_all_regions_or_one() {
    let maze = Maze::new(
        Grid::from_fn(Size::new(512, 512), |cell| (cell.row + cell.col) % 2 == 0).unwrap(),
    );
    let count = |connectivity| {
        let options = RegionsOptions::new().connectivity(connectivity);
        regions(&maze, &options, &Limits::new()).unwrap().answer().unwrap().regions
    };
    assert_eq!([count(4), count(8)], [131_072, 1]);
}

#[test]
fn limits_refuse_and_stop() {
    let (maze, options) =
        (Maze::new(random_grid(300, 300, 60, 1)), RegionsOptions::new().labels(true));
    let refusal = regions(&maze, &options, &Limits::new().memory_limit(100_000)).unwrap_err();
    assert_eq!(refusal.code(), ErrorCode::MemoryLimit);
    let cancel = Cancel::new();
    cancel.cancel();
    assert_eq!(
        regions(&maze, &options, &Limits::new().cancel(cancel)),
        Ok(Outcome::Stopped(Stop::Cancelled))
    );
}
