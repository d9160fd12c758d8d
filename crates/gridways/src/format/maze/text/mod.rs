//! Mazes in text. The steps: cut it into lines, tell its alphabet, find the table, read the cells.

mod brackets;
mod drawn;
mod header;
mod json;
mod line;
mod moving_ai;
mod separated;
mod spaces;
mod table;
mod thin_walls;

use std::cell::RefCell;

use gridways_core::internal::{Budget, ErrorExt, message};
use gridways_maze::internal::MazeExt;

pub(super) use self::json::with_ends;
use self::line::Line;
use super::legend::{Alphabet, Legend, Symbol};
use super::{MazeFormat, MazeOptions};
use crate::Error;
use crate::maze::Maze;

/// What every step needs.
struct Reader<'a> {
    options: &'a MazeOptions,
    budget: &'a Budget<'a>,
    legend: Legend,
    /// Whether the alphabet is of characters, in which `#` is a wall and begins no comment.
    is_drawn: bool,
    notes: RefCell<Vec<String>>,
}

impl Reader<'_> {
    /// Tells the user what was dropped or assumed.
    fn note(&self, template: impl Into<String>) {
        self.notes.borrow_mut().push(template.into());
    }
}

pub(super) fn read(text: &str, options: &MazeOptions, budget: &Budget) -> Result<Maze, Error> {
    if crate::format::json::is_json(text) {
        return json::read(text, options, budget);
    }
    let legend = Legend::new(options, Alphabet::Drawn)?;
    let mut reader = Reader { options, budget, legend, is_drawn: true, notes: RefCell::default() };
    let mut lines = line::split(text, budget)?;
    let is_printed_by_r = reader.strip_r_labels(&mut lines)?;
    let pasted = if is_printed_by_r { None } else { brackets::rows(text, &reader)? };
    let is_pasted = pasted.is_some();
    let lines = pasted.unwrap_or(lines);
    if lines.iter().all(Line::is_blank) {
        return Err(Error::unreadable(
            "the input is empty; give a grid, such as the rows 1 1 and 0 9",
        ));
    }
    let names_a_post =
        ['+', 'o'].iter().any(|&post| reader.legend.named(Symbol::of(post)).is_some());
    let format = match options.format {
        MazeFormat::Auto if moving_ai::is_map(&lines) => MazeFormat::Map,
        MazeFormat::Auto if !names_a_post && thin_walls::are_drawn(&lines) => MazeFormat::ThinWalls,
        MazeFormat::Auto if reader.looks_drawn(&lines) => MazeFormat::Drawn,
        given => given,
    };
    let alphabet = match format {
        MazeFormat::Map => Alphabet::MovingAi,
        MazeFormat::ThinWalls | MazeFormat::Drawn | MazeFormat::Spaced => Alphabet::Drawn,
        _ => Alphabet::Numbers,
    };
    (reader.legend, reader.is_drawn) =
        (reader.legend.with_alphabet(alphabet), alphabet != Alphabet::Numbers);
    let has_digits = |lines: &[Line]| lines.iter().any(|line| line.text.contains(char::is_numeric));
    if options.costs && reader.is_drawn && (format == MazeFormat::Map || !has_digits(&lines)) {
        reader.legend.numbers_are_costs = false;
        reader.note("<<costs>> changes nothing, since this grid has no numbers; give a symbol its cost with <<cost=W=4>>");
    }
    let maze = match format {
        MazeFormat::Map => moving_ai::read(&lines, &reader),
        MazeFormat::ThinWalls => thin_walls::read(&lines, &reader),
        _ => match reader.find_table(&lines, is_pasted)? {
            table if reader.is_drawn && table.is_packed => drawn::read(&table, &reader),
            table => separated::read(&table, &reader),
        },
    }?;
    Ok(maze.with_notes(reader.notes.take().iter().map(|note| message(note))))
}
