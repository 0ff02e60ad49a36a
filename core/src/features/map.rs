//! A map's icons, paths and gates in an editor: changing them, and the levels that they lead to.

use std::collections::{BTreeMap, BTreeSet};

use babalint_formats::baba::{line, map::level_name};
use babalint_model::cell::Cell;
use babalint_model::level::{Level, Tile};
use babalint_model::map::{Gate, GateKind, Icon, IconState, Landmark, LandmarkKind, Path};
use babalint_model::text::excerpt;
use babalint_model::words::Name;
use serde::Serialize;

use crate::{CheckedLevel, Error};

/// An icon, an entrance, a path or a gate, as a board needs it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct MapItem {
    /// Where it is.
    #[cfg_attr(test, ts(type = "Cell"))]
    pub cell: Cell,
    /// For an icon, the name of its level's file, which is in the same folder.
    pub file: Option<String>,
}

impl CheckedLevel {
    pub(super) fn map_items(&self) -> Vec<MapItem> {
        let item = |it: &Landmark| MapItem {
            cell: it.cell,
            file: it.icon().and_then(|icon| self.file_of_level(&icon.level)),
        };
        self.analysis.level.landmarks.iter().map(item).collect()
    }

    /// The stems of the other levels in the folder of a map in text.
    pub(super) fn neighbour_stems(&self) -> impl Iterator<Item = &String> {
        let neighbours = self.file.neighbours.iter();
        neighbours.flat_map(|it| it.members.keys().filter(|stem| **stem != it.stem))
    }

    fn file_of_level(&self, stem: &str) -> Option<String> {
        if self.source.has_sidecar {
            // A name is the author's text, and must not lead out of the folder.
            return (!stem.is_empty() && !stem.contains(['/', '\\'])).then(|| format!("{stem}.l"));
        }
        self.file.neighbours.as_ref()?.file_names.get(stem).cloned()
    }

    /// The file of the level that the header line at this offset leads to.
    pub fn linked_file(&self, offset: usize) -> Option<std::path::PathBuf> {
        let line = self.source.header.iter().find(|it| it.line.touches(offset))?;
        line.key.filter(|key| key.names_level())?;
        let mut landmarks = self.analysis.level.landmarks.iter();
        let stem = match landmarks.find(|it| it.span == line.value).and_then(Landmark::icon) {
            Some(icon) => icon.level.clone(),
            None => level_name(line::words(line.value.of(self.text())).next()?).ok()?,
        };
        Some(self.path().with_file_name(self.file_of_level(&stem)?))
    }
}

/// An icon that is there already keeps its number and its look.
pub(super) fn icon(
    level: &Level,
    cell: Cell,
    stem: &str,
    state: &str,
) -> Result<LandmarkKind, Error> {
    let stem = level_name(stem.trim()).map_err(Error::new)?;
    if stem.is_empty() {
        return Err(Error::new("name the level's file, without its extension"));
    }
    let state =
        IconState::named(state).ok_or_else(|| Error::new("an icon is open, shown or hidden"))?;
    let old = level.landmarks.iter().filter(|it| it.cell == cell).find_map(Landmark::icon);
    let old = old.cloned().unwrap_or_else(|| Icon::to(""));
    let title = old.title.filter(|_| old.level == stem);
    Ok(LandmarkKind::Icon(Icon { level: stem, state: Some(state), title, ..old }))
}

pub(super) fn gate(count: usize, counts: &str, is_shown: bool) -> Result<LandmarkKind, Error> {
    let refusal = || Error::new(format!("a gate cannot count `{}`", excerpt(counts)));
    let kind = GateKind::named(counts).ok_or_else(refusal)?;
    Ok(LandmarkKind::Path(Path::new(is_shown, Some(Gate { kind, count }))))
}

/// Puts a landmark in each cell, in place of any but the cursor. Gives the cells whose tiles change:
/// the thing that stood for an icon goes with it.
pub(super) fn put(
    level: &mut Level,
    cells: &BTreeSet<Cell>,
    kind: &LandmarkKind,
) -> BTreeMap<Cell, Vec<Tile>> {
    let (mut changes, mut waiting) = (BTreeMap::new(), cells.clone());
    for mut old in std::mem::take(&mut level.landmarks) {
        if cells.contains(&old.cell) && old.kind != LandmarkKind::Cursor {
            if old.icon().is_some() && !matches!(kind, LandmarkKind::Icon(_)) {
                let tiles = level.tiles_at(old.cell).filter(|tile| tile.noun() != Name::LEVEL);
                changes.insert(old.cell, tiles.collect());
            }
            // One of the same sort keeps its line, and so its number.
            if std::mem::discriminant(&old.kind) != std::mem::discriminant(kind)
                || old.path().is_some() && old.kind != *kind
                || !waiting.remove(&old.cell)
            {
                continue;
            }
            old.kind = kind.clone();
        }
        level.landmarks.push(old);
    }
    level.landmarks.extend(waiting.into_iter().map(|cell| Landmark::new(cell, kind.clone())));
    changes
}

/// Moves the landmarks of some cells to others, all at once. Those with no cell to go to are removed.
pub(super) fn carry(
    checked: &CheckedLevel,
    level: &mut Level,
    moves: &BTreeMap<Cell, Option<Cell>>,
) -> Result<(), Error> {
    let targets: BTreeSet<&Cell> = moves.values().flatten().collect();
    let is_in_the_way = |it: &&Landmark| {
        targets.contains(&it.cell)
            && !moves.contains_key(&it.cell)
            && it.kind != LandmarkKind::Cursor
    };
    if let Some(other) = level.landmarks.iter().find(is_in_the_way) {
        let cell = checked.cell_name(other.cell);
        return Err(Error::new(format!("{cell} has an icon, a path or a gate already")));
    }
    level.landmarks.retain(|it| moves.get(&it.cell) != Some(&None));
    for landmark in &mut level.landmarks {
        landmark.cell = moves.get(&landmark.cell).copied().flatten().unwrap_or(landmark.cell);
    }
    Ok(())
}
