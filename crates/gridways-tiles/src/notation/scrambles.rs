//! A board written as a scramble: a size, and the moves that lead to it from the goal.

use gridways_core::internal::text::{before_comment, begins_move};
use gridways_core::internal::{ErrorExt, excerpt};

use super::BoardOptions;
use crate::{Board, Error, Goal, Letters, Moves, Size};

/// A short text can describe huge boards, so their cells are limited to those of the largest board.
const MAX_CELLS: usize = 1 << 24;

/// One board for each line, such as `4x4 U2L3D`. `None` unless every line looks like a scramble.
pub(super) fn parse(text: &str, options: &BoardOptions) -> Option<Result<Vec<Board>, Error>> {
    let lines = (1..).zip(text.lines().map(|line| before_comment(line).trim()));
    let lines = lines.filter(|(_, line)| !line.is_empty());
    let scrambles: Vec<_> =
        lines.map(|(number, line)| Some((number, split(line)?))).collect::<Option<_>>()?;
    let mut cells = 0;
    let board = |&(number, (size, moves))| {
        let board = scramble(size, moves, options).map_err(|error| error.at_line(number))?;
        cells += board.size().cells();
        if cells > MAX_CELLS.max(text.len()) {
            let message = "these scrambles have more than 2^24 cells in all; give fewer at once";
            return Err(Error::too_large(message).at_line(number));
        }
        Ok(board)
    };
    (!scrambles.is_empty()).then(|| scrambles.iter().map(board).collect())
}

/// The size, if the line has one, and the moves.
fn split(line: &str) -> Option<(Option<Size>, &str)> {
    let line = line.trim_matches('"');
    if let Some((size, moves)) = line.split_once([' ', '\t', ':', ','])
        && size.contains(['x', 'X', '×'])
        && let Ok(size) = size.parse()
    {
        let moves = moves.trim_start_matches([' ', '\t', ':']);
        return moves.contains(begins_move).then_some((Some(size), moves));
    }
    line.parse().is_ok_and(|moves: Moves| !moves.is_empty()).then_some((None, line))
}

fn scramble(size: Option<Size>, text: &str, options: &BoardOptions) -> Result<Board, Error> {
    let size = match (size, &options.goal) {
        (Some(size), _) => size,
        (None, Some(Goal::Board(goal))) => goal.size(),
        (None, _) => {
            return Err(Error::unreadable(format!(
                "a scramble needs the board's size; write it first, such as '4x4 {}'",
                excerpt(text)
            )));
        }
    };
    let goal = options.goal.as_ref().filter(|_| !options.has_pairs());
    let mut board = goal.unwrap_or(&Goal::Last).board(size)?;
    if board.tiles().contains(&Board::ANY) {
        board = Goal::Last.board(size)?;
    }
    board.stated_goal = None;
    let mut moves = text.parse::<Moves>()?.convert(options.letters);
    // Letters may describe the blank's move or the tile's. If the first move is illegal in one
    // convention, use the other. With the blank in a corner, only one convention makes the first move
    // legal.
    if moves.iter().next().is_some_and(|first| !board.clone().slide(first)) {
        moves = moves.convert(Letters::Tile);
    }
    match moves.iter().position(|step| !board.slide(step)) {
        None => Ok(board),
        Some(at) => Err(Error::invalid(format!(
            "single-tile move {} of the scramble leaves the {size} board; check the moves and the \
             size",
            at + 1
        ))),
    }
}
