//! An overlay graph with landmarks, for maps on which a path may turn at nearly any cell: terrain,
//! and scattered obstacles.
//!
//! The map is cut into blocks along every 16th row and column. Each block stores the shortest paths within it between
//! the cells of its edge, as in customisable route planning (Delling and others, 2011). A query
//! crosses a block with a few vector additions, and landmarks steer it. An edit outdates only the
//! blocks that hold the cell, so one structure serves fixed maps and changing ones.

mod blocks;
mod heuristic;
mod landmarks;
mod layout;
mod placement;
mod preparation;
mod query;
mod ring;
mod steps;
mod weight;

use gridways_core::{Cell, Size, Stop};

use self::layout::{Layout, SIDE};
use self::preparation::Preparation;
pub(crate) use self::query::{Ending, Query};
use crate::graph::Terrain;
use crate::model::Map;
use crate::search::regions::RegionMap;
use crate::slice::Slice;

/// Its lengths have 32, 64 or 128 bits. Only the narrowest type that suits the map is used.
#[derive(Default)]
pub(crate) struct Overlay {
    narrow: Preparation<u32>,
    wide: Preparation<u64>,
    widest: Preparation<u128>,
}

/// One thread's memory for queries.
#[derive(Default)]
pub(crate) struct Scratch {
    narrow: query::Scratch<u32>,
    wide: query::Scratch<u64>,
    widest: query::Scratch<u128>,
}

/// Gives the map's regions, or `None` if they do not fit in memory. It may use up the slice.
pub(crate) type Regions<'a> = &'a dyn Fn() -> Result<Option<&'a RegionMap>, Stop>;

impl Overlay {
    /// Whether a map of this size can have one. On a long strip of under four rows or columns,
    /// nearly all of each block would lie off the map.
    fn fits(size: Size) -> bool {
        Layout::new(size).blocks() * SIDE * SIDE <= 4 * size.cells() + (1 << 16)
    }

    /// Whether `map` can have one: each of its steps leads to one of the eight neighbours, and costs
    /// what a step between squares does.
    pub(crate) fn suits(map: &Map) -> bool {
        map.stays_in_regions()
            && !map.has_rounded_steps()
            && !map.has_states()
            && Self::fits(map.grid.size())
    }

    /// The memory that it takes on a map of this size with whole costs. Other costs may take more.
    pub(crate) fn least_bytes(size: Size) -> u64 {
        if Self::fits(size) { Preparation::<u32>::bytes_for(size) } else { 0 }
    }

    /// The memory that it holds, if it can answer queries.
    pub(crate) fn bytes(&self) -> Option<u64> {
        self.narrow.bytes().or_else(|| self.wide.bytes()).or_else(|| self.widest.bytes())
    }

    /// Whether it can answer queries. It may still lack some of its landmarks.
    #[inline]
    pub(crate) fn is_usable(&self) -> bool {
        self.bytes().is_some()
    }

    /// Builds and repairs until nothing is left to do. It is usable afterwards, unless the costs
    /// suit no type of length. Stops with [`Stop::Memory`] if it would take over `max_bytes`.
    pub(crate) fn advance(
        &self,
        terrain: &Terrain,
        regions: Regions,
        max_bytes: u64,
        slice: &Slice,
    ) -> Result<(), Stop> {
        let _is_suitable = self.narrow.advance(terrain, regions, max_bytes, slice)?
            || self.wide.advance(terrain, regions, max_bytes, slice)?
            || self.widest.advance(terrain, regions, max_bytes, slice)?;
        Ok(())
    }

    /// Records that `cell` has changed. O(1).
    #[inline]
    pub(crate) fn follow_edit(&mut self, cell: Cell, is_cheaper: bool) {
        self.narrow.follow_edit(cell, is_cheaper);
        self.wide.follow_edit(cell, is_cheaper);
        self.widest.follow_edit(cell, is_cheaper);
    }

    /// Drops the landmarks, so that `advance` places and measures them again. Raising costs leaves their bounds true but
    /// weak, and so does closing the region that they are in.
    pub(crate) fn renew_landmarks(&mut self) {
        self.narrow.renew_landmarks();
        self.wide.renew_landmarks();
        self.widest.renew_landmarks();
    }

    /// Runs a query, and leaves its path in `route`. It gives up unless the overlay is usable.
    pub(crate) fn search(
        &self,
        query: &Query,
        scratch: &mut Scratch,
        route: &mut Vec<Cell>,
    ) -> Result<Ending, Stop> {
        if let Some(tables) = self.narrow.tables() {
            query::search(query, tables, &mut scratch.narrow, route)
        } else if let Some(tables) = self.wide.tables() {
            query::search(query, tables, &mut scratch.wide, route)
        } else if let Some(tables) = self.widest.tables() {
            query::search(query, tables, &mut scratch.widest, route)
        } else {
            Ok(Ending::GaveUp)
        }
    }
}
