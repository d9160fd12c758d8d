//! Where the landmarks go: evenly round the edge of the map's largest region.

use gridways_core::{Cell, Size, Stop};

use super::layout::{LANES, Layout, offset_of};
use crate::model::route;
use crate::search::landmark_table::rim_points;
use crate::search::regions::RegionMap;
use crate::slice::Slice;

/// A block and a lane.
pub(super) type Place = (usize, usize);

/// The state of the choice between slices.
#[derive(Default)]
pub(super) struct Placement {
    /// For each block that has been examined, a cell of its ring in the largest region, if it has one.
    candidates: Vec<(Cell, Place)>,
    examined: usize,
    /// The points that still need a landmark near them, once every block has been examined.
    points: Option<Vec<Cell>>,
    places: Vec<Place>,
}

impl Placement {
    /// The places in order round the map. There are none if no ring touches the largest region.
    pub(super) fn advance(
        &mut self,
        size: Size,
        regions: &RegionMap,
        slice: &Slice,
    ) -> Result<&[Place], Stop> {
        let layout = Layout::new(size);
        while self.examined < layout.blocks() {
            slice.check()?;
            let (block, largest) = (self.examined, regions.largest());
            let mut ring =
                (0..LANES).map(|lane| (layout.cell(block, offset_of(lane)), (block, lane)));
            let found = ring
                .find(|&(cell, _)| size.contains(cell) && Some(regions.region(cell)) == largest);
            self.candidates.extend(found);
            self.examined += 1;
            slice.spend(if found.is_some() { 1 } else { 4 });
        }
        let candidates = &self.candidates;
        let points =
            self.points.get_or_insert_with(|| rim_points(candidates.iter().map(|&(cell, _)| cell)));
        while let Some(&point) = points.last() {
            slice.check()?;
            let nearest =
                candidates.iter().min_by_key(|(cell, _)| route::squared_distance(*cell, point));
            self.places.extend(nearest.map(|&(_, place)| place));
            points.pop();
            slice.spend(1 + candidates.len() as u64 / 32);
        }
        Ok(&self.places)
    }
}
