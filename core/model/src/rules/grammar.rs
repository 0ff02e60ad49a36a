//! The one sentence parser: a row of words in, sentences out. It knows nothing of the board.
//!
//! It follows the game, accidents included, because authors need to know what the game will do.

use std::ops::Range;

use smallvec::SmallVec;

use super::{Condition, Term};
use crate::words::{Class, Lexicon, Name};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Word {
    pub name: Name,
    pub class: Class,
}

impl Word {
    pub fn new(lexicon: &Lexicon, name: Name) -> Self {
        Self { name, class: lexicon.class(name) }
    }
}

/// A word with the NOTs before it.
#[derive(Clone, Debug)]
pub struct Phrase {
    pub term: Term,
    pub words: Range<usize>,
}

/// One sentence. Every range counts words of the row that was parsed.
#[derive(Debug, Default)]
pub struct Parse {
    pub words: Range<usize>,
    /// How many times the game starts afresh in the row before it comes to this sentence.
    pub restarts: usize,
    pub subjects: SmallVec<[Phrase; 2]>,
    pub conditions: Vec<Condition>,
    /// Where the verb is, and one argument of it.
    pub predicates: SmallVec<[(usize, Phrase); 2]>,
}

impl Parse {
    /// The first NOT that stands before a subject.
    pub fn leading_not(&self) -> Option<usize> {
        self.subjects.iter().find(|subject| subject.words.len() > 1).map(|s| s.words.start)
    }
}

/// How far into a sentence a scan is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Start,
    Prefix,
    PrefixAnd,
    PrefixNot,
    Subject,
    SubjectAnd,
    SubjectAndNot,
    SubjectNot,
    Infix,
    InfixArgument,
    InfixAnd,
    Verb,
    Argument,
    ArgumentAnd,
    /// NOTs after an argument. They lead nowhere, but the game only stops at the word after them.
    Dangling,
}

impl State {
    /// The state after a word of this class, if it fits. Any argument fits any verb here.
    pub fn after(self, class: Class) -> Option<Self> {
        use Class as C;
        use State as S;
        Some(match (self, class) {
            (S::Start | S::PrefixAnd, C::Prefix) => S::Prefix,
            (S::Prefix, C::And) => S::PrefixAnd,
            (S::Prefix, C::Not) => S::PrefixNot,
            (S::Start | S::Prefix | S::PrefixNot | S::SubjectAnd | S::SubjectAndNot, C::Noun) => {
                S::Subject
            }
            (S::Subject, C::And) => S::SubjectAnd,
            (S::Subject, C::Not) => S::SubjectNot,
            (S::SubjectAnd, C::Not) => S::SubjectAndNot,
            // The game takes BABA AND NOT ON ROCK, though not BABA AND ON ROCK.
            (S::Subject | S::SubjectNot | S::SubjectAndNot | S::InfixAnd, C::Infix) => S::Infix,
            (S::Infix | S::InfixAnd, _) if class.is_argument() => S::InfixArgument,
            (S::InfixArgument, C::And) => S::InfixAnd,
            (S::Subject | S::InfixArgument | S::ArgumentAnd, C::Verb) => S::Verb,
            (S::Verb | S::ArgumentAnd, _) if class.is_argument() => S::Argument,
            (S::Argument, C::And) => S::ArgumentAnd,
            (S::ArgumentAnd, C::Not) => S::Verb,
            (S::InfixArgument | S::Argument, C::Not) => S::Dangling,
            (_, C::Not) => self,
            _ => return None,
        })
    }
}

/// Whether no sentence can run from one of these neighbours into the other.
pub fn splits(left: Class, right: Class) -> bool {
    use Class::{Noun, Property, Verb};
    matches!((left, right), (Noun, Noun) | (Verb, Verb) | (Property, Property | Noun))
        || left == Class::Unknown
        || right == Class::Unknown
}

fn opens_sentence(class: Class) -> bool {
    matches!(class, Class::Noun | Class::Prefix | Class::Not)
}

/// Finds every sentence in an unbroken row of words.
pub fn parse_row(row: &[Word], lexicon: &Lexicon, emit: &mut dyn FnMut(Parse)) {
    let mut start = 0;
    for (earlier, piece) in row.chunk_by(|left, right| !splits(left.class, right.class)).enumerate()
    {
        let end = start + piece.len();
        parse_piece(&row[..end], start, lexicon, &mut |parse| {
            emit(Parse { restarts: earlier + parse.restarts, ..parse })
        });
        start = end;
    }
}

/// Finds every sentence in `row[from..]`, without splitting it first.
pub fn parse_piece(row: &[Word], from: usize, lexicon: &Lexicon, emit: &mut dyn FnMut(Parse)) {
    let Some(first) = (from..row.len()).find(|at| opens_sentence(row[*at].class)) else { return };
    if row.len() - first < 3 {
        return;
    }
    // A scan only ever asks for scans further on, so one pass visits each start once.
    let mut restarts = SmallVec::<[Option<usize>; 16]>::from_elem(None, row.len() - first + 1);
    restarts[0] = Some(0);
    for start in first..row.len() {
        let Some(so_far) = restarts[start - first] else { continue };
        let scan = scan(row, start, lexicon);
        let rescans = rescans(row, first, start, scan.misfit);
        for again in rescans.into_iter().chain([scan.wrong_argument]).flatten() {
            restarts[again - first].get_or_insert(so_far + 1);
        }
        if !scan.parse.predicates.is_empty() {
            emit(Parse { restarts: so_far, ..scan.parse });
        }
    }
}

struct Scan {
    parse: Parse,
    /// The first word that no sentence could go on with, or the row's length.
    misfit: usize,
    /// The first argument that its verb or condition does not take; the sentence ends before it.
    wrong_argument: Option<usize>,
}

fn scan(row: &[Word], start: usize, lexicon: &Lexicon) -> Scan {
    let mut scan = Scan { parse: Parse::default(), misfit: row.len(), wrong_argument: None };
    let (mut state, mut governor, mut nots) = (State::Start, start, 0);
    for (at, word) in row.iter().enumerate().skip(start) {
        let Some(next) = state.after(word.class) else {
            scan.misfit = at;
            break;
        };
        state = next;
        if word.class == Class::Not {
            nots += 1;
            continue;
        }
        let term = Term { name: word.name, negated: nots % 2 == 1 };
        let phrase = Phrase { term, words: at - std::mem::take(&mut nots)..at + 1 };
        let parse = &mut scan.parse;
        match state {
            _ if scan.wrong_argument.is_some() || word.class == Class::And => {}
            State::Subject => parse.subjects.push(phrase),
            State::Verb => governor = at,
            State::Prefix | State::Infix => {
                governor = at;
                parse.conditions.push(Condition { term, arguments: Vec::new() });
            }
            _ if !lexicon.takes(row[governor].name, word.name, word.class) => {
                scan.wrong_argument = Some(at);
            }
            State::Argument => {
                parse.words = start..at + 1;
                parse.predicates.push((governor, phrase));
            }
            _ => parse.conditions.last_mut().into_iter().for_each(|c| c.arguments.push(term)),
        }
    }
    scan
}

/// Where the game scans again after a scan from `start` stopped at `misfit`.
fn rescans(row: &[Word], first: usize, start: usize, misfit: usize) -> [Option<usize>; 2] {
    if misfit == start {
        return [Some(start + 1), None];
    }
    if misfit + 1 >= row.len() {
        return [None, None];
    }
    let class = |at: usize| row[at].class;
    let nots_before =
        |end: usize| (start..end).rev().take_while(|at| class(*at) == Class::Not).last();
    let governs = matches!(class(misfit), Class::Verb | Class::Infix);
    let after_noun = class(misfit - 1) == Class::Noun;

    // NOTs just before the misfit, perhaps with their noun, may open the next sentence.
    if let Some(nots) = nots_before(misfit - usize::from(after_noun))
        && nots != first
        && (start..misfit).any(|at| class(at) != Class::Not)
        && (after_noun || !governs)
    {
        let too = class(misfit) != Class::Prefix && opens_sentence(class(misfit + 1));
        return [Some(nots), too.then_some(misfit)];
    }
    if governs && after_noun {
        return [Some(misfit - 1), None];
    }
    if let Some(nots) = nots_before(misfit)
        && nots > start
        && class(nots - 1) == Class::Noun
        && !matches!(class(misfit), Class::Verb | Class::Property)
    {
        return [Some(nots - 1), None];
    }
    [Some(misfit), None]
}
