//! The recursive backtracker, with a stack of its own.

use gridways_core::Stop;
use gridways_core::internal::GridExt;

use super::rooms::{Rooms, towards};

/// Walks on to a random room that is still closed, and steps back where there is none.
pub(super) fn carve(rooms: &mut Rooms) -> Result<(), Stop> {
    let mut room = rooms.any_room();
    let mut stack = Vec::new();
    loop {
        rooms.tick()?;
        rooms.grid.set(room, true);
        let closed = rooms.ways(room, |way| !rooms.grid.is_open(towards(room, way, 2)));
        if let Some(way) = rooms.choose(closed) {
            room = rooms.open(room, way);
            stack.push(way);
        } else if let Some(way) = stack.pop() {
            room = towards(room, way ^ 1, 2);
        } else {
            return Ok(());
        }
    }
}
