use babalint_formats::Mark;
use babalint_formats::baba::line::without_comment;
use babalint_formats::edit::delete_line;
use babalint_model::text::Edit;

use super::{Context, Lint, Runs};
use crate::finding::Severity;

pub static LINT: Lint = Lint {
    name: "unused-allow",
    severity: Severity::Info,
    summary: "An `allow` line accepts no finding.",
    explanation: "\
The finding is gone, or its cell has moved. The safe fix removes the line, but not its comment. An `allow` is not
reported when its lint is off or did not run. An `[[allow]]` table is reported when `check` has seen
every file that it could be for.",
    example: "\
allow: cancelled-rule
BABA IS YOU baba
FLAG IS WIN flag",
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
        // A comment on the line is the author's, and stays.
        let text = cx.editor.text;
        let comment = line.of(text)[without_comment(line.of(text), false).len()..].trim_start();
        let removal =
            if comment.is_empty() { delete_line(text, line) } else { Edit::replace(line, comment) };
        let finding = LINT.finding(message, Mark::text(Some(line)));
        cx.report(finding.safe_fix("Remove the line", Some(vec![removal])));
    }
}
