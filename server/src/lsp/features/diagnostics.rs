//! Findings as diagnostics.

use babalint_core::text::{excerpt, printable};
use babalint_core::{CheckedLevel, ConfigError, Finding, Mark, Severity};
use tower_lsp::lsp_types::*;

use crate::lsp::document::View;

/// Those that belong to the view's text.
pub fn all(view: &View) -> Vec<Diagnostic> {
    let is_sidecar = view.document.path() != view.document.text_path();
    select(view, |finding| !is_sidecar || finding.span().is_some())
}

/// For a level of the game's editor, those that belong to its `.l` file.
pub fn of_board(view: &View) -> Vec<Diagnostic> {
    select(view, |finding| finding.span().is_none())
}

fn select(view: &View, is_wanted: impl Fn(&Finding) -> bool) -> Vec<Diagnostic> {
    let findings =
        view.levels().iter().flat_map(|level| level.findings().iter().map(move |it| (level, it)));
    findings.filter(|(_, it)| is_wanted(it)).map(|(level, it)| of(view, level, it)).collect()
}

pub fn of(view: &View, level: &CheckedLevel, finding: &Finding) -> Diagnostic {
    let severity = match finding.severity {
        Severity::Error => DiagnosticSeverity::ERROR,
        Severity::Warning => DiagnosticSeverity::WARNING,
        _ => DiagnosticSeverity::INFORMATION,
    };
    let relate = |span, message: &str| DiagnosticRelatedInformation {
        location: view.location(span),
        message: message.into(),
    };
    let first_line = |mark: &Mark| Some(relate(*mark.spans.first()?, &mark.label));
    // A range cannot be a column, so a sentence that reads down is its first word and its last.
    let end = finding
        .mark
        .spans
        .iter()
        .skip(1)
        .last()
        .map(|span| relate(*span, "the sentence reads down to here"));
    let related: Vec<_> = finding.related.iter().filter_map(first_line).chain(end).collect();
    let mut message = printable(&finding.message).into_owned();
    // A binary file has no place to point at, so the message names the cell.
    if let (None, Some(cell)) = (finding.span(), finding.mark.cells.first()) {
        let title = printable(level.title().unwrap_or_default());
        message = format!("{message} (\"{title}\", at {})", level.cell_name(*cell));
    }
    if let Some(id) = level.id() {
        message = format!("{message} (level {})", printable(&excerpt(id)));
    }
    let further: Vec<_> =
        finding.mark.spans.iter().skip(1).map(|span| view.buffer.range(*span)).collect();
    if let Some(help) = &finding.help {
        message = format!("{message}\nhelp: {}", printable(help));
    }
    Diagnostic {
        range: view.buffer.range(finding.span().unwrap_or_default()),
        severity: Some(severity),
        code: Some(NumberOrString::String(finding.lint.into())),
        source: Some("babalint".into()),
        message,
        related_information: (!related.is_empty()).then_some(related),
        data: (!further.is_empty()).then(|| serde_json::json!({"further": further})),
        ..Diagnostic::default()
    }
}

pub fn of_config(error: &ConfigError) -> Diagnostic {
    let line = error.place.line as u32 - 1;
    Diagnostic {
        range: Range::new(Position::new(line, 0), Position::new(line + 1, 0)),
        severity: Some(DiagnosticSeverity::ERROR),
        source: Some("babalint".into()),
        message: printable(&error.cause).into(),
        ..Diagnostic::default()
    }
}
