//! `xgame check` on a system where it cannot watch processes.

mod options;

pub use self::options::Options;
use crate::common::exit::Exit;

/// There are no workers here.
pub fn serve_if_worker() -> Option<anyhow::Result<Exit>> {
    None
}

pub fn run(_: &Options) -> anyhow::Result<Exit> {
    anyhow::bail!("xgame check needs Linux or macOS; on Windows, run it in WSL (`wsl --install`)")
}
