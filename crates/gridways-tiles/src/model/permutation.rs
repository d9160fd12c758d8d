//! The parity of a permutation, in linear time.

/// Whether an odd number of pairs of `tiles` are out of order, or `None` unless they are 0 to n-1
/// once each. For up to 2^24 tiles. O(n), in n bits.
///
/// The tiles seen so far are the bits of a tree of 64-bit words, four levels deep. A bit of an
/// inner word is the parity of the number of tiles seen in its subtree. The tiles greater than a
/// given one are the higher bits of the four words on its path. Only the parity of the total
/// matters, so those bits are XORed into one word, which is counted once at the end.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub(crate) fn is_odd_permutation(tiles: &[u32]) -> Option<bool> {
    let leaf_count = tiles.len().div_ceil(64);
    let mut words = vec![0u64; leaf_count + leaf_count.div_ceil(64)];
    let (leaves, level_1) = words.split_at_mut(leaf_count);
    let (mut level_2, mut root) = ([0; 64], 0);
    let mut greater = 0;
    for &tile in tiles {
        let tile = tile as usize;
        greater ^= toggle(leaves.get_mut(tile >> 6)?, tile)
            ^ toggle(level_1.get_mut(tile >> 12)?, tile >> 6)
            ^ toggle(&mut level_2[(tile >> 18) % 64], tile >> 12)
            ^ toggle(&mut root, tile >> 18);
    }
    // The tiles are a permutation exactly when the leaves' lowest n bits are all set.
    let set: u32 = leaves.iter().map(|leaf| leaf.trailing_ones()).sum();
    let is_packed = leaves.iter().rev().skip(1).all(|&leaf| leaf == u64::MAX);
    (is_packed && set as usize == tiles.len()).then_some((greater >> 1).count_ones() % 2 == 1)
}

/// Flips the bit of `word` that the low six bits of `place` select. Returns `word` shifted down to
/// that bit.
#[inline(always)]
fn toggle(word: &mut u64, place: usize) -> u64 {
    *word ^= 1 << (place % 64);
    *word >> (place % 64)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::shuffled;

    fn takes_odd_swaps(mut tiles: Vec<u32>) -> bool {
        let mut is_odd = false;
        for place in 0..tiles.len() {
            while let home = tiles[place] as usize
                && home != place
            {
                tiles.swap(place, home);
                is_odd = !is_odd;
            }
        }
        is_odd
    }

    #[test]
    fn the_tree_agrees_with_swapping_at_every_height() {
        for (rows, cols) in [(1, 1), (7, 9), (8, 8), (5, 13), (64, 64), (17, 241), (513, 512)] {
            for seed in 0..8 {
                let tiles = shuffled(rows, cols, seed).tiles().to_vec();
                assert_eq!(is_odd_permutation(&tiles), Some(takes_odd_swaps(tiles)));
            }
        }
    }

    #[test]
    fn any_one_wrong_tile_is_noticed() {
        for cells in [1, 2, 64, 65, 70] {
            for place in 0..cells {
                for wrong in (0..200).chain([u32::MAX]).filter(|&wrong| wrong != place) {
                    let tiles: Vec<u32> =
                        (0..cells).map(|tile| if tile == place { wrong } else { tile }).collect();
                    assert_eq!(is_odd_permutation(&tiles), None, "{tiles:?}");
                }
            }
        }
    }
}
