//! Random numbers, from a seed.

use std::cell::{Cell, RefCell};

use babalint_model::cell::Facing;
use babalint_model::rules::{EffectId, Subject, Truth};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub(super) struct Chance {
    state: Cell<u64>,
    has_drawn: Cell<bool>,
    /// Between turns nothing is drawn.
    is_paused: Cell<bool>,
    /// OFTEN and SELDOM are drawn once a turn for each subject and rule.
    draws: RefCell<FxHashMap<(Subject, EffectId), bool>>,
}

pub(super) struct Pause<'a>(&'a Chance);

impl Drop for Pause<'_> {
    fn drop(&mut self) {
        self.0.is_paused.set(false);
    }
}

impl Chance {
    pub fn new(seed: u64) -> Self {
        Self { state: seed.wrapping_mul(0xd129_0d3b_5a7f_c1e3).into(), ..Self::default() }
    }

    pub fn begin_turn(&mut self) {
        if self.has_drawn.take() {
            self.draws.get_mut().clear();
        }
    }

    pub fn has_drawn(&self) -> bool {
        self.has_drawn.get()
    }

    pub fn pause(&self) -> Pause<'_> {
        self.is_paused.set(true);
        Pause(self)
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused.get()
    }

    /// A number below `bound`.
    pub fn below(&self, bound: usize) -> usize {
        self.has_drawn.set(true);
        self.state.update(|state| state.wrapping_add(1));
        (babalint_model::grid::mix(self.state.get()) % bound as u64) as usize
    }

    pub fn facing(&self) -> Facing {
        Facing::ALL[self.below(4)]
    }

    pub fn comes_up(&self, mut subject: Subject, effect: EffectId, twelfths: u64) -> Truth {
        if self.is_paused() {
            return Truth::Maybe;
        }
        if subject.id.is_some() {
            subject = Subject { id: subject.id, ..Subject::level(Facing::Right) };
        }
        let mut draws = self.draws.borrow_mut();
        Truth::from(
            *draws.entry((subject, effect)).or_insert_with(|| (self.below(12) as u64) < twelfths),
        )
    }
}
