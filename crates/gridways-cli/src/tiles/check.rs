use std::path::Path;

use clap::Args;
use gridways::format::read_moves;
use gridways::tiles::{Attempt, CheckOptions, check};

use super::puzzle::{LettersArg, PuzzleArgs, in_turn};
use crate::console::Console;
use crate::failure::Failure;
use crate::input::{Input, is_standard};

#[derive(Args)]
#[command(
    after_help = "Example:\n  gridways tiles check --board '1 2 3/4 5 6/0 7 8' --solution R2"
)]
pub(crate) struct Arguments {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// Moves such as RRD or R2D, or a file (or -) with what `solve` wrote: a line for each board
    #[arg(long, value_name = "MOVES|FILE")]
    solution: String,
    #[command(flatten)]
    letters: LettersArg,
}

pub(super) fn run(arguments: &Arguments, console: &mut Console) -> Result<(), Failure> {
    if is_standard(Path::new(&arguments.solution)) && arguments.puzzle.reads_standard_input() {
        let message = "the boards and the solution cannot both be standard input; name a file";
        return Err(Failure::usage(message));
    }
    let goal = arguments.puzzle.goal.read(&console.limits)?;
    let options = CheckOptions::new().goal(goal).letters(arguments.letters.letters);
    let boards = arguments.puzzle.boards(&console.limits)?;
    let attempts = attempts(&arguments.solution, boards.len(), console)?;
    let limits = console.limits.clone();
    let verdicts = (1..).zip(boards.iter().zip(&attempts)).map(|(number, (board, attempt))| {
        let verdict = check(board, attempt, &options, &limits)?.answer();
        Ok(verdict.map(|verdict| (number, verdict)).into())
    });
    console.stream(
        |each| in_turn(verdicts, each),
        |console, (number, verdict)| {
            console.answer(&verdict, verdict.valid)?;
            match verdict.reason {
                Some(fault) if boards.len() > 1 => {
                    console.reject(format!("board {number}: {fault}"))
                }
                Some(fault) => console.reject(fault),
                None => {}
            }
            console.advise(&verdict.note);
            Ok(())
        },
    )
}

fn attempts(solution: &str, count: usize, console: &Console) -> Result<Vec<Attempt>, Failure> {
    let path = Path::new(solution);
    let looks_like_a_path = solution.contains(['.', '/', '\\']) && !solution.contains('{');
    if is_standard(path) || path.is_file() || looks_like_a_path {
        return Input::read(Some(path), &console.limits)?
            .parse(|bytes| read_moves(bytes, count, &console.limits));
    }
    Ok(read_moves(solution.as_bytes(), count, &console.limits)
        .map_err(|error| error.in_file("--solution"))?)
}
