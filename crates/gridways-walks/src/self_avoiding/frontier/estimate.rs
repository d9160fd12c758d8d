//! Estimates how many states an order of cells leads to.

use super::plan::MAX_SLOTS;
use crate::self_avoiding::instance::Instance;
use crate::self_avoiding::motzkin::has_unit_moves;

/// An estimate of the states after each step, or `None` if the frontier gets too wide.
///
/// It counts the ways to give each cell of the frontier a degree that its decided and undecided
/// moves allow, times the ways to pair up the ends of segments. That is too high, by a factor that
/// changes slowly from step to step.
pub(super) fn states(instance: &Instance, order: &[u32]) -> Option<Vec<f64>> {
    let neighbours = instance.neighbours();
    let (is_tour, is_closed) = (instance.visits.is_tour(), instance.is_closed());
    let free_ends = if is_closed {
        0
    } else {
        [instance.from, instance.to].iter().filter(|it| it.is_none()).count()
    };
    let lengths = if instance.limits_length() {
        1.0 + instance.max_moves.min(instance.len() / 2) as f64 / 3.0
    } else {
        1.0
    };
    let pairings = pairings(has_unit_moves(instance), instance.is_two_way());
    let (mut decided, mut done) = (vec![0; instance.len()], vec![false; instance.len()]);
    let (mut frontier, mut states) = (Vec::new(), Vec::with_capacity(order.len()));
    let mut by_ends = Vec::new();
    for &node in order {
        done[node as usize] = true;
        frontier.retain(|&it| it != node);
        for &next in neighbours[node].iter().filter(|&&it| !done[it as usize]) {
            frontier.extend((decided[next as usize] == 0).then_some(next));
            decided[next as usize] += 1;
        }
        if frontier.len() > MAX_SLOTS {
            return None;
        }
        by_ends.clear();
        by_ends.resize(frontier.len() + 1, 0.0);
        by_ends[0] = 1.0;
        for (place, &cell) in frontier.iter().enumerate() {
            let left = neighbours[cell].len() - decided[cell as usize];
            let no_end =
                f64::from(u8::from(!is_tour || left >= 2) + u8::from(decided[cell as usize] >= 2));
            let end = f64::from(u8::from(left + free_ends >= 1));
            for ends in (0..=place).rev() {
                by_ends[ends + 1] += end * by_ends[ends];
                by_ends[ends] *= no_end;
            }
        }
        // A free end of the walk may be any of the segments' ends, which multiplies the states.
        let loose = |ends: usize| (1.0 + ends as f64 / 2.0).powi(free_ends as i32);
        let paired = by_ends.iter().enumerate().take(2 * instance.max_moves + 1);
        let count: f64 =
            paired.map(|(ends, ways)| ways * loose(ends) * pairings[ends.div_ceil(2)]).sum();
        // No state has more successors than its cell has pairs of later neighbours.
        let later = (neighbours[node].len() - decided[node as usize] + free_ends) as f64;
        let most = states.last().unwrap_or(&1.0) * (1.0 + later * later / 2.0);
        states.push((count * lengths / 2.0).min(most).max(1.0));
    }
    Some(states)
}

/// The share of its estimate that a layer is expected to reach once it has filled up, or 0 if unknown.
///
/// In a graph with far more edges than a planar one can have, segments can cross and pair up in most
/// ways. The shares measured on such graphs, for knights, rooks and queens, were 0.04 to 0.3.
pub(super) fn filled_share(instance: &Instance) -> f64 {
    let neighbours = instance.neighbours();
    // Euler's bound on the edges of a planar graph.
    let planar_edges = instance.len() * if neighbours.two_colouring().is_some() { 2 } else { 3 };
    let is_dense = neighbours.edges() as f64 / 2.0 > 1.2 * planar_edges as f64;
    if is_dense && instance.is_two_way() && !instance.limits_length() { 0.08 } else { 0.0 }
}

/// The number of ways to pair up the ends of 0, 1, 2, … segments. If segments cannot cross
/// (`planar`), these are the Catalan numbers. One-way segments also have two directions each.
fn pairings(planar: bool, two_way: bool) -> Vec<f64> {
    let directions = if two_way { 1.0 } else { 2.0 };
    let more = |pairs: f64| (2.0 * pairs + 1.0) * if planar { 2.0 / (pairs + 2.0) } else { 1.0 };
    let counts = (0..=MAX_SLOTS / 2).scan(1.0, |count, pairs| {
        Some(std::mem::replace(count, *count * directions * more(pairs as f64)))
    });
    counts.collect()
}
