//! Attempts as lines of cells or of moves.

use gridways_core::internal::ErrorExt;
use gridways_core::internal::text::{bare_words, before_comment, begins_move, number};

use super::form::{Form, Pair, is_blank};
use crate::format::fields::without_empty_tail;
use crate::format::scanner::Scanner;
use crate::maze::Attempt;
use crate::{Cell, Error};

const CLAIM: &str = "unreachable";

/// `count` is the number of questions, if each has one answer.
pub(super) fn read(text: &str, form: Form, count: Option<usize>) -> Result<Vec<Attempt>, Error> {
    let mut rows: Vec<(&str, usize)> =
        text.lines().zip(1..).filter(|(row, _)| !is_blank(row)).collect();
    let header = find_header(text)?;
    rows.retain(|&(_, line)| header.is_none_or(|header| line > header.line));
    let is_column_first = header.is_some_and(|header| header.is_column_first);
    let one = |&(row, line): &(&str, usize)| {
        let row = before_comment(row).trim();
        let is_claim = row == "stopped" || row.starts_with(CLAIM);
        if header.is_some() && is_moves(row) && !is_claim {
            return Err(form.bad_pair(row).at_line(line));
        }
        from_line(row, form, is_column_first).map_err(|error| error.at_line(line))
    };
    let attempts: Vec<Attempt> = rows.iter().map(one).collect::<Result<_, _>>()?;
    let has_places = |attempt: &Attempt| !attempt.path().is_empty() || !attempt.points().is_empty();
    match count {
        Some(count) if count == attempts.len() => Ok(attempts),
        // An answer of no moves is an empty line, so empty lines count here.
        Some(count) if count > attempts.len() && !attempts.iter().any(has_places) => {
            let is_kept = |(row, _): &(&str, usize)| row.trim().is_empty() || !is_blank(row);
            let rows = text.lines().chain((count == 1).then_some("")).zip(1..).filter(is_kept);
            let last = last_line(text);
            let rows =
                rows.enumerate().take_while(|&(place, (_, line))| place < count || line <= last);
            rows.map(|(_, row)| one(&row)).collect()
        }
        _ if attempts.len() > 1 && rows.iter().all(|(row, _)| is_one_step(row)) => {
            let joined: Vec<&str> = rows.iter().map(|(row, _)| before_comment(row)).collect();
            Ok(vec![from_line(&joined.join(" "), form, is_column_first)?])
        }
        _ => Ok(attempts),
    }
}

/// The number of the last line that is not empty.
fn last_line(text: &str) -> usize {
    text.trim_end().lines().count()
}

/// A line that names the two numbers of each cell, such as `x,y`.
#[derive(Clone, Copy)]
struct Header {
    line: usize,
    is_column_first: bool,
}

/// The header, if there is one above the first line of numbers. Titles may stand above it, and it
/// may be a comment, as NumPy's `savetxt` writes it.
fn find_header(text: &str) -> Result<Option<Header>, Error> {
    const MAX_TITLES: usize = 16;
    let mut header = None;
    let has_no_numbers =
        |row: &&str| !row.trim_start_matches(['(', '[', ' ', '"']).starts_with(char::is_numeric);
    for (row, line) in text.lines().take(MAX_TITLES + 1).take_while(has_no_numbers).zip(1..) {
        let names: Vec<String> =
            bare_words(row.trim_start_matches('#')).take(8).map(str::to_lowercase).collect();
        let place = |axis: &[&str]| names.iter().position(|name| axis.contains(&name.as_str()));
        match place(&["row", "y"]).zip(place(&["col", "column", "x"])) {
            Some((row, col)) if names.len() == 2 => {
                header = Some(Header { line, is_column_first: col < row });
            }
            Some(_) if !is_blank(row) => {
                let message = "a path's table has only two columns, row and col or x and y; delete the others";
                return Err(Error::unreadable(message).at_line(line));
            }
            _ => {}
        }
    }
    Ok(header)
}

/// Whether a line that can be read holds one cell, or one move.
fn is_one_step(row: &str) -> bool {
    let row = before_comment(row).trim();
    match Attempt::moves(row).map(|moves| moves.cells_from(Cell::new(1, 1))).as_deref() {
        Ok(&[from, to]) => from.row.abs_diff(to.row) + from.col.abs_diff(to.col) == 1,
        Ok(_) => false,
        Err(_) => pairs(row, Form::Points).is_ok_and(|pairs| pairs.len() == 1),
    }
}

fn from_line(row: &str, form: Form, is_column_first: bool) -> Result<Attempt, Error> {
    if row == "stopped" {
        return Ok(Attempt::default());
    }
    if let Some(claim) = bare_claim(row) {
        return Ok(claim);
    }
    let claim =
        row.split_at_checked(CLAIM.len()).filter(|(word, _)| word.eq_ignore_ascii_case(CLAIM));
    let rest = claim.map_or(row, |(_, rest)| rest.trim_start_matches([':', ' ']));
    let attempt = if claim.is_some() && rest.is_empty() {
        Attempt::default()
    } else if let Some(cells) =
        plain_cells(rest).filter(|_| form == Form::Cells && !is_column_first)
    {
        Attempt::new(cells)
    } else if is_moves(rest) {
        Attempt::moves(rest)?
    } else {
        let mut pairs = pairs(rest, form)?;
        pairs.iter_mut().filter(|_| is_column_first).for_each(|pair| pair.reverse());
        form.attempt(&pairs)
    };
    Ok(attempt.unreachable(claim.is_some()))
}

/// A line that says only whether there is a path, or what it costs.
fn bare_claim(row: &str) -> Option<Attempt> {
    let word = without_empty_tail(row).trim_matches('"');
    let is = |words: [&str; 2]| words.iter().any(|it| it.eq_ignore_ascii_case(word));
    match word.parse::<f64>() {
        _ if is(["true", "yes"]) => Some(Attempt::reachable(true)),
        _ if is(["false", "no"]) => Some(Attempt::reachable(false)),
        Ok(-1.0 | f64::INFINITY) => Some(Attempt::reachable(false)),
        Ok(cost @ 0.0..) => Some(Attempt::cost(cost)),
        _ => None,
    }
}

/// The cells of a line as `maze solve` writes it.
fn plain_cells(row: &str) -> Option<Vec<Cell>> {
    let mut scanner = Scanner::new(row);
    let mut cells = vec![scanner.cell()?];
    cells.reserve(row.len() / 4);
    while !scanner.rest().is_empty() {
        cells.push(scanner.cell()?);
    }
    Some(cells)
}

/// Whether a line should be read as moves. Prose counts as moves too, so that its error describes
/// moves.
fn is_moves(row: &str) -> bool {
    let is_digit = |mark: char| mark.is_ascii_digit();
    let first = row.chars().find(|&mark| mark.is_alphabetic() || begins_move(mark));
    // In `0,0 → 0,1` the arrow only separates two cells.
    let has_pair = || {
        let around = |(at, _): (usize, _)| (row[..at].trim_end(), row[at + 1..].trim_start());
        let mut commas = row.match_indices(',').map(around);
        commas.any(|(before, after): (&str, &str)| {
            before.ends_with(is_digit) && after.starts_with(is_digit)
        })
    };
    !row.contains(is_digit) || first.is_some_and(begins_move) && !has_pair()
}

fn pairs(row: &str, form: Form) -> Result<Vec<Pair>, Error> {
    let spaced = row.replace("->", " ").replace([':', '→'], " ");
    let words: Vec<&str> = bare_words(&spaced).collect();
    let pair = |words: &[&str]| {
        let at = |place: usize| {
            number(words.get(place)?).filter(|it| it.is_finite() && form.accepts(it))
        };
        at(0).zip(at(1)).map(Pair::from).ok_or_else(|| form.bad_pair(&words.join(",")))
    };
    words.chunks(2).map(pair).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_reader_agrees_with_the_plain_one_or_declines() {
        let (mut random, mut taken) = (gridways_core::internal::Random::new(1), 0);
        for _ in 0..5000 {
            let pieces = ["0,1", " 12,3", " 4 , 5", " 6,7", "0", ",", " ", ".", "-", "9999999999"];
            let row: String = (0..4).map(|_| pieces[random.below(10) as usize]).collect();
            if let Some(cells) = plain_cells(&row) {
                let plain = pairs(&row, Form::Cells).map(|pairs| Form::Cells.attempt(&pairs));
                assert_eq!(plain, Ok(Attempt::new(cells)), "{row}");
                taken += 1;
            }
        }
        assert!(taken > 100, "{taken}");
    }
}
