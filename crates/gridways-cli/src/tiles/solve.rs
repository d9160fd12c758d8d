use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use clap::Args;
use gridways::draw::TilesDrawing;
use gridways::tiles::{
    Board, Heuristic, Solution, SolveMethod, SolveOptions, Tables, solve, solve_many,
};
use gridways::{Outcome, Status};

use super::puzzle::{LettersArg, PuzzleArgs, TablesArg};
use crate::console::Console;
use crate::drawing::DrawArgs;
use crate::failure::Failure;
use crate::input::is_standard;
use crate::options::named;

/// A longer solution is not shown step by step unless that is asked for.
const FEW_MOVES: u64 = 40;

#[derive(Args)]
#[command(after_help = "Examples:
  gridways tiles solve --board '8 6 7/2 5 4/3 0 1'
  gridways tiles solve examples/puzzles.txt --json")]
pub(crate) struct Arguments {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// How to search; auto is optimal up to 16 cells, and fast where the optimum is out of reach
    #[arg(long, default_value_t, value_parser = named::<SolveMethod>(SolveMethod::NAMES))]
    method: SolveMethod,
    /// What steers --method astar or idastar [default: manhattan]
    #[arg(long, value_parser = named::<Heuristic>(Heuristic::NAMES))]
    heuristic: Option<Heuristic>,
    #[command(flatten)]
    tables: TablesArg,
    #[command(flatten)]
    letters: LettersArg,
    /// Write the answers to this file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    draw: DrawArgs,
}

pub(super) fn run(arguments: &Arguments, console: &mut Console) -> Result<(), Failure> {
    let goal = arguments.puzzle.goal.read(&console.limits)?;
    let boards = arguments.puzzle.boards(&console.limits)?;
    let letters = arguments.letters.letters.unwrap_or_default();
    let options = SolveOptions::new().method(arguments.method).letters(letters);
    let options = goal.iter().cloned().fold(options, SolveOptions::goal);
    let options = options.heuristic(arguments.heuristic);
    let options = options.tables(arguments.tables.tables).cache(Tables::user_cache());
    let out = arguments.out.as_deref().filter(|&path| !is_standard(path));
    let [board] = boards.as_slice() else {
        if arguments.draw.is_asked() {
            let count = boards.len();
            return Err(Failure::usage(format!(
                "--draw takes one board, not {count}; give just one"
            )));
        }
        return batch(&boards, &options, out, console);
    };
    let solution = solve(board, &options, &console.limits)?;
    console.record(solution.status)?;
    let json = console.json;
    // With no answer, the word `stopped` must not replace an earlier result.
    let out = out.filter(|_| is_answer(&solution));
    console.save(out.unwrap_or(Path::new("-")), |out| write(&solution, json, out))?;
    console.flush()?;
    if let Some(remark) = remark(&solution, console) {
        console.note(remark);
    }
    let is_short = board.size().cells() <= 25 && solution.length <= Some(FEW_MOVES);
    if is_answer(&solution) && (arguments.draw.is_asked() || is_short) {
        let drawing = TilesDrawing::new(board)
            .goal(goal.as_ref())
            .moves(solution.moves.as_ref())
            .letters(letters);
        console
            .draw(&arguments.draw, board.size(), |medium, limits| drawing.render(medium, limits))?;
    }
    Ok(())
}

fn batch(
    boards: &[Board],
    options: &SolveOptions,
    out: Option<&Path>,
    console: &mut Console,
) -> Result<(), Failure> {
    let (limits, json) = (console.limits.clone(), console.json);
    let solve_all = |each: &mut dyn FnMut(Outcome<Solution>) -> ControlFlow<()>| {
        solve_many(boards, options, &limits, |solution| each(Outcome::Answered(solution)))
    };
    let Some(path) = out else {
        let are_slow = boards.iter().any(|board| board.size().cells() > 12);
        return console.stream(solve_all, |console, solution| {
            console.record(solution.status)?;
            console.write(|out| write(&solution, json, out))?;
            if are_slow { console.flush() } else { Ok(()) }
        });
    };
    // Whatever ends the batch early must also keep the file from being written.
    let mut early = None;
    let saved = gridways::write_whole(path, |file| {
        let (mut written, mut has_answer, mut stop) = (Ok(()), false, None);
        let ended = console.stream(solve_all, |console, solution| {
            console.record(solution.status)?;
            has_answer |= is_answer(&solution);
            if let Status::Stopped(limit) = solution.status {
                stop = Some(limit);
            }
            written = write(&solution, json, file);
            written.as_ref().map_err(|cause| io::Error::from(cause.kind()).into()).copied()
        });
        written?;
        early = ended.err().or(stop.filter(|_| !has_answer).map(Failure::from));
        if early.is_none() { Ok(()) } else { Err(io::ErrorKind::Other.into()) }
    });
    early.map_or_else(|| Ok(saved?), Err)
}

fn is_answer(solution: &Solution) -> bool {
    solution.moves.is_some() || solution.status == Status::Unreachable
}

fn write(solution: &Solution, json: bool, out: &mut dyn Write) -> io::Result<()> {
    match &solution.moves {
        _ if json => serde_json::to_writer(&mut *out, solution)?,
        Some(moves) => write!(out, "{moves}")?,
        None => write!(out, "{}", solution.status.name())?,
    }
    writeln!(out)
}

/// What the bare moves do not say.
fn remark(solution: &Solution, console: &Console) -> Option<String> {
    let moves = |length| format!("{length} move{}", if length == 1 { "" } else { "s" });
    match (solution.length, solution.lower_bound) {
        _ if console.json => None,
        (Some(length), Some(bound)) if length == bound => {
            console.is_watched().then(|| format!("{}, and no solution is shorter", moves(length)))
        }
        (Some(length), Some(bound)) => Some(format!(
            "{}, not proved optimal; any solution needs at least {bound}",
            moves(length)
        )),
        (None, Some(bound)) => Some(format!("any solution needs at least {}", moves(bound))),
        (_, None) => solution.note.clone(),
    }
}
