//! The open list: a circular bucket queue, with a binary heap for items beyond the ring's last
//! bucket.
//!
//! A bucket is a stack, so items leave only roughly in order. A search stays exact by comparing
//! lengths exactly, expanding a cell again if it finds a shorter path there, and emptying the bucket
//! in which it finds the goal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::graph::BATCH;

const RING: usize = 4096;
const WORDS: usize = RING / 64;
const NONE: u32 = u32::MAX;

pub(super) struct Queue<T> {
    /// Each item, with the id of the next one in its bucket or in the free list.
    items: Vec<(T, u32)>,
    free: u32,
    tops: Box<[u32; RING]>,
    /// A bit for each bucket that is not empty.
    filled: [u64; WORDS],
    /// The ring starts at this bucket, a multiple of 64. No item is in an earlier one.
    first: u64,
    beyond: BinaryHeap<Reverse<(u64, u32)>>,
}

impl<T> Default for Queue<T> {
    fn default() -> Self {
        let (items, tops) = (Vec::with_capacity(256), Box::new([NONE; RING]));
        Self { items, free: NONE, tops, filled: [0; WORDS], first: 0, beyond: BinaryHeap::new() }
    }
}

impl<T> Queue<T> {
    /// Empties the queue. Items pushed afterwards must be in `bucket` or a later one.
    pub(super) fn restart(&mut self, bucket: u64) {
        for (word, tops) in self.filled.iter_mut().zip(self.tops.chunks_exact_mut(64)) {
            if std::mem::take(word) != 0 {
                tops.fill(NONE);
            }
        }
        self.items.clear();
        self.beyond.clear();
        (self.free, self.first) = (NONE, bucket & !63);
    }

    /// `bucket` is no earlier than that of the last item taken.
    #[inline]
    pub(super) fn push(&mut self, bucket: u64, item: T) {
        let mut id = self.free;
        match self.items.get_mut(id as usize) {
            Some(unused) => self.free = std::mem::replace(unused, (item, NONE)).1,
            None => {
                id = self.items.len() as u32;
                self.items.push((item, NONE));
            }
        }
        if bucket - self.first < RING as u64 {
            self.link(bucket, id);
        } else {
            self.beyond.push(Reverse((bucket, id)));
        }
    }

    #[inline]
    pub(super) fn get(&self, id: u32) -> &T {
        &self.items[id as usize].0
    }

    /// Removes the newest items of the earliest bucket, at most [`BATCH`], and returns that bucket.
    /// With `REUSE`, their slots are freed for later items. Without it, their ids stay valid until
    /// `restart`.
    #[inline(always)]
    pub(super) fn take<const REUSE: bool>(&mut self, mut each: impl FnMut(u32, T)) -> Option<u64>
    where
        T: Copy,
    {
        if self.filled[self.first_word()] == 0 {
            self.advance_ring()?;
        }
        let word = self.first_word();
        let bit = self.filled[word].trailing_zeros();
        let top = &mut self.tops[(word * 64 + bit as usize) % RING];
        let (mut id, mut free) = (*top, self.free);
        for _ in 0..BATCH {
            let Some((item, under)) = self.items.get_mut(id as usize) else { break };
            each(id, *item);
            id = if REUSE {
                std::mem::replace(under, std::mem::replace(&mut free, id))
            } else {
                *under
            };
        }
        (*top, self.free) = (id, free);
        self.filled[word] ^= u64::from(id == NONE) << bit;
        Some(self.first + u64::from(bit))
    }

    /// Moves every queued item to the bucket that `bucket_of` gives. This invalidates all ids.
    #[cold]
    pub(super) fn reorder(&mut self, bucket_of: impl Fn(&T) -> u64)
    where
        T: Copy,
    {
        let mut waiting = Vec::new();
        while self.take::<true>(|_, item| waiting.push((bucket_of(&item), item))).is_some() {}
        self.restart(waiting.iter().map(|&(bucket, _)| bucket).min().unwrap_or(0));
        waiting.into_iter().rev().for_each(|(bucket, item)| self.push(bucket, item));
    }

    /// Every item pushed since `restart`, provided that no slot was reused.
    pub(super) fn items(&mut self) -> impl ExactSizeIterator<Item = &mut T> {
        self.items.iter_mut().map(|(item, _)| item)
    }

    pub(super) fn len(&self) -> usize {
        self.items.len()
    }

    /// The bytes that it will hold after its vectors next double.
    pub(super) fn bytes(&self) -> u64 {
        2 * (size_of_val(&self.items[..]) + 16 * self.beyond.len()) as u64
    }

    #[inline]
    fn first_word(&self) -> usize {
        (self.first / 64) as usize % WORDS
    }

    #[inline]
    fn link(&mut self, bucket: u64, id: u32) {
        let slot = bucket as usize % RING;
        self.items[id as usize].1 = std::mem::replace(&mut self.tops[slot], id);
        self.filled[slot / 64] |= 1 << (slot % 64);
    }

    /// Advances the ring to the next bucket that has an item, and moves into it the items of the
    /// heap that are now within its range.
    fn advance_ring(&mut self) -> Option<()> {
        let word = self.first_word();
        self.first = match (1..WORDS).find(|ahead| self.filled[(word + ahead) % WORDS] != 0) {
            Some(ahead) => self.first + 64 * ahead as u64,
            None => self.beyond.peek()?.0.0 & !63,
        };
        while let Some(&Reverse((bucket, id))) = self.beyond.peek()
            && bucket - self.first < RING as u64
        {
            self.beyond.pop();
            self.link(bucket, id);
        }
        Some(())
    }
}
