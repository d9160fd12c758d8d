//! The terms of `series` and `recurrence` when the board's length is the variable.

use std::ops::Range;

use gridways_core::internal::{Budget, ErrorExt, Halt};

use super::count::by_best_method;
use crate::algebra::Ring;
use crate::model::setup::Setup;
use crate::model::strip::Boards;
use crate::model::visits::Visits;
use crate::self_avoiding::strip::{self, StripCounts};
use crate::{Error, ErrorCode, Method, Stop};

/// Building a transfer matrix takes about as long as counting this many boards one by one.
const BOARDS_PER_TRANSFER_MATRIX: u64 = 4;

/// The counts on the boards of the lengths `lengths`.
pub(super) fn series<R: Ring>(
    boards: &Boards,
    lengths: Range<u64>,
    ring: &R,
    budget: &Budget,
) -> Result<Vec<R::Value>, Halt> {
    budget.require((lengths.end - lengths.start) * 48, "a series this long")?;
    let question = boards.representative()?;
    let setup = Setup::new(&question)?.simplified();
    let may_sweep = setup.visits != Visits::Repeated && setup.method != Method::Recursion;
    // A board that is shorter than it is wide is quicker to count in the other direction.
    let layout = strip::layout(boards)?.filter(|layout| {
        let least = lengths.start.max(layout.short() as u64).max(boards.strip.width.into());
        may_sweep && least + BOARDS_PER_TRANSFER_MATRIX <= lengths.end
    });
    let counts = match layout.map(|layout| StripCounts::new(boards, layout, budget)) {
        Some(Ok(counts)) => counts,
        Some(Err(halt)) if !lacks_memory(&halt) => return Err(halt),
        // Counting one board takes less memory than the transfer matrix.
        _ => return one_by_one(boards, lengths, ring, budget),
    };
    let (first, swept) = (counts.first() as u64, lengths.end as usize - counts.first());
    counts.check(swept, (setup.modulus.is_none(), false), budget)?;
    let mut terms = one_by_one(boards, lengths.start..first, ring, budget)?;
    let unwanted = lengths.start.saturating_sub(first) as usize;
    terms.extend(counts.terms(ring, swept, budget)?.into_iter().skip(unwanted));
    Ok(terms)
}

fn lacks_memory(halt: &Halt) -> bool {
    match halt {
        Halt::Stopped(stop) => *stop == Stop::Memory,
        Halt::Refused(error) => error.code() == ErrorCode::MemoryLimit,
    }
}

/// The counts from the length 1 on: twice as many as a bound on the order of their recurrence.
pub(super) fn terms_to_prove<R: Ring>(
    boards: &Boards,
    ring: &R,
    budget: &Budget,
) -> Result<Vec<R::Value>, Halt> {
    let question = boards.representative()?;
    let setup = Setup::new(&question)?;
    let advice =
        format!("use series with <<board={}>> for the terms", boards.strip.spelled("1..20"));
    if setup.visits == Visits::Repeated {
        return Err(Error::conflict(format!(
            "a recurrence in the board's length is for <<self-avoiding>> walks, a <<tour>> or \
             <<cycles>>; add one of those, or {advice}"
        ))
        .into());
    }
    let layout = strip::layout(boards)?.ok_or_else(|| {
        Error::conflict(format!(
            "the counts of a piece that rides along the board need not have a linear recurrence; \
             {advice}"
        ))
    })?;
    let counts = StripCounts::new(boards, layout, budget)?;
    // Each board that is too short for the transfer matrix may raise the order by one.
    let too_short = counts.first() - 1;
    let swept = 2 * (counts.order() + too_short) - too_short;
    counts.check(swept, (setup.modulus.is_none(), true), budget)?;
    let mut terms = one_by_one(boards, 1..counts.first() as u64, ring, budget)?;
    terms.extend(counts.terms(ring, swept, budget)?);
    Ok(terms)
}

/// Counts each board separately. The longest comes first, so that a refusal comes at once.
fn one_by_one<R: Ring>(
    boards: &Boards,
    lengths: Range<u64>,
    ring: &R,
    budget: &Budget,
) -> Result<Vec<R::Value>, Halt> {
    let mut terms = Vec::new();
    for length in lengths.rev() {
        let mut count = None;
        if boards.has_ends(length)? {
            let question = boards.of_length(length)?;
            count = by_best_method(&Setup::new(&question)?.simplified(), budget)?.count;
        }
        terms.push(ring.large(&count.unwrap_or_default()));
        budget.check()?;
    }
    terms.reverse();
    Ok(terms)
}
