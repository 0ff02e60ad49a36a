//! What the fuzz targets do with a file, and what must hold of it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use babalint_core::{CheckedLevel, Document, FileKind, Target, Workspace};
use babalint_formats::{Format, Input, ReadOptions, baba};
use babalint_model::analysis::Analysis;

/// The board and the rules, spelled so that two levels can be compared.
type Meaning = (Vec<String>, Vec<String>);

fn meanings(input: &Input) -> Vec<Meaning> {
    let (options, mut found) = (ReadOptions::default(), Vec::new());
    input.read(&options, &mut |loaded| {
        let convention = loaded.convention.unwrap_or_default();
        let Analysis { level, book, .. } = Analysis::new(loaded.level, convention);
        let cells = level.cells().map(|it| baba::spell_cell(level.tiles_at(it), &level.lexicon));
        found.push((cells.collect(), book.spelled(&level.lexicon)));
    });
    found
}

pub fn meaning_of(text: &str, kind: FileKind) -> Meaning {
    meanings(&Input::from_text(text, kind)).pop().unwrap_or_default()
}

fn workspace(files: &[(&str, &[u8])]) -> Workspace {
    let files = files.iter().map(|(name, bytes)| (PathBuf::from(name), bytes.to_vec()));
    Workspace::new(BTreeMap::from_iter(files), None)
}

pub fn read_as(format: Format, bytes: &[u8]) {
    // The reader itself gets any bytes; a workspace passes on only those that look like its format.
    let mut input = Input::from_bytes(bytes, FileKind::Other);
    input.format = format;
    meanings(&input);
    let name = match format {
        Format::Baba => "a.baba",
        Format::Sheet => "a.csv",
        Format::Json | Format::KekeJson => "a.json",
        _ => "a.txt",
    };
    let document = workspace(&[(name, bytes)]).open(name.as_ref());
    exercise(&document, &Input::from_bytes(bytes, FileKind::of(name.as_ref())));
}

pub fn read_game(level: &[u8], description: &[u8]) {
    let document = workspace(&[("a.l", level), ("a.ld", description)]).open("a.l".as_ref());
    exercise(&document, &Input::from_game(level, Ok(description)));
}

/// Does what the commands and the server do with a file.
fn exercise(document: &Document, input: &Input) {
    let text = document.text();
    document.fixed();
    for (level, meaning) in document.levels().iter().zip(meanings(input)).take(4) {
        for finding in level.findings().iter().take(20) {
            let mut spans = finding.related.iter().chain([&finding.mark]).flat_map(|it| &it.spans);
            assert!(spans.all(|span| text.get(span.range()).is_some()));
            finding.fixes.iter().for_each(|fix| drop(document.edited(&fix.edits)));
        }
        level.complete(text.len() / 2);
        if level.has_board() && level.width() * level.height() <= 2000 {
            level.objects().take(12).for_each(drop);
            level.svg();
            if level.misread().is_none() {
                survives_conversion(level, &meaning, text.len());
            }
        }
    }
}

fn survives_conversion(level: &CheckedLevel, meaning: &Meaning, choice: usize) {
    let target = [Target::Baba, Target::Csv, Target::Json][choice % 3];
    let path = Path::new("b").with_extension(target.extension());
    let conversion = workspace(&[]).conversion(target, &path).unwrap();
    if let Ok(written) = level.convert(&conversion, "level") {
        assert_eq!(&meaning_of(&written, FileKind::of(&path)), meaning, "{written}");
    }
}
