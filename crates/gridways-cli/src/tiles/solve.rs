//! `gridways tiles solve`: printing, saving and drawing solutions.

use std::io::{self, Write};
use std::path::Path;

use gridways::Status;
use gridways::api::{Request, tiles as api};
use gridways::draw::TilesDrawing;
use gridways::tiles::Solution;

use super::boards::Puzzles;
use crate::command::Call;
use crate::console::{Console, write_json_line};
use crate::drawing::DrawFlag;
use crate::failure::Failure;
use crate::files::is_stdio;

/// A longer solution is drawn only with `--draw`.
const MAX_AUTO_DRAWN_MOVES: u64 = 40;

pub(super) fn run(mut call: Call, console: &mut Console) -> Result<(), Failure> {
    let (puzzles, draw) = (Puzzles::load(&mut call, &console.limits)?, DrawFlag::of(&call));
    let (goal, letters) = (api::GOAL.peek(None, &call.args)?, api::LETTERS.peek(None, &call.args)?);
    let (out, json) = (call.path("out").filter(|&path| !is_stdio(path)), console.json);
    let request = puzzles.request(call.args);
    let board = match (&puzzles.boards[..], out) {
        ([board], _) => board,
        (boards, _) if draw.is_asked() => {
            let count = boards.len();
            return Err(Failure::usage(format!(
                "--draw takes one board, not {count}; give just one"
            )));
        }
        (_, Some(path)) => return save_batch(request, path, console),
        (boards, None) => {
            let are_slow = boards.iter().any(|board| board.size().cells() > 12);
            return console.print_each(&api::SOLVE, request, |console, _, solution| {
                console.record(solution.status)?;
                console.write(|out| write(&solution, json, out))?;
                if are_slow { console.flush() } else { Ok(()) }
            });
        }
    };
    let solution = console.ask(&api::SOLVE, request)?;
    console.record(solution.status)?;
    // With no answer, the word `stopped` must not replace an earlier result.
    let out = out.filter(|_| is_answer(&solution));
    console.save(out.unwrap_or(Path::new("-")), |out| write(&solution, json, out))?;
    console.flush()?;
    if let Some(remark) = remark(&solution, console) {
        console.note(remark);
    }
    let is_short = board.size().cells() <= 25 && solution.length <= Some(MAX_AUTO_DRAWN_MOVES);
    if is_answer(&solution) && (draw.is_asked() || is_short) {
        let drawing = TilesDrawing::new(board).goal(goal.as_ref()).moves(solution.moves.as_ref());
        let drawing = drawing.letters(letters.unwrap_or_default());
        console.draw(draw, board.size(), |medium, limits| drawing.render(medium, limits))?;
    }
    Ok(())
}

/// Saves the solutions. If limits stopped every board before it had an answer, no file is written.
fn save_batch(request: Request, path: &Path, console: &mut Console) -> Result<(), Failure> {
    let (json, mut has_answer, mut last_stop) = (console.json, false, None);
    console.save_each(path, &api::SOLVE, request, |solution, out| {
        let solution = solution.answer()?;
        has_answer |= is_answer(&solution);
        if let Status::Stopped(stop) = solution.status {
            last_stop = Some(stop);
        }
        Ok(write(&solution, json, out)?)
    })?;
    match last_stop {
        Some(stop) if has_answer => console.record(Status::Stopped(stop)),
        Some(stop) => Err(stop.into()),
        None => Ok(()),
    }
}

fn is_answer(solution: &Solution) -> bool {
    solution.moves.is_some() || solution.status == Status::Unreachable
}

fn write(solution: &Solution, json: bool, out: &mut dyn Write) -> io::Result<()> {
    match &solution.moves {
        _ if json => write_json_line(solution, out),
        Some(moves) => writeln!(out, "{moves}"),
        None => writeln!(out, "{}", solution.status.name()),
    }
}

/// The note beside the moves: their number, and whether they are proved optimal or the lower bound.
fn remark(solution: &Solution, console: &Console) -> Option<String> {
    let moves = |length| format!("{length} move{}", if length == 1 { "" } else { "s" });
    match (solution.length, solution.lower_bound) {
        _ if console.json => None,
        (Some(length), Some(bound)) if length == bound => console
            .is_interactive()
            .then(|| format!("{}, and no solution is shorter", moves(length))),
        (Some(length), Some(bound)) => Some(format!(
            "{}, not proved optimal; any solution needs at least {bound}",
            moves(length)
        )),
        (None, Some(bound)) => Some(format!("any solution needs at least {}", moves(bound))),
        (_, None) => solution.note.clone(),
    }
}
