//! Finds the corners that a point sees along lines tangent to their walls, by shadow casting row by
//! row.
//!
//! A *cone* is the set of rays between two slopes. Each run of open cells in the next row lets a
//! narrower cone through, and the corners to report are exactly those that narrow a cone. A cone of
//! zero width is dropped: its ray has grazed a corner, and A* continues from that corner.

use gridways_core::Size;

use super::point::{Corner, Point};
use crate::graph::PaddedGrid;

/// Answers visibility queries. It holds the map both by rows and by columns.
#[derive(Clone, Copy)]
pub(crate) struct Sight<'a> {
    views: [View<'a>; 2],
}

#[derive(Clone, Copy)]
struct View<'a> {
    grid: &'a PaddedGrid,
    size: Size,
    is_transposed: bool,
}

/// A ray that goes `across` sideways while it goes `along` in the direction of the sweep, in half
/// cells.
#[derive(Clone, Copy)]
struct Slope {
    across: i64,
    along: i64,
}

impl Slope {
    #[inline(always)]
    fn is_left_of(self, other: Self) -> bool {
        self.across * other.along < other.across * self.along
    }
}

#[derive(Clone, Copy)]
pub(super) struct Cone {
    left: Slope,
    right: Slope,
    /// The next row that the cone crosses. `far` is the distance from the apex to that row's far
    /// side, in half cells.
    row: i64,
    far: i64,
}

impl<'a> Sight<'a> {
    pub(crate) fn new(size: Size, rows: &'a PaddedGrid, columns: &'a PaddedGrid) -> Self {
        let turned =
            View { grid: columns, size: Size::new(size.cols, size.rows), is_transposed: true };
        Self { views: [View { grid: rows, size, is_transposed: false }, turned] }
    }

    /// The corners on the line between `row` and the row above it, from left to right.
    pub(crate) fn corners_above(self, row: u32) -> impl Iterator<Item = Point> + 'a {
        let (view, row) = (self.views[0], i64::from(row));
        let next = move |&col: &i64| {
            Some(view.next_change(row, col, 1)).filter(|&col| col < view.size.cols.into())
        };
        let changes = std::iter::successors(Some(0), next);
        changes.filter_map(move |col| Some(view.corner(row, col)?.at))
    }

    /// The [`Corner`] at `at`, which must be one of [the corners](Self::corners_above).
    pub(super) fn corner(self, at: Point) -> Corner {
        self.views[0].corner(at.y / 2, at.x / 2).unwrap_or_default()
    }

    /// Calls `found` with each corner that `end` sees. `end` is the centre or the top left corner
    /// of an open cell.
    pub(super) fn all_around(
        self,
        end: Point,
        cones: &mut Vec<Cone>,
        mut found: impl FnMut(Corner),
    ) {
        let (view, row, col) = (self.views[0], end.y / 2, end.x / 2);
        let whole = [-1, 1].map(|across| Slope { across, along: 0 });
        view.sweep(end, 1, [row, col], whole, cones, &mut found);
        if end.x % 2 == 1 {
            return view.sweep(end, -1, [row, col], whole, cones, &mut found);
        }
        view.look_along(row, col, 1).into_iter().for_each(&mut found);
        let [above, left, across] =
            [[1, 0], [0, 1], [1, 1]].map(|[up, back]| view.is_open(row - up, col - back));
        if left || above && across {
            view.look_along(row, col, -1).into_iter().for_each(&mut found);
        }
        if above || left && across {
            view.sweep(end, -1, [row - 1, col - i64::from(!above)], whole, cones, &mut found);
        }
    }

    /// Calls `found` with each corner that a taut path can go to after passing `corner` with this
    /// `heading`.
    #[inline]
    pub(super) fn around(
        self,
        corner: Corner,
        heading: Point,
        cones: &mut Vec<Cone>,
        mut found: impl FnMut(Corner),
    ) {
        // Rows run along the face that the path turns towards.
        let view = self.views[usize::from(!corner.wraps_horizontal(heading))];
        let [root, wall, heading] =
            [corner.at, corner.wall, heading].map(|it| it.transposed(view.is_transposed));
        let (row, col) = (root.y / 2, root.x / 2);
        view.look_along(row, col, wall.x).into_iter().for_each(&mut found);
        if heading.y != 0 {
            let straight_on = Slope { across: heading.x, along: heading.y.abs() };
            let face = Slope { across: wall.x, along: 0 };
            let slopes = if wall.x > 0 { [straight_on, face] } else { [face, straight_on] };
            view.sweep(
                root,
                -wall.y,
                [row - i64::from(wall.y > 0), col],
                slopes,
                cones,
                &mut found,
            );
        }
    }
}

impl View<'_> {
    /// The row and the column may be one off the map.
    #[inline(always)]
    fn place(self, row: i64, col: i64) -> usize {
        ((row + 1) * self.grid.stride() as i64 + 64 + col) as usize
    }

    #[inline(always)]
    fn is_open(self, row: i64, col: i64) -> bool {
        self.grid.get(self.place(row, col))
    }

    /// The corner at the top left of a cell, if there is one, in the untransposed map's
    /// coordinates.
    #[inline(always)]
    fn corner(self, row: i64, col: i64) -> Option<Corner> {
        let pair = |row| self.grid.window(self.place(row, col - 1)) & 3;
        let walls = (pair(row - 1) | pair(row) << 2) ^ 15;
        walls.is_power_of_two().then(|| {
            let dir = |is_after: bool| if is_after { 1 } else { -1 };
            let wall = Point { y: dir(walls >= 4), x: dir(walls & 10 != 0) };
            let [at, wall] = [Point { y: 2 * row, x: 2 * col }, wall]
                .map(|it| it.transposed(self.is_transposed));
            Corner { at, wall }
        })
    }

    /// From the top left of a cell, the next column where this row or the one above changes between
    /// open and wall. `dir` is 1 to go right and −1 to go left.
    #[inline]
    fn next_change(self, row: i64, col: i64, dir: i64) -> i64 {
        let most = if dir > 0 { i64::from(self.size.cols) - col } else { col } as usize;
        let places = [row - 1, row].map(|row| self.place(row, col));
        col + dir * self.grid.steps_unchanged(places, dir > 0, most) as i64
    }

    /// The first corner on the top edge of `row`, going from `col` in the direction `dir`.
    #[inline]
    fn look_along(self, row: i64, col: i64, dir: i64) -> Option<Corner> {
        self.corner(row, self.next_change(row, col, dir))
    }

    /// Casts a cone from `root` through the open cell `first`: down the map if `dir` is 1, and up
    /// if it is −1.
    #[inline]
    fn sweep(
        self,
        root: Point,
        dir: i64,
        first: [i64; 2],
        [left, right]: [Slope; 2],
        cones: &mut Vec<Cone>,
        found: &mut impl FnMut(Corner),
    ) {
        let ([row, col], grid) = (first, self.grid);
        let steps = |forward| grid.steps_to_wall(self.place(row, col), forward) as i64;
        let sweep = Sweep { view: self, root, dir };
        let cone = Cone { left, right, row, far: 2 - root.y % 2 };
        cones.clear();
        sweep.cross(cone, [col + 1 - steps(false), col + steps(true)], cones, found);
        while let Some(cone) = cones.pop() {
            sweep.follow(cone, cones, found);
        }
    }
}

#[derive(Clone, Copy)]
struct Sweep<'a> {
    view: View<'a>,
    root: Point,
    dir: i64,
}

impl Sweep<'_> {
    /// Advances a cone to the first row where it may meet a wall, and splits it across that row.
    #[inline(always)]
    fn follow(self, mut cone: Cone, cones: &mut Vec<Cone>, found: &mut impl FnMut(Corner)) {
        // Fixed-point arithmetic only picks the cells to look at. It rounds outwards, by far less
        // than a cell.
        const ONE: i64 = 1 << 24;
        let (view, grid) = (self.view, self.view.grid);
        let side = |slope: Slope, outwards: i64| {
            let per_row = slope.across * ONE / slope.along + outwards;
            (self.root.x * ONE / 2 + per_row * (cone.far - 2) / 2 + 2 * outwards, per_row)
        };
        let ((mut left, left_step), (mut right, right_step)) =
            (side(cone.left, -1), side(cone.right, 1));
        let cells = |left: i64, right: i64| {
            [(left >> ONE.ilog2()).max(-1), (right >> ONE.ilog2()).min(view.size.cols.into()) + 1]
        };
        let [first, end] = loop {
            let [first, end] = cells(left + left_step.min(0), right + right_step.max(0));
            let places = view.place(cone.row, first)..view.place(cone.row, end);
            if grid.first(false, places.clone()) < places.end {
                break [first, end];
            }
            (left, right) = (left + left_step, right + right_step);
            (cone.row, cone.far) = (cone.row + self.dir, cone.far + 2);
        };
        let origin = view.place(cone.row, 0) as i64;
        let find = |is_open, from: i64, to: i64| {
            grid.first(is_open, (origin + from) as usize..(origin + to) as usize) as i64 - origin
        };
        // Only the runs that the cone enters count. A run may be clipped here, but only outside the
        // cone.
        let [near, near_end] = cells(left, right);
        let mut start = find(true, near, near_end);
        if start == near {
            start = (near + 1 - grid.steps_to_wall(view.place(cone.row, near), false) as i64)
                .max(first);
        }
        while start < near_end {
            let stop = find(false, start.max(near), end);
            self.cross(cone, [start, stop], cones, found);
            start = find(true, stop, near_end);
        }
    }

    /// Narrows a cone to one `run` of open cells in its row, and reports the corners that it sees
    /// at the run's ends.
    #[inline(always)]
    fn cross(
        self,
        cone: Cone,
        run: [i64; 2],
        cones: &mut Vec<Cone>,
        found: &mut impl FnMut(Corner),
    ) {
        let Cone { row, far, .. } = cone;
        let ([start, stop], near) = (run.map(|col| 2 * col - self.root.x), far - 2);
        let low = Slope { across: start, along: if start > 0 { near } else { far } };
        let high = Slope { across: stop, along: if stop < 0 { near } else { far } };
        let left = if cone.left.is_left_of(low) { low } else { cone.left };
        let right = if high.is_left_of(cone.right) { high } else { cone.right };
        let is_within =
            |slope: Slope, left, right: Slope| !slope.is_left_of(left) && !right.is_left_of(slope);
        let mut report = |is_far: bool, col| {
            let line = row + i64::from(is_far == (self.dir > 0));
            self.view.corner(line, col).into_iter().for_each(&mut *found);
        };
        for (across, col, is_facing) in [(start, run[0], start >= 0), (stop, run[1], stop <= 0)] {
            if is_facing
                && near > 0
                && is_within(Slope { across, along: near }, cone.left, cone.right)
            {
                report(false, col);
            }
        }
        // A ray that only touches the run has grazed a corner, or met two walls that touch.
        let [first, last] = [start, stop].map(|across| Slope { across, along: near });
        if near > 0 && !(cone.left.is_left_of(last) && first.is_left_of(cone.right)) {
            return;
        }
        if start <= 0 && is_within(low, cone.left, right) {
            report(true, run[0]);
        }
        if stop >= 0 && is_within(high, left, cone.right) {
            report(true, run[1]);
        }
        if left.is_left_of(right) {
            cones.push(Cone { left, right, row: row + self.dir, far: far + 2 });
        }
    }
}
