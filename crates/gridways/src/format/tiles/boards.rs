//! Files of boards.

use gridways_core::internal::text::{before_comment, name_words};
use gridways_core::internal::{ErrorExt, LimitsExt};
use gridways_tiles::internal::{is_goal_name, only_board, parse_board, parse_boards};

use crate::format::fields::Splitter;
use crate::format::json::{Fields, each_object, is_json};
use crate::format::numpy;
use crate::format::text::TextOptions;
use crate::tiles::{Board, BoardOptions, Goal};
use crate::{Error, Limits};

/// The names of a JSON field or a table's column that holds boards. If there are several such
/// fields, the earliest name here is taken.
const NAMES: [&str; 8] =
    ["board", "tiles", "puzzle", "state", "start", "initial", "start state", "initial state"];
/// How many lines may stand above a table's header.
const MAX_TITLES: usize = 8;

/// Reads one board or many, in any layout that `docs/puzzles.md` lists: rows, inline boards, flat
/// lists, nested arrays, algs4 and 42-school files, JSON Lines, `.npy` files, and tables with a
/// `board` column. A goal that the text gives stays [with its board](Board::goal). O(bytes).
///
/// ```
/// use gridways::format::{TextOptions, read_boards};
///
/// let boards = read_boards(b"1 2/3 0\n0 1/3 2\n", &TextOptions::new(), &gridways::Limits::new())?;
/// assert_eq!(boards.len(), 2);
/// # Ok::<(), gridways::Error>(())
/// ```
pub fn read_boards(
    bytes: &[u8],
    options: &TextOptions,
    limits: &Limits,
) -> Result<Vec<Board>, Error> {
    read_puzzles(bytes, options, &BoardOptions::new(), limits)
}

/// As [`read_boards`], for a question whose goal decides how they are read: boards that repeat
/// tiles, boards in pairs, and scrambles.
///
/// ```
/// use gridways::format::{TextOptions, read_puzzles};
/// use gridways::tiles::{BoardOptions, Goal};
///
/// let (text, pairs) = (b"1 1/2 0\n1 */1 *\n", BoardOptions::new().goal(Goal::Next));
/// let boards = read_puzzles(text, &TextOptions::new(), &pairs, &gridways::Limits::new())?;
/// assert_eq!(boards[0].goal(None)?.to_string(), "1 */1 *");
/// # Ok::<(), gridways::Error>(())
/// ```
pub fn read_puzzles(
    bytes: &[u8],
    text: &TextOptions,
    options: &BoardOptions,
    limits: &Limits,
) -> Result<Vec<Board>, Error> {
    let bytes = &*numpy::as_text(bytes, limits)?;
    // Memory is needed for a record for each row or board, and two copies of each number, in
    // vectors that may be half empty.
    let row_ends = bytes.iter().filter(|byte| b"\n\r/]});|".contains(byte)).count();
    limits
        .start()
        .require(6 * bytes.len() as u64 + 160 * row_ends as u64, "reading these boards")?;
    options.pair_up(text.read(bytes, |text| read_text(text, options))?)
}

/// How a file holds its boards.
enum Dialect {
    /// JSON objects, each with a board.
    Json,
    /// A table with a board in each row below the line `header`.
    Table { header: usize, splitter: Box<Splitter>, columns: Columns },
    /// Nothing but boards, titles and comments.
    Plain,
}

fn read_text(text: &str, options: &BoardOptions) -> Result<Vec<Board>, Error> {
    match detect(text, options) {
        Dialect::Plain => parse_boards(text, options),
        Dialect::Json => {
            let mut boards = Vec::new();
            each_object(text, |fields, _| {
                board_of_object(fields, options).map(|it| boards.push(it))
            })?;
            Ok(boards)
        }
        Dialect::Table { header, splitter, columns } => {
            let rows = content_lines(text).filter(|&(number, _)| number > header);
            let board = |(number, row)| {
                columns.board(&splitter.split(row), options).map_err(|error| error.at_line(number))
            };
            rows.map(board).collect()
        }
    }
}

fn detect(text: &str, options: &BoardOptions) -> Dialect {
    if is_json(text) {
        return Dialect::Json;
    }
    let mut lines = content_lines(text);
    let table = lines.by_ref().take(MAX_TITLES + 1).find_map(|(number, header)| {
        let splitter = Splitter::of_header(header)?;
        Some((number, Columns::named(&splitter.split(header))?, Box::new(splitter)))
    });
    let Some(((header, columns, splitter), (_, first_row))) = table.zip(lines.next()) else {
        return Dialect::Plain;
    };
    // `Puzzle, easy` is only a title, if what stands under `Puzzle` is no board.
    let field = splitter.split(first_row).get(columns.board).copied().unwrap_or_default();
    let is_board = parse_board(field, options).is_ok_and(|board| board.size().cells() > 1);
    if !is_board && parse_boards(text, options).is_ok() {
        return Dialect::Plain;
    }
    Dialect::Table { header, splitter, columns }
}

/// The lines that hold more than a comment or punctuation, with their numbers.
fn content_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let is_content = |character: char| character.is_alphanumeric() || character == '\u{FFFD}';
    (1..).zip(text.lines()).filter(move |(_, line)| before_comment(line).contains(is_content))
}

fn board_of_object(fields: &Fields, options: &BoardOptions) -> Result<Board, Error> {
    let given = fields.iter().map(|(name, value)| (name.as_str(), value.get()));
    let (names, values): (Vec<_>, Vec<_>) = given.filter(|&(_, value)| value != "null").unzip();
    let columns = Columns::named(&names).ok_or_else(|| {
        Error::unreadable("this object has no \"board\"; write {\"board\": [[1, 2], [3, 0]]}")
    })?;
    columns.board(&values, options)
}

/// Where a record has its board, and what may be its goal.
struct Columns {
    board: usize,
    /// The index of each field that may be a goal, and whether it must be one. A field such as
    /// `target` may hold an answer instead.
    goals: Vec<(usize, bool)>,
}

impl Columns {
    fn named(names: &[&str]) -> Option<Self> {
        let plain: Vec<String> = names.iter().map(|name| name_words(name).join(" ")).collect();
        let board = NAMES.iter().find_map(|wanted| plain.iter().position(|name| name == wanted))?;
        let goals = (0..names.len()).filter(|&place| is_goal_name(names[place]));
        let goals = goals.map(|place| (place, plain[place].contains("goal"))).collect();
        Some(Self { board, goals })
    }

    fn board(&self, values: &[&str], options: &BoardOptions) -> Result<Board, Error> {
        let value = |place: usize| values.get(place).copied().unwrap_or_default();
        let goal_at = |place| value(place).trim_matches('"').parse::<Goal>();
        let goals: Vec<_> = self.goals.iter().map(|&(place, _)| goal_at(place)).collect();
        let own = goals.iter().flatten().next().map(|goal| options.clone().goal(goal.clone()));
        let board = parse_board(value(self.board), own.as_ref().unwrap_or(options));
        let mut board = board.map_err(Error::without_line)?;
        for (&(place, is_certain), goal) in self.goals.iter().zip(goals) {
            let goal = match goal.and_then(|goal| goal.board(board.size())) {
                Ok(goal) => goal,
                Err(error) if is_certain || value(place).matches(char::is_numeric).count() > 3 => {
                    return Err(error.without_line().reworded(|it| format!("in the goal, {it}")));
                }
                Err(_) => continue,
            };
            if board.own_goal().is_some_and(|earlier| *earlier != goal) {
                return Err(Error::unreadable("this board has two different goals; keep one"));
            }
            board = board.with_goal(goal)?;
        }
        Ok(board)
    }
}

/// As [`read_boards`], for input that must hold just one.
pub fn read_board(bytes: &[u8], limits: &Limits) -> Result<Board, Error> {
    read_puzzle(bytes, &BoardOptions::new(), limits)
}

/// As [`read_puzzles`], for input that must hold just one.
pub fn read_puzzle(bytes: &[u8], options: &BoardOptions, limits: &Limits) -> Result<Board, Error> {
    let is_one_line = !bytes.contains(&b'\n') && !bytes.contains(&b'\r');
    let boards = read_puzzles(bytes, &TextOptions::new(), options, limits);
    only_board(if is_one_line { boards.map_err(Error::without_line)? } else { boards? })
}

/// A goal by its name, such as `snail`, or as a board in any form that [`read_board`] takes. That
/// board may be a partial goal.
pub fn read_goal(text: &str, limits: &Limits) -> Result<Goal, Error> {
    let board = || read_puzzle(text.as_bytes(), &BoardOptions::for_goal(), limits);
    text.parse().or_else(|error| board().map(Goal::from).map_err(|_| error))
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
                read_boards(text.as_bytes(), &TextOptions::new(), &Limits::new()).as_ref(),
                Ok(&wanted),
                "{text}"
            );
        }
    }

    #[test]
    fn each_record_may_have_its_own_goal() {
        for text in [
            "{\"board\":[1,2,3,0],\"goal\":[[0,1],[2,3]]}\n{\"board\":[1,2,3,0],\"goal\":null}",
            "[{\"initialState\":\"1230\",\"goalState\":\"first\"},{\"start\":\"1230\",\"target\":\"RD\"}]",
            "id,start,target\n1,1 2 3 0,0 1 2 3\n2,1 2 3 0,\n",
            "Goal;Board\n0123;1230\nlast;1230\n",
        ] {
            let boards = read_boards(text.as_bytes(), &TextOptions::new(), &Limits::new()).unwrap();
            let goals: Vec<_> =
                boards.iter().map(|it| it.goal(None).unwrap().to_string()).collect();
            assert_eq!(goals, ["0 1/2 3", "1 2/3 0"], "{text}");
        }
    }

    #[test]
    fn a_record_with_a_partial_goal_may_repeat_tiles() {
        for text in [
            r#"{"board": [[1, 1], [2, 0]], "goal": [[1, "*"], [1, "*"]]}"#,
            "board,goal\n1 1/2 0,1 */1 *\n",
        ] {
            let board = read_board(text.as_bytes(), &Limits::new()).unwrap();
            assert_eq!(format!("{board} {}", board.goal(None).unwrap()), "1 1/2 0 1 */1 *");
        }
    }

    #[test]
    fn a_bad_record_has_its_line() {
        for text in [
            "{\"board\":[1,2,3,0]}\n{\"board\":[1,2,2,0]}\n",
            "{\"board\":[1,2,3,0]}\n{\"grid\":[]}\n",
            "{\"board\":[1,2,3,0]}\n{\"board\":[1,2",
            "\n[{\"board\":[1,2,3,0]},",
            "board,goal\n1230,1233\n",
            "board,target\n1230,1 2 3 3\n",
            "board,goal,target\n1230,1230,0123\n",
            "id,board\n1\n",
            "id,board\n1,\n2,\n",
        ] {
            let error =
                read_boards(text.as_bytes(), &TextOptions::new(), &Limits::new()).unwrap_err();
            assert_eq!(error.line(), Some(2), "{text}");
        }
    }
}
