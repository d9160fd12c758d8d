//! The lines of a text maze, and what each looks like.

use gridways_core::internal::text::{before_comment, is_rule, is_separator, number, words};
use gridways_core::internal::{Budget, ErrorExt};

use crate::Error;
use crate::format::maze::legend::{Alphabet, Legend, Meaning, Symbol};
use crate::format::maze::options::MazeOptions;
use crate::format::text::UNDECODABLE;

/// How many lines, or words of a line, are examined to classify the rest.
const SAMPLE: usize = 64;

/// A line of the file, or a row of a pasted array.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// Counted from 1.
    pub(super) number: usize,
    pub(super) text: &'a str,
}

/// What a text holds beside its cells.
#[derive(Default)]
pub(super) struct Skipped<'a> {
    pub(super) titles: Vec<Line<'a>>,
    /// The source code around a pasted array.
    pub(super) code: Vec<Line<'a>>,
    /// A note for each header row or index column that was skipped.
    pub(super) headers: Vec<String>,
}

/// What shows where the rows of a text begin and end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Framing {
    /// Only the line ends, so other lines may stand around the rows.
    Lines,
    /// Each row has its own brackets.
    Rows,
    /// Each row has its own brackets or quotes, and one pair of brackets holds them all.
    Array,
}

/// Checks that `count` lines, and the readers' copies of that list, fit in memory.
pub(super) fn require(count: usize, budget: &Budget) -> Result<(), Error> {
    budget.require(4 * count as u64 * size_of::<Line>() as u64, "reading this many rows")
}

pub(super) fn split<'a>(text: &'a str, budget: &Budget) -> Result<Vec<Line<'a>>, Error> {
    require(text.lines().count(), budget)?;
    // A Markdown fence and Excel's `sep=` line are comments, even where `#` and `%` are cells.
    let is_wrapping =
        |text: &str| text.starts_with("```") || text.trim_start_matches('"').starts_with("sep=");
    let unwrapped =
        |line: Line<'a>| if is_wrapping(line.text) { Line { text: "", ..line } } else { line };
    Ok(numbered(text, 1).map(unwrapped).collect())
}

/// The lines of `text`, numbered from `first`.
pub(super) fn numbered(text: &str, first: usize) -> impl Iterator<Item = Line<'_>> + Clone {
    text.lines().zip(first..).map(|(text, number)| Line { number, text })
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

    /// Refuses this row if it has another number of cells than the rows above.
    pub(super) fn check_width(&self, cells: usize, above: usize) -> Result<(), Error> {
        if cells == above {
            return Ok(());
        }
        let plural = if cells == 1 { "" } else { "s" };
        Err(self.error(format!("this row has {cells} cell{plural}, the rows above have {above}; give every row the same number")))
    }

    /// The numbers of a line such as `3 4`, `3x4` or `8`, if it has up to four and nothing else.
    pub(super) fn few_numbers(&self) -> Option<Vec<u64>> {
        let parts = words(self.text).flat_map(|word| word.split(['x', 'X', '×', '*']));
        let numbers = parts.filter(|part| !part.is_empty()).take(5).map(|part| part.parse().ok());
        numbers.collect::<Option<Vec<_>>>().filter(|numbers| (1..=4).contains(&numbers.len()))
    }
}

/// Classifies lines and words as cells, titles or headers, given the symbols that the user named.
pub(super) struct Classifier<'a> {
    pub(super) options: &'a MazeOptions,
    pub(super) legend: Legend,
}

impl Classifier<'_> {
    /// Whether the alphabet is of characters, in which `#` is a wall and begins no comment.
    pub(super) fn is_drawn(&self) -> bool {
        self.legend.alphabet == Alphabet::Drawn
    }

    pub(super) fn meaning_of(&self, character: char) -> Option<Meaning> {
        self.legend.listed(Symbol::of(character))
    }

    /// Whether `character` draws a wall or an open cell, and is neither a space nor a digit.
    pub(super) fn is_terrain(&self, character: char) -> bool {
        character != ' '
            && !character.is_ascii_digit()
            && !matches!(self.meaning_of(character), None | Some(Meaning::Start | Meaning::Goal))
    }

    /// Whether these rows draw their floor with a visible symbol, such as a dot, and not with
    /// spaces.
    pub(super) fn has_visible_floor<'a>(&self, rows: impl IntoIterator<Item = &'a str>) -> bool {
        let is_dot = |character: char| {
            let meaning = self.legend.meaning(Symbol::of(character));
            !is_separator(character) && matches!(meaning, Some(Meaning::Open | Meaning::Cost(_)))
        };
        let ascii: [bool; 128] = std::array::from_fn(|code| is_dot(char::from(code as u8)));
        rows.into_iter().any(|row| {
            row.contains(|c: char| ascii.get(c as usize).copied().unwrap_or_else(|| is_dot(c)))
        })
    }

    /// Whether `word` is a number, a known character, or digits with marks among them.
    pub(super) fn is_cells(&self, word: &str) -> bool {
        number(word).is_some()
            || word.chars().all(|c| c.is_ascii_digit() || self.meaning_of(c).is_some())
    }

    /// Whether the first words, after `skipped` of them, are numbers with at most marks among them.
    pub(super) fn is_numeric(&self, text: &str, skipped: usize) -> bool {
        let words = || words(before_comment(text)).skip(skipped).take(SAMPLE);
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

    /// Whether the text holds a word, as a title does and a mistyped row does not. A word has two
    /// different letters that are not known symbols, or is in Chinese, Japanese or Korean.
    pub(super) fn has_words(&self, text: &str) -> bool {
        text.split(|c: char| !c.is_alphabetic() && c != UNDECODABLE).any(|word| {
            let mut letters =
                word.chars().filter(|&c| self.meaning_of(c).is_none() && !"xX".contains(c));
            let first = letters.next();
            let is_ideograph = first.is_some_and(|letter| letter >= '\u{3040}');
            is_ideograph || letters.any(|letter| Some(letter) != first) && number(word).is_none()
        })
    }

    /// Whether the line at `at` is a row of letters such as `RPPW`. It must be a word with no
    /// separators, and the line above or below it must be such a word of the same length.
    pub(super) fn is_in_block_of_letters(&self, lines: &[Line], at: usize) -> bool {
        let length = |line: &Line| {
            let text = line.text.trim();
            let is_letters = !text.contains(is_separator) && self.has_words(text);
            is_letters.then(|| text.chars().count())
        };
        let mut neighbours =
            [at.wrapping_sub(1), at + 1].into_iter().filter_map(|at| lines.get(at));
        length(&lines[at]).is_some_and(|own| neighbours.any(|line| length(line) == Some(own)))
    }

    /// Whether the grid is drawn rather than written in numbers. The lines vote, since a drawn grid
    /// may have numbers above it, and a table of numbers may have comments that look like walls.
    pub(super) fn looks_drawn(&self, lines: &[Line]) -> bool {
        #[derive(Clone, Copy, PartialEq)]
        enum Vote {
            Numbers,
            /// Walls, or a comment: `#####` or `# 3 4`.
            Hashes,
            Drawing,
            UnknownSymbols,
        }
        let vote = |at: usize| {
            let (text, is_numeric) = (lines[at].text, self.is_numeric(lines[at].text, 0));
            let has_digits = text.contains(char::is_numeric);
            // `1#1` is a row of a drawing, and `1 # one` a number with a comment.
            let has_wall_inside =
                before_comment(text).len() < text.len() && !text.trim().contains(' ');
            if (!is_numeric || has_wall_inside)
                && self.is_drawing(text)
                && text.contains(|c| self.is_terrain(c))
            {
                let is_hashes =
                    text.chars().all(|c| "# ".contains(c)) || text.starts_with("# ") && has_digits;
                Some(if is_hashes { Vote::Hashes } else { Vote::Drawing })
            } else if is_numeric || self.is_numeric(text, 1) && words(text).nth(2).is_some() {
                Some(Vote::Numbers)
            } else {
                let is_row =
                    !self.has_words(text) && !has_digits || self.is_in_block_of_letters(lines, at);
                (is_row && !is_rule(text) && !lines[at].is_blank()).then_some(Vote::UnknownSymbols)
            }
        };
        let votes: Vec<Vote> = (0..lines.len()).filter_map(vote).take(SAMPLE).collect();
        let numbers = votes.iter().filter(|&&vote| vote == Vote::Numbers).count();
        let (others, ends_in_numbers) =
            (votes.len() - numbers, votes.last() == Some(&Vote::Numbers));
        match votes.contains(&Vote::Drawing) {
            // With `costs`, a drawing may hold digits too, so lines of digits do not outvote it.
            true if self.options.has_values() => true,
            false if ends_in_numbers || votes.is_empty() => false,
            _ => others > numbers || others == numbers && !ends_in_numbers,
        }
    }
}

/// Removes the labels `[,1] [,2]` and `[1,]` with which R prints a matrix. Returns whether there
/// were any.
pub(super) fn strip_r_labels(lines: &mut [Line]) -> Result<bool, Error> {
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
