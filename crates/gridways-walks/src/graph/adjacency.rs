//! Adjacency lists stored in one array, with three algorithms for undirected graphs: two-colouring,
//! the 2-core and biconnected components.

use std::ops::Index;

/// For each node, a list of nodes.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Adjacency {
    starts: Vec<usize>,
    nodes: Vec<u32>,
}

impl Adjacency {
    pub(crate) fn new() -> Self {
        Self { starts: vec![0], nodes: Vec::new() }
    }

    /// Adds the list of the next node, sorted and without repeats.
    pub(crate) fn push(&mut self, list: &mut Vec<u32>) {
        list.sort_unstable();
        list.dedup();
        self.nodes.append(list);
        self.starts.push(self.nodes.len());
    }

    /// Adds the list of the next node as it is.
    pub(crate) fn push_with_repeats(&mut self, list: &[u32]) {
        self.nodes.extend(list);
        self.starts.push(self.nodes.len());
    }

    /// The list of each node in turn.
    #[inline]
    pub(crate) fn iter(&self) -> impl Iterator<Item = &[u32]> {
        self.starts.windows(2).map(|range| &self.nodes[range[0]..range[1]])
    }

    pub(crate) fn bytes(&self) -> u64 {
        (8 * self.starts.capacity() + 4 * self.nodes.capacity()) as u64
    }

    pub(crate) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub(crate) fn edges(&self) -> usize {
        self.nodes.len()
    }

    /// The graph with every edge reversed.
    pub(crate) fn transposed(&self) -> Self {
        let mut starts = vec![0; self.starts.len()];
        self.nodes.iter().for_each(|&node| starts[node as usize] += 1);
        (1..starts.len()).for_each(|node| starts[node] += starts[node - 1]);
        let mut nodes = vec![0; self.nodes.len()];
        for from in (0..self.len() as u32).rev() {
            for &to in &self[from] {
                starts[to as usize] -= 1;
                nodes[starts[to as usize]] = from;
            }
        }
        Self { starts, nodes }
    }

    pub(crate) fn union(&self, other: &Self) -> Self {
        let mut union = Self::new();
        (0..self.len() as u32)
            .for_each(|node| union.push(&mut [&self[node], &other[node]].concat()));
        union
    }

    /// The subgraph induced by the `kept` nodes, which are sorted. Its nodes are renumbered from 0.
    pub(crate) fn induced(&self, kept: &[u32]) -> Self {
        let (mut induced, mut list) = (Self::new(), Vec::new());
        for &node in kept {
            list.extend(
                self[node].iter().filter_map(|to| Some(kept.binary_search(to).ok()? as u32)),
            );
            induced.push(&mut list);
        }
        induced
    }

    pub(crate) fn sort_by_key<K: Ord>(&mut self, key: impl Fn(u32, u32) -> K) {
        for (node, range) in (0..).zip(self.starts.windows(2)) {
            self.nodes[range[0]..range[1]].sort_by_key(|&to| key(node, to));
        }
    }

    /// A colouring in which every edge joins two different colours, if the graph is bipartite.
    pub(crate) fn two_colouring(&self) -> Option<Vec<bool>> {
        let mut colours = vec![None; self.len()];
        for root in 0..self.len() {
            let mut stack = vec![(root as u32, colours[root].unwrap_or(false))];
            while let Some((node, colour)) = stack.pop() {
                match colours[node as usize].replace(colour) {
                    None => stack.extend(self[node].iter().map(|&next| (next, !colour))),
                    Some(known) if known != colour => return None,
                    Some(_) => {}
                }
            }
        }
        colours.into_iter().collect()
    }

    /// The nodes that are left after repeatedly removing those with fewer than two neighbours,
    /// sorted. Every cycle lies among them.
    pub(crate) fn two_core(&self) -> Vec<u32> {
        let nodes = 0..self.len() as u32;
        let mut degrees: Vec<usize> = nodes.clone().map(|node| self[node].len()).collect();
        let mut removed: Vec<u32> = nodes.clone().filter(|&it| degrees[it as usize] < 2).collect();
        while let Some(node) = removed.pop() {
            for &next in &self[node] {
                degrees[next as usize] -= 1;
                removed.extend((degrees[next as usize] == 1).then_some(next));
            }
        }
        nodes.filter(|&node| degrees[node as usize] >= 2).collect()
    }

    /// The nodes on some simple path between `one` and `other`, sorted, both included.
    ///
    /// Add an edge between the two. The answer is the biconnected component of that edge, found by
    /// Hopcroft and Tarjan's low points in a depth-first search that takes that edge first.
    pub(crate) fn between(&self, one: u32, other: u32) -> Vec<u32> {
        const UNSEEN: u32 = u32::MAX;
        let mut number = vec![UNSEEN; self.len()];
        (number[one as usize], number[other as usize]) = (0, 1);
        let (mut component, mut count) = (vec![one, other], 2);
        // Each node with its next edge, its low point, and its place in `component`.
        let mut stack = vec![(other, 0, 1, 1)];
        while let Some((node, edge, low, place)) = stack.last_mut() {
            if let Some(&next) = self[*node].get(*edge) {
                *edge += 1;
                *low = number[next as usize].min(*low);
                if number[next as usize] == UNSEEN {
                    number[next as usize] = count;
                    stack.push((next, 0, count, component.len()));
                    component.push(next);
                    count += 1;
                }
                continue;
            }
            let (low, place) = (*low, *place);
            stack.pop();
            if let Some((parent, _, parent_low, _)) = stack.last_mut() {
                *parent_low = low.min(*parent_low);
                if low >= number[*parent as usize] {
                    component.truncate(place);
                }
            }
        }
        component.sort_unstable();
        component
    }
}

impl Index<u32> for Adjacency {
    type Output = [u32];

    #[inline]
    fn index(&self, node: u32) -> &[u32] {
        &self.nodes[self.starts[node as usize]..self.starts[node as usize + 1]]
    }
}
