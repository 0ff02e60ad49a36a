//! The lints. Each is one file, with its documentation, messages, check and fixes.

mod context;
mod strays;

pub(crate) mod ambiguous_case;
pub(crate) mod bad_header;
pub(crate) mod broken_sentence;
pub(crate) mod cancelled_rule;
pub(crate) mod double_not;
pub(crate) mod duplicate_rule;
pub(crate) mod empty_level;
pub(crate) mod failed_expectation;
pub(crate) mod instant_loss;
pub(crate) mod instant_win;
pub(crate) mod leading_not;
pub(crate) mod no_win;
pub(crate) mod no_you;
pub(crate) mod partial_analysis;
pub(crate) mod ragged_row;
pub(crate) mod rule_loop;
pub(crate) mod self_destruct;
pub(crate) mod shorter_solution;
pub(crate) mod solution_fails;
pub(crate) mod too_complex;
pub(crate) mod unfinished_sentence;
pub(crate) mod unknown_word;
pub(crate) mod unreadable_level;
pub(crate) mod unused_allow;
pub(crate) mod unwinnable;
pub(crate) mod word_outside_dialect;

use std::fmt;

pub(crate) use context::Context;

use crate::finding::Severity;
use crate::search::Search;
use crate::text;

/// They run in this order, so that a later lint can keep quiet about a slip that an earlier one
/// has reported.
pub static ALL: &[&Lint] = &[
    &unreadable_level::LINT,
    &bad_header::LINT,
    &empty_level::LINT,
    &too_complex::LINT,
    &unknown_word::LINT,
    &ambiguous_case::LINT,
    &word_outside_dialect::LINT,
    &ragged_row::LINT,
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
    &unwinnable::LINT,
    &shorter_solution::LINT,
    &unused_allow::LINT,
];

pub struct Lint {
    pub name: &'static str,
    pub severity: Severity,
    pub summary: &'static str,
    /// Markdown: why it matters, and what its fixes do.
    pub explanation: &'static str,
    /// A file that gets this finding. A test runs it.
    pub example: &'static str,
    pub(crate) runs: Runs,
}

/// When a lint looks at a level.
#[derive(Clone, Copy)]
pub(crate) enum Runs {
    /// The readers report it.
    WhileReading,
    Always(fn(&mut Context)),
    /// Only when every tile was read and understood: it draws conclusions from the whole board.
    IfUnderstood(fn(&mut Context)),
    /// The same, and only when a search has been asked for.
    AfterSearch(fn(&mut Context, &Search)),
}

impl Lint {
    pub fn named(name: &str) -> Result<&'static Self, String> {
        ALL.iter().copied().find(|lint| lint.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let advice = match Self::nearest(name) {
                Some(lint) => format!("did you mean `{}`?", lint.name),
                None => "`babalint explain` lists them".to_owned(),
            };
            format!("`{}` is no lint; {advice}", text::excerpt(name))
        })
    }

    fn nearest(name: &str) -> Option<&'static Self> {
        text::nearest(&name.to_lowercase(), ALL.iter().map(|lint| (*lint, lint.name)))
    }

    /// The lint's section of the reference, in Markdown.
    pub fn page(&self) -> String {
        let Self { name, severity, summary, explanation, example, .. } = self;
        format!(
            "## {name}\n\n{summary} Default level: {severity}.\n\n{explanation}\n\n```baba\n{example}\n```\n"
        )
    }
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
