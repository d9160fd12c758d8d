//! A local search for a tour. It proves nothing, but finds one on most boards that have many.
//!
//! The walk grows by Warnsdorff's rule: it moves to the cell with the fewest onward moves. When it
//! is stuck, a *rotation* reorders its cells so that it has another end (Pósa, 1976; for one-way
//! moves, Angluin and Valiant, 1979). Rotations steer the end towards an unvisited cell, and
//! finally to the target.

use gridways_core::internal::{Budget, Checkpoint, Random};

use crate::Stop;
use crate::self_avoiding::instance::Instance;

const NOWHERE: u32 = u32::MAX;
/// Reordering this many cells of the walk takes about as long as one move of a search.
const CELLS_PER_MOVE: usize = 8;

/// Searches for a tour, for about as long as `effort` moves of backtracking take. `None` if it
/// finds none, or if the instance does not ask for a tour.
pub(crate) fn by_rotations(
    instance: &Instance,
    effort: f64,
    budget: &Budget,
) -> Result<Option<Vec<u32>>, Stop> {
    if !instance.visits.is_tour() {
        return Ok(None);
    }
    if instance.from.is_none() && instance.to.is_some() {
        let walk = by_rotations(&instance.reversed(), effort, budget)?;
        return Ok(walk.map(|walk| walk.into_iter().rev().collect()));
    }
    let mut search = Search::new(instance, budget);
    // If there are two dead ends, an open tour must begin in one. If one colour has more cells, it
    // must begin on that colour.
    let colour = |node: u32| search.colours.as_ref().is_some_and(|colours| colours[node as usize]);
    let surplus = (2 * instance.nodes().filter(|&it| colour(it)).count()).cmp(&instance.len());
    let is_common =
        |&node: &u32| instance.from.is_some() || surplus.is_eq() || colour(node) == surplus.is_gt();
    let mut starts: Vec<u32> = instance.starts().filter(is_common).collect();
    starts.sort_by_key(|&node| instance.predecessors()[node].len());
    for &start in starts.iter().cycle() {
        // Some starts have no tour, so each start gets a limited effort, which grows from one try
        // to the next.
        let share =
            search.work / 4 + 256 * instance.len() as u64 * (1 + instance.len() as u64 / 64);
        if search.complete(vec![start], (effort as u64).min(search.work + share))? {
            return Ok(Some(search.walk));
        } else if search.work >= effort as u64 {
            break;
        }
    }
    Ok(None)
}

/// Reorders `tour`, which begins at the instance's start, so that it ends at the instance's target.
pub(super) fn with_other_end(
    instance: &Instance,
    tour: Vec<u32>,
    budget: &Budget,
) -> Result<Option<Vec<u32>>, Stop> {
    let mut search = Search::new(instance, budget);
    let effort = (4096 + 16 * instance.len().isqrt()) as u64 * instance.len() as u64;
    Ok(search.complete(tour, effort / CELLS_PER_MOVE as u64)?.then_some(search.walk))
}

/// The position in the tour of each node that is forced to be near its end, and [`NOWHERE`] for the
/// others. The last node is the target or a dead end. A neighbour of it that has no other way out
/// must come just before it, and so on.
fn forced_ending(instance: &Instance, start: u32) -> Vec<u32> {
    let (neighbours, mut places) = (instance.neighbours(), vec![NOWHERE; instance.len()]);
    let dead_end = || instance.nodes().find(|&node| node != start && neighbours[node].len() < 2);
    let (mut last, mut place) = (instance.to.or_else(dead_end), instance.len() as u32);
    while let Some(node) = last.filter(|&node| node != start) {
        place -= 1;
        places[node as usize] = place;
        let free = |node: u32| {
            neighbours[node].iter().copied().filter(|&it| places[it as usize] == NOWHERE)
        };
        let only = free(node).next().filter(|_| free(node).count() == 1);
        last = only.or_else(|| free(node).find(|&it| it != start && free(it).count() < 2));
    }
    places
}

/// A reordering of the walk from index `tail` on.
#[derive(Clone, Copy)]
enum Rotation {
    /// The cell before `tail` now moves to the old end, and the cells from there to `tail` are
    /// walked backwards.
    Reverse { tail: usize },
    /// The cell before `tail` now moves to position `middle`, and the old end moves on to `tail`.
    Swap { tail: usize, middle: usize },
}

struct Search<'a> {
    instance: &'a Instance,
    colours: Option<Vec<bool>>,
    /// The result of [`forced_ending`].
    ending: Vec<u32>,
    walk: Vec<u32>,
    /// Each node's place in the walk.
    places: Vec<u32>,
    /// Each node's distance from the cell that the walk's end is steered towards. It is raised by
    /// one each time the end is at that node, so that the search does not go round in circles.
    distances: Vec<u32>,
    /// The nodes that have a distance.
    measured: Vec<u32>,
    random: Random,
    work: u64,
    checkpoint: Checkpoint<'a>,
}

impl<'a> Search<'a> {
    fn new(instance: &'a Instance, budget: &Budget<'a>) -> Self {
        Self {
            instance,
            colours: instance.neighbours().two_colouring(),
            ending: Vec::new(),
            walk: Vec::new(),
            places: vec![NOWHERE; instance.len()],
            distances: vec![NOWHERE; instance.len()],
            measured: Vec::new(),
            random: Random::new(0),
            work: 0,
            checkpoint: Checkpoint::new(budget, "touring", Some(instance.len() as u64)),
        }
    }

    fn spend(&mut self, work: usize) -> Result<(), Stop> {
        self.work += work as u64;
        self.checkpoint.spend(8 * work, self.walk.len() as u64)
    }

    /// Extends and rotates `walk` until it is a tour, it is stuck, or `self.work` reaches `effort`.
    /// Returns whether it is a tour.
    fn complete(&mut self, walk: Vec<u32>, effort: u64) -> Result<bool, Stop> {
        self.walk.iter().for_each(|&node| self.places[node as usize] = NOWHERE);
        self.walk = walk;
        self.number_from(0);
        self.ending = forced_ending(self.instance, self.walk[0]);
        let mut rotations_left = 0;
        while self.work < effort {
            self.spend(8)?;
            if let Some(next) = self.warnsdorff() {
                self.places[next as usize] = self.walk.len() as u32;
                self.walk.push(next);
                rotations_left = 0;
                continue;
            } else if self.is_wanted_end(self.end()) {
                return Ok(true);
            } else if rotations_left == 0 {
                rotations_left = 16 + 2 * self.choose_destination()?;
            }
            let Some(rotation) = self.best_rotation() else { break };
            self.rotate(rotation)?;
            rotations_left -= 1;
        }
        Ok(false)
    }

    fn end(&self) -> u32 {
        self.walk[self.walk.len() - 1]
    }

    /// Whether the walk may go on to `node`. A node with a forced position is free only at that
    /// position.
    fn is_free(&self, node: u32) -> bool {
        let place = self.ending[node as usize];
        self.places[node as usize] == NOWHERE
            && (place == NOWHERE || place as usize == self.walk.len())
    }

    /// Whether a walk that ended at `node` could go on, or would be a tour.
    fn is_wanted_end(&self, node: u32) -> bool {
        let instance = self.instance;
        if self.walk.len() < instance.len() {
            instance.successors[node].iter().any(|&next| self.is_free(next))
        } else if instance.is_closed() {
            instance.has_move(node, self.walk[0])
        } else {
            instance.to.is_none_or(|to| to == node)
        }
    }

    /// The next cell by Warnsdorff's rule. Ties go to the cell farthest from the middle of the
    /// board (Roth's rule), with a little random noise.
    fn warnsdorff(&mut self) -> Option<u32> {
        let (instance, noise) = (self.instance, self.random.bits());
        let middle = instance.points[0] + instance.points[instance.len() - 1];
        let free = |node: u32| instance.successors[node].iter().filter(|&&it| self.is_free(it));
        let rank = |&&node: &&u32| {
            let offset = instance.points[node as usize] + instance.points[node as usize] - middle;
            let jitter = (noise >> (4 * (node % 16)) & 15) as i64;
            (free(node).count(), jitter - offset.row.pow(2) - offset.col.pow(2))
        };
        free(self.end()).min_by_key(rank).copied()
    }

    /// Finds the nearest node that [`is_wanted_end`](Self::is_wanted_end) accepts, and fills
    /// `distances` from there. Returns the distance of the walk's present end.
    fn choose_destination(&mut self) -> Result<u32, Stop> {
        let end = self.end();
        // Rotations keep the colour of the end.
        let same_colour = |search: &Self, node: u32| {
            search.colours.as_ref().is_none_or(|it| it[node as usize] == it[end as usize])
        };
        let goal = self.fill_distances(end, 0, |search, node| {
            same_colour(search, node) && search.is_wanted_end(node)
        })?;
        self.fill_distances(goal.unwrap_or(end), 6, |_, node| node == end)?;
        Ok(self.distances[end as usize].min(self.instance.len() as u32))
    }

    /// A breadth-first search from `source` to `margin` moves past the first node that is `found`.
    fn fill_distances(
        &mut self,
        source: u32,
        margin: u32,
        found: impl Fn(&Self, u32) -> bool,
    ) -> Result<Option<u32>, Stop> {
        self.measured.drain(..).for_each(|node| self.distances[node as usize] = NOWHERE);
        self.measured.push(source);
        self.distances[source as usize] = 0;
        let (mut next, mut first) = (0, None);
        while let Some(&node) = self.measured.get(next) {
            first = first.or_else(|| found(self, node).then_some(node));
            let distance = self.distances[node as usize];
            if first.is_some_and(|first| distance >= self.distances[first as usize] + margin) {
                break;
            }
            for &neighbour in &self.instance.neighbours()[node] {
                if self.distances[neighbour as usize] == NOWHERE {
                    self.distances[neighbour as usize] = distance + 1;
                    self.measured.push(neighbour);
                }
            }
            next += 1;
        }
        self.spend(2 * next).map(|()| first)
    }

    fn best_rotation(&mut self) -> Option<Rotation> {
        let (instance, end, length) = (self.instance, self.end(), self.walk.len());
        let place_of =
            |&node: &u32| Some(self.places[node as usize] as usize).filter(|&it| it < length);
        let mut rotations = Vec::new();
        let is_one_way = |pair: &[u32]| !instance.has_move(pair[1], pair[0]);
        let one_way = (!instance.is_two_way()).then(|| self.walk.windows(2).rposition(is_one_way));
        let tails = instance.predecessors()[end].iter().filter_map(place_of).map(|place| place + 1);
        for tail in tails.filter(|&tail| tail + 1 < length && one_way.flatten() < Some(tail)) {
            rotations.push((self.walk[tail], Rotation::Reverse { tail }));
        }
        for tail in instance.successors[end].iter().filter_map(place_of).filter(|&tail| tail > 0) {
            let middles = instance.successors[self.walk[tail - 1]].iter().filter_map(place_of);
            for middle in middles.filter(|&middle| middle > tail) {
                rotations.push((self.walk[middle - 1], Rotation::Swap { tail, middle }));
            }
        }
        self.distances[end as usize] = self.distances[end as usize].saturating_add(1);
        self.random.shuffle(&mut rotations);
        let rank = |&(end, _): &(u32, _)| (!self.is_wanted_end(end), self.distances[end as usize]);
        rotations.into_iter().min_by_key(rank).map(|(_, rotation)| rotation)
    }

    fn rotate(&mut self, rotation: Rotation) -> Result<(), Stop> {
        let (Rotation::Reverse { tail } | Rotation::Swap { tail, .. }) = rotation;
        match rotation {
            Rotation::Reverse { .. } => self.walk[tail..].reverse(),
            Rotation::Swap { middle, .. } => self.walk[tail..].rotate_left(middle - tail),
        }
        self.number_from(tail);
        self.spend(16 + (self.walk.len() - tail) / CELLS_PER_MOVE)
    }

    fn number_from(&mut self, first: usize) {
        for (place, &node) in (first as u32..).zip(&self.walk[first..]) {
            self.places[node as usize] = place;
        }
    }
}
