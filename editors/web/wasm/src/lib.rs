//! `babalint-core` for the web page, which sends each call as JSON and gets JSON back.

mod answers;
mod convert;
mod level;
mod offsets;
mod session;
mod text;
#[cfg(test)]
mod typescript;

use std::cell::{OnceCell, RefCell};

use wasm_bindgen::prelude::*;

use self::session::Session;

#[wasm_bindgen]
extern "C" {
    /// The script that has started this module.
    pub type Caller;

    /// It keeps the clock. `best` is 0 until there is a win.
    #[wasm_bindgen(method, js_name = goOn)]
    fn go_on(this: &Caller, states: usize, best: usize, simulated: f64) -> bool;

    #[wasm_bindgen(method)]
    fn panicked(this: &Caller, message: &str);
}

thread_local! {
    static SESSION: RefCell<Session> = RefCell::default();
    static CALLER: OnceCell<Caller> = const { OnceCell::new() };
}

fn go_on(progress: babalint_core::Progress) -> bool {
    let (best, simulated) = (progress.best.unwrap_or(0), progress.simulated as f64);
    CALLER.with(|it| it.get().is_some_and(|caller| caller.go_on(progress.states, best, simulated)))
}

/// Comes before any call. A panic is then told to the caller, before it ends this module.
#[wasm_bindgen]
pub fn connect(caller: Caller) {
    CALLER.with(|it| _ = it.set(caller));
    std::panic::set_hook(Box::new(|panic| {
        CALLER.with(|it| _ = it.get().inspect(|caller| caller.panicked(&panic.to_string())));
    }));
}

/// `bytes` are those of the file that the call puts, if it does.
#[wasm_bindgen]
pub fn call(json: &str, bytes: Vec<u8>) -> Result<String, JsError> {
    let call = serde_json::from_str(json)?;
    SESSION.with_borrow_mut(|session| session.answer(call, bytes)).map_err(|it| JsError::new(&it))
}
