//! The three ways of drawing a solvable board.

use gridways_core::internal::{Budget, ErrorExt, Halt, Lengths, Random};

use crate::internal::BoardExt;
use crate::model::parity::Parity;
use crate::optimal::Solver;
use crate::optimal::shallow::Shallow;
use crate::textbook::bfs::Layer;
use crate::textbook::manhattan::Manhattan;
use crate::{Board, Error, Metric, Move, Size, SolveOptions, Stop};

pub(super) enum Source {
    /// A uniform shuffle, when no length is asked for.
    Shuffle,
    /// A list of all the boards of each length, for up to 10 cells or a single line.
    Layers(Vec<(u64, Layer)>),
    /// A random walk from the goal, whose length the solvers measure.
    Walk(Solver, Option<Shallow>, Lengths),
}

impl Source {
    pub(super) fn new(
        goal: &Board,
        lengths: Option<Lengths>,
        search: &SolveOptions,
        budget: &Budget,
    ) -> Result<Self, Halt> {
        let size = goal.size();
        Ok(match lengths.map(Lengths::check).transpose()? {
            None => Self::Shuffle,
            Some(_) if size.cells() > 16 => {
                let message = format!("<<length>> takes up to 16 cells, not {size}; leave it out");
                return Err(Error::too_large(message).into());
            }
            Some(lengths) if size.cells() <= 10 || goal.is_line() => {
                Self::Layers(layers(goal, lengths, budget)?)
            }
            Some(Lengths { least, .. }) if least > max_moves(goal) => {
                let message = format!(
                    "no {size} board needs more than {} moves; lower <<length>>",
                    max_moves(goal)
                );
                return Err(Error::invalid(message).into());
            }
            Some(Lengths { least, most }) => {
                // Very few boards need more than 80% of the greatest length, and a random walk
                // seldom finds one.
                let most = most.min(max_moves(goal) * 4 / 5).max(least);
                Self::Walk(
                    Solver::new([goal; 2], Metric::Stm, (&search.cache, search.tables), budget)?,
                    Shallow::new(goal),
                    Lengths { least, most },
                )
            }
        })
    }

    /// A board, and its optimal length if that is known. Each length is as likely as any other.
    pub(super) fn draw(
        &self,
        goal: &Board,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<(Board, Option<u64>), Halt> {
        // With a single length, no random number is drawn. Drawing one would change the boards that
        // existing seeds give.
        let mut choose = |count: u64| if count > 1 { random.below(count) } else { 0 };
        Ok(match self {
            Self::Shuffle => (shuffle(goal, random, budget)?, None),
            Self::Layers(layers) => {
                let (length, layer) = &layers[choose(layers.len() as u64) as usize];
                (layer.board(random.below(layer.len() as u64) as usize)?, Some(*length))
            }
            Self::Walk(solver, shallow, Lengths { least, most }) => {
                let length = least + choose(most - least + 1);
                (walk(goal, (solver, shallow.as_ref()), length, random, budget)?, Some(length))
            }
        })
    }
}

/// An upper bound on the optimal length, for 11 to 16 cells. It is the published maximum for a goal
/// with the blank in a corner (OEIS A151944), plus the distance from the nearest corner to this
/// goal's blank.
fn max_moves(goal: &Board) -> u64 {
    let Size { rows, cols } = goal.size();
    let from_corner = match (rows.min(cols), rows.max(cols)) {
        (3, 4) => 53,
        (2, 6) | (4, 4) => 80,
        (3, 5) => 84,
        (2, 7) => 108,
        _ => 140,
    };
    let (row, col) = (goal.blank() as u32 / cols, goal.blank() as u32 % cols);
    from_corner + u64::from(row.min(rows - 1 - row) + col.min(cols - 1 - col))
}

/// For each of the `lengths` that some board has, the length and all the boards that have it.
fn layers(goal: &Board, lengths: Lengths, budget: &Budget) -> Result<Vec<(u64, Layer)>, Halt> {
    let (mut layer, mut kept, mut bytes) = (Layer::of_goal(goal), Vec::new(), 0);
    for length in 0..lengths.most {
        if lengths.contains(length) {
            bytes += 16 * layer.len() as u64;
            budget.fits(bytes)?;
            kept.push((length, layer.clone()));
        }
        layer.advance(budget)?;
        if layer.len() == 0 && kept.is_empty() {
            return Err(Halt::Refused(Error::invalid(format!(
                "no {} board needs {lengths} moves, since the hardest needs {length}; lower <<length>>",
                goal.size()
            ))));
        } else if layer.len() == 0 {
            return Ok(kept);
        }
    }
    kept.push((lengths.most, layer));
    Ok(kept)
}

pub(super) fn shuffled(
    mut tiles: Vec<u32>,
    random: &mut Random,
    budget: &Budget,
) -> Result<Vec<u32>, Stop> {
    const BETWEEN_CHECKS: usize = 1 << 16;
    for left in (1..=tiles.len()).rev().step_by(BETWEEN_CHECKS) {
        random.shuffle_tail(&mut tiles[..left], BETWEEN_CHECKS);
        budget.check()?;
    }
    Ok(tiles)
}

/// A uniformly random board that can reach `goal`.
fn shuffle(goal: &Board, random: &mut Random, budget: &Budget) -> Result<Board, Halt> {
    let mut tiles = goal.tiles().to_vec();
    if goal.is_line() {
        tiles.remove(goal.blank());
        tiles.insert(random.below(tiles.len() as u64 + 1) as usize, 0);
        return Ok(Board::new(goal.size(), tiles)?);
    }
    let board = Board::new(goal.size(), shuffled(tiles, random, budget)?)?;
    if Parity::of(&board, goal).reachable {
        return Ok(board);
    }
    budget.check()?;
    // Exchanging tiles 1 and 2 pairs each unsolvable board with a solvable one.
    let exchanged =
        board.tiles().iter().map(|&tile| if tile == 1 || tile == 2 { 3 - tile } else { tile });
    Ok(Board::new(goal.size(), exchanged.collect())?)
}

/// A board whose optimal length is `length`. If the board's optimal length is d, a round makes
/// `length` − d random moves, so it never overshoots. It then solves the board to find the new d.
/// Later rounds favour moves that take a tile away from its home.
fn walk(
    goal: &Board,
    (solver, shallow): (&Solver, Option<&Shallow>),
    length: u64,
    random: &mut Random,
    budget: &Budget,
) -> Result<Board, Stop> {
    const MAX_ROUNDS: u64 = 2000;
    const MAX_NODES: u64 = 1 << 30;
    let manhattan = Manhattan::new(goal);
    let (mut board, mut back) = (goal.clone(), None);
    let (mut distance, mut nodes) = (0, 0);
    for round in 0..MAX_ROUNDS {
        for _ in distance..length {
            let mut choices = Vec::new();
            for step in Move::ALL.into_iter().filter(|&step| Some(step) != back) {
                let Some(place) = step.neighbour(board.size(), board.blank()) else { continue };
                let tile = board.tiles()[place];
                let leaves =
                    manhattan.of_tile(tile, board.blank()) > manhattan.of_tile(tile, place);
                choices.extend((0..if leaves { 1 + round.min(7) } else { 1 }).map(|_| step));
            }
            let step = choices[random.below(choices.len() as u64) as usize];
            board.slide(step);
            back = Some(step.opposite());
        }
        if let Some(near) = shallow.and_then(|shallow| shallow.length(&board)) {
            distance = near.into();
        } else {
            let search = solver.solve(&board, Some(MAX_NODES.saturating_sub(nodes)), budget);
            search.stop.map_or(budget.check(), Err)?;
            (distance, nodes) = (search.lower_bound.into(), nodes + search.expanded);
        }
        if distance == length {
            return Ok(board);
        }
    }
    Err(Stop::Effort)
}
