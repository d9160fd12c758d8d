//! `gridways tiles tables`

use clap::{Args, Subcommand};
use gridways::Size;
use gridways::tiles::{Goal, TableOptions, TableSet, Tables};

use crate::console::Console;
use crate::failure::Failure;
use crate::options::named;

#[derive(Args)]
#[command(after_help = "The folder is $GRIDWAYS_CACHE, else the platform's folder for caches.

Example:
  gridways tiles tables list")]
pub(crate) struct Arguments {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// Show the tables in the cache, and check each file
    #[command(after_help = "Example:\n  gridways tiles tables list")]
    List(Choice),
    /// Build tables ahead of use; by default, the small ones for 4x4 with the blank last
    #[command(after_help = "Example:\n  gridways tiles tables build --size 3x4 --goal snail")]
    Build(Choice),
    /// Remove tables from the cache, by default all; no other file is touched
    #[command(after_help = "Example:\n  gridways tiles tables clear --size 2x3")]
    Clear(Choice),
}

#[derive(Args)]
struct Choice {
    /// The tables for puzzles of this size, either way up
    #[arg(long, value_name = "ROWSxCOLS")]
    size: Option<Size>,
    /// The tables that serve this goal: last, first, snail or a board
    #[arg(long)]
    goal: Option<Goal>,
    /// The small tables, or the large ones, which the solver prefers once they are there
    #[arg(long, value_name = "SET", value_parser = named::<TableSet>(TableSet::NAMES))]
    tables: Option<TableSet>,
}

impl Choice {
    fn options(self) -> TableOptions {
        let options = self.size.into_iter().fold(TableOptions::new(), TableOptions::size);
        let options = self.goal.into_iter().fold(options, TableOptions::goal);
        self.tables.into_iter().fold(options, TableOptions::tables)
    }
}

pub(crate) fn run(arguments: Arguments, console: &mut Console) -> Result<(), Failure> {
    let tables = Tables::user_cache();
    let Some(folder) = tables.folder() else {
        return Err(Failure::usage("there is no folder for caches; name one in GRIDWAYS_CACHE"));
    };
    let (found, place) = match arguments.action {
        Action::List(choice) => (tables.list(&choice.options())?, "in"),
        Action::Build(choice) => {
            (vec![tables.build(&choice.options(), &console.limits)?.answer()?], "ready in")
        }
        Action::Clear(choice) => (tables.clear(&choice.options())?, "removed from"),
    };
    found.iter().try_for_each(|info| console.answer(info, info))?;
    console.flush()?;
    let sets = match found.len() {
        0 => "no tables".into(),
        1 => "1 set of tables".into(),
        count => format!("{count} sets of tables"),
    };
    console.note(format_args!("{sets} {place} {}", folder.display()));
    Ok(())
}
