//! One line for each finding, and the closing summary.

use babalint_core::Severity;
use babalint_core::text::{count, list, printable};

use super::Report;
use crate::cli::output::{BOLD, colour, styled};

pub fn lines(report: &Report) -> String {
    let lines = report.diagnostics.iter().map(|it| {
        let code = styled(colour(it.severity), &format!("{}[{}]", it.severity, it.code));
        format!("{}: {code}: {}\n", styled(BOLD, &it.place()), printable(&it.placed_message()))
    });
    lines.collect()
}

pub fn summary(report: &Report) -> String {
    let found = |severity| {
        report
            .diagnostics
            .iter()
            .map(|it| &it.severity)
            .chain(&report.hidden)
            .filter(|it| **it == severity)
            .count()
    };
    let kinds = [
        (Severity::Error, "error"),
        (Severity::Warning, "warning"),
        (Severity::Info, "info finding"),
    ];
    let kinds = kinds.into_iter().filter(|(severity, _)| found(*severity) > 0);
    let findings = match list(kinds.map(|(severity, name)| count(found(severity), name)), "and") {
        none if none.is_empty() => "no findings".to_owned(),
        some => some,
    };
    let mut summary = format!("Checked {}: {findings}.", count(report.levels, "level"));
    if report.omitted > 0 {
        summary += &format!(" {} more not shown: see `--max-findings`.", report.omitted);
    }
    if let Some(least) = report.hidden.iter().min() {
        summary += &format!(" `--min-level {least}` shows them all.");
    }
    if report.fixed > 0 {
        summary += &format!(" Fixed {}.", report.fixed);
    }
    let fixable = report.diagnostics.iter().filter(|it| it.fixable).count();
    if fixable > 0 {
        summary += &format!(" `--fix` mends {fixable}.");
    }
    if let Some(line) = report.coverage_line() {
        summary += &format!("\n{line}.");
    }
    summary + "\n"
}
