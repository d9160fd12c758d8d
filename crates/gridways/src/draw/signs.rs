//! What a maze's rules add to its drawing: arrows for links and one-way cells, keys, doors, and a path
//! that jumps.

use gridways_core::internal::SizeExt;
use gridways_maze::internal::MazeExt;

use super::colour::Colour;
use super::drawing::{Drawing, GAP};
use crate::Cell;
use crate::maze::{Exits, Maze};

/// With more links than this, their lines would hide the maze, so only their ends are shown.
const MAX_LINK_LINES: usize = 500;

/// A larger maze has too few pixels a cell for the arrows of its one-way cells.
const MAX_SIDE_WITH_ARROWS: u32 = 150;

/// The length of an arrow's head, in cells.
const HEAD: f64 = 0.24;

type Point = [f64; 2];

/// A thin line through points of the drawing.
pub(super) struct Sign {
    pub(super) points: Vec<Point>,
    pub(super) colour: Colour,
}

fn along(from: Point, to: Point, share: f64) -> Point {
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
}

impl Drawing<'_> {
    /// The centre of the neighbour at this offset from `cell`, even if it lies off the board.
    fn beside(&self, cell: Cell, [down, right]: [i32; 2]) -> Point {
        // Measure the offset two rows and columns further in, where no coordinate can become negative.
        // An even shift keeps the parity that decides how hexagons are staggered.
        let inner = Cell::new(cell.row + 2, cell.col + 2);
        let next =
            Cell::new(inner.row.wrapping_add_signed(down), inner.col.wrapping_add_signed(right));
        let [own, inner, next] = [cell, inner, next].map(|cell| self.centre(cell));
        [0, 1].map(|axis| own[axis] + next[axis] - inner[axis])
    }

    /// An arrow's head at `tip`, for a line that comes from `tail`.
    fn head(&self, tail: Point, tip: Point, colour: Colour) -> Sign {
        let length = (tip[0] - tail[0]).hypot(tip[1] - tail[1]);
        let [down, right] =
            [0, 1].map(|axis| (tail[axis] - tip[axis]) / length * HEAD * f64::from(self.scale));
        let barb = |side: f64| [tip[0] + down + side * right, tip[1] + right - side * down];
        Sign { points: vec![barb(0.7), tip, barb(-0.7)], colour }
    }

    /// A shape around the centre of `cell`, from offsets in cells.
    fn figure(&self, cell: Cell, offsets: &[Point], colour: Colour) -> Sign {
        let centre = self.centre(cell);
        let point =
            |offset: &Point| [0, 1].map(|axis| centre[axis] + offset[axis] * f64::from(self.scale));
        Sign { points: offsets.iter().map(point).collect(), colour }
    }

    fn link(
        &self,
        [from, to]: [Cell; 2],
        is_one_way: bool,
        colour: Colour,
    ) -> impl Iterator<Item = Sign> {
        let (from, to) = (self.centre(from), self.centre(to));
        let back = (!is_one_way).then(|| self.head(to, from, colour));
        [Sign { points: vec![from, to], colour }, self.head(from, to, colour)]
            .into_iter()
            .chain(back)
    }

    /// Later ones are drawn on top.
    pub(super) fn signs(&self) -> Vec<Sign> {
        const KEY: [Point; 9] = [
            [0.0, -0.06],
            [-0.14, -0.2],
            [0.0, -0.34],
            [0.14, -0.2],
            [0.0, -0.06],
            [0.0, 0.32],
            [0.16, 0.32],
            [0.0, 0.32],
            [0.0, 0.16],
        ];
        const DOOR: [Point; 8] = [
            [-0.3, -0.3],
            [-0.3, 0.3],
            [0.3, 0.3],
            [-0.3, -0.3],
            [0.3, -0.3],
            [-0.3, 0.3],
            [0.3, 0.3],
            [0.3, -0.3],
        ];
        const DIAMOND: [Point; 5] = [[-0.3, 0.0], [0.0, 0.3], [0.3, 0.0], [0.0, -0.3], [-0.3, 0.0]];
        let Some(maze) = self.maze else { return Vec::new() };
        let is_legible = self.size().rows.max(self.size().cols) <= MAX_SIDE_WITH_ARROWS;
        let join = |pair: &[Cell; 2]| Sign {
            points: pair.map(|it| self.centre(it)).into(),
            colour: Colour::WALL,
        };
        let is_step = |[one, other]: &&[Cell; 2]| {
            is_legible && one.row.abs_diff(other.row).max(one.col.abs_diff(other.col)) <= 2
        };
        let mut signs = Vec::from_iter(self.joins.iter().filter(is_step).map(join));
        for (cell, exits) in one_way_cells(maze).filter(|_| is_legible) {
            for next in exits.offsets().map(|offset| self.beside(cell, offset)) {
                let centre = self.centre(cell);
                let share =
                    f64::from(self.scale) / (next[0] - centre[0]).hypot(next[1] - centre[1]);
                let behind = if exits.0.is_power_of_two() { -0.3 } else { 0.0 };
                let [tail, tip] = [behind, 0.36].map(|length| along(centre, next, length * share));
                signs.extend([
                    Sign { points: vec![tail, tip], colour: Colour::ONE_WAY },
                    self.head(tail, tip, Colour::ONE_WAY),
                ]);
            }
        }
        for (key, number) in maze.keys().iter().zip(0..) {
            signs.extend(
                key.cells.iter().map(|&cell| self.figure(cell, &KEY, Colour::of_key(number))),
            );
            signs.extend(
                key.doors.iter().map(|&cell| self.figure(cell, &DOOR, Colour::of_key(number))),
            );
        }
        if maze.links().nth(MAX_LINK_LINES).is_none() {
            signs.extend(
                maze.links()
                    .flat_map(|it| self.link([it.from, it.to], it.is_one_way, Colour::LINK)),
            );
        } else {
            let ends =
                std::collections::BTreeSet::from_iter(maze.links().flat_map(|it| [it.from, it.to]));
            signs.extend(ends.into_iter().map(|cell| self.figure(cell, &DIAMOND, Colour::LINK)));
        }
        signs.extend(self.jumps.iter().flat_map(|&ends| self.link(ends, true, Colour::PATH)));
        signs
    }

    /// The characters for the same cells in text, later ones on top.
    pub(super) fn text_signs(&self) -> impl Iterator<Item = (Cell, char)> {
        let arrow = |exits: Exits| match Vec::from_iter(exits.offsets())[..] {
            [[-1, 0]] => '^',
            [[1, 0]] => 'v',
            [[0, -1]] => '<',
            [[0, 1]] => '>',
            _ => '%',
        };
        let all = self.maze.into_iter().flat_map(move |maze| {
            let keys = maze.keys().iter().zip(('a'..='z').cycle()).flat_map(|(key, letter)| {
                let doors = key.doors.iter().map(move |&cell| (cell, letter.to_ascii_uppercase()));
                key.cells.iter().map(move |&cell| (cell, letter)).chain(doors)
            });
            let links = maze.links().flat_map(|link| [(link.from, 'O'), (link.to, 'O')]);
            one_way_cells(maze)
                .map(move |(cell, exits)| (cell, arrow(exits)))
                .chain(links)
                .chain(keys)
        });
        all.map(|(cell, symbol)| (self.place(cell), symbol))
    }

    /// Lays out a path on a maze whose steps may be links, cross an edge, or join hexagons.
    pub(super) fn follow(&mut self, maze: &Maze, path: &[Cell]) {
        let mut on_board = path.iter().copied().filter(|&cell| maze.size().contains(cell));
        let Some(mut from) = on_board.next() else { return };
        (self.points, self.steps) = (vec![self.centre(from)], vec![self.place(from)]);
        for waypoint in on_board {
            for (to, is_link) in maze.leg(from, waypoint).unwrap_or_else(|| vec![(waypoint, false)])
            {
                match across_edge(maze, from, to) {
                    _ if is_link => {
                        self.jumps.push([from, to]);
                        self.points.push(GAP);
                    }
                    Some(offset) => {
                        let half =
                            |cell, offset| along(self.centre(cell), self.beside(cell, offset), 0.5);
                        let ends = [half(from, offset), GAP, half(to, offset.map(|part| -part))];
                        self.points.extend(ends);
                    }
                    None if self.scale == 2 => {
                        self.steps.push(Cell::new(from.row + to.row, from.col + to.col))
                    }
                    None => {}
                }
                self.points.push(self.centre(to));
                self.steps.push(self.place(to));
                from = to;
            }
        }
    }
}

/// The open cells that lack some of their steps, each with the steps that it has.
fn one_way_cells(maze: &Maze) -> impl Iterator<Item = (Cell, Exits)> {
    let all = maze.exits().into_iter().flatten().zip(maze.size().iter());
    all.filter_map(|(exits, cell)| {
        let steps = maze.steps_at(cell).0;
        (steps & !exits.0 != 0 && maze.is_open(cell)).then_some((cell, Exits(steps & exits.0)))
    })
}

/// The offset of a step between two cells that crosses a joined edge, if no other step joins them.
fn across_edge(maze: &Maze, from: Cell, to: Cell) -> Option<[i32; 2]> {
    let (size, steps) = (maze.wrap().map(|_| maze.size())?, maze.steps_at(from));
    let gap =
        [(from.row, to.row), (from.col, to.col)].map(|(from, to)| i64::from(to) - i64::from(from));
    let fits = |offset: &[i32; 2]| {
        let sides = [size.rows, size.cols].map(i64::from);
        [0, 1].into_iter().all(|axis| (gap[axis] - i64::from(offset[axis])) % sides[axis] == 0)
    };
    let is_direct = steps.offsets().any(|offset| offset.map(i64::from) == gap);
    steps.offsets().find(fits).filter(|_| !is_direct)
}
