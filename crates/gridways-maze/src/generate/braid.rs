//! Braiding: loops in place of dead ends.

use gridways_core::{Cell, Stop};

use super::rooms::{Rooms, towards};

/// Opens a second wall of each dead end: into another dead end if there is one, which fixes both.
pub(super) fn open_dead_ends(rooms: &mut Rooms) -> Result<(), Stop> {
    for room in rooms.iter() {
        rooms.tick()?;
        let exits = |room: Cell| rooms.ways(room, |way| rooms.grid.is_open(towards(room, way, 1)));
        if exits(room).count_ones() != 1 {
            continue;
        }
        let walls = rooms.ways(room, |_| true) & !exits(room);
        let shared = walls & rooms.ways(room, |way| exits(towards(room, way, 2)).count_ones() == 1);
        if let Some(way) = rooms.choose(if shared != 0 { shared } else { walls }) {
            rooms.open(room, way);
        }
    }
    Ok(())
}
