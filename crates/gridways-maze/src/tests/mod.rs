//! Every search is held to the plain one in `textbook`, under every rule.

use gridways_core::internal::{GridExt, SizeExt};

use crate::internal::MazeExt;
mod adjusting;
mod any_angle;
mod bodies;
mod counting;
mod free_cells;
mod judging;
mod limits;
mod preparing;
mod reaching;
mod rule_book;
mod ruled;
mod solving;
mod terrain;
mod textbook;
mod tiled_fields;

use gridways_core::internal::Random;
use gridways_core::internal::testing::random_grid;

use crate::{Cell, Costs, CutCorners, Grid, Maze, Moves, Size, StepCost};

pub(crate) const RULES: [Moves; 4] = [
    Moves::Four,
    Moves::Eight(CutCorners::Never),
    Moves::Eight(CutCorners::One),
    Moves::Eight(CutCorners::Always),
];

fn random_cell(maze: &Maze, random: &mut Random) -> Cell {
    maze.size().cell(random.below(maze.size().cells() as u64) as usize)
}

/// Scattered walls or blocks of them, at sizes on both sides of a word of bits.
fn random_walls(random: &mut Random) -> Grid {
    let mut side = |most| 1 + random.below(most) as u32;
    let sizes = [
        (side(6), side(6)),
        (side(24), side(24)),
        (side(9), 58 + side(80)),
        (58 + side(80), side(9)),
    ];
    let (rows, cols) = sizes[random.below(4) as usize];
    let percent = [55, 70, 85, 95, 99, 100][random.below(6) as usize];
    let block = [1, 1, 2, 3][random.below(4) as usize];
    let coarse = random_grid(rows, cols, percent, random.bits());
    let is_open = |cell: Cell| coarse.is_open(Cell::new(cell.row / block, cell.col / block));
    Grid::from_fn(Size::new(rows, cols), is_open).unwrap()
}

/// Any kind of maze, with a start and one goal or many.
fn random_maze(random: &mut Random) -> Maze {
    let (mut grid, moves) = (random_walls(random), RULES[random.below(4) as usize]);
    let size = grid.size();
    let maze = match random.below(8) {
        0 if size.rows % 2 == 1 && size.cols % 2 == 1 => {
            for cell in size.iter().filter(|cell| cell.row % 2 == cell.col % 2) {
                grid.set(cell, cell.row % 2 == 0);
            }
            Maze::from_thin_walls(grid)
        }
        1..=3 => {
            let (least, spread, decimals) =
                [(1, 2, 0), (1, 9, 0), (5, 40, 1), (1, 100_000, 2), (1 << 33, 1 << 34, 9)]
                    [random.below(5) as usize];
            let cost = |cell| u64::from(grid.is_open(cell)) * (least + random.below(spread));
            let costs = Costs::new(size, size.iter().map(cost).collect(), decimals).unwrap();
            Maze::from_costs(costs).unwrap().with_moves(moves).unwrap()
        }
        _ => Maze::new(grid).with_moves(moves).unwrap(),
    };
    with_random_ends(with_random_pricing(maze, random), random)
}

fn with_random_pricing(mut maze: Maze, random: &mut Random) -> Maze {
    if maze.has_costs() && random.below(3) == 0 {
        maze = maze.with_step_cost(StepCost::Mean).unwrap();
    }
    if maze.moves() != Moves::Four && random.below(5) == 0 {
        maze = maze.with_diagonal([1.0, 1.4, 1.5, 2.0][random.below(4) as usize]).unwrap();
    }
    maze
}

fn with_random_ends(maze: Maze, random: &mut Random) -> Maze {
    let goals = [1, 1, 1, 1, 2, 5, 30][random.below(7) as usize];
    let goals = (0..goals).map(|_| random_cell(&maze, random)).collect();
    let start = random_cell(&maze, random);
    maze.with_start(start).unwrap().with_goals(goals).unwrap()
}

/// Runs `test` on the same random mazes every time. A failure prints its seed.
fn for_mazes(count: u64, test: impl Fn(Maze, &mut Random)) {
    for seed in 0..count {
        println!("seed {seed}");
        let random = &mut Random::new(seed);
        test(random_maze(random), random);
    }
}
