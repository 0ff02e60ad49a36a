//! A document's text, and all arithmetic between its offsets and the client's positions.

use babalint_core::protocol;
use babalint_core::text::Span;
use ropey::Rope;
use tower_lsp::lsp_types::{Position, PositionEncodingKind, Range, TextDocumentContentChangeEvent};

/// What the client counts columns in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Unit {
    Utf8,
    #[default]
    Utf16,
    Utf32,
}

impl Unit {
    /// The first of the client's offers that is known.
    pub fn negotiate(offers: &[PositionEncodingKind]) -> Self {
        let known = |offer| {
            [Self::Utf8, Self::Utf16, Self::Utf32].into_iter().find(|it| it.kind() == offer)
        };
        offers.iter().cloned().find_map(known).unwrap_or_default()
    }

    pub fn kind(self) -> PositionEncodingKind {
        match self {
            Self::Utf8 => PositionEncodingKind::UTF8,
            Self::Utf16 => PositionEncodingKind::UTF16,
            Self::Utf32 => PositionEncodingKind::UTF32,
        }
    }
}

/// Cheap to clone: a clone shares all of the rope that later edits leave alone.
#[derive(Clone)]
pub struct Buffer {
    rope: Rope,
    unit: Unit,
}

impl Buffer {
    pub fn new(text: &str, unit: Unit) -> Self {
        Self { rope: Rope::from_str(text), unit }
    }

    /// In bytes.
    pub fn len(&self) -> usize {
        self.rope.len_bytes()
    }

    pub fn text(&self) -> String {
        String::from(&self.rope)
    }

    pub fn apply(&mut self, change: &TextDocumentContentChangeEvent) {
        let Some(range) = change.range else { return self.rope = Rope::from_str(&change.text) };
        let (one, other) = (self.character_at(range.start), self.character_at(range.end));
        self.rope.remove(one.min(other)..one.max(other));
        self.rope.insert(one.min(other), &change.text);
    }

    pub fn offset(&self, position: Position) -> usize {
        self.rope.char_to_byte(self.character_at(position))
    }

    pub fn position(&self, offset: usize) -> Position {
        let character = self.rope.byte_to_char(offset.min(self.rope.len_bytes()));
        let line = self.rope.char_to_line(character);
        let column = self.units_before(character) - self.units_before(self.rope.line_to_char(line));
        Position::new(line as u32, column as u32)
    }

    pub fn range(&self, span: Span) -> Range {
        Range::new(self.position(span.start()), self.position(span.end()))
    }

    fn units_before(&self, character: usize) -> usize {
        match self.unit {
            Unit::Utf8 => self.rope.char_to_byte(character),
            Unit::Utf16 => self.rope.char_to_utf16_cu(character),
            Unit::Utf32 => character,
        }
    }

    /// Any position is clamped: to its line's end, to the text's end, and to a whole character.
    fn character_at(&self, position: Position) -> usize {
        let Some(line) = self.rope.get_line(position.line as usize) else {
            return self.rope.len_chars();
        };
        let start = self.rope.line_to_char(position.line as usize);
        let ending =
            line.chars_at(line.len_chars()).reversed().take_while(|it| matches!(it, '\r' | '\n'));
        let end = start + line.len_chars() - ending.count();
        let units = self.units_before(start).saturating_add(position.character as usize);
        let units = units.min(self.units_before(end));
        match self.unit {
            Unit::Utf8 => self.rope.byte_to_char(units),
            Unit::Utf16 => self.rope.utf16_cu_to_char(units),
            Unit::Utf32 => units,
        }
    }
}

impl protocol::Positions for Buffer {
    fn range(&self, span: Span) -> protocol::Range {
        let Range { start, end } = self.range(span);
        let convert = |Position { line, character }| protocol::Position { line, character };
        protocol::Range { start: convert(start), end: convert(end) }
    }

    fn offset(&self, position: protocol::Position) -> usize {
        self.offset(Position::new(position.line, position.character))
    }
}
