//! Core counts bytes. CodeMirror counts UTF-16 units, and one for a line ending of any kind.

use std::cell::OnceCell;

use babalint_core::protocol::{Position, Positions, Range};
use babalint_core::text::{self, LineIndex, Span};

use crate::answers::{Edit, Stretch};

#[derive(Clone, Copy)]
struct Offset {
    bytes: usize,
    units: usize,
}

pub struct Offsets<'a> {
    text: &'a str,
    /// The start of the text, and the end of all that has more bytes than units.
    marks: Vec<Offset>,
    lines: OnceCell<LineIndex<'a>>,
}

impl<'a> Offsets<'a> {
    pub fn of(text: &'a str) -> Self {
        let mut marks = vec![Offset { bytes: 0, units: 0 }];
        let mut surplus = 0;
        for (at, character) in text.char_indices() {
            if !character.is_ascii() {
                surplus += character.len_utf8() - character.len_utf16();
            } else if character == '\n' && text[..at].ends_with('\r') {
                surplus += 1;
            } else {
                continue;
            }
            let bytes = at + character.len_utf8();
            marks.push(Offset { bytes, units: bytes - surplus });
        }
        Self { text, marks, lines: OnceCell::new() }
    }

    /// Clamped to the text, and to a whole character.
    pub fn bytes(&self, units: usize) -> usize {
        let before = self.marks[self.marks.partition_point(|it| it.units <= units) - 1];
        self.text.floor_char_boundary(before.bytes.saturating_add(units - before.units))
    }

    fn units(&self, bytes: usize) -> usize {
        let before = self.marks[self.marks.partition_point(|it| it.bytes <= bytes) - 1];
        before.units + bytes - before.bytes
    }

    pub fn stretch(&self, span: Span) -> Stretch {
        Stretch(self.units(span.start()), self.units(span.end()))
    }

    pub fn edit(&self, edit: text::Edit) -> Edit {
        let Stretch(from, to) = self.stretch(edit.span);
        Edit { from, to, insert: edit.text }
    }

    fn lines(&self) -> &LineIndex<'a> {
        self.lines.get_or_init(|| LineIndex::new(self.text))
    }

    fn position(&self, offset: usize) -> Position {
        let line = self.lines().place(offset).line;
        let character = self.units(offset) - self.units(self.lines().line(line).start());
        Position { line: line as u32 - 1, character: character as u32 }
    }
}

impl Positions for Offsets<'_> {
    fn range(&self, span: Span) -> Range {
        Range { start: self.position(span.start()), end: self.position(span.end()) }
    }

    fn offset(&self, position: Position) -> usize {
        let line_count = self.lines().place(self.text.len()).line;
        if position.line as usize >= line_count {
            return self.text.len();
        }
        let line = self.lines().line(position.line as usize + 1);
        let units = self.units(line.start()).saturating_add(position.character as usize);
        self.bytes(units).min(line.end())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "é😀 a\r\n\r\nb\rc\nd";

    fn span_of(letter: char) -> Span {
        let start = TEXT.find(letter).unwrap();
        Span::new(start, start + 1)
    }

    #[test]
    fn a_line_ending_of_any_kind_is_one_unit() {
        let offsets = Offsets::of(TEXT);
        for (letter, units) in [('a', 4), ('b', 7), ('c', 9), ('d', 11)] {
            assert_eq!(offsets.stretch(span_of(letter)), Stretch(units, units + 1));
            assert_eq!(offsets.bytes(units), span_of(letter).start());
        }
    }

    #[test]
    fn positions_count_lines_and_units_and_are_clamped() {
        let offsets = Offsets::of(TEXT);
        for (letter, line, character) in [('a', 0, 4), ('b', 2, 0), ('c', 3, 0), ('d', 4, 0)] {
            let start = offsets.range(span_of(letter)).start;
            assert_eq!((start.line, start.character), (line, character));
            assert_eq!(offsets.offset(start), span_of(letter).start());
        }
        assert_eq!(offsets.offset(Position { line: 0, character: 99 }), span_of('a').end());
        assert_eq!(offsets.offset(Position { line: 99, character: 0 }), TEXT.len());
    }
}
