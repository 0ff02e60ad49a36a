//! The lints. Each is one file, with its documentation, messages, check and fixes.

mod allowance;
mod context;
pub(crate) mod faults;
mod nook;
pub(crate) mod pack;
mod plain_win;
mod stored;
mod strays;

pub(crate) mod ambiguous_case;
pub(crate) mod ambiguous_layout;
pub(crate) mod bad_header;
pub(crate) mod broken_sentence;
pub(crate) mod cancelled_rule;
pub(crate) mod changed_since_played;
pub(crate) mod double_not;
pub(crate) mod duplicate_rule;
pub(crate) mod empty_level;
pub(crate) mod failed_expectation;
pub(crate) mod forbidden_rule;
pub(crate) mod inconclusive;
pub(crate) mod instant_loss;
pub(crate) mod instant_win;
pub(crate) mod leading_not;
pub(crate) mod missing_solution;
pub(crate) mod no_win;
pub(crate) mod no_you;
pub(crate) mod partial_analysis;
pub(crate) mod ragged_row;
pub(crate) mod rule_loop;
pub(crate) mod self_destruct;
pub(crate) mod shortcut;
pub(crate) mod shorter_solution;
pub(crate) mod solution_fails;
pub(crate) mod too_complex;
pub(crate) mod unfinished_sentence;
pub(crate) mod unknown_word;
pub(crate) mod unloadable_set;
pub(crate) mod unreadable_level;
pub(crate) mod unused_allow;
pub(crate) mod unverified_solution;
pub(crate) mod unwinnable;
pub(crate) mod word_outside_dialect;

use std::fmt;

use babalint_formats::Mark;
use babalint_model::text;
use babalint_solver::{Search, Verdict};

pub(crate) use self::allowance::{Mentions, allowance};
pub(crate) use self::context::{Context, is_understood};
pub(crate) use self::stored::StoredSolution;

use crate::Error;
use crate::finding::{Finding, Findings, Severity};

/// They run in this order, so that a later lint can keep quiet about a slip that an earlier one
/// has reported.
static ALL: &[&Lint] = &[
    &unreadable_level::LINT,
    &bad_header::LINT,
    &empty_level::LINT,
    &too_complex::LINT,
    &unknown_word::LINT,
    &ambiguous_case::LINT,
    &word_outside_dialect::LINT,
    &ragged_row::LINT,
    &ambiguous_layout::LINT,
    &unloadable_set::LINT,
    &partial_analysis::LINT,
    &rule_loop::LINT,
    &failed_expectation::LINT,
    &broken_sentence::LINT,
    &unfinished_sentence::LINT,
    &leading_not::LINT,
    &cancelled_rule::LINT,
    &self_destruct::LINT,
    &duplicate_rule::LINT,
    &double_not::LINT,
    &no_you::LINT,
    &no_win::LINT,
    &instant_win::LINT,
    &instant_loss::LINT,
    &solution_fails::LINT,
    &unverified_solution::LINT,
    &changed_since_played::LINT,
    &missing_solution::LINT,
    &unwinnable::LINT,
    &shortcut::LINT,
    &forbidden_rule::LINT,
    &shorter_solution::LINT,
    &inconclusive::LINT,
    &pack::BAD_PACK,
    &pack::MISSING_LEVEL,
    &pack::MISSING_ASSET,
    &pack::IMPOSSIBLE_GATE,
    &pack::LOCKED_LEVEL,
    &pack::DUPLICATE_LEVEL,
    &pack::UNREACHABLE_LEVEL,
    &unused_allow::LINT,
];

/// One kind of finding, with its documentation.
#[non_exhaustive]
pub struct Lint {
    /// Such as `cancelled-rule`.
    pub name: &'static str,
    /// Its level, unless the configuration gives another.
    pub severity: Severity,
    /// One sentence.
    pub summary: &'static str,
    /// Markdown: why it matters, and what its fixes do.
    pub explanation: &'static str,
    /// A file that gets this finding; for a pack, its files, each under a `# name` line. A test runs it.
    pub example: &'static str,
    pub(crate) runs: Runs,
}

/// When a lint looks at a level.
#[derive(Clone, Copy)]
pub(crate) enum Runs {
    /// The readers report it.
    WhileReading,
    /// It is about a whole pack, and runs apart from the lints of any level.
    OnPacks,
    Always(fn(&mut Context)),
    /// Only when the configuration gives it a level.
    IfAsked(fn(&mut Context)),
    /// Only when every tile was read and understood: it draws conclusions from the whole board.
    IfUnderstood(fn(&mut Context)),
    /// The same, and only when a search has been asked for.
    AfterSearch(fn(&mut Context, &Search)),
    /// If understood, and it may find more when there has been a search.
    AgainAfterSearch(fn(&mut Context)),
}

impl Lint {
    /// Every lint, in the order in which they run.
    pub fn all() -> &'static [&'static Self] {
        ALL
    }

    /// Whether it says nothing unless the configuration gives it a level.
    pub fn is_off_by_default(&self) -> bool {
        matches!(self.runs, Runs::IfAsked(_))
    }

    /// Its level, or `off`.
    pub fn default_level(&self) -> String {
        if self.is_off_by_default() { "off".to_owned() } else { self.severity.to_string() }
    }

    /// Whether it tells how the level plays, or holds it to its author's own claims. Accepting such
    /// a finding ends that check for good, so it is never done in bulk.
    pub fn is_safeguard(&self) -> bool {
        let safeguards = [
            &failed_expectation::LINT,
            &solution_fails::LINT,
            &unverified_solution::LINT,
            &changed_since_played::LINT,
            &missing_solution::LINT,
            &shortcut::LINT,
            &forbidden_rule::LINT,
            &pack::LOCKED_LEVEL,
        ];
        safeguards.contains(&self) || matches!(self.runs, Runs::AfterSearch(_))
    }

    pub(crate) fn finding(&self, message: impl Into<String>, mark: Mark) -> Finding {
        let (lint, severity, message) = (self.name, self.severity, message.into());
        Finding {
            lint,
            severity,
            message,
            mark,
            related: Vec::new(),
            help: None,
            fixes: Vec::new(),
            solution: None,
        }
    }

    /// The lint with this name, in any case. The error offers the nearest name.
    pub fn named(name: &str) -> Result<&'static Self, Error> {
        ALL.iter().copied().find(|lint| lint.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let advice = match Self::nearest(name) {
                Some(lint) => format!("did you mean `{}`?", lint.name),
                None => "`babalint explain` lists them".to_owned(),
            };
            Error::new(format!("`{}` is no lint; {advice}", text::excerpt(name)))
        })
    }

    fn nearest(name: &str) -> Option<&'static Self> {
        text::nearest(&name.to_lowercase(), ALL.iter().map(|lint| (*lint, lint.name)))
    }

    /// The lint's section of the reference, in Markdown.
    pub fn page(&self) -> String {
        let Self { name, summary, explanation, example, .. } = self;
        let severity = self.default_level();
        let language = if matches!(self.runs, Runs::OnPacks) { "ini" } else { "baba" };
        format!(
            "## {name}\n\n{summary} Default level: {severity}.\n\n{explanation}\n\n```{language}\n{example}\n```\n"
        )
    }
}

/// The reader's faults, and then what each lint that is on finds, in the order of the file.
pub(crate) fn run(mut cx: Context, faults: &Findings) -> Findings {
    let analysis = cx.analysis;
    cx.is_understood &= faults.list.is_empty();
    cx.findings.omitted = faults.omitted;
    faults.list.iter().for_each(|fault| cx.report(fault.clone()));
    for lint in ALL {
        let is_readable = analysis.past_limit.is_none() || **lint == too_complex::LINT;
        match (lint.runs, cx.search) {
            _ if cx.settings.severity(lint.name, lint.severity).is_none() => continue,
            (Runs::WhileReading, _) => {}
            (Runs::OnPacks, _) if cx.is_pack_file => {}
            (Runs::Always(check), _) if is_readable => check(&mut cx),
            (Runs::IfAsked(check), _) if cx.settings.names(lint.name) => check(&mut cx),
            (Runs::IfUnderstood(check), _) if cx.is_understood => check(&mut cx),
            (Runs::AfterSearch(check), Some(search)) if cx.is_understood => check(&mut cx, search),
            (Runs::AgainAfterSearch(check), _) if cx.is_understood => check(&mut cx),
            _ => continue,
        }
        if has_seen_all(lint, cx.search) {
            cx.ran.push(lint.name);
        }
    }
    if let Some(neighbours) = cx.neighbours {
        pack::check_map(&mut cx, neighbours);
    }
    cx.finish_help();
    for it in cx.settings.allows.iter().filter(|it| it.is_for(cx.level)) {
        it.usage.note(cx.is_used(&it.allow) || !cx.ran.contains(&it.allow.lint.as_str()));
    }
    let place = |it: &Finding| (it.span().map(|span| span.start()), it.mark.cells.first().copied());
    cx.findings.list.sort_by_key(place);
    cx.findings
}

/// Whether a lint that has run would have found all that an `allow` line could be there for. A search
/// that gave up may find more another time.
fn has_seen_all(lint: &Lint, search: Option<&Search>) -> bool {
    if !matches!(lint.runs, Runs::AfterSearch(_) | Runs::AgainAfterSearch(_)) {
        return true;
    }
    *lint != inconclusive::LINT
        && search
            .is_some_and(|it| !matches!(it.verdict, Verdict::Unknown(_)) && it.unsettled.is_empty())
}

/// The level that a lint has unless it is configured.
pub(crate) fn default_severity(name: &str) -> Severity {
    ALL.iter().find(|lint| lint.name == name).map_or(Severity::Error, |lint| lint.severity)
}

impl PartialEq for Lint {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl fmt::Debug for Lint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}
