//! The kernel for any CPU: a run at a time.

use multiversion::multiversion;

use super::interface::{Kernel, LabelEquivalences, Row, paint_words};
use crate::search::regions::runs::{self, Contacts};

#[multiversion(targets("x86_64+popcnt"))]
fn run<R, F: FnOnce() -> R>(work: F) -> R {
    work()
}

#[derive(Clone, Copy)]
pub(crate) struct Scalar;

impl Kernel for Scalar {
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        run(work)
    }

    #[inline(always)]
    fn paint(self, words: &[u64], labels: &[u32], cells: &mut [u32]) {
        paint_words(words, labels, cells, |word, starts, labels, cells| {
            let mut run = 0;
            for (place, cell) in cells.iter_mut().enumerate() {
                run += (starts >> place & 1) as usize;
                *cell = labels[run] * (word >> place & 1) as u32;
            }
        });
    }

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
    fn find_equivalences(self, word: &Contacts, row: &Row, equivalences: &mut LabelEquivalences) {
        let mut later = word.all & !word.firsts;
        while later != 0 {
            let (upper, lower) =
                (row.upper_labels[word.upper_run(later)], row.labels[word.run(later)]);
            equivalences.labels[0][equivalences.count] = upper;
            equivalences.labels[1][equivalences.count] = lower;
            equivalences.count += usize::from(upper != lower);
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
