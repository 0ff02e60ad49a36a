//! Carries messages between the pipes and tower-lsp's service.
//!
//! tower-lsp's own loop quits at a malformed message, dies with a handler's panic, refuses
//! `"params": null`, outlives `exit`, and starts handlers out of order. This one does none of that.

use std::io::{BufReader, Read, Write};
use std::panic::AssertUnwindSafe;
use std::sync::mpsc;
use std::task::Poll;
use std::thread;

use futures::{FutureExt, SinkExt, StreamExt};
use serde_json::Value;
use tower_lsp::jsonrpc::{Error, Id, Request, Response};
use tower_lsp::{ClientSocket, LanguageServer, LspService};
use tower_service::Service;

use super::framing;

#[derive(serde::Serialize)]
#[serde(untagged)]
enum Outgoing {
    Request(Request),
    Response(Response),
}

/// Nothing tells the writer to stop.
type Outbox = mpsc::Sender<Option<Outgoing>>;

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
    let (mut requests, mut replies) = socket.split();
    let forward = outbox.clone();
    tokio::spawn(async move {
        while let Some(request) = requests.next().await {
            _ = forward.send(Some(Outgoing::Request(request)));
        }
    });

    let mut is_shut_down = false;
    let mut answering = tokio::task::JoinSet::new();
    while let Some(message) = inbox.recv().await {
        while answering.try_join_next().is_some() {}
        match message.map_err(|cause| refusal(Id::Null, Error::parse_error(), cause)).and_then(sort)
        {
            Err(refusal) => _ = outbox.send(Some(Outgoing::Response(*refusal))),
            Ok(Outgoing::Response(reply)) => _ = replies.send(reply).await,
            Ok(Outgoing::Request(request)) if request.method() == "exit" => break,
            Ok(Outgoing::Request(request)) => {
                is_shut_down |= request.method() == "shutdown";
                _ = std::future::poll_fn(|cx| service.poll_ready(cx)).await;
                let mut answer = answer(&mut service, request, outbox.clone()).boxed();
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

fn refusal(id: Id, error: Error, cause: String) -> Box<Response> {
    Response::from_error(
        id,
        Error { message: format!("{}: {cause}", error.message).into(), ..error },
    )
    .into()
}

/// Tells a request from a reply to one of the server's own.
fn sort(mut message: Value) -> Result<Outgoing, Box<Response>> {
    if let Some(fields) = message.as_object_mut() {
        fields.retain(|key, value| key != "params" || !value.is_null());
    }
    let id = message.get("id").and_then(|id| serde_json::from_value(id.clone()).ok());
    let sorted = match message.get("method") {
        Some(_) => serde_json::from_value(message).map(Outgoing::Request),
        None => serde_json::from_value(message).map(Outgoing::Response),
    };
    sorted.map_err(|cause| {
        refusal(id.unwrap_or(Id::Null), Error::invalid_request(), cause.to_string())
    })
}

fn answer<S: LanguageServer>(
    service: &mut LspService<S>,
    request: Request,
    outbox: Outbox,
) -> impl Future<Output = ()> + use<S> {
    let id = request.id().cloned();
    let handler = AssertUnwindSafe(service.call(request)).catch_unwind();
    async move {
        let response = match handler.await {
            Ok(response) => response.ok().flatten(),
            Err(_) => id.map(|id| Response::from_error(id, Error::internal_error())),
        };
        response.into_iter().for_each(|it| _ = outbox.send(Some(Outgoing::Response(it))));
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;
    use tower_lsp::jsonrpc::Result;
    use tower_lsp::lsp_types::{InitializeParams, InitializeResult};

    use super::*;

    struct Fragile;

    #[tower_lsp::async_trait]
    impl LanguageServer for Fragile {
        async fn initialize(&self, _: InitializeParams) -> Result<InitializeResult> {
            Ok(InitializeResult::default())
        }

        async fn shutdown(&self) -> Result<()> {
            Ok(())
        }
    }

    impl Fragile {
        async fn panic(&self) -> Result<()> {
            panic!("a fault in one handler")
        }
    }

    #[test]
    fn a_panic_in_one_request_is_answered_and_the_next_is_served() {
        let mut input = Vec::new();
        for (id, method) in ["initialize", "panic", "shutdown"].into_iter().enumerate() {
            let params = (id == 0).then(|| json!({"capabilities": {}}));
            let request = json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params});
            framing::write(&mut input, &request).unwrap();
        }
        let (service, socket) =
            LspService::build(|_| Fragile).custom_method("panic", Fragile::panic).finish();
        let (replies, output) = std::io::pipe().unwrap();
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap();
        assert!(runtime.block_on(serve(service, socket, std::io::Cursor::new(input), output)));

        let mut replies = BufReader::new(replies);
        let replies: Vec<Value> =
            std::iter::from_fn(|| framing::read(&mut replies)).flatten().collect();
        assert_eq!(replies[1]["error"]["code"], -32603);
        assert_eq!(replies[2], json!({"jsonrpc": "2.0", "id": 2, "result": null}));
    }
}
