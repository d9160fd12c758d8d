//! How the tiles are dealt into groups, each of which gets a table.

use super::key::Key;
use super::space::members;
use super::{Symmetry, TableSet};
use crate::{Cell, Size};

/// The home cells of each group.
pub(super) fn groups(key: Key) -> Vec<u32> {
    let mut owners = drawn(key).unwrap_or_else(|| banded(key.size, group_size(key)));
    // Layouts have the blank in the corner. Sliding it home keeps the groups compact.
    let Cell { row, col } = key.size.cell(key.blank);
    let along = (0..=col).map(|col| Cell::new(0, col));
    let down = (1..=row).map(|row| Cell::new(row, col));
    let way: Vec<usize> = along.chain(down).map(|cell| key.size.index(cell)).collect();
    way.windows(2).for_each(|step| owners.swap(step[0], step[1]));

    let cells_of = |group| {
        let places = (0..owners.len()).filter(|&place| owners[place] == group);
        places.fold(0, |cells, place| cells | 1 << place)
    };
    (b'a'..).map(cells_of).take_while(|&cells| cells != 0).collect()
}

/// A symmetry that keeps the goal but cuts across the groups, for a second opinion from them.
pub(super) fn reflection(key: Key, groups: &[u32]) -> Option<Symmetry> {
    Symmetry::all(key.size).find(|turn| {
        let image = |cells| members(cells).fold(0, |image, place| image | 1 << turn.place(place));
        turn.size() == key.size
            && turn.place(key.blank) == key.blank
            && groups.iter().any(|&cells| !groups.contains(&image(cells)))
    })
}

/// Layouts for the two classic boards. The large ones are Korf and Felner's (2002).
fn drawn(key: Key) -> Option<Vec<u8>> {
    let rows = match (key.size.rows, key.size.cols, key.set) {
        (4, 4, TableSet::Small) => ".aaa/bbcc/bbcc/bbcc",
        (4, 4, TableSet::Large) => ".aaa/aaaa/bbbb/bbbb",
        (5, 5, TableSet::Small) => ".aabb/aabbb/cccdd/cceed/eeedd",
        (5, 5, TableSet::Large) => ".aabb/aaabb/ccabb/ccddd/ccddd",
        _ => return None,
    };
    Some(rows.bytes().filter(|&letter| letter != b'/').collect())
}

/// The most tiles in a group that keeps the build near a second, or for large tables a minute.
fn group_size(key: Key) -> usize {
    match (key.set, key.size.cells()) {
        (_, ..=9) | (TableSet::Large, ..=16) => 8,
        (TableSet::Small, 10 | 19..=25) => 5,
        (TableSet::Small, 26..) => 4,
        (TableSet::Large, ..=20) => 7,
        _ => 6,
    }
}

/// Snakes through bands two or three columns wide, and cuts groups from the far end.
fn banded(size: Size, group_size: usize) -> Vec<u8> {
    let split = if size.cols < 4 { size.cols } else { 2 };
    let mut cells: Vec<Cell> = size.iter().skip(1).collect();
    cells.sort_by_key(|cell| if cell.col < split { cell.row } else { 2 * size.rows - cell.row });
    let mut owners = vec![b'.'; size.cells()];
    for (group, letter) in cells.rchunks(group_size).zip(b'a'..) {
        group.iter().for_each(|&cell| owners[size.index(cell)] = letter);
    }
    owners
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_tile_is_in_one_group_of_at_most_eight() {
        for key in Key::all() {
            let groups = groups(key);
            let mut tiles: Vec<_> = groups.iter().flat_map(|&cells| members(cells)).collect();
            tiles.sort_unstable();
            assert!(tiles.into_iter().eq((0..key.size.cells()).filter(|&at| at != key.blank)));
            assert!(groups.len() <= 8 && groups.iter().all(|cells| cells.count_ones() <= 8));
        }
    }
}
