//! Levels that no order of wins opens.

use babalint_formats::game::records::{self, ICONS, PATHS, SPECIALS};
use babalint_model::text::{count, excerpt, list};

use super::{Inspected, Inspector};
use crate::finding::Severity;
use crate::lints::{Lint, Runs};
use crate::progress::{Cause, Cut};

pub static LOCKED_LEVEL: Lint = Lint {
    name: "locked-level",
    severity: Severity::Warning,
    summary: "No order of wins opens a level's icon.",
    explanation: "\
A path is missing, a gate asks for more than can be had before it, or the way leads through a level
that cannot be won. One cut gives one finding, which lists the levels behind it.

It is reported only where that is certain. A map whose own rules could move an icon, a path or the
cursor counts as wholly open. [`babalint progress`](packs.md#can-it-be-finished) says more.",
    example: "\
# world_data.txt
[general]
start=map
# map.l
# map.ld
[general]
levels=1
selectorX=1
selectorY=1
[levels]
0file=cave
0X=1
0Y=1
0state=1
# cave.l
# cave.ld
[general]",
    runs: Runs::OnPacks,
};

pub(super) fn message(cut: &Cut) -> String {
    const NAMED: usize = 8;
    let names = cut.levels.iter().take(NAMED).map(|it| excerpt(it).into_owned());
    let more =
        cut.levels.len().checked_sub(NAMED).filter(|it| *it > 0).map(|it| format!("{it} more"));
    let (number, names) = (count(cut.levels.len(), "level"), list(names.chain(more), "and"));
    format!("{}, so {number} can never be opened: {names}", cut.reason)
}

impl Inspector<'_> {
    /// Those on this map, but for a gate that has a finding of its own.
    pub(super) fn cuts_on(&self, stem: &str, icons: usize) -> impl Iterator<Item = &Cut> {
        self.cuts.iter().filter(move |cut| {
            cut.map == stem
                && !matches!(cut.cause, Cause::Gate(gate) if self.excess("", gate, icons).is_some())
        })
    }

    pub(super) fn check_cuts(&self, stem: &str, icons: usize, file: &mut Inspected) {
        let ini = file.ini;
        for cut in self.cuts_on(stem, icons) {
            let all = [ICONS, SPECIALS, PATHS].into_iter().flat_map(|it| records::of(ini, it));
            let mut here = all.filter(|it| it.cell(usize::MAX, usize::MAX) == Some(cut.cell));
            let value = match cut.cause {
                Cause::Gate(_) => here.find_map(|it| it.gate().and(it.get("requirement"))),
                Cause::Icon => here.find_map(|it| it.destination()),
            };
            file.report(&LOCKED_LEVEL, value, message(cut));
        }
    }
}
