//! The requests that a board makes about a level. The language server and the web page answer
//! them alike, and the editors' TypeScript types are generated from these.

use babalint_model::text::Span;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::{Deserialize, Serialize};

use crate::{
    Brush, Cell, CellFacts, Change, Document, Error, GameFiles, Moves, PlayedScene, Scene,
};

/// Declares each request with what it takes and what it answers.
macro_rules! requests {
    ($($(#[$doc:meta])* $name:literal: $variant:ident($params:ty) -> $answer:ty;)*) => {
        /// A request about one level. In JSON, the field `ask` names it.
        #[derive(Clone, Debug, Deserialize)]
        #[serde(tag = "ask")]
        #[non_exhaustive]
        pub enum Request {
            $($(#[$doc])* #[serde(rename = $name)] $variant($params),)*
        }

        /// The answer to the [`Request`] of the same name.
        #[derive(Clone, Debug, Serialize)]
        #[serde(untagged)]
        #[non_exhaustive]
        pub enum Answer {
            $($(#[$doc])* $variant($answer),)*
        }

        /// Each request's name, with the TypeScript for its parameters and its answer.
        #[cfg(test)]
        pub(crate) fn signatures() -> Vec<(&'static str, String, String)> {
            use ts_rs::TS;
            vec![$(($name, <$params>::inline(), <$answer>::name()),)*]
        }
    };
}

requests! {
    /// The level as a picture.
    "preview": Preview(Nothing) -> Preview;
    /// Every tile that the level can have.
    "palette": Palette(Nothing) -> Vec<Brush>;
    /// The level and the cell at a place in the text.
    "locate": Locate(AtPosition) -> Located;
    /// What a cell holds. Nothing for one off the board.
    "tile": Tile(AtCell) -> Option<Tile>;
    /// The rules that can never be broken. They are no part of the picture, which must not wait.
    "fixedRules": FixedRules(Nothing) -> Vec<String>;
    /// The level after some moves, which are played from the start.
    "play": Play(WithMoves) -> PlayedScene;
    /// What a change comes to. The client applies it.
    "change": Change(WithChange) -> Changed;
    /// Joins this version of a level of the game's editor with one that was saved meanwhile.
    "merge": Merge(Versions) -> Merged;
}

/// Which level a request to the language server is about.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Target {
    /// Its file.
    pub text_document: TextDocument,
    /// Its index in a file of many levels.
    #[serde(default)]
    pub level: usize,
    /// For a level of the game's editor: its files as the client has them.
    #[cfg_attr(test, ts(optional))]
    pub files: Option<Snapshot>,
}

/// A file, as the Language Server Protocol names it.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TextDocument {
    /// As the client spells it.
    pub uri: String,
}

/// What `babalint/save` takes besides its target.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Save {
    /// The files as the client last read or saved them.
    #[cfg_attr(test, ts(optional))]
    pub base: Option<Snapshot>,
}

/// The requests that need a disk or a thread, and so only the language server answers.
#[cfg(test)]
pub(crate) fn server_signatures() -> Vec<(&'static str, String, String)> {
    use ts_rs::TS;
    vec![
        ("save", Save::inline(), bool::name()),
        ("unsaved", Nothing::inline(), <()>::name()),
        ("stopSearch", Nothing::inline(), <()>::name()),
    ]
}

/// A place in a text, as the Language Server Protocol has it: both numbers count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[allow(missing_docs)]
pub struct Position {
    pub line: u32,
    pub character: u32,
}

/// A part of a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[allow(missing_docs)]
pub struct Range {
    pub start: Position,
    pub end: Position,
}

/// Turns offsets of a document's text into a client's positions, and back.
pub trait Positions {
    /// Where a span is.
    fn range(&self, span: Span) -> Range;
    /// The offset of a position, or of the nearest one that the text has.
    fn offset(&self, position: Position) -> usize;
}

/// Text that takes the place of a range.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct TextEdit {
    range: Range,
    new_text: String,
}

/// The files of a level of the game's editor at one moment, each in base64. An empty one is not there.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Snapshot {
    board: String,
    description: String,
    sidecar: String,
}

impl Snapshot {
    /// Encodes the files.
    pub fn of(files: &GameFiles) -> Self {
        Self {
            board: BASE64_STANDARD.encode(&files.board),
            description: BASE64_STANDARD.encode(&files.description),
            sidecar: BASE64_STANDARD.encode(files.sidecar.as_deref().unwrap_or_default()),
        }
    }

    /// Decodes them.
    pub fn files(&self) -> Result<GameFiles, Error> {
        let decode = |name: &str, text: &str| {
            let bytes = BASE64_STANDARD.decode(text);
            bytes.map_err(|cause| Error::new(format!("`{name}` is not base64: {cause}")))
        };
        Ok(GameFiles::new(
            decode("board", &self.board)?,
            decode("description", &self.description)?,
            decode("sidecar", &self.sidecar)?,
        ))
    }
}

/// The parameters of a request that has none.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "object"))]
pub struct Nothing {}

/// A scene, and how many levels its file has.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Preview {
    #[serde(flatten)]
    scene: Scene,
    levels: usize,
}

/// A place in the text.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AtPosition {
    position: Position,
}

/// A level of a file, and a cell of that level.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Located {
    level: usize,
    #[cfg_attr(test, ts(type = "Cell | null"))]
    cell: Option<Cell>,
}

/// A cell, on the board as it is after some moves.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AtCell {
    #[cfg_attr(test, ts(type = "Cell"))]
    cell: (i64, i64),
    moves: Option<String>,
}

/// What a cell holds, and where the text spells it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Tile {
    #[serde(flatten)]
    facts: CellFacts,
    range: Option<Range>,
    /// The cells that its words may reach, where that is bounded.
    #[cfg_attr(test, ts(type = "Cell[]"))]
    shaded: Vec<Cell>,
}

/// Moves, as a `solution` line spells them.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WithMoves {
    moves: String,
}

/// A change to make.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WithChange {
    change: Change,
}

/// What a change comes to.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Changed {
    /// Edits of the text, if they are the whole change. A `.l` level's text is its sidecar.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    edits: Option<Vec<TextEdit>>,
    /// For a level of the game's editor, its new files.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    files: Option<Snapshot>,
    /// What the author should know, though nothing is lost.
    notes: Vec<String>,
}

/// The version that the author started from, and the one that has been saved since.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Versions {
    base: Snapshot,
    theirs: Snapshot,
}

/// The merged files, or else why the versions cannot be merged.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Merged {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    files: Option<Snapshot>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    conflict: Option<String>,
}

impl Document {
    /// Answers a request about the level with this index. Nothing if there is no such level.
    pub fn answer(
        &self,
        index: usize,
        request: Request,
        positions: &dyn Positions,
    ) -> Result<Option<Answer>, Error> {
        let levels = self.levels();
        let Some(level) = levels.get(index) else { return Ok(None) };
        Ok(Some(match request {
            Request::Preview(_) => {
                Answer::Preview(Preview { scene: level.scene(), levels: levels.len() })
            }
            Request::Palette(_) => Answer::Palette(level.palette()),
            Request::Locate(AtPosition { position }) => {
                let offset = positions.offset(position);
                let level = self.index_at(offset);
                Answer::Locate(Located { level, cell: levels[level].locate(offset) })
            }
            Request::Tile(AtCell { cell: (column, row), moves }) => {
                let moves: Option<Moves> = moves.as_deref().map(str::parse).transpose()?;
                let cell = level.cell(column, row);
                let facts = cell.and_then(|cell| level.facts_after(cell, moves.as_ref()));
                Answer::Tile(facts.map(|facts| {
                    let range = facts.span.map(|span| positions.range(span));
                    let shaded = cells_in_reach(&facts);
                    Tile { facts, range, shaded }
                }))
            }
            Request::FixedRules(_) => Answer::FixedRules(level.unbreakable_rules()),
            Request::Play(WithMoves { moves }) => Answer::Play(level.play(&moves.parse()?)),
            Request::Change(WithChange { change }) => {
                let written = level.write_change(&change)?;
                Answer::Change(Changed {
                    edits: written.edits.map(|edits| text_edits(edits, positions)),
                    files: written.files.as_ref().map(Snapshot::of),
                    notes: written.notes,
                })
            }
            Request::Merge(Versions { base, theirs }) => {
                Answer::Merge(match level.merge(&base.files()?, &theirs.files()?) {
                    Ok(files) => Merged { files: Some(Snapshot::of(&files)), conflict: None },
                    Err(cause) => Merged { files: None, conflict: Some(cause.to_string()) },
                })
            }
        }))
    }
}

fn cells_in_reach(facts: &CellFacts) -> Vec<Cell> {
    let reaches = facts.objects.iter().filter_map(|object| object.reach.as_ref());
    let mut cells: Vec<Cell> = reaches.flat_map(|reach| &reach.cells).copied().collect();
    cells.sort_unstable();
    cells.dedup();
    cells
}

fn text_edits(mut edits: Vec<crate::text::Edit>, positions: &dyn Positions) -> Vec<TextEdit> {
    edits.sort_by_key(|edit| edit.span);
    let edits = edits.into_iter();
    edits.map(|edit| TextEdit { range: positions.range(edit.span), new_text: edit.text }).collect()
}
