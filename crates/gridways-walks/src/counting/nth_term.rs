//! The n-th term of a linear recurrence, from x^n modulo its characteristic polynomial (Fiduccia,
//! 1985).

use gridways_core::internal::{Budget, Checkpoint, Halt, Random};

use super::dp::Layer;
use crate::algebra::Ring;
use crate::graph::move_graph::{Graph, Period};

/// The index of the last initial term that [`count`] needs. Two linear recurrent sequences of order
/// at most n that agree on 2n terms are equal. So a recurrence fitted to that many terms is proved.
pub(crate) fn steps_to_prove(period: Period, at_most: bool) -> u64 {
    // Running sums multiply the characteristic polynomial by x − 1, which raises the order by one.
    2 * (period.order + usize::from(at_most)).max(1) as u64 * period.length as u64 - 1
}

/// The term numbered `steps` of the sequence that begins with `terms`.
pub(crate) fn count<R: Ring>(
    ring: &R,
    terms: Vec<R::Value>,
    period: Period,
    steps: u64,
    budget: &Budget,
) -> Result<R::Value, Halt> {
    let (rounds, class) = (steps / period.length as u64, steps % period.length as u64);
    let terms: Vec<_> = terms.into_iter().skip(class as usize).step_by(period.length).collect();
    let coefficients = ring.shortest_recurrence(&terms, budget)?;
    ring.nth_term(&coefficients, &terms, rounds, budget)
}

/// The count at each node after `steps` moves. If x^steps = Σ rᵢ xⁱ modulo a recurrence that all
/// nodes obey, then each node's count is Σ rᵢ × (its count after i moves).
pub(crate) fn counts<R: Ring>(
    graph: &Graph,
    ring: &R,
    steps: u64,
    at_most: bool,
    budget: &Budget,
) -> Result<Vec<R::Value>, Halt> {
    let mut coefficients = shared_recurrence(graph, ring, budget)?;
    if at_most {
        coefficients = compose(ring, &coefficients, &[ring.small(1)]);
    }
    let weights = ring.power_of_x(&coefficients, steps, budget)?;
    let layer = Layer::new(graph, ring, at_most, weights.len() as u64, budget);
    combine(ring, layer, weights, budget)
}

/// A recurrence that the counts at every node obey. The recurrence of a random linear combination
/// of the nodes nearly always is one. It is verified by applying it to every node's counts. If some
/// residual is not zero, a recurrence is found for the residuals in the same way, and the two
/// characteristic polynomials are multiplied.
fn shared_recurrence<R: Ring>(
    graph: &Graph,
    ring: &R,
    budget: &Budget,
) -> Result<Vec<R::Value>, Halt> {
    let steps = 2 * graph.len() as u64;
    let from = |counts: &Vec<R::Value>| {
        let mut layer = Layer::new(graph, ring, false, steps, budget);
        layer.counts.clone_from(counts);
        layer
    };
    let mut residuals = Layer::new(graph, ring, false, 0, budget).counts;
    let (mut random, mut shared) = (Random::new(0), Vec::new());
    while residuals.iter().any(|count| *count != R::Value::default()) {
        let combination: Vec<_> =
            residuals.iter().map(|_| ring.small(random.below(1 << 20))).collect();
        let (mut layer, mut terms) = (from(&residuals), Vec::new());
        for _ in 0..steps {
            terms.push(ring.dot(&combination, &layer.counts));
            layer.advance()?;
        }
        let coefficients = ring.shortest_recurrence(&terms, budget)?;
        let mut weights = ring.denominator(&coefficients);
        weights.reverse();
        residuals = combine(ring, from(&residuals), weights, budget)?;
        shared = compose(ring, &shared, &coefficients);
    }
    Ok(shared)
}

/// Σ weightᵢ × the layer after i more moves.
fn combine<R: Ring>(
    ring: &R,
    mut layer: Layer<R>,
    weights: Vec<R::Value>,
    budget: &Budget,
) -> Result<Vec<R::Value>, Halt> {
    let mut sums = vec![R::Value::default(); layer.counts.len()];
    let mut checkpoint = Checkpoint::new(budget, "multiplying", Some(weights.len() as u64));
    for (done, weight) in (0..).zip(weights) {
        for (sum, count) in sums.iter_mut().zip(&layer.counts) {
            ring.add_product(sum, &weight, count);
            checkpoint.spend(R::words(&weight) * R::words(count), done)?;
        }
        layer.advance()?;
    }
    Ok(sums)
}

/// The recurrence whose characteristic polynomial is the product of those of `one` and `other`.
fn compose<R: Ring>(ring: &R, one: &[R::Value], other: &[R::Value]) -> Vec<R::Value> {
    let (one, other) = (ring.denominator(one), ring.denominator(other));
    let mut product = vec![R::Value::default(); one.len() + other.len() - 1];
    for (shift, factor) in one.iter().enumerate() {
        for (sum, term) in product[shift..].iter_mut().zip(&other) {
            ring.add_product(sum, factor, term);
        }
    }
    product[1..].iter().map(|value| ring.negate(value)).collect()
}
