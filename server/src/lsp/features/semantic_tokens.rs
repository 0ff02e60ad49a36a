//! Word classes as token types, and active, cancelled and loose as modifiers.

use babalint_core::analysis::Role;
use babalint_core::words::Class;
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
    let mut tokens = Vec::new();
    let (mut last, mut done) = (Position::default(), 0);
    for checked in &view.levels {
        let (level, roles) = (&checked.analysis.level, checked.analysis.roles());
        for (id, object) in level.objects().iter().enumerate() {
            // An alias for a stack is one token.
            let Some(span) = checked.source.object_span(id).filter(|span| span.start() >= done)
            else {
                continue;
            };
            let token_type = match level.class(object.tile) {
                Some(Class::Unknown) => continue,
                Some(Class::Noun) => 0,
                Some(Class::Property) => 1,
                Some(Class::Verb | Class::And | Class::Not) => 2,
                Some(Class::Prefix | Class::Infix) => 3,
                Some(Class::Letter | Class::Note) => 4,
                None => 5,
            };
            let token_modifiers_bitset = match roles[id] {
                Role::Active => 0b0001,
                // Also "deprecated", which editors strike out without being told.
                Role::Cancelled => 0b1010,
                Role::Loose => u32::from(object.tile.is_word) << 2,
            };
            let Range { start, end } = view.buffer.range(span);
            tokens.push(SemanticToken {
                delta_line: start.line - last.line,
                delta_start: start.character
                    - if start.line == last.line { last.character } else { 0 },
                length: end.character - start.character,
                token_type,
                token_modifiers_bitset,
            });
            (last, done) = (start, span.end());
        }
    }
    Some(SemanticTokens { result_id: None, data: tokens }.into())
}
