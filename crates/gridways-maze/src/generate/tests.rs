use std::collections::{BTreeMap, HashMap, HashSet};

use gridways_core::internal::testing::seeded;
use gridways_core::internal::{GridExt, SizeExt};
use proptest::prelude::*;

use super::*;
use crate::{Cell, Grid, Maze, RegionsOptions, Size, regions};

fn series(options: &GenerateOptions, numbers: Range<u64>, threads: usize) -> Vec<Generated> {
    let mut made = Vec::new();
    generate_many(options, numbers, &Limits::new().threads(threads), |outcome| {
        made.push(outcome.answer().unwrap());
        ControlFlow::Continue(())
    })
    .unwrap();
    made
}

fn exits(grid: &Grid, cell: Cell) -> usize {
    (0..4).filter(|&dir| grid.is_open(rooms::towards(cell, dir, 1))).count()
}

/// Bellman and Ford's way, which shares nothing with the search under test.
fn relaxed_steps(made: &Generated) -> u64 {
    let size = made.grid.size();
    let mut steps = vec![u64::MAX; size.cells()];
    steps[size.index(made.from)] = 0;
    loop {
        let before = steps.clone();
        for cell in size.iter().filter(|&cell| made.grid.is_open(cell)) {
            for other in
                (0..4).map(|dir| rooms::towards(cell, dir, 1)).filter(|&other| size.contains(other))
            {
                steps[size.index(cell)] =
                    steps[size.index(cell)].min(steps[size.index(other)].saturating_add(1));
            }
        }
        if steps == before {
            return steps[size.index(made.to)];
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn each_kind_has_its_shape_and_its_length(
        rows in 3..22u32,
        cols in 3..22u32,
        kind in 0..4usize,
        seed: u64,
    ) {
        let kind: Kind = Kind::NAMES[kind].parse().unwrap();
        let options = GenerateOptions::new().size(Size::new(rows, cols)).kind(kind).seed(seed);
        let made = generate(&options, &Limits::new()).unwrap().answer().unwrap();
        prop_assert_eq!(made.grid.size(), Size::new(rows, cols));
        prop_assert_eq!(made.steps, relaxed_steps(&made));

        let open: Vec<Cell> =
            made.grid.size().iter().filter(|&cell| made.grid.is_open(cell)).collect();
        let passages = open.iter().map(|&cell| exits(&made.grid, cell)).sum::<usize>() / 2;
        let dead_ends = open.iter().filter(|&&cell| exits(&made.grid, cell) == 1).count();
        let found = regions(&Maze::new(made.grid), &RegionsOptions::new(), &Limits::new())
            .unwrap()
            .answer()
            .unwrap();
        match kind {
            Kind::Scatter => {}
            // The two doors are the only dead ends.
            Kind::Braid => prop_assert_eq!((found.regions, dead_ends), (1, 2)),
            _ => prop_assert_eq!((found.regions, passages), (1, open.len() - 1)),
        }
    }
}

#[test]
fn wilson_draws_each_of_the_192_trees_of_nine_rooms_equally() {
    let options = GenerateOptions::new().size(Size::new(7, 7)).kind(Kind::Wilson);
    let mut counts = HashMap::new();
    for made in series(&options, 0..192 * 100, 1) {
        *counts.entry(made.grid).or_insert(0.0) += 1.0;
    }
    let chi_squared: f64 =
        counts.values().map(|count| (count - 100.0) * (count - 100.0) / 100.0).sum();
    assert_eq!(counts.len(), 192);
    // With 191 degrees of freedom, one run in a thousand would pass 257.
    assert!(chi_squared < 257.0, "{chi_squared}");
}

#[test]
fn a_series_is_the_same_in_parts_and_on_any_threads() {
    let options = GenerateOptions::new().seed(5);
    let whole = series(&options, 0..400, 1);
    assert_eq!([series(&options, 0..170, 3), series(&options, 170..400, 2)].concat(), whole);
    assert_eq!(generate(&options, &Limits::new()), Ok(Outcome::Answered(whole[0].clone())));
    assert_ne!(whole[0], whole[1]);
}

#[test]
fn scatter_keeps_its_density() {
    let options =
        GenerateOptions::new().size(Size::new(200, 200)).kind(Kind::Scatter).density(0.45);
    let open = series(&options, 0..1, 1)[0].grid.count_open();
    assert!(open.abs_diff(22_000) < 400, "{open}");
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_label_is_true(
        rows in 9..18u32,
        cols in 9..18u32,
        kind in 0..4usize,
        is_random: bool,
        is_matrix: bool,
        seed: u64,
    ) {
        let kind: Kind = Kind::NAMES[kind].parse().unwrap();
        let options = GenerateOptions::new().size(Size::new(rows, cols)).kind(kind).seed(seed);
        let options = if is_random { options.ends(EndRule::Random).lengths(8..=14) } else { options.lengths(8..) };
        let options = if is_matrix { options.format(Notation::Numbers) } else { options };
        let made = series(&options.unreachable(0.4), 0..10, 1);
        prop_assert_eq!(made.iter().filter(|made| !made.reachable).count(), 4);
        for made in made {
            prop_assert_eq!(relaxed_steps(&made), if made.reachable { made.steps } else { u64::MAX });
            prop_assert!(!made.reachable || made.steps >= 8 && (!is_random || made.steps <= 14));
            prop_assert!(!is_matrix || made.from == Cell::new(0, 0));
            for end in [made.from, made.to] {
                prop_assert!(made.grid.is_open(end) && exits(&made.grid, end) > 0);
            }
        }
    }
}

/// The name of a count, and which of its variants it is.
type Name = (&'static str, usize);

/// The counts that a simple classifier might try.
fn simple_counts(made: &Generated) -> BTreeMap<Name, u32> {
    let Generated { grid, from, to, .. } = made;
    let as_bits = |cells: [Cell; 4]| {
        cells.iter().fold(0, |bits, &cell| 2 * bits + usize::from(grid.is_open(cell)))
    };
    let (mut blocks, mut sides) = ([0; 16], [0; 16]);
    for cell @ Cell { row, col } in grid.size().iter() {
        blocks[as_bits([0, 1, 2, 3].map(|part| Cell::new(row + part / 2, col + part % 2)))] += 1;
        sides[as_bits([0, 1, 2, 3].map(|dir| rooms::towards(cell, dir, 1)))] +=
            u32::from(grid.is_open(cell));
    }
    let mut counts = BTreeMap::new();
    let mut add = |name, variant, amount| *counts.entry((name, variant)).or_insert(0) += amount;
    for bits in 0..16 {
        add("2x2 blocks like", bits, blocks[bits]);
        add("cells open on the sides", bits, sides[bits]);
        add("cells with so many exits", bits.count_ones() as usize, sides[bits]);
        add("open cells", 0, sides[bits]);
        if bits.count_ones() == 2 {
            add(
                if bits == 0b0011 || bits == 0b1100 { "straights" } else { "corners" },
                0,
                sides[bits],
            );
        }
    }
    let maze = Maze::new(grid.clone());
    let found = regions(&maze, &RegionsOptions::new(), &Limits::new()).unwrap().answer().unwrap();
    add("regions", 0, found.regions as u32);
    add("distance of the ends", 0, from.row.abs_diff(to.row) + from.col.abs_diff(to.col));
    for (which, &end) in [from, to].into_iter().enumerate() {
        add("row of end", which, end.row);
        add("column of end", which, end.col);
        add("exits of end", which, exits(grid, end) as u32);
    }
    counts
}

/// The share of `mazes` that the best threshold on the best count labels rightly, and that count.
fn best_score(mazes: &[Generated]) -> (f64, Name) {
    let counts: Vec<_> = mazes.iter().map(simple_counts).collect();
    let score = |name: &Name| {
        // For each value of the count, the reachable mazes less the unreachable ones.
        let mut balances = BTreeMap::new();
        for (made, counts) in mazes.iter().zip(&counts) {
            *balances.entry(counts[name]).or_insert(0i64) += if made.reachable { 1 } else { -1 };
        }
        let below = balances.values().scan(0, |sum, balance| {
            *sum += balance;
            Some(sum.abs())
        });
        0.5 + below.max().unwrap() as f64 / mazes.len() as f64
    };
    let scores = counts[0].keys().map(|name| (score(name), *name));
    scores.max_by(|one, other| one.0.total_cmp(&other.0)).unwrap()
}

#[test]
fn no_simple_count_tells_whether_a_maze_is_reachable() {
    for kind in Kind::NAMES.iter().map(|name| name.parse().unwrap()) {
        let options = GenerateOptions::new().size(Size::new(13, 15)).kind(kind).unreachable(0.5);
        let random_ends = options.clone().ends(EndRule::Random);
        let mut sets = vec![
            options.clone(),
            random_ends.clone().lengths(8..=14).distinct(true),
            random_ends.format(Notation::Numbers),
        ];
        sets.extend((kind == Kind::Scatter).then(|| options.density(0.05)));
        for options in sets {
            let (score, count) = best_score(&series(&options, 0..2000, 1));
            println!("{score:.3} by {count:?}: {options:?}");
            assert!(score <= 0.55, "{score} by {count:?}: {options:?}");
        }
    }
}

#[test]
fn the_score_finds_a_leak() {
    let mut mazes = series(&GenerateOptions::new(), 0..20, 1);
    for made in mazes.iter_mut().step_by(2) {
        made.grid.set(Cell::new(1, 1), false);
        made.reachable = false;
    }
    assert_eq!(best_score(&mazes).0, 1.0);
}

#[test]
fn an_unreachable_braid_seldom_shows_a_dead_end() {
    let options = GenerateOptions::new().kind(Kind::Braid).ends(EndRule::Random).lengths(20..);
    let has_dead_end = |made: &&Generated| {
        let grid = &made.grid;
        grid.size().iter().any(|cell| grid.is_open(cell) && exits(grid, cell) == 1)
    };
    let told = series(&options.unreachable(1.0), 0..200, 1).iter().filter(has_dead_end).count();
    assert!(told < 20, "{told}");
}

#[test]
fn random_ends_favour_no_cell() {
    let options = GenerateOptions::new().size(Size::new(3, 7)).ends(EndRule::Random);
    let mut counts = HashMap::new();
    for made in series(&options, 0..4000, 1) {
        *counts.entry((made.from, made.to)).or_insert(0) += 1;
    }
    assert!(counts.len() == 20 && counts.values().all(|count| (150..250).contains(count)));
}

#[test]
fn a_distinct_series_holds_all_192_trees_in_parts_and_on_any_threads() {
    let options = GenerateOptions::new().size(Size::new(7, 7)).kind(Kind::Wilson).distinct(true);
    let whole = series(&options, 0..192, 1);
    assert_eq!(whole.iter().map(|made| &made.grid).collect::<HashSet<_>>().len(), 192);
    assert_eq!([series(&options, 0..100, 3), series(&options, 100..192, 2)].concat(), whole);
}

#[test]
fn what_cannot_be_made_is_an_error() {
    let of = |side| GenerateOptions::new().size(Size::new(side, side));
    for (options, words) in [
        (of(5).distinct(true), "only 4 distinct"),
        (of(5).lengths(7..=7), "they had 6"),
        (of(5).lengths(25..), "too few cells"),
        (of(5).lengths(9..9), "lower end first"),
        (of(5).ends(EndRule::Random).lengths(7..), "the longest had 6"),
        (of(3).ends(EndRule::Random), "two cells"),
        (of(3).unreachable(1.0), "room to be cut"),
        (of(5).unreachable(2.0), "from 0 to 1"),
    ] {
        let ended = generate_many(&options, 0..9, &Limits::new(), |_| ControlFlow::Continue(()));
        let message = ended.unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn a_range_of_lengths_is_spread_evenly() {
    let options =
        GenerateOptions::new().size(Size::new(15, 15)).ends(EndRule::Random).lengths(10..=59);
    let mut tens = [0; 5];
    generate_many(&options, 0..1000, &Limits::new(), |made| {
        tens[made.answer().unwrap().steps as usize / 10 - 1] += 1;
        ControlFlow::Continue(())
    })
    .unwrap();
    assert!(tens.iter().all(|count| (160..240).contains(count)), "{tens:?}");
}

#[test]
fn edge_cases_have_their_stated_answers() {
    for (rows, cols) in [(3, 3), (4, 9), (8, 5), (11, 11)] {
        let options = GenerateOptions::new()
            .size(Size::new(rows, cols))
            .format(Notation::Numbers)
            .edge_cases(true);
        generate_many(&options, 0..40, &Limits::new(), |made| {
            let made = made.answer().unwrap();
            let stated = made.reachable.then_some(made.steps);
            assert_eq!(
                crate::solve(
                    &made.into_maze().unwrap(),
                    &crate::SolveOptions::new(),
                    &Limits::new()
                )
                .unwrap()
                .steps,
                stated
            );
            ControlFlow::Continue(())
        })
        .unwrap();
    }
}

#[test]
fn a_long_strip_is_one_tree() {
    let options = GenerateOptions::new().size(Size::new(5, 100_001)).kind(Kind::Wilson);
    let maze = generate(&options, &Limits::new()).unwrap().answer().unwrap().into_maze().unwrap();
    // A tree of 100,000 rooms has one passage fewer, and the outer wall has two gaps.
    assert_eq!(
        crate::regions(&maze, &crate::RegionsOptions::new(), &Limits::new())
            .unwrap()
            .answer()
            .unwrap()
            .sizes,
        [200_001]
    );
}
