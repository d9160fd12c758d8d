//! Hands a drawing to the renderer of its medium.

use gridways_core::internal::LimitsExt;

use super::{Drawing, Medium};
use crate::{Error, Limits};

impl Drawing<'_> {
    /// The bytes of the drawing. O(cells). A drawing that would pass the memory limit is refused,
    /// and a large one that runs out of time is an error with a [`stop`](Error::stop).
    pub fn render(&self, medium: Medium, limits: &Limits) -> Result<Vec<u8>, Error> {
        let budget = limits.start();
        match medium {
            Medium::Text => super::text::render(self, false, &budget).map(String::into_bytes),
            Medium::Ansi => super::text::render(self, true, &budget).map(String::into_bytes),
            Medium::Svg => super::svg::render(self, &budget).map(String::into_bytes),
            #[cfg(feature = "pictures")]
            Medium::Png => super::encode::png(&super::raster::render(self, &budget)?, &budget),
            #[cfg(feature = "pictures")]
            Medium::Gif if !self.touched.is_empty() => super::replay::gif(self, &budget),
            #[cfg(feature = "pictures")]
            Medium::Gif => super::encode::gif(&super::raster::render(self, &budget)?, &budget),
            #[cfg(not(feature = "pictures"))]
            _ => Err(medium.not_built()),
        }
    }
}
