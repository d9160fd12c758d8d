//! Detecting how a file of queries is laid out, from the lines above its first query.

use gridways_core::internal::text::{bare_words, before_comment, error_value, is_rule, number};
use gridways_core::internal::{Doubt, ErrorExt};

use super::columns::{Columns, may_swap_axes};
use crate::Error;
use crate::format::fields::Splitter;
use crate::format::json::is_json;

pub(super) enum Layout {
    /// JSON objects, each with a query.
    Json,
    /// A Moving AI scenario, whose rows begin at this line.
    Scenario { first_line: usize },
    /// Rows that begin at this line.
    Table { first_line: usize, header: Option<Box<Header>> },
}

pub(super) struct Header {
    pub(super) columns: Columns,
    /// `None` if only spaces separate the names.
    splitter: Option<Splitter>,
}

impl Header {
    /// The four fields of the query in a row that has this header's shape. Its other fields may hold
    /// any text, so a `#` in one begins no comment.
    pub(super) fn fields_in<'a>(&self, row: &'a str) -> Option<[&'a str; 4]> {
        let fields = self.splitter.as_ref().filter(|_| !row.starts_with("# "))?.split(row);
        pick(&self.columns, &expand_cells(&self.columns, fields)).ok()
    }

    /// The same, if they are all numbers.
    pub(super) fn numbers_in<'a>(&self, row: &'a str) -> Option<[&'a str; 4]> {
        self.fields_in(row).filter(|fields| fields.iter().all(|value| is_number(value)))
    }
}

/// `fields`, with each whole cell split into its two numbers, and with missing last fields empty.
pub(in crate::format) fn expand_cells<'a>(
    columns: &Columns,
    mut fields: Vec<&'a str>,
) -> Vec<&'a str> {
    fields.resize(fields.len().max(columns.count - columns.cell_fields.len()), "");
    for &place in columns.cell_fields.iter().rev() {
        let numbers = values(fields[place]);
        let numbers = if numbers.len() == 2 { numbers } else { vec![fields[place], ""] };
        fields.splice(place..=place, numbers);
    }
    fields
}

/// The start's row and column and the goal's, from the values of a row.
pub(super) fn pick<'a>(columns: &Columns, values: &[&'a str]) -> Result<[&'a str; 4], Error> {
    if values.len() != columns.count {
        return Err(Error::unreadable(format!(
            "this row has {} values and a query has {}; write ROW,COL,ROW,COL, the start \
             and then the goal, and name any other columns in a header",
            values.len(),
            columns.count
        )));
    }
    Ok(columns.places.map(|place| values[place]))
}

/// The lines that are neither empty nor a table's border, with their numbers.
pub(super) fn rows(text: &str) -> impl Iterator<Item = (&str, usize)> {
    text.lines().zip(1..).filter(|(row, _)| !is_rule(row) && bare_words(row).next().is_some())
}

pub(super) fn detect(text: &str) -> Result<Layout, Error> {
    if is_json(text) {
        return Ok(Layout::Json);
    }
    let (mut header, mut doubt) = (None::<Box<Header>>, None);
    let mut first_line = usize::MAX;
    for (row, line) in rows(text) {
        let values = values(before_comment(row));
        if values.len() == 2 && values[0].eq_ignore_ascii_case("version") {
            return Ok(Layout::Scenario { first_line: line + 1 });
        } else if header.is_none() && is_scenario_row(&values) {
            return Ok(Layout::Scenario { first_line: line });
        }
        let is_query = header.as_ref().is_some_and(|header| header.numbers_in(row).is_some());
        match if is_query { Line::Query } else { classify(row, &values) } {
            Line::Header(named) => (header, doubt) = (Some(named), None),
            Line::UnclearNames if header.is_none() => doubt = Some(unclear_names().at_line(line)),
            Line::UnclearNames | Line::Title => {}
            Line::Query => {
                let may_be_header = values == ["0", "1", "2", "3"] && !row.contains(['[', '(']);
                if may_be_header && header.is_none() && rows(text).any(|later| later.1 > line) {
                    doubt.get_or_insert(numbered_columns().at_line(line));
                }
                first_line = line;
                break;
            }
        }
    }
    doubt.map_or(Ok(Layout::Table { first_line, header }), |doubt| Err(doubt.into()))
}

pub(in crate::format) fn unclear_names() -> Doubt {
    Doubt::new("these names do not settle which number is which")
        .reading(
            "the numbers are rows and columns",
            "name them start_row, start_col, goal_row and goal_col",
        )
        .reading("they are x and y", "name them start_x, start_y, goal_x and goal_y")
}

fn numbered_columns() -> Doubt {
    Doubt::new("0,1,2,3 may be a query, or the header that a data frame writes")
        .reading("it is a header", "delete it")
        .reading("it is a query", "write start_row,start_col,goal_row,goal_col above it")
}

/// What a line at the top of a file is.
enum Line {
    Header(Box<Header>),
    /// Names that may belong to the columns, but do not say which column is which.
    UnclearNames,
    /// A title or a comment.
    Title,
    Query,
}

/// A header may be written as a comment. `values` are those of `row` before any comment.
fn classify(row: &str, values: &[&str]) -> Line {
    let is_comment = row.starts_with('#') && error_value(row).is_none();
    let row = if is_comment { &row[1..] } else { row };
    let splitter = Splitter::of_header(row);
    let names = splitter.as_ref().map_or_else(|| bare_words(row).collect(), |it| it.split(row));
    let is_index = |name: &&&str| name.is_empty() || name.starts_with("Unnamed: 0");
    let index = names.iter().take_while(is_index).count();
    let has_data = names.iter().any(|name| number(name).is_some() || error_value(name).is_some());
    let columns = match names[index..] {
        ["0", "1", "2", "3"] if index > 0 => Some(Columns::in_order(index)),
        _ if has_data => None,
        _ => Columns::named(&names),
    };
    // Words with only spaces between them are a title, not names, if they begin with a capital.
    let is_sentence = splitter.is_none()
        && row.starts_with(char::is_uppercase)
        && row.chars().all(|c| c.is_alphabetic() || " :.".contains(c));
    let has_four_names = !is_comment && !is_sentence && names.len() == index + 4;
    if let Some(columns) = columns {
        Line::Header(Box::new(Header { columns, splitter }))
    } else if !has_data
        && !values.iter().any(|value| is_number(value))
        && (has_four_names || may_swap_axes(&names))
    {
        Line::UnclearNames
    } else if values.is_empty() || is_title(values) {
        Line::Title
    } else {
        Line::Query
    }
}

/// Splits at any separator or bracket. An empty field between two others stays, and is an error later.
pub(super) fn values(row: &str) -> Vec<&str> {
    let mut values = Vec::new();
    for field in row.split([',', ';', '|']) {
        let before = values.len();
        values.extend(bare_words(field));
        values.extend((values.len() == before && before > 0).then_some(""));
    }
    while values.pop_if(|value| value.is_empty()).is_some() {}
    values
}

pub(super) fn is_number(field: &str) -> bool {
    field.contains(char::is_numeric) && number(field).is_some()
}

fn is_scenario_row(fields: &[&str]) -> bool {
    matches!(fields, [bucket, map, .., _, _, _, _, _, _, _]
        if is_number(bucket) && !is_number(map)
            && fields[fields.len() - 7..].iter().all(|field| is_number(field)))
}

/// Whether a line is a title: it has a word, and too few numbers to be a mistyped query.
fn is_title(values: &[&str]) -> bool {
    let numbers = values.iter().filter(|value| is_number(value)).count();
    // U+FFFD stands for a letter in another encoding, unless it is attached to a number.
    let is_word = |value: &&str| {
        let is_undecoded = value.contains('\u{FFFD}') && !value.contains(char::is_numeric);
        is_undecoded
            || value.matches(char::is_alphabetic).count() > 1 && error_value(value).is_none()
    };
    values.iter().any(is_word) && numbers < if values.len() == 4 { 2 } else { 3 }
}
