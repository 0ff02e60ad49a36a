//! What the code lenses do. A search runs on a thread of its own, so nothing waits for it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use babalint_core::text::Edit;
use babalint_core::{Budget, CheckedLevel, Moves, Replay, Search, SearchOutcome};
use futures::future::{Either, select};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::*;

use super::document::View;
use super::features::level::{Nothing, Params};
use super::features::notification::inert;
use super::progress::Progress;
use super::session::Session;
use crate::lanes::{GoOn, Lanes};

pub const SOLVE: &str = "babalint.solve";
pub const REVIEW: &str = "babalint.review";
/// A code action, for a client that takes only commands.
pub const APPLY: &str = "babalint.applyEdit";
pub const REPLAY: &str = "babalint.replay";

// The command line's defaults, less room for the rest of the server.
const TIME: Duration = Duration::from_secs(10);
const BYTES: usize = 896 << 20;

pub async fn execute(
    session: &Arc<Session>,
    params: ExecuteCommandParams,
) -> Result<Option<Value>> {
    let target = params.arguments.into_iter().next().unwrap_or_default();
    match params.command.as_str() {
        SOLVE => solve(session, parse(target)?).await,
        REVIEW => review(session, parse(target)?).await,
        APPLY => {
            apply(session, parse(target)?).await;
            Ok(None)
        }
        REPLAY => replay(session, parse(target)?).await,
        _ => Err(Error::invalid_params("babalint has no such command")),
    }
}

fn parse<T: DeserializeOwned>(argument: Value) -> Result<T> {
    serde_json::from_value(argument)
        .map_err(|cause| Error::invalid_params(inert(&cause.to_string())))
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

/// Runs a search of one level, with a progress bar. It is told whether it has been cancelled.
async fn search<T: Send + 'static>(
    session: &Arc<Session>,
    params: &Params<Options>,
    title: &str,
    work: impl FnOnce(Lanes, GoOn, &AtomicBool) -> (T, SearchOutcome) + Send + 'static,
) -> Result<Option<T>> {
    let level = params.level;
    // One search at a time keeps to the memory limit, and the newest is the one that is wanted.
    let stop = StopOnDrop(Arc::default());
    if let Some((_, earlier)) = session.state().search.replace((None, stop.0.clone())) {
        earlier.store(true, Ordering::Relaxed);
    }
    let progress = Progress::begin(session, title, true).await;
    if let Some((token, _)) =
        session.state().search.as_mut().filter(|it| Arc::ptr_eq(&it.1, &stop.0))
    {
        *token = progress.as_ref().map(|it| it.token.clone());
    }

    let (updates, latest) = tokio::sync::watch::channel(babalint_core::Progress::default());
    let (start, is_stopped) = (Instant::now(), stop.0.clone());
    let search = move |view: &View| {
        let level = view.levels().get(level)?;
        let mut go_on = |progress| {
            updates.send_replace(progress);
            start.elapsed() < TIME && !is_stopped.load(Ordering::Relaxed)
        };
        let helpers = rayon::current_num_threads() - 1;
        Some(work(Lanes { level, budget: Budget::new(BYTES), helpers }, &mut go_on, &is_stopped))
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
    let asked = session.ask_at_length(&params.text_document.uri, params.files.clone(), search);
    let found = match select(Box::pin(asked), Box::pin(report)).await {
        Either::Left((found, _)) | Either::Right((found, _)) => found?,
    };
    // That nothing was found claims nothing about either text.
    let is_stale = found.as_ref().is_some_and(|((_, outcome), is_current)| {
        !is_current && *outcome != SearchOutcome::Unknown
    });
    if is_stale && !params.rest.quiet {
        session
            .client
            .show_message(MessageType::WARNING, "The level changed during the search; try again.")
            .await;
    }
    Ok(found.filter(|_| !is_stale).map(|it| it.0.0))
}

async fn solve(session: &Arc<Session>, params: Params<Options>) -> Result<Option<Value>> {
    let from = params.rest.from.as_deref().map(str::parse::<Moves>).transpose();
    let from = from.map_err(|cause| Error::invalid_params(inert(&cause.to_string())))?;
    let workspace = session.state().setting.workspace.clone();
    let found = search(session, &params, "Solving", move |lanes, go_on, is_cancelled| {
        let level = lanes.level;
        let search = match &from {
            Some(from) => lanes.solve_from(from, go_on),
            None => lanes.improve(&level.solution().unwrap_or_default(), go_on),
        };
        let search = search.cancelled_if(is_cancelled.load(Ordering::Relaxed));
        workspace.remember(level, Vec::from_iter(search.solution.clone()));
        let (outcome, proposal) = (search.outcome, propose(level, &search));
        ((search, proposal), outcome)
    });
    let Some((search, (message, offer))) = found.await? else { return Ok(None) };
    session.check_again(&params.text_document.uri).await;
    if !params.rest.quiet {
        tell(
            session,
            (params.text_document.uri, params.level),
            inert(&message),
            Vec::from_iter(offer),
        )
        .await;
    }
    Ok(serde_json::to_value(search).ok())
}

/// What to say of a search, and the offer to store its win, if that improves the level.
fn propose(level: &CheckedLevel, search: &Search) -> (String, Option<(String, MakeEdit)>) {
    let mut message = format!("Search: {}{}", search.outcome, search.details());
    for note in &search.notes {
        message += &format!(". {note}");
    }
    if let Some(nearest) = &search.nearest
        && !nearest.solution.is_empty()
    {
        message += &format!(". The nearest miss is {}", nearest.solution);
    }
    let Some(moves) = search.solution.clone() else { return (message, None) };
    let old = level.solution();
    if old.as_ref() == Some(&moves) || level.set_solution(&moves).is_none() {
        return (message, None);
    }
    if let Err(why) = level.ensure_improved_by(&moves) {
        return (format!("{message}. It is not offered as the solution: {why}."), None);
    }
    let mut title = "Store as solution";
    if let Some(old) = old.as_ref().filter(|old| !old.is_empty()) {
        message += &format!(". Storing it would replace the solution {old}.");
        title = "Store as solution, replacing the old one";
    }
    // The author agrees to lose the moves that were shown, and not any that were typed since.
    let edit = move |level: &CheckedLevel| {
        if level.solution() != old || !level.is_improved_by(&moves) {
            return None;
        }
        level.set_solution(&moves)
    };
    (message, Some((title.to_owned(), Box::new(edit))))
}

async fn review(session: &Arc<Session>, params: Params<Options>) -> Result<Option<Value>> {
    let workspace = session.state().setting.workspace.clone();
    let found = search(session, &params, "Reviewing", move |lanes, go_on, _| {
        let review = lanes.review(go_on);
        workspace.remember(lanes.level, review.moves());
        let outcome = review.outcome;
        (review, outcome)
    });
    let Some(review) = found.await? else { return Ok(None) };
    session.check_again(&params.text_document.uri).await;
    if !params.rest.quiet {
        let sections = review.note().into_iter().map(|(heading, lines)| {
            format!(
                "\n{heading}:\n  {}",
                lines.iter().map(|it| inert(it)).collect::<Vec<_>>().join("\n  ")
            )
        });
        let message = inert(&review.summary) + &sections.collect::<String>();
        let offers = review.needed.iter().filter(|it| !it.stated).map(|it| {
            let step = it.step.clone();
            (
                format!("Add {}", inert(&step)),
                Box::new(move |level: &CheckedLevel| level.require(&step)) as MakeEdit,
            )
        });
        tell(session, (params.text_document.uri, params.level), message, offers.collect()).await;
    }
    Ok(serde_json::to_value(review).ok())
}

#[derive(Deserialize)]
struct Options {
    /// The client shows the answer itself.
    #[serde(default)]
    quiet: bool,
    /// The moves to make before solving.
    from: Option<String>,
}

pub fn cancel(session: &Session, token: &ProgressToken) {
    if let Some((_, stop)) =
        session.state().search.as_ref().filter(|it| it.0.as_ref() == Some(token))
    {
        stop.store(true, Ordering::Relaxed);
    }
}

/// An edit of the level as it is by then, if that still fits.
type MakeEdit = Box<dyn FnOnce(&CheckedLevel) -> Option<Edit> + Send>;

/// Shows a message, with a button for each offer if the client can. It does not wait for the answer.
async fn tell(
    session: &Arc<Session>,
    (uri, level): (Url, usize),
    message: String,
    offers: Vec<(String, MakeEdit)>,
) {
    let can_ask =
        session.capabilities().window.as_ref().is_some_and(|it| it.show_message.is_some());
    if offers.is_empty() || !can_ask || !super::capabilities::applies_edits(&session.capabilities())
    {
        return session.client.show_message(MessageType::INFO, message).await;
    }
    let session = session.clone();
    let actions = offers
        .iter()
        .map(|it| MessageActionItem { title: it.0.clone(), properties: Default::default() })
        .collect();
    tokio::spawn(async move {
        let answer =
            session.client.show_message_request(MessageType::INFO, message, Some(actions)).await;
        let Ok(Some(chosen)) = answer else { return };
        let Some((_, make_edit)) = offers.into_iter().find(|it| it.0 == chosen.title) else {
            return;
        };
        let edit = move |view: &View| {
            Some(view.workspace_edit(vec![make_edit(view.levels().get(level)?)?]))
        };
        match session.ask(&uri, edit).await {
            Ok(Some(edit)) => apply(&session, edit).await,
            _ => {
                session
                    .client
                    .show_message(MessageType::WARNING, "The level has changed; solve it again.")
                    .await
            }
        }
    });
}

async fn apply(session: &Arc<Session>, edit: WorkspaceEdit) {
    // On a task of its own: tower-lsp panics at the reply to a request that was dropped.
    let client = session.client.clone();
    let why = match tokio::spawn(async move { client.apply_edit(edit).await }).await {
        Ok(Ok(answer)) if answer.applied => return,
        Ok(Ok(answer)) => answer.failure_reason,
        Ok(Err(error)) => Some(error.message.into()),
        Err(_) => None,
    };
    let message = format!(
        "The editor did not apply the edit{}.",
        why.map(|it| format!(": {it}")).unwrap_or_default()
    );
    session.client.show_message(MessageType::WARNING, inert(&message)).await;
}
