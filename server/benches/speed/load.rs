//! More edits, files and header lines than anyone has in earnest.

use std::time::{Duration, Instant};

use babalint_core::{Document, FileKind};
use serde_json::json;
use tower_lsp::lsp_types::Url;

use crate::client::{Client, range};
use crate::{levels, memory, row, seconds};

pub fn run() {
    burst_of_edits();
    burst_of_deletions();
    let [few, many] = [10_000, 90_000].map(|count| {
        let text = "expect: ROCK IS PUSH\n".repeat(count)
            + &("NOT ROCK IS PUSH . ".repeat(200) + "\n").repeat(count / 200);
        seconds(|| Document::from_text(text, FileKind::Baba).each_level(drop))
    });
    row(
        "10,000 `expect` lines and as many faulty sentences; nine times as many",
        format!("{few:.2} s; {many:.2} s"),
    );
}

/// Fifty edits in five seconds, each followed by what an editor then asks for.
fn burst_of_edits() {
    const URI: &str = "untitled:level";
    const WORDS: [&str; 12] =
        ["BABA", "ROCK", "WALL", "FLAG", "IS", "IS", "AND", "NOT", "YOU", "PUSH", "STOP", "WIN"];
    let mut random = fastrand::Rng::with_seed(1);
    let rows = (0..256).map(|_| {
        (0..256).map(|_| WORDS[random.usize(..WORDS.len())]).collect::<Vec<_>>().join(" ") + "\n"
    });
    let mut client = Client::start();
    client.open(URI, &rows.collect::<String>());
    let params = json!({"textDocument": {"uri": URI}, "range": range(0, 0, 1), "context": {"diagnostics": []}});
    let mut earlier = Vec::new();
    for version in 1..=50 {
        std::thread::sleep(Duration::from_millis(100));
        client.edit(URI, version, range(0, 0, 0), " ");
        earlier.into_iter().for_each(|id: u64| client.notify("$/cancelRequest", json!({"id": id})));
        earlier = ["semanticTokens/full", "documentSymbol", "codeAction"]
            .map(|it| client.ask(&format!("textDocument/{it}"), params.clone()))
            .into();
    }
    let late = seconds(|| drop(client.diagnostics(URI, 50)));
    earlier.into_iter().for_each(|id| drop(client.reply(id)));
    let peak = memory(client.process.id(), "VmHWM").unwrap_or(f64::NAN);
    row(
        "50 edits in 5 s to 256×256 random words, each with three requests",
        format!("current {late:.2} s after the last; {peak:.0} MiB"),
    );
}

fn burst_of_deletions() {
    let folder = tempfile::tempdir().unwrap();
    let (level, uri) = (levels::baba(33, 18, 1), |name: &str| {
        Url::from_file_path(folder.path().join(name)).unwrap()
    });
    (0..10_000)
        .for_each(|it| std::fs::write(folder.path().join(format!("{it}.baba")), &level).unwrap());
    std::fs::write(folder.path().join("z.baba"), "ROKC").unwrap();
    let mut client = Client::start_with(json!({"rootUri": uri(""), "capabilities": {}}));
    client.diagnostics(uri("z.baba").as_str(), ());
    client.open("untitled:level", &level);
    let changes: Vec<_> =
        (0..10_000).map(|it| json!({"uri": uri(&format!("build/{it}.o")), "type": 3})).collect();
    client.notify("workspace/didChangeWatchedFiles", json!({"changes": changes}));
    let (start, mut longest) = (Instant::now(), 0.0_f64);
    while start.elapsed() < Duration::from_secs(2) {
        longest = longest.max(seconds(|| drop(client.at("hover", "untitled:level", 1, 0))));
    }
    row(
        "The longest wait after a notice of 10,000 deleted files, among 10,000 levels",
        format!("{:.0} ms", longest * 1e3),
    );
}
