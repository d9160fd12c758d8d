//! The table behind [`Costs`](super::Costs).

use std::sync::OnceLock;

/// A number for each cell, in reading order.
#[derive(Clone, Debug)]
pub(super) enum Stored {
    /// Whole units of cost, or the bits of 64-bit floats.
    Wide(Vec<u64>),
    /// A raster's 32-bit floats, and a copy in the form of `Wide` that is made when a search first needs
    /// it. A distance field reads the floats directly, so a large raster takes only half the memory.
    Narrow(Vec<f32>, OnceLock<Vec<u64>>),
}

fn widen(float: f32) -> u64 {
    f64::from(float).to_bits()
}

impl Stored {
    #[inline]
    pub(super) fn get(&self, index: usize) -> u64 {
        match self {
            Self::Wide(units) => units[index],
            Self::Narrow(floats, _) => widen(floats[index]),
        }
    }

    #[inline]
    pub(super) fn all(&self) -> &[u64] {
        match self {
            Self::Wide(units) => units,
            // No thread waits for another, since a process that is forked meanwhile would wait for ever.
            Self::Narrow(floats, wide) => wide.get().unwrap_or_else(|| {
                let made = floats.iter().copied().map(widen).collect();
                wide.get_or_init(|| made)
            }),
        }
    }

    #[inline]
    pub(super) fn to_mut(&mut self) -> &mut [u64] {
        if let Self::Narrow(floats, wide) = self {
            *self = Self::Wide(
                wide.take().unwrap_or_else(|| floats.iter().copied().map(widen).collect()),
            );
        }
        match self {
            Self::Wide(units) => units,
            Self::Narrow(..) => unreachable!("it has just been widened"),
        }
    }
}
