//! An estimate of how many shortcuts would replace a node, for its priority in the contraction.
//!
//! It counts the pairs of neighbours that have no witness of one or two edges: no other path
//! between them that is as short as the one through the node. Lengths are truncated to 16 bits, so
//! one vector operation handles eight pairs.

use super::graph::{Edge, NONE, SubgoalGraph};

type Lanes = [i16; 8];
const UNSEEN: Lanes = [i16::MAX / 2; 8];

/// One thread's scratch memory.
#[derive(Default)]
pub(crate) struct ShortcutEstimator {
    /// The row of `excesses` for each node that is `seen`, else [`NONE`].
    rows: Vec<u32>,
    seen: Vec<u32>,
    /// For each row and neighbour, the *excess*: the neighbour's edge to the row's node, minus its
    /// edge to the node being contracted.
    excesses: Vec<Lanes>,
    /// The row, the neighbour and the excess of each entry whose excess is 0 or less. Every witness
    /// includes such an edge.
    gains: Vec<(u32, u16, i16)>,
    /// For each pair of neighbours, the least sum of their excesses in one row. If it is 0 or less,
    /// the pair has a witness.
    least: Vec<Lanes>,
    /// Edges looked at so far.
    pub(crate) effort: u64,
}

impl ShortcutEstimator {
    pub(crate) fn new(nodes: usize) -> Self {
        Self { rows: vec![NONE; nodes], ..Self::default() }
    }

    pub(crate) fn shortcuts(&mut self, graph: &SubgoalGraph, node: u32) -> usize {
        let degree = graph.edges[node as usize].len();
        let width = degree.div_ceil(8);
        let (seen, gains) = self.tabulate(graph, node, width);
        self.least.clear();
        self.least.resize(degree * width, UNSEEN);
        // Row 0 is the node itself, which is no witness.
        self.excesses.iter_mut().take(width).for_each(|lanes| *lanes = UNSEEN);
        for &(row, neighbour, gain) in &self.gains[..gains] {
            let least = &mut self.least[usize::from(neighbour) * width..][..width];
            for (least, others) in least.iter_mut().zip(&self.excesses[row as usize * width..]) {
                *least = std::array::from_fn(|lane| least[lane].min(others[lane] + gain));
            }
        }
        self.effort += (gains * width / 2) as u64;
        self.excesses.iter_mut().take(seen * width).for_each(|lanes| *lanes = UNSEEN);
        self.seen[..seen].iter().for_each(|&node| self.rows[node as usize] = NONE);
        let least = |a: usize, b: usize| self.least.as_flattened()[a * width * 8 + b];
        (0..degree).map(|a| (0..a).filter(|&b| least(a, b).min(least(b, a)) > 0).count()).sum()
    }

    /// Fills in `excesses`, and returns how many nodes are `seen` and how many `gains` there are.
    /// To avoid a branch, each item is written past the end of its list, which then grows by 0 or
    /// 1.
    fn tabulate(&mut self, graph: &SubgoalGraph, node: u32, width: usize) -> (usize, usize) {
        let edges = &graph.edges[node as usize];
        let longest = edges.iter().map(|edge| edge.length).max().unwrap_or(1);
        let shift = longest.ilog2().saturating_sub(12);
        grow(&mut self.seen, 1, NONE);
        (self.seen[0], self.rows[node as usize]) = (node, 0);
        let (mut seen, mut gains) = (1, 0);
        for (neighbour, first) in edges.iter().enumerate() {
            let onward = &graph.edges[first.to as usize];
            self.effort += onward.len() as u64;
            grow(&mut self.seen, seen + onward.len() + 1, NONE);
            grow(&mut self.excesses, (seen + onward.len() + 1) * width, UNSEEN);
            grow(&mut self.gains, gains + onward.len() + 1, (0, 0, 0));
            let (rows, excesses) = (&mut self.rows[..], self.excesses.as_flattened_mut());
            let (seen_nodes, gain_list) = (&mut self.seen[..], &mut self.gains[..]);
            onward.iter().chain([&Edge { length: 0, ..*first }]).for_each(|second| {
                let row = rows[second.to as usize].min(seen as u32);
                (rows[second.to as usize], seen_nodes[seen]) = (row, second.to);
                seen += usize::from(row as usize == seen);
                let excess = (second.length as i64 - first.length as i64) >> shift;
                let excess = excess.min(UNSEEN[0].into()) as i16;
                excesses[row as usize * width * 8 + neighbour] = excess;
                gain_list[gains] = (row, neighbour as u16, excess);
                gains += usize::from(excess <= 0);
            });
        }
        (seen, gains)
    }
}

fn grow<T: Clone>(list: &mut Vec<T>, length: usize, filler: T) {
    if list.len() < length {
        list.resize(length, filler);
    }
}
