use babalint_engine::{Ending, Unknown, opening};
use babalint_model::rules::{Effect, Statement, Term};
use babalint_model::words::{Behaviour as B, Name};

use super::{Context, Lint, Runs, instant_win, self_destruct};
use crate::finding::Severity;

pub static LINT: Lint = Lint {
    name: "instant-loss",
    severity: Severity::Warning,
    summary: "The level is lost before the player does anything.",
    explanation: "\
Whichever the first move is, everything that is YOU is destroyed or converted by it, and waiting
brings nothing back. A rule such as LEVEL IS WEAK destroys the whole level, as the game does one that is too complex, such as one with
2,000 objects.",
    example: "\
BABA IS YOU AND DEFEAT
baba .  .   .   WIN",
    runs: Runs::IfUnderstood(check),
};

/// What can destroy the level when the level has it.
const FATAL: B = B::PLAYER
    .union(B::BONUS)
    .union(B::MELT)
    .union(B::OPEN)
    .union(B::SHUT)
    .union(B::WEAK)
    .union(B::SINK)
    .union(B::BOOM);

fn check(cx: &mut Context) {
    // One slip, such as X IS NOT X, gives one finding.
    let is_told = cx.findings.list.iter().any(|it| it.lint == self_destruct::LINT.name);
    // The Keke engine converts at load, so a player may be gone before the first move.
    let is_lost = |has_control| has_control || !instant_win::players(cx).is_empty();
    if is_told || Unknown::hidden_in(cx.level).is_some() {
        return;
    }
    let message = if opening::is_overcrowded(cx.analysis) && !cx.level.header.is_map {
        "the level has far more objects than the 1,999 that the game can play".to_owned()
    } else if cx.control_in_lost_level().is_some_and(is_lost) {
        let cause = match opening::ending_by_waiting(cx.analysis) {
            Some(Ending::Destroyed) => return report_destroyed(cx),
            Some(Ending::InfiniteLoop) => "the game destroys it as an infinite loop",
            Some(Ending::TooComplex) => "the game destroys it as too complex",
            _ => "after any first move, nothing is YOU",
        };
        format!("the level is lost at once: {cause}")
    } else {
        return;
    };
    let mark =
        instant_win::players(cx).first().map_or_else(|| cx.mark_level(), |id| cx.mark([*id]));
    cx.report(cx.unless_meant(LINT.finding(message, mark)));
}

/// Only a rule about LEVEL, or one that eats it, destroys a level.
fn report_destroyed(cx: &mut Context) {
    let book = &cx.analysis.book;
    let is_cause = |effect: &&Effect| {
        let Statement { subject, verb, object } = effect.statement;
        let word = if verb == Name::IS { object.name } else { verb };
        let destroys = word.behaviour().intersects(FATAL) || word == Name::EMPTY;
        subject.name == Name::LEVEL && (destroys && !object.negated || effect.removes_its_noun())
            || verb == Name::EAT && object == Term::plain(Name::LEVEL)
    };
    let mut rules: Vec<_> =
        book.standing().map(|it| it.1).filter(is_cause).map(Effect::rule).collect();
    rules.dedup();
    let finding = match rules[..] {
        [rule] => {
            let message =
                format!("the level is lost at once: {} destroys it", cx.analysis.show_rule(rule));
            LINT.finding(message, cx.mark_rule(rule))
        }
        _ => LINT.finding(
            "the level is lost at once: the rules about LEVEL destroy it",
            cx.mark_level(),
        ),
    };
    cx.report(cx.unless_meant(finding));
}
