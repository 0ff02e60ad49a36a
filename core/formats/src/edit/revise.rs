//! Writes the difference between a level and its revision as edits of its text.

use babalint_model::grid::Convention;
use babalint_model::level::{Demand, Requirement, Tile};
use babalint_model::revision::{Revision, Splice};
use babalint_model::text::{self, Edit, Span, excerpt};

use super::{Editor, delete_line};
use crate::Style;
use crate::baba::{self, Key, line};

/// Edits of a text, with what the author should know of them.
#[derive(Default)]
pub struct Revised {
    pub edits: Vec<Edit>,
    pub notes: Vec<String>,
}

impl Editor<'_> {
    /// The edits of the header and the rows. An error says what this file cannot take.
    pub fn revise(&self, revision: &Revision, convention: &Convention) -> Result<Revised, String> {
        let mut revised = self.revise_header(revision)?;
        self.revise_map(revision, convention, &mut revised)?;
        if revision.is_reshaped() {
            revised.edits.extend(self.reshape(revision)?);
            return Ok(revised);
        }
        let new = &revision.level;
        let mut changes = Vec::new();
        for cell in new.cells() {
            if !new.tiles_at(cell).eq(self.level.tiles_at(cell)) {
                changes.push((cell, new.tiles_at(cell).collect::<Vec<Tile>>()));
            }
        }
        // Only the revision has the names of the new tiles.
        let edits = Editor { level: new, ..*self }.set_cells(&changes);
        revised.edits.extend(edits.ok_or("this file cannot hold that tile there")?);
        Ok(revised)
    }

    /// The edits of the header alone, which is all that a sidecar has. Every line whose meaning
    /// is the same stays as it was written.
    pub fn revise_header(&self, revision: &Revision) -> Result<Revised, String> {
        const NO_PLACE: &str = "this file has no place for that line";
        let (old, new) = (&self.level.header, &revision.level.header);
        let mut revised = Revised::default();
        if new.solution != old.solution {
            let moves = new.solution.as_deref().unwrap_or_default();
            revised.edits.push(self.set_solution(moves).ok_or(NO_PLACE)?);
        }
        if let Some((column, row)) = new.origin
            && new.origin != old.origin
        {
            let edit = self.set_header(Key::Origin, &format!("{column},{row}"));
            revised.edits.push(edit.ok_or(NO_PLACE)?);
        }
        for allow in &old.allows {
            let (Some(value), Some(_)) = (allow.span, allow.at) else { continue };
            match new.allows.iter().find(|it| it.span == allow.span) {
                None => self.comment_out(value, &mut revised),
                Some(now) if (now.at, now.to) == (allow.at, allow.to) => {}
                Some(now) => {
                    let addresses = now.at.iter().chain(&now.to).map(ToString::to_string);
                    let place = addresses.collect::<Vec<_>>().join(" to ");
                    revised.edits.push(self.keep_words(value, 1, &format!("at {place}")));
                }
            }
        }
        self.follow_cells(Key::MustUse, &old.requirements, &new.requirements, &mut revised);
        self.follow_cells(Key::Plan, &old.plan, &new.plan, &mut revised);
        for added in new.requirements.iter().filter(|it| it.span.is_empty()) {
            let (key, value) = baba::write::requirement(&added.demand, &revision.level.lexicon);
            revised.edits.push(self.add_header(key, &value).ok_or(NO_PLACE)?);
        }
        if let Some(added) = new.forbidden.iter().find(|it| it.span.is_empty()) {
            let value =
                baba::write::sentence_with_wildcards(&added.sentence, &revision.level.lexicon);
            revised.edits.push(self.add_header(Key::NeverForm, &value).ok_or(NO_PLACE)?);
        }
        Ok(revised)
    }

    /// Rewrites the address of each line whose cell has moved.
    fn follow_cells(
        &self,
        key: Key,
        old: &[Requirement],
        new: &[Requirement],
        revised: &mut Revised,
    ) {
        for Requirement { demand, span } in old {
            let Some(now) = new.iter().find(|it| it.span == *span) else {
                self.comment_out(*span, revised);
                continue;
            };
            if now.demand == *demand {
                continue;
            }
            match now.demand {
                Demand::Use(_, Some(at)) => {
                    // In a plan, a verb stands before the tile.
                    let kept = if key == Key::Plan { 2 } else { 1 };
                    revised.edits.push(self.keep_words(*span, kept, &format!("at {at}")));
                }
                Demand::Reach(at) => revised.edits.push(self.keep_words(*span, 1, &at.to_string())),
                _ => {}
            }
        }
    }

    /// Replaces all but the first words of a value such as `rock at 3,2`.
    fn keep_words(&self, value: Span, count: usize, rest: &str) -> Edit {
        let kept: Vec<_> = line::words(value.of(self.text)).take(count).collect();
        Edit::replace(value, format!("{} {rest}", kept.join(" ")))
    }

    /// A line whose cell is gone would name another tile, so it is kept as a comment.
    pub(super) fn comment_out(&self, value: Span, revised: &mut Revised) {
        let Some(line) = self.source.header.iter().find(|it| it.value == value) else { return };
        revised.edits.push(Edit::insert(line.name.start(), "// "));
        let (name, value) = (line.name.of(self.text), excerpt(value.of(self.text)));
        revised
            .notes
            .push(format!("the cell of `{name}: {value}` is gone, so it is now a comment"));
    }

    fn reshape(&self, revision: &Revision) -> Result<Vec<Edit>, String> {
        let gap = match self.source.style {
            Style::Spaced => " ".to_owned(),
            Style::Separated { separator, .. } => separator.to_string(),
            Style::Chars => String::new(),
            Style::Keke | Style::Fixed => {
                return Err("babalint changes rows and columns only in .baba files, spreadsheets \
                            and the game's levels"
                    .into());
            }
        };
        let mut edits = Vec::new();
        for (index, row) in self.source.rows.iter().enumerate() {
            let cells = self.source.row_cells(index);
            if cells.len() != self.level.width() {
                return Err("the rows differ in length, which has to be mended first".into());
            }
            match revision.rows.moved(index) {
                Some(_) => edits.extend(splice_cells(cells, revision.columns, &gap)),
                None => edits.push(self.delete_row(row.line, cells)),
            }
        }
        if revision.rows.inserted > 0 {
            let row = vec!["."; revision.level.width()].join(&gap);
            edits.push(self.insert_rows(revision.rows, &row));
        }
        Ok(edits)
    }

    /// The row's comment stays, on a line of its own.
    fn delete_row(&self, row: Span, cells: &[Span]) -> Edit {
        let end = cells.last().map_or(row.start(), |cell| cell.end());
        match self.text[end..row.end()].find("//") {
            Some(comment) => Edit::delete(Span::new(row.start(), end + comment)),
            None => delete_line(self.text, row),
        }
    }

    fn insert_rows(&self, splice: Splice, row: &str) -> Edit {
        let ending = text::line_ending(self.text);
        let lines = [row, ending].concat().repeat(splice.inserted);
        if let Some(below) = self.source.rows.get(splice.at) {
            return Edit::insert(below.line.start(), lines);
        }
        if let Some(last) = self.source.rows.last() {
            return Edit::insert(last.line.end(), [ending, row].concat().repeat(splice.inserted));
        }
        let ends_a_line = self.text.is_empty() || self.text.ends_with(['\n', '\r']);
        Edit::insert(self.text.len(), if ends_a_line { lines } else { [ending, &lines].concat() })
    }
}

/// The edit of one row, of which at least one cell stays.
fn splice_cells(cells: &[Span], splice: Splice, gap: &str) -> Option<Edit> {
    if splice.is_empty() {
        return None;
    }
    if let Some(right) = cells.get(splice.at + splice.removed) {
        let removed = Span::new(cells[splice.at].start(), right.start());
        return Some(Edit::replace(removed, format!(".{gap}").repeat(splice.inserted)));
    }
    let removed = Span::new(cells.get(splice.at.checked_sub(1)?)?.end(), cells.last()?.end());
    Some(Edit::replace(removed, format!("{gap}.").repeat(splice.inserted)))
}
