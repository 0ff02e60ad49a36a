//! What the fuzz targets do with a level once it is read, and what must hold of it.

use babalint_core::analysis::Analysis;
use babalint_core::check::Checked;
use babalint_core::formats::convert::{self, Options, Target};
use babalint_core::formats::{Format, Input, Kind, baba};
use babalint_core::settings::Settings;
use babalint_core::{complete, edit, facts, render, text};

pub fn levels(input: &Input) -> Vec<Checked> {
    let (settings, mut levels) = (Settings::default(), Vec::new());
    input.read(&settings, &mut |loaded| levels.push(Checked::new(loaded, &input.text, &settings)));
    levels
}

/// The board and the rules, spelled so that two levels can be compared.
type Meaning = (Vec<String>, Vec<String>);

fn meaning(Analysis { level, book, .. }: &Analysis) -> Meaning {
    let cells = level.cells().map(|cell| baba::spell_cell(level.tiles_at(cell), &level.lexicon));
    (cells.collect(), book.spelled(&level.lexicon))
}

pub fn meaning_of(text: &str, kind: Kind) -> Meaning {
    let (settings, mut found) = (Settings::default(), Meaning::default());
    Input::from_text(text, kind).read(&settings, &mut |loaded| {
        found = meaning(&Analysis::new(loaded.level, settings.convention.clone()));
    });
    found
}

pub fn read_as(format: Format, bytes: &[u8]) {
    let mut input = Input::from_bytes(bytes, Kind::Other);
    input.format = format;
    exercise(&input);
}

/// Does what the commands and the server do with a file.
pub fn exercise(input: &Input) {
    let text = &input.text;
    for checked in levels(input).iter().take(4) {
        let (analysis, findings) = (&checked.analysis, &checked.findings.list);
        for finding in findings.iter().take(20) {
            let mut spans = finding.related.iter().chain([&finding.mark]).flat_map(|it| &it.spans);
            assert!(spans.all(|span| text.get(span.range()).is_some()));
            finding.fixes.iter().for_each(|fix| drop(text::apply(text, &fix.edits)));
        }
        text::apply(text, &edit::safe_edits(findings));
        complete::at(checked, text, text.floor_char_boundary(text.len() / 2));
        if analysis.level.has_board() && analysis.level.cells().count() <= 2000 {
            analysis.level.cells().take(12).for_each(|cell| drop(facts::at(analysis, cell)));
            render::standalone(analysis, findings);
            if checked.misread.is_none() {
                survives_conversion(checked, text.len());
            }
        }
    }
}

fn survives_conversion(checked: &Checked, choice: usize) {
    let forms =
        [(Target::Baba, Kind::Baba), (Target::Csv, Kind::Sheet), (Target::Json, Kind::Json)];
    let ((target, kind), settings) = (forms[choice % forms.len()], &Settings::default());
    let options = Options { target, settings, drops_header: false, name: "level" };
    if let Ok(written) = convert::write(&checked.analysis, &options) {
        assert_eq!(meaning_of(&written, kind), meaning(&checked.analysis), "{written}");
    }
}
