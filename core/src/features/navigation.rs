//! Highlight, definition, references and rename. Each starts from the object under a cursor.

use std::collections::BTreeSet;

use babalint_model::cell::Cell;
use babalint_model::level::{ObjectId, Tile};
use babalint_model::rules::{RuleId, RuleStatus};
use babalint_model::text::{Edit, Span};

use super::facts;
use crate::{CheckedLevel, Error};

fn in_order(spans: impl IntoIterator<Item = Span>) -> Vec<Span> {
    Vec::from_iter(BTreeSet::from_iter(spans))
}

impl CheckedLevel {
    /// The cell under a cursor. In the padding after a cell, it still counts as on it.
    pub fn locate(&self, offset: usize) -> Option<Cell> {
        self.source.row_at(offset).map(|row| Cell::new(self.source.column_at(row, offset), row))
    }

    fn object_at(&self, offset: usize) -> Option<(ObjectId, Tile)> {
        let level = &self.analysis.level;
        self.source.object_at(level, offset).map(|id| (id, level.objects()[id].tile))
    }

    /// The rules that make an object what it is.
    fn governing(&self, id: ObjectId) -> impl Iterator<Item = RuleId> {
        let level = &self.analysis.level;
        let cell = level.objects()[id].cell;
        let facts = facts::at(&self.analysis, cell).swap_remove(id - level.ids_at(cell).start);
        facts.facts.into_iter().flat_map(|fact| fact.rules)
    }

    /// The first line of the text that spells a rule.
    pub(crate) fn rule_span(&self, rule: RuleId) -> Option<Span> {
        let tiles = self.analysis.book.tiles_of(rule);
        self.source.mark(&self.analysis.level, tiles).spans.first().copied()
    }

    /// The sentences through a word, or those that govern a thing.
    pub fn highlights(&self, offset: usize) -> Option<Vec<Span>> {
        let ((id, tile), analysis) = (self.object_at(offset)?, &self.analysis);
        let mut tiles: Vec<_> =
            analysis.sentences_through(id).flat_map(|it| it.tiles.clone()).collect();
        if !tile.is_word {
            tiles.extend(self.governing(id).flat_map(|rule| analysis.book.tiles_of(rule)));
        }
        Some(in_order(tiles.into_iter().chain([id]).filter_map(|id| self.source.object_span(id))))
    }

    /// From a cancelled rule to its canceller, from a thing to the sentences that govern it, and
    /// failing those to a word's declaration.
    pub fn definition(&self, offset: usize) -> Option<Vec<Span>> {
        let ((id, tile), analysis) = (self.object_at(offset)?, &self.analysis);
        let own = analysis.sentences_through(id).flat_map(|sentence| sentence.rules.clone());
        let cancellers = own.filter_map(|rule| match analysis.book.status(rule) {
            RuleStatus::Cancelled(_, by) => Some(by),
            _ => None,
        });
        let rules: Vec<_> =
            if tile.is_word { cancellers.collect() } else { self.governing(id).collect() };
        let mut spans = in_order(rules.into_iter().filter_map(|rule| self.rule_span(rule)));
        if spans.is_empty() {
            spans.extend(self.editor().declaration(tile.name));
        }
        Some(spans)
    }

    /// Every tile with this name, word or thing, and the header's mentions of it.
    pub fn references(&self, offset: usize, with_declaration: bool) -> Option<Vec<Span>> {
        let (name, objects) = (self.object_at(offset)?.1.name, self.analysis.level.objects());
        let ids = (0..objects.len()).filter(|id| objects[*id].tile.name == name);
        let left_out = self.editor().declaration(name).filter(|_| !with_declaration);
        let mentions = self.editor().header_mentions(name).into_iter().map(|(span, _)| span);
        let tiles = ids.filter_map(|id| self.source.object_span(id));
        Some(in_order(tiles.chain(mentions.filter(|it| Some(*it) != left_out))))
    }

    /// The text and the name of the noun that [`Self::rename`] would rename.
    pub fn renamable(&self, offset: usize) -> Option<(Span, &str)> {
        let ((id, tile), editor) = (self.object_at(offset)?, self.editor());
        let span = self.source.object_span(id).filter(|_| editor.can_rename(tile.name))?;
        Some((editor.own_spelling(tile, span).unwrap_or(span), self.analysis.label(id)))
    }

    /// Renames a noun: its words and its things together. Nothing if the cursor is on no object.
    pub fn rename(&self, offset: usize, new_name: &str) -> Option<Result<Vec<Edit>, Error>> {
        let edits = self.editor().rename(self.object_at(offset)?.1.name, new_name);
        let shape = |it: &Self| {
            let (objects, book) = (it.analysis.level.objects(), &it.analysis.book);
            (
                Vec::from_iter(objects.iter().map(|it| (it.cell, it.tile.is_word))),
                book.rules.len(),
                book.standing().count(),
                it.faults.list.len(),
            )
        };
        let checked = edits.and_then(|edits| {
            match self.edited(&edits).is_some_and(|after| shape(&after) == shape(self)) {
                true => Ok(self.aligned(edits)),
                false => Err(format!(
                    "the level would read otherwise with the name `{}`",
                    crate::text::excerpt(new_name)
                )),
            }
        });
        Some(checked.map_err(Error::new))
    }
}
