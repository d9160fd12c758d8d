//! The maze, the ends and the drawing, which `solve`, `count` and `check` share.

use clap::Args;
use gridways::Cell;
use gridways::draw::Drawing;
use gridways::maze::{Maze, Query};

use super::ends::EndArgs;
use super::source::Source;
use crate::console::Console;
use crate::drawing::DrawArgs;
use crate::failure::Failure;
use crate::input::{Input, is_standard};

#[derive(Args)]
pub(crate) struct QuestionArgs {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    pub(crate) ends: EndArgs,
    #[command(flatten)]
    pub(crate) draw: DrawArgs,
}

/// A maze marked with `--from` and `--to`, or with a batch of queries about it.
pub(crate) struct Question<'a> {
    pub(crate) maze: Maze,
    pub(crate) queries: Option<Vec<Query>>,
    input: Input,
    draw: &'a DrawArgs,
}

impl QuestionArgs {
    /// How many of the files are standard input.
    pub(crate) fn standard_inputs(&self) -> usize {
        usize::from(self.source.file.as_deref().is_none_or(is_standard))
            + usize::from(self.ends.queries.as_deref().is_some_and(is_standard))
    }

    pub(crate) fn load(&self, console: &Console) -> Result<Question<'_>, Failure> {
        if self.standard_inputs() > 1 {
            return Err(Failure::usage(
                "the maze and the queries cannot both be standard input; name a file for one",
            ));
        }
        if self.draw.is_asked() && self.ends.queries.is_some() {
            return Err(Failure::usage("--draw shows one question; leave out --queries"));
        }
        let batch = self.ends.batch(console)?;
        let (input, maze) = self.source.load(batch.as_ref().map(|batch| &batch.file), console)?;
        let queries = batch.map(|batch| batch.on(&maze)).transpose()?;
        Ok(Question { maze: self.ends.mark(maze)?, queries, input, draw: &self.draw })
    }
}

impl Question<'_> {
    pub(crate) fn is_drawn(&self, console: &Console) -> bool {
        self.queries.is_none() && self.draw.is_wanted(console, self.maze.size())
    }

    pub(crate) fn draw(&self, path: &[Cell], console: &mut Console) -> Result<(), Failure> {
        if self.queries.is_some() {
            return Ok(());
        }
        console.draw(self.draw, self.maze.size(), |medium, limits| {
            Drawing::of_solution(&self.maze, path).over(&self.input.bytes).render(medium, limits)
        })
    }

    /// Passes on a note about the answer with this number, counted from 1.
    pub(crate) fn note(&self, number: usize, note: Option<&str>, console: &Console) {
        match (note, &self.queries) {
            (Some(note), Some(_)) => console.note(format_args!("query {number}: {note}")),
            (Some(note), None) => console.note(note),
            (None, _) => {}
        }
    }
}
