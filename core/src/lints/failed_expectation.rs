use super::{Context, Lint, Runs};
use std::borrow::Cow;

use rustc_hash::FxHashMap;

use crate::finding::{Finding, Mark, Severity};
use crate::limits;
use crate::rules::grammar::{self, Word};
use crate::rules::{RuleId, Statement, Status};
use crate::text::excerpt;
use crate::words::{Class, Lexicon, Name};

pub static LINT: Lint = Lint {
    name: "failed-expectation",
    severity: Severity::Error,
    summary: "An `expect` or `expect-not` line does not hold.",
    explanation: "\
These lines pin down what the author means, so that a later edit cannot change it unnoticed.
`expect: BABA IS YOU AND WIN` needs both rules to be active, and `expect-not` needs neither to
be. A rule with conditions is expected by writing them out.",
    example: "\
expect: BABA IS WIN
BABA IS YOU baba WIN",
    runs: Runs::IfUnderstood(check),
};

/// Reads the words of an expectation, which must be one whole sentence.
pub(crate) fn read<'a>(
    words: impl Iterator<Item = Cow<'a, str>>,
    lexicon: &Lexicon,
) -> Result<Vec<Name>, String> {
    const LONGEST: usize = limits::SIDE / 16;
    let name = |word: Cow<str>| {
        lexicon.find(&word).filter(|name| lexicon.class(*name) != Class::Unknown).ok_or_else(|| {
            let meant = lexicon
                .nearest(&word, |_| true)
                .map(|it| format!("; did you mean {}?", lexicon.word(it)));
            format!(
                "`{}` is no word of the `{}` dialect{}",
                excerpt(&word),
                lexicon.dialect(),
                meant.unwrap_or_default()
            )
        })
    };
    let names = words.take(LONGEST + 1).map(name).collect::<Result<Vec<_>, _>>()?;
    if names.len() > LONGEST || rules(&names, lexicon).is_empty() {
        return Err(format!(
            "expect one whole sentence of at most {LONGEST} words, such as BABA IS YOU"
        ));
    }
    Ok(names)
}

fn rules(names: &[Name], lexicon: &Lexicon) -> Vec<String> {
    let row: Vec<Word> = names.iter().map(|name| Word::new(lexicon, *name)).collect();
    let mut rules = Vec::new();
    grammar::parse_row(&row, lexicon, &mut |parse| {
        for subject in parse.subjects.iter().filter(|_| parse.words == (0..row.len())) {
            rules.extend(parse.predicates.iter().map(|(verb, object)| {
                let statement =
                    Statement { subject: subject.term, verb: names[*verb], object: object.term };
                statement.show(&parse.conditions, lexicon)
            }));
        }
    });
    rules
}

fn check(cx: &mut Context) {
    let (analysis, lexicon) = (cx.analysis, &cx.level.lexicon);
    if cx.level.header.expectations.is_empty() {
        return;
    }
    let book = &analysis.book;
    let mut known: FxHashMap<String, (RuleId, Status)> = FxHashMap::default();
    for effect in &book.effects {
        if let Some((cause, by)) = effect.cancelled_by {
            let status = Status::Cancelled(cause, book.effects[by].rule());
            known.insert(book.show_effect(effect, lexicon), (effect.rule(), status));
        }
    }
    let spelled = (0..book.rules.len()).filter(|rule| !book.is_cancelled(*rule));
    known.extend(spelled.map(|rule| (analysis.show_rule(rule), (rule, Status::Active))));
    known.extend(
        book.standing().map(|(_, it)| (book.show_effect(it, lexicon), (it.rule(), Status::Active))),
    );

    for expectation in &cx.level.header.expectations {
        for rule in rules(&expectation.words, lexicon) {
            let fail = |why: &str| {
                Finding::new(&LINT, format!("{rule} {why}"), Mark::text(expectation.span))
            };
            cx.report(match (expectation.active, known.get(&rule)) {
                (true, None) => fail("is expected, but no sentence spells it"),
                (true, Some((_, Status::Cancelled(_, by)))) => {
                    fail(&format!("is expected, but {} cancels it", analysis.show_rule(*by)))
                        .related(cx.mark_rule(*by).label("cancels it"))
                }
                (false, Some((spelled, Status::Active))) => {
                    fail("is active, but is expected not to be")
                        .related(cx.mark_rule(*spelled).label("spells it"))
                }
                _ => continue,
            });
        }
    }
}
