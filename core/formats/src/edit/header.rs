//! Adds, changes and removes header lines.

use babalint_model::Dialect;
use babalint_model::moves::Move;
use babalint_model::text::{self, Edit, Span};

use super::Editor;
use crate::Style;
use crate::baba::{Key, line};

/// Removes a line with its ending.
pub fn delete_line(text: &str, line: Span) -> Edit {
    let rest = &text[line.end()..];
    let ending = if rest.starts_with("\r\n") { 2 } else { rest.len().min(1) };
    Edit::delete(Span::new(line.start(), line.end() + ending))
}

impl Editor<'_> {
    /// A new line at the end of the header.
    pub fn add_header(&self, key: Key, value: &str) -> Option<Edit> {
        let mut new = format!("{}: {value}", key.name());
        match self.source.style {
            Style::Separated { is_sheet: true, .. } if new.contains([',', ';', '"']) => {
                new = line::quote(&new);
            }
            _ if self.source.takes_header() => {}
            _ => return None,
        }
        let ending = text::line_ending(self.text);
        let first_row = self.source.rows.first().map(|row| row.line);
        let above = self.source.header.iter().rfind(|it| first_row.is_none_or(|row| it.line < row));
        Some(match above {
            Some(last) => Edit::insert(last.line.end(), format!("{ending}{new}")),
            None => {
                let top = text::lines(self.text).next().map_or(self.text.len(), Span::start);
                Edit::insert(top, format!("{new}{ending}"))
            }
        })
    }

    /// Sets a key that stands at most once.
    pub fn set_header(&self, key: Key, value: &str) -> Option<Edit> {
        match self.source.header_lines(key).next() {
            Some(line) if line.value.is_empty() => Some(Edit::replace(
                Span::new(line.name.end() + 1, line.value.end()),
                format!(" {value}"),
            )),
            Some(line) => Some(Edit::replace(line.value, value)),
            None => self.add_header(key, value),
        }
    }

    pub fn set_solution(&self, moves: &[Move]) -> Option<Edit> {
        let letters = Move::spell(moves);
        match self.source.solution {
            _ if self.source.takes_header() => self.set_header(Key::Solution, &letters),
            Some(gap) if gap.is_empty() => {
                Some(Edit::replace(gap, format!(r#", "solution": "{letters}""#)))
            }
            value => value.map(|value| Edit::replace(value, format!(r#""{letters}""#))),
        }
    }

    pub fn set_dialect(&self, dialect: Dialect) -> Option<Vec<Edit>> {
        Some(vec![self.set_header(Key::Dialect, dialect.name())?])
    }
}
