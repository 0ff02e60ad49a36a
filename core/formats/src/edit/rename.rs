//! Finds where a name is spelled, and renames a noun: its word and its thing together.

use babalint_model::level::{Demand, Tile};
use babalint_model::rules::wildcards::WILDCARD;
use babalint_model::text::{Edit, Span};
use babalint_model::words::{Class, Name};

use super::Editor;
use crate::Style;
use crate::baba::{self, HeaderLine, Key, PlanVerb, line};

impl Editor<'_> {
    fn spells(&self, span: Span, name: Name) -> bool {
        let spelling = span.of(self.text);
        self.level.lexicon.find(&line::unquote(spelling).unwrap_or(spelling.into())) == Some(name)
    }

    /// The name in its `word:` line.
    pub fn declaration(&self, name: Name) -> Option<Span> {
        let names = self
            .source
            .header_lines(Key::Word)
            .filter_map(|it| baba::equation(it.value.of(self.text)));
        names.map(|(word, _)| Span::within(self.text, word)).find(|span| self.spells(*span, name))
    }

    /// The part of a header line that is a sentence.
    fn sentence_in(&self, line: &HeaderLine) -> Option<&str> {
        let value = line.value.of(self.text);
        match (line.key?, PlanVerb::split(value)) {
            (Key::Plan, Some((PlanVerb::Form | PlanVerb::Break, rule))) => Some(rule),
            (key, _) if key.holds_sentence() => Some(value),
            _ => None,
        }
    }

    /// Where the header spells the name, and whether as a word.
    pub fn header_mentions(&self, name: Name) -> Vec<(Span, bool)> {
        let header = &self.level.header;
        // Each line, with the number of words before its tile.
        let required = header.requirements.iter().map(|it| (it, 0));
        let planned = header.plan.iter().map(|it| (it, 1));
        let used = required.chain(planned).filter_map(|(it, place)| {
            let Demand::Use(tile, _) = it.demand else { return None };
            let spelling = line::words(it.span.of(self.text)).nth(place)?;
            Some((self.own_spelling(tile, Span::within(self.text, spelling))?, tile.is_word))
        });
        let sentences = self.source.header.iter().filter_map(|it| self.sentence_in(it));
        let words = sentences.flat_map(line::words);
        let words = words.filter(|word| *word != WILDCARD);
        let words = words.map(|word| Span::within(self.text, word)).chain(self.declaration(name));
        let legend =
            self.source.legend.iter().flat_map(|alias| alias.tiles.iter().zip(&alias.spans));
        let legend = legend
            .filter_map(|(tile, span)| Some((self.own_spelling(*tile, *span)?, tile.is_word)));
        words
            .map(|span| (span, true))
            .chain(legend)
            .chain(used)
            .filter(|(span, _)| self.spells(*span, name))
            .collect()
    }

    /// The tile's name in the text, unless an alias stands for it there.
    pub fn own_spelling(&self, tile: Tile, span: Span) -> Option<Span> {
        let name = baba::name_span(self.text, span);
        let is_alias = name.start() == span.start()
            && self.source.legend.iter().any(|it| it.spelling == name.of(self.text));
        (self.source.style.has_header() && !is_alias && self.spells(name, tile.name))
            .then_some(name)
    }

    /// Whether the name is an ordinary noun, or that of a thing.
    pub fn can_rename(&self, name: Name) -> bool {
        self.level.lexicon.has_thing(name)
            && !name.is_special()
            && !matches!(name, Name::EDGE | Name::UNREAD)
    }

    pub fn rename(&self, old: Name, new: &str) -> Result<Vec<Edit>, String> {
        let (objects, mut lexicon) = (self.level.objects(), self.level.lexicon.clone());
        let new = line::unquote(new.trim()).unwrap_or(new.trim().into());
        if new.is_empty() || new.contains(char::is_control) {
            return Err("a name needs at least one character, on one line".to_owned());
        }
        let new = lexicon.intern(&new);
        let word = lexicon.word(new).to_owned();
        if !self.can_rename(old) || new.is_special() || new == Name::EDGE || !lexicon.has_thing(new)
        {
            return Err(format!(
                "{} cannot become {word}: both must be ordinary nouns",
                lexicon.word(old)
            ));
        }
        let is_alias = self.source.legend.iter().any(|it| it.spelling.to_uppercase() == word);
        if new != old && (is_alias || objects.iter().any(|object| object.tile.name == new)) {
            return Err(format!("{word} is already in this level, so the rules would change"));
        }
        let named = || (0..objects.len()).filter(|id| objects[*id].tile.name == old);
        if self.source.style == Style::Keke {
            let changes: Vec<_> =
                named().map(|id| (id, Some(Tile { name: new, ..objects[id].tile }))).collect();
            return self.replace_objects(&changes).ok_or(format!("the Keke format has no {word}"));
        }

        let mut edits = Vec::new();
        if lexicon.class(new) != Class::Noun {
            if self.declaration(old).is_none() {
                let line = self
                    .add_header(Key::Word, &format!("{} = noun", baba::spell_name(new, &lexicon)));
                edits.push(line.ok_or("babalint does not edit this format")?);
            }
            lexicon.declare(&word, "noun".parse()?);
        }
        let in_grid = named().filter_map(|id| {
            Some((
                self.own_spelling(objects[id].tile, self.source.object_span(id)?)?,
                objects[id].tile.is_word,
            ))
        });
        let mentions = self.header_mentions(old);
        let is_in_rule = |span: &Span| {
            let lines = self
                .source
                .header
                .iter()
                .filter(|it| it.key == Some(Key::Word) || self.sentence_in(it).is_some());
            lines.into_iter().any(|it| it.value.touches(span.start()))
        };
        let mentions =
            mentions.into_iter().map(|(span, is_word)| (span, is_word, is_in_rule(&span)));
        edits.extend(in_grid.map(|(span, is_word)| (span, is_word, false)).chain(mentions).map(
            |(span, is_word, is_in_rule)| {
                let says_word = self.text[..span.start()]
                    .get(span.start().saturating_sub(5)..)
                    .is_some_and(|it| ["text:", "text_"].contains(&&*it.to_lowercase()));
                let spelling = match is_word && (is_in_rule || says_word) {
                    true => baba::spell_name(new, &lexicon),
                    false => baba::spell_tile(Tile { is_word, ..Tile::thing(new) }, &lexicon),
                };
                Edit::replace(span, spelling)
            },
        ));
        Ok(edits)
    }
}
