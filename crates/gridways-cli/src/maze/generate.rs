//! `gridways maze generate`.

use std::io::{self, Write};
use std::ops::{ControlFlow, RangeInclusive};
use std::path::{Path, PathBuf};

use clap::Args;
use gridways::Size;
use gridways::draw::{Drawing, Medium};
use gridways::format::{parse_number, parse_range, write_maze, write_numbers};
use gridways::maze::{self, EndRule, GenerateOptions, Generated, Kind, Notation};

use crate::console::Console;
use crate::failure::Failure;
use crate::input::is_standard;
use crate::options::named;

#[derive(Args)]
#[command(after_help = "Examples:
  gridways maze generate --size 11x31 --kind wilson --seed 7
  gridways maze generate --size 9x9 --format numbers
  gridways maze generate --size 7x7 --count 4 --ends random --length 8..12 --unreachable 0.5")]
pub(crate) struct GenerateArgs {
    /// The size of the grid, walls included [default: 21x21]
    #[arg(long, value_name = "ROWSxCOLS")]
    size: Option<Size>,
    /// How the maze is made
    #[arg(long, default_value_t, value_parser = named::<Kind>(Kind::NAMES))]
    kind: Kind,
    /// With --kind scatter, each cell's chance of being a wall [default: 0.3]
    #[arg(long, value_name = "CHANCE")]
    density: Option<f64>,
    /// Where the start and the goal lie
    #[arg(long, default_value_t, value_parser = named::<EndRule>(EndRule::NAMES))]
    ends: EndRule,
    /// The shortest path has from A to B steps, both included
    #[arg(long, value_name = "A..B", value_parser = parse_range)]
    length: Option<RangeInclusive<u64>>,
    /// In this share of the mazes, from 0 to 1, the way to the goal is cut
    #[arg(long, value_name = "SHARE", allow_hyphen_values = true)]
    unreachable: Option<f64>,
    /// Make no maze twice
    #[arg(long)]
    distinct: bool,
    /// With numbers, 0 is a wall, 1 is open and 9 is the goal, and the start is 0,0
    #[arg(long, default_value_t, value_parser = named::<Notation>(Notation::NAMES))]
    format: Notation,
    /// The same seed gives the same mazes
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = parse_number)]
    seed: u64,
    /// Make N mazes, as JSON Lines with the lengths of their solutions
    #[arg(long, value_name = "N", value_parser = parse_number)]
    count: Option<u64>,
    /// Save one maze as OUT.txt, OUT.png, OUT.svg or OUT.gif, or any number as OUT.jsonl
    #[arg(long, value_name = "OUT")]
    out: Option<PathBuf>,
}

pub(crate) fn run(args: GenerateArgs, console: &mut Console) -> Result<(), Failure> {
    let options = GenerateOptions::new().kind(args.kind).seed(args.seed);
    let options = options.ends(args.ends).distinct(args.distinct).format(args.format);
    let options = args.length.clone().into_iter().fold(options, GenerateOptions::lengths);
    let options = args.unreachable.into_iter().fold(options, GenerateOptions::unreachable);
    let options = args.size.into_iter().fold(options, GenerateOptions::size);
    let options = args.density.into_iter().fold(options, GenerateOptions::density);
    let count = args.count.unwrap_or(1);
    let Some(path) = args.out.as_deref().filter(|path| !is_standard(path)) else {
        console.json |= args.count.is_some();
        return print(&options, args.format, count, console);
    };
    let is_json = ["jsonl", "ndjson", "json"]
        .iter()
        .any(|ending| path.extension().is_some_and(|its| its.eq_ignore_ascii_case(ending)));
    match Medium::from_path(path) {
        _ if is_json => save_series(&options, count, path, console),
        Ok(medium) if count == 1 => save_one(&options, &args, medium, path, console),
        _ => Err(Failure::usage(format!(
            "{}: one maze is saved as .txt, .png, .svg or .gif, and any number as .jsonl; rename the file",
            path.display()
        ))),
    }
}

fn print(
    options: &GenerateOptions,
    format: Notation,
    count: u64,
    console: &mut Console,
) -> Result<(), Failure> {
    if console.json {
        let limits = console.limits.clone();
        return console.stream(
            |each| maze::generate_many(options, 0..count, &limits, each),
            |console, made| console.write(|out| write_line(&made, out)),
        );
    }
    let made = maze::generate(options, &console.limits)?.answer()?;
    let summary = summary(&made);
    save_text(made, format, Path::new("-"), console)?;
    if console.is_watched() {
        console.note(summary);
    }
    Ok(())
}

fn save_one(
    options: &GenerateOptions,
    args: &GenerateArgs,
    medium: Medium,
    path: &Path,
    console: &mut Console,
) -> Result<(), Failure> {
    if medium != Medium::Text && args.format == Notation::Numbers {
        return Err(Failure::usage("--format numbers writes text; end --out in .txt or .jsonl"));
    }
    let made = maze::generate(options, &console.limits)?.answer()?;
    if medium == Medium::Text {
        save_text(made.clone(), args.format, path, console)?;
    } else {
        let maze = made.clone().into_maze()?;
        // A walled maze shows its corners as two gaps, which is also how a picture is read.
        let drawing = match args.kind != Kind::Scatter && args.ends == EndRule::Corners {
            true => Drawing::of_maze(&maze),
            false => Drawing::of_solution(&maze, &[]),
        };
        let picture = drawing.render(medium, &console.limits)?;
        console.save(path, |out| out.write_all(&picture))?;
    }
    if console.json {
        return console.write(|out| write_line(&made, out));
    }
    console.note(summary(&made));
    Ok(())
}

fn save_text(
    made: Generated,
    format: Notation,
    path: &Path,
    console: &mut Console,
) -> Result<(), Failure> {
    if format == Notation::Numbers {
        return console.save(path, |out| write_numbers(&made, out));
    }
    let maze = made.into_maze()?;
    console.save(path, |out| write_maze(&maze, out))
}

/// A series with a maze missing would pass for a whole one, so a stop leaves no file.
fn save_series(
    options: &GenerateOptions,
    count: u64,
    path: &Path,
    console: &mut Console,
) -> Result<(), Failure> {
    let (limits, mut failure) = (console.limits.clone(), None);
    let saved = console.save(path, |out| {
        let mut written = Ok(());
        let made = maze::generate_many(options, 0..count, &limits, |outcome| {
            match outcome.answer() {
                Ok(made) => written = write_line(&made, out),
                Err(stop) => failure = Some(stop.into()),
            }
            if written.is_ok() && failure.is_none() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        failure = failure.take().or(made.err().map(Failure::from));
        if failure.is_some() { Err(io::ErrorKind::Interrupted.into()) } else { written }
    });
    failure.map_or(saved, Err)
}

/// Through a buffer, since the JSON is thousands of one-byte pieces.
fn write_line(made: &Generated, out: &mut dyn Write) -> io::Result<()> {
    let mut buffered = io::BufWriter::new(out);
    serde_json::to_writer(&mut buffered, made)?;
    buffered.write_all(b"\n")?;
    buffered.into_inner().map(drop).map_err(io::IntoInnerError::into_error)
}

fn summary(made: &Generated) -> String {
    match made.reachable {
        true => format!("from {} to {} is {} steps", made.from, made.to, made.steps),
        false => format!("from {} to {} there is no way", made.from, made.to),
    }
}
