//! Telling a table's cells from its size line, its columns' names and its index.
//!
//! Each rule is a function with its name. What one drops is told in a note, and where two readings
//! are as likely, the user is asked for `header`.

use gridways_core::internal::text::{is_rule, number, words};

use super::Reader;
use super::line::{Line, counts_from};
use super::table::Table;
use crate::Error;
use crate::format::MazeHeader;
use crate::format::maze::legend::Symbol;

/// What spreadsheets and data frames call a column of row numbers.
const INDEX_NAMES: [&str; 9] = ["index", "idx", "id", "row", "rows", "no", "no.", "nr", "y"];

/// Whether the sides on a size line fit a grid, in either order. One number counts the rows.
pub(super) fn size_fits(sides: &[u64], rows: usize, cols: usize) -> bool {
    let (rows, cols) = (rows as u64, cols as u64);
    sides == [rows, cols] || sides == [cols, rows] || sides == [rows]
}

pub(super) fn wrong_size(line: &Line, sides: &[u64], rows: usize, cols: usize) -> Error {
    let sides: Vec<String> = sides.iter().map(u64::to_string).collect();
    line.error(format!(
        "this line is no row, and as a size, {}, it does not match the {rows}x{cols} grid below; \
         fix the line, pass <<skip-lines>>, or see whether the file is cut off",
        sides.join("x")
    ))
}

impl Reader<'_> {
    /// The table of `rows`. If the last line `above` them is their size or names, it is taken.
    pub(super) fn without_headers<'a>(
        &self,
        above: &mut Vec<Line<'a>>,
        rows: Vec<Line<'a>>,
    ) -> Result<Table<'a>, Error> {
        let told = self.options.header;
        if let MazeHeader::Auto | MazeHeader::Size = told
            && let Some(table) = self.under_size(above, &rows)?
        {
            return Ok(table);
        }
        let mut table = self.table(rows);
        let worded = above
            .iter()
            .rposition(|line| !is_rule(line.text))
            .filter(|&at| self.names_columns(&above[at], &table));
        let mut header = worded.map(|at| above.drain(at..).next()).unwrap_or_default();
        let first_is_header = match told {
            MazeHeader::Row | MazeHeader::Both => header.is_none(),
            MazeHeader::Auto => table.rows.len() > 1 && self.first_row_is_header(&table.rows)?,
            _ => false,
        };
        if first_is_header {
            if table.rows.len() == 1 {
                return Err(
                    table.rows[0].error("there are no cells under this header; check <<header>>")
                );
            }
            above.extend(header.replace(table.rows.remove(0)));
            table = self.table(table.rows);
        }
        if let Some(line) = header.filter(|_| !matches!(told, MazeHeader::Row | MazeHeader::Both)) {
            self.note(format!(
                "line {} was read as the columns' names; if it is a row, pass <<header=none>>",
                line.number
            ));
        }
        let index_columns = match told {
            MazeHeader::Column | MazeHeader::Both => 1,
            MazeHeader::Auto => self.index_columns(header, &table)?,
            _ => 0,
        };
        if index_columns == 0 {
            return Ok(table);
        } else if told == MazeHeader::Auto {
            let rest = if header.is_some() { "row" } else { "none" };
            self.note(format!("the first column was read as the rows' names; if it is cells, pass <<header={rest}>>"));
        }
        Ok(self.with_packing(Table { skipped: table.skipped + index_columns, ..table }))
    }

    /// The table under a size line, if there is one.
    fn under_size<'a>(
        &self,
        above: &mut Vec<Line<'a>>,
        rows: &[Line<'a>],
    ) -> Result<Option<Table<'a>>, Error> {
        let is_told = self.options.header == MazeHeader::Size;
        // `3x4` cannot be a row, so it stands above them. The rows and the columns may have a line each.
        let written = above.pop_if(|line| line.as_size().is_some());
        let alone =
            |at: usize| rows.get(at)?.as_size().filter(|sides| sides.len() == 1 && rows.len() > 3);
        let two_lines = alone(0).zip(alone(1)).map(|(first, second)| ([first, second].concat(), 2));
        let one_line = rows[0].as_size().filter(|_| rows.len() > 1).map(|sides| (sides, 1));
        let line = written.unwrap_or(rows[0]);
        let candidates = match written {
            Some(line) => [line.as_size().map(|sides| (sides, 0)), None],
            None => [two_lines, one_line],
        };
        for (sides, taken) in candidates.into_iter().flatten() {
            let table = self.table(rows[taken..].to_vec());
            let (count, cols) = (table.rows.len(), table.width(&table.rows[0]));
            let could_be_row = taken == 1
                && table.width(&line) == cols
                && words(line.text).count() == words(rows[1].text).count();
            let holds_cells = taken == 1 && self.holds_cells(&line, &table);
            let is_plausible = !sides.contains(&0)
                && line.text.len() < 24
                && !line.text.starts_with([',', ';', '\t']);
            let is_size = match size_fits(&sides, count, cols) {
                _ if table.is_bare && !holds_cells => is_plausible,
                true if taken == 2 => cols > 1,
                true if could_be_row && holds_cells && !is_told => {
                    if self.options.costs && cols > 1 && !table.is_packed {
                        return Err(line.error("this line may be the size of the grid or its first row; pass <<header=size>> or <<header=none>>"));
                    }
                    false
                }
                true => true,
                false
                    if taken == 0
                        || taken == 1
                            && (is_told || !could_be_row && !holds_cells && is_plausible) =>
                {
                    return Err(wrong_size(&line, &sides, count, cols));
                }
                false => false,
            };
            if is_size {
                if !is_told && could_be_row {
                    self.note(format!(
                        "line {} was read as the size; if it is a row, pass <<header=none>>",
                        line.number
                    ));
                }
                return Ok(Some(Table { size: Some((line, sides)), ..table }));
            }
        }
        if is_told {
            Err(line.error("this is not a size above a grid; check <<header>>"))
        } else {
            Ok(None)
        }
    }

    fn holds_cells(&self, line: &Line, table: &Table) -> bool {
        let has_meaning = |symbol| self.legend.meaning(symbol).is_some();
        words(line.text).all(|word| match table.is_packed {
            true => word.chars().map(Symbol::of).all(has_meaning),
            false => Symbol::parse(word).is_some_and(has_meaning),
        })
    }

    /// Whether a line has a name for each column: words, letters, or a name and then numbers.
    fn names_columns(&self, line: &Line, table: &Table) -> bool {
        let (fields, width) = (table.fields(line), table.fields(&table.rows[0]).len());
        let names: Vec<&str> = fields.iter().copied().filter(|name| !name.is_empty()).collect();
        let after_corner = names.iter().copied().skip_while(|name| number(name).is_none());
        let is_numbered = names.len() > 2
            && number(names[0]).is_none()
            && counts_from(after_corner).is_some()
            && (names.len() > 3 || self.has_words(line.text));
        let is_aligned = fields.len() == width || names.len() + 1 == width && names.len() > 1;
        !table.is_packed && width > 1 && is_aligned && (self.are_lettered(&names) || is_numbered)
    }

    /// Whether these are names such as `A`, `B` or `V1`, `V2`, and not a row with unknown symbols.
    fn are_lettered(&self, names: &[&str]) -> bool {
        let is_name = |name: &&str| number(name).is_none() && name.contains(char::is_alphabetic);
        let unknown = names.iter().filter(|name| !self.is_cells(name)).count();
        names.iter().all(is_name)
            && names.windows(2).all(|pair| pair[0] != pair[1])
            && 2 * unknown > names.len()
    }

    fn first_row_is_header(&self, rows: &[Line]) -> Result<bool, Error> {
        let (line, table) = (&rows[0], self.table(rows[1..].to_vec()));
        if table.is_bare {
            return Ok(words(line.text).nth(1).is_some() && counts_from(words(line.text)).is_some());
        } else if self.names_columns(line, &table) {
            return Ok(true);
        }
        let (fields, width) = (table.fields(line), table.fields(&rows[1]).len());
        let names: Vec<&str> = fields.iter().copied().filter(|name| !name.is_empty()).collect();
        let count = names.len();
        if count > 1 && !table.is_packed && !self.is_drawn && self.are_lettered(&names) {
            return Err(line.error(format!(
                "this header names {count} columns, and the rows have {width}; fix it or remove it"
            )));
        }
        let Some(first) = counts_from(names.into_iter()) else { return Ok(false) };
        if count + 1 == width {
            // The index has no name. A printed frame leaves spaces in its place.
            let is_printed = count > 2 || line.text.starts_with(' ');
            return Ok(
                fields[0].is_empty() || is_printed && counts_from(table.first_column()).is_some()
            );
        }
        let is_typed = count == 3 && table.splitter.separator == ' ';
        match count == width && (count > 2 || self.is_drawn) {
            true if self.options.costs && first == 1 => Ok(false),
            true if !self.is_drawn && (is_typed || self.holds_cells(line, &table)) => Err(line.error(format!(
                "this row counts up from {first} to {}, so it may number the columns or be cells; pass <<header=row>> or <<header=none>>",
                first + count as u64 - 1
            ))),
            is_header => Ok(is_header),
        }
    }

    /// How many columns at the left are no cells.
    fn index_columns(&self, header: Option<Line>, table: &Table) -> Result<usize, Error> {
        let (count, width) = (table.rows.len(), table.fields(&table.rows[0]).len());
        if width < 2 {
            return Ok(0);
        }
        let names = header.map(|line| table.fields(&line)).unwrap_or_default();
        let numbered = counts_from(table.first_column());
        // pandas calls a column "Unnamed: 0" when it reads back its own index.
        let unnamed = names
            .iter()
            .take_while(|name| name.is_empty() || name.starts_with("Unnamed: 0"))
            .count();
        let has_index_name = numbered.is_some()
            && names.first().is_some_and(|name| INDEX_NAMES.contains(&&*name.to_lowercase()));
        let has_corner = names.len() == width
            && number(names[0]).is_none()
            && counts_from(names[1..].iter().copied()).is_some();
        // R and pandas leave the index without a name. A title may also be one word short.
        let is_series = || {
            names.iter().all(|name| name.ends_with(char::is_numeric) || name.chars().count() == 1)
        };
        let is_one_name_short = names.len() + 1 == width && numbered.is_some() && is_series();
        let is_name = |name: &str| number(name).is_none() && !name.is_empty();
        let has_row_names = count > 1
            && table.first_column().all(is_name)
            && table.first_column().any(|name| !self.is_cells(name))
            && table
                .first_column()
                .zip(table.first_column().skip(1))
                .all(|(upper, lower)| upper != lower)
            && !self.is_drawn;
        if unnamed > 0 || has_index_name || has_corner || is_one_name_short || has_row_names {
            return Ok(unnamed.clamp(1, width - 1));
        }
        let Some(first) = numbered.filter(|_| count > 2 || self.is_drawn && count > 1) else {
            return Ok(0);
        };
        let could_be_cells = table
            .first_column()
            .all(|name| self.holds_cells(&Line { number: 0, text: name }, table));
        if could_be_cells && (first == 0 || header.is_some()) {
            let (index, cells) =
                if header.is_some() { ("both", "row") } else { ("column", "none") };
            return Err(table.rows[0].error(format!(
                "the first column counts up from {first}, so it may be an index or cells; pass <<header={index}>> or <<header={cells}>>"
            )));
        }
        Ok(usize::from(!could_be_cells))
    }
}
