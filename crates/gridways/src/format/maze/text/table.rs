//! Finding the table in a text: its rows, and the lines around them that may be dropped.
//!
//! | A line above or below the rows that is | Is |
//! |---|---|
//! | empty, a comment or a border | dropped |
//! | a size or the columns' names | dropped with a note; see `header` |
//! | words or a date, in another shape than the rows | a title, dropped with a note |
//! | anything else | a row, or an error |
//!
//! Between the rows, only comments, empty lines and the borders of a boxed table are dropped.

use gridways_core::internal::text::{before_comment, is_rule, refuse_error_value, words};
use gridways_core::internal::{ErrorExt, excerpt};

use super::Reader;
use super::line::Line;
use crate::Error;
use crate::format::fields::{Splitter, without_empty_tail};
use crate::format::{MazeFormat, MazeHeader};

pub(super) struct Table<'a> {
    pub(super) rows: Vec<Line<'a>>,
    pub(super) splitter: Splitter,
    /// Fields at the start of each row that are no cells.
    pub(super) skipped: usize,
    /// Each row is one field, of a character a cell.
    pub(super) is_packed: bool,
    /// Each row is a line of characters as it stands, spaces included.
    pub(super) is_bare: bool,
    /// A size line and its sides, which a drawn grid can check only once its spaces are settled.
    pub(super) size: Option<(Line<'a>, Vec<u64>)>,
}

impl<'a> Table<'a> {
    pub(super) fn fields(&self, row: &Line<'a>) -> Vec<&'a str> {
        if self.is_bare {
            let text = row.text.trim_end_matches('\t');
            return vec![if text.ends_with([',', ';']) { without_empty_tail(text) } else { text }];
        }
        let mut fields = self.splitter.split(row.text);
        fields.drain(..self.skipped.min(fields.len()));
        fields
    }

    pub(super) fn width(&self, row: &Line<'a>) -> usize {
        let fields = self.fields(row);
        if self.is_packed {
            fields.iter().map(|field| field.chars().count()).sum()
        } else {
            fields.len()
        }
    }

    pub(super) fn first_column(&self) -> impl Iterator<Item = &'a str> {
        self.rows.iter().map(|row| self.fields(row).first().copied().unwrap_or_default())
    }
}

impl Reader<'_> {
    pub(super) fn find_table<'a>(
        &self,
        lines: &[Line<'a>],
        is_pasted: bool,
    ) -> Result<Table<'a>, Error> {
        let lines: Vec<Line> = lines
            .iter()
            .filter_map(|line| self.cleaned(line, is_pasted).transpose())
            .collect::<Result<_, _>>()?;
        if is_pasted
            && (self.options.header == MazeHeader::Auto || self.is_drawn)
            && !lines.is_empty()
        {
            return Ok(self.table(lines));
        }
        let labelled_width = self.labelled_width(&lines);
        let is_row = |line: &Line| !self.is_margin(line, labelled_width);
        let (Some(mut first), Some(mut last)) =
            (lines.iter().position(is_row), lines.iter().rposition(is_row))
        else {
            return Err(match lines.iter().find(|line| !line.is_blank()) {
                Some(line) => self.not_a_row(line),
                None => Error::unreadable("the input is empty but for comments; give a grid"),
            });
        };
        // Spaces as wide as a drawn grid, right beside it, are a row of open cells.
        if self.is_drawn && !lines[first..=last].iter().any(|line| line.text.contains('.')) {
            let width = lines[first..=last].iter().map(|line| line.text.chars().count()).max();
            let is_open_row = |line: &&Line| {
                Some(line.text.len()) == width && line.text.bytes().all(|byte| byte == b' ')
            };
            first -= lines[..first].iter().rev().take_while(is_open_row).count();
            last += lines[last + 1..].iter().take_while(is_open_row).count();
        }
        let mut above: Vec<Line> =
            lines[..first].iter().filter(|line| !line.is_blank()).copied().collect();
        let table = self.without_headers(&mut above, self.inner_rows(&lines[first..=last])?)?;
        let below = lines[last + 1..].iter().filter(|line| !line.is_blank());
        let mut after_title = false;
        for line in above.iter().chain(below) {
            let is_underline = std::mem::replace(&mut after_title, !is_rule(line.text))
                && line.number < table.rows[0].number;
            let is_layout = is_rule(line.text) && (is_underline || is_border(line));
            if !is_rule(line.text) {
                self.drop_title(line)?;
            }
            if !is_layout && self.is_shaped_like(line, &table) {
                return Err(self.not_a_row(line));
            }
        }
        Ok(table)
    }

    /// The table that these rows make. Columns that are empty all the way down are passed over.
    pub(super) fn table<'a>(&self, rows: Vec<Line<'a>>) -> Table<'a> {
        let sample = rows.iter().take(4).chain(rows.iter().rev().take(4)).map(|row| row.text);
        let splitter = Splitter::of(sample.clone());
        let is_bare = self.is_drawn
            && splitter.separator == ' '
            && !sample.clone().any(|text| {
                text.trim_start().starts_with(['\'', '"'])
                    || without_empty_tail(text).contains('\t')
            });
        let indent = |row: &Line| {
            row.text
                .chars()
                .take_while(|&c| c == splitter.separator || " \"".contains(c))
                .filter(|&c| c == splitter.separator)
                .count()
        };
        let empties_are_cells = self.is_drawn
            && splitter.separator != '|'
            && !rows.iter().any(|row| row.text.contains('.'));
        let skipped = if empties_are_cells || splitter.separator == ' ' {
            0
        } else {
            rows.iter().map(indent).min().unwrap_or(0)
        };
        self.with_packing(Table {
            rows,
            splitter,
            skipped,
            is_packed: is_bare,
            is_bare,
            size: None,
        })
    }

    /// Decides whether a table of one column has a cell in each character.
    pub(super) fn with_packing<'a>(&self, table: Table<'a>) -> Table<'a> {
        let is_column = || table.rows.iter().all(|row| table.fields(row).len() <= 1);
        let column = || table.first_column();
        let is_packed = match self.options.format {
            _ if self.is_drawn => {
                table.is_bare || is_column() && column().any(|word| word.chars().nth(1).is_some())
            }
            MazeFormat::Digits => true,
            MazeFormat::Numbers => false,
            _ if !is_column()
                || !column().any(|word| word.len() > 1 && word.contains(char::is_numeric)) =>
            {
                false
            }
            _ if column().any(|word| word.contains(['.', ',']) || word.starts_with('-')) => false,
            _ if self.options.costs => {
                let first = column().next().map(str::len);
                column().all(|word| Some(word.len()) == first)
                    || column().any(|word| word.len() > 10)
            }
            _ => !column().all(|word| word == "0" || word == "255"),
        };
        Table { is_packed, ..table }
    }

    /// The line without its comment and the quotes around all of it; `None` if it is only a comment.
    fn cleaned<'a>(&self, line: &Line<'a>, is_pasted: bool) -> Result<Option<Line<'a>>, Error> {
        let mut text = line.text;
        if !self.is_drawn {
            if is_pasted && text.contains('\n') && text.contains(['#', '/']) {
                return Err(
                    line.error("this row has a comment inside its brackets; move it outside")
                );
            }
            let begins_with_symbol =
                text.starts_with(['#', '%']) && text.starts_with(|c| self.meaning_of(c).is_some());
            if !is_pasted && !begins_with_symbol && self.meaning_of('#').is_none() {
                text = before_comment(text);
            }
            refuse_error_value(text).map_err(|error| error.at_line(line.number))?;
            if text.trim_matches([' ', '\t', '"']).is_empty() && text.len() < line.text.len() {
                return Ok(None);
            }
        }
        // A row that a spreadsheet held in one cell is quoted as a whole. The cost `"1,5"` is no such row.
        let inner = without_empty_tail(text)
            .trim_start()
            .strip_prefix('"')
            .and_then(|rest| rest.strip_suffix('"'));
        let is_row = |inner: &&str| {
            !(inner.contains('"')
                || self.options.costs && inner.contains(',') && self.is_cells(inner))
        };
        Ok(Some(Line { text: inner.filter(is_row).unwrap_or(text), ..*line }))
    }

    /// The words in a row, if most of the last rows begin with a name.
    fn labelled_width(&self, lines: &[Line]) -> Option<usize> {
        let tail =
            || lines.iter().rev().filter(|line| !line.is_blank()).take(8).map(|line| line.text);
        let labelled =
            || tail().filter(|text| !self.is_numeric(text, 0) && self.is_numeric(text, 1));
        let width = words(labelled().next()?).count();
        let plain = tail().filter(|text| self.is_numeric(text, 0)).count();
        (labelled().filter(|text| words(text).count() == width).count() > plain.max(1))
            .then_some(width)
    }

    /// Whether a line at the top or the bottom is no row.
    fn is_margin(&self, line: &Line, labelled_width: Option<usize>) -> bool {
        let text = line.text;
        let is_date = text.len() >= 8
            && words(text).count() <= 2
            && !self.is_numeric(text, 0)
            && text.starts_with(char::is_numeric)
            && text.matches(['-', '/', ':']).count() >= 2;
        let is_written_size =
            line.as_size().is_some() && !self.is_numeric(text, 0) && !self.is_drawing(text);
        let is_labelled_row = labelled_width
            .is_some_and(|width| self.is_numeric(text, 1) && words(text).count() == width);
        let takes_any = self.is_drawn && self.legend.has_other();
        line.is_blank()
            || is_date
            || is_written_size
            || !takes_any
                && !is_labelled_row
                && !self.is_drawing(text)
                && (is_rule(text) || self.has_words(text))
    }

    /// The lines from the first row to the last, without those that only lay the table out.
    fn inner_rows<'a>(&self, lines: &[Line<'a>]) -> Result<Vec<Line<'a>>, Error> {
        let mut rows: Vec<Line> = lines.to_vec();
        if self.is_drawn && !self.has_dots(lines.iter().map(|line| line.text)) {
            return Ok(rows);
        }
        // Excel keeps the empty lines that Python's csv module writes on Windows.
        let is_double_spaced = rows.len() > 3 && rows.iter().skip(1).step_by(2).all(Line::is_blank);
        let is_header_rule = |line: &Line| {
            line.number == lines[0].number + 1
                && line.text.contains("---")
                && words(line.text).nth(1).is_some()
                && is_rule(line.text)
        };
        rows.retain(|line| {
            !(is_border(line) && !self.is_drawing(line.text) || is_header_rule(line))
        });
        if let Some(empty) = rows.iter().find(|line| {
            line.is_blank() && line.text.contains([',', ';', '|', '\t']) && !is_double_spaced
        }) {
            return Err(empty.error("this row is empty; fill its cells, or remove it"));
        }
        // In a drawing without separators, `spaces` decides what an empty line is.
        let is_bare = self.is_drawn && !lines[lines.len() - 1].text.contains([',', ';', '|', '\t']);
        rows.retain(|line| !line.is_blank() || is_bare && line.text.trim().is_empty());
        Ok(rows)
    }

    /// Whether a line that would be dropped may be a mistyped row, or a row with a remark beside it.
    fn is_shaped_like(&self, line: &Line, table: &Table) -> bool {
        let cols = table.width(&table.rows[0]);
        if table.is_packed {
            let text = without_empty_tail(line.text).trim_start();
            let is_cell =
                |c: &char| self.meaning_of(*c).is_some() && !c.is_lowercase() && *c != ' ';
            let begins_as_a_row = text.chars().take_while(is_cell).count() >= cols.max(2);
            let is_as_wide = text.chars().count() == cols
                && (is_rule(text) || 2 * text.chars().filter(is_cell).count() >= cols);
            return begins_as_a_row || is_as_wide;
        }
        let is_cell = |word: &&str| self.is_cells(word) && !word.contains(char::is_lowercase);
        let (count, cells) = (words(line.text).count(), words(line.text).filter(is_cell).count());
        let sides: Vec<u64> = words(line.text).filter_map(|word| word.parse().ok()).collect();
        let tells_size =
            cells == 2 && count != cols && super::header::size_fits(&sides, table.rows.len(), cols);
        let is_as_wide =
            table.width(line) == cols && cols > 1 && (is_rule(line.text) || 2 * cells >= count);
        is_as_wide
            || 2 * cells > count && cells + 1 >= cols && !tells_size
            || cols > 1 && words(line.text).take_while(is_cell).count() >= cols
    }

    /// Notes a title. One that gives an end is an error, since dropping it would change the answer.
    pub(super) fn drop_title(&self, line: &Line) -> Result<(), Error> {
        let first = line.text.split(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty());
        let names_an_end = ["start", "goal", "end", "from", "to", "target", "exit"]
            .iter()
            .any(|end| first.is_some_and(|word| word.eq_ignore_ascii_case(end)));
        if names_an_end && line.text.contains(char::is_numeric) {
            return Err(line.error(
                "this line seems to give a start or a goal, which is not read from words; \
                 remove it or pass <<skip-lines>>, and use <<from>> and <<to>>",
            ));
        }
        self.note(format!(
            "line {}, '{}', was skipped as a title; if it is a row, name its symbols with <<wall>> or <<open>>",
            line.number,
            excerpt(without_empty_tail(line.text).trim())
        ));
        Ok(())
    }

    pub(super) fn not_a_row(&self, line: &Line) -> Error {
        not_a_cell(line, words(line.text).find(|word| !self.is_cells(word)).unwrap_or(line.text))
    }
}

pub(super) fn not_a_cell(line: &Line, word: &str) -> Error {
    line.error(match word {
        "" => "this row has an empty cell; write a number in every cell".into(),
        "..." => "'...' stands for cells that were left out in printing; save the whole grid".into(),
        _ => format!("'{}' is not a cell; fix it, or if this line is no row, remove it or pass <<skip-lines>>", excerpt(word)),
    })
}

/// Whether a line is part of a box around the cells: `+---+---+` or `|---|---|`.
fn is_border(line: &Line) -> bool {
    is_rule(line.text) && line.text.contains(['+', '|']) && line.text.contains("--")
}
