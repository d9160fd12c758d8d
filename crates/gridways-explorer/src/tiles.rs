//! `/api/tiles/...`: the board and the goal are flags.

use std::sync::LazyLock;

use gridways::api::{Args, Request, Subject, VerbSpec, tiles as api};
use gridways::draw::TilesDrawing;
use gridways::format::{parse_bytes, read_puzzle};
use gridways::tiles::{self, Board, Goal, Tables};
use gridways::{Limits, Size};
use gridways_tiles::internal::SolveOptionsExt;
use serde_json::json;

use crate::flags::{Flags, Handler};
use crate::reply::{Answer, Refusal, Reply};

/// On a bigger board, the page's tiles are too small to read.
const MAX_SIDE: u32 = 20;

/// Shared by all questions, so that a table is loaded once and not for each move.
static TABLES: LazyLock<Tables> = LazyLock::new(cfg_select! {
    feature = "system" => Tables::user_cache,
    _ => Tables::in_memory,
});

pub(crate) const VERBS: &[(&str, Handler)] =
    &[("read", read), ("reach", reach), ("solve", solve), ("generate", generate)];

/// A board, the goal that it is to reach, and the verb's options.
struct Loaded {
    board: [Board; 1],
    goal: Goal,
    args: Args,
}

impl Loaded {
    fn new(verb: &VerbSpec, mut flags: Flags, limits: &Limits) -> Result<Self, Refusal> {
        let text =
            flags.text("board")?.ok_or_else(|| Refusal::input("the board is missing; give one"))?;
        let args = flags.into_args(verb)?;
        let board = read_puzzle(text.as_bytes(), &api::board_options(&args)?, limits)?;
        check_size(board.size())?;
        let goal = board.goal(api::GOAL.peek(None, &args)?.as_ref())?.into();
        Ok(Self { board: [board], goal, args })
    }

    fn request(&self) -> Request<'_> {
        Request {
            cache: Some(&TABLES),
            ..Request::new(Subject::Puzzles(&self.board), self.args.clone())
        }
    }

    fn drawing(&self) -> TilesDrawing<'_> {
        TilesDrawing::new(&self.board[0]).goal(&self.goal)
    }
}

/// A board and a goal as people type them, rewritten as rows of tiles.
fn read(mut flags: Flags, _: &[u8], limits: &Limits) -> Answer {
    static SPEC: VerbSpec = VerbSpec {
        name: "read",
        summary: "",
        groups: &[&api::GOAL.group],
        except: &[],
        reading: &[],
        positional: &[],
    };
    let picture = flags.picture()?;
    let loaded = Loaded::new(&SPEC, flags, limits)?;
    let [board] = &loaded.board;
    Ok(match picture {
        Some(medium) => Reply::picture(medium, loaded.drawing().render(medium, limits)?),
        None => Reply::json(&json!({ "board": board, "goal": loaded.goal.board(board.size())? })),
    })
}

fn reach(flags: Flags, _: &[u8], limits: &Limits) -> Answer {
    let reach = api::REACH
        .ask(Loaded::new(&api::REACH.spec, flags, limits)?.request(), limits)?
        .answer()?;
    Ok(Reply::json(&reach).note(Some(reach.reason())))
}

fn solve(mut flags: Flags, _: &[u8], limits: &Limits) -> Answer {
    let picture = flags.picture()?;
    let memory = flags.text("memory-limit")?.map(|text| parse_bytes(&text)).transpose()?;
    let memory = memory.map(|bytes| bytes.min(limits.max_memory()));
    let limits = &memory.into_iter().fold(limits.clone(), Limits::memory_limit);
    let loaded = Loaded::new(&api::SOLVE.spec, flags, limits)?;
    let (_, options) = api::solve_options(loaded.request())?;
    // `brief` keeps the fast solver at its default effort. It would otherwise use the whole time
    // limit to shorten its solution, though the user did not choose that limit.
    let solution = tiles::solve(&loaded.board[0], &options.brief(), limits)?;
    if let Some((medium, moves)) = picture.zip(solution.moves.as_ref()) {
        let letters = api::LETTERS.peek(None, &loaded.args)?.unwrap_or_default();
        let drawing = loaded.drawing().moves(moves).letters(letters);
        return Ok(Reply::picture(medium, drawing.render(medium, limits)?));
    }
    Ok(Reply::json(&solution).note(solution.note).status(solution.status))
}

fn generate(flags: Flags, _: &[u8], limits: &Limits) -> Answer {
    flags.peek("size").map(|size| check_size(size.parse()?)).transpose()?;
    let request = Request::new(Subject::None, flags.into_args(&api::GENERATE.spec)?);
    Ok(Reply::json(
        &api::GENERATE.ask(Request { cache: Some(&TABLES), ..request }, limits)?.answer()?,
    ))
}

fn check_size(size: Size) -> Result<Size, Refusal> {
    if size.rows.max(size.cols) <= MAX_SIDE {
        return Ok(size);
    }
    Err(Refusal::input(format!(
        "a puzzle of {size} is too big to show: the explorer takes {MAX_SIDE} on a side; use \
         the command line"
    )))
}
