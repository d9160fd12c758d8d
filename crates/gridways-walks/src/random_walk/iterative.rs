//! The expected time on a large board, by BiCGSTAB (van der Vorst, 1992) with iterative refinement.
//!
//! Each equation is divided by its degree, so its right side is 1. The inverse of the matrix has no
//! negative entry. So if no residual exceeds ε, no time has a relative error of more than ε.

use gridways_core::internal::{Budget, Checkpoint, Halt};

use super::band::System;
use crate::Stop;

/// The largest residual that is accepted.
const TOLERANCE: f64 = 1e-11;
/// Each round of refinement tries to shrink the residuals by this factor.
const REDUCTION: f64 = 1e-7;
const MAX_ROUNDS: usize = 8;

/// `None` if it does not converge, or would take more than `max_cost` nanoseconds.
pub(super) fn mean_time(
    system: &System,
    max_cost: f64,
    budget: &Budget,
) -> Result<Option<f64>, Halt> {
    budget.require(64 * system.len() as u64 + 2 * system.moves.bytes(), "this expected time")?;
    let iteration_cost = (2 * system.moves.edges() + 12 * system.len()) as f64;
    let mut solver = Solver {
        system,
        iterations: 0,
        max_iterations: (max_cost / iteration_cost).min(10.0 * system.len() as f64 + 100.0) as u64,
        checkpoint: Checkpoint::new(budget, "solving", None),
    };
    let (mut residuals, mut product, mut time) =
        (vec![1.0; system.len()], vec![0.0; system.len()], 0.0);
    for _ in 0..MAX_ROUNDS {
        let correction = solver.solve(&residuals)?;
        solver.multiply(&correction, &mut product);
        add_multiple(&mut residuals, -1.0, &product);
        time += system.at_starts(&correction);
        if residuals.iter().all(|residual| residual.abs() <= TOLERANCE) {
            return Ok(Some(time));
        }
    }
    Ok(None)
}

struct Solver<'a> {
    system: &'a System,
    iterations: u64,
    max_iterations: u64,
    checkpoint: Checkpoint<'a>,
}

impl Solver<'_> {
    /// Sets `product` to the matrix times `times`. To limit rounding error it sums differences between
    /// neighbours' times, which are small even where the times are large.
    fn multiply(&self, times: &[f64], product: &mut [f64]) {
        let rows = self.system.moves.iter().zip(&self.system.degrees).zip(times);
        for (entry, ((moves, &degree), &own)) in product.iter_mut().zip(rows) {
            let onward: f64 = moves.iter().map(|&to| own - times[to as usize]).sum();
            *entry = (onward + own * f64::from(degree - moves.len() as u32)) / f64::from(degree);
        }
    }

    /// An approximate solution. It returns early if the method breaks down.
    fn solve(&mut self, right_side: &[f64]) -> Result<Vec<f64>, Stop> {
        let len = right_side.len();
        // The shadow residual is arbitrary. An irregular one is seldom orthogonal to a residual.
        let mut random = gridways_core::internal::Random::new(self.iterations);
        let shadow: Vec<f64> = (0..len).map(|_| 1.0 + random.below(1024) as f64 / 1024.0).collect();
        let (mut residual, mut direction) = (right_side.to_vec(), right_side.to_vec());
        let [mut solution, mut of_direction, mut of_residual] = [(); 3].map(|()| vec![0.0; len]);
        let (mut rho, goal) =
            (dot(&shadow, &residual), REDUCTION.powi(2) * dot(&residual, &residual));
        while self.iterations < self.max_iterations && dot(&residual, &residual) > goal {
            self.iterations += 1;
            self.checkpoint.spend(self.system.moves.edges(), self.iterations)?;
            self.multiply(&direction, &mut of_direction);
            let alpha = rho / dot(&shadow, &of_direction);
            if !alpha.is_normal() {
                break;
            }
            add_multiple(&mut solution, alpha, &direction);
            add_multiple(&mut residual, -alpha, &of_direction);
            self.multiply(&residual, &mut of_residual);
            let omega = dot(&of_residual, &residual) / dot(&of_residual, &of_residual);
            if !omega.is_normal() {
                break;
            }
            add_multiple(&mut solution, omega, &residual);
            add_multiple(&mut residual, -omega, &of_residual);
            let earlier_rho = std::mem::replace(&mut rho, dot(&shadow, &residual));
            let beta = rho / earlier_rho * alpha / omega;
            for ((entry, residual), image) in direction.iter_mut().zip(&residual).zip(&of_direction)
            {
                *entry = residual + beta * (*entry - omega * image);
            }
        }
        Ok(solution)
    }
}

/// It keeps four partial sums, so that the additions need not wait for one another.
fn dot(one: &[f64], other: &[f64]) -> f64 {
    let ((one, one_rest), (other, other_rest)) = (one.as_chunks::<4>(), other.as_chunks::<4>());
    let mut sums = [0.0; 4];
    for (one, other) in one.iter().zip(other) {
        sums = std::array::from_fn(|lane| sums[lane] + one[lane] * other[lane]);
    }
    one_rest.iter().zip(other_rest).map(|(one, other)| one * other).chain(sums).sum()
}

fn add_multiple(sums: &mut [f64], factor: f64, terms: &[f64]) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += factor * term);
}
