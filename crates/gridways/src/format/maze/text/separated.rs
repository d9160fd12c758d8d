//! Reading a table whose cells are fields, or digits with nothing between them.

use gridways_core::internal::SizeExt;

use super::Reader;
use super::line::Line;
use super::table::{Table, not_a_cell};
use crate::format::MazeFormat;
use crate::format::maze::cells::Cells;
use crate::format::maze::legend::Symbol;
use crate::maze::Maze;
use crate::{Error, Size};

pub(super) fn read(table: &Table, reader: &Reader) -> Result<Maze, Error> {
    let Reader { options, legend, .. } = reader;
    // In a spreadsheet of walls, the floor is left empty.
    let empty_is_open = reader.is_drawn && !table.rows.iter().any(|row| row.text.contains('.'));
    let widths = table.rows.iter().map(|row| table.width(row));
    let cols = widths.take(if empty_is_open { usize::MAX } else { 1 }).max().unwrap_or(0);
    let size = Size::checked(table.rows.len() as u64, cols as u64)?;
    if table.is_packed
        && options.costs
        && options.format == MazeFormat::Auto
        && cols <= 3
        && table.first_column().all(|word| word.parse::<u32>().is_ok() && !word.starts_with('0'))
    {
        return Err(table.rows[0].error("each line may be one cost or a row of one-digit costs; pass <<format=numbers>> or <<format=digits>>"));
    }
    // A row too short to hold its cells is found before the grid is allocated.
    let short = table.rows.iter().find(|row| row.text.len() < cols && !empty_is_open);
    if let Some(row) = short.and_then(|_| table.rows.iter().find(|row| table.width(row) != cols)) {
        return Err(row.ragged(table.width(row), cols));
    }
    let mut cells = Cells::new(size, legend, reader.budget)?;
    let (mut digits, mut symbols, mut marks) = (Vec::new(), Vec::new(), DecimalMarks::default());
    for (row, index) in table.rows.iter().zip(0..) {
        if only_digits(table, row, &mut digits)
            && digits.len() == cols
            && cells.push_digits(index, &digits)
        {
            continue;
        }
        symbols.clear();
        for field in table.fields(row) {
            match Symbol::parse(field) {
                _ if table.is_packed => symbols.extend(field.chars().map(Symbol::of)),
                Some(symbol) => symbols.push(symbol),
                None if field.is_empty()
                    && (empty_is_open || reader.is_drawn && row.text.contains(['"', '\''])) =>
                {
                    symbols.push(Symbol::of(' '))
                }
                None => return Err(not_a_cell(row, field)),
            }
            marks.note(row, field);
        }
        if empty_is_open {
            symbols.resize(cols, Symbol::of(' '));
        } else if symbols.len() != cols {
            return Err(row.ragged(symbols.len(), cols));
        }
        cells.push(index, symbols.iter().copied(), Some(row.number))?;
    }
    let maze = cells.finish()?;
    if options.costs {
        marks.check(table.splitter.separator)?;
    }
    super::drawn::note_crosses(&table.rows, reader);
    Ok(maze)
}

/// Fills `digits` from a row of single digits, in loops that vectorise. Says whether it is one.
fn only_digits(table: &Table, row: &Line, digits: &mut Vec<u8>) -> bool {
    if !table.is_packed || table.skipped > 0 {
        return table.skipped == 0 && table.splitter.single_digits(row.text, digits);
    }
    digits.clear();
    digits.extend(row.text.bytes().map(|byte| byte.wrapping_sub(b'0')));
    digits.iter().fold(true, |all, &digit| all & (digit <= 9))
}

/// How a file uses points and commas, which tells whether `1,250` is near one or past a thousand.
#[derive(Default)]
struct DecimalMarks<'a> {
    /// For the point and for the comma: a number in which it can only be a decimal mark.
    is_decimal: [bool; 2],
    /// For each, the first number in which it might group thousands.
    doubtful: [Option<(Line<'a>, &'a str)>; 2],
}

impl<'a> DecimalMarks<'a> {
    fn note(&mut self, row: &Line<'a>, text: &'a str) {
        let Some((whole, fraction)) = text.split_once(['.', ',']) else { return };
        let mark = usize::from(text.as_bytes()[whole.len()] == b',');
        if matches!(whole.len(), 1..=3) && !whole.starts_with('0') && fraction.len() == 3 {
            self.doubtful[mark].get_or_insert((*row, text));
        } else {
            self.is_decimal[mark] = true;
        }
    }

    fn check(&self, separator: char) -> Result<(), Error> {
        let [has_point, has_comma] =
            [0, 1].map(|mark| self.is_decimal[mark] || self.doubtful[mark].is_some());
        let is_continental = separator == ';';
        let point = self.doubtful[0].filter(|_| has_comma || is_continental && !self.is_decimal[0]);
        let comma =
            self.doubtful[1].filter(|_| has_point || !is_continental && !self.is_decimal[1]);
        point.or(comma).map_or(Ok(()), |(row, text)| {
            Err(row.error(format!(
                "the mark in {text} may group thousands or begin decimals; \
                 write it as {} or as {}0",
                text.replace(['.', ','], ""),
                text
            )))
        })
    }
}
