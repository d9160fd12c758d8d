//! Printing the answers about puzzles, other than solutions.

use gridways::api::{Request, TEXT_OPTIONS, Verb, tiles as api};
use gridways::draw::TilesDrawing;
use gridways::format::{TextOptions, read_cases};
use gridways::tiles::{self, Reach, TableInfo, Verdict};
use serde_json::json;

use super::boards::Puzzles;
use crate::command::Call;
use crate::console::Console;
use crate::drawing::DrawFlag;
use crate::failure::Failure;
use crate::files::is_stdio;
use crate::input::{Input, Stream};

pub(super) fn judge(mut call: Call, console: &mut Console) -> Result<(), Failure> {
    let options = TEXT_OPTIONS.take(TextOptions::new(), &mut call.args)?;
    let Stream { name, reader, .. } = Stream::open(call.path("file"))?;
    let mut cases = read_cases(reader, &options, &console.limits);
    while let Some(case) = cases.next() {
        let (board, goal) = case.map_err(|error| error.in_file(&name))?;
        let answer = tiles::judge(&board, &goal)?;
        cases.reuse((board, goal));
        console.answer(&answer, if answer.reachable { "TAK" } else { "NIE" })?;
        if cases.is_waiting() {
            console.flush()?;
        }
    }
    Ok(())
}

pub(super) fn reach(mut call: Call, console: &mut Console) -> Result<(), Failure> {
    let puzzles = Puzzles::load(&mut call, &console.limits)?;
    let explains = call.is_on("explain");
    console.print_each(&api::REACH, puzzles.request(call.args), |console, _, answer| {
        if explains {
            let Reach { reachable, odd_swaps, blank_distance, .. } = answer;
            let reason = answer.reason();
            let fields = json!({
                "reachable": reachable,
                "odd_swaps": odd_swaps,
                "blank_distance": blank_distance,
                "reason": reason,
            });
            return console.answer(&fields, format_args!("{reachable}: {reason}"));
        }
        console.answer(&answer, answer.reachable)?;
        if puzzles.boards.len() == 1 && console.is_interactive() {
            console.note(answer.reason());
        }
        Ok(())
    })
}

pub(super) fn count(mut call: Call, console: &mut Console) -> Result<(), Failure> {
    let puzzles = Puzzles::load(&mut call, &console.limits)?;
    console.print_each(&api::COUNT, puzzles.request(call.args), |console, _, answer| {
        console.record(answer.status)?;
        match &answer.count {
            Some(count) => console.answer(&answer, count)?,
            None => console.answer(&answer, answer.status.name())?,
        }
        if !console.json {
            answer.solutions.iter().flatten().try_for_each(|moves| console.answer(moves, moves))?;
        }
        if puzzles.boards.len() == 1 && console.is_interactive() {
            let length = answer.length.map(|length| format!("the shortest length is {length}"));
            length.iter().chain(&answer.note).for_each(|note| console.note(note));
        }
        console.flush()
    })
}

pub(super) fn check(mut call: Call, console: &mut Console) -> Result<(), Failure> {
    let are_boards_piped = call.typed("board").is_none() && call.path("file").is_none_or(is_stdio);
    if are_boards_piped && call.path("solution").is_some_and(is_stdio) {
        let message = "the boards and the solution cannot both be standard input; name a file";
        return Err(Failure::usage(message));
    }
    let puzzles = Puzzles::load(&mut call, &console.limits)?;
    let draw = DrawFlag::of(&call);
    if draw.is_asked() && puzzles.boards.len() > 1 {
        let count = puzzles.boards.len();
        return Err(Failure::usage(format!("--draw takes one board, not {count}; give just one")));
    }
    let (goal, letters) = (api::GOAL.peek(None, &call.args)?, api::LETTERS.peek(None, &call.args)?);
    let file = Input::solutions(call.path("solution"), &console.limits)?;
    let solutions = file.as_solutions();
    let request = Request { solutions: Some(&solutions), ..puzzles.request(call.args) };
    console.print_each(&api::CHECK, request, |console, number, verdict| {
        let which = if puzzles.boards.len() > 1 { format!("board {number}: ") } else { "".into() };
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
            console.note(format_args!("{which}it has {own} moves, and the best solution {least}"));
        }
        if !console.json {
            verdict
                .explanation
                .iter()
                .flatten()
                .try_for_each(|sentence| console.answer(sentence, sentence))?;
        }
        verdict.reason.iter().for_each(|fault| console.reject(format_args!("{which}{fault}")));
        console.print_notes(&verdict.note);
        if draw.is_asked() {
            if verdict.moves.is_none() && verdict.length.is_some() {
                return Err(Failure::usage(format!(
                    "this solution is past the limit of {} moves for drawing; leave out --draw",
                    Verdict::MAX_KEPT_MOVES
                )));
            }
            let board = &puzzles.boards[0];
            let drawing =
                TilesDrawing::new(board).goal(goal.as_ref()).moves(verdict.moves.as_ref());
            let drawing = drawing.letters(letters.unwrap_or_default());
            console.draw(draw, board.size(), |medium, limits| drawing.render(medium, limits))?;
        }
        Ok(())
    })
}

/// Lists the tables that `verb` gives, then a note with their number, `place` (such as
/// `removed from`) and the cache's folder.
pub(super) fn tables(
    verb: &Verb<TableInfo>,
    place: &str,
    call: Call,
    console: &mut Console,
) -> Result<(), Failure> {
    let puzzles = Puzzles::none();
    let Some(folder) = puzzles.cache.folder() else {
        return Err(Failure::usage("there is no folder for caches; name one in GRIDWAYS_CACHE"));
    };
    let mut count = 0;
    console.print_each(verb, puzzles.request(call.args), |console, number, info| {
        count = number;
        console.answer(&info, &info)
    })?;
    console.flush()?;
    let sets = match count {
        0 => "no tables".into(),
        1 => "1 set of tables".into(),
        count => format!("{count} sets of tables"),
    };
    console.note(format_args!("{sets} {place} {}", folder.display()));
    Ok(())
}
