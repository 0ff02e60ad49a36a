//! The lints about a whole pack of the game's editor.

mod files;
mod member;
mod routes;

use std::collections::{BTreeMap, BTreeSet};

use babalint_formats::Mark;
use babalint_formats::game::Ini;
use babalint_model::text::Span;

pub(crate) use self::files::stray_sidecar;
pub use self::files::{BAD_PACK, DUPLICATE_LEVEL, MISSING_ASSET};
pub(crate) use self::member::Member;
pub use self::routes::{IMPOSSIBLE_GATE, MISSING_LEVEL, UNREACHABLE_LEVEL};
use super::Lint;
use crate::Finding;

pub(crate) struct Pack {
    /// The text of `world_data.txt`.
    pub world: String,
    /// By their stems.
    pub members: BTreeMap<String, Member>,
    /// Such as `Sprites/a_0_1.png`.
    pub assets: BTreeSet<String>,
}

/// One file of a pack, parsed, and what has been found in it.
struct Inspected<'t> {
    text: &'t str,
    ini: &'t Ini<'t>,
    findings: Vec<Finding>,
}

impl Inspected<'_> {
    /// `value` is a slice of the file. Without one, the finding is at its start.
    fn report(&mut self, lint: &Lint, value: Option<&str>, message: String) {
        let span = value.map_or(Span::at(0), |value| Span::within(self.text, value));
        self.findings.push(lint.finding(message, Mark::text(Some(span))));
    }
}

/// Checks a pack's files one at a time, against what is known of the whole.
pub(crate) struct Inspector<'a> {
    pack: &'a Pack,
    /// The levels that the start leads to. Nothing where that cannot be told.
    reached: Option<BTreeSet<&'a str>>,
    /// For each copy of a board, the level that has it first.
    originals: BTreeMap<&'a str, &'a str>,
    /// The most that each kind of gate could count in the whole pack.
    gate_limits: [usize; 4],
    /// What is missing is reported only where it is first named.
    told_levels: BTreeSet<String>,
    told_assets: BTreeSet<String>,
}

impl<'a> Inspector<'a> {
    pub fn new(pack: &'a Pack) -> Self {
        let world = Ini::read(&pack.world);
        let missing = routes::count_missing(pack, &world);
        let reached = routes::reached(pack, &world);
        let originals = files::originals(pack, &reached);
        let is_readable = |it: &Member| it.board.as_ref().is_some_and(|board| board.is_readable);
        // With a level gone, there is no telling what it led to.
        let are_routes_known = missing == 0
            && world.general("start").is_some()
            && pack.members.values().all(is_readable);
        Self {
            pack,
            reached: are_routes_known.then_some(reached),
            originals,
            gate_limits: routes::gate_limits(pack, missing),
            told_levels: BTreeSet::new(),
            told_assets: BTreeSet::new(),
        }
    }

    /// The findings in `world_data.txt`.
    pub fn check_world(&mut self) -> Vec<Finding> {
        let text = &self.pack.world;
        let mut file = Inspected { text, ini: &Ini::read(text), findings: Vec::new() };
        self.check_starts(&mut file);
        file.findings
    }

    /// The findings in a member's `.ld`, which has this text.
    pub fn check_description(&mut self, stem: &str, text: &str) -> Vec<Finding> {
        let mut file = Inspected { text, ini: &Ini::read(text), findings: Vec::new() };
        self.check_pair(stem, &mut file);
        self.check_assets(stem, &mut file);
        self.check_exits(&mut file);
        self.check_gates(&mut file);
        self.check_copy(stem, &mut file);
        self.check_reached(stem, &mut file);
        file.findings
    }
}
