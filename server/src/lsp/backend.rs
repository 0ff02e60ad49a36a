//! Routes each LSP method to its feature.

use std::sync::Arc;

use babalint_core::protocol::{Answer, Save, Target};
use babalint_core::{CheckedLevel, Dialect};
use futures::FutureExt;
use futures::future::BoxFuture;
use serde::Serialize;
use serde_json::{Map, Value};
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::*;
use tower_lsp::{ClientSocket, LanguageServer, LspService};

use super::document::View;
use super::features::notification::inert;
use super::features::*;
use super::positions::Unit;
use super::session::Session;
use super::{board, capabilities, commands};

pub struct Backend(Arc<Session>);

pub fn service(forced_dialect: Option<Dialect>) -> (LspService<Backend>, ClientSocket) {
    LspService::build(|client| Backend(Session::new(client, forced_dialect).into()))
        .custom_method("babalint/level", on_level(level::rules_and_objects))
        .custom_method("babalint/text", on_level(level::text))
        .custom_method("babalint/preview", from_board("preview"))
        .custom_method("babalint/palette", from_board("palette"))
        .custom_method("babalint/locate", from_board("locate"))
        .custom_method("babalint/tile", from_board("tile"))
        .custom_method("babalint/fixedRules", from_board("fixedRules"))
        .custom_method("babalint/play", from_board("play"))
        .custom_method("babalint/change", from_board("change"))
        .custom_method("babalint/merge", from_board("merge"))
        .custom_method("babalint/save", Backend::save)
        .custom_method("babalint/unsaved", Backend::unsaved)
        .custom_method("babalint/stopSearch", Backend::stop_search)
        .custom_method("window/workDoneProgress/cancel", Backend::cancel_progress)
        .finish()
}

/// A request of babalint's own about one level. The answer is null if there is no such level.
fn on_level<T: Send + 'static, A: Serialize + Send + 'static>(
    feature: fn(&View, &CheckedLevel, T) -> Result<A>,
) -> impl Fn(&Backend, level::Params<T>) -> BoxFuture<'static, Result<Option<A>>> + Clone {
    move |backend, level::Params { text_document, level, files, rest }| {
        let session = backend.0.clone();
        let work = move |view: &View| Some(feature(view, view.levels().get(level)?, rest));
        async move { session.ask_with(&text_document.uri, files, work).await?.transpose() }.boxed()
    }
}

type BoardParams = board::Params<Map<String, Value>>;

/// A request that core answers.
fn from_board(
    name: &'static str,
) -> impl Fn(&Backend, BoardParams) -> BoxFuture<'static, Result<Option<Answer>>> + Clone {
    move |backend, params| board::answer(backend.0.clone(), name, params).boxed()
}

impl Backend {
    async fn save(&self, params: board::Params<Save>) -> Result<bool> {
        board::save(self.0.clone(), params).await
    }

    async fn unsaved(&self, target: Target) -> Result<()> {
        board::hold_unsaved(&self.0, target).await
    }

    async fn stop_search(&self, _: Value) -> Result<()> {
        self.0
            .state()
            .search
            .iter()
            .for_each(|it| it.1.store(true, std::sync::atomic::Ordering::Relaxed));
        Ok(())
    }

    async fn cancel_progress(&self, params: WorkDoneProgressCancelParams) {
        commands::cancel(&self.0, &params.token);
    }
}

fn folder_paths(folders: Vec<WorkspaceFolder>) -> Vec<std::path::PathBuf> {
    folders.iter().filter_map(|folder| folder.uri.to_file_path().ok()).collect()
}

#[tower_lsp::async_trait]
impl LanguageServer for Backend {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let general = params.capabilities.general.as_ref();
        let unit = Unit::negotiate(
            general.and_then(|it| it.position_encodings.as_deref()).unwrap_or_default(),
        );
        let mut state = self.0.state();
        let capabilities = capabilities::of_server(unit, &params.capabilities);
        (state.setting.unit, state.setting.capabilities) = (unit, params.capabilities.into());
        let game = params
            .initialization_options
            .as_ref()
            .and_then(|it| it["game"].as_str())
            .filter(|it| !it.is_empty());
        match game.map(|it| state.setting.workspace.reloaded().with_game(it.as_ref())) {
            Some(Ok(workspace)) => state.setting.workspace = workspace.into(),
            Some(Err(cause)) => {
                let client = self.0.client.clone();
                tokio::spawn(async move {
                    client.show_message(MessageType::WARNING, inert(&cause.to_string())).await
                });
            }
            None => {}
        }
        state.roots = match params.workspace_folders {
            Some(folders) => folder_paths(folders),
            None => params.root_uri.and_then(|uri| uri.to_file_path().ok()).into_iter().collect(),
        };
        state.setting.first_root = state.roots.first().map(|it| it.as_path().into());
        let server_info =
            ServerInfo { name: "babalint".into(), version: Some(env!("CARGO_PKG_VERSION").into()) };
        Ok(InitializeResult { capabilities, server_info: Some(server_info) })
    }

    async fn initialized(&self, _: InitializedParams) {
        let session = self.0.clone();
        tokio::spawn(async move { session.watch_files().await });
        self.0.scan(true).await;
    }

    async fn shutdown(&self) -> Result<()> {
        Ok(())
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        let document = self.0.open(params.text_document);
        if let Some(path) = &document.path {
            self.0.withdraw(path, &document.uri).await;
        }
        self.0.publish(document).await;
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        if let Some(document) = self.0.edit(params) {
            self.0.publish(document).await;
        }
    }

    async fn did_save(&self, _: DidSaveTextDocumentParams) {
        self.0.reconfigure_if_stale().await;
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.0.close(params.text_document.uri).await;
    }

    async fn did_change_watched_files(&self, params: DidChangeWatchedFilesParams) {
        self.0.files_changed(params.changes).await;
    }

    async fn did_change_workspace_folders(&self, params: DidChangeWorkspaceFoldersParams) {
        let removed = folder_paths(params.event.removed);
        self.0.state().roots.retain(|root| !removed.contains(root));
        self.0.state().roots.extend(folder_paths(params.event.added));
        self.0.scan(true).await;
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        let at = params.text_document_position_params;
        let markup = hover::markup(&self.0.capabilities());
        self.0.ask(&at.text_document.uri, move |view| hover::at(view, at.position, markup)).await
    }

    async fn completion(&self, params: CompletionParams) -> Result<Option<CompletionResponse>> {
        let at = params.text_document_position;
        self.0.ask(&at.text_document.uri, move |view| completion::at(view, at.position)).await
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        let uri = params.text_document.uri.clone();
        self.0.ask(&uri, move |view| code_actions::at(view, &params)).await
    }

    async fn code_lens(&self, params: CodeLensParams) -> Result<Option<Vec<CodeLens>>> {
        self.0.ask(&params.text_document.uri, code_lenses::all).await
    }

    async fn execute_command(&self, params: ExecuteCommandParams) -> Result<Option<Value>> {
        commands::execute(&self.0, params).await
    }

    async fn formatting(&self, params: DocumentFormattingParams) -> Result<Option<Vec<TextEdit>>> {
        self.0.ask(&params.text_document.uri, formatting::edits).await
    }

    async fn semantic_tokens_full(
        &self,
        params: SemanticTokensParams,
    ) -> Result<Option<SemanticTokensResult>> {
        self.0.ask(&params.text_document.uri, semantic_tokens::all).await
    }

    async fn document_highlight(
        &self,
        params: DocumentHighlightParams,
    ) -> Result<Option<Vec<DocumentHighlight>>> {
        let at = params.text_document_position_params;
        self.0
            .ask(&at.text_document.uri, move |view| navigation::highlights(view, at.position))
            .await
    }

    async fn goto_definition(
        &self,
        params: GotoDefinitionParams,
    ) -> Result<Option<GotoDefinitionResponse>> {
        let at = params.text_document_position_params;
        self.0
            .ask(&at.text_document.uri, move |view| navigation::definition(view, at.position))
            .await
    }

    async fn references(&self, params: ReferenceParams) -> Result<Option<Vec<Location>>> {
        let (at, declared) = (params.text_document_position, params.context.include_declaration);
        self.0
            .ask(&at.text_document.uri, move |view| {
                navigation::references(view, at.position, declared)
            })
            .await
    }

    async fn document_symbol(
        &self,
        params: DocumentSymbolParams,
    ) -> Result<Option<DocumentSymbolResponse>> {
        self.0.ask(&params.text_document.uri, symbols::outline).await
    }

    async fn prepare_rename(
        &self,
        at: TextDocumentPositionParams,
    ) -> Result<Option<PrepareRenameResponse>> {
        self.0.ask(&at.text_document.uri, move |view| rename::prepare(view, at.position)).await
    }

    async fn rename(&self, params: RenameParams) -> Result<Option<WorkspaceEdit>> {
        let (at, name) = (params.text_document_position, params.new_name);
        self.0
            .ask(&at.text_document.uri, move |view| rename::apply(view, at.position, &name))
            .await?
            .transpose()
    }

    async fn inlay_hint(&self, params: InlayHintParams) -> Result<Option<Vec<InlayHint>>> {
        self.0
            .ask(&params.text_document.uri, move |view| inlay_hints::within(view, params.range))
            .await
    }
}
