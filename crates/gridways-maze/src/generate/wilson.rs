//! Wilson's algorithm (1996): a spanning tree drawn uniformly, by loop-erased random walks.

use gridways_core::internal::{GridExt, SizeExt};
use gridways_core::{Cell, Stop};

use super::rooms::{Rooms, towards};

/// From each unvisited room, walks at random until it meets the maze, then carves that walk without
/// its loops. Recording only the last exit from each room erases the loops.
pub(super) fn carve(rooms: &mut Rooms) -> Result<(), Stop> {
    let count = rooms.count;
    let index = |room: Cell| count.index(Cell::new(room.row / 2, room.col / 2));
    let mut last_exits = vec![0; count.cells()];
    let root = rooms.any_room();
    rooms.grid.set(root, true);
    for first in rooms.iter() {
        let mut room = first;
        while !rooms.grid.is_open(room)
            && let Some(dir) = rooms.choose(rooms.dirs(room, |_| true))
        {
            rooms.tick()?;
            last_exits[index(room)] = dir;
            room = towards(room, dir, 2);
        }
        room = first;
        while !rooms.grid.is_open(room) {
            room = rooms.open(room, last_exits[index(room)]);
        }
    }
    Ok(())
}
