//! `gridways walks`: one file a verb.

mod chance;
mod count;
mod distances;
mod list;
mod printing;
mod question;
mod reach;
mod recurrence;
mod sample;
mod series;
mod solve;

use clap::Subcommand;

use crate::console::Console;
use crate::failure::Failure;

#[derive(Subcommand)]
#[command(defer = true)]
pub(crate) enum Verb {
    /// Count the walks of K moves, the shortest ones, or those that never revisit a cell
    Count(count::CountArgs),
    /// Can the piece get there, at all or in exactly K moves?
    Reach(reach::ReachArgs),
    /// Find a walk with the fewest moves, or a tour
    Solve(solve::SolveArgs),
    /// Find the fewest moves to each cell
    Distances(distances::DistancesArgs),
    /// List the counts for 0 to K moves, as an OEIS b-file or as tables
    Series(series::SeriesArgs),
    /// Prove the counts' shortest linear recurrence, and give their generating function
    Recurrence(recurrence::RecurrenceArgs),
    /// Find the exact chance that a leaper moving at random is at the target after K moves
    Chance(chance::ChanceArgs),
    /// Pick walks at random from those counted, each with the same chance
    Sample(sample::SampleArgs),
    /// Print every walk that count counts, such as all the paths through a maze
    List(list::ListArgs),
}

pub(crate) fn run(verb: Verb, console: &mut Console) -> Result<(), Failure> {
    match verb {
        Verb::Count(args) => count::run(args, console),
        Verb::Reach(args) => reach::run(args, console),
        Verb::Solve(args) => solve::run(args, console),
        Verb::Distances(args) => distances::run(args, console),
        Verb::Series(args) => series::run(args, console),
        Verb::Recurrence(args) => recurrence::run(args, console),
        Verb::Chance(args) => chance::run(args, console),
        Verb::Sample(args) => sample::run(args, console),
        Verb::List(args) => list::run(args, console),
    }
}
