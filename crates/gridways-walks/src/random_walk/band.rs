//! The equations of the expected times as a band matrix, and their solution in floating point.

use gridways_core::internal::{Budget, Checkpoint, Halt};

use super::chain::Chain;
use crate::Cell;
use crate::graph::adjacency::Adjacency;

/// One equation for each cell that has moves: degree × h − Σ h(move) = degree.
pub(super) struct System {
    /// The number of moves from each cell.
    pub(super) degrees: Vec<u32>,
    /// The moves that do not end on a target.
    pub(super) moves: Adjacency,
    pub(super) starts: Vec<usize>,
    /// The greatest difference between the numbers of a move's two cells.
    pub(super) bandwidth: usize,
}

impl System {
    /// Numbers the cells breadth first, by rows or by columns, whichever gives the narrowest band.
    pub(super) fn new(
        chain: &Chain,
        is_target: impl Fn(Cell) -> bool,
        budget: &Budget,
    ) -> Result<Self, Halt> {
        budget.require(3 * chain.moves.bytes() + 32 * chain.len() as u64, "this expected time")?;
        let cell = |node: u32| chain.cells[node as usize];
        let onward = |node: u32| chain.moves[node].iter().filter(|&&to| !is_target(cell(to)));
        let breadth_first: Vec<u32> =
            (0..chain.len() as u32).filter(|&it| !chain.moves[it].is_empty()).collect();
        let (mut by_rows, mut by_cols) = (breadth_first.clone(), breadth_first.clone());
        by_rows.sort_unstable_by_key(|&node| cell(node));
        by_cols.sort_unstable_by_key(|&node| (cell(node).col, cell(node).row));
        let numbered = [by_rows, by_cols, breadth_first].map(|order| {
            let mut numbers = vec![0; chain.len()];
            (0u32..).zip(&order).for_each(|(number, &node)| numbers[node as usize] = number);
            let span = |&node: &u32| {
                onward(node).map(|&to| numbers[to as usize].abs_diff(numbers[node as usize])).max()
            };
            (order.iter().filter_map(span).max().unwrap_or(0), order, numbers)
        });
        budget.check()?;
        let (bandwidth, order, numbers) =
            numbered.into_iter().min_by_key(|it| it.0).unwrap_or_default();
        let mut moves = Adjacency::new();
        for &node in &order {
            moves.push(&mut onward(node).map(|&to| numbers[to as usize]).collect());
        }
        Ok(Self {
            degrees: order.iter().map(|&node| chain.moves[node].len() as u32).collect(),
            moves,
            starts: numbers[..chain.starts].iter().map(|&number| number as usize).collect(),
            bandwidth: bandwidth as usize,
        })
    }

    pub(super) fn len(&self) -> usize {
        self.degrees.len()
    }

    /// The mean of `values` over the starts.
    pub(super) fn at_starts(&self, values: &[f64]) -> f64 {
        self.starts.iter().map(|&start| values[start] / self.starts.len() as f64).sum()
    }
}

/// A square matrix that is zero further than `bandwidth` from its diagonal.
pub(super) struct Band<T> {
    entries: Vec<T>,
    bandwidth: usize,
    len: usize,
}

impl<T: Clone + Default> Band<T> {
    /// The matrix that has `one` for each move of `system`.
    pub(super) fn of_moves(system: &System, one: T, budget: &Budget) -> Result<Self, Halt> {
        let (len, bandwidth) = (system.len(), system.bandwidth);
        let entries = len as u64 * (2 * bandwidth as u64 + 1);
        budget.require(entries.saturating_mul(size_of::<T>() as u64), "this expected time")?;
        let mut band = Self { entries: vec![T::default(); entries as usize], bandwidth, len };
        for (row, moves) in system.moves.iter().enumerate() {
            moves.iter().for_each(|&col| *band.at(row, col as usize) = one.clone());
        }
        Ok(band)
    }

    fn index(&self, row: usize, col: usize) -> usize {
        2 * self.bandwidth * row + self.bandwidth + col
    }

    pub(super) fn at(&mut self, row: usize, col: usize) -> &mut T {
        let index = self.index(row, col);
        &mut self.entries[index]
    }

    /// The numbers before `pivot` that are within the band.
    pub(super) fn before(&self, pivot: usize) -> std::ops::Range<usize> {
        pivot.saturating_sub(self.bandwidth)..pivot
    }

    /// The numbers after `pivot` that are within the band.
    pub(super) fn after(&self, pivot: usize) -> std::ops::Range<usize> {
        pivot + 1..self.len.min(pivot + 1 + self.bandwidth)
    }

    pub(super) fn row(&self, row: usize, cols: std::ops::Range<usize>) -> &[T] {
        &self.entries[self.index(row, cols.start)..][..cols.len()]
    }

    /// The entries right of the column `pivot`, in the row `pivot` and in the later `row`.
    pub(super) fn right_of(&mut self, pivot: usize, row: usize) -> (&[T], &mut [T]) {
        let (cols, first, second) =
            (self.after(pivot).len(), self.index(pivot, pivot + 1), self.index(row, pivot + 1));
        let (above, below) = self.entries.split_at_mut(second);
        (&above[first..][..cols], &mut below[..cols])
    }
}

/// The estimated nanoseconds of [`mean_time`].
pub(super) fn cost(system: &System) -> f64 {
    let bandwidth = system.bandwidth as f64 + 4.0;
    0.4 * system.len() as f64 * bandwidth * bandwidth
}

/// Gaussian elimination without subtraction (Grassmann, Taksar and Heyman, 1985). Each pivot is the
/// sum of the weights that leave its cell, so no digits cancel however long the expected time is.
pub(super) fn mean_time(system: &System, budget: &Budget) -> Result<f64, Halt> {
    let mut band = Band::of_moves(system, 1.0, budget)?;
    let mut times: Vec<f64> = system.degrees.iter().map(|&degree| degree.into()).collect();
    let mut to_targets: Vec<f64> = times
        .iter()
        .zip(system.moves.iter())
        .map(|(all, moves)| all - moves.len() as f64)
        .collect();
    let mut checkpoint = Checkpoint::new(budget, "solving", Some(system.len() as u64));
    for pivot in 0..system.len() {
        let leaving = to_targets[pivot] + band.row(pivot, band.after(pivot)).iter().sum::<f64>();
        *band.at(pivot, pivot) = leaving;
        for row in band.after(pivot) {
            let factor = *band.at(row, pivot) / leaving;
            if factor > 0.0 {
                let (above, below) = band.right_of(pivot, row);
                below.iter_mut().zip(above).for_each(|(sum, weight)| *sum += factor * weight);
                to_targets[row] += factor * to_targets[pivot];
                times[row] += factor * times[pivot];
            }
            checkpoint.spend(system.bandwidth / 4, pivot as u64)?;
        }
    }
    for row in (0..system.len()).rev() {
        let later = band.row(row, band.after(row)).iter().zip(&times[row + 1..]);
        times[row] = (times[row] + later.map(|(weight, time)| weight * time).sum::<f64>())
            / *band.at(row, row);
    }
    Ok(system.at_starts(&times))
}
