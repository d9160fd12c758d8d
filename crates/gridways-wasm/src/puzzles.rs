//! Reading sliding puzzles, and the verbs of `tiles` whose results are not lists of answers.

use std::sync::LazyLock;

use gridways::api::tiles::{GENERATE, GOAL, SOLVE, board_options, solve_options};
use gridways::api::{Args, HOW_MANY, TEXT_OPTIONS, VerbSpec};
use gridways::format::{TextOptions, read_cases, read_puzzle, read_puzzles, write_case};
use gridways::tiles::{self, Board, Generated, Tables};
use gridways::{Error, Limits};
use gridways_core::internal::ErrorExt;
use js_sys::{Array, Int32Array, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};

use crate::call::{HostVerb, Question};

/// The pattern databases that all calls share.
pub(crate) static TABLES: LazyLock<Tables> = LazyLock::new(Tables::in_memory);

/// `boards` is a file's bytes, or an array with the bytes of each board. For a file, this takes the
/// options for reading text out of `args`.
pub(crate) fn read(
    boards: &JsValue,
    is_batch: bool,
    args: &mut Args,
    limits: &Limits,
) -> Result<Vec<Board>, Error> {
    let bytes = |file: &JsValue| file.unchecked_ref::<Uint8Array>().to_vec();
    let options = board_options(args)?;
    if let Some(list) = boards.dyn_ref::<Array>() {
        let each = options.for_list_item();
        let read = |(file, number): (JsValue, u32)| {
            let board = read_puzzle(&bytes(&file), &each, limits);
            board.map_err(|it| it.in_file(format!("board {number}")))
        };
        return options.pair_up(list.iter().zip(1..).map(read).collect::<Result<_, _>>()?);
    }
    let text = TEXT_OPTIONS.take(TextOptions::new(), args)?;
    if !is_batch && text == TextOptions::new() {
        return Ok(vec![read_puzzle(&bytes(boards), &options, limits)?]);
    }
    match read_puzzles(&bytes(boards), &text, &options, limits)? {
        all if is_batch || all.len() == 1 => Ok(all),
        all => Err(Error::invalid(format!("there are {} boards here; give just one", all.len()))),
    }
}

/// Answers each case of a contest's input.
pub(crate) static JUDGE: HostVerb = HostVerb {
    spec: VerbSpec { groups: &[], ..SOLVE.spec },
    run: |Question { call, mut request, input, .. }| {
        let text = TEXT_OPTIONS.take(TextOptions::new(), &mut request.args)?;
        let (file, answers) =
            (input.field::<Uint8Array>("cases").unwrap_or_default(), Array::new());
        call.run(|limits| {
            let file = file.to_vec();
            let mut cases = read_cases(&file[..], &text, limits);
            while let Some((board, goal)) = cases.next().transpose()? {
                answers.push(&tiles::judge(&board, &goal)?.reachable.into());
                cases.reuse((board, goal));
            }
            Ok(answers.into())
        })
    },
};

/// Generates a contest's input.
pub(crate) static GENERATE_CASES: HostVerb = HostVerb {
    spec: VerbSpec { ..GENERATE.spec },
    run: |Question { call, request, .. }| {
        let write = |made: Generated| {
            let mut case = String::new();
            write_case(&made.board, &made.board.goal(None)?.into(), &mut case)?;
            Ok((case.as_str().into(), 2 * case.len()))
        };
        let count = HOW_MANY.peek(None, &request.args)?;
        let cases =
            call.collect(count, |limits, each| (GENERATE.run)(request, limits, each), write);
        Ok(cases?.join("").into())
    },
};

/// The length of each board's shortest solution, or -1 if it has none.
pub(crate) static LENGTHS: HostVerb = HostVerb {
    spec: VerbSpec { except: &["method", "heuristic", "letters"], ..SOLVE.spec },
    run: |Question { call, request, .. }| {
        let (goal, mut found) = (GOAL.peek(None, &request.args)?, Vec::new());
        let (boards, options) = solve_options(request)?;
        let is_alike = |one: &Board, next: &Board| {
            one.size() == next.size() && one.own_goal() == next.own_goal()
        };
        for alike in boards.chunk_by(is_alike) {
            let options = options.clone().goal(alike[0].goal(goal.as_ref())?);
            let tiles: Vec<_> = alike.iter().flat_map(|board| board.tiles()).copied().collect();
            let lengths =
                call.run(|limits| tiles::lengths(alike[0].size(), &tiles, &options, limits))?;
            found.extend(lengths.answer()?.into_iter().map(|it| it.map_or(-1, |it| it as i32)));
        }
        Ok(Int32Array::from(&found[..]).into())
    },
};
