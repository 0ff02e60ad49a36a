//! Word classes as token types, and active, cancelled and loose as modifiers.

use babalint_core::{CheckedLevel, Role, TileClass};
use tower_lsp::lsp_types::*;

use crate::lsp::document::View;

/// Standard types, so that every theme colours them.
pub fn legend() -> SemanticTokensLegend {
    let types = ["class", "enumMember", "keyword", "function", "string", "variable"];
    let modifiers = ["active", "cancelled", "loose", "deprecated"];
    SemanticTokensLegend {
        token_types: types.map(SemanticTokenType::new).into(),
        token_modifiers: modifiers.map(SemanticTokenModifier::new).into(),
    }
}

pub fn all(view: &View) -> Option<SemanticTokensResult> {
    let mut last = Position::default();
    let tokens = view.levels().iter().flat_map(CheckedLevel::tokens).map(|token| {
        let token_type = match token.class {
            TileClass::Noun => 0,
            TileClass::Property => 1,
            TileClass::Operator => 2,
            TileClass::Condition => 3,
            TileClass::Letter => 4,
            _ => 5,
        };
        let token_modifiers_bitset = match token.role {
            Role::Active => 0b0001,
            // Also "deprecated", which editors strike out without being told.
            Role::Cancelled => 0b1010,
            _ => u32::from(token.class != TileClass::Thing) << 2,
        };
        let Range { start, end } = view.buffer.range(token.span);
        let last = std::mem::replace(&mut last, start);
        SemanticToken {
            delta_line: start.line - last.line,
            delta_start: start.character - if start.line == last.line { last.character } else { 0 },
            length: end.character - start.character,
            token_type,
            token_modifiers_bitset,
        }
    });
    Some(SemanticTokens { result_id: None, data: tokens.collect() }.into())
}
