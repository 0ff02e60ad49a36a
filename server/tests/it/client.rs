//! A small LSP client that drives the real server over its pipes. The benchmark uses it too.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::{Value, json};

pub struct Client {
    pub process: Child,
    input: ChildStdin,
    messages: Receiver<Value>,
    /// Messages that came while another was waited for.
    pub unread: Vec<Value>,
    pub capabilities: Value,
    pub answer_to_edits: Value,
    next_id: u64,
}

pub fn position(line: usize, character: usize) -> Value {
    json!({"line": line, "character": character})
}

pub fn range(line: usize, start: usize, end: usize) -> Value {
    json!({"start": position(line, start), "end": position(line, end)})
}

impl Client {
    pub fn start() -> Self {
        let actions = json!({"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}});
        let symbols = json!({"hierarchicalDocumentSymbolSupport": true});
        let features = json!({"codeAction": actions, "documentSymbol": symbols, "rename": {"prepareSupport": true}});
        Self::start_with(json!({"capabilities": {"textDocument": features}}))
    }

    pub fn start_with(initialize: Value) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_babalint"));
        command.args(["server", "--stdio"]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = command.spawn().unwrap();
        let (input, mut output) =
            (process.stdin.take().unwrap(), BufReader::new(process.stdout.take().unwrap()));
        let (sender, messages) = channel();
        std::thread::spawn(move || -> Option<()> {
            loop {
                let mut header = String::new();
                output.read_line(&mut header).ok()?;
                let length: usize = header.strip_prefix("Content-Length: ")?.trim().parse().ok()?;
                let mut body = vec![0; length + 2];
                output.read_exact(&mut body).ok()?;
                sender.send(serde_json::from_slice(&body).ok()?).ok()?;
            }
        });
        let mut client = Self {
            process,
            input,
            messages,
            unread: vec![],
            capabilities: Value::Null,
            answer_to_edits: json!({"applied": true}),
            next_id: 0,
        };
        client.capabilities = client.request("initialize", initialize)["capabilities"].take();
        client.notify("initialized", json!({}));
        client
    }

    pub fn send_raw(&mut self, body: &str) {
        self.input
            .write_all(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes())
            .unwrap();
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send_raw(&json!({"jsonrpc": "2.0", "method": method, "params": params}).to_string());
    }

    /// Sends a request without waiting, and gives its id.
    pub fn ask(&mut self, method: &str, params: Value) -> u64 {
        self.next_id += 1;
        self.send_raw(
            &json!({"jsonrpc": "2.0", "id": self.next_id, "method": method, "params": params})
                .to_string(),
        );
        self.next_id
    }

    #[track_caller]
    pub fn reply(&mut self, id: u64) -> Value {
        self.wait_for(|it| it["id"] == id && it.get("method").is_none())
    }

    #[track_caller]
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.ask(method, params);
        let mut reply = self.reply(id);
        assert!(reply.get("error").is_none(), "{reply}");
        reply["result"].take()
    }

    /// The first such message. The server's own requests are granted on the way.
    #[track_caller]
    pub fn wait_for(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        if let Some(at) = self.unread.iter().position(&is_wanted) {
            return self.unread.remove(at);
        }
        loop {
            let Ok(message) = self.messages.recv_timeout(Duration::from_secs(30)) else {
                panic!("the message never came; these did: {:?}", self.unread);
            };
            if let (Some(id), Some(method)) = (message.get("id"), message.get("method")) {
                let result =
                    (method == "workspace/applyEdit").then(|| self.answer_to_edits.clone());
                self.send_raw(&json!({"jsonrpc": "2.0", "id": id, "result": result}).to_string());
            }
            if is_wanted(&message) {
                return message;
            }
            self.unread.push(message);
        }
    }

    /// The diagnostics published for this version, which is null for a file that is not open.
    #[track_caller]
    pub fn diagnostics(&mut self, uri: &str, version: impl Into<Value>) -> Vec<Value> {
        let version = version.into();
        let mut message = self.wait_for(|it| {
            it["method"] == "textDocument/publishDiagnostics"
                && it["params"]["uri"] == uri
                && it["params"]["version"] == version
        });
        serde_json::from_value(message["params"]["diagnostics"].take()).unwrap()
    }

    #[track_caller]
    pub fn open(&mut self, uri: &str, text: &str) -> Vec<Value> {
        let language = if uri.ends_with(".json") { "json" } else { "baba" };
        let item = json!({"uri": uri, "languageId": language, "version": 0, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": item}));
        self.diagnostics(uri, 0)
    }

    pub fn edit(&mut self, uri: &str, version: usize, range: Value, text: &str) {
        let document = json!({"uri": uri, "version": version});
        self.notify(
            "textDocument/didChange",
            json!({"textDocument": document, "contentChanges": [{"range": range, "text": text}]}),
        );
    }

    /// A `textDocument/` request about one position.
    #[track_caller]
    pub fn at(&mut self, method: &str, uri: &str, line: usize, character: usize) -> Value {
        let params = json!({"textDocument": {"uri": uri}, "position": position(line, character)});
        self.request(&format!("textDocument/{method}"), params)
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
