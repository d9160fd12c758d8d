//! The optimal lengths of many boards, without their moves.

use std::ops::ControlFlow;

use gridways_core::internal::{Batch, BatchAnswer, ErrorExt, Halt, LimitsExt, conclude};

use super::common::{check_options, contest};
use super::optimiser::{self, Optimiser};
use crate::internal::BoardExt;
use crate::model::partial::check_tiles;
use crate::optimal::shallow::Shallow;
use crate::{Board, Error, Goal, Limits, Metric, Outcome, Size, SolveMethod, SolveOptions, judge};

/// Marks a board that is too far from the goal for the search without tables.
const UNKNOWN: Option<u32> = Some(u32::MAX);

/// The length of a shortest solution of each board, or `None` for one that has no solution.
///
/// `tiles` holds boards of one `size` end to end, each in reading order. A board near its goal
/// takes about a microsecond and needs no tables. Any other board takes as long as
/// [`solve`](crate::solve). The method must be `Auto` or `Optimal`. The time limit applies to each
/// board separately.
///
/// ```
/// use gridways_tiles::{Limits, Size, SolveOptions, lengths};
///
/// let tiles: [u8; 8] = [1, 2, 0, 3, 2, 1, 3, 0];
/// let found = lengths(Size::new(2, 2), &tiles, &SolveOptions::new(), &Limits::new())?;
/// assert_eq!(found.answer()?, [Some(1), None]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn lengths<T: Copy + Into<u32> + Sync>(
    size: Size,
    tiles: &[T],
    options: &SolveOptions,
    limits: &Limits,
) -> Result<Outcome<Vec<Option<u32>>>, Error> {
    let cells = Board::checked_size(size.rows.into(), size.cols.into())?.cells();
    check_options(size, options)?;
    if !matches!(options.method, SolveMethod::Auto | SolveMethod::Optimal) {
        return Err(Error::conflict("lengths come from the optimal solver; leave out <<method>>"));
    } else if options.letters.is_some() {
        return Err(Error::conflict("lengths come without moves; leave out <<letters>>"));
    } else if !tiles.len().is_multiple_of(cells) {
        return Err(Error::invalid(format!(
            "{} tiles are no whole number of {size} boards; check the size",
            tiles.len()
        )));
    }
    let count = tiles.len() / cells;
    limits.start().require(16 * count as u64, "labelling so many boards")?;
    let goal = options.goal.as_ref().unwrap_or(&Goal::Last).board(size)?;
    let board = |number: usize| {
        let tiles = tiles[number * cells..][..cells].iter().map(|&tile| tile.into()).collect();
        let new = if goal.is_permutation() { Board::new } else { Board::with_repeats };
        new(size, tiles)
            .and_then(|board| check_tiles(&board, &goal).map(|()| board))
            .map_err(|error| error.reworded(|fault| format!("board {}: {fault}", number + 1)))
    };
    conclude(all_lengths(count, board, &goal, options, limits))
}

/// Tries every board without tables first, so that tables are built only if some board needs them.
fn all_lengths(
    count: usize,
    board: impl Fn(usize) -> Result<Board, Error> + Sync,
    goal: &Board,
    options: &SolveOptions,
    limits: &Limits,
) -> Result<Vec<Option<u32>>, Halt> {
    let is_plain = options.metric == Metric::Stm && goal.is_permutation();
    let shallow = is_plain.then(|| Shallow::new(goal)).flatten();
    let batch = |stage, count: usize, chunk| Batch {
        stage,
        count: count as u64,
        chunk,
        threads: limits.max_threads(),
        limits,
    };
    let labelling = batch("labelling boards", count, 4096);
    let mut lengths = run_batch(labelling, options, |number, _, limits| {
        limits.start().check()?;
        let board = board(number)?;
        let reach = judge(&board, goal)?;
        Ok(match &shallow {
            _ if !reach.reachable => None,
            _ if board.is_line() && is_plain => Some(reach.blank_distance),
            Some(shallow) => shallow.length(&board).or(UNKNOWN),
            None => UNKNOWN,
        })
    })?;
    let deep: Vec<usize> = (0..count).filter(|&number| lengths[number] == UNKNOWN).collect();
    if let Some(&first) = deep.first() {
        // At this point a build can use every thread, all the memory and the progress bar.
        contest([&board(first)?, goal], options, &limits.start())?;
        let chunk = (deep.len() / (256 * limits.max_threads())).clamp(1, 32) as u64;
        let solving = batch("solving boards", deep.len(), chunk);
        let found = run_batch(solving, options, |place, optimiser, limits| {
            let search = optimiser.solve([&board(deep[place])?, goal], None, &limits.start())?;
            search.stop.map_or(Ok(Some(search.lower_bound)), |stop| Err(stop.into()))
        })?;
        deep.into_iter().zip(found).for_each(|(number, length)| lengths[number] = length);
    }
    Ok(lengths)
}

struct Length(Option<u32>);

impl BatchAnswer for Length {}

/// Calls `length` for each number of the batch. It fails as soon as a limit stops one call.
fn run_batch(
    batch: Batch,
    options: &SolveOptions,
    length: impl Fn(usize, &Optimiser, &Limits) -> Result<Option<u32>, Halt> + Sync,
) -> Result<Vec<Option<u32>>, Halt> {
    let (mut lengths, mut stopped) = (Vec::with_capacity(batch.count as usize), None);
    optimiser::run_batch(
        batch,
        options,
        |number, optimiser, limits| conclude(length(number, optimiser, limits).map(Length)),
        |outcome| {
            stopped = outcome.answer().map(|Length(length)| lengths.push(length)).err();
            stopped.map_or(ControlFlow::Continue(()), |_| ControlFlow::Break(()))
        },
    )?;
    stopped.map_or(Ok(lengths), |stop| Err(stop.into()))
}
