//! Workflow commands, which GitHub Actions turns into annotations on a pull request.

use babalint_core::Severity;
use babalint_core::text::printable;

use super::{Range, Report};
use crate::markdown::escape;

pub fn annotations(report: &Report) -> String {
    let lines = report.diagnostics.iter().map(|it| {
        let command = match it.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
            _ => "notice",
        };
        let range = it.location.range.map_or(String::new(), |Range { start, end }| {
            format!(
                ",line={},col={},endLine={},endColumn={}",
                start.line, start.column, end.line, end.column
            )
        });
        let file = data(&it.path).replace(':', "%3A").replace(',', "%2C");
        let help =
            it.help.as_ref().map_or(String::new(), |help| format!("%0Ahelp: {}", data(help)));
        // The log shows only the message, and only ten of a level become annotations.
        let message = data(&format!("{}: {}: {}", it.place(), it.code, it.placed_message()));
        format!("::{command} file={file}{range},title=babalint ({})::{message}{help}\n", it.code)
    });
    let mut text: String = lines.collect();
    if report.omitted > 0 {
        text +=
            &format!("::notice title=babalint::{} more findings are not shown\n", report.omitted);
    }
    if let Some(line) = report.coverage_line() {
        text += &format!("::notice title=babalint::{line}\n");
    }
    text
}

/// Markdown for a job's summary, which has room for what the annotations have not.
pub fn job_summary(report: &Report) -> String {
    /// GitHub refuses a summary of more than 1 MiB.
    const MOST_BYTES: usize = 900_000;
    let mut text = format!("## babalint\n\n{}", super::concise::summary(report));
    let mut findings: Vec<_> = report.diagnostics.iter().collect();
    findings.sort_by_key(|it| std::cmp::Reverse(it.severity));
    for (shown, it) in findings.iter().enumerate() {
        if text.len() > MOST_BYTES {
            return format!("{text}\n{} more are in the log.\n", findings.len() - shown);
        }
        text += if shown == 0 {
            "\n| Place | Level | Lint | Finding |\n|---|---|---|---|\n"
        } else {
            ""
        };
        text += &format!(
            "| {} | {} | {} | {} |\n",
            escape(&it.place()),
            it.severity,
            it.code,
            escape(&it.placed_message())
        );
    }
    text
}

/// With line breaks spelled out, a level cannot start a command of its own.
fn data(text: &str) -> String {
    printable(text).replace('%', "%25")
}
