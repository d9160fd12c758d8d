use clap::Args;
use gridways::Outcome;
use gridways::tiles::{Count, CountOptions, Tables, count_many};

use super::puzzle::{LettersArg, PuzzleArgs, TablesArg};
use crate::console::Console;
use crate::failure::Failure;

#[derive(Args)]
#[command(after_help = "Example:\n  gridways tiles count --board '8 6 7/2 5 4/3 0 1'")]
pub(crate) struct Arguments {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// After the count, print the solutions, one a line
    #[arg(long)]
    list: bool,
    #[command(flatten)]
    tables: TablesArg,
    #[command(flatten)]
    letters: LettersArg,
}

pub(super) fn run(arguments: &Arguments, console: &mut Console) -> Result<(), Failure> {
    let limits = console.limits.clone();
    let options = CountOptions::new()
        .list(arguments.list)
        .tables(arguments.tables.tables)
        .cache(Tables::user_cache());
    let options = arguments.letters.letters.into_iter().fold(options, CountOptions::letters);
    let options =
        arguments.puzzle.goal.read(&limits)?.into_iter().fold(options, CountOptions::goal);
    let boards = arguments.puzzle.boards(&limits)?;
    console.stream(
        |each| count_many(&boards, &options, &limits, |answer| each(Outcome::Answered(answer))),
        |console, answer| print(&answer, boards.len() == 1, console),
    )
}

fn print(answer: &Count, is_alone: bool, console: &mut Console) -> Result<(), Failure> {
    console.record(answer.status)?;
    match &answer.count {
        Some(count) => console.answer(answer, count)?,
        None => console.answer(answer, answer.status.name())?,
    }
    if !console.json {
        answer.solutions.iter().flatten().try_for_each(|moves| console.answer(moves, moves))?;
    }
    if is_alone && console.is_watched() {
        let length = answer.length.map(|length| format!("the shortest length is {length}"));
        length.iter().chain(&answer.note).for_each(|note| console.note(note));
    }
    console.flush()
}
