//! Queries about walks, whose cells may also be chess squares, or lie on the infinite board.

use gridways_core::internal::text::before_comment;
use gridways_core::internal::{ErrorExt, excerpt};
use gridways_walks::internal::Setup;

use super::layout::{self, Header, Layout, is_number, values};
use super::{cell, each_json_query, parse, read_text, table_row};
use crate::format::json::{is_json, offset_in};
use crate::walks::{Place, Question};
use crate::{Error, ErrorCode, Limits};

/// A file of starts and targets, not yet checked against its board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct WalkQueries {
    pairs: Vec<(Place, Place)>,
    lines: Vec<usize>,
    name: Option<String>,
}

impl WalkQueries {
    /// Names the file in the errors of [`on`](Self::on).
    #[must_use]
    pub fn named(self, name: &str) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// The queries, if they all lie on the board of `question`. An error names the line of one that
    /// does not.
    pub fn on(self, question: &Question) -> Result<Vec<(Place, Place)>, Error> {
        for (&(from, to), &line) in self.pairs.iter().zip(&self.lines) {
            if let Err(error) = Setup::new(&question.clone().from(from).to(to))
                && error.code() == ErrorCode::OffBoard
            {
                return Err(self.name.into_iter().fold(error.at_line(line), Error::in_file));
            }
        }
        Ok(self.pairs)
    }
}

/// Reads any file that [`read_queries`](super::read_queries) does. A cell may also be a square such
/// as `b3`, `last` or `any`, and a row or a column may be negative. O(bytes).
///
/// ```
/// use gridways::walks::{self, Question};
/// use gridways::{Limits, Size};
///
/// let (question, limits) = (Question::new().board(Size::new(8, 8)), Limits::new());
/// let queries = gridways::format::read_walk_queries(b"a1 h8\n0,0,1,2\n", &limits)?.on(&question)?;
/// let mut fewest = Vec::new();
/// walks::solve_many(&question, &queries, &limits, |walk| {
///     fewest.extend(walk.steps);
///     std::ops::ControlFlow::Continue(())
/// })?;
/// assert_eq!(fewest, [6, 1]);
/// # Ok::<(), gridways::Error>(())
/// ```
pub fn read_walk_queries(bytes: &[u8], limits: &Limits) -> Result<WalkQueries, Error> {
    read_text(bytes, limits, |text| {
        // A row of squares such as `c1 c2` would be taken for a header, so the search for one ends there.
        let first_named =
            layout::rows(text).find(|(row, _)| has_names(row)).filter(|_| !is_json(text));
        let top = first_named.map_or(text, |(row, _)| &text[..offset_in(row, text)]);
        let mut file = WalkQueries::default();
        match layout::detect(top)? {
            Layout::Json => each_json_query(text, |fields, line| {
                file.pairs.push(pair(fields)?);
                file.lines.push(line);
                Ok(())
            })?,
            layout @ Layout::Scenario { .. } => {
                let scenario = parse(text, layout)?;
                file.pairs =
                    scenario.queries.iter().map(|it| (it.from.into(), it.to.into())).collect();
                file.lines = scenario.lines;
            }
            Layout::Table { first_line, header } => {
                // Under a header, a row with squares and a remark would be taken for a title.
                let fits_header =
                    |row| header.as_ref()?.fields_in(row).and_then(|it| pair(it).ok());
                let first_fitting = layout::rows(text).find(|(row, _)| fits_header(row).is_some());
                let first_line = first_named
                    .iter()
                    .chain(&first_fitting)
                    .fold(first_line, |first, it| first.min(it.1));
                for (row, line) in layout::rows(text).filter(|&(_, line)| line >= first_line) {
                    if let Some(pair) = any_row(row, header.as_deref()) {
                        file.pairs.push(pair.map_err(|error| error.at_line(line))?);
                        file.lines.push(line);
                    }
                }
                if file.pairs.is_empty() && header.is_none() {
                    return Err(Error::unreadable(
                        "there is no query here; write rows of two squares, such as a1 h8, or of ROW,COL,ROW,COL",
                    ));
                }
            }
        }
        Ok(file)
    })
}

/// Whether a row is a query with a name such as `b3`, or is two squares and one more value. Four
/// squares may be the header `r1 c1 r2 c2`.
fn has_names(row: &str) -> bool {
    named_row(row).is_some()
        || matches!(values(before_comment(row))[..], [from, to, _] if is_name(from) && is_name(to))
}

fn is_name(value: &str) -> bool {
    value.parse::<Place>().is_ok()
}

/// The four fields of a row that is two cells, at least one of which is a name such as `b3`. The
/// second field of such a cell is empty.
fn named_row(row: &str) -> Option<[&str; 4]> {
    let fields = match values(before_comment(row))[..] {
        [from, to] => [from, "", to, ""],
        [from, row, col] if is_number(row) && is_number(col) => [from, "", row, col],
        [row, col, to] if is_number(row) && is_number(col) => [row, col, to, ""],
        _ => return None,
    };
    pair(fields).is_ok().then_some(fields)
}

/// `None` for a row that is only a comment.
fn any_row(row: &str, header: Option<&Header>) -> Option<Result<(Place, Place), Error>> {
    if let Some(Ok(pair)) = header.and_then(|header| header.fields_in(row)).map(pair) {
        return Some(Ok(pair));
    }
    match values(before_comment(row))[..] {
        // Only a header can say that the target comes first.
        _ if let Some(fields @ [a, b, c, d]) = named_row(row) => {
            let is_reversed = header.is_some_and(|it| it.columns.places[2] < it.columns.places[0]);
            Some(pair(if is_reversed { [c, d, a, b] } else { fields }))
        }
        [from, to] if !is_number(from) => Some(pair([from, "", to, ""])),
        ref all if all.iter().any(|value| is_name(value)) => Some(Err(Error::unreadable(
            "this row is not two cells; write the start and the target, such as a1 h8, and name \
             any other columns in a header",
        ))),
        _ => table_row(row, header).map(|fields| pair(fields?)),
    }
}

fn pair([from_row, from_col, to_row, to_col]: [&str; 4]) -> Result<(Place, Place), Error> {
    Ok((place(from_row, from_col)?, place(to_row, to_col)?))
}

fn place(row: &str, col: &str) -> Result<Place, Error> {
    if col.is_empty() {
        return row.parse().map_err(|_| {
            let advice = "write a square such as b3, or ROW,COL";
            Error::unreadable(format!("'{}' is not a cell; {advice}", excerpt(row)))
        });
    }
    // A number may be negative or huge, as in an option, or end in `.0`, as in a spreadsheet.
    let [whole_row, whole_col] = [row, col].map(|it| it.strip_suffix(".0").unwrap_or(it));
    format!("{whole_row},{whole_col}").parse().or_else(|_| cell(row, col).map(Place::from))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<String, String> {
        let file =
            read_walk_queries(text.as_bytes(), &Limits::new()).map_err(|it| it.to_string())?;
        Ok(file.pairs.iter().map(|(from, to)| format!("{from} {to};")).collect())
    }

    #[test]
    fn squares_are_read_in_every_layout() {
        for text in [
            "c1 c2\nx1 y1",
            "\u{feff}C1,C2\r\n\r\nx1;y1 # far\r\n",
            "Knight moves\nfrom,to\nc1,c2\nx1,y1\n",
            "to from\nc2 c1\ny1 x1\n",
            "id,target,start,remark\n1,c2,c1,near by\n2,y1,x1,\n",
            "[[\"c1\", \"c2\"],\n [\"x1\", \"y1\"]]",
            "{\"from\": \"c1\", \"to\": \"c2\"}\n{\"to\": \"y1\", \"from\": \"x1\"}\n",
        ] {
            assert_eq!(read(text).as_deref(), Ok("c1 c2;x1 y1;"), "{text}");
        }
    }

    #[test]
    fn numbers_are_read_as_for_mazes_and_may_be_negative() {
        assert_eq!(read("r1 c1 r2 c2\n0 1 -2.0 1e12").as_deref(), Ok("0,1 -2,1000000000000;"));
        assert_eq!(read("x1,y1,x2,y2\n0,1,2,3").as_deref(), Ok("1,0 3,2;"));
        assert_eq!(
            read("aa10 last\n(1, 2) b3\nany 3,4").as_deref(),
            Ok("aa10 last;1,2 b3;any 3,4;")
        );
    }

    #[test]
    fn a_bad_row_is_named() {
        for (text, cause) in [
            ("a1 h8\na1 h", "line 2: 'h' is not a cell"),
            ("a0 h8\na1 h8", "line 1: 'a0' is not a cell"),
            ("a1 h8\n1,2,3", "line 2: this row has 3 values"),
            ("a1 h8 far\na1 b3", "line 1: this row is not two cells"),
            ("0,0,1.5,2", "'1.5' is not a row"),
            ("", "no query"),
        ] {
            assert!(read(text).unwrap_err().contains(cause), "{text}: {:?}", read(text));
        }
    }
}
