//! Which moves of a solution lost how much.
//!
//! After i moves, the best that can still be done is i plus the optimal length from there. That
//! total never falls, and each move's loss is how much it rises. If it is equal at two positions, no
//! move between them lost anything. So bisection finds the losses with few searches.

use gridways_core::internal::Halt;

use crate::{Board, Letters, Move, Moves};

/// The loss of each move, and a sentence for each move that has one. `moves` solve `board`, and are
/// written in `letters`. `shortest` gives a shortest solution of a position, in the same metric.
pub(super) fn explain(
    board: &Board,
    moves: &Moves,
    letters: Letters,
    shortest: impl Fn(&Board) -> Result<Moves, Halt>,
) -> Result<(Vec<u64>, Vec<String>), Halt> {
    let runs: Vec<(Move, usize)> = moves.runs().collect();
    // A shortest solution after `count` moves, in `letters`.
    let best_after = |count: usize| {
        let mut position = board.clone();
        for &(written, slides) in &runs[..count] {
            let step = if letters == Letters::Tile { written.opposite() } else { written };
            (0..slides).for_each(|_| _ = position.slide(step));
        }
        shortest(&position).map(|best| best.convert(letters))
    };
    let (mut lost, mut sentences) = (vec![0; runs.len()], Vec::new());
    // Ranges of moves, the earliest last. Each has a shortest solution from its start, and the
    // optimal length from its end.
    let mut ranges = vec![(0..runs.len(), best_after(0)?, 0)];
    while let Some((range, best, left)) = ranges.pop() {
        let loss = range.len() + left - best.length();
        if loss > 0 && range.len() == 1 {
            let better = best.runs().next().map(|run| format!("{} loses nothing", written(run)));
            let better = better.unwrap_or_else(|| "the goal was reached already".into());
            let (number, played) = (range.end, written(runs[range.start]));
            sentences.push(format!("move {number}, {played}, lost {loss}; {better}"));
            lost[range.start] = loss as u64;
        } else if loss > 0 {
            let middle = range.start.midpoint(range.end);
            let from_middle = best_after(middle)?;
            let length = from_middle.length();
            ranges.push((middle..range.end, from_middle, left));
            ranges.push((range.start..middle, best, length));
        }
    }
    Ok((lost, sentences))
}

/// One move, such as `R` or `R2`.
pub(super) fn written((step, count): (Move, usize)) -> String {
    if count == 1 { step.letter().into() } else { format!("{}{count}", step.letter()) }
}
