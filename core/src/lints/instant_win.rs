use super::{Context, Lint, Runs};
use crate::finding::{Finding, Severity};
use crate::level::ObjectId;
use crate::rules::{Judge, Truth};
use crate::words::Name;

pub static LINT: Lint = Lint {
    name: "instant-win",
    severity: Severity::Warning,
    summary: "The level is won before the player does anything.",
    explanation: "\
Something that is YOU is also WIN, or starts in a cell with something that is.",
    example: "\
BABA IS YOU AND WIN
baba .  .   .   .",
    runs: Runs::IfUnderstood(check),
};

fn check(cx: &mut Context) {
    let judge = cx.analysis.judge();
    let winner = yous(cx, &judge).find(|you| meets(&judge, *you, Name::WIN));
    if let Some(you) = winner {
        let message = format!("the level is won at once: this {} is YOU, and starts on WIN", cx.analysis.label(you));
        cx.report_unless_meant(Finding::new(&LINT, message, cx.mark([you])));
    }
}

/// The objects that are certainly YOU.
pub(super) fn yous<'a>(cx: &'a Context, judge: &'a Judge) -> impl Iterator<Item = ObjectId> + 'a {
    (0..cx.level.objects().len()).filter(|id| judge.has(judge.piece(*id), Name::YOU) == Truth::Yes)
}

/// Whether the object, or one that floats as it does in its cell, certainly has the property.
pub(super) fn meets(judge: &Judge, id: ObjectId, property: Name) -> bool {
    let me = judge.piece(id);
    judge.pieces_at(me.cell).any(|other| {
        judge.has(other, property) == Truth::Yes && judge.has(other, Name::FLOAT) == judge.has(me, Name::FLOAT)
    })
}
