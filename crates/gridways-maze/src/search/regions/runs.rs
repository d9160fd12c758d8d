//! Runs of open cells, and where they touch the row above, found a word at a time.
//!
//! Runs are numbered from 1 along their row, so the run that holds a cell is the count of run
//! starts up to that cell.

/// The cells of a word at which a run starts. `carry` is the last cell of the word before.
#[inline(always)]
pub(super) fn starts(word: u64, carry: u64) -> u64 {
    word & !(word << 1 | carry)
}

/// How many runs `row` has.
#[inline(always)]
pub(super) fn count(row: &[u64]) -> usize {
    let mut carry = 0;
    let in_word =
        |&word: &u64| starts(word, std::mem::replace(&mut carry, word >> 63)).count_ones();
    row.iter().map(in_word).sum::<u32>() as usize
}

/// Where the runs in one word of a row touch those of the row above. `upper` refers to the row
/// above.
#[derive(Clone, Copy, Default)]
pub(super) struct Contacts {
    /// One bit for each run: where it first touches a run above, or else just past its end.
    pub(super) firsts: u64,
    /// Where a run begins to touch a run above.
    pub(super) all: u64,
    pub(super) upper_starts: u64,
    pub(super) starts: u64,
    /// The number of runs that start in earlier words of the row above, and then of this row.
    pub(super) upper_before: usize,
    pub(super) before: usize,
}

impl Contacts {
    /// The run above at the lowest bit of `bits`.
    #[inline(always)]
    pub(super) fn upper_run(&self, bits: u64) -> usize {
        self.upper_before + (self.upper_starts & (bits ^ (bits - 1))).count_ones() as usize
    }

    /// This row's run at the lowest bit of `bits`.
    #[inline(always)]
    pub(super) fn run(&self, bits: u64) -> usize {
        self.before + (self.starts & (bits ^ (bits - 1))).count_ones() as usize
    }
}

/// Each word's contacts, then one more for a run that ends with the last word.
#[inline(always)]
pub(super) fn contacts<'a>(
    upper: &'a [u64],
    row: &'a [u64],
    corners: bool,
) -> impl Iterator<Item = Contacts> + 'a {
    let lengthen = if corners { u64::MAX } else { 0 };
    let (mut upper_carry, mut carry, mut overflow) = (0, 0, false);
    let mut last = Contacts::default();
    (0..row.len() + 1).map(
        #[inline(always)]
        move |index| {
            let (above, word) = (*upper.get(index).unwrap_or(&0), *row.get(index).unwrap_or(&0));
            let (upper_starts, starts) = (starts(above, upper_carry), starts(word, carry));
            // Two runs touch at a corner if they overlap once each is a cell longer, and two runs
            // begin to overlap where the later one starts.
            let all = upper_starts & (word | (word << 1 | carry) & lengthen)
                | starts & (above | (above << 1 | upper_carry) & lengthen);
            // Adding a run's first bit sends a carry through the cells that touch nothing above,
            // and it stops at the cell after them.
            let untouched = word & !all;
            let landed;
            (landed, overflow) = untouched.carrying_add(starts, overflow);
            (upper_carry, carry) = (above >> 63, word >> 63);
            last = Contacts {
                firsts: landed & !untouched,
                all,
                upper_starts,
                starts,
                upper_before: last.upper_before + last.upper_starts.count_ones() as usize,
                before: last.before + last.starts.count_ones() as usize,
            };
            last
        },
    )
}
