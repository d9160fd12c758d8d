//! The optimal lengths of many boards, without their moves.

use std::ops::ControlFlow;

use gridways_core::internal::{Batch, BatchAnswer, ErrorExt, Halt, LimitsExt, conclude};

use super::common::{check_options, solver};
use crate::internal::BoardExt;
use crate::model::parity::Parity;
use crate::optimal::shallow::Shallow;
use crate::{Board, Error, Goal, Limits, Outcome, Size, SolveMethod, SolveOptions};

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
    let board = |number: usize| {
        let tiles = tiles[number * cells..][..cells].iter().map(|&tile| tile.into());
        Board::new(size, tiles.collect())
            .map_err(|error| error.reworded(|fault| format!("board {}: {fault}", number + 1)))
    };
    let goal = options.goal.as_ref().unwrap_or(&Goal::Last).board(size)?;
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
    let shallow = Shallow::new(goal);
    let mut lengths = run_batch("labelling boards", count, 4096, limits, |number, limits| {
        limits.start().check()?;
        let board = board(number)?;
        let parity = Parity::of(&board, goal);
        Ok(match &shallow {
            _ if !parity.reachable => None,
            _ if board.is_line() => Some(parity.blank_distance),
            Some(shallow) => shallow.length(&board).or(UNKNOWN),
            None => UNKNOWN,
        })
    })?;
    let deep: Vec<usize> = (0..count).filter(|&number| lengths[number] == UNKNOWN).collect();
    if !deep.is_empty() {
        let solver = solver(goal, options, &limits.start())?;
        let chunk = (deep.len() / (256 * limits.max_threads())).clamp(1, 32) as u64;
        let found = run_batch("solving boards", deep.len(), chunk, limits, |place, limits| {
            let search = solver.solve(&board(deep[place])?, None, &limits.start());
            search.stop.map_or(Ok(Some(search.lower_bound)), |stop| Err(stop.into()))
        })?;
        deep.into_iter().zip(found).for_each(|(number, length)| lengths[number] = length);
    }
    Ok(lengths)
}

struct Length(Option<u32>);

impl BatchAnswer for Length {}

/// Calls `length` for each number in `0..count`, on all threads. It fails as soon as a limit stops
/// one call.
fn run_batch(
    stage: &'static str,
    count: usize,
    chunk: u64,
    limits: &Limits,
    length: impl Fn(usize, &Limits) -> Result<Option<u32>, Halt> + Sync,
) -> Result<Vec<Option<u32>>, Halt> {
    let (mut lengths, mut stopped) = (Vec::with_capacity(count), None);
    Batch { stage, count: count as u64, chunk, threads: limits.max_threads(), limits }.run(
        |_| (),
        |(), number, limits| conclude(length(number as usize, limits).map(Length)),
        |outcome| {
            stopped = outcome.answer().map(|Length(length)| lengths.push(length)).err();
            stopped.map_or(ControlFlow::Continue(()), |_| ControlFlow::Break(()))
        },
    )?;
    stopped.map_or(Ok(lengths), |stop| Err(stop.into()))
}
