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

/// One word of a row and of the row above it.
#[derive(Clone, Copy, Default)]
pub(super) struct Contacts {
    /// One bit for each run: where it first touches a run above, or else just past its end.
    pub(super) firsts: u64,
    /// Where a run begins to touch a run above.
    pub(super) all: u64,
    upper_starts: u64,
    starts: u64,
    /// The runs that start in earlier words.
    upper_before: usize,
    before: usize,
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
            let [above, word] = [upper, row].map(|words| words.get(index).copied().unwrap_or(0));
            let (upper_starts, starts) = (starts(above, upper_carry), starts(word, carry));
            // Two runs touch at a corner if they overlap once each is a cell longer, and two runs
            // begin to overlap where the later one starts.
            let all = upper_starts & (word | (word << 1 | carry) & lengthen)
                | starts & (above | (above << 1 | upper_carry) & lengthen);
            // Adding a run's start carries along its untouched cells, and lands on the next cell.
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

/// Gives each run of a word the label of the first run above that it touches, or else
/// `fresh(n)`, where `n` counts the runs that touch none. `next` is the number of the next run.
#[inline(always)]
pub(super) fn inherit(
    word: &Contacts,
    upper_labels: &[u32],
    labels: &mut [u32],
    next: &mut usize,
    orphans: &mut u32,
    fresh: impl Fn(u32) -> u32,
) {
    let mut firsts = word.firsts;
    while firsts != 0 {
        let is_orphan = firsts & firsts.wrapping_neg() & word.all == 0;
        let inherited = upper_labels[word.upper_run(firsts)];
        labels[*next] = std::hint::select_unpredictable(is_orphan, fresh(*orphans), inherited);
        *orphans += u32::from(is_orphan);
        *next += 1;
        firsts &= firsts - 1;
    }
}

/// Adds the length of each run of `row` to the count of its label.
#[inline(always)]
pub(super) fn measure(row: &[u64], labels: &[u32], counts: &mut [u32]) {
    let (mut run, mut carry) = (1, 0);
    for &word in row {
        // A run that crosses words is measured in pieces.
        run -= (word & carry) as usize;
        carry = word >> 63;
        let (mut firsts, mut lasts) = (starts(word, 0), word & !(word >> 1));
        while firsts != 0 {
            counts[labels[run] as usize] += lasts.trailing_zeros() + 1 - firsts.trailing_zeros();
            run += 1;
            firsts &= firsts - 1;
            lasts &= lasts.wrapping_sub(1);
        }
    }
}
