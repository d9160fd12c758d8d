//! Which cells are neighbours and how far apart cells are, whatever the walls.

use gridways_core::{Cell, Size, Wrap};

use super::direction::{self, KNIGHTS, LINK, OFFSETS};
use super::hex::{self, Hex};
use super::moves::Moves;

/// The geometry of a map.
///
/// A step has a *direction*, which says what it adds to the row and the column. It also has a
/// *course*, which stays the same along a straight line. On squares the two are the same. On
/// hexagons the course is the step's direction in axial coordinates.
#[derive(Clone, Copy)]
pub(crate) struct Lattice {
    pub(crate) size: Size,
    pub(crate) moves: Moves,
    pub(crate) hex: Option<Hex>,
    pub(crate) wrap: Option<Wrap>,
    /// A cell's height divided by its width.
    pub(crate) aspect: f64,
}

/// A straight line of steps that crosses no joined edge.
#[derive(Clone, Copy)]
pub(crate) struct Run {
    pub(crate) course: usize,
    pub(crate) steps: u32,
}

#[inline]
fn signed(cell: Cell) -> [i64; 2] {
    [cell.row, cell.col].map(i64::from)
}

impl Lattice {
    /// A bit for the direction of each step from `cell`.
    #[inline]
    pub(crate) fn steps(self, cell: Cell) -> u32 {
        match (self.hex, self.moves) {
            (Some(hex), _) => hex.steps(cell).into(),
            (None, Moves::Four) => 0x0F,
            (None, Moves::Eight(_)) => 0xFF,
            (None, Moves::Sixteen(_)) => 0xFF | KNIGHTS,
        }
    }

    /// Whether the last row touches the first, and whether the last column does.
    #[inline]
    pub(crate) fn joins(self) -> [bool; 2] {
        [self.wrap.is_some_and(Wrap::joins_rows), self.wrap.is_some_and(Wrap::joins_cols)]
    }

    /// The cell so many rows down and columns right of `cell`. `None` if that is off the map.
    #[inline(always)]
    pub(crate) fn shifted(self, cell: Cell, (down, right): (i32, i32)) -> Option<Cell> {
        let go = |at: u32, by: i32, count: u32, is_joined: bool| match at.wrapping_add_signed(by) {
            to if to < count => Some(to),
            _ => is_joined.then(|| (i64::from(at) + i64::from(by)).rem_euclid(count.into()) as u32),
        };
        let (Size { rows, cols }, joins) = (self.size, self.joins());
        Some(Cell::new(go(cell.row, down, rows, joins[0])?, go(cell.col, right, cols, joins[1])?))
    }

    #[inline(always)]
    pub(crate) fn neighbour(self, cell: Cell, dir: usize) -> Option<Cell> {
        self.shifted(cell, OFFSETS[dir])
    }

    /// Whether two steps from one cell can end at the same cell, because a joined axis is so short.
    #[inline]
    pub(crate) fn has_short_axis(self) -> bool {
        let joins = self.joins();
        joins[0] && self.size.rows < 5 || joins[1] && self.size.cols < 5
    }

    /// The length of a step, in cell widths.
    pub(crate) fn step_length(self, dir: usize) -> f64 {
        let (down, right) = OFFSETS[dir];
        match self.hex {
            Some(_) => 1.0,
            None => ((f64::from(down) * self.aspect).powi(2) + f64::from(right * right)).sqrt(),
        }
    }

    /// The course of the step in the direction `dir` from `cell`. That of a link is [`LINK`].
    #[inline]
    pub(crate) fn course(self, cell: Cell, dir: usize) -> usize {
        let Some(hex) = self.hex.filter(|_| dir != LINK) else { return dir };
        let ((down, right), [row, col]) = (OFFSETS[dir], signed(cell));
        let [from, to] = [[row, col], [row + i64::from(down), col + i64::from(right)]]
            .map(|it| hex.to_axial(it));
        direction::of_step((to[0] - from[0]) as i32, (to[1] - from[1]) as i32)
    }

    /// The angle of a course as it is drawn, in degrees anticlockwise from the right.
    pub(crate) fn angle(self, course: usize) -> f64 {
        let (down, right) = OFFSETS[course];
        let [down, right] = match self.hex {
            None => [down, right].map(f64::from),
            Some(hex) => {
                let [line, along] = hex.orient([down, right].map(f64::from));
                hex.orient([line * 0.75f64.sqrt(), along + line / 2.0])
            }
        };
        let degrees = libm::atan2(-down, right).to_degrees();
        (if (degrees - degrees.round()).abs() < 1e-9 { degrees.round() } else { degrees } + 360.0)
            % 360.0
    }

    /// The straight line from one cell to another, if there is one.
    #[inline]
    pub(crate) fn run(self, from: Cell, to: Cell) -> Option<Run> {
        let [from, to] =
            [from, to].map(|cell| self.hex.map_or(signed(cell), |hex| hex.to_axial(signed(cell))));
        let [down, right] = [to[0] - from[0], to[1] - from[1]];
        let (long, short) = (down.abs().max(right.abs()), down.abs().min(right.abs()));
        let steps = if short == 0 { long } else { short };
        let unit = |along: i64| along.signum() as i32 * (1 + i32::from(along.abs() > steps));
        let is_line = long > 0 && (long == steps || long == 2 * steps);
        let course = is_line.then(|| direction::of_offset(unit(down), unit(right)))?;
        let courses = self
            .hex
            .map_or(self.steps(Cell::default()), |_| Hex::Axial.steps(Cell::default()).into());
        (courses >> course & 1 == 1).then_some(Run { course, steps: steps as u32 })
    }

    /// The cells after `from` on a run.
    #[inline]
    pub(crate) fn cells(self, from: Cell, run: Run) -> impl Iterator<Item = Cell> {
        let (down, right) = OFFSETS[run.course];
        let [row, col] = self.hex.map_or(signed(from), |hex| hex.to_axial(signed(from)));
        (1..=i64::from(run.steps)).map(move |done| {
            let place = [row + done * i64::from(down), col + done * i64::from(right)];
            let [row, col] = self.hex.map_or(place, |hex| hex.to_table(place));
            Cell::new(row as u32, col as u32)
        })
    }

    /// The rows and the columns between two cells, by the shorter way round.
    #[inline(always)]
    pub(crate) fn gaps(self, one: Cell, other: Cell) -> [u32; 2] {
        let gap = |gap: u32, count: u32, is_joined: bool| {
            if is_joined { gap.min(count - gap) } else { gap }
        };
        let joins = self.joins();
        [
            gap(one.row.abs_diff(other.row), self.size.rows, joins[0]),
            gap(one.col.abs_diff(other.col), self.size.cols, joins[1]),
        ]
    }

    /// The least `norm` of the axial difference between two hexagons, by any way round.
    #[inline(always)]
    fn least_on_hexagons(
        self,
        hex: Hex,
        one: Cell,
        other: Cell,
        norm: impl Fn([i64; 2]) -> u64,
    ) -> u64 {
        let (from, [row, col]) = (hex.to_axial(signed(one)), signed(other));
        let to = |row: i64, col: i64| {
            let to = hex.to_axial([row, col]);
            norm([to[0] - from[0], to[1] - from[1]])
        };
        if self.wrap.is_none() {
            return to(row, col);
        }
        // The copy of `other` that lies on the opposite side of `one`.
        let beyond = |at: i64, own: u32, count: u32, is_joined: bool| {
            at - (at - i64::from(own)).signum() * i64::from(if is_joined { count } else { 0 })
        };
        let joins = self.joins();
        let (far_row, far_col) = (
            beyond(row, one.row, self.size.rows, joins[0]),
            beyond(col, one.col, self.size.cols, joins[1]),
        );
        if self.wrap != Some(Wrap::Both) {
            return to(row, col).min(to(far_row, far_col));
        }
        to(row, col).min(to(far_row, col)).min(to(row, far_col)).min(to(far_row, far_col))
    }

    /// The steps between two hexagons on a map without walls.
    #[inline(always)]
    pub(crate) fn hex_steps(self, hex: Hex, one: Cell, other: Cell) -> u64 {
        self.least_on_hexagons(hex, one, other, hex::steps_in)
    }

    /// The square of the straight-line distance between two cells, in cell widths.
    #[inline]
    pub(crate) fn squared_distance(self, one: Cell, other: Cell) -> f64 {
        let Some(hex) = self.hex else {
            let [rows, cols] = self.gaps(one, other).map(f64::from);
            return (rows * self.aspect).powi(2) + cols * cols;
        };
        let square = |[down, right]: [i64; 2]| (down * (down + right) + right * right) as u64;
        self.least_on_hexagons(hex, one, other, square) as f64
    }
}
