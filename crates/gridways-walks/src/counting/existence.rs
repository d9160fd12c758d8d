//! Decides whether a walk of a given length exists, without counting.

use gridways_core::internal::{Budget, Halt};

use super::riders;
use crate::graph::move_graph::Graph;
use crate::graph::{exact_length, infinite};
use crate::model::setup::Setup;

/// Whether some walk has exactly `steps` moves.
pub(crate) fn has_walk_of_length(setup: &Setup, steps: u64, budget: &Budget) -> Result<bool, Halt> {
    let on_graph = |steps| {
        let arena = setup.counting_arena(Some(steps), budget)?;
        if let Some(answer) = riders::exists(&arena, steps, budget)? {
            return Ok(answer);
        }
        Ok(exact_length::exists(&Graph::new(&arena, Some(steps), budget)?, steps, budget)?)
    };
    if setup.is_infinite() && !setup.is_translation_invariant() {
        infinite::reaches_exactly(setup, steps, budget, on_graph)
    } else {
        on_graph(steps)
    }
}
