//! All that the board's tools do to a level. A change is made to the [`Level`], and the level's
//! own format then writes the difference.

use std::collections::{BTreeMap, BTreeSet};

use babalint_formats::edit::Revised;
use babalint_formats::{baba, game};
use babalint_model::cell::Cell;
use babalint_model::level::{Level, Tile};
use babalint_model::limits;
use babalint_model::map::{LandmarkKind, Path};
use babalint_model::revision::{Revision, Splice};
use babalint_model::text::{self, Edit};
use serde::Deserialize;

use super::map;
use crate::lints::{empty_level, faults};
use crate::{CheckedLevel, Error, Finding, GameFiles, GridChange, Moves};

/// The largest size that can be typed in. A slip of a digit should not make a board of a million cells.
const LONGEST_SIDE: usize = 128;

/// From one cell to another, or to nowhere.
type Carry = ((i64, i64), Option<(i64, i64)>);

/// One step of editing. Each cell is a column and a row of the file, and each tile is spelled as in a
/// `.baba` file.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant tells of its fields")]
pub enum Change {
    /// One tile in many cells, of which those off the board are passed over. The tile may be an
    /// alias, and `.` erases, icons and paths included. With `stack`, it is added to what is there.
    Paint {
        #[cfg_attr(test, ts(type = "Cell[]"))]
        cells: Vec<(i64, i64)>,
        tile: String,
        #[serde(default)]
        stack: bool,
    },
    /// A tile for each cell. Of two for one cell, the later counts. A tile off the board is refused.
    Place {
        #[cfg_attr(test, ts(type = "[Cell, string][]"))]
        cells: Vec<((i64, i64), String)>,
        /// The icons, paths and gates of each first cell move to the second, or go if there is none.
        #[cfg_attr(test, ts(type = "[Cell, Cell | null][]", optional))]
        carried: Option<Vec<Carry>>,
    },
    /// The icon of a level, which is named by its file's stem. It is `open`, `shown` or `hidden`.
    Icon {
        #[cfg_attr(test, ts(type = "Cell"))]
        cell: (i64, i64),
        level: String,
        state: String,
    },
    /// A path in each cell.
    Path {
        #[cfg_attr(test, ts(type = "Cell[]"))]
        cells: Vec<(i64, i64)>,
        shown: bool,
    },
    /// A gate that `counts` `wins`, `maps`, `bonuses` or `wins-here`.
    Gate {
        #[cfg_attr(test, ts(type = "Cell"))]
        cell: (i64, i64),
        count: u32,
        counts: String,
        shown: bool,
    },
    /// Turns the top object of each cell a quarter to the right.
    Turn {
        #[cfg_attr(test, ts(type = "Cell[]"))]
        cells: Vec<(i64, i64)>,
    },
    /// Words in any letter case, from a cell on.
    Sentence {
        #[cfg_attr(test, ts(type = "Cell"))]
        cell: (i64, i64),
        words: String,
        down: bool,
    },
    /// Inserts or deletes a row or a column.
    Line {
        #[cfg_attr(test, ts(type = "Cell"))]
        cell: (i64, i64),
        change: GridChange,
    },
    /// At the right and the bottom. A level with no rows gets its first.
    Resize { width: usize, height: usize },
    /// Stores a solution. A win that skips a `must-…` line is refused.
    Solution { moves: String },
    /// Adds a `must-…` or `never-form` line.
    Require { step: String },
    /// Applies the fix with this title, of the finding with this message and this first cell.
    Fix {
        message: String,
        #[cfg_attr(test, ts(type = "Cell | null"))]
        cell: Option<(i64, i64)>,
        title: String,
    },
}

/// A change as the level's format writes it.
pub(crate) struct Written {
    /// Edits of the document's text, if they are the whole change.
    pub edits: Option<Vec<Edit>>,
    /// For a level of the game's editor, all three files.
    pub files: Option<GameFiles>,
    /// What the author should know, though nothing is lost.
    pub notes: Vec<String>,
}

impl CheckedLevel {
    /// The error says why the level cannot take the change.
    pub(crate) fn write_change(&self, change: &Change) -> Result<Written, Error> {
        if let Change::Fix { message, cell, title } = change {
            return self.write_fix(message, *cell, title);
        }
        let is_blank = self.faults.list.iter().all(|it| it.lint == empty_level::LINT.name);
        let needs_all = self.source.has_sidecar || !self.has_board() && !is_blank;
        if needs_all && let Some(fault) = self.misread() {
            return Err(Error::new(format!("mend this first: {}", fault.message)));
        }
        let revision = self.revision(change)?;
        if self.source.has_sidecar {
            return self.write_game(&revision);
        }
        let Revised { edits, notes } =
            self.editor().revise(&revision, &self.analysis.convention).map_err(Error::new)?;
        let is_of_header = matches!(change, Change::Solution { .. } | Change::Require { .. });
        let edits = if is_of_header { edits } else { self.aligned(edits) };
        Ok(Written { edits: Some(edits), files: None, notes })
    }

    /// A fix is already an edit of the text, so it also serves a level that was misread.
    fn write_fix(
        &self,
        message: &str,
        cell: Option<(i64, i64)>,
        title: &str,
    ) -> Result<Written, Error> {
        let cell = cell.map(|it| self.on_board(it)).transpose()?;
        let is_meant =
            |it: &&Finding| it.message == message && it.mark.cells.first() == cell.as_ref();
        let gone = || Error::new("the level no longer has that finding");
        let finding = self.findings().iter().find(is_meant).ok_or_else(gone)?;
        let fix = finding.fixes.iter().find(|it| it.title == title).ok_or_else(gone)?;
        if let Some(rule) = self.rule_lost_by(&fix.edits, finding) {
            return Err(Error::new(format!("that would also break {rule}")));
        }
        let (edits, input) = (self.aligned(fix.edits.clone()), &self.file.input);
        let files = input.pair.as_deref().map(|pair| {
            let sidecar = input.encoding.encode(&text::apply(self.text(), &edits));
            GameFiles::new(pair.board.clone(), pair.description.clone(), sidecar)
        });
        Ok(Written { edits: Some(edits), files, notes: Vec::new() })
    }

    fn write_game(&self, revision: &Revision) -> Result<Written, Error> {
        let input = &self.file.input;
        let old = input.pair.as_deref().ok_or_else(|| Error::new("the level has no board"))?;
        let Revised { edits, mut notes } =
            self.editor().revise_header(revision).map_err(Error::new)?;
        let (pair, board_notes) = game::revise(old, revision, &self.file.settings.reading)
            .map_err(|lost| Error::new(format!("the game cannot hold {lost}")))?;
        notes.extend(board_notes);
        let sidecar = input.encoding.encode(&text::apply(self.text(), &edits));
        let edits = if pair == *old { Some(edits) } else { None };
        let files = GameFiles::new(pair.board, pair.description, sidecar);
        Ok(Written { edits, files: Some(files), notes })
    }

    fn revision(&self, change: &Change) -> Result<Revision, Error> {
        match change {
            Change::Paint { cells, tile, stack } => self.painted(cells, tile, *stack),
            Change::Place { cells, carried } => {
                let mut revision = self.placed(cells)?;
                let moves = carried.iter().flatten().map(|(from, to)| {
                    Ok((self.on_board(*from)?, to.map(|it| self.on_board(it)).transpose()?))
                });
                map::carry(self, &mut revision.level, &moves.collect::<Result<_, Error>>()?)?;
                Ok(revision)
            }
            Change::Icon { cell, level, state } => {
                let icon = map::icon(&self.analysis.level, self.on_board(*cell)?, level, state)?;
                self.with_landmark(&[*cell], &icon)
            }
            Change::Path { cells, shown } => {
                self.with_landmark(cells, &LandmarkKind::Path(Path::new(*shown, None)))
            }
            Change::Gate { cell, count, counts, shown } => {
                self.with_landmark(&[*cell], &map::gate(*count as usize, counts, *shown)?)
            }
            Change::Turn { cells } => self.turned(cells),
            Change::Sentence { cell, words, down } => self.with_sentence(*cell, words, *down),
            Change::Line { cell, change } => self.with_line(self.on_board(*cell)?, *change),
            Change::Resize { width, height } => self.resized(*width, *height),
            Change::Solution { moves } => self.with_solution(moves.parse()?),
            Change::Fix { .. } => Err(Error::new("a fix changes the text, and not the level")),
            Change::Require { step } => {
                let level = self.analysis.level.clone();
                let level = baba::with_requirement(level, step, &self.file.settings.reading);
                level.map(Revision::of).map_err(Error::new)
            }
        }
    }

    fn on_board(&self, (column, row): (i64, i64)) -> Result<Cell, Error> {
        self.cell(column, row).ok_or_else(|| Error::new("that cell is not on the board"))
    }

    fn with_landmark(&self, cells: &[(i64, i64)], kind: &LandmarkKind) -> Result<Revision, Error> {
        let cells =
            cells.iter().map(|it| self.on_board(*it)).collect::<Result<BTreeSet<_>, _>>()?;
        let mut level = self.analysis.level.clone();
        let changes = map::put(&mut level, &cells, kind);
        with_cells(level, changes)
    }

    fn painted(&self, cells: &[(i64, i64)], tile: &str, stack: bool) -> Result<Revision, Error> {
        let mut level = self.analysis.level.clone();
        let brush = match self.source.legend.iter().find(|it| it.spelling == tile.trim()) {
            Some(alias) => alias.tiles.clone(),
            None => faults::read_cell(tile.trim(), &mut level.lexicon, &self.analysis.convention)?,
        };
        let mut changes = BTreeMap::new();
        for cell in cells.iter().filter_map(|(column, row)| level.cell(*column, *row)) {
            let mut tiles = Vec::new();
            if stack && !brush.is_empty() {
                tiles.extend(level.tiles_at(cell).filter(|tile| !brush.contains(tile)));
            }
            tiles.extend(&brush);
            changes.insert(cell, tiles);
        }
        if brush.is_empty() {
            level.landmarks.retain(|it| !changes.contains_key(&it.cell));
        }
        with_cells(level, changes)
    }

    fn placed(&self, cells: &[((i64, i64), String)]) -> Result<Revision, Error> {
        let mut level = self.analysis.level.clone();
        let mut changes = BTreeMap::new();
        for ((column, row), spelling) in cells {
            let tiles = faults::read_cell(spelling, &mut level.lexicon, &self.analysis.convention)?;
            if let Some(cell) = level.cell(*column, *row) {
                changes.insert(cell, tiles);
            } else if !tiles.is_empty() {
                let tile = text::excerpt(spelling);
                return Err(Error::new(format!("there is no room: {tile} would be off the board")));
            }
        }
        with_cells(level, changes)
    }

    fn turned(&self, cells: &[(i64, i64)]) -> Result<Revision, Error> {
        let level = self.analysis.level.clone();
        let mut changes = BTreeMap::new();
        for cell in cells.iter().filter_map(|(column, row)| level.cell(*column, *row)) {
            let mut tiles: Vec<Tile> = level.tiles_at(cell).collect();
            if let Some(top) = tiles.last_mut().filter(|tile| !tile.is_edge()) {
                top.facing = top.facing.turned_left(3);
                changes.insert(cell, tiles);
            }
        }
        with_cells(level, changes)
    }

    fn with_sentence(&self, start: (i64, i64), words: &str, down: bool) -> Result<Revision, Error> {
        let (mut column, mut row) = start;
        let mut cells = Vec::new();
        for word in words.split_whitespace() {
            if self.cell(column, row).is_none() {
                let words = text::count(words.split_whitespace().count(), "word");
                return Err(Error::new(format!("there is no room for {words} there")));
            }
            let tile = if word == "." { word.to_owned() } else { format!("text:{word}") };
            cells.push(((column, row), tile));
            if down {
                row += 1;
            } else {
                column += 1;
            }
        }
        self.placed(&cells)
    }

    fn with_line(&self, cell: Cell, change: GridChange) -> Result<Revision, Error> {
        let (column, row) = (usize::from(cell.column), usize::from(cell.row));
        let same = Splice::default();
        match change {
            GridChange::InsertRowAbove => self.reshaped(same, Splice::insert(row)),
            GridChange::InsertRowBelow => self.reshaped(same, Splice::insert(row + 1)),
            GridChange::InsertColumnLeft => self.reshaped(Splice::insert(column), same),
            GridChange::InsertColumnRight => self.reshaped(Splice::insert(column + 1), same),
            GridChange::DeleteRow => self.reshaped(same, Splice::delete(row)),
            GridChange::DeleteColumn => self.reshaped(Splice::delete(column), same),
        }
    }

    fn resized(&self, width: usize, height: usize) -> Result<Revision, Error> {
        let sides = 1..=LONGEST_SIDE;
        if !sides.contains(&width) || !sides.contains(&height) {
            return Err(Error::new(format!(
                "the board is resized only between 1 and {LONGEST_SIDE} cells a side"
            )));
        }
        self.reshaped(Splice::resize(self.width(), width), Splice::resize(self.height(), height))
    }

    fn reshaped(&self, columns: Splice, rows: Splice) -> Result<Revision, Error> {
        let (level, convention) = (&self.analysis.level, &self.analysis.convention);
        match Revision::reshaped(level, convention, columns, rows) {
            Ok(revision) if revision.level.has_board() => Ok(revision),
            _ => Err(Error::new(format!(
                "a board has at least one row and one column, and at most {}",
                limits::SIDE
            ))),
        }
    }

    fn with_solution(&self, moves: Moves) -> Result<Revision, Error> {
        let is_in_solution = |fault: &&Finding| {
            let place = fault.span().zip(self.source.solution);
            place.is_some_and(|(fault, solution)| solution.touches(fault.start()))
        };
        // Moves that could not be read are not shown, so nobody has been asked about them.
        if let Some(fault) = self.faults.list.iter().find(is_in_solution) {
            return Err(Error::new(format!("mend the stored solution first: {}", fault.message)));
        }
        let skipped = self.skips(&moves.0);
        if !skipped.is_empty() {
            let lines = text::list(skipped.iter().map(|line| format!("`{line}`")), "and");
            return Err(Error::new(format!("this win is not stored, since it skips {lines}")));
        }
        let mut level = self.analysis.level.clone();
        level.header.solution = Some(moves.0).filter(|moves| !moves.is_empty());
        Ok(Revision::of(level))
    }
}

fn with_cells(level: Level, cells: BTreeMap<Cell, Vec<Tile>>) -> Result<Revision, Error> {
    Revision::with_cells(level, cells).map_err(Error::new)
}
