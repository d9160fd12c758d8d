//! The work on the runs of one word, a run at a time. `avx512.rs` does the same for 16 at once.

use super::runs::{self, Contacts};

/// Entries that every list of a row's runs has to spare, since vectors are read and written whole.
pub(super) const SPARE: usize = 64;

/// The labels of a row's runs, from index 1, as they are being found.
pub(super) struct Row<'a> {
    pub(super) upper_labels: &'a [u32],
    pub(super) labels: &'a mut [u32],
    /// The number of the next run.
    pub(super) next: usize,
    /// How many runs of the strip have touched nothing above them.
    pub(super) orphans: u32,
}

/// Pairs of different labels that meet in a row, the upper and the lower in a list each.
pub(super) struct Meetings<'a> {
    pub(super) labels: [&'a mut [u32]; 2],
    pub(super) count: usize,
}

pub(super) trait Kernel: Copy {
    /// Gives each run the label of the first run above that it touches. Orphan `n` gets
    /// `fresh[n]`, or without that list `n`.
    fn inherit(self, word: &Contacts, row: &mut Row, fresh: Option<&[u32]>);

    /// Notes the labels at each run's later contacts.
    fn meet(self, word: &Contacts, row: &Row, meetings: &mut Meetings);

    /// Adds the length of each run of a row to the count of its label. `scratch` is two lists.
    fn measure(self, words: &[u64], labels: &[u32], counts: &mut [u32], scratch: [&mut [u32]; 2]);
}

#[derive(Clone, Copy)]
pub(super) struct Scalar;

impl Kernel for Scalar {
    #[inline(always)]
    fn inherit(self, word: &Contacts, row: &mut Row, fresh: Option<&[u32]>) {
        let mut firsts = word.firsts;
        while firsts != 0 {
            let is_orphan = firsts & firsts.wrapping_neg() & word.all == 0;
            let inherited = row.upper_labels[word.upper_run(firsts)];
            let own = fresh.map_or(row.orphans, |fresh| fresh[row.orphans as usize]);
            row.labels[row.next] = std::hint::select_unpredictable(is_orphan, own, inherited);
            row.orphans += u32::from(is_orphan);
            row.next += 1;
            firsts &= firsts - 1;
        }
    }

    #[inline(always)]
    fn meet(self, word: &Contacts, row: &Row, meetings: &mut Meetings) {
        let mut later = word.all & !word.firsts;
        while later != 0 {
            let (upper, lower) =
                (row.upper_labels[word.upper_run(later)], row.labels[word.run(later)]);
            meetings.labels[0][meetings.count] = upper;
            meetings.labels[1][meetings.count] = lower;
            meetings.count += usize::from(upper != lower);
            later &= later - 1;
        }
    }

    #[inline(always)]
    fn measure(self, words: &[u64], labels: &[u32], counts: &mut [u32], _: [&mut [u32]; 2]) {
        let (mut run, mut carry) = (1, 0);
        for &word in words {
            // A run that crosses words is measured in pieces.
            run -= (word & carry) as usize;
            carry = word >> 63;
            let (mut firsts, mut lasts) = (runs::starts(word, 0), word & !(word >> 1));
            while firsts != 0 {
                counts[labels[run] as usize] +=
                    lasts.trailing_zeros() + 1 - firsts.trailing_zeros();
                run += 1;
                firsts &= firsts - 1;
                lasts &= lasts.wrapping_sub(1);
            }
        }
    }
}
