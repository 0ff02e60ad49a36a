//! What a pack's lints keep of each level, so that only one board is in memory at a time.

use std::hash::{DefaultHasher, Hash, Hasher};

use babalint_engine::Reachability;
use babalint_formats::baba::spell_cell;
use babalint_formats::game::{Ini, Pair};
use babalint_model::analysis::Analysis;
use babalint_model::level::{Allow, Goal, Level};
use babalint_model::words::Name;

use super::routes;
use crate::progress::MapSummary;

pub(crate) struct Member {
    /// The stems of the levels that it leads to.
    pub exits: Vec<String>,
    /// Nothing without a `.l`.
    pub board: Option<BoardSummary>,
    /// The `allow` lines of its sidecar.
    pub allows: Vec<Allow>,
}

pub(crate) struct BoardSummary {
    pub is_readable: bool,
    pub is_map: bool,
    /// Each of these is false only where the analysis rules it out.
    pub may_win: bool,
    pub may_have_bonus: bool,
    pub may_transform: bool,
    /// Whether it could turn its icon into a word of its own choice.
    pub may_write: bool,
    pub map: Option<MapSummary>,
    pub parent: Option<String>,
    /// Equal for two boards that are the same. Nothing for one with no objects.
    pub digest: Option<[u64; 2]>,
    /// Each slot on the board that is drawn from the pack's own folder, with its sprite's name.
    pub own_sprites: Vec<(usize, String)>,
}

impl Member {
    /// `description` is the text of its `.ld`.
    pub fn new(description: &str, board: Option<BoardSummary>, allows: Vec<Allow>) -> Self {
        let ini = Ini::read(description);
        Self {
            exits: routes::exits(&ini).map(|(stem, _)| stem.to_owned()).collect(),
            board,
            allows,
        }
    }

    /// `is_whole` unless some of it was misread.
    pub fn of_text(analysis: &Analysis, is_whole: bool) -> Self {
        let mut board = BoardSummary::new(None, analysis, is_whole);
        // Where a map was misread, there is no telling what it leads to.
        board.is_readable &= is_whole || !board.is_map;
        let icons = analysis.level.landmarks.iter().filter_map(|it| Some(it.icon()?.level.clone()));
        Self {
            exits: icons.chain(board.parent.clone()).collect(),
            board: Some(board),
            allows: Vec::new(),
        }
    }
}

impl BoardSummary {
    pub fn new(pair: Option<&Pair>, analysis: &Analysis, is_whole: bool) -> Self {
        let level = &analysis.level;
        let mut own_sprites = Vec::new();
        for (slot, _, _, look) in pair.map(Pair::appearances).unwrap_or_default() {
            if look.is_own {
                own_sprites.push((slot, look.image.to_string()));
            }
        }
        let spellable = level.spellable_words();
        let has_word = |name: Name| {
            spellable.contains(&name)
                || level.objects().iter().any(|it| it.tile.is_word && it.tile.name == name)
        };
        let is_worded = |goal: &Goal| match goal {
            Goal::Win => [Name::WIN, Name::END, Name::DONE].into_iter().any(has_word),
            Goal::Bonus => has_word(Name::BONUS),
            Goal::Transform => has_word(Name::LEVEL),
        };
        let mut goals: Vec<Goal> = Goal::ALL.into_iter().filter(is_worded).collect();
        let is_plain = is_whole && babalint_engine::Unknown::hidden_in(level).is_none();
        if !is_plain {
            goals.push(Goal::Win);
        } else if !goals.is_empty() {
            // Only a level's first goal is worth a long analysis.
            let is_enough = |known: &Reachability| {
                known.may_reach(goals[0])
                    && (known.is_laborious() || goals.iter().all(|it| known.may_reach(*it)))
            };
            if let Some(known) = babalint_engine::reachability_unless(analysis, is_enough) {
                goals.retain(|it| known.may_reach(*it));
            }
        }
        Self {
            is_readable: level.has_board(),
            is_map: level.header.is_map,
            may_win: goals.contains(&Goal::Win),
            may_have_bonus: goals.contains(&Goal::Bonus),
            may_transform: goals.contains(&Goal::Transform),
            may_write: has_word(Name::WRITE),
            map: MapSummary::new(analysis),
            parent: level.header.parent.clone().filter(|it| it != routes::WIN),
            digest: digest(level),
            own_sprites,
        }
    }
}

/// 128 bits, so that two different boards never share one by chance.
fn digest(level: &Level) -> Option<[u64; 2]> {
    if level.objects().is_empty() {
        return None;
    }
    let mut hasher = DefaultHasher::new();
    level.width().hash(&mut hasher);
    for cell in level.cells() {
        spell_cell(level.tiles_at(cell), &level.lexicon).hash(&mut hasher);
    }
    let mut landmarks: Vec<_> = level.landmarks.iter().map(|it| (it.cell, it.label())).collect();
    landmarks.sort();
    landmarks.hash(&mut hasher);
    let first_half = hasher.finish();
    hasher.write_u8(0);
    Some([first_half, hasher.finish()])
}
