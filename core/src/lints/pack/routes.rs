//! How a player gets round a pack.

use std::collections::BTreeSet;

use babalint_formats::game::Ini;
use babalint_formats::game::records::{self, ICONS, PATHS, SPECIALS};
use babalint_model::map::{Gate, GateKind};
use babalint_model::text::excerpt;

use super::{Inspected, Inspector, Pack};
use crate::finding::Severity;
use crate::lints::{Lint, Runs};

pub static MISSING_LEVEL: Lint = Lint {
    name: "missing-level",
    severity: Severity::Warning,
    summary: "An icon, an entrance, a parent or the pack's start names no level.",
    explanation: "\
A level is named by its file's stem. Letter case counts, as it does on Linux. Each missing level is
reported once, where it is first named.",
    example: "\
# world_data.txt
[general]
start=map
# map.l
# map.ld
[general]
levels=1
[levels]
0file=cave",
    runs: Runs::OnPacks,
};

pub static IMPOSSIBLE_GATE: Lint = Lint {
    name: "impossible-gate",
    severity: Severity::Warning,
    summary: "A gate or a map asks for more than the pack holds.",
    explanation: "\
A gate counts levels won, maps cleared, bonuses, or levels won on its own map, and `unlockcount`
counts the last of these. Each is compared with the most that there could be. A map is no level
to win, unless its own words could win it.",
    example: "\
# world_data.txt
[general]
start=map
# map.l
# map.ld
[general]
paths=1
[paths]
0gate=1
0requirement=12",
    runs: Runs::OnPacks,
};

pub static UNREACHABLE_LEVEL: Lint = Lint {
    name: "unreachable-level",
    severity: Severity::Info,
    summary: "No chain of icons, entrances and parents leads from the pack's start to a level.",
    explanation: "\
Paths and gates are for [`locked-level`](#locked-level). It is not reported while any level is missing
or cannot be read.",
    example: "\
# world_data.txt
[general]
start=map
# map.l
# map.ld
[general]
# attic.l
# attic.ld
[general]
[tiles]
changed=object000,
object000_name=bat",
    runs: Runs::OnPacks,
};

/// The parent of a level whose win ends the pack.
pub(super) const WIN: &str = "<win>";

pub(super) fn entrances<'a>(ini: &'a Ini<'a>) -> impl Iterator<Item = &'a str> {
    records::of(ini, ICONS).chain(records::of(ini, SPECIALS)).filter_map(|it| it.destination())
}

/// Each level that this one leads to, and what does.
pub(super) fn exits<'a>(ini: &'a Ini<'a>) -> impl Iterator<Item = (&'a str, &'static str)> {
    let parent = ini.general("customparent").filter(|it| *it != WIN);
    entrances(ini)
        .map(|it| (it, "an icon or entrance"))
        .chain(parent.map(|it| (it, "`customparent`")))
}

/// Each level that the pack starts in, and what says so.
fn starts<'a>(world: &Ini<'a>) -> impl Iterator<Item = (&'a str, &'static str)> + use<'a> {
    let starts = [("start", "the pack's `start`"), ("firstlevel", "the pack's `firstlevel`")];
    starts.map(|(key, what)| Some((world.general(key)?, what))).into_iter().flatten()
}

fn lacks_start(pack: &Pack, world: &Ini) -> bool {
    starts(world).next().is_none() && !pack.members.is_empty()
}

fn lacks_level(pack: &Pack, stem: &str) -> bool {
    !stem.is_empty() && !pack.members.contains_key(stem)
}

/// Counts the levels that are named and not there. A start that is not named is one.
pub(super) fn count_missing(pack: &Pack, world: &Ini) -> usize {
    let exits = pack.members.values().flat_map(|it| &it.exits).map(String::as_str);
    let named = starts(world).map(|(stem, _)| stem).chain(exits);
    let missing: BTreeSet<&str> = named.filter(|stem| lacks_level(pack, stem)).collect();
    missing.len() + usize::from(lacks_start(pack, world))
}

/// By the kind of gate. A level that is missing has a finding of its own, so here it counts as
/// anything.
pub(super) fn gate_limits(pack: &Pack, missing: usize) -> [usize; 3] {
    let mut wins = 0;
    let mut maps = 0;
    let mut bonuses = 0;
    for member in pack.members.values() {
        let board = member.board.as_ref().filter(|it| it.is_readable);
        wins += usize::from(board.is_none_or(|it| !it.is_map || it.may_win));
        maps += usize::from(board.is_none_or(|it| it.is_map));
        bonuses += usize::from(board.is_none_or(|it| it.may_have_bonus));
    }
    [wins, maps, bonuses].map(|count| count + missing)
}

pub(super) fn reached<'a>(pack: &'a Pack, world: &Ini<'a>) -> BTreeSet<&'a str> {
    let mut reached = BTreeSet::new();
    let mut queue: Vec<&str> = starts(world).map(|(stem, _)| stem).collect();
    while let Some(stem) = queue.pop() {
        if let Some(member) = pack.members.get(stem)
            && reached.insert(stem)
        {
            queue.extend(member.exits.iter().map(String::as_str));
        }
    }
    reached
}

impl Inspector<'_> {
    pub(super) fn check_starts(&mut self, world: &mut Inspected) {
        for (stem, what) in starts(world.ini) {
            self.check_reference(stem, what, world);
        }
        if lacks_start(self.pack, world.ini) {
            let value = world.ini.get("general", "start");
            world.report(&MISSING_LEVEL, value, "the pack has no `start` level".into());
        }
    }

    pub(super) fn check_exits(&mut self, file: &mut Inspected) {
        for (stem, what) in exits(file.ini) {
            self.check_reference(stem, what, file);
        }
    }

    fn check_reference(&mut self, stem: &str, what: &str, file: &mut Inspected) {
        if let Some(message) = self.missing(stem, what, ".l") {
            file.report(&MISSING_LEVEL, Some(stem), message);
        }
    }

    /// The message for a level that is not there, the first time that something names it.
    pub(super) fn missing(&mut self, stem: &str, what: &str, extension: &str) -> Option<String> {
        if !lacks_level(self.pack, stem) || !self.told_levels.insert(stem.to_owned()) {
            return None;
        }
        let other = self.pack.members.keys().find(|it| it.eq_ignore_ascii_case(stem));
        let hint =
            other.map(|it| format!("; {it}{extension} differs in letter case")).unwrap_or_default();
        Some(format!("{what} names {}{extension}, which the pack lacks{hint}", excerpt(stem)))
    }

    pub(super) fn check_gates(&self, icons: usize, file: &mut Inspected) {
        let ini = file.ini;
        let gates = records::of(ini, PATHS)
            .filter_map(|it| Some(("this gate", it.get("requirement"), it.gate()?)));
        let clearing = ini
            .general("unlockcount")
            .filter(|_| icons > 0 || ini.general("leveltype") == Some("1"))
            .and_then(|value| {
                let price = Gate { kind: GateKind::WinsHere, count: value.parse().ok()? };
                Some(("clearing this map", Some(value), price))
            });
        for (what, value, gate) in gates.chain(clearing) {
            if let Some(message) = self.excess(what, gate, icons) {
                file.report(&IMPOSSIBLE_GATE, value, message);
            }
        }
    }

    /// The message for a gate that asks for more than there is, on a map with so many icons.
    pub(super) fn excess(&self, what: &str, gate: Gate, icons: usize) -> Option<String> {
        let most = self.gate_limits.get(gate.kind as usize).copied().unwrap_or(icons);
        (gate.count > most)
            .then(|| format!("{what} takes {}, and there can be {most} at most", gate.price()))
    }

    pub(super) fn is_unreachable(&self, stem: &str) -> bool {
        self.reached.as_ref().is_some_and(|it| !it.contains(stem))
            && !self.originals.contains_key(stem)
    }

    pub(super) fn check_reached(&self, stem: &str, file: &mut Inspected) {
        if self.is_unreachable(stem) {
            let message = "nothing leads to this level from the pack's start".into();
            file.report(&UNREACHABLE_LEVEL, file.ini.general("name"), message);
        }
    }
}
