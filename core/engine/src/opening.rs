//! What becomes of a level before the player has had a say. Where the engine cannot tell, or
//! chance or the map around the level plays a part, each answer is false.

use babalint_model::Dialect;
use babalint_model::analysis::Analysis;
use babalint_model::level::{Goal, Object};
use babalint_model::moves::Move;
use babalint_model::rules::Effect;
use babalint_model::words::{Behaviour, Name};
use smallvec::SmallVec;

use crate::game::MOST_OBJECTS;
use crate::{Ending, Engine, MoveReport};

/// How many moves, and how much effort, to spend on waiting for control to come.
const PATIENCE: usize = 200;
const EFFORT: usize = 1_000_000;

/// Makes a move, unless its result is unknown or rests on chance or the map.
fn certain_move(engine: &mut dyn Engine, key: Move) -> Option<MoveReport> {
    engine.step(key, None).ok().filter(|report| !report.has_drawn && !report.has_looked_at_map)
}

/// Whether the level has so many more objects than the game allows that it is not worth playing.
pub fn is_overcrowded(analysis: &Analysis) -> bool {
    let level = &analysis.level;
    level.objects().len() > 2 * MOST_OBJECTS
        && level.dialect() != Dialect::Keke
        && level.objects().iter().filter(|it| !it.tile.is_edge()).count() > 2 * MOST_OBJECTS
        && crate::world::admit(analysis).is_ok()
}

/// An engine, if the level needs one.
fn start(analysis: &Analysis) -> Option<Box<dyn Engine>> {
    if is_overcrowded(analysis) || is_plainly_playable(analysis) {
        return None;
    }
    crate::start(analysis, 0).ok()
}

/// Whether the first move wins, even if it is a wait.
pub fn is_won_by_waiting(analysis: &Analysis) -> bool {
    let first = start(analysis).and_then(|mut engine| certain_move(&mut *engine, Move::Wait));
    first.is_some_and(|report| report.reaches(analysis.level.header.goal.unwrap_or(Goal::Win)))
}

/// How the level ends on a first move that is a wait, if it does.
pub fn ending_by_waiting(analysis: &Analysis) -> Option<Ending> {
    certain_move(&mut *start(analysis)?, Move::Wait)?.ending
}

/// If after any first move the player never has control: whether they have it at the start.
pub fn control_in_lost_level(analysis: &Analysis) -> Option<bool> {
    let mut engine = start(analysis)?;
    let start = engine.world().checkpoint();
    // With no `goal` line, a BONUS may well be the point.
    let goals = match &analysis.level.header.goal {
        Some(goal) => std::slice::from_ref(goal),
        None => &Goal::ALL,
    };
    let has_control = engine.has(Behaviour::PLAYER);
    let is_lost = engine.keys().iter().rev().all(|key| {
        let is_lost = is_lost_after(&mut *engine, *key, goals) == Some(true);
        engine.undo(start);
        is_lost
    });
    if is_lost { Some(has_control) } else { None }
}

/// Whether a wait is sure to leave the player in control and to win nothing, so that most levels
/// need no engine: every rule only acts between objects that share a cell, and what is YOU is alone.
///
/// Without it, `check` runs three quarters more instructions on 33×18 levels of plain rules.
fn is_plainly_playable(analysis: &Analysis) -> bool {
    use Behaviour as B;
    const BY_CONTACT: B = B::SOLID
        .union(B::YOU)
        .union(B::WIN)
        .union(B::DEFEAT)
        .union(B::KILL)
        .union(B::SINK)
        .union(B::HOT)
        .union(B::MELT)
        .union(B::OPEN)
        .union(B::SHUT)
        .union(B::FLOAT)
        .union(B::WEAK)
        .union(B::HAS);
    let (level, book) = (&analysis.level, &analysis.book);
    let effects = || {
        book.standing()
            .map(|(_, it)| it)
            .filter(|it| book.sentence_of(it.rule()).is_some() || it.rules.len() > 1)
    };
    let behaviour = |it: &Effect| {
        if it.statement.verb == Name::IS {
            it.statement.object.name.behaviour()
        } else {
            it.statement.verb.behaviour()
        }
    };
    let of_noun = |noun| {
        effects()
            .filter(|it| it.noun() == noun && !it.statement.object.negated)
            .fold(B::empty(), |all, it| all | behaviour(it))
    };
    let is_plain = |it: &Effect| {
        let acts_alone = [B::HOT | B::MELT, B::OPEN | B::SHUT]
            .into_iter()
            .any(|pair| of_noun(it.noun()).contains(pair));
        !it.is_conditional
            && !it.noun().is_special()
            && BY_CONTACT.contains(behaviour(it))
            && !it.converts(&level.lexicon)
            && !it.removes_its_noun()
            && !acts_alone
    };
    if book.effects.len() > 64
        || level.objects().len() >= MOST_OBJECTS && level.dialect() != Dialect::Keke
        || !effects().all(is_plain)
    {
        return false;
    }
    let players = effects().filter(|it| behaviour(it) == B::YOU && !it.statement.object.negated);
    let players: SmallVec<[Name; 2]> = players.map(Effect::noun).collect();
    let is_in_play = |it: &&Object| it.tile.is_word || players.contains(&it.tile.name);
    let mut in_play = level.objects().iter().filter(is_in_play);
    players.iter().all(|noun| !of_noun(*noun).intersects(B::WIN | B::DEFEAT | B::KILL | B::SINK))
        && in_play.clone().any(|it| !it.tile.is_word)
        && in_play.all(|it| level.ids_at(it.cell).len() == 1)
}

/// Makes a move, and then waits until a board comes round again.
fn is_lost_after(engine: &mut dyn Engine, mut key: Move, goals: &[Goal]) -> Option<bool> {
    let (mut seen, mut effort) = (Vec::new(), 0);
    while seen.len() < PATIENCE && effort < EFFORT {
        let report = certain_move(engine, key)?;
        if report.reached(goals).is_some() {
            return Some(false);
        }
        if let Some(ending) = report.ending {
            return Some(ending != Ending::Transformed);
        }
        // A cursor gives the player a say, and with IDLE about so does a key that moves nothing.
        if engine.has(Behaviour::PLAYER | Behaviour::UNKNOWN)
            || engine.world().kinds.has_any(&[Name::IDLE])
        {
            return Some(false);
        }
        let mut board = Vec::new();
        engine.save(&mut board);
        if seen.contains(&board) {
            return Some(true);
        }
        seen.push(board);
        (key, effort) = (Move::Wait, effort + report.effort);
    }
    None
}
