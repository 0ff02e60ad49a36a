//! The language server, timed from the client's end of the pipe.

use crate::client::{Client, range};
use crate::{levels, memory, percentile, row, seconds};

const URI: &str = "untitled:level";

/// Rewrites a corner tile, every other time with a slip, and waits for the diagnostics.
fn edit(client: &mut Client, version: usize) {
    client.edit(URI, version, range(1, 0, 4), ["wall", "wlal"][version % 2]);
    let diagnostics = client.diagnostics(URI, version);
    assert_eq!(
        diagnostics.iter().filter(|it| it["range"]["start"]["line"] == 1).count(),
        version % 2
    );
}

fn opened(width: usize, height: usize) -> Client {
    let mut client = Client::start();
    client.open(URI, &levels::baba(width, height, 1));
    client
}

fn report(work: &str, percent: usize, samples: impl Iterator<Item = f64>) {
    let measured = percentile(samples, percent) * 1e3;
    row(work, format!("{measured:.2} ms"));
}

pub fn run() {
    for (width, height) in [(33, 18), (256, 256)] {
        let mut client = opened(width, height);
        let samples = (1..=2000).map(|version| seconds(|| edit(&mut client, version)));
        report(&format!("Edit to diagnostics at {width}×{height}, 99th percentile"), 99, samples);
    }
    let mut client = opened(33, 18);
    let samples = (0..2000)
        .map(|at| seconds(|| assert!(client.at("hover", URI, 1 + at % 18, 0).is_object())));
    report("Hover, 99th percentile", 99, samples);

    let mut started = Vec::new();
    report(
        "Start to first diagnostics, median",
        50,
        (0..21).map(|_| seconds(|| started.push(opened(33, 18)))),
    );
    drop(started);

    let mut after = |versions: std::ops::RangeInclusive<usize>| {
        versions.for_each(|version| edit(&mut client, version));
        memory(client.process.id(), "VmRSS").unwrap_or(f64::NAN)
    };
    let (early, late) = (after(1..=10_000), after(10_001..=100_000));
    let measured = format!("{late:.1} MiB; {early:.1} MiB after 10,000");
    row("The server after 100,000 edits", measured);
}
