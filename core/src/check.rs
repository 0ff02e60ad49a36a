//! Runs the lints over a level.

use crate::analysis::Analysis;
use crate::edit::Editor;
use crate::finding::{Finding, Findings};
use crate::formats::{Loaded, Source};
use crate::lints::{self, Context, Runs};
use crate::settings::Settings;
use crate::words::Class;

/// A level with everything known about it.
pub struct Checked {
    pub analysis: Analysis,
    pub source: Source,
    /// In the order of the file.
    pub findings: Findings,
    /// The reader's errors, whatever the configuration says of them: the level is not what the
    /// author meant, so no result should be given as if it were.
    pub misread: Option<Finding>,
}

impl Checked {
    pub fn new(loaded: Loaded, text: &str, settings: &Settings) -> Self {
        let Loaded { level, source, findings: faults, convention } = loaded;
        let analysis =
            Analysis::new(level, convention.unwrap_or_else(|| settings.convention.clone()));
        let level = &analysis.level;
        let mut cx = Context::new(&analysis, &source, text, settings);
        cx.is_understood &= faults.list.is_empty()
            && analysis.book.endless.is_none()
            && !level
                .objects()
                .iter()
                .any(|object| level.class(object.tile) == Some(Class::Unknown));
        cx.findings.omitted = faults.omitted;
        let misread = faults.list.first().cloned();
        faults.list.into_iter().for_each(|fault| cx.report(fault));

        for lint in lints::ALL.iter().filter(|lint| settings.severity(lint).is_some()) {
            match lint.runs {
                Runs::WhileReading => {}
                Runs::Always(check)
                    if analysis.past_limit.is_none() || **lint == lints::too_complex::LINT =>
                {
                    check(&mut cx)
                }
                Runs::IfUnderstood(check) if cx.is_understood => check(&mut cx),
                _ => continue,
            }
            cx.ran.push(lint);
        }
        let mut findings = cx.findings;
        findings
            .list
            .sort_by_key(|it| (it.span().map(|span| span.start()), it.mark.cells.first().copied()));
        let past_limit =
            || analysis.past_limit.map(|it| lints::too_complex::finding(it, Default::default()));
        Self { misread: misread.or_else(past_limit), analysis, source, findings }
    }

    pub fn editor<'a>(&'a self, text: &'a str) -> Editor<'a> {
        Editor { text, level: &self.analysis.level, source: &self.source }
    }
}
