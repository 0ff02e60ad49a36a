//! What the formats of other engines cannot hold.

use babalint_model::analysis::Analysis;
use babalint_model::cell::Facing;
use babalint_model::level::Tile;
use babalint_model::text::list;

use super::{Options, Target};
use crate::baba::Key;
use crate::{auto, keke};

/// An error names what would be lost.
pub(super) fn refuse(
    analysis: &Analysis,
    header: &[(Key, String, String)],
    options: &Options,
) -> Result<(), String> {
    const NAMED: usize = 6;
    let (level, is_keke) = (&analysis.level, options.target == Target::Keke);
    let mut lost: Vec<(String, String)> = Vec::new();
    for object in level.objects() {
        let (tile, label) = (object.tile, level.label(object.tile));
        let has_tile = if is_keke {
            keke::character(&[Tile { facing: Facing::Right, ..tile }]).is_some()
        } else {
            auto::id(tile).is_some()
        };
        let depth = level.ids_at(object.cell).len();
        let what = match tile.is_word {
            true if !has_tile => format!("the word {label}"),
            false if !has_tile => format!("the thing {label}"),
            true if level.lexicon.is_declared(tile.name) => {
                format!("the level's own meaning of {label}")
            }
            _ if depth > if is_keke { 1 } else { auto::LAYERS } => format!("a stack of {depth}"),
            _ if tile.facing != Facing::Right
                && (is_keke || !Facing::ALL.contains(&tile.facing)) =>
            {
                format!("the facing {}", tile.facing.name())
            }
            _ => continue,
        };
        if lost.len() <= NAMED && lost.iter().all(|(known, _)| *known != what) {
            lost.push((what, analysis.grid().name(object.cell)));
        }
    }
    if !lost.is_empty() {
        let more = (lost.len() > NAMED).then(|| "more".to_owned());
        return Err(list(
            lost.iter().take(NAMED).map(|(what, place)| format!("{what} at {place}")).chain(more),
            "or",
        ));
    }
    let is_held = |key| {
        matches!(key, Key::Dialect | Key::Word)
            || is_keke && matches!(key, Key::Title | Key::Author | Key::Id | Key::Solution)
    };
    let mut keys: Vec<_> = header
        .iter()
        .filter(|(key, ..)| !is_held(*key))
        .map(|(_, name, _)| format!("`{name}`"))
        .collect();
    keys.dedup();
    if keys.is_empty() || options.drops_header {
        return Ok(());
    }
    Err(format!("the header's {}; --drop-header leaves that out", list(keys, "or")))
}
