//! Choosing the order of cells. The work is exponential in the width of the frontier: the
//! undecided cells that have a decided neighbour.

use gridways_core::internal::Budget;

use super::plan::MAX_SLOTS;
use crate::graph::adjacency::Adjacency;
use crate::self_avoiding::instance::Instance;
use crate::{Point, Stop};

/// Orders worth comparing: sweeps along rows, columns and diagonals, and greedy ones for mazes.
pub(super) fn candidates(instance: &Instance, budget: &Budget) -> Result<Vec<Vec<u32>>, Stop> {
    let mut orders = Vec::new();
    for (down, across) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
        let mut order: Vec<u32> = instance.nodes().collect();
        order.sort_by_key(|&node| {
            let Point { row, col } = instance.points[node as usize];
            down * row + across * col
        });
        orders.push(order.iter().rev().copied().collect());
        orders.push(order);
        budget.check()?;
    }
    for newest_first in [false, true] {
        for sweep in 0..2 {
            orders.extend(greedy(instance.neighbours(), &orders[sweep], newest_first));
            budget.check()?;
        }
    }
    Ok(orders)
}

/// Always picks the cell of the frontier that adds the fewest new cells to it. When the frontier is
/// empty, it takes the next unseen cell of `fallback`. `None` if the frontier gets too wide.
fn greedy(neighbours: &Adjacency, fallback: &[u32], newest_first: bool) -> Option<Vec<u32>> {
    let mut unseen: Vec<usize> =
        (0..neighbours.len() as u32).map(|it| neighbours[it].len()).collect();
    let (mut seen, mut fallback) = (vec![false; neighbours.len()], fallback.iter());
    let (mut order, mut frontier) = (Vec::new(), Vec::new());
    while order.len() < neighbours.len() {
        let age = |place: usize| if newest_first { frontier.len() - place } else { place };
        let best = (0..frontier.len()).min_by_key(|&it| (unseen[frontier[it] as usize], age(it)));
        let arrivals = match best.map(|place| frontier.remove(place)) {
            Some(node) => {
                order.push(node);
                &neighbours[node]
            }
            None => std::slice::from_ref(fallback.find(|&&node| !seen[node as usize])?),
        };
        for &node in arrivals {
            if !std::mem::replace(&mut seen[node as usize], true) {
                frontier.push(node);
                neighbours[node].iter().for_each(|&it| unseen[it as usize] -= 1);
            }
        }
        if frontier.len() > MAX_SLOTS {
            return None;
        }
    }
    Some(order)
}
