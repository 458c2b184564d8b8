//! Lets Ctrl-C end the program while a read or a write is blocked.
//!
//! Ctrl-C only sets a flag, which the blocked thread cannot look at. So another thread watches the
//! flag, and exits if the call does not return soon.

use std::{
    process,
    sync::{Mutex, MutexGuard, Once},
    thread,
    time::{Duration, Instant},
};

use crate::common::{exit::Exit, interrupt};

/// Long enough to write what is known to a reader that keeps up.
const PATIENCE: Duration = Duration::from_millis(400);

/// Makes `call`. If it is stuck after an interrupt, ends the program with `exit`.
pub fn unless_interrupted<T>(exit: Exit, call: impl FnOnce() -> T) -> T {
    static WATCHING: Once = Once::new();
    // If the thread cannot start, only Ctrl-C during a blocked call is lost.
    WATCHING.call_once(|| _ = thread::Builder::new().spawn(watch));
    *waiting() = Some((Instant::now(), exit));
    let result = call();
    *waiting() = None;
    result
}

/// When the call in progress began, and the exit code to use if it is stuck.
fn waiting() -> MutexGuard<'static, Option<(Instant, Exit)>> {
    static WAITING: Mutex<Option<(Instant, Exit)>> = Mutex::new(None);
    WAITING.lock().expect("nothing panics with the lock")
}

fn watch() {
    loop {
        thread::sleep(PATIENCE / 8);
        if let Some((since, exit)) = *waiting()
            && interrupt::happened()
            && since.elapsed() > PATIENCE
        {
            process::exit(exit as i32);
        }
    }
}
