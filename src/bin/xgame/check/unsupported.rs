//! `xgame check` on a system where it cannot watch processes.

mod options;

pub use self::options::Options;
use crate::common::exit::Exit;

pub fn run(_: &Options) -> anyhow::Result<Exit> {
    anyhow::bail!("xgame check is not supported on this system; it needs Linux or macOS")
}
