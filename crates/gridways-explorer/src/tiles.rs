//! `/api/tiles/...`: the board and the goal are flags.

use std::sync::LazyLock;

use gridways::draw::TilesDrawing;
use gridways::format::{parse_bytes, read_board, read_goal};
use gridways::tiles::{
    self, Board, GenerateOptions, Goal, Heuristic, ReachOptions, SolveOptions, Tables,
};
use gridways::{Limits, Size};
use gridways_tiles::internal::SolveOptionsExt;
use serde_json::json;

use crate::flags::Flags;
use crate::reply::{Answer, Refusal, Reply};
use crate::verb::Verb;

/// On a bigger board, the page's tiles are too small to read.
const MAX_SIDE: u32 = 20;

/// Shared by all questions, so that a table is loaded once and not for each move.
static TABLES: LazyLock<Tables> = LazyLock::new(cfg_select! {
    feature = "system" => Tables::user_cache,
    _ => Tables::in_memory,
});

pub(crate) const VERBS: &[(&str, Verb)] =
    &[("read", read), ("reach", reach), ("solve", solve), ("generate", generate)];

/// A board and a goal as people type them, rewritten as rows of tiles.
fn read(mut flags: Flags, _: &[u8], limits: &Limits) -> Answer {
    let picture = flags.picture()?;
    let (board, goal) = load(flags, limits)?;
    Ok(match picture {
        Some(medium) => {
            Reply::picture(medium, TilesDrawing::new(&board).goal(&goal).render(medium, limits)?)
        }
        None => Reply::json(&json!({ "board": board, "goal": goal.board(board.size())? })),
    })
}

fn reach(flags: Flags, _: &[u8], limits: &Limits) -> Answer {
    let (board, goal) = load(flags, limits)?;
    let reach = tiles::reach(&board, &ReachOptions::new().goal(goal), limits)?.answer()?;
    Ok(Reply::json(&reach).note(Some(reach.reason())))
}

fn solve(mut flags: Flags, _: &[u8], limits: &Limits) -> Answer {
    let picture = flags.picture()?;
    // The time limit is the explorer's, not the user's, so none of it is spent on a shorter answer.
    let options = SolveOptions::new()
        .brief()
        .method(flags.one("method")?.unwrap_or_default())
        .heuristic(flags.one::<Heuristic>("heuristic")?)
        .cache(TABLES.clone());
    let memory = flags.text("memory-limit")?.map(|text| parse_bytes(&text)).transpose()?;
    let memory = memory.map(|bytes| bytes.min(limits.max_memory()));
    let limits = &memory.into_iter().fold(limits.clone(), Limits::memory_limit);
    let (board, goal) = load(flags, limits)?;
    let options = options.goal(goal.clone());
    let solution = tiles::solve(&board, &options, limits)?;
    if let Some((medium, moves)) = picture.zip(solution.moves.as_ref()) {
        let drawing = TilesDrawing::new(&board).goal(&goal).moves(moves);
        return Ok(Reply::picture(medium, drawing.render(medium, limits)?));
    }
    Ok(Reply::json(&solution).note(solution.note).status(solution.status))
}

fn generate(mut flags: Flags, _: &[u8], limits: &Limits) -> Answer {
    let options = GenerateOptions::new()
        .size(flags.one("size")?.map(showable).transpose()?)
        .goal(take_goal(&mut flags, limits)?.unwrap_or_default())
        .seed(flags.number("seed")?.unwrap_or(0));
    flags.finish()?;
    Ok(Reply::json(&tiles::generate(&options, limits)?.answer()?))
}

fn load(mut flags: Flags, limits: &Limits) -> Result<(Board, Goal), Refusal> {
    let text = flags.text("board")?;
    let text = text.ok_or_else(|| Refusal::input("the board is missing; give one"))?;
    let board = read_board(text.as_bytes(), limits)?;
    showable(board.size())?;
    let goal = board.goal(take_goal(&mut flags, limits)?.as_ref())?.into();
    flags.finish()?;
    Ok((board, goal))
}

/// As `--goal`, but never a file.
fn take_goal(flags: &mut Flags, limits: &Limits) -> Result<Option<Goal>, Refusal> {
    let goal = flags.text("goal")?.map(|text| read_goal(&text, limits));
    Ok(goal.transpose().map_err(|error| error.in_file("the goal"))?)
}

fn showable(size: Size) -> Result<Size, Refusal> {
    if size.rows.max(size.cols) <= MAX_SIDE {
        return Ok(size);
    }
    Err(Refusal::input(format!(
        "a puzzle of {size} is too big to show: the explorer takes {MAX_SIDE} on a side; use \
         the command line"
    )))
}
