//! Hands each of a reader's faults to the lint that words it.

use babalint_formats::{Fault, FaultKind, Loaded, Mark, SourceMap, Style, baba};
use babalint_model::grid::Convention;
use babalint_model::level::Tile;
use babalint_model::words::Lexicon;

use super::{
    Lint, ambiguous_case, bad_header, empty_level, ragged_row, too_complex, unknown_word,
    unreadable_level,
};
use crate::Error;
use crate::finding::Findings;
use crate::settings::Settings;

/// Takes the faults out of a level, with its `allow` lines that name no lint.
pub(crate) fn take(loaded: &mut Loaded, text: &str, settings: &Settings) -> Findings {
    let (faults, mut findings) = (std::mem::take(&mut loaded.faults.list), Findings::new(settings));
    findings.omitted = loaded.faults.omitted;
    loaded.level.header.allows.retain(|allow| {
        let mark = || Mark::text(allow.span);
        let report =
            |cause: Error| findings.push(bad_header::LINT.finding(cause.to_string(), mark()));
        Lint::named(&allow.lint).map_err(report).is_ok()
    });
    for fault in faults {
        report(fault, text, &loaded.source, &loaded.level.lexicon, &mut findings);
    }
    findings
}

/// Reads one cell that stands in no file, such as a flag's value.
pub(crate) fn read_cell(
    cell: &str,
    lexicon: &mut Lexicon,
    convention: &Convention,
) -> Result<Vec<Tile>, Error> {
    baba::read_cell(cell, lexicon, convention).map_err(|fault| {
        let mut findings = Findings::default();
        report(*fault, "", &SourceMap::new(Style::Fixed), lexicon, &mut findings);
        Error::new(findings.list.into_iter().map(|it| it.message).collect::<String>())
    })
}

fn report(
    Fault { kind, mark }: Fault,
    text: &str,
    source: &SourceMap,
    lexicon: &Lexicon,
    findings: &mut Findings,
) {
    let finding = match kind {
        FaultKind::RaggedRows => return ragged_row::report(text, source, findings),
        FaultKind::Unreadable(cause) => unreadable_level::LINT.finding(cause, mark),
        FaultKind::PastLimit(limit) => too_complex::finding(limit, mark),
        FaultKind::NoRows => empty_level::LINT.finding("the level has no rows", mark),
        FaultKind::UnknownKey(name) => bad_header::unknown_key(text, name),
        FaultKind::BadValue(cause) => bad_header::LINT.finding(cause, mark),
        FaultKind::KeySpacing(line) => bad_header::spacing(text, &line),
        FaultKind::LateLine { line, first_row } => bad_header::late(text, &line, first_row),
        FaultKind::Prose(span) => bad_header::prose(span, source),
        FaultKind::UnknownName { name, is_word } => {
            unknown_word::name(&name.text, is_word, mark, name.span, lexicon)
        }
        FaultKind::AmbiguousCase(name) => ambiguous_case::finding(&name.text, mark, name.span),
        FaultKind::UnknownFacing(word) => unknown_word::facing(&word.text, mark, word.span),
        FaultKind::Typography(name, edits) => unknown_word::typography(&name, edits, mark),
        FaultKind::MissingName => unknown_word::blank(mark),
        FaultKind::StrayQuotes(name) => unknown_word::quotes(&name, mark),
        FaultKind::NotInLegend(span) => unknown_word::grapheme(span.of(text), span, mark),
        FaultKind::UnknownKekeCharacter(character) => unknown_word::keke_character(character, mark),
        FaultKind::UnknownAutoId(span) => unknown_word::auto_id(span.of(text), mark),
    };
    findings.push(finding);
}
