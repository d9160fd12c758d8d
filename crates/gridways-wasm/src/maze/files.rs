//! Files that hold many mazes, or an attempt for each. The package takes them one by one.

use gridways::Error;
use gridways::format::{self, PathOptions, read_paths_with};
use gridways::maze::{Attempt, Mazes};
use gridways_core::internal::ErrorExt;
use wasm_bindgen::prelude::*;

use super::reading::Reading;
use super::{Maze, Question, checking};
use crate::arguments::{Options, switch};
use crate::call::Call;
use crate::fault::Result;
use crate::values::Record;

#[wasm_bindgen]
pub struct MazeFile(format::MazeFile);

#[wasm_bindgen]
impl MazeFile {
    /// `undefined` unless the file holds more than one maze.
    pub fn detect(file: &[u8], options: &Record) -> Result<Option<MazeFile>> {
        let Reading { options, call, .. } = Reading::new(&mut Options::new(options))?;
        Ok(call.run(|limits| format::MazeFile::detect(file, &options, limits))?.map(Self))
    }

    pub fn count(&self) -> usize {
        self.0.count()
    }

    /// `number` is below the count, and the options are those of `detect`.
    pub fn maze(&self, number: usize, options: &Record) -> Result<Maze> {
        let reading = Reading::new(&mut Options::new(options))?;
        let maze = reading.call.run(|limits| self.0.maze(number, limits))?;
        reading.finish(maze)
    }
}

#[wasm_bindgen]
pub struct AttemptFile(Vec<Attempt>);

#[wasm_bindgen]
impl AttemptFile {
    /// The attempts for `count` mazes.
    pub fn read(file: &[u8], count: usize, options: &Record) -> Result<AttemptFile> {
        let given = &mut Options::new(options);
        let reading = PathOptions::new().count(count);
        let reading = given.apply(reading, "any-angle", switch, PathOptions::any_angle)?;
        let reading = given.apply(reading, "lenient", switch, PathOptions::lenient)?;
        Call::new(given)?.run(|limits| read_paths_with(file, &reading, limits)).map(Self)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// `number` is below the count.
    pub fn check(&self, number: usize, maze: &Maze, options: &Record) -> Result<JsValue> {
        let options = &mut Options::new(options);
        checking::grade(Question::new(maze, options)?, |_, _| Ok(self.0[number].clone()))
    }
}

/// The one attempt in a text, which is in any form that the command line checks.
pub(super) fn read_attempt(
    file: &[u8],
    form: checking::Form,
    limits: &gridways::Limits,
) -> std::result::Result<Attempt, Error> {
    let reading = PathOptions::new().any_angle(form.any_angle).lenient(form.lenient).count(1);
    let several = |all: Vec<_>| {
        Error::invalid(format!("there are {} paths here; check one at a time", all.len()))
    };
    let attempts = read_paths_with(file, &reading, limits)?;
    <[_; 1]>::try_from(attempts).map(|[attempt]| attempt).map_err(several)
}
