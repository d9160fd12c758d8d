//! One thread's part of the array, which it advances several moves at a time. `layout.rs` defines
//! *place*, *phase* and *radius*.
//!
//! A band also stores a *halo*: a copy of the nearby places of its neighbours. Each move makes one
//! more radius of the halo out of date, so threads need to exchange halos only once in a *round* of
//! several moves. Within a round, each block of places goes through all the moves while it is in
//! the CPU's cache, each move one radius behind the last (time skewing).

use std::ops::Range;

use gridways_core::internal::Budget;
use multiversion::multiversion;

use super::cone::Cone;
use super::kernel::{self, Lane};
use super::layout::Layout;
use crate::Stop;

/// The data that all bands share.
pub(super) struct Sweep<'a, L> {
    pub(super) layout: &'a Layout,
    pub(super) cone: Cone<'a>,
    /// For each phase, the result of [`Layout::gates`] if `gated`, and else of [`Layout::masks`].
    pub(super) masks: Vec<Vec<i8>>,
    pub(super) gated: bool,
    pub(super) zeros: Vec<L>,
    pub(super) modulus: L,
    /// The phase and place of the target, or `None` if every cell is a target.
    pub(super) target: Option<(usize, usize)>,
    /// The moves in a round, and the places in a block.
    pub(super) round: usize,
    pub(super) block: usize,
}

impl<L: Lane> Sweep<'_, L> {
    /// `places`, extended by all the places that can affect them within `steps` moves.
    fn widened(&self, places: &Range<usize>, steps: usize) -> Range<usize> {
        let margin = steps * self.layout.radius;
        places.start.saturating_sub(margin)..self.layout.places.min(places.end + margin)
    }

    /// The targets among `places`.
    fn targets(&self, phase: usize, places: &Range<usize>) -> Range<usize> {
        match self.target {
            None => places.clone(),
            Some((wanted, place)) if wanted == phase && places.contains(&place) => place..place + 1,
            Some(_) => places.start..places.start,
        }
    }

    pub(super) fn total(&self, bands: &mut [Band<L>], step: u64) -> u128 {
        let phase = self.layout.phase(step);
        let of_band = |band: &mut Band<L>| total(band.counts(step, self.targets(phase, &band.own)));
        bands.iter_mut().map(of_band).sum()
    }
}

pub(super) struct Band<L> {
    pub(super) own: Range<usize>,
    /// Its own places and the halo.
    pub(super) held: Range<usize>,
    /// The counts after an even and an odd number of moves, with a radius of zeros on each side.
    buffers: [Vec<L>; 2],
    /// Where the first held place is in each buffer: at the start of a cache line.
    firsts: [usize; 2],
}

impl<L: Lane> Band<L> {
    pub(super) fn new(own: Range<usize>, sweep: &Sweep<L>) -> Self {
        let radius = sweep.layout.radius;
        let held = sweep.widened(&own, sweep.round);
        // `black_box` forces the zeros to be written. A fresh page that is read before it is
        // written faults twice, which stalls every thread.
        let zero = std::hint::black_box(L::default());
        let buffers = [(); 2]
            .map(|()| std::iter::repeat_n(zero, held.len() + 2 * radius + 16).collect::<Vec<_>>());
        let firsts = [0, 1].map(|which| radius + buffers[which].as_ptr().align_offset(64).min(16));
        Self { own, held, buffers, firsts }
    }

    /// The counts at `places` after `step` moves.
    pub(super) fn counts(&mut self, step: u64, places: Range<usize>) -> &mut [L] {
        let which = (step % 2) as usize;
        &mut self.buffers[which][self.firsts[which] + places.start - self.held.start..]
            [..places.len()]
    }
}

/// Makes the moves numbered `steps`. If `record` is set, returns for each move the number of walks
/// that end at the band's targets.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw", "x86_64+avx2"))]
pub(super) fn advance<L: Lane>(
    band: &mut Band<L>,
    sweep: &Sweep<L>,
    steps: Range<u64>,
    record: bool,
    budget: &Budget,
) -> Result<Vec<u128>, Stop> {
    let (radius, count) = (sweep.layout.radius, (steps.end - steps.start) as usize);
    let (mut totals, mut spans) = (vec![0; count], Vec::new());
    for block in (band.held.start..band.own.end + count * radius).step_by(sweep.block) {
        for (done, step) in steps.clone().enumerate() {
            let up_to_date = sweep.widened(&band.own, count - 1 - done);
            let behind = |place: usize| {
                place.saturating_sub(done * radius).clamp(up_to_date.start, up_to_date.end)
            };
            let places = behind(block)..behind(block + sweep.block);
            sweep.cone.spans(step, &places, &mut spans);
            let (phase, which) = (sweep.layout.phase(step), (step % 2) as usize);
            let [even, odd] = &mut band.buffers;
            let (new, old) = if which == 0 { (even, odd) } else { (odd, even) };
            for span in &spans {
                let offset = span.start - band.held.start;
                kernel::advance(
                    &mut new[band.firsts[which] + offset..][..span.len()],
                    &old[band.firsts[1 - which] + offset - radius..],
                    &sweep.layout.sources[phase],
                    &sweep.zeros,
                    (&sweep.masks[phase][span.clone()], sweep.gated),
                    sweep.modulus,
                );
            }
            if record {
                let targets = sweep.targets(phase, &band.own);
                for span in &spans {
                    let (start, end) = (span.start.max(targets.start), span.end.min(targets.end));
                    if start < end {
                        totals[done] += total(band.counts(step, start..end));
                    }
                }
            }
        }
        budget.check()?;
    }
    Ok(totals)
}

#[inline(always)]
pub(super) fn total<L: Lane>(counts: &[L]) -> u128 {
    // The high and the low halves are summed separately, so that the loop vectorises.
    let (mut low, mut high) = (0u64, 0u64);
    for &count in counts {
        let count: u64 = count.into();
        (low, high) = (low.wrapping_add(count & 0xFFFF_FFFF), high.wrapping_add(count >> 32));
    }
    (u128::from(high) << 32) + u128::from(low)
}
