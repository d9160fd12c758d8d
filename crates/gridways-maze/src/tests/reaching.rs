use std::ops::ControlFlow;

use gridways_core::internal::testing::{random_grid, seeded};
use gridways_core::internal::{GridExt, LimitsExt, Random, SizeExt};
use proptest::prelude::*;

use crate::verbs::reach::search;
use crate::{
    Cell, CutCorners, Grid, Limits, Maze, Moves, Query, Reach, ReachMethod, ReachOptions, Size,
    reach, reach_many,
};

const METHODS: [ReachMethod; 3] =
    [ReachMethod::Auto, ReachMethod::Backtrack, ReachMethod::UnionFind];

fn answer(maze: &Maze, options: ReachOptions) -> Reach {
    reach(maze, &options, &Limits::new()).unwrap().answer().unwrap()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_methods_agree_alone_and_in_batches(
        rows in 1..30u32, cols in 1..80u32, open in 35..80u64, rule in 0..4usize, seed: u64,
    ) {
        let corners = [CutCorners::Never, CutCorners::One, CutCorners::Always];
        let moves = corners.get(rule).map_or(Moves::Four, |&corners| Moves::Eight(corners));
        let maze = Maze::new(random_grid(rows, cols, open, seed)).with_moves(moves).unwrap();
        let mut random = Random::new(!seed);
        let mut cell = || maze.size().cell(random.below(u64::from(rows * cols)) as usize);
        let queries: Vec<Query> = (0..12).map(|_| Query::new(cell(), cell())).collect();
        let alone = |method| {
            let ask = |query: &Query| {
                answer(&maze, ReachOptions::new().from(query.from).to(query.to).method(method))
            };
            queries.iter().map(ask).collect::<Vec<_>>()
        };
        let wanted = alone(ReachMethod::Backtrack);
        for method in METHODS {
            prop_assert_eq!(&alone(method), &wanted);
            let mut batch = Vec::new();
            reach_many(
                &maze,
                &queries,
                &ReachOptions::new().method(method),
                &Limits::new(),
                |outcome| {
                    batch.push(outcome.answer().unwrap());
                    ControlFlow::Continue(())
                },
            )
            .unwrap();
            prop_assert_eq!(&batch, &wanted);
        }
    }
}

#[test]
fn a_serpentine_is_followed_to_its_end() {
    let side = 601;
    let turn = |row: u32| if row % 4 == 1 { side - 1 } else { 0 };
    let is_open = |cell: Cell| cell.row.is_multiple_of(2) || cell.col == turn(cell.row);
    let whole = Grid::from_fn(Size::new(side, side), is_open).unwrap();
    let mut cut = whole.clone();
    cut.set(Cell::new(side - 3, 300), false);
    for method in METHODS {
        let options = ReachOptions::new().to((side - 1, side - 1)).method(method);
        assert!(answer(&Maze::new(whole.clone()), options.clone()).reachable);
        assert!(!answer(&Maze::new(cut.clone()), options).reachable);
    }
}

#[test]
fn backtracking_tries_left_right_up_down() {
    let plus =
        Maze::new(Grid::from_fn(Size::new(3, 3), |cell| cell.row == 1 || cell.col == 1).unwrap());
    let (mut visited, limits) = (Vec::new(), Limits::new());
    let (start, goals) = (Cell::new(1, 1), [Cell::new(2, 1)]);
    search(plus.context(&limits.start()), start, &goals, ReachMethod::Backtrack, |cell| {
        visited.push(cell)
    })
    .unwrap();
    assert_eq!(visited, [(1, 1), (1, 0), (1, 2), (0, 1), (2, 1)].map(Cell::from));
}
