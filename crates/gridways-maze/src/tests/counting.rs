use std::collections::HashMap;

use super::for_mazes;
use super::textbook::{Exact, best_ends};
use crate::{self as maze, Cell, CountOptions, Grid, Limits, Maze, Size, UBig};

#[test]
fn counts_remainders_and_samples_agree_with_the_oracle() {
    for_mazes(1000, |maze, random| {
        let (reachable, ends) = best_ends(&maze);
        let total: UBig = ends.iter().filter(|_| reachable).map(|end| &end.count).sum();
        let count = |options| maze::count(&maze, &options, &Limits::new()).unwrap();
        assert_eq!(count(CountOptions::new()).count.as_ref(), Some(&total));
        let modulus = [1, 7, 1 << 63][random.below(3) as usize];
        assert_eq!(
            count(CountOptions::new().modulus(modulus)).count,
            Some((&total % modulus).into())
        );
        let sampled = count(CountOptions::new().sample(3).seed(random.bits()));
        assert_eq!(sampled.count, Some(total));
        assert_eq!(sampled.cost, reachable.then(|| ends[0].length.cost(&maze)));
        assert_eq!(sampled.samples.as_ref().map(Vec::len), reachable.then_some(3));
        for path in sampled.samples.iter().flatten() {
            assert!(path[0] == maze.start() && maze.goals().contains(&path[path.len() - 1]));
            assert_eq!(Exact::of_path(&maze, path), ends[0].length);
        }
    });
}

#[test]
fn an_empty_grid_has_a_binomial_coefficient_of_paths() {
    let maze = Maze::new(Grid::open(Size::new(101, 101)).unwrap());
    let answer = maze::count(&maze, &CountOptions::new().to((100, 100)), &Limits::new()).unwrap();
    let choose = (1..=100u32).fold(UBig::ONE, |product, k| product * (100 + k) / k);
    assert_eq!(answer.count, Some(choose));
}

#[test]
fn samples_are_uniform_over_paths_and_not_over_goals_or_steps() {
    let grid = Grid::from_fn(Size::new(4, 6), |cell| cell != Cell::new(1, 1)).unwrap();
    let options = CountOptions::new().to((3, 2)).to((0, 5)).to((2, 3)).sample(9000);
    let answer = maze::count(&Maze::new(grid), &options, &Limits::new()).unwrap();
    assert_eq!(answer.count, Some(UBig::from(9u8)));
    let mut seen = HashMap::new();
    for path in answer.samples.unwrap() {
        *seen.entry(path).or_insert(0.0) += 1.0;
    }
    assert_eq!(seen.len(), 9);
    let chi_squared: f64 = seen.values().map(|times: &f64| (times - 1000.0).powi(2) / 1000.0).sum();
    assert!(chi_squared < 26.1, "{chi_squared} happens once in a thousand");
}
