//! Joins an author's unsaved version of a level of the game's editor with one saved meanwhile.

use std::sync::Arc;

use babalint_formats::{Input, baba};
use babalint_model::cell::Cell;
use babalint_model::map::Landmark;

use crate::document::File;
use crate::{Change, CheckedLevel, Document, Error, GameFiles};

impl CheckedLevel {
    /// This level and `theirs` both come from `base`. They are merged only where all three have
    /// one size, and no cell was changed in both. The error says why they are not.
    pub(crate) fn merge(&self, base: &GameFiles, theirs: &GameFiles) -> Result<GameFiles, Error> {
        let mine = self.files().ok_or_else(|| Error::new("it is no level of the game's editor"))?;
        if theirs == base || *theirs == mine {
            return Ok(mine);
        }
        let (old_document, their_document) = (self.version(base), self.version(theirs));
        let (old, their) = (&old_document.levels()[0], &their_document.levels()[0]);
        if let Some(fault) = their.misread() {
            return Err(Error::new(format!("the saved version cannot be read: {}", fault.message)));
        }
        if mine == *base {
            return Ok(theirs.clone());
        }
        if let Some(fault) = old.misread().or(self.misread()) {
            return Err(Error::new(format!("your version cannot be read: {}", fault.message)));
        }
        let size = |level: &Self| format!("{}×{}", level.width(), level.height());
        if size(self) != size(their) {
            let (mine, theirs) = (size(self), size(their));
            return Err(Error::new(format!("the saved board is {theirs}, and yours is {mine}")));
        }
        if size(self) != size(old) {
            return Err(Error::new("the board was resized in both versions"));
        }

        let mut merged = self.merge_board(old, their)?;
        if mine.sidecar == base.sidecar {
            merged.sidecar.clone_from(&theirs.sidecar);
        } else if theirs.sidecar == base.sidecar || theirs.sidecar == mine.sidecar {
            merged.sidecar = mine.sidecar;
        } else {
            return Err(Error::new("its .babalint file was changed in both versions"));
        }
        Ok(merged)
    }

    /// Their files, with the cells that differ between `old` and this level.
    fn merge_board(&self, old: &Self, their: &Self) -> Result<GameFiles, Error> {
        let files = if their.file.input.pair == old.file.input.pair {
            self.files()
        } else if self.description_outline() != old.description_outline() {
            return Err(Error::new("your version has another title, or other icons or paths"));
        } else {
            let mut cells = Vec::new();
            for cell in self.analysis.level.cells() {
                let [before, mine, theirs] = [old, self, their].map(|level| level.spelling(cell));
                if mine == before || mine == theirs {
                    continue;
                }
                if theirs != before {
                    let cell = self.cell_name(cell);
                    return Err(Error::new(format!(
                        "the cell {cell} was changed in both versions"
                    )));
                }
                cells.push(((cell.column.into(), cell.row.into()), mine));
            }
            their.write_change(&Change::Place { cells, carried: None })?.files
        };
        files.ok_or_else(|| Error::new("it is no level of the game's editor"))
    }

    /// What the `.ld` file says beyond the tiles' names. No merge of cells carries this over.
    fn description_outline(&self) -> (Option<&str>, &[Landmark]) {
        (self.title(), &self.analysis.level.landmarks)
    }

    fn spelling(&self, cell: Cell) -> String {
        let level = &self.analysis.level;
        baba::spell_cell(level.tiles_at(cell), &level.lexicon)
    }

    /// The three files of a level of the game's editor.
    fn files(&self) -> Option<GameFiles> {
        let input = &self.file.input;
        let pair = input.pair.as_deref().filter(|_| input.is_whole_text())?.clone();
        Some(GameFiles::new(pair.board, pair.description, input.encoding.encode(&input.text)))
    }

    /// Another version of this level's file, under the same settings.
    fn version(&self, files: &GameFiles) -> Document {
        let input: Input = files.input();
        Document::new(File { input, ..Arc::unwrap_or_clone(self.file.clone()) })
    }
}
