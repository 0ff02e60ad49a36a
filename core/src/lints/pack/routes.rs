//! How a player gets round a pack.

use std::collections::BTreeSet;

use babalint_formats::game::Ini;
use babalint_formats::game::records::{self, GATES, ICONS, PATHS, SPECIALS};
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
counts the last of these. Each is compared with the most that there could be.",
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
Paths and gates are not followed, since rules on a map can move its icons. It is not reported
while any level is missing or cannot be read.",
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

fn entrances<'a>(ini: &'a Ini<'a>) -> impl Iterator<Item = &'a str> {
    records::of(ini, ICONS).chain(records::of(ini, SPECIALS)).filter_map(|it| it.destination())
}

/// Each level that this one leads to, and what does.
pub(super) fn exits<'a>(ini: &'a Ini<'a>) -> impl Iterator<Item = (&'a str, &'static str)> {
    let parent = ini.general("customparent").filter(|it| *it != "<win>");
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
pub(super) fn gate_limits(pack: &Pack, missing: usize) -> [usize; 4] {
    let mut maps = 0;
    let mut bonuses = 0;
    for member in pack.members.values() {
        let board = member.board.as_ref().filter(|it| it.is_readable);
        maps += usize::from(board.is_none_or(|it| it.is_map));
        bonuses += usize::from(board.is_none_or(|it| it.may_have_bonus));
    }
    [0, pack.members.len(), maps, bonuses].map(|count| count + missing)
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
        if !lacks_level(self.pack, stem) || !self.told_levels.insert(stem.to_owned()) {
            return;
        }
        let other = self.pack.members.keys().find(|it| it.eq_ignore_ascii_case(stem));
        let hint = other.map(|it| format!("; {it}.l differs in letter case")).unwrap_or_default();
        let message = format!("{what} names {}.l, which the pack lacks{hint}", excerpt(stem));
        file.report(&MISSING_LEVEL, Some(stem), message);
    }

    pub(super) fn check_gates(&self, file: &mut Inspected) {
        let ini = file.ini;
        let own = entrances(ini).count();
        let gates = records::of(ini, PATHS)
            .filter_map(|it| Some(("this gate", it.get("requirement"), it.gate()?)));
        let clearing = ini
            .number("general", "unlockcount")
            .filter(|_| own > 0 || ini.general("leveltype") == Some("1"))
            .map(|count| ("clearing this map", ini.general("unlockcount"), (4, count)));
        for (what, value, (kind, count)) in gates.chain(clearing) {
            let most = self.gate_limits.get(kind).copied().unwrap_or(own);
            if count > most as i64 {
                let message = format!(
                    "{what} takes {count} {}, and there can be {most} at most",
                    GATES[kind]
                );
                file.report(&IMPOSSIBLE_GATE, value, message);
            }
        }
    }

    pub(super) fn check_reached(&self, stem: &str, file: &mut Inspected) {
        let Some(reached) = &self.reached else { return };
        if !reached.contains(stem) && !self.originals.contains_key(stem) {
            let message = "nothing leads to this level from the pack's start".into();
            file.report(&UNREACHABLE_LEVEL, file.ini.general("name"), message);
        }
    }
}
