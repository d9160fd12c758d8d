//! The strongly connected components of any graph of cells (Kosaraju and Sharir, 1981).
//!
//! Two cells are in one component if each can reach the other. A depth-first search lists the cells
//! in the order in which it finishes them. Flooding against the steps, from the last of those to the
//! first, then fills one component at a time.

use gridways_core::Cell;
use gridways_core::internal::SizeExt;

use crate::graph::{Graph, Snapshot};
use crate::slice::Meter;

/// Marks an entry of the stack whose cell has had all its successors searched.
const FINISHED: u32 = 1 << 31;

pub(crate) struct Components {
    /// For each cell, 0 for a wall, or its component. They are numbered from 1 in the reading order
    /// of their first cells.
    pub(crate) labels: Vec<u32>,
    pub(crate) sizes: Vec<u32>,
}

impl Components {
    /// What finding them takes at most, on a map with no knight's steps and few links.
    pub(crate) const BYTES_PER_CELL: u64 = 32;

    pub(crate) async fn find(snapshot: Snapshot, mut meter: Meter) -> Option<Self> {
        let (graph, grid) = (snapshot.graph(), &snapshot.map.grid);
        let size = graph.size();
        meter.reserve(Self::BYTES_PER_CELL * size.cells() as u64).await;
        let (mut labels, mut order, mut stack) = (vec![0; size.cells()], Vec::new(), Vec::new());
        // Where every step goes both ways, any order will do.
        let is_directed = snapshot.map.rules().is_directed();
        for first in 0..size.cells() as u32 {
            stack.extend(grid.is_open(size.cell(first as usize)).then_some(first));
            while let Some(entry) = stack.pop() {
                if entry & FINISHED != 0 || !is_directed {
                    order.push(entry & !FINISHED);
                } else if std::mem::replace(&mut labels[entry as usize], 1) == 0 {
                    stack.push(entry | FINISHED);
                    let next = graph
                        .successors(size.cell(entry as usize))
                        .map(|step| size.index(step.node));
                    stack
                        .extend(next.filter(|&index| labels[index] == 0).map(|index| index as u32));
                    meter.work(1).await;
                }
            }
            meter.work(usize::from(first % 16 == 0)).await;
        }
        labels.fill(0);
        let (backwards, mut count) = (graph.reversed(), 0);
        for &first in order.iter().rev() {
            if labels[first as usize] == 0 {
                count += 1;
                labels[first as usize] = count;
                stack.push(first);
            }
            while let Some(index) = stack.pop() {
                for before in backwards
                    .successors(size.cell(index as usize))
                    .map(|step| size.index(step.node))
                {
                    if labels[before] == 0 {
                        labels[before] = count;
                        stack.push(before as u32);
                    }
                }
                meter.work(1).await;
            }
        }
        let (mut numbers, mut sizes) = (vec![0; count as usize + 1], Vec::new());
        for some in labels.chunks_mut(4096) {
            for label in some.iter_mut().filter(|label| **label != 0) {
                let number = &mut numbers[*label as usize];
                if *number == 0 {
                    sizes.push(0);
                    *number = sizes.len() as u32;
                }
                *label = *number;
                sizes[*number as usize - 1] += 1;
            }
            meter.work(128).await;
        }
        Some(Self { labels, sizes })
    }

    /// Whether two open cells of a map with so many `cols` can reach each other.
    pub(crate) fn joins(&self, cols: u32, one: Cell, other: Cell) -> bool {
        let label = |cell: Cell| self.labels[cell.row as usize * cols as usize + cell.col as usize];
        label(one) == label(other)
    }
}
