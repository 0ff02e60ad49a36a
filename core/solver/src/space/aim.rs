//! What a search is to bring about next, in terms of the board's own objects.

use babalint_engine::{CellIndex, Id, Kind, Noun, World};
use babalint_model::level::Tile;
use babalint_model::rules::RulePattern;
use babalint_model::words::Name;
use smallvec::SmallVec;

use super::survey::word_at;
use crate::Step;

#[derive(Clone, Debug, Default)]
pub(crate) enum Aim {
    /// The level's goal, or nothing in particular.
    #[default]
    Win,
    /// A sentence of these words, where nothing stands for any word.
    Form(Vec<Option<Kind>>),
    Break(Vec<Option<Kind>>),
    Use(Objects),
    Reach(CellIndex),
}

/// The objects that a step names.
#[derive(Clone, Debug)]
pub(crate) enum Objects {
    OfKind(Kind),
    These(Vec<Id>),
}

impl Objects {
    /// The board must be as the level starts.
    pub fn named(tile: Tile, at: Option<CellIndex>, world: &World) -> Self {
        match (world.kinds.kind(tile), at) {
            (None, _) => Self::These(Vec::new()),
            (Some(kind), None) => Self::OfKind(kind),
            (Some(kind), Some(at)) => {
                let board = &world.board;
                Self::These(board.at(at).filter(|id| board.object(*id).kind == kind).collect())
            }
        }
    }

    pub fn include(&self, id: Id, kind: Kind) -> bool {
        match self {
            Self::OfKind(wanted) => *wanted == kind,
            Self::These(ids) => ids.contains(&id),
        }
    }

    /// Whether they are told from others that look alike.
    pub fn are_particular(&self) -> bool {
        matches!(self, Self::These(ids) if !ids.is_empty())
    }
}

fn word(name: Name, world: &World) -> Option<Kind> {
    world.kinds.noun(name).map(Noun::word)
}

impl Aim {
    pub fn to_form(pattern: &RulePattern, world: &World) -> Self {
        Self::Form(pattern.0.iter().map(|name| word((*name)?, world)).collect())
    }

    /// The board must be as the level starts.
    pub fn of(step: &Step, world: &World) -> Self {
        let words =
            |rule: &str| rule.split(' ').map(|it| word(world.lexicon().find(it)?, world)).collect();
        match *step {
            Step::Form(ref rule) => Self::Form(words(rule)),
            Step::Break(ref rule) => Self::Break(words(rule)),
            Step::Use { name, is_word, at } => {
                let at = at.map(|cell| world.board.index(cell.into()));
                Self::Use(Objects::named(Tile { is_word, ..Tile::thing(name) }, at, world))
            }
            Step::Reach(cell) => Self::Reach(world.board.index(cell.into())),
        }
    }

    /// The cells that the player has to get to or push into, where the aim is of that kind.
    pub fn cells(&self, world: &World) -> SmallVec<[CellIndex; 8]> {
        let board = &world.board;
        let mut cells = SmallVec::new();
        match self {
            Self::Win | Self::Form(_) => {}
            Self::Reach(at) => cells.push(*at),
            Self::Use(Objects::These(ids)) => {
                let objects = ids.iter().map(|id| board.object(*id));
                cells.extend(objects.filter(|it| it.exists).map(|it| it.at));
            }
            Self::Use(Objects::OfKind(kind)) => {
                let objects = board.members(kind.noun()).iter().map(|id| board.object(*id));
                cells.extend(objects.filter(|it| it.kind == *kind).map(|it| it.at));
            }
            Self::Break(words) => {
                for object in board.members(Noun::TEXT).iter().map(|id| board.object(*id)) {
                    if is_in_sentence(world, object.kind, object.at, words) {
                        cells.push(object.at);
                    }
                }
            }
        }
        cells
    }
}

/// Whether a word is one of these, and has its neighbour among them, or an AND, beside it.
fn is_in_sentence(world: &World, kind: Kind, at: CellIndex, words: &[Option<Kind>]) -> bool {
    let Some(place) = words.iter().position(|word| *word == Some(kind)) else { return false };
    let fits = |wanted: Option<&Option<Kind>>, cell| match (wanted, word_at(&world.board, cell)) {
        (None, _) => true,
        (Some(_), None) => false,
        (Some(wanted), Some(found)) => {
            *wanted == Some(found) || world.kinds.name(found.named()) == Name::AND
        }
    };
    let before = place.checked_sub(1).map(|it| &words[it]);
    let mut steps = [1, world.board.stride()].into_iter();
    steps.any(|step| fits(before, at - step) && fits(words.get(place + 1), at + step))
}
