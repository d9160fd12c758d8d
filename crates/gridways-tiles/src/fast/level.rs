//! The boards of one depth of the beam, and their children.
//!
//! Scoring, selecting and removing duplicates are separate loops with few branches, so that their
//! cache misses overlap.

use gridways_core::internal::Random;

use super::score::Scorer;

/// For each move, the three moves that do not undo it, as indices into `Move::ALL`.
const NEXT_MOVES: [[usize; 3]; 4] = [[0, 2, 3], [1, 2, 3], [0, 1, 2], [0, 1, 3]];

#[derive(Clone, Copy)]
pub(super) struct Node<const N: usize> {
    /// For each place, the home of the tile there.
    pub(super) tiles: [u8; N],
    /// The Manhattan distance to the goal.
    pub(super) distance: i32,
    pub(super) blank: u8,
}

/// A successor that has a score, but whose board has not been built yet.
#[derive(Clone, Copy, Default)]
pub(super) struct Child {
    pub(super) score: i32,
    /// 4 × the index of its parent + the index of the move.
    origin: u32,
    hash: u64,
}

impl Child {
    pub(super) fn parent(self) -> usize {
        self.origin as usize / 4
    }

    pub(super) fn step(self) -> usize {
        self.origin as usize % 4
    }
}

pub(super) struct Level<'a, const N: usize> {
    scorer: &'a Scorer,
    keys: &'a ZobristKeys,
    nodes: Vec<Node<N>>,
    /// Sorted by parent, then by move. The vector is allocated at its full length. Each child is
    /// written unconditionally and `child_count` grows only if it is kept, which avoids a branch.
    children: Vec<Child>,
    child_count: usize,
    /// The child that is the goal.
    pub(super) solved: Option<Child>,
}

impl<'a, const N: usize> Level<'a, N> {
    pub(super) const BYTES_PER_BOARD: usize = size_of::<Node<N>>() + 3 * size_of::<Child>();

    pub(super) fn new(scorer: &'a Scorer, keys: &'a ZobristKeys, width: usize) -> Self {
        let (nodes, children) = (Vec::with_capacity(width), vec![Child::default(); 3 * width + 1]);
        Self { scorer, keys, nodes, children, child_count: 0, solved: None }
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(super) fn children(&self) -> &[Child] {
        &self.children[..self.child_count]
    }

    pub(super) fn clear(&mut self) {
        self.nodes.clear();
        self.child_count = 0;
    }

    pub(super) fn start(&mut self, root: Node<N>, moves_left: usize) {
        self.nodes.push(root);
        self.score_children(Child { hash: u64::MAX, ..Child::default() }, [0, 1, 2, 3], moves_left);
    }

    /// Builds the boards of `children`, which belong to the previous level, and scores their
    /// successors.
    pub(super) fn expand(&mut self, parents: &Self, children: &[Child], moves_left: usize) {
        for &child in children {
            let parent = &parents.nodes[child.parent()];
            let (from, to) = (self.scorer.neighbour(parent.blank, child.step()), parent.blank);
            let tile = parent.tiles[usize::from(from) % N];
            let node = self.nodes.push_mut(*parent);
            node.tiles[usize::from(to) % N] = tile;
            node.tiles[usize::from(from) % N] = parent.tiles[usize::from(to) % N];
            node.distance += self.scorer.distance(tile, to) - self.scorer.distance(tile, from);
            node.blank = from;
            self.score_children(child, NEXT_MOVES[child.step()], moves_left);
        }
    }

    /// Scores the successors of the last node, which was built from `origin`. A successor is kept
    /// only if its Manhattan distance, plus one for the move to it, is at most `moves_left`.
    #[inline(always)]
    fn score_children<const STEPS: usize>(
        &mut self,
        origin: Child,
        steps: [usize; STEPS],
        moves_left: usize,
    ) {
        let number = self.nodes.len() - 1;
        let node = &self.nodes[number];
        for step in steps {
            let (from, to) = (self.scorer.neighbour(node.blank, step), node.blank);
            let change = self.scorer.change(&node.tiles, [from, to], step);
            let tile = node.tiles[usize::from(from) % N];
            let child = Child {
                score: origin.score + change.score,
                origin: (4 * number + step) as u32,
                hash: origin.hash ^ self.keys.of(tile, from) ^ self.keys.of(tile, to),
            };
            let distance = (node.distance + change.distance) as usize;
            let is_wanted = (from != to) & (distance < moves_left);
            if distance == 0 && is_wanted {
                self.solved = Some(child);
            }
            self.children[self.child_count] = child;
            self.child_count += usize::from(is_wanted);
        }
    }

    /// Keeps the `width` children with the lowest scores, drops those that were `seen` before, and
    /// returns the lowest score. The cut-off score comes from a histogram, so nothing is sorted.
    pub(super) fn select(&mut self, width: usize, seen: &mut RecentBoards) -> i32 {
        const BUCKET_BITS: u32 = 9;
        let (mut low, mut high) = (i32::MAX, i32::MIN);
        for child in self.children() {
            (low, high) = (low.min(child.score), high.max(child.score));
        }
        if self.child_count > width {
            let shift = (u32::BITS - (high - low).leading_zeros()).saturating_sub(BUCKET_BITS);
            let bucket =
                |child: Child| ((child.score - low) >> shift) as usize % (1 << BUCKET_BITS);
            let mut counts = [0u32; 1 << BUCKET_BITS];
            self.children().iter().for_each(|&child| counts[bucket(child)] += 1);
            let (mut cut, mut vacancies) = (0, width as u32);
            while counts[cut] < vacancies {
                vacancies -= counts[cut];
                cut += 1;
            }
            self.retain(|child| {
                let just_fits = (bucket(child) == cut) & (vacancies > 0);
                vacancies -= u32::from(just_fits);
                (bucket(child) < cut) | just_fits
            });
        }
        self.retain(|child| seen.insert(child.hash));
        low
    }

    /// As `Vec::retain`, but branch-free.
    #[inline(always)]
    fn retain(&mut self, mut keep: impl FnMut(Child) -> bool) {
        let (children, mut kept) = (&mut self.children[..self.child_count], 0);
        for at in 0..children.len() {
            let child = children[at];
            children[kept] = child;
            kept += usize::from(keep(child));
        }
        self.child_count = kept;
    }
}

/// A random word for each tile and place. A board's hash is the XOR of the words of its tiles
/// (Zobrist, 1970).
pub(super) struct ZobristKeys {
    cells: usize,
    words: Vec<u64>,
}

impl ZobristKeys {
    pub(super) fn new(cells: usize) -> Self {
        let mut random = Random::new(0);
        Self { cells, words: (0..cells * cells).map(|_| random.bits()).collect() }
    }

    #[inline]
    pub(super) fn of(&self, tile: u8, place: u8) -> u64 {
        self.words[usize::from(tile) * self.cells + usize::from(place)]
    }
}

/// A hash table of recent boards, with one entry in each slot. A collision overwrites the old
/// entry, which at worst lets a duplicate through.
pub(super) struct RecentBoards(Vec<u32>);

impl RecentBoards {
    pub(super) const BYTES_PER_BOARD: usize = 64;

    pub(super) fn new(width: usize) -> Self {
        Self(vec![0; (8 * width).max(1 << 12).next_power_of_two()])
    }

    /// Stores `hash`, and returns whether it was absent.
    #[inline]
    pub(super) fn insert(&mut self, hash: u64) -> bool {
        let (slot, tag) = (hash as usize & (self.0.len() - 1), (hash >> 32) as u32);
        std::mem::replace(&mut self.0[slot], tag) != tag
    }
}
