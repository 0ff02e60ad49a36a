//! How a player gets round a pack.

use std::collections::BTreeSet;

use babalint_formats::game::Ini;
use babalint_formats::game::records::{self, GATES, ICONS, PATHS, SPECIALS};
use babalint_model::text::excerpt;
use babalint_model::words::Name;

use super::Inspector;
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
fn exits<'a>(ini: &'a Ini<'a>) -> impl Iterator<Item = (&'a str, &'static str)> {
    let parent = ini.general("customparent").filter(|it| *it != "<win>");
    entrances(ini)
        .map(|it| (it, "an icon or entrance"))
        .chain(parent.map(|it| (it, "`customparent`")))
}

impl<'a> Inspector<'a> {
    fn starts(&self) -> impl Iterator<Item = (&'a str, &'static str)> + use<'a> {
        let starts = [("start", "the pack's `start`"), ("firstlevel", "the pack's `firstlevel`")];
        starts.map(|(key, what)| Some((self.world.general(key)?, what))).into_iter().flatten()
    }

    /// Counts the levels that are missing.
    pub(super) fn check_references(&mut self) -> usize {
        let members = &self.pack.members;
        let from_levels =
            self.descriptions.iter().flat_map(|(stem, ini)| exits(ini).map(|it| (Some(*stem), it)));
        let mut missing = BTreeSet::new();
        for (stem, (name, what)) in self.starts().map(|it| (None, it)).chain(from_levels) {
            if !name.is_empty() && !members.contains_key(name) && missing.insert(name) {
                let other = members.keys().find(|it| it.eq_ignore_ascii_case(name));
                let hint =
                    other.map(|it| format!("; {it}.l differs in letter case")).unwrap_or_default();
                self.report(
                    &MISSING_LEVEL,
                    stem,
                    Some(name),
                    format!("{what} names {}.l, which the pack lacks{hint}", excerpt(name)),
                );
            }
        }
        if self.starts().next().is_none() && !members.is_empty() {
            self.report(
                &MISSING_LEVEL,
                None,
                self.world.get("general", "start"),
                "the pack has no `start` level".into(),
            );
            missing.insert("");
        }
        missing.len()
    }

    /// A level that is missing has a finding of its own, so here it counts as anything.
    pub(super) fn check_gates(&mut self, missing: usize) {
        let members = || self.pack.members.values().map(|it| it.level.as_ref());
        let has_bonus = |it: &babalint_model::level::Level| {
            !it.letters().is_empty() || it.objects().iter().any(|it| it.tile.name == Name::BONUS)
        };
        let maps =
            members().filter(|it| it.is_none_or(|it| it.header.is_map || !it.has_board())).count();
        let bonuses =
            members().filter(|it| it.is_none_or(|it| has_bonus(it) || !it.has_board())).count();
        let in_pack = [0, members().count(), maps, bonuses].map(|it| it + missing);
        for (&stem, ini) in self.descriptions {
            let own = entrances(ini).count();
            let gates = records::of(ini, PATHS)
                .filter_map(|it| Some(("this gate", it.get("requirement"), it.gate()?)));
            let clearing = ini
                .number("general", "unlockcount")
                .filter(|_| own > 0 || ini.general("leveltype") == Some("1"));
            for (what, value, (kind, count)) in gates.chain(
                clearing.map(|it| ("clearing this map", ini.general("unlockcount"), (4, it))),
            ) {
                let most = in_pack.get(kind).copied().unwrap_or(own);
                if count > most as i64 {
                    self.report(
                        &IMPOSSIBLE_GATE,
                        Some(stem),
                        value,
                        format!(
                            "{what} takes {count} {}, and there can be {most} at most",
                            GATES[kind]
                        ),
                    );
                }
            }
        }
    }

    pub(super) fn reached(&self) -> BTreeSet<&'a str> {
        let (mut reached, mut queue) =
            (BTreeSet::new(), Vec::from_iter(self.starts().map(|it| it.0)));
        while let Some(stem) = queue.pop() {
            if let Some(ini) = self.descriptions.get(stem).filter(|_| reached.insert(stem)) {
                queue.extend(exits(ini).map(|it| it.0));
            }
        }
        reached
    }

    pub(super) fn check_unreached(&mut self, reached: &BTreeSet<&str>, copies: &BTreeSet<&str>) {
        for (&stem, ini) in
            self.descriptions.iter().filter(|it| !reached.contains(it.0) && !copies.contains(it.0))
        {
            self.report(
                &UNREACHABLE_LEVEL,
                Some(stem),
                ini.general("name"),
                "nothing leads to this level from the pack's start".into(),
            );
        }
    }
}
