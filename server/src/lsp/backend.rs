//! Routes each LSP method to its feature.

use std::sync::Arc;

use babalint_core::Dialect;
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::*;
use tower_lsp::{ClientSocket, LanguageServer, LspService};

use super::features::*;
use super::positions::Unit;
use super::session::Session;

pub struct Backend(Arc<Session>);

pub fn service(forced_dialect: Option<Dialect>) -> (LspService<Backend>, ClientSocket) {
    LspService::build(|client| Backend(Session::new(client, forced_dialect).into())).finish()
}

fn capabilities(unit: Unit) -> ServerCapabilities {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::INCREMENTAL),
        ..Default::default()
    };
    ServerCapabilities {
        position_encoding: Some(unit.kind()),
        text_document_sync: Some(sync.into()),
        hover_provider: Some(true.into()),
        ..Default::default()
    }
}

#[tower_lsp::async_trait]
impl LanguageServer for Backend {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let general = params.capabilities.general.as_ref();
        let unit = Unit::negotiate(
            general.and_then(|it| it.position_encodings.as_deref()).unwrap_or_default(),
        );
        let mut state = self.0.state();
        (state.unit, state.capabilities) = (unit, params.capabilities.into());
        let server_info =
            ServerInfo { name: "babalint".into(), version: Some(env!("CARGO_PKG_VERSION").into()) };
        Ok(InitializeResult { capabilities: capabilities(unit), server_info: Some(server_info) })
    }

    async fn shutdown(&self) -> Result<()> {
        Ok(())
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        self.0.publish(self.0.open(params.text_document)).await;
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        if let Some(document) = self.0.edit(params) {
            self.0.publish(document).await;
        }
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        let uri = params.text_document.uri;
        self.0.state().documents.remove(&uri);
        let _in_order = self.0.publishing.lock().await;
        self.0.client.publish_diagnostics(uri, Vec::new(), None).await;
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        let at = params.text_document_position_params;
        let markup = hover::markup(&self.0.state().capabilities);
        self.0.ask(&at.text_document.uri, move |view| hover::at(view, at.position, markup)).await
    }
}
