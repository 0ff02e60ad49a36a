//! Lines, which end at LF, CRLF or CR, as they do in the Language Server Protocol.

use serde::Serialize;

use super::Span;

/// Each line without its ending. A final line ending starts no further line.
pub fn lines(text: &str) -> impl Iterator<Item = Span> + Clone + '_ {
    let bytes = text.as_bytes();
    // Some editors hand over the byte order mark as a character.
    let mut start = if text.starts_with('\u{feff}') { 3 } else { 0 };
    std::iter::from_fn(move || {
        let rest = bytes.get(start..).filter(|rest| !rest.is_empty())?;
        let end = start + memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
        let line = Span::new(start, end);
        start = end + if bytes[end..].starts_with(b"\r\n") { 2 } else { 1 };
        Some(line)
    })
}

/// The ending of the first line, for new lines to match.
pub fn line_ending(text: &str) -> &'static str {
    match text.find(['\n', '\r']).map(|at| &text.as_bytes()[at..]) {
        Some([b'\r', b'\n', ..]) => "\r\n",
        Some([b'\r', ..]) => "\r",
        _ => "\n",
    }
}

/// A line and a column, from 1, in characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Place {
    pub line: usize,
    pub column: usize,
}

/// Turns offsets into lines and columns.
pub struct LineIndex<'a> {
    text: &'a str,
    starts: Vec<u32>,
    /// The last answer, so that many places on one very long line cost one pass over it.
    last: std::cell::Cell<(usize, Place)>,
}

impl<'a> LineIndex<'a> {
    pub fn new(text: &'a str) -> Self {
        let bytes = text.as_bytes();
        let ends = memchr::memchr2_iter(b'\n', b'\r', bytes);
        let ends = ends.filter(|at| !bytes[*at..].starts_with(b"\r\n"));
        let starts = std::iter::once(0).chain(ends.map(|at| at as u32 + 1)).collect();
        Self { text, starts, last: (0, Place { line: 1, column: 1 }).into() }
    }

    pub fn place(&self, offset: usize) -> Place {
        let line = self.starts.partition_point(|start| *start as usize <= offset);
        let characters = |from: usize, to: usize| self.text[from..to].chars().count();
        let column = match self.last.get() {
            (from, last) if last.line != line || from > offset * 2 => {
                1 + characters(self.starts[line - 1] as usize, offset)
            }
            (from, last) if from <= offset => last.column + characters(from, offset),
            (from, last) => last.column - characters(offset, from),
        };
        let place = Place { line, column };
        self.last.set((offset, place));
        place
    }

    /// The line with this number, without its ending.
    pub fn line(&self, line: usize) -> Span {
        let start = self.starts[line - 1] as usize;
        let end = self.starts.get(line).map_or(self.text.len(), |next| *next as usize);
        Span::new(start, start + self.text[start..end].trim_end_matches(['\r', '\n']).len())
    }
}
