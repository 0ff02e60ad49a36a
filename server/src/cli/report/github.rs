//! Workflow commands, which GitHub Actions turns into annotations on a pull request.

use babalint_core::Severity;
use babalint_core::text::printable;

use super::{Range, Report};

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
        let message = data(&it.placed_message());
        format!("::{command} file={file}{range},title=babalint ({})::{message}{help}\n", it.code)
    });
    let omitted =
        format!("::notice title=babalint::{} more findings are not shown\n", report.omitted);
    lines.chain((report.omitted > 0).then_some(omitted)).collect()
}

/// With line breaks spelled out, a level cannot start a command of its own.
fn data(text: &str) -> String {
    printable(text).replace('%', "%25")
}
