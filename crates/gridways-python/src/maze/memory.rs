//! Reading a NumPy array where it lies.

use gridways::format::{MazeOptions, read_array};
use gridways::maze::Maze;
use numpy::{PyArrayDescrMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::call::Call;
use crate::fault::Result;

pub(super) fn read(
    array: &Bound<'_, PyUntypedArray>,
    options: &MazeOptions,
    call: Call,
) -> Result<Maze> {
    let (shape, strides) = (array.shape().to_vec(), array.strides().to_vec());
    let dtype: String = array.dtype().getattr("str")?.extract()?;
    let bytes = span(array);
    call.run(|limits| read_array(bytes, &dtype, &shape, &strides, options, limits))
}

/// The memory from an array's lowest address to its highest. A safe view needs a contiguous array
/// of a known type, and the copy that makes one costs more than labelling its regions.
fn span<'a>(array: &'a Bound<'_, PyUntypedArray>) -> &'a [u8] {
    if array.is_empty() {
        return &[];
    }
    let axes = array.shape().iter().zip(array.strides());
    let reaches = axes.map(|(&count, &stride)| (count as isize - 1) * stride);
    let (low, high) =
        reaches.fold((0, 0), |(low, high), reach| (low + reach.min(0), high + reach.max(0)));
    let length = (high - low) as usize + array.dtype().itemsize();
    // SAFETY: every item lies in one allocation, at `data` plus an offset in `low..=high`, and the
    // reference that `array` holds keeps it there. As in NumPy's own loops, writing to an array
    // from one thread while another reads it is the caller's mistake.
    unsafe {
        let data = (*array.as_array_ptr()).fields.data.cast::<u8>();
        std::slice::from_raw_parts(data.offset(low), length)
    }
}
