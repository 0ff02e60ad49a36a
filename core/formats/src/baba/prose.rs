//! Tells a bare title above the grid from a first row with slips in it.

use babalint_model::text::Span;
use babalint_model::words::{Class, Lexicon};

use super::Line;
use super::tile::CellReader;
use crate::{Fault, FaultKind, Loaded, Style};

pub(super) const MOST_LINES: usize = 4;
/// So many words of a line settle what it is.
const ENOUGH: usize = 100;

/// Reports the lines of prose that the grid starts with, and counts the lines up to the grid.
pub(super) fn report(
    text: &str,
    lines: &[Line],
    cells: &mut CellReader,
    loaded: &mut Loaded,
) -> usize {
    let parts = |line: &Line| {
        let is_gap = |character: char| character.is_whitespace() || matches!(character, ',' | ';');
        line.content.of(text).split(is_gap).filter(|part| !part.is_empty())
    };
    if loaded.source.style == Style::Chars {
        return 0;
    }
    let mut skipped = 0;
    for (line, rest) in lines.iter().zip((1..lines.len()).map(|at| &lines[at..])).take(MOST_LINES) {
        let lexicon = &mut loaded.level.lexicon;
        // Any sign of the format's own spelling makes it a row.
        let is_cell =
            |part: &str| matches!(part, "." | "&") || part.contains(['&', '"']) && part.len() > 1;
        if parts(line).any(is_cell) {
            break;
        }
        let (mut count, mut unreadable, mut words) = (0, 0, 0);
        for part in parts(line).take(ENOUGH) {
            count += 1;
            words += usize::from(is_upper_case_word(part, lexicon));
            cells.read(part, lexicon, |tile, _| unreadable += usize::from(tile.is_err()));
        }
        let is_above_header = loaded.source.header.iter().any(|header| header.line > line.whole);
        let fits_grid = rest.last().is_some_and(|last| parts(last).take(ENOUGH).count() == count);
        let has_lower_case = line.content.of(text).contains(char::is_lowercase);
        let is_prose = unreadable > 0
            && words == 0
            && (is_above_header
                || !fits_grid
                || count > 1 && unreadable == count && has_lower_case);
        if !is_prose {
            break;
        }
        let prose = line.content.of(text).trim().trim_end_matches([',', ';']);
        let span = Span::within(text, prose);
        loaded.faults.push(Fault::at(FaultKind::Prose(span), span));
        skipped += 1;
    }
    skipped
}

fn is_upper_case_word(part: &str, lexicon: &Lexicon) -> bool {
    part.len() > 1
        && !part.contains(char::is_lowercase)
        && lexicon.find(part).is_some_and(|name| lexicon.class(name) != Class::Unknown)
}
