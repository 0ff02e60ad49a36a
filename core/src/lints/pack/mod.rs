//! The lints about a whole pack: one of the game's editor, or a folder of text levels with a map.

mod files;
mod locked;
mod member;
mod routes;
mod text;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use babalint_formats::Mark;
use babalint_formats::game::Ini;
use babalint_model::text::Span;

pub(crate) use self::files::stray_sidecar;
pub use self::files::{BAD_PACK, DUPLICATE_LEVEL, MISSING_ASSET};
pub use self::locked::LOCKED_LEVEL;
pub(crate) use self::member::{BoardSummary, Member};
pub use self::routes::{IMPOSSIBLE_GATE, MISSING_LEVEL, UNREACHABLE_LEVEL};
pub(crate) use self::text::Neighbours;
pub(super) use self::text::check_map;
use super::Lint;
use crate::Finding;
use crate::progress::{self, Cut, Graph};

pub(crate) struct Pack {
    /// The text of `world_data.txt`.
    pub world: String,
    /// By their stems.
    pub members: BTreeMap<String, Arc<Member>>,
    /// Such as `Sprites/a_0_1.png`.
    pub assets: BTreeSet<String>,
}

impl Pack {
    /// Without a `start`, it starts at the first map that no other leads to.
    pub fn of_text(members: BTreeMap<String, Arc<Member>>, start: Option<&str>) -> Self {
        let boards =
            || members.iter().filter_map(|(stem, it)| Some((stem.as_str(), it.board.as_ref()?)));
        let maps = || boards().filter(|(_, board)| board.is_map);
        let inner: BTreeSet<&str> =
            members.values().flat_map(|it| &it.exits).map(String::as_str).collect();
        let top = maps().min_by_key(|(stem, board)| (board.map.is_none(), inner.contains(stem)));
        let start = start.or(top.map(|(stem, _)| stem)).unwrap_or_default();
        Self { world: format!("[general]\nstart={start}\n"), members, assets: BTreeSet::new() }
    }

    pub fn start(&self) -> Option<String> {
        Ini::read(&self.world).general("start").map(String::from)
    }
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
    gate_limits: [usize; 3],
    cuts: Vec<Cut>,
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
        let is_readable =
            |it: &Arc<Member>| it.board.as_ref().is_some_and(|board| board.is_readable);
        // With a level gone, there is no telling what it led to.
        let are_routes_known = missing == 0
            && world.general("start").is_some()
            && pack.members.values().all(is_readable);
        Self {
            pack,
            reached: are_routes_known.then_some(reached),
            originals,
            gate_limits: routes::gate_limits(pack, missing),
            cuts: progress::cuts(&Graph::new(pack)),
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
        let icons = routes::entrances(file.ini).count();
        self.check_gates(icons, &mut file);
        self.check_cuts(stem, icons, &mut file);
        self.check_copy(stem, &mut file);
        self.check_reached(stem, &mut file);
        file.findings
    }
}
