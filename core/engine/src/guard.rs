//! The conditions under which an effect holds, judged on a board in motion.

use babalint_model::cell::{Cell, Facing};
use babalint_model::grid::Convention;
use babalint_model::rules::conditions::{self, Surroundings};
use babalint_model::rules::{Condition, EffectId, Rulebook, Subject, Truth};
use babalint_model::words::{Lexicon, Name};

use super::Play;
use super::world::BodyId;

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Guard {
    conditions: Vec<Condition>,
    /// The guards of the rules that cancel the effect for some bodies.
    unless: Vec<Guard>,
}

impl Guard {
    /// Fails with a word that the turn cannot judge. If it uses up `room`, the guard is incomplete.
    pub fn compile(
        book: &Rulebook,
        id: EffectId,
        lexicon: &Lexicon,
        room: &mut usize,
    ) -> Result<Self, Name> {
        const JUDGED: [Name; 5] = [Name::ON, Name::NEAR, Name::NEXTTO, Name::FACING, Name::LONELY];
        let effect = &book.effects[id];
        if let Some(group) = effect.outside {
            return Err(group);
        }
        let conditions: Vec<Condition> = book.conditions(effect).cloned().collect();
        for Condition { term, arguments } in &conditions {
            if !JUDGED.contains(&term.name) || lexicon.has_unknown_effect(term.name) {
                return Err(term.name);
            }
            let is_broad = |name: &Name| *name == Name::ALL || name.is_group();
            arguments.iter().map(|it| it.name).find(is_broad).map_or(Ok(()), Err)?;
        }
        *room = room.saturating_sub(1 + conditions.len());
        let exceptions = book.exceptions(id, lexicon).take(*room);
        let standing = exceptions.filter(|other| book.effects[*other].cancelled_by.is_none());
        let unless = standing.map(|other| Self::compile(book, other, lexicon, room));
        Ok(Self { conditions, unless: unless.collect::<Result<_, _>>()? })
    }

    /// Whether every body passes.
    #[inline]
    pub fn is_open(&self) -> bool {
        self.conditions.is_empty() && self.unless.is_empty()
    }

    pub fn admits(&self, play: &Play, id: BodyId) -> bool {
        let holds = |condition: &Condition| {
            let truth = conditions::judge_nearby(play, play.subject(id), condition);
            play.spend(1 + condition.arguments.len());
            if truth == Some(Truth::Maybe) {
                play.unjudged.set(Some(condition.term.name));
            }
            (truth == Some(Truth::Yes)) != condition.term.negated
        };
        // Past its effort the move is given up, so the answer no longer matters.
        !play.is_spent()
            && self.conditions.iter().all(holds)
            && !self.unless.iter().any(|other| other.admits(play, id))
    }
}

impl Play {
    fn subject(&self, id: BodyId) -> Subject {
        let body = self.world.body(id);
        Subject {
            noun: self.kinds.tile(body.kind).noun(),
            cell: self.world.cell(body.spot),
            facing: body.way.facing(),
            id: Some(id as usize),
        }
    }
}

impl Surroundings for Play {
    fn cell(&self, column: i64, row: i64) -> Option<Cell> {
        self.start.cell(column, row)
    }

    fn for_each_at(&self, cell: Cell, visit: &mut dyn FnMut(Subject)) {
        let spot = self.world.spot(cell);
        if self.world.is_wall(spot) {
            visit(Subject { noun: Name::EDGE, cell, facing: Facing::Right, id: None });
        }
        self.world.at(spot).for_each(|id| visit(self.subject(id)));
    }

    // No guard has ALL or GROUP for an argument.
    fn nouns(&self) -> &[Name] {
        &[]
    }

    fn is_member(&self, _: Subject, _: Name) -> bool {
        false
    }

    fn convention(&self) -> &Convention {
        self.convention.for_rules_of(&self.start)
    }
}
