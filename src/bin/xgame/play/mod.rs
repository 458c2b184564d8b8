//! `xgame play`: a local server for the page in web/.
//!
//! The page asks [`page`] for legal moves, scores and margins: through the [`server`] or, in the
//! one-file page, through the WebAssembly crate in wasm/.

mod server;

use std::{ffi::OsString, net::Ipv4Addr};

use anyhow::Context;
use tokio::net::TcpListener;
use xgame::{Board, page};

use crate::common::{
    args,
    exit::{self, Exit},
};

const DEFAULT_PORT: u16 = 7304;

/// Play and study the game in the browser
///
/// Starts a server for this computer alone, prints its address and opens it. Ctrl-C stops it.
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Options {
    /// The board to start on, of up to 64 boxes. It may start with -
    board: Option<OsString>,

    /// Do not open the browser
    #[arg(long)]
    no_open: bool,

    /// Listen on this port; 0 picks a free one [default: 7304, or a free one if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
}

const AFTER_HELP: &str = "\
Examples:
  xgame play
  xgame play X---X-X- --no-open --port 8000

Exit codes: 1 a bad board, 2 a wrong call or a port that cannot be used.";

pub fn run(options: &Options) -> anyhow::Result<Exit> {
    let board = match options.board.as_deref().map(args::board).transpose() {
        Ok(board) => board,
        Err(error) => return args::refuse_board(error, false),
    };
    if let Some(Err(message)) = board.as_ref().map(page::check_size) {
        exit::report_error(message);
        return Ok(Exit::Rejected);
    }
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    runtime.context("cannot start the server")?.block_on(serve(options, board))
}

async fn serve(options: &Options, board: Option<Board>) -> anyhow::Result<Exit> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let listener = match (bind(options.port.unwrap_or(DEFAULT_PORT)).await, options.port) {
        (Ok(listener), _) => listener,
        (Err(_), None) => bind(0).await.context("cannot listen on any port")?,
        (Err(error), Some(port)) => {
            anyhow::bail!("cannot listen on port {port}: {error}; --port 0 picks a free one")
        }
    };
    let address = format!("http://{}/", listener.local_addr()?);
    exit::print(format!("{address}\n").as_bytes())?;
    exit::report("The page is served at that address. Ctrl-C stops the server.");
    if !options.no_open && open::that_detached(&address).is_err() {
        exit::report("note: no browser could be started; open the address yourself");
    }
    server::serve(listener, board).await
}
