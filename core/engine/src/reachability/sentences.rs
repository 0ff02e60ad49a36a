//! Which sentences stand for ever, and which may be formed.
//!
//! Runs of fixed words go through the one sentence reader. Everywhere else the grammar's own states
//! are followed over sets of cells, as if any word could be in any of its cells at the same time.

use babalint_model::cell::{Axis, Facing};
use babalint_model::limits::Limit;
use babalint_model::rules::grammar::State;
use babalint_model::rules::{Rule, SentenceReader, Spelled, Statement, Term};
use babalint_model::words::{Class, Name};

use super::Reachability;
use super::cells::CellSet;
use super::objects::Word;
use super::tokens::Token;
use crate::{Board, CellIndex, Noun};

/// A rule that may come to be spelled, whatever its conditions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Candidate {
    pub statement: Statement,
    /// Whether it may be spelled with no condition, and whether with one.
    pub may_be_plain: bool,
    pub may_be_conditional: bool,
}

/// What a board may come to spell.
pub(super) struct Sentences {
    /// The base rules, and those that are spelled for ever.
    pub lasting: Spelled,
    pub candidates: Vec<Candidate>,
}

/// What may stand along one axis, outside the runs of fixed words that nothing can join.
struct Lines {
    forward: Facing,
    tokens: Vec<Token>,
    /// The cells that may hold a word.
    occupied: CellSet,
}

impl Reachability {
    pub(super) fn sentences(&self, board: &Board) -> Result<Sentences, Limit> {
        let mut reader = SentenceReader::new(&self.lexicon);
        let mut candidates = Vec::new();
        let mut doubts = Vec::new();
        for axis in Axis::BOTH {
            let runs = self.fixed_runs(axis);
            let mut shielded = self.none();
            for run in &runs {
                for (place, at) in run.cells.iter().enumerate() {
                    for kind in board.at(*at).map(|id| board.object(id).kind) {
                        if kind.is_word() {
                            reader.push(place, *at as usize, self.kinds.tile(kind));
                        }
                    }
                    if run.is_shielded {
                        shielded.insert(*at);
                    }
                }
                reader.end_run(axis)?;
            }
            let lines = self.lines(&self.words, axis, &runs);
            lines.add_candidates(self, &mut candidates);
            let modifiers = lines.following(&[Class::Not, Class::Prefix, Class::Infix]);
            doubts.push([modifiers - &shielded, lines.following(&[Class::Verb]) - &shielded]);
        }

        let mut lasting = reader.finish();
        let Spelled { sentences, rules } = &mut lasting;
        let is_lasting = |rule: &Rule| {
            let Some(sentence) = rule.sentence.map(|id| &sentences[id]) else { return true };
            let [after_modifier, after_verb] = &doubts[sentence.axis as usize];
            let verb = rules[sentence.rules.start].parts[1].start;
            let cell = |tile: u16| sentence.tiles[usize::from(tile)] as CellIndex;
            // A verb further up the run can take each subject but the last as its argument.
            let is_last_subject = rule.parts[0].end == verb;
            !after_modifier.contains(cell(verb))
                && (is_last_subject || !after_verb.contains(cell(0)))
        };
        lasting.rules = rules.iter().filter(|rule| is_lasting(rule)).cloned().collect();
        Ok(Sentences { lasting, candidates })
    }

    /// The rules that may come to be spelled if these are the words.
    pub(super) fn candidates_with(&self, words: &[Word]) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        for axis in Axis::BOTH {
            let lines = self.lines(words, axis, &self.fixed_runs(axis));
            lines.add_candidates(self, &mut candidates);
        }
        candidates
    }

    /// The cells into which a word may come that is not there now.
    pub(super) fn cells_open_to_words(&self) -> CellSet {
        let mut cells = self.find(Noun::TEXT).map_or(self.none(), |words| words.arrivals.clone());
        for things in self.objects.iter().filter(|it| self.reads_as_word(it.noun)) {
            cells |= &things.cells;
        }
        cells
    }

    fn fixed_runs(&self, axis: Axis) -> Vec<Run> {
        let board = &self.geometry;
        let Some(words) = self.find(Noun::TEXT) else { return Vec::new() };
        let (forward, open) = (axis.forward(), self.cells_open_to_words());
        let may_hold_word = |at| words.cells.contains(at) || open.contains(at);
        let mut runs = Vec::new();
        for start in (&words.fixed - &words.fixed.ahead(forward)).iter() {
            let (mut cells, mut next) = (Vec::new(), start);
            while words.fixed.contains(next) {
                cells.push(next);
                next = board.ahead(next, forward);
            }
            if cells.len() >= 3 {
                let is_shielded = !may_hold_word(board.ahead(start, forward.opposite()))
                    && !cells.iter().any(|at| open.contains(*at));
                let is_closed = is_shielded && !may_hold_word(next);
                // More letters can change how the last ones are read.
                let has_letters = self.words.iter().any(|word| {
                    self.kinds.class(word.name.word()) == Class::Letter
                        && cells.iter().any(|at| word.cells.contains(*at))
                });
                runs.push(Run {
                    cells,
                    is_shielded: is_closed || is_shielded && !has_letters,
                    is_closed,
                });
            }
        }
        runs
    }

    fn lines(&self, words: &[Word], axis: Axis, runs: &[Run]) -> Lines {
        let mut closed = self.none();
        runs.iter()
            .filter(|run| run.is_closed)
            .flat_map(|run| &run.cells)
            .for_each(|at| closed.insert(*at));
        let (forward, open) = (axis.forward(), &self.on_board - &closed);
        let mut occupied = self.cells_open_to_words();
        words.iter().for_each(|word| occupied |= &word.cells);
        Lines { forward, tokens: self.tokens(words, &open, forward), occupied: occupied & &open }
    }
}

/// Three or more fixed words in a line.
struct Run {
    cells: Vec<CellIndex>,
    /// No word can come before it or onto it. Words after it only ever add rules.
    is_shielded: bool,
    /// Nor can one come after it, so it always reads as it does now.
    is_closed: bool,
}

impl Lines {
    fn of_class(&self, class: Class) -> impl Iterator<Item = &Token> {
        self.tokens.iter().filter(move |token| token.class == class)
    }

    /// The cells that may follow a word of one of these classes in one run.
    fn following(&self, classes: &[Class]) -> CellSet {
        let mut cells = self.occupied.cleared();
        for token in self.tokens.iter().filter(|token| classes.contains(&token.class)) {
            cells |= &token.starts.ahead(self.forward);
        }
        (cells & &self.occupied).along(self.forward, &self.occupied)
    }

    fn add_candidates(&self, reachability: &Reachability, candidates: &mut Vec<Candidate>) {
        let grammar = Grammar::new(self);
        let after_condition = self.following(&[Class::Prefix, Class::Infix]);
        let mut after_not = self.occupied.cleared();
        self.of_class(Class::Not)
            .for_each(|not| after_not |= &not.after(&not.starts, self.forward));
        let arguments = self.arguments(&grammar, reachability);
        let has_infix = self.of_class(Class::Infix).next().is_some();
        for noun in self.of_class(Class::Noun) {
            for negated in [false, true] {
                let starts = if negated { &after_not } else { &noun.starts };
                let after_subject = noun.after(starts, self.forward);
                if after_subject.is_empty() || negated && !reachability.lexicon.negates_subjects() {
                    continue;
                }
                let plain = grammar.verb_places(&after_subject, false, reachability);
                let any = match has_infix {
                    true => grammar.verb_places(&after_subject, true, reachability),
                    false => plain.clone(),
                };
                let subject = Term { name: noun.name.unwrap_or(Name::UNREAD), negated };
                for argument in arguments.iter().filter(|it| it.verbs.intersects(&any)) {
                    if argument.object.name == subject.name
                        && !noun.is_plentiful
                        && !argument.is_plentiful
                    {
                        continue;
                    }
                    candidates.push(Candidate {
                        statement: Statement {
                            subject,
                            verb: argument.verb,
                            object: argument.object,
                        },
                        may_be_plain: argument.verbs.intersects(&plain),
                        may_be_conditional: (&argument.verbs & &any).intersects(&after_condition),
                    });
                }
                reachability.work.add(arguments.len() * any.cost() / 4);
            }
        }
    }

    /// Each verb with each argument that it may have.
    fn arguments(&self, grammar: &Grammar, reachability: &Reachability) -> Vec<Argument> {
        let mut arguments = Vec::new();
        for verb in self.of_class(Class::Verb) {
            let Some(verb_name) = verb.name else { continue };
            for token in self.tokens.iter().filter(|token| token.class.is_argument()) {
                let name = token.name.unwrap_or(Name::UNREAD);
                if !reachability.lexicon.takes(verb_name, name, token.class) {
                    continue;
                }
                for (negated, starts) in [false, true].into_iter().zip(grammar.phrases(token)) {
                    let verbs = verb.before(&grammar.list_starts(starts), self.forward);
                    if !verbs.is_empty() {
                        let (object, is_plentiful) = (Term { name, negated }, token.is_plentiful);
                        arguments.push(Argument { verb: verb_name, object, verbs, is_plentiful });
                    }
                }
                reachability.work.add(4 * verb.starts.cost());
            }
        }
        arguments
    }
}

/// A verb and one argument of it, with where the verb may then start.
struct Argument {
    verb: Name,
    object: Term,
    verbs: CellSet,
    is_plentiful: bool,
}

/// Where each class of word may stand.
struct Grammar {
    forward: Facing,
    /// One token for each class and length.
    classes: Vec<Token>,
}

impl Grammar {
    fn new(lines: &Lines) -> Self {
        let mut classes: Vec<Token> = Vec::new();
        for token in &lines.tokens {
            match classes.iter_mut().find(|it| (it.class, it.length) == (token.class, token.length))
            {
                Some(known) => known.starts |= &token.starts,
                None => classes.push(Token { starts: token.starts.clone(), ..*token }),
            }
        }
        Self { forward: lines.forward, classes }
    }

    /// Where a word of one of these classes may start, if it ends just before one of these cells.
    fn before(&self, ends: &CellSet, is_wanted: impl Fn(Class) -> bool) -> CellSet {
        let mut starts = ends.cleared();
        for token in self.classes.iter().filter(|token| is_wanted(token.class)) {
            starts |= &token.before(ends, self.forward);
        }
        starts
    }

    /// Where a word may start with an even number of NOTs before it, and where with an odd number.
    fn phrases(&self, token: &Token) -> [CellSet; 2] {
        let is_not = |class| class == Class::Not;
        let (mut even, mut odd) = (token.starts.clone(), token.starts.cleared());
        while odd.grow(&self.before(&even, is_not)) && even.grow(&self.before(&odd, is_not)) {}
        [even, odd]
    }

    /// Where a verb's arguments may start, if one of them starts in one of these cells.
    fn list_starts(&self, mut starts: CellSet) -> CellSet {
        let mut newest = starts.clone();
        loop {
            let ands = self.before(&newest, |class| class == Class::And);
            if ands.is_empty() {
                return starts;
            }
            newest = self.before(&ands, Class::is_argument);
            while newest.grow(&self.before(&newest, |class| class == Class::Not)) {}
            newest -= &starts;
            starts |= &newest;
        }
    }

    /// Where a verb of a subject may start, if the subject ends just before one of these cells.
    fn verb_places(
        &self,
        after_subject: &CellSet,
        allows_infix: bool,
        reachability: &Reachability,
    ) -> CellSet {
        let mut seen = vec![(State::Subject, after_subject.clone())];
        let mut pending = seen.clone();
        while let Some((state, cells)) = pending.pop() {
            for token in self.classes.iter().filter(|it| allows_infix || it.class != Class::Infix) {
                let Some(next) = state.after(token.class) else { continue };
                let mut after = token.after(&cells, self.forward);
                match seen.iter_mut().find(|(known, _)| *known == next) {
                    Some((_, known)) => {
                        after -= known;
                        *known |= &after;
                    }
                    None => seen.push((next, after.clone())),
                }
                if after.is_empty() {
                    continue;
                }
                match pending.iter_mut().find(|(known, _)| *known == next) {
                    Some((_, waiting)) => *waiting |= &after,
                    None => pending.push((next, after)),
                }
            }
            reachability.work.add(cells.cost());
        }
        seen.retain(|(state, _)| state.after(Class::Verb) == Some(State::Verb));
        seen.into_iter().fold(after_subject.cleared(), |all, (_, cells)| all | &cells)
    }
}
