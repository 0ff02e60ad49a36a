//! What a pack's files lack, or have twice.

use std::collections::{BTreeMap, BTreeSet};

use babalint_formats::Mark;
use babalint_formats::game::records::{self, ICONS};
use babalint_formats::game::{changed, slot_number};
use babalint_model::text::{Span, excerpt};

use super::{Inspected, Inspector, Pack};
use crate::finding::{Finding, Severity};
use crate::lints::{Lint, Runs};

pub static BAD_PACK: Lint = Lint {
    name: "bad-pack",
    severity: Severity::Error,
    summary: "A pack has half of a level, or a level that the game cannot load.",
    explanation: "\
A `.ld` has no `.l`; `levels` counts more icons than there are records of; or a slot is overridden
that the `changed` lists leave out, so that the game ignores the override. A `.l` with no `.ld` is
`unreadable-level`, in a pack or not.

A `.babalint` with no `.l` gets this finding too, in a pack or not. Its level was renamed, moved or
deleted, so nothing checks its solution, and a new level of that name would inherit it.",
    example: "\
# world_data.txt
[general]
start=map
# map.l
# map.ld
[general]
# lost.ld
[general]",
    runs: Runs::OnPacks,
};

pub static MISSING_ASSET: Lint = Lint {
    name: "missing-asset",
    severity: Severity::Warning,
    summary: "A sprite or a palette that should be in the pack's own folders is not.",
    explanation: "\
A slot on the board with `root=0` needs three frames in `Sprites/`, and `paletteroot=0` needs its
picture in `Palettes/`. Letter case counts, as it does on Linux. Each is reported once in a pack.",
    example: "\
# world_data.txt
[general]
start=map
# map.l
# map.ld
[general]
palette=dusk.png
paletteroot=0",
    runs: Runs::OnPacks,
};

pub static DUPLICATE_LEVEL: Lint = Lint {
    name: "duplicate-level",
    severity: Severity::Info,
    summary: "Two levels of a pack have the same board.",
    explanation: "\
Tiles and facings are compared, and where icons lead; titles are not. The finding is on the copy
that no map leads to, if there is one.",
    example: "\
# world_data.txt
[general]
start=map
# map.l
# map.ld
[general]
# copy.l
# copy.ld
[general]",
    runs: Runs::OnPacks,
};

/// The finding for a sidecar whose level, of this file name, is not beside it.
pub(crate) fn stray_sidecar(level: &str) -> Finding {
    let message =
        format!("{level}, which this file belongs to, is missing, so nothing here is checked");
    BAD_PACK
        .finding(message, Mark::text(Some(Span::at(0))))
        .help("if the level was renamed or moved, do the same to this file; if it is gone, delete this file")
}

/// For each copy of a board, the level that has it first. One that a map leads to counts as first.
pub(super) fn originals<'a>(
    pack: &'a Pack,
    reached: &BTreeSet<&str>,
) -> BTreeMap<&'a str, &'a str> {
    let mut stems: Vec<&str> = pack.members.keys().map(String::as_str).collect();
    stems.sort_by_key(|stem| (!reached.contains(stem), stem.len()));
    let mut firsts = BTreeMap::new();
    let mut originals = BTreeMap::new();
    for stem in stems {
        let Some(digest) = pack.members[stem].board.as_ref().and_then(|it| it.digest) else {
            continue;
        };
        let first = *firsts.entry(digest).or_insert(stem);
        if first != stem {
            originals.insert(stem, first);
        }
    }
    originals
}

impl Inspector<'_> {
    pub(super) fn check_pair(&self, stem: &str, file: &mut Inspected) {
        let ini = file.ini;
        if self.pack.members[stem].board.is_none() {
            let message = format!("{stem}.l, which has this level's board, is missing");
            file.report(&BAD_PACK, None, message);
            return;
        }
        let records = records::of(ini, ICONS).filter(|it| it.destination().is_some()).count();
        if ini.number("general", ICONS).is_some_and(|count| count > records as i64) {
            let message =
                format!("this counts more level icons than the {records} that [levels] has");
            file.report(&BAD_PACK, ini.general(ICONS), message);
        }
        let listed = changed(ini);
        let overrides = ini
            .entries("tiles")
            .filter(|it| !it.1.is_empty())
            .filter_map(|(key, _)| Some((slot_number(key)?, key)));
        if let Some((slot, key)) = overrides.filter(|it| !listed.contains(&it.0)).min() {
            let message = format!(
                "object{slot:03} is overridden but not in `changed`, so the game ignores this"
            );
            file.report(&BAD_PACK, Some(key), message);
        }
    }

    pub(super) fn check_assets(&mut self, stem: &str, file: &mut Inspected) {
        let ini = file.ini;
        let mut wanted = Vec::new();
        if let Some(name) = ini.general("palette")
            && ini.general("paletteroot") == Some("0")
        {
            wanted.push((Some(name), vec![format!("Palettes/{name}")]));
        }
        for (slot, image) in self.pack.members[stem].board.iter().flat_map(|it| &it.own_sprites) {
            let field = |key: &str| ini.get("tiles", &format!("object{slot:03}_{key}"));
            let frames = (1..=3).map(|frame| format!("Sprites/{image}_0_{frame}.png"));
            wanted.push((field("image").or(field("root")), frames.collect()));
        }
        for (value, assets) in wanted {
            let Some(asset) = assets.into_iter().find(|it| !self.pack.assets.contains(it)) else {
                continue;
            };
            if !self.told_assets.insert(asset.clone()) {
                continue;
            }
            let other = self.pack.assets.iter().find(|it| it.eq_ignore_ascii_case(&asset));
            let hint = other.map(|it| format!("; {it} differs in letter case")).unwrap_or_default();
            file.report(&MISSING_ASSET, value, format!("the pack has no {asset}{hint}"));
        }
    }

    pub(super) fn check_copy(&self, stem: &str, file: &mut Inspected) {
        if let Some(original) = self.originals.get(stem) {
            let message = format!("this level has the same board as {}.l", excerpt(original));
            file.report(&DUPLICATE_LEVEL, file.ini.general("name"), message);
        }
    }
}
