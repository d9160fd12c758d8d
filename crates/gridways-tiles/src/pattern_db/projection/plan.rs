//! Chooses the projections for a goal.
//!
//! A *layout* gives a letter to each cell of the goal. The tiles that belong on cells with the same
//! letter get one colour. The tiles under [`REST`], and those that the goal does not name, get one
//! more.

use gridways_core::internal::SizeExt;

use super::key::{ANY, ProjectedKey};
use super::multiset::{MAX_COLOURS, arrangements};
use super::table::{BLANK, Projection};
use crate::internal::BoardExt;
use crate::pattern_db::partition::with_blank_at;
use crate::pattern_db::{MAX_CELLS, Symmetry};
use crate::{Board, Cell, Metric, Size, TableSet};

const REST: u8 = b'.';
/// For each set, the most entries in one table.
const MAX_ENTRIES: [u64; 3] = [1 << 23, 1 << 26, 1 << 28];
/// If a goal names more cells than this, a table tells groups of tiles apart and not single tiles.
const MAX_SINGLED_OUT: usize = 10;
/// For each set, the layouts for multi-tile moves on 4x4. They have at most four letters, which the
/// compact form needs, and were chosen by the time that random boards take.
const MULTI_TILE_4X4: [&[&str]; 3] = [
    &[".aab/aabb/cabb/cccc", ".aaa/bbaa/bbcc/bccc", ".aaa/abbc/abbc/bccc"],
    &[".aab/aaab/cccb/cccd", ".aaa/bbaa/bbca/dcca", ".abb/aabb/aacc/adcc"],
    &[".aab/aabb/ccdb/ccdd", ".aaa/bbac/bbcc/dddc", ".abb/aabb/cadd/ccdd", ".aaa/bbbc/dbcc/dddc"],
];

/// One table, applied to the board or to its image.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct View {
    /// An index into [`Plan::projections`].
    pub(crate) table: usize,
    pub(crate) symmetry: Symmetry,
    /// The colour of each class.
    colours: [u8; MAX_CELLS],
}

impl View {
    /// The colour on each cell of the image of `board`, or `None` for the blank. The board's tiles
    /// are numbered by class.
    pub(crate) fn colours_of(&self, board: &Board) -> Vec<Option<u8>> {
        let mut colours = vec![None; board.size().cells()];
        for (place, &class) in board.tiles().iter().enumerate().filter(|it| *it.1 != 0) {
            colours[self.symmetry.place(place)] = Some(self.colours[class as usize]);
        }
        colours
    }
}

pub(super) struct Plan {
    key: ProjectedKey,
    pub(super) projections: Vec<Projection>,
    pub(super) views: Vec<View>,
}

/// For each class of tiles, its letter.
type Letters = [u8; MAX_CELLS];

impl Plan {
    pub(super) fn new(key: ProjectedKey) -> Self {
        let mut plan = Self { key, projections: Vec::new(), views: Vec::new() };
        let exact: Letters = std::array::from_fn(|class| b'A' + class as u8);
        if plan.fits(&exact) {
            plan.add(&exact);
            return plan;
        }
        // A symmetry of the goal gives another view of the same table.
        let symmetries: Vec<_> =
            Symmetry::all(key.size).filter(|&it| key.image(it) == key).collect();
        let (layouts, max_tables) = plan.layouts();
        for layout in layouts {
            if plan.projections.len() < max_tables {
                symmetries.iter().for_each(|&it| plan.add(&plan.letters(&layout, it)));
            }
        }
        plan
    }

    pub(super) fn entries(&self) -> u64 {
        self.projections.iter().map(|it| (it.ranks() * it.size.cells()) as u64).sum()
    }

    /// The layouts, the most useful first, and how many tables to make from them. Several small
    /// tables prune more than one large table of the same total size.
    fn layouts(&self) -> (Vec<Vec<u8>>, usize) {
        let ProjectedKey { size, metric, set, .. } = self.key;
        let cells = |rows: &str| rows.bytes().filter(|&letter| letter != b'/').collect();
        let goal = self.key.goal();
        if metric == Metric::Mtm && size == Size::new(4, 4) && goal.is_permutation() {
            let layouts = MULTI_TILE_4X4[set as usize].iter();
            let layouts = layouts.map(|&rows| with_blank_at(cells(rows), size, goal.blank()));
            return (layouts.collect(), usize::MAX);
        }
        let is_named = |&place: &usize| !matches!(self.key.goal[place], 0 | ANY);
        let by_rows: Vec<usize> = (0..size.cells()).filter(is_named).collect();
        let sorted_by = |key: &dyn Fn(Cell) -> u32| {
            let mut order = by_rows.clone();
            order.sort_by_key(|&place| key(size.cell(place)));
            order
        };
        let by_columns = sorted_by(&|cell| cell.col);
        if by_rows.len() > MAX_SINGLED_OUT {
            let down_and_up = sorted_by(&|cell| {
                if cell.col < size.cols.div_ceil(2) { cell.row } else { 2 * size.rows - cell.row }
            });
            let orders =
                [by_rows.clone(), down_and_up, by_columns, sorted_by(&|it| it.row + it.col)];
            return (orders.iter().map(|order| self.in_groups(order)).collect(), 4);
        }
        let backwards: Vec<usize> = by_rows.iter().rev().copied().collect();
        let both_ends = by_rows.iter().zip(&backwards).flat_map(|(&one, &other)| [one, other]);
        let orders = [by_rows.clone(), backwards.clone(), both_ends.collect(), by_columns];
        let max_tables = if set == TableSet::Small { 2 } else { 3 };
        (orders.iter().map(|order| self.singled_out(order)).collect(), max_tables)
    }

    /// The classes on the cells of `order`, each once.
    fn classes(&self, order: &[usize]) -> Vec<u8> {
        let mut seen = [false; MAX_CELLS];
        let classes = order.iter().map(|&place| self.key.goal[place]);
        classes.filter(|&class| !std::mem::replace(&mut seen[usize::from(class)], true)).collect()
    }

    /// The layout that gives a letter to each group of classes, if its table is small enough.
    fn layout_of(&self, groups: &[&[u8]]) -> Option<Vec<u8>> {
        let letter = |class: &u8| {
            groups.iter().position(|group| group.contains(class)).map_or(REST, |it| b'A' + it as u8)
        };
        let layout: Vec<u8> = self.key.cells().iter().map(letter).collect();
        self.fits(&self.letters(&layout, self.identity())).then_some(layout)
    }

    /// A layout in which as many classes as fit, taken in `order`, have a letter of their own.
    fn singled_out(&self, order: &[usize]) -> Vec<u8> {
        let (classes, mut groups) = (self.classes(order), Vec::new());
        let mut layout = vec![REST; self.key.size.cells()];
        for class in classes.chunks(1) {
            groups.push(class);
            match self.layout_of(&groups) {
                Some(finer) => layout = finer,
                None => _ = groups.pop(),
            }
        }
        layout
    }

    /// A layout that cuts the classes, taken in `order`, into as many equal groups as fit. The room
    /// that is left goes to a smaller last group.
    fn in_groups(&self, order: &[usize]) -> Vec<u8> {
        let classes = self.classes(order);
        let layout = |length: usize| self.layout_of(&classes.chunks(length).collect::<Vec<_>>());
        (1..=classes.len()).find_map(layout).unwrap_or_else(|| self.singled_out(order))
    }

    fn identity(&self) -> Symmetry {
        Symmetry::all(self.key.size).next().expect("the identity is first")
    }

    /// The letter of each class, in the image of `layout` under a symmetry of the goal.
    fn letters(&self, layout: &[u8], symmetry: Symmetry) -> Letters {
        let mut letters = [REST; MAX_CELLS];
        for (place, &letter) in layout.iter().enumerate() {
            let class = self.key.goal[symmetry.place(place)];
            letters.get_mut(usize::from(class)).into_iter().for_each(|slot| *slot = letter);
        }
        letters
    }

    /// Whether the table is small enough for the key's set.
    fn fits(&self, letters: &Letters) -> bool {
        let counts = self.project(letters, self.identity()).0.counts;
        let max_entries = MAX_ENTRIES[self.key.set as usize];
        counts.len() < MAX_COLOURS
            && arrangements(&counts) <= max_entries / self.key.size.cells() as u64
    }

    /// Adds a view, unless it is there already. It takes the orientation that gives the least
    /// projection, so views that are images of each other share a table.
    fn add(&mut self, letters: &Letters) {
        let symmetries = Symmetry::all(self.key.size).filter(|it| it.size() == self.key.size);
        let images = symmetries.map(|symmetry| (self.project(letters, symmetry), symmetry));
        let order = |Projection { goal, counts, .. }: &Projection| {
            (goal.iter().position(|&it| it == BLANK), goal.clone(), counts.clone())
        };
        let ((projection, colours), symmetry) =
            images.min_by_key(|((it, _), _)| order(it)).expect("the identity keeps the size");
        let known = self.projections.iter().position(|known| *known == projection);
        let table = known.unwrap_or_else(|| {
            self.projections.push(projection);
            self.projections.len() - 1
        });
        let view = View { table, symmetry, colours };
        if !self.views.contains(&view) {
            self.views.push(view);
        }
    }

    /// The projection of the goal's image, and the colour of each class. Colours are numbered in the
    /// order in which they first appear.
    fn project(&self, letters: &Letters, symmetry: Symmetry) -> (Projection, [u8; MAX_CELLS]) {
        let mut classes = vec![0; self.key.size.cells()];
        for (place, &class) in self.key.cells().iter().enumerate() {
            classes[symmetry.place(place)] = class;
        }
        let mut seen: Vec<u8> = Vec::new();
        let mut colour_of = |class: u8| {
            let letter = letters[usize::from(class)];
            seen.iter().position(|&it| it == letter).unwrap_or_else(|| {
                seen.push(letter);
                seen.len() - 1
            }) as u8
        };
        let wanted = |&class: &u8| match class {
            0 => BLANK,
            ANY => ANY,
            _ => colour_of(class),
        };
        let goal = classes.iter().map(wanted).collect();
        let (mut colours, mut counts) = ([0; MAX_CELLS], vec![0; MAX_CELLS]);
        for class in (1..MAX_CELLS).filter(|&class| self.key.counts[class] > 0) {
            colours[class] = colour_of(class as u8);
            counts[usize::from(colours[class])] += self.key.counts[class];
        }
        counts.truncate(seen.len());
        (Projection { size: self.key.size, goal, counts }, colours)
    }
}
