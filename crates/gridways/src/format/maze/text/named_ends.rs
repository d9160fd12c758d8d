//! A start or a goal that a title, source code or an unknown JSON field gives, as in
//! `start = (2, 2)`. Such a cell may be x first or row first, and counted from 0 or from 1, so it is
//! not read. A question that needs it is refused, and never falls back on another cell.

use gridways_core::internal::{Doubt, ErrorExt, excerpt};

use crate::format::json::offset_in;
use crate::format::maze::cells::Parsed;
use crate::format::maze::options::MazeOptions;
use crate::{Cell, Error};

const START_WORDS: [&str; 9] =
    ["start", "source", "src", "from", "entrance", "entry", "origin", "begin", "initial"];
const GOAL_WORDS: [&str; 10] =
    ["goal", "goals", "end", "to", "target", "dest", "destination", "dst", "exit", "finish"];
const AXIS_WORDS: [&str; 6] = ["x", "y", "row", "col", "r", "c"];
/// The most bytes between a name and its first number, and between its two numbers.
const MAX_GAPS: [usize; 2] = [20, 8];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum End {
    Start,
    Goal,
}

impl End {
    /// The end that an identifier such as `start_pos`, `endRow` or `sx` names, and whether it
    /// names one coordinate of it.
    pub(super) fn named_by(identifier: &str) -> Option<(Self, bool)> {
        match identifier {
            "sx" | "sy" | "sr" | "sc" => return Some((Self::Start, true)),
            "ex" | "ey" | "gx" | "gy" | "tx" | "ty" => return Some((Self::Goal, true)),
            _ => {}
        }
        let mut snake_case = String::new();
        for (letter, before) in
            identifier.chars().zip(std::iter::once('_').chain(identifier.chars()))
        {
            snake_case.extend((letter.is_uppercase() && before.is_lowercase()).then_some('_'));
            snake_case.push(letter.to_ascii_lowercase());
        }
        let has = |words: &[&str]| snake_case.split('_').any(|word| words.contains(&word));
        let end = [(Self::Start, &START_WORDS[..]), (Self::Goal, &GOAL_WORDS)];
        end.into_iter().find(|(_, words)| has(words)).map(|(end, _)| (end, has(&AXIS_WORDS)))
    }

    /// The noun for this end, and the option that gives it.
    fn words(self) -> (&'static str, &'static str) {
        if self == Self::Start { ("start", "from") } else { ("goal", "to") }
    }

    fn marks(self, parsed: &Parsed) -> Vec<Cell> {
        match self {
            Self::Start => parsed.maze.starts().to_vec(),
            Self::Goal => parsed.maze.goals().to_vec(),
        }
    }

    /// Refuses a file whose cells mark this end elsewhere than at one of the `stated` cells, unless
    /// the user has given the end.
    pub(super) fn check_against_marks(
        self,
        stated: &[Cell],
        parsed: &Parsed,
        options: &MazeOptions,
    ) -> Result<(), Doubt> {
        let given = if self == Self::Start { &options.ends.starts } else { &options.ends.goals };
        let (marks, (noun, option)) = (self.marks(parsed), self.words());
        if !given.is_empty() || marks.is_empty() || stated.iter().any(|cell| marks.contains(cell)) {
            return Ok(());
        }
        let (mark, other) = (marks[0], stated[0]);
        Err(Doubt::new(format!(
            "the grid marks the {noun} at {mark}, and the text beside it says {other}"
        ))
        .reading("the mark is right", format!("pass <<{option}={mark}>>"))
        .reading("the text is right", format!("pass <<{option}={other}>>")))
    }
}

/// Each end that `text` gives, with the identifier that names it, and its two numbers unless the
/// identifier names only one coordinate.
pub(super) fn named_ends(text: &str) -> impl Iterator<Item = (End, &str, Option<Cell>)> {
    let identifiers = text.split(|c: char| !c.is_alphabetic() && c != '_');
    identifiers.filter(|name| name.len() > 1).filter_map(move |name| {
        let (end, is_one_coordinate) = End::named_by(name)?;
        let after_name = &text[offset_in(name, text) + name.len()..];
        let (first, rest) = next_number(after_name, MAX_GAPS[0])?;
        // A date, a time or a decimal is not a pair of coordinates.
        let second =
            next_number(rest, MAX_GAPS[1]).filter(|_| !rest.starts_with(['-', '/', '.', ':']));
        match second {
            _ if is_one_coordinate => Some((end, name, None)),
            Some((second, _)) => Some((end, name, Some(Cell::new(first, second)))),
            None => None,
        }
    })
}

/// The first whole number within `max_gap` bytes, and the text after it.
fn next_number(text: &str, max_gap: usize) -> Option<(u32, &str)> {
    let digits = &text[text.bytes().take(max_gap + 1).position(|byte| byte.is_ascii_digit())?..];
    let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    Some((digits[..digits.len() - rest.len()].parse().ok()?, rest))
}

/// Makes the maze refuse the questions that need an end which `text` gives.
pub(super) fn refuse_unread(
    text: &str,
    line: Option<usize>,
    parsed: &mut Parsed,
    options: &MazeOptions,
) -> Result<(), Error> {
    let locate = |error: Error| line.into_iter().fold(error, Error::at_line);
    for (end, name, cell) in named_ends(text) {
        if let Some(Cell { row, col }) = cell {
            let from_one = |row: u32, col: u32| Cell::new(row.wrapping_sub(1), col.wrapping_sub(1));
            let readings =
                [Cell::new(row, col), Cell::new(col, row), from_one(row, col), from_one(col, row)];
            end.check_against_marks(&readings, parsed, options)
                .map_err(|doubt| locate(doubt.into()))?;
        }
        if end.marks(parsed).is_empty() {
            let (noun, option) = end.words();
            let refusal = locate(Error::missing(format!(
                "'{}' gives the {noun} in a form that is not read; \
                 give it with <<{option}>>, as a row and a column counted from 0",
                excerpt(name)
            )));
            let missing = &mut parsed.missing;
            if end == End::Start { &mut missing.start } else { &mut missing.goal }
                .get_or_insert(refusal);
        }
    }
    Ok(())
}
