//! What a pack's files lack, or have twice.

use std::collections::{BTreeMap, BTreeSet};

use babalint_formats::Mark;
use babalint_formats::baba::spell_cell;
use babalint_formats::game::records::{self, ICONS};
use babalint_formats::game::{changed, slot_number};
use babalint_model::text::{Span, excerpt};

use super::Inspector;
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

impl<'a> Inspector<'a> {
    pub(super) fn check_pairs(&mut self) {
        for (&stem, ini) in self.descriptions {
            if self.pack.members[stem].level.is_none() {
                self.report(
                    &BAD_PACK,
                    Some(stem),
                    None,
                    format!("{stem}.l, which has this level's board, is missing"),
                );
                continue;
            }
            let records = records::of(ini, ICONS).filter(|it| it.destination().is_some()).count();
            if ini.number("general", ICONS).is_some_and(|count| count > records as i64) {
                let message =
                    format!("this counts more level icons than the {records} that [levels] has");
                self.report(&BAD_PACK, Some(stem), ini.general(ICONS), message);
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
                self.report(&BAD_PACK, Some(stem), Some(key), message);
            }
        }
    }

    pub(super) fn check_assets(&mut self) {
        let mut told = BTreeSet::new();
        for (&stem, ini) in self.descriptions {
            let palette =
                ini.general("palette").filter(|_| ini.general("paletteroot") == Some("0"));
            let mut wanted =
                Vec::from_iter(palette.map(|name| (Some(name), vec![format!("Palettes/{name}")])));
            let slots = self.pack.members[stem].pair.iter().flat_map(|it| it.appearances());
            wanted.extend(slots.filter(|it| it.3.is_own).map(|(slot, _, _, look)| {
                let field = |key: &str| ini.get("tiles", &format!("object{slot:03}_{key}"));
                (
                    field("image").or(field("root")),
                    (1..=3).map(|frame| format!("Sprites/{}_0_{frame}.png", look.image)).collect(),
                )
            }));
            for (value, files) in wanted {
                let Some(file) = files
                    .into_iter()
                    .find(|it| !self.pack.assets.contains(it))
                    .filter(|it| told.insert(it.clone()))
                else {
                    continue;
                };
                let other = self.pack.assets.iter().find(|it| it.eq_ignore_ascii_case(&file));
                let hint =
                    other.map(|it| format!("; {it} differs in letter case")).unwrap_or_default();
                self.report(
                    &MISSING_ASSET,
                    Some(stem),
                    value,
                    format!("the pack has no {file}{hint}"),
                );
            }
        }
    }

    /// Gives the stems of the copies.
    pub(super) fn check_copies(&mut self, reached: &BTreeSet<&str>) -> BTreeSet<&'a str> {
        let mut stems: Vec<&str> = self.descriptions.keys().copied().collect();
        stems.sort_by_key(|stem| (!reached.contains(stem), stem.len()));
        let (mut firsts, mut copies) = (BTreeMap::new(), BTreeSet::new());
        for stem in stems {
            let Some(level) =
                self.pack.members[stem].level.as_ref().filter(|it| !it.objects().is_empty())
            else {
                continue;
            };
            let cells = level.cells().map(|cell| spell_cell(level.tiles_at(cell), &level.lexicon));
            let board: Vec<_> =
                cells.chain(level.landmarks.iter().map(|it| it.label.clone())).collect();
            let first = *firsts.entry((level.width(), board.join("\n"))).or_insert(stem);
            if first != stem {
                copies.insert(stem);
                self.report(
                    &DUPLICATE_LEVEL,
                    Some(stem),
                    self.descriptions[stem].general("name"),
                    format!("this level has the same board as {}.l", excerpt(first)),
                );
            }
        }
        copies
    }
}
