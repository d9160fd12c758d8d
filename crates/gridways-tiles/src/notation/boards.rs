//! Decides which rows make a board.
//!
//! A board holds each number exactly once. That settles what the layout alone cannot, such as
//! whether `123` is one tile or three: a wrong reading does not give a valid board.

use std::str::FromStr;

use gridways_core::internal::ErrorExt;

use super::goals;
use super::rows::{Row, Rows};
use crate::internal::BoardExt;
use crate::{Board, Error, Size};

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let boards = parse_boards(text);
        only_board(if text.contains('\n') {
            boards?
        } else {
            boards.map_err(Error::without_line)?
        })
    }
}

/// The board of an input that must hold exactly one.
pub fn only_board(boards: Vec<Board>) -> Result<Board, Error> {
    let [board] = <[Board; 1]>::try_from(boards).map_err(|boards| {
        Error::unreadable(format!("there are {} boards here; give just one", boards.len()))
    })?;
    Ok(board)
}

/// Boards, each with the number of its last line.
type Found = Vec<(Board, usize)>;

/// Every board in `text`, at least one. A board that the text calls a goal is not listed, but
/// becomes the goal of the others.
pub fn parse_boards(text: &str) -> Result<Vec<Board>, Error> {
    let boards = as_written(text).or_else(|error| {
        with_the_empty_cell_filled(text).and_then(|text| as_written(&text).ok()).ok_or(error)
    })?;
    goals::assign(boards, text)
}

/// In a spreadsheet or a box, the blank may be left empty. Several empty cells in a spreadsheet
/// are lost data.
fn with_the_empty_cell_filled(text: &str) -> Option<String> {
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

fn as_written(text: &str) -> Result<Found, Error> {
    let packed = || gather(&Rows::cut(text, true).ok()?).ok();
    let mut rows = match Rows::cut(text, false) {
        Ok(rows) => rows,
        Err(error) => return packed().ok_or(error),
    };
    gather(&rows).or_else(|error| {
        // `413x26758` was cut as a size.
        if rows.rows.iter().all(|row| row.span.len() == 1)
            || !text.trim().contains([' ', ',', '\t'])
        {
            drop(rows);
            return packed().ok_or(error);
        }
        after_count(&mut rows).or_else(|| without_labels(&mut rows)).ok_or(error)
    })
}

/// Reads on without a first line that is the number of boards, though it could be a size.
fn after_count(rows: &mut Rows) -> Option<Found> {
    let &[count] = rows.of(rows.rows.first()?) else { return None };
    let first = rows.rows.remove(0);
    let boards = gather(rows).ok().filter(|boards| boards.len() == count as usize);
    rows.rows.insert(0, first);
    boards
}

/// Reads on without the numbered header row and index column that a data frame adds.
fn without_labels(rows: &mut Rows) -> Option<Found> {
    // A data frame writes no slashes or brackets, so `1 1/2 0` is a mistyped board.
    if rows.rows.iter().any(|row| row.marked) {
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
        let boards = gather(rows).ok();
        rows.rows.iter_mut().for_each(|row| row.span.start -= 1);
        boards
    };
    without_index(rows).or_else(|| {
        let has_header = rows.rows.len() > 2 && counts_up(rows.of(&rows.rows[0]));
        let width = has_header.then(|| rows.rows.remove(0).span.len())?;
        if rows.rows[0].span.len() == width { gather(rows).ok() } else { without_index(rows) }
    })
}

fn gather(all: &Rows) -> Result<Found, Error> {
    let gaps = all.rows.iter().skip(1).filter(|row| row.after_gap).count();
    // With far more gaps than boards, the text is merely double-spaced.
    let gaps_part_boards = gaps + 1 < 2 * blanks(all, &all.rows);
    let mut gatherer = Gatherer { all, boards: Vec::new(), declared: None };
    let mut rest = all.rows.as_slice();
    let mut promised = None;
    while let Some(first) = rest.first() {
        if let Some((size, used)) = gatherer.size_line(rest) {
            gatherer.declared = Some(size);
            gatherer.push(size, &rest[1..=used])?;
            rest = &rest[1 + used..];
        } else if gatherer.boards.is_empty() && promised.is_none() && stands_alone(all, rest) {
            (promised, rest) = (Some(first), &rest[1..]);
        } else {
            let ends = |at: &usize| {
                (gaps_part_boards && rest[*at].after_gap)
                    || (rest[*at].span.len() != first.span.len()
                        && gatherer.size_line(&rest[*at..]).is_some())
            };
            let (block, later) = rest.split_at((1..rest.len()).find(ends).unwrap_or(rest.len()));
            gatherer.block(block).map_err(|error| match promised {
                Some(row) if is_cut_short(all, row, block) => wrong_size_line(all, row),
                _ => error,
            })?;
            rest = later;
        }
    }
    match promised {
        Some(row) if all.of(row)[0] as usize != gatherer.boards.len() => {
            Err(wrong_size_line(all, row))
        }
        _ if gatherer.boards.is_empty() => Err(Error::unreadable(
            "there is no board here; write rows of tiles with 0 for the blank, such as '1 2/3 0'",
        )),
        _ => Ok(gatherer.boards),
    }
}

fn blanks(all: &Rows, rows: &[Row]) -> usize {
    rows.iter().flat_map(|row| all.of(row)).filter(|&&tile| tile == 0).count()
}

/// Whether the first row is a lone number that cannot be a row of what follows.
fn stands_alone(all: &Rows, rows: &[Row]) -> bool {
    let wider_soon = rows.iter().skip(1).take(2).any(|row| row.span.len() > 1);
    rows[0].span.len() == 1 && !rows[0].marked && all.of(&rows[0]) != [0] && wider_soon
}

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

struct Gatherer<'a> {
    all: &'a Rows,
    boards: Found,
    /// The last size line, which also shapes the flat lists that follow it.
    declared: Option<Size>,
}

impl Gatherer<'_> {
    /// If the first row is `N` or `ROWS COLS`, matches what follows and cannot be a row of it:
    /// the size, and how many rows its board takes.
    fn size_line(&self, rows: &[Row]) -> Option<(Size, usize)> {
        let (first, below) = rows.split_first().filter(|(first, _)| !first.marked)?;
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
        let is_sound =
            || width > 1 && blanks(self.all, board) == 1 && self.board(size, board).is_ok();
        (!could_be_row || is_sound()).then_some((size, used))
    }

    /// Rows with no gap or size line among them: a board, a board a line, or boards stacked.
    fn block(&mut self, rows: &[Row]) -> Result<(), Error> {
        let width = rows[0].span.len();
        let blanks = blanks(self.all, rows);
        let is_flat = match rows {
            [row] => !row.marked,
            _ => {
                let lines = !rows[0].marked && blanks >= 2 && 2 * blanks > rows.len();
                lines && (width >= 4 || self.flat_size(width).is_ok())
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
        let stacked = (largest as usize + 1).saturating_mul(blanks) == rows.len() * width
            && rows.len().is_multiple_of(blanks);
        let height = if stacked { rows.len() / blanks } else { rows.len() };
        let size = Board::checked_size(height as u64, width as u64)
            .map_err(|error| error.at_line(rows[0].line))?;
        rows.chunks(height).try_for_each(|board| self.push(size, board))
    }

    fn flat_size(&self, cells: usize) -> Result<Size, Error> {
        self.declared
            .filter(|size| size.cells() == cells)
            .map_or_else(|| Board::square_size(cells), Ok)
    }

    fn board(&self, size: Size, rows: &[Row]) -> Result<Board, Error> {
        let mut tiles = Vec::with_capacity(size.cells());
        rows.iter().for_each(|row| tiles.extend_from_slice(self.all.of(row)));
        Board::located(size, tiles)
            .map_err(|(error, place)| error.at_line(rows[place / rows[0].span.len()].line))
    }

    fn push(&mut self, size: Size, rows: &[Row]) -> Result<(), Error> {
        self.boards.push((self.board(size, rows)?, rows[rows.len() - 1].line));
        Ok(())
    }
}
