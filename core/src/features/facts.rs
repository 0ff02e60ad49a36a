//! What a tile is right now, and why: the content of hover and `inspect`.

use babalint_model::analysis::Analysis;
use babalint_model::cell::{Cell, Facing};
use babalint_model::grid::Address;
use babalint_model::level::ObjectId;
use babalint_model::rules::{
    Cause, Effect, EffectId, Judge, LevelView, RuleId, RuleStatus, Sentence, Subject, Truth,
};
use babalint_model::text::{Span, list};
use babalint_model::words::{Class, Name};
use rustc_hash::FxHashSet;
use serde::Serialize;

use crate::{CheckedLevel, Reach};

/// More facts than this on one object help nobody.
const SHOWN: usize = 100;

/// What one object is right now, and why.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ObjectFacts {
    /// In lower case, for a word too.
    pub name: String,
    /// Whether it is a word, and not a thing.
    #[serde(rename = "text")]
    pub is_word: bool,
    /// The way that it looks.
    #[cfg_attr(test, ts(type = "string"))]
    pub facing: Facing,
    /// The properties that it certainly has, sorted.
    pub properties: Vec<String>,
    /// Those that rest on a condition which the board cannot decide.
    pub maybe: Vec<String>,
    /// `baba` or `BABA`.
    pub label: String,
    /// "thing, facing right", or "word, a noun".
    pub kind: String,
    /// One line for each rule that bears on it.
    pub facts: Vec<Fact>,
    /// For a word in a cell that is asked about before any move: what may become of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub reach: Option<Reach>,
}

impl ObjectFacts {
    /// Every line to show: what it is now, and then what may become of it.
    pub fn lines(&self) -> impl Iterator<Item = &Fact> {
        self.facts.iter().chain(self.reach.iter().flat_map(|reach| &reach.facts))
    }
}

/// One line, such as "YOU" and "from BABA IS YOU, across at (0,0)".
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Fact {
    /// What the object is, or is not.
    pub claim: String,
    /// Why.
    pub reason: String,
    /// False for something that the object would be, but is not.
    pub holds: bool,
    /// The rules that it rests on.
    #[serde(skip)]
    pub(crate) rules: Vec<RuleId>,
}

impl Fact {
    /// One that holds, and rests on no rule.
    pub(crate) fn new(claim: &str, reason: String) -> Self {
        Self { claim: claim.to_owned(), reason, holds: true, rules: Vec::new() }
    }
}

/// What stands in one cell.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct CellFacts {
    /// The cell's two numbers.
    #[cfg_attr(test, ts(type = "[number, number]"))]
    pub address: Address,
    /// The cell as messages print it.
    pub name: String,
    /// An empty cell has an entry only under rules about EMPTY.
    pub objects: Vec<ObjectFacts>,
    /// Where the file spells the cell.
    #[serde(skip)]
    pub span: Option<Span>,
}

impl CheckedLevel {
    /// The cell in this column and row of the file, if the board has it.
    pub fn cell(&self, column: i64, row: i64) -> Option<Cell> {
        self.analysis.level.cell(column, row)
    }

    fn cell_facts(&self, cell: Cell, objects: Vec<ObjectFacts>) -> CellFacts {
        CellFacts {
            address: self.address(cell),
            name: self.cell_name(cell),
            objects,
            span: self.source.cell_span(cell),
        }
    }

    /// The facts of each object in the cell as the level starts, with the reach of each word.
    pub(crate) fn objects_at_start(&self, cell: Cell) -> Vec<ObjectFacts> {
        let mut objects = at(&self.analysis, cell);
        for (facts, id) in objects.iter_mut().zip(self.analysis.level.ids_at(cell)) {
            facts.reach = self.reach(id);
        }
        objects
    }

    /// What stands in a cell, after some moves if any are given. Nothing off the board.
    pub fn facts_after(&self, cell: Cell, moves: Option<&crate::Moves>) -> Option<CellFacts> {
        let cell = self.cell(cell.column.into(), cell.row.into())?;
        let Some(moves) = moves else {
            return Some(self.cell_facts(cell, self.objects_at_start(cell)));
        };
        let frame = self.last_frame(moves).1;
        let played = frame.as_ref().map_or(self, |frame| &frame.level);
        Some(self.cell_facts(cell, at(&played.analysis, cell)))
    }

    /// Every object with its cell, in reading order.
    pub fn objects(&self) -> impl Iterator<Item = (Cell, ObjectFacts)> {
        let level = &self.analysis.level;
        let cells = level.cells().filter(|cell| !level.ids_at(*cell).is_empty());
        cells.flat_map(|cell| at(&self.analysis, cell).into_iter().map(move |facts| (cell, facts)))
    }

    /// The facts of the cell under a cursor. In a stack, the object pointed at comes first.
    pub fn hover(&self, offset: usize) -> Option<CellFacts> {
        let (level, cell) = (&self.analysis.level, self.source.cell_at(offset)?);
        let mut facts = self.facts_after(cell, None)?;
        if let Some(id) = self.source.object_at(level, offset) {
            facts.objects[..=id - level.ids_at(cell).start].rotate_right(1);
        }
        Some(facts)
    }
}

/// The facts of each object in the cell. An empty cell has some only under rules about EMPTY.
pub(crate) fn at(analysis: &Analysis, cell: Cell) -> Vec<ObjectFacts> {
    analysis.judge(|view, judge| {
        let facts =
            view.subjects_at(cell).map(|subject| Inquiry { analysis, judge, subject }.run());
        facts.filter(|it| !it.facts.is_empty() || !analysis.level.ids_at(cell).is_empty()).collect()
    })
}

struct Inquiry<'a> {
    analysis: &'a Analysis,
    judge: &'a Judge<'a, LevelView<'a>>,
    subject: Subject,
}

impl Inquiry<'_> {
    fn run(&self) -> ObjectFacts {
        let Analysis { level, book, .. } = self.analysis;
        let lexicon = &level.lexicon;
        let tile = self.subject.id.map(|id| level.objects()[id].tile);
        let mut facts = self.subject.id.map(|id| self.sentences(id)).unwrap_or_default();
        let (mut properties, mut maybe) = (Vec::new(), Vec::new());
        let mut told = FxHashSet::default();
        let effects =
            || book.effects.iter().enumerate().filter(|(_, e)| e.noun() == self.subject.noun);
        // A negation is told with the rule that it takes away, or else on its own, last.
        for negated in [false, true] {
            for (id, effect) in effects().filter(|(_, e)| e.statement.object.negated == negated) {
                let truth = self.judge.applies(id, self.subject);
                if let Some(property) = self.property(effect).filter(|_| !negated) {
                    match truth {
                        Truth::Yes => properties.push(property.to_owned()),
                        Truth::Maybe => maybe.push(property.to_owned()),
                        Truth::No => {}
                    }
                }
                let is_worth_telling = !negated
                    || truth != Truth::No && (effect.removes_its_noun() || !told.contains(&id));
                if is_worth_telling && facts.len() < SHOWN {
                    facts.push(self.explain(id, truth, &mut told));
                }
            }
        }
        for names in [&mut properties, &mut maybe] {
            names.sort();
            names.dedup();
        }
        maybe.retain(|name| !properties.contains(name));
        let mut seen = FxHashSet::default();
        facts.retain(|fact| seen.insert(fact.clone()));
        let kind = match tile {
            None => "cell".to_owned(),
            Some(tile) if tile.is_edge() => "nothing passes it".to_owned(),
            Some(tile) if tile.is_word => format!("word, {}", lexicon.class(tile.name).phrase()),
            Some(tile) => format!("thing, facing {}", tile.facing.name()),
        };
        ObjectFacts {
            name: lexicon.thing(tile.map_or(Name::EMPTY, |tile| tile.name)).to_owned(),
            is_word: tile.is_some_and(|tile| tile.is_word),
            facing: self.subject.facing,
            properties,
            maybe,
            label: tile.map_or("empty", |tile| level.label(tile)).to_owned(),
            kind,
            facts,
            reach: None,
        }
    }

    fn property(&self, effect: &Effect) -> Option<&str> {
        let (lexicon, name) = (self.analysis.lexicon(), effect.statement.object.name);
        let is_property =
            effect.statement.verb == Name::IS && lexicon.class(name) == Class::Property;
        is_property.then(|| lexicon.word(name))
    }

    fn sentences(&self, id: ObjectId) -> Vec<Fact> {
        let analysis = self.analysis;
        let served = analysis.sentences_through(id).take(SHOWN);
        let mut facts: Vec<_> = served
            .map(|sentence| Fact {
                claim: sentence.show(analysis.lexicon()),
                reason: format!("{}: {}", analysis.show_place(sentence), self.standing(sentence)),
                holds: analysis.is_active(sentence),
                rules: Vec::new(),
            })
            .collect();
        if facts.is_empty() && analysis.level.objects()[id].tile.is_word {
            facts.push(Fact::new("loose", "part of no sentence".to_owned()));
        }
        facts
    }

    fn standing(&self, sentence: &Sentence) -> String {
        let analysis = self.analysis;
        if sentence.leading_not.is_some() {
            return "spells nothing, because a NOT stands before its subject".to_owned();
        }
        let cancelled = sentence.rules.clone().find_map(|rule| match analysis.book.status(rule) {
            RuleStatus::Cancelled(_, by) => Some((rule, analysis.show_source(by))),
            _ => None,
        });
        match cancelled {
            None if sentence.conditions.is_empty() => "active".to_owned(),
            None => "active where its conditions hold".to_owned(),
            Some((_, by)) if !analysis.is_active(sentence) => format!("cancelled by {by}"),
            Some((rule, by)) => {
                format!("active, but {} is cancelled by {by}", analysis.show_rule(rule))
            }
        }
    }

    /// What the effect would make of the object: "YOU", "turns into rock", "HAS KEY".
    fn claim(&self, effect: &Effect, holds: bool) -> String {
        let lexicon = self.analysis.lexicon();
        let (verb, object) = (effect.statement.verb, effect.statement.object);
        let (word, thing) = (lexicon.word(object.name), lexicon.thing(object.name));
        let holds = holds && !object.negated;
        let not = if holds { "" } else { "not " };
        let turns = if holds { "turns into" } else { "does not turn into" };
        match object.name {
            _ if verb == Name::WRITE => format!("{turns} the word {word}"),
            _ if verb != Name::IS => format!("{not}{} {word}", lexicon.word(verb)),
            _ if self.property(effect).is_some() => format!("{not}{word}"),
            _ if effect.removes_its_noun() => "vanishes".to_owned(),
            _ if effect.is_identity() => format!("{not}locked as {thing}"),
            name if name.is_group() => format!("{not}in {word}"),
            Name::TEXT => format!("{turns} the word {}", lexicon.word(effect.noun())),
            _ => format!("{turns} {thing}"),
        }
    }

    fn explain(&self, id: EffectId, truth: Truth, told: &mut FxHashSet<EffectId>) -> Fact {
        let Analysis { book, level, .. } = self.analysis;
        let effect = &book.effects[id];
        let mut rules = effect.rules.to_vec();
        let source = self.source(effect);
        let mut exceptions = book.exceptions(id, &level.lexicon);
        let mut taken_by = |other: EffectId, cause| {
            told.insert(other);
            rules.push(book.effects[other].rule());
            let verb = if cause == Cause::Identity { "blocked" } else { "taken away" };
            format!("{verb} by {}; it came from {source}", self.source(&book.effects[other]))
        };
        let reason = match (truth, effect.cancelled_by) {
            (_, Some((cause, by))) => taken_by(by, cause),
            (Truth::Yes, _) if effect.is_conditional => {
                format!("from {source}, as it is {}", self.conditions(id, Truth::Yes))
            }
            (Truth::Yes, _) => format!("from {source}"),
            (Truth::No, _) if self.judge.is_broken(self.subject) == Truth::Yes => {
                format!("{source}, but no rule holds for what is BROKEN")
            }
            _ if self.judge.meets_conditions(id, self.subject) == Truth::No => {
                format!("{source}, needs it to be {}", self.conditions(id, Truth::No))
            }
            _ => {
                match exceptions.find(|other| self.judge.applies(*other, self.subject) == !truth) {
                    Some(other) if truth == Truth::No => taken_by(other, Cause::Negation),
                    Some(other) => {
                        format!("from {source}, unless {}", self.source(&book.effects[other]))
                    }
                    None => {
                        let open = self.conditions(id, Truth::Maybe);
                        format!("from {source}; the board cannot decide {open}")
                    }
                }
            }
        };
        let holds = truth != Truth::No;
        let maybe = if truth == Truth::Maybe { "maybe " } else { "" };
        Fact { claim: format!("{maybe}{}", self.claim(effect, holds)), reason, holds, rules }
    }

    fn source(&self, effect: &Effect) -> String {
        let sources = effect.rules.iter().map(|rule| self.analysis.show_source(*rule));
        sources.collect::<Vec<_>>().join(", through ")
    }

    /// The effect's conditions that come out this way for the object.
    fn conditions(&self, id: EffectId, truth: Truth) -> String {
        let effect = &self.analysis.book.effects[id];
        let all = self.analysis.book.conditions(effect);
        let some =
            all.filter(|condition| self.judge.meets_in(id, condition, self.subject) == truth);
        let lexicon = self.analysis.lexicon();
        let outside = effect.outside.filter(|group| !self.judge.has(self.subject, *group) == truth);
        let outside = outside.map(|group| format!("outside {}", lexicon.word(group)));
        list(some.map(|condition| condition.show(lexicon)).chain(outside), "and")
    }
}
