//! Cells, sizes, the bit-packed grid, and tables with a value for each cell.

mod bit_grid;
mod cell;
mod size;
mod table;
mod wrap;

pub use bit_grid::{Grid, GridExt};
pub use cell::Cell;
pub use size::{LAST, Size, SizeExt, cell_or_last};
pub use table::{Table, TableExt};
pub use wrap::Wrap;
