//! The lines of a text maze, and what each looks like.

use gridways_core::internal::text::before_comment;
use gridways_core::internal::{Budget, ErrorExt};

use super::drawn::Symbol;
use super::value::Value;
use crate::Error;

/// A line of the file, or a row of a pasted array.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// Counted from 1.
    pub(super) number: usize,
    pub(super) text: &'a str,
}

/// What may stand between two cells.
pub(super) fn is_separator(character: char) -> bool {
    matches!(character, ' ' | '\t' | ',' | ';' | '|' | '"' | '\'' | '\r' | '\n')
}

impl<'a> Line<'a> {
    /// Empty, or a spreadsheet's empty row.
    pub(super) fn is_blank(&self) -> bool {
        self.text.chars().all(is_separator)
    }

    pub(super) fn error(&self, message: impl Into<String>) -> Error {
        Error::unreadable(message).at_line(self.number)
    }

    /// Its pieces, whichever separators it uses.
    pub(super) fn words(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.text.split(is_separator).filter(|word| !word.is_empty())
    }

    /// The same line in a file of numbers, where `#` and `//` start a comment.
    pub(super) fn without_comment(self) -> Self {
        let is_remark = self.text.trim_start().starts_with('%');
        let text = if is_remark { "" } else { before_comment(self.text) };
        Self { text: text.split("//").next().unwrap_or(text), ..self }
    }

    /// Whether it holds a word, as a title does and a mistyped row does not.
    pub(super) fn has_words(&self) -> bool {
        self.text.split(|character: char| !character.is_alphabetic()).any(|word| {
            let mut letters = word.chars().filter(|&letter| Symbol::of(letter).is_none());
            let first = letters.next();
            let is_ideograph = first.is_some_and(|letter| letter >= '\u{3040}');
            is_ideograph
                || letters.any(|letter| Some(letter) != first) && Value::parse(word).is_none()
        })
    }

    /// Whether it is a rule under a title, such as `-----` or Markdown's `|---|---|`.
    pub(super) fn is_rule(&self) -> bool {
        self.text.chars().all(|character| "-=_*~:+".contains(character) || is_separator(character))
            && self.text.matches(['-', '=', '_', '*', '~']).nth(2).is_some()
    }

    /// The one or two numbers of a line that may be a size: `3 4`, `3x4` or `8`.
    pub(super) fn as_size(&self) -> Option<Vec<u64>> {
        let sides = self.words().flat_map(|word| word.split(['x', 'X', '×', '*']));
        let sides = sides.filter(|side| !side.is_empty()).take(3).map(|side| side.parse().ok());
        sides.collect::<Option<Vec<_>>>().filter(|sides| matches!(sides.len(), 1 | 2))
    }

    /// Whether its first words, after `skipped` of them, are numbers or packed digits.
    pub(super) fn has_numbers_after(&self, skipped: usize) -> bool {
        let is_number = |word: &&str| Value::parse(word).is_some() || is_packed(word);
        let words = || self.words().skip(skipped).take(64);
        words().all(|word| is_number(&word))
            && words().any(|word| !Value::parse(word).is_some_and(Value::is_mark))
    }

    /// Whether it is 0, 1, 2 and so on, or the same from 1.
    pub(super) fn numbers_columns(&self) -> bool {
        counts_from(self.words()).is_some() && self.words().nth(1).is_some()
    }

    /// Whether it shows a wall or an open cell other than a space.
    pub(super) fn has_terrain(&self) -> bool {
        let is_terrain = |c| c != ' ' && matches!(Symbol::of(c), Some(Symbol::Wall | Symbol::Open));
        self.text.chars().any(is_terrain)
    }

    pub(super) fn is_drawn(&self) -> bool {
        self.text
            .chars()
            .all(|character| Symbol::of(character).is_some() || is_separator(character))
    }
}

/// Whether `word` is digits, perhaps with a start or goals among them.
pub(super) fn is_packed(word: &str) -> bool {
    word.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'S' | b'E' | b'G'))
        && word.bytes().any(|byte| byte.is_ascii_digit())
}

/// The first of `fields`, if they count up by one from 0 or 1.
pub(super) fn counts_from<'a>(fields: impl Iterator<Item = &'a str>) -> Option<u64> {
    let mut numbers = fields.map(|field| field.parse::<u64>().ok());
    let first = numbers.next()?.filter(|&first| first <= 1)?;
    numbers.zip(first + 1..).all(|(number, due)| number == Some(due)).then_some(first)
}

/// Checks that `count` lines, and the readers' copies of that list, fit in memory.
pub(super) fn require(count: usize, budget: &Budget) -> Result<(), Error> {
    budget.require(4 * (count * size_of::<Line>()) as u64, "reading this many rows")
}

pub(super) fn split<'a>(text: &'a str, budget: &Budget) -> Result<Vec<Line<'a>>, Error> {
    require(text.lines().count(), budget)?;
    // Markdown's fence, and the line that tells Excel the separator.
    let is_wrapping = |text: &str| text.starts_with("```") || text.starts_with("sep=");
    let lines = text.lines().map(|text| if is_wrapping(text) { "" } else { text });
    Ok(lines.zip(1..).map(|(text, number)| Line { number, text }).collect())
}

/// Whether the grid is drawn rather than written in numbers. A drawn grid may have a size above
/// it, and a grid of numbers may have comments that look like walls.
pub(super) fn are_drawn(lines: &[Line]) -> bool {
    let (mut numeric, mut labelled, mut drawn, mut only_comments) = (0, 0, 0, true);
    for line in lines {
        if line.is_drawn() && line.has_terrain() {
            drawn += 1;
            only_comments &= line.text.chars().all(|character| "# ".contains(character));
        } else if line.without_comment().has_numbers_after(0) {
            numeric += 1;
            if drawn > 0 && only_comments || numeric > 2 {
                return false;
            }
        } else if line.without_comment().has_numbers_after(1) {
            labelled += 1;
        }
    }
    match (numeric, drawn) {
        (0, 0) => {
            labelled == 0
                && lines.iter().any(|line| {
                    !line.has_words()
                        && !line.is_blank()
                        && !line.text.contains(|c: char| c.is_ascii_digit())
                })
        }
        (0, _) => !only_comments || drawn >= labelled,
        (_, 0) => false,
        _ => !only_comments || drawn > 1,
    }
}

pub(super) fn ragged(line: &Line, cells: usize, above: usize) -> Error {
    let plural = if cells == 1 { "" } else { "s" };
    line.error(format!(
        "this row has {cells} cell{plural}, the rows above have {above}; \
         give every row the same number"
    ))
}

/// Whether the sides on a size line fit a grid, in either order. One number counts the rows.
pub(super) fn size_fits(sides: &[u64], rows: usize, cols: usize) -> bool {
    let (rows, cols) = (rows as u64, cols as u64);
    sides == [rows, cols] || sides == [cols, rows] || sides == [rows]
}

pub(super) fn wrong_size(line: &Line, sides: &[u64], rows: usize, cols: usize) -> Error {
    let sides: Vec<String> = sides.iter().map(u64::to_string).collect();
    line.error(format!(
        "this line is no row, and as a size, {}, it does not match the {rows}x{cols} grid below; \
         fix the line, or see whether the file is cut off",
        sides.join("x")
    ))
}

/// Checks that a line above or below the grid can be passed over without losing anything.
pub(super) fn check_remark(line: &Line) -> Result<(), Error> {
    let first = line.text.split(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty());
    let names_an_end = ["start", "goal", "end", "from", "to", "target", "exit"]
        .iter()
        .any(|end| first.is_some_and(|word| word.eq_ignore_ascii_case(end)));
    if names_an_end && line.text.contains(|character: char| character.is_ascii_digit()) {
        return Err(line.error(
            "this line seems to give a start or a goal, which is not read from words; \
             remove it, and use --from and --to",
        ));
    }
    Ok(())
}
