//! The chance that the piece is at a target after a given number of legal moves.

use std::collections::{BTreeMap, BTreeSet};

use gridways_core::internal::{Budget, Checkpoint, Halt};

use super::MAX_EXACT_COST;
use super::chain::Chain;
use crate::algebra::factors;
use crate::algebra::fraction::{Fraction, Number};
use crate::counting::existence::has_walk_of_length;
use crate::feasibility::check_time;
use crate::graph::adjacency::Adjacency;
use crate::model::setup::Setup;
use crate::{Stop, UBig};

struct Walker {
    /// A node with no legal move has one move, to itself.
    moves: Adjacency,
    /// The starts are the first nodes.
    starts: usize,
    targets: Vec<usize>,
    steps: u64,
}

pub(crate) fn legal_chance(setup: &Setup, steps: u64, budget: &Budget) -> Result<Number, Halt> {
    if setup.blocked_end().is_some() || setup.from.is_some() && !setup.has_target() {
        return Ok(Number::ratio(setup.blocked_end().is_none(), 1u8));
    }
    // The moves that lead away from the target are needed too, since they take a share of the chance.
    let anywhere = Setup { to: None, goals: Vec::new(), ..setup.clone() };
    let arena = &anywhere.arena(Some(steps), budget)?;
    let chain = Chain::new(arena, |_, depth| depth < steps, budget)?;
    let is_target = |&node: &usize| setup.is_target(arena.point(chain.cells[node]));
    let targets: Vec<usize> = (0..chain.len()).filter(is_target).collect();
    if targets.is_empty() || targets.len() == chain.len() {
        return Ok(Number::ratio(!targets.is_empty(), 1u8));
    }
    let is_stuck = |node: usize| chain.moves[node as u32].is_empty();
    let may_rest_on_target = targets.iter().any(|&node| is_stuck(node));
    let mut moves = Adjacency::new();
    for (node, list) in (0..).zip(chain.moves.iter()) {
        moves.push_with_repeats(if list.is_empty() { std::slice::from_ref(&node) } else { list });
    }
    let walker = Walker { moves, starts: chain.starts, targets, steps };
    if let Some(fraction) = walker.exactly(budget)? {
        Ok(Number::Exact(fraction))
    } else if !may_rest_on_target && !has_walk_of_length(setup, steps, budget)? {
        Ok(Number::ratio(0u8, 1u8))
    } else {
        walker.in_floating_point(budget).map(Number::Approximate)
    }
}

impl Walker {
    /// `None` if it would take too long. With m the least common multiple of the cells' numbers of
    /// moves, the chances after k moves are whole multiples of 1 / (starts × m^k).
    fn exactly(&self, budget: &Budget) -> Result<Option<Fraction>, Halt> {
        let degrees: BTreeSet<usize> = self.moves.iter().map(<[u32]>::len).collect();
        let mut powers = BTreeMap::<u64, usize>::new();
        for (prime, times) in degrees.iter().flat_map(|&degree| factors(degree as u64)) {
            let most = powers.entry(prime).or_default();
            *most = (*most).max(times as usize);
        }
        let bits: f64 =
            powers.iter().map(|(&prime, &times)| times as f64 * (prime as f64).log2()).sum();
        let (nodes, words) = (self.moves.len() as f64, self.steps as f64 * bits / 64.0);
        let additions = self.moves.edges() as f64 + nodes * (2.0 + bits / 64.0);
        if self.steps as f64 * additions * (10.0 + words / 4.0) > MAX_EXACT_COST {
            return Ok(None);
        }
        budget.require((2.0 * nodes * (32.0 + 9.0 * words)) as u64, "this chance")?;
        let multiple: UBig =
            powers.iter().map(|(&prime, &times)| UBig::from(prime).pow(times)).product();
        let shares: BTreeMap<usize, UBig> =
            degrees.into_iter().map(|it| (it, &multiple / it)).collect();
        let mut weights = vec![UBig::ZERO; self.moves.len()];
        weights[..self.starts].fill(UBig::ONE);
        let mut checkpoint = Checkpoint::new(budget, "following the piece", Some(self.steps));
        for done in 0..self.steps {
            let mut next = vec![UBig::ZERO; weights.len()];
            for (weight, list) in
                weights.into_iter().zip(self.moves.iter()).filter(|it| !it.0.is_zero())
            {
                let share = weight * &shares[&list.len()];
                list.iter().for_each(|&to| next[to as usize] += &share);
                checkpoint.spend(list.len() * (8 + share.as_words().len()), done)?;
            }
            weights = next;
        }
        let numerator: UBig = self.targets.iter().map(|&node| &weights[node]).sum();
        if numerator.is_zero() {
            return Ok(Some(Fraction::new(numerator, UBig::ONE)));
        }
        let of_moves =
            powers.into_iter().map(|(prime, times)| (prime, times * self.steps as usize));
        let of_starts =
            factors(self.starts as u64).into_iter().map(|(prime, times)| (prime, times as usize));
        Ok(Some(Fraction::over_prime_powers(numerator, of_moves.chain(of_starts), budget)?))
    }

    /// Move by move, or by squaring the matrix of chances, whichever is estimated to be quicker.
    fn in_floating_point(&self, budget: &Budget) -> Result<f64, Halt> {
        let nodes = self.moves.len();
        let stepping = self.steps as f64 * (self.moves.edges() + 2 * nodes) as f64;
        let squaring = 0.3 * (nodes as f64).powi(3) * f64::from(self.steps.max(1).ilog2());
        check_time(
            stepping.min(squaring),
            "this chance",
            "use a smaller board or fewer <<steps>>",
        )?;
        let mut chances = vec![0.0; nodes];
        chances[..self.starts].fill(1.0 / self.starts as f64);
        if squaring < stepping {
            budget.require(16 * (nodes as u64).pow(2), "this chance")?;
            chances = self.by_squaring(chances, budget)?;
        } else {
            let mut checkpoint = Checkpoint::new(budget, "following the piece", Some(self.steps));
            for done in 0..self.steps {
                chances = self.after_move(&chances);
                checkpoint.spend(self.moves.edges(), done)?;
            }
        }
        let at_targets: f64 = self.targets.iter().map(|&node| chances[node]).sum();
        Ok(at_targets / chances.iter().sum::<f64>())
    }

    fn after_move(&self, chances: &[f64]) -> Vec<f64> {
        let mut next = vec![0.0; chances.len()];
        for (&chance, list) in chances.iter().zip(self.moves.iter()).filter(|it| *it.0 > 0.0) {
            let share = chance / list.len() as f64;
            list.iter().for_each(|&to| next[to as usize] += share);
        }
        next
    }

    fn by_squaring(&self, mut chances: Vec<f64>, budget: &Budget) -> Result<Vec<f64>, Stop> {
        let (nodes, squarings) = (chances.len(), self.steps.max(1).ilog2());
        let unit = |node| (0..nodes).map(|it| f64::from(it == node)).collect::<Vec<_>>();
        let mut matrix: Vec<Vec<f64>> =
            (0..nodes).map(|node| self.after_move(&unit(node))).collect();
        let mut checkpoint = Checkpoint::new(budget, "jumping ahead", Some(squarings.into()));
        for bit in 0..=squarings {
            if self.steps >> bit & 1 == 1 {
                chances = times(&chances, &matrix);
            }
            if bit < squarings {
                let row = |row: &Vec<f64>| {
                    checkpoint.spend(nodes * nodes, bit.into()).map(|()| times(row, &matrix))
                };
                matrix = matrix.iter().map(row).collect::<Result<_, _>>()?;
            }
        }
        Ok(chances)
    }
}

/// The product of a row of chances and a matrix. It is scaled to add up to 1, since each squaring
/// would otherwise double the rounding error of that sum.
fn times(row: &[f64], matrix: &[Vec<f64>]) -> Vec<f64> {
    let mut product = vec![0.0; row.len()];
    for (&chance, next) in row.iter().zip(matrix).filter(|it| *it.0 > 0.0) {
        product.iter_mut().zip(next).for_each(|(sum, next)| *sum += chance * next);
    }
    let total: f64 = product.iter().sum();
    product.into_iter().map(|chance| chance / total).collect()
}
