//! Which projections a goal needs.

use crate::model::partial::by_class;
use crate::pattern_db::{MAX_CELLS, Symmetry};
use crate::{Board, Metric, Size, TableSet};

/// A `*` in a goal that is stored as bytes.
pub(super) const ANY: u8 = u8::MAX;

/// Identifies a set of projections. Goals that differ by a turn, a reflection or the names of their
/// tiles have the same key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ProjectedKey {
    /// It has no more columns than rows.
    pub(crate) size: Size,
    pub(crate) metric: Metric,
    pub(crate) set: TableSet,
    /// For each cell of the goal: 0 for the blank, [`ANY`], or a class as [`by_class`] numbers them.
    pub(super) goal: [u8; MAX_CELLS],
    /// How many tiles of each class the board has.
    pub(super) counts: [u8; MAX_CELLS],
}

impl ProjectedKey {
    /// The key for taking `board` to `goal`, and the symmetry that turns them into the key's
    /// orientation. They have at least two rows and columns, and at most [`MAX_CELLS`] cells.
    pub(crate) fn new(
        board: &Board,
        goal: &Board,
        metric: Metric,
        set: TableSet,
    ) -> (Self, Symmetry) {
        let [board, goal] = by_class(board, goal);
        let (size, empty) = (goal.size(), [0; MAX_CELLS]);
        let mut key = Self { size, metric, set, goal: empty, counts: empty };
        for (place, (&tile, &wanted)) in board.tiles().iter().zip(goal.tiles()).enumerate() {
            key.goal[place] = wanted.try_into().unwrap_or(ANY);
            key.counts[tile as usize] += 1;
        }
        let images = Symmetry::all(size).map(|symmetry| (key.image(symmetry), symmetry));
        images
            .min_by_key(|(key, _)| (key.size.cols, key.goal, key.counts))
            .expect("there are eight")
    }

    /// The key of the goal's image, with its classes numbered afresh.
    pub(super) fn image(self, symmetry: Symmetry) -> Self {
        let mut image = Self { size: symmetry.size(), ..self };
        for (place, &class) in self.cells().iter().enumerate() {
            image.goal[symmetry.place(place)] = class;
        }
        let (mut names, mut count) = ([0; MAX_CELLS], 0);
        for class in image.goal.iter_mut().filter(|class| !matches!(**class, 0 | ANY)) {
            let old = usize::from(*class);
            if names[old] == 0 {
                count += 1;
                (names[old], image.counts[usize::from(count)]) = (count, self.counts[old]);
            }
            *class = names[old];
        }
        image
    }

    pub(crate) fn with_set(self, set: TableSet) -> Self {
        Self { set, ..self }
    }

    pub(super) fn cells(&self) -> &[u8] {
        &self.goal[..self.size.cells()]
    }

    /// The goal, with its tiles numbered by class.
    pub(crate) fn goal(&self) -> Board {
        let tile = |&class: &u8| if class == ANY { Board::ANY } else { class.into() };
        Board::with_repeats(self.size, self.cells().iter().map(tile).collect())
            .expect("a key is made from a goal")
    }

    /// Sorts keys for a listing.
    pub(crate) fn order(&self) -> impl Ord + use<> {
        (self.size.cols, self.size.rows, self.metric, self.goal, self.counts, self.set)
    }

    /// Whether the two keys have the same goal and metric.
    pub(crate) fn serves(&self, other: &Self) -> bool {
        (self.size, self.metric, self.goal) == (other.size, other.metric, other.goal)
    }
}

#[cfg(feature = "system")]
impl ProjectedKey {
    /// `SIZE-METRIC-GOAL-TILES-SET`. GOAL has a base-32 digit for each cell, or `x` for `*`. TILES
    /// has a digit for each class from 1 on: its number of tiles.
    pub(crate) fn name(&self) -> String {
        let digit = |&number: &u8| char::from_digit(number.into(), 32).unwrap_or('x');
        let goal: String = self.cells().iter().map(digit).collect();
        let counts: String = self.counts[1..].iter().take_while(|&&it| it > 0).map(digit).collect();
        format!("{}-{}-{goal}-{counts}-{}", self.size, self.metric, self.set)
    }

    /// The key that has this [`name`](Self::name), if any has.
    pub(crate) fn from_name(name: &str) -> Option<Self> {
        let &[size, metric, goal, counts, set] = &name.split('-').collect::<Vec<_>>()[..] else {
            return None;
        };
        let size =
            size.parse().ok().filter(|&size| super::super::key::Key::check_size(size).is_ok())?;
        let goal = goal.chars().map(|digit| digit.to_digit(32).unwrap_or(Board::ANY)).collect();
        let mut tiles = vec![0];
        for (class, count) in (1..).zip(counts.chars()) {
            tiles.extend(std::iter::repeat_n(class, count.to_digit(32)? as usize));
        }
        let board = Board::with_repeats(size, tiles).ok()?;
        let goal = board.goal(Some(&Board::with_repeats(size, goal).ok()?.into())).ok()?;
        let (key, _) = Self::new(&board, &goal, metric.parse().ok()?, set.parse().ok()?);
        (key.name() == name).then_some(key)
    }
}
