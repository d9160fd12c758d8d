//! `gridways explore`: a server on the loopback address, which serves the page and its routes.

mod api;
mod guard;
mod response;
mod scheduler;

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use axum::http::Uri;
use axum::routing::{get, post};
use axum::serve::ListenerExt;
use axum::{Router, middleware};
use clap::{Arg, ArgMatches, Command, value_parser};
use gridways::Limits;
use gridways::api::{Args, LIMITS};
use gridways_explorer::internal::{MEMORY_LIMIT, TIME_LIMIT, page_file};
use response::Http;
use scheduler::Scheduler;

use crate::command::switch;
use crate::console::Console;
use crate::failure::Failure;

/// A fixed port lets a link that one person copies work on another's machine.
const DEFAULT_PORT: u16 = 8642;

pub(crate) fn command() -> Command {
    let port =
        "The port on 127.0.0.1; 0 takes any free one [default: 8642, or if that is taken, any]";
    Command::new("explore")
        .about("See the three boards in a browser")
        .arg(
            Arg::new("port")
                .long("port")
                .value_name("PORT")
                .value_parser(value_parser!(u16))
                .help(port),
        )
        .arg(switch("no-open", "Only print the address; do not open a browser"))
        .after_help(
            "It serves until Ctrl-C. Unless --time-limit and --memory-limit say otherwise, each \
question may take 20 seconds and 1 GiB.

Example:
  gridways explore",
        )
}

/// `limits` are those that the user gave.
pub(crate) fn run(
    matches: &ArgMatches,
    limits: &Args,
    console: &mut Console,
) -> Result<(), Failure> {
    let listener = listen(matches.get_one("port").copied())?;
    let address = format!("http://{}/", listener.local_addr().map_err(cannot_serve)?);
    console.answer(&serde_json::json!({ "address": address }), &address)?;
    console.flush()?;
    if !matches.get_flag("no-open") && open::that_detached(&address).is_err() {
        console.note("no browser could be started; open the address in one");
    }
    if console.is_interactive() {
        console.note("press Ctrl-C to stop");
    }
    let share = (console.limits.max_memory() / scheduler::MAX_RUNNING as u64).min(MEMORY_LIMIT);
    let limits = LIMITS.peek(Limits::new().time_limit(TIME_LIMIT).memory_limit(share), limits)?;
    serve(listener, Scheduler::new(limits)).map_err(cannot_serve)
}

fn listen(port: Option<u16>) -> Result<TcpListener, Failure> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let Some(port) = port else {
        return bind(DEFAULT_PORT).or_else(|_| bind(0)).map_err(cannot_serve);
    };
    bind(port).map_err(|error| {
        let cause = match error.kind() {
            ErrorKind::AddrInUse => "another program has it".to_owned(),
            _ => error.to_string(),
        };
        Failure::usage(format!("cannot listen on port {port}: {cause}; try --port 0"))
    })
}

fn cannot_serve(error: io::Error) -> Failure {
    Failure::usage(format!("cannot serve the explorer: {error}"))
}

fn serve(listener: TcpListener, scheduler: Scheduler) -> io::Result<()> {
    let routes = Router::new()
        .route("/api/{board}/{verb}", post(api::answer))
        .route("/progress/{name}", get(api::progress))
        .fallback(get(async |uri: Uri| Http(page_file(uri.path()))))
        .layer(middleware::from_fn(response::move_status_to_header))
        .layer(middleware::from_fn(guard::refuse_other_sites))
        .with_state(Arc::new(scheduler));
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        // With Nagle's algorithm on, the end of an answer can wait 40 ms for a delayed ACK.
        let listener = tokio::net::TcpListener::from_std(listener)?
            .tap_io(|stream| drop(stream.set_nodelay(true)));
        axum::serve(listener, routes).await
    })
}
