//! Carries messages between the pipes and tower-lsp's service.
//!
//! tower-lsp's own loop quits at a malformed message, dies with a handler's panic, refuses
//! `"params": null` and unknown capabilities, leaves a `$/` request unanswered, outlives `exit`, and
//! starts handlers out of order. This one does none of that.

use std::io::{BufReader, Read, Write};
use std::panic::AssertUnwindSafe;
use std::sync::mpsc;
use std::task::Poll;
use std::thread;

use futures::{FutureExt, SinkExt, StreamExt};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tower_lsp::jsonrpc::{Error, Id, Request, Response};
use tower_lsp::lsp_types::InitializeParams;
use tower_lsp::{ClientSocket, LanguageServer, LspService};
use tower_service::Service;

use super::framing;

/// Messages wait as text, which is far smaller than a tree of values. `None` stops the writer.
type Outbox = mpsc::Sender<Option<String>>;

fn send(outbox: &Outbox, message: impl Serialize) {
    _ = outbox.send(serde_json::to_string(&message).ok());
}

/// Says whether `shutdown` came before the end.
pub async fn serve<S: LanguageServer>(
    mut service: LspService<S>,
    socket: ClientSocket,
    input: impl Read + Send + 'static,
    mut output: impl Write + Send + 'static,
) -> bool {
    let (arrivals, mut inbox) = tokio::sync::mpsc::channel(64);
    thread::spawn(move || {
        let mut input = BufReader::new(input);
        while framing::read(&mut input)
            .is_some_and(|message| arrivals.blocking_send(message).is_ok())
        {}
    });
    let (outbox, departures): (Outbox, _) = mpsc::channel();
    let writer = thread::spawn(move || {
        departures
            .iter()
            .map_while(|it| it)
            .try_for_each(|message| framing::write(&mut output, &message))
    });
    let (requests, mut replies) = socket.split();
    let forward = outbox.clone();
    tokio::spawn(requests.for_each(move |request| {
        send(&forward, request);
        std::future::ready(())
    }));

    let mut is_shut_down = false;
    let mut answering = tokio::task::JoinSet::new();
    while let Some(message) = inbox.recv().await {
        while answering.try_join_next().is_some() {}
        match sort(message) {
            Err(refusal) => send(&outbox, refusal),
            Ok(Incoming::Reply(reply)) => _ = replies.send(reply).await,
            Ok(Incoming::Request(request)) if request.method() == "exit" => break,
            Ok(Incoming::Request(request))
                if request.method().starts_with("$/") && request.id().is_some() =>
            {
                request.id().into_iter().for_each(|id| {
                    send(&outbox, Response::from_error(id.clone(), Error::method_not_found()))
                });
            }
            Ok(Incoming::Request(request)) => {
                tracing::debug!("received {}", request.method());
                is_shut_down |= request.method() == "shutdown";
                _ = std::future::poll_fn(|cx| service.poll_ready(cx)).await;
                let (id, outbox) = (request.id().cloned(), outbox.clone());
                let handler = AssertUnwindSafe(service.call(request)).catch_unwind();
                let mut answer = handler.map(move |result| {
                    let failure =
                        |_| Ok(id.map(|id| Response::from_error(id, Error::internal_error())));
                    result
                        .unwrap_or_else(failure)
                        .into_iter()
                        .flatten()
                        .for_each(|it| send(&outbox, it));
                });
                // Each handler runs to its first wait before the next message is looked at, so
                // edits apply in order and a request sees every edit that came before it.
                if futures::poll!(&mut answer) == Poll::Pending {
                    answering.spawn(answer);
                }
            }
        }
    }
    // A client that sends everything and closes the pipe still gets the quick answers.
    _ = tokio::time::timeout(std::time::Duration::from_millis(500), answering.join_all()).await;
    tokio::task::yield_now().await;
    _ = outbox.send(None);
    _ = writer.join();
    is_shut_down
}

enum Incoming {
    Request(Request),
    /// To one of the server's own requests.
    Reply(Response),
}

/// The error is the answer to a message that is neither.
fn sort(message: Result<Value, String>) -> Result<Incoming, Box<Response>> {
    let refuse = |id, error: Error, cause: String| {
        tracing::warn!("refused a message: {cause}");
        let message = format!("{}: {cause}", error.message).into();
        Box::new(Response::from_error(id, Error { message, ..error }))
    };
    let mut message = message.map_err(|cause| refuse(Id::Null, Error::parse_error(), cause))?;
    if let Some(fields) = message.as_object_mut() {
        fields.retain(|key, value| key != "params" || !value.is_null());
    }
    if message["method"] == "initialize"
        && let Some(params) = message.get_mut("params")
    {
        drop_unknown_variants(params);
    }
    let id = message.get("id").and_then(|id| serde_json::from_value(id.clone()).ok());
    let sorted = match message.get("method") {
        Some(_) => serde_json::from_value(message).map(Incoming::Request),
        None => serde_json::from_value(message).map(Incoming::Reply),
    };
    sorted.map_err(|cause| {
        refuse(id.unwrap_or(Id::Null), Error::invalid_request(), cause.to_string())
    })
}

/// The protocol lets a client offer values that a server does not know, and `lsp_types` does not.
fn drop_unknown_variants(params: &mut Value) {
    fn remove(value: &mut Value, variant: &str) -> bool {
        let mut is_found = false;
        let mut keep = |it: &mut Value| {
            is_found |= *it == variant || remove(it, variant);
            *it != variant
        };
        match value {
            Value::Array(items) => items.retain_mut(keep),
            Value::Object(fields) => fields.retain(|_, it| keep(it)),
            _ => {}
        }
        is_found
    }
    for _ in 0..100 {
        let fault = InitializeParams::deserialize(&*params).err().map(|it| it.to_string());
        let variant =
            fault.as_deref().and_then(|it| it.strip_prefix("unknown variant `")?.split_once("`, "));
        if !variant.is_some_and(|it| remove(params, it.0)) {
            return;
        }
    }
}

#[cfg(test)]
mod tests;
