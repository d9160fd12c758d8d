//! Times what a game loop does: `games MAP plain|any-angle|cells|patches|open|symbols`, or
//! `games SCENARIO replay`.

use std::error::Error;
use std::fs;
use std::path::Path;

use gridways::maze::{Maze, Query, SolveOptions};
use gridways::{Cell, Grid, Limits, Size};
use gridways_bench::maps::{EIGHT, Peer, Scenario, even_sample, solve};
use gridways_bench::terrain::{self, one_to_nine, open_cells};
use gridways_bench::{Times, timed};
use serde_json::{Value, json};

const ROUNDS: usize = 3;

/// The same queries on fresh mazes, and on one that is kept while it prepares itself and is edited.
fn stalls(maze: &Maze, queries: &[Query], options: &SolveOptions) -> Result<Value, Box<dyn Error>> {
    let cells = Vec::from_iter(open_cells(maze).take(600));
    // Without costs, a cell is closed and then opened again, so that the map stays the same kind.
    let edit = |maze: &mut Maze, number: usize| match maze.has_costs() {
        true => maze.set_cost(cells[number], one_to_nine(number as u32, 3)).unwrap(),
        false => maze.set_open(cells[number / 2 * 2], number % 2 == 1).unwrap(),
    };
    let seconds = |maze: &Maze, query| timed(|| solve(maze, query, options)).0;
    let fresh = Times::best_of(ROUNDS, || {
        queries.iter().map(|&query| seconds(&maze.clone(), query)).collect()
    });
    let kept = Times::best_of(ROUNDS, || {
        let mut maze = maze.clone();
        let mut all =
            Vec::from_iter(queries.iter().cycle().take(600).map(|&query| seconds(&maze, query)));
        for (number, &query) in queries.iter().cycle().take(120).enumerate() {
            all.push(timed(|| edit(&mut maze, number)).0 + seconds(&maze, query));
        }
        all
    });
    let mut maze = maze.clone();
    solve(&maze, queries[0], options);
    let (preparation, outcome) = timed(|| maze.prepare(&Limits::new().threads(1)));
    outcome?.answer()?;
    let edits = timed(|| (0..200).for_each(|number| edit(&mut maze, number))).0;
    Ok(json!({
        "fresh": fresh.mean, "fresh_slowest": fresh.slowest, "kept": kept.mean, "kept_slowest": kept.slowest,
        "preparation": preparation, "edits": edits + seconds(&maze, queries[queries.len() / 2]),
    }))
}

/// The patches of a file in the format of the Grid-based Path Planning Competition.
fn patches(path: &Path) -> Result<Vec<Maze>, Box<dyn Error>> {
    let text = fs::read_to_string(path)?;
    let maps = text.split("map").skip(1).map(|rest| {
        let rows = Vec::from_iter(rest.split_whitespace().take_while(|&word| word != "patch"));
        let size = Size::new(rows.len() as u32, rows[0].len() as u32);
        let is_open =
            |cell: Cell| b".GS".contains(&rows[cell.row as usize].as_bytes()[cell.col as usize]);
        Ok(Maze::new(Grid::from_fn(size, is_open)?))
    });
    maps.collect()
}

/// Lays each patch and answers each query. The peer answers every twentieth query, and its
/// patches are not timed.
fn replay(path: &Path) -> Result<Value, Box<dyn Error>> {
    let (patches, text) = (patches(&path.with_extension("patch"))?, fs::read_to_string(path)?);
    let lines = Vec::from_iter(text.lines().map(|line| Vec::from_iter(line.split_whitespace())));
    let size = Size::new(lines[1][1].parse()?, lines[2][1].parse()?);
    let mut maze = Maze::new(Grid::open(size)?).with_moves(EIGHT)?;
    let (mut patching, mut ours, mut theirs) = (0.0, Vec::new(), Vec::new());
    let mut sample = Vec::new();
    for words in &lines {
        let cell =
            |x: usize| Ok::<_, Box<dyn Error>>(Cell::new(words[x + 1].parse()?, words[x].parse()?));
        if words.first() == Some(&"P") {
            let (corner, patch) = (cell(3)?, &patches[words[2].parse::<usize>()?]);
            let (seconds, laid) = timed(|| maze.patch(corner, patch));
            laid?;
            patching += seconds;
        } else if words.first() == Some(&"Q") {
            let query = Query::new(cell(2)?, cell(4)?);
            let (seconds, length) = timed(|| solve(&maze, query, &SolveOptions::new()));
            assert!(
                (length.unwrap_or(-1.0) - words[6].parse::<f64>()?).abs() < 1e-4,
                "the lengths differ"
            );
            ours.push(seconds);
            sample.extend((ours.len() % 20 == 0).then(|| (Peer::new(&maze), query)));
        }
    }
    theirs.extend(sample.iter().map(|(peer, query)| timed(|| peer.solve(*query)).0));
    let Times { mean, slowest } = Times::of(&ours);
    Ok(
        json!({"ours": mean + patching / ours.len() as f64, "slowest": slowest, "peer": Times::of(&theirs).mean}),
    )
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, path, kind] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: games FILE plain|any-angle|cells|patches|open|symbols|replay".into());
    };
    let figures = match kind.as_str() {
        "replay" => replay(path.as_ref())?,
        "plain" | "any-angle" => {
            let Scenario { maze, queries, .. } = Scenario::read(path)?;
            stalls(
                &maze,
                &even_sample(&queries, 60),
                &SolveOptions::new().any_angle(kind != "plain"),
            )?
        }
        _ => {
            let (maze, queries) = terrain::read(path, kind)?;
            stalls(&maze, &queries, &SolveOptions::new())?
        }
    };
    println!("{figures}");
    Ok(())
}
