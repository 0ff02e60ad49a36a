//! Quick fixes, "allow this here", fix-all, and edits of whole rows and columns.

use babalint_core::Severity;
use babalint_core::cell::Axis::{Across, Down};
use babalint_core::check::Checked;
use babalint_core::edit::{self, Editor, Reshape};
use babalint_core::formats::baba::Key;
use babalint_core::text::{Edit, Span, printable};
use tower_lsp::lsp_types::*;

use super::diagnostics;
use crate::lsp::document::View;

const FIX_ALL: CodeActionKind = CodeActionKind::new("source.fixAll.babalint");
pub const KINDS: [CodeActionKind; 3] =
    [CodeActionKind::QUICKFIX, CodeActionKind::REFACTOR_REWRITE, FIX_ALL];

pub fn at(view: &View, params: &CodeActionParams) -> Option<CodeActionResponse> {
    let (start, end) =
        (view.buffer.offset(params.range.start), view.buffer.offset(params.range.end));
    let level = view.level_at(start)?;
    let only = params.context.only.as_ref();
    let is_wanted =
        |kind: &str| only.is_none_or(|kinds| kinds.iter().any(|it| kind.starts_with(it.as_str())));
    let mut actions = Vec::new();
    if is_wanted("quickfix") {
        actions.extend(quick_fixes(view, level, Span::new(start.min(end), start.max(end))));
    }
    let safe = edit::safe_edits(view.levels.iter().flat_map(|level| &level.findings.list));
    if is_wanted(FIX_ALL.as_str()) && !safe.is_empty() {
        actions.push(action(view, "Apply all safe fixes", FIX_ALL, safe));
    }
    // These apply in every cell, so they would keep the light bulb on for good.
    if params.context.trigger_kind != Some(CodeActionTriggerKind::AUTOMATIC) {
        actions.extend(reshapes(view, level, start, &is_wanted));
    }
    Some(actions.into_iter().map(Into::into).collect())
}

fn action(view: &View, title: &str, kind: CodeActionKind, edits: Vec<Edit>) -> CodeAction {
    let edit = Some(view.workspace_edit(view.keeping_alignment(edits)));
    CodeAction { title: printable(title).into(), kind: Some(kind), edit, ..CodeAction::default() }
}

fn quick_fixes(view: &View, level: &Checked, asked: Span) -> Vec<CodeAction> {
    /// A selection of the whole file must not cost a formatting pass for each finding in it.
    const MOST: usize = 16;
    let overlaps = |span: &Span| span.start() <= asked.end() && asked.start() <= span.end();
    let mut actions = Vec::new();
    for finding in
        level.findings.list.iter().filter(|it| it.mark.spans.iter().any(overlaps)).take(MOST)
    {
        let mends = |title: &str, edits, is_preferred| CodeAction {
            diagnostics: Some(vec![diagnostics::of(view, finding)]),
            is_preferred: Some(is_preferred),
            ..action(view, title, CodeActionKind::QUICKFIX, edits)
        };
        actions.extend(
            finding
                .fixes
                .iter()
                .map(|fix| mends(&fix.title, fix.edits.clone(), finding.fixes.len() == 1)),
        );
        // What is certainly wrong is mended, not allowed.
        if finding.lint.severity < Severity::Error && !finding.fixes.iter().any(|fix| fix.is_safe) {
            let allowance = Editor::allowance(finding, level.analysis.grid());
            let edit = level.editor(view.text()).add_header(Key::Allow, &allowance);
            actions.extend(edit.map(|edit| {
                mends(&format!("Allow {} here", finding.lint.name), vec![edit], false)
            }));
        }
    }
    actions
}

fn reshapes(
    view: &View,
    level: &Checked,
    offset: usize,
    is_wanted: &dyn Fn(&str) -> bool,
) -> Vec<CodeAction> {
    let Some(row) = level.source.row_at(offset) else { return Vec::new() };
    let column = level.source.column_at(row, offset);
    let changes = [
        ("insertRowAbove", "Insert a row above", Reshape::Insert(Across, row)),
        ("insertRowBelow", "Insert a row below", Reshape::Insert(Across, row + 1)),
        ("insertColumnLeft", "Insert a column to the left", Reshape::Insert(Down, column)),
        ("insertColumnRight", "Insert a column to the right", Reshape::Insert(Down, column + 1)),
        ("deleteRow", "Delete this row", Reshape::Delete(Across, row)),
        ("deleteColumn", "Delete this column", Reshape::Delete(Down, column)),
    ];
    let offer = |(name, title, change)| {
        let kind =
            Some(format!("refactor.rewrite.babalint.{name}")).filter(|kind| is_wanted(kind))?;
        let edits = level.editor(view.text()).reshape(change, level.analysis.grid())?;
        Some(action(view, title, kind.into(), edits))
    };
    changes.into_iter().filter_map(offer).collect()
}
