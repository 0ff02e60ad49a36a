//! SARIF 2.1.0, for code scanning.

use babalint_core::{Lint, Severity};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::{Diagnostic, Location, Range, Report};

pub fn log(report: &Report) -> Value {
    let rules = Lint::all().iter().map(|lint| {
        json!({
            "id": lint.name,
            "shortDescription": {"text": lint.summary},
            "help": {"text": lint.explanation, "markdown": lint.page()},
            "defaultConfiguration": {"level": level(lint.severity)},
        })
    });
    let driver = json!({"name": "babalint", "version": env!("CARGO_PKG_VERSION"), "rules": rules.collect::<Value>()});
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": driver},
            "columnKind": "unicodeCodePoints",
            "results": report.diagnostics.iter().map(result).collect::<Value>(),
        }],
    })
}

fn level(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        _ => "note",
    }
}

fn result(diagnostic: &Diagnostic) -> Value {
    let related = diagnostic.related.iter().enumerate().map(|(id, it)| {
        json!({"id": id, "physicalLocation": physical(&diagnostic.path, &it.location), "message": message(&it.message)})
    });
    json!({
        "ruleId": diagnostic.code,
        "level": level(diagnostic.severity),
        "message": message(&diagnostic.placed_message()),
        "locations": [{"physicalLocation": physical(&diagnostic.path, &diagnostic.location)}],
        "relatedLocations": related.collect::<Value>(),
    })
}

/// Even in plain text, SARIF reads `[a](b)` as a link and `{0}` as a placeholder.
fn message(text: &str) -> Value {
    let text = text.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]");
    json!({"text": text.replace('{', "{{").replace('}', "}}")})
}

fn physical(path: &str, location: &Location) -> Value {
    const ESCAPED: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');
    let uri = tower_lsp::lsp_types::Url::from_file_path(path)
        .map_or_else(|()| utf8_percent_encode(path, ESCAPED).to_string(), String::from);
    let mut physical = json!({"artifactLocation": {"uri": uri}});
    if let Some(Range { start, end }) = location.range {
        physical["region"] = json!({
            "startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column,
        });
    }
    physical
}
