use std::collections::{BTreeSet, HashSet};

use super::*;
use crate::{Status, solve};

fn series(
    options: &GenerateOptions,
    numbers: Range<u64>,
    threads: usize,
) -> Result<Vec<Generated>, Error> {
    let mut made = Vec::new();
    generate_many(options, numbers, &Limits::new().threads(threads), |outcome| {
        made.push(outcome.answer().unwrap());
        ControlFlow::Continue(())
    })?;
    Ok(made)
}

#[test]
fn every_label_is_true() {
    let cache = Tables::in_memory();
    for (rows, cols) in [(1, 12), (2, 3), (3, 3), (3, 4)] {
        let options = GenerateOptions::new().size(Size::new(rows, cols)).cache(cache.clone());
        let made = series(&options.lengths(6..=11).unsolvable(0.3), 0..100, 2).unwrap();
        for Generated { board, solvable, length, .. } in &made {
            let found =
                solve(board, &SolveOptions::new().cache(cache.clone()), &Limits::new()).unwrap();
            assert_eq!((found.status == Status::Found, found.length), (*solvable, *length));
        }
        assert_eq!(made.iter().filter(|made| !made.solvable).count(), 30);
        let lengths: BTreeSet<u64> = made.iter().filter_map(|made| made.length).collect();
        assert_eq!(lengths, (6..=11).collect());
    }
}

#[test]
fn a_distinct_series_can_hold_every_board_and_no_more() {
    let options = GenerateOptions::new().size(Size::new(2, 3)).distinct(true);
    for (options, all) in
        [(options.clone(), 360), (options.clone().lengths(..), 360), (options.unsolvable(0.5), 720)]
    {
        let made = series(&options, 0..all, 1).unwrap();
        assert_eq!(made.iter().map(|made| &made.board).collect::<HashSet<_>>().len() as u64, all);
        let refusal = series(&options, 0..all + 1, 1).unwrap_err().to_string();
        assert!(refusal.contains(&format!("only {all} distinct")), "{refusal}");
    }
}

#[test]
fn a_distinct_series_is_the_same_in_parts_and_on_any_threads() {
    let options = GenerateOptions::new().size(Size::new(3, 4)).lengths(4..9).distinct(true);
    let whole = series(&options, 0..200, 1).unwrap();
    let parts = [series(&options, 0..70, 3).unwrap(), series(&options, 70..200, 2).unwrap()];
    assert_eq!(parts.concat(), whole);
}

#[test]
fn random_goals_and_edge_cases_have_true_labels() {
    let random = GenerateOptions::new().size(Size::new(2, 3)).goal(Goal::Random).unsolvable(0.3);
    let edge_cases = GenerateOptions::new().size(Size::new(2, 4)).edge_cases(true).distinct(true);
    for options in
        [random.clone(), random.clone().lengths(3..=9), random.edge_cases(true), edge_cases]
    {
        let (made, mut blanks) = (series(&options, 0..100, 2).unwrap(), BTreeSet::new());
        for Generated { board, solvable, length, .. } in &made {
            let found = solve(board, &SolveOptions::new(), &Limits::new()).unwrap();
            assert_eq!(found.status == Status::Found, *solvable);
            assert_eq!(*length, found.length.filter(|_| options.lengths.is_some()));
            blanks.extend(board.own_goal().map(BoardExt::blank));
        }
        assert_eq!(blanks.len(), if options.search.goal.is_some() { 6 } else { 0 });
        assert!(made.iter().any(|made| !made.solvable));
    }
}
