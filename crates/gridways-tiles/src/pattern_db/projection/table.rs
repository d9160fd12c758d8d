//! One projection and its table.
//!
//! A move changes the distance by at most one. So the table stores each distance modulo 3, in two
//! bits, which is enough to update a known distance after a move (Breyer and Korf, 2010).

use super::compact::Compact;
use super::key::ANY;
use super::multiset::{Multiset, arrangements, first_to_end, last_to_front, window};
use crate::pattern_db::bytes::{Bytes, prefetch};
use crate::{Metric, Move, Size};

/// The blank in [`Projection::goal`].
pub(super) const BLANK: u8 = ANY - 1;
/// More than any real distance. It makes [`Table::locate`] end even on a table with wrong contents.
const MAX_DISTANCE: i16 = 1000;

/// A puzzle whose tiles have only colours. It has at most five columns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Projection {
    pub(super) size: Size,
    /// For each cell: a colour, [`BLANK`] or [`ANY`].
    pub(super) goal: Vec<u8>,
    /// How many tiles have each colour.
    pub(super) counts: Vec<u8>,
}

impl Projection {
    pub(super) fn ranks(&self) -> usize {
        arrangements(&self.counts) as usize
    }

    /// A table has a row for each rank, with an entry for each place of the blank.
    pub(super) fn row_bytes(&self) -> usize {
        self.size.cells().div_ceil(4)
    }

    pub(super) fn table_bytes(&self) -> usize {
        self.ranks() * self.row_bytes()
    }

    #[cfg(feature = "system")]
    pub(super) fn description(&self) -> Vec<u8> {
        [&self.goal[..], &[self.counts.len() as u8], &self.counts].concat()
    }
}

/// A position of a projection, with what is needed to find its entry after a slide.
#[derive(Clone, Copy, Default)]
pub(crate) struct Probe {
    tiles: u128,
    rank: u32,
    /// The remainder of the tiles that come after the blank.
    after_blank: u32,
    pub(crate) distance: i16,
    /// The table's entry for `distance`.
    entry: u8,
    blank: u8,
}

pub(crate) struct Table {
    projection: Projection,
    multiset: Multiset,
    compact: Option<Compact>,
    row_bytes: usize,
    pub(crate) bytes: Bytes,
}

impl Table {
    pub(super) fn new(projection: Projection, metric: Metric, bytes: Bytes) -> Self {
        let (multiset, row_bytes) = (Multiset::new(&projection.counts), projection.row_bytes());
        let compact = Compact::suits(&projection, metric).then(|| Compact::new(&projection));
        Self { projection, multiset, compact, row_bytes, bytes }
    }

    pub(crate) fn compact(&self) -> Option<&Compact> {
        self.compact.as_ref()
    }

    /// Moves the blank one step on a board of `W` columns. The distance is left as it was.
    #[inline(always)]
    pub(crate) fn slide<const W: usize>(&self, probe: &mut Probe, step: Move) {
        let (multiset, blank) = (&self.multiset, usize::from(probe.blank));
        let rotate = |probe: &mut Probe, first: usize, remainder, old: u32, new: u32| {
            let lost = multiset.rank_of::<W>(old, remainder);
            let gained = multiset.rank_of::<W>(new, remainder);
            probe.rank = probe.rank - lost + gained;
            probe.tiles ^= u128::from(old ^ new) << (4 * first % 128);
        };
        match step {
            Move::Left => {
                probe.after_blank += multiset.stride(window::<1>(probe.tiles, blank - 1));
                probe.blank -= 1;
            }
            Move::Right => {
                probe.after_blank -= multiset.stride(window::<1>(probe.tiles, blank));
                probe.blank += 1;
            }
            Move::Up => {
                let old = window::<W>(probe.tiles, blank - W);
                probe.after_blank += multiset.strides::<W>(old);
                rotate(probe, blank - W, probe.after_blank, old, first_to_end::<W>(old));
                probe.blank -= W as u8;
            }
            Move::Down => {
                let old = window::<W>(probe.tiles, blank);
                rotate(probe, blank, probe.after_blank, old, last_to_front::<W>(old));
                probe.after_blank -= multiset.strides::<W>(old);
                probe.blank += W as u8;
            }
        }
    }

    #[inline(always)]
    fn byte(&self, probe: &Probe) -> usize {
        probe.rank as usize * self.row_bytes + usize::from(probe.blank / 4)
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, probe: &Probe) {
        prefetch(self.bytes.as_ptr().wrapping_add(self.byte(probe)));
    }

    /// Brings the distance up to date, after the slides of one move.
    #[inline(always)]
    pub(crate) fn update(&self, probe: &mut Probe) {
        /// The change in the distance. The index is `new entry - old entry + 3`.
        const CHANGES: [i16; 8] = [0, 1, -1, 0, 1, -1, 0, 0];
        let entry = self.bytes[self.byte(probe)] >> (probe.blank % 4 * 2) & 3;
        probe.distance += CHANGES[usize::from(entry + 3 - probe.entry) % 8];
        probe.entry = entry;
    }

    /// The probe of a position, with its whole distance. `colours` is the colour on each cell, or
    /// `None` for the blank. The distance is found by walking to the goal.
    pub(crate) fn locate<const W: usize>(&self, colours: &[Option<u8>], metric: Metric) -> Probe {
        let blank = colours.iter().take_while(|colour| colour.is_some()).count();
        let tiles = colours.iter().flatten().rfold(0, |tiles, &it| tiles << 4 | u128::from(it));
        let (rank, after_blank) = self.multiset.locate(tiles, blank);
        let mut start = Probe { tiles, rank, after_blank, blank: blank as u8, ..Probe::default() };
        self.update(&mut start);
        start.distance = 0;
        let mut probe = start;
        while probe.distance > -MAX_DISTANCE
            && let Some(nearer) = self.nearer::<W>(probe, metric)
        {
            probe = nearer;
        }
        Probe { distance: -probe.distance, ..start }
    }

    /// A neighbour whose distance is one less, or `None` if the distance is 0.
    fn nearer<const W: usize>(&self, start: Probe, metric: Metric) -> Option<Probe> {
        let most = if metric == Metric::Stm { 1 } else { usize::MAX };
        for step in Move::ALL {
            let mut slid = start;
            for _ in 0..most {
                if step.neighbour(self.projection.size, slid.blank.into()).is_none() {
                    break;
                }
                self.slide::<W>(&mut slid, step);
                let mut next = slid;
                self.update(&mut next);
                if next.distance < start.distance {
                    return Some(next);
                }
            }
        }
        None
    }
}
