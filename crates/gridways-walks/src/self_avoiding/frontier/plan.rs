//! The steps of the dynamic programme: for each cell in turn, its slot and its later neighbours.

use std::ops::RangeInclusive;

use crate::self_avoiding::instance::Instance;

/// How many bytes at the end of a state hold its number of moves, when the length is limited.
pub(super) const LENGTH_BYTES: usize = 4;
/// The most cells in a frontier. The code of a path's end, 2 + 2 × slot + 1, must fit a byte.
pub(super) const MAX_SLOTS: usize = 124;
/// The *hub* is an extra node that is adjacent to every cell. A walk with a free end becomes a
/// cycle through it.
pub(super) const HUB: u32 = u32::MAX;

/// A node and the slot that it has in the frontier.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Link {
    pub(super) node: u32,
    pub(super) slot: u8,
}

/// An undecided cell that has few undecided neighbours. In some states it cannot get the moves that
/// it needs, and those states are pruned.
pub(super) struct ConstrainedCell {
    /// Its slot, or `None` if it is not in the frontier yet.
    pub(super) slot: Option<u8>,
    /// Its undecided neighbours in the frontier, as one bit for each slot.
    pub(super) slots: u128,
    /// The number of its undecided neighbours outside the frontier. Those are always free.
    pub(super) beyond: u8,
}

pub(super) struct Step {
    pub(super) cell: Link,
    /// The later cells with a move to this one.
    pub(super) entries: Vec<Link>,
    /// The later cells that it has a move to.
    pub(super) exits: Vec<Link>,
    pub(super) constrained: Vec<ConstrainedCell>,
    pub(super) cells_left: usize,
    /// Whether the walk must visit this cell.
    pub(super) is_required: bool,
    /// The slot of a later cell that a cycle must pass through.
    pub(super) awaited: Option<u8>,
}

pub(crate) struct Plan {
    pub(super) steps: Vec<Step>,
    pub(super) slots: usize,
    /// The slot of the hub, if an end is free.
    pub(super) hub: Option<u8>,
    /// The extra edge that turns a walk into a cycle: the slots of its last and its first node. The
    /// hub stands for a free end.
    pub(super) closing_edge: Option<[u8; 2]>,
    pub(super) one_way: bool,
    pub(super) is_tour: bool,
    /// The allowed numbers of moves, or `None` if any number is allowed.
    pub(super) lengths: Option<RangeInclusive<usize>>,
}

/// Which node is in which slot.
struct Slots {
    of_node: Vec<Option<u8>>,
    nodes: Vec<Option<u32>>,
}

impl Slots {
    /// Puts `node` in the first free slot, unless it has one. `None` if all are taken.
    fn link(&mut self, node: u32) -> Option<Link> {
        if let Some(slot) = self.nodes.iter().position(|&it| it == Some(node)) {
            return Some(Link { node, slot: slot as u8 });
        }
        let slot = self.nodes.iter().position(Option::is_none).unwrap_or(self.nodes.len());
        self.nodes.resize(self.nodes.len().max(slot + 1), None);
        self.nodes[slot] = Some(node);
        if node != HUB {
            self.of_node[node as usize] = Some(slot as u8);
        }
        (slot < MAX_SLOTS).then_some(Link { node, slot: slot as u8 })
    }
}

impl Plan {
    /// `None` if the frontier gets too wide. If the instance gives both ends, they must differ.
    pub(super) fn new(instance: &Instance, order: &[u32]) -> Option<Self> {
        let mut slots = Slots { of_node: vec![None; instance.len()], nodes: Vec::new() };
        let (from, to) = (instance.from, instance.to);
        let has_hub = !instance.is_closed() && (from.is_none() || to.is_none());
        let hub = if has_hub { slots.link(HUB) } else { None };
        let closing_edge = match [to, from].map(|end| end.unwrap_or(HUB)) {
            _ if instance.is_closed() => None,
            [HUB, HUB] => None,
            [last, first] => Some([slots.link(last)?.slot, slots.link(first)?.slot]),
        };
        let mut awaited = match from.filter(|_| instance.is_cycle()) {
            Some(node) => Some(slots.link(node)?),
            None => None,
        };
        let (mut steps, mut decided) = (Vec::new(), vec![false; instance.len()]);
        for (done, &node) in order.iter().enumerate() {
            let cell = slots.link(node)?;
            decided[node as usize] = true;
            let mut later = |nodes: &[u32]| -> Option<Vec<Link>> {
                nodes
                    .iter()
                    .filter(|&&it| !decided[it as usize])
                    .map(|&it| slots.link(it))
                    .collect()
            };
            let mut entries = later(&instance.predecessors()[node])?;
            let mut exits = later(&instance.successors[node])?;
            // A move straight back from the hub would make a walk of no moves.
            let hub = hub.filter(|_| ![from, to].contains(&Some(node)));
            entries.extend(hub.filter(|_| from.is_none() || instance.is_two_way()));
            exits.extend(hub.filter(|_| to.is_none() || instance.is_two_way()));
            slots.nodes[usize::from(cell.slot)] = None;
            let constrained = constrained_cells(instance, &slots, &decided);
            steps.push(Step {
                cell,
                entries,
                exits,
                constrained,
                cells_left: order.len() - done - 1,
                is_required: awaited.take_if(|it| it.node == node).is_some()
                    || instance.visits.is_tour(),
                awaited: awaited.map(|it| it.slot),
            });
        }
        Some(Self {
            steps,
            slots: slots.nodes.len(),
            hub: hub.map(|hub| hub.slot),
            closing_edge,
            one_way: !instance.is_two_way(),
            is_tour: instance.visits.is_tour(),
            lengths: instance.limits_length().then(|| instance.lengths()),
        })
    }

    /// Drops the pruning that depends on the number of cells left, or on cells beyond the frontier.
    /// The steps that are far from the end then hold for a strip of any length.
    pub(super) fn forget_far_end(&mut self) {
        for step in &mut self.steps {
            step.cells_left = usize::MAX / 2;
            step.constrained.retain(|cell| cell.slot.is_some());
        }
    }

    /// The 64-bit words in a state. It is rounded up to one of four sizes, since the code is
    /// compiled once for each.
    pub(super) fn state_words(&self) -> usize {
        match (self.slots + self.lengths.as_ref().map_or(0, |_| LENGTH_BYTES)).div_ceil(8) {
            ..=2 => 2,
            words @ 3..=4 => words,
            _ => 16,
        }
    }
}

/// The cells that have too few neighbours outside the frontier to be sure of their moves. It looks
/// at the frontier, and for a tour at the cells next to it too.
fn constrained_cells(instance: &Instance, slots: &Slots, decided: &[bool]) -> Vec<ConstrainedCell> {
    let is_tour = instance.visits.is_tour();
    let undecided =
        |node: u32| instance.neighbours()[node].iter().filter(|&&it| !decided[it as usize]);
    let mut nodes: Vec<u32> =
        slots.nodes.iter().flatten().copied().filter(|&it| it != HUB).collect();
    if is_tour {
        nodes.extend(nodes.clone().into_iter().flat_map(undecided));
        nodes.sort_unstable();
        nodes.dedup();
    }
    let hub = (slots.nodes.first() == Some(&Some(HUB))).then_some(0);
    let constrained = nodes.into_iter().filter_map(|node| {
        let slot_of = |&node: &u32| slots.of_node[node as usize];
        let beyond = undecided(node).filter(|it| slot_of(it).is_none()).count();
        let slots = || undecided(node).filter_map(slot_of).chain(hub).map(|slot| 1 << slot).sum();
        (beyond <= usize::from(is_tour)).then(|| ConstrainedCell {
            slot: slot_of(&node),
            slots: slots(),
            beyond: beyond as u8,
        })
    });
    constrained.collect()
}
