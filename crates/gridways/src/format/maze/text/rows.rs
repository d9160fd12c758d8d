//! Finding the rows of a table or a drawn grid among the other lines of its text.
//!
//! | A line above or below the rows that is | Is |
//! |---|---|
//! | empty, a comment or a border | skipped |
//! | a size, or the columns' names | skipped; see `header` |
//! | words or a date, in another shape than the rows | skipped as a title |
//! | anything else | a row |
//!
//! Between the rows, only comments, empty lines and the borders of a boxed table are skipped.

use std::ops::Range;

use gridways_core::internal::text::{before_comment, is_rule, refuse_error_value, words};
use gridways_core::internal::{Doubt, ErrorExt};

use super::line::{Classifier, Framing, Line, Skipped};
use super::named_ends::named_ends;
use super::spaces::Row;
use super::table::{Table, is_border, not_a_cell, size_fits};
use crate::Error;
use crate::format::fields::without_empty_tail;
use crate::format::maze::options::{MazeFormat, MazeHeader};

pub(super) enum Rows<'a> {
    /// A field is a cell.
    Fields(Box<Table<'a>>),
    /// A character is a cell. A row with fewer than `cols` is padded with spaces.
    Characters { rows: Vec<Row<'a>>, cols: usize },
}

impl Rows<'_> {
    /// The number of rows, and of columns.
    pub(super) fn shape(&self) -> (usize, usize) {
        match self {
            Self::Fields(table) => (table.rows.len(), table.width(&table.rows[0])),
            Self::Characters { rows, cols } => (rows.len(), *cols),
        }
    }

    pub(super) fn lines(&self) -> Vec<Line<'_>> {
        match self {
            Self::Fields(table) => table.rows.clone(),
            Self::Characters { rows, .. } => rows.iter().map(|row| row.line).collect(),
        }
    }
}

impl Classifier<'_> {
    /// The rows among `all` the lines.
    pub(super) fn find_rows<'a>(
        &self,
        all: &[Line<'a>],
        framing: Framing,
        skipped: &mut Skipped<'a>,
    ) -> Result<Rows<'a>, Error> {
        let is_bracketed = framing != Framing::Lines;
        let cleaned = all.iter().filter_map(|line| self.cleaned(line, is_bracketed).transpose());
        let lines: Vec<Line> = cleaned.collect::<Result<_, _>>()?;
        if is_bracketed && self.options.header == MazeHeader::Auto && !lines.is_empty() {
            let table = self.table(lines);
            if framing == Framing::Rows {
                self.check_is_one_maze(&table)?;
            }
            return self.split_into_cells(table, true);
        }
        let body = self.body(&lines)?;
        let (numbers_above, body) = self.take_numbers_above(&lines, body);
        let body = self.widen(&lines, body, numbers_above.is_empty());
        let is_title = |line: &&Line| {
            let is_taken = numbers_above.iter().any(|taken| taken.number == line.number);
            !is_taken && !line.is_blank() && !is_rule(line.text)
        };
        skipped
            .titles
            .extend(lines[..body.start].iter().chain(&lines[body.end..]).filter(is_title));

        let rows = self.without_layout(&lines[body])?;
        let (numbers_above, table) =
            self.without_headers(numbers_above, rows, &mut skipped.headers)?;
        self.check_comments(all, &table)?;
        if numbers_above.is_empty() && framing != Framing::Array {
            self.check_is_one_maze(&table)?;
        }
        let rows = self.split_into_cells(table, is_bracketed)?;
        self.check_size(&numbers_above, rows.shape())?;
        Ok(rows)
    }

    /// The line without its comment and the quotes around all of it; `None` if it is only a comment.
    fn cleaned<'a>(&self, line: &Line<'a>, is_bracketed: bool) -> Result<Option<Line<'a>>, Error> {
        let mut text = line.text;
        if !self.is_drawn() {
            if is_bracketed && text.contains('\n') && text.contains(['#', '/']) {
                return Err(
                    line.error("this row has a comment inside its brackets; move it outside")
                );
            }
            let begins_with_symbol =
                text.starts_with(['#', '%']) && text.starts_with(|c| self.meaning_of(c).is_some());
            if !is_bracketed && !begins_with_symbol && self.meaning_of('#').is_none() {
                text = before_comment(text);
            }
            refuse_error_value(text).map_err(|error| error.at_line(line.number))?;
            if text.trim_matches([' ', '\t', '"']).is_empty() && text.len() < line.text.len() {
                return Ok(None);
            }
        }
        // A spreadsheet quotes a whole row that it held in one cell. But `"1,5"` is a single cost.
        let inner = without_empty_tail(text)
            .trim_start()
            .strip_prefix('"')
            .and_then(|rest| rest.strip_suffix('"'));
        let is_row = |inner: &&str| {
            !(inner.contains('"')
                || self.options.has_values() && inner.contains(',') && self.is_cells(inner))
        };
        Ok(Some(Line { text: inner.filter(is_row).unwrap_or(text), ..*line }))
    }

    /// The range from the first line that is clearly not a title to the last such line.
    fn body(&self, lines: &[Line]) -> Result<Range<usize>, Error> {
        let labelled_width = self.labelled_width(lines);
        let is_row = |&at: &usize| {
            let text = lines[at].text;
            let is_labelled_row = labelled_width
                .is_some_and(|width| self.is_numeric(text, 1) && words(text).count() == width);
            let is_title = || {
                !self.is_drawing(text)
                    && (is_rule(text) || self.has_words(text) || self.is_date(text))
            };
            !lines[at].is_blank()
                && (!is_title() || is_labelled_row || self.is_in_block_of_letters(lines, at))
        };
        match ((0..lines.len()).find(is_row), (0..lines.len()).rfind(is_row)) {
            (Some(first), Some(last)) => Ok(first..last + 1),
            _ => Err(match lines.iter().find(|line| !line.is_blank()) {
                Some(line) => line.error(
                    "there are only words here, and no grid; if these letters are cells, \
                     name them with <<wall>> and <<open>>",
                ),
                None => Error::unreadable("the input is empty but for comments; give a grid"),
            }),
        }
    }

    fn is_date(&self, text: &str) -> bool {
        text.len() >= 8
            && text.starts_with(char::is_numeric)
            && words(text).nth(2).is_none()
            && text.matches(['-', '/', ':']).count() >= 2
            && !self.is_numeric(text, 0)
    }

    /// The number of words in a row, if most of the last 8 lines are a label followed by numbers.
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

    /// Widens `body` to the lines around it that look like titles but have the shape of a row. They
    /// are then read as rows or as a header, or refused, and never dropped.
    fn widen(&self, lines: &[Line], body: Range<usize>, upwards: bool) -> Range<usize> {
        let rows = &lines[body.clone()];
        let (table, cols) = self.sample(rows);
        let has_blank_floor =
            self.is_drawn() && !self.has_visible_floor(rows.iter().map(|row| row.text));
        let is_row = |&at: &usize| {
            let line = &lines[at];
            let is_underline = at < body.start
                && at > 0
                && !lines[at - 1].is_blank()
                && !is_rule(lines[at - 1].text);
            let is_layout = is_rule(line.text) && (is_underline || is_border(line));
            let is_shaped = match table.is_packed {
                true => self.is_like_packed_row(line, rows, cols, has_blank_floor),
                false => self.is_like_row_of_fields(line, &table, rows.len(), cols),
            };
            !line.is_blank() && !is_layout && is_shaped && named_ends(line.text).next().is_none()
        };
        let header = (0..body.start).rfind(|&at| !lines[at].is_blank() && !is_rule(lines[at].text));
        let header = header.filter(|&at| self.names_columns(&lines[at], &table));
        let mut start =
            (0..body.start).find(is_row).or(header).filter(|_| upwards).unwrap_or(body.start);
        let mut end = (body.end..lines.len()).rfind(is_row).map_or(body.end, |last| last + 1);
        if has_blank_floor {
            // A line of only spaces or separators may be a row of floor. `settle_blanks` decides.
            let may_be_floor = |line: &&Line| line.is_blank() && !line.text.is_empty();
            start -=
                lines[..start].iter().rev().take_while(may_be_floor).filter(|_| upwards).count();
            end += lines[end..].iter().take_while(may_be_floor).count();
        }
        start..end
    }

    /// Whether `line` may be a row of characters: one with other symbols, a mistyped one, or one
    /// with a remark beside it.
    fn is_like_packed_row(
        &self,
        line: &Line,
        rows: &[Line],
        cols: usize,
        has_blank_floor: bool,
    ) -> bool {
        let text = without_empty_tail(line.text).trim_start();
        let is_cell = |c: char| self.meaning_of(c).is_some() && !c.is_lowercase() && c != ' ';
        let holds_a_row = text.split(|c| !is_cell(c)).any(|run| run.chars().count() >= cols.max(2));
        let width = text.chars().count();
        let is_capitalised = text.starts_with(char::is_uppercase)
            && text.chars().nth(1).is_some_and(char::is_lowercase)
            && !rows
                .iter()
                .any(|row| row.text.contains(|c: char| c.is_alphabetic() && text.contains(c)));
        let has_stray_space =
            text.contains(' ') && !rows.iter().any(|row| row.text.trim().contains(' '));
        let has_no_vowel = text.is_ascii() && !text.contains(|c| "aeiouyAEIOUY".contains(c));
        // Editors trim the spaces that end a row, so where spaces are floor a row may be short.
        holds_a_row
            || width == cols && (is_rule(text) || !is_capitalised && !has_stray_space)
            || width < cols && has_blank_floor && has_no_vowel && self.has_words(text)
    }

    /// Whether `line` may be a row of `table`, which has `rows` rows of `cols` fields.
    fn is_like_row_of_fields(&self, line: &Line, table: &Table, rows: usize, cols: usize) -> bool {
        let is_cell = |word: &&str| self.is_cells(word) && !word.contains(char::is_lowercase);
        let (count, cells) = (words(line.text).count(), words(line.text).filter(is_cell).count());
        let sides: Vec<u64> = words(line.text).filter_map(|word| word.parse().ok()).collect();
        let tells_size = cells == 2 && count != cols && size_fits(&sides, (rows, cols));
        let is_as_wide =
            table.width(line) == cols && cols > 1 && (is_rule(line.text) || 2 * cells >= count);
        is_as_wide
            || 2 * cells > count && cells + 1 >= cols && !tells_size
            || cols > 1 && words(line.text).take_while(is_cell).count() >= cols
    }

    /// The lines of `body` without the table's borders, its header's underline and empty lines.
    fn without_layout<'a>(&self, body: &[Line<'a>]) -> Result<Vec<Line<'a>>, Error> {
        let mut rows: Vec<Line> = body.to_vec();
        if self.is_drawn() && !self.has_visible_floor(body.iter().map(|line| line.text)) {
            return Ok(rows);
        }
        // Excel keeps the empty lines that Python's csv module writes on Windows.
        let is_double_spaced = rows.len() > 3 && rows.iter().skip(1).step_by(2).all(Line::is_blank);
        let is_header_rule = |line: &Line| {
            line.number == body[0].number + 1
                && line.text.contains("---")
                && words(line.text).nth(1).is_some()
                && is_rule(line.text)
        };
        rows.retain(|line| {
            !(is_border(line) && !self.is_drawing(line.text) || is_header_rule(line))
        });
        let has_separators = |line: &Line| line.text.contains([',', ';', '|', '\t']);
        if let Some(empty) =
            rows.iter().find(|line| line.is_blank() && has_separators(line) && !is_double_spaced)
        {
            return Err(empty.error("this row is empty; fill its cells, or remove it"));
        }
        // Where spaces are cells, an empty line may be a row. `settle_blanks` decides.
        let has_open_spaces =
            self.is_drawn() && self.has_open_spaces(&rows) && !rows.iter().any(has_separators);
        rows.retain(|line| has_open_spaces || !line.is_blank());
        if rows.is_empty() { Err(not_a_cell(&body[0], body[0].text)) } else { Ok(rows) }
    }

    /// Among numbers `#` begins a comment, but a comment in the shape of a row may be walls.
    fn check_comments(&self, lines: &[Line], table: &Table) -> Result<(), Doubt> {
        let (first, last) = (&table.rows[0], &table.rows[table.rows.len() - 1]);
        let is_row = |line: &&Line| {
            let is_cell = |c: char| c == '#' || self.meaning_of(c).is_some();
            let is_field =
                |field: &&str| field.chars().all(is_cell) && (field.len() == 1) != table.is_packed;
            line.text.starts_with('#')
                && (first.number - 1..=last.number + 1).contains(&line.number)
                && table.width(line) == table.width(first)
                && table.width(first) > 1
                && table.fields(line).iter().all(is_field)
        };
        match lines.iter().filter(|_| self.meaning_of('#').is_none()).find(is_row) {
            Some(line) => Err(Doubt::new("this line begins with # and has the shape of a row")
                .at_line(line.number)
                .reading("# is a wall", "pass <<wall=#>>")
                .reading("it is a comment", "remove it")),
            None => Ok(()),
        }
    }

    /// Rows that stand in blocks, with empty lines or comments between, may be several mazes.
    fn check_is_one_maze(&self, table: &Table) -> Result<(), Doubt> {
        let spacing = table.rows.windows(2).map(|pair| pair[1].number - pair[0].number).min();
        let blocks =
            table.rows.chunk_by(|upper, lower| Some(lower.number - upper.number) == spacing);
        let second = blocks.filter(|block| block.len() > 1).nth(1);
        let Some(second) = second.filter(|_| self.options.format == MazeFormat::Auto) else {
            return Ok(());
        };
        let format = match table.is_packed {
            _ if self.is_drawn() => MazeFormat::Trimmed,
            true => MazeFormat::Digits,
            false => MazeFormat::Numbers,
        };
        Err(Doubt::new("a new block of rows begins here")
            .at_line(second[0].number)
            .reading("all the rows are one maze", format!("pass <<format={format}>>"))
            .reading("each block is a maze", "give each in a file of its own"))
    }

    fn split_into_cells<'a>(
        &self,
        table: Table<'a>,
        is_bracketed: bool,
    ) -> Result<Rows<'a>, Error> {
        self.check_packed_costs(&table)?;
        let is_long = |field: &&str| field.chars().nth(1).is_some();
        let has_long_fields = || table.rows.iter().any(|row| table.fields(row).iter().any(is_long));
        if !table.is_packed && (!self.is_drawn() || has_long_fields()) {
            return Ok(Rows::Fields(Box::new(table)));
        }
        // Words that stick out beside a drawing are a remark, not cells.
        if let Some(widest) = table.rows.iter().max_by_key(|row| row.text.len())
            && table.rows.len() > 1
            && table.rows.iter().filter(|row| row.text.len() == widest.text.len()).count() == 1
            && widest.text.trim().contains(' ')
            && self.has_words(widest.text)
        {
            let word = words(widest.text).find(|word| !self.is_cells(word));
            return Err(not_a_cell(widest, word.unwrap_or(widest.text)));
        }
        let (rows, cols) = self.rows_of_characters(&table, is_bracketed)?;
        Ok(Rows::Characters { rows, cols })
    }
}
