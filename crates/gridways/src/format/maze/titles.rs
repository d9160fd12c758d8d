//! The lines of words above and below a grid of numbers.

use gridways_core::internal::{ErrorExt, excerpt};

use super::headings::Body;
use super::lines::{self, Line};
use super::value::Value;
use crate::Error;

type Parts<'a> = (&'a [Line<'a>], &'a [Line<'a>], &'a [Line<'a>]);

/// The lines above the rows of numbers, those rows, and the lines below them.
pub(super) fn split_off_words<'a>(lines: &'a [Line<'a>]) -> Result<Parts<'a>, Error> {
    let is_plain = |line: &Line| {
        line.has_numbers_after(0) || line.words().all(|word| Value::parse(word).is_some())
    };
    let is_named = |line: &Line| !is_plain(line) && line.has_numbers_after(1);
    let tail = &lines[lines.len().saturating_sub(8)..];
    let count = |test: &dyn Fn(&Line) -> bool| tail.iter().filter(|line| test(line)).count();
    let rows_have_names = count(&is_named) > count(&is_plain) && count(&is_named) > 1;
    let width = |line: &Line| line.words().count();
    let named_width = tail.iter().rfind(|line| is_named(line)).map(width);
    let rows_have_names = rows_have_names
        && tail.iter().filter(|line| is_named(line) && Some(width(line)) == named_width).count()
            > count(&is_plain);
    let is_row = |line: &Line| match rows_have_names {
        true => {
            line.has_numbers_after(1)
                && (is_plain(line) || width(line) > 2 || named_width == Some(2))
        }
        false => is_plain(line),
    };
    let (Some(first), Some(last)) = (lines.iter().position(is_row), lines.iter().rposition(is_row))
    else {
        let line = lines.iter().find(|line| !line.has_words()).or(lines.first());
        return Err(line.map_or_else(
            || Error::unreadable("the input is empty but for comments; give a grid"),
            not_a_row,
        ));
    };
    Ok((&lines[..first], &lines[first..=last], &lines[last + 1..]))
}

fn not_a_row(line: &Line) -> Error {
    let word = line.words().find(|word| Value::parse(word).is_none()).unwrap_or(line.text);
    line.error(format!(
        "'{}' is not a number; fix it, or put # before the line if it is no row of the maze",
        excerpt(word)
    ))
}

/// A line that is passed over must not be a mistyped row, or a row with a remark beside it.
pub(super) fn check_title(line: &Line, body: &Body) -> Result<(), Error> {
    lines::check_remark(line)?;
    let is_number = |word: &&str| Value::parse(word).is_some();
    let (words, numbers) = (line.words().count(), line.words().filter(is_number).count());
    let (width, cols) = (body.rows[0].words().count(), body.width(&body.rows[0]));
    let sides: Vec<u64> = line.words().filter_map(|word| word.parse().ok()).collect();
    let gives_size = numbers == 2 && lines::size_fits(&sides, body.rows.len(), cols);
    let is_mostly_a_row =
        2 * numbers > words && (words == width || numbers + 1 >= cols && !gives_size);
    let holds_a_row = match body.packed {
        true => line
            .words()
            .any(|word| word.len() == cols && word.bytes().all(|digit| b"019".contains(&digit))),
        false => line.words().take_while(is_number).count() >= cols,
    };
    let is_date = words <= 2
        && numbers == 0
        && line.text.len() >= 8
        && line.text.matches(['-', '/', ':', '.']).count() >= 2;
    let are_letters = words > 1 && line.words().all(|word| word.chars().all(char::is_alphabetic));
    match line.has_words() || is_date {
        false if are_letters && words != width => Err(line.error(format!(
            "this header names {words} columns, and the rows have {width}; fix it or remove it"
        ))),
        false => Err(not_a_row(line)),
        true if is_mostly_a_row || holds_a_row && cols > 1 => Err(not_a_row(line)),
        true => Ok(()),
    }
}
