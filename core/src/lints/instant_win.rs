use babalint_engine::opening;
use babalint_model::level::ObjectId;
use babalint_model::rules::Truth;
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
    if !opening::is_won_by_waiting(cx.analysis) {
        return;
    }
    let on_win = cx.analysis.judge(|view, judge| {
        let is_win = |it| judge.has(it, Name::WIN) == Truth::Yes;
        players(cx)
            .into_iter()
            .find(|id| view.subjects_at(cx.level.objects()[*id].cell).any(is_win))
    });
    let (why, mark) = match on_win {
        Some(you) => {
            (format!("this {} is YOU, and starts on WIN", cx.analysis.label(you)), cx.mark([you]))
        }
        None => ("waiting for one move is enough".to_owned(), cx.mark_level()),
    };
    cx.report(cx.unless_meant(LINT.finding(format!("the level is won at once: {why}"), mark)));
}

/// The objects that are certainly YOU or YOU2.
pub(super) fn players(cx: &Context) -> Vec<ObjectId> {
    cx.analysis.judge(|view, judge| {
        let is = |id, player| judge.has(view.subject(id), player) == Truth::Yes;
        (0..cx.level.objects().len())
            .filter(|id| is(*id, Name::YOU) || is(*id, Name::YOU2))
            .collect()
    })
}
