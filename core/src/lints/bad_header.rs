use babalint_formats::baba::{HeaderLine, Key};
use babalint_formats::edit::delete_line;
use babalint_formats::{Mark, SourceMap};
use babalint_model::text::{self, Edit, Span, excerpt};

use super::{Context, Lint, Runs};
use crate::features::plan;
use crate::finding::{Finding, Severity};

pub static LINT: Lint = Lint {
    name: "bad-header",
    severity: Severity::Error,
    summary: "A header line has an unknown key, a bad value or the wrong place.",
    explanation: "\
A header line is a key, a colon, a space and a value, above the first row. Keys that start with
`x-` are yours: they are kept and ignored. A bare line of prose above the grid is reported too,
since it would otherwise be read as a row. So is a `plan` or `must-use` line that names a
cell outside the board, or an object that is not there.

Quick fixes correct a misspelled key, add a missing space or `title:`, and move a late line up.",
    example: "\
titel: First steps
BABA IS YOU baba WIN",
    runs: Runs::IfUnderstood(check),
};

/// The reader finds the other faults, before there is a board.
fn check(cx: &mut Context) {
    let (analysis, header) = (cx.analysis, &cx.level.header);
    for line in &header.requirements {
        if let Some(cause) = plan::wrong_cell(&line.demand, analysis) {
            cx.report(finding(cause, line.span));
        }
    }
    for line in &header.plan {
        if let Some(cause) = plan::wrong_step(&line.demand, analysis) {
            cx.report(finding(cause, line.span));
        }
    }
}

pub fn finding(cause: String, span: Span) -> Finding {
    LINT.finding(cause, Mark::text(Some(span)))
}

pub(crate) fn unknown_key(text: &str, name: Span) -> Finding {
    let key = excerpt(name.of(text));
    let keys = Key::ALL.map(|(_, key, _)| (key, key));
    let found = finding(format!("`{key}` is no header key"), name);
    match text::nearest(&key.to_lowercase(), keys) {
        Some(meant) => found
            .help(format!("did you mean `{meant}`?"))
            .fix(format!("Change to `{meant}`"), Some(vec![Edit::replace(name, meant)])),
        None => found.help(format!(
            "the keys are {}, and any that start with `x-`",
            text::list(keys.map(|(key, _)| key), "and")
        )),
    }
    .fix(format!("Keep it as `x-{key}`"), Some(vec![Edit::insert(name.start(), "x-")]))
}

pub(crate) fn spacing(text: &str, line: &HeaderLine) -> Finding {
    let key = line.name.of(text);
    let value = line.value.of(text).trim_start_matches(':').trim_start();
    let gap = Span::new(line.name.end(), Span::within(text, value).start());
    finding(
        format!("write `{key}: ` with a space after the colon and none before it"),
        line.name.cover(gap),
    )
    .fix("Correct the spacing", Some(vec![Edit::replace(gap, ": ")]))
}

pub(crate) fn late(text: &str, line: &HeaderLine, first_row: Span) -> Finding {
    let moved = [line.line.of(text), text::line_ending(text)].concat();
    let edits = vec![Edit::insert(first_row.start(), moved), delete_line(text, line.line)];
    finding(format!("`{}` must come before the first row", line.name.of(text)), line.name)
        .fix("Move it above the grid", Some(edits))
}

pub(crate) fn prose(span: Span, source: &SourceMap) -> Finding {
    let has_title = source.header_lines(Key::Title).next().is_some();
    let start_with = |start: &str| Some(vec![Edit::insert(span.start(), start)]);
    finding(
        "this line is neither a header line nor a row; start it with `title:` or `//`".to_owned(),
        span,
    )
    .fix("Make it the title", start_with("title: ").filter(|_| !has_title))
    .fix("Make it a comment", start_with("// "))
}
