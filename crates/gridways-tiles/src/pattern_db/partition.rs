//! How the tiles are partitioned into groups, each of which gets a table.
//!
//! The distances of disjoint groups may be added. A *view* is one partition, applied to the board
//! or to its reflection, and gives one such sum. The estimate is the greatest sum over all views.

use gridways_core::internal::SizeExt;

use super::key::Key;
use super::ranking::members;
use super::{Symmetry, TableSet};
use crate::{Cell, Size};

/// Partitions of 5x5 into groups of six. The first three are from Clausecker's catalogue, and share
/// groups so that they need only ten tables. The others were picked from all partitions into compact
/// groups, to differ from the earlier ones and to add few tables. Together they need 42.
const LAYOUTS_5X5: [&str; 20] = [
    ".aabb/aabbb/aabcc/dddcc/dddcc",
    ".abbb/aabbb/acccd/acccd/adddd",
    ".aabb/aaccb/aaccb/dddcb/dddcb",
    ".aaaa/bbbaa/bbbcc/dddcc/dddcc",
    ".abbb/aabbb/aaacc/dddcc/dddcc",
    ".aaaa/baacc/bbbcc/bbdcc/ddddd",
    ".aabb/aaaab/ccddb/ccddb/ccddb",
    ".aaaa/bbcaa/bbcdd/bccdd/bccdd",
    ".aaaa/bccaa/bccdd/bbcdd/bbcdd",
    ".abbb/aabbb/aacdd/accdd/cccdd",
    ".abbb/cabbb/caadd/caadd/cccdd",
    ".aaab/caaab/cdddb/cdddb/cccbb",
    ".aaaa/bbbaa/bbcdd/bccdd/cccdd",
    ".aaaa/bccaa/bccdd/bccdd/bbbdd",
    ".abbc/aabbc/aaabc/dddbc/dddcc",
    ".aaaa/bbcaa/bbccc/bbdcc/ddddd",
    ".aabb/ccaab/ccaab/ccddb/ddddb",
    ".aaab/caaab/cccbb/ccddb/ddddb",
    ".aaaa/bbaac/bbbbc/dddcc/dddcc",
    ".aabb/aabbc/aabbc/dddcc/dddcc",
];

/// One partition of all the tiles, applied to the board or to its reflection.
#[derive(Debug)]
pub(crate) struct View {
    /// A symmetry that leaves the goal's blank where it is.
    pub(crate) symmetry: Symmetry,
    /// Indices into [`Partitions::groups`].
    pub(crate) groups: Vec<usize>,
}

pub(crate) struct Partitions {
    /// The home cells of each group, the biggest first.
    pub(crate) groups: Vec<u32>,
    pub(crate) views: Vec<View>,
}

impl Partitions {
    pub(crate) fn new(key: Key) -> Self {
        let partitions: Vec<Vec<u32>> =
            layouts(key).into_iter().map(|rows| partition(key, rows)).collect();
        let mut groups = partitions.concat();
        groups.sort_unstable_by_key(|cells| (cells.count_zeros(), *cells));
        groups.dedup();
        let mut views = Vec::new();
        for partition in &partitions {
            let places = (0..groups.len()).filter(|&place| partition.contains(&groups[place]));
            let symmetries = Symmetry::all(key.size).take(1).chain(reflection(key, partition));
            views.extend(
                symmetries.map(|symmetry| View { symmetry, groups: places.clone().collect() }),
            );
        }
        Self { groups, views }
    }

    /// The number of ways to place each group's tiles, summed over the groups.
    pub(crate) fn placements(&self, size: Size) -> u64 {
        let ways = |group: &u32| (1..=size.cells() as u64).rev().take(group.count_ones() as usize);
        self.groups.iter().map(|group| ways(group).product::<u64>()).sum()
    }
}

/// Adapts a layout that has the blank in the top left corner to a goal that has it at `blank`.
/// Sliding the blank there keeps the groups compact.
pub(super) fn with_blank_at(mut layout: Vec<u8>, size: Size, blank: usize) -> Vec<u8> {
    let Cell { row, col } = size.cell(blank);
    let along = (0..=col).map(|col| Cell::new(0, col));
    let down = (1..=row).map(|row| Cell::new(row, col));
    let way: Vec<usize> = along.chain(down).map(|cell| size.index(cell)).collect();
    way.windows(2).for_each(|step| layout.swap(step[0], step[1]));
    layout
}

/// Each group's cells, as a bit mask. `layout` has the letter of each cell's group.
fn partition(key: Key, layout: Vec<u8>) -> Vec<u32> {
    let owners = with_blank_at(layout, key.size, key.blank);
    let cells_of = |group| {
        let places = (0..owners.len()).filter(|&place| owners[place] == group);
        places.fold(0, |cells, place| cells | 1 << place)
    };
    (b'a'..).map(cells_of).take_while(|&cells| cells != 0).collect()
}

/// A symmetry that keeps the goal's blank in place but changes the groups. The same tables then
/// give a second, different estimate.
fn reflection(key: Key, groups: &[u32]) -> Option<Symmetry> {
    Symmetry::all(key.size).find(|symmetry| {
        let image =
            |cells| members(cells).fold(0, |image, place| image | 1 << symmetry.place(place));
        symmetry.size() == key.size
            && symmetry.place(key.blank) == key.blank
            && groups.iter().any(|&cells| !groups.contains(&image(cells)))
    })
}

/// For each partition, the group of each cell as a letter. The blank is in the first cell.
fn layouts(key: Key) -> Vec<Vec<u8>> {
    let Key { size, set, .. } = key;
    let drawn: &[&str] = match (size.rows, size.cols, set) {
        (4, 4, TableSet::Small) => &[".aaa/aaac/bbbc/bbbc"],
        (4, 4, TableSet::Large) => &[".aaa/aaaa/bbbb/bbbb"],
        (5, 5, TableSet::Small) => &[".aabb/aabbb/cccdd/cceed/eeedd"],
        (5, 5, TableSet::Large) => &LAYOUTS_5X5[..3],
        (5, 5, TableSet::Huge) => &LAYOUTS_5X5,
        // This has groups of seven, because with groups of six some random boards take minutes.
        (8, 2, TableSet::Small) => &[".a/aa/aa/aa/bb/bb/bb/bc"],
        _ => return banded_layouts(key),
    };
    let letters = |rows: &&str| rows.bytes().filter(|&letter| letter != b'/').collect();
    let mut layouts: Vec<Vec<u8>> = drawn.iter().map(letters).collect();
    // If no reflection gives a second view, add the transposed partition. Small tables are cheap
    // enough to build twice.
    let has_one_view = reflection(key, &partition(key, layouts[0].clone())).is_none();
    if has_one_view && size.rows == size.cols && set == TableSet::Small {
        let across = |cell: Cell| layouts[0][size.index(Cell::new(cell.col, cell.row))];
        layouts.push(size.iter().map(across).collect());
    }
    layouts
}

/// The most tiles in a group, chosen so that building takes under a second for small tables and
/// under a minute for large ones.
fn group_size(key: Key) -> usize {
    match (key.set, key.size.cells()) {
        (_, ..=9) | (TableSet::Large, ..=16) => 8,
        (TableSet::Small, 10 | 19..=25) => 5,
        (TableSet::Small, 26..) => 4,
        (TableSet::Large, ..=20) => 7,
        _ => 6,
    }
}

/// The layouts for sizes that have no fixed one. The cells are listed down a band of two or three
/// columns and back up the next band, and that list is cut into groups, starting from its end.
/// Tables miss the conflicts between tiles of different groups, so small tables may get a second
/// partition. It is cut from the start of the list, which puts its boundaries elsewhere.
fn banded_layouts(key: Key) -> Vec<Vec<u8>> {
    let size = key.size;
    let split = if size.cols < 4 { size.cols } else { 2 };
    let mut cells: Vec<Cell> = size.iter().skip(1).collect();
    cells.sort_by_key(|cell| if cell.col < split { cell.row } else { 2 * size.rows - cell.row });
    let layout = |groups: &mut dyn Iterator<Item = &[Cell]>| {
        let mut owners = vec![b'.'; size.cells()];
        for (group, letter) in groups.zip(b'a'..) {
            group.iter().for_each(|&cell| owners[size.index(cell)] = letter);
        }
        owners
    };
    let mut layouts = vec![layout(&mut cells.rchunks(group_size(key)))];
    let cuts_differ = !cells.len().is_multiple_of(group_size(key));
    if key.set == TableSet::Small && size.cells() > 12 && cuts_differ {
        layouts.push(layout(&mut cells.chunks(group_size(key))));
    }
    layouts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_tile_is_in_one_group_of_at_most_eight() {
        for key in Key::all() {
            let Partitions { groups, views } = Partitions::new(key);
            assert!(groups.iter().all(|cells| cells.count_ones() <= 8));
            for view in views {
                let mut tiles: Vec<_> =
                    view.groups.iter().flat_map(|&at| members(groups[at])).collect();
                tiles.sort_unstable();
                assert!(tiles.into_iter().eq((0..key.size.cells()).filter(|&at| at != key.blank)));
                assert!(view.groups.len() <= 8 && view.symmetry.place(key.blank) == key.blank);
            }
        }
    }
}
