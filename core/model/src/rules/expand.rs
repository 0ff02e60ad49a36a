//! Spreads rules about many nouns (NOT X, ALL, MIMIC, GROUP) into one effect for each noun.

use rustc_hash::FxHashSet;
use smallvec::smallvec;

use super::{Effect, Loop, Rulebook, Statement, Term};
use crate::level::Level;
use crate::limits::{self, Limit};
use crate::words::{Class, Lexicon, Name};

/// The nouns that ALL stands for: those of the level's things and of its noun words.
pub fn ordinary_nouns(level: &Level) -> Vec<Name> {
    let tiles = level.objects().iter().map(|object| object.tile);
    let nouns = tiles.filter(|t| !t.is_edge() && level.class(*t).is_none_or(|c| c == Class::Noun));
    let names: FxHashSet<Name> =
        nouns.map(|tile| tile.name).chain(level.past_nouns.iter().copied()).collect();
    let mut names: Vec<Name> = names.into_iter().filter(|name| !name.is_special()).collect();
    names.sort();
    names
}

impl Effect {
    fn for_noun(&self, noun: Name) -> Self {
        Self {
            statement: Statement { subject: Term::plain(noun), ..self.statement },
            ..self.clone()
        }
    }

    fn with_object(&self, noun: Name) -> Self {
        let object = Term { name: noun, ..self.statement.object };
        Self { statement: Statement { object, ..self.statement }, ..self.clone() }
    }

    /// This effect as `link`, a membership or a MIMIC, hands it to its own noun.
    fn through(&self, link: &Self) -> Self {
        let mut effect = self.for_noun(link.noun());
        effect.rules.extend_from_slice(&link.rules);
        effect.is_conditional |= link.is_conditional;
        effect
    }

    fn joins_group(&self) -> bool {
        self.statement.verb == Name::IS && self.statement.object.name.is_group()
    }
}

impl Rulebook {
    pub(super) fn expand(
        &mut self,
        lexicon: &Lexicon,
        nouns: impl FnOnce() -> Vec<Name>,
    ) -> Result<(), Limit> {
        self.effects.reserve(self.rules.len());
        for (id, rule) in self.rules.iter().enumerate() {
            self.effects.push(Effect {
                statement: rule.statement,
                rules: smallvec![id],
                is_conditional: !self.conditions_of(id).is_empty(),
                is_unlisted: false,
                outside: None,
                cancelled_by: None,
            });
        }
        let is_broad = |name: Name| name == Name::ALL || name.is_group();
        let needs_nouns = self.sentences.iter().any(|s| s.words.iter().any(|name| is_broad(*name)))
            || self.rules.iter().any(|rule| rule.statement.subject.negated);
        if needs_nouns {
            self.nouns = nouns();
            // Letters can spell a noun that has no tile.
            let spelled = self.sentences.iter().flat_map(|sentence| sentence.words.iter().copied());
            self.nouns
                .extend(spelled.filter(|it| lexicon.class(*it) == Class::Noun && !it.is_special()));
            self.nouns.sort();
            self.nouns.dedup();
            self.expand_not_and_all()?;
        }
        if self.rules.iter().any(|rule| rule.statement.verb == Name::MIMIC) {
            self.expand_mimic()?;
        }
        if needs_nouns { self.expand_groups() } else { Ok(()) }
    }

    fn add(&mut self, effect: Effect) -> Result<(), Limit> {
        const BASE_RULES: usize = 3;
        self.effects.push(effect);
        if self.effects.len() > limits::RULES + BASE_RULES { Err(Limit::Rules) } else { Ok(()) }
    }

    fn expand_not_and_all(&mut self) -> Result<(), Limit> {
        let nouns = self.nouns.clone();
        let mut effects = std::mem::take(&mut self.effects);
        // What ALL adds comes after the rules that name their nouns.
        effects.sort_by_key(|effect| effect.noun() == Name::ALL);
        for mut effect in effects {
            let Statement { subject, verb, object } = effect.statement;
            effect.is_unlisted = subject.negated && effect.joins_group() && !object.negated;
            let for_nouns = match (subject.name, subject.negated) {
                (name, _) if name.is_group() => vec![effect],
                (Name::ALL, true) => [Name::TEXT, Name::EMPTY].map(|n| effect.for_noun(n)).into(),
                (Name::ALL, false) | (_, true) => {
                    let others = nouns.iter().filter(|noun| **noun != subject.name);
                    others.map(|noun| effect.for_noun(*noun)).collect()
                }
                _ => vec![effect],
            };
            for effect in for_nouns {
                if object == Term::plain(Name::ALL) && !matches!(verb, Name::IS | Name::WRITE) {
                    // The game comes to each pair of ALL HAS ALL twice, once from either side.
                    let times = if subject == Term::plain(Name::ALL) { 2 } else { 1 };
                    nouns
                        .repeat(times)
                        .iter()
                        .try_for_each(|noun| self.add(effect.with_object(*noun)))?;
                }
                self.add(effect)?;
            }
        }
        Ok(())
    }

    fn expand_mimic(&mut self) -> Result<(), Limit> {
        let (mimics, models): (Vec<_>, Vec<_>) =
            self.effects.iter().partition(|effect| effect.statement.verb == Name::MIMIC);
        let blocked = negations(mimics.iter().copied());
        let nouns_with_rules: FxHashSet<Term> =
            models.iter().map(|m| m.statement.subject).collect();
        let (mut copies, unseen) = (Vec::new(), self.copies_for_all(&models));
        for mimic in mimics {
            let model = mimic.statement.object;
            if model.negated
                || blocked.contains(&mimic.statement)
                || !nouns_with_rules.contains(&model)
            {
                continue;
            }
            for effect in models.iter().filter(|effect| effect.statement.subject == model) {
                copies.push(effect.through(mimic));
                if copies.len() + unseen > limits::MIMICKED_RULES {
                    return Err(Limit::MimickedRules);
                }
            }
        }
        copies.into_iter().try_for_each(|copy| self.add(copy))
    }

    /// The game also copies rules to and from ALL itself. They do nothing, but count to its limit.
    fn copies_for_all(&self, models: &[&Effect]) -> usize {
        let (all, stated) = (Term::plain(Name::ALL), self.rules.iter().map(|rule| rule.statement));
        let of_all =
            stated.clone().filter(|it| it.subject == all && it.verb != Name::MIMIC).count();
        let of = |noun: Name| models.iter().filter(|it| it.noun() == noun).count();
        let copies = |mimic: Statement| match (mimic.subject == all, mimic.object == all) {
            (true, true) => self.nouns.iter().map(|it| of(*it) + of_all).sum::<usize>() + of_all,
            (true, false) => of(mimic.object.name),
            (false, true) => of_all,
            (false, false) => 0,
        };
        stated.filter(|it| it.verb == Name::MIMIC && !it.object.negated).map(copies).sum()
    }

    fn expand_groups(&mut self) -> Result<(), Limit> {
        let of_groups: Vec<Effect> = self.effects.extract_if(.., |e| e.noun().is_group()).collect();
        let (joining, others): (Vec<_>, Vec<_>) = of_groups.iter().partition(|effect| {
            effect.joins_group() && effect.statement.object != Term::plain(effect.noun())
        });
        let words = self.sentences.iter().flat_map(|sentence| sentence.words.iter().copied());
        let mut groups: Vec<Name> = words.filter(|name| name.is_group()).collect();
        groups.sort();
        groups.dedup();
        self.pass_on_membership(&groups, &joining)?;
        let members: Vec<_> = groups.iter().map(|group| (*group, self.members(*group))).collect();
        for (group, members) in &members {
            let mut nouns: Vec<_> = members.iter().map(Effect::noun).collect();
            nouns.sort();
            nouns.dedup();
            self.group_members.push((*group, nouns));
        }
        let members = |group: Name| match members.binary_search_by_key(&group, |it| it.0) {
            Ok(at) => &members[at].1[..],
            Err(_) => &[],
        };

        // X HAS GROUP stays, and gains a rule for each member.
        for id in 0..self.effects.len() {
            let effect = self.effects[id].clone();
            if !matches!(effect.statement.verb, Name::IS | Name::WRITE | Name::MIMIC) {
                for member in members(effect.statement.object.name) {
                    self.add(effect.with_object(member.noun()))?;
                }
            }
        }
        for effect in others {
            let Statement { verb, object, .. } = effect.statement;
            for given in self.hand_out(effect, members(effect.noun())) {
                if object.name.is_group() && verb != Name::WRITE {
                    for member in members(object.name) {
                        self.add(given.with_object(member.noun()))?;
                    }
                } else {
                    self.add(given)?;
                }
            }
        }
        Ok(())
    }

    /// Applies GROUP IS GROUP2, NOT GROUP IS GROUP2 and GROUP IS NOT GROUP2.
    fn pass_on_membership(&mut self, groups: &[Name], joining: &[&Effect]) -> Result<(), Limit> {
        let mut given = FxHashSet::default();
        // Each round passes membership on by one more group, until none has anything new to give.
        loop {
            let before = given.len();
            let members: Vec<_> = groups.iter().map(|it| (*it, self.members(*it))).collect();
            for (group, members) in &members {
                for effect in joining.iter().filter(|effect| effect.noun() == *group) {
                    if effect.statement == Statement::is(*group, Term::not(*group)) {
                        let crashing = self.hand_out(effect, members);
                        self.crashes.extend(
                            crashing
                                .into_iter()
                                .filter(|it| given.insert((effect.rule(), it.noun()))),
                        );
                        if !members.is_empty() && !effect.is_conditional {
                            self.endless.get_or_insert(Loop::Group(effect.rule()));
                        }
                        continue;
                    }
                    for passed in self.hand_out(effect, members) {
                        if given.insert((effect.rule(), passed.noun())) {
                            let is_unlisted = !passed.statement.object.negated;
                            self.add(Effect { is_unlisted, ..passed })?;
                        }
                    }
                }
            }
            if given.len() == before {
                return Ok(());
            }
        }
    }

    /// A rule about GROUP or NOT GROUP, for each noun that it means.
    fn hand_out(&self, effect: &Effect, members: &[Effect]) -> Vec<Effect> {
        if !effect.statement.subject.negated {
            return members.iter().map(|member| effect.through(member)).collect();
        }
        let nouns_of = |conditional: bool| -> FxHashSet<Name> {
            members.iter().filter(|it| it.is_conditional == conditional).map(Effect::noun).collect()
        };
        let (certain, possible) = (nouns_of(false), nouns_of(true));
        let outsider = |noun: &Name| {
            let outside = possible.contains(noun).then_some(effect.noun());
            Effect {
                outside,
                is_conditional: effect.is_conditional || outside.is_some(),
                ..effect.for_noun(*noun)
            }
        };
        self.nouns.iter().filter(|noun| !certain.contains(noun)).map(outsider).collect()
    }

    /// The X IS GROUP effects that no X IS NOT GROUP takes back.
    fn members(&self, group: Name) -> Vec<Effect> {
        let joining = || self.effects.iter().filter(|effect| effect.joins_group());
        let left = negations(joining());
        let joins =
            |e: &&Effect| e.statement.object == Term::plain(group) && !left.contains(&e.statement);
        joining().filter(joins).cloned().collect()
    }
}

/// The statements that these effects deny without condition.
fn negations<'a>(effects: impl Iterator<Item = &'a Effect>) -> FxHashSet<Statement> {
    effects
        .filter(|effect| effect.statement.object.negated && !effect.is_conditional)
        .map(|e| Statement { object: Term::plain(e.statement.object.name), ..e.statement })
        .collect()
}
