//! A level as files to download, which are read far from their folder's configuration.

use std::collections::BTreeMap;
use std::path::Path;

use babalint_core::{CheckedLevel, Document, FileKind, Target, Workspace, keke_set};
use serde::Deserialize;

use crate::answers::{Converted, ConvertedFile, base64};

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Format {
    Baba,
    Game,
    Keke,
    Auto,
    Csv,
    Json,
}

fn file(extension: &'static str, content: impl AsRef<[u8]>) -> ConvertedFile {
    ConvertedFile { extension, base64: base64(content) }
}

pub fn convert(
    workspace: &Workspace,
    document: &Document,
    level: &CheckedLevel,
    to: Format,
) -> Result<Converted, String> {
    if let (Format::Baba, FileKind::Baba) = (to, FileKind::of(document.path()))
        && let Some(text) = as_it_is_written(document, level)
    {
        let files = vec![file(Target::Baba.extension(), document.encode(&text))];
        return Ok(Converted { files, notes: Vec::new() });
    }
    ensure_whole(level)?;
    let target = match to {
        Format::Game => return to_game(workspace, level),
        Format::Baba => Target::Baba,
        Format::Keke => Target::Keke,
        Format::Auto => Target::Auto,
        Format::Csv => Target::Csv,
        Format::Json => Target::Json,
    };
    let mut notes = level.conversion_notes(Some(target));
    let text = match write(level, target, false) {
        Ok(text) => text,
        Err(_) => {
            notes.push("header lines that this format has no place for are left out".into());
            write(level, target, true)?
        }
    };
    let text = if target == Target::Keke { keke_set([text.as_str()]) } else { text };
    Ok(Converted { files: vec![file(target.extension(), text)], notes })
}

fn to_game(workspace: &Workspace, level: &CheckedLevel) -> Result<Converted, String> {
    let missing = Err(std::io::ErrorKind::NotFound.into());
    let nowhere = workspace.open_bytes(&Path::new("/").join("level.l"), missing);
    let game = level.to_game(&nowhere).map_err(refusal)?;
    let mut files = vec![file("l", game.board), file("ld", game.description)];
    files.extend(game.sidecar.filter(|it| !it.is_empty()).map(|it| file("babalint", it)));
    Ok(Converted { files, notes: [game.notes, level.conversion_notes(None)].concat() })
}

/// The text with its comments and its layout, and with a line for the dialect that its folder gave it.
/// Nothing if it needs more of the folder's configuration than that.
fn as_it_is_written(document: &Document, level: &CheckedLevel) -> Option<String> {
    let read_alone = |text: &str| Document::from_text(text, FileKind::Baba);
    let mut text = document.text().to_owned();
    if read_alone(&text).levels().first()?.dialect() != level.dialect() {
        let ending = if text.contains("\r\n") { "\r\n" } else { "\n" };
        text.insert_str(0, &format!("dialect: {}{ending}", level.dialect()));
    }
    let is_same = as_text(read_alone(&text).levels().first()?).ok() == as_text(level).ok();
    (is_same || level.misread().is_some()).then_some(text)
}

pub fn ensure_whole(level: &CheckedLevel) -> Result<(), String> {
    match level.misread() {
        Some(fault) => Err(format!("the level could not be read whole: {}", fault.message)),
        None => Ok(()),
    }
}

/// The level as a `.baba` file that needs no configuration.
pub fn as_text(level: &CheckedLevel) -> Result<String, String> {
    write(level, Target::Baba, false)
}

fn write(level: &CheckedLevel, target: Target, drops_header: bool) -> Result<String, String> {
    let mut conversion = Workspace::new(BTreeMap::new(), None)
        .conversion(target, "level".as_ref())
        .map_err(|it| it.to_string())?;
    conversion.drops_header = drops_header;
    let name = level.path().file_stem().unwrap_or_default().to_string_lossy();
    level.convert(&conversion, &name).map_err(refusal)
}

fn refusal(lost: babalint_core::Error) -> String {
    format!("that format cannot hold {lost}")
}
