//! Quick fixes, "allow this here", fix-all, and edits of whole rows and columns.

use babalint_core::GridChange;
use babalint_core::text::{Edit, Span, printable};
use tower_lsp::lsp_types::*;

use super::diagnostics;
use crate::lsp::capabilities;
use crate::lsp::commands::APPLY;
use crate::lsp::document::View;

const FIX_ALL: CodeActionKind = CodeActionKind::new("source.fixAll.babalint");
pub const KINDS: [CodeActionKind; 3] =
    [CodeActionKind::QUICKFIX, CodeActionKind::REFACTOR_REWRITE, FIX_ALL];

const GRID_CHANGES: [(&str, &str, GridChange); 6] = [
    ("insertRowAbove", "Insert a row above", GridChange::InsertRowAbove),
    ("insertRowBelow", "Insert a row below", GridChange::InsertRowBelow),
    ("insertColumnLeft", "Insert a column to the left", GridChange::InsertColumnLeft),
    ("insertColumnRight", "Insert a column to the right", GridChange::InsertColumnRight),
    ("deleteRow", "Delete this row", GridChange::DeleteRow),
    ("deleteColumn", "Delete this column", GridChange::DeleteColumn),
];

pub fn at(view: &View, params: &CodeActionParams) -> Option<CodeActionResponse> {
    let ((level, start), end) =
        (view.level_at(params.range.start)?, view.buffer.offset(params.range.end));
    let only = params.context.only.as_ref();
    let is_wanted =
        |kind: &str| only.is_none_or(|kinds| kinds.iter().any(|it| kind.starts_with(it.as_str())));
    let mut actions = Vec::new();
    if is_wanted("quickfix") {
        // Several levels may share a line, so a request that names its findings gets only their fixes.
        let named =
            params.context.diagnostics.iter().filter(|it| it.source.as_deref() == Some("babalint"));
        let mut places: Vec<_> = named
            .map(|it| Span::at(view.buffer.offset(it.range.start)))
            .filter(|_| level.id().is_some())
            .take(16)
            .collect();
        places.dedup();
        places.extend(places.is_empty().then(|| Span::new(start.min(end), start.max(end))));
        let can_disable = view
            .capabilities
            .text_document
            .as_ref()
            .and_then(|it| it.code_action.as_ref()?.disabled_support)
            == Some(true);
        for place in places {
            let level = &view.levels()[view.document.index_at(place.start())];
            let fixes = level
                .quick_fixes(place)
                .into_iter()
                .filter(|it| it.refusal.is_none() || can_disable);
            actions.extend(fixes.map(|fix| {
                CodeAction {
                    diagnostics: Some(vec![diagnostics::of(view, level, fix.finding)]),
                    is_preferred: Some(fix.is_preferred && fix.refusal.is_none()),
                    disabled: fix
                        .refusal
                        .map(|reason| CodeActionDisabled { reason: printable(&reason).into() }),
                    ..action(view, &fix.title, CodeActionKind::QUICKFIX, fix.edits)
                }
            }));
        }
    }
    let safe = is_wanted(FIX_ALL.as_str()).then(|| view.document.safe_fixes());
    if let Some(edits) = safe.filter(|edits| !edits.is_empty()) {
        actions.push(action(view, "Apply all safe fixes", FIX_ALL, edits));
    }
    // These apply in every cell, so they would keep the light bulb on for good.
    if params.context.trigger_kind != Some(CodeActionTriggerKind::AUTOMATIC) {
        actions.extend(GRID_CHANGES.into_iter().filter_map(|(name, title, change)| {
            let kind =
                Some(format!("refactor.rewrite.babalint.{name}")).filter(|it| is_wanted(it))?;
            Some(action(view, title, kind.into(), level.change_grid(start, change)?))
        }));
    }
    if capabilities::takes_code_actions(&view.capabilities) {
        return Some(actions.into_iter().map(Into::into).collect());
    }
    let commands = actions.into_iter().filter(|_| capabilities::applies_edits(&view.capabilities));
    Some(
        commands
            .map(|it| {
                Command::new(it.title, APPLY.into(), Some(vec![serde_json::json!(it.edit)])).into()
            })
            .collect(),
    )
}

fn action(view: &View, title: &str, kind: CodeActionKind, edits: Vec<Edit>) -> CodeAction {
    let edit = Some(view.workspace_edit(edits));
    CodeAction { title: printable(title).into(), kind: Some(kind), edit, ..CodeAction::default() }
}
