//! `gridways maze check`.

use std::ffi::OsString;
use std::path::Path;

use clap::Args;
use gridways::format::{PathOptions, read_paths_with};
use gridways::maze::{self, CheckOptions, PathForm, Verdict};

use super::question::{AngleArgs, Asked, QuestionArgs};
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
    /// Moves such as DRRD, or a file (or -) with one path or a batch, as `maze solve` writes them
    #[arg(long, value_name = "MOVES|FILE")]
    solution: OsString,
    /// An unreadable answer is an invalid one, and every line is an answer
    #[arg(long)]
    lenient: bool,
    /// With waypoints, a path may leave out the cells of a straight or diagonal line
    #[arg(long, value_name = "FORM", default_value_t, value_parser = named::<PathForm>(&["cells", "waypoints"]))]
    path: PathForm,
}

pub(crate) fn run(args: CheckArgs, console: &mut Console) -> Result<(), Failure> {
    if is_standard(Path::new(&args.solution)) && args.question.standard_inputs() > 0 {
        return Err(Failure::usage(
            "only one input can be standard input; with --solution -, name the other files",
        ));
    }
    args.angle.check_moves(&args.question, console)?;
    let (asked, limits) = (args.question.load(console)?, console.limits.clone());
    let reading = PathOptions::new().any_angle(args.angle.any_angle).lenient(args.lenient);
    let reading = reading.count(asked.count());
    let mut attempts = Input::solutions(&args.solution, &limits)?
        .parse(|bytes| read_paths_with(bytes, &reading, &limits))?;
    if args.path == PathForm::Waypoints {
        attempts = attempts.into_iter().map(|attempt| attempt.waypoints(true)).collect();
    }
    let options = CheckOptions::new().any_angle(args.angle.any_angle);
    let mut options = args.angle.anchor.into_iter().fold(options, CheckOptions::anchor);
    if let Asked::One(question) = &asked {
        options = args
            .question
            .ends
            .own
            .start(&question.maze)?
            .into_iter()
            .fold(options, CheckOptions::from);
        if let Some(first) =
            attempts.first().filter(|_| attempts.len() == 1 || args.question.draw.is_asked())
        {
            question.draw(&first.cells_from(question.maze.start()), &first.points(), console)?;
        }
    }
    let (mut number, mut noted) = (0, None);
    console.stream(
        |each| match &asked {
            Asked::One(one) => maze::check_many(
                &one.maze,
                &attempts,
                one.queries.as_deref(),
                &options,
                &limits,
                each,
            ),
            Asked::Each(mazes) => maze::check_each(&**mazes, &attempts, &options, &limits, each),
        },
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
