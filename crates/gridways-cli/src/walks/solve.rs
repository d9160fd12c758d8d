//! `gridways walks solve`.

use clap::Args;
use gridways::draw::WalksDrawing;
use gridways::walks::{self, Question, Solution};

use super::printing::print_walk;
use super::question::{PathArgs, QuestionArgs};
use crate::console::Console;
use crate::drawing::DrawArgs;
use crate::failure::Failure;

#[derive(Args)]
#[command(after_help = "Examples:
  gridways walks solve --board 8x8 --from a1 --to b2 --draw -
  gridways walks solve --board infinite --to -5,12
  gridways walks solve --board 8x8 --tour --closed --draw -")]
pub(crate) struct SolveArgs {
    #[command(flatten)]
    question: QuestionArgs,
    #[command(flatten)]
    form: PathArgs,
    #[command(flatten)]
    draw: DrawArgs,
}

pub(crate) fn run(args: SolveArgs, console: &mut Console) -> Result<(), Failure> {
    let is_tour = args.question.tour;
    let question = args.question.load(console)?.path(args.form.path);
    let walk = walks::solve(&question, &console.limits)?;
    draw_walk(console, &args.draw, &question, &walk)?;
    if let Some(steps) = walk.steps.filter(|_| console.is_watched() && !is_tour) {
        console.note(format_args!("the fewest moves: {steps}"));
    }
    print_walk(console, &walk)
}

pub(super) fn draw_walk(
    console: &mut Console,
    args: &DrawArgs,
    question: &Question,
    walk: &Solution,
) -> Result<(), Failure> {
    if !args.is_asked() && !console.is_watched() {
        return Ok(());
    }
    match WalksDrawing::of_walk(question, walk.path.as_deref().unwrap_or_default()) {
        Ok(it) => console.draw(args, it.size(), |medium, limits| it.render(medium, limits)),
        Err(error) if args.is_asked() => Err(error.into()),
        Err(_) => Ok(()),
    }
}
