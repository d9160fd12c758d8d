use crate::internal::SizeExt;
use crate::{Cell, Size};

/// A value for each cell of a board: labels, distances or counts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table<T> {
    size: Size,
    values: Vec<T>,
}

impl<T> Table<T> {
    /// Its rows and columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The value at `cell`, or `None` off the board.
    pub fn get(&self, cell: Cell) -> Option<&T> {
        self.size.contains(cell).then(|| &self.values[self.size.index(cell)])
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[T]> {
        self.values.chunks_exact(self.size.cols as usize)
    }

    /// All values in reading order.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// All values in reading order, without a copy.
    pub fn into_values(self) -> Vec<T> {
        self.values
    }
}

/// What the other gridways crates need of [`Table`], and users do not.
pub trait TableExt<T>: Sized {
    /// `values` holds one value for each cell, in reading order.
    fn new(size: Size, values: Vec<T>) -> Self;
}

impl<T> TableExt<T> for Table<T> {
    fn new(size: Size, values: Vec<T>) -> Self {
        assert_eq!(values.len(), size.cells());
        Self { size, values }
    }
}

#[cfg(feature = "serde")]
impl<T: serde::Serialize> serde::Serialize for Table<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.rows())
    }
}
