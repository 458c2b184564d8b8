//! The server's connections. What it answers on them is in [`routes`].
//!
//! Its limits keep a stray or broken client from stopping the page:
//! - A request has an address of at most 4096 bytes, at most 32 kB of headers, and no body.
//! - At most 128 connections are open. Past that, the oldest is closed.
//! - One search runs at a time, in 64 MB and for at most 10 s, while at most 15 wait ([`queue`]).

mod assets;
mod queue;
mod routes;

use std::{collections::VecDeque, time::Duration};

use hyper::server::conn::http1;
use hyper_util::{rt::TokioIo, service::TowerToHyperService};
use tokio::{net::TcpListener, task::JoinHandle};
use xgame::Board;

/// Plenty for a browser, which opens six, and well under the 256 open files that macOS allows.
const MOST_CONNECTIONS: usize = 128;
/// Browsers send the cookies of every other server on this machine too.
const MOST_HEADER_BYTES: usize = 32 << 10;

/// Serves until the process ends. The oldest connection makes way for a new one, so that idle ones
/// never keep the page out.
pub async fn serve(listener: TcpListener, given_board: Option<Board>) -> ! {
    let service = TowerToHyperService::new(routes::router(given_board));
    let mut connections = VecDeque::new();
    loop {
        let accepted = listener.accept().await;
        connections.retain(|connection: &JoinHandle<_>| !connection.is_finished());
        // `accept` fails when the process is out of open files.
        if accepted.is_err() || connections.len() == MOST_CONNECTIONS {
            match connections.pop_front() {
                Some(oldest) => {
                    oldest.abort();
                    _ = oldest.await;
                }
                None => tokio::time::sleep(Duration::from_millis(100)).await,
            }
        }
        if let Ok((stream, _)) = accepted {
            let connection = http1::Builder::new()
                .max_header_size(MOST_HEADER_BYTES)
                .serve_connection(TokioIo::new(stream), service.clone());
            connections.push_back(tokio::spawn(connection));
        }
    }
}
