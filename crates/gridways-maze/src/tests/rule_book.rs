//! Random mixes of the rules, with what they mean written out a second time from the manual, and
//! Dijkstra's algorithm over that. It shares no code with the library.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use gridways_core::internal::{Random, SizeExt};

use crate::{
    Cell, Costs, CutCorners, Exits, Facing, Frame, Grid, Hex, Link, Maze, Moves, Size, Slope,
    StepCost, Walker, Wrap,
};

type Offset = (i32, i32);

/// In the order of the bits of [`Exits`].
#[rustfmt::skip]
const OFFSETS: [Offset; 16] = [
    (-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1),
    (-2, -1), (-2, 1), (2, -1), (2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2),
];

#[derive(Clone, Debug)]
pub(super) struct Book {
    pub(super) size: Size,
    pub(super) open: Vec<bool>,
    pub(super) costs: Option<Vec<f64>>,
    is_mean: bool,
    moves: usize,
    corners: CutCorners,
    pub(super) hex: Option<Hex>,
    wrap: Option<Wrap>,
    pub(super) links: Vec<Link>,
    exits: Option<Vec<Exits>>,
    heights: Vec<f64>,
    limits: [Option<f64>; 2],
    slope: Option<Slope>,
    cell_size: Option<[f64; 2]>,
    turn_cost: Option<f64>,
    facing: Option<Facing>,
    straight: Option<(u32, u32)>,
    slides: bool,
    breaks: u32,
    keys: Vec<(Cell, Cell)>,
    pub(super) all_keys: bool,
}

/// A cell, and all that the walker may have to remember there. Angles are in millionths of a degree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct State {
    pub(super) cell: Cell,
    turned_to: Option<i64>,
    /// The angle and the steps of the current straight run.
    run: Option<(i64, u32)>,
    is_at_start: bool,
    broken: u32,
    keys: u32,
}

/// The shortest paths to one state.
#[derive(Clone, Copy, Debug)]
pub(super) struct Best {
    pub(super) cost: f64,
    pub(super) count: u128,
}

pub(super) fn is_close(one: f64, other: f64) -> bool {
    one == other || (one - other).abs() <= 1e-9 * one.min(other).max(1.0)
}

fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    choices[random.below(choices.len() as u64) as usize]
}

impl Book {
    /// Each rule is present with a chance of one in `rarity`. Those of the walker need `has_walker`.
    pub(super) fn random(random: &mut Random, size: Size, rarity: u64, has_walker: bool) -> Self {
        let has = |random: &mut Random| random.below(rarity) == 0;
        let any = |random: &mut Random| size.cell(random.below(size.cells() as u64) as usize);
        let layouts = [Hex::OddR, Hex::EvenR, Hex::OddQ, Hex::EvenQ, Hex::Axial];
        let hex = (random.below(3) == 0).then(|| pick(random, &layouts));
        let is_even = hex.is_none_or(|hex| hex == Hex::Axial) || size.rows % 2 + size.cols % 2 == 0;
        let (percent, block) = (pick(random, &[60, 75, 90, 97, 100]), pick(random, &[1, 1, 3]));
        let coarse = Vec::from_iter(size.iter().map(|_| random.below(100) < percent));
        let terrain: &[f64] = pick(
            random,
            &[
                &[1.0, 2.0, 3.0][..],
                &[0.1, 0.2, 0.3, 2.5],
                &[0.0, 1.0, 1.0, 4.0],
                &[std::f64::consts::LN_2, 3.0],
            ],
        );
        let link_costs: &[f64] = pick(
            random,
            &[&[1.0][..], &[1.0, 3.0], &[0.0, 2.5], &[0.1, 0.2, 7.0], &[std::f64::consts::E]],
        );
        let link_count = if has(random) { 1 + random.below(8) } else { 0 };
        let link = |_| {
            let from = any(random);
            let near = Cell::new(
                (from.row + random.below(2) as u32) % size.rows,
                (from.col + random.below(4) as u32) % size.cols,
            );
            Link::new(from, if random.below(3) == 0 { near } else { any(random) })
                .cost(pick(random, link_costs))
                .one_way(random.below(3) == 0)
        };
        let links = (0..link_count).map(link).filter(|link| link.from != link.to).collect();
        let walker = |random: &mut Random| has_walker && random.below(3) == 0;
        let mut book = Self {
            size,
            open: size
                .iter()
                .map(|cell| coarse[size.index(Cell::new(cell.row / block, cell.col / block))])
                .collect(),
            costs: has(random).then(|| size.iter().map(|_| pick(random, terrain)).collect()),
            is_mean: random.below(2) == 0,
            moves: if has(random) { pick(random, &[8, 16]) } else { pick(random, &[4, 8]) },
            corners: pick(random, &[CutCorners::Never, CutCorners::One, CutCorners::Always]),
            hex,
            wrap: (has(random) && is_even)
                .then(|| pick(random, &[Wrap::Rows, Wrap::Cols, Wrap::Both])),
            links,
            exits: has(random).then(|| {
                size.iter()
                    .map(|_| {
                        if random.below(6) == 0 { Exits(random.bits() as u16) } else { Exits::ALL }
                    })
                    .collect()
            }),
            heights: size.iter().map(|_| random.below(4) as f64).collect(),
            limits: [(); 2]
                .map(|()| (has(random) && has(random)).then(|| pick(random, &[1.0, 2.0]))),
            slope: (hex.is_none() && has(random) && has(random))
                .then(|| pick(random, &[Slope::Tobler, Slope::Naismith])),
            cell_size: (hex.is_none() && has(random) && has(random)).then_some([10.0, 15.0]),
            turn_cost: walker(random).then(|| pick(random, &[1.0, 2.5, 1000.0])),
            facing: None,
            straight: walker(random).then(|| pick(random, &[(1, 1), (1, 3), (2, 3), (2, 100)])),
            slides: walker(random) && random.below(2) == 0,
            breaks: if walker(random) { 1 + random.below(2) as u32 } else { 0 },
            keys: Vec::new(),
            all_keys: false,
        };
        if book.slope.is_some() {
            (book.cell_size, book.breaks) = (book.cell_size.or(Some([10.0; 2])), 0);
        }
        if (book.turn_cost.is_some() || book.straight.is_some()) && random.below(2) == 0 {
            book.facing =
                Some(pick(random, &[Facing::Up, Facing::Down, Facing::Left, Facing::Right]));
        }
        if walker(random) && size.cells() >= 6 {
            let mut cells = Vec::from_iter(size.iter());
            random.shuffle(&mut cells);
            book.keys = cells
                .chunks(2)
                .take(1 + random.below(3) as usize)
                .map(|pair| (pair[0], pair[1]))
                .collect();
            book.all_keys = random.below(3) == 0;
        }
        book
    }

    /// A flat map of four moves, whose walker has a single rule.
    pub(super) fn with_one_rule(random: &mut Random, size: Size) -> Self {
        loop {
            let book = Self::random(random, size, 2, true);
            let book = Self {
                is_mean: false,
                moves: 4,
                hex: None,
                wrap: None,
                links: Vec::new(),
                exits: None,
                limits: [None; 2],
                slope: None,
                cell_size: None,
                ..book
            };
            if book.has_walker() && crate::search::one_rule::applies(book.maze().map()) {
                return book;
            }
        }
    }

    pub(super) fn maze(&self) -> Maze {
        let (size, must) = (self.size, Result::<Maze, crate::Error>::unwrap);
        let mut maze = Maze::new(Grid::from_fn(size, |cell| self.open[size.index(cell)]).unwrap());
        if let Some(costs) = &self.costs {
            maze = must(maze.with_costs(
                Costs::from_fn_keeping_zeros(size, |cell| costs[size.index(cell)]).unwrap(),
            ));
            maze = must(maze.with_step_cost(if self.is_mean {
                StepCost::Mean
            } else {
                StepCost::Entered
            }));
        }
        maze = must(match (self.hex, self.moves) {
            (Some(hex), _) => maze.with_hex(hex),
            (_, 4) => maze.with_moves(Moves::Four),
            (_, count) => maze.with_moves(Moves::new(count as u64, self.corners).unwrap()),
        });
        maze = must(
            self.wrap
                .into_iter()
                .try_fold(maze, Maze::with_wrap)
                .and_then(|maze| maze.with_links(&self.links)),
        );
        maze = must(self.exits.clone().into_iter().try_fold(maze, Maze::with_exits));
        if self.limits != [None; 2] || self.slope.is_some() {
            maze = must(maze.with_heights(self.heights.clone()));
        }
        maze = must(self.limits[0].into_iter().try_fold(maze, Maze::with_max_climb));
        maze = must(self.limits[1].into_iter().try_fold(maze, Maze::with_max_drop));
        maze = must(
            self.cell_size
                .map(|it| Frame::with_cell_size(it, [0.0; 3]).unwrap())
                .into_iter()
                .try_fold(maze, Maze::with_frame),
        );
        maze = must(self.slope.into_iter().try_fold(maze, Maze::with_slope));
        maze = must(
            self.keys.iter().try_fold(maze, |maze, &(key, door)| maze.with_key(&[key], &[door])),
        );
        let walker = Walker::new()
            .slide(self.slides)
            .break_walls(self.breaks.into())
            .all_keys(self.all_keys);
        let walker = self
            .facing
            .into_iter()
            .fold(self.turn_cost.into_iter().fold(walker, Walker::turn_cost), Walker::facing);
        must(
            maze.with_walker(
                self.straight
                    .into_iter()
                    .fold(walker, |it, (least, most)| it.straight(u64::from(least)..=most.into())),
            ),
        )
    }

    pub(super) fn has_walker(&self) -> bool {
        self.turn_cost.is_some()
            || self.straight.is_some()
            || self.slides
            || self.breaks > 0
            || !self.keys.is_empty()
    }

    /// Whether a move may cost nothing, or two that join the same cells may differ only in their course.
    pub(super) fn has_odd_ties(&self) -> bool {
        self.costs.as_ref().is_some_and(|costs| costs.contains(&0.0))
            || self.links.iter().any(|link| link.cost == 0.0)
    }

    /// Whether a step's direction is open to choice, because two of them join the same two cells.
    pub(super) fn has_short_axis(&self) -> bool {
        self.wrap.is_some() && self.size.rows.min(self.size.cols) < 5
    }

    pub(super) fn is_open(&self, cell: Cell) -> bool {
        self.open[self.size.index(cell)]
    }

    fn shifted(&self, cell: Cell, (down, right): Offset) -> Option<Cell> {
        let go = |at: u32, by: i32, count: u32, wraps: bool| {
            let to = at as i32 + by;
            (wraps || (0..count as i32).contains(&to)).then_some(to.rem_euclid(count as i32) as u32)
        };
        let [rows, cols] =
            [Wrap::Cols, Wrap::Rows].map(|other| self.wrap.is_some_and(|wrap| wrap != other));
        Some(Cell::new(
            go(cell.row, down, self.size.rows, rows)?,
            go(cell.col, right, self.size.cols, cols)?,
        ))
    }

    /// Where a cell is drawn: down, and right.
    fn centre(&self, row: i32, col: i32) -> (f64, f64) {
        let (down, right, half) =
            (f64::from(row), f64::from(col), |is_shifted: bool| if is_shifted { 0.5 } else { 0.0 });
        let height = 0.75f64.sqrt();
        match self.hex {
            None => (down, right),
            Some(Hex::Axial) => (down * height, right + down / 2.0),
            Some(hex @ (Hex::OddR | Hex::EvenR)) => {
                (down * height, right + half((row & 1 == 1) == (hex == Hex::OddR)))
            }
            Some(hex) => (down + half((col & 1 == 1) == (hex == Hex::OddQ)), right * height),
        }
    }

    /// The legal steps from a cell, each with its end, its cost and its angle. A cell `is_clear`
    /// unless it is a wall or a closed door.
    fn steps(&self, from: Cell, is_clear: impl Fn(Cell) -> bool) -> Vec<(Cell, f64, Option<i64>)> {
        let size = self.size;
        let cost = |cell| {
            self.costs
                .as_ref()
                .filter(|_| self.is_open(cell))
                .map_or(1.0, |costs| costs[size.index(cell)])
        };
        let step = |(bit, &(down, right)): (usize, &Offset)| {
            let (row, col) = (from.row as i32, from.col as i32);
            let (here, there) = (self.centre(row, col), self.centre(row + down, col + right));
            let (y, x) = (there.0 - here.0, there.1 - here.1);
            let exists =
                if self.hex.is_some() { is_close(y.hypot(x), 1.0) } else { bit < self.moves };
            let to = self.shifted(from, (down, right)).filter(|&to| exists && to != from)?;
            let passed = match (down.abs(), right.abs()) {
                (2, _) => vec![(down / 2, 0), (down / 2, right)],
                (_, 2) => vec![(0, right / 2), (down, right / 2)],
                (1, 1) if self.hex.is_none() => vec![(down, 0), (0, right)],
                _ => vec![],
            };
            let passed =
                Vec::from_iter(passed.into_iter().map(|by| self.shifted(from, by).unwrap()));
            let may_brush = if bit < 8 { self.corners as usize } else { 0 };
            let rise = self.heights[size.index(to)] - self.heights[size.index(from)];
            let is_legal = passed.iter().filter(|&&cell| !is_clear(cell)).count() <= may_brush
                && (is_clear(to) || self.breaks > 0 && !self.is_open(to))
                && self
                    .exits
                    .as_ref()
                    .is_none_or(|exits| exits[size.index(from)].0 >> bit & 1 == 1)
                && self.limits[0].is_none_or(|most| rise <= most)
                && self.limits[1].is_none_or(|most| -rise <= most);
            let terrain = match (self.is_mean && self.costs.is_some(), bit < 8) {
                (false, _) => cost(to),
                (true, true) => (cost(from) + cost(to)) / 2.0,
                (true, false) => (cost(from) + cost(to) + cost(passed[0]) + cost(passed[1])) / 4.0,
            };
            let [width, height] = self.cell_size.unwrap_or([1.0; 2]);
            let metres = (y * height).hypot(x * width);
            let paid = match self.slope {
                None => terrain * metres / width,
                Some(Slope::Tobler) => {
                    terrain * metres / (6.0 / 3.6 * (-3.5 * (rise / metres + 0.05).abs()).exp())
                }
                Some(_) => {
                    let vertical = if rise >= 0.0 {
                        6.0
                    } else if rise / metres < -0.2125 {
                        -1.9998
                    } else {
                        1.9998
                    };
                    0.72 * metres
                        + vertical * rise
                        + if self.costs.is_some() { terrain * metres } else { 0.0 }
                }
            };
            is_legal.then(|| {
                (
                    to,
                    paid,
                    Some(((-y).atan2(x).to_degrees() * 1e6).round().rem_euclid(360e6) as i64),
                )
            })
        };
        OFFSETS.iter().enumerate().filter_map(step).collect()
    }

    /// The steps and the links, and of several to one cell the cheapest.
    pub(super) fn moves(&self, from: Cell) -> Vec<(Cell, f64, Option<i64>)> {
        let both_ways = self.links.iter().flat_map(|&it| {
            [Some((it.from, it.to)), (!it.is_one_way).then_some((it.to, it.from))]
                .map(|ends| (ends, it.cost))
        });
        let links = both_ways.filter_map(|(ends, cost)| {
            ends.filter(|ends| ends.0 == from).map(|ends| (ends.1, cost, None))
        });
        let mut best = BTreeMap::<Cell, (Cell, f64, Option<i64>)>::new();
        for step in self
            .steps(from, |cell| self.is_open(cell))
            .into_iter()
            .chain(links.filter(|link| self.is_open(link.0) || self.breaks > 0))
        {
            if best.get(&step.0).is_none_or(|known| step.1 < known.1 && !is_close(step.1, known.1))
            {
                best.insert(step.0, step);
            }
        }
        best.into_values().collect()
    }

    fn key_at(&self, cell: Cell) -> u32 {
        self.keys.iter().position(|key| key.0 == cell).map_or(0, |kind| 1 << kind)
    }

    pub(super) fn start(&self, cell: Cell) -> State {
        let turned_to = self.facing.map(|facing| [90, 270, 180, 0][facing as usize] * 1_000_000);
        State {
            cell,
            turned_to,
            run: None,
            is_at_start: self.straight.is_some(),
            broken: 0,
            keys: self.key_at(cell),
        }
    }

    /// The moves that no door bars.
    fn unbarred(&self, state: State) -> Vec<(Cell, f64, Option<i64>)> {
        let is_locked = |cell| {
            self.keys
                .iter()
                .enumerate()
                .any(|(kind, key)| key.1 == cell && state.keys >> kind & 1 == 0)
        };
        let mut moves = self.moves(state.cell);
        if !self.keys.is_empty() {
            let steps = self.steps(state.cell, |cell| self.is_open(cell) && !is_locked(cell));
            moves.retain(|step| !is_locked(step.0) && (step.2.is_none() || steps.contains(step)));
        }
        moves
    }

    fn is_sliding(&self, state: State) -> bool {
        let goes_on = |step: &(Cell, f64, Option<i64>)| {
            step.2.is_some() && step.2 == state.run.map(|run| run.0) && self.is_open(step.0)
        };
        self.slides && self.unbarred(state).iter().any(goes_on)
    }

    fn has_run_enough(&self, state: State) -> bool {
        self.straight.zip(state.run).is_none_or(|((least, _), (_, steps))| steps >= least)
    }

    pub(super) fn can_stop(&self, state: State) -> bool {
        !self.is_sliding(state)
            && self.has_run_enough(state)
            && (!self.all_keys || state.keys.count_ones() as usize == self.keys.len())
    }

    pub(super) fn successors(&self, state: State) -> Vec<(State, f64)> {
        let between =
            |one: i64, other: i64| (one - other).abs().min(360_000_000 - (one - other).abs());
        let is_sliding = self.is_sliding(state);
        let next = |(cell, cost, angle): (Cell, f64, Option<i64>)| {
            let goes_on = angle.is_some() && angle == state.run.map(|run| run.0);
            let before = if state.is_at_start {
                self.start(state.cell).turned_to
            } else {
                state.run.map(|run| run.0)
            };
            let turns_back = before
                .zip(angle)
                .is_some_and(|(before, angle)| between(before, angle) == 180_000_000);
            let steps = 1 + state.run.filter(|_| goes_on).map_or(0, |run| run.1);
            let keeps_straight = self.straight.is_none_or(|(_, most)| {
                steps <= most && !turns_back && (goes_on || self.has_run_enough(state))
            });
            let broken = state.broken + u32::from(!self.is_open(cell));
            let turn =
                state.turned_to.zip(angle).map_or(0, |(before, angle)| between(before, angle));
            let counted =
                self.straight.map_or(1, |(least, most)| if most >= 100 { least } else { most });
            let next = State {
                cell,
                turned_to: angle.or(state.turned_to).filter(|_| self.turn_cost.is_some()),
                run: angle
                    .filter(|_| self.slides || self.straight.is_some())
                    .map(|angle| (angle, steps.min(counted))),
                is_at_start: false,
                broken,
                keys: state.keys | self.key_at(cell),
            };
            (keeps_straight && (goes_on || !is_sliding) && broken <= self.breaks)
                .then(|| (next, cost + self.turn_cost.unwrap_or(0.0) * turn as f64 / 90e6))
        };
        self.unbarred(state).into_iter().filter_map(next).collect()
    }

    /// Whether turns have angles that this book rounds by more than [`is_close`] allows.
    pub(super) fn has_rounded_turns(&self) -> bool {
        self.turn_cost.is_some() && self.hex.is_none() && self.moves == 16
    }

    /// Dijkstra's algorithm. The counts are right unless the book [has odd ties](Self::has_odd_ties).
    pub(super) fn search(&self, starts: &[Cell]) -> BTreeMap<State, Best> {
        let open = starts.iter().filter(|&&cell| self.is_open(cell));
        let mut known =
            BTreeMap::from_iter(open.map(|&cell| (self.start(cell), Best { cost: 0.0, count: 1 })));
        let mut heap = BinaryHeap::from_iter(known.keys().map(|&state| Reverse((0, state))));
        while let Some(Reverse((bits, state))) = heap.pop() {
            let here = known[&state];
            for (next, step) in
                if bits == here.cost.to_bits() { self.successors(state) } else { Vec::new() }
            {
                let (cost, best) = (
                    here.cost + step,
                    known.entry(next).or_insert(Best { cost: f64::INFINITY, count: 0 }),
                );
                if (cost - best.cost).abs() <= 1e-13 * cost {
                    best.count = best.count.saturating_add(here.count);
                } else if cost < best.cost {
                    *best = Best { cost, count: here.count };
                    heap.push(Reverse((cost.to_bits(), next)));
                }
            }
        }
        known
    }

    /// The least cost at which the walker can stop at each cell.
    pub(super) fn field(&self, starts: &[Cell]) -> Vec<f64> {
        let mut costs = vec![f64::INFINITY; self.size.cells()];
        for (state, best) in
            self.search(starts).into_iter().filter(|(state, _)| self.can_stop(*state))
        {
            costs[self.size.index(state.cell)] = best.cost.min(costs[self.size.index(state.cell)]);
        }
        costs
    }

    /// The cost of a path of cells, if it is legal and may end where it does.
    pub(super) fn cost_of(&self, path: &[Cell]) -> Option<f64> {
        let step = |(state, sum): (State, f64), &cell: &Cell| {
            self.successors(state)
                .into_iter()
                .find(|next| next.0.cell == cell)
                .map(|(next, cost)| (next, sum + cost))
        };
        let (last, cost) = path[1..].iter().try_fold((self.start(path[0]), 0.0), step)?;
        (self.is_open(path[0]) && self.can_stop(last)).then_some(cost)
    }
}
