//! What the code lenses do. A search runs on a thread of its own, so nothing waits for it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use babalint_core::{Budget, Moves, Replay};
use futures::future::{Either, select};
use serde::Serialize;
use serde_json::Value;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::*;

use super::document::View;
use super::features::level::{Nothing, Params};
use super::features::markdown::inert;
use super::progress::Progress;
use super::session::Session;

pub const SOLVE: &str = "babalint.solve";
pub const REPLAY: &str = "babalint.replay";

// The command line's defaults, less room for the rest of the server.
const TIME: Duration = Duration::from_secs(10);
const BYTES: usize = 896 << 20;

pub async fn execute(
    session: &Arc<Session>,
    params: ExecuteCommandParams,
) -> Result<Option<Value>> {
    let target = params.arguments.into_iter().next().unwrap_or_default();
    let target = serde_json::from_value::<Params<Nothing>>(target)
        .map_err(|cause| Error::invalid_params(inert(&cause.to_string())));
    match params.command.as_str() {
        SOLVE => solve(session, target?).await,
        REPLAY => replay(session, target?).await,
        _ => Err(Error::invalid_params("babalint has no such command")),
    }
}

async fn replay(
    session: &Session,
    Params { text_document, level, .. }: Params<Nothing>,
) -> Result<Option<Value>> {
    #[derive(Serialize)]
    struct Answer {
        #[serde(flatten)]
        replay: Replay,
        solution: Moves,
    }
    let play = move |view: &View| {
        let level = view.levels().get(level)?;
        level.solution().map(|solution| Answer { replay: level.replay(&solution), solution })
    };
    let Some(answer) = session.ask(&text_document.uri, play).await? else { return Ok(None) };
    let message = format!("Replay: {}{}.", answer.replay.outcome, answer.replay.details());
    session.client.show_message(MessageType::INFO, inert(&message)).await;
    Ok(serde_json::to_value(answer).ok())
}

/// Stops the search when the request ends, however it does: a cancelled request is just dropped.
struct StopOnDrop(Arc<AtomicBool>);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

async fn solve(
    session: &Arc<Session>,
    Params { text_document, level, .. }: Params<Nothing>,
) -> Result<Option<Value>> {
    // One search at a time keeps to the memory limit, and the newest is the one that is wanted.
    let stop = StopOnDrop(Arc::default());
    if let Some((_, earlier)) = session.state().search.replace((None, stop.0.clone())) {
        earlier.store(true, Ordering::Relaxed);
    }
    let progress = Progress::begin(session, "Solving", true).await;
    if let Some((token, _)) =
        session.state().search.as_mut().filter(|it| Arc::ptr_eq(&it.1, &stop.0))
    {
        *token = progress.as_ref().map(|it| it.token.clone());
    }

    let (updates, latest) = tokio::sync::watch::channel(babalint_core::Progress::default());
    let (start, is_stopped) = (Instant::now(), stop.0.clone());
    let search = move |view: &View| {
        let level = view.levels().get(level)?;
        let search = level.solve(Budget::new(BYTES), |progress| {
            updates.send_replace(progress);
            start.elapsed() < TIME && !is_stopped.load(Ordering::Relaxed)
        });
        let can_store =
            |moves: &Moves| level.is_improved_by(moves) && level.set_solution(moves).is_some();
        let to_store = search.solution.clone().filter(can_store);
        Some((search.cancelled_if(is_stopped.load(Ordering::Relaxed)), to_store))
    };
    let report = async {
        loop {
            tokio::time::sleep(Duration::from_millis(200)).await;
            let (message, part) = (latest.borrow().show(), start.elapsed().div_duration_f64(TIME));
            if let Some(progress) = &progress {
                progress.report(message, (part * 100.0) as usize).await;
            }
        }
    };
    let found =
        match select(Box::pin(session.ask(&text_document.uri, search)), Box::pin(report)).await {
            Either::Left((found, _)) | Either::Right((found, _)) => found?,
        };
    drop(progress);

    let Some((search, to_store)) = found else { return Ok(None) };
    let message = inert(&format!("Search: {}{}", search.outcome, search.details()));
    let can_ask =
        session.state().capabilities.window.as_ref().is_some_and(|it| it.show_message.is_some());
    match to_store {
        Some(moves) if can_ask => {
            tokio::spawn(offer_to_store(session.clone(), text_document.uri, level, moves, message));
        }
        _ => session.client.show_message(MessageType::INFO, message).await,
    }
    Ok(serde_json::to_value(search).ok())
}

pub fn cancel(session: &Session, token: &ProgressToken) {
    if let Some((_, stop)) =
        session.state().search.as_ref().filter(|it| it.0.as_ref() == Some(token))
    {
        stop.store(true, Ordering::Relaxed);
    }
}

async fn offer_to_store(
    session: Arc<Session>,
    uri: Url,
    level: usize,
    moves: Moves,
    message: String,
) {
    let action =
        MessageActionItem { title: "Store as solution".into(), properties: Default::default() };
    let answer =
        session.client.show_message_request(MessageType::INFO, message, Some(vec![action])).await;
    if !matches!(answer, Ok(Some(_))) {
        return;
    }
    // The text may have changed since the search began.
    let edit = move |view: &View| {
        let level = view.levels().get(level).filter(|level| level.is_improved_by(&moves))?;
        Some(view.workspace_edit(vec![level.set_solution(&moves)?]))
    };
    match session.ask(&uri, edit).await {
        Ok(Some(edit)) => _ = session.client.apply_edit(edit).await,
        _ => {
            session
                .client
                .show_message(MessageType::WARNING, "The level has changed; solve it again.")
                .await
        }
    }
}
