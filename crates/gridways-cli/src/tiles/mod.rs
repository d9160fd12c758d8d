//! `gridways tiles`: one file a verb.

mod check;
mod count;
mod generate;
mod judge;
mod puzzle;
mod reach;
mod solve;
mod tables;

use clap::Subcommand;

use crate::console::Console;
use crate::failure::Failure;

#[derive(Subcommand)]
#[command(defer = true)]
pub(crate) enum Verb {
    /// For each pair of boards in a contest's input, print TAK if one slides into the other, or NIE
    Judge(judge::Arguments),
    /// Can the board be slid into the goal?
    Reach(reach::Arguments),
    /// Find a shortest solution, or on a big board a short one
    Solve(solve::Arguments),
    /// Count the shortest solutions
    Count(count::Arguments),
    /// Replay a solution, and say what is wrong with it
    Check(check::Arguments),
    /// Make random boards, or a contest's input
    Generate(generate::Arguments),
    /// List, build or clear the tables of the optimal solver
    Tables(tables::Arguments),
}

pub(crate) fn run(verb: Verb, console: &mut Console) -> Result<(), Failure> {
    match verb {
        Verb::Judge(arguments) => judge::run(&arguments, console),
        Verb::Reach(arguments) => reach::run(&arguments, console),
        Verb::Solve(arguments) => solve::run(&arguments, console),
        Verb::Count(arguments) => count::run(&arguments, console),
        Verb::Check(arguments) => check::run(&arguments, console),
        Verb::Generate(arguments) => generate::run(&arguments, console),
        Verb::Tables(arguments) => tables::run(arguments, console),
    }
}
