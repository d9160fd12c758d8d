//! Reading a maze from a file or a NumPy array.

use std::sync::LazyLock;

use gridways::api::maze::{VERBS, reading};
use gridways::api::{BODY, VerbSpec, WALKER};
use gridways::format::{self, MazeOptions, RosMap, linked_files, read_array};
use gridways::{Limits, Size};
use gridways_core::internal::{LimitsExt, SizeExt};
use numpy::{PyArrayDescrMethods, PyReadonlyArray1, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::intern;
use pyo3::prelude::*;

use super::kept::{Maze, Pair};
use super::queries::Queries;
use crate::arguments::{Any, File};
use crate::call::{Call, Keywords, Signature};
use crate::fault::{Result, in_file};

/// The reader's options among `keywords`. `verb` names the one question that will be asked, whose
/// options may be among them too. It is `walks` for the board of a walk, and `None` for a maze that
/// is kept.
pub(super) fn options<'py>(
    keywords: &Keywords<'py>,
    verb: Option<&str>,
    queries: Option<&Queries>,
) -> Result<(MazeOptions, Call<'py>)> {
    static KEPT: LazyLock<Signature> = LazyLock::new(|| {
        Signature::new(
            VERBS[0].spec().reading_options().chain(BODY.group.specs).chain(WALKER.group.specs),
        )
    });
    static ASKED: LazyLock<Vec<(&str, &VerbSpec, Signature)>> = LazyLock::new(|| {
        let of_mazes = VERBS.iter().map(|verb| (verb.spec().name, verb.spec()));
        let signature = |it: &VerbSpec| Signature::new(it.options().chain(it.reading_options()));
        let verbs = of_mazes.chain([("walks", &gridways::api::walks::COUNT.spec)]);
        verbs.map(|(name, spec)| (name, spec, signature(spec))).collect()
    });
    let asked = ASKED.iter().find(|(name, ..)| Some(*name) == verb);
    let (mut args, call) = asked.map_or(&*KEPT, |it| &it.2).read(keywords)?;
    Ok((reading(asked.map(|it| it.1), &mut args, queries.map(|it| &it.file))?, call))
}

/// `source` is an array or a file. `open_linked` opens a file that it names, and is told whether that is a ROS
/// map's image.
/// `ends` are those that came with an array. `is_rows` says that the text was joined from a list.
#[pyfunction]
pub(crate) fn read_maze(
    source: &Any,
    keywords: &Keywords,
    verb: Option<&str>,
    queries: Option<&Queries>,
    open_linked: &Any,
    ends: Option<(Pair, Pair)>,
    is_rows: bool,
) -> Result<Maze> {
    let (options, call) = options(keywords, verb, queries)?;
    let mut options = match ends {
        Some((start, goal)) => options.marks(Some(start.into()), vec![goal.into()]),
        None => options.exact_rows(is_rows),
    };
    if let Ok(array) = source.cast::<PyUntypedArray>() {
        let copy = ArrayCopy::new(array, &call.limits)?;
        let (bytes, ArrayCopy { dtype, shape, strides, .. }) = (copy.bytes()?, &copy);
        return Ok(call
            .run(|limits| read_array(bytes, dtype, shape, strides, &options, limits))?
            .into());
    }
    let (mut bytes, mut name): File = source.extract()?;
    let map = RosMap::detect(&bytes, &options).map_err(in_file(name.as_deref()))?;
    if let Some(map) = &map {
        (bytes, name) = open_linked.call1((map.image(), true))?.extract()?;
    }
    for path in linked_files(&bytes, &options).map_err(in_file(name.as_deref()))? {
        let (content, _): File = open_linked.call1((&path, false))?.extract()?;
        options = options.linked_file(path, &content);
    }
    let read = |limits: &_| match map {
        Some(map) => map.read(&bytes, &options, limits),
        None => format::read_maze(&bytes, &options, limits),
    };
    Ok(call.run(|limits| read(limits).map_err(in_file(name.as_deref())))?.into())
}

/// A private copy of an array, since another thread may write to the array once the GIL is released.
pub(super) struct ArrayCopy<'py> {
    flat: PyReadonlyArray1<'py, u8>,
    pub(super) dtype: String,
    pub(super) shape: Vec<usize>,
    pub(super) strides: Vec<isize>,
}

impl<'py> ArrayCopy<'py> {
    pub(super) fn new(array: &Bound<'py, PyUntypedArray>, limits: &Limits) -> Result<Self> {
        if let &[rows, cols] = array.shape()
            && !array.is_empty()
        {
            Size::checked(rows as u64, cols as u64)?;
        }
        let (py, bytes) =
            (array.py(), (array.len() as u64).saturating_mul(array.dtype().itemsize() as u64));
        limits.start().require(bytes, "reading this array")?;
        // "A" keeps the order in memory, so that nothing is transposed.
        let order = (intern!(py, "A"),);
        let copy = array.call_method1(intern!(py, "copy"), order)?;
        let copy = copy.cast_into::<PyUntypedArray>().map_err(PyErr::from)?;
        let flat = copy.call_method1(intern!(py, "ravel"), order)?;
        Ok(Self {
            flat: flat.call_method1(intern!(py, "view"), (numpy::dtype::<u8>(py),))?.extract()?,
            dtype: copy.dtype().getattr(intern!(py, "str"))?.extract()?,
            shape: copy.shape().to_vec(),
            strides: copy.strides().to_vec(),
        })
    }

    pub(super) fn bytes(&self) -> PyResult<&[u8]> {
        Ok(self.flat.as_slice()?)
    }
}
