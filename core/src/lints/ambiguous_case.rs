use babalint_formats::Mark;
use babalint_model::text::{Edit, Span};

use super::{Lint, Runs};
use crate::finding::{Finding, Severity};

pub static LINT: Lint = Lint {
    name: "ambiguous-case",
    severity: Severity::Error,
    summary: "A noun in mixed case could be the word or the thing.",
    explanation: "\
Upper case is a word tile and lower case is the thing. `Is` and `You` can only be words, so they
are read as words; `Baba` could be either. There is a quick fix for each reading.",
    example: "\
Baba IS YOU baba WIN",
    runs: Runs::WhileReading,
};

pub(crate) fn finding(name: &str, mark: Mark, span: Option<Span>) -> Finding {
    let (word, thing) = (name.to_uppercase(), name.to_lowercase());
    let respell = |meant: &str| span.map(|span| vec![Edit::replace(span, meant)]);
    LINT.finding(format!("`{name}` could be the word `{word}` or the thing `{thing}`"), mark)
        .fix(format!("Change to the word `{word}`"), respell(&word))
        .fix(format!("Change to the thing `{thing}`"), respell(&thing))
}
