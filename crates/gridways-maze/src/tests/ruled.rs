//! Every verb under random mixes of the rules, held to the plain search in `rule_book`.

use std::ops::ControlFlow;

use gridways_core::internal::{Random, SizeExt};

use super::rule_book::{Book, is_close};
use crate::internal::MazeExt;
use crate::*;

/// Mazes with more states at each cell would make the backward searches too slow for a test.
const MAX_STATES: u32 = 200;

fn any(size: Size, random: &mut Random) -> Cell {
    size.cell(random.below(size.cells() as u64) as usize)
}

/// Runs `test` on mazes whose sides are at most `side`. A failure prints its seed and its rules.
fn for_books(
    count: u64,
    side: u64,
    rarity: u64,
    has_walker: bool,
    test: impl Fn(Book, &mut Random),
) {
    for seed in 0..count {
        let random = &mut Random::new(seed);
        let size = Size::new(1 + random.below(side) as u32, 1 + random.below(side) as u32);
        let book = Book::random(random, size, rarity, has_walker);
        let states = book.maze().map().rules().machine.as_ref().map_or(1, |machine| machine.states);
        let is_ambiguous = book.has_walker() && (book.has_short_axis() || book.has_rounded_turns());
        if states <= MAX_STATES && !is_ambiguous {
            println!("seed {seed}");
            test(book, random);
        }
    }
}

#[track_caller]
fn assert_close(found: f64, wanted: f64, book: &Book) {
    assert!(is_close(found, wanted), "{found} in place of {wanted} on {book:?}");
}

/// The solution has the cost `wanted`, and its path is legal and costs as much.
#[track_caller]
fn assert_solves(book: &Book, solution: &Solution, wanted: f64) {
    assert_eq!(solution.status == Status::Found, wanted.is_finite(), "{book:?}");
    if let Some(path) = solution.path.as_ref().filter(|_| wanted.is_finite()) {
        assert_close(solution.cost.unwrap(), wanted, book);
        assert_close(
            book.cost_of(path).unwrap_or_else(|| panic!("illegal: {path:?} on {book:?}")),
            wanted,
            book,
        );
        assert_eq!(solution.steps, Some(path.len() as u64 - 1));
    }
}

fn one_question(book: Book, random: &mut Random) {
    let (size, limits) = (book.size, &Limits::new());
    let mut cells = |counts: [usize; 5]| {
        Vec::from_iter((0..counts[random.below(5) as usize]).map(|_| any(size, random)))
    };
    let (mut starts, mut goals) = (cells([1, 1, 1, 2, 7]), cells([1, 1, 1, 3, 20]));
    starts.sort_unstable();
    starts.dedup();
    let maze = book.maze().with_starts(starts.clone()).unwrap().with_goals(goals.clone()).unwrap();
    if book.all_keys {
        goals = size.iter().collect();
    }
    let ends = Vec::from_iter(
        book.search(&starts)
            .into_iter()
            .filter(|(state, _)| goals.contains(&state.cell) && book.can_stop(*state)),
    );
    let least = ends.iter().map(|(_, best)| best.cost).fold(f64::INFINITY, f64::min);

    for method in [
        SolveMethod::Auto,
        SolveMethod::Astar,
        SolveMethod::Dijkstra,
        SolveMethod::Jps,
        SolveMethod::Bfs,
    ] {
        match solve(&maze, &SolveOptions::new().method(method), limits) {
            Ok(solution) => assert_solves(&book, &solution, least),
            Err(error) => assert!(matches!(method, SolveMethod::Jps | SolveMethod::Bfs), "{error}"),
        }
    }
    for method in [ReachMethod::Auto, ReachMethod::Backtrack, ReachMethod::UnionFind] {
        match reach(&maze, &ReachOptions::new().method(method), limits) {
            Ok(answer) => assert_eq!(
                answer.answer().unwrap().reachable,
                least.is_finite(),
                "{method} on {book:?}"
            ),
            Err(error) => assert_eq!(method, ReachMethod::UnionFind, "{error}"),
        }
    }
    for form in [PathForm::Cells, PathForm::Waypoints, PathForm::Letters] {
        let Ok(solution) = solve(&maze, &SolveOptions::new().path(form), limits) else { continue };
        let (cost, letters) = (solution.cost, solution.moves.clone().filter(|_| starts.len() == 1));
        let attempt =
            letters.map_or_else(|| solution.into(), |letters| Attempt::moves(&letters).unwrap());
        let verdict =
            check(&maze, &attempt, &CheckOptions::new(), limits).unwrap().answer().unwrap();
        assert!(
            verdict.optimal && verdict.cost == cost,
            "{form}: {verdict:?} for {attempt:?} on {book:?}"
        );
    }
    if least.is_finite() && !book.has_odd_ties() && maze.map().has_exact_steps() {
        let wanted: u128 = ends
            .iter()
            .filter(|(_, best)| (best.cost - least).abs() <= 1e-13 * least)
            .map(|(_, best)| best.count)
            .sum();
        let counted = count(&maze, &CountOptions::new().sample(2), limits).unwrap();
        assert_eq!(counted.count, Some(wanted.into()), "{book:?}");
        counted
            .samples
            .unwrap()
            .iter()
            .for_each(|path| assert_close(book.cost_of(path).unwrap(), least, &book));
    }
    if let Ok(straightest) = solve(&maze, &SolveOptions::new().fewest_turns(true), limits).as_ref()
    {
        let plain = solve(&maze, &SolveOptions::new(), limits).unwrap();
        if maze.map().has_exact_steps() {
            assert_solves(&book, straightest, least);
            assert!(straightest.turns <= plain.turns);
        }
    }
    // A path that wanders is graded as the book grades it.
    let mut path = vec![starts[0]];
    for _ in 0..random.below(8) {
        let last = path[path.len() - 1];
        let next =
            book.moves(last).get(random.below(6) as usize).map_or(any(size, random), |step| step.0);
        path.push(next);
    }
    let to_its_end = CheckOptions::new().to(path[path.len() - 1]);
    let verdict =
        check(&maze, &Attempt::new(path.clone()), &to_its_end, limits).unwrap().answer().unwrap();
    assert_eq!(
        verdict.valid,
        book.cost_of(&path).is_some(),
        "{verdict:?} for {path:?} on {book:?}"
    );
    verdict
        .cost
        .into_iter()
        .for_each(|cost| assert_close(cost, book.cost_of(&path).unwrap(), &book));
}

#[test]
fn paths_under_rules_for_steps() {
    for_books(900, 12, 3, false, one_question);
}

#[test]
fn paths_under_rules_for_the_walker() {
    for_books(500, 7, 4, true, one_question);
}

#[test]
fn paths_under_one_rule() {
    for seed in 0..600 {
        println!("seed {seed}");
        let random = &mut Random::new(seed);
        let size = Size::new(1 + random.below(9) as u32, 1 + random.below(9) as u32);
        one_question(Book::with_one_rule(random, size), random);
    }
}

#[test]
fn one_rule_with_lengths_too_great_for_a_label() {
    let walker = Walker::new().turn_cost(2e8).facing(Facing::Up);
    let maze = Maze::new(Grid::open(Size::new(2, 2)).unwrap()).with_walker(walker).unwrap();
    // More searches than the labels can number.
    for (goal, cost) in [((0, 1), 2e8 + 1.0), ((1, 1), 4e8 + 2.0)].repeat(200) {
        assert_eq!(
            solve(&maze, &SolveOptions::new().to(goal), &Limits::new()).unwrap().cost,
            Some(cost)
        );
    }
}

#[test]
fn a_cell_has_one_kind_of_key_and_of_door() {
    let [one, two, three] = [0, 1, 2].map(|col| [Cell::new(0, col)]);
    let maze = Maze::new(Grid::open(Size::new(1, 3)).unwrap()).with_key(&one, &two).unwrap();
    assert!(maze.clone().with_key(&one, &three).is_err());
    assert!(maze.clone().with_key(&three, &two).is_err());
    assert!(maze.with_key(&two, &three).is_ok());
}

#[test]
fn fields_and_their_flows() {
    for_books(500, 8, 3, true, |mut book, random| {
        book.all_keys = false;
        let (maze, size, limits) = (book.maze(), book.size, &Limits::new());
        let sources = [any(size, random), any(size, random)];
        let options = DistancesOptions::new().from(sources[0]).from(sources[1]);
        let (wanted, each) = (book.field(&sources), sources.map(|source| book.field(&[source])));
        let field = distances(&maze, &options.clone().nearest_source(!book.has_walker()), limits)
            .unwrap()
            .answer()
            .unwrap();
        let back =
            distances(&maze, &options.clone().reverse(true), limits).unwrap().answer().unwrap();
        for (index, cell) in size.iter().enumerate() {
            assert_close(field.distances.values()[index], wanted[index], &book);
            if let Some(mut path) = field.path(cell) {
                path.reverse();
                assert_close(book.cost_of(&path).unwrap(), wanted[index], &book);
                let nearest = usize::from(!is_close(each[0][index], wanted[index]));
                assert_eq!(
                    (field.nearest_source.as_ref().unwrap().values()[index], path[0]),
                    (nearest as i32, sources[nearest])
                );
            }
            if book.is_open(cell) && (index % 7 == 0 || !book.has_walker()) {
                let from_here = book.field(&[cell]);
                let wanted =
                    from_here[size.index(sources[0])].min(from_here[size.index(sources[1])]);
                assert_close(back.distances.values()[index], wanted, &book);
                back.path(cell)
                    .into_iter()
                    .for_each(|path| assert_close(book.cost_of(&path).unwrap(), wanted, &book));
            }
        }
        let near = cells_within(&maze, &options.max_cost(3.01), limits).unwrap().answer().unwrap();
        assert_eq!(near.len(), wanted.iter().filter(|&&cost| cost <= 3.01).count(), "{book:?}");
        near.iter().for_each(|reached| {
            assert_close(reached.cost, wanted[size.index(reached.cell)], &book)
        });
    });
}

#[test]
fn regions_chokepoints_and_nearest_cells() {
    for_books(400, 8, 2, false, |book, random| {
        let (maze, size, limits) = (book.maze(), book.size, &Limits::new());
        let fields = Vec::from_iter(size.iter().map(|cell| book.field(&[cell])));
        let labels = regions(&maze, &RegionsOptions::new().labels(true), limits)
            .unwrap()
            .answer()
            .unwrap()
            .labels
            .unwrap();
        let pairs = Vec::from_iter(
            size.iter().flat_map(|from| size.iter().map(move |to| Query::new(from, to))),
        );
        let reaches = |from, to| fields[size.index(from)][size.index(to)].is_finite();
        let mut asked = pairs.iter();
        reach_many(&maze, &pairs, &ReachOptions::new(), limits, |answer| {
            let &Query { from, to } = asked.next().unwrap();
            assert_eq!(answer.answer().unwrap().reachable, reaches(from, to), "{book:?}");
            let shares_region = labels.get(from) == labels.get(to) && book.is_open(from);
            assert_eq!(shares_region, reaches(from, to) && reaches(to, from), "{book:?}");
            ControlFlow::Continue(())
        })
        .unwrap();
        let (from, to) = (any(size, random), any(size, random));
        let found = chokepoints(&maze, &ChokepointsOptions::new().from(from).to(to), limits)
            .unwrap()
            .answer()
            .unwrap();
        let is_passed = |&cell: &Cell| {
            let mut seen = vec![from, cell];
            for at in 0.. {
                let Some(&here) = seen.get(at) else { break };
                let onward = book
                    .moves(here)
                    .into_iter()
                    .map(|step| step.0)
                    .filter(|next| here != cell && !seen.contains(next));
                seen.extend(Vec::from_iter(onward));
            }
            cell != from && cell != to && reaches(from, to) && !seen.contains(&to)
        };
        assert_eq!(found.cells, Vec::from_iter(size.iter().filter(is_passed)), "{book:?}");
        let nearest =
            solve(&maze, &SolveOptions::new().from(from).to(to).nearest(true), limits).unwrap();
        let gap = |cell| maze.map().squared_gap(cell, &[to]);
        let least = size.iter().filter(|&cell| reaches(from, cell)).map(gap).reduce(f64::min);
        assert_eq!(nearest.path.map(|path| gap(path[path.len() - 1])), least, "{book:?}");
    });
}

/// Few rules at a time, so that jump points, the overlay and the potentials all get their turn.
#[test]
fn prepared_mazes_across_edits() {
    for_books(160, 70, 5, false, |mut book, random| {
        let (mut maze, size, limits) = (book.maze(), book.size, &Limits::new());
        let (mut planner, mut path) = (Planner::new(&SolveOptions::new()), Vec::new());
        for round in 0..4 {
            let _ = maze.prepare_nodes(if round == 2 { 3000 } else { u64::MAX }, limits).unwrap();
            for _ in 0..1 + random.below(6) * u64::from(round > 0) {
                let (cell, other) = (any(size, random), any(size, random));
                match random.below(8) {
                    _ if round == 0 => {}
                    0 if cell != other => {
                        book.links.push(Link::new(cell, other));
                        maze.add_links(&[Link::new(cell, other)]).unwrap();
                    }
                    1 if !book.links.is_empty() => {
                        let Link { from, to, .. } = book.links[0];
                        book.links.retain(|link| {
                            ![(from, to), (to, from)].contains(&(link.from, link.to))
                        });
                        maze.remove_link(to, from).unwrap();
                    }
                    2..5 if book.costs.is_some() => {
                        let cost = 1.0 + random.below(4) as f64;
                        (
                            book.costs.as_mut().unwrap()[size.index(cell)],
                            book.open[size.index(cell)],
                        ) = (cost, true);
                        maze.set_cost(cell, cost).unwrap();
                    }
                    _ => {
                        book.open[size.index(cell)] ^= true;
                        maze.set_open(cell, book.is_open(cell)).unwrap();
                    }
                }
            }
            let from = any(size, random);
            let wanted = book.field(&[from]);
            for number in 0..8 {
                let to = any(size, random);
                let (options, wanted) = (
                    SolveOptions::new().from(from).to(to).index(number == 5),
                    wanted[size.index(to)],
                );
                assert_solves(&book, &solve(&maze, &options, limits).unwrap(), wanted);
                if number % 4 == 3 {
                    planner.start(from, to);
                    let advance = || Some(planner.advance(&maze, 40, limits, &mut path).unwrap());
                    let last = std::iter::from_fn(advance)
                        .find(|found| !matches!(found.status, Status::Stopped(_)))
                        .unwrap();
                    assert_solves(&book, &Solution { path: Some(path.clone()), ..last }, wanted);
                }
            }
        }
    });
}

#[test]
fn thin_walls_take_rules_too() {
    let walls = Grid::from_fn(Size::new(3, 5), |cell| {
        (cell.row + cell.col) % 2 == 0 && cell.row % 2 == 0 || cell.row == 0 || cell.col == 4
    })
    .unwrap();
    let (maze, limits) = (Maze::from_thin_walls(walls), &Limits::new());
    let cost = |maze: &Maze, to| solve(maze, &SolveOptions::new().to(to), limits).unwrap().cost;
    assert_eq!((cost(&maze, (1, 2)), cost(&maze, (1, 0))), (Some(3.0), None));
    let maze = maze
        .with_walker(Walker::new().turn_cost(10.0))
        .unwrap()
        .with_links(&[Link::new((1, 2), (1, 0))])
        .unwrap();
    assert_eq!(
        (cost(&maze, (1, 2)), cost(&maze, (1, 0)), cost(&maze, (1, 1))),
        (Some(13.0), Some(14.0), None)
    );
    assert_eq!(cost(&maze.without_rules(), (1, 2)), Some(3.0));
}

#[test]
fn too_many_states_are_refused_before_the_search() {
    let maze = Maze::new(Grid::open(Size::new(1000, 1000)).unwrap());
    assert!(maze.for_walker(Walker::new().break_walls(1 << 40)).is_err());
    let maze = maze.with_walker(Walker::new().break_walls(100)).unwrap();
    let refusal =
        solve(&maze, &SolveOptions::new().to((0, 1)), &Limits::new().memory_limit(1 << 28))
            .unwrap_err();
    assert!(refusal.to_string().contains("every state"), "{refusal}");
}

#[test]
fn generated_mazes_of_other_shapes_have_their_stated_lengths() {
    let limits = &Limits::new();
    for (seed, kind) in (0..240)
        .zip([Kind::Backtracker, Kind::Wilson, Kind::Braid, Kind::Scatter].into_iter().cycle())
    {
        let random = &mut Random::new(seed);
        let size = Size::new(3 + random.below(14) as u32, 3 + random.below(14) as u32);
        let hex = [None, None, Some(Hex::OddR), Some(Hex::EvenQ), Some(Hex::Axial)]
            [random.below(5) as usize];
        let wrap =
            [Some(Wrap::Rows), Some(Wrap::Cols), Some(Wrap::Both), None][random.below(4) as usize];
        let options = wrap
            .into_iter()
            .fold(GenerateOptions::new().size(size).kind(kind).seed(seed), GenerateOptions::wrap);
        let made = match generate(&hex.into_iter().fold(options, GenerateOptions::hex), limits) {
            Ok(made) => made.answer().unwrap(),
            Err(error) => {
                assert!(hex.is_some() && (kind == Kind::Wilson || wrap.is_some()), "{error}");
                continue;
            }
        };
        let (steps, maze) = (made.steps, made.into_maze().unwrap());
        assert_eq!(
            solve(&maze, &SolveOptions::new(), limits).unwrap().steps,
            Some(steps),
            "seed {seed}"
        );
        if matches!(kind, Kind::Backtracker | Kind::Wilson) {
            let open = Vec::from_iter(size.iter().filter(|&cell| maze.is_open(cell)));
            let edges: usize = open.iter().map(|&cell| maze.map().successors(cell).count()).sum();
            let is_connected =
                regions(&maze, &RegionsOptions::new(), limits).unwrap().answer().unwrap().regions
                    == 1;
            assert!(is_connected && edges == 2 * (open.len() - 1), "seed {seed} is no tree");
        }
    }
}
