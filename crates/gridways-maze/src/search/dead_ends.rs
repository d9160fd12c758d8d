//! The dead ends of a maze, as a forest.
//!
//! Cells with only one exit are removed ("peeled") again and again until none is left. Each points
//! to the neighbour that was its exit, which makes trees. Between two cells of one tree only one
//! path repeats no cell, and climbing from both cells finds it with no search. A maze without loops
//! is all one tree.

use gridways_core::internal::SizeExt;
use gridways_core::{Cell, Size};

use crate::graph::{PaddedGrid, Successors};
use crate::model::Moves;
use crate::model::direction::{self, START};
use crate::slice::Meter;

/// The link of a cell that was not peeled, or was the last of its tree.
const ROOT: u32 = u32::MAX;

pub(crate) struct DeadEnds {
    /// For each cell, its place in the order of peeling times 8, plus the direction of its parent.
    /// A parent is peeled after its children.
    links: Vec<u32>,
    size: Size,
}

impl DeadEnds {
    /// `None` unless most open cells are in dead ends.
    pub(crate) async fn build(
        size: Size,
        open: PaddedGrid,
        moves: Moves,
        mut meter: Meter,
    ) -> Option<Self> {
        if size.cells() >= 1 << 29 {
            return None;
        }
        meter.reserve(5 * size.cells() as u64).await;
        let (mut exits, mut links) =
            (Vec::with_capacity(size.cells()), Vec::with_capacity(size.cells()));
        let (steps, mut linked, mut peeled) = (Successors::of(moves), 0, 0);
        for row in 0..size.rows {
            let places = (open.place(Cell::new(row, 0))..).take(size.cols as usize);
            exits.extend(
                places.map(
                    |place| {
                        if open.get(place) { steps.legal(open.around(place)) } else { 0 }
                    },
                ),
            );
            linked += exits[links.len()..].iter().filter(|&&exits| exits != 0).count();
            links.resize(exits.len(), ROOT);
            meter.work(1 + size.cols as usize / 8).await;
        }
        let offsets = direction::offsets(size.cols as usize);
        for mut index in 0..size.cells() {
            if index % 1024 == 0 {
                meter.work(32).await;
            }
            while exits[index].is_power_of_two() {
                let dir = std::mem::take(&mut exits[index]).trailing_zeros();
                links[index] = peeled * 8 + dir;
                peeled += 1;
                index = index.wrapping_add_signed(offsets[dir as usize]);
                exits[index] &= !(1 << direction::opposite(dir as usize));
                if peeled % 1024 == 0 {
                    meter.work(128).await;
                }
            }
        }
        (2 * peeled as usize > linked).then_some(Self { links, size })
    }

    /// Whether the two cells are in one tree. If so, `route` is the path between them.
    pub(crate) fn route(
        &self,
        start: Cell,
        goal: Cell,
        route: &mut Vec<Cell>,
        rest: &mut Vec<Cell>,
    ) -> bool {
        route.clear();
        rest.clear();
        let (mut ahead, mut behind) = (self.climber(start), self.climber(goal));
        while ahead.cell != behind.cell {
            if ahead.link < behind.link {
                self.climb(&mut ahead, route);
            } else if behind.link != ROOT {
                self.climb(&mut behind, rest);
            } else {
                return false;
            }
        }
        route.push(ahead.cell);
        route.extend(rest.iter().rev());
        true
    }

    fn climber(&self, cell: Cell) -> Climber {
        Climber { cell, link: self.links[self.size.index(cell)], heading: START }
    }

    /// Takes one step towards the root. If the heading changes, adds the cell that it leaves to
    /// `turns`.
    #[inline(always)]
    fn climb(&self, climber: &mut Climber, turns: &mut Vec<Cell>) {
        let (dir, listed) = (climber.link as usize % 8, turns.len());
        turns.push(climber.cell);
        turns.truncate(listed + usize::from(dir != climber.heading));
        *climber =
            Climber { heading: dir, ..self.climber(direction::advance(climber.cell, dir, 1)) };
    }
}

struct Climber {
    cell: Cell,
    link: u32,
    heading: usize,
}
