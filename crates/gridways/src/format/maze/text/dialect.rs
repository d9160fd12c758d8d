//! Mazes in text, read in two steps. [`detect`] finds how the text is written, its [`Dialect`], and
//! returns a doubt wherever two readings are plausible. [`Dialect::parse`] then reads the cells.

use gridways_core::internal::text::before_comment;
use gridways_core::internal::{Budget, ErrorExt, excerpt, message};
use gridways_maze::internal::MazeExt;

use super::line::{self, Classifier, Framing, Line, Skipped};
use super::rows::Rows;
use super::{brackets, moving_ai, named_ends, parse, thin_walls};
use crate::Error;
use crate::format::fields::without_empty_tail;
use crate::format::maze::cells::Parsed;
use crate::format::maze::legend::{Alphabet, Legend, Symbol};
use crate::format::maze::options::{MazeFormat, MazeHeader, MazeOptions};

/// How a text is written.
pub(super) struct Dialect<'a> {
    legend: Legend,
    layout: Layout<'a>,
    skipped: Skipped<'a>,
}

/// The lines that hold the cells, and how they hold them.
enum Layout<'a> {
    MovingAi(Vec<Line<'a>>),
    ThinWalls(Vec<Line<'a>>),
    Rows(Rows<'a>),
}

pub(super) fn detect<'a>(
    text: &'a str,
    options: &MazeOptions,
    budget: &Budget,
) -> Result<Dialect<'a>, Error> {
    // The drawn alphabet has the most characters, so it is used until the format is detected.
    let legend = Legend::new(options, Alphabet::Drawn)?;
    let mut classifier = Classifier { options, legend };
    let (mut lines, mut skipped) = (line::split(text, budget)?, Skipped::default());
    let mut framing = Framing::Lines;
    classifier.legend.has_letters = options.heights && are_letters(&lines);
    if !line::strip_r_labels(&mut lines)?
        && let Some(pasted) = brackets::find(text, &classifier, budget)?
    {
        (lines, skipped.code, framing) = (pasted.rows, pasted.code, pasted.framing);
    }
    if lines.iter().all(Line::is_blank) {
        return Err(Error::unreadable(
            "the input is empty; give a grid, such as the rows 1 1 and 0 9",
        ));
    }
    let names_a_post = classifier.legend.has_letters
        || ['+', 'o'].iter().any(|&post| classifier.legend.named(Symbol::of(post)).is_some());
    let format = match options.format {
        MazeFormat::Auto if moving_ai::is_map(&lines) => MazeFormat::Map,
        MazeFormat::Auto if !names_a_post && thin_walls::are_drawn(&lines) => MazeFormat::ThinWalls,
        MazeFormat::Auto if classifier.looks_drawn(&lines) => MazeFormat::Drawn,
        given => given,
    };
    classifier.legend.alphabet = match format {
        MazeFormat::Map => Alphabet::MovingAi,
        MazeFormat::Auto | MazeFormat::Numbers | MazeFormat::Digits => Alphabet::Numbers,
        _ => Alphabet::Drawn,
    };
    if options.has_exact_rows
        && format == MazeFormat::Drawn
        && lines.iter().all(|line| line.is_blank() || classifier.is_drawing(line.text))
    {
        framing = Framing::Array;
    }
    let layout = match format {
        MazeFormat::Map | MazeFormat::ThinWalls if options.header != MazeHeader::Auto => {
            return Err(Error::conflict(
                "<<header>> is only for tables and drawn grids; leave it out",
            ));
        }
        MazeFormat::Map => Layout::MovingAi(lines),
        MazeFormat::ThinWalls => {
            Layout::ThinWalls(thin_walls::find(&lines, options, &mut skipped.titles)?)
        }
        _ => Layout::Rows(classifier.find_rows(&lines, framing, &mut skipped)?),
    };
    Ok(Dialect { legend: classifier.legend, layout, skipped })
}

/// Whether heights are written as letters: fewer than half of the lines hold digits, and more lines hold small letters.
fn are_letters(lines: &[Line]) -> bool {
    let lines = || lines.iter().filter(|line| !line.is_blank());
    let with_digits = lines().filter(|line| line.text.contains(char::is_numeric)).count();
    let with_letters = lines()
        .filter(|line| line.text.contains(char::is_lowercase) && !line.text.trim().contains("# "));
    2 * with_digits < lines().count() && with_letters.count() > with_digits
}

impl Dialect<'_> {
    pub(super) fn parse(self, options: &MazeOptions, budget: &Budget) -> Result<Parsed, Error> {
        let Self { legend, layout, skipped } = self;
        let has_numbers = || match &layout {
            Layout::Rows(rows) => {
                legend.alphabet == Alphabet::Numbers
                    || rows.lines().iter().any(|line| line.text.contains(char::is_numeric))
            }
            _ => false,
        };
        if legend.numbers_are_costs() && !has_numbers() {
            return Err(Error::conflict(
                "<<costs>> reads numbers as costs, and this grid has none; \
                 leave it out, or give a symbol its cost with <<cost=W=4>>",
            ));
        }
        let mut parsed = match layout {
            Layout::MovingAi(lines) => moving_ai::parse(&lines, legend, options, budget),
            Layout::ThinWalls(lines) => thin_walls::parse(&lines, legend, budget),
            Layout::Rows(rows) => parse::parse(&rows, legend, budget),
        }?;
        for line in skipped.titles.iter().chain(&skipped.code) {
            named_ends::refuse_unread(
                before_comment(line.text),
                Some(line.number),
                &mut parsed,
                options,
            )?;
        }
        let titles = skipped.titles.iter().map(|title| {
            let text = excerpt(without_empty_tail(title.text).trim());
            format!("line {}, '{text}', was skipped as a title", title.number)
        });
        parsed.maze =
            parsed.maze.with_notes(titles.chain(skipped.headers).map(|note| message(&note)));
        Ok(parsed)
    }
}
