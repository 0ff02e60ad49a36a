//! What an editor draws into the text: colours, an outline and hints.

use babalint_model::analysis::Role;
use babalint_model::cell::Axis;
use babalint_model::rules::RuleStatus;
use babalint_model::text::Span;
use babalint_model::words::Class;

use crate::CheckedLevel;

/// What a tile is, as far as its colour goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TileClass {
    /// BABA.
    Noun,
    /// YOU.
    Property,
    /// A verb, AND or NOT.
    Operator,
    /// ON or LONELY.
    Condition,
    /// A letter, or a note.
    Letter,
    /// No word at all.
    Thing,
}

impl TileClass {
    pub(crate) fn of_word(class: Class) -> Self {
        match class {
            Class::Noun => Self::Noun,
            Class::Property => Self::Property,
            Class::Prefix | Class::Infix => Self::Condition,
            Class::Letter | Class::Note => Self::Letter,
            Class::Verb | Class::And | Class::Not | Class::Unknown => Self::Operator,
        }
    }
}

/// One tile in the text.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Token {
    /// Where it is spelled.
    pub span: Span,
    /// What it is.
    pub class: TileClass,
    /// What it is doing.
    pub role: Role,
}

/// One rule, in an outline.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Symbol {
    /// In its normal form.
    pub rule: String,
    /// "across at (0,0)".
    pub place: String,
    /// The first line of its words.
    pub span: Span,
    /// Whether it has no effect.
    pub is_cancelled: bool,
}

/// A rule that is hard to see in the text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hint {
    /// The end of the row where its sentence starts, so that columns stay aligned.
    pub offset: usize,
    /// What to show.
    pub label: String,
    /// "down at (0,0)".
    pub place: String,
}

impl CheckedLevel {
    /// The tiles that are understood, in the order of the text.
    pub fn tokens(&self) -> impl Iterator<Item = Token> {
        let (level, mut done) = (&self.analysis.level, 0);
        self.analysis.roles().into_iter().enumerate().filter_map(move |(id, role)| {
            // An alias for a stack is one token.
            let span = self.source.object_span(id).filter(|span| span.start() >= done)?;
            let class = level.class(level.objects()[id].tile);
            (class != Some(Class::Unknown)).then(|| {
                done = span.end();
                Token { span, class: class.map_or(TileClass::Thing, TileClass::of_word), role }
            })
        })
    }

    /// One entry for each rule that the board spells.
    pub fn outline(&self) -> impl Iterator<Item = Symbol> {
        let (analysis, book) = (&self.analysis, &self.analysis.book);
        (0..book.rules.len()).filter_map(|rule| {
            Some(Symbol {
                place: analysis.show_place(book.sentence_of(rule)?),
                span: self.rule_span(rule)?,
                rule: analysis.show_rule(rule),
                is_cancelled: book.is_cancelled(rule),
            })
        })
    }

    /// The rules that read down and the cancelled ones, for the rows that touch this text.
    pub fn hints(&self, within: Span) -> Vec<Hint> {
        const CANCELLED_SHOWN: usize = 4;
        let (analysis, book, mut hints) = (&self.analysis, &self.analysis.book, Vec::new());
        for sentence in &book.sentences {
            let row = analysis.level.objects()[sentence.tiles[0]].cell.row;
            let line = self.source.rows.get(usize::from(row)).map(|row| row.line);
            let is_within = |it: &Span| it.start() <= within.end() && within.start() <= it.end();
            let Some(line) = line.filter(is_within) else { continue };
            let arrow = if sentence.axis == Axis::Down { "↓ " } else { "" };
            let cancelled = sentence.rules.clone().filter_map(|rule| match book.status(rule) {
                RuleStatus::Cancelled(_, by) => Some(format!(
                    "{arrow}{} ✗ by {}",
                    analysis.show_rule(rule),
                    analysis.show_rule(by)
                )),
                _ => None,
            });
            let spelled = (sentence.axis == Axis::Down && analysis.is_active(sentence))
                .then(|| format!("{arrow}{}", sentence.show(analysis.lexicon())));
            let hint =
                |label| Hint { offset: line.end(), label, place: analysis.show_place(sentence) };
            hints.extend(spelled.into_iter().chain(cancelled.take(CANCELLED_SHOWN)).map(hint));
        }
        hints
    }
}
