//! Cells, sizes, the bit-packed grid, and tables with a value for each cell.

mod bits;
mod cell;
mod size;
mod table;

pub use bits::Grid;
pub use cell::Cell;
pub use size::Size;
pub use table::Table;
