//! Mazes and queries, from what `js/src/maze/inputs.js` makes of the caller's values.

use std::sync::Mutex;

use gridways::api::{self, Args, BODY, VerbSpec, WALKER};
use gridways::format::{MazeOptions, QueryFile, read_array};
use gridways::maze::{Maze, Mazes, Query};
use gridways::{Error, Limits, Message};
use gridways_core::internal::parallel::lock;
use gridways_core::internal::{ErrorExt, LimitsExt};
use js_sys::{Array, Float64Array, Uint8Array};
use wasm_bindgen::convert::TryFromJsValue;
use wasm_bindgen::prelude::*;

use crate::call::Call;
use crate::errors::{Thrown, about};
use crate::values::{self, Record, array_of_two, cell_at};

/// Parses a board's size, checks it against the limits, and returns `[rows, cols]`.
#[wasm_bindgen]
pub fn checked_size(value: &JsValue) -> Result<Array, Thrown> {
    let size = values::size(value).map_err(|error| about("size", error))?;
    Ok(array_of_two(size.rows, size.cols))
}

/// `grid` is `{ file, image, files, isRows }`, or an array as `{ bytes, dtype, shape, from, to, hex, wrap }`.
pub(crate) fn read(grid: &Record, options: MazeOptions, limits: &Limits) -> Result<Maze, Error> {
    #[cfg(feature = "full")]
    if let Some(file) = grid.field::<Uint8Array>("file") {
        let options = options.exact_rows(grid.field::<JsValue>("isRows").is_some());
        let options = with_linked_files(&file.to_vec(), grid.field("files"), options)?;
        return read_file(&file.to_vec(), grid.field("image"), &options, limits);
    }
    let field = |name| grid.field::<JsValue>(name);
    let from = field("from").map(|from| values::cell(&from)).transpose();
    let to = field("to").map(|to| values::cells(&to)).transpose();
    let (from, to) = (from.map_err(|it| about("from", it))?, to.map_err(|it| about("to", it))?);
    let mut options = options.marks(from, to.unwrap_or_default());
    for name in ["hex", "wrap"] {
        options = field(name)
            .iter()
            .try_fold(options, |it, value| it.set(name, &values::text(value)?))?;
    }
    let GridArray { bytes, dtype, shape, strides } = GridArray::new(grid, limits)?;
    read_array(&bytes, &dtype, &shape, &strides, &options, limits)
}

/// A copy of an array of cells, in the form that [`read_array`] takes.
pub(crate) struct GridArray {
    pub(crate) bytes: Vec<u8>,
    pub(crate) dtype: String,
    pub(crate) shape: [usize; 2],
    pub(crate) strides: [isize; 2],
}

impl GridArray {
    /// From `{ bytes, dtype, shape }`.
    pub(crate) fn new(grid: &Record, limits: &Limits) -> Result<Self, Error> {
        let size = values::size(&grid.field("shape").unwrap_or_default())?;
        let dtype = values::text(&grid.field("dtype").unwrap_or_default())?;
        let bytes = grid.field::<Uint8Array>("bytes").unwrap_or_default();
        limits.start().require(bytes.length().into(), "reading this array")?;
        let (bytes, shape) = (bytes.to_vec(), [size.rows as usize, size.cols as usize]);
        let item = bytes.len() / size.cells();
        Ok(Self { bytes, dtype, shape, strides: [(shape[1] * item) as isize, item as isize] })
    }
}

/// `files` holds the bytes of the files that a level links to, by their paths or their names.
#[cfg(feature = "full")]
fn with_linked_files(
    file: &[u8],
    files: Option<Record>,
    mut options: MazeOptions,
) -> Result<MazeOptions, Error> {
    for path in gridways::format::linked_files(file, &options)? {
        let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
        let given = |key: &str| files.as_ref()?.get(&key.into()).dyn_into::<Uint8Array>().ok();
        let content = given(&path).or_else(|| given(name)).ok_or_else(|| {
            Error::missing(format!(
                "this level links to '{path}'; give that file's bytes in <<files>>, by its name"
            ))
        })?;
        options = options.linked_file(&path, &content.to_vec());
    }
    Ok(options)
}

/// `image` is the picture that a ROS map names.
#[cfg(feature = "full")]
fn read_file(
    file: &[u8],
    image: Option<Uint8Array>,
    options: &MazeOptions,
    limits: &Limits,
) -> Result<Maze, Error> {
    match (gridways::format::RosMap::detect(file, options)?, image) {
        (None, None) => gridways::format::read_maze(file, options, limits),
        (Some(map), Some(image)) => map.read(&image.to_vec(), options, limits),
        (Some(map), None) => Err(Error::missing(format!(
            "this ROS map's cells are in '{}'; give that file's bytes as <<image>>",
            map.image()
        ))),
        (None, Some(_)) => Err(Error::conflict("<<image>> is only for a ROS map; leave it out")),
    }
}

/// A copy of a kept maze, as an item of a list of grids.
#[wasm_bindgen]
pub struct MazeCopy(pub(crate) Maze);

type ReadMaze = Box<dyn Fn(usize, &Limits) -> Result<Maze, Error> + Sync>;

/// Many mazes, each of which is parsed only when it is needed.
pub(crate) struct MazeList {
    count: usize,
    read: ReadMaze,
    /// The notes on the mazes that have been read.
    pub(crate) notes: Mutex<Vec<Message>>,
}

impl MazeList {
    /// `grids` holds what [`read`] takes, and copies of kept mazes. With `is_one_file` its only item
    /// is a file, which may hold many mazes. This takes the options for reading out of `args`.
    pub(crate) fn new(
        grids: &Array,
        _is_one_file: bool,
        verb: &VerbSpec,
        args: &mut Args,
        _limits: &Limits,
    ) -> Result<Self, Error> {
        let body = BODY.peek(None, args)?;
        let walker = WALKER.is_in(args).then(|| args.clone());
        let for_reading = verb.reading_options().find(|spec| args.has(spec.name));
        let options = api::maze::reading(Some(verb), args, None)?;
        let list = |count, read| Ok(Self { count, read, notes: Mutex::default() });
        #[cfg(feature = "full")]
        if _is_one_file
            && let Some(file) = grids.get(0).unchecked_ref::<Record>().field::<Uint8Array>("file")
            && let Some(file) =
                gridways::format::MazeFile::detect(&file.to_vec(), &options, _limits)?
        {
            return list(file.count(), Box::new(move |at, limits| file.maze(at, limits)));
        }
        let items = Vec::from_iter(grids.iter().map(MazeCopy::try_from_js_value));
        let read_item = move |at: usize, limits: &Limits| match (&items[at], for_reading) {
            (Err(grid), _) => read(grid.unchecked_ref(), options.clone(), limits),
            (Ok(kept), None) => {
                let maze = body.into_iter().try_fold(kept.0.clone(), Maze::with_body)?;
                let own = maze.walker().clone();
                maze.with_walker(walker.iter().try_fold(own, |own, args| WALKER.peek(own, args))?)
            }
            (Ok(_), Some(spec)) => Err(Error::conflict(format!(
                "a Maze has its own rules; give <<{}>> where it is built",
                spec.name
            ))),
        };
        list(grids.length() as usize, Box::new(read_item))
    }
}

impl Mazes for MazeList {
    fn count(&self) -> usize {
        self.count
    }

    fn maze(&self, number: usize, limits: &Limits) -> Result<Maze, Error> {
        let maze = (self.read)(number, limits)?;
        lock(&self.notes).extend_from_slice(maze.notes());
        Ok(maze)
    }
}

/// `queries` is a file's bytes, or a `Float64Array` with four numbers for each query.
pub(crate) fn queries(queries: &JsValue, call: &Call) -> Result<QueryFile, Error> {
    #[cfg(feature = "full")]
    if let Some(file) = queries.dyn_ref::<Uint8Array>() {
        return gridways::format::read_queries(&file.to_vec(), &call.limits);
    }
    let numbers: &Float64Array = queries.unchecked_ref();
    call.require(u64::from(numbers.length() / 4), 0)?;
    let query = |(&[row, col, to_row, to_col], number): (&[f64; 4], u32)| {
        let query = || Ok(Query::new(cell_at([row, col])?, cell_at([to_row, to_col])?));
        query().map_err(|error: Error| error.in_file(format!("query {number}")))
    };
    let queries: Result<Vec<_>, _> =
        numbers.to_vec().as_chunks().0.iter().zip(1..).map(query).collect();
    Ok(queries?.into())
}
