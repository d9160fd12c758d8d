//! The nodes that every path from a start to a goal passes, in linear time.
//!
//! They all lie on any one path. That path is followed, and from each of its nodes a flood spreads
//! over the nodes that are off the path and not yet flooded. A node can be avoided exactly if a flood
//! from an earlier node has come back to the path beyond it, or has come to a goal.

use gridways_core::internal::{Budget, Halt, SizeExt};

use super::CHECK_INTERVAL;
use crate::graph::{Goals, Graph, Node};

/// The marks of the nodes that are not on the path. A node of the path has its position plus 1.
const UNSEEN: u32 = 0;
const FLOODED: u32 = u32::MAX;

/// `path` repeats no node, and only its last is a goal. The result leaves out its two ends.
pub(crate) fn chokepoints(
    graph: &impl Graph,
    path: &[Node],
    goals: Goals,
    budget: &Budget,
) -> Result<Vec<Node>, Halt> {
    let size = graph.size();
    budget.require(size.cells() as u64 * 12, "finding chokepoints")?;
    let mut marks = vec![UNSEEN; size.cells()];
    path.iter().zip(1..).for_each(|(&node, mark)| marks[size.index(node)] = mark);
    let (mut found, mut stack, mut farthest, mut flooded) = (Vec::new(), Vec::new(), 0, 0u64);
    for (&node, mark) in path[..path.len() - 1].iter().zip(1..) {
        if farthest == mark {
            found.push(node);
        }
        stack.push(node);
        while let Some(from) = stack.pop() {
            for step in graph.successors(from) {
                match &mut marks[size.index(step.node)] {
                    _ if graph.is_goal(step.node, &goals) => return Ok(found),
                    &mut FLOODED => {}
                    seen @ &mut UNSEEN => {
                        *seen = FLOODED;
                        stack.push(step.node);
                    }
                    &mut on_path => farthest = farthest.max(on_path),
                }
            }
            flooded += 1;
            if flooded.is_multiple_of(CHECK_INTERVAL) {
                budget.report("flooding", flooded, None)?;
            }
        }
    }
    Ok(found)
}
