//! Decides which rows make a board.
//!
//! A board holds each number exactly once. That settles what the layout alone cannot, such as
//! whether `123` is one tile or three: a wrong reading does not give a valid board. Text is
//! read with repeated tiles only if that fails, and only for a partial goal.

use std::str::FromStr;

use gridways_core::internal::ErrorExt;
use gridways_core::internal::text::{before_comment, words};

use super::rows::{Row, Rows, is_title};
use super::{BoardOptions, goals, scrambles};
use crate::internal::BoardExt;
use crate::{Board, Error, Goal, Size};

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        parse_board(text, &BoardOptions::new())
    }
}

/// The single board in `text`.
pub fn parse_board(text: &str, options: &BoardOptions) -> Result<Board, Error> {
    let boards = parse_boards(text, options);
    only_board(if text.contains('\n') { boards? } else { boards.map_err(Error::without_line)? })
}

/// The single board in `text`, which may be a partial goal.
pub(crate) fn parse_goal(text: &str) -> Result<Board, Error> {
    parse_board(text, &BoardOptions::for_goal())
}

/// The single board in `boards`. It is an error if there are more, or none.
pub fn only_board(boards: Vec<Board>) -> Result<Board, Error> {
    let [board] = <[Board; 1]>::try_from(boards).map_err(|boards| {
        Error::unreadable(format!("there are {} boards here; give just one", boards.len()))
    })?;
    Ok(board)
}

/// Boards, each with the number of its last line.
type Found = Vec<(Board, usize)>;

/// Every board in `text`; it is an error if there is none. A board that the text labels as a goal
/// is not returned, but becomes the goal of the others.
pub fn parse_boards(text: &str, options: &BoardOptions) -> Result<Vec<Board>, Error> {
    let plain = match parse_with(text, false) {
        Err(_) if let Some(boards) = scrambles::parse(text, options) => return boards,
        plain => plain,
    };
    // A board with repeated tiles can also pass for a smaller one with a size line or an index.
    let has_wrong_size = |boards: &[Board]| match &options.goal {
        Some(Goal::Board(goal)) => !goal.is_permutation() && boards[0].size() != goal.size(),
        _ => false,
    };
    if plain.as_ref().is_ok_and(|boards| !has_wrong_size(boards)) {
        return plain;
    }
    match parse_with(text, true) {
        Ok(boards) if options.allows_repeats() => Ok(boards),
        Ok(boards) if boards.iter().all(|it| it.is_permutation() || it.own_goal().is_some()) => {
            // The options allow no repeats, so use this reading only if the text labels a goal, which
            // may be partial.
            if boards.iter().any(|it| it.own_goal().is_some()) { Ok(boards) } else { plain }
        }
        Err(error) if plain.is_err() && (options.allows_repeats() || text.contains('*')) => {
            Err(error)
        }
        _ => plain,
    }
}

fn parse_with(text: &str, allows_repeats: bool) -> Result<Vec<Board>, Error> {
    let boards = parse_any_layout(text, allows_repeats).or_else(|error| {
        let filled = with_the_empty_cell_filled(text);
        filled.and_then(|text| parse_any_layout(&text, allows_repeats).ok()).ok_or(error)
    })?;
    goals::assign(boards, text)
}

/// Writes 0 in the empty cell of a spreadsheet or a drawn box, which may leave the blank empty.
/// `None` for a spreadsheet with several empty cells, since some of those must be missing tiles.
/// Also `None` for a goal with `*`, where an empty cell may mean the blank or any tile.
fn with_the_empty_cell_filled(text: &str) -> Option<String> {
    if text
        .lines()
        .map(before_comment)
        .any(|line| words(line).any(|word| word == "*") && !is_title(line))
    {
        return None;
    }
    let delimiter = ['|', '│', '\t', ';', ','].into_iter().find(|&mark| text.contains(mark))?;
    let is_box = matches!(delimiter, '|' | '│');
    let mut filled = String::new();
    let mut empty_cells = 0;
    for line in text.lines() {
        let is_row = line.contains(|digit: char| digit.is_ascii_digit());
        let inside =
            line.trim().strip_prefix(delimiter).and_then(|rest| rest.strip_suffix(delimiter));
        for cell in inside.filter(|_| is_box).unwrap_or(line).split(delimiter) {
            let is_empty = is_row && cell.trim().is_empty();
            filled.extend([if is_empty { "0" } else { cell }, " "]);
            empty_cells += usize::from(is_empty);
        }
        filled.push('\n');
    }
    (empty_cells == 1 || is_box).then_some(filled)
}

/// Reads each word as a tile. If that fails, it tries each character as a tile, a first line that
/// counts the boards, and a data frame's labels. If all fail, it returns the first error.
fn parse_any_layout(text: &str, allows_repeats: bool) -> Result<Found, Error> {
    let split = |packed| Rows::from_text(text, packed).map(|rows| Rows { allows_repeats, ..rows });
    let packed = || group_rows(&split(true).ok()?).ok();
    let mut rows = match split(false) {
        Ok(rows) => rows,
        Err(error) => return packed().ok_or(error),
    };
    group_rows(&rows).or_else(|error| {
        // If each row is one word, its characters may be the tiles. The second condition is for
        // text such as `413x26758`, which the first pass read as a size.
        if rows.rows.iter().all(|row| row.span.len() == 1)
            || !text.trim().contains([' ', ',', '\t'])
        {
            drop(rows);
            return packed().ok_or(error);
        }
        after_count(&mut rows).or_else(|| without_labels(&mut rows)).ok_or(error)
    })
}

/// Reads the first line as the number of boards. The first pass took it for a board's size.
fn after_count(rows: &mut Rows) -> Option<Found> {
    let &[count] = rows.of(rows.rows.first()?) else { return None };
    let first = rows.rows.remove(0);
    let boards = group_rows(rows).ok().filter(|boards| boards.len() == count as usize);
    rows.rows.insert(0, first);
    boards
}

/// Reads the rows without the numbered header row and the index column that a data frame adds.
fn without_labels(rows: &mut Rows) -> Option<Found> {
    // A data frame writes no slashes or brackets, so `1 1/2 0` is a mistyped board.
    // With repeated tiles, nothing tells labels from tiles.
    if rows.allows_repeats || rows.rows.iter().any(|row| row.is_delimited) {
        return None;
    }
    let counts_up = |numbers: &[u32]| {
        numbers.first().is_some_and(|&first| {
            first <= 1 && numbers.iter().copied().eq((first..).take(numbers.len()))
        })
    };
    let without_index = |rows: &mut Rows| {
        let index: Vec<u32> = rows.rows.iter().map(|row| rows.of(row)[0]).collect();
        if index.len() < 2 || !counts_up(&index) || rows.rows.iter().any(|row| row.span.len() < 2) {
            return None;
        }
        rows.rows.iter_mut().for_each(|row| row.span.start += 1);
        let boards = group_rows(rows).ok();
        rows.rows.iter_mut().for_each(|row| row.span.start -= 1);
        boards
    };
    without_index(rows).or_else(|| {
        let has_header = rows.rows.len() > 2 && counts_up(rows.of(&rows.rows[0]));
        let width = has_header.then(|| rows.rows.remove(0).span.len())?;
        if rows.rows[0].span.len() == width { group_rows(rows).ok() } else { without_index(rows) }
    })
}

/// Groups rows into boards, using empty lines, size lines and a leading count of boards.
fn group_rows(all: &Rows) -> Result<Found, Error> {
    let gaps = all.rows.iter().skip(1).filter(|row| row.after_gap).count();
    // Each board has one blank. If there are far more empty lines than that, the text is
    // double-spaced, and they do not separate boards.
    // A goal with `*` may have no blank. So if the text has a `*`, allow for one such goal per blank.
    let blanks = blank_count(all, &all.rows);
    let starred = if all.allows_repeats && all.numbers.contains(&Board::ANY) { blanks } else { 0 };
    let gaps_separate_boards = gaps + 1 < 2 * (blanks + starred);
    let mut builder = BoardBuilder { all, boards: Vec::new(), declared: None };
    let mut rest = all.rows.as_slice();
    let mut count_line = None;
    while let Some(first) = rest.first() {
        if let Some((size, used)) = builder.size_line(rest) {
            builder.declared = Some(size);
            builder.push(size, &rest[1..=used])?;
            rest = &rest[1 + used..];
        } else if builder.boards.is_empty() && count_line.is_none() && is_count_line(all, rest) {
            (count_line, rest) = (Some(first), &rest[1..]);
        } else {
            let ends = |at: &usize| {
                (gaps_separate_boards && rest[*at].after_gap)
                    || (rest[*at].span.len() != first.span.len()
                        && builder.size_line(&rest[*at..]).is_some())
            };
            let (block, later) = rest.split_at((1..rest.len()).find(ends).unwrap_or(rest.len()));
            builder.block(block).map_err(|error| match count_line {
                Some(row) if is_cut_short(all, row, block) => wrong_size_line(all, row),
                _ => error,
            })?;
            rest = later;
        }
    }
    match count_line {
        Some(row) if all.of(row)[0] as usize != builder.boards.len() => {
            Err(wrong_size_line(all, row))
        }
        _ if builder.boards.is_empty() => Err(Error::unreadable(
            "there is no board here; write rows of tiles with 0 for the blank, such as '1 2/3 0'",
        )),
        _ => Ok(builder.boards),
    }
}

fn blank_count(all: &Rows, rows: &[Row]) -> usize {
    rows.iter().flat_map(|row| all.of(row)).filter(|&&tile| tile == 0).count()
}

/// Whether the first row is a single number above wider rows, and so is a count or a size rather
/// than a row of tiles.
fn is_count_line(all: &Rows, rows: &[Row]) -> bool {
    let wider_soon = rows.iter().skip(1).take(2).any(|row| row.span.len() > 1);
    rows[0].span.len() == 1 && !rows[0].is_delimited && all.of(&rows[0]) != [0] && wider_soon
}

/// Whether `block` has the width that `size_line` gives, but too few rows.
fn is_cut_short(all: &Rows, size_line: &Row, block: &[Row]) -> bool {
    let side = all.of(size_line)[0] as usize;
    block.len() < side && block.iter().all(|row| row.span.len() == side)
}

fn wrong_size_line(all: &Rows, row: &Row) -> Error {
    let side = all.of(row)[0];
    Error::unreadable(format!(
        "this line promises a {side}x{side} board, and the rows below do not make one; \
         the file may be cut off, or this line wrong"
    ))
    .at_line(row.line)
}

struct BoardBuilder<'a> {
    all: &'a Rows,
    boards: Found,
    /// The size from the last size line. Later flat lists with that many cells get this size too.
    declared: Option<Size>,
}

impl BoardBuilder<'_> {
    /// Tries to read the first row as a size, `N` or `ROWS COLS`. Returns the size and the number
    /// of rows that its board takes. `None` if the rows below do not fit that size, or if the first
    /// row is itself a row of tiles.
    fn size_line(&self, rows: &[Row]) -> Option<(Size, usize)> {
        let (first, below) = rows.split_first().filter(|(first, _)| !first.is_delimited)?;
        let size = match *self.all.of(first) {
            [side] if side > 0 => Size::new(side, side),
            [rows, cols] if rows > 0 && cols > 0 => Size::new(rows, cols),
            _ => return None,
        };
        let width = below.first()?.span.len();
        let used = if width == size.cells() { 1 } else { size.rows as usize };
        let board = below.get(..used)?;
        if width * used != size.cells() || board.iter().any(|row| row.span.len() != width) {
            return None;
        }
        let could_be_row = width == first.span.len();
        let is_valid = || {
            width > 1
                && blank_count(self.all, board) == 1
                && self.board(size, board).is_ok_and(|board| board.is_permutation())
        };
        (!could_be_row || is_valid()).then_some((size, used))
    }

    /// Reads rows that have no empty line or size line among them. They are one board, one board on
    /// each line, or several boards one below the other.
    fn block(&mut self, rows: &[Row]) -> Result<(), Error> {
        let width = rows[0].span.len();
        let blank_count = blank_count(self.all, rows);
        let is_flat = match rows {
            [row] => !row.is_delimited,
            _ => {
                let lines =
                    !rows[0].is_delimited && blank_count >= 2 && 2 * blank_count > rows.len();
                lines && (width >= 4 || self.flat_size(width).is_ok()) || self.are_flat_pairs(rows)
            }
        };
        if is_flat {
            return rows.chunks(1).try_for_each(|row| {
                let size = self.flat_size(row[0].span.len());
                self.push(size.map_err(|error| error.at_line(row[0].line))?, row)
            });
        }
        if let Some(row) = rows.iter().find(|row| row.span.len() != width) {
            return Err(Error::unreadable(format!(
                "this row has {} cells, the rows before it have {width}; make them equal, \
                 with 0 or _ for the blank",
                row.span.len()
            ))
            .at_line(row.line));
        }
        let largest = rows.iter().flat_map(|row| self.all.of(row)).max().copied().unwrap_or(0);
        let cells = (largest as usize).saturating_add(1).saturating_mul(blank_count);
        let stacked = (cells == rows.len() * width
            || self.all.allows_repeats && !rows[0].is_delimited)
            && rows.len().is_multiple_of(blank_count);
        let height = if stacked { rows.len() / blank_count } else { rows.len() };
        let size = Board::checked_size(height as u64, width as u64)
            .map_err(|error| error.at_line(rows[0].line))?;
        rows.chunks(height).try_for_each(|board| self.push(size, board))
    }

    /// Whether the rows are flat lists of at least 3x3 in pairs: a start, and a goal with `*`.
    fn are_flat_pairs(&self, rows: &[Row]) -> bool {
        let is_pair = |two: &[Row]| match two {
            [start, goal] => {
                let (is_whole, start) = (!start.is_delimited, self.all.of(start));
                is_whole && start.contains(&0) && self.all.of(goal).contains(&Board::ANY)
            }
            _ => false,
        };
        let width = rows[0].span.len();
        width >= 9 && self.flat_size(width).is_ok() && rows.chunks(2).all(is_pair)
    }

    fn flat_size(&self, cells: usize) -> Result<Size, Error> {
        self.declared
            .filter(|size| size.cells() == cells)
            .map_or_else(|| Board::square_size(cells), Ok)
    }

    fn board(&self, size: Size, rows: &[Row]) -> Result<Board, Error> {
        let mut tiles = Vec::with_capacity(size.cells());
        rows.iter().for_each(|row| tiles.extend_from_slice(self.all.of(row)));
        let located =
            if self.all.allows_repeats { Board::located_with_repeats } else { Board::located };
        located(size, tiles)
            .map_err(|(error, place)| error.at_line(rows[place / rows[0].span.len()].line))
    }

    fn push(&mut self, size: Size, rows: &[Row]) -> Result<(), Error> {
        self.boards.push((self.board(size, rows)?, rows[rows.len() - 1].line));
        Ok(())
    }
}
