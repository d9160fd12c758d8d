//! Fields that are solved a tile at a time, held to Dijkstra's algorithm.

use gridways_core::internal::{LimitsExt, Random, SizeExt};

use super::rule_book::{Book, is_close};
use crate::search::tiled_field;
use crate::*;

#[test]
fn tiles_agree_with_dijkstra_on_any_number_of_threads() {
    let mut solved = 0;
    for seed in 0..250 {
        let random = &mut Random::new(seed);
        let size = Size::new(1 + random.below(110) as u32, 1 + random.below(190) as u32);
        let mut book = Book::random(random, size, 2, false);
        book.links.clear();
        let (maze, is_reversed) = (book.maze(), seed % 2 == 1);
        let sources =
            (0..1 + seed % 3).map(|_| size.cell(random.below(size.cells() as u64) as usize));
        let sources = Vec::from_iter(sources.filter(|&cell| maze.is_open(cell)));
        if maze.wrap().is_some() || sources.is_empty() {
            continue;
        }
        let by_tiles = |threads| {
            tiled_field::field(
                maze.map(),
                &sources,
                is_reversed,
                &Limits::new().threads(threads).start(),
            )
            .unwrap()
        };
        let Some((field, again)) = by_tiles(1).zip(by_tiles(3)) else { continue };
        assert!(field.costs == again.costs && field.arrivals == again.arrivals, "seed {seed}");
        let options = sources
            .iter()
            .copied()
            .fold(DistancesOptions::new().reverse(is_reversed), DistancesOptions::from);
        let wanted =
            distances(&maze, &options, &Limits::new()).unwrap().answer().unwrap().distances;
        for (cell, (&cost, &wanted)) in size.iter().zip(field.costs.iter().zip(wanted.values())) {
            assert!(is_close(cost, wanted), "seed {seed}: {cost} in place of {wanted} at {cell}");
            if cost.is_finite() && size.index(cell) % 97 == 0 {
                let mut path = Vec::from_iter(
                    std::iter::successors(Some(cell), |&at| field.arrivals.before(size, at))
                        .take(size.cells()),
                );
                assert!(sources.contains(&path[path.len() - 1]), "seed {seed}");
                if !is_reversed {
                    path.reverse();
                }
                assert!(is_close(book.cost_of(&path).unwrap(), cost), "seed {seed}");
            }
        }
        solved += 1;
    }
    assert!(solved > 80, "{solved}");
}

#[test]
fn a_winding_maze_is_left_to_dijkstra() {
    let size = Size::new(300, 601);
    let is_open = |cell: Cell| {
        cell.col.is_multiple_of(2) || cell.row == if cell.col % 4 == 1 { size.rows - 1 } else { 0 }
    };
    let maze =
        Maze::from_costs(Costs::from_fn(size, |cell| 2.0 * f64::from(is_open(cell))).unwrap())
            .unwrap();
    let limits = Limits::new();
    assert!(
        tiled_field::field(maze.map(), &[Cell::new(0, 0)], false, &limits.start())
            .unwrap()
            .is_none()
    );
    let field = distances(&maze, &DistancesOptions::new(), &limits).unwrap().answer().unwrap();
    assert_eq!(field.distances.get(Cell::new(299, 600)), Some(&(2.0 * f64::from(301 * 299 + 600))));
}
