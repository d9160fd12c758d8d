use std::path::PathBuf;

use clap::Args;
use gridways::format::read_cases_with;
use gridways::tiles::judge;

use crate::console::Console;
use crate::failure::Failure;
use crate::input::Stream;
use crate::reading::TextArgs;

#[derive(Args)]
#[command(after_help = "Example:\n  gridways tiles judge examples/judge.txt")]
pub(crate) struct Arguments {
    /// Cases, each the side n and then two n x n boards [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    text: TextArgs,
}

pub(super) fn run(arguments: &Arguments, console: &mut Console) -> Result<(), Failure> {
    let Stream { name, reader, .. } = Stream::open(arguments.file.as_deref())?;
    let mut cases = read_cases_with(reader, &arguments.text.options(), &console.limits);
    while let Some(case) = cases.next() {
        let (board, goal) = case.map_err(|error| error.in_file(&name))?;
        let answer = judge(&board, &goal)?;
        cases.reuse((board, goal));
        console.answer(&answer, if answer.reachable { "TAK" } else { "NIE" })?;
        if cases.is_waiting() {
            console.flush()?;
        }
    }
    Ok(())
}
