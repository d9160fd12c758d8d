//! Building and repairing the overlay with lengths of one type `W`, while other threads query it.
//!
//! A table that is ready is *published* in a `OnceLock`, which queries read without a lock. The
//! others wait under a mutex. An edit has the maze to itself, and unpublishes the tables that it outdates.

use std::sync::{Mutex, OnceLock, PoisonError};

use gridways_core::internal::parallel;
use gridways_core::{Cell, Size, Stop};

use super::Regions;
use super::blocks::Blocks;
use super::landmarks::{Landmark, Sense};
use super::layout::{Layout, Ring};
use super::placement::Placement;
use super::query::Tables;
use super::weight::{Scale, Weight};
use crate::graph::Terrain;
use crate::search::landmark_table::COLUMNS;
use crate::slice::{Slice, WorkList};

#[derive(Default)]
pub(super) struct Preparation<W> {
    blocks: OnceLock<Blocks<W>>,
    landmarks: [OnceLock<Landmark<W>>; COLUMNS],
    state: Mutex<State<W>>,
}

#[derive(Default)]
enum State<W> {
    #[default]
    NotStarted,
    /// `W` is too narrow for the map's paths.
    Unsuitable,
    Started(Box<Unpublished<W>>),
}

struct Unpublished<W> {
    layout: Layout,
    blocks: Option<Blocks<W>>,
    /// The blocks that have to be built.
    outdated: WorkList,
    /// The blocks in which a path may have become shorter. The landmarks do not know of them yet.
    cheaper: WorkList,
    /// `None` once the landmarks have their places.
    placement: Option<Placement>,
    /// The landmarks that have to be measured or repaired, each with its number.
    landmarks: Vec<(usize, Landmark<W>)>,
    /// Set once the first landmark has shown that the map's paths fit `W`.
    is_wide_enough: bool,
}

impl<W: Weight> Preparation<W> {
    pub(super) fn bytes_for(size: Size) -> u64 {
        Self::bytes_of(Layout::new(size))
    }

    fn bytes_of(layout: Layout) -> u64 {
        layout.blocks() as u64
            * (Blocks::<W>::BYTES_PER_BLOCK + COLUMNS * size_of::<Ring<W>>()) as u64
    }

    #[inline]
    pub(super) fn bytes(&self) -> Option<u64> {
        self.blocks.get().map(|blocks| Self::bytes_of(blocks.layout))
    }

    #[inline]
    pub(super) fn tables(&self) -> Option<Tables<'_, W>> {
        self.blocks.get().map(|blocks| Tables { blocks, landmarks: &self.landmarks })
    }

    /// Works until everything is published, and then gives true. False if `W` is too narrow.
    pub(super) fn advance(
        &self,
        terrain: &Terrain,
        regions: Regions,
        max_bytes: u64,
        slice: &Slice,
    ) -> Result<bool, Stop> {
        // The caller holds the maze's lock for building. So `try_lock` fails only in a process
        // that was forked while another thread was building.
        let Ok(mut state) = self.state.try_lock() else { return Ok(false) };
        if let State::NotStarted = *state {
            let bytes = Self::bytes_for(terrain.size);
            if bytes > max_bytes || slice.budget.fits(bytes).is_err() {
                return Err(Stop::Memory);
            }
            *state = Scale::new(terrain).map_or(State::Unsuitable, |scale| {
                State::Started(Box::new(Unpublished::new(Layout::new(terrain.size), scale)))
            });
        }
        let State::Started(work) = &mut *state else { return Ok(false) };
        if let Some(blocks) = &mut work.blocks {
            blocks.build(terrain, &mut work.outdated, slice)?;
        }
        let cheaper = Vec::from_iter(std::iter::from_fn(|| work.cheaper.pop()));
        work.landmarks.iter_mut().for_each(|(_, landmark)| landmark.suspect(&cheaper));
        if !work.is_wide_enough && !work.check_width(terrain, regions, slice)? {
            *state = State::Unsuitable;
            return Ok(false);
        }
        let blocks = self
            .blocks
            .get_or_init(|| work.blocks.take().expect("the blocks are here or published"));
        let waiting = std::mem::take(&mut work.landmarks);
        let stops = parallel::map(slice.threads(), waiting, |(number, mut landmark)| {
            let reported =
                slice.report("measuring from landmarks", number as u64, Some(COLUMNS as u64));
            match reported.and_then(|()| landmark.measure(blocks, slice)) {
                Ok(()) => self.landmarks[number].set(landmark).ok().and(None),
                Err(stop) => Some((stop, (number, landmark))),
            }
        });
        let (stops, waiting): (Vec<Stop>, _) = stops.into_iter().flatten().unzip();
        work.landmarks = waiting;
        stops.first().map_or(Ok(true), |&stop| Err(stop))
    }

    #[inline]
    pub(super) fn follow_edit(&mut self, cell: Cell, is_cheaper: bool) {
        let state = self.state.get_mut().unwrap_or_else(PoisonError::into_inner);
        let State::Started(work) = state else { return };
        if work.blocks.is_none() {
            work.blocks = self.blocks.take();
        }
        if is_cheaper && work.cheaper.len() == 0 {
            let published = self.landmarks.iter_mut().enumerate();
            work.landmarks
                .extend(published.filter_map(|(number, slot)| Some((number, slot.take()?))));
        }
        for block in work.layout.blocks_at(cell) {
            work.outdated.add(block);
            if is_cheaper {
                work.cheaper.add(block);
            }
        }
    }

    pub(super) fn renew_landmarks(&mut self) {
        if let State::Started(work) = self.state.get_mut().unwrap_or_else(PoisonError::into_inner) {
            self.landmarks = Default::default();
            work.blocks = work.blocks.take().or_else(|| self.blocks.take());
            work.landmarks.clear();
            (work.placement, work.is_wide_enough) = (Some(Placement::default()), false);
        }
    }
}

impl<W: Weight> Unpublished<W> {
    fn new(layout: Layout, scale: Scale<W>) -> Self {
        Self {
            layout,
            blocks: Some(Blocks::new(layout, scale)),
            outdated: WorkList::full(layout.blocks()),
            cheaper: WorkList::empty(layout.blocks()),
            placement: Some(Placement::default()),
            landmarks: Vec::new(),
            is_wide_enough: false,
        }
    }

    /// Places the landmarks, measures the first, and returns whether `W` is wide enough. By the triangle
    /// inequality, no distance in that landmark's region exceeds about twice the greatest distance from
    /// the landmark.
    fn check_width(
        &mut self,
        terrain: &Terrain,
        regions: Regions,
        slice: &Slice,
    ) -> Result<bool, Stop> {
        if let Some(placement) = &mut self.placement
            && let Some(regions) = regions()?
        {
            let places = placement.advance(terrain.size, regions, slice)?;
            for (number, &place) in places.iter().enumerate() {
                // Where a step costs the same both ways, one landmark serves in both senses.
                let is_from = terrain.is_symmetric() || number % 2 == 0;
                let sense = if is_from { Sense::FromLandmark } else { Sense::ToLandmark };
                self.landmarks.push((number, Landmark::new(sense, place)));
            }
        }
        self.placement = None;
        if let Some(((_, first), blocks)) = self.landmarks.first_mut().zip(self.blocks.as_ref()) {
            first.measure(blocks, slice)?;
            if first.farthest + first.farthest >= blocks.scale.limit {
                return Ok(false);
            }
        }
        self.is_wide_enough = true;
        Ok(true)
    }
}
