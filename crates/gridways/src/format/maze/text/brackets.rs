//! Arrays pasted from a program: the rows are what the innermost brackets hold.

use gridways_core::internal::text::{CLOSERS, OPENERS, before_comment, error_value};
use gridways_core::internal::{Budget, ErrorExt, excerpt};

use super::Reader;
use super::line::{self, Line};
use crate::Error;

const DEEPEST: usize = 32;

/// A bracket that is still open.
struct Open {
    closer: u8,
    line: usize,
    /// Where its content begins.
    from: usize,
    has_inner_rows: bool,
}

/// The rows of the array in `text`, or `None` if it holds no array.
pub(super) fn rows<'a>(text: &'a str, reader: &Reader) -> Result<Option<Vec<Line<'a>>>, Error> {
    let is_bracket = |&opener: &char| text.contains(opener) && reader.meaning_of(opener).is_none();
    if !OPENERS.iter().any(is_bracket) || is_plain_grid(text, reader) {
        return Ok(None);
    }
    let (groups, budget) = (innermost(text, reader)?, reader.budget);
    let Some(&(_, depth)) = groups.first() else { return Ok(None) };
    if let Some((stray, _)) = groups.iter().find(|group| group.1 != depth) {
        return Err(stray.error(
            "these brackets are not nested as deeply as the first row's; give one array alone",
        ));
    }
    let rows = match groups[..] {
        [(only, _)] => split_flat_list(only, budget)?,
        _ => groups.into_iter().map(|group| group.0).collect(),
    };
    if let Some(row) =
        rows.iter().find(|row| row.text.contains("...,") || row.text.contains(" ... "))
    {
        return Err(shortened(row.number));
    }
    Ok(Some(rows))
}

/// Whether the brackets are only in a title or a comment, around a grid that has none.
fn is_plain_grid(text: &str, reader: &Reader) -> bool {
    let (mut depth, mut plain_rows) = (0, 0);
    for text in text.lines() {
        let code = before_comment(text);
        let has_bracket = code.contains(OPENERS) || code.contains(CLOSERS);
        if has_bracket && !reader.has_words(code) {
            return false;
        }
        let is_row = reader.is_numeric(text, 0) || reader.is_drawing(text) || text.contains("--");
        plain_rows += usize::from(
            depth <= 0 && !has_bracket && is_row && !Line { number: 0, text }.is_blank(),
        );
        depth += code.matches(OPENERS).count() as isize - code.matches(CLOSERS).count() as isize;
    }
    plain_rows > 0
}

/// Each innermost pair of brackets that holds cells, with its depth.
fn innermost<'a>(text: &'a str, reader: &Reader) -> Result<Vec<(Line<'a>, usize)>, Error> {
    let bytes = text.as_bytes();
    let (mut open, mut groups) = (Vec::<Open>::new(), Vec::new());
    let (mut at, mut line, mut tables) = (0, 1, 0);
    while at < bytes.len() {
        let skipped = skipped_length(&text[at..]);
        line += bytes[at..at + skipped.max(1)].iter().filter(|&&byte| byte == b'\n').count();
        let fault = |message: &str| Err(Error::unreadable(message).at_line(line));
        match bytes[at] {
            _ if skipped > 0 => {}
            b'[' | b'{' | b'(' if open.len() == DEEPEST => {
                return fault("brackets are nested too deeply; a maze is a list of rows");
            }
            opener @ (b'[' | b'{' | b'(') => {
                let closer = if opener == b'(' { b')' } else { opener + 2 };
                open.push(Open { closer, line, from: at + 1, has_inner_rows: false });
            }
            closer @ (b']' | b'}' | b')') => {
                let Some(pair) = open.pop().filter(|pair| pair.closer == closer) else {
                    return fault("this bracket closes none that is open; check the brackets");
                };
                let row = Line { number: pair.line, text: &text[pair.from..at] };
                let is_row = !pair.has_inner_rows && holds_cells(&text[..pair.from], &row, reader)?;
                if is_row {
                    line::require(2 * groups.len(), reader.budget)?;
                    groups.push((row, open.len()));
                }
                let is_table = groups.last().is_some_and(|last| last.1 == open.len() + 1);
                tables += usize::from(pair.has_inner_rows && is_table);
                if tables > 1 {
                    return fault("a second array of rows ends here; give one, of two dimensions");
                }
                // As a judge prints a call: `maze = [[0, 1], [0, 0]], start = [0, 0]`.
                if let Some(rest) = other_arguments(&text[at + 1..])
                    .filter(|_| open.is_empty() && (is_table || is_row))
                {
                    reader.note(format!(
                        "'{}' after the array was skipped; give the ends with <<from>> and <<to>>",
                        excerpt(rest)
                    ));
                    return Ok(groups);
                }
                if let Some(outer) = open.last_mut() {
                    outer.has_inner_rows |= is_row || pair.has_inner_rows;
                }
            }
            b'.' if bytes[at..].starts_with(b"...")
                && open.last().is_some_and(|o| o.has_inner_rows) =>
            {
                return Err(shortened(line));
            }
            b'0'..=b'9'
                if open.last().is_some_and(|pair| pair.has_inner_rows && pair.closer != b')') =>
            {
                return fault("this number is outside every row; check the brackets");
            }
            _ => {}
        }
        at += skipped.max(1);
    }
    match open.last() {
        Some(pair) => {
            Err(Error::unreadable("this bracket is never closed; see whether the text is cut off")
                .at_line(pair.line))
        }
        None => Ok(groups),
    }
}

/// The named values that follow an array, if `after` begins with some and none is a second array.
fn other_arguments(after: &str) -> Option<&str> {
    let rest = after.trim_start_matches([',', ';', ' ', '\r', '\n']).trim_end();
    let (name, _) = rest.split_once('=')?;
    let is_name = !name.is_empty() && name.trim().chars().all(|c| c.is_alphanumeric() || c == '_');
    (is_name && !rest.contains("[[")).then_some(rest)
}

/// The length of the comment, string or wide character that `text` begins with, or 0.
fn skipped_length(text: &str) -> usize {
    let line = || text.split('\n').next().unwrap_or(text);
    match text.as_bytes() {
        [b'#', ..] => error_value(text).unwrap_or_else(line).len(),
        [b'/', b'/', ..] => line().len(),
        [b'/', b'*', ..] => text.find("*/").map_or(text.len(), |end| end + 2),
        [quote @ (b'"' | b'\''), rest @ ..] => {
            let end = rest.iter().position(|byte| byte == quote || *byte == b'\n');
            end.filter(|&end| rest[end] == *quote).map_or(0, |end| end + 2)
        }
        [128..=255, ..] => text.chars().next().map_or(0, char::len_utf8),
        _ => 0,
    }
}

/// Whether a pair of brackets is a row, and not part of `int maze[8][8]` or `[[u8; 8]; 8]`.
/// `before` ends with its opening bracket.
fn holds_cells(before: &str, row: &Line, reader: &Reader) -> Result<bool, Error> {
    let (before, opener) = before.split_at(before.len() - 1);
    let follows_name = before.ends_with(|c: char| c.is_alphanumeric() || "_]".contains(c));
    let is_short = !row.text.contains([',', ' ']) && row.text.len() < 32;
    if opener == "[" && follows_name && is_short || before.ends_with("shape=") {
        return Ok(false);
    }
    let (is_first, is_later) =
        (before.trim_end().ends_with(['[', '{']), before.trim_end().ends_with(','));
    if row.text.trim().is_empty() && (is_first || is_later) {
        return Err(row.error("this row is empty; give every row the same number of cells"));
    }
    let first = row.text.split_whitespace().next().unwrap_or_default();
    let is_string = first.starts_with(['"', '\'']);
    let is_comment = first.starts_with(['#', '/']);
    let is_code = reader.has_words(first.split([',', ';']).next().unwrap_or(first))
        || first.starts_with(['u', 'i', 'f', '[']) && first.ends_with(';');
    let in_list = (is_later || is_first && row.text.contains(',')) && opener != "(";
    Ok(!first.is_empty() && (is_string || is_comment || !is_code || in_list))
}

/// The rows of a list with no brackets inside: strings, MATLAB's `1 0; 0 1`, or a row a line.
fn split_flat_list<'a>(list: Line<'a>, budget: &Budget) -> Result<Vec<Line<'a>>, Error> {
    line::require(list.text.matches(['\n', ';', '"', '\'']).count(), budget)?;
    let lines = list.text.lines().zip(list.number..);
    let quote = list.text.chars().find(|character| matches!(character, '"' | '\''));
    let strings = |quote| {
        let inside = move |(text, number): (&'a str, usize)| {
            text.split(quote).skip(1).step_by(2).map(move |text| Line { number, text })
        };
        lines.clone().flat_map(inside).collect::<Vec<_>>()
    };
    if let Some(rows) = quote.map(strings).filter(|rows| rows.iter().any(|row| row.text.len() > 1))
    {
        return Ok(rows);
    }
    let pieces =
        lines.flat_map(|(text, number)| text.split(';').map(move |text| Line { number, text }));
    Ok(pieces.filter(|row| !row.is_blank()).collect())
}

fn shortened(line: usize) -> Error {
    Error::unreadable("'...' stands for cells that were left out in printing; save with numpy.save")
        .at_line(line)
}
