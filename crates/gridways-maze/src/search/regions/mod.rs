//! Labelling the connected regions of a grid, by union-find over its runs of open cells.

mod forest;
mod kernel;
mod lookup;
mod paint;
mod runs;
mod seams;
mod strips;
#[cfg(test)]
mod tests;

pub(crate) use kernel::AnyKernel;
pub use lookup::RegionMap;
pub(crate) use paint::label_table;
pub(crate) use strips::Labelling;
