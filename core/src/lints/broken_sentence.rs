use std::ops::Range;

use babalint_model::rules::grammar::{self, State, Word};
use babalint_model::words::{Class, Name};
use rustc_hash::FxHashSet;

use super::nook::is_in_nook;
use super::strays::{Run, Strays};
use super::{Context, Lint, Runs};
use crate::finding::{Finding, Severity};

pub static LINT: Lint = Lint {
    name: "broken-sentence",
    severity: Severity::Warning,
    summary: "Words around a verb spell nothing, and more words at the ends would not help.",
    explanation: "\
Reported for a verb that has a word on each side and serves no sentence, across or down. The
message says which word is wrong and what fits there; a quick fix swaps two words where that
mends it. Words that only touch across two sentences are never reported.

In the `game` dialect it is also reported for two conditions with no AND between them, where the
game silently drops the start of the sentence, and for a verb, AND or NOT that is stuck beside
other words and serves no sentence. There it is a warning only if the words can never be moved.",
    example: "\
YOU  IS BABA
baba .  WIN",
    runs: Runs::Always(check),
};

/// What is wrong at one place of a run.
struct Slip {
    words: Range<usize>,
    wrong: usize,
    cause: String,
    /// Two words that would read well the other way round.
    swap: Option<(usize, usize)>,
}

fn check(cx: &mut Context) {
    let analysis = cx.analysis;
    let mut strays = Strays::find(analysis);
    let fragments = strays
        .runs
        .iter()
        .flat_map(|run| run.fragments.iter().map(move |it| &run.ids[it.words.clone()]));
    let unfinished: FxHashSet<usize> =
        fragments.filter(|ids| ids.len() > 1).flatten().copied().collect();
    // An unfinished sentence beside another sentence only touches it.
    let only_touch = |ids: &[usize]| {
        let is_busy = |id: &usize| unfinished.contains(id) || analysis.serves(*id);
        unfinished.contains(&ids[1]) && (is_busy(&ids[0]) || is_busy(&ids[2]))
    };
    for run in &strays.runs {
        let mut reached = 0;
        for at in run.strays.iter().copied() {
            if strays.reported.contains(&run.ids[at])
                || run.fragments.iter().any(|it| it.words.contains(&at))
            {
                continue;
            }
            let slip = match run.words[at].class {
                Class::Verb
                    if at > 0
                        && at + 1 < run.words.len()
                        && !only_touch(&run.ids[at - 1..=at + 1]) =>
                {
                    Some(around_verb(cx, run, at))
                }
                Class::Infix | Class::Prefix => missing_and(cx, run, at),
                _ => None,
            };
            if let Some(slip) = slip {
                strays.reported.extend(&run.ids[slip.words.clone()]);
                // KEY HAS OPEN AND IS SAFE: the second verb only suffers from the first one's slip.
                if slip.words.start >= std::mem::replace(&mut reached, slip.words.end) {
                    cx.report_of_words(finding(cx, run, slip));
                }
            }
        }
    }
    if cx.tells_puzzle_from_slip() {
        report_stuck_words(cx, &mut strays, &unfinished);
    }
    cx.strays = Some(strays);
}

/// Where words can be moved, an operator at the end of a line is stock. Where they cannot, it is a slip.
fn report_stuck_words(cx: &mut Context, strays: &mut Strays, unfinished: &FxHashSet<usize>) {
    for run in &strays.runs {
        let is_told = |id: &usize| strays.reported.contains(id) || unfinished.contains(id);
        let Some(&wrong) = run.strays.first().filter(|_| !run.ids.iter().any(is_told)) else {
            continue;
        };
        let is_crossing =
            |id: &usize| cx.analysis.serves(*id) && !cx.analysis.serves_on(*id, run.axis);
        let cell = |id: &usize| cx.level.objects()[*id].cell;
        let is_stuck = || !run.ids.iter().any(|id| cx.may_lose_word(cell(id)));
        let is_verb = run.words[wrong].class == Class::Verb;
        let own = run.ids.iter().filter(|id| is_verb || !is_crossing(id)).count();
        // Without a verb, it may be a part that other words are to complete, unless it hangs on a sentence.
        let is_part = !is_verb && !run.ids.iter().any(|id| cx.analysis.serves_on(*id, run.axis));
        if own < 3
            || is_part
            || can_be_completed(cx, run)
            || !(is_stuck() || is_verb && is_in_nook(cx.analysis, &run.ids, None))
        {
            continue;
        }
        let cause =
            format!("{} serves no sentence, and is walled in", cx.analysis.label(run.ids[wrong]));
        cx.report_of_words(finding(
            cx,
            run,
            Slip { words: 0..run.ids.len(), wrong, cause, swap: None },
        ));
        strays.reported.extend(&run.ids);
    }
}

/// Whether the run ends in words that more words could make into a sentence, beside a cell that those
/// can be brought to.
fn can_be_completed(cx: &Context, run: &Run) -> bool {
    let (last, forward) = (run.ids.len() - 1, run.axis.forward());
    let is_open = |at: usize, facing| {
        let beside = cx.level.step(cx.level.objects()[run.ids[at]].cell, facing);
        beside.is_some_and(|cell| cx.may_gain_word(cell))
    };
    let serves = |at: &usize| cx.analysis.serves_on(run.ids[*at], run.axis);
    let (Some(&first_stray), Some(&last_stray)) = (run.strays.first(), run.strays.last()) else {
        return false;
    };
    // The game reads on from the noun before a condition or a verb.
    let tail = &run.words[first_stray.saturating_sub(1)..];
    let goes_on =
        tail.iter().try_fold(State::Start, |state, word| state.after(word.class)).is_some();
    let is_at_start =
        !(0..last_stray).any(|at| serves(&at)) && (last_stray..=last).any(|at| serves(&at));
    goes_on && is_open(last, forward) || is_at_start && is_open(0, forward.opposite())
}

fn finding(cx: &Context, run: &Run, slip: Slip) -> Finding {
    let lexicon = &cx.level.lexicon;
    let message = format!("{} is broken: {}", run.show(slip.words.clone(), lexicon), slip.cause);
    let mark = cx.mark(run.ids[slip.words].iter().copied());
    let wrong = cx.mark([run.ids[slip.wrong]]).label("does not fit here");
    let finding = LINT.finding(message, mark).related(wrong);
    let Some((one, other)) = slip.swap else { return finding };
    let title = format!(
        "Swap {} and {}",
        cx.analysis.label(run.ids[one]),
        cx.analysis.label(run.ids[other])
    );
    finding.fix(title, cx.editor.swap_objects(run.ids[one], run.ids[other]))
}

fn around_verb(cx: &Context, run: &Run, verb: usize) -> Slip {
    let lexicon = &cx.level.lexicon;
    let (words, last) = (&run.words, run.words.len() - 1);
    let show = |at: usize| lexicon.word(words[at].name);
    let fits = |at: usize| lexicon.takes(words[verb].name, words[at].name, words[at].class);
    let takes =
        lexicon.definition(words[verb].name).map(|it| it.takes.phrase()).unwrap_or_default();
    let (left, name) = (verb - 1, show(verb));
    let right = (verb + 1..last).find(|at| words[*at].class != Class::Not).unwrap_or(last);
    let (wrong, cause, swap) = match (words[left].class, words[right].class) {
        (Class::Not, _) => {
            (left, format!("NOT cannot stand before {name}; it goes after it"), Some((left, verb)))
        }
        (Class::Noun | Class::And, class) if class.is_argument() && !fits(right) => (
            right,
            format!("{name} takes {takes}, and {} is {}", show(right), class.phrase()),
            None,
        ),
        (Class::Noun | Class::And, class) if !class.is_argument() && class != Class::Not => {
            (right, format!("{} cannot follow {name}; {takes} fits there", show(right)), None)
        }
        (Class::Noun | Class::And, _) => (
            left,
            format!("the words before {name} make no subject, so no sentence starts here"),
            None,
        ),
        (class, other) => {
            let cause =
                format!("{} is {}, and only a noun fits before {name}", show(left), class.phrase());
            (left, cause, (other == Class::Noun && fits(left)).then_some((left, right)))
        }
    };
    // Takes in the word beyond an operator, so that the message shows what the author meant.
    let reaches = |at: usize, beyond: usize| {
        !words[at].class.is_argument() && !cx.analysis.serves_on(run.ids[beyond], run.axis)
    };
    let start = left - usize::from(left > 0 && reaches(left, left - 1));
    let end = right + usize::from(right < last && reaches(right, right + 1));
    Slip { words: start..end + 1, wrong, cause, swap }
}

/// BABA ON ROCK NEAR FLAG IS WIN, or IDLE LONELY BABA IS WIN.
fn missing_and(cx: &Context, run: &Run, first: usize) -> Option<Slip> {
    let lexicon = &cx.level.lexicon;
    let (words, class) = (&run.words, run.words[first].class);
    let second = (first + 1..words.len()).find(|at| words[*at].class == class)?;
    if !cx.analysis.serves_on(run.ids[second], run.axis) {
        return None;
    }
    let gap = (first..second).rfind(|at| words[*at].class != Class::Not)? + 1;
    let mut mended = words.clone();
    mended.insert(gap, Word { name: Name::AND, class: Class::And });
    let mut meant = None;
    grammar::parse_row(&mended, lexicon, &mut |parse| {
        if parse.words.contains(&first) && parse.words.contains(&gap) {
            meant.get_or_insert(parse.words.start..parse.words.end - 1);
        }
    });
    let meant = meant?;
    let lost = lexicon.word(words[if class == Class::Infix { meant.start } else { first }].name);
    let read = cx.analysis.sentences_through(run.ids[second]).find(|it| it.axis == run.axis)?;
    let cause = format!(
        "{lost} is not part of the rule, which is only {}; an AND is missing before {}",
        read.show(lexicon),
        run.show(gap..second + 1, lexicon),
    );
    Some(Slip { words: meant, wrong: second, cause, swap: None })
}
