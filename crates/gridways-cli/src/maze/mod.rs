//! `gridways maze`: one file a verb.

mod check;
mod count;
mod distances;
mod ends;
mod generate;
mod many;
mod question;
mod reach;
mod regions;
mod solve;
mod source;
mod trace;

use clap::Subcommand;

use crate::console::Console;
use crate::failure::Failure;

#[derive(Subcommand)]
#[command(defer = true)]
pub(crate) enum Verb {
    /// Can the start reach a goal?
    Reach(reach::ReachArgs),
    /// Count, measure and label the connected regions
    Regions(regions::RegionsArgs),
    /// Find a shortest path
    Solve(solve::SolveArgs),
    /// Show the order in which a search works through the cells
    Trace(trace::TraceArgs),
    /// Count the shortest paths, and draw some at random
    Count(count::CountArgs),
    /// Measure the distance to every cell
    Distances(distances::DistancesArgs),
    /// Is somebody else's path legal, and is it a shortest one?
    Check(check::CheckArgs),
    /// Make random mazes, with the lengths of their solutions
    Generate(generate::GenerateArgs),
}

pub(crate) fn run(verb: Verb, console: &mut Console) -> Result<(), Failure> {
    match verb {
        Verb::Reach(args) => reach::run(args, console),
        Verb::Regions(args) => regions::run(args, console),
        Verb::Solve(args) => solve::run(args, console),
        Verb::Trace(args) => trace::run(args, console),
        Verb::Count(args) => count::run(args, console),
        Verb::Distances(args) => distances::run(args, console),
        Verb::Check(args) => check::run(args, console),
        Verb::Generate(args) => generate::run(args, console),
    }
}
