//! A progress bar in the client.

use std::sync::atomic::{AtomicI32, Ordering};

use tower_lsp::Client;
use tower_lsp::lsp_types::*;

use super::session::Session;

pub struct Progress {
    client: Client,
    pub token: ProgressToken,
}

impl Progress {
    /// Nothing if the client shows no progress.
    pub async fn begin(session: &Session, title: &str, cancellable: bool) -> Option<Self> {
        static NEXT: AtomicI32 = AtomicI32::new(0);
        let window = session.capabilities().window.clone();
        window?.work_done_progress.filter(|is_shown| *is_shown)?;
        let token =
            ProgressToken::String(format!("babalint/{}", NEXT.fetch_add(1, Ordering::Relaxed)));
        // On a task of its own: tower-lsp panics at the reply to a request that was dropped.
        let (client, params) =
            (session.client.clone(), WorkDoneProgressCreateParams { token: token.clone() });
        let create =
            async move { client.send_request::<request::WorkDoneProgressCreate>(params).await };
        tokio::spawn(create).await.ok()?.ok()?;
        let progress = Self { client: session.client.clone(), token };
        let begin = WorkDoneProgressBegin {
            title: title.into(),
            cancellable: Some(cancellable),
            message: None,
            percentage: Some(0),
        };
        progress.send(WorkDoneProgress::Begin(begin)).await;
        Some(progress)
    }

    pub async fn report(&self, message: String, percent: usize) {
        let report = WorkDoneProgressReport {
            cancellable: None,
            message: Some(message),
            percentage: Some(percent.min(100) as u32),
        };
        self.send(WorkDoneProgress::Report(report)).await;
    }

    async fn send(&self, step: WorkDoneProgress) {
        send(self.client.clone(), self.token.clone(), step).await;
    }
}

/// Ends the bar, even if its request is cancelled.
impl Drop for Progress {
    fn drop(&mut self) {
        let end = WorkDoneProgress::End(WorkDoneProgressEnd::default());
        if let Ok(runtime) = tokio::runtime::Handle::try_current() {
            runtime.spawn(send(self.client.clone(), self.token.clone(), end));
        }
    }
}

async fn send(client: Client, token: ProgressToken, step: WorkDoneProgress) {
    let params = ProgressParams { token, value: ProgressParamsValue::WorkDone(step) };
    client.send_notification::<notification::Progress>(params).await;
}
