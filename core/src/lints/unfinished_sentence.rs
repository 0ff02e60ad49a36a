use super::{Context, Lint, Runs};
use super::strays::{Fragment, Run, Strays};
use crate::cell::Cell;
use crate::finding::{Finding, Severity};
use crate::level::{ObjectId, Tile};
use crate::words::Class;

pub static LINT: Lint = Lint {
    name: "unfinished-sentence",
    severity: Severity::Info,
    summary: "Words spell only the beginning or the end of a sentence.",
    explanation: "\
This is how most puzzles start, so it is only worth knowing. Where a thing stands in the gap, as
in `flag IS WIN`, the message asks whether the word was meant, and a quick fix puts it there.",
    example: "\
BABA IS YOU baba
flag IS WIN .",
    runs: Runs::Always(check),
};

fn check(cx: &mut Context) {
    let strays = cx.strays.take().unwrap_or_else(|| Strays::find(cx.analysis));
    for run in &strays.runs {
        for fragment in &run.fragments {
            let mut own = run.strays.iter().filter(|at| fragment.words.contains(at));
            if fragment.words.len() > 1 && !own.any(|at| strays.reported.contains(&run.ids[*at])) {
                cx.report(finding(cx, run, fragment));
            }
        }
    }
}

fn finding(cx: &Context, run: &Run, fragment: &Fragment) -> Finding {
    let lexicon = &cx.level.lexicon;
    let (ids, words) = (&run.ids[fragment.words.clone()], &run.words[fragment.words.clone()]);
    let verb = words.iter().rfind(|word| word.class == Class::Verb).map(|word| word.name);
    let takes = verb.and_then(|verb| lexicon.definition(verb)).map(|it| it.takes.phrase()).unwrap_or_default();
    let before = if fragment.lacks_before == 1 { "a noun" } else { "the start of a sentence" };
    let needs = match (fragment.lacks_before, fragment.lacks_after) {
        (0, _) => format!("{takes} after it"),
        (_, false) => format!("{before} before it"),
        _ => format!("{before} before it, and {takes} after it"),
    };
    let message = format!("{} is unfinished: it needs {needs}", run.show(fragment.words.clone(), lexicon));
    let finding = Finding::new(&LINT, message, cx.mark(ids.iter().copied()));

    let beside = |id: ObjectId, facing| cx.level.step(cx.level.objects()[id].cell, facing);
    let gap = match (fragment.lacks_before, fragment.lacks_after) {
        (0, true) => beside(ids[ids.len() - 1], run.axis.forward()),
        (1, false) => beside(ids[0], run.axis.forward().opposite()),
        _ => None,
    };
    match gap.and_then(|gap| thing_in(cx, gap)) {
        Some(thing) => {
            let word = Tile::word(cx.tile(thing).name);
            let (meant, there) = (cx.level.label(word), cx.analysis.label(thing));
            let message = format!("{}; the thing {there} stands there: did you mean the word {meant}?", finding.message);
            Finding { message, ..finding }
                .related(cx.mark([thing]).label("a thing, not a word"))
                .fix(format!("Change {there} to {meant}"), cx.editor.replace_objects(&[(thing, Some(word))]))
        }
        None => finding,
    }
}

/// The thing on top in the gap, if it has a word.
fn thing_in(cx: &Context, gap: Cell) -> Option<ObjectId> {
    cx.level.ids_at(gap).find(|id| cx.level.lexicon.class(cx.tile(*id).name) == Class::Noun)
}
