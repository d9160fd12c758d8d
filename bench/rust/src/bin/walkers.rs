//! Times one question about a walker with a state, on a fresh maze of 512x512:
//! `walkers turns|straight|slide|break-walls|keys`.

use std::error::Error;

use gridways::maze::{
    self, Costs, Facing, GenerateOptions, Kind, Maze, Query, SolveOptions, Walker,
};
use gridways::{Cell, Grid, Limits, Size};
use gridways_bench::maps::{race, solve};
use gridways_bench::terrain::{hash, one_to_nine, open_cells};
use gridways_bench::timed;
use pathfinding::prelude::astar;
use serde_json::{Value, json};

const SIZE: Size = Size::new(512, 512);
const WIDTH: i32 = SIZE.cols as i32 + 2;
/// Right, up, left and down.
const STEPS: [i32; 4] = [1, -WIDTH, -1, WIDTH];

/// A cell's place in the peer's array, and the walker's state.
type Node = (i32, u32);

fn place(cell: Cell) -> i32 {
    (cell.row as i32 + 1) * WIDTH + cell.col as i32 + 1
}

/// The cost of each cell in an array with a border: 0 for a wall, and `None` off the map.
struct Ground(Vec<Option<u8>>);

impl Ground {
    fn new(maze: &Maze) -> Self {
        let cell = |at: i32| Cell::new((at / WIDTH - 1) as u32, (at % WIDTH - 1) as u32);
        let cost = |cell| SIZE.contains(cell).then(|| maze.cost(cell).unwrap_or(0.0) as u8);
        Self((0..WIDTH * WIDTH).map(cell).map(cost).collect())
    }

    fn cost(&self, at: i32) -> Option<u32> {
        self.0[at as usize].filter(|&cost| cost > 0).map(u32::from)
    }
}

/// Races the `pathfinding` crate's A* over the states that `step` gives for each heading. Its
/// estimate is the Manhattan distance.
fn compare(
    name: &str,
    maze: &Maze,
    step: impl Fn(Node, u32) -> Option<(Node, u32)>,
    can_stop: impl Fn(Node) -> bool,
) -> Value {
    let peer = |query: Query| {
        let (goal, step) = (place(query.to), &step);
        let estimate = |&(at, _): &Node| {
            (at / WIDTH).abs_diff(goal / WIDTH) + (at % WIDTH).abs_diff(goal % WIDTH)
        };
        let successors = |&node: &Node| (0..4).filter_map(move |heading| step(node, heading));
        let found = astar(&(place(query.from), 0), successors, estimate, |&node| {
            node.0 == goal && can_stop(node)
        });
        found.map(|(_, cost)| f64::from(cost))
    };
    // On ice and among many walls, most pairs have no path, and some have none from the first step.
    let ends = Vec::from_iter(open_cells(maze).take(400));
    let pairs = ends.chunks(2).map(|pair| Query::new(pair[0], pair[1]));
    let is_solvable = |&query: &Query| solve(maze, query, &SolveOptions::new()).is_some();
    let queries = Vec::from_iter(pairs.filter(is_solvable).take(8));
    let ours = |query| {
        let maze = maze.clone();
        timed(|| solve(&maze, query, &SolveOptions::new()))
    };
    let times = race(&queries, &[&ours, &|query| timed(|| peer(query))]);
    json!({"name": name, "ours": times[0].mean, "slowest": times[0].slowest, "peer": times[1].mean})
}

fn scattered(percent: u64) -> Result<Maze, gridways::Error> {
    Ok(Maze::new(Grid::from_fn(SIZE, |cell| (hash(cell.row, cell.col) >> 20) % 100 >= percent)?))
}

/// The state is the heading.
fn turns(name: &str, maze: Maze) -> Result<Value, gridways::Error> {
    let ground = Ground::new(&maze);
    let step = |(at, facing): Node, heading: u32| {
        let (to, quarters) =
            (at + STEPS[heading as usize], [0, 1, 2, 1][(heading + 4 - facing) as usize % 4]);
        Some(((to, heading), ground.cost(to)? + 1000 * quarters))
    };
    Ok(compare(
        name,
        &maze.with_walker(Walker::new().turn_cost(1000.0).facing(Facing::Right))?,
        step,
        |_| true,
    ))
}

/// The state is 4 times the length of the run, plus its heading.
fn straight(least: u32, most: u32) -> Result<Value, gridways::Error> {
    let maze = Maze::from_costs(Costs::from_fn(SIZE, |cell| one_to_nine(cell.row, cell.col))?)?;
    let ground = Ground::new(&maze);
    let step = |(at, state): Node, heading: u32| {
        let (to, run, facing) = (at + STEPS[heading as usize], state / 4, state % 4);
        let goes_on = run > 0 && heading == facing;
        let is_legal =
            if goes_on { run < most } else { run == 0 || run >= least && heading != facing ^ 2 };
        let state = if goes_on { state + 4 } else { 4 + heading };
        is_legal.then(|| Some(((to, state), ground.cost(to)?)))?
    };
    let maze = maze.with_walker(Walker::new().straight(u64::from(least)..=most.into()))?;
    Ok(compare(
        &format!("`--straight {least}..{most}`, costs from 1 to 9"),
        &maze,
        step,
        |(_, state)| state / 4 >= least,
    ))
}

/// The state is the heading plus 1.
fn slide() -> Result<Value, gridways::Error> {
    let maze = scattered(15)?;
    let ground = Ground::new(&maze);
    let can_stop =
        |(at, state): Node| state == 0 || ground.cost(at + STEPS[state as usize - 1]).is_none();
    let step = |node @ (at, state): Node, heading: u32| {
        let to = at + STEPS[heading as usize];
        (state == heading + 1 || can_stop(node))
            .then(|| Some(((to, heading + 1), ground.cost(to)?)))?
    };
    Ok(compare(
        "`--slide`, 15% walls",
        &maze.with_walker(Walker::new().slide(true))?,
        step,
        can_stop,
    ))
}

/// The state is the number of walls entered.
fn break_walls() -> Result<Value, gridways::Error> {
    let maze = scattered(38)?;
    let ground = Ground::new(&maze);
    let step = |(at, broken): Node, heading: u32| {
        let to = at + STEPS[heading as usize];
        let broken = broken + u32::from(ground.0[to as usize]? == 0);
        (broken <= 5).then_some(((to, broken), 1))
    };
    Ok(compare(
        "`--break-walls 5`, 38% walls",
        &maze.with_walker(Walker::new().break_walls(5))?,
        step,
        |_| true,
    ))
}

/// The state has a bit for each key. Each key opens a row of doors across the whole map.
fn keys(needs_all: bool) -> Result<Value, gridways::Error> {
    let mut maze = scattered(20)?;
    let (ground, mut marks) = (Ground::new(&maze), vec![(0, 0); (WIDTH * WIDTH) as usize]);
    let spots = Vec::from_iter(open_cells(&maze).skip(1000).take(400));
    for kind in 0..4 {
        let row = 100 * (kind + 1);
        let doors = Vec::from_iter(
            (0..SIZE.cols).map(|col| Cell::new(row, col)).filter(|&cell| maze.is_open(cell)),
        );
        let near = |range: std::ops::Range<u32>| {
            spots.iter().copied().find(|cell| range.contains(&cell.row))
        };
        let cells =
            Vec::from_iter([near(row - 40..row), near(row + 1..row + 40)].into_iter().flatten());
        cells.iter().for_each(|&cell| marks[place(cell) as usize].0 = 1u8 << kind);
        doors.iter().for_each(|&cell| marks[place(cell) as usize].1 = 1u8 << kind);
        maze = maze.with_key(&cells, &doors)?;
    }
    let step = |(at, held): Node, heading: u32| {
        let to = at + STEPS[heading as usize];
        let (key, door) = marks[to as usize];
        (u32::from(door) & !held == 0)
            .then(|| Some(((to, held | u32::from(key)), ground.cost(to)?)))?
    };
    let name = if needs_all { "`--all-keys`, the same" } else { "`--key`, four kinds, 20% walls" };
    Ok(compare(name, &maze.with_walker(Walker::new().all_keys(needs_all))?, step, |(_, held)| {
        !needs_all || held == 15
    }))
}

fn main() -> Result<(), Box<dyn Error>> {
    let braid =
        || maze::generate(&GenerateOptions::new().size(SIZE).kind(Kind::Braid), &Limits::new());
    let rows = match std::env::args().nth(1).as_deref() {
        Some("turns") => vec![
            turns("`--turn-cost 1000`, a braided maze", braid()?.answer()?.into_maze()?)?,
            turns("`--turn-cost 1000`, 20% walls", scattered(20)?)?,
        ],
        Some("straight") => vec![straight(1, 3)?, straight(4, 10)?],
        Some("slide") => vec![slide()?],
        Some("break-walls") => vec![break_walls()?],
        Some("keys") => vec![keys(false)?, keys(true)?],
        _ => return Err("usage: walkers turns|straight|slide|break-walls|keys".into()),
    };
    println!("{}", json!(rows));
    Ok(())
}
