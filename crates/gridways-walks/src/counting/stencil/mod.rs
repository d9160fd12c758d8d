//! The tuned form of [`dp`](crate::dp) for a leaper and a modulus: a vectorised, threaded stencil.

mod band;
mod cone;
mod kernel;
mod layout;

use band::{Band, Sweep};
use cone::Cone;
use gridways_core::internal::{Budget, Checkpoint, Halt, parallel};
use kernel::Lane;
use layout::{ALIGN, Layout};

use crate::Cell;
use crate::algebra::Modulus;
use crate::graph::arena::Arena;

/// The largest modulus that gets 32-bit lanes.
pub(crate) const NARROW_MODULUS: u64 = 1 << 30;
/// The fewest places for which another thread is worth starting.
const MIN_BAND: usize = 1 << 14;

/// Which results [`run`] delivers, and where.
pub(crate) enum Output<'a> {
    /// The walks to a target after the last move.
    Last(&'a mut u64),
    /// The walks to a target after 0, 1, 2, … moves.
    EveryStep(&'a mut dyn FnMut(u64)),
    /// After the last move, the walks to each open cell of the current phase. The other cells have
    /// none.
    EveryCell(&'a mut dyn FnMut(Cell, u64)),
}

/// Whether something on the way can stop a leap between two open cells.
fn has_blockable_moves(arena: &Arena) -> bool {
    arena.thin_walls.is_some() || arena.leaps.iter().any(|leap| !leap.legs.is_empty())
}

/// Whether the stencil can count these walks. The board must be flat, the piece a leaper, and the
/// target one cell or all cells. If a leg or a thin wall can block a move, there must be at most
/// eight leaps, one for each bit of a mask.
pub(crate) fn suits(arena: &Arena) -> bool {
    arena.is_flat()
        && arena.several_targets.is_none()
        && arena.leaps.iter().all(|leap| !leap.rides)
        && (arena.leaps.len() <= 8 || !has_blockable_moves(arena))
}

/// An estimate of one move's cost.
pub(crate) fn nanoseconds_per_step(arena: &Arena, modulus: u64) -> f64 {
    let lane = if modulus <= NARROW_MODULUS { 0.25 } else { 0.7 };
    60.0 + lane * (Layout::new(arena).places * arena.leaps.len().div_ceil(8)) as f64
}

/// Makes `steps` moves. O(steps × cells × leaps) time and O(cells) memory.
pub(crate) fn run(
    arena: &Arena,
    modulus: Modulus,
    steps: u64,
    output: Output,
    budget: &Budget,
) -> Result<(), Halt> {
    if modulus.value() <= NARROW_MODULUS {
        run_in::<u32>(arena, modulus, steps, output, budget)
    } else {
        run_in::<u64>(arena, modulus, steps, output, budget)
    }
}

/// The number of places in a band, the number in a block, and the moves in a round.
fn shape(layout: &Layout, budget: &Budget) -> (usize, usize, usize) {
    let Layout { places, radius, .. } = *layout;
    if places <= MIN_BAND {
        return (places, places + 256 * radius, 256);
    }
    let bands = budget.threads().min(places / MIN_BAND.max(32 * radius)).max(1);
    let band = places.div_ceil(bands).next_multiple_of(ALIGN);
    // The places that a round's skew spans should fit the L2 cache, and a band's halo should be a
    // small share of the band.
    let round = ((1 << 16) / radius).clamp(4, 256);
    let round = if bands > 1 { round.min(band / radius / 8) } else { round };
    (band, (4 * radius).max(1 << 14), round)
}

fn run_in<L: Lane>(
    arena: &Arena,
    modulus: Modulus,
    steps: u64,
    mut output: Output,
    budget: &Budget,
) -> Result<(), Halt> {
    let (layout, gated) = (&Layout::new(arena), has_blockable_moves(arena));
    let (band, block, round) = shape(layout, budget);
    let lanes = 3 * layout.places + 8 * layout.radius;
    let bytes = lanes as u64 * size_of::<L>() as u64 + (layout.places * layout.stride) as u64;
    budget.require(bytes, "counting")?;
    let sweep = Sweep {
        layout,
        cone: Cone::new(arena, layout, steps),
        masks: if gated { layout.gates(arena, budget) } else { layout.masks(arena, budget) }?,
        gated,
        zeros: vec![L::default(); block.min(layout.places)],
        modulus: L::new(modulus.value()),
        target: arena.to.map(|cell| layout.locate(cell)),
        round,
        block,
    };
    let owns = (0..layout.places).step_by(band).map(|first| first..layout.places.min(first + band));
    let threads = layout.places.div_ceil(band);
    let mut bands = parallel::map(threads, owns, |own| Band::new(own, &sweep));
    let mut checkpoint = Checkpoint::new(budget, "laying out the board", None);
    for (_, place) in arena.starts().map(|cell| layout.locate(cell)) {
        bands[place / band].counts(0, place..place + 1)[0] = L::new(modulus.reduce(1));
        checkpoint.spend(4, place as u64)?;
    }
    let record = matches!(output, Output::EveryStep(_));
    if let Output::EveryStep(take) = &mut output {
        take(modulus.reduce_wide(sweep.total(&mut bands, 0)));
    }
    for done in (0..steps).step_by(round) {
        exchange_halos(&mut bands, done);
        let moves = done + 1..steps.min(done + round as u64) + 1;
        let advance = |band| band::advance(band, &sweep, moves.clone(), record, budget);
        let totals = parallel::map(bands.len(), &mut bands, advance);
        let totals = totals.into_iter().collect::<Result<Vec<_>, _>>()?;
        if let Output::EveryStep(take) = &mut output {
            let total = |step: usize| totals.iter().map(|band| band[step]).sum();
            (0..totals[0].len()).for_each(|step| take(modulus.reduce_wide(total(step))));
        }
        budget.report("counting", done, Some(steps))?;
    }
    match output {
        Output::Last(total) => *total = modulus.reduce_wide(sweep.total(&mut bands, steps)),
        Output::EveryStep(_) => {}
        Output::EveryCell(take) => {
            for cell in arena.targets().filter(|&cell| layout.locate(cell).0 == layout.phase(steps))
            {
                let place = layout.locate(cell).1;
                take(cell, bands[place / band].counts(steps, place..place + 1)[0].into());
            }
        }
    }
    Ok(())
}

fn exchange_halos<L: Lane>(bands: &mut [Band<L>], step: u64) {
    for second in 1..bands.len() {
        let [.., before, after] = &mut bands[..=second] else { continue };
        let (ahead, behind) = (before.own.end..before.held.end, after.held.start..after.own.start);
        before.counts(step, ahead.clone()).copy_from_slice(after.counts(step, ahead));
        after.counts(step, behind.clone()).copy_from_slice(before.counts(step, behind));
    }
}
