//! The page's questions as a WebAssembly module, which web/library/worker.js calls.
//!
//! Text crosses through one buffer. The caller writes a question where [`reserve`] says, calls
//! [`answer`], and reads [`answer_length`] bytes at [`answer_start`].
#![expect(unsafe_code, reason = "only `no_mangle` exports a function; there is no unsafe block")]

use std::{cell::RefCell, num::NonZero};

use xgame::{
    Solver,
    page::{self, PageAnswer, QuestionError},
};

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static SOLVER: RefCell<Solver> = {
        let mut solver = Solver::with_memory(page::MEMORY);
        solver.set_threads(NonZero::<usize>::MIN);
        RefCell::new(solver)
    };
}

/// Makes room for a question of `length` bytes, such as `position?board=----`.
#[unsafe(no_mangle)]
pub extern "C" fn reserve(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// Replaces the question with its answer, and returns the status that the server would.
#[unsafe(no_mangle)]
pub extern "C" fn answer(seed: u32) -> u16 {
    let (status, json) = match respond(&String::from_utf8_lossy(&BUFFER.take()), seed.into()) {
        Ok(json) => (200, json),
        Err(refusal) => (refusal.status, page::json(refusal)),
    };
    BUFFER.set(json.into_bytes());
    status
}

#[unsafe(no_mangle)]
pub extern "C" fn answer_start() -> *const u8 {
    BUFFER.with_borrow(|buffer| buffer.as_ptr())
}

#[unsafe(no_mangle)]
pub extern "C" fn answer_length() -> usize {
    BUFFER.with_borrow(Vec::len)
}

fn respond(question: &str, seed: u64) -> Result<String, QuestionError> {
    let (name, query) = question.split_once('?').unwrap_or((question, ""));
    match page::ask(name, query, None, seed)? {
        PageAnswer::Ready(json) => Ok(json),
        PageAnswer::AfterSearch(search) => SOLVER.with_borrow_mut(search),
    }
}
