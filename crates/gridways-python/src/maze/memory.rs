//! Reading a NumPy array.

use gridways::Size;
use gridways::format::{MazeOptions, read_array};
use gridways::maze::Maze;
use gridways_core::internal::{LimitsExt, SizeExt};
use numpy::{PyArrayDescrMethods, PyReadonlyArray1, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::call::Call;
use crate::fault::Result;

/// It reads a copy that nobody else holds, since another thread may write to the array meanwhile.
pub(super) fn read(
    array: &Bound<'_, PyUntypedArray>,
    options: &MazeOptions,
    call: Call,
) -> Result<Maze> {
    if let &[rows, cols] = array.shape()
        && !array.is_empty()
    {
        Size::checked(rows as u64, cols as u64)?;
    }
    let bytes = (array.len() as u64).saturating_mul(array.dtype().itemsize() as u64);
    call.limits.start().require(bytes, "reading this array")?;
    // "A" keeps the order in memory, so that nothing is transposed.
    let copy =
        array.call_method1("copy", ("A",))?.cast_into::<PyUntypedArray>().map_err(PyErr::from)?;
    let (shape, strides) = (copy.shape().to_vec(), copy.strides().to_vec());
    let dtype: String = copy.dtype().getattr("str")?.extract()?;
    let flat = copy.call_method1("ravel", ("A",))?.call_method1("view", ("u1",))?;
    let flat: PyReadonlyArray1<u8> = flat.extract()?;
    let bytes = flat.as_slice().map_err(PyErr::from)?;
    call.run(|limits| read_array(bytes, &dtype, &shape, &strides, options, limits))
}
