//! Sentences and the rules that they spell, before any is cancelled.

use std::ops::Range;

use smallvec::SmallVec;

use crate::cell::Axis;
use crate::level::ObjectId;
use crate::words::{Lexicon, Name};

pub type SentenceId = usize;
pub type RuleId = usize;

/// A word, and whether an odd number of NOTs stands before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Term {
    pub name: Name,
    pub negated: bool,
}

impl Term {
    pub fn plain(name: Name) -> Self {
        Self { name, negated: false }
    }

    pub fn not(name: Name) -> Self {
        Self { name, negated: true }
    }

    pub fn show(self, lexicon: &Lexicon) -> String {
        [if self.negated { "NOT " } else { "" }, lexicon.word(self.name)].concat()
    }
}

/// LONELY, or NOT ON ROCK AND FLAG. Only an infix condition has arguments.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Condition {
    pub term: Term,
    pub arguments: Vec<Term>,
}

impl Condition {
    pub fn show(&self, lexicon: &Lexicon) -> String {
        let arguments: Vec<_> = self.arguments.iter().map(|term| term.show(lexicon)).collect();
        let gap = if arguments.is_empty() { "" } else { " " };
        [&self.term.show(lexicon), gap, &arguments.join(" AND ")].concat()
    }
}

/// What a rule says, apart from its conditions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Statement {
    pub subject: Term,
    pub verb: Name,
    pub object: Term,
}

impl Statement {
    pub fn is(subject: Name, object: Term) -> Self {
        Self { subject: Term::plain(subject), verb: Name::IS, object }
    }

    /// The rule in its normal form: `NOT IDLE BABA ON ROCK IS NOT YOU`.
    pub fn show<'a>(
        self,
        conditions: impl IntoIterator<Item = &'a Condition>,
        lexicon: &Lexicon,
    ) -> String {
        let words = self.words(conditions).into_iter().map(|name| lexicon.word(name));
        words.collect::<Vec<_>>().join(" ")
    }
}

#[derive(Clone, Debug)]
pub struct Sentence {
    pub axis: Axis,
    /// How many times the game starts afresh in the run before it comes to this sentence.
    pub restarts: usize,
    /// One object for each cell, in reading order. A word spelled in letters has several.
    pub tiles: SmallVec<[ObjectId; 4]>,
    pub words: SmallVec<[Name; 4]>,
    /// They apply to every rule of the sentence.
    pub conditions: Vec<Condition>,
    pub rules: Range<RuleId>,
    /// The NOT that makes the sentence spell nothing, in a dialect without NOT subjects.
    pub leading_not: Option<ObjectId>,
}

impl Sentence {
    /// The words as they stand on the board.
    pub fn show(&self, lexicon: &Lexicon) -> String {
        self.words.iter().map(|name| lexicon.word(*name)).collect::<Vec<_>>().join(" ")
    }
}

/// One subject with one verb and one argument, as the board spells it.
#[derive(Clone, Debug)]
pub struct Rule {
    pub statement: Statement,
    /// Nothing for a base rule.
    pub sentence: Option<SentenceId>,
    /// Its subject is a thing that is WORD, so the rule is about that very object.
    pub is_about_its_own_tile: bool,
    /// The subject, the verb and the argument, NOTs included, as ranges of the sentence's tiles.
    pub parts: [Range<u16>; 3],
}
