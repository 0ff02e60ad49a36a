//! `babalint-core` for the web page. The page writes a call as JSON into this module's memory,
//! calls [`call`], and reads the answer.

mod answers;
mod level;
mod offsets;
mod session;
mod text;
#[cfg(test)]
mod typescript;

use std::cell::RefCell;

use serde_json::json;

use self::session::Session;

thread_local! {
    static SESSION: RefCell<Session> = RefCell::default();
    /// The call, and then the answer.
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
}

#[cfg(target_family = "wasm")]
#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// The page keeps the clock. `best` is 0 until there is a win.
    safe fn go_on(states: usize, best: usize, simulated: f64) -> bool;
}

/// Anywhere else this crate is only checked.
#[cfg(not(target_family = "wasm"))]
fn go_on(_: usize, _: usize, _: f64) -> bool {
    false
}

/// Gives the buffer this length, and says where it is.
#[unsafe(no_mangle)]
pub extern "C" fn buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// Answers the JSON at the buffer's start, which a file's bytes may follow. Gives the answer's length.
#[unsafe(no_mangle)]
pub extern "C" fn call(json_length: usize) -> usize {
    let input = BUFFER.take();
    let (json, bytes) = input.split_at(json_length);
    let call = serde_json::from_slice(json).map_err(|cause| cause.to_string());
    let answer = call.and_then(|it| SESSION.with_borrow_mut(|session| session.answer(it, bytes)));
    BUFFER.set(answer.unwrap_or_else(|cause| json!({"error": cause}).to_string().into()));
    BUFFER.with_borrow(Vec::len)
}
