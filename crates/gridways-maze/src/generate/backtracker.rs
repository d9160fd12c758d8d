//! The recursive backtracker (randomised depth-first search), with an explicit stack.

use gridways_core::Stop;
use gridways_core::internal::GridExt;

use super::rooms::{Rooms, towards};

/// Carves into a random unvisited neighbour of the current room, and backtracks when there is none.
pub(super) fn carve(rooms: &mut Rooms) -> Result<(), Stop> {
    let mut room = rooms.any_room();
    let mut stack = Vec::new();
    loop {
        rooms.tick()?;
        rooms.grid.set(room, true);
        let closed = rooms.dirs(room, |dir| !rooms.grid.is_open(towards(room, dir, 2)));
        if let Some(dir) = rooms.choose(closed) {
            room = rooms.open(room, dir);
            stack.push(dir);
        } else if let Some(dir) = stack.pop() {
            room = towards(room, dir ^ 1, 2);
        } else {
            return Ok(());
        }
    }
}
