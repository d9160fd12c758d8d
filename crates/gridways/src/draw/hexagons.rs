//! The geometry of hexagons in a drawing. Neighbours' centres are 1 apart.

use crate::maze::Hex;
use crate::{Cell, Size};

/// From a hexagon's centre to a corner: 1/√3.
const RADIUS: f64 = 0.577_350_269_189_625_8;

/// The corners, as rows down and columns right of the centre.
pub(super) fn corners(hex: Hex) -> [[f64; 2]; 6] {
    let half = RADIUS / 2.0;
    let pointed_top =
        [[-RADIUS, 0.0], [-half, 0.5], [half, 0.5], [RADIUS, 0.0], [half, -0.5], [-half, -0.5]];
    pointed_top.map(|[down, right]| if hex.has_columns() { [right, down] } else { [down, right] })
}

/// Half a hexagon's width at this distance above or below its centre. It is negative past the hexagon.
#[cfg(feature = "pictures")]
pub(super) fn half_width(hex: Hex, down: f64) -> f64 {
    match hex.has_columns() {
        true if down.abs() > 0.5 => -1.0,
        true => RADIUS * (1.0 - down.abs()),
        false => (1.0 - down.abs() / RADIUS).min(0.5),
    }
}

/// The top left corner, and the height and width, of the rectangle around a board.
pub(super) fn bounds(hex: Hex, size: Size) -> [[f64; 2]; 2] {
    let outer = |count: u32| [0, 1, count.saturating_sub(2), count - 1].map(|at| at.min(count - 1));
    let cells =
        outer(size.rows).map(|row| outer(size.cols).map(|col| hex.centre(Cell::new(row, col))));
    let extreme = |axis: usize, pick: fn(f64, f64) -> f64| {
        let furthest =
            |points: &[[f64; 2]]| points.iter().map(|it| it[axis]).fold(points[0][axis], pick);
        furthest(cells.as_flattened()) + furthest(&corners(hex))
    };
    let first = [0, 1].map(|axis| extreme(axis, f64::min));
    [first, [0, 1].map(|axis| extreme(axis, f64::max) - first[axis])]
}

/// The lines of a drawing in text: each one's indent in half cells, and its cells.
pub(super) fn text_lines(hex: Hex, size: Size) -> impl Iterator<Item = (usize, Vec<Cell>)> {
    let second = hex.centre(if hex.has_columns() { Cell::new(0, 1) } else { Cell::new(1, 0) });
    let has_second = if hex.has_columns() { size.cols > 1 } else { size.rows > 1 };
    let lines_per_row = 1 + u32::from(hex.has_columns());
    (0..size.rows * lines_per_row).map(move |line| {
        let row = line / lines_per_row;
        if hex.has_columns() {
            // The columns that stand higher come first.
            let first = (line + u32::from(second[0] < 0.0)) % 2;
            return (
                first as usize,
                (first..size.cols).step_by(2).map(|col| Cell::new(row, col)).collect(),
            );
        }
        let leftmost = if has_second { second[1].min(0.0) } else { 0.0 };
        let indent = 2.0 * (hex.centre(Cell::new(row, 0))[1] - leftmost);
        (indent as usize, (0..size.cols).map(|col| Cell::new(row, col)).collect())
    })
}
