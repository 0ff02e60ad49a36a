//! Keeps users' text from becoming a link in an editor's notifications.

use babalint_core::text::printable;

/// Text for a notification, which has no escapes but does make `[a](b)` a link.
pub fn inert(text: &str) -> String {
    printable(text).replace("](", "] (")
}

/// The answer to a request that cannot be met. Editors show it as a notification.
pub fn refusal(cause: babalint_core::Error) -> tower_lsp::jsonrpc::Error {
    tower_lsp::jsonrpc::Error::invalid_params(inert(&cause.to_string()))
}
