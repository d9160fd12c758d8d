//! A random question, and its answers worked out from a list of moves with nothing left out.

use std::collections::BTreeSet;

use gridways_core::internal::{Random, SizeExt};

use crate::internal::PointExt;
use crate::{Cell, Grid, Piece, Place, Point, Question, Size, UBig, Wrap};

pub(super) const MODULI: [u64; 14] = [
    1,
    2,
    8,
    360,
    3u64.pow(7),
    998_244_353,
    1_000_000_007,
    1 << 30,
    (1 << 31) - 1,
    1 << 32,
    5u64.pow(27),
    10u64.pow(18),
    (1 << 63) - 25,
    1 << 63,
];

pub(super) fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    choices[random.below(choices.len() as u64) as usize]
}

/// One to ten offsets that need not undo one another.
pub(super) fn random_leaper(random: &mut Random) -> Piece {
    let count = pick(random, &[1, 2, 2, 3, 3, 4, 10]);
    let mut along = || random.below(5) as i64 - 2;
    Piece::from_offsets((0..count).map(|_| (along(), along()))).unwrap()
}

pub(super) fn random_piece(random: &mut Random) -> Piece {
    let notations = ["nN", "nNW", "nNN", "NN", "RD", "nDF", "nAW", "QN", "nC", "WWDD"];
    match random.below(5) {
        0 => pick(random, Piece::NAMES).parse().unwrap(),
        1 => pick(random, &notations).parse().unwrap(),
        2 => random_leaper(random).riding(),
        _ => random_leaper(random),
    }
}

/// Flat more often than not.
pub(super) fn random_wrap(random: &mut Random) -> Option<Wrap> {
    pick(random, &[Some(Wrap::Rows), Some(Wrap::Cols), Some(Wrap::Both)])
        .filter(|_| random.below(3) == 0)
}

pub(super) struct Model {
    pub(super) question: Question,
    pub(super) size: Size,
    pub(super) starts: Vec<usize>,
    pub(super) targets: Vec<usize>,
    /// The cells one move from each cell.
    pub(super) moves: Vec<BTreeSet<usize>>,
}

impl Model {
    /// On a board of at most `side` rows and columns, which is often symmetric.
    pub(super) fn random(random: &mut Random, side: u64) -> Self {
        let rows = 1 + random.below(side).max(random.below(side)) as u32;
        let cols = 1 + random.below(side) as u32;
        let size = Size::new(rows, pick(random, &[rows, cols]));
        let open = pick(random, &[100, 100, 95, 80]);
        let grid = gridways_core::internal::testing::random_grid(
            size.rows,
            size.cols,
            open,
            random.bits(),
        );
        let mut end = || {
            let cell = size.cell(random.below(size.cells() as u64) as usize);
            let middle = Cell::new(size.rows / 2, size.cols / 2);
            pick(random, &[None, Some(cell), Some(cell), Some(Cell::default()), Some(middle)])
        };
        let (from, to) = (end(), end());
        Self::wrapped(grid, random_wrap(random), random_piece(random), [from, to])
    }

    pub(super) fn new(grid: Grid, piece: Piece, from: Option<Cell>, to: Option<Cell>) -> Self {
        Self::wrapped(grid, None, piece, [from, to])
    }

    pub(super) fn wrapped(
        grid: Grid,
        wrap: Option<Wrap>,
        piece: Piece,
        [from, to]: [Option<Cell>; 2],
    ) -> Self {
        let (size, leaps) = (grid.size(), piece.clone().into_leaps());
        let open = |mut at: Point| {
            if matches!(wrap, Some(Wrap::Rows | Wrap::Both)) {
                at.row = at.row.rem_euclid(size.rows.into());
            }
            if matches!(wrap, Some(Wrap::Cols | Wrap::Both)) {
                at.col = at.col.rem_euclid(size.cols.into());
            }
            at.cell_from(Point::default()).filter(|&cell| grid.is_open(cell))
        };
        let moves_from = |cell: Cell| {
            let mut ends = BTreeSet::new();
            for leap in leaps.iter().filter(|_| grid.is_open(cell)) {
                let mut at = Point::from(cell);
                while leap.legs.iter().all(|&leg| open(at + leg).is_some())
                    && let Some(end) = open(at + leap.offset)
                    && (wrap.is_none() || end != cell)
                {
                    ends.insert(size.index(end));
                    at = end.into();
                    if !leap.rides {
                        break;
                    }
                }
            }
            ends
        };
        let moves = size.iter().map(moves_from).collect();
        let [starts, targets] = [from, to].map(|end| {
            let chosen = |&cell: &Cell| grid.is_open(cell) && end.is_none_or(|end| end == cell);
            size.iter().filter(chosen).map(|cell| size.index(cell)).collect()
        });
        let [from, to] = [from, to].map(|end| end.map_or(Place::Any, Place::from));
        let question = Question::new().board(grid).piece(piece).from(from).to(to);
        Self { question: Question { wrap, ..question }, size, starts, targets, moves }
    }

    /// The walks to each cell of 0, 1, …, `steps` moves, or of at most so many.
    pub(super) fn layers(&self, steps: usize, at_most: bool) -> Vec<Vec<UBig>> {
        let zeros = vec![UBig::ZERO; self.moves.len()];
        let mut layers = vec![zeros.clone()];
        self.starts.iter().for_each(|&start| layers[0][start] = UBig::ONE);
        for step in 0..steps {
            let mut next = if at_most { layers[0].clone() } else { zeros.clone() };
            for (ends, count) in self.moves.iter().zip(&layers[step]) {
                ends.iter().for_each(|&end| next[end] += count);
            }
            layers.push(next);
        }
        layers
    }

    pub(super) fn total(&self, layer: &[UBig]) -> UBig {
        self.targets.iter().map(|&target| &layer[target]).sum()
    }

    pub(super) fn terms(&self, steps: usize, at_most: bool) -> Vec<UBig> {
        self.layers(steps, at_most).iter().map(|layer| self.total(layer)).collect()
    }

    /// The walks to each cell of `steps` moves, by powers of the matrix of moves. Each entry
    /// passes through `reduce`, and must come out below 2^64.
    pub(super) fn by_matrix(&self, steps: u64, reduce: impl Fn(u128) -> u128) -> Vec<u128> {
        let cells = 0..self.moves.len();
        let times = |row: &Vec<u128>, matrix: &[Vec<u128>]| -> Vec<u128> {
            let products = |to: usize| row.iter().zip(matrix).map(move |(one, by)| one * by[to]);
            cells.clone().map(|to| reduce(products(to).map(&reduce).sum())).collect()
        };
        let row_of =
            |ends: &BTreeSet<_>| cells.clone().map(|to| ends.contains(&to).into()).collect();
        let mut matrix: Vec<Vec<u128>> = self.moves.iter().map(row_of).collect();
        let mut counts = row_of(&self.starts.iter().copied().collect());
        for bit in 0..64 - steps.leading_zeros() {
            if steps >> bit & 1 == 1 {
                counts = times(&counts, &matrix);
            }
            matrix = matrix.iter().map(|row| times(row, &matrix)).collect();
        }
        counts
    }

    /// Whether `path` leads from a start to a target by moves of the piece.
    pub(super) fn allows(&self, path: &[Point]) -> bool {
        let index = |at: &Point| self.size.index(at.cell_from(Point::default()).unwrap());
        let cells: Vec<usize> = path.iter().map(index).collect();
        self.starts.contains(&cells[0])
            && self.targets.contains(&cells[cells.len() - 1])
            && cells.windows(2).all(|pair| self.moves[pair[0]].contains(&pair[1]))
    }
}

pub(super) fn reduced(counts: &[UBig], modulus: Option<u64>) -> Vec<UBig> {
    counts.iter().map(|count| modulus.map_or(count.clone(), |it| (count % it).into())).collect()
}

/// Exact one time in four.
pub(super) fn with_some_modulus(
    question: Question,
    random: &mut Random,
) -> (Question, Option<u64>) {
    let modulus = Some(pick(random, &MODULI)).filter(|_| random.below(4) > 0);
    (modulus.into_iter().fold(question, Question::modulus), modulus)
}
