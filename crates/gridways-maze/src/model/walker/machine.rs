//! All the rules of a walker, combined into one state machine.

use std::sync::Arc;

use gridways_core::internal::{ErrorExt, SizeExt};
use gridways_core::{Cell, Error, Size};

use super::breaking::Breaking;
use super::keys::{Key, Keys};
use super::options::Walker;
use super::rule::{Move, Position, Rule};
use super::slide::Slide;
use super::straight::Straight;
use super::turns::{Turns, angle_between};
use crate::model::direction::{self, LINK};
use crate::model::extra_costs::ExtraCosts;
use crate::model::lattice::Lattice;

const MAX_RULES: usize = 8;

/// The state of each rule.
pub(crate) type States = [u32; MAX_RULES];

/// Its state is a number whose digits, in a mixed radix, are the states of the rules.
#[derive(Debug)]
pub(crate) struct Machine {
    parts: Vec<Part>,
    pub(crate) states: u32,
    pub(crate) fees: ExtraCosts,
    /// The most that the fees of one step add up to.
    pub(crate) most_per_step: f64,
    pub(crate) has_doors: bool,
    /// The rule for keys, which is also one of the parts.
    pub(crate) keys: Option<Arc<Keys>>,
    /// If the goal is to hold every key, the cells at which a shortest path may end.
    pub(crate) goals: Option<Vec<Cell>>,
    /// For each parity of a cell, the direction of each heading, and the heading of each direction.
    directions: [Vec<u8>; 2],
    headings: [[u8; LINK]; 2],
}

#[derive(Debug)]
struct Part {
    rule: Arc<dyn Rule>,
    states: u32,
    /// The value of this rule's digit.
    stride: u32,
    fees: Vec<f64>,
}

/// The directions of the steps from `cell` with their angles, anticlockwise from the right.
pub(crate) fn headings(lattice: Lattice, cell: Cell) -> Vec<(usize, f64)> {
    let with_angle = |dir| (dir, lattice.angle(lattice.course(cell, dir)));
    let mut all = Vec::from_iter(direction::each_of(lattice.steps(cell)).map(with_angle));
    all.sort_by(|one, other| one.1.total_cmp(&other.1));
    all
}

fn rules_of(walker: &Walker, keys: Option<Arc<Keys>>, lattice: Lattice) -> Vec<Arc<dyn Rule>> {
    let angles =
        Vec::from_iter(headings(lattice, Cell::default()).into_iter().map(|(_, angle)| angle));
    let (headings, facing) = (angles.len() as u32, walker.facing.map(|facing| facing.angle()));
    let narrow = |count: u64| u32::try_from(count).unwrap_or(u32::MAX);
    let mut rules: Vec<Arc<dyn Rule>> = Vec::new();
    if let Some(steps) = walker.straight {
        let is_behind =
            |&angle: &f64| facing.is_some_and(|facing| angle_between(facing, angle) == 180.0);
        let behind_start = angles.iter().position(is_behind).map(|heading| heading as u32);
        // Unless the map wraps, no run is as long as its two sides together.
        let longest = lattice
            .wrap
            .map_or(u64::from(lattice.size.rows) + u64::from(lattice.size.cols), |_| u64::MAX);
        let (least, most) = (
            narrow(steps.least.clamp(1, longest)),
            (steps.most < longest).then(|| narrow(steps.most)),
        );
        rules.push(Arc::new(Straight { least, most, headings, behind_start }));
    }
    if walker.slides {
        rules.push(Arc::new(Slide { headings }));
    }
    if walker.walls_to_break > 0 {
        rules.push(Arc::new(Breaking { most: narrow(walker.walls_to_break) }));
    }
    if let Some(keys) = keys {
        rules.push(keys);
    }
    if let Some(cost) = walker.turn_cost {
        rules.push(Arc::new(Turns { cost, angles, facing }));
    }
    rules.extend(walker.own_rules.iter().cloned());
    rules
}

/// The cells at which a shortest path that collects every key may end. Those are the keys' cells, or all
/// cells if a rule may force the walker to go on past the last key.
fn cells_for_last_key(walker: &Walker, keys: &[Key], size: Size) -> Vec<Cell> {
    let cells = Vec::from_iter(keys.iter().flat_map(|key| &key.cells).copied());
    let may_go_on = walker.slides || walker.straight.is_some() || !walker.own_rules.is_empty();
    if cells.is_empty() || may_go_on { size.iter().collect() } else { cells }
}

impl Machine {
    /// `None` if there is no rule.
    pub(crate) fn new(
        walker: &Walker,
        keys: &[Key],
        lattice: Lattice,
    ) -> Result<Option<Self>, Error> {
        walker.check()?;
        if walker.needs_all_keys && keys.is_empty() {
            return Err(Error::conflict(
                "<<all-keys>> needs to know the keys; name them with <<key>>",
            ));
        }
        let size = lattice.size;
        let key_rule =
            (!keys.is_empty()).then(|| Arc::new(Keys::new(size, keys, walker.needs_all_keys)));
        let rules = rules_of(walker, key_rule.clone(), lattice);
        if rules.is_empty() {
            return Ok(None);
        } else if rules.len() > MAX_RULES {
            return Err(Error::too_large(format!(
                "a walker has at most {MAX_RULES} rules; merge some of yours"
            )));
        }
        let states =
            rules.iter().fold(1u64, |product, rule| product.saturating_mul(rule.states().into()));
        Size::checked(states.saturating_mul(size.rows.into()), size.cols.into()).map_err(|_| {
            Error::too_large(format!(
                "the walker has {states} states at each cell of this {size} maze, and a search takes from 1 to \
                 2^31 in all (2^26 in 32-bit memory); use fewer keys or rules, or a smaller maze"
            ))
        })?;
        let (mut parts, mut stride) = (Vec::new(), 1);
        for rule in rules {
            let (states, fees) = (rule.states(), rule.fees());
            if let Some(fee) = fees.iter().find(|fee| !(0.0..1e101).contains(*fee)) {
                return Err(Error::invalid(format!(
                    "the rule {rule:?} has a fee of {fee}; give 0 or more"
                )));
            }
            parts.push(Part { rule, states, stride, fees });
            stride *= states;
        }
        let directions = [Cell::new(0, 0), Cell::new(1, 1)].map(|cell| {
            Vec::from_iter(headings(lattice, cell).into_iter().map(|(dir, _)| dir as u8))
        });
        let heading_of = |list: &Vec<u8>| {
            std::array::from_fn(|dir| {
                list.iter().position(|&it| it == dir as u8).unwrap_or(0) as u8
            })
        };
        Ok(Some(Self {
            states: stride,
            fees: parts
                .iter()
                .flat_map(|part| &part.fees)
                .copied()
                .fold(ExtraCosts::NONE, ExtraCosts::with),
            most_per_step: parts
                .iter()
                .map(|part| part.fees.iter().copied().fold(0.0, f64::max))
                .sum(),
            has_doors: parts.iter().any(|part| part.rule.has_doors()),
            keys: key_rule,
            goals: walker.needs_all_keys.then(|| cells_for_last_key(walker, keys, size)),
            headings: directions.each_ref().map(heading_of),
            directions,
            parts,
        }))
    }

    pub(crate) fn start(&self, cell: Cell) -> u32 {
        self.parts.iter().map(|part| part.digit(part.rule.start(cell))).sum()
    }

    #[inline(always)]
    pub(crate) fn split(&self, mut state: u32) -> States {
        let (mut states, last) = (States::default(), self.parts.len() - 1);
        for (own, part) in states.iter_mut().zip(&self.parts[..last]) {
            (*own, state) = (state % part.states, state / part.states);
        }
        states[last] = state;
        states
    }

    #[inline(always)]
    pub(crate) fn position(&self, cell: Cell, parity: usize, open: u32) -> Position<'_> {
        Position { cell, open, directions: &self.directions[parity] }
    }

    #[inline(always)]
    pub(crate) fn heading(&self, parity: usize, dir: usize) -> Option<u32> {
        self.headings[parity].get(dir).map(|&heading| heading.into())
    }

    #[inline(always)]
    pub(crate) fn closes(&self, states: &States, cell: Cell) -> bool {
        self.has_doors
            && self.parts.iter().zip(states).any(|(part, &state)| part.rule.closes(state, cell))
    }

    /// The next state and the sum of the fees, or else the rule that forbids the step.
    #[inline(always)]
    pub(crate) fn step(&self, states: &States, step: &Move) -> Result<(u32, f64), &dyn Rule> {
        let (mut next, mut fees) = (0, 0.0);
        for (part, &state) in self.parts.iter().zip(states) {
            let own = part.rule.step(state, step).ok_or(&*part.rule)?;
            next += part.digit(own.state);
            fees += own.fee.map_or(0.0, |fee| part.fees[fee as usize]);
        }
        Ok((next, fees))
    }

    /// A rule that does not let the path end here, if there is one.
    #[inline(always)]
    pub(crate) fn forbids_stop(&self, states: &States, at: &Position) -> Option<&dyn Rule> {
        let forbids = |(part, state): &(&Part, &u32)| !part.rule.can_stop(**state, at);
        self.parts.iter().zip(states).find(forbids).map(|(part, _)| &*part.rule)
    }

    /// A superset of the states from which a step into the cell `to` leads to `state`.
    pub(crate) fn states_before(&self, state: u32, to: Cell) -> Vec<u32> {
        self.parts.iter().zip(self.split(state)).fold(vec![0], |sums, (part, own)| {
            let digits =
                part.rule.states_before(own, to).into_iter().map(|before| part.digit(before));
            digits.flat_map(|digit| sums.iter().map(move |sum| sum + digit)).collect()
        })
    }
}

impl Part {
    /// What this rule's `state` adds to the machine's.
    #[inline(always)]
    fn digit(&self, state: u32) -> u32 {
        assert!(state < self.states, "a rule gave a state that is not below its number of states");
        state * self.stride
    }
}
