//! Every verb keeps to the memory limit on extreme shapes: nothing large is allocated unasked.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use gridways::{Cell, Grid, Limits, Size, maze, tiles, walks};

const LIMIT: usize = 4 << 20;
/// The limit is held against estimates, and a growing vector is briefly there twice.
const ALLOWED: usize = 3 * LIMIT;

static LIVE: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

struct Counting;

// SAFETY: every call goes unchanged to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        PEAK.fetch_max(LIVE.fetch_add(layout.size(), Relaxed) + layout.size(), Relaxed);
        // SAFETY: the caller keeps the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        LIVE.fetch_sub(layout.size(), Relaxed);
        // SAFETY: the block came from `System.alloc` with this layout.
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// The questions that took too much.
#[derive(Default)]
struct Excess(Vec<String>);

impl Excess {
    fn watch<T>(&mut self, name: &str, ask: impl FnOnce(&Limits) -> T) {
        let limits = Limits::new().memory_limit(LIMIT as u64).threads(2);
        let before = LIVE.load(Relaxed);
        PEAK.store(before, Relaxed);
        drop(ask(&limits.time_limit(Duration::from_millis(100))));
        let taken = PEAK.load(Relaxed) - before;
        if taken > ALLOWED {
            self.0.push(format!("{name}: {} MB", taken >> 20));
        }
    }
}

/// Watches each call, under the name of its own text.
macro_rules! watch {
    ($excess:expr, $input:expr, $limits:ident: $($call:expr),+ $(,)?) => {
        $($excess.watch(&format!("{}: {}", $input, stringify!($call)), |$limits| $call);)+
    };
}

fn ask_a_maze(excess: &mut Excess, name: &str, map: &maze::Maze, goals: &[Cell]) {
    use maze::*;
    let solving = goals.iter().fold(SolveOptions::new(), |options, &goal| options.to(goal));
    let counting = goals.iter().fold(CountOptions::new(), |options, &goal| options.to(goal));
    let reaching = goals.iter().fold(ReachOptions::new(), |options, &goal| options.to(goal));
    let checking = goals.iter().fold(CheckOptions::new(), |options, &goal| options.to(goal));
    let sources = goals.iter().fold(DistancesOptions::new(), |options, &goal| options.from(goal));
    let (from, to) = (Cell::new(0, 0), goals[0]);
    let queries = [Query::new(from, to); 40];
    watch! { excess, name, limits:
        reach(map, &reaching, limits),
        reach(map, &reaching.clone().method(ReachMethod::Backtrack), limits),
        reach(map, &reaching.clone().method(ReachMethod::UnionFind), limits),
        solve(map, &solving, limits),
        solve(map, &solving.clone().method(SolveMethod::Bfs), limits),
        solve(map, &solving.clone().method(SolveMethod::Dijkstra), limits),
        solve(map, &solving.clone().method(SolveMethod::Astar), limits),
        solve(map, &solving.clone().nearest(true), limits),
        solve(map, &solving.clone().fewest_turns(true), limits),
        solve(map, &solving.clone().index(true), limits),
        solve(map, &solving.clone().path(PathForm::Letters), limits),
        solve(map, &solving.clone().any_angle(true), limits),
        solve(map, &solving.clone().any_angle(true).index(true), limits),
        solve_many(map, &queries, &SolveOptions::new(), limits, |_| std::ops::ControlFlow::Continue(())),
        count(map, &counting, limits),
        count(map, &counting.clone().sample(1 << 30), limits),
        check(map, &Attempt::new(vec![from, to]).waypoints(true), &checking, limits),
        check(map, &Attempt::moves("R3999999").unwrap(), &checking, limits),
        distances(map, &sources, limits),
        cells_within(map, &sources, limits),
        regions(map, &RegionsOptions::new().labels(true), limits),
        trace(map, &TraceOptions::new().to(to).cells(true), limits),
        map.prepare(limits),
    }
}

fn ask_mazes(excess: &mut Excess) {
    use maze::*;
    for size in [Size::new(1, 4_000_000), Size::new(4_000_000, 1), Size::new(2001, 2001)] {
        let last = Cell::new(size.rows - 1, size.cols - 1);
        let pillars = Grid::from_fn(size, |cell| cell.row & cell.col & 1 == 0).unwrap();
        let plain = Maze::new(pillars);
        let goals: Vec<_> = (0..50_000)
            .map(|n| Cell::new(last.row - n % size.rows, last.col - n / size.rows))
            .collect();
        ask_a_maze(excess, &format!("{size}"), &plain, &[last]);
        let diagonal = plain.with_moves(Moves::Eight(CutCorners::Never)).unwrap();
        ask_a_maze(excess, &format!("{size}, 8 moves"), &diagonal, &[last]);
        ask_a_maze(excess, &format!("{size}, many goals"), &diagonal, &goals);
        let costs = Costs::from_fn(size, |cell| f64::from(1 + (cell.row ^ cell.col) % 7)).unwrap();
        ask_a_maze(excess, &format!("{size}, costs"), &Maze::from_costs(costs).unwrap(), &[last]);
    }
    for size in [Size::new(3, 30_000_001), Size::new(30_000_001, 3)] {
        for kind in ["backtracker", "wilson", "braid", "scatter"] {
            let options = GenerateOptions::new().size(size).kind(kind.parse().unwrap());
            watch!(excess, format!("{size} {kind}"), limits: generate(&options, limits));
        }
    }
    for kind in [Kind::Braid, Kind::Scatter] {
        let options = GenerateOptions::new().size(Size::new(1501, 1501)).kind(kind);
        let options = options.ends(EndRule::Random).unreachable(1.0);
        watch!(excess, kind, limits: generate(&options, limits));
    }
}

fn ask_walks(excess: &mut Excess) {
    use walks::*;
    for size in [Size::new(1, 300_000_000), Size::new(300_000_000, 1), Size::new(900, 900)] {
        for (piece, blocks) in
            [("rook", 0), ("king", 0), ("horse", 0), ("rook", 50_000), ("king", 50_000)]
        {
            let cells = (2..blocks).map(|n| Cell::new(n % size.rows, n / size.rows));
            let question = Question::new().board(size).piece(piece.parse().unwrap());
            let question = cells.fold(question, Question::block);
            let to_corner = question.clone().to(Cell::new(size.rows - 1, size.cols - 1));
            let (few, many) = (question.clone().steps(2u64), question.clone().steps(1u64 << 24));
            watch! { excess, format!("{size} {piece} {blocks}"), limits:
                count(&few, limits),
                count(&many.clone().modulus(7), limits),
                count(&to_corner, limits),
                series(&few, limits),
                series(&many.clone().modulus(7), limits),
                chance(&few, limits),
                reach(&to_corner, limits),
                reach(&to_corner.clone().steps(1u64 << 40), limits),
                solve(&to_corner, limits),
                distances(&question, limits),
                sample(&few, limits),
                sample(&many, limits),
                recurrence(&question, limits),
                series(&few.clone().to(Place::Each), limits),
                list(&to_corner, limits, |_| std::ops::ControlFlow::Break(())),
                count(&few.clone().self_avoiding(true), limits),
                solve(&question.clone().tour(true), limits),
            }
        }
    }
    for (side, piece) in [(8, "knight"), (12, "king"), (19, "wazir"), (9000, "knight")] {
        let board = Question::new().board(Size::new(side, side)).piece(piece.parse().unwrap());
        let tours = board.tour(true).closed(true);
        watch! { excess, format!("{side} {piece}"), limits:
            count(&tours, limits),
            sample(&tours, limits),
            solve(&tours, limits),
        }
    }
}

fn ask_tiles(excess: &mut Excess) {
    use tiles::*;
    for size in [Size::new(1, 4096), Size::new(512, 2), Size::new(2, 512), Size::new(300, 300)] {
        let made = generate(&GenerateOptions::new().size(size), &Limits::new());
        let board = made.unwrap().answer().unwrap().board;
        watch! { excess, size, limits:
            reach(&board, &ReachOptions::new(), limits),
            reach(&board, &ReachOptions::new().method(ReachMethod::Search), limits),
            solve(&board, &SolveOptions::new(), limits),
            solve(&board, &SolveOptions::new().method(SolveMethod::Astar), limits),
            count(&board, &CountOptions::new(), limits),
        }
    }
    let solved = [1u8, 2, 3, 0].repeat(4_000_000);
    watch!(excess, "many", limits: lengths(Size::new(2, 2), &solved, &SolveOptions::new(), limits));
    let huge = GenerateOptions::new().size(Size::new(4096, 4096));
    watch!(excess, "4096x4096", limits: generate(&huge, limits));
}

/// One test, since the allocator counts for the whole process.
#[test]
fn every_verb_keeps_to_the_limit() {
    let mut excess = Excess::default();
    ask_mazes(&mut excess);
    ask_walks(&mut excess);
    ask_tiles(&mut excess);
    assert!(excess.0.is_empty(), "{}", excess.0.join("\n"));
}
