//! A contest's input.

use gridways_core::internal::ErrorExt;

use crate::Error;
use crate::tiles::{Board, Goal};

/// Appends a case as [`read_cases`](super::read_cases) reads it: the side, then `board` and `goal`
/// with a row a line. The board is a square.
///
/// ```
/// let mut text = String::new();
/// gridways::format::write_case(&"1 0/3 2".parse()?, &Default::default(), &mut text)?;
/// assert_eq!(text, "2\n1 0\n3 2\n1 2\n3 0\n");
/// # Ok::<(), gridways::Error>(())
/// ```
pub fn write_case(board: &Board, goal: &Goal, text: &mut String) -> Result<(), Error> {
    let size = board.size();
    if size.rows != size.cols {
        return Err(Error::conflict(format!(
            "<<judge>> writes square boards, not {size}; give <<size>> one number"
        )));
    }
    let (board, goal) = (board.to_string(), goal.board(size)?.to_string());
    let rows = board.split_terminator('/').chain(goal.split_terminator('/'));
    text.push_str(&size.rows.to_string());
    text.extend(rows.flat_map(|row| ["\n", row]).chain(["\n"]));
    Ok(())
}
