//! Finding a tour, or proving that there is none.

mod blocks;
mod rotations;
mod theorems;

use gridways_core::internal::{Budget, Halt};
pub(super) use rotations::by_rotations;
pub(super) use theorems::by_theorem;

use super::instance::Instance;
use super::search::any_walk;
use crate::Point;
use crate::model::setup::Setup;

pub(crate) fn has_tour(setup: &Setup, budget: &Budget) -> Result<bool, Halt> {
    by_theorem(setup).map_or_else(|| Ok(find_tour(setup, budget)?.is_some()), Ok)
}

pub(crate) fn find_tour(setup: &Setup, budget: &Budget) -> Result<Option<Vec<Point>>, Halt> {
    if by_theorem(setup) == Some(false) {
        return Ok(None);
    }
    if let Some(tour) = blocks::knight_tour(setup, budget)? {
        return Ok(Some(tour));
    }
    let instance = Instance::new(setup, budget)?;
    Ok(any_walk(&instance, budget)?.map(|walk| instance.path(&walk)))
}
