//! `gridways maze`: one file a verb.

mod ends;
mod generate;
mod reach;
mod regions;
mod source;

use clap::Subcommand;

use crate::console::Console;
use crate::failure::Failure;

#[derive(Subcommand)]
pub(crate) enum Verb {
    /// Can the start reach a goal?
    Reach(reach::ReachArgs),
    /// Count, measure and label the connected regions
    Regions(regions::RegionsArgs),
    /// Make random mazes, with the lengths of their solutions
    Generate(generate::GenerateArgs),
}

pub(crate) fn run(verb: Verb, console: &mut Console) -> Result<(), Failure> {
    match verb {
        Verb::Reach(args) => reach::run(args, console),
        Verb::Regions(args) => regions::run(args, console),
        Verb::Generate(args) => generate::run(args, console),
    }
}
