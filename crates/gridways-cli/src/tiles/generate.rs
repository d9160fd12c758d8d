//! `gridways tiles generate`: printing and saving the boards.

use gridways::api::{HOW_MANY, tiles as api};
use gridways::draw::TilesDrawing;
use gridways::format::write_case;
use gridways::tiles::{self, Board, Generated, Goal, SolveMethod, SolveOptions, Tables};
use gridways::{Limits, Status};

use super::boards::Puzzles;
use crate::command::Call;
use crate::console::Console;
use crate::drawing::DrawFlag;
use crate::failure::Failure;
use crate::test_files::{AnswerKind, TestFiles};

/// On a larger board, the search for a shortest solution may take hours.
const MAX_SOLVED_CELLS: usize = 16;

pub(super) fn run(call: Call, console: &mut Console) -> Result<(), Failure> {
    let (draw, is_for_judge) = (DrawFlag::of(&call), call.is_on("judge"));
    let count = HOW_MANY.peek(None, &call.args)?.unwrap_or(1);
    if draw.is_asked() && count != 1 {
        return Err(Failure::usage("--draw takes one board; leave out --count"));
    }
    let goal = call.typed("goal").and_then(|goal| goal.to_str()?.parse().ok());
    let files = call.path("out-dir").map(|folder| TestFiles::new(folder, count)).transpose()?;
    let (kind, puzzles) = (AnswerKind::of(&call), Puzzles::none());
    // Of the forms that take one line, only JSON holds a board together with its goal.
    console.json |= goal == Some(Goal::Random) && files.is_none();
    console.print_each(&api::GENERATE, puzzles.request(call.args), |console, number, made| {
        let mut case = String::new();
        if is_for_judge {
            write_case(&made.board, &made.board.goal(None)?.into(), &mut case)?;
        }
        if let Some(files) = &files {
            let (input, answer) = match is_for_judge {
                true => (case, if made.solvable { "TAK" } else { "NIE" }.into()),
                false => {
                    (in_rows(&made.board), answer(&made, kind, &puzzles.cache, &console.limits)?)
                }
            };
            files.write(number, |out| out.write_all(input.as_bytes()), &answer)?;
            return if console.json { console.answer(&made, &made.board) } else { Ok(()) };
        } else if is_for_judge {
            return console.write(|out| out.write_all(case.as_bytes()));
        }
        console.answer(&made, &made.board)?;
        let size = made.board.size();
        if count == 1 && (draw.is_asked() || size.cols <= 16) {
            let drawing = TilesDrawing::new(&made.board);
            console.draw(draw, size, |medium, limits| drawing.render(medium, limits))?;
        }
        Ok(())
    })
}

/// The board with a row on each line, and under it its goal unless that is the default.
fn in_rows(board: &Board) -> String {
    let rows = |board: &Board| board.to_string().trim_end_matches('/').replace('/', "\n") + "\n";
    rows(board)
        + &board.own_goal().map(|goal| format!("\nGoal:\n{}", rows(goal))).unwrap_or_default()
}

fn answer(
    made: &Generated,
    kind: AnswerKind,
    cache: &Tables,
    limits: &Limits,
) -> Result<String, Failure> {
    if kind != AnswerKind::Reach && made.board.size().cells() > MAX_SOLVED_CELLS {
        return Err(Failure::usage(format!(
            "answer files hold shortest solutions only for boards of up to {MAX_SOLVED_CELLS} cells; pass --answer reach or --judge"
        )));
    }
    if let Some(known) = kind.known(made.solvable, made.length) {
        return Ok(known);
    }
    let options = SolveOptions::new().method(SolveMethod::Optimal).cache(cache.clone());
    let found = tiles::solve(&made.board, &options, limits)?;
    match (found.status, found.moves) {
        (Status::Stopped(stop), _) => Err(stop.into()),
        (_, moves) if kind == AnswerKind::Path => Ok(moves.unwrap_or_default().to_string()),
        (_, moves) => Ok(moves.unwrap_or_default().length().to_string()),
    }
}
