//! The `gridways` command line: files, printing and progress. The flags come from the library's
//! option tables, and all logic is in the library.

mod asking;
mod command;
mod console;
mod drawing;
mod explore;
mod failure;
mod files;
mod input;
mod maze;
mod progress;
mod table_out;
mod test_files;
mod tiles;
mod walks;

use std::process::ExitCode;

use clap::{Arg, ArgMatches, Command, value_parser};
use clap_complete::Shell;
use command::{Family, flag, switch};
use console::Console;
use failure::Failure;
use gridways::Limits;
use gridways::api::LIMITS;

static FAMILIES: [&Family; 4] = [&maze::FAMILY, &tiles::FAMILY, &walks::FAMILY, &tiles::TABLES];

/// The command of `FAMILIES[N]`. A verb's flags are built only when it is used, which saves most
/// of the start-up time. clap's `defer` takes a function pointer, which cannot capture the family,
/// so `N` is a const parameter.
fn family<const N: usize>() -> Command {
    let Family { name, summary, after_help, verbs } = FAMILIES[N];
    let verbs = verbs.iter().map(|verb| {
        let command = Command::new(verb.spec.name).about(verb.spec.summary);
        command.defer(|command| FAMILIES[N].verb(command.get_name()).describe(command))
    });
    with_subcommands(Command::new(name).about(summary).after_help(after_help), verbs)
}

fn with_subcommands(command: Command, subcommands: impl IntoIterator<Item = Command>) -> Command {
    command.subcommands(subcommands).subcommand_required(true).arg_required_else_help(true)
}

fn program() -> Command {
    let completions = Command::new("completions")
        .about("Print a script that completes gridways commands in a shell")
        .after_help("Example:\n  gridways completions bash")
        .arg(
            Arg::new("shell")
                .value_name("SHELL")
                .required(true)
                .value_parser(value_parser!(Shell))
                .help("The shell to write it for"),
        );
    let json = switch("json", "Print each answer as one JSON object on its own line");
    let quiet =
        switch("quiet", "Print no notes, no progress, and no drawing without --draw").short('q');
    let global_flags = [json].into_iter().chain(LIMITS.group.specs.iter().map(flag)).chain([quiet]);
    let program = Command::new("gridways")
        .version(env!("CARGO_PKG_VERSION"))
        .max_term_width(100)
        .about(
            "Can I get there, what is a shortest way, and how many ways are there? \
             Exact answers for mazes, sliding puzzles and pieces on boards",
        )
        .after_help(
            "Examples:
  gridways maze solve examples/cheese.txt
  gridways tiles solve --board '8 6 7/2 5 4/3 0 1'
  gridways walks count --to 7,7 --steps 10",
        )
        .args(global_flags.zip(100..).map(|(flag, order)| {
            flag.global(true).help_heading("Everywhere").display_order(order)
        }));
    let tiles = family::<1>().subcommand(family::<3>());
    with_subcommands(
        program,
        [family::<0>(), tiles, family::<2>(), explore::command(), completions],
    )
}

fn main() -> ExitCode {
    let matches = program().get_matches();
    let mut console = Console::new(matches.get_flag("json"), matches.get_flag("quiet"));
    let result = run(&matches, &mut console);
    console.finish(result)
}

fn run(matches: &ArgMatches, console: &mut Console) -> Result<(), Failure> {
    let limits = command::given(LIMITS.group.specs.iter(), matches, &Limits::new())?;
    console.limits = LIMITS.peek(console.limits.clone(), &limits)?;
    files::declare_outputs(matches)?;
    let commands: Vec<_> =
        std::iter::successors(matches.subcommand(), |(_, below)| below.subcommand()).collect();
    match commands[..] {
        [.., (family, _), (verb, matches)] => {
            let family =
                FAMILIES.iter().find(|it| it.name == family).expect("clap matched a family");
            family.verb(verb).call(matches, console)
        }
        [("explore", matches)] => explore::run(matches, &limits, console),
        [(_, matches)] => {
            // Buffered, because the generator panics on a closed pipe.
            let (mut script, shell) = (Vec::new(), matches.get_one::<Shell>("shell"));
            clap_complete::generate(
                *shell.expect("it is required"),
                &mut program(),
                "gridways",
                &mut script,
            );
            console.write(|out| out.write_all(&script))
        }
        [] => unreachable!("clap requires a command"),
    }
}
