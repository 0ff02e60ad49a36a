//! A map as the cursor sees it: the cells that it could ever stand in.

use std::collections::BTreeMap;

use babalint_model::analysis::Analysis;
use babalint_model::cell::{Cell, Facing};
use babalint_model::map::{self, Gate, LandmarkKind};
use babalint_model::words::{Class, Name};

use super::disturbance;

pub(crate) struct MapSummary {
    pub nodes: Vec<Node>,
    /// 0 if the map does not say.
    pub wins_to_clear: usize,
    /// Whether it has a verb, or letters. Without one, no icon that becomes a noun makes a rule.
    pub has_verb: bool,
    /// Why it may not behave as a plain map does.
    pub disturbance: Option<String>,
}

/// All that is in one cell.
#[derive(Default)]
pub(crate) struct Node {
    pub cell: Cell,
    /// The cell, as messages print it.
    pub name: String,
    pub neighbours: Vec<usize>,
    /// The stems that its icons and entrances lead to.
    pub levels: Vec<String>,
    pub has_path: bool,
    pub gate: Option<Gate>,
    pub is_gate_shown: bool,
    pub starts_open: bool,
    pub has_cursor: bool,
}

impl MapSummary {
    /// Nothing for a level with no icon or entrance.
    pub fn new(analysis: &Analysis) -> Option<Self> {
        let level = &analysis.level;
        level.landmarks.iter().find_map(|it| it.icon())?;
        let mut nodes = BTreeMap::<Cell, Node>::new();
        for landmark in &level.landmarks {
            let node = nodes.entry(landmark.cell).or_default();
            node.starts_open |= landmark.starts_open();
            match &landmark.kind {
                LandmarkKind::Icon(icon) | LandmarkKind::Entrance(icon) => {
                    node.levels.push(icon.level.clone());
                }
                LandmarkKind::Path(path) if path.gate.is_some() => {
                    (node.gate, node.is_gate_shown) = (path.gate, path.is_shown);
                }
                LandmarkKind::Path(_) => node.has_path = true,
                LandmarkKind::Cursor => node.has_cursor = true,
            }
        }
        let line = level.lexicon.find(map::Path::LINE);
        for object in level.objects() {
            if object.tile.noun() == Name::CURSOR {
                nodes.entry(object.cell).or_default().has_cursor = true;
            } else if Some(object.tile.noun()) == line {
                let node = nodes.entry(object.cell).or_default();
                (node.has_path, node.starts_open) = (true, true);
            }
        }
        // A map in text gets its cursor when it is converted.
        if !level.has_engine && !nodes.values().any(|it| it.has_cursor) {
            nodes.get_mut(&map::default_cursor(&level.landmarks)?)?.has_cursor = true;
        }

        let cells: Vec<Cell> = nodes.keys().copied().collect();
        for (cell, node) in &mut nodes {
            (node.cell, node.name) = (*cell, analysis.grid().name(*cell));
            let around = Facing::ALL.into_iter().filter_map(|facing| level.step(*cell, facing));
            node.neighbours = around.filter_map(|it| cells.binary_search(&it).ok()).collect();
            node.gate.take_if(|_| node.has_path || node.starts_open);
        }
        let has_cursor = nodes.values().any(|it| it.has_cursor);
        let disturbance = disturbance::of(analysis, &cells)
            .or_else(|| (!has_cursor).then(|| "it has no cursor".to_owned()));
        Some(Self {
            nodes: nodes.into_values().collect(),
            wins_to_clear: level.header.wins_to_clear.unwrap_or(0),
            has_verb: level
                .objects()
                .iter()
                .any(|it| matches!(level.class(it.tile), Some(Class::Verb | Class::Letter))),
            disturbance,
        })
    }
}
