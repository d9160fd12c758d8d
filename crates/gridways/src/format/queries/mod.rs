//! Many questions about one map: Moving AI scenarios, and rows of four numbers.

mod columns;
mod layout;
#[cfg(test)]
mod tests;
mod walks;

use gridways_core::internal::text::{before_comment, whole_number};
use gridways_core::internal::{ErrorExt, LimitsExt, excerpt};
use gridways_maze::internal::QueryExt;

pub(super) use self::columns::{Columns, may_swap_axes};
use self::layout::{Header, Layout, is_number, pick, values};
pub(super) use self::layout::{expand_cells, unclear_names};
pub use self::walks::{WalkQueries, read_walk_queries};
use super::json::{Fields, each_object, offset_in};
use super::numpy;
use super::text::TextOptions;
use crate::maze::{Maze, Query};
use crate::{Cell, Error, Limits, Size};

/// A file of queries, not yet checked against its map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct QueryFile {
    pub(super) queries: Vec<Query>,
    lines: Vec<usize>,
    /// Each map size that a scenario declares, and the line that first does.
    declared: Vec<(Size, usize)>,
    is_scenario: bool,
    name: Option<String>,
}

/// Queries that came from no file. An error names a query's place in the list.
impl From<Vec<Query>> for QueryFile {
    fn from(queries: Vec<Query>) -> Self {
        Self { queries, lines: Vec::new(), declared: Vec::new(), is_scenario: false, name: None }
    }
}

impl QueryFile {
    /// Whether this is a Moving AI scenario, which implies 8 moves.
    pub fn is_scenario(&self) -> bool {
        self.is_scenario
    }

    /// The number of moves that the file implies for its map, if it does.
    pub fn moves(&self) -> Option<u64> {
        self.is_scenario.then_some(8)
    }

    /// The queries, if they all lie on `maze`. An error names the line of one that does not.
    pub fn on(self, maze: &Maze) -> Result<Vec<Query>, Error> {
        match self.check(maze.size()) {
            Ok(()) => Ok(self.queries),
            Err(error) => Err(self.name.into_iter().fold(error, Error::in_file)),
        }
    }

    /// Names the file in the errors of [`on`](Self::on).
    #[must_use]
    pub fn named(self, name: &str) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// The number of queries.
    pub fn count(&self) -> usize {
        self.queries.len()
    }

    fn check(&self, size: Size) -> Result<(), Error> {
        if let Some(&(declared, line)) = self.declared.iter().find(|(other, _)| *other != size) {
            return Err(Error::unreadable(format!(
                "this scenario is for a map of {} rows and {} columns, but the map is {size}; \
                 give the map that it names",
                declared.rows, declared.cols
            ))
            .at_line(line));
        }
        for (query, &line) in self.queries.iter().zip(&self.lines) {
            query.check(size).map_err(|error| error.at_line(line))?;
        }
        Query::check_all(&self.queries[self.lines.len()..], size)
    }

    fn scenario_row(&mut self, fields: &[&str], line: usize) -> Result<Query, Error> {
        // Counted from the right, since the map's name may hold spaces.
        let [_, _, .., width, height, from_x, from_y, to_x, to_y, length] = fields else {
            return Err(Error::unreadable(format!(
                "this scenario row has {} fields; it needs nine: bucket, map, width, height, \
                 start x, start y, goal x, goal y, length",
                fields.len()
            )));
        };
        if !is_number(length) {
            return Err(Error::unreadable(format!(
                "'{}' is not a length; a scenario row ends with a number",
                excerpt(length)
            )));
        }
        let size = Size::new(coordinate(height)?, coordinate(width)?);
        if self.declared.len() < 2 && self.declared.iter().all(|(other, _)| *other != size) {
            self.declared.push((size, line));
        }
        Ok(Query::new(cell(from_y, from_x)?, cell(to_y, to_x)?))
    }
}

/// Reads a Moving AI `.scen` file, a `.npy` file, JSON objects, or rows of `row,col,row,col`.
/// O(bytes).
///
/// Rows may have a header, comments and an index column. In a header, x means the map's column and
/// y its row. A header that does not settle which number is which is refused.
///
/// ```
/// use gridways::maze::{Maze, Query};
/// use gridways::{Grid, Limits, Size};
///
/// let maze = Maze::new(Grid::open(Size::new(3, 4))?);
/// let queries = gridways::format::read_queries(b"0,0,2,3\n", &Limits::new())?.on(&maze)?;
/// assert_eq!(queries, [Query::new((0, 0), (2, 3))]);
/// # Ok::<(), gridways::Error>(())
/// ```
pub fn read_queries(bytes: &[u8], limits: &Limits) -> Result<QueryFile, Error> {
    read_text(bytes, limits, |text| parse(text, layout::detect(text)?))
}

fn read_text<T>(
    bytes: &[u8],
    limits: &Limits,
    parse: impl Fn(&str) -> Result<T, Error>,
) -> Result<T, Error> {
    let bytes = &*numpy::as_text(bytes, limits)?;
    // Memory is needed for the text, a record for each row, and the fields of the longest row.
    let rows = bytes.split(|byte| b"\n\r".contains(byte)).filter(|row| !row.is_empty());
    let (count, longest) = rows.fold((0, 0), |(count, most), row| (count + 1, row.len().max(most)));
    let needed = 2 * bytes.len() as u64 + 48 * count + 32 * longest as u64;
    limits.start().require(needed, "reading these queries")?;
    TextOptions::new().read(bytes, parse)
}

fn parse(text: &str, layout: Layout) -> Result<QueryFile, Error> {
    let is_scenario = matches!(layout, Layout::Scenario { .. });
    let mut file = QueryFile { is_scenario, ..Vec::new().into() };
    let (first_line, header) = match layout {
        Layout::Json => {
            each_json_query(text, |fields, line| {
                file.queries.push(query(fields)?);
                file.lines.push(line);
                Ok(())
            })?;
            return Ok(file);
        }
        Layout::Scenario { first_line } => (first_line, None),
        Layout::Table { first_line, header } => (first_line, header),
    };
    for (row, line) in layout::rows(text).filter(|&(_, line)| line >= first_line) {
        let query = match is_scenario {
            true => Some(values(before_comment(row)))
                .filter(|fields| !fields.is_empty())
                .map(|fields| file.scenario_row(&fields, line)),
            false => table_row(row, header.as_deref()).map(|fields| query(fields?)),
        };
        if let Some(query) = query {
            file.queries.push(query.map_err(|error| error.at_line(line))?);
            file.lines.push(line);
        }
    }
    if file.queries.is_empty() && !is_scenario && header.is_none() {
        return Err(Error::unreadable(
            "there is no query here; write rows of ROW,COL,ROW,COL, or give a .scen file",
        ));
    }
    Ok(file)
}

/// The four fields of a row's query. `None` for a row that is only a comment.
fn table_row<'a>(row: &'a str, header: Option<&Header>) -> Option<Result<[&'a str; 4], Error>> {
    if let Some(numbers) = header.and_then(|header| header.numbers_in(row)) {
        return Some(Ok(numbers));
    }
    let (values, plain) = (values(before_comment(row)), Columns::in_order(0));
    let columns = header.map_or(&plain, |header| &header.columns);
    (!values.is_empty()).then(|| pick(columns, &values))
}

/// Passes `take` the four fields of each object's query, and its line. An object's keys are read as
/// the names in a header are.
fn each_json_query(
    text: &str,
    mut take: impl FnMut([&str; 4], usize) -> Result<(), Error>,
) -> Result<(), Error> {
    let (mut known_names, mut columns) = (Vec::new(), None);
    let (mut line, mut counted) = (1, 0);
    each_object(text, |fields, object| {
        let (names, values): (Vec<_>, Vec<_>) = flattened(fields).into_iter().unzip();
        if names != known_names {
            columns = Columns::named(&names.iter().map(String::as_str).collect::<Vec<_>>());
            known_names = names;
        }
        let columns = columns.as_ref().ok_or_else(layout::unclear_names)?;
        let begins = offset_in(object, text);
        (line, counted) = (line + text[counted..begins].matches('\n').count(), begins);
        take(pick(columns, &expand_cells(columns, values))?, line)
    })
}

/// The names and values of an object, where `"start": {"x": 1}` is named `start x`.
fn flattened<'a>(fields: &Fields<'a>) -> Vec<(String, &'a str)> {
    let mut flat = Vec::new();
    for (name, value) in fields {
        let inner = Some(value.get()).filter(|text| text.starts_with('{'));
        match inner.and_then(|text| serde_json::from_str::<Fields>(text).ok()) {
            Some(inner) => {
                flat.extend(inner.iter().map(|(key, value)| (format!("{name} {key}"), value.get())))
            }
            None => flat.push((name.clone(), value.get().trim_matches('"'))),
        }
    }
    flat
}

fn query([from_row, from_col, to_row, to_col]: [&str; 4]) -> Result<Query, Error> {
    Ok(Query::new(cell(from_row, from_col)?, cell(to_row, to_col)?))
}

fn cell(row: &str, col: &str) -> Result<Cell, Error> {
    Ok(Cell::new(coordinate(row)?, coordinate(col)?))
}

fn coordinate(field: &str) -> Result<u32, Error> {
    whole_number(field).ok_or_else(|| {
        Error::unreadable(format!(
            "'{}' is not a row or a column; write a whole number, counted from zero",
            excerpt(field)
        ))
    })
}
