//! `gridways maze generate`: printing and saving the mazes.

use std::io::{self, Write};
use std::path::Path;

use gridways::api::maze::GENERATE;
use gridways::api::{HOW_MANY, Request, Subject};
use gridways::draw::{Drawing, Medium};
use gridways::format::{write_maze, write_numbers};
use gridways::maze::{self, Generated, Maze, PathForm, SolveOptions};
use gridways::{Limits, Status};

use crate::command::Call;
use crate::console::{Console, show_path};
use crate::failure::Failure;
use crate::files::is_stdio;
use crate::test_files::{AnswerKind, TestFiles};

pub(super) fn run(call: Call, console: &mut Console) -> Result<(), Failure> {
    let is = |flag: &str, value: &str| call.typed(flag).is_some_and(|typed| typed == value);
    let (in_numbers, has_gaps) = (
        is("format", "numbers"),
        !is("kind", "scatter")
            && !is("ends", "random")
            && !call.args.has("hex")
            && !call.args.has("wrap"),
    );
    let (count, out) =
        (HOW_MANY.peek(None, &call.args)?, call.path("out").filter(|path| !is_stdio(path)));
    let (folder, kind) = (call.path("out-dir"), AnswerKind::of(&call));
    let request = Request::new(Subject::None, call.args);
    if let Some(folder) = folder {
        let files = TestFiles::new(folder, count.unwrap_or(1))?;
        return console.print_each(&GENERATE, request, |console, number, made| {
            let maze = made.clone().into_maze()?;
            let input = |out: &mut dyn Write| {
                if in_numbers { write_numbers(&made, out) } else { write_maze(&maze, out) }
            };
            let answer = match kind.known(made.reachable, Some(made.steps)) {
                Some(known) => known,
                None => shortest_path(&maze, &console.limits)?,
            };
            files.write(number, input, &answer)?;
            if console.json { console.write(|out| write_line(&made, out)) } else { Ok(()) }
        });
    }
    let Some(path) = out else {
        console.json |= count.is_some();
        return console.print_each(&GENERATE, request, |console, _, made| {
            if console.json {
                return console.write(|out| write_line(&made, out));
            }
            save_text(&made, in_numbers, Path::new("-"), console)?;
            if console.is_interactive() {
                console.note(summary(&made));
            }
            Ok(())
        });
    };
    let has_extension =
        |ending| path.extension().is_some_and(|its| its.eq_ignore_ascii_case(ending));
    if ["jsonl", "ndjson", "json"].into_iter().any(has_extension) {
        // If a limit stops one maze, no file is written, since it would look complete.
        return console.save_each(path, &GENERATE, request, |made, out| {
            Ok(write_line(&made.answer()?, out)?)
        });
    }
    let medium = Medium::from_path(path).ok().filter(|_| count.unwrap_or(1) == 1).ok_or_else(|| {
        Failure::usage(format!(
            "{}: one maze is saved as .txt, .png, .svg or .gif, and any number as .jsonl; rename the file",
            path.display()
        ))
    })?;
    if medium != Medium::Text && in_numbers {
        return Err(Failure::usage("--format numbers writes text; end --out in .txt or .jsonl"));
    }
    let made = console.ask(&GENERATE, request)?;
    if medium == Medium::Text {
        save_text(&made, in_numbers, path, console)?;
    } else {
        // A walled maze shows its ends as two gaps, which is also how a picture is read.
        let maze = made.clone().into_maze()?;
        let drawing =
            if has_gaps { Drawing::of_maze(&maze) } else { Drawing::of_solution(&maze, &[]) };
        let picture = drawing.render(medium, &console.limits)?;
        console.save(path, |out| out.write_all(&picture))?;
    }
    if console.json {
        return console.write(|out| write_line(&made, out));
    }
    console.note(summary(&made));
    Ok(())
}

/// As letters, or on hexagons as cells.
fn shortest_path(maze: &Maze, limits: &Limits) -> Result<String, Failure> {
    let form = if maze.hex().is_some() { PathForm::Cells } else { PathForm::Letters };
    let found = maze::solve(maze, &SolveOptions::new().path(form), limits)?;
    if let Status::Stopped(stop) = found.status {
        return Err(stop.into());
    }
    Ok(found.moves.unwrap_or_else(|| show_path(&found.path.unwrap_or_default()).to_string()))
}

fn save_text(
    made: &Generated,
    in_numbers: bool,
    path: &Path,
    console: &mut Console,
) -> Result<(), Failure> {
    if in_numbers {
        return console.save(path, |out| write_numbers(made, out));
    }
    let maze = made.clone().into_maze()?;
    console.save(path, |out| write_maze(&maze, out))
}

/// Buffers the line, since serde writes a maze as thousands of one-byte pieces.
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
