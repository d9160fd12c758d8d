//! Builds an index and races it against A*: index SAMPLE FILE.map, or index SAMPLE KIND SIDE

use std::error::Error;

use gridways::maze::{self, GenerateOptions, Kind, Maze, PathForm, Query, Searcher, SolveOptions};
use gridways::{Cell, Grid, Limits, Size};
use gridways_bench::maps::{EIGHT, Peer, Scenario, even_sample};
use gridways_bench::{peak_bytes, timed};

const ROUNDS: usize = 5;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (count, scenario) = match &arguments[..] {
        [count, path] => (count, Scenario::read(path)?),
        [count, kind, side] => (count, generate(kind, side.parse()?)?),
        _ => return Err("usage: index SAMPLE FILE.map, or index SAMPLE KIND SIDE".into()),
    };
    let Scenario { maze, queries, lengths } = scenario;
    let limits = Limits::new().threads(2);
    let (building, bytes) = timed(|| maze.build_index(&limits));
    let (bytes, peak) = (bytes?.answer()?, peak_bytes());

    let options = SolveOptions::new().index(true).path(PathForm::Waypoints);
    let mut searcher = Searcher::new(&maze, &options)?;
    let mut solve_all = |queries: &[Query]| {
        let cost = |query: &Query| Ok(searcher.solve(query.from, query.to, &limits)?.cost);
        queries.iter().map(cost).collect::<Result<Vec<_>, gridways::Error>>()
    };
    let published: Vec<_> = lengths.into_iter().map(Some).collect();
    let mut wrong = differences(&solve_all(&queries)?, &published, 0.011);

    let (peer, sample) = (Peer::new(&maze), even_sample(&queries, count.parse()?));
    let (theirs, expected) =
        timed(|| Vec::from_iter(sample.iter().map(|&query| peer.solve(query))));
    let others: Vec<_> = queries.iter().copied().filter(|query| !sample.contains(query)).collect();
    let mut rounds = Vec::new();
    for _ in 0..ROUNDS {
        // Repeating the sample alone would keep all that it needs in the processor's caches.
        solve_all(&others)?;
        let (seconds, costs) = timed(|| solve_all(&sample));
        wrong += differences(&costs?, &expected, 1e-6);
        rounds.push(seconds);
    }
    rounds.sort_by(f64::total_cmp);
    let each = |seconds: f64| seconds / sample.len() as f64;
    let report = serde_json::json!({
        "size": maze.size().to_string(), "building": building, "bytes": bytes, "peak": peak,
        "ours": each(rounds[ROUNDS / 2]), "theirs": each(theirs), "wrong": wrong,
    });
    println!("{report}");
    Ok(())
}

fn differences(ours: &[Option<f64>], theirs: &[Option<f64>], allowed: f64) -> usize {
    let differ = |pair: &(&Option<f64>, &Option<f64>)| match pair {
        (Some(ours), Some(theirs)) => (ours - theirs).abs() > allowed,
        (ours, theirs) => ours != theirs,
    };
    ours.iter().zip(theirs).filter(differ).count()
}

/// A square map of `rooms`, `scatter` or `braid`, with queries between random open cells.
fn generate(kind: &str, side: u32) -> Result<Scenario, Box<dyn Error>> {
    let size = Size::new(side, side);
    let maze = if kind == "rooms" {
        Maze::new(Grid::from_fn(size, is_in_room_or_door)?)
    } else {
        let options = GenerateOptions::new().size(size).kind(kind.parse()?).seed(1);
        let options =
            if kind.parse::<Kind>()? == Kind::Scatter { options.density(0.1) } else { options };
        maze::generate(&options, &Limits::new())?.answer()?.into_maze()?
    };
    let cells = (0..).map(|draw| Cell::new(scramble(draw, 0) % side, scramble(draw, 1) % side));
    let cells: Vec<_> = cells.filter(|&cell| maze.is_open(cell)).take(1000).collect();
    let queries = cells.chunks(2).map(|ends| Query::new(ends[0], ends[1])).collect();
    Ok(Scenario { maze: maze.with_moves(EIGHT)?, queries, lengths: Vec::new() })
}

/// Rooms of 31x31 cells, with a door somewhere in each wall.
fn is_in_room_or_door(cell: Cell) -> bool {
    let door = |way| 1 + scramble(cell.row / 32 * 2 + way, cell.col / 32) % 31;
    match (cell.row % 32, cell.col % 32) {
        (0, col) => col == door(0),
        (row, 0) => row == door(1),
        _ => true,
    }
}

fn scramble(high: u32, low: u32) -> u32 {
    let round = |bits: u64| (bits ^ bits >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (round(round(u64::from(high) << 32 | u64::from(low))) >> 32) as u32
}
