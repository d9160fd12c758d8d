//! Draws boards and answers as text, SVG, PNG or GIF.

mod checkpoint;
mod colour;
mod drawing;
#[cfg(feature = "pictures")]
mod encode;
#[cfg(feature = "pictures")]
mod font;
mod hexagons;
mod layout;
mod medium;
#[cfg(feature = "pictures")]
mod raster;
mod render;
#[cfg(feature = "pictures")]
mod replay;
mod sets;
mod signs;
mod svg;
#[cfg(test)]
mod tests;
mod text;
mod tiles;
mod walks;

#[cfg(feature = "pictures")]
pub(crate) use colour::Colour;
pub use drawing::Drawing;
pub use medium::Medium;
pub use tiles::TilesDrawing;
pub use walks::WalksDrawing;
