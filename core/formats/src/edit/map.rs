//! Writes the difference between two versions of a map as edits of its header lines.

use std::collections::BTreeMap;

use babalint_model::grid::{Convention, Grid};
use babalint_model::map::Landmark;
use babalint_model::revision::Revision;
use babalint_model::text::{Edit, Span};

use super::{Editor, Revised, delete_line};
use crate::baba::map;

/// The landmarks of each line, by its value. The new ones have an empty span.
fn by_line(landmarks: &[Landmark]) -> BTreeMap<Span, Vec<&Landmark>> {
    let mut lines = BTreeMap::<Span, Vec<&Landmark>>::new();
    for landmark in landmarks {
        lines.entry(landmark.span).or_default().push(landmark);
    }
    lines
}

impl Editor<'_> {
    /// A line whose landmarks are the same stays as it was written.
    pub(super) fn revise_map(
        &self,
        revision: &Revision,
        convention: &Convention,
        revised: &mut Revised,
    ) -> Result<(), String> {
        let (before, after) =
            (Grid::new(convention, self.level), Grid::new(convention, &revision.level));
        let (old, new) = (by_line(&self.level.landmarks), by_line(&revision.level.landmarks));
        let spell_new = |span| map::spell(new.get(&span).map_or(&[], Vec::as_slice), after);
        let (mut added, mut emptied) = (spell_new(Span::default())?, Vec::new());
        for line in &self.source.header {
            let Some(landmarks) = old.get(&line.value) else { continue };
            let mut lines = spell_new(line.value)?;
            if lines == map::spell(landmarks, before)? {
                continue;
            }
            if lines.is_empty() && revision.is_reshaped() {
                self.comment_out(line.value, revised);
            } else if lines.is_empty() {
                emptied.push(line);
            } else {
                revised.edits.push(Edit::replace(line.value, lines.remove(0).1));
                added.extend(lines);
            }
        }
        // New lines go after the last one, so the last that is emptied is used again first.
        for (key, value) in added {
            let edit = match emptied.pop() {
                Some(line) => Some(Edit::replace(
                    line.name.cover(line.value),
                    format!("{}: {value}", key.name()),
                )),
                None => self.add_header(key, &value),
            };
            revised.edits.push(edit.ok_or("this file has no place for icons and paths")?);
        }
        for line in emptied {
            // A comment on the line is the author's, and stays.
            let edit = match self.text[line.value.end()..line.line.end()].find("//") {
                Some(at) => Edit::delete(Span::new(line.line.start(), line.value.end() + at)),
                None => delete_line(self.text, line.line),
            };
            revised.edits.push(edit);
        }
        Ok(())
    }
}
