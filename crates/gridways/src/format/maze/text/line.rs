//! The lines of a text maze, and what each looks like.

use gridways_core::internal::text::{before_comment, is_separator, number, words};
use gridways_core::internal::{Budget, ErrorExt};

use super::Reader;
use crate::Error;
use crate::format::maze::legend::{Meaning, Symbol};

/// A line of the file, or a row of a pasted array.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// Counted from 1.
    pub(super) number: usize,
    pub(super) text: &'a str,
}

/// Checks that `count` lines, and the readers' copies of that list, fit in memory.
pub(super) fn require(count: usize, budget: &Budget) -> Result<(), Error> {
    budget.require(4 * count as u64 * size_of::<Line>() as u64, "reading this many rows")
}

pub(super) fn split<'a>(text: &'a str, budget: &Budget) -> Result<Vec<Line<'a>>, Error> {
    require(text.lines().count(), budget)?;
    // Even where `#` and `%` are cells, these two are comments.
    let is_wrapping =
        |text: &str| text.starts_with("```") || text.trim_start_matches('"').starts_with("sep=");
    let lines = text.lines().map(|text| if is_wrapping(text) { "" } else { text });
    Ok(lines.zip(1..).map(|(text, number)| Line { number, text }).collect())
}

/// The first of `fields`, if they count up by one from 0 or 1.
pub(super) fn counts_from<'a>(fields: impl Iterator<Item = &'a str>) -> Option<u64> {
    let mut numbers = fields.map(|field| field.parse::<u64>().ok());
    let first = numbers.next()?.filter(|&first| first <= 1)?;
    numbers.zip(first + 1..).all(|(number, due)| number == Some(due)).then_some(first)
}

impl Line<'_> {
    /// Empty, or a spreadsheet's empty row.
    pub(super) fn is_blank(&self) -> bool {
        self.text.chars().all(|character| character.is_ascii() && is_separator(character))
    }

    pub(super) fn error(&self, message: impl Into<String>) -> Error {
        Error::unreadable(message).at_line(self.number)
    }

    pub(super) fn ragged(&self, cells: usize, above: usize) -> Error {
        let plural = if cells == 1 { "" } else { "s" };
        self.error(format!("this row has {cells} cell{plural}, the rows above have {above}; give every row the same number"))
    }

    /// The one or two numbers of a line that may be a size: `3 4`, `3x4` or `8`.
    pub(super) fn as_size(&self) -> Option<Vec<u64>> {
        let sides = words(self.text).flat_map(|word| word.split(['x', 'X', '×', '*']));
        let sides = sides.filter(|side| !side.is_empty()).take(3).map(|side| side.parse().ok());
        sides.collect::<Option<Vec<_>>>().filter(|sides| matches!(sides.len(), 1 | 2))
    }
}

impl Reader<'_> {
    pub(super) fn meaning_of(&self, character: char) -> Option<Meaning> {
        self.legend.listed(Symbol::of(character))
    }

    /// Whether `character` draws a wall or an open cell, and is no space.
    pub(super) fn is_terrain(&self, character: char) -> bool {
        character != ' '
            && !character.is_ascii_digit()
            && !matches!(self.meaning_of(character), None | Some(Meaning::Start | Meaning::Goal))
    }

    /// Whether `word` is a number, a known character, or digits with marks among them.
    pub(super) fn is_cells(&self, word: &str) -> bool {
        number(word).is_some()
            || word.chars().all(|c| c.is_ascii_digit() || self.meaning_of(c).is_some())
    }

    /// Whether the first words, after `skipped` of them, are numbers with at most marks among them.
    pub(super) fn is_numeric(&self, text: &str, skipped: usize) -> bool {
        let words = || words(before_comment(text)).skip(skipped).take(64);
        let is_mark = |c: char| {
            self.legend.named(Symbol::of(c)).is_some()
                || self.meaning_of(c).is_some() && !self.is_terrain(c)
        };
        words().all(|word| {
            number(word).is_some() || word.chars().all(|c| c.is_ascii_digit() || is_mark(c))
        }) && words()
            .any(|word| number(word).is_some() || word.contains(|c: char| c.is_ascii_digit()))
    }

    /// Whether every character is a cell or a separator, after any row number.
    pub(super) fn is_drawing(&self, text: &str) -> bool {
        let unnumbered = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '"');
        let cells = unnumbered.strip_prefix([',', ';', '\t']).unwrap_or(text);
        // A long row has few different characters, so each is looked up once.
        let mut is_seen = [false; 128];
        cells.chars().all(|character| {
            is_seen.get_mut(character as usize).is_some_and(|seen| std::mem::replace(seen, true))
                || self.meaning_of(character).is_some()
                || character.is_ascii() && is_separator(character)
        })
    }

    /// Whether the text holds a word, as a title does and a mistyped row does not.
    pub(super) fn has_words(&self, text: &str) -> bool {
        text.split(|character: char| !character.is_alphabetic()).any(|word| {
            let mut letters =
                word.chars().filter(|&c| self.meaning_of(c).is_none() && !"xX".contains(c));
            let first = letters.next();
            let is_ideograph = first.is_some_and(|letter| letter >= '\u{3040}');
            is_ideograph || letters.any(|letter| Some(letter) != first) && number(word).is_none()
        })
    }

    /// Whether the grid is drawn rather than written in numbers. A drawn grid may have a size above
    /// it, and a grid of numbers may have comments that look like walls.
    pub(super) fn looks_drawn(&self, lines: &[Line]) -> bool {
        let (mut numeric, mut labelled, mut drawn, mut only_comments) = (0, 0, 0, true);
        for &Line { text, .. } in lines {
            // No header is this long, so the rest need not be read twice.
            if drawn > 256 && !only_comments {
                return true;
            }
            let is_numeric = self.is_numeric(text, 0);
            let has_comment = before_comment(text).len() < text.len();
            if (!is_numeric || has_comment && !text.trim().contains(' '))
                && self.is_drawing(text)
                && text.contains(|c| self.is_terrain(c))
            {
                drawn += 1;
                only_comments &= text.chars().all(|character| "# ".contains(character))
                    || text.starts_with("# ") && text.contains(char::is_numeric);
            } else if is_numeric {
                numeric += 1;
                if drawn > 0 && only_comments || numeric > 2 && !self.options.costs {
                    return false;
                }
            } else {
                labelled += usize::from(self.is_numeric(text, 1));
            }
        }
        let has_unknown_symbols = |line: &Line| {
            !line.is_blank()
                && !line.text.contains(char::is_numeric)
                && (self.legend.has_other() || !self.has_words(line.text))
        };
        match (numeric, drawn) {
            (0, 0) => labelled == 0 && lines.iter().any(has_unknown_symbols),
            (0, _) => !only_comments || drawn >= labelled,
            (_, 0) => false,
            _ => !only_comments || drawn > 1,
        }
    }

    /// Takes away the `[,1] [,2]` and `[1,]` with which R prints a matrix. Says whether it did.
    pub(super) fn strip_r_labels(&self, lines: &mut [Line]) -> Result<bool, Error> {
        let is_header = |line: &&mut Line| {
            line.text.trim_start().starts_with("[,") && line.text.trim_end().ends_with(']')
        };
        let mut headers = lines.iter_mut().filter(is_header);
        let Some(header) = headers.next() else { return Ok(false) };
        if let Some(second) = headers.next() {
            return Err(second.error("R printed this matrix in blocks; save it with write.csv"));
        }
        header.text = "";
        for line in lines.iter_mut().filter(|line| line.text.trim_start().starts_with('[')) {
            line.text = line.text.split_once(",]").map_or(line.text, |(_, cells)| cells);
        }
        Ok(true)
    }
}
