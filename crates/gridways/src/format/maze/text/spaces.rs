//! Rows in which each character is a cell. Their spaces may be open cells, or only layout.

use std::borrow::Cow;

use gridways_core::internal::Doubt;

use super::line::{Classifier, Line};
use super::table::{Table, not_a_cell};
use crate::Error;
use crate::format::maze::legend::{Meaning, Symbol};
use crate::format::maze::options::MazeFormat;

pub(super) struct Row<'a> {
    /// A character for each cell. An empty field is a space.
    pub(super) cells: Cow<'a, str>,
    pub(super) line: Line<'a>,
}

impl Row<'_> {
    fn width(&self) -> usize {
        self.cells.chars().count()
    }

    fn is_blank(&self) -> bool {
        self.cells.trim().is_empty()
    }

    fn indent(&self) -> usize {
        self.cells.len() - self.cells.trim_start().len()
    }

    /// The column after its last character that is not a space.
    fn end(&self) -> usize {
        self.cells.trim_end().chars().count()
    }
}

/// The columns that hold anything but spaces: the first, and the one after the last.
fn extent(rows: &[Row]) -> (usize, usize) {
    let drawn = || rows.iter().filter(|row| !row.is_blank());
    (drawn().map(Row::indent).min().unwrap_or(0), drawn().map(Row::end).max().unwrap_or(0))
}

/// Whether `measure` gives the same for every row that is not blank.
fn are_alike<'a>(rows: &[Row<'a>], measure: impl Fn(&Row<'a>) -> usize) -> bool {
    let mut measures = rows.iter().filter(|row| !row.is_blank()).map(measure);
    let first = measures.next();
    measures.all(|measure| Some(measure) == first)
}

/// Whether every second character of `text` is a space, after an `indent`.
fn is_spaced(text: &str, indent: usize) -> bool {
    text.chars().skip(indent + 1).step_by(2).all(|character| character == ' ')
}

/// The rows and their number of cells, if all have the same.
fn rectangular(rows: Vec<Row>) -> Result<(Vec<Row>, usize), Error> {
    let cols = rows.first().map_or(0, Row::width);
    rows.iter().try_for_each(|row| row.line.check_width(row.width(), cols))?;
    Ok((rows, cols))
}

/// The rows and the width of the longest. Shorter rows will be padded with open cells, since
/// editors trim trailing spaces.
fn padded(rows: Vec<Row>) -> (Vec<Row>, usize) {
    let cols = rows.iter().map(Row::width).max().unwrap_or(0);
    (rows, cols)
}

impl Classifier<'_> {
    /// Whether some row has a space between its cells, other than one space after every cell.
    pub(super) fn has_open_spaces(&self, rows: &[Line]) -> bool {
        rows.iter().any(|row| row.text.trim().contains(' ') && !is_spaced(row.text.trim(), 0))
    }

    /// The rows of `table` as characters, and the number of columns. If the rows are `bracketed`,
    /// the spaces at their ends are surely cells.
    pub(super) fn rows_of_characters<'a>(
        &self,
        table: &Table<'a>,
        is_bracketed: bool,
    ) -> Result<(Vec<Row<'a>>, usize), Error> {
        let has_visible_floor =
            !self.is_drawn() || self.has_visible_floor(table.rows.iter().map(|row| row.text));
        let rows =
            table.rows.iter().map(|line| join_fields(table, line, has_visible_floor, is_bracketed));
        let mut rows: Vec<Row> = rows.collect::<Result<_, _>>()?;
        let format = self.options.format;
        if !self.is_drawn()
            || !rows.iter().any(|row| row.cells.contains(' ') || row.cells.contains('\t'))
                && has_visible_floor
        {
            return rectangular(rows);
        }
        let has_inner_spaces = rows.iter().any(|row| row.cells.trim().contains(' '));
        if table.is_packed && self.is_spaced_out(&rows, has_visible_floor, has_inner_spaces)? {
            let (indent, _) = extent(&rows);
            rows.retain(|row| !has_visible_floor || !row.is_blank());
            for row in &mut rows {
                row.cells = row.cells.trim_end().chars().skip(indent).step_by(2).collect();
            }
            return if has_visible_floor { rectangular(rows) } else { Ok(padded(rows)) };
        }
        // Where dots are the floor, the spaces around the rows are layout. The exception is a grid
        // that is not a rectangle, and uses spaces to put its rows in place.
        let is_rectangle = are_alike(&rows, Row::width);
        let is_shaped = match are_alike(&rows, |row| row.end() - row.indent()) {
            true => is_rectangle && !are_alike(&rows, Row::indent),
            false => is_rectangle || !are_alike(&rows, Row::indent),
        };
        if has_visible_floor && !has_inner_spaces && !is_shaped && format != MazeFormat::Drawn {
            rows.retain(|row| !row.is_blank());
            rows.iter_mut().for_each(|row| row.cells = row.cells.trim().to_owned().into());
            return rectangular(rows);
        }
        if !is_bracketed || format == MazeFormat::Trimmed {
            self.settle_blanks(&mut rows, table.is_packed)?;
        }
        Ok(padded(rows))
    }

    /// Whether a space follows each cell.
    fn is_spaced_out(
        &self,
        rows: &[Row],
        has_visible_floor: bool,
        has_inner_spaces: bool,
    ) -> Result<bool, Error> {
        let (indent, _) = extent(rows);
        let unspaced = rows.iter().find(|row| !is_spaced(&row.cells, indent));
        let is_unknown = |character| self.legend.meaning(Symbol::of(character)).is_none();
        match (self.options.format, unspaced) {
            (MazeFormat::Spaced, Some(row)) => {
                Err(row.line.error("this row has no space after each cell; check <<format>>"))
            }
            (MazeFormat::Spaced, None) => Ok(true),
            (MazeFormat::Drawn, _) | (_, Some(_)) => Ok(false),
            _ if has_visible_floor || !has_inner_spaces || rows.len() == 1 => {
                Ok(has_visible_floor && has_inner_spaces)
            }
            // An unknown symbol may be the floor, so the user is asked for the legend first.
            _ if rows.iter().any(|row| row.cells.chars().any(is_unknown)) => Ok(false),
            _ => Err(Doubt::new("every second column is blank")
                .at_line(rows[0].line.number)
                .reading("the spaces are open cells", "pass <<format=drawn>>")
                .reading("they only separate the cells", "pass <<format=spaced>>")
                .into()),
        }
    }

    /// In a grid whose floor is blank, decides about empty lines and about a blank margin.
    fn settle_blanks(&self, rows: &mut Vec<Row>, is_packed: bool) -> Result<(), Doubt> {
        let ((left, right), format) = (extent(rows), self.options.format);
        let is_short_blank = |row: &Row| row.is_blank() && row.width() < right;
        rows.drain(..rows.iter().take_while(|row| is_short_blank(row)).count());
        while rows.pop_if(|row| is_short_blank(row)).is_some() {}
        let doubt = |what: &str, row: &Row, otherwise: &str| {
            Doubt::new(what)
                .at_line(row.line.number)
                .reading("blank cells are floor", "pass <<format=drawn>>")
                .reading(otherwise, "pass <<format=trimmed>>")
        };
        // Excel shows the empty lines that Python's csv module writes on Windows as empty rows.
        let is_double_spaced =
            !is_packed && rows.len() > 3 && rows.iter().skip(1).step_by(2).all(Row::is_blank);
        let is_gap = |row: &Row| is_short_blank(row) || is_double_spaced && row.is_blank();
        match (format, rows.iter().find(|row| is_gap(row))) {
            (MazeFormat::Drawn, _) => return Ok(()),
            (MazeFormat::Trimmed, _) | (_, None) => rows.retain(|row| !is_gap(row)),
            (_, Some(gap)) => {
                return Err(doubt("this line is empty", gap, "it is no part of the maze"));
            }
        }

        let top = rows.iter().take_while(|row| row.is_blank()).count();
        let bottom = rows.len() - rows[top..].iter().rev().take_while(|row| row.is_blank()).count();
        let blank_row = rows[..top].first().or(rows[bottom..].first());
        let overhangs = 2 * rows.iter().filter(|row| row.width() > right).count() > rows.len();
        if format != MazeFormat::Trimmed {
            // A line of spaces that is exactly as wide as all the other lines is a row of floor.
            if is_packed
                && blank_row.is_some()
                && rows.iter().all(|row| row.width() == rows[0].width())
            {
                return Ok(());
            }
            let has_margin = blank_row.is_some() || left > 0 || overhangs;
            if has_margin && !self.is_walled_in(&rows[top..bottom], left, right) {
                let row = blank_row.unwrap_or(&rows[0]);
                let what = "a whole row or column at the edge of the grid is blank";
                return Err(doubt(what, row, "it is only a margin"));
            }
        }
        rows.truncate(bottom);
        rows.drain(..top);
        for row in rows.iter_mut().filter(|row| left > 0 || row.width() > right) {
            row.cells = row.cells.chars().take(right).skip(left).collect();
        }
        Ok(())
    }

    /// Whether at least three quarters of the border of these rows and columns is wall. What lies
    /// outside is then not part of the maze. A symbol with no meaning counts as wall, so that the
    /// user is asked for the legend first.
    fn is_walled_in(&self, rows: &[Row], left: usize, right: usize) -> bool {
        let [first, _, .., last] = rows else { return false };
        let is_wall = |character: char| {
            self.meaning_of(character).is_none_or(|meaning| meaning == Meaning::Wall)
        };
        let fence = |row: &Row| row.cells.chars().filter(|&character| is_wall(character)).count();
        let side =
            |col| rows.iter().filter(|row| row.cells.chars().nth(col).is_some_and(is_wall)).count();
        let walls = fence(first) + fence(last) + side(left) + side(right - 1);
        right - left >= 3 && 4 * walls >= 3 * 2 * (rows.len() + right - left)
    }
}

/// The characters of one row. Where the floor is blank, so is an empty field, even at the row's end.
fn join_fields<'a>(
    table: &Table<'a>,
    line: &Line<'a>,
    has_visible_floor: bool,
    is_bracketed: bool,
) -> Result<Row<'a>, Error> {
    let mut fields = table.fields(line);
    if let ([only], true) = (&fields[..], table.is_packed) {
        return Ok(Row { cells: Cow::Borrowed(only), line: *line });
    }
    let separator = table.splitter.separator;
    if has_visible_floor && fields.contains(&"") && !line.text.contains(['"', '\'']) {
        return Err(not_a_cell(line, ""));
    } else if !has_visible_floor
        && !table.is_packed
        && [',', ';', '\t'].contains(&separator)
        && !line.text.is_empty()
    {
        let text =
            if is_bracketed { line.text.trim_end().trim_end_matches(',') } else { line.text };
        let count = (text.matches(separator).count() + 1).saturating_sub(table.skipped);
        fields.resize(count.max(fields.len()), "");
    }
    let cells = fields.iter().map(|&field| if field.is_empty() { " " } else { field }).collect();
    Ok(Row { cells, line: *line })
}
