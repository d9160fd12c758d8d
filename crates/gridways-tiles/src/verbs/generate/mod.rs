//! Generating random boards, singly or as a numbered series.

mod edge_cases;
mod source;
#[cfg(test)]
mod tests;

use std::ops::{ControlFlow, Range, RangeBounds};
use std::sync::Arc;

use gridways_core::internal::{
    Batch, BatchAnswer, Budget, ErrorExt, Halt, Lengths, LimitsExt, Random, Seen, Series, Share,
    conclude,
};

use self::edge_cases::EdgeCase;
use self::source::{Source, shuffled};
use crate::model::board::{BoardExt, StatedGoal};
use crate::{Board, Error, Goal, Limits, Outcome, Size, SolveOptions, TableSet, Tables, judge};

/// The options of [`generate`].
#[derive(Clone, Debug, Default)]
pub struct GenerateOptions {
    size: Option<Size>,
    search: SolveOptions,
    seed: u64,
    lengths: Option<Lengths>,
    unsolvable: Option<f64>,
    distinct: bool,
    edge_cases: bool,
}

impl GenerateOptions {
    /// The defaults: the blank-last goal, seed 0, and any length.
    pub fn new() -> Self {
        Self::default()
    }

    /// The rows and columns. By default those of the goal, if it is a board, and else 4x4.
    #[must_use]
    pub fn size(self, size: impl Into<Option<Size>>) -> Self {
        Self { size: size.into(), ..self }
    }

    /// The random seed. The same seed gives the same boards on every platform.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Makes boards whose shortest solution has this many moves. The size must be at most 16 cells.
    #[must_use]
    pub fn length(self, length: impl Into<Option<u64>>) -> Self {
        Self { lengths: length.into().map(|length| Lengths::new(length..=length)), ..self }
    }

    /// As [`length`](Self::length), for a range. Each length in it is as likely as any other.
    #[must_use]
    pub fn lengths(self, range: impl RangeBounds<u64>) -> Self {
        Self { lengths: Some(Lengths::new(range)), ..self }
    }

    /// Makes this `share` of a series, from 0 to 1, unsolvable. Such a board is made like the
    /// others, and then two of its tiles are exchanged.
    #[must_use]
    pub fn unsolvable(self, share: f64) -> Self {
        Self { unsolvable: Some(share), ..self }
    }

    /// Never repeats a board within the series: a duplicate is drawn again. It is an error if many
    /// draws in a row give no new board.
    #[must_use]
    pub fn distinct(self, distinct: bool) -> Self {
        Self { distinct, ..self }
    }

    /// Makes every second board of a series one that catches the usual wrong programs, such as the goal
    /// itself, or the goal with two tiles exchanged.
    #[must_use]
    pub fn edge_cases(self, edge_cases: bool) -> Self {
        Self { edge_cases, ..self }
    }

    /// The position that the boards can reach. With [`Goal::Random`], each board has its own.
    #[must_use]
    pub fn goal(self, goal: impl Into<Goal>) -> Self {
        Self { search: self.search.goal(goal), ..self }
    }

    /// As [`SolveOptions::tables`]. The boards do not depend on it.
    #[must_use]
    pub fn tables(self, set: impl Into<Option<TableSet>>) -> Self {
        Self { search: self.search.tables(set), ..self }
    }

    /// As [`SolveOptions::cache`].
    #[must_use]
    pub fn cache(self, cache: Tables) -> Self {
        Self { search: self.search.cache(cache), ..self }
    }
}

/// A generated board. Its JSON has the fields `solvable` and `length` only with a range of lengths,
/// [`GenerateOptions::unsolvable`] or [`GenerateOptions::edge_cases`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// The position. It has its [own goal](Board::own_goal), unless that is [`Goal::Last`].
    pub board: Board,
    /// Whether it can reach the goal.
    pub solvable: bool,
    /// The length of a shortest solution, if the board is solvable and a length was asked for.
    pub length: Option<u64>,
    is_labelled: bool,
}

#[cfg(feature = "serde")]
impl serde::Serialize for Generated {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(serde::Serialize)]
        struct Generated<'a> {
            board: &'a Board,
            #[serde(skip_serializing_if = "Option::is_none")]
            goal: Option<&'a Board>,
            #[serde(skip_serializing_if = "Option::is_none")]
            solvable: Option<bool>,
            #[serde(skip_serializing_if = "Option::is_none")]
            length: Option<u64>,
        }
        let solvable = self.is_labelled.then_some(self.solvable);
        let length = self.length.filter(|_| self.is_labelled);
        Generated { board: &self.board, goal: self.board.own_goal(), solvable, length }
            .serialize(serializer)
    }
}

/// Generates a board. By default it is drawn uniformly from the solvable boards. O(cells).
///
/// With a [`length`](GenerateOptions::length), boards of 11 cells or more are not drawn uniformly,
/// and each takes several optimal searches. A length that very few boards have ends in
/// [`Stop::Effort`](crate::Stop::Effort).
///
/// ```
/// use gridways_tiles::{GenerateOptions, Limits, Size, generate};
///
/// let made = generate(&GenerateOptions::new().size(Size::new(2, 2)).length(6), &Limits::new())?;
/// assert_eq!(made.answer()?.board.to_string(), "0 3/2 1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn generate(options: &GenerateOptions, limits: &Limits) -> Result<Outcome<Generated>, Error> {
    let budget = limits.start();
    conclude(Generator::new(options, &budget).and_then(|generator| generator.make(0, 0, &budget)))
}

/// Makes the boards with the given `numbers`, on all threads. Passes them to `each` in order, until
/// it returns `Break`. A board depends only on the options and its number, so a data set can be
/// made in pieces; [`generate`] makes number 0. The time limit applies to each board separately.
///
/// To make a piece of a [`distinct`](GenerateOptions::distinct) series, all the boards before it
/// must be made too.
pub fn generate_many(
    options: &GenerateOptions,
    numbers: Range<u64>,
    limits: &Limits,
    mut each: impl FnMut(Outcome<Generated>) -> ControlFlow<()>,
) -> Result<(), Error> {
    let whole = limits.start();
    let generator = match Generator::new(options, &whole) {
        Ok(generator) => generator,
        Err(Halt::Stopped(stop)) => {
            let _ = each(Outcome::Stopped(stop));
            return Ok(());
        }
        Err(Halt::Refused(error)) => return Err(error),
    };
    let mut series = Series::new(numbers, options.distinct);
    let (first, count) = series.to_make();
    // Use threads only for boards that need a search. A shuffle takes less time than passing its
    // result between threads.
    let searches = matches!(generator.source, Source::Walk(..)) && count > 1;
    let threads = if searches { limits.max_threads() } else { 1 };
    let is_shallow = options.lengths.is_some_and(|lengths| lengths.most <= 30);
    let chunk = if searches && is_shallow { (count / 64).clamp(1, 256) } else { 1 };
    let make = |(): &mut (), place, share: &Limits| {
        conclude(generator.make(first + place, 0, &if searches { share } else { limits }.start()))
    };
    let make_distinct =
        |made, number, seen: &mut _| generator.make_distinct(made, number, seen, &limits.start());
    let hand_over = |outcome| series.hand_over(outcome, make_distinct, &mut each);
    Batch { stage: "making boards", count, chunk, threads, limits }.run(|_| (), make, hand_over)?;
    series.finish()
}

impl BatchAnswer for Generated {}

struct Generator {
    goal: Board,
    /// The goal that is attached to each board. `None` for the default goal.
    stated_goal: Option<Arc<StatedGoal>>,
    /// Each board gets its own goal. `goal` is then the default goal, which `source` starts from.
    has_random_goals: bool,
    has_edge_cases: bool,
    seed: u64,
    source: Source,
    unsolvable: Share,
    is_labelled: bool,
}

impl Generator {
    fn new(options: &GenerateOptions, budget: &Budget) -> Result<Self, Halt> {
        if options.search.tables.is_some() && options.lengths.is_none() {
            let message = "<<tables>> serve the search for a board of some length; add <<length>>";
            return Err(Error::conflict(message).into());
        }
        let has_random_goals = options.search.goal == Some(Goal::Random);
        let goal =
            options.search.goal.as_ref().filter(|_| !has_random_goals).unwrap_or(&Goal::Last);
        let size = options.size.unwrap_or(match goal {
            Goal::Board(goal) => goal.size(),
            _ => Size::new(4, 4),
        });
        Board::checked_size(size.rows.into(), size.cols.into())?;
        let unsolvable = Share::new(options.unsolvable.unwrap_or(0.0), "unsolvable")?;
        if size.cells() < 3 && options.unsolvable > Some(0.0) {
            let message = format!("every {size} board can be solved; raise <<size>>");
            return Err(Error::conflict(message).into());
        }
        if options.edge_cases {
            EdgeCase::check(options, size)?;
        }
        budget.require(
            if has_random_goals { 34 } else { 17 } * size.cells() as u64,
            "making this board",
        )?;
        let mut goal = goal.board(size)?;
        if !goal.is_permutation() {
            let message = "boards are generated for a goal that has every tile once; give such a \
                           <<goal>>, and the partial one when you solve them";
            return Err(Error::conflict(message).into());
        }
        goal.stated_goal = None;
        let is_default_goal = matches!(options.search.goal, None | Some(Goal::Last))
            || goal == Goal::Last.board(size)?;
        let stated_goal = (!is_default_goal).then(|| Arc::new(StatedGoal::Board(goal.clone())));
        let source = Source::new(&goal, options.lengths, &options.search, budget)?;
        let is_range = options.lengths.is_some_and(|lengths| lengths.least < lengths.most);
        Ok(Self {
            goal,
            stated_goal,
            has_random_goals,
            has_edge_cases: options.edge_cases,
            seed: options.seed,
            source,
            unsolvable,
            is_labelled: is_range || options.unsolvable.is_some() || options.edge_cases,
        })
    }

    fn make(&self, number: u64, draw: u64, budget: &Budget) -> Result<Generated, Halt> {
        budget.check()?;
        let random = &mut Random::for_draw(self.seed, number, draw);
        let (board, own_goal, length) = match self.has_random_goals {
            true => {
                self.draw_pair(random, budget).map(|(it, goal, length)| (it, Some(goal), length))?
            }
            false => self
                .source
                .draw(&self.goal, random, budget)
                .map(|(it, length)| (it, None, length))?,
        };
        let goal = own_goal.as_ref().unwrap_or(&self.goal);
        // A duplicate is drawn again as an ordinary board, since a goal has few edge cases.
        let edge_case = EdgeCase::of(number).filter(|_| self.has_edge_cases && draw == 0);
        let (mut board, solvable) = if let Some(edge_case) = edge_case {
            let board = edge_case.make(goal, random)?;
            let solvable = judge(&board, goal)?.reachable;
            (board, solvable)
        } else if self
            .unsolvable
            .picks(self.seed, if self.has_edge_cases { number / 2 } else { number })
        {
            (exchange_two_tiles(board, random)?, false)
        } else {
            (board, true)
        };
        let own_goal = own_goal.map(|goal| Arc::new(StatedGoal::Board(goal)));
        board.stated_goal = own_goal.or_else(|| self.stated_goal.clone());
        let length = length.filter(|_| solvable);
        Ok(Generated { board, solvable, length, is_labelled: self.is_labelled })
    }

    /// A board, a random goal that it can reach, and the optimal length if that is known.
    fn draw_pair(
        &self,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<(Board, Board, Option<u64>), Halt> {
        let size = self.goal.size();
        if matches!(self.source, Source::Shuffle) {
            let goal = Board::new(size, shuffled(self.goal.tiles().to_vec(), random, budget)?)?;
            return Ok((self.source.draw(&goal, random, budget)?.0, goal, None));
        }
        // The length stays the same if the tiles are renamed, and if the two boards change roles.
        let (board, length) = self.source.draw(&self.goal, random, budget)?;
        let names = shuffled((1..size.cells() as u32).collect(), random, budget)?;
        let renamed = |board: &Board| {
            let name = |&tile: &u32| if tile == 0 { 0 } else { names[tile as usize - 1] };
            Board::new(size, board.tiles().iter().map(name).collect())
        };
        let (one, other) = (renamed(&board)?, renamed(&self.goal)?);
        Ok(if random.below(2) == 0 { (one, other, length) } else { (other, one, length) })
    }

    /// Returns `made` if it has not been `seen`. Otherwise draws board `number` again until it gets
    /// a new one.
    fn make_distinct(
        &self,
        mut made: Generated,
        number: u64,
        seen: &mut Seen,
        budget: &Budget,
    ) -> Result<Generated, Halt> {
        let size = self.goal.size();
        let draws = seen.max_draws(size.cells());
        for draw in 1..=draws {
            let goal = made.board.own_goal().filter(|_| self.has_random_goals);
            let tiles = made.board.tiles().iter().chain(goal.map_or(&[][..], Board::tiles));
            if seen.insert(tiles.map(|&tile| tile.into()), budget)? {
                return Ok(made);
            }
            made = self.make(number, draw, budget)?;
        }
        Err(Halt::Refused(Error::invalid(format!(
            "found only {} distinct {size} boards, and no new {} one in {draws} more draws; \
             lower <<count>>, or allow more with <<size>> or <<length>>",
            seen.count(),
            if made.solvable { "solvable" } else { "unsolvable" }
        ))))
    }
}

/// Makes a solvable board unsolvable. Exchanging two tiles changes the parity of the permutation
/// and, on a single line, the order of the tiles.
fn exchange_two_tiles(board: Board, random: &mut Random) -> Result<Board, Error> {
    let (size, count) = (board.size(), board.size().cells() as u64 - 1);
    let one = random.below(count);
    let other = (one + 1 + random.below(count - 1)) % count;
    let [one, other] =
        [one, other].map(|nth| nth as usize + usize::from(nth as usize >= board.blank()));
    let mut tiles = board.into_tiles();
    tiles.swap(one, other);
    Board::new(size, tiles)
}
