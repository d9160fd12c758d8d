//! Many questions about one map: Moving AI scenarios, and rows of four numbers.

mod columns;

use gridways_core::internal::text::{
    bare_words, before_comment, error_value, is_rule, number, whole_number,
};
use gridways_core::internal::{ErrorExt, LimitsExt, excerpt, message};
use gridways_maze::internal::QueryExt;

use self::columns::Columns;
use super::fields::Splitter;
use super::{TextOptions, numpy};
use crate::maze::{Maze, Query};
use crate::{Cell, Error, Limits, Message, Size};

/// A file of queries, not yet held against its map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct QueryFile {
    pub(super) queries: Vec<Query>,
    lines: Vec<usize>,
    /// Each map size that a scenario declares, and the line that first does.
    declared: Vec<(Size, usize)>,
    is_scenario: bool,
    notes: Vec<Message>,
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

    /// What the reader dropped or assumed.
    pub fn notes(&self) -> &[Message] {
        &self.notes
    }

    /// The queries, if they all lie on `maze`. An error names the line of one that does not.
    pub fn on(self, maze: &Maze) -> Result<Vec<Query>, Error> {
        let size = maze.size();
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
        Ok(self.queries)
    }

    fn push_scenario_row(&mut self, fields: &[&str], line: usize) -> Result<Query, Error> {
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

/// Reads a Moving AI `.scen` file, a `.npy` file, or rows of `row,col,row,col`. O(bytes).
///
/// Rows may have a header, comments and an index column. A header that calls its columns x and y
/// is believed: x is the column.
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
    let bytes = &*numpy::as_text(bytes, limits)?;
    // The text, a record for each row, and the fields of the longest.
    let rows = bytes.split(|byte| b"\n\r".contains(byte)).filter(|row| !row.is_empty());
    let (count, longest) = rows.fold((0, 0), |(count, most), row| (count + 1, row.len().max(most)));
    let needed = 2 * bytes.len() as u64 + 48 * count + 32 * longest as u64;
    limits.start().require(needed, "reading these queries")?;
    TextOptions::new().read(bytes, read_rows)
}

fn read_rows(text: &str) -> Result<QueryFile, Error> {
    let mut file = QueryFile {
        queries: vec![],
        lines: vec![],
        declared: vec![],
        is_scenario: false,
        notes: vec![],
    };
    let mut header: Option<(Columns, Option<Splitter>)> = None;
    let mut note = |template: String| file.notes.push(message(&template));
    let mut lines = text
        .lines()
        .zip(1..)
        .filter(|(row, _)| !is_rule(row) && bare_words(row).next().is_some())
        .peekable();
    let mut is_scenario = false;
    while let Some(&(row, line)) = lines.peek() {
        let values = values(before_comment(row));
        if values.len() == 2 && values[0].eq_ignore_ascii_case("version") {
            is_scenario = true;
        } else if is_scenario_row(&values)
            || header.as_ref().is_some_and(|header| named_values(row, header).is_some())
        {
            is_scenario |= header.is_none();
            break;
        } else if let Some((columns, splitter)) =
            Columns::from_header(row).map_err(|error| error.at_line(line))?
        {
            if columns.is_assumed {
                note(format!(
                    "line {line} does not say which columns are the start's, so the first pair was read as the start; name them start_row, start_col, goal_row and goal_col"
                ));
            }
            header = Some((columns, splitter));
        } else if is_title(&values) {
            note(format!("line {line}, '{}', was skipped as a title", excerpt(row.trim())));
        } else if !values.is_empty() {
            if values == ["0", "1", "2", "3"] && header.is_none() && !row.contains('[') {
                note(format!(
                    "line {line} was read as a query; if it numbers the columns, start it with #"
                ));
            }
            break;
        }
        lines.next();
    }
    file.is_scenario = is_scenario;
    for (row, line) in lines {
        let named =
            header.as_ref().filter(|_| !is_scenario).and_then(|header| named_values(row, header));
        let query = match (named, values(before_comment(row))) {
            (Some(named), _) => query(named),
            (None, values) if values.is_empty() => continue,
            (None, values) if is_scenario => file.push_scenario_row(&values, line),
            (None, values) => header
                .as_ref()
                .map_or(Columns::PLAIN, |header| header.0)
                .pick(&values)
                .and_then(query),
        };
        file.queries.push(query.map_err(|error| error.at_line(line))?);
        file.lines.push(line);
    }
    if file.queries.is_empty() && !is_scenario && header.is_none() {
        return Err(Error::unreadable(
            "there is no query here; write rows of ROW,COL,ROW,COL, or give a .scen file",
        ));
    }
    Ok(file)
}

/// The coordinates of a row that has the header's shape. Its other fields may hold any text, so a
/// `#` in one begins no comment.
fn named_values<'a>(
    row: &'a str,
    (columns, splitter): &(Columns, Option<Splitter>),
) -> Option<[&'a str; 4]> {
    let mut fields = splitter.as_ref().filter(|_| !row.starts_with("# "))?.split(row);
    fields.resize(fields.len().max(columns.count), "");
    columns.pick(&fields).ok().filter(|values| values.iter().all(|value| is_number(value)))
}

/// Splits at any separator or bracket. An empty field between two others stays, and is an error later.
fn values(row: &str) -> Vec<&str> {
    let mut values = Vec::new();
    for field in row.split([',', ';', '|']) {
        let before = values.len();
        values.extend(bare_words(field));
        values.extend((values.len() == before && before > 0).then_some(""));
    }
    while values.pop_if(|value| value.is_empty()).is_some() {}
    values
}

fn is_number(field: &str) -> bool {
    field.contains(char::is_numeric) && number(field).is_some()
}

fn is_scenario_row(fields: &[&str]) -> bool {
    matches!(fields, [bucket, map, .., _, _, _, _, _, _, _]
        if is_number(bucket) && !is_number(map)
            && fields[fields.len() - 7..].iter().all(|field| is_number(field)))
}

/// Words before the first query. A line with a query's shape is a query, however wrong.
fn is_title(values: &[&str]) -> bool {
    let numbers = values.iter().filter(|value| is_number(value)).count();
    let has_word = values.iter().any(|value| {
        value.matches(char::is_alphabetic).count() > 1 && error_value(value).is_none()
    });
    has_word && numbers < if values.len() == 4 { 2 } else { 3 }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Grid;

    fn read(text: &str) -> Result<Vec<Query>, Error> {
        read_queries(text.as_bytes(), &Limits::new())?.on(&Maze::new(Grid::open(Size::new(5, 7))?))
    }

    #[test]
    fn every_way_of_saving_gives_the_same_queries() {
        for text in [
            "0,1,2,3\n4,6,0,0",
            "\u{FEFF}0; 1; 2; 3;\r\n\r\n;;;\r\n4; 6; 0; 0;\r\n",
            "# two of them\n0 1 2 3 # near\n# far\n4\t6\t0\t0\n",
            "My queries\na,b,c,d\n\"0\",\"1\",\"2\",\"3\"\n4.0,6e0,0,0\n",
            "[[0, 1, 2, 3],\n [4, 6, 0, 0]]\n",
            "(0, 1) (2, 3)\n4,6 0,0\n",
            ",0,1,2,3\n0,0,1,2,3\n1,4,6,0,0\n",
            ",row,col,row,col\n0,0,1,2,3\n1,4,6,0,0\n",
            "x1,y1,x2,y2\n1,0,3,2\n6,4,0,0\n",
            "# sx sy gx gy\n1 0 3 2\n6 4 0 0\n",
            "id,Goal row,Goal column,startY,startX\na,2,3,0,1\nb,0,0,4,6\n",
            "start_x,start_y,dest_x,dest_y\n1,0,3,2\n6,4,0,0\n",
            "tx,ty,sx,sy\n3,2,1,0\n0,0,6,4\n",
            "x2;y2;x1;y1\n3;2;1;0\n0;0;6;4\n",
            "X origin (px),Y origin (px),X final (px),Y final (px)\n1,0,3,2\n6,4,0,0\n",
            "robotx,roboty,boxx,boxy\n1,0,3,2\n6,4,0,0\n",
            "px,qy,py,qx\n1,2,0,3\n6,0,4,0\n",
            "id,r1,c1,r2,c2,note\n#1,0,1,2,3,\nroom 4,4,6,0,0,\"a, b\"\n",
            "Unnamed: 0,0,1,2,3\n0,0,1,2,3\n1,4,6,0,0\n",
            "goal,start\n\"(2, 3)\",\"(0, 1)\"\n\"(0, 0)\",\"(4, 6)\"\n",
            "| x1 | y1 | x2 | y2 |\n|---|---|---|---|\n| 1 | 0 | 3 | 2 |\n| 6 | 4 | 0 | 0 |\n",
            "version 1\n0\tmy map.map\t7\t5\t1\t0\t3\t2\t2.8\n\n1 m 7 5 6 4 0 0 7.6\n",
            "0\ta.map\t7\t5\t1\t0\t3\t2\t2.8\n1\ta.map\t7\t5\t6\t4\t0\t0\t7.6\n",
        ] {
            assert_eq!(
                read(text),
                Ok(vec![Query::new((0, 1), (2, 3)), Query::new((4, 6), (0, 0))]),
                "{text}"
            );
        }
    }

    #[test]
    fn a_bad_row_is_named() {
        for (text, cause) in [
            ("0,0,1,1\n0,0,1\n", "line 2: this row has 3 values"),
            ("0,0,x,1\n", "line 1: 'x'"),
            ("x,0,1,1\n", "line 1: 'x'"),
            ("0,,1,1\n", "line 1: ''"),
            ("0,0,1,1\n\n0,-1,1,1\n", "line 3: '-1'"),
            ("0,0,1.5,1\n", "line 1: '1.5'"),
            ("0,0,1,1\n0,0,5,1\n", "line 2: the goal 5,1 is off"),
            ("version 1\n0 m 5 7 0 0 1 1 1.4\n", "line 2: this scenario is for a map of 7 rows"),
            ("version 1\n0 m 7 5 0 0 1\n", "line 2: this scenario row has 7 fields"),
            ("0,0,1,1\n#SPILL!,0,1,1\n", "line 2: '#SPILL!'"),
            ("#N/A,#N/A,#N/A,#N/A\n0,0,1,1\n", "line 1: '#N/A'"),
            ("0, 0, 1, #N/A\n", "line 1: '#N/A'"),
            ("O,O,4,0\n0,0,0,1\n", "line 1: 'O'"),
            ("x,y,z,w\n0,0,0,1\n", "line 1: these names"),
            ("start_x,start_y,from_x,from_y\n0,0,0,1\n", "line 1: these names"),
            ("", "no query"),
        ] {
            let message = read(text).unwrap_err().to_string();
            assert!(message.contains(cause), "{text}: {message}");
        }
    }
}
