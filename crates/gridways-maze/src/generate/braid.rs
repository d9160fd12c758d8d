//! Braiding: turning dead ends into loops.

use gridways_core::{Cell, Stop};

use super::rooms::{Rooms, towards};

/// Opens a second wall of each dead end: into another dead end if there is one, which fixes both.
pub(super) fn open_dead_ends(rooms: &mut Rooms) -> Result<(), Stop> {
    for room in rooms.iter() {
        rooms.tick()?;
        let exits = |room: Cell| rooms.dirs(room, |dir| rooms.grid.is_open(towards(room, dir, 1)));
        if exits(room).count_ones() != 1 {
            continue;
        }
        let walls = rooms.dirs(room, |_| true) & !exits(room);
        let shared = walls & rooms.dirs(room, |dir| exits(towards(room, dir, 2)).count_ones() == 1);
        if let Some(dir) = rooms.choose(if shared != 0 { shared } else { walls }) {
            rooms.open(room, dir);
        }
    }
    Ok(())
}
