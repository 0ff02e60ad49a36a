//! Runs work off the event loop. A panic in it fails one request and no more.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc;

use tokio::sync::oneshot;
use tower_lsp::jsonrpc::{Error, Result};

/// For work that may take long, and must keep nothing else waiting.
pub async fn off_loop<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(failure)
}

/// The one thread that works on open documents. The allocator keeps for each thread the most memory
/// that it ever used, so several would each keep room for the largest document.
pub struct Worker(mpsc::Sender<Box<dyn FnOnce() + Send>>);

impl Worker {
    pub fn start() -> Self {
        let (sender, jobs) = mpsc::channel::<Box<dyn FnOnce() + Send>>();
        std::thread::spawn(|| {
            jobs.into_iter().for_each(|job| _ = catch_unwind(AssertUnwindSafe(job)))
        });
        Self(sender)
    }

    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        let (sender, answer) = oneshot::channel();
        _ = self.0.send(Box::new(move || _ = sender.send(work())));
        answer.await.map_err(failure)
    }
}

fn failure(cause: impl std::fmt::Display) -> Error {
    tracing::error!("a request failed: {cause}");
    Error::internal_error()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_fails_one_job_and_the_next_is_done() {
        let (worker, runtime) =
            (Worker::start(), tokio::runtime::Builder::new_current_thread().build().unwrap());
        assert_eq!(
            runtime.block_on(worker.run(|| panic!("on purpose"))),
            Err::<(), _>(Error::internal_error())
        );
        assert_eq!(runtime.block_on(worker.run(|| 7)), Ok(7));
    }
}
