//! A finding with the lines that it is about, or with a drawing where those show no words.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use babalint_core::text::{LineIndex, Span, is_unprintable, printable};
use babalint_core::{CheckedLevel, Finding, Mark, Severity};

use super::Diagnostic;
use crate::cli::picture;

/// Lines longer than this, or further apart, are not quoted.
const LONGEST_LINE: usize = 8192;
const WIDEST_GAP: usize = 4096;

pub fn excerpt(
    diagnostic: &Diagnostic,
    finding: &Finding,
    checked: &CheckedLevel,
    text: &str,
    lines: &LineIndex,
) -> String {
    let level = match finding.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        _ => Level::INFO,
    };
    let path = printable(&diagnostic.path);
    let mut group =
        Group::with_title(level.primary_title(printable(&finding.message)).id(finding.lint));

    let is_drawn = !checked.shows_words() && !finding.mark.cells.is_empty() && checked.has_board();
    let is_quoted = !is_drawn && (checked.has_header() || !checked.has_board());
    group = match is_quoted.then(|| quote(finding, text, lines)).flatten() {
        Some(snippet) => group.element(snippet.path(path)),
        None => group.element(match diagnostic.location.range {
            Some(range) => {
                Origin::path(path).line(range.start.line).char_column(range.start.column)
            }
            None => Origin::path(path),
        }),
    };
    let mut notes = printable(&diagnostic.whereabouts).into_owned();
    if is_drawn {
        notes = [&notes, "\n", &picture::around(checked, finding)].concat();
    }
    if !notes.is_empty() {
        group = group.element(Level::NOTE.with_name(Some("in")).message(notes.trim_end()));
    }
    if let Some(help) = &finding.help {
        group = group.element(Level::HELP.message(printable(help)));
    }
    Renderer::styled().render(&[group]) + "\n\n"
}

/// The marked lines. The others are left blank, since the renderer folds them away.
fn quote<'a>(
    finding: &'a Finding,
    text: &str,
    lines: &LineIndex,
) -> Option<Snippet<'a, annotate_snippets::Annotation<'a>>> {
    let marks = [(AnnotationKind::Primary, &finding.mark)].into_iter();
    let marks = marks.chain(finding.related.iter().map(|mark| (AnnotationKind::Context, mark)));
    let mut spans: Vec<(usize, Span, AnnotationKind, &str)> = Vec::new();
    for (kind, Mark { spans: own, label, .. }) in marks {
        for span in own {
            let label = if Some(span) == own.last() { label.as_str() } else { "" };
            spans.push((lines.place(span.start()).line, *span, kind, label));
        }
    }
    let numbers = || spans.iter().map(|(line, ..)| *line);
    let (first, last) = (numbers().min()?, numbers().max()?);
    if last - first > WIDEST_GAP
        || numbers().any(|line| lines.line(line).range().len() > LONGEST_LINE)
    {
        return None;
    }
    let (mut source, mut annotations) = (String::new(), Vec::new());
    for number in first..=last {
        let line = lines.line(number);
        for (_, span, kind, label) in spans.iter().filter(|(on, ..)| *on == number) {
            let shift = |offset: usize| offset.min(line.end()) - line.start() + source.len();
            let annotation = kind.span(shift(span.start())..shift(span.end()));
            annotations.push(annotation.label((!label.is_empty()).then_some(*label)));
        }
        // The renderer shows a gap of one line rather than fold it.
        let is_shown = numbers().any(|marked| marked.abs_diff(number) <= 1);
        if is_shown && line.range().len() <= LONGEST_LINE {
            source.extend(line.of(text).chars().map(stand_in));
        }
        source.push('\n');
    }
    Some(Snippet::source(source).line_start(first).annotations(annotations))
}

/// Replaces a control character with a visible one of as many bytes, so that spans stay good.
fn stand_in(character: char) -> char {
    match character.len_utf8() {
        _ if character == '\t' || !is_unprintable(character) => character,
        1 => '?',
        2 => '¿',
        _ => char::REPLACEMENT_CHARACTER,
    }
}
