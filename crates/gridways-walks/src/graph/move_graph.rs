//! The cells that lie on some walk from the start to the target, and the moves between them.

use gridways_core::internal::{Budget, Checkpoint, Halt, SizeExt, TableExt};

use super::arena::Arena;
use super::bfs::{self, UNREACHED};
use super::symmetry::Symmetry;
use crate::algebra::{Ring, gcd};
use crate::{Cell, Error, Table};

#[derive(Default)]
pub(crate) struct Graph {
    pub(crate) cells: Vec<Cell>,
    /// The fewest moves from a start to each node, so 0 marks the starts.
    pub(crate) depths: Vec<u32>,
    /// The targets. In a graph that is reduced by symmetry, a node is listed once for each target
    /// that it stands for.
    pub(crate) targets: Vec<u32>,
    /// Node n's predecessors are `predecessors[bounds[n]..bounds[n + 1]]`.
    bounds: Vec<usize>,
    predecessors: Vec<u32>,
}

/// The period of a graph: walks pass through `length` classes of nodes in turn, as a knight passes
/// through the two colours.
#[derive(Clone, Copy)]
pub(crate) struct Period {
    pub(crate) length: usize,
    /// A bound on the order of the recurrence that every `length`-th count obeys.
    pub(crate) order: usize,
}

/// Refuses a rider whose list of moves would not fit in memory, even after symmetry divides it by
/// `symmetry_factor`.
fn require_rides(arena: &Arena, symmetry_factor: usize, budget: &Budget) -> Result<(), Error> {
    if !arena.has_long_rides() {
        return Ok(());
    }
    let moves = arena.mean_moves() * (arena.size().cells() / symmetry_factor) as f64;
    budget.require(4 * moves as u64, "listing this rider's moves")
}

impl Graph {
    /// The graph of the walks of up to `horizon` moves.
    pub(crate) fn new(arena: &Arena, horizon: Option<u64>, budget: &Budget) -> Result<Self, Halt> {
        if horizon.is_none_or(|horizon| horizon > 3) {
            require_rides(arena, 1, budget)?;
        }
        let depths = bfs::depths(arena, horizon, None, budget)?;
        Self::build(arena, &depths, &[], budget, |from, _, left| {
            horizon.is_none_or(|horizon| u64::from(from) + left < horizon)
        })
    }

    /// The graph of the shortest walks. It has no cycle.
    pub(crate) fn shortest(arena: &Arena, budget: &Budget) -> Result<Self, Halt> {
        let depths = bfs::depths(arena, None, arena.to, budget)?;
        Self::build(arena, &depths, &[], budget, |from, to, _| from + 1 == to)
    }

    /// A smaller graph with the same number of walks of each length. Cells that are symmetric to
    /// one another have equal counts, so one node stands for them all. The walks are reversed if
    /// the target has more symmetry than the start.
    pub(crate) fn reduced_by_symmetry(arena: &Arena, budget: &Budget) -> Result<Self, Halt> {
        bfs::require(arena, budget)?;
        let backwards = arena.reversed();
        // With a single start, only one colour is occupied after each move. That halves the work,
        // as one more mirror would.
        let reduction =
            |arena: &Arena, all: &[_]| (all.len() + 1) << usize::from(arena.from.is_some());
        let (ahead, back) =
            (Symmetry::all_of(arena, budget)?, Symmetry::all_of(&backwards, budget)?);
        // Reversing several targets would give several starts, which the symmetries do not take
        // into account.
        let is_reversed = arena.several_targets.is_none()
            && reduction(&backwards, &back) > reduction(arena, &ahead);
        let (arena, symmetries) = if is_reversed { (&backwards, back) } else { (arena, ahead) };
        require_rides(arena, symmetries.len() + 1, budget)?;
        let depths = bfs::depths(arena, None, None, budget)?;
        Self::build(arena, &depths, &symmetries, budget, |_, _, _| true)
    }

    /// Builds the graph by searching back from the targets. `keep` decides whether to include a
    /// move, given the depths of its two cells and the fewest moves from its end to a target.
    fn build(
        arena: &Arena,
        depths: &[u32],
        symmetries: &[Symmetry],
        budget: &Budget,
        keep: impl Fn(u32, u32, u64) -> bool,
    ) -> Result<Self, Halt> {
        let size = arena.size();
        let tables = 8 * size.cells() as u64;
        let targets = if arena.to.is_some() { 1 } else { size.cells() as u64 };
        budget.require(tables + 32 * targets, "listing the moves on this board")?;
        let mut nodes = vec![UNREACHED; size.cells()];
        let mut node_of = |graph: &mut Self, cell: Cell| {
            let cell = symmetries.iter().map(|it| it.cell(cell, size)).fold(cell, Cell::min);
            let node = &mut nodes[size.index(cell)];
            if *node == UNREACHED {
                *node = graph.len() as u32;
                graph.cells.push(cell);
                graph.depths.push(depths[size.index(cell)]);
            }
            *node
        };
        let mut graph = Self { bounds: vec![0], ..Self::default() };
        for target in arena.targets().filter(|&cell| depths[size.index(cell)] != UNREACHED) {
            let node = node_of(&mut graph, target);
            graph.targets.push(node);
        }
        let (backwards, mut before) = (arena.reversed(), Vec::new());
        let mut checkpoint = Checkpoint::new(budget, "listing moves", None);
        let (mut left, mut level_end) = (0, graph.len());
        while let Some(&cell) = graph.cells.get(graph.bounds.len() - 1) {
            let node = graph.bounds.len() - 1;
            if node == level_end {
                (left, level_end) = (left + 1, graph.len());
            }
            backwards.moves(cell, &mut before);
            // Twice what is held, since a full vector doubles.
            budget.fits(tables + 2 * graph.bytes())?;
            for &predecessor in &before {
                let depth = depths[size.index(predecessor)];
                if depth != UNREACHED && keep(depth, graph.depths[node], left) {
                    let predecessor = node_of(&mut graph, predecessor);
                    graph.predecessors.push(predecessor);
                }
            }
            graph.bounds.push(graph.predecessors.len());
            checkpoint.spend(4 * before.len(), node as u64)?;
        }
        Ok(graph)
    }

    pub(crate) fn len(&self) -> usize {
        self.cells.len()
    }

    pub(crate) fn edges(&self) -> usize {
        self.predecessors.len()
    }

    pub(crate) fn bytes(&self) -> u64 {
        (20 * self.len() + 4 * (self.edges() + self.targets.len())) as u64
    }

    pub(crate) fn is_start(&self, node: usize) -> bool {
        self.depths[node] == 0
    }

    /// The nodes with a move to `node`.
    #[inline]
    pub(crate) fn predecessors(&self, node: usize) -> &[u32] {
        &self.predecessors[self.bounds[node]..self.bounds[node + 1]]
    }

    /// Every move raises the depth by 1, modulo the period. So one whole period of moves acts as a
    /// square matrix on the class of the starts. By the Cayley–Hamilton theorem, the recurrence's
    /// order is at most the size of that class. The size of any other class, plus one, is a bound
    /// too: if X takes the starts' class to it and Y takes it back, then (XY)^(j+1) = X (YX)^j Y.
    pub(crate) fn period(&self) -> Period {
        let mut length = 0;
        for node in 0..self.len() {
            for &predecessor in self.predecessors(node) {
                let slack = u64::from(self.depths[predecessor as usize] + 1 - self.depths[node]);
                if slack != 0 && slack != length && length != 1 {
                    length = gcd(length, slack);
                }
            }
        }
        let mut classes = vec![0; length.max(1) as usize];
        let length = classes.len();
        self.depths.iter().for_each(|&depth| classes[depth as usize % length] += 1);
        Period { length, order: classes.iter().fold(classes[0], |least, size| least.min(size + 1)) }
    }

    /// The sum of `counts` over the targets.
    pub(crate) fn total<R: Ring>(&self, ring: &R, counts: &[R::Value]) -> R::Value {
        let mut total = R::Value::default();
        ring.gather(&mut total, counts, &self.targets);
        total
    }

    /// Whether some target's depth is congruent to `steps` modulo the period. If not, no walk has
    /// exactly `steps` moves.
    pub(crate) fn may_end_after(&self, steps: u64, period: Period) -> bool {
        let class = |moves: u64| moves % period.length as u64;
        self.targets.iter().any(|&end| class(self.depths[end as usize].into()) == class(steps))
    }

    /// Lays out a value for each node on the arena. Other cells get the default.
    pub(crate) fn table<T: Clone + Default>(
        &self,
        arena: &Arena,
        values: impl IntoIterator<Item = T>,
    ) -> Table<T> {
        let mut table = vec![T::default(); arena.size().cells()];
        for (&cell, value) in self.cells.iter().zip(values) {
            table[arena.size().index(cell)] = value;
        }
        Table::new(arena.size(), table)
    }
}
