//! The moves of a replay that change a rule or destroy something.

use std::collections::BTreeMap;

use babalint_model::cell::Cell;
use babalint_model::level::{Level, Tile};

use crate::{CheckedLevel, Frame, Moves, render};

/// The board after a key move, at the start, or at the end.
#[non_exhaustive]
pub struct KeyFrame {
    /// The board, and what the move did to the rules.
    pub frame: Frame,
    /// What the move destroyed or converted, each kind once, as a level spells it.
    pub gone: Vec<String>,
    /// The cells that differ from the key frame before.
    pub changed: Vec<Cell>,
}

impl KeyFrame {
    /// A line for each thing that the move did: "+ FLAG IS WIN", "- WALL IS STOP", "x rock".
    fn events(&self) -> Vec<String> {
        let signed = [("+", &self.frame.made), ("−", &self.frame.broken), ("×", &self.gone)];
        let lines = signed
            .into_iter()
            .flat_map(|(sign, all)| all.iter().map(move |it| format!("{sign} {it}")));
        lines.collect()
    }
}

fn census(level: &Level) -> BTreeMap<String, usize> {
    let mut counts = BTreeMap::new();
    for object in level.objects() {
        *counts.entry(level.label(object.tile).to_string()).or_default() += 1;
    }
    counts
}

/// Which way a tile faces is no change to mark.
fn cells_that_differ(old: &Level, new: &Level) -> Vec<Cell> {
    let kind = |tile: Tile| (tile.name, tile.is_word);
    new.cells().filter(|it| !new.tiles_at(*it).map(kind).eq(old.tiles_at(*it).map(kind))).collect()
}

impl CheckedLevel {
    /// Shows the start, the board after each key move, and the end.
    pub fn watch_key_moves(&self, moves: &Moves, mut show: impl FnMut(KeyFrame)) {
        let last = self.replay(moves).moves;
        let mut counts = BTreeMap::new();
        let mut shown: Option<Level> = None;
        self.watch(moves, 0, |frame| {
            let level = &frame.level.analysis.level;
            let before = std::mem::replace(&mut counts, census(level));
            let is_fewer =
                |(name, count): &(String, usize)| counts.get(name).is_none_or(|now| now < count);
            let gone: Vec<String> =
                before.into_iter().filter(is_fewer).map(|(name, _)| name).collect();
            let is_key = !(gone.is_empty() && frame.made.is_empty() && frame.broken.is_empty());
            if is_key || frame.moves == 0 || frame.moves == last {
                let old = shown.replace(level.clone());
                let changed = old.map(|old| cells_that_differ(&old, level)).unwrap_or_default();
                show(KeyFrame { frame, gone, changed });
            }
        });
    }

    /// Those boards one below the other, as an SVG file.
    pub fn key_moves_svg(&self, moves: &Moves) -> String {
        let (mut strip, wardrobe) = (render::Strip::default(), self.wardrobe());
        self.watch_key_moves(moves, |key| {
            let board = &key.frame.level.analysis;
            strip.add(&key.frame.heading(), &key.events(), board, &key.changed, wardrobe.as_ref());
        });
        strip.finish(self.title().unwrap_or("Level"))
    }
}
