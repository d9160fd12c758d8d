use std::ffi::OsString;
use std::path::Path;

use clap::Args;
use gridways::format::{read_moves, read_moves_leniently};
use gridways::tiles::{CheckOptions, Tables, Verdict, check_many};

use super::puzzle::{LettersArg, PuzzleArgs, TablesArg};
use crate::console::Console;
use crate::failure::Failure;
use crate::input::{Input, is_standard};

#[derive(Args)]
#[command(after_help = "Examples:
  gridways tiles check --board '1 2 3/4 5 6/0 7 8' --solution R2
  gridways tiles check --board '1 2 3/4 5 6/0 7 8' --solution 'right, left, right, right' --optimal")]
pub(crate) struct Arguments {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// Moves such as RRD or R2D, or a file (or -) with what `solve` wrote: a line for each board
    #[arg(long, value_name = "MOVES|FILE")]
    solution: OsString,
    /// An unreadable answer is an invalid one, and every line is an answer
    #[arg(long)]
    lenient: bool,
    /// Also search for the optimum, and print optimal, valid (right but longer) or invalid
    #[arg(long)]
    optimal: bool,
    #[command(flatten)]
    tables: TablesArg,
    #[command(flatten)]
    letters: LettersArg,
}

pub(super) fn run(arguments: &Arguments, console: &mut Console) -> Result<(), Failure> {
    if is_standard(Path::new(&arguments.solution)) && arguments.puzzle.reads_standard_input() {
        let message = "the boards and the solution cannot both be standard input; name a file";
        return Err(Failure::usage(message));
    }
    let limits = console.limits.clone();
    let options = CheckOptions::new()
        .letters(arguments.letters.letters.unwrap_or_default())
        .optimal(arguments.optimal)
        .tables(arguments.tables.tables)
        .cache(Tables::user_cache());
    let options =
        arguments.puzzle.goal.read(&limits)?.into_iter().fold(options, CheckOptions::goal);
    let boards = arguments.puzzle.boards(&limits)?;
    let read = if arguments.lenient { read_moves_leniently } else { read_moves };
    let attempts = Input::solutions(&arguments.solution, &limits)?
        .parse(|bytes| read(bytes, boards.len(), &limits))?;
    let number = std::cell::Cell::new(0);
    console.stream(
        |each| {
            check_many(&boards, &attempts, &options, &limits, |outcome| {
                number.set(number.get() + 1);
                each(outcome)
            })
        },
        |console, verdict: Verdict| {
            let which =
                if boards.len() > 1 { format!("board {}: ", number.get()) } else { "".into() };
            let word = match (verdict.valid, verdict.optimal) {
                (true, None) => "true",
                (false, None) => "false",
                (true, Some(true)) => "optimal",
                (true, Some(false)) => "valid",
                (false, Some(_)) => "invalid",
            };
            console.answer(&verdict, word)?;
            if let Some((own, least)) =
                verdict.length.zip(verdict.optimal_length).filter(|_| word == "valid")
            {
                console
                    .note(format_args!("{which}it has {own} moves, and the best solution {least}"));
            }
            verdict.reason.iter().for_each(|fault| console.reject(format_args!("{which}{fault}")));
            console.advise(&verdict.note);
            Ok(())
        },
    )
}
