//! All that the board's tools do to a level, whatever file it is in.

use std::collections::BTreeMap;

use babalint_formats::edit::{Editor, difference};
use babalint_formats::{FileKind, Input, Style};
use babalint_model::cell::Cell;
use babalint_model::level::{Level, Tile};
use babalint_model::text::{self, Edit};
use serde::Deserialize;

use crate::document::File;
use crate::lints::faults;
use crate::{CheckedLevel, Document, Error, GameFiles, GridChange, Stroke, Target};

/// Each row or column that a resize adds is a pass over the file.
const LONGEST_SIDE: usize = 128;

/// One step of editing. Each cell is a column and a row of the file, and each tile is spelled as in a
/// `.baba` file.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant tells of its fields")]
pub enum Change {
    /// One tile in many cells.
    Paint(Stroke),
    /// A tile for each cell. Of two for one cell, the later counts.
    Place {
        #[cfg_attr(test, ts(type = "[Cell, string][]"))]
        cells: Vec<((i64, i64), String)>,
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
    /// Stores a solution.
    Solution { moves: String },
    /// Adds a `must-…` line.
    Require { step: String },
}

/// What a [`Change`] comes to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Changed {
    /// Edits of the document's text.
    Text(Vec<Edit>),
    /// The files of a level of the game's editor, with its whole sidecar.
    Game(GameFiles),
}

impl CheckedLevel {
    /// The error says why the level cannot take the change.
    pub fn change(&self, change: &Change) -> Result<Changed, Error> {
        if !self.source.has_sidecar {
            return self.change_text(change).map(Changed::Text);
        }
        // The game's files are changed by way of text, and written back onto themselves.
        if let Some(fault) = self.misread() {
            return Err(Error::new(format!("mend this first: {}", fault.message)));
        }
        let (own, settings) = (Document::new(File::clone(&self.file)), self.file.settings.clone());
        let text = self.convert(
            &crate::Conversion { target: Target::Baba, drops_header: false, settings },
            "",
        )?;
        let copy = Document::new(File {
            input: Input::from_text(text, FileKind::Baba),
            ..File::clone(&self.file)
        });
        let edited = copy.edited(&copy.levels()[0].change_text(change)?);
        let mut files = edited.levels()[0]
            .to_game(&own, true)
            .map_err(|lost| Error::new(format!("the game cannot hold {lost}")))?;
        files.sidecar.get_or_insert_with(|| own.encode(own.text()));
        Ok(Changed::Game(files))
    }

    fn change_text(&self, change: &Change) -> Result<Vec<Edit>, Error> {
        let level = &self.analysis.level;
        let no_place = || Error::new("this file has no place for that line");
        match change {
            Change::Paint(stroke) => self.paint(stroke),
            Change::Place { cells } => {
                self.place(cells.iter().map(|(cell, tile)| (*cell, tile.as_str())))
            }
            Change::Turn { cells } => {
                let turned =
                    cells.iter().filter_map(|it| level.cell(it.0, it.1)).filter_map(|cell| {
                        let mut tiles: Vec<Tile> = level.tiles_at(cell).collect();
                        let top = tiles.last_mut().filter(|it| !it.is_edge())?;
                        top.facing = top.facing.turned_left(3);
                        Some((cell, tiles))
                    });
                self.set_cells(level, turned.collect())
            }
            Change::Sentence { cell: (column, row), words, down } => {
                let words: Vec<_> = words
                    .split_whitespace()
                    .map(|it| if it == "." { it.into() } else { format!("text:{it}") })
                    .collect();
                let cells = (0..).map(|step| {
                    if *down {
                        (*column, row.saturating_add(step))
                    } else {
                        (column.saturating_add(step), *row)
                    }
                });
                if cells.clone().take(words.len()).any(|it| level.cell(it.0, it.1).is_none()) {
                    return Err(Error::new(format!(
                        "there is no room for {} there",
                        text::count(words.len(), "word")
                    )));
                }
                self.place(cells.zip(words.iter().map(String::as_str)))
            }
            Change::Line { cell, change } => {
                let cell = level
                    .cell(cell.0, cell.1)
                    .ok_or_else(|| Error::new("that cell is not on the board"))?;
                Ok(self.aligned(self.reshape(cell, *change).ok_or_else(|| self.why_no_reshape())?))
            }
            Change::Resize { width, height } => self.resize(*width, *height),
            Change::Solution { moves } => {
                Ok(vec![self.set_solution(&moves.parse()?).ok_or_else(no_place)?])
            }
            Change::Require { step } => Ok(vec![self.require(step).ok_or_else(no_place)?]),
        }
    }

    /// A cell's spelling, which may be an alias.
    pub(crate) fn read_brush(&self, spelling: &str, level: &mut Level) -> Result<Vec<Tile>, Error> {
        match self.source.legend.iter().find(|it| it.spelling == spelling.trim()) {
            Some(alias) => Ok(alias.tiles.clone()),
            None => {
                faults::read_cell(spelling.trim(), &mut level.lexicon, &self.analysis.convention)
            }
        }
    }

    fn place<'a>(
        &self,
        cells: impl Iterator<Item = ((i64, i64), &'a str)>,
    ) -> Result<Vec<Edit>, Error> {
        let (mut level, mut changes) = (self.analysis.level.clone(), BTreeMap::new());
        for ((column, row), spelling) in cells {
            let tiles = faults::read_cell(spelling, &mut level.lexicon, &self.analysis.convention)?;
            changes.extend(level.cell(column, row).map(|cell| (cell, tiles)));
        }
        self.set_cells(&level, changes)
    }

    /// `level` has the names of the new tiles.
    pub(crate) fn set_cells(
        &self,
        level: &Level,
        mut changes: BTreeMap<Cell, Vec<Tile>>,
    ) -> Result<Vec<Edit>, Error> {
        changes.retain(|cell, tiles| !level.tiles_at(*cell).eq(tiles.iter().copied()));
        let edits = Editor { level, ..self.editor() }.set_cells(&Vec::from_iter(changes));
        Ok(self.aligned(edits.ok_or_else(|| Error::new("this file cannot hold that tile there"))?))
    }

    fn why_no_reshape(&self) -> Error {
        let is_ragged =
            (0..self.height()).any(|row| self.source.row_cells(row).len() != self.width());
        Error::new(match self.source.style {
            Style::Keke | Style::Fixed => {
                "babalint changes rows and columns only in .baba files, spreadsheets and the game's levels"
            }
            _ if is_ragged => "the rows differ in length, which has to be mended first",
            _ => "a board has at least one row and one column, and at most 1,024",
        })
    }

    fn resize(&self, width: usize, height: usize) -> Result<Vec<Edit>, Error> {
        if !(1..=LONGEST_SIDE).contains(&width)
            || !(1..=LONGEST_SIDE).contains(&height)
            || self.width().max(self.height()) > LONGEST_SIDE
        {
            return Err(Error::new(format!(
                "the board is resized only between 1 and {LONGEST_SIDE} cells a side"
            )));
        }
        let old = self.text();
        if self.source.rows.is_empty()
            && self.source.style.has_header()
            && self.faults.list.iter().all(|it| it.lint == crate::lints::empty_level::LINT.name)
        {
            let (ending, gap) =
                (text::line_ending(old), if self.source.style == Style::Chars { "" } else { " " });
            let start = if old.is_empty() || old.ends_with(['\n', '\r']) { "" } else { ending };
            return Ok(vec![Edit::insert(
                old.len(),
                start.to_owned() + &(vec!["."; width].join(gap) + ending).repeat(height),
            )]);
        }
        let mut resized = None;
        loop {
            let now: &Self = resized.as_ref().unwrap_or(self);
            let change = match () {
                () if now.height() > height => GridChange::DeleteRow,
                () if now.width() > width => GridChange::DeleteColumn,
                () if now.width() < width => GridChange::InsertColumnRight,
                () if now.height() < height => GridChange::InsertRowBelow,
                () => return Ok(self.aligned(vec![difference(old, old, now.text())])),
            };
            let corner = now.cell(now.width() as i64 - 1, now.height() as i64 - 1);
            let next = corner
                .and_then(|it| now.edited(&now.reshape(it, change)?))
                .filter(|it| (it.width(), it.height()) != (now.width(), now.height()));
            resized = Some(next.ok_or_else(|| self.why_no_reshape())?);
        }
    }
}
