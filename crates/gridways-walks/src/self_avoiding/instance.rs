//! Turns a question about self-avoiding walks into one about simple paths in a directed graph.

use std::ops::{Range, RangeInclusive};

use gridways_core::internal::{Budget, Checkpoint, ErrorExt, Halt, SizeExt};

use crate::graph::adjacency::Adjacency;
use crate::graph::arena::Arena;
use crate::graph::bfs::{self, UNREACHED};
use crate::model::setup::Setup;
use crate::model::visits::Visits;
use crate::{Cell, Error, Point};

/// The fewest cells of a cycle or a closed tour.
const MIN_CYCLE: usize = 3;

/// The cells that a walk can use are the nodes, in reading order. With no nodes there is no walk.
#[derive(Clone)]
pub(crate) struct Instance {
    pub(crate) points: Vec<Point>,
    pub(crate) successors: Adjacency,
    /// `None` if every move can be undone.
    one_way: Option<OneWay>,
    /// `None` is any node.
    pub(crate) from: Option<u32>,
    /// `None` is any node.
    pub(crate) to: Option<u32>,
    /// The fewest moves of a walk, without the one that closes a tour or a cycle.
    pub(crate) min_moves: usize,
    /// The most moves of a walk, without the one that closes a tour or a cycle.
    pub(crate) max_moves: usize,
    /// Whether the walks of each length are counted separately.
    pub(crate) by_length: bool,
    pub(crate) visits: Visits,
    pub(crate) undirected: bool,
}

#[derive(Clone)]
struct OneWay {
    predecessors: Adjacency,
    neighbours: Adjacency,
}

impl OneWay {
    fn of(successors: &Adjacency) -> Option<Self> {
        let predecessors = Some(successors.transposed()).filter(|it| it != successors)?;
        Some(Self { neighbours: successors.union(&predecessors), predecessors })
    }
}

impl Instance {
    pub(crate) fn new(setup: &Setup, budget: &Budget) -> Result<Self, Halt> {
        let horizon = setup.given_steps();
        if horizon.is_none() && setup.is_infinite() {
            let walks = match setup.visits {
                Visits::Cycle => "<<cycles>> may be of any length",
                _ => "<<self-avoiding>> walks have no end",
            };
            let fix = "give <<steps>> a number, or <<board>> a size";
            return Err(Error::missing(format!("{walks} on the infinite board; {fix}")).into());
        }
        // A cycle ends at its start, which halves the distance that it can go.
        let to = if setup.visits == Visits::Cycle { setup.from } else { setup.to };
        let arena = &Setup { to, ..setup.clone() }.arena(horizon, budget)?;
        let instance = Self::of_cells(setup, arena, &usable_cells(setup, arena, budget)?, budget)?;
        Ok(instance.without_dead_ends())
    }

    /// The instance with every open cell of a finite board, even those that no walk can use.
    pub(crate) fn unpruned(setup: &Setup, budget: &Budget) -> Result<Self, Halt> {
        let arena = &setup.arena(None, budget)?;
        budget.require(arena.size().cells() as u64 * 28, "searching this board")?;
        Self::of_cells(setup, arena, &open_cells(arena), budget)
    }

    fn of_cells(
        setup: &Setup,
        arena: &Arena,
        cells: &[Cell],
        budget: &Budget,
    ) -> Result<Self, Halt> {
        let successors = moves_between(cells, arena, budget)?;
        let node = |end: Option<Cell>| Some(cells.binary_search(&end?).ok()? as u32);
        let is_cycle = setup.visits == Visits::Cycle;
        let steps = setup.given_steps().map(|steps| steps.saturating_sub(is_cycle.into()));
        let steps = steps.map(|steps| usize::try_from(steps).unwrap_or(usize::MAX - 1));
        let longest = cells.len().saturating_sub(1);
        let exact = if setup.is_tour() { Some(longest) } else { steps };
        let least = if setup.visits.is_closed() { MIN_CYCLE - 1 } else { 0 };
        let instance = Self {
            points: cells.iter().map(|&cell| arena.point(cell)).collect(),
            one_way: OneWay::of(&successors),
            successors,
            from: node(arena.from),
            to: node(arena.to).filter(|_| !is_cycle),
            min_moves: exact.filter(|_| !setup.at_most).unwrap_or(0).max(least),
            max_moves: steps.unwrap_or(longest),
            by_length: false,
            visits: setup.visits,
            undirected: setup.undirected,
        };
        instance.check_reversible()?;
        let has_ends = instance.from.is_some() == setup.from.is_some()
            && instance.to.is_some() == setup.to.is_some();
        let has_lengths = instance.min_moves <= instance.max_moves;
        Ok(if has_ends && has_lengths { instance } else { instance.induced(&[]) })
    }

    fn check_reversible(&self) -> Result<(), Error> {
        let mut moves =
            self.nodes().flat_map(|from| self.successors[from].iter().map(move |&to| (from, to)));
        let checked = self.undirected && !self.is_two_way();
        match checked.then(|| moves.find(|&(from, to)| !self.has_move(to, from))).flatten() {
            Some((from, to)) => Err(Error::conflict(format!(
                "<<undirected>> needs moves that can be undone, but the piece can go from {} to \
                 {} and not back; leave it out to count each direction",
                self.points[from as usize], self.points[to as usize]
            ))),
            None => Ok(()),
        }
    }

    /// Drops each part of the graph that is attached by a single cell. A walk that entered it could
    /// only leave through that cell again.
    fn without_dead_ends(self) -> Self {
        let ends = match self.visits {
            Visits::ClosedTour if self.len() < MIN_CYCLE => return self.induced(&[]),
            Visits::ClosedTour => Some((0, self.neighbours()[0].first().copied().unwrap_or(0))),
            _ => self.from.zip(self.to),
        };
        let kept = match ends {
            Some((from, to)) if from == to => vec![from],
            Some((from, to)) => self.neighbours().between(from, to),
            None if self.is_cycle() => self.neighbours().two_core(),
            None => self.nodes().collect(),
        };
        let has_start = self.from.is_none_or(|from| kept.binary_search(&from).is_ok());
        let is_enough = has_start && self.min_moves < kept.len();
        self.induced(if is_enough { &kept } else { &[] })
    }

    fn induced(mut self, kept: &[u32]) -> Self {
        self.max_moves = self.max_moves.min(kept.len().saturating_sub(1));
        if kept.len() == self.len() {
            return self;
        }
        let successors = self.successors.induced(kept);
        let [from, to] =
            [self.from, self.to].map(|end| Some(kept.binary_search(&end?).ok()? as u32));
        let points = kept.iter().map(|&node| self.points[node as usize]).collect();
        Self { points, one_way: OneWay::of(&successors), successors, from, to, ..self }
    }

    /// Only the walks that end at `node`.
    pub(crate) fn ending_at(&self, node: u32) -> Self {
        Self { to: Some(node), ..self.clone() }.without_dead_ends()
    }

    /// The same instance with only the moves that can be undone.
    pub(crate) fn two_way_part(&self) -> Self {
        let mut successors = Adjacency::new();
        for node in self.nodes() {
            let ends = self.successors[node].iter().copied();
            successors.push(&mut ends.filter(|&to| self.has_move(to, node)).collect());
        }
        Self { points: self.points.clone(), successors, one_way: None, ..*self }
    }

    /// The instance whose walks are the reverses of this one's.
    pub(crate) fn reversed(&self) -> Self {
        let successors = self.predecessors().clone();
        let (points, one_way) = (self.points.clone(), OneWay::of(&successors));
        Self { points, successors, one_way, from: self.to, to: self.from, ..*self }
    }

    pub(crate) fn len(&self) -> usize {
        self.points.len()
    }

    pub(crate) fn nodes(&self) -> Range<u32> {
        0..self.len() as u32
    }

    pub(crate) fn starts(&self) -> Range<u32> {
        self.from.map_or(self.nodes(), |from| from..from + 1)
    }

    pub(crate) fn predecessors(&self) -> &Adjacency {
        self.one_way.as_ref().map_or(&self.successors, |one_way| &one_way.predecessors)
    }

    /// The nodes one move away, in either direction.
    pub(crate) fn neighbours(&self) -> &Adjacency {
        self.one_way.as_ref().map_or(&self.successors, |one_way| &one_way.neighbours)
    }

    pub(crate) fn has_move(&self, from: u32, to: u32) -> bool {
        self.successors[from].contains(&to)
    }

    pub(crate) fn is_two_way(&self) -> bool {
        self.one_way.is_none()
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.visits.is_closed()
    }

    pub(crate) fn is_cycle(&self) -> bool {
        self.visits == Visits::Cycle
    }

    /// Whether the reverse of each counted walk is counted too.
    pub(crate) fn is_reversible(&self) -> bool {
        self.is_two_way() && (self.is_closed() || self.from.is_none() && self.to.is_none())
    }

    /// Whether the number of moves must be tracked: either the limits on length may exclude some
    /// walks, or each length has its own count.
    pub(crate) fn limits_length(&self) -> bool {
        let least = if self.is_cycle() { MIN_CYCLE - 1 } else { 0 };
        let is_limited = self.min_moves > least || self.max_moves + 1 < self.len();
        !self.visits.is_tour() && (is_limited || self.by_length)
    }

    /// The allowed numbers of moves, including the one that closes a tour or a cycle.
    pub(crate) fn lengths(&self) -> RangeInclusive<usize> {
        let closing = usize::from(self.is_closed());
        self.min_moves + closing..=self.max_moves + closing
    }

    /// The nodes at which a walk of no moves is counted.
    pub(crate) fn trivial_walks(&self) -> Range<u32> {
        match (self.from, self.to) {
            _ if self.min_moves > 0 => 0..0,
            (Some(from), Some(to)) if from != to => 0..0,
            (_, Some(to)) => to..to + 1,
            _ => self.starts(),
        }
    }

    /// Whether `walk` is in its canonical direction. Of a walk and its reverse, an undirected count
    /// includes only that one.
    pub(crate) fn is_forwards(&self, walk: &[u32]) -> bool {
        walk[usize::from(self.is_closed())] <= walk[walk.len() - 1]
    }

    /// Whether `walk` is left out of the count because its reverse stands for both.
    pub(crate) fn is_counted_as_reverse(&self, walk: &[u32]) -> bool {
        let can_be_undone = || {
            let earlier = walk.last().into_iter().chain(walk);
            self.is_two_way() || earlier.zip(walk).all(|(&from, &to)| self.has_move(to, from))
        };
        (self.undirected || self.is_cycle()) && !self.is_forwards(walk) && can_be_undone()
    }

    /// Makes a closed `walk` begin at the start, if one is given.
    pub(crate) fn turn_to_start(&self, walk: &mut [u32]) {
        let start = walk.iter().position(|&node| Some(node) == self.from);
        walk.rotate_left(start.unwrap_or(0));
    }

    /// The cells of `walk`, with the start of a closed one again at its end.
    pub(crate) fn path(&self, walk: &[u32]) -> Vec<Point> {
        let closing = walk.first().filter(|_| self.is_closed());
        walk.iter().chain(closing).map(|&node| self.points[node as usize]).collect()
    }
}

fn open_cells(arena: &Arena) -> Vec<Cell> {
    arena.size().iter().filter(|&cell| arena.grid.is_open(cell)).collect()
}

/// For a tour, all open cells. Otherwise the cells that lie on a short enough walk from a start to
/// a target.
fn usable_cells(setup: &Setup, arena: &Arena, budget: &Budget) -> Result<Vec<Cell>, Halt> {
    let (size, horizon) = (arena.size(), setup.given_steps());
    budget.require(size.cells() as u64 * 28, "searching this board")?;
    if setup.is_tour() {
        return Ok(open_cells(arena));
    }
    let there = bfs::depths(arena, horizon, None, budget)?;
    let onward = bfs::depths(&arena.reversed(), horizon, None, budget)?;
    let longest = horizon.unwrap_or(u64::MAX).min(u64::from(UNREACHED) - 1);
    let in_time = |&index: &usize| u64::from(there[index]) + u64::from(onward[index]) <= longest;
    Ok((0..size.cells()).filter(in_time).map(|index| size.cell(index)).collect())
}

fn moves_between(cells: &[Cell], arena: &Arena, budget: &Budget) -> Result<Adjacency, Halt> {
    // The lists in both directions, their union, and what the searches hold for each node.
    let bytes = 4.0 * arena.size().cells() as f64
        + cells.len() as f64 * (120.0 + 20.0 * arena.mean_moves());
    budget.require(bytes as u64, "a graph of this board's moves")?;
    let mut nodes = vec![UNREACHED; arena.size().cells()];
    (0..).zip(cells).for_each(|(node, &cell)| nodes[arena.size().index(cell)] = node);
    let mut checkpoint = Checkpoint::new(budget, "listing moves", Some(cells.len() as u64));
    let (mut successors, mut ends, mut list) = (Adjacency::new(), Vec::new(), Vec::new());
    for (node, &cell) in (0..).zip(cells) {
        arena.moves(cell, &mut ends);
        let reached = ends.iter().map(|&end| nodes[arena.size().index(end)]);
        list.extend(reached.filter(|&end| end != UNREACHED && end != node));
        successors.push(&mut list);
        checkpoint.spend(8 * ends.len(), node.into())?;
    }
    Ok(successors)
}
