//! Runs the lints over a level.

use std::cell::OnceCell;

use crate::analysis::Analysis;
use crate::edit::Editor;
use crate::finding::{Finding, Findings};
use crate::formats::{Loaded, Source};
use crate::lints::{self, Context, Runs};
use crate::moves::Move;
use crate::play::{Outcome, Replay, Unknown};
use crate::search::{Doubt, Search, Verdict};
use crate::settings::Settings;
use crate::text::Edit;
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
        Self::with_search(loaded, text, settings, &|_| None)
    }

    /// `search` is called at most once, and only if a lint that is on needs it.
    pub fn with_search(
        loaded: Loaded,
        text: &str,
        settings: &Settings,
        search: &dyn Fn(&Analysis) -> Option<Search>,
    ) -> Self {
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

        let found = OnceCell::new();
        for lint in lints::ALL.iter().filter(|lint| settings.severity(lint).is_some()) {
            match lint.runs {
                Runs::WhileReading => {}
                Runs::Always(check)
                    if analysis.past_limit.is_none() || **lint == lints::too_complex::LINT =>
                {
                    check(&mut cx)
                }
                Runs::IfUnderstood(check) if cx.is_understood => check(&mut cx),
                Runs::AfterSearch(check) if cx.is_understood => {
                    // A search with no verdict has not looked, so it makes no `allow` unused.
                    match found.get_or_init(|| search(&analysis)) {
                        Some(it) if !matches!(it.verdict, Verdict::Unknown(_)) => {
                            check(&mut cx, it)
                        }
                        _ => continue,
                    }
                }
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

    /// What these moves do, unless the level was misread.
    pub fn replay(&self, moves: &[Move]) -> Replay {
        match self.misread {
            Some(_) => Replay { outcome: Outcome::Unknown(Unknown::Misread), moves: 0 },
            None => Replay::of(&self.analysis, moves),
        }
    }

    pub fn unless_misread(&self, search: impl FnOnce(&Analysis) -> Search) -> Search {
        match self.misread {
            Some(_) => Search::skipped(Doubt::Model(Unknown::Misread)),
            None => search(&self.analysis),
        }
    }

    /// Whether these moves win, and the stored solution does not win as quickly.
    pub fn is_improved_by(&self, moves: &[Move]) -> bool {
        let wins_in = |moves: &[Move]| {
            Some(self.replay(moves)).filter(|it| it.outcome == Outcome::Won).map(|it| it.moves)
        };
        let stored = self.analysis.level.header.solution.as_deref().and_then(wins_in);
        wins_in(moves).is_some_and(|new| stored.is_none_or(|old| new < old))
    }

    /// The edit that stores these moves, if they are an improvement and the file can hold them.
    pub fn improvement(&self, text: &str, moves: &[Move]) -> Option<Edit> {
        self.editor(text).set_solution(moves).filter(|_| self.is_improved_by(moves))
    }

    pub fn editor<'a>(&'a self, text: &'a str) -> Editor<'a> {
        Editor { text, level: &self.analysis.level, source: &self.source }
    }
}
