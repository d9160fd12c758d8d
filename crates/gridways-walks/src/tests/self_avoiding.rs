//! Self-avoiding walks held to the shortest recursion that lists them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use gridways_core::internal::testing::random_grid;
use gridways_core::internal::{Random, SizeExt};

use super::model::{Model, pick, reduced, with_some_modulus};
use super::{counted, listed, numbers};
use crate::{
    Cell, ErrorCode, Limits, Method, Place, Point, Question, Size, Status, Steps, UBig, Wrap,
};

/// Every self-avoiding walk from a start, in dictionary order, unless they are too many.
fn all_walks(model: &Model) -> Option<Vec<Vec<usize>>> {
    let mut stack: Vec<Vec<usize>> = model.starts.iter().rev().map(|&start| vec![start]).collect();
    let mut walks = Vec::new();
    while let Some(walk) = stack.pop() {
        let onward = model.moves[walk[walk.len() - 1]].iter().rev().filter(|it| !walk.contains(it));
        stack.extend(onward.map(|&next| [&walk[..], &[next]].concat()));
        walks.push(walk);
        if walks.len() > 30_000 {
            return None;
        }
    }
    Some(walks)
}

/// A question of a random kind, and its walks.
fn random_case(random: &mut Random) -> (Model, Question, Vec<Vec<Point>>) {
    let (model, mut walks) = loop {
        let mut model = Model::random(random, 5);
        if random.below(2) == 0 {
            let piece = pick(random, &["wazir", "wazir", "king", "nNW", "WN"]).parse().unwrap();
            let grid = model.question.board.as_ref().unwrap().obstacles().unwrap().clone();
            let [from, to] = [&model.starts, &model.targets]
                .map(|ends| (ends.len() == 1).then(|| model.size.cell(ends[0])));
            model = Model::wrapped(grid, model.question.wrap, piece, [from, to]);
        }
        if let Some(walks) = all_walks(&model) {
            break (model, walks);
        }
    };
    let grid = model.question.board.as_ref().unwrap().obstacles().unwrap();
    let open = model.size.iter().filter(|&cell| grid.is_open(cell)).count();
    let (question, steps) = (model.question.clone().self_avoiding(true), random.below(9) as usize);
    let (question, lengths) = match random.below(9) {
        0 => (question.steps(steps as u64), steps..=steps),
        1 => (question.steps(steps as u64).at_most(true), 0..=steps),
        2 => (question.tour(true), open.saturating_sub(1)..=open),
        3 => (question.tour(true).closed(true).to(Place::Any), open.max(3) - 1..=open),
        4 => (question.cycles(true), 2..=open),
        5 => {
            (question.cycles(true).steps(steps as u64), steps.max(3) - 1..=steps.saturating_sub(1))
        }
        6 => (question.cycles(true).steps(steps as u64).at_most(true), 2..=steps.saturating_sub(1)),
        _ => (question.steps(pick(random, &[Steps::Any, Steps::Fewest])), 0..=open),
    };
    walks.retain(|walk| lengths.contains(&(walk.len() - 1)));
    let question = if question.cycles { question.to(Place::Any) } else { question };
    if question.closed || question.cycles {
        walks.retain(|walk| model.moves[walk[walk.len() - 1]].contains(&walk[0]));
        walks.iter_mut().for_each(|walk| walk.push(walk[0]));
    } else {
        walks.retain(|walk| model.targets.contains(&walk[walk.len() - 1]));
    }
    if question.cycles {
        // A cycle is its set of edges. Of the walks round it, the first in the list stands for it.
        let edges = |walk: &[usize]| -> BTreeSet<_> {
            walk.windows(2).map(|pair| (pair[0].min(pair[1]), pair[0].max(pair[1]))).collect()
        };
        let mut seen = BTreeSet::new();
        walks.retain(|walk| seen.insert(edges(walk)));
    }
    let is_two_way = (0..)
        .zip(&model.moves)
        .all(|(from, ends)| ends.iter().all(|&to| model.moves[to].contains(&from)));
    let is_free = question.closed || [question.from, question.to] == [Some(Place::Any); 2];
    let undirected = is_two_way && is_free && !question.cycles && random.below(2) == 0;
    walks.retain(|walk| !undirected || walk.iter().le(walk.iter().rev()));
    let points = |walk: Vec<usize>| walk.into_iter().map(|it| model.size.cell(it).into()).collect();
    let walks = walks.into_iter().map(points).collect();
    (model, question.undirected(undirected), walks)
}

/// The frontier is asked for by name, since on boards this small it is seldom the quickest.
const METHODS: [Method; 3] = [Method::Auto, Method::Dp, Method::Recursion];

#[test]
fn every_verb_agrees_with_the_plain_list() {
    let (mut random, limits, mut with_walks) = (Random::new(16), Limits::new(), 0);
    for _ in 0..1500 {
        let (_, question, walks) = random_case(&mut random);
        with_walks += usize::from(walks.len() > 1);
        for method in METHODS {
            let (question, modulus) =
                with_some_modulus(question.clone().method(method), &mut random);
            assert_eq!(
                numbers(counted(&question)),
                reduced(&[walks.len().into()], modulus),
                "{question:?}"
            );
            let exact = Question { modulus: None, ..question.clone() };
            let drawn = crate::sample(&exact.seed(random.bits()), &limits).unwrap().path;
            assert!(drawn.map_or(walks.is_empty(), |walk| walks.contains(&walk)), "{question:?}");
        }
        assert_eq!(listed(&question), walks, "{question:?}");
        let reachable = crate::reach(&question, &limits).unwrap().answer().unwrap().reachable;
        assert_eq!(reachable, !walks.is_empty(), "{question:?}");
        if question.tour {
            let tour = crate::solve(&question.clone().undirected(false), &limits).unwrap();
            let is_listed = |tour: Vec<Point>| {
                walks
                    .iter()
                    .any(|it| *it == tour || question.undirected && it.iter().rev().eq(&tour))
            };
            assert_eq!(tour.status == Status::Unreachable, walks.is_empty(), "{question:?}");
            assert!(tour.path.map_or(walks.is_empty(), is_listed), "{question:?}");
        }
    }
    assert!(with_walks > 300, "{with_walks}");
}

#[test]
fn a_table_has_the_count_of_each_target() {
    let mut random = Random::new(17);
    for _ in 0..400 {
        let (model, question, walks) = random_case(&mut random);
        if question.to == Some(Place::Any)
            && !question.closed
            && !question.undirected
            && !question.cycles
        {
            let ending =
                |cell: Cell| walks.iter().filter(|it| it.last() == Some(&cell.into())).count();
            let counts: Vec<UBig> = model.size.iter().map(|cell| ending(cell).into()).collect();
            let question = question.to(Place::Each).method(pick(&mut random, &METHODS));
            assert_eq!(numbers(counted(&question)), counts, "{question:?}");
        }
    }
}

#[test]
fn a_series_has_the_walks_of_each_length() {
    let mut random = Random::new(24);
    for _ in 0..500 {
        let (_, question, walks) = random_case(&mut random);
        if question.tour || matches!(question.steps, Steps::Exactly(_)) {
            continue;
        }
        let (steps, at_most) = (random.below(14), random.below(3) == 0);
        let has_length =
            |walk: &[Point], moves| walk.len() == moves + 1 || at_most && walk.len() <= moves;
        let of_length = |moves| walks.iter().filter(|walk| has_length(walk, moves)).count().into();
        let terms: Vec<UBig> = (0..=steps as usize).map(of_length).collect();
        for method in METHODS {
            let question = question.clone().steps(steps).at_most(at_most).method(method);
            let (question, modulus) = with_some_modulus(question, &mut random);
            let series = crate::series(&question, &Limits::new()).unwrap().answer().unwrap();
            assert_eq!(series.terms, reduced(&terms, modulus), "{question:?}");
        }
    }
}

#[test]
fn the_finite_lattice_method_agrees_with_a_search() {
    for piece in ["wazir", "ferz"] {
        let question =
            Question::new().board(crate::Board::infinite()).piece(piece.parse().unwrap());
        for steps in 0..=15 {
            let question = question.clone().self_avoiding(true).steps(steps);
            let [swept, searched] = [Method::Auto, Method::Recursion].map(|method| {
                crate::series(&question.clone().method(method), &Limits::new()).unwrap()
            });
            assert_eq!(swept, searched, "{piece} {steps}");
        }
    }
}

#[test]
fn samples_are_uniform() {
    let (mut random, mut tried) = (Random::new(18), 0);
    while tried < 60 {
        let (_, question, walks) = random_case(&mut random);
        if !(2..60).contains(&walks.len()) {
            continue;
        }
        tried += 1;
        let (question, mut times) = (question.method(METHODS[1 + tried % 2]), BTreeMap::new());
        let tally = |walk: crate::Solution| {
            *times.entry(walk.path.unwrap()).or_insert(0) += 1;
            ControlFlow::Continue(())
        };
        crate::sample_many(&question, 200 * walks.len() as u64, &Limits::new(), tally).unwrap();
        assert_eq!(times.keys().collect::<BTreeSet<_>>(), walks.iter().collect(), "{question:?}");
        // Five standard deviations.
        assert!(times.values().all(|times| (130..270).contains(times)), "{question:?} {times:?}");
    }
}

#[test]
fn motzkin_words_agree_with_the_frontier_on_boards_with_holes() {
    let mut random = Random::new(19);
    for _ in 0..150 {
        let (rows, cols) = (2 + random.below(7) as u32, 2 + random.below(7) as u32);
        let grid = random_grid(rows, cols, pick(&mut random, &[100, 97, 85]), random.bits());
        let [first, last] = [(); 2].map(|()| random.below(cols.into()) as i64);
        let question =
            Question::new().board(grid).piece("wazir".parse().unwrap()).method(Method::Dp);
        let question = question.from((0, first)).self_avoiding(true);
        let question = match random.below(4) {
            0 => question.tour(true).closed(true),
            3 => question.from(Place::Any).cycles(true),
            kind => question.tour(kind == 1).to((i64::from(rows) - 1, last)),
        };
        let by_frontier = crate::self_avoiding::count_by_frontier(&question);
        assert_eq!(counted(&question).count.unwrap(), by_frontier, "{question:?}");
    }
}

#[test]
fn published_counts() {
    let on = |rows, cols, piece: &str| {
        Question::new().board(Size::new(rows, cols)).piece(piece.parse().unwrap())
    };
    let cycles = |question: Question| question.tour(true).closed(true).undirected(true);
    let cases = [
        // OEIS A007764, A003763, A140518, A140519, A175881, A165134 and A001411.
        (on(12, 12, "W").to((11, 11)).self_avoiding(true), "182413291514248049241470885236"),
        (cycles(on(12, 12, "W")), "1076226888605605706"),
        (on(7, 7, "K").to((6, 6)).self_avoiding(true), "10621309947362277575"),
        (cycles(on(6, 6, "K")), "22853860116"),
        (cycles(on(6, 7, "N")), "1067638"),
        (on(5, 5, "N").from(Place::Any).tour(true), "1728"),
        (on(1, 1, "W").board(crate::Board::infinite()).steps(12).self_avoiding(true), "324932"),
        (on(1, 1, "W").board(crate::Board::infinite()).steps(22).self_avoiding(true), "6444560484"),
        // OEIS A140517 and A222199.
        (on(4, 4, "W").cycles(true), "213"),
        (on(8, 8, "W").cycles(true), "603841648931"),
        (cycles(on(3, 3, "W").wrap(Wrap::Both)), "48"),
        (cycles(on(4, 4, "W").wrap(Wrap::Both)), "1344"),
        (cycles(on(5, 5, "W").wrap(Wrap::Both)), "23580"),
    ];
    for (question, count) in cases {
        for threads in [1, 3] {
            let answer = crate::count(&question, &Limits::new().threads(threads)).unwrap();
            assert_eq!(answer.answer().unwrap().count.unwrap().to_string(), count);
        }
    }
}

#[test]
fn a_seed_gives_the_same_walk_on_any_number_of_threads() {
    let question = Question::new().board(Size::new(6, 7)).tour(true).closed(true).seed(3);
    let [one, three] =
        [1, 3].map(|it| crate::sample(&question, &Limits::new().threads(it)).unwrap());
    assert_eq!((one.steps, &one), (Some(42), &three));
}

#[test]
fn hopeless_counts_are_refused() {
    let wazir = Question::new().piece("wazir".parse().unwrap()).self_avoiding(true);
    let cases = [
        Question::new().board(Size::new(20, 20)).tour(true).closed(true),
        Question::new().tour(true).closed(true),
        Question::new().board(Size::new(8, 8)).tour(true).closed(true),
        wazir.clone().board(Size::new(30, 30)).to((29, 29)),
        wazir.clone().board(Size::new(200, 200)).to((199, 199)),
        wazir.board(crate::Board::infinite()).steps(100),
    ];
    for question in cases {
        let code =
            crate::count(&question, &Limits::new().memory_limit(1 << 29)).unwrap_err().code();
        assert!(matches!(code, ErrorCode::TooSlow | ErrorCode::MemoryLimit), "{question:?}");
    }
}
