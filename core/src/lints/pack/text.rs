//! The pack lints of a folder of text levels. Their findings stand in its maps.

use std::collections::BTreeMap;
use std::sync::Arc;

use babalint_formats::Mark;
use babalint_formats::baba::Key;
use babalint_model::map::{Gate, GateKind};
use babalint_model::text::{Span, excerpt};

use super::{
    DUPLICATE_LEVEL, IMPOSSIBLE_GATE, Inspector, LOCKED_LEVEL, MISSING_LEVEL, Member, Pack,
    UNREACHABLE_LEVEL, locked,
};
use crate::lints::{Context, Lint};
use crate::progress::Cause;

/// The levels beside a map in text.
#[derive(Default)]
pub(crate) struct Neighbours {
    /// The map's own stem.
    pub stem: String,
    /// The one that the configuration names.
    pub start: Option<String>,
    pub members: BTreeMap<String, Arc<Member>>,
    /// The name of each one's file.
    pub file_names: BTreeMap<String, String>,
}

pub(in crate::lints) fn check_map(cx: &mut Context, neighbours: &Neighbours) {
    let (level, stem) = (cx.level, neighbours.stem.as_str());
    let icons = level.landmarks.iter().filter(|it| it.icon().is_some()).count();
    if icons == 0 {
        return;
    }
    let mut members = neighbours.members.clone();
    members.insert(stem.to_owned(), Member::of_text(cx.analysis, cx.is_understood).into());
    let pack = Pack::of_text(members, neighbours.start.as_deref());
    let mut inspector = Inspector::new(&pack);
    let mut found: Vec<(&Lint, String, Mark)> = Vec::new();
    let line = |key| Mark::text(cx.source.header_lines(key).next().map(|it| it.value));
    let mark = |span: Span, cell| {
        let mut mark = Mark::text(Some(span));
        mark.cells.push(cell);
        mark
    };

    if let Some(start) = &neighbours.start
        && let Some(message) = inspector.missing(start, "`start` in babalint.toml", "")
    {
        found.push((&MISSING_LEVEL, message, cx.mark_level()));
    }
    if let Some(parent) = level.header.parent.as_deref().filter(|it| *it != super::routes::WIN)
        && let Some(message) = inspector.missing(parent, "`parent`", "")
    {
        found.push((&MISSING_LEVEL, message, line(Key::Parent)));
    }
    for landmark in &level.landmarks {
        let place = || mark(landmark.span, landmark.cell);
        if let Some(icon) = landmark.icon() {
            let message = inspector.missing(&icon.level, "this icon", "");
            found.extend(message.map(|it| (&MISSING_LEVEL, it, place())));
        } else if let Some(gate) = landmark.path().and_then(|it| it.gate) {
            let message = inspector.excess("this gate", gate, icons);
            found.extend(message.map(|it| (&IMPOSSIBLE_GATE, it, place())));
        }
    }
    if let Some(count) = level.header.wins_to_clear {
        let price = Gate { kind: GateKind::WinsHere, count };
        let message = inspector.excess("clearing this map", price, icons);
        found.extend(message.map(|it| (&IMPOSSIBLE_GATE, it, line(Key::ClearedAt))));
    }
    // A line that could not be read may be the very path that is missed.
    for cut in inspector.cuts_on(stem, icons).filter(|_| cx.is_understood) {
        let mut here = level.landmarks.iter().filter(|it| it.cell == cut.cell);
        if let Some(it) = here.find(|it| it.icon().is_some() == (cut.cause == Cause::Icon)) {
            found.push((&LOCKED_LEVEL, locked::message(cut), mark(it.span, it.cell)));
        }
    }
    // What concerns no one map is told in the one where the pack starts.
    if pack.start().as_deref() == Some(stem) && cx.is_understood {
        for other in pack.members.keys() {
            let name = excerpt(other);
            if let Some(original) = inspector.originals.get(other.as_str()) {
                let message = format!("{name} has the same board as {}", excerpt(original));
                found.push((&DUPLICATE_LEVEL, message, cx.mark_level()));
            } else if inspector.is_unreachable(other) {
                let message = format!("nothing leads to {name} from the pack's start");
                found.push((&UNREACHABLE_LEVEL, message, cx.mark_level()));
            }
        }
    }
    for (lint, message, mark) in found {
        cx.report(lint.finding(message, mark));
    }
}
