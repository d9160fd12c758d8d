//! Lower bounds from landmarks, stored for every cell (ALT: Goldberg and Harrelson, 2005).
//!
//! A *potential* gives each cell a number p, such that p(b) - p(a) is at most the cost of any step from a
//! to b. The distance from a landmark is a potential, and so is minus the distance to it. Under any
//! rules, p(goal) - p(cell) is then a lower bound on the cost from the cell to the goal.

/// How many potentials each cell has. They fill one cache line.
pub(crate) const POTENTIALS: usize = 16;

/// The potentials of one cell, as costs.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct CellPotentials(pub(crate) [f32; POTENTIALS]);

pub(crate) struct Potentials {
    /// In reading order.
    pub(crate) cells: Vec<CellPotentials>,
    /// The most that rounding to 32 bits adds to a difference.
    pub(crate) error: f32,
}

impl Potentials {
    /// What to give to [`bound`](Self::bound) for the goals with these indices.
    pub(crate) fn at_goals(&self, goals: impl Iterator<Item = usize>) -> CellPotentials {
        let lesser = |least: [f32; POTENTIALS], goal: usize| {
            std::array::from_fn(|at| least[at].min(self.cells[goal].0[at]))
        };
        CellPotentials(goals.fold([f32::MAX; POTENTIALS], lesser).map(|least| least - self.error))
    }

    /// A lower bound on the cost from the cell with this `index` to the nearest goal.
    #[inline(always)]
    pub(crate) fn bound(&self, index: usize, goals: &CellPotentials) -> f64 {
        // The greatest is found in four lanes, so that it compiles to vector instructions on any CPU.
        let greater = |one: f32, other: f32| if other > one { other } else { one };
        let (own, mut lanes) = (&self.cells[index].0, [0.0; 4]);
        for at in 0..POTENTIALS {
            lanes[at % 4] = greater(lanes[at % 4], goals.0[at] - own[at]);
        }
        greater(greater(lanes[0], lanes[2]), greater(lanes[1], lanes[3])).into()
    }
}
