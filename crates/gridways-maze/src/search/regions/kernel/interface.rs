//! The operations on a row's runs that each kernel implements.

use crate::search::regions::runs::{self, Contacts};

/// Every list of a row's runs has this many spare entries at its end, since whole vectors are read
/// and written.
pub(crate) const SPARE: usize = 64;

/// The labels of a row's runs, from index 1, as they are being found.
pub(crate) struct Row<'a> {
    pub(crate) upper_labels: &'a [u32],
    pub(crate) labels: &'a mut [u32],
    /// The number of the next run.
    pub(crate) next: usize,
    /// The number of orphans in the strip so far: runs that touch no run above them.
    pub(crate) orphans: u32,
}

/// Pairs of different labels whose runs touch, and which are therefore one region. The first list
/// has the upper label of each pair, and the second the lower.
pub(crate) struct LabelEquivalences<'a> {
    pub(crate) labels: [&'a mut [u32]; 2],
    pub(crate) count: usize,
}

pub(crate) trait Kernel: Copy {
    /// Runs `work`, which must be inlined, compiled for this kernel's instructions.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;

    /// Gives each of a row's `cells` the label of its run, or 0.
    fn paint(self, words: &[u64], labels: &[u32], cells: &mut [u32]);

    /// Gives each run the label of the first run above that it touches. The `n`th run that touches
    /// none gets `fresh[n]`, or `n` if `fresh` is `None`.
    fn inherit(self, word: &Contacts, row: &mut Row, fresh: Option<&[u32]>);

    /// Records an equivalence for each further run above that a run touches.
    fn find_equivalences(self, word: &Contacts, row: &Row, equivalences: &mut LabelEquivalences);

    /// Adds the length of each run of a row to the count of its label. `scratch` is two lists.
    fn measure(self, words: &[u64], labels: &[u32], counts: &mut [u32], scratch: [&mut [u32]; 2]);
}

/// Calls `paint` for each word with: the word, the bits where its runs start, the labels beginning
/// with the last run that starts before it, and its 64 output cells.
#[inline(always)]
pub(super) fn paint_words(
    words: &[u64],
    labels: &[u32],
    cells: &mut [u32],
    paint: impl Fn(u64, u64, &[u32], &mut [u32; 64]),
) {
    let (whole, rest) = cells.as_chunks_mut();
    let (mut run, mut carry, mut last) = (0, 0, [0; 64]);
    for (index, &word) in words.iter().enumerate() {
        let starts = runs::starts(word, std::mem::replace(&mut carry, word >> 63));
        paint(word, starts, &labels[run..][..SPARE], whole.get_mut(index).unwrap_or(&mut last));
        run += starts.count_ones() as usize;
    }
    rest.copy_from_slice(&last[..rest.len()]);
}
