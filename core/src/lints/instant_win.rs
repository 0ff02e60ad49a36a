use babalint_engine::opening;
use babalint_model::level::ObjectId;
use babalint_model::rules::{Judge, Term, Truth};
use babalint_model::words::Name;

use super::{Context, Lint, Runs};
use crate::finding::Severity;

pub static LINT: Lint = Lint {
    name: "instant-win",
    severity: Severity::Warning,
    summary: "The level is won before the player does anything.",
    explanation: "\
Something that is YOU is also WIN, or starts in a cell with something that is, or what moves and
converts by itself wins on the first move.",
    example: "\
BABA IS YOU AND WIN
baba .  .   .   .",
    runs: Runs::IfUnderstood(check),
};

fn check(cx: &mut Context) {
    let judge = cx.analysis.judge();
    let on_win = yous(cx, &judge).find(|you| meets(&judge, *you, Name::WIN));
    if on_win.is_none() && !acts_by_itself(cx)
        || !opening::is_won_by_waiting(cx.analysis).unwrap_or(on_win.is_some())
    {
        return;
    }
    let (why, mark) = match on_win {
        Some(you) => {
            (format!("this {} is YOU, and starts on WIN", cx.analysis.label(you)), cx.mark([you]))
        }
        None => ("waiting for one move is enough".to_owned(), cx.mark_level()),
    };
    cx.report_unless_meant(LINT.finding(format!("the level is won at once: {why}"), mark));
}

/// Whether a rule moves or converts something. Otherwise a wait changes too little to need a turn.
pub(super) fn acts_by_itself(cx: &Context) -> bool {
    cx.analysis.book.standing().any(|(_, it)| {
        it.statement.object == Term::plain(Name::MOVE)
            || it.converts(&cx.level.lexicon)
            || it.removes_its_noun()
    })
}

/// The objects that are certainly YOU.
pub(super) fn yous<'a>(cx: &'a Context, judge: &'a Judge) -> impl Iterator<Item = ObjectId> + 'a {
    (0..cx.level.objects().len())
        .filter(|id| judge.has(judge.subject(*id), Name::YOU) == Truth::Yes)
}

/// Whether the object, or one that floats as it does in its cell, certainly has the property.
pub(super) fn meets(judge: &Judge, id: ObjectId, property: Name) -> bool {
    let me = judge.subject(id);
    judge.subjects_at(me.cell).any(|other| {
        judge.has(other, property) == Truth::Yes
            && judge.has(other, Name::FLOAT) == judge.has(me, Name::FLOAT)
    })
}
