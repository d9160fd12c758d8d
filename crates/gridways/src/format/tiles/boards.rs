//! Files of boards.

use gridways_core::internal::text::before_comment;
use gridways_core::internal::{ErrorExt, LimitsExt};
use gridways_tiles::internal::{only_board, parse_boards};

use crate::format::fields::Splitter;
use crate::format::json::{each_object, field, is_json};
use crate::format::{TextOptions, numpy};
use crate::tiles::{Board, Goal};
use crate::{Error, Limits};

/// What a JSON field or a table's column that holds boards is called.
const NAMES: [&str; 4] = ["board", "tiles", "puzzle", "state"];

/// Reads one board or many, in any layout that `docs/puzzles.md` lists: rows, inline boards, flat
/// lists, nested arrays, algs4 and 42-school files, JSON Lines, `.npy` files, and tables with a `board` column.
/// O(bytes).
///
/// ```
/// let boards = gridways::format::read_boards(b"1 2/3 0\n0 1/3 2\n", &gridways::Limits::new())?;
/// assert_eq!(boards.len(), 2);
/// # Ok::<(), gridways::Error>(())
/// ```
pub fn read_boards(bytes: &[u8], limits: &Limits) -> Result<Vec<Board>, Error> {
    read_boards_with(bytes, &TextOptions::new(), limits)
}

/// As [`read_boards`], with a named encoding or lines to skip.
pub fn read_boards_with(
    bytes: &[u8],
    options: &TextOptions,
    limits: &Limits,
) -> Result<Vec<Board>, Error> {
    let bytes = &*numpy::as_text(bytes, limits)?;
    // A row's record or a board's, and each number twice, in vectors that may be half empty.
    let row_ends = bytes.iter().filter(|byte| b"\n\r/]});|".contains(byte)).count();
    limits
        .start()
        .require(6 * bytes.len() as u64 + 160 * row_ends as u64, "reading these boards")?;
    options.read(bytes, read_text)
}

fn read_text(text: &str) -> Result<Vec<Board>, Error> {
    if is_json(text) {
        let mut boards = Vec::new();
        each_object(text, |fields| {
            let value = field(fields, &NAMES).ok_or_else(|| {
                Error::unreadable(
                    "this object has no \"board\"; write {\"board\": [[1, 2], [3, 0]]}",
                )
            })?;
            boards.push(value.parse().map_err(Error::without_line)?);
            Ok(())
        })?;
        return Ok(boards);
    }
    column(text).unwrap_or_else(|| parse_boards(text))
}

/// As [`read_boards`], for input that must hold just one.
pub fn read_board(bytes: &[u8], limits: &Limits) -> Result<Board, Error> {
    let is_one_line = !bytes.contains(&b'\n') && !bytes.contains(&b'\r');
    let boards = read_boards(bytes, limits);
    only_board(if is_one_line { boards.map_err(Error::without_line)? } else { boards? })
}

/// A goal by its name, such as `snail`, or as a board in any form that [`read_board`] takes.
pub fn read_goal(text: &str, limits: &Limits) -> Result<Goal, Error> {
    text.parse()
        .or_else(|error| read_board(text.as_bytes(), limits).map(Goal::from).map_err(|_| error))
}

/// The boards of a table whose header, perhaps under some titles, names their column.
fn column(text: &str) -> Option<Result<Vec<Board>, Error>> {
    const MAX_TITLES: usize = 8;
    let has_content = |line: &str| before_comment(line).contains(char::is_alphanumeric);
    let mut lines = (1..).zip(text.lines()).filter(|(_, line)| has_content(line));
    let is_name = |field: &str| NAMES.iter().any(|name| field.eq_ignore_ascii_case(name));
    let (splitter, place) = lines.by_ref().take(MAX_TITLES + 1).find_map(|(_, header)| {
        let splitter = Splitter::of_header(header)?;
        let place = splitter.split(header).into_iter().position(is_name)?;
        Some((splitter, place))
    })?;
    let mut boards = lines
        .map(|(number, line)| {
            let field = splitter.split(line).get(place).copied().unwrap_or_default();
            field.parse().map_err(|error: Error| error.at_line(number))
        })
        .peekable();
    match boards.peek()? {
        // "Puzzle, easy" is only a title.
        Err(_) if let Ok(boards) = parse_boards(text) => Some(Ok(boards)),
        _ => Some(boards.collect()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn records_give_their_boards() {
        let wanted: Vec<Board> = vec!["1 2/3 0".parse().unwrap(), "0 1 2/".parse().unwrap()];
        for text in [
            "{\"board\":[[1,2],[3,0]],\"length\":0}\r\n{\"board\":[[0,1,2]]}\r\n",
            "{\n \"tiles\": [1, 2, 3, 0]\n}\n{\"board\": \"0 1 2/\"}",
            "// two\n[{\"board\": [1, 2, 3, 0]},\n {\"board\": \"0 1 2/\"}]\n",
            "```\nsep=;\nMy boards\n\nid;board\n1;1 2 3 0\n2;0 1 2/\n```\n",
            "Puzzle, easy\n1,2/3,0\n0,1,2/\n",
            "id\toptimal\ttiles\n1\t0\t1 2 3 0\n2\t2\t0 1 2/\n",
            "\u{FEFF}Board,note\n\"[[1, 2], [3, 0]]\",\"a, b\"\n,\n0 1 2/,c\n",
        ] {
            assert_eq!(
                read_boards(text.as_bytes(), &Limits::new()).as_ref(),
                Ok(&wanted),
                "{text}"
            );
        }
    }

    #[test]
    fn a_bad_record_has_its_line() {
        for text in [
            "{\"board\":[1,2,3,0]}\n{\"board\":[1,2,2,0]}\n",
            "{\"board\":[1,2,3,0]}\n{\"grid\":[]}\n",
            "{\"board\":[1,2,3,0]}\n{\"board\":[1,2",
            "\n[{\"board\":[1,2,3,0]},",
            "id,board\n1\n",
            "id,board\n1,\n2,\n",
        ] {
            let error = read_boards(text.as_bytes(), &Limits::new()).unwrap_err();
            assert_eq!(error.line(), Some(2), "{text}");
        }
    }
}
