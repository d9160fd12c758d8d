//! Grids pasted from a program: the rows are what the innermost brackets hold, or the lines of a
//! multi-line string.

use gridways_core::internal::text::{CLOSERS, OPENERS, before_comment, error_value};
use gridways_core::internal::{Budget, ErrorExt};

use super::line::{self, Classifier, Framing, Line};
use super::named_ends::named_ends;
use crate::Error;
use crate::format::json::offset_in;

const MAX_DEPTH: usize = 32;

/// A bracket that is still open.
struct Open {
    closer: u8,
    line: usize,
    /// Where its content begins.
    from: usize,
    has_inner_rows: bool,
}

pub(super) struct Pasted<'a> {
    pub(super) rows: Vec<Line<'a>>,
    /// The lines of source code before and after the rows.
    pub(super) code: Vec<Line<'a>>,
    pub(super) framing: Framing,
}

/// The array or the multi-line string in `text`, if it holds one.
pub(super) fn find<'a>(
    text: &'a str,
    classifier: &Classifier,
    budget: &Budget,
) -> Result<Option<Pasted<'a>>, Error> {
    let found = match multi_line_string(text) {
        Some(rows) => Some((rows, Framing::Lines)),
        None => array_rows(text, classifier, budget)?,
    };
    let Some((rows, framing)) = found else { return Ok(None) };
    let (Some(first), Some(last)) = (rows.first(), rows.last()) else { return Ok(None) };
    let end = offset_in(last.text, text) + last.text.len();
    let before = line::numbered(&text[..offset_in(first.text, text)], 1);
    let after = line::numbered(&text[end..], last.number + last.text.matches('\n').count());
    Ok(Some(Pasted { code: before.chain(after).collect(), rows, framing }))
}

/// The lines of a string that is assigned to a name, in Python's triple quotes or JavaScript's
/// backticks.
fn multi_line_string(text: &str) -> Option<Vec<Line<'_>>> {
    text.match_indices('=').find_map(|(at, _)| {
        let value = text[at + 1..].trim_start_matches([' ', 'r', 'b']);
        let quote = ["'''", "\"\"\"", "`"].into_iter().find(|quote| value.starts_with(quote))?;
        let (inside, _) = value[quote.len()..].split_once(quote)?;
        let first_line = text[..at].matches('\n').count() + 1;
        inside
            .contains('\n')
            .then(|| line::numbered(inside.trim_start_matches('\\'), first_line).collect())
    })
}

fn array_rows<'a>(
    text: &'a str,
    classifier: &Classifier,
    budget: &Budget,
) -> Result<Option<(Vec<Line<'a>>, Framing)>, Error> {
    let is_bracket =
        |&opener: &char| text.contains(opener) && classifier.meaning_of(opener).is_none();
    if !OPENERS.iter().any(is_bracket) || is_plain_grid(text, classifier) {
        return Ok(None);
    }
    let groups = innermost(text, classifier, budget)?;
    let Some(&(_, depth)) = groups.first() else { return Ok(None) };
    if let Some((stray, _)) = groups.iter().find(|group| group.1 != depth) {
        return Err(stray.error(
            "these brackets are not nested as deeply as the first row's; give one array alone",
        ));
    }
    let framing = if depth == 0 && groups.len() > 1 { Framing::Rows } else { Framing::Array };
    let rows = match groups[..] {
        [(only, _)] => split_flat_list(only, budget)?,
        _ => groups.into_iter().map(|group| group.0).collect(),
    };
    if let Some(row) =
        rows.iter().find(|row| row.text.contains("...,") || row.text.contains(" ... "))
    {
        return Err(shortened(row.number));
    }
    Ok(Some((rows, framing)))
}

/// Whether the brackets are only in a title or a comment, around a grid that has none.
fn is_plain_grid(text: &str, classifier: &Classifier) -> bool {
    let (mut depth, mut plain_rows) = (0, 0);
    for text in text.lines() {
        let code = before_comment(text);
        let has_bracket = code.contains(OPENERS) || code.contains(CLOSERS);
        if has_bracket && !classifier.has_words(code) {
            return false;
        }
        let is_row =
            classifier.is_numeric(text, 0) || classifier.is_drawing(text) || text.contains("--");
        plain_rows += usize::from(
            depth <= 0 && !has_bracket && is_row && !Line { number: 0, text }.is_blank(),
        );
        depth += code.matches(OPENERS).count() as isize - code.matches(CLOSERS).count() as isize;
    }
    plain_rows > 0
}

/// The content of each innermost pair of brackets that holds cells, with its nesting depth.
fn innermost<'a>(
    text: &'a str,
    classifier: &Classifier,
    budget: &Budget,
) -> Result<Vec<(Line<'a>, usize)>, Error> {
    let bytes = text.as_bytes();
    let (mut open, mut groups) = (Vec::<Open>::new(), Vec::new());
    let (mut at, mut line, mut tables) = (0, 1, 0);
    while at < bytes.len() {
        let skipped = skipped_length(&text[at..]);
        line += bytes[at..at + skipped.max(1)].iter().filter(|&&byte| byte == b'\n').count();
        let fault = |message: &str| Err(Error::unreadable(message).at_line(line));
        match bytes[at] {
            _ if skipped > 0 => {}
            b'[' | b'{' | b'(' if open.len() == MAX_DEPTH => {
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
                let is_end = || open.is_empty() && is_an_end(&text[..at], pair.from);
                let is_row = !pair.has_inner_rows
                    && !is_end()
                    && holds_cells(&text[..pair.from], &row, classifier)?;
                if is_row {
                    line::require(2 * groups.len(), budget)?;
                    groups.push((row, open.len()));
                }
                let is_table = groups.last().is_some_and(|last| last.1 == open.len() + 1);
                tables += usize::from(pair.has_inner_rows && is_table);
                if tables > 1 {
                    return fault("a second array of rows ends here; give one, of two dimensions");
                }
                // Online judges print a call's arguments: `maze = [[0, 1], [0, 0]], start = [0,
                // 0]`.
                if open.is_empty() && (is_table || is_row) && has_other_arguments(&text[at + 1..]) {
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

/// Whether the bracket that is open from `from` to the end of `text` holds a start or a goal, as in
/// `start = (2, 2)`.
fn is_an_end(text: &str, from: usize) -> bool {
    let name = text[..from - 1].rfind(['\n', ';', ']', ')', '}']).map_or(0, |at| at + 1);
    text[from..].matches(',').count() == 1 && named_ends(&text[name..]).next().is_some()
}

/// Whether `after` begins with named values, of which none is a second array.
fn has_other_arguments(after: &str) -> bool {
    let rest = after.trim_start_matches([',', ';', ' ', '\r', '\n']);
    let is_name = |name: &str| {
        !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "_ ,".contains(c))
    };
    rest.split_once('=').is_some_and(|(name, _)| is_name(name)) && !rest.contains("[[")
}

/// The length of the comment, string or non-ASCII character that `text` begins with, or 0.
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
fn holds_cells(before: &str, row: &Line, classifier: &Classifier) -> Result<bool, Error> {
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
    let is_code = classifier.has_words(first.split([',', ';']).next().unwrap_or(first))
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
