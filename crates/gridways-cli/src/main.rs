//! The `gridways` command line: arguments, files and progress. All logic is in the library.

mod batch;
mod console;
mod drawing;
mod explore;
mod failure;
mod input;
mod maze;
mod options;
mod outputs;
mod progress;
mod reading;
mod table_out;
mod tiles;
mod walks;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use console::Console;
use failure::Failure;

/// Can I get there, what is a shortest way, and how many ways are there?
/// Exact answers for mazes, sliding puzzles and pieces on boards.
#[derive(Parser)]
#[command(name = "gridways", version, max_term_width = 100)]
#[command(after_help = "Examples:
  gridways maze solve examples/cheese.txt
  gridways tiles solve --board '8 6 7/2 5 4/3 0 1'
  gridways walks count --to 7,7 --steps 10")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: options::Common,
}

#[derive(Subcommand)]
enum Command {
    /// Mazes and game maps
    #[command(
        subcommand,
        after_help = "To list every path that visits no cell twice:
  gridways walks list --board FILE --piece wazir --self-avoiding --path letters

Example:
  gridways maze reach examples/cheese.txt"
    )]
    Maze(maze::Verb),
    /// Sliding-tile puzzles
    #[command(subcommand)]
    #[command(after_help = "Example:\n  gridways tiles solve --board '8 6 7/2 5 4/3 0 1'")]
    Tiles(tiles::Verb),
    /// A piece walking on a board
    #[command(subcommand, after_help = "Example:\n  gridways walks count --to 7,7 --steps 10")]
    Walks(walks::Verb),
    /// See the three boards in a browser
    Explore(explore::Arguments),
    /// Print a script that completes gridways commands in a shell
    #[command(after_help = "Example:\n  gridways completions bash")]
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    let matches = Cli::command().get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let mut console = Console::new(&cli.common);
    let result =
        outputs::declare(&matches).and_then(|()| run(cli.command, &cli.common, &mut console));
    console.finish(result)
}

fn run(command: Command, common: &options::Common, console: &mut Console) -> Result<(), Failure> {
    match command {
        Command::Maze(verb) => maze::run(verb, console),
        Command::Tiles(verb) => tiles::run(verb, console),
        Command::Walks(verb) => walks::run(verb, console),
        Command::Explore(arguments) => explore::run(&arguments, common, console),
        Command::Completions { shell } => {
            // Buffered, because the generator panics on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "gridways", &mut script);
            console.write(|out| out.write_all(&script))
        }
    }
}
