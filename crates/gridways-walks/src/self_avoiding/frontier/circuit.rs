//! A product of sparse matrices, compiled into a list of additions.
//!
//! In a transfer matrix most states have only one successor that can be finished, or none. Those
//! need no addition: they share the value of that successor, or are zero.

use std::collections::HashSet;

use gridways_core::internal::Budget;

use crate::Stop;
use crate::algebra::Ring;
use crate::graph::adjacency::Adjacency;

/// A square matrix. Its *values* are the entries of the vector that it multiplies, then a zero, and
/// then the sums.
pub(super) struct Circuit {
    /// For each sum, the earlier values that it adds up.
    sums: Adjacency,
    /// The value that becomes each entry of the product.
    outputs: Vec<u32>,
}

impl Circuit {
    /// The product of `factors`, each of which lists the columns of the 1s in each row. It is valid
    /// for a vector that is zero outside `support`, and for the products that follow from it.
    pub(super) fn new(
        factors: &[Adjacency],
        support: impl Iterator<Item = bool>,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let is_live = ever_nonzero(factors, support.collect(), budget)?;
        let zero = is_live.len() as u32;
        let mut outputs: Vec<u32> =
            (0..).zip(is_live).map(|(entry, is_live)| if is_live { entry } else { zero }).collect();
        let (mut sums, mut terms) = (Adjacency::new(), Vec::new());
        for factor in factors.iter().rev() {
            let value_of = |row: &[u32]| {
                terms.clear();
                terms.extend(row.iter().map(|&it| outputs[it as usize]).filter(|&it| it != zero));
                if terms.len() < 2 {
                    return terms.first().copied().unwrap_or(zero);
                }
                sums.push_with_repeats(&terms);
                zero + sums.len() as u32
            };
            outputs = factor.iter().map(value_of).collect();
            budget.check()?;
        }
        Ok(Self { sums, outputs })
    }

    pub(super) fn values(&self) -> usize {
        2 * self.outputs.len() + 1 + self.sums.len()
    }

    pub(super) fn additions(&self) -> usize {
        self.sums.edges() + 2 * self.outputs.len()
    }

    /// The number of different outputs, which the matrix's rank cannot exceed.
    pub(super) fn rank_bound(&self) -> usize {
        self.outputs.iter().collect::<HashSet<_>>().len()
    }

    /// About how many bits each multiplication adds to a vector's entries, by power iteration.
    pub(super) fn growth(&self) -> f64 {
        let (mut vector, mut growth) = (vec![1.0; self.outputs.len()], 1.0);
        for _ in 0..4 {
            vector.push(0.0);
            for terms in self.sums.iter() {
                vector.push(terms.iter().map(|&it| vector[it as usize]).sum());
            }
            growth = self.outputs.iter().map(|&it| vector[it as usize]).fold(1.0, f64::max);
            vector = self.outputs.iter().map(|&it| vector[it as usize] / growth).collect();
        }
        growth.log2()
    }

    /// Multiplies the vector at the start of `values` by the matrix. The rest of `values` is
    /// scratch space, which is kept so that big integers reuse their memory.
    pub(super) fn apply<R: Ring>(
        &self,
        ring: &R,
        values: &mut Vec<R::Value>,
        spend: &mut dyn FnMut(usize) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let (entries, first_sum) = (self.outputs.len(), self.outputs.len() + 1);
        values.resize(self.values(), R::Value::default());
        let (values, product) = values.split_at_mut(first_sum + self.sums.len());
        let mut work = entries;
        for (place, terms) in (first_sum..).zip(self.sums.iter()) {
            let (earlier, later) = values.split_at_mut(place);
            ring.gather(&mut later[0], earlier, terms);
            work += 8 + R::words(&later[0]);
            if place % 1024 == 0 {
                spend(std::mem::take(&mut work))?;
            }
        }
        for (entry, &output) in product.iter_mut().zip(&self.outputs) {
            entry.clone_from(&values[output as usize]);
        }
        values[..entries].swap_with_slice(product);
        spend(work)
    }
}

/// The entries that are nonzero in the vector, or after some number of multiplications.
fn ever_nonzero(
    factors: &[Adjacency],
    mut is_live: Vec<bool>,
    budget: &Budget,
) -> Result<Vec<bool>, Stop> {
    loop {
        let mut product = is_live.clone();
        for factor in factors.iter().rev() {
            product = factor.iter().map(|row| row.iter().any(|&it| product[it as usize])).collect();
            budget.check()?;
        }
        if product.iter().zip(&is_live).all(|(new, old)| new <= old) {
            return Ok(is_live);
        }
        is_live.iter_mut().zip(product).for_each(|(old, new)| *old |= new);
    }
}
