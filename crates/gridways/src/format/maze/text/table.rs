//! How rows split into cells: at a separator, or into single characters.

use gridways_core::internal::text::is_rule;
use gridways_core::internal::{Doubt, excerpt};

use super::line::{Classifier, Line};
use crate::Error;
use crate::format::fields::{Splitter, without_empty_tail};
use crate::format::maze::options::MazeFormat;

pub(super) struct Table<'a> {
    pub(super) rows: Vec<Line<'a>>,
    pub(super) splitter: Splitter,
    /// The number of fields at the start of each row that are not cells.
    pub(super) skipped: usize,
    /// Each row is one field, in which each character is a cell.
    pub(super) is_packed: bool,
    /// Each row is a whole line of characters, spaces included, and is not split into fields.
    pub(super) is_bare: bool,
}

impl<'a> Table<'a> {
    pub(super) fn fields(&self, row: &Line<'a>) -> Vec<&'a str> {
        if self.is_bare {
            let text = row.text.trim_end_matches('\t');
            return vec![if text.ends_with([',', ';']) { without_empty_tail(text) } else { text }];
        }
        let mut fields = self.splitter.split(row.text);
        fields.drain(..self.skipped.min(fields.len()));
        fields
    }

    pub(super) fn width(&self, row: &Line<'a>) -> usize {
        let fields = self.fields(row);
        if self.is_packed {
            fields.iter().map(|field| field.chars().count()).sum()
        } else {
            fields.len()
        }
    }

    pub(super) fn first_column(&self) -> impl Iterator<Item = &'a str> {
        self.rows.iter().map(|row| self.fields(row).first().copied().unwrap_or_default())
    }
}

impl Classifier<'_> {
    /// The table of these rows. Columns at the left that are empty in every row are skipped.
    pub(super) fn table<'a>(&self, rows: Vec<Line<'a>>) -> Table<'a> {
        let sample = rows.iter().take(4).chain(rows.iter().rev().take(4)).map(|row| row.text);
        let splitter = Splitter::of(sample.clone());
        let is_bare = self.is_drawn()
            && splitter.separator == ' '
            && !sample.clone().any(|text| {
                text.trim_start().starts_with(['\'', '"'])
                    || without_empty_tail(text).trim_start().contains('\t')
            });
        let indent = |row: &Line| {
            row.text
                .chars()
                .take_while(|&c| c == splitter.separator || " \"".contains(c))
                .filter(|&c| c == splitter.separator)
                .count()
        };
        let empties_are_cells = self.is_drawn()
            && splitter.separator != '|'
            && !self.has_visible_floor(rows.iter().map(|row| row.text));
        let skipped = if empties_are_cells || splitter.separator == ' ' {
            0
        } else {
            rows.iter().map(indent).min().unwrap_or(0)
        };
        self.with_packing(Table { rows, splitter, skipped, is_packed: is_bare, is_bare })
    }

    /// The table of the last few rows of `body`, and the width of the widest. They show the shape
    /// of a row before the lines at the top have been sorted out.
    pub(super) fn sample<'a>(&self, body: &[Line<'a>]) -> (Table<'a>, usize) {
        let last = body.iter().rev().filter(|line| !line.is_blank() && !is_border(line)).take(3);
        let table = self.table(last.copied().collect());
        let cols = table.rows.iter().map(|row| table.width(row)).max().unwrap_or(0);
        (table, cols)
    }

    /// Decides whether a table of one column has a cell in each character.
    pub(super) fn with_packing<'a>(&self, table: Table<'a>) -> Table<'a> {
        let is_column = || table.rows.iter().all(|row| table.fields(row).len() <= 1);
        let column = || table.first_column();
        let is_packed = match self.options.format {
            MazeFormat::Digits => true,
            MazeFormat::Numbers => false,
            _ if table.is_bare => true,
            _ if !is_column() || column().all(|word| word.chars().nth(1).is_none()) => false,
            _ if self.is_drawn() => true,
            _ if column().any(|word| word.contains(['.', ',']) || word.starts_with('-')) => false,
            _ if !column().any(|word| word.contains(char::is_numeric)) => false,
            _ => self.options.has_values() || !column().all(|word| word == "0" || word == "255"),
        };
        Table { is_packed, ..table }
    }

    /// Refuses lines of up to three digits, each of which could be one cost or a row of costs.
    pub(super) fn check_packed_costs(&self, table: &Table) -> Result<(), Doubt> {
        let is_a_cost = |word: &str| {
            word.len() <= 3
                && word.parse::<u32>().is_ok()
                && (word == "0" || !word.starts_with('0'))
        };
        let is_open = self.options.has_values() && self.options.format == MazeFormat::Auto;
        if is_open && table.is_packed && table.first_column().all(is_a_cost) {
            return Err(Doubt::new("each line holds one run of digits")
                .at_line(table.rows[0].number)
                .reading("it is one cost", "pass <<format=numbers>>")
                .reading("it is a row of one-digit costs", "pass <<format=digits>>"));
        }
        Ok(())
    }
}

pub(super) fn not_a_cell(line: &Line, word: &str) -> Error {
    line.error(match word {
        "" => "this row has an empty cell; write a number in every cell".into(),
        "..." => "'...' stands for cells that were left out in printing; save the whole grid".into(),
        _ => format!("'{}' is not a cell; fix it, or if this line is no row, remove it or pass <<skip-lines>>", excerpt(word)),
    })
}

/// Whether a size line's `sides` match a grid, in either order. A single number is the row count.
pub(super) fn size_fits(sides: &[u64], (rows, cols): (usize, usize)) -> bool {
    let (rows, cols) = (rows as u64, cols as u64);
    sides == [rows, cols] || sides == [cols, rows] || sides == [rows]
}

/// Whether a line is part of a box around the cells: `+---+---+` or `|---|---|`.
pub(super) fn is_border(line: &Line) -> bool {
    is_rule(line.text) && line.text.contains(['+', '|']) && line.text.contains("--")
}
