//! Ctrl-C only sets a flag, which nobody looks at during one long call, such as a read or a write
//! that waits on someone else. This ends the program then.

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
    // With no thread to be had, the work still gets done.
    WATCHING.call_once(|| _ = thread::Builder::new().spawn(watch));
    *waiting() = Some((Instant::now(), exit));
    let result = call();
    *waiting() = None;
    result
}

/// When the call in progress began, and how to end.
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
