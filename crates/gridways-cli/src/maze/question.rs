//! The maze, the ends and the drawing, which `reach`, `solve`, `count` and `check` share.

use clap::Args;
use gridways::Cell;
use gridways::draw::Drawing;
use gridways::format::MazeFile;
use gridways::maze::{Anchor, Maze, Mazes, Query};

use super::ends::EndArgs;
use super::many::Many;
use super::source::Source;
use crate::console::Console;
use crate::drawing::DrawArgs;
use crate::failure::Failure;
use crate::input::{Input, is_standard};
use crate::options::named;

#[derive(Args)]
pub(crate) struct QuestionArgs {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    pub(crate) ends: EndArgs,
    #[command(flatten)]
    pub(crate) draw: DrawArgs,
}

#[derive(Args)]
pub(crate) struct AngleArgs {
    /// A polyline that may turn by any angle, in place of steps; a cell's centre is ROW,COL
    #[arg(long)]
    pub(crate) any_angle: bool,
    /// Where in their cells the ends of that polyline lie [default: centre]
    #[arg(long, value_name = "PLACE", value_parser = named::<Anchor>(Anchor::NAMES))]
    pub(crate) anchor: Option<Anchor>,
}

impl AngleArgs {
    /// The library cannot tell a maze's default moves from those that were asked for.
    pub(crate) fn check_moves(
        &self,
        question: &QuestionArgs,
        console: &Console,
    ) -> Result<(), Failure> {
        match question.source.moves.filter(|_| self.any_angle) {
            Some(4) => {
                return Err(Failure::usage(
                    "--any-angle is not held to 4 moves; leave out --moves",
                ));
            }
            Some(_) => {
                console.note("--moves changes nothing, since --any-angle goes in every direction")
            }
            None => {}
        }
        Ok(())
    }
}

/// What the file and the flags ask.
pub(crate) enum Asked<'a> {
    One(Box<Question<'a>>),
    Each(Box<Many<'a>>),
}

/// A maze marked with `--from` and `--to`, or with a batch of queries about it.
pub(crate) struct Question<'a> {
    pub(crate) maze: Maze,
    pub(crate) queries: Option<Vec<Query>>,
    pub(crate) input: Input,
    draw: &'a DrawArgs,
}

impl QuestionArgs {
    /// How many of the files are standard input.
    pub(crate) fn standard_inputs(&self) -> usize {
        usize::from(self.source.file.as_deref().is_none_or(is_standard))
            + usize::from(self.ends.queries.as_deref().is_some_and(is_standard))
    }

    pub(crate) fn load(&self, console: &Console) -> Result<Asked<'_>, Failure> {
        if self.standard_inputs() > 1 {
            return Err(Failure::usage(
                "the maze and the queries cannot both be standard input; name a file for one",
            ));
        }
        if self.draw.is_asked() && self.ends.queries.is_some() {
            return Err(Failure::usage("--draw shows one question; leave out --queries"));
        }
        let batch = self.ends.batch(console)?;
        let options = self.source.options(batch.as_ref().map(|batch| &batch.file))?;
        let options = if batch.is_some() { options } else { self.ends.own.declare(options) };
        let input = Input::read(self.source.file.as_deref(), &console.limits)?;
        if let Some(file) =
            input.parse(|bytes| MazeFile::detect(bytes, &options, &console.limits))?
        {
            let many = Many { name: input.name, file, ends: &self.ends.own };
            if self.draw.is_asked() || batch.is_some() {
                let flag = if batch.is_some() { "--queries" } else { "--draw" };
                let (name, count) = (&many.name, many.count());
                return Err(Failure::usage(format!(
                    "{name}: {flag} takes one maze, not {count}; give one line of the file"
                )));
            }
            // The reader's notes are about the layout, which the mazes of a file share.
            many.maze(0, &console.limits).iter().for_each(|first| console.advise(first.notes()));
            return Ok(Asked::Each(Box::new(many)));
        }
        let (input, maze) = self.source.read(input, &options, console)?;
        let queries = batch.map(|batch| batch.on(&maze)).transpose()?;
        let maze = self.ends.own.mark(maze)?;
        Ok(Asked::One(Box::new(Question { maze, queries, input, draw: &self.draw })))
    }
}

impl Question<'_> {
    pub(crate) fn is_drawn(&self, console: &Console) -> bool {
        self.queries.is_none() && self.draw.is_wanted(console, self.maze.size())
    }

    pub(crate) fn draw(
        &self,
        path: &[Cell],
        points: &[[f64; 2]],
        console: &mut Console,
    ) -> Result<(), Failure> {
        if self.queries.is_some() {
            return Ok(());
        }
        console.draw(self.draw, self.maze.size(), |medium, limits| {
            let drawing = Drawing::of_solution(&self.maze, path).over(&self.input.bytes);
            if points.is_empty() { drawing } else { drawing.polyline(points) }
                .render(medium, limits)
        })
    }
}

impl Asked<'_> {
    /// The number of answers, if it is a batch.
    pub(crate) fn count(&self) -> Option<usize> {
        match self {
            Self::One(question) => question.queries.as_ref().map(Vec::len),
            Self::Each(mazes) => Some(mazes.count()),
        }
    }

    /// Passes on a note about the answer with this number, counted from 1.
    pub(crate) fn note(&self, number: usize, note: Option<&str>, console: &Console) {
        match (note, self) {
            (None, _) => {}
            (Some(note), Self::Each(_)) => console.note(format_args!("maze {number}: {note}")),
            (Some(note), _) if self.count().is_some() => {
                console.note(format_args!("query {number}: {note}"))
            }
            (Some(note), _) => console.note(note),
        }
    }
}
