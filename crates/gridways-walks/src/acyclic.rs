//! Counting walks of every length on a graph without cycles: the shortest ones, or `--steps any`.

use super::algebra::Ring;
use super::components::Components;
use super::effort::Pace;
use super::field::Field;
use super::graph::Graph;
use super::setup::Setup;
use super::{Steps, plane};
use crate::{Error, Stop};
use gridways_core::internal::{Budget, ErrorExt, Halt};

pub(super) struct Acyclic {
    pub(super) field: Field,
    pub(super) graph: Graph,
    order: Vec<u32>,
}

/// The part of the board that matters to a question that gives no number of moves.
pub(super) fn field(setup: &Setup, budget: &Budget) -> Result<Field, Halt> {
    if setup.steps == Steps::Fewest && (setup.at_most || setup.to.is_none() && !setup.each) {
        return Err(Error::invalid(if setup.at_most {
            "--at-most needs a number of moves; give --steps, such as 10"
        } else {
            "give --steps for walks of that many moves, or --to CELL for the shortest ones"
        })
        .into());
    }
    Ok(if !setup.is_infinite() {
        setup.field(None, budget)?
    } else if let Some(horizon) = plane::horizon(setup, budget)? {
        setup.field(Some(horizon), budget)?
    } else {
        Field::nowhere()?
    })
}

impl Acyclic {
    pub(super) fn new(setup: &Setup, field: Field, budget: &Budget) -> Result<Self, Halt> {
        let shortest = setup.steps == Steps::Fewest;
        let graph = if shortest {
            Graph::shortest(&field, budget)
        } else {
            Graph::new(&field, None, budget)
        }?;
        let components = Components::new(&graph, &[], budget)?;
        if let Some(node) = components.cyclic(&graph).next() {
            return Err(Error::invalid(format!(
                "there are infinitely many walks, since the piece can go round a cycle through \
                 {}; give --steps a number, with --at-most for all lengths up to it",
                field.point(graph.cells[node])
            ))
            .into());
        }
        Ok(Self { field, graph, order: components.order })
    }

    /// The walks that end at each node. Unless `keep_all`, only the targets' counts are kept.
    pub(super) fn counts<R: Ring>(
        &self,
        ring: &R,
        keep_all: bool,
        budget: &Budget,
    ) -> Result<Vec<R::Value>, Stop> {
        let graph = &self.graph;
        let mut bytes = graph.bytes() + 28 * graph.len() as u64;
        budget.fits(bytes)?;
        let mut uses = vec![u32::from(keep_all); graph.len()];
        let sources = (0..graph.len()).flat_map(|node| graph.sources(node));
        sources.chain(&graph.ends).for_each(|&node| uses[node as usize] += 1);
        let mut counts = vec![R::Value::default(); graph.len()];
        let mut pace = Pace::new(budget, "counting", Some(graph.len() as u64));
        for (done, node) in self.order.iter().map(|&node| node as usize).enumerate() {
            let mut count = ring.small(graph.is_start(node).into());
            for source in graph.sources(node).iter().map(|&source| source as usize) {
                ring.add(&mut count, &counts[source]);
                uses[source] -= 1;
                if uses[source] == 0 {
                    bytes -= 10 * R::words(&std::mem::take(&mut counts[source])) as u64;
                }
            }
            bytes += 10 * R::words(&count) as u64;
            budget.fits(bytes)?;
            pace.spend(graph.sources(node).len() * R::words(&count), done as u64)?;
            counts[node] = count;
        }
        Ok(counts)
    }
}
