use babalint_formats::Mark;
use babalint_formats::edit::delete_line;

use super::{Context, Lint, Runs};
use crate::finding::Severity;

pub static LINT: Lint = Lint {
    name: "unused-allow",
    severity: Severity::Info,
    summary: "An `allow` line accepts no finding.",
    explanation: "\
The finding is gone, or its cell has moved. The safe fix removes the line. An `allow` is not
reported when its lint is off or did not run.",
    example: "\
allow: cancelled-rule
BABA IS YOU baba WIN",
    runs: Runs::IfUnderstood(check),
};

fn check(cx: &mut Context) {
    for allow in &cx.level.header.allows {
        let Some(line) =
            allow.line.filter(|_| cx.ran.contains(&allow.lint.as_str()) && !cx.is_used(allow))
        else {
            continue;
        };
        let place = allow.at.map(|address| format!(" at ({address})")).unwrap_or_default();
        let message = format!("there is no {} finding{place} to allow", allow.lint);
        let finding = LINT.finding(message, Mark::text(Some(line)));
        cx.report(
            finding.safe_fix("Remove the line", Some(vec![delete_line(cx.editor.text, line)])),
        );
    }
}
