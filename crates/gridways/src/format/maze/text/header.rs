//! Telling a table's cells from its size line, its columns' names and its index column.

use std::ops::Range;

use gridways_core::internal::Doubt;
use gridways_core::internal::text::{number, words};

use super::line::{Classifier, Line, counts_from};
use super::table::{Table, size_fits};
use crate::Error;
use crate::format::maze::legend::Symbol;
use crate::format::maze::options::MazeHeader;

/// What spreadsheets and data frames call a column of row numbers.
const INDEX_NAMES: [&str; 9] = ["index", "idx", "id", "row", "rows", "no", "no.", "nr", "y"];
/// The most lines of numbers that a contest's input has above its grid: a count, a size, two ends.
const MAX_NUMBER_LINES: usize = 6;

impl Classifier<'_> {
    /// Splits off the lines at the top of `body` that hold a few numbers and cannot be rows.
    pub(super) fn take_numbers_above<'a>(
        &self,
        lines: &[Line<'a>],
        mut body: Range<usize>,
    ) -> (Vec<Line<'a>>, Range<usize>) {
        let mut taken = Vec::new();
        while matches!(self.options.header, MazeHeader::Auto | MazeHeader::Size)
            && taken.len() < MAX_NUMBER_LINES
            && let [line, below @ ..] = &lines[body.clone()]
            && let Some(numbers) = line.few_numbers()
            && let Some(blanks) = below.iter().position(|line| !line.is_blank())
        {
            let (table, cols) = self.sample(below);
            let width = if self.is_drawn() { numbers.len() } else { table.width(line) };
            let is_row = self.could_be_row(line, &table, cols);
            // A data frame's header `0 1 2` has no name for the index, so it is shorter than a row.
            let is_header = line.text.starts_with([',', ';', '\t']) && line.text.contains('0')
                || counts_from(words(line.text))
                    .is_some_and(|first| numbers.len() > 1 + first as usize);
            if is_row || is_header || numbers.len() > 2 && width > cols {
                break;
            }
            taken.push(*line);
            body.start += 1 + blanks;
        }
        (taken, body)
    }

    /// Whether a line of a few numbers has the shape of the rows of `table`.
    fn could_be_row(&self, line: &Line, table: &Table, cols: usize) -> bool {
        let fields = table.fields(line);
        let is_number = |field: &&str| field.is_empty() || number(field).is_some();
        match table.is_packed {
            true if self.is_drawn() => {
                table.width(line) == cols
                    && self.holds_cells(line, table)
                    && !line.text.trim().contains(' ')
            }
            true => table.width(line) == cols && fields.len() == 1 && fields.iter().all(is_number),
            false => fields.len() == cols && fields.iter().all(is_number),
        }
    }

    /// Refuses the lines of numbers above a grid of this `shape`, unless they are its size.
    pub(super) fn check_size(&self, lines: &[Line], shape: (usize, usize)) -> Result<(), Error> {
        let numbers: Vec<u64> = lines.iter().flat_map(Line::few_numbers).flatten().collect();
        let ([first, ..], [.., last]) = (lines, lines) else { return Ok(()) };
        if size_fits(&numbers, shape) {
            return Ok(());
        }
        let (rows, cols) = shape;
        let what = match lines.len() {
            1 => "this line is no row, and it does".into(),
            _ => format!("the lines from here to line {} are no rows, and they do", last.number),
        };
        Err(first.error(format!(
            "{what} not match the size of the {rows}x{cols} grid below; if the grid is whole, \
             pass <<skip-lines={}>>, and give any ends with <<from>> and <<to>>",
            last.number
        )))
    }

    /// Returns the lines that must give the grid's size, and the table of `rows` without its header
    /// row and index columns. Each header that was detected, and not given by an option, is
    /// described in `notes`.
    pub(super) fn without_headers<'a>(
        &self,
        mut size_lines: Vec<Line<'a>>,
        mut rows: Vec<Line<'a>>,
        notes: &mut Vec<String>,
    ) -> Result<(Vec<Line<'a>>, Table<'a>), Error> {
        let given = self.options.header;
        if size_lines.is_empty() && self.first_row_is_size(&rows)? {
            size_lines.push(rows.remove(0));
        }
        let has_header = match given {
            MazeHeader::Row | MazeHeader::Both if rows.len() == 1 => {
                return Err(rows[0].error("there are no cells under this header; check <<header>>"));
            }
            MazeHeader::Row | MazeHeader::Both => true,
            MazeHeader::Auto => rows.len() > 1 && self.first_row_is_header(&rows)?,
            _ => {
                rows.len() > 1
                    && self.has_words(rows[0].text)
                    && self.names_columns(&rows[0], &self.sample(&rows[1..]).0)
            }
        };
        let header = has_header.then(|| rows.remove(0));
        let table = self.table(rows);
        let index_columns = match given {
            MazeHeader::Column | MazeHeader::Both => 1,
            MazeHeader::Auto => self.index_columns(header, &table)?,
            _ => 0,
        };
        if given == MazeHeader::Auto {
            notes
                .extend(header.map(|line| {
                    format!("line {} names the columns, and was skipped", line.number)
                }));
            notes.extend(
                (index_columns > 0)
                    .then(|| "the first column names the rows, and was skipped".into()),
            );
        }
        if index_columns == 0 {
            return Ok((size_lines, table));
        }
        Ok((
            size_lines,
            self.with_packing(Table { skipped: table.skipped + index_columns, ..table }),
        ))
    }

    /// Whether the first row is a size that happens to be as wide as the rows, as `2 2` may be.
    fn first_row_is_size(&self, rows: &[Line]) -> Result<bool, Error> {
        let (line, given) = (&rows[0], self.options.header);
        let Some(sides) = line.few_numbers().filter(|_| rows.len() > 1) else {
            return match given {
                MazeHeader::Size => {
                    Err(line.error("this is not a size above a grid; check <<header>>"))
                }
                _ => Ok(false),
            };
        };
        let (table, cols) = self.sample(&rows[1..]);
        match given {
            MazeHeader::Auto if !size_fits(&sides, (rows.len() - 1, cols)) => Ok(false),
            MazeHeader::Auto if self.holds_cells(line, &table) && cols == 1 => Ok(false),
            MazeHeader::Auto if self.holds_cells(line, &table) => {
                let doubt = Doubt::new("this line matches the size of the grid below it")
                    .reading("it is the size", "pass <<header=size>>")
                    .reading("it is the first row", "pass <<header=none>>");
                Err(doubt.at_line(line.number).into())
            }
            _ => Ok(matches!(given, MazeHeader::Auto | MazeHeader::Size)),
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
    pub(super) fn names_columns(&self, line: &Line, table: &Table) -> bool {
        let (fields, width) =
            (table.fields(line), table.rows.first().map_or(0, |row| table.fields(row).len()));
        let names: Vec<&str> = fields.iter().copied().filter(|name| !name.is_empty()).collect();
        let after_corner = names.iter().copied().skip_while(|name| number(name).is_none());
        let is_numbered = names.len() > 2
            && number(names[0]).is_none()
            && counts_from(after_corner).is_some()
            && (names.len() > 3 || self.has_words(line.text));
        let is_aligned = fields.len() == width || names.len() + 1 == width && names.len() > 1;
        !table.is_packed && width > 1 && is_aligned && (self.are_names(&names) || is_numbered)
    }

    /// Whether these are names, such as `V1`, `V2`, and not a row with unknown symbols. Single
    /// letters are names only in the order of the alphabet.
    fn are_names(&self, names: &[&str]) -> bool {
        let is_name = |name: &&str| number(name).is_none() && name.contains(char::is_alphabetic);
        let letters: Option<Vec<char>> = names.iter().map(|name| name.parse().ok()).collect();
        let is_alphabet = |letters: Vec<char>| {
            letters.windows(2).all(|pair| pair[0] as u32 + 1 == pair[1] as u32)
        };
        let unknown = names.iter().filter(|name| !self.is_cells(name)).count();
        names.iter().all(is_name) && 2 * unknown > names.len() && letters.is_none_or(is_alphabet)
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
        if count > 1 && !table.is_packed && !self.is_drawn() && self.are_names(&names) {
            return Err(line.error(format!(
                "this header names {count} columns, and the rows have {width}; fix it or remove it"
            )));
        }
        if count + 1 == width && counts_from(names.iter().copied()).is_some() {
            // The index has no name. A printed frame leaves spaces in its place.
            let (has_index, is_printed) = (
                counts_from(table.first_column()).is_some(),
                count > 2 || line.text.starts_with(' '),
            );
            return Ok(if fields[0].is_empty() {
                count > 1 || has_index
            } else {
                is_printed && has_index
            });
        }
        let doubt = |what| {
            Doubt::new(format!("this row {what}"))
                .at_line(line.number)
                .reading("it numbers the columns", "pass <<header=row>>")
                .reading("it is cells", "pass <<header=none>>")
        };
        // Where empty fields are floor, the row below may be narrower than the header.
        let fits = count == fields.len() && (count == width || self.is_drawn());
        Ok(fits && self.are_labels(&names, false).map_err(doubt)?)
    }

    /// Whether the `fields` of a first row or column are labels that count up from 0 or 1. If they
    /// could equally be cells, it returns a description of them as the error. A run of two is read
    /// as cells, and so are the costs 1, 2, 3 unless the table `has_header`.
    fn are_labels(&self, fields: &[&str], has_header: bool) -> Result<bool, String> {
        let Some(first) = counts_from(fields.iter().copied()) else { return Ok(false) };
        let has_meaning = |field: &&str| {
            Symbol::parse(field).and_then(|symbol| self.legend.meaning(symbol)).is_some()
        };
        let could_be_cells = fields.iter().all(has_meaning);
        match fields.len() {
            count if count > 1 && self.is_drawn() && !could_be_cells => Ok(true),
            ..=2 => Ok(false),
            3 if first == 1 && self.options.has_values() && !has_header => Ok(false),
            4.. if !could_be_cells => Ok(true),
            count => Err(format!("counts up from {first} to {}", first + count as u64 - 1)),
        }
    }

    /// The number of columns at the left that label the rows.
    fn index_columns(&self, header: Option<Line>, table: &Table) -> Result<usize, Doubt> {
        let width = table.rows.iter().take(8).map(|row| table.fields(row).len()).max().unwrap_or(0);
        if width < 2 {
            return Ok(0);
        }
        let names = header.map(|line| table.fields(&line)).unwrap_or_default();
        let is_numbered = counts_from(table.first_column()).is_some();
        // pandas calls a column "Unnamed: 0" when it reads back its own index.
        let unnamed = names
            .iter()
            .take_while(|name| name.is_empty() || name.starts_with("Unnamed: 0"))
            .count();
        let has_index_name = is_numbered
            && names.first().is_some_and(|name| INDEX_NAMES.contains(&&*name.to_lowercase()));
        let has_corner = names.len() == width
            && number(names[0]).is_none()
            && counts_from(names[1..].iter().copied()).is_some();
        // R and pandas leave the index without a name. A title may also have one word fewer than
        // the rows have fields, so the names must look like `V1` or `a`.
        let is_series = |name: &&str| name.ends_with(char::is_numeric) || name.chars().count() == 1;
        let is_one_name_short =
            names.len() + 1 == width && is_numbered && names.iter().all(is_series);
        if unnamed > 0 || has_index_name || has_corner || is_one_name_short {
            return Ok(unnamed.clamp(1, width - 1));
        }
        let is_name = |name: &str| number(name).is_none();
        if !is_numbered && !table.first_column().all(is_name) {
            return Ok(0);
        }
        let column: Vec<&str> = table.first_column().collect();
        let has_row_names = !self.is_drawn()
            && column.len() > 1
            && column.windows(2).all(|pair| pair[0] != pair[1])
            && self.are_names(&column);
        let (index, cells) = if header.is_some() { ("both", "row") } else { ("column", "none") };
        let doubt = |what| {
            Doubt::new(format!("the first column {what}"))
                .at_line(table.rows[0].number)
                .reading("it numbers the rows", format!("pass <<header={index}>>"))
                .reading("it is cells", format!("pass <<header={cells}>>"))
        };
        Ok(usize::from(has_row_names || self.are_labels(&column, header.is_some()).map_err(doubt)?))
    }
}
