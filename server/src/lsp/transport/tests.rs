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
        framing::write(&mut input, &request.to_string()).unwrap();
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
