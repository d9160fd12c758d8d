//! Splits text into rows of numbers, without yet deciding which rows make a board.

use std::ops::Range;

use gridways_core::internal::text::{
    CLOSERS, OPENERS, bare_words, before_comment, is_separator, refuse_error_value, whole_number,
    words,
};
use gridways_core::internal::{ErrorExt, excerpt};

use crate::{Board, Error, Size};

/// The deepest nesting of brackets: a function call, a list of boards, a list of rows, a row, and
/// one to spare.
const MAX_DEPTH: usize = 5;

pub(super) struct Row {
    pub(super) line: usize,
    /// Where its numbers are in [`Rows::numbers`].
    pub(super) span: Range<usize>,
    /// Set if an empty line, a title or the end of a one-line board comes before this row.
    pub(super) after_gap: bool,
    /// Set if a slash or an outer bracket shows that this is a row of a board, and not a whole
    /// board as a flat list.
    pub(super) is_delimited: bool,
}

#[derive(Default)]
pub(super) struct Rows {
    pub(super) numbers: Vec<u32>,
    pub(super) rows: Vec<Row>,
    /// Whether the boards may repeat tiles and hold `*`.
    pub(super) allows_repeats: bool,
}

#[derive(Default)]
struct RowSplitter {
    done: Rows,
    /// The line on which the unfinished row began.
    open_row: Option<usize>,
    depth: usize,
    /// The line of the outermost open bracket.
    opened_at: usize,
    /// The `after_gap` of the next row.
    gap: bool,
    last_was_closer: bool,
    /// Whether a first line such as `3x3` is a size.
    may_have_size: bool,
}

impl Rows {
    /// With `packed`, every character is a tile: a hexadecimal digit, or the blank.
    pub(super) fn from_text(text: &str, packed: bool) -> Result<Self, Error> {
        let mut splitter = RowSplitter {
            may_have_size: text.matches(['x', 'X', '0', '_']).count() > 1,
            ..RowSplitter::default()
        };
        for (index, line) in text.lines().enumerate() {
            splitter.line(line, index + 1, packed).map_err(|error| error.at_line(index + 1))?;
        }
        if splitter.depth > 0 {
            let message = "this bracket is never closed; the text may be cut off";
            return Err(Error::unreadable(message).at_line(splitter.opened_at));
        }
        Ok(splitter.done)
    }

    pub(super) fn of(&self, row: &Row) -> &[u32] {
        &self.numbers[row.span.clone()]
    }
}

impl RowSplitter {
    fn line(&mut self, whole: &str, number: usize, packed: bool) -> Result<(), Error> {
        let mut line = without_code(before_comment(whole).trim());
        refuse_error_value(line)?;
        if is_ruler(line) {
            self.gap |= self.depth == 0 && words(whole).next().is_none();
            return Ok(());
        }
        if self.depth == 0 {
            if let Some((_, board)) = split_label(line) {
                (line, self.gap) = (board, true);
            }
            let may_be_title = self.gap || self.done.rows.is_empty() || line.ends_with(':');
            // With one character for each tile, `413x26758` is a board and not a size.
            if let Some(size) = written_size(line).filter(|_| {
                !packed || self.done.rows.is_empty() && line.len() == 3 && self.may_have_size
            }) {
                return self.line(&format!("{} {}", size.rows, size.cols), number, false);
            }
            let is_packed_row = packed
                && words(line)
                    .all(|word| word.len() > 3 && word.chars().all(|c| packed_tile(c).is_some()));
            // `easy 1203` may be a labelled 2x2 board, so it must not be skipped.
            let may_hold_board = is_packed_row || packed && words(line).any(is_packed_permutation);
            if may_be_title && !may_hold_board && is_title(line) {
                self.gap = true;
                return Ok(());
            }
        }
        // `;` and `|` separate cells if there is one number between them, and rows if there are
        // more.
        let separates_rows =
            |mark| line.contains(mark) && line.split(mark).any(|part| words(part).nth(1).is_some());
        let row_ends = [
            '/',
            if separates_rows(';') { ';' } else { '/' },
            if separates_rows('|') { '|' } else { '/' },
        ];
        let is_mark = |c| row_ends.contains(&c) || OPENERS.contains(&c) || CLOSERS.contains(&c);
        let mut inline = false;
        for piece in line.split_inclusive(is_mark) {
            let mark = piece.chars().next_back().filter(|&last| is_mark(last));
            for word in words(piece.strip_suffix(is_mark).unwrap_or(piece)) {
                self.word(word, number, packed)?;
            }
            match mark {
                Some(mark) if OPENERS.contains(&mark) => self.open(number)?,
                Some(mark) if CLOSERS.contains(&mark) => self.close()?,
                Some(_) => inline |= self.end_row(true),
                None => {}
            }
        }
        if self.depth == 0 {
            self.end_row(inline);
            self.gap |= inline;
        }
        Ok(())
    }

    fn word(&mut self, word: &str, line: usize, packed: bool) -> Result<(), Error> {
        if self.last_was_closer && word.starts_with("dtype=") {
            return Ok(());
        }
        self.open_row.get_or_insert(line);
        self.last_was_closer = false;
        let mut push = |tile: Option<u32>| {
            tile.map(|tile| self.done.numbers.push(tile)).ok_or_else(|| not_a_tile(word))
        };
        if packed {
            without_hex_prefix(word).chars().map(packed_tile).try_for_each(push)
        } else {
            push(tile_or_any(word))
        }
    }

    fn open(&mut self, line: usize) -> Result<(), Error> {
        self.end_row(false);
        if self.depth == 0 {
            self.opened_at = line;
        }
        self.depth += 1;
        self.last_was_closer = false;
        if self.depth > MAX_DEPTH {
            return Err(Error::unreadable(
                "the brackets nest too deep; write a board as [[1, 2], [3, 0]]",
            ));
        }
        Ok(())
    }

    fn close(&mut self) -> Result<(), Error> {
        self.depth = (self.depth.checked_sub(1)).ok_or_else(|| {
            Error::unreadable("a bracket closes that was never opened; remove it")
        })?;
        self.end_row(false);
        if self.last_was_closer {
            // `[[1, 2, 3, 0]]` is one row, as it is in NumPy.
            if let Some(row) = self.done.rows.last_mut() {
                row.is_delimited = true;
            }
            self.gap = true;
        }
        self.last_was_closer = true;
        Ok(())
    }

    /// Ends the unfinished row. Returns whether there was one.
    fn end_row(&mut self, is_delimited: bool) -> bool {
        let Some(line) = self.open_row.take() else { return false };
        let start = self.done.rows.last().map_or(0, |row| row.span.end);
        let (span, after_gap) = (start..self.done.numbers.len(), std::mem::take(&mut self.gap));
        self.done.rows.push(Row { line, span, after_gap, is_delimited });
        true
    }
}

/// Drops the code in front of an array, such as `int[][] a = new int[][]` or `np.array`.
fn without_code(line: &str) -> &str {
    const BRACKETS: [char; 2] = ['[', '{'];
    let mut rest = line;
    if let Some((name, value)) = rest.split_once('=')
        && name.starts_with(char::is_alphabetic)
    {
        rest = value.trim_start();
    }
    if let Some((_, value)) = rest.rsplit_once("[]") {
        rest = value.trim_start();
    }
    if let Some((call, _)) = rest.split_once(BRACKETS)
        && call.starts_with(char::is_alphabetic)
        && call.ends_with(['(', '!'])
    {
        rest = &rest[call.len() - usize::from(call.ends_with('('))..];
    }
    if rest.starts_with(|first: char| OPENERS.contains(&first) || first.is_ascii_digit()) {
        rest
    } else {
        line
    }
}

/// A size such as `3x4`. With spaces, it would be a row whose blank is `x`.
fn written_size(line: &str) -> Option<Size> {
    (line.contains(['x', 'X', '×']) && !line.contains(' ') && !line.starts_with('0'))
        .then(|| line.parse().ok())?
}

/// Whether a line is empty, or is the border of a drawn table.
fn is_ruler(line: &str) -> bool {
    line.chars().all(|c| is_separator(c) || "+-=:".contains(c))
}

/// Whether a word is text and not a tile. U+FFFD counts as a letter, since it replaces letters that
/// could not be decoded.
fn is_prose(word: &str) -> bool {
    let is_undecoded = word.contains('\u{FFFD}') && !word.contains(|c: char| c.is_ascii_digit());
    is_undecoded || word.contains(char::is_alphabetic) && tile(word).is_none()
}

/// Whether a word has the shape of a 3x3 or 4x4 board written with one character a tile.
fn is_packed_board(word: &str) -> bool {
    let tiles = || without_hex_prefix(word).chars().filter(|&c| c != '/');
    matches!(tiles().count(), 9 | 16)
        && tiles().all(|c| packed_tile(c).is_some())
        && tiles().any(|c| c.is_ascii_digit())
}

/// Whether a word holds each of the tiles 0 to n - 1 once, for some n of at least 4.
fn is_packed_permutation(word: &str) -> bool {
    let tiles = || word.chars().filter(|&c| c != '/').map(packed_tile);
    let count = tiles().count() as u32;
    (4..=16).contains(&count) && (0..count).all(|tile| tiles().any(|it| it == Some(tile)))
}

/// Splits a line such as `easy 123456708` or `Board 2: 1 2/3 0` into its label and its board.
pub(super) fn split_label(line: &str) -> Option<(&str, &str)> {
    let first = words(line).next().filter(|word| word.starts_with(char::is_alphabetic))?;
    let last = words(line).last()?;
    let start = if is_packed_board(last) && is_prose(first) {
        line.rfind(last)?
    } else {
        let start = line.rfind(':').map(|colon| colon + 1).or_else(|| line.find(OPENERS))?;
        let tiles = || line[start..].split('/').flat_map(bare_words);
        let is_spaced = tiles().nth(3).is_some() && tiles().all(|word| tile_or_any(word).is_some());
        (is_spaced || is_packed_board(line[start..].trim())).then_some(start)?
    };
    (start > 0).then(|| (&line[..start], line[start..].trim()))
}

/// Whether a line is prose or column names, rather than tiles with a typing error among them.
pub fn is_title(line: &str) -> bool {
    let starts_with_prose =
        words(line).next().is_some_and(|first| is_prose(first) && !first.starts_with(OPENERS));
    starts_with_prose && !bare_words(line).any(is_packed_board) && {
        let tiles = line.split(|c: char| is_separator(c) || c == '/').filter_map(tile).count();
        tiles <= words(line).filter(|word| is_prose(word)).count()
    }
}

/// Drops a leading `0x`. It cannot be two tiles, since `0` and `x` both mean the blank.
fn without_hex_prefix(word: &str) -> &str {
    word.strip_prefix("0x").or(word.strip_prefix("0X")).unwrap_or(word)
}

/// The tile that a word names: `7`, `07`, `7.0`, `7e+00`; `0`, `_` or `x` for the blank.
pub fn tile(word: &str) -> Option<u32> {
    let is_blank =
        matches!(word, "x" | "X") || (!word.is_empty() && word.bytes().all(|byte| byte == b'_'));
    if is_blank { Some(0) } else { whole_number(word) }
}

/// As [`tile`], or [`Board::ANY`] for `*`.
fn tile_or_any(word: &str) -> Option<u32> {
    if word == "*" { Some(Board::ANY) } else { tile(word).filter(|&tile| tile != Board::ANY) }
}

fn packed_tile(character: char) -> Option<u32> {
    match character {
        'x' | 'X' | '_' => Some(0),
        '*' => Some(Board::ANY),
        _ => character.to_digit(16),
    }
}

/// The error for a word that is not a tile.
pub fn not_a_tile(word: &str) -> Error {
    Error::unreadable(format!(
        "'{}' is not a tile; write whole numbers from 1, and 0 or _ for the blank",
        excerpt(word)
    ))
}
