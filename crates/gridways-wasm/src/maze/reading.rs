//! Making a maze, of an array or of a file.

use gridways::format::{MazeOptions, read_array};
use gridways::{Error, maze};
use gridways_core::internal::{ErrorExt, LimitsExt};
use js_sys::{Array, Object, Uint8Array};
use wasm_bindgen::prelude::*;

use super::Maze;
use crate::arguments::{
    Converted, Options, about, cell, items, one_or_many, sides, size, switch, text,
};
use crate::call::Call;
use crate::fault::Result;
use crate::values::{Record, list, shape};

/// The options of a maze that is being made.
pub(super) struct Reading {
    pub(super) options: MazeOptions,
    index: bool,
    #[cfg(feature = "full")]
    has_default_moves: bool,
    pub(super) call: Call,
}

impl Reading {
    pub(super) fn new(given: &mut Options) -> Result<Self> {
        let (mut options, mut named) = (MazeOptions::new(), Vec::new());
        for &name in MazeOptions::NAMES {
            let Some(value) = given.take(name) else { continue };
            for text in as_texts(name, &value).map_err(|error| about(name, error))? {
                options = options.set(name, &text).map_err(|error| about(name, error))?;
            }
            named.push(name);
        }
        Ok(Self {
            options,
            index: given.read("index", switch)?.unwrap_or(false),
            #[cfg(feature = "full")]
            has_default_moves: !named.contains(&"moves"),
            call: Call::new(given)?,
        })
    }

    pub(super) fn finish(self, maze: maze::Maze) -> Result<Maze> {
        self.call.warn(maze.notes())?;
        if self.index {
            self.call.run(|limits| maze.build_index(limits))?.answer()?;
        }
        Ok(Maze {
            maze,
            index: self.index,
            #[cfg(feature = "full")]
            has_default_moves: self.has_default_moves,
            #[cfg(feature = "full")]
            file: None,
        })
    }
}

/// An option's values as the command line has them.
fn as_texts(name: &str, value: &JsValue) -> Converted<Vec<String>> {
    match (name, items(value)) {
        ("costs", _) => Ok(Vec::from_iter(switch(value)?.then(String::new))),
        ("footprint", _) => Ok(vec![sides(value)?]),
        ("wall" | "open" | "start-mark" | "goal-mark", Some(symbols)) => {
            symbols.map(|symbol| text(&symbol)).collect()
        }
        ("cost", None) if value.is_object() && text(value).is_err() => {
            let costs: &Record = value.unchecked_ref();
            let priced = |symbol| Ok(format!("{}={}", text(&symbol)?, text(&costs.get(&symbol))?));
            Object::keys(value.unchecked_ref::<Object>()).iter().map(priced).collect()
        }
        ("cost", _) => Err(Error::invalid("give symbols and their costs, such as { W: 4 }")),
        _ => Ok(vec![text(value)?]),
    }
}

/// The names of the options that say how to read a grid, and what its rules are.
#[wasm_bindgen]
pub fn reading_options() -> Array {
    list(MazeOptions::NAMES.iter().map(|name| crate::fault::camel_case(name)))
}

/// The rows and columns of a size that a board may have.
#[wasm_bindgen]
pub fn checked_size(value: &JsValue) -> Result<Array> {
    Ok(shape(size(value).map_err(|error| about("size", error))?))
}

#[wasm_bindgen]
impl Maze {
    /// `table` has `bytes` in reading order, their NumPy `dtype` and a `shape`. Its `ends`
    /// may have `from` and `to`.
    pub fn of_table(table: &Record, options: &Record) -> Result<Maze> {
        let reading = Reading::new(&mut Options::new(options))?;
        let (size, dtype) = (size(&table.field("shape"))?, text(&table.field("dtype"))?);
        let bytes: Uint8Array = table.field("bytes").unchecked_into();
        reading.call.limits.start().require(bytes.length().into(), "reading this array")?;
        let (bytes, shape) = (bytes.to_vec(), [size.rows as usize, size.cols as usize]);
        let item = bytes.len() / size.cells();
        let strides = [(shape[1] * item) as isize, item as isize];
        let mut maze = (reading.call)
            .run(|limits| read_array(&bytes, &dtype, &shape, &strides, &reading.options, limits))?;
        let mut ends = Options::new(&table.field("ends").unchecked_into());
        if let Some(start) = ends.read("from", cell)? {
            maze = maze.with_start(start)?;
        }
        if let Some(goals) = ends.read("to", |it| one_or_many(it, cell))? {
            maze = maze.with_goals(goals)?;
        }
        reading.finish(maze)
    }
}

#[cfg(feature = "full")]
#[wasm_bindgen]
impl Maze {
    /// `image` is the picture that a ROS map names.
    pub fn of_file(file: Vec<u8>, image: Option<Vec<u8>>, options: &Record) -> Result<Maze> {
        use gridways::format::{RosMap, read_maze};

        let reading = Reading::new(&mut Options::new(options))?;
        let options = &reading.options;
        let maze = reading.call.run(|limits| match (RosMap::detect(&file, options)?, &image) {
            (None, None) => read_maze(&file, options, limits),
            (Some(map), Some(image)) => map.read(image, options, limits),
            (Some(map), None) => Err(Error::missing(format!(
                "this ROS map's cells are in '{}'; give that file's bytes as <<image>>",
                map.image()
            ))),
            (None, Some(_)) => {
                Err(Error::conflict("<<image>> is only for a ROS map; leave it out"))
            }
        })?;
        Ok(Maze { file: Some(image.unwrap_or(file)), ..reading.finish(maze)? })
    }
}
