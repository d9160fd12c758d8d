//! Times searches under the rules for steps on one map: `shapes MAP RULE[,RULE...]`.
//!
//! The rules are `hex`, `wrap`, `links`, `one-way`, `heights`, `costs` and `diagonals`.

use std::error::Error;

use gridways::maze::{Costs, Exits, Hex, Link, Maze, Query, SolveOptions, Wrap};
use gridways::{Cell, Grid, Limits};
use gridways_bench::maps::{DIAGONAL, EIGHT, STRAIGHT, Scenario, even_sample, race, solve};
use gridways_bench::terrain::{hash, one_to_nine, open_cells};
use gridways_bench::timed;
use pathfinding::prelude::{astar, bfs, dijkstra};
use serde_json::json;

const MAX_CLIMB: f64 = 6.0;

struct Rules<'a>(Vec<&'a str>);

impl Rules<'_> {
    fn has(&self, rule: &str) -> bool {
        self.0.contains(&rule)
    }

    fn links(&self, plain: &Maze) -> Vec<Link> {
        let ends = Vec::from_iter(open_cells(plain).take(if self.has("links") { 200 } else { 0 }));
        ends.chunks(2).map(|pair| Link::new(pair[0], pair[1])).collect()
    }

    /// One cell in ten cannot be left upwards.
    fn bars_up(&self, cell: Cell) -> bool {
        self.has("one-way") && (hash(cell.row, cell.col) >> 30).is_multiple_of(10)
    }

    fn cost(&self, cell: Cell) -> f64 {
        if self.has("costs") { one_to_nine(cell.row / 16, cell.col / 16) } else { 1.0 }
    }

    fn height(&self, cell: Cell) -> f64 {
        if self.has("heights") { one_to_nine(cell.col / 4, cell.row / 4) } else { 0.0 }
    }

    fn apply(&self, plain: &Maze) -> Result<Maze, gridways::Error> {
        let mut maze = Maze::new(Grid::from_fn(plain.size(), |cell| plain.is_open(cell))?);
        if self.has("diagonals") {
            maze = maze.with_moves(EIGHT)?;
        }
        if self.has("costs") {
            maze = maze.with_costs(Costs::from_fn(plain.size(), |cell| self.cost(cell))?)?;
        }
        if self.has("hex") {
            maze = maze.with_hex(Hex::OddR)?;
        }
        if self.has("wrap") {
            maze = maze.with_wrap(Wrap::Cols)?;
        }
        if self.has("one-way") {
            let no_up: Exits = "D,L,R,DL,DR".parse()?;
            let exits =
                cells(plain).map(|cell| if self.bars_up(cell) { no_up } else { Exits::ALL });
            maze = maze.with_exits(exits.collect())?;
        }
        if self.has("heights") {
            let heights = cells(plain).map(|cell| self.height(cell)).collect();
            maze = maze.with_heights(heights)?.with_max_climb(MAX_CLIMB)?;
        }
        maze.with_links(&self.links(plain))
    }

    /// The steps out of an open cell, with their lengths.
    fn steps(&self, plain: &Maze, from: Cell) -> Vec<(Cell, u64)> {
        let mut offsets = vec![(0, 1), (0, -1), (1, 0), (-1, 0)];
        if self.has("hex") {
            let side = if from.row % 2 == 1 { 1 } else { -1 };
            offsets.extend([(1, side), (-1, side)]);
        } else if self.has("diagonals") {
            offsets.extend([(1, 1), (1, -1), (-1, 1), (-1, -1)]);
        }
        let open = |down: i32, right: i32| {
            let col = from.col as i32 + right;
            let col = if self.has("wrap") { col.rem_euclid(plain.size().cols as i32) } else { col };
            Some(Cell::new(from.row.wrapping_add_signed(down), col as u32))
                .filter(|&to| plain.is_open(to))
        };
        let step = |(down, right): (i32, i32)| {
            let (to, is_diagonal) =
                (open(down, right)?, down != 0 && right != 0 && !self.has("hex"));
            let is_barred = down < 0 && self.bars_up(from)
                || self.height(to) - self.height(from) > MAX_CLIMB
                || is_diagonal && open(down, 0).and(open(0, right)).is_none();
            (!is_barred)
                .then(|| (to, self.cost(to) as u64 * if is_diagonal { DIAGONAL } else { STRAIGHT }))
        };
        offsets.into_iter().filter_map(step).collect()
    }
}

fn cells(maze: &Maze) -> impl Iterator<Item = Cell> {
    let size = maze.size();
    (0..size.rows).flat_map(move |row| (0..size.cols).map(move |col| Cell::new(row, col)))
}

/// The `pathfinding` crate over adjacency lists in one array, which are made before it is timed.
struct Peer {
    cols: u32,
    firsts: Vec<u32>,
    edges: Vec<(u32, u32)>,
}

impl Peer {
    fn new(plain: &Maze, rules: &Rules) -> Self {
        let links = rules.links(plain);
        let mut peer = Self { cols: plain.size().cols, firsts: vec![0], edges: Vec::new() };
        for cell in cells(plain) {
            let mut steps = if plain.is_open(cell) { rules.steps(plain, cell) } else { Vec::new() };
            let both_ways =
                links.iter().flat_map(|link| [(link.from, link.to), (link.to, link.from)]);
            steps.extend(both_ways.filter(|link| link.0 == cell).map(|link| (link.1, STRAIGHT)));
            for (to, length) in steps {
                peer.edges.push((peer.node(to), length as u32));
            }
            peer.firsts.push(peer.edges.len() as u32);
        }
        peer
    }

    fn node(&self, cell: Cell) -> u32 {
        cell.row * self.cols + cell.col
    }

    fn successors(&self, node: u32) -> impl Iterator<Item = (u32, u64)> {
        let range = self.firsts[node as usize] as usize..self.firsts[node as usize + 1] as usize;
        self.edges[range].iter().map(|&(to, length)| (to, length.into()))
    }

    /// The steps between two of the hexagons on open ground.
    fn hex_steps(&self, one: u32, other: u32) -> u64 {
        let axial = |node: u32| {
            let (row, col) = ((node / self.cols) as i32, (node % self.cols) as i32);
            [row, col - row / 2, row + col - row / 2]
        };
        let gaps = axial(one).into_iter().zip(axial(other)).map(|(a, b)| a.abs_diff(b));
        gaps.fold(0, u32::max).into()
    }

    /// By A* on plain hexagons, by breadth-first search with links alone, and else by Dijkstra's algorithm.
    fn solve(&self, rules: &Rules, query: Query) -> Option<f64> {
        let (start, goal) = (self.node(query.from), self.node(query.to));
        let (successors, is_goal) =
            (|&node: &u32| self.successors(node), |&node: &u32| node == goal);
        let length = match rules.0[..] {
            ["hex"] => {
                astar(&start, successors, |&node| STRAIGHT * self.hex_steps(node, goal), is_goal)?.1
            }
            ["links"] => {
                let path = bfs(&start, |node| successors(node).map(|step| step.0), is_goal)?;
                STRAIGHT * (path.len() as u64 - 1)
            }
            _ => dijkstra(&start, successors, is_goal)?.1,
        };
        Some(length as f64 / STRAIGHT as f64)
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, path, rules] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: shapes MAP RULE[,RULE...]".into());
    };
    let (Scenario { maze: plain, queries, .. }, rules) =
        (Scenario::read(path)?, Rules(rules.split(',').collect()));
    let (maze, peer, auto) = (rules.apply(&plain)?, Peer::new(&plain, &rules), SolveOptions::new());
    let (kept, indexed, with_index) = (maze.clone(), maze.clone(), auto.clone().index(true));
    let (preparation, outcome) = timed(|| kept.prepare(&Limits::new().threads(1)));
    outcome?.answer()?;
    indexed.build_index(&Limits::new())?.answer()?;
    let fresh = |query| {
        let maze = maze.clone();
        timed(|| solve(&maze, query, &auto))
    };
    let times = race(
        &even_sample(&queries, 30),
        &[
            &fresh,
            &|query| timed(|| solve(&kept, query, &auto)),
            &|query| timed(|| solve(&indexed, query, &with_index)),
            &|query| timed(|| peer.solve(&rules, query)),
        ],
    );
    let figures = json!({
        "fresh": times[0].mean, "fresh_slowest": times[0].slowest,
        "prepared": times[1].mean, "prepared_slowest": times[1].slowest,
        "index": times[2].mean, "index_slowest": times[2].slowest,
        "peer": times[3].mean, "preparation": preparation,
    });
    println!("{figures}");
    Ok(())
}
