//! Each cell's distance from the nearest wall: the exact Euclidean distance transform of
//! Felzenszwalb and Huttenlocher (2012).

use gridways_core::internal::{Budget, Checkpoint, Halt};
use gridways_core::{Cell, Grid};

/// The distances between centres in reading order, in cell widths. `aspect` is a cell's height
/// divided by its width. Cells off the grid are walls. O(cells).
pub(crate) fn measure(floor: &Grid, aspect: f64, budget: &Budget) -> Result<Vec<f64>, Halt> {
    let (size, cols) = (floor.size(), floor.size().cols as usize);
    budget.require(8 * (size.cells() + 4 * cols) as u64, "measuring the clearance")?;
    let mut checkpoint = Checkpoint::new(budget, "measuring the clearance", None);
    let mut distances = Vec::with_capacity(size.cells());
    // The rows from each cell up to a wall, and then down to one.
    let mut rows_to_wall = vec![0.0_f64; cols];
    for row in 0..size.rows {
        for (rows, col) in rows_to_wall.iter_mut().zip(0..) {
            *rows = if floor.is_open(Cell::new(row, col)) { *rows + 1.0 } else { 0.0 };
        }
        distances.extend_from_slice(&rows_to_wall);
        checkpoint.spend(cols, 0)?;
    }
    rows_to_wall.fill(0.0);
    let mut envelope = Vec::new();
    for row in distances.chunks_exact_mut(cols).rev() {
        for (rows, distance) in rows_to_wall.iter_mut().zip(row.iter_mut()) {
            *rows = distance.min(*rows + 1.0);
            *distance = (*rows * aspect).powi(2);
        }
        spread_along(row, &mut envelope);
        checkpoint.spend(4 * cols, 0)?;
    }
    Ok(distances)
}

/// The squared distance to the nearest wall of one column, as a function of the place in a row.
#[derive(Clone, Copy)]
struct Parabola {
    col: f64,
    least: f64,
    /// From this place on, it is lower than those of all columns to its left.
    lowest_from: f64,
}

/// Turns squared distances to walls in the same column into distances to walls in any column.
fn spread_along(row: &mut [f64], envelope: &mut Vec<Parabola>) {
    envelope.clear();
    envelope.push(Parabola { col: -1.0, least: 0.0, lowest_from: f64::NEG_INFINITY });
    for (col, &least) in row.iter().chain(&[0.0]).enumerate() {
        let col = col as f64;
        let crossing =
            |left: &Parabola| ((least - left.least) / (col - left.col) + col + left.col) / 2.0;
        while envelope.pop_if(|left| crossing(left) <= left.lowest_from).is_some() {}
        let lowest_from = crossing(&envelope[envelope.len() - 1]);
        envelope.push(Parabola { col, least, lowest_from });
    }
    let mut lowest = &envelope[..];
    for (col, distance) in row.iter_mut().enumerate() {
        while lowest.get(1).is_some_and(|next| next.lowest_from <= col as f64) {
            lowest = &lowest[1..];
        }
        *distance = ((col as f64 - lowest[0].col).powi(2) + lowest[0].least).sqrt();
    }
}

#[cfg(test)]
#[test]
fn it_agrees_with_a_comparison_of_all_pairs() {
    use gridways_core::internal::{LimitsExt, Random, SizeExt};
    use gridways_core::{Limits, Size};

    for seed in 0..200 {
        let random = &mut Random::new(seed);
        let size = Size::new(1 + random.below(20) as u32, 1 + random.below(20) as u32);
        let (rarity, aspect) = (2 + random.below(60), [1.0, 0.5, 1.7][seed as usize % 3]);
        let floor = Grid::from_fn(size, |_| random.below(rarity) > 0).unwrap();
        let found = measure(&floor, aspect, &Limits::new().start()).ok().unwrap();
        let with_margin = Size::new(size.rows + 2, size.cols + 2);
        let is_wall =
            |at: &Cell| !floor.is_open(Cell::new(at.row.wrapping_sub(1), at.col.wrapping_sub(1)));
        for (cell, found) in size.iter().zip(found) {
            let distance = |wall: Cell| {
                let rows = f64::from(wall.row.abs_diff(cell.row + 1));
                (rows * aspect).hypot(wall.col.abs_diff(cell.col + 1).into())
            };
            let wanted = with_margin.iter().filter(is_wall).map(distance).fold(f64::MAX, f64::min);
            assert!((found - wanted).abs() < 1e-9, "seed {seed} at {cell}");
        }
    }
}
