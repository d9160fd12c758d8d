//! The AVX2 kernel. It handles eight cells at once, with no branch on how many runs they have.
//!
//! Each byte of a word selects a shuffle from a table. One shuffle spreads the labels of runs over
//! their cells, and another packs the cells selected by a mask. It avoids `pext`, which is slow
//! before Zen 3.

use std::arch::x86_64::*;

use super::interface::{Kernel, LabelEquivalences, Row, SPARE, paint_words};
use super::scalar::Scalar;
use crate::search::regions::runs::Contacts;

type Lanes = [u32; 8];

/// Aligned, so that no entry lies across two cache lines.
#[repr(align(32))]
struct Shuffles([Lanes; 256]);

/// For each bit of a byte, how many lower bits are set. The lane's sign bit is the bit itself.
static RANKS: Shuffles = shuffles(Order::Below);
/// For each bit of a byte, how many bits are set up to and including it.
static RUNS_SO_FAR: Shuffles = shuffles(Order::UpTo);
/// The positions of a byte's set bits.
static PLACES: Shuffles = shuffles(Order::Places);

enum Order {
    Below,
    UpTo,
    Places,
}

const fn shuffles(order: Order) -> Shuffles {
    let mut table = [[0; 8]; 256];
    let mut entry: usize = 0;
    while entry < 256 * 8 {
        let (byte, place) = (entry / 8, entry % 8);
        let (below, own) = ((byte & ((1 << place) - 1)).count_ones(), (byte >> place & 1) as u32);
        match order {
            Order::Below => table[byte][place] = below | own << 31,
            Order::UpTo => table[byte][place] = below + own,
            Order::Places => table[byte][below as usize] = place as u32,
        }
        entry += 1;
    }
    Shuffles(table)
}

/// Holding one proves that the CPU has the features that `compiled!` names.
#[derive(Clone, Copy)]
pub(crate) struct Avx2(());

macro_rules! compiled {
    ($($function:item)*) => {$(
        #[inline]
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        $function
    )*};
}

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        let is_available = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        is_available.then_some(Self(()))
    }

    #[inline(always)]
    fn inherit_with<const ORPHANS: bool>(
        self,
        word: &Contacts,
        row: &mut Row,
        fresh: Option<&[u32]>,
    ) {
        let orphans = if ORPHANS { word.firsts & !word.all } else { 0 };
        let upper_labels = &row.upper_labels[word.upper_before..][..SPARE];
        let labels = &mut row.labels[row.next..][..SPARE];
        let fresh = fresh.map(|fresh| &fresh[row.orphans as usize..][..SPARE]);
        for byte in 0..8 {
            // SAFETY: `self` proves the features.
            unsafe {
                let mut cells = spread(upper_labels, word.upper_starts, byte);
                if ORPHANS {
                    let (ranks, earlier) = (shuffle(&RANKS, orphans, byte), below(orphans, byte));
                    let own = match fresh {
                        Some(fresh) => pick(load(&fresh[earlier..]), ranks),
                        // The sign of an orphan's rank cancels the sign added here.
                        None => {
                            let first = (row.orphans + earlier as u32) ^ 1 << 31;
                            _mm256_add_epi32(_mm256_set1_epi32(first as i32), ranks)
                        }
                    };
                    cells = select(ranks, own, cells);
                }
                let found = pick(cells, shuffle(&PLACES, word.firsts, byte));
                store(&mut labels[below(word.firsts, byte)..], found);
            }
        }
        row.orphans += orphans.count_ones();
        row.next += word.firsts.count_ones() as usize;
    }
}

impl Kernel for Avx2 {
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: `self` proves the features.
        unsafe { run(work) }
    }

    #[inline(always)]
    fn paint(self, words: &[u64], labels: &[u32], cells: &mut [u32]) {
        paint_words(
            words,
            labels,
            cells,
            #[inline(always)]
            |word, starts, labels, cells| {
                for byte in 0..8 {
                    // SAFETY: `self` proves the features.
                    unsafe {
                        let (open, walls) = (shuffle(&RANKS, word, byte), _mm256_setzero_si256());
                        store(
                            &mut cells[8 * byte..],
                            select(open, spread(labels, starts, byte), walls),
                        );
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn inherit(self, word: &Contacts, row: &mut Row, fresh: Option<&[u32]>) {
        // Whole rows of a maze, and most words of open ground, have no orphan.
        if word.firsts & !word.all == 0 {
            self.inherit_with::<false>(word, row, fresh);
        } else {
            self.inherit_with::<true>(word, row, fresh);
        }
    }

    #[inline(always)]
    fn find_equivalences(self, word: &Contacts, row: &Row, equivalences: &mut LabelEquivalences) {
        Scalar.find_equivalences(word, row, equivalences);
    }

    #[inline(always)]
    fn measure(
        self,
        words: &[u64],
        labels: &[u32],
        counts: &mut [u32],
        [edges, _]: [&mut [u32]; 2],
    ) {
        // SAFETY: `self` proves the features.
        unsafe { measure(words, labels, counts, edges) }
    }
}

/// The number of set bits below byte `byte`. It is at most 56, so an offset by it stays within
/// [`SPARE`].
#[inline(always)]
fn below(bits: u64, byte: usize) -> usize {
    (bits & ((1 << (8 * byte)) - 1)).count_ones() as usize
}

compiled! {
    fn run<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    fn load(values: &[u32]) -> __m256i {
        // SAFETY: the slice is eight values, 32 bytes, and the load needs no alignment.
        unsafe { _mm256_loadu_si256(values[..8].as_ptr().cast()) }
    }

    fn store(values: &mut [u32], vector: __m256i) {
        // SAFETY: the slice is eight values, 32 bytes, and the store needs no alignment.
        unsafe { _mm256_storeu_si256(values[..8].as_mut_ptr().cast(), vector) }
    }

    fn shuffle(table: &Shuffles, bits: u64, byte: usize) -> __m256i {
        load(&table.0[usize::from((bits >> (8 * byte)) as u8)])
    }

    /// `chosen` in the lanes where `signs` is negative, and `other` in the rest.
    fn select(signs: __m256i, chosen: __m256i, other: __m256i) -> __m256i {
        let floats = _mm256_castsi256_ps;
        _mm256_castps_si256(_mm256_blendv_ps(floats(other), floats(chosen), floats(signs)))
    }

    fn pick(values: __m256i, places: __m256i) -> __m256i {
        _mm256_permutevar8x32_epi32(values, places)
    }

    fn measure(words: &[u64], labels: &[u32], counts: &mut [u32], edges: &mut [u32]) {
        let (mut listed, mut carry, mut column) = (0, 0, _mm256_setzero_si256());
        for &word in words {
            let changes = word ^ (word << 1 | std::mem::replace(&mut carry, word >> 63));
            let edges = &mut edges[listed..][..SPARE];
            for byte in 0..8 {
                let columns = _mm256_add_epi32(column, shuffle(&PLACES, changes, byte));
                store(&mut edges[below(changes, byte)..], columns);
                column = _mm256_add_epi32(column, _mm256_set1_epi32(8));
            }
            listed += changes.count_ones() as usize;
        }
        edges[listed] = 64 * words.len() as u32;
        let (runs, _) = edges[..=listed].as_chunks();
        for ([start, end], &label) in runs.iter().zip(&labels[1..]) {
            counts[label as usize] += end - start;
        }
    }

    /// For each cell of a byte, the label of the last run that starts at or before it. Eight cells
    /// need at most five different labels, so one vector of eight is enough.
    fn spread(labels: &[u32], starts: u64, byte: usize) -> __m256i {
        pick(load(&labels[below(starts, byte)..]), shuffle(&RUNS_SO_FAR, starts, byte))
    }
}
