use babalint_engine::{Hindrance, Outcome, Reachability, Unknown, opening};
use babalint_formats::baba::Key;
use babalint_model::Dialect;
use babalint_model::level::{Goal, Level, ObjectId};
use babalint_model::words::Name;

use super::{Context, Lint, Runs, no_you, unfinished_sentence, unwinnable};
use crate::finding::{Finding, Severity};

pub static LINT: Lint = Lint {
    name: "no-win",
    severity: Severity::Warning,
    summary: "No word on the board could ever win the level.",
    explanation: "\
A level may well start without a WIN rule, but it needs a word WIN that can serve. This is reported
when the word is missing, when it can never be part of a rule, and when no player can ever get to
what is WIN. The message says what is in the way. That is proved with no search, so a level without
this finding may still be [unwinnable](#unwinnable). Mark an overworld or a fragment with `kind: map`.

Where the word is there, this waits until other warnings and errors are mended, since one of them may
be the cause. After a search it is reported as `unwinnable`, and `allow: unwinnable` accepts both.

Outside the `keke` dialect END and DONE count too, as do letters that could spell one. So does a
BONUS or a transformation that may be reached, unless a `goal` line asks for something else.",
    example: "\
BABA IS YOU
baba .  flag",
    runs: Runs::IfUnderstood(check),
};

fn check(cx: &mut Context) {
    if cx.level.header.is_map || Unknown::hidden_in(cx.level).is_some() {
        return;
    }
    if !has_word_for_goal(cx.level) {
        let message = "the word WIN is nowhere on the board, so the level cannot be won";
        return cx.report(unless_a_map(cx, LINT.finding(message, cx.mark_level())));
    }
    if cx.is_plainly_winnable() || is_lost_at_once(cx) {
        return;
    }
    let is_possible = |known: &Reachability| hindrance(cx.level, known).is_none();
    let Some(reachability) = cx.reachability_unless(is_possible) else { return };
    let Some(hindrance) = hindrance(cx.level, reachability) else { return };
    let word = match hindrance {
        Hindrance::NoRule(word) | Hindrance::NoThing(word, _) | Hindrance::Apart(word, _) => word,
        Hindrance::NoPlayer => Name::YOU,
        Hindrance::NoTransformation => Name::LEVEL,
    };
    let message = format!("the level cannot be won: {}", reachability.explain(&hindrance));
    let mark = find_word(cx.level, word).map_or_else(|| cx.mark_level(), |id| cx.mark([id]));
    let finding = LINT.finding(message, mark);
    // What a search has proved is for `unwinnable` to report.
    let is_left_to_search = cx.search.is_some_and(|search| search.verdict.is_unwinnable())
        && cx.settings.severity(unwinnable::LINT.name, unwinnable::LINT.severity).is_some();
    if is_left_to_search || cx.accepts(&unwinnable::LINT) || is_explained(cx) {
        cx.spare_allowances(&finding);
    } else {
        cx.report(unless_a_map(cx, finding));
    }
}

fn has_word_for_goal(level: &Level) -> bool {
    // With the word LEVEL, the level can be left by turning it into something.
    let game = [Name::WIN, Name::END, Name::DONE, Name::BONUS, Name::LEVEL];
    // The `course` dialect has the other endings too, though not LEVEL.
    let endings = if level.dialect() == Dialect::Keke { &game[..1] } else { &game[..] };
    if level.objects().iter().any(|it| endings.contains(&it.tile.name)) {
        return true;
    }
    let letters = level.letters();
    endings.iter().any(|word| level.lexicon.thing(*word).chars().all(|it| letters.contains(&it)))
}

/// Then `no-you` or `instant-loss` says why, and with no player no word could ever be moved.
fn is_lost_at_once(cx: &Context) -> bool {
    cx.findings.list.iter().any(|it| it.lint == no_you::LINT.name)
        || opening::is_overcrowded(cx.analysis)
        || cx.control_in_lost_level().is_some()
}

/// Whether another finding tells of a slip that may be the cause, or `solution-fails` will tell
/// of its effect.
fn is_explained(cx: &Context) -> bool {
    let is_slip = |finding: &Finding| {
        let has_thing_for_word =
            finding.lint == unfinished_sentence::LINT.name && !finding.fixes.is_empty();
        finding.severity >= Severity::Warning || has_thing_for_word
    };
    cx.findings.list.iter().any(is_slip)
        || cx.stored_replay().is_some_and(|it| matches!(it.outcome, Outcome::NotWon(_)))
}

/// What keeps the player from the goal that the level seems to have. Nothing if any goal that would
/// solve it may be reached.
pub(super) fn hindrance(level: &Level, reachability: &Reachability) -> Option<Hindrance> {
    if let Some(goal) = level.header.goal {
        return reachability.hindrance(goal);
    }
    if Goal::ALL.into_iter().any(|goal| reachability.may_reach(goal)) {
        return None;
    }
    let has = |word| find_word(level, word).is_some();
    reachability.hindrance(if has(Name::BONUS) && !has(Name::WIN) {
        Goal::Bonus
    } else {
        Goal::Win
    })
}

/// The first tile of this word.
pub(super) fn find_word(level: &Level, word: Name) -> Option<ObjectId> {
    level.objects().iter().position(|it| it.tile.is_word && it.tile.name == word)
}

pub(super) fn unless_a_map(cx: &Context, finding: Finding) -> Finding {
    match cx.editor.set_header(Key::Kind, "map") {
        Some(edit) => finding
            .help("if this is a fragment or an overworld, add `kind: map`")
            .fix("Mark the level as a map", Some(vec![edit])),
        None => finding,
    }
}
