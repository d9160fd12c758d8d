//! A uniform spanning tree of a long strip, in time proportional to its rooms.
//!
//! A random walk takes L² steps to go L rooms along a strip. So the strip is carved a block of *rungs* at
//! a time, a rung being one line of rooms across it. Viewed as a network of resistors, the uncarved rest
//! of the strip is replaced by equivalent weighted edges between the rooms of the block's last rung (a
//! Schur complement). That leaves the probabilities of the block's passages unchanged. Earlier blocks are
//! final, so rooms of the preceding rung that they connect are merged into one node.

use std::f64::consts::PI;

use gridways_core::internal::GridExt;
use gridways_core::{Cell, Stop};

use super::rooms::Rooms;

/// A room by its rung and its place in that rung. Rung 0 is the one before the block.
type Room = (usize, usize);

/// Carves blocks of so many `rungs`.
pub(super) fn carve(rooms: &mut Rooms, rungs: usize) -> Result<(), Stop> {
    let (rows, cols) = (rooms.count.rows as usize, rooms.count.cols as usize);
    let (width, length) = (rows.min(cols), rows.max(cols));
    rooms.iter().for_each(|room| rooms.grid.set(room, true));
    // For each room of the rung before the block, the first of that rung to which it is joined.
    let mut joined: Vec<usize> = Vec::new();
    for first in (0..length).step_by(rungs) {
        let last = rungs.min(length - first);
        let ahead = conductances(width, length - first - last);
        let index =
            |(rung, place): Room| if rung == 0 { joined[place] } else { rung * width + place };
        let nodes = (last + 1) * width;
        let (mut is_in_tree, mut exits, mut sets) =
            (vec![false; nodes], vec![((0, 0), (0, 0), false); nodes], Vec::from_iter(0..nodes));
        is_in_tree[width] = true;
        for start in (usize::from(first == 0)..=last)
            .flat_map(|rung| (0..width).map(move |place| (rung, place)))
        {
            let mut at = start;
            while !is_in_tree[index(at)] {
                rooms.tick()?;
                exits[index(at)] = random_edge(rooms, at, last, &joined, &ahead);
                at = exits[index(at)].1;
            }
            at = start;
            while !std::mem::replace(&mut is_in_tree[index(at)], true) {
                let (from, to, is_passage) = exits[index(at)];
                if is_passage {
                    let (along, across) =
                        ((2 * first + from.0 + to.0 - 1) as u32, (from.1 + to.1 + 1) as u32);
                    rooms.grid.set(
                        if rows < cols {
                            Cell::new(across, along)
                        } else {
                            Cell::new(along, across)
                        },
                        true,
                    );
                    let (one, other) = (root(&mut sets, index(from)), root(&mut sets, index(to)));
                    sets[one] = other;
                }
                at = to;
            }
        }
        let roots = Vec::from_iter((0..width).map(|place| root(&mut sets, last * width + place)));
        joined = roots
            .iter()
            .map(|own| roots.iter().position(|other| other == own).unwrap_or(0))
            .collect();
    }
    Ok(())
}

/// A step of the random walk: its two ends, and whether it is a real passage.
fn random_edge(
    rooms: &mut Rooms,
    (rung, place): Room,
    last: usize,
    joined: &[usize],
    ahead: &[f64],
) -> (Room, Room, bool) {
    let width = ahead.len() / 2;
    if rung == 0 {
        let members = Vec::from_iter((0..width).filter(|&other| joined[other] == joined[place]));
        let place = members[rooms.random.below(members.len() as u64) as usize];
        return ((0, place), (1, place), true);
    }
    let beside = [
        (rung > 1 || !joined.is_empty()).then(|| (rung - 1, place)),
        (rung < last).then_some((rung + 1, place)),
        place.checked_sub(1).map(|place| (rung, place)),
        (place + 1 < width).then_some((rung, place + 1)),
    ];
    let others = (0..if rung == last { width } else { 0 }).filter(|&other| other != place);
    let unreal = others.map(|other| {
        ((rung, other), (ahead[place.abs_diff(other)] + ahead[place + other + 1]).max(0.0), false)
    });
    let edges = beside.into_iter().flatten().map(|to| (to, 1.0, true)).chain(unreal);
    let mut left = edges.clone().map(|edge| edge.1).sum::<f64>()
        * (rooms.random.bits() >> 11) as f64
        / (1u64 << 53) as f64;
    let mut chosen = ((rung, place), (rung, place), false);
    for (to, weight, is_passage) in edges {
        chosen = ((rung, place), to, is_passage);
        left -= weight;
        if left < 0.0 {
            break;
        }
    }
    chosen
}

/// A table in which `table[|i - j|] + table[i + j + 1]` is the weight of the edge between rooms `i` and
/// `j` of a rung that stands in for the next `rungs` rungs. A cosine transform across the strip splits
/// that network into independent resistor ladders, one for each frequency (`wave`).
fn conductances(width: usize, rungs: usize) -> Vec<f64> {
    let cosines = Vec::from_iter((0..2 * width).map(|at| libm::cos(PI * at as f64 / width as f64)));
    let admittance = |wave: usize| {
        let across = 2.0 - 2.0 * cosines[wave];
        // Rungs farther off than this change nothing that a float can hold.
        (0..rungs.min(16 * width / wave + 32))
            .fold(0.0, |beyond, _| (across + beyond) / (1.0 + across + beyond))
    };
    let waves = Vec::from_iter((1..width).map(|wave| (wave, admittance(wave))));
    let entry = |gap: usize| {
        -waves.iter().map(|&(wave, own)| own * cosines[wave * gap % (2 * width)]).sum::<f64>()
            / width as f64
    };
    (0..2 * width).map(entry).collect()
}

/// Union-find with path halving.
fn root(sets: &mut [usize], mut node: usize) -> usize {
    while sets[node] != node {
        sets[node] = sets[sets[node]];
        node = sets[node];
    }
    node
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use gridways_core::internal::{LimitsExt, Random};
    use gridways_core::{Grid, Limits, Size};

    use super::*;

    /// The grid of 3x3 rooms has 192 spanning trees, and that of 4x2 has 56 (OEIS A007341, A001353).
    #[test]
    fn every_tree_is_equally_likely() {
        for (size, trees, rungs) in
            [(Size::new(7, 7), 192, 1), (Size::new(9, 5), 56, 2), (Size::new(5, 9), 56, 1)]
        {
            let (random, limits, mut counts) = (&mut Random::new(1), Limits::new(), HashMap::new());
            for _ in 0..200 * trees {
                let mut rooms = Rooms::new(Grid::walled(size).unwrap(), random, &limits.start());
                carve(&mut rooms, rungs).unwrap();
                *counts
                    .entry(Vec::from_iter((0..size.rows).map(|row| rooms.grid.row(row)[0])))
                    .or_insert(0.0) += 1.0f64;
            }
            let chi_squared: f64 =
                counts.values().map(|count| (count - 200.0).powi(2) / 200.0).sum();
            assert!(
                counts.len() == trees && chi_squared < 1.5 * trees as f64,
                "{}: {chi_squared}",
                counts.len()
            );
        }
    }
}
