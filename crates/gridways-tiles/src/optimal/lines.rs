//! The tuned search for multi-tile moves on 4x4, to a goal whose blank is in a corner.
//!
//! Each table is used for the board and for its transpose, which are the two *frames*. A move is
//! horizontal in one frame, where it only moves the blank within one byte of each table. It is
//! vertical in the other, where it needs a look-up. Moves alternate between the axes, so that
//! look-up fetches the byte that decides all three next moves, and a node with no next move is
//! dropped before it is stored. `projected.rs` is the general form of this search.

use std::array::from_fn;
use std::ops::ControlFlow;

use super::subtree::{Traversal, Tree, Visitor};
use crate::internal::BoardExt;
use crate::pattern_db::{Compact, Projections, SHIFTS, prefetch};
use crate::{Board, Metric, Move, Moves};

/// The most nodes that are expanded together.
const MAX_BATCH: usize = 64;
/// More than any distance in a table, and than any bound.
const MAX_DISTANCE: usize = 64;

/// `DISTANCES[before][entry]` is the distance after a move, from the distance before it and the new
/// position's table entry, which is its distance modulo 3.
static DISTANCES: [[u8; 4]; MAX_DISTANCE] = {
    let (mut distances, mut index) = ([[0; 4]; MAX_DISTANCE], 0);
    while index < 4 * MAX_DISTANCE {
        let (before, entry) = (index / 4, index % 4);
        distances[before][entry] = (before + (entry + 4 - before % 3) % 3).saturating_sub(1) as u8;
        index += 1;
    }
    distances
};

/// `COLUMNS[set][byte]` is a bit mask of the columns whose entry is in `set`. `byte` holds the 2-bit
/// table entries of one row's four columns, and `set` has a bit for each entry value, 0 to 2.
static COLUMNS: [[u8; 256]; 8] = {
    let (mut columns, mut index) = ([[0; 256]; 8], 0);
    while index < 8 * 256 * 4 {
        let (set, byte, column) = (index / 1024, index / 4 % 256, index % 4);
        columns[set][byte] |= (set as u8 >> (byte >> (2 * column) & 3) & 1) << column;
        index += 1;
    }
    columns
};

/// `ENTRIES[limit + 1][before]` is the set of entry values, as a bit mask, for which a move from the
/// distance `before` leads to a distance of at most `limit`.
static ENTRIES: [[u8; MAX_DISTANCE]; MAX_DISTANCE] = {
    let (mut entries, mut index) = ([[0; MAX_DISTANCE]; MAX_DISTANCE], 0);
    while index < MAX_DISTANCE * MAX_DISTANCE {
        let (end, before) = (index / MAX_DISTANCE, index % MAX_DISTANCE);
        let mut after = before.saturating_sub(1);
        while after < end && after <= before + 1 {
            entries[end][before] |= 1 << (after % 3);
            after += 1;
        }
        index += 1;
    }
    entries
};

/// The search tree of one board, over `T` tables.
pub(super) struct Lines<'a, const T: usize> {
    board: Board,
    goal: Board,
    tables: [(&'a Compact, &'a [u8]); T],
    /// The root, for a horizontal and for a vertical first move.
    roots: [Node<T>; 2],
}

/// Index 0 is for the frame in which the next move is horizontal, and index 1 for the other.
#[derive(Clone, Copy)]
struct Node<const T: usize> {
    tiles: [[u32; T]; 2],
    distances: [[u8; T]; 2],
    /// For each table, the byte with the entries of the blank's row. This, `blank` and `columns` (a bit
    /// mask of the columns that the blank may move to) are all in frame 0.
    bytes: [u8; T],
    blank: u8,
    columns: u8,
    /// The index of its parent in the stack.
    parent: u32,
}

fn transposed(place: u8) -> u8 {
    place % 4 * 4 + place / 4
}

impl<'a, const T: usize> Lines<'a, T> {
    /// `None` unless there are `T` compact tables, each with a view for both frames.
    pub(super) fn new(projections: &'a Projections, [board, goal]: &[Board; 2]) -> Option<Self> {
        let tables = projections.tables.iter().map(|it| Some((it.compact()?, &it.bytes[..])));
        let tables: [_; T] = tables.collect::<Option<Vec<_>>>()?.try_into().ok()?;
        let blank = board.blank() as u8;
        let mut frames = [[(0, 0); T]; 2];
        for (index, slot) in frames.as_flattened_mut().iter_mut().enumerate() {
            // Cell 1 stays where it is in the board's own frame, and goes to cell 4 in the other.
            let (image, table) = ([1, 4][index / T], index % T);
            let view = projections.views.iter().find(|it| {
                it.table == table && (it.symmetry.place(0), it.symmetry.place(1)) == (0, image)
            })?;
            let colours = view.colours_of(board);
            let tiles = colours.iter().flatten().fold(0, |tiles, &it| tiles << 2 | u32::from(it));
            let probe = projections.tables[table].locate::<4>(&colours, Metric::Mtm);
            *slot = (tiles, probe.distance as u8);
        }
        let root = |frames: [[(u32, u8); T]; 2], blank: u8| {
            let byte = |at: usize| {
                let (compact, bytes) = tables[at];
                bytes[4 * compact.rank(frames[0][at].0) + usize::from(blank / 4)]
            };
            let (tiles, distances) =
                (frames.map(|it| it.map(|it| it.0)), frames.map(|it| it.map(|it| it.1)));
            Node { tiles, distances, bytes: from_fn(byte), blank, columns: 0, parent: 0 }
        };
        let roots = [root(frames, blank), root([frames[1], frames[0]], transposed(blank))];
        Some(Self { board: board.clone(), goal: goal.clone(), tables, roots })
    }

    /// Searches the paths whose first move is on one axis: 0 for horizontal, 1 for vertical.
    fn explore_axis(
        &self,
        axis: usize,
        traversal: Traversal,
        visitor: &mut Visitor,
    ) -> ControlFlow<()> {
        let allowed = |depth: u32| {
            &ENTRIES[(traversal.max_estimate(depth) + 1).clamp(0, MAX_DISTANCE as i64 - 1) as usize]
        };
        let mut root = self.roots[axis];
        root.columns = (0..T).fold(!(1 << (root.blank % 4)), |columns, at| {
            columns & allowed_columns(root.distances[0][at], root.bytes[at], allowed(1))
        });
        let prefix = Moves::from_iter(traversal.prefix.iter().copied()).in_metric(Metric::Mtm);
        let prefix: Vec<_> = prefix.runs().collect();
        let width = (traversal.likely_nodes / 64).clamp(1, MAX_BATCH as u64) as usize;
        let (mut nodes, mut batch) = (vec![root], Vec::with_capacity(width));
        let mut children = Children::new();
        // For each depth, the nodes that are still to be visited.
        let mut levels = Vec::new();
        levels.push(0..1);
        while let depth = (levels.len() as u32).wrapping_sub(1)
            && let Some(level) = levels.last_mut()
        {
            nodes.truncate(level.end);
            batch.clear();
            while batch.len() < width
                && let Some(at) = level.next()
            {
                let path = || path(&nodes, at, (axis + depth as usize) % 2 == 1);
                if depth == traversal.depth
                    || nodes[at].distances == [[0; T]; 2] && self.solves(&path())
                {
                    visitor.found_path(depth, path)?;
                } else {
                    batch.push(at);
                }
            }
            if batch.is_empty() {
                levels.pop();
                continue;
            } else if let Some(&(step, count)) = prefix.get(depth as usize) {
                let node = &mut nodes[batch[0]];
                let (column, count) = (node.blank % 4, count as u8);
                let is_back = matches!(step, Move::Up | Move::Left);
                node.columns &= 1 << if is_back { column - count } else { column + count };
            } else {
                visitor.expand(std::iter::repeat_n(depth, batch.len()))?;
            }
            let first = nodes.len();
            expand(&self.tables, &mut nodes, &batch, &mut children, allowed(depth + 2));
            levels.push(first..nodes.len());
        }
        ControlFlow::Continue(())
    }

    /// Whether `path` reaches the goal, by replaying it. Distance 0 in the tables does not prove that,
    /// since they give several tiles one colour.
    fn solves(&self, path: &[Move]) -> bool {
        let mut board = self.board.clone();
        path.iter().all(|&step| board.slide(step)) && board == self.goal
    }
}

/// The columns that a table's `byte` allows the blank to go to, from a position at `distance`.
#[inline(always)]
fn allowed_columns(distance: u8, byte: u8, allowed: &[u8; MAX_DISTANCE]) -> u8 {
    COLUMNS[usize::from(allowed[usize::from(distance) % MAX_DISTANCE]) % 8][usize::from(byte)]
}

/// The distance after a move that takes the blank to `column` of the row whose entries are `byte`.
#[inline(always)]
fn distance_after(before: u8, byte: u8, column: u8) -> u8 {
    DISTANCES[usize::from(before) % MAX_DISTANCE][usize::from(byte >> (2 * column) & 3)]
}

/// The children of a batch, as a struct of arrays. The arrays have 256 entries, so a `u8` index needs
/// no bounds check. `tiles`, `distances` and `bytes` are in the child's frame 0. They are filled one
/// table at a time, until a table prunes the child.
struct Children<const T: usize> {
    parents: [u32; 256],
    /// The parent's blank, transposed, and the row that it goes to.
    moves: [(u8, u8); 256],
    columns: [u8; 256],
    tiles: [[u32; 256]; T],
    distances: [[u8; 256]; T],
    bytes: [[u8; 256]; T],
    /// Where each one's byte is, in the table that is being read.
    offsets: [u32; 256],
    alive: [u8; 256],
}

impl<const T: usize> Children<T> {
    fn new() -> Self {
        let (words, bytes) = ([0; 256], [0; 256]);
        Self {
            parents: words,
            moves: [(0, 0); 256],
            columns: bytes,
            tiles: [words; T],
            distances: [bytes; T],
            bytes: [bytes; T],
            offsets: words,
            alive: bytes,
        }
    }
}

/// Pushes those children of `batch` that have a move within `allowed`, or may be the goal.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn expand<const T: usize>(
    tables: &[(&Compact, &[u8]); T],
    nodes: &mut Vec<Node<T>>,
    batch: &[usize],
    children: &mut Children<T>,
    allowed: &[u8; MAX_DISTANCE],
) {
    let mut count = 0u8;
    for &at in batch {
        let (from, columns) = (transposed(nodes[at].blank), nodes[at].columns);
        for column in 0..4 {
            let index = usize::from(count);
            (children.parents[index], children.moves[index]) = (at as u32, (from, column));
            (children.columns[index], children.alive[index]) = (!(1 << (from % 4)), count);
            count += columns >> column & 1;
        }
    }
    let mut count = usize::from(count);
    for (table, (compact, bytes)) in tables.iter().enumerate() {
        for index in children.alive[..count].iter().map(|&index| usize::from(index)) {
            let (parent, (from, row)) =
                (&nodes[children.parents[index] as usize], children.moves[index]);
            let shift = &SHIFTS[usize::from(from) % 16][usize::from(row) % 4];
            let tiles = shift.apply(parent.tiles[1][table]);
            let offset = 4 * compact.rank(tiles) + usize::from(row);
            prefetch(bytes.as_ptr().wrapping_add(offset));
            (children.tiles[table][index], children.offsets[index]) = (tiles, offset as u32);
            children.distances[table][index] = parent.distances[1][table];
        }
        let mut kept = 0;
        for at in 0..count {
            let index = usize::from(children.alive[at % 256]);
            let (byte, column) =
                (bytes[children.offsets[index] as usize], children.moves[index].0 % 4);
            let distance = distance_after(children.distances[table][index], byte, column);
            let columns = children.columns[index] & allowed_columns(distance, byte, allowed);
            (children.bytes[table][index], children.distances[table][index]) = (byte, distance);
            (children.columns[index], children.alive[kept % 256]) = (columns, index as u8);
            kept += usize::from((columns != 0) | (distance == 0));
        }
        count = kept;
    }
    for index in children.alive[..count].iter().map(|&index| usize::from(index)) {
        let (at, (from, row)) = (children.parents[index], children.moves[index]);
        let parent = nodes[at as usize];
        let child = nodes.push_mut(parent);
        for table in 0..T {
            let beside = distance_after(parent.distances[0][table], parent.bytes[table], row);
            (child.tiles[0][table], child.tiles[1][table]) =
                (children.tiles[table][index], parent.tiles[0][table]);
            (child.distances[0][table], child.distances[1][table]) =
                (children.distances[table][index], beside);
            child.bytes[table] = children.bytes[table][index];
        }
        (child.blank, child.columns, child.parent) =
            (4 * row + from % 4, children.columns[index], at);
    }
}

/// The slides that lead to a node. `is_transposed` says whether its frame 0 is the transpose.
fn path<const T: usize>(nodes: &[Node<T>], mut at: usize, mut is_transposed: bool) -> Vec<Move> {
    let mut path = Vec::new();
    while at > 0 {
        let parent = nodes[at].parent as usize;
        let (from, to) = (nodes[parent].blank % 4, nodes[at].blank / 4);
        let [back, on] =
            if is_transposed { [Move::Left, Move::Right] } else { [Move::Up, Move::Down] };
        path.extend(std::iter::repeat_n(
            if to < from { back } else { on },
            from.abs_diff(to).into(),
        ));
        (at, is_transposed) = (parent, !is_transposed);
    }
    path.reverse();
    path
}

impl<const T: usize> Tree for Lines<'_, T> {
    fn estimate(&self) -> u32 {
        self.roots[0].distances.as_flattened().iter().copied().fold(0, u8::max).into()
    }

    fn stride(&self) -> u32 {
        1
    }

    fn explore(&self, traversal: Traversal, visitor: &mut Visitor) -> ControlFlow<()> {
        let first = traversal.prefix.first().map(|step| usize::from(step.is_vertical()));
        // The vertical moves come first, as in the order `UDLR`.
        let mut axes = [1, 0].into_iter().filter(|&axis| first.is_none_or(|first| first == axis));
        axes.try_for_each(|axis| self.explore_axis(axis, traversal, visitor))
    }
}
