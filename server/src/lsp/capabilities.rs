//! What the server tells the client that it can do, and what the client can.

use tower_lsp::lsp_types::*;

use super::commands;
use super::features::{code_actions, semantic_tokens};
use super::positions::Unit;

pub fn of_server(unit: Unit, client: &ClientCapabilities) -> ServerCapabilities {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::INCREMENTAL),
        save: Some(true.into()),
        ..Default::default()
    };
    let tokens = SemanticTokensOptions {
        legend: semantic_tokens::legend(),
        full: Some(SemanticTokensFullOptions::Bool(true)),
        ..Default::default()
    };
    let folders = WorkspaceFoldersServerCapabilities {
        supported: Some(true),
        change_notifications: Some(OneOf::Left(true)),
    };
    let actions = CodeActionOptions {
        code_action_kinds: Some(code_actions::KINDS.into()),
        ..Default::default()
    };
    let rename = RenameOptions {
        prepare_provider: Some(true),
        work_done_progress_options: Default::default(),
    };
    let can_prepare =
        client.text_document.as_ref().and_then(|it| it.rename.as_ref()?.prepare_support)
            == Some(true);
    ServerCapabilities {
        position_encoding: Some(unit.kind()),
        text_document_sync: Some(sync.into()),
        hover_provider: Some(true.into()),
        completion_provider: Some(CompletionOptions {
            trigger_characters: Some(vec![":".into(), "&".into()]),
            ..Default::default()
        }),
        code_action_provider: Some(if takes_code_actions(client) {
            actions.into()
        } else {
            true.into()
        }),
        code_lens_provider: Some(CodeLensOptions { resolve_provider: None }),
        execute_command_provider: Some(ExecuteCommandOptions {
            commands: vec![
                commands::SOLVE.into(),
                commands::REPLAY.into(),
                commands::REVIEW.into(),
                commands::APPLY.into(),
            ],
            ..Default::default()
        }),
        document_formatting_provider: Some(OneOf::Left(true)),
        semantic_tokens_provider: Some(tokens.into()),
        document_highlight_provider: Some(OneOf::Left(true)),
        definition_provider: Some(OneOf::Left(true)),
        references_provider: Some(OneOf::Left(true)),
        document_symbol_provider: Some(OneOf::Left(true)),
        rename_provider: Some(if can_prepare { OneOf::Right(rename) } else { OneOf::Left(true) }),
        inlay_hint_provider: Some(OneOf::Left(true)),
        workspace: Some(WorkspaceServerCapabilities {
            workspace_folders: Some(folders),
            file_operations: None,
        }),
        ..Default::default()
    }
}

/// Whether a code action may be more than a command.
pub fn takes_code_actions(client: &ClientCapabilities) -> bool {
    client
        .text_document
        .as_ref()
        .and_then(|it| it.code_action.as_ref()?.code_action_literal_support.as_ref())
        .is_some()
}

pub fn applies_edits(client: &ClientCapabilities) -> bool {
    client.workspace.as_ref().is_some_and(|it| it.apply_edit == Some(true))
}

pub fn nests_symbols(client: &ClientCapabilities) -> bool {
    client
        .text_document
        .as_ref()
        .and_then(|it| it.document_symbol.as_ref()?.hierarchical_document_symbol_support)
        == Some(true)
}
