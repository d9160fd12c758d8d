//! `gridways maze`: one file a verb.

mod ends;
mod source;

use clap::Subcommand;

use crate::console::Console;
use crate::failure::Failure;

#[derive(Subcommand)]
pub(crate) enum Verb {}

pub(crate) fn run(verb: Verb, _console: &mut Console) -> Result<(), Failure> {
    match verb {}
}
