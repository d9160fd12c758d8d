//! Proves that the first cells of a walk cannot be completed to a tour.
//!
//! A walk often fails because of a few cells that it left behind, which backtracking reaches only
//! much later. This search decides edges in any order, so it can go straight to those cells. It
//! propagates forced edges, and branches at the node that has caused the most contradictions for
//! its number of undecided edges (the dom/wdeg rule of Boussemart and others, 2004).
//!
//! An open tour is treated as a cycle through an extra node, the *hub*. The direction of a move is
//! ignored, so for a one-way piece only the answer "impossible" is certain.

use gridways_core::internal::{Budget, Checkpoint};

use crate::Stop;
use crate::graph::adjacency::Adjacency;
use crate::self_avoiding::instance::Instance;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Verdict {
    Possible,
    Impossible,
    /// The effort ran out.
    Unknown,
}

/// The edges decided so far cannot be part of a tour, as seen at this node.
struct Contradiction(u32);

/// A decided edge, with what is needed to undo it.
struct Decision {
    edge: u32,
    /// If the edge was taken, the far ends of the two paths that it joined.
    far_ends: Option<[u32; 2]>,
}

pub(crate) struct ForcedMoves<'a> {
    instance: &'a Instance,
    colours: Option<&'a [bool]>,
    /// The two nodes of each edge.
    ends: Vec<[u32; 2]>,
    /// The edges of each node.
    edges: Adjacency,
    is_undecided: Vec<bool>,
    /// For each node: its taken edges, and its undecided ones.
    taken: Vec<u32>,
    undecided: Vec<u32>,
    /// For each end of a path of taken edges, the other end. A node without such an edge is its own.
    mates: Vec<u32>,
    /// The number of edges that the cycle still lacks.
    missing: usize,
    decisions: Vec<Decision>,
    /// The nodes whose edges have changed since they were last examined.
    pending: Vec<u32>,
    /// For each node, 1 plus the contradictions seen at it.
    weights: Vec<u64>,
    /// The number of simple operations so far.
    pub(crate) work: u64,
}

impl<'a> ForcedMoves<'a> {
    /// `colours` is the instance's two-colouring, if it has one.
    pub(crate) fn new(instance: &'a Instance, colours: Option<&'a [bool]>) -> Self {
        let hub = instance.len() as u32;
        let later = |from| instance.neighbours()[from].iter().filter(move |&&to| to > from);
        let moves = instance.nodes().flat_map(|from| later(from).map(move |&to| [from, to]));
        let to_hub = instance.nodes().filter(|_| !instance.is_closed()).map(|node| [node, hub]);
        let ends: Vec<[u32; 2]> = moves.chain(to_hub).collect();
        let nodes = instance.len() + usize::from(!instance.is_closed());
        let mut lists = vec![Vec::new(); nodes];
        for (edge, pair) in (0..).zip(&ends) {
            pair.iter().for_each(|&node| lists[node as usize].push(edge));
        }
        let undecided = lists.iter().map(|list| list.len() as u32).collect();
        let mut edges = Adjacency::new();
        lists.iter_mut().for_each(|list| edges.push(list));
        Self {
            instance,
            colours,
            is_undecided: vec![true; ends.len()],
            ends,
            edges,
            taken: vec![0; nodes],
            undecided,
            mates: (0..nodes as u32).collect(),
            missing: nodes,
            decisions: Vec::new(),
            pending: Vec::new(),
            weights: vec![1; nodes],
            work: 0,
        }
    }

    /// Whether some tour begins with `prefix`. It gives up after about `effort` operations.
    pub(crate) fn test(
        &mut self,
        prefix: &[u32],
        effort: u64,
        budget: &Budget,
    ) -> Result<Verdict, Stop> {
        self.undo_to(0);
        self.weights.iter_mut().for_each(|weight| *weight = weight.div_ceil(2));
        if self.begin_with(prefix).is_err() {
            return Ok(Verdict::Impossible);
        }
        let (root, last) = (self.decisions.len(), self.work + effort);
        // Each restart branches first at the nodes where the earlier tries failed.
        let mut max_failures = 8;
        loop {
            let verdict = self.search(max_failures, last, budget)?;
            if verdict != Verdict::Unknown || self.work >= last {
                return Ok(verdict);
            }
            self.undo_to(root);
            max_failures += max_failures / 2;
        }
    }

    fn begin_with(&mut self, prefix: &[u32]) -> Result<(), Contradiction> {
        let (instance, start) = (self.instance, prefix[0]);
        let mut pairs: Vec<[u32; 2]> = prefix.windows(2).map(|it| [it[0], it[1]]).collect();
        if !instance.is_closed() {
            let hub = instance.len() as u32;
            pairs.extend([start].iter().chain(&instance.to).map(|&end| [end, hub]));
            // The number of cells fixes the colour of the last one.
            for node in instance.nodes().filter(|&node| node != start) {
                let differs = self.colours.map(|it| it[node as usize] != it[start as usize]);
                if differs == Some(instance.len() % 2 == 1) {
                    self.undecided_edge(node, hub).into_iter().for_each(|edge| self.discard(edge));
                }
            }
        }
        for [from, to] in pairs {
            self.take(self.undecided_edge(from, to).ok_or(Contradiction(from))?)?;
        }
        self.pending.extend(0..self.taken.len() as u32);
        self.propagate()
    }

    /// Depth-first search that takes an edge, and discards it if that fails.
    fn search(&mut self, max_failures: u64, last: u64, budget: &Budget) -> Result<Verdict, Stop> {
        let mut checkpoint = Checkpoint::new(budget, "ruling out dead ends", None);
        let (mut guesses, mut failures) = (Vec::new(), 0);
        while let Some(edge) = self.edge_to_guess() {
            guesses.push((edge, self.decisions.len()));
            let mut result = self.take(edge).and_then(|()| self.propagate());
            while let Err(Contradiction(node)) = result {
                self.weights[node as usize] += 1;
                failures += 1;
                let Some((edge, before)) = guesses.pop() else { return Ok(Verdict::Impossible) };
                self.undo_to(before);
                self.discard(edge);
                result = self.propagate();
            }
            if failures > max_failures || self.work >= last {
                return Ok(Verdict::Unknown);
            }
            checkpoint.spend(self.taken.len(), self.work)?;
        }
        Ok(Verdict::Possible)
    }

    /// `None` once the cycle is complete.
    fn edge_to_guess(&mut self) -> Option<u32> {
        self.work += self.taken.len() as u64 / 4;
        let spare = |node: usize| u64::from(self.undecided[node] + self.taken[node] - 2);
        let unfinished = (0..self.taken.len()).filter(|&node| self.taken[node] < 2);
        let node = unfinished
            .min_by(|&a, &b| (spare(a) * self.weights[b]).cmp(&(spare(b) * self.weights[a])))?;
        let edges = self.edges[node as u32].iter().filter(|&&it| self.is_undecided[it as usize]);
        let choices = |&edge: &u32| self.ends[edge as usize].map(|it| spare(it as usize));
        edges.copied().min_by_key(|edge| choices(edge).iter().sum::<u64>())
    }

    /// Every node needs exactly two edges. Decides the edges that this forces.
    fn propagate(&mut self) -> Result<(), Contradiction> {
        while let Some(node) = self.pending.pop() {
            let (taken, undecided) = (self.taken[node as usize], self.undecided[node as usize]);
            if taken + undecided < 2 {
                return Err(Contradiction(node));
            } else if undecided == 0 || taken < 2 && taken + undecided > 2 {
                continue;
            }
            for place in 0..self.edges[node].len() {
                let edge = self.edges[node][place];
                match self.is_undecided[edge as usize] {
                    true if taken == 2 => self.discard(edge),
                    true => self.take(edge)?,
                    false => {}
                }
            }
        }
        Ok(())
    }

    fn undecided_edge(&self, one: u32, other: u32) -> Option<u32> {
        // The hub is the last node, and has the longest list.
        let pair = [one.min(other), one.max(other)];
        let mut edges = self.edges[pair[0]].iter().copied();
        edges.find(|&edge| self.ends[edge as usize] == pair && self.is_undecided[edge as usize])
    }

    fn take(&mut self, edge: u32) -> Result<(), Contradiction> {
        let ends = self.ends[edge as usize];
        if let Some(&full) = ends.iter().find(|&&node| self.taken[node as usize] == 2) {
            return Err(Contradiction(full));
        }
        let [first, last] = ends.map(|node| self.mates[node as usize]);
        self.decide(edge, Some([first, last]));
        ends.iter().for_each(|&node| self.taken[node as usize] += 1);
        (self.mates[first as usize], self.mates[last as usize]) = (last, first);
        self.missing -= 1;
        // An edge between the two ends of the path would close a cycle too early.
        if let Some(closing) = self.undecided_edge(first, last).filter(|_| self.missing > 1) {
            self.discard(closing);
        }
        Ok(())
    }

    fn discard(&mut self, edge: u32) {
        self.decide(edge, None);
    }

    fn decide(&mut self, edge: u32, far_ends: Option<[u32; 2]>) {
        let ends = self.ends[edge as usize];
        self.is_undecided[edge as usize] = false;
        ends.iter().for_each(|&node| self.undecided[node as usize] -= 1);
        self.pending.extend(ends);
        self.decisions.push(Decision { edge, far_ends });
        self.work += 2;
    }

    /// Undoes all but the first `kept` decisions.
    fn undo_to(&mut self, kept: usize) {
        self.pending.clear();
        for Decision { edge, far_ends } in self.decisions.drain(kept..).rev() {
            let ends = self.ends[edge as usize];
            self.is_undecided[edge as usize] = true;
            ends.iter().for_each(|&node| self.undecided[node as usize] += 1);
            if let Some(far_ends) = far_ends {
                for (node, far_end) in ends.into_iter().zip(far_ends) {
                    self.taken[node as usize] -= 1;
                    self.mates[far_end as usize] = node;
                }
                self.missing += 1;
            }
        }
    }
}
