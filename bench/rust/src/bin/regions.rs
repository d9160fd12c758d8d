//! Times reading an array and labelling it: regions FILE.npy THREADS labels|sizes|no-avx512 ROUNDS

use std::error::Error;

use gridways::Limits;
use gridways::format::{MazeOptions, read_maze};
use gridways::maze::{RegionsOptions, regions};
use gridways_bench::timed;
use gridways_maze::internal::regions_without_avx512;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [path, threads, wanted, rounds] = &arguments[..] else {
        return Err("usage: regions FILE.npy THREADS labels|sizes|no-avx512 ROUNDS".into());
    };
    let bytes = std::fs::read(path)?;
    let limits = Limits::new().threads(threads.parse()?);
    let options = RegionsOptions::new().labels(wanted != "sizes");
    let regions = if wanted == "no-avx512" { regions_without_avx512 } else { regions };
    let (mut reading, mut seconds, mut count) = (f64::INFINITY, f64::INFINITY, 0);
    for _ in 0..rounds.parse()? {
        let (read, maze) = timed(|| read_maze(&bytes, &MazeOptions::new(), &limits));
        let maze = maze?;
        let (labelled, found) = timed(|| regions(&maze, &options, &limits));
        (reading, seconds) = (reading.min(read), seconds.min(read + labelled));
        count = found?.answer()?.regions;
    }
    println!("{}", serde_json::json!({ "reading": reading, "seconds": seconds, "regions": count }));
    Ok(())
}
