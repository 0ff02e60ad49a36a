//! The lints about a whole pack of the game's editor.

mod files;
mod routes;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use babalint_formats::Mark;
use babalint_formats::game::{Ini, Pair};
use babalint_model::level::Level;
use babalint_model::text::Span;

pub(crate) use self::files::stray_sidecar;
pub use self::files::{BAD_PACK, DUPLICATE_LEVEL, MISSING_ASSET};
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

pub(crate) struct Member {
    /// The text of its `.ld`.
    pub description: String,
    /// Nothing without a `.l`.
    pub pair: Option<Arc<Pair>>,
    pub level: Option<Level>,
}

/// A pack's files, parsed, and what has been found in them.
struct Inspector<'a> {
    pack: &'a Pack,
    world: Ini<'a>,
    descriptions: &'a BTreeMap<&'a str, Ini<'a>>,
    findings: Vec<(Option<String>, Finding)>,
}

/// Each finding with the stem of the `.ld` that it stands in; with none, it is in `world_data.txt`.
pub(crate) fn check(pack: &Pack) -> Vec<(Option<&str>, Finding)> {
    let descriptions = &pack
        .members
        .iter()
        .map(|(stem, it)| (stem.as_str(), Ini::read(&it.description)))
        .collect();
    let mut inspector =
        Inspector { pack, world: Ini::read(&pack.world), descriptions, findings: Vec::new() };
    inspector.check_pairs();
    inspector.check_assets();
    let missing = inspector.check_references();
    inspector.check_gates(missing);
    let reached = inspector.reached();
    let copies = inspector.check_copies(&reached);
    // With a level gone, there is no telling what it led to.
    if missing == 0
        && inspector.world.general("start").is_some()
        && pack.members.values().all(|it| it.level.as_ref().is_some_and(Level::has_board))
    {
        inspector.check_unreached(&reached, &copies);
    }
    let stem = |stem: Option<String>| Some(pack.members.get_key_value(&stem?)?.0.as_str());
    inspector.findings.into_iter().map(|it| (stem(it.0), it.1)).collect()
}

impl Inspector<'_> {
    /// `value` is a slice of the file. Without one, the finding is at its start.
    fn report(&mut self, lint: &Lint, stem: Option<&str>, value: Option<&str>, message: String) {
        let text = stem.map_or(&self.pack.world, |stem| &self.pack.members[stem].description);
        let span = value.map_or(Span::at(0), |value| Span::within(text, value));
        self.findings.push((stem.map(String::from), lint.finding(message, Mark::text(Some(span)))));
    }
}
