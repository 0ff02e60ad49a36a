//! The lints. Each is one file, with its documentation, messages, check and fixes.

mod context;
mod strays;

use std::fmt;

pub(crate) use context::Context;

use crate::finding::Severity;
use crate::search::Search;
use crate::text;

/// Declares the lints' modules. They run in this order, so that a later lint can keep quiet
/// about a slip that an earlier one has reported.
macro_rules! registry {
    ($($lint:ident)*) => {
        $(pub mod $lint;)*
        pub static ALL: &[&Lint] = &[$(&$lint::LINT),*];
    };
}

registry! {
    unreadable_level
    bad_header
    empty_level
    too_complex
    unknown_word
    ambiguous_case
    word_outside_dialect
    ragged_row
    partial_analysis
    rule_loop
    failed_expectation
    broken_sentence
    unfinished_sentence
    leading_not
    cancelled_rule
    self_destruct
    duplicate_rule
    double_not
    no_you
    no_win
    instant_win
    instant_loss
    solution_fails
    unwinnable
    shorter_solution
    unused_allow
}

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
