//! Wilson's algorithm (1996): a spanning tree drawn uniformly, by loop-erased random walks.

use gridways_core::internal::{GridExt, SizeExt};
use gridways_core::{Cell, Stop};

use super::rooms::{Rooms, towards};

/// From each closed room, walks at random until the maze is met, then opens the walk without its
/// loops. Keeping only the last way out of each room is what erases them.
pub(super) fn carve(rooms: &mut Rooms) -> Result<(), Stop> {
    let count = rooms.count;
    let index = |room: Cell| count.index(Cell::new(room.row / 2, room.col / 2));
    let mut last_ways = vec![0; count.cells()];
    let root = rooms.any_room();
    rooms.grid.set(root, true);
    for first in rooms.iter() {
        let mut room = first;
        while !rooms.grid.is_open(room)
            && let Some(way) = rooms.choose(rooms.ways(room, |_| true))
        {
            rooms.tick()?;
            last_ways[index(room)] = way;
            room = towards(room, way, 2);
        }
        room = first;
        while !rooms.grid.is_open(room) {
            room = rooms.open(room, last_ways[index(room)]);
        }
    }
    Ok(())
}
