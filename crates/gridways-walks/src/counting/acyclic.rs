//! Counting on a graph without cycles: the shortest walks, or the walks of any length.

use gridways_core::internal::{Budget, Checkpoint, ErrorExt, Halt, SizeExt};

use crate::algebra::Ring;
use crate::graph::arena::Arena;
use crate::graph::components::Components;
use crate::graph::move_graph::Graph;
use crate::graph::{bfs, infinite};
use crate::model::setup::Setup;
use crate::{Error, Steps, Stop};

pub(crate) struct Acyclic {
    pub(crate) arena: Arena,
    pub(crate) graph: Graph,
    order: Vec<u32>,
}

/// The arena for a question that gives no number of moves.
pub(crate) fn arena(setup: &Setup, budget: &Budget) -> Result<Arena, Halt> {
    if setup.steps == Steps::Fewest && !setup.has_target() && !setup.each {
        let message =
            "give <<steps>> for walks of that many moves, or <<to>> for the shortest ones";
        return Err(Error::invalid(message).into());
    }
    Ok(if !setup.is_infinite() {
        let mut arena = setup.arena(None, budget)?;
        if setup.steps == Steps::Fewest {
            keep_nearest_targets(&mut arena, budget)?;
        }
        arena
    } else if let Some(horizon) = infinite::horizon(setup, budget)? {
        setup.arena(Some(horizon), budget)?
    } else {
        Arena::without_walks()?
    })
}

/// Keeps only the nearest of several targets, since a shortest walk ends at one of those.
fn keep_nearest_targets(arena: &mut Arena, budget: &Budget) -> Result<(), Halt> {
    if arena.several_targets.is_some() {
        let (depths, size) = (bfs::depths(arena, None, None, budget)?, arena.size());
        let least = bfs::nearest_target(arena, &depths).map(|cell| depths[size.index(cell)]);
        let nearest = arena.targets().filter(|&cell| Some(depths[size.index(cell)]) == least);
        arena.several_targets = Some(nearest.collect());
    }
    Ok(())
}

impl Acyclic {
    pub(crate) fn new(setup: &Setup, arena: Arena, budget: &Budget) -> Result<Self, Halt> {
        let shortest = setup.steps == Steps::Fewest;
        let graph = if shortest {
            Graph::shortest(&arena, budget)
        } else {
            Graph::new(&arena, None, budget)
        }?;
        let components = Components::new(&graph, &[], budget)?;
        if let Some(node) = components.cyclic(&graph).next() {
            return Err(Error::conflict(format!(
                "there are infinitely many walks, since the piece can go round a cycle through \
                 {}; give <<steps>> a number, with <<at-most>> for all lengths up to it",
                arena.point(graph.cells[node])
            ))
            .into());
        }
        Ok(Self { arena, graph, order: components.order })
    }

    /// The number of walks that end at each node. Unless `keep_all` is set, a count is freed after
    /// its last use, and only those of the targets remain.
    pub(crate) fn counts<R: Ring>(
        &self,
        ring: &R,
        keep_all: bool,
        budget: &Budget,
    ) -> Result<Vec<R::Value>, Stop> {
        let graph = &self.graph;
        let mut bytes = graph.bytes() + 28 * graph.len() as u64;
        budget.fits(bytes)?;
        let mut uses = vec![u32::from(keep_all); graph.len()];
        let predecessors = (0..graph.len()).flat_map(|node| graph.predecessors(node));
        predecessors.chain(&graph.targets).for_each(|&node| uses[node as usize] += 1);
        let mut counts = vec![R::Value::default(); graph.len()];
        let mut checkpoint = Checkpoint::new(budget, "counting", Some(graph.len() as u64));
        for (done, node) in self.order.iter().map(|&node| node as usize).enumerate() {
            let mut count = ring.small(graph.is_start(node).into());
            for predecessor in
                graph.predecessors(node).iter().map(|&predecessor| predecessor as usize)
            {
                ring.add(&mut count, &counts[predecessor]);
                uses[predecessor] -= 1;
                if uses[predecessor] == 0 {
                    bytes -= 10 * R::words(&std::mem::take(&mut counts[predecessor])) as u64;
                }
            }
            bytes += 10 * R::words(&count) as u64;
            budget.fits(bytes)?;
            checkpoint.spend(graph.predecessors(node).len() * R::words(&count), done as u64)?;
            counts[node] = count;
        }
        Ok(counts)
    }
}
