//! Reading a grid that is drawn with a character a cell.

use std::borrow::Cow;

use gridways_core::internal::SizeExt;

use super::Reader;
use super::header::{size_fits, wrong_size};
use super::line::Line;
use super::spaces::{self, Row};
use super::table::Table;
use crate::format::maze::cells::Cells;
use crate::format::maze::legend::Symbol;
use crate::maze::Maze;
use crate::{Error, Size};

pub(super) fn read(table: &Table, reader: &Reader) -> Result<Maze, Error> {
    let mut rows: Vec<Row> = table.first_column().map(Cow::Borrowed).zip(&table.rows).collect();
    let is_padded = spaces::settle(&mut rows, reader)?;
    let width = |row: &Row| row.0.chars().count();
    let cols = if is_padded { rows.iter().map(width).max() } else { rows.first().map(width) };
    let (count, cols) = (rows.len(), cols.unwrap_or(0));
    if let Some(row) = rows.iter().find(|row| !is_padded && width(row) != cols) {
        return Err(row.1.ragged(width(row), cols));
    } else if let Some((line, sides)) =
        table.size.as_ref().filter(|size| !size_fits(&size.1, count, cols))
    {
        return Err(wrong_size(line, sides, count, cols));
    }
    let mut cells =
        Cells::new(Size::checked(count as u64, cols as u64)?, &reader.legend, reader.budget)?;
    for ((text, line), index) in rows.iter().zip(0..) {
        cells.push_characters(index, text, line.number)?;
    }
    note_crosses(&table.rows, reader);
    cells.finish()
}

/// Beside `#` walls, `X` is often a drawn solution or the goal.
pub(super) fn note_crosses(rows: &[Line], reader: &Reader) {
    let has = |symbol: char| {
        reader.legend.leaves(Symbol::of(symbol)) && rows.iter().any(|row| row.text.contains(symbol))
    };
    if let Some(cross) =
        ['X', 'x'].into_iter().find(|&cross| reader.is_drawn && has(cross) && has('#'))
    {
        reader.note(format!("'{cross}' was read as a wall, like '#'; if it is not, pass <<open={cross}>> or <<goal-mark={cross}>>"));
    }
}
