//! Proofs that a walk cannot be finished, by connectivity, colours and degrees. Each takes
//! O(moves).

use super::instance::Instance;

pub(crate) struct Pruning<'a> {
    instance: &'a Instance,
    /// The colour of each node, if the graph is bipartite.
    pub(crate) colours: Option<Vec<bool>>,
}

impl<'a> Pruning<'a> {
    pub(crate) fn new(instance: &'a Instance) -> Self {
        Self { instance, colours: instance.neighbours().two_colouring() }
    }

    /// Whether there is provably no walk at all.
    pub(crate) fn rules_out_all(&self) -> bool {
        let instance = self.instance;
        match (instance.from, instance.to) {
            _ if instance.len() == 0 => true,
            (Some(from), _) => self.rules_out(&[from]),
            _ if instance.is_cycle() => self.is_odd_cycle(),
            _ if instance.is_closed() => self.rules_out(&[0]),
            (None, Some(to)) => Pruning::new(&instance.reversed()).rules_out(&[to]),
            (None, None) if instance.visits.is_tour() => {
                let dead_ends =
                    instance.nodes().filter(|&node| instance.neighbours()[node].len() < 2);
                let dark = self.colours.as_ref().map(|all| all.iter().filter(|&&it| it).count());
                dead_ends.count() > 2
                    || dark.is_some_and(|dark| (2 * dark).abs_diff(instance.len()) > 1)
                    || !self.is_connected()
            }
            (None, None) => false,
        }
    }

    /// Whether the walk must be a cycle of odd length, which a bipartite graph does not have.
    fn is_odd_cycle(&self) -> bool {
        let (least, most) = self.instance.lengths().into_inner();
        self.instance.is_closed() && self.colours.is_some() && least == most && least % 2 == 1
    }

    fn is_connected(&self) -> bool {
        let (mut seen, mut stack) = (vec![false; self.instance.len()], vec![0]);
        while let Some(node) = stack.pop() {
            if !std::mem::replace(&mut seen[node as usize], true) {
                stack.extend(&self.instance.neighbours()[node]);
            }
        }
        !seen.contains(&false)
    }

    /// Whether provably no walk begins with `prefix`.
    pub(crate) fn rules_out(&self, prefix: &[u32]) -> bool {
        let mut visited = vec![false; self.instance.len()];
        prefix.iter().for_each(|&node| visited[node as usize] = true);
        if self.instance.is_cycle() && self.instance.from.is_none() {
            // Such a cycle is listed from its first node in reading order.
            visited[..prefix[0] as usize].fill(true);
        }
        self.instance.visits.is_tour() && self.lacks_moves(prefix, &visited)
            || self.lacks_cells(prefix, visited)
    }

    /// Whether the cells that can still be reached lack the target, or are too few in all or in one
    /// colour.
    fn lacks_cells(&self, prefix: &[u32], mut seen: Vec<bool>) -> bool {
        let (instance, made) = (self.instance, prefix.len() - 1);
        let (head, needed) = (prefix[made], instance.min_moves.saturating_sub(made));
        let (mut reached, mut next) = (vec![(head, made)], 0);
        while let Some(&(node, moves)) = reached.get(next) {
            next += 1;
            let goes_on = moves < instance.max_moves && Some(node) != instance.to;
            for &to in instance.successors[node].iter().filter(|_| goes_on) {
                if !std::mem::replace(&mut seen[to as usize], true) {
                    reached.push((to, moves + 1));
                }
            }
        }
        let misses = |target| reached.iter().all(|&(node, _)| node != target);
        let can_close = || reached.iter().any(|&(node, _)| instance.has_move(node, prefix[0]));
        if reached.len() <= needed
            || instance.to.is_some_and(misses)
            || instance.is_cycle() && !can_close()
        {
            return true;
        }
        let Some(colours) = &self.colours else { return false };
        let differs = |node: u32| colours[node as usize] != colours[head as usize];
        let others = reached.iter().filter(|&&(node, _)| differs(node)).count();
        let is_exact = instance.min_moves == instance.max_moves;
        others < needed.div_ceil(2)
            || reached.len() - 1 - others < needed / 2
            || instance.to.is_some_and(|to| is_exact && differs(to) != (needed % 2 == 1))
            || self.is_odd_cycle()
    }

    /// Whether the degrees rule out a tour. A tour enters and leaves each cell but its last, so a
    /// cell with only two usable neighbours forces both of those moves. No cell can be given more
    /// forced moves than it still needs.
    fn lacks_moves(&self, prefix: &[u32], visited: &[bool]) -> bool {
        let (instance, head) = (self.instance, prefix[prefix.len() - 1]);
        let mut needs: Vec<i32> =
            visited.iter().map(|&visited| if visited { 0 } else { 2 }).collect();
        needs[head as usize] += 1;
        if instance.is_closed() {
            needs[prefix[0] as usize] += 1;
        } else if let Some(to) = instance.to {
            needs[to as usize] -= 1;
        }
        // If the tour may end anywhere, one cell may have one move fewer.
        let mut allowed_shortfall = i32::from(!instance.is_closed() && instance.to.is_none());
        let mut forced = vec![0; instance.len()];
        for node in instance.nodes().filter(|&node| !visited[node as usize]) {
            let usable =
                || instance.neighbours()[node].iter().filter(|&&it| needs[it as usize] > 0);
            let spare = usable().count() as i32 - needs[node as usize];
            if spare <= 0 {
                allowed_shortfall += spare;
                usable().for_each(|&neighbour| forced[neighbour as usize] += 1);
            }
        }
        let excess: i32 =
            forced.iter().zip(&needs).map(|(forced, needs)| (forced - needs).max(0)).sum();
        let is_entry = |&node: &u32| node == head || !visited[node as usize];
        excess > allowed_shortfall
            || instance.is_closed() && !instance.predecessors()[prefix[0]].iter().any(is_entry)
    }
}
