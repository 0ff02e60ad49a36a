//! One thin adapter for each LSP feature: a view goes in, and protocol types come out.

pub mod diagnostics;
pub mod hover;
pub mod markdown;
