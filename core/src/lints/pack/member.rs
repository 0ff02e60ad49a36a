//! What a pack's lints keep of each level, so that only one board is in memory at a time.

use std::hash::{DefaultHasher, Hash, Hasher};

use babalint_formats::baba::spell_cell;
use babalint_formats::game::{Ini, Pair};
use babalint_model::level::{Allow, Level};
use babalint_model::words::Name;

use super::routes;

pub(crate) struct Member {
    /// The stems of the levels that it leads to.
    pub(super) exits: Vec<String>,
    /// Nothing without a `.l`.
    pub(super) board: Option<BoardSummary>,
    /// The `allow` lines of its sidecar.
    pub allows: Vec<Allow>,
}

pub(super) struct BoardSummary {
    pub is_readable: bool,
    pub is_map: bool,
    pub may_have_bonus: bool,
    /// Equal for two boards that are the same. Nothing for one with no objects.
    pub digest: Option<[u64; 2]>,
    /// Each slot on the board that is drawn from the pack's own folder, with its sprite's name.
    pub own_sprites: Vec<(usize, String)>,
}

impl Member {
    /// `description` is the text of its `.ld`.
    pub fn new(description: &str, pair: Option<&Pair>, level: Option<&Level>) -> Self {
        let ini = Ini::read(description);
        Self {
            exits: routes::exits(&ini).map(|(stem, _)| stem.to_owned()).collect(),
            board: level.map(|level| BoardSummary::new(pair, level)),
            allows: level.map(|level| level.header.allows.to_vec()).unwrap_or_default(),
        }
    }
}

impl BoardSummary {
    fn new(pair: Option<&Pair>, level: &Level) -> Self {
        let mut own_sprites = Vec::new();
        for (slot, _, _, look) in pair.map(Pair::appearances).unwrap_or_default() {
            if look.is_own {
                own_sprites.push((slot, look.image.to_string()));
            }
        }
        let has_bonus = level.objects().iter().any(|it| it.tile.name == Name::BONUS);
        Self {
            is_readable: level.has_board(),
            is_map: level.header.is_map,
            may_have_bonus: has_bonus || !level.letters().is_empty(),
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
    for landmark in &level.landmarks {
        landmark.label.hash(&mut hasher);
    }
    let first_half = hasher.finish();
    hasher.write_u8(0);
    Some([first_half, hasher.finish()])
}
