//! A map with what is needed to search it, owned by a preparation that outlasts one call.

use super::cost_range::CostRange;
use super::padded_grid::PaddedGrid;
use super::shaped::Shaped;
use super::terrain::Terrain;
use crate::model::Map;

pub(crate) struct Snapshot {
    pub(crate) map: Map,
    open: PaddedGrid,
    range: CostRange,
}

impl Snapshot {
    pub(crate) fn of(terrain: &Terrain) -> Self {
        Self { map: terrain.map.clone(), open: terrain.open.clone(), range: terrain.range }
    }

    /// The graph of its cells, with lengths in floats.
    pub(crate) fn graph(&self) -> Shaped<'_, f64> {
        Shaped::new(Terrain::new(&self.map, &self.open, self.range))
    }
}
