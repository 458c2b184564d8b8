//! Ctrl-C, and the signals that mean the same, as a flag that long work looks at.

use std::sync::{
    Arc, LazyLock,
    atomic::{AtomicBool, Ordering},
};

use anyhow::Context;
use signal_hook::consts::{SIGINT, SIGTERM};

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on an interrupt sets the flag, and no longer ends the program.
pub fn watch() -> anyhow::Result<()> {
    for signal in [SIGINT, SIGTERM].into_iter().chain(other_signals()) {
        signal_hook::flag::register(signal, Arc::clone(&INTERRUPTED))
            .context("cannot watch for Ctrl-C")?;
    }
    Ok(())
}

pub fn happened() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// Sets the flag as a signal would.
#[cfg(any(target_os = "linux", target_os = "macos"))]
pub fn raise() {
    INTERRUPTED.store(true, Ordering::Relaxed);
}

/// The other signals that mean stop: Ctrl-\, and a hang-up unless `nohup` has us ignore it.
#[cfg(unix)]
#[allow(unsafe_code, reason = "no safe wrapper reads a signal's action without changing it")]
fn other_signals() -> Vec<i32> {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it.
    let hang_up = unsafe {
        let mut action = std::mem::zeroed::<libc::sigaction>();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut action);
        action.sa_sigaction
    };
    [libc::SIGQUIT].into_iter().chain((hang_up != libc::SIG_IGN).then_some(libc::SIGHUP)).collect()
}

#[cfg(windows)]
fn other_signals() -> Vec<i32> {
    vec![signal_hook::consts::SIGBREAK]
}
