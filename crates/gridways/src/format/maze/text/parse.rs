//! Reading the cells of rows whose dialect is known.

use gridways_core::internal::{Budget, ErrorExt, SizeExt};

use super::line::Line;
use super::rows::Rows;
use super::table::{Table, not_a_cell};
use crate::format::maze::cells::{Cells, Parsed, read_cells};
use crate::format::maze::legend::{Alphabet, Legend, Numbers, Symbol};
use crate::{Error, Size};

pub(super) fn parse(rows: &Rows, legend: Legend, budget: &Budget) -> Result<Parsed, Error> {
    read(rows, legend, budget).map_err(|error| advise_skipping(error, &rows.lines()))
}

/// If only the first line holds unknown characters, it may be a title or a header.
fn advise_skipping(error: Error, lines: &[Line]) -> Error {
    let [first, rest @ ..] = lines else { return error };
    let is_only_in_first =
        |symbol: &String| !rest.iter().any(|line| line.text.contains(symbol.as_str()));
    let is_own_line = rest.first().is_some_and(|next| next.number > first.number);
    if !is_own_line || error.symbols().is_empty() || !error.symbols().iter().all(is_only_in_first) {
        return error;
    }
    error.reworded(|fault| {
        format!("{fault}. If this line is no row, pass <<skip-lines={}>>", first.number)
    })
}

fn read(rows: &Rows, legend: Legend, budget: &Budget) -> Result<Parsed, Error> {
    let (count, cols) = rows.shape();
    let size = Size::checked(count as u64, cols as u64)?;
    match rows {
        Rows::Fields(table) => {
            // A row too short to hold its cells is found before the grid is allocated.
            let mut short = table.rows.iter().filter(|row| row.text.len() < cols);
            if short.next().is_some() {
                table.rows.iter().try_for_each(|row| row.check_width(table.width(row), cols))?;
            }
            read_cells(size, legend, budget, |cells| push_fields(table, cols, cells))
        }
        Rows::Characters { rows, .. } => read_cells(size, legend, budget, |cells| {
            let mut digits = Vec::new();
            for (row, index) in rows.iter().zip(0..) {
                if cells.legend.alphabet == Alphabet::Numbers {
                    digits.clear();
                    digits.extend(row.cells.bytes().map(|byte| byte.wrapping_sub(b'0')));
                    let are_digits = digits.iter().fold(true, |all, &digit| all & (digit <= 9));
                    if are_digits && cells.push_digits(index, &digits) {
                        continue;
                    }
                }
                cells.push_characters(index, &row.cells, row.line.number)?;
            }
            Ok(())
        }),
    }
}

fn push_fields(table: &Table, cols: usize, cells: &mut Cells) -> Result<(), Error> {
    let (mut digits, mut symbols, mut marks) = (Vec::new(), Vec::new(), DecimalMarks::default());
    for (row, index) in table.rows.iter().zip(0..) {
        if table.skipped == 0
            && table.splitter.single_digits(row.text, &mut digits)
            && digits.len() == cols
            && cells.push_digits(index, &digits)
        {
            continue;
        }
        symbols.clear();
        for field in table.fields(row) {
            symbols.push(Symbol::parse(field).ok_or_else(|| not_a_cell(row, field))?);
            marks.note(row, field);
        }
        row.check_width(symbols.len(), cols)?;
        cells.push(index, symbols.iter().copied(), Some(row.number))?;
    }
    if cells.legend.numbers != Numbers::Symbols {
        marks.check(table.splitter.separator)
    } else {
        Ok(())
    }
}

/// How a file uses points and commas, which tells whether `1,250` means 1.25 or 1250.
#[derive(Default)]
struct DecimalMarks<'a> {
    /// For the point and for the comma: whether some number can only have it as a decimal mark.
    is_decimal: [bool; 2],
    /// For the point and for the comma: the first number in which it might group thousands.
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
