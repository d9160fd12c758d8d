//! Telling the cells of a grid of numbers from its title, size line, header row and index column.

use super::cells::is_cell;
use super::fields::Separator;
use super::lines::{self, Line, counts_from, is_packed};
use super::titles::{check_title, split_off_words};
use super::value::Value;
use super::{MazeFormat, MazeHeader, MazeOptions};
use crate::Error;

/// Where the cells are.
#[derive(Clone, Copy)]
pub(super) struct Body<'a> {
    pub(super) rows: &'a [Line<'a>],
    pub(super) separator: Separator,
    /// Fields at the start of each row that are no cells.
    pub(super) skipped: usize,
    /// Each row is one field, of a digit a cell.
    pub(super) packed: bool,
}

impl<'a> Body<'a> {
    /// `rows` is not empty. Columns that are empty all the way down are passed over.
    pub(super) fn new(rows: &'a [Line<'a>], options: &MazeOptions) -> Self {
        let separator = Separator::of(rows);
        let skipped = rows.iter().map(|row| indent(separator, row)).min().unwrap_or(0);
        Self { rows, separator, skipped, packed: false }.with_packing(options)
    }

    fn with_packing(self, options: &MazeOptions) -> Self {
        let words = || self.rows.iter().map(|row| self.fields(row).next().unwrap_or_default());
        let is_column = || self.rows.iter().all(|row| self.fields(row).nth(1).is_none());
        let packed = match options.format {
            MazeFormat::Digits => true,
            MazeFormat::Numbers => false,
            _ if !is_column() || !words().any(|word| word.len() > 1 && is_packed(word)) => false,
            _ if words().any(|word| word.contains(['.', ','])) => false,
            _ if options.costs => {
                let first = words().next().map(str::len);
                words().all(|word| Some(word.len()) == first) || words().any(|word| word.len() > 10)
            }
            _ => !words().all(|word| word == "0" || word == "255"),
        };
        Self { packed, ..self }
    }

    pub(super) fn fields(&self, row: &Line<'a>) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.separator.split(row.text).skip(self.skipped)
    }

    pub(super) fn width(&self, row: &Line<'a>) -> usize {
        let fields = self.fields(row);
        if self.packed { fields.map(|field| field.chars().count()).sum() } else { fields.count() }
    }

    fn first_column(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.rows.iter().map(|row| self.fields(row).next().unwrap_or_default())
    }

    fn without_first_column(self, options: &MazeOptions) -> Self {
        Self { skipped: self.skipped + 1, ..self }.with_packing(options)
    }
}

/// The empty fields that `row` begins with.
fn indent(separator: Separator, row: &Line) -> usize {
    separator.split(row.text).take_while(|field| field.is_empty()).count()
}

/// Finds the cells among `lines`, which hold no comment and no blank line.
pub(super) fn find_body<'a>(
    lines: &'a [Line<'a>],
    options: &MazeOptions,
) -> Result<Body<'a>, Error> {
    let (above, rows, below) = split_off_words(lines)?;
    let body = match options.header {
        MazeHeader::None => Body::new(rows, options),
        MazeHeader::Column => Body::new(rows, options).without_first_column(options),
        MazeHeader::Row | MazeHeader::Both => {
            let body = Body::new(rows, options);
            let named = above.last().is_some_and(|line| names_columns(line, &body));
            let body = if named { body } else { Body::new(after_first(rows)?, options) };
            if options.header == MazeHeader::Row {
                body
            } else {
                body.without_first_column(options)
            }
        }
        MazeHeader::Size | MazeHeader::Auto => match after_size(above, rows, options)? {
            Some(body) => body,
            None => after_names(above.last(), rows, options)?,
        },
    };
    let is_size = |line: &&Line| {
        Some(line.number) == above.last().map(|last| last.number) && line.as_size().is_some()
    };
    let header = above.last().filter(|line| names_columns(line, &Body::new(rows, options)));
    let titles = &above[..above.len() - usize::from(header.is_some())];
    titles
        .iter()
        .rev()
        .filter(|line| !is_size(line))
        .chain(below)
        .try_for_each(|line| check_title(line, &body))?;
    Ok(body)
}

fn after_first<'a>(rows: &'a [Line<'a>]) -> Result<&'a [Line<'a>], Error> {
    match rows {
        [only] => Err(only.error("there are no cells under this header; check --header")),
        _ => Ok(&rows[1..]),
    }
}

/// Whether a line that is not all numbers has a name for each column of `body`.
fn names_columns(line: &Line, body: &Body) -> bool {
    let names = || body.fields(line).filter(|name| !name.is_empty());
    let (count, width) = (names().count(), body.fields(&body.rows[0]).count());
    let is_name = |name: &str| Value::parse(name).is_none_or(Value::is_mark);
    let all_differ = || names().zip(names().skip(1)).all(|(left, right)| left != right);
    let is_lettered = || {
        names().all(is_name)
            && all_differ()
            && names().all(|name| name.contains(char::is_alphabetic))
    };
    let is_numbered =
        || count > 2 && counts_from(names().skip(1)).is_some() && (count > 3 || line.has_words());
    let is_aligned = count == width
        || count + 1 == width && count > 1
        || indent(body.separator, line) > body.skipped;
    !body.packed && width > 1 && is_aligned && (is_lettered() || is_numbered())
}

/// The body under a size line, if the rows begin with one.
fn after_size<'a>(
    above: &[Line],
    rows: &'a [Line<'a>],
    options: &MazeOptions,
) -> Result<Option<Body<'a>>, Error> {
    let told = options.header == MazeHeader::Size;
    // `3x4` is no row of numbers, so it stands above them.
    if let Some((line, sides)) = above.last().and_then(|line| Some((line, line.as_size()?))) {
        let body = Body::new(rows, options);
        let cols = body.width(&rows[0]);
        let fits = lines::size_fits(&sides, rows.len(), cols);
        return if fits {
            Ok(Some(body))
        } else {
            Err(lines::wrong_size(line, &sides, rows.len(), cols))
        };
    }
    let line = &rows[0];
    let Some(sides) = line.as_size().filter(|_| rows.len() > 1) else {
        return if told {
            Err(line.error("this is not a size above a grid; check --header"))
        } else {
            Ok(None)
        };
    };
    if let ([first], [_, second, rest @ ..]) = (&sides[..], rows)
        && let Some([second]) = second.as_size().as_deref()
        && rest.len() > 1
    {
        let body = Body::new(rest, options);
        let cols = body.width(&rest[0]);
        if cols > 1 && lines::size_fits(&[*first, *second], rest.len(), cols) {
            return Ok(Some(body));
        }
    }
    let body = Body::new(&rows[1..], options);
    let (count, cols) = (body.rows.len(), body.width(&rows[1]));
    let holds_cells = match body.packed {
        true => body
            .fields(line)
            .flat_map(str::bytes)
            .all(|digit| options.costs || b"019".contains(&digit)),
        false => {
            options.costs
                || sides.iter().all(|&side| is_cell(Value::from_whole(side.into()).code()))
        }
    };
    let as_wide = body.width(line) == cols && line.words().count() == rows[1].words().count();
    let looks_like_a_size =
        indent(body.separator, line) == body.skipped && !sides.contains(&0) && line.text.len() < 24;
    match lines::size_fits(&sides, count, cols) {
        true if told || !(as_wide && holds_cells) => Ok(Some(body)),
        true if options.costs && cols > 1 && !body.packed => Err(line.error(
            "this line may be the size of the grid or its first row; \
             pass --header size or --header none",
        )),
        false if told || !as_wide && !holds_cells && looks_like_a_size => {
            Err(lines::wrong_size(line, &sides, count, cols))
        }
        _ => Ok(None),
    }
}

/// The body without the column names and row names that pandas and spreadsheets add.
fn after_names<'a>(
    above: Option<&Line<'a>>,
    rows: &'a [Line<'a>],
    options: &MazeOptions,
) -> Result<Body<'a>, Error> {
    let whole = Body::new(rows, options);
    let (header, body) = match above.filter(|line| names_columns(line, &whole)) {
        _ if rows.len() > 1 && is_numbered_header(rows, options)? => {
            (Some(&rows[0]), Body::new(&rows[1..], options))
        }
        header => (header, whole),
    };
    let width = body.fields(&body.rows[0]).count();
    if width < 2 {
        return Ok(body);
    }
    let corner = header.and_then(|line| body.fields(line).next()).map(str::to_lowercase);
    let index_names =
        ["", "index", "idx", "id", "row", "rows", "no", "no.", "nr", "y", "unnamed: 0"];
    let numbered = counts_from(body.first_column());
    let has_index_name = corner.is_some_and(|corner| {
        index_names.contains(&&*corner) && (corner.is_empty() || numbered.is_some())
    });
    // R and pandas leave the index without a name. A title may also be one word short.
    let is_one_name_short = header.is_some_and(|line| {
        let ends_in_digit = |name: &str| name.ends_with(|last: char| last.is_ascii_digit());
        let is_series = !line.has_words() || body.fields(line).all(ends_in_digit);
        body.fields(line).count() + 1 == width && is_series && numbered.is_some()
    });
    let has_row_names =
        body.first_column().all(|name| Value::parse(name).is_none_or(Value::is_mark))
            && body.first_column().any(|name| Value::parse(name).is_none());
    let is_index = has_index_name || is_one_name_short || has_row_names;
    let count = body.rows.len();
    match numbered {
        _ if is_index => Ok(body.without_first_column(options)),
        Some(first) if options.costs && count > 2 && (first == 0 || header.is_some()) => {
            let choices =
                if header.is_some() { "both or --header row" } else { "column or --header none" };
            Err(body.rows[0].error(format!(
                "the first column counts up from {first}, so it may be an index or costs; \
                 pass --header {choices}"
            )))
        }
        Some(_) if !options.costs && count > 2 => Ok(body.without_first_column(options)),
        _ => Ok(body),
    }
}

/// Whether the first of `rows` numbers the columns.
fn is_numbered_header(rows: &[Line], options: &MazeOptions) -> Result<bool, Error> {
    let (line, body) = (&rows[0], Body::new(&rows[1..], options));
    let blank_corner = body.fields(line).next() == Some("");
    let names = body.fields(line).filter(|name| !name.is_empty());
    let (count, width) = (names.clone().count(), body.fields(&rows[1]).count());
    let has_named_corner = names.clone().next().is_some_and(|name| Value::parse(name).is_none());
    let Some(first) = counts_from(names.skip(usize::from(has_named_corner))) else {
        return Ok(false);
    };
    if count + 1 == width {
        return Ok(blank_corner
            || counts_from(body.first_column()).is_some()
                && (count > 2 || line.text.starts_with(' ')));
    }
    let is_short_and_typed = count == 3 && body.separator == Separator::SPACE;
    match count == width && count > 2 {
        true if has_named_corner => Ok(true),
        true if options.costs && first == 1 => Ok(false),
        true if options.costs || is_short_and_typed => Err(line.error(format!(
            "this row counts up from {first} to {}, so it may number the columns or be cells; \
             pass --header row or --header none",
            first + count as u64 - 1
        ))),
        is_header => Ok(is_header),
    }
}
