//! A level as a picture, with what a preview shows beside it.

use babalint_formats::{Style, baba};
use babalint_model::Dialect;
use babalint_model::cell::Cell;
use babalint_model::level::{Level, Tile};
use babalint_model::rules::RuleStatus;
use babalint_model::words::Class;
use rustc_hash::FxHashSet;
use serde::Serialize;

use crate::{CheckedLevel, Moves, Replay, ReplayOutcome, render};

/// A rule or a finding, in a list beside the board.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Entry {
    /// The rule, or the message.
    pub text: String,
    /// `base`, `active` or `cancelled`; or a finding's severity.
    pub status: String,
    /// A rule's place or canceller; or a finding's lint.
    pub note: String,
    /// The cells that it is about.
    #[cfg_attr(test, ts(type = "Cell[]"))]
    pub cells: Vec<Cell>,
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
    /// Empty where the file cannot be edited.
    pub palette: Vec<Brush>,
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
    /// The rules that the last move brought into force.
    pub made: Vec<String>,
    /// The rules that it ended.
    pub broken: Vec<String>,
}

impl CheckedLevel {
    /// The board as an SVG file, which follows the viewer's light or dark theme.
    pub fn svg(&self) -> String {
        render::standalone(&self.analysis, self.findings())
    }

    /// The level as a preview shows it.
    pub fn scene(&self) -> Scene {
        let is_editable = self.source.style != Style::Fixed && self.has_board();
        Scene {
            picture: self.picture(self.findings()),
            palette: if is_editable { palette(&self.analysis.level) } else { Vec::new() },
            id: self.source.id.clone(),
            solution: self.solution(),
        }
    }

    /// The level after some moves, which are played from the start.
    pub fn play(&self, moves: &Moves) -> PlayedScene {
        let (mut replay, frame) = self.last_frame(moves);
        replay
            .reason
            .take_if(|_| replay.outcome != ReplayOutcome::Unknown && replay.ending.is_none());
        let picture = frame.as_ref().map_or(self, |it| &it.level).picture(&[]);
        let (has_you, made, broken) =
            frame.map(|it| (it.has_you, it.made, it.broken)).unwrap_or_default();
        PlayedScene { picture, replay, has_you, made, broken }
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
            Entry { text: analysis.show_rule(rule), status: status.into(), note, cells }
        });
        let listed = findings.iter().take(LISTED).map(|it| Entry {
            text: it.message.clone(),
            status: it.severity.to_string(),
            note: it.lint.into(),
            cells: it.mark.cells.clone(),
        });
        Picture {
            title: level.header.title.clone(),
            dialect: level.dialect(),
            width: level.width(),
            height: level.height(),
            unit: render::UNIT,
            svg: level.has_board().then(|| render::board(analysis, findings)),
            css: render::stylesheet(None) + &render::stylesheet(Some(".dark")),
            rules: rules.collect(),
            findings: listed.collect(),
        }
    }
}

/// The usual tiles, and the thing and the word of every name in the level.
fn palette(level: &Level) -> Vec<Brush> {
    const USUAL: &str = "baba flag wall rock is and not you win stop push";
    const OWN: usize = 48;
    let lexicon = &level.lexicon;
    let mut names: Vec<_> = USUAL.split(' ').filter_map(|name| lexicon.find(name)).collect();
    let mut seen: FxHashSet<_> = names.iter().copied().collect();
    names.extend(
        level.objects().iter().map(|it| it.tile.name).filter(|it| seen.insert(*it)).take(OWN),
    );
    let things =
        names.iter().filter(|name| lexicon.has_thing(**name) && **name != Tile::UNREAD.name);
    let mut words: Vec<_> =
        names.iter().filter(|name| lexicon.class(**name) != Class::Unknown).collect();
    words.sort_by_key(|name| (!lexicon.class(**name).is_argument(), lexicon.class(**name) as u8));
    let tiles = things
        .map(|name| Tile::thing(*name))
        .chain(words.into_iter().map(|name| Tile::word(*name)));
    tiles
        .map(|tile| Brush { tile: baba::spell_tile(tile, lexicon), svg: render::icon(level, tile) })
        .collect()
}
