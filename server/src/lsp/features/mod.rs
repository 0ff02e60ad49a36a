//! One thin adapter for each LSP feature: a view goes in, and protocol types come out.

pub mod code_actions;
pub mod code_lenses;
pub mod completion;
pub mod diagnostics;
pub mod formatting;
pub mod hover;
pub mod inlay_hints;
pub mod level;
pub mod navigation;
pub mod notification;
pub mod rename;
pub mod semantic_tokens;
pub mod symbols;
