//! The flags that every command takes, and parsers for flags that several share.

use std::str::FromStr;
use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridways::format::parse_bytes;
use gridways::{Error, Limits};

#[derive(Args)]
#[command(next_help_heading = "Everywhere")]
pub(crate) struct Common {
    /// Print one JSON object a line, one line an answer
    #[arg(long, global = true, display_order = 100)]
    pub(crate) json: bool,
    /// Use at most N threads [default, or 0: one a core]
    #[arg(long, global = true, display_order = 101, value_name = "N")]
    threads: Option<usize>,
    /// Stop each question after this long
    #[arg(long, global = true, display_order = 102, value_name = "SECONDS", value_parser = seconds)]
    pub(crate) time_limit: Option<Duration>,
    /// Refuse or stop work that needs more, such as 512M or 2G [default: half of the machine's]
    #[arg(long, global = true, display_order = 103, value_name = "SIZE", value_parser = parse_bytes)]
    pub(crate) memory_limit: Option<u64>,
    /// Print no notes, no progress and no unasked drawing
    #[arg(long, short, global = true, display_order = 104)]
    pub(crate) quiet: bool,
}

impl Common {
    pub(crate) fn limits(&self) -> Limits {
        let mut limits = Limits::new().threads(self.threads.unwrap_or(0));
        if let Some(time) = self.time_limit {
            limits = limits.time_limit(time);
        }
        if let Some(bytes) = self.memory_limit {
            limits = limits.memory_limit(bytes);
        }
        limits
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().trim_end_matches('s').parse().ok();
    (seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()))
        .ok_or("give a number of seconds, such as 10 or 0.5")
}

/// Parses one of the library's named options, and lists the names in `--help`:
/// `value_parser = named::<Method>(Method::NAMES)`.
pub(crate) fn named<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = Error> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}
