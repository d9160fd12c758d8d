//! Grids of numbers, with separators or packed.

use gridways_core::internal::text::refuse_error_value;
use gridways_core::internal::{Budget, ErrorExt, SizeExt, excerpt};
use gridways_maze::internal::CostsExt;

use super::cells::{self, Cells, RowFault};
use super::fields::Separator;
use super::headings::{Body, find_body};
use super::lines::{self, Line};
use super::value::Value;
use super::{MazeFormat, MazeHeader, MazeOptions};
use crate::maze::{Costs, Maze};
use crate::{Error, Size};

pub(super) fn read(
    lines: &[Line],
    is_pasted: bool,
    options: &MazeOptions,
    budget: &Budget,
) -> Result<Maze, Error> {
    // A pasted row may go on over several lines, so a comment cannot simply end it.
    let uncommented = |line: &Line<'_>| is_pasted && line.text.contains(['#', '/']);
    if let Some(line) = lines.iter().find(|line| uncommented(line) && line.text.contains('\n')) {
        return Err(line.error("this row has a comment inside its brackets; move it outside"));
    }
    let lines = lines.iter().map(|line| if is_pasted { *line } else { line.without_comment() });
    let lines = lines.filter(|line| !line.is_blank() && !line.is_rule());
    let lines: Vec<Line> = lines.map(|line| unquoted(line, options)).collect();
    for line in &lines {
        refuse_error_value(line.text).map_err(|error| error.at_line(line.number))?;
    }
    let body = match is_pasted && options.header == MazeHeader::Auto && !lines.is_empty() {
        true => Body::new(&lines, options),
        false => find_body(&lines, options)?,
    };
    let cols = body.width(&body.rows[0]);
    // A row too short to hold its cells is found before the grid is allocated.
    if let Some(short) = body.rows.iter().find(|row| row.text.len() < cols) {
        let row = body.rows.iter().find(|row| body.width(row) != cols).unwrap_or(short);
        return Err(ragged(&body, row, cols));
    }
    let size = Size::checked(body.rows.len() as u64, cols as u64)?;
    if options.costs {
        read_costs(&body, size, options, budget)
    } else {
        read_cells(&body, size, options, budget)
    }
}

/// A row that a spreadsheet held in one cell is quoted as a whole. The cost `"1,5"` is no such row.
fn unquoted<'a>(line: Line<'a>, options: &MazeOptions) -> Line<'a> {
    let inner = line.text.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let is_row =
        |text: &&str| !text.contains('"') && (!options.costs || Value::parse(text).is_none());
    Line { text: inner.filter(is_row).unwrap_or(line.text), ..line }
}

/// The text of each cell of `row`.
fn cell_texts<'a>(body: &Body<'a>, row: &Line<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    let packed = body.packed;
    body.fields(row).flat_map(move |field| {
        field.split_inclusive(move |_| packed).chain(field.is_empty().then_some(field))
    })
}

fn parse(row: &Line, text: &str) -> Result<Value, Error> {
    Value::parse(text).ok_or_else(|| match text {
        "" => row.error("this row has an empty cell; write a number in every cell"),
        "..." => {
            row.error("'...' stands for cells that were left out in printing; save the whole grid")
        }
        _ => row.error(format!(
            "'{}' is not a number; fix it, or put # before the line if it is no row of the maze",
            excerpt(text)
        )),
    })
}

/// A word in a row of the wrong length is the likelier fault.
fn ragged(body: &Body, row: &Line, cols: usize) -> Error {
    let word = cell_texts(body, row).find_map(|text| parse(row, text).err());
    word.unwrap_or_else(|| lines::ragged(row, body.width(row), cols))
}

fn read_cells(
    body: &Body,
    size: Size,
    options: &MazeOptions,
    budget: &Budget,
) -> Result<Maze, Error> {
    let mut cells = Cells::new(size, options, budget)?;
    let mut codes = Vec::new();
    for (row, index) in body.rows.iter().zip(0..) {
        if !quick_codes(body, row, &mut codes) {
            codes.clear();
            for text in cell_texts(body, row) {
                codes.push(parse(row, text)?.code());
            }
        }
        if codes.len() != size.cols as usize {
            return Err(lines::ragged(row, codes.len(), size.cols as usize));
        }
        cells.set_row(index, &codes).map_err(|fault| {
            let error = match fault {
                RowFault::Unknown(col) => {
                    let text = cell_texts(body, row).nth(col).unwrap_or_default();
                    cells::unknown_number(&excerpt(text), options.wall)
                }
                RowFault::Other(error) => error,
            };
            error.at_line(row.number)
        })?;
    }
    cells.finish()
}

/// Fills `codes` from a row of single digits, in loops that vectorise. Says whether it is one.
fn quick_codes(body: &Body, row: &Line, codes: &mut Vec<u8>) -> bool {
    if body.skipped > 0 {
        return false;
    }
    if !body.packed {
        return body.separator.single_digits(row.text, codes);
    }
    codes.clear();
    codes.extend(row.text.bytes().map(|byte| byte.wrapping_sub(b'0')));
    codes.iter().fold(true, |all, &digit| all & (digit <= 9))
}

fn read_costs(
    body: &Body,
    size: Size,
    options: &MazeOptions,
    budget: &Budget,
) -> Result<Maze, Error> {
    let could_be_number = |row: &Line| body.fields(row).all(|field| !field.starts_with('0'));
    if body.packed
        && options.format == MazeFormat::Auto
        && size.cols <= 3
        && body.rows.iter().all(could_be_number)
    {
        return Err(body.rows[0].error(
            "each line may be one cost or a row of one-digit costs; \
             pass --format numbers or --format digits",
        ));
    }
    let mut units = cells::new_costs(size, budget)?;
    let mut marks = DecimalMarks::default();
    for row in body.rows {
        if body.width(row) != size.cols as usize {
            return Err(ragged(body, row, size.cols as usize));
        }
        for text in cell_texts(body, row) {
            let cost = parse(row, text)?.cost(|| excerpt(text));
            units.push(cost.map_err(|error| error.at_line(row.number))?);
            marks.note(row, text);
        }
    }
    marks.check(body.separator)?;
    Maze::from_costs(Costs::from_billionths(size, units)?)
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

    fn check(&self, separator: Separator) -> Result<(), Error> {
        let [has_point, has_comma] =
            [0, 1].map(|mark| self.is_decimal[mark] || self.doubtful[mark].is_some());
        let is_continental = separator == Separator::SEMICOLON;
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
