//! The language server. LSP types stay in this module, and no rule logic enters it.

mod backend;
mod board;
mod capabilities;
mod commands;
mod disk;
mod document;
mod drawn;
mod features;
mod framing;
mod positions;
mod progress;
mod session;
mod transport;
mod watching;
mod worker;

use anyhow::Result;
use babalint_core::Dialect;
use tracing::level_filters::LevelFilter;

/// Serves until the client leaves, and says whether it asked for `shutdown` first.
pub fn serve(forced_dialect: Option<Dialect>) -> Result<bool> {
    let level = std::env::var("BABALINT_LOG").ok().and_then(|level| level.parse().ok());
    tracing_subscriber::fmt()
        .with_writer(std::io::stderr)
        .with_max_level(level.unwrap_or(LevelFilter::WARN))
        .init();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
    let (service, socket) = backend::service(forced_dialect);
    let was_shut_down =
        runtime.block_on(transport::serve(service, socket, std::io::stdin(), std::io::stdout()));
    // Work that is still running must not keep the process alive.
    runtime.shutdown_background();
    Ok(was_shut_down)
}
