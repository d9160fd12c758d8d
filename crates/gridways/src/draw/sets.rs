//! The sets of union-find, for its picture.

use std::collections::BTreeSet;

use gridways_core::internal::SizeExt;

use crate::{Cell, Size};

/// A label from 1 for each of the `cells` that have been visited, and 0 for the rest. A set keeps the
/// label of its oldest part, so that a merge shows as one colour taking over another.
pub(super) fn labels(size: Size, cells: &[Cell], joins: &[[Cell; 2]]) -> Vec<u32> {
    let (mut labels, mut parents) = (vec![0; size.cells()], vec![0]);
    let root = |parents: &mut [u32], mut label: u32| {
        while parents[label as usize] != label {
            parents[label as usize] = parents[parents[label as usize] as usize];
            label = parents[label as usize];
        }
        label
    };
    let joiners = BTreeSet::from_iter(joins.iter().map(|pair| pair[0]));
    for cell in cells.iter().filter(|cell| !joiners.contains(cell)) {
        labels[size.index(*cell)] = parents.len() as u32;
        parents.push(parents.len() as u32);
    }
    for [cell, earlier] in joins.iter().map(|pair| pair.map(|cell| size.index(cell))) {
        let theirs = root(&mut parents, labels[earlier]);
        let own = if labels[cell] == 0 { theirs } else { root(&mut parents, labels[cell]) };
        (parents[own.max(theirs) as usize], labels[cell]) = (own.min(theirs), theirs);
    }
    labels.into_iter().map(|label| root(&mut parents, label)).collect()
}
