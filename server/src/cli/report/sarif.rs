//! SARIF 2.1.0, for code scanning.

use babalint_core::{Lint, Severity};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::{Diagnostic, Location, Range, Report};

pub fn log(report: &Report) -> Value {
    let rules = Lint::all().iter().map(|lint| {
        let opening = lint.explanation.split("\n\n").next().unwrap_or_default().replace('\n', " ");
        json!({
            "id": lint.name,
            "shortDescription": {"text": lint.summary},
            "fullDescription": {"text": format!("{} {opening}", lint.summary)},
            "help": {"text": lint.explanation, "markdown": lint.page()},
            "defaultConfiguration": {"level": level(lint.severity), "enabled": !lint.is_off_by_default()},
        })
    });
    let mut seen = FxHashMap::default();
    let results = report.diagnostics.iter().map(|it| result(it, fingerprint(it, &mut seen)));
    let driver = json!({"name": "babalint", "version": env!("CARGO_PKG_VERSION"), "rules": rules.collect::<Value>()});
    let notes =
        report.coverage_line().map(|line| json!({"level": "note", "message": message(&line)}));
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": driver},
            "invocations": [{"executionSuccessful": true, "toolExecutionNotifications": Vec::from_iter(notes)}],
            "properties": {"coverage": report.coverage},
            "columnKind": "unicodeCodePoints",
            "results": results.collect::<Value>(),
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

/// The same for a finding as long as its file, level and message are, wherever its line moves.
fn fingerprint(diagnostic: &Diagnostic, seen: &mut FxHashMap<u64, usize>) -> String {
    let parts = [
        &diagnostic.path,
        diagnostic.id.as_deref().unwrap_or_default(),
        diagnostic.code,
        &diagnostic.message,
    ];
    // FNV-1a, since the hash must never change between releases.
    let hash = parts.join("\0").bytes().fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    });
    format!("{hash:016x}:{}", seen.entry(hash).and_modify(|count| *count += 1).or_insert(1))
}

fn result(diagnostic: &Diagnostic, fingerprint: String) -> Value {
    let related = diagnostic.related.iter().enumerate().map(|(id, it)| {
        let place = physical(&diagnostic.path, &it.location);
        json!({"id": id, "physicalLocation": place, "message": message(&it.message)})
    });
    json!({
        "ruleId": diagnostic.code,
        "level": level(diagnostic.severity),
        "message": message(&diagnostic.placed_message()),
        "locations": [{"physicalLocation": physical(&diagnostic.path, &diagnostic.location)}],
        "partialFingerprints": {"primaryLocationLineHash": fingerprint},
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
    // Code scanning drops a result with no region, and a binary file has no lines.
    let mut physical = json!({"artifactLocation": {"uri": uri}, "region": {"startLine": 1, "startColumn": 1, "endLine": 1, "endColumn": 1}});
    if let Some(Range { start, end }) = location.range {
        physical["region"] = json!({
            "startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column,
        });
    }
    physical
}
