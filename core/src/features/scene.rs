//! A level as a picture, with what a preview shows beside it.

use babalint_formats::{Style, baba};
use babalint_model::Dialect;
use babalint_model::cell::Cell;
use babalint_model::level::{Level, Tile};
use babalint_model::rules::{RuleStatus, Term};
use babalint_model::words::{Class, Name};
use rustc_hash::FxHashSet;
use serde::Serialize;

use crate::{CheckedLevel, MapItem, Moves, Replay, ReplayOutcome, render};

/// A rule or a finding, in a list beside the board.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Entry {
    /// The rule, or the message.
    pub text: String,
    /// `base`, `active` or `cancelled`; or a finding's severity.
    pub status: String,
    /// A rule's place or canceller; or a finding's lint and first cell.
    pub note: String,
    /// The cells that it is about.
    #[cfg_attr(test, ts(type = "Cell[]"))]
    pub cells: Vec<Cell>,
    /// The moves that show a finding.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional, type = "string"))]
    pub solution: Option<Moves>,
    /// The titles of a finding's fixes, for [`crate::Change::Fix`].
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(optional, as = "Option<Vec<String>>"))]
    pub fixes: Vec<String>,
}

/// A board with its rules and findings.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Picture {
    /// What its author calls the level.
    pub title: Option<String>,
    /// The dialect that it was read in.
    #[cfg_attr(test, ts(type = "string"))]
    pub dialect: Dialect,
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// A cell's side in the SVG.
    pub unit: usize,
    /// Nothing for a level with no board.
    pub svg: Option<String>,
    /// The SVG's styles. Inside an element of the class `dark`, they are the dark ones.
    pub css: String,
    /// The first rules.
    pub rules: Vec<Entry>,
    /// The first findings.
    pub findings: Vec<Entry>,
}

/// A tile to paint with.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Brush {
    /// As a `.baba` file spells it.
    pub tile: String,
    /// Its picture.
    pub svg: String,
}

/// A level before any move.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Scene {
    /// The board.
    #[serde(flatten)]
    pub picture: Picture,
    /// The usual tiles, the level's own and its legend's aliases. Empty where the file cannot be edited.
    pub palette: Vec<Brush>,
    /// Whether [`CheckedLevel::change`] can do anything with it.
    pub editable: bool,
    /// Row by row, each as a `.baba` file spells it.
    pub cells: Vec<String>,
    /// Its icons, paths and gates.
    pub landmarks: Vec<MapItem>,
    /// For a map in text, the other levels in its folder, as an icon names them.
    pub neighbours: Vec<String>,
    /// The level's id, in a file of many.
    pub id: Option<String>,
    /// The stored solution.
    #[cfg_attr(test, ts(type = "string | null"))]
    pub solution: Option<Moves>,
}

/// A level after some moves.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PlayedScene {
    /// The board.
    #[serde(flatten)]
    pub picture: Picture,
    /// It has a reason only for an unknown outcome, or an ending that is no win.
    #[serde(flatten)]
    pub replay: Replay,
    /// Whether the player still has control.
    pub has_you: bool,
    /// Where some of the things are that the player controls.
    #[cfg_attr(test, ts(type = "Cell[]"))]
    pub players: Vec<Cell>,
    /// For moves that do not win: the one at which they go wrong, from 1, and how.
    pub setback: Option<(usize, String)>,
    /// The rules that the last move brought into force.
    pub made: Vec<String>,
    /// The rules that it ended.
    pub broken: Vec<String>,
}

impl CheckedLevel {
    /// The board as an SVG file, which follows the viewer's light or dark theme.
    pub fn svg(&self) -> String {
        render::standalone(&self.analysis, self.findings(), self.wardrobe().as_ref())
    }

    /// The level as a preview shows it.
    pub fn scene(&self) -> Scene {
        let level = &self.analysis.level;
        let editable = self.source.style != Style::Fixed && self.file.input.is_whole_text()
            || self.source.has_sidecar && self.has_board();
        Scene {
            picture: self.picture(self.findings()),
            palette: if editable { self.brushes(usual_names(level)) } else { Vec::new() },
            editable,
            cells: level
                .cells()
                .map(|cell| baba::spell_cell(level.tiles_at(cell), &level.lexicon))
                .collect(),
            landmarks: self.map_items(),
            neighbours: self.neighbour_stems().cloned().collect(),
            id: self.source.id.clone(),
            solution: self.solution(),
        }
    }

    /// The level after some moves, which are played from the start.
    pub fn play(&self, moves: &Moves) -> PlayedScene {
        let (mut replay, frame) = self.last_frame(moves);
        let setback = replay.reason.clone().zip(replay.wrong_move).map(|(how, at)| (at, how));
        let players = frame.iter().flat_map(|it| it.level.players()).take(8).collect();
        replay
            .reason
            .take_if(|_| replay.outcome != ReplayOutcome::Unknown && replay.ending.is_none());
        let picture = frame.as_ref().map_or(self, |it| &it.level).picture(&[]);
        let (has_you, made, broken) =
            frame.map(|it| (it.has_you, it.made, it.broken)).unwrap_or_default();
        PlayedScene { picture, replay, has_you, players, setback, made, broken }
    }

    /// Every word and thing that the level can have, and its legend's aliases.
    pub fn palette(&self) -> Vec<Brush> {
        let level = &self.analysis.level;
        let mut names = usual_names(level);
        let others: Vec<_> =
            level.lexicon.words().chain([Name::EDGE]).filter(|it| !names.contains(it)).collect();
        names.extend(others);
        self.brushes(names)
    }

    fn brushes(&self, names: Vec<Name>) -> Vec<Brush> {
        let (level, lexicon) = (&self.analysis.level, self.analysis.lexicon());
        let things =
            names.iter().filter(|name| lexicon.has_thing(**name) && **name != Tile::UNREAD.name);
        let mut words: Vec<_> =
            names.iter().filter(|name| lexicon.class(**name) != Class::Unknown).collect();
        words.sort_by_key(|name| {
            (!lexicon.class(**name).is_argument(), lexicon.class(**name) as u8)
        });
        let tiles = things
            .map(|name| Tile::thing(*name))
            .chain(words.into_iter().map(|name| Tile::word(*name)));
        let aliases = self
            .source
            .legend
            .iter()
            .take(100)
            .filter_map(|it| Some((it.spelling.clone(), *it.tiles.last()?)));
        let all = tiles.map(|tile| (baba::spell_tile(tile, lexicon), tile)).chain(aliases);
        all.map(|(spelling, tile)| Brush { tile: spelling, svg: render::icon(level, tile) })
            .collect()
    }

    fn players(&self) -> impl Iterator<Item = Cell> {
        let effects = self
            .analysis
            .book
            .standing()
            .filter(|it| it.1.statement.object == Term::plain(Name::YOU));
        let nouns: FxHashSet<_> = effects.map(|it| it.1.noun()).collect();
        self.analysis
            .level
            .objects()
            .iter()
            .filter(move |it| nouns.contains(&it.tile.noun()))
            .map(|it| it.cell)
    }

    pub(super) fn wardrobe(&self) -> Option<render::Wardrobe<'_>> {
        let (game, pair) = (self.file.settings.game.as_deref(), self.file.input.pair.as_deref());
        self.file.sprites.as_ref()?.wardrobe(game, self.path(), pair)
    }

    fn picture(&self, findings: &[crate::Finding]) -> Picture {
        /// Lists longer than this are of no use beside a board.
        const LISTED: usize = 300;
        let analysis = &self.analysis;
        let (level, book) = (&analysis.level, &analysis.book);
        let rules = (0..book.rules.len()).take(LISTED).map(|rule| {
            let (status, note) = match (book.status(rule), book.sentence_of(rule)) {
                (RuleStatus::Cancelled(_, by), _) => {
                    ("cancelled", format!("cancelled by {}", analysis.show_rule(by)))
                }
                (_, None) => ("base", "base rule".to_owned()),
                (_, Some(sentence)) => ("active", analysis.show_place(sentence)),
            };
            let cells =
                book.tiles_of(rule).into_iter().map(|id| level.objects()[id].cell).collect();
            Entry {
                text: analysis.show_rule(rule),
                status: status.into(),
                note,
                cells,
                solution: None,
                fixes: Vec::new(),
            }
        });
        let listed =
            findings.iter().take(LISTED).map(|it| Entry {
                text: it.message.clone(),
                status: it.severity.to_string(),
                note: it.mark.cells.first().map_or(it.lint.into(), |cell| {
                    format!("{} at {}", it.lint, self.cell_name(*cell))
                }),
                cells: it.mark.cells.clone(),
                solution: it.solution.clone(),
                fixes: it.fixes.iter().map(|fix| fix.title.clone()).collect(),
            });
        Picture {
            title: level.header.title.clone(),
            dialect: level.dialect(),
            width: level.width(),
            height: level.height(),
            unit: render::UNIT,
            svg: level
                .has_board()
                .then(|| render::board(analysis, findings, self.wardrobe().as_ref())),
            css: render::stylesheet(None) + &render::stylesheet(Some(".dark")),
            rules: rules.collect(),
            findings: listed.collect(),
        }
    }
}

/// The names that most levels have, and this one's.
fn usual_names(level: &Level) -> Vec<Name> {
    const USUAL: &str = "baba flag wall rock is and not you win stop push";
    const OWN: usize = 48;
    let lexicon = &level.lexicon;
    let mut names: Vec<_> = USUAL.split(' ').filter_map(|name| lexicon.find(name)).collect();
    let mut seen: FxHashSet<_> = names.iter().copied().collect();
    names.extend(
        level.objects().iter().map(|it| it.tile.name).filter(|it| seen.insert(*it)).take(OWN),
    );
    names
}
