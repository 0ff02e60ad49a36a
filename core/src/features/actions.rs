//! Quick fixes, "allow this here", and edits of whole rows and columns.

use babalint_formats::baba::Key;
use babalint_model::rules::Sentence;
use babalint_model::text::{Edit, Span};

use crate::{Budget, Change, CheckedLevel, Finding, Severity, lints};

/// A way to deal with a finding. Its edits keep aligned columns aligned.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct QuickFix<'a> {
    /// What it does, as a menu shows it.
    pub title: String,
    /// They do not overlap.
    pub edits: Vec<Edit>,
    /// What it deals with.
    pub finding: &'a Finding,
    /// It is the one way to mend the finding.
    pub is_preferred: bool,
    /// Why it must not be applied, if it would take another rule away.
    pub refusal: Option<String>,
}

/// A change to the row or the column of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it all")]
pub enum GridChange {
    InsertRowAbove,
    InsertRowBelow,
    InsertColumnLeft,
    InsertColumnRight,
    DeleteRow,
    DeleteColumn,
}

impl CheckedLevel {
    /// The fixes of the findings that touch this part of the text.
    pub fn quick_fixes(&self, asked: Span) -> Vec<QuickFix<'_>> {
        /// A selection of the whole file must not cost a formatting pass for each finding in it.
        const MOST: usize = 16;
        let overlaps = |span: &Span| span.start() <= asked.end() && asked.start() <= span.end();
        let mut fixes = Vec::new();
        for finding in
            self.findings().iter().filter(|it| it.mark.spans.iter().any(overlaps)).take(MOST)
        {
            let offer = |title: String, edits: Vec<Edit>, is_preferred| QuickFix {
                title: self.id().map_or(title.clone(), |id| {
                    format!("{title} (level {})", crate::text::excerpt(id))
                }),
                refusal: self
                    .rule_lost_by(&edits, finding)
                    .map(|rule| format!("that would also break {rule}")),
                edits: self.aligned(edits),
                finding,
                is_preferred,
            };
            let is_only = finding.fixes.len() == 1;
            fixes.extend(
                finding.fixes.iter().map(|it| offer(it.title.clone(), it.edits.clone(), is_only)),
            );
            let is_unmended =
                finding.lint == lints::solution_fails::LINT.name && finding.fixes.is_empty();
            let mended = is_unmended.then(|| self.mend_quickly()).flatten();
            fixes.extend(
                mended.map(|edit| offer("Store the mended solution".into(), vec![edit], true)),
            );
            // What is certainly wrong is mended, not allowed.
            if lints::default_severity(finding.lint) < Severity::Error && !finding.is_fixable() {
                let allowance = lints::allowance(
                    finding,
                    &lints::Mentions::of(self.findings()),
                    self.analysis.grid(),
                );
                let edit = self.editor().add_header(Key::Allow, &allowance);
                let is_one_of_several = self.findings().iter().any(|it| {
                    it.lint == finding.lint
                        && !std::ptr::eq(it, finding)
                        && it.mark.spans.iter().any(overlaps)
                });
                let which = if is_one_of_several {
                    format!(": {}", finding.message)
                } else {
                    String::new()
                };
                let title = format!("Allow {} here{which}", finding.lint);
                fixes.extend(edit.map(|edit| offer(title, vec![edit], false)));
            }
        }
        fixes
    }

    /// A rule that these edits would end, though it is spelled across the finding and not in it.
    pub(super) fn rule_lost_by(&self, edits: &[Edit], finding: &Finding) -> Option<String> {
        let (analysis, own) = (&self.analysis, &finding.mark.cells);
        let is_edited = |id: &usize| {
            self.source
                .object_span(*id)
                .is_some_and(|span| edits.iter().any(|it| it.span.touches(span.start())))
        };
        let is_outside = |id: &usize| !own.contains(&analysis.level.objects()[*id].cell);
        let crossing = analysis
            .book
            .sentences
            .iter()
            .filter(|it| it.tiles.iter().any(is_edited) && it.tiles.iter().any(is_outside));
        let is_along = |it: &&Sentence| {
            own.len() > 1
                && own.iter().all(|cell| {
                    it.tiles.iter().any(|id| analysis.level.objects()[*id].cell == *cell)
                })
        };
        let mut rules = crossing
            .filter(|it| !is_along(it))
            .flat_map(|it| it.rules.clone())
            .map(|it| analysis.show_rule(it))
            .peekable();
        rules.peek()?;
        let after = self.edited(edits)?;
        let spelled = after.analysis.book.spelled(after.analysis.lexicon());
        rules.find(|rule| spelled.binary_search(rule).is_err())
    }

    /// As much of a search as a menu can wait for.
    fn mend_quickly(&self) -> Option<Edit> {
        let budget = Budget { states: Some(30_000), ..Budget::new(64 << 20) };
        let search = self
            .improve(&self.solution()?, budget, |it| it.best.is_none() && it.simulated < 100_000);
        self.editor().set_solution(&search.found.first_win?)
    }

    /// The edits that change the row or column under a cursor. Nothing where that cannot be done.
    pub fn change_grid(&self, offset: usize, change: GridChange) -> Option<Vec<Edit>> {
        let cell = self.locate(offset)?;
        let cell = (cell.column.into(), cell.row.into());
        self.write_change(&Change::Line { cell, change }).ok()?.edits
    }
}
