//! Many questions about one map: Moving AI scenarios, and rows of four numbers.

use gridways_core::internal::text::error_value;
use gridways_core::internal::{ErrorExt, LimitsExt, excerpt};
use gridways_maze::internal::QueryExt;

use super::text::{decode, is_remark};
use crate::maze::{Maze, Query};
use crate::{Cell, Error, Limits, Size};

/// A file of queries, not yet held against its map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct QueryFile {
    queries: Vec<Query>,
    lines: Vec<usize>,
    /// Each map size that a scenario declares, and the line that first does.
    declared: Vec<(Size, usize)>,
    is_scenario: bool,
}

impl QueryFile {
    /// Whether this is a Moving AI scenario, which implies 8 moves.
    pub fn is_scenario(&self) -> bool {
        self.is_scenario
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

/// Reads a Moving AI `.scen` file, or rows of `row,col,row,col`. O(bytes).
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
    // The text, a record for each row, and the fields of the longest.
    let rows = bytes.split(|byte| b"\n\r".contains(byte)).filter(|row| !row.is_empty());
    let (count, longest) = rows.fold((0, 0), |(count, most), row| (count + 1, row.len().max(most)));
    let needed = 2 * bytes.len() as u64 + 48 * count + 32 * longest as u64;
    limits.start().require(needed, "reading these queries")?;
    let text = decode(bytes)?;
    let mut file =
        QueryFile { queries: vec![], lines: vec![], declared: vec![], is_scenario: false };
    let (mut columns, mut has_header) = (Columns::PLAIN, false);
    let mut fields = Vec::new();
    for (row, line) in text.lines().zip(1..) {
        split(row, &mut fields);
        let Some(first) = fields.first() else { continue };
        if is_remark(row) && !file.queries.is_empty() {
            continue;
        }
        if file.queries.is_empty() {
            if first.eq_ignore_ascii_case("version") && fields.len() == 2 {
                file.is_scenario = true;
                continue;
            } else if is_scenario_row(&fields) {
                file.is_scenario = true;
            } else if let Some(named) = Columns::from_header(row, &fields) {
                (columns, has_header) = (named, true);
                continue;
            } else if is_title(&fields) {
                continue;
            }
        }
        let query = match file.is_scenario {
            true => file.push_scenario_row(&fields, line),
            false => columns.read(&fields),
        };
        file.queries.push(query.map_err(|error| error.at_line(line))?);
        file.lines.push(line);
    }
    if file.queries.is_empty() && !file.is_scenario && !has_header {
        return Err(Error::unreadable(
            "there is no query here; write rows of ROW,COL,ROW,COL, or give a .scen file",
        ));
    }
    Ok(file)
}

/// Splits at any usual separator. An empty field between two others stays, and is an error later.
fn split<'a>(row: &'a str, fields: &mut Vec<&'a str>) {
    const WRAPPERS: [char; 8] = [' ', '\t', '"', '\'', '(', ')', '[', ']'];
    fields.clear();
    let comment = row.match_indices(" #").find(|&(at, _)| error_value(&row[at + 1..]).is_none());
    let row = match comment.map(|(at, _)| &row[..at]) {
        Some(data) if !data.trim().is_empty() => data,
        _ => row,
    };
    for field in row.split([',', ';', '|']) {
        let before = fields.len();
        fields.extend(field.split(WRAPPERS).filter(|word| !word.is_empty()));
        if fields.len() == before && before > 0 {
            fields.push("");
        }
    }
    while fields.pop_if(|field| field.is_empty()).is_some() {}
}

fn is_number(field: &str) -> bool {
    field.parse::<f64>().is_ok_and(f64::is_finite)
}

fn is_scenario_row(fields: &[&str]) -> bool {
    matches!(fields, [bucket, map, .., _, _, _, _, _, _, _]
        if is_number(bucket) && !is_number(map)
            && fields[fields.len() - 7..].iter().all(|field| is_number(field)))
}

/// Words before the first query. A row of mostly numbers is a query, however wrong.
fn is_title(fields: &[&str]) -> bool {
    let numbers = fields.iter().filter(|field| is_number(field)).count();
    is_remark(fields[0]) || !fields[0].starts_with('#') && !is_number(fields[0]) && numbers < 3
}

/// Where a row keeps the start's row and column and the goal's.
#[derive(Clone, Copy)]
struct Columns {
    places: [usize; 4],
    count: usize,
}

impl Columns {
    const PLAIN: Self = Self { places: [0, 1, 2, 3], count: 4 };

    fn from_header(row: &str, fields: &[&str]) -> Option<Self> {
        let opening = row.trim_start_matches([' ', '"']);
        let unnamed_index = usize::from(opening.starts_with([',', ';', '\t']));
        if unnamed_index == 1 && fields == ["0", "1", "2", "3"] {
            return Some(Self { places: [1, 2, 3, 4], count: 5 });
        }
        let names: Vec<String> = match row.contains([',', ';', '\t']) {
            true => row.split([',', ';', '\t']).map(str::to_ascii_lowercase).collect(),
            false => {
                let names = fields.iter().skip_while(|&&field| field == "#");
                names.map(|name| name.to_ascii_lowercase()).collect()
            }
        };
        let count = names.iter().rposition(|name| name.contains(char::is_alphabetic))? + 1;
        let has_error = fields.iter().any(|field| error_value(field).is_some());
        if count < 4 || has_error || names.iter().any(|name| is_number(name.trim())) {
            return None;
        }
        let by_axis = |words: [&str; 4]| {
            let mut found: Vec<_> =
                (0..count).filter(|&at| names_axis(&names[at], words)).collect();
            found.sort_by_key(|&at| names_goal(&names[at]));
            <[usize; 2]>::try_from(found).ok()
        };
        let places = match (by_axis(["row", "r", "y", "i"]), by_axis(["col", "c", "x", "j"])) {
            (Some([from_row, to_row]), Some([from_col, to_col])) => {
                [from_row, from_col, to_row, to_col]
            }
            _ if count == 4 + unnamed_index => [0, 1, 2, 3].map(|place| place + unnamed_index),
            _ => return None,
        };
        Some(Self { places, count })
    }

    fn read(self, fields: &[&str]) -> Result<Query, Error> {
        if fields.len() != self.count {
            return Err(Error::unreadable(format!(
                "this row has {} values and a query has {}; write ROW,COL,ROW,COL, the start \
                 and then the goal, and name any other columns in a header",
                fields.len(),
                self.count
            )));
        }
        let [from_row, from_col, to_row, to_col] = self.places.map(|place| fields[place]);
        Ok(Query::new(cell(from_row, from_col)?, cell(to_row, to_col)?))
    }
}

/// Whether a column's name, such as `start_row`, `x2`, `goalY` or `sc`, has one of these words.
fn names_axis(name: &str, words: [&str; 4]) -> bool {
    const ENDS: [&str; 14] = [
        "", "s", "g", "e", "t", "start", "from", "src", "source", "goal", "to", "end", "dst",
        "target",
    ];
    let letters = name.replace("column", "col").replace(|c: char| !c.is_alphabetic(), "");
    let rests = words.iter().flat_map(|w| [letters.strip_prefix(w), letters.strip_suffix(w)]);
    rests.flatten().any(|rest| ENDS.contains(&rest))
}

fn names_goal(name: &str) -> bool {
    ["goal", "to", "end", "dst", "target", "g"].iter().any(|word| name.contains(word))
}

fn cell(row: &str, col: &str) -> Result<Cell, Error> {
    Ok(Cell::new(coordinate(row)?, coordinate(col)?))
}

/// Takes `3`, and `3.0` or `3e+00` as NumPy saves it.
fn coordinate(field: &str) -> Result<u32, Error> {
    let whole = || field.parse::<f64>().ok().filter(|&value| f64::from(value as u32) == value);
    field.parse().ok().or_else(|| whole().map(|value| value as u32)).ok_or_else(|| {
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
            "version 1\n0\tmy map.map\t7\t5\t1\t0\t3\t2\t2.8\n\n1 m 7 5 6 4 0 0 7.6\n",
            "0\ta.map\t7\t5\t1\t0\t3\t2\t2.8\n1\ta.map\t7\t5\t6\t4\t0\t0\t7.6\n",
        ] {
            assert_eq!(
                read(text),
                Ok(vec![Query::new((0, 1), (2, 3)), Query::new((4, 6), (0, 0))])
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
            ("", "no query"),
        ] {
            let message = read(text).unwrap_err().to_string();
            assert!(message.contains(cause), "{text}: {message}");
        }
    }
}
