//! Disjoint sets of labels, in which a label's parent is never greater than itself.

/// Joins the sets of two labels: Rem's algorithm with splicing, which stops as soon as the two
/// paths meet (Patwary, Blair and Manne, 2010).
#[inline(always)]
pub(super) fn join(parents: &mut [u32], mut high: u32, mut low: u32) {
    loop {
        let (first, second) = (parents[high as usize], parents[low as usize]);
        if first == second {
            return;
        }
        // Conditional moves in place of branches, since which parent is greater cannot be
        // predicted.
        let moved = if first > second { high } else { low };
        low = if first > second { low } else { high };
        high = first.max(second);
        parents[moved as usize] = first.min(second);
        if moved == high {
            return;
        }
    }
}

/// Replaces each label's parent by the number of its set, counting from 0 in the order of the sets'
/// least labels. Afterwards `counts[set]` is the sum of the counts of that set's labels. Returns
/// the number of sets.
pub(super) fn flatten(parents: &mut [u32], counts: &mut [u32]) -> usize {
    let mut sets = 0;
    for label in 0..parents.len() {
        let parent = parents[label] as usize;
        // A root reads back the new number that it has just been given.
        parents[label] = sets;
        let set = parents[parent];
        parents[label] = set;
        sets += u32::from(parent == label);
        let count = std::mem::take(&mut counts[label]);
        counts[set as usize] += count;
    }
    sets as usize
}
