//! How a partial walk crosses the boundary between the decided cells and the others.
//!
//! The boundary cuts one edge in each row, and the edge that enters the next cell from above. These
//! *places* are numbered from the top. With the next cell in row r, place r is the edge above that
//! cell and place r + 1 is the edge to its left. A piece of the walk that crosses the boundary
//! twice is an *arc*. Arcs cannot cross, so their ends pair up like brackets.

/// The codes of a place, two bits each.
const UNUSED: u64 = 0;
const ARC_TOP: u64 = 1;
const ARC_BOTTOM: u64 = 2;
/// The edge of a piece that leads back to one of the walk's two ends.
const LOOSE: u64 = 3;

/// Flags for a walk that has visited the top row, and the bottom row.
const TOUCHED_TOP: u64 = 1 << 62;
const TOUCHED_BOTTOM: u64 = 1 << 63;
const TOUCHED_BOTH: u64 = TOUCHED_TOP | TOUCHED_BOTTOM;
/// The low bit of each of the 31 places.
const LOW_BITS: u64 = 0x1555_5555_5555_5555;

/// A cell of a rectangle that is `rows` high.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub(super) row: u32,
    pub(super) col: u32,
    pub(super) rows: u32,
}

impl Position {
    pub(super) fn next(self) -> Self {
        if self.is_bottom() {
            Self { row: 0, col: self.col + 1, ..self }
        } else {
            Self { row: self.row + 1, ..self }
        }
    }

    fn is_bottom(self) -> bool {
        self.row + 1 == self.rows
    }
}

/// The code of each place, and the two flags.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Boundary(u64);

impl Boundary {
    pub(super) const EMPTY: Self = Self(0);

    fn code(self, place: u32) -> u64 {
        self.0 >> (2 * place) & 3
    }

    fn with(self, place: u32, code: u64) -> Self {
        Self(self.0 & !(3 << (2 * place)) | code << (2 * place))
    }

    fn codes(self) -> u64 {
        self.0 & !TOUCHED_BOTH
    }

    /// The mirror image of a boundary between two columns, which has the same number of completions.
    /// Reversing the bits also exchanges the codes of an arc's two ends.
    fn upside_down(self, rows: u32) -> Self {
        let flags = (self.0 & TOUCHED_TOP) << 1 | (self.0 & TOUCHED_BOTTOM) >> 1;
        Self(flags | self.codes().reverse_bits() >> (60 - 2 * rows))
    }

    /// How many of the walk's two ends lie among the undecided cells.
    fn ends_left(self) -> u32 {
        2 - (self.0 & self.0 >> 1 & LOW_BITS).count_ones()
    }

    /// The other end of the arc that has an end at `place`.
    fn mate(self, place: u32) -> u32 {
        let own = self.code(place);
        let (mut at, mut depth) = (place, 1);
        while depth > 0 {
            at = if own == ARC_TOP { at + 1 } else { at - 1 };
            match self.code(at) {
                UNUSED | LOOSE => {}
                code if code == own => depth += 1,
                _ => depth -= 1,
            }
        }
        at
    }

    /// Calls `take` for each way to choose the edges to the right of `cell` and below it. It passes
    /// the next boundary and the number of new edges. It passes `None` if the walk is complete, and
    /// touches both the top and the bottom row.
    #[inline]
    pub(super) fn expand(self, cell: Position, mut take: impl FnMut(Option<Self>, u32)) {
        // Afterwards, the edge to the right is at the place `upper`, and the one below at `lower`.
        let (upper, lower) = (cell.row, cell.row + 1);
        let (above, left) = (self.code(upper), self.code(lower));
        let touched = if cell.row == 0 { TOUCHED_TOP } else { 0 }
            | if cell.is_bottom() { TOUCHED_BOTTOM } else { 0 };
        let visited = Self(self.0 | touched).with(upper, UNUSED).with(lower, UNUSED);
        let mut go_on = |next: Self, added| {
            if !cell.is_bottom() {
                take(Some(next), added);
            } else if next.code(lower) == UNUSED {
                // The next column begins with an unused edge above its first cell.
                let next = Self(next.0 & TOUCHED_BOTH | next.codes() << 2);
                take(Some(next.min(next.upside_down(cell.rows))), added);
            }
        };
        let mut leave = |code| {
            go_on(visited.with(upper, code), 1);
            go_on(visited.with(lower, code), 1);
        };
        let mut is_complete = false;
        match (above, left) {
            (UNUSED, UNUSED) => {
                if self.ends_left() > 0 {
                    leave(LOOSE);
                }
                go_on(visited.with(upper, ARC_TOP).with(lower, ARC_BOTTOM), 2);
                go_on(self, 0);
            }
            // One edge arrives. The walk goes on, or ends at this cell.
            (code, UNUSED) | (UNUSED, code) => {
                leave(code);
                if code == LOOSE {
                    is_complete = true;
                } else if self.ends_left() > 0 {
                    let place = if above == UNUSED { lower } else { upper };
                    go_on(visited.with(self.mate(place), LOOSE), 0);
                }
            }
            (LOOSE, LOOSE) => is_complete = true,
            // This would close a cycle.
            (ARC_TOP, ARC_BOTTOM) => {}
            (ARC_BOTTOM, ARC_TOP) => go_on(visited, 0),
            // Two pieces join, and the far end of one arc takes over the other edge's code.
            (LOOSE, _) | (ARC_TOP, ARC_TOP) => go_on(visited.with(self.mate(lower), above), 0),
            _ => go_on(visited.with(self.mate(upper), left), 0),
        }
        if is_complete && visited.0 == TOUCHED_BOTH {
            take(None, 0);
        }
    }

    /// A lower bound on the edges that the walk still needs, where `cell` is the next to decide. It
    /// must join its pieces, touch the top and the bottom row, and be as long as it is high. `None`
    /// if it has missed the first column.
    pub(super) fn fewest_edges_left(self, cell: Position) -> Option<u32> {
        if self.codes() == 0 {
            return (cell.col == 0).then_some(0);
        }
        // The rows above `cell` are entered one column further right.
        let is_ahead = self.codes() & ((1 << (2 * cell.row)) - 1) != 0;
        let columns = (cell.rows - 1).saturating_sub(cell.col + u32::from(is_ahead));
        // With both its ends behind it, the walk has to come back from the last column.
        let passes = if self.ends_left() == 0 { 2 } else { 1 };
        Some(passes * columns + self.fewest_vertical_edges(cell))
    }

    /// A lower bound on the vertical edges still needed, summed over the gaps between adjacent rows.
    /// Each piece still to be added ends at the boundary or at an end of the walk. If an odd number of
    /// those endpoints lie above a gap, a new edge must cross it. If the number is even, two must cross
    /// it, unless an arc spans the gap or the walk needs nothing on one side.
    fn fewest_vertical_edges(self, cell: Position) -> u32 {
        let codes = self.codes();
        let used = (codes | codes >> 1) & LOW_BITS;
        // Each mask sets a place's low bit if its condition is true of the gap below that place.
        let all = LOW_BITS & ((1 << (2 * cell.rows)) - 1);
        let gaps = all & !(1 << (2 * cell.row));
        let odd = [2, 4, 8, 16, 32].iter().fold(used, |odd, shift| odd ^ odd << shift);
        let needed_above = if self.0 & TOUCHED_TOP == 0 { all } else { used | used.wrapping_neg() };
        let needed_below = if self.0 & TOUCHED_BOTTOM == 0 { all } else { (1 << used.ilog2()) - 1 };
        let doubled = gaps & needed_above & needed_below & !self.spanned();
        let cost = (gaps & odd).count_ones() + 2 * (doubled & !odd).count_ones();
        if self.ends_left() == 0 {
            return cost;
        }
        // One end of the walk flips the parity of the gaps below it. Two flip those between them.
        // That saves an edge on some gaps and adds one on the others, so find the best run of gaps.
        let saving = gaps & (odd ^ doubled);
        let (mut run, mut best_run) = (0u32, 0);
        for place in 0..cell.rows {
            let bit = |mask: u64| (mask >> (2 * place)) as u32 & 1;
            run = (run + 2 * bit(saving)).saturating_sub(bit(gaps));
            best_run = best_run.max(run);
        }
        cost - if self.ends_left() == 1 { run } else { best_run }
    }

    /// The bits from the top end of each arc up to its bottom end, which is left out.
    fn spanned(self) -> u64 {
        let codes = self.codes();
        let (mut ends, mut depth, mut spanned) = ((codes ^ codes >> 1) & LOW_BITS, 0, 0);
        while ends != 0 {
            let from_here = ends | ends.wrapping_neg();
            depth += if codes & ends & ends.wrapping_neg() != 0 { 1 } else { -1 };
            spanned = spanned & !from_here | if depth > 0 { from_here } else { 0 };
            ends &= ends - 1;
        }
        spanned
    }
}
