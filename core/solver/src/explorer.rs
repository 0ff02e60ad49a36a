//! Makes the moves of a search, and keeps count of them and of what they ran into.

use babalint_engine::{Engine, Unknown};
use babalint_model::Dialect;
use babalint_model::moves::Move;

use super::store::{Edge, Node, Store};

/// How a search stands after some work.
pub(super) enum Status {
    Going,
    Solved(Vec<Move>),
    /// No board is left to try.
    Exhausted,
}

/// What a move led to.
pub(super) enum Landing {
    Won,
    New(Node),
    /// A board that has been seen, or one that the model cannot follow.
    Nothing,
}

pub(super) struct Explorer {
    pub play: Box<dyn Engine>,
    pub simulated: u64,
    /// A measure of the time spent that is the same on every run.
    pub work: usize,
    /// The first thing that the model could not follow. The search is then not exhaustive.
    pub doubt: Option<Unknown>,
    /// Whether a doubtful move might have led on to a win, since this was last taken.
    pub may_have_missed: bool,
}

impl Explorer {
    pub fn new(play: Box<dyn Engine>) -> Self {
        Self { play, simulated: 0, work: 0, doubt: None, may_have_missed: false }
    }

    /// The moves that can differ in their effect, on the board as it stands.
    pub fn keys(&self) -> &'static [Move] {
        match self.play.has_you() {
            true => &Move::ALL,
            // That engine destroys twice in a move, and once in a wait.
            false if self.play.dialect() == Dialect::Keke => &[Move::Wait, Move::Right],
            false => &[Move::Wait],
        }
    }

    /// Makes a move, and leaves it to the caller to undo.
    pub fn try_edge(&mut self, store: &mut Store, parent: Node, edge: Edge) -> Landing {
        let before = self.play.world().now();
        let result = self.play.step_on_record(edge.key);
        self.simulated += 1;
        self.work += self.play.effort();
        if self.play.take_double_destruction() {
            self.doubt.get_or_insert(Unknown::DestroyedTwice);
            self.may_have_missed |= result == Ok(false) && self.play.can_change();
        }
        match result {
            Ok(true) => Landing::Won,
            Ok(false) if self.play.world().changes(before).is_empty() => Landing::Nothing,
            Ok(false) => {
                let node = store.add(&mut *self.play, parent, edge);
                self.work += 4 + self.play.displaced().len();
                node.map_or(Landing::Nothing, Landing::New)
            }
            Err(why) => {
                self.doubt.get_or_insert(why);
                self.may_have_missed = true;
                Landing::Nothing
            }
        }
    }
}
