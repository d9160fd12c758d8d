//! `gridways maze check`.

use std::path::PathBuf;

use clap::Args;
use gridways::format::{read_paths, read_polylines};
use gridways::maze::{self, CheckOptions, PathForm, Verdict};

use super::question::{AngleArgs, QuestionArgs};
use crate::console::Console;
use crate::failure::Failure;
use crate::input::{Input, is_standard};
use crate::options::named;

#[derive(Args)]
#[command(after_help = "Prints optimal, valid (legal but longer) or invalid; invalid earns exit 1.

Examples:
  gridways maze solve examples/cheese.txt --json > path.json
  gridways maze check examples/cheese.txt --solution path.json")]
pub(crate) struct CheckArgs {
    #[command(flatten)]
    question: QuestionArgs,
    #[command(flatten)]
    angle: AngleArgs,
    /// One path or a batch, as `maze solve` writes them; - is standard input
    #[arg(long, value_name = "FILE")]
    solution: PathBuf,
    /// With waypoints, a path may leave out the cells of a straight or diagonal line
    #[arg(long, value_name = "FORM", default_value_t, value_parser = named::<PathForm>(&["cells", "waypoints"]))]
    path: PathForm,
}

pub(crate) fn run(args: CheckArgs, console: &mut Console) -> Result<(), Failure> {
    if is_standard(&args.solution) && args.question.standard_inputs() > 0 {
        return Err(Failure::usage(
            "only one input can be standard input; with --solution -, name the other files",
        ));
    }
    args.angle.check_moves(&args.question, console)?;
    let question = args.question.load(console)?;
    let input = Input::read(Some(&args.solution), &console.limits)?;
    let read = if args.angle.any_angle { read_polylines } else { read_paths };
    let mut attempts = input.parse(|bytes| read(bytes, &console.limits))?;
    drop(input);
    if args.path == PathForm::Waypoints {
        attempts = attempts.into_iter().map(|attempt| attempt.waypoints(true)).collect();
    }
    if let Some(first) =
        attempts.first().filter(|_| attempts.len() == 1 || args.question.draw.is_asked())
    {
        question.draw(first.path(), &first.points(), console)?;
    }
    let options = CheckOptions::new().any_angle(args.angle.any_angle);
    let options = args.angle.anchor.into_iter().fold(options, CheckOptions::anchor);
    let options =
        args.question.ends.start(&question.maze)?.into_iter().fold(options, CheckOptions::from);
    let (maze, queries, limits) =
        (&question.maze, question.queries.as_deref(), console.limits.clone());
    let (mut number, mut noted) = (0, None);
    console.stream(
        |each| maze::check_many(maze, &attempts, queries, &options, &limits, each),
        |console, verdict: Verdict| {
            number += 1;
            if verdict.note != noted {
                noted.clone_from(&verdict.note);
                noted.iter().for_each(|note| console.note(note));
            }
            let which = if attempts.len() > 1 { format!("solution {number}: ") } else { "".into() };
            let word = match verdict {
                Verdict { optimal: true, .. } => "optimal",
                Verdict { cost: Some(cost), optimal_cost: Some(least), .. } => {
                    console.note(format_args!("{which}it costs {cost}, and the best path {least}"));
                    "valid"
                }
                _ => "invalid",
            };
            verdict
                .reason
                .iter()
                .for_each(|reason| console.reject(format_args!("{which}{reason}")));
            console.answer(&verdict, word)
        },
    )
}
