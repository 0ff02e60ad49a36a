use std::cell::LazyCell;

use babalint_formats::game::catalogue;
use babalint_model::analysis::Analysis;
use babalint_model::cell::{Cell, Facing};
use babalint_model::grid::{Candidate, Spot};
use babalint_model::level::{ObjectId, Tile};
use babalint_model::text::list;
use babalint_model::words::{Class, Name};

use super::nook::{is_in_nook, starts_as};
use super::strays::{Fragment, Run, Strays};
use super::{Context, Lint, Runs};
use crate::finding::{Finding, Severity};

pub static LINT: Lint = Lint {
    name: "unfinished-sentence",
    severity: Severity::Info,
    summary: "Words spell only the beginning or the end of a sentence.",
    explanation: "\
This is how most puzzles start, so it is only worth knowing. Where a thing stands in the gap, as
in `flag IS WIN`, the message asks whether the word was meant, and a quick fix puts it there.
It also points at the nearest loose word that would finish the sentence, as the grid
convention measures it.

In the `game` dialect it speaks only where a slip is likely: the words can never be moved or added
to, they are crammed into a walled nook, or a thing that is no scenery stands in the gap while its word is nowhere on the board.",
    example: "\
BABA IS YOU baba
flag IS WIN .",
    runs: Runs::Always(check),
};

/// So many loose words are measured in one level. Past that, findings point at none.
const EFFORT: usize = 10_000_000;

fn loose_words(analysis: &Analysis) -> Vec<ObjectId> {
    let objects = analysis.level.objects();
    let is_argument =
        |id: &usize| analysis.level.class(objects[*id].tile).is_some_and(Class::is_argument);
    (0..objects.len()).filter(is_argument).filter(|id| !analysis.serves(*id)).collect()
}

fn check(cx: &mut Context) {
    let analysis = cx.analysis;
    let strays = cx.strays.take().unwrap_or_else(|| Strays::find(cx.analysis));
    let loose = LazyCell::new(move || loose_words(analysis));
    let mut effort = EFFORT;
    for run in &strays.runs {
        for fragment in &run.fragments {
            let mut own = run.strays.iter().filter(|at| fragment.words.contains(at));
            if fragment.words.len() > 1 && !own.any(|at| strays.reported.contains(&run.ids[*at])) {
                if cx.tells_puzzle_from_slip() && !is_likely_slip(cx, run, fragment) {
                    continue;
                }
                effort = effort.saturating_sub(loose.len());
                cx.report_of_words(finding(
                    cx,
                    run,
                    fragment,
                    if effort > 0 { &loose } else { &[] },
                ));
            }
        }
    }
}

/// The cells before and after the fragment in which it lacks a word.
fn gaps(cx: &Context, run: &Run, fragment: &Fragment) -> Vec<Option<Cell>> {
    let (ids, forward) = (&run.ids[fragment.words.clone()], run.axis.forward());
    let beside = |id: ObjectId, facing| cx.level.step(cx.level.objects()[id].cell, facing);
    let before = (fragment.lacks_before > 0).then(|| beside(ids[0], forward.opposite()));
    before
        .into_iter()
        .chain(fragment.lacks_after.then(|| beside(ids[ids.len() - 1], forward)))
        .collect()
}

fn is_likely_slip(cx: &Context, run: &Run, fragment: &Fragment) -> bool {
    let (level, gaps) = (cx.level, gaps(cx, run, fragment));
    let ids = &run.ids[fragment.words.clone()];
    let is_sealed = |gap: &Option<Cell>| gap.is_none_or(|cell| !cx.may_gain_word(cell));
    let is_stuck = || {
        !ids.iter().any(|id| cx.may_lose_word(level.objects()[*id].cell))
            && gaps.iter().any(is_sealed)
    };
    let stands_for_word = |thing: Tile| {
        !is_scenery(cx, thing)
            && !level.objects().iter().any(|it| it.tile.is_word && it.tile.name == thing.name)
    };
    let thing =
        if let [Some(gap)] = gaps[..] { thing_in(cx, gap).map(|id| cx.tile(id)) } else { None };
    // What the words themselves lie on is a floor, and an icon is no stand-in for a word.
    let is_floor = |thing: &Tile| {
        ids.iter()
            .flat_map(|id| level.tiles_at(level.objects()[*id].cell))
            .any(|it| !it.is_word && it.name == thing.name)
    };
    let thing = thing.filter(|it| !it.is_word && !it.name.is_special() && !is_floor(it));
    // A whole sentence's worth of tiles, none of which has another job.
    let is_idle = |id: &usize| !cx.analysis.serves(*id);
    let is_crammed = run.ids.len() == 3 && run.ids.iter().filter(|id| is_idle(id)).count() > 1
        || thing.is_some_and(|it| !starts_as(cx.analysis, it.name, Name::STOP));
    thing.is_some_and(stands_for_word)
        || is_crammed && is_in_nook(cx.analysis, &run.ids, thing.map(|it| it.name))
        || is_stuck()
}

/// By the editor's catalogue, or because there is much of it.
fn is_scenery(cx: &Context, thing: Tile) -> bool {
    catalogue::entry(cx.level.lexicon.thing(thing.name), false)
        .is_some_and(|it| it.is_scenery || it.appearance.tiling == 1)
        || cx.level.objects().iter().filter(|it| it.tile.name == thing.name).nth(3).is_some()
}

fn finding(cx: &Context, run: &Run, fragment: &Fragment, loose: &[ObjectId]) -> Finding {
    let lexicon = &cx.level.lexicon;
    let (ids, words) = (&run.ids[fragment.words.clone()], &run.words[fragment.words.clone()]);
    let verb = words.iter().rfind(|word| word.class == Class::Verb).map(|word| word.name);
    let takes = verb
        .and_then(|verb| lexicon.definition(verb))
        .map(|it| it.takes.phrase())
        .unwrap_or_default();
    let before = if fragment.lacks_before == 1 { "a noun" } else { "the start of a sentence" };
    let needs = match (fragment.lacks_before, fragment.lacks_after) {
        (0, _) => format!("{takes} after it"),
        (_, false) => format!("{before} before it"),
        _ => format!("{before} before it, and {takes} after it"),
    };
    let message =
        format!("{} is unfinished: it needs {needs}", run.show(fragment.words.clone(), lexicon));
    let finding = LINT.finding(message, cx.mark(ids.iter().copied()));

    let beside = |id: ObjectId, facing: Facing| {
        Spot::from(cx.level.objects()[id].cell).offset(facing.offset())
    };
    let gap = match (fragment.lacks_before, fragment.lacks_after) {
        (0, true) => beside(ids[ids.len() - 1], run.axis.forward()),
        (1, false) => beside(ids[0], run.axis.forward().opposite()),
        _ => return finding,
    };
    let fits = |id: &&ObjectId| {
        let (name, class) = (cx.tile(**id).name, lexicon.class(cx.tile(**id).name));
        let follows = || verb.is_some_and(|verb| lexicon.takes(verb, name, class));
        !ids.contains(id) && if fragment.lacks_after { follows() } else { class == Class::Noun }
    };
    let finding =
        point_at_nearest(cx, finding, gap, &loose.iter().filter(fits).copied().collect::<Vec<_>>());
    match cx.analysis.grid().cell_at(gap).and_then(|gap| thing_in(cx, gap)) {
        Some(thing) => {
            let word = Tile::word(cx.tile(thing).name);
            let (meant, there) = (cx.level.label(word), cx.analysis.label(thing));
            let message = format!(
                "{}; the thing {there} stands there: did you mean the word {meant}?",
                finding.message
            );
            Finding { message, ..finding }
                .related(cx.mark([thing]).label("a thing, not a word"))
                .fix(
                    format!("Change {there} to {meant}"),
                    cx.editor.replace_objects(&[(thing, Some(word))]),
                )
        }
        None => finding,
    }
}

/// The thing on top in the gap, if it has a word.
fn thing_in(cx: &Context, gap: Cell) -> Option<ObjectId> {
    cx.level.ids_at(gap).find(|id| cx.level.lexicon.class(cx.tile(*id).name) == Class::Noun)
}

fn point_at_nearest(cx: &Context, finding: Finding, gap: Spot, words: &[ObjectId]) -> Finding {
    /// A grid that settles no tie may have a great many.
    const NAMED: usize = 8;
    let (grid, cell) = (cx.analysis.grid(), |id: &ObjectId| cx.level.objects()[*id].cell);
    let candidates =
        words.iter().map(|id| Candidate { cell: cell(id), kind: cx.analysis.label(*id) });
    let Ok(Some(nearest)) = grid.nearest(gap, candidates) else { return finding };
    let chosen =
        nearest.cells.iter().take(NAMED).filter_map(|at| words.iter().find(|id| cell(id) == *at));
    let named =
        chosen.clone().map(|id| format!("{} at {}", cx.analysis.label(*id), grid.name(cell(id))));
    let finding = finding.help(match nearest.cells.len() {
        1 => format!("the nearest loose word that would finish it is {}", list(named, "or")),
        _ => format!("{} would each finish it, and are equally near", list(named, "and")),
    });
    chosen.fold(finding, |finding, id| finding.related(cx.mark([*id]).label("would finish it")))
}
