//! Standard output and error. Colour follows the terminal and `NO_COLOR`; a closed pipe is quiet.

use std::borrow::Cow;
use std::io::{self, IsTerminal, Write};

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use babalint_core::text::{is_unprintable, printable};
use babalint_core::{CheckedLevel, Severity};
use clap::ValueEnum;
use serde::Serialize;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();

/// The output of a command that reports.
#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

pub fn colour(severity: Severity) -> Style {
    match severity {
        Severity::Error => AnsiColor::BrightRed,
        Severity::Warning => AnsiColor::Yellow,
        _ => AnsiColor::BrightBlue,
    }
    .on_default()
    .bold()
}

/// Text in a style. It may be a user's: control characters in it are spelled out.
pub fn styled(style: Style, text: &str) -> String {
    format!("{style}{}{style:#}", printable(text))
}

/// A line that tells how a replay or a search of a level ended.
pub fn outcome(level: &str, outcome: impl ToString, rest: &str) -> String {
    let outcome = &outcome.to_string();
    let style = match outcome.as_str() {
        "won" | "solved" => GOOD,
        "unknown" => colour(Severity::Info),
        _ => colour(Severity::Warning),
    };
    format!("{}: {}{}\n", styled(BOLD, level), styled(style, outcome), printable(rest))
}

/// Prints text whose users' parts have been through [`styled`] or [`printable`].
pub fn print(text: &str) -> Result<()> {
    print_commands(&without_commands(text))
}

/// The same for text that is meant for a CI runner.
pub fn print_commands(text: &str) -> Result<()> {
    finish(anstream::stdout().lock(), text.as_bytes())
}

/// A CI runner obeys a line that starts with `::`, and `##[` or `##vso[` anywhere in one.
fn without_commands(text: &str) -> Cow<'_, str> {
    if !text.contains("::") && !text.contains("##") {
        return text.into();
    }
    let lines = text.split_inclusive('\n').map(|line| {
        let is_command =
            anstream::adapter::strip_str(line).to_string().trim_start().starts_with("::");
        let line = if is_command { line.replacen("::", "\\::", 1) } else { line.into() };
        // In JSON, the escape reads back as the character.
        let hash = if line.starts_with('{') { "#\\u0023" } else { "#\\#" };
        line.replace("##[", &format!("{hash}[")).replace("##vso[", &format!("{hash}vso["))
    });
    lines.collect::<String>().into()
}

/// Prints a file's content: untouched into a pipe or a file, and with its control characters
/// spelled out on a terminal.
pub fn print_file(bytes: &[u8]) -> Result<()> {
    if !io::stdout().is_terminal() {
        return finish(io::stdout().lock(), bytes);
    }
    print_file_as_text(bytes)
}

/// Prints a file's content with its control characters spelled out, wherever it goes.
pub fn print_file_as_text(bytes: &[u8]) -> Result<()> {
    let text = String::from_utf8_lossy(bytes).replace("\r\n", "\n").replace('\t', " ");
    print(&text.split('\n').map(printable).collect::<Vec<_>>().join("\n"))
}

pub fn clear_terminal() -> Result<()> {
    finish(io::stdout().lock(), if io::stdout().is_terminal() { b"\x1b[2J\x1b[H" } else { b"" })
}

fn finish(mut out: impl Write, bytes: &[u8]) -> Result<()> {
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}

/// JSON on one line.
pub fn json(value: &impl Serialize) -> Result<String> {
    Ok(escape_controls(&serde_json::to_string(value)?))
}

/// A JSON object of some fields, after the `path` and `id` that say which level they are about.
pub fn record(level: &CheckedLevel, fields: impl Serialize) -> Result<String> {
    record_of(&level.file_name(), level.id(), fields)
}

/// The same for a level that is no longer in memory.
pub fn record_of(path: &str, id: Option<&str>, fields: impl Serialize) -> Result<String> {
    #[derive(Serialize)]
    struct Record<'a, T> {
        path: &'a str,
        id: Option<&'a str>,
        #[serde(flatten)]
        fields: T,
    }
    Ok(serde_json::to_string(&Record { path, id, fields })?)
}

/// The JSON of a command that has a [`record`] for each level.
pub fn levels(records: impl IntoIterator<Item = Result<String>>) -> Result<String> {
    let records = records.into_iter().collect::<Result<Vec<_>>>()?;
    Ok(escape_controls(&format!(r#"{{"levels":[{}]}}"#, records.join(","))))
}

/// Escapes the controls that JSON itself lets through, and ends the line.
fn escape_controls(json: &str) -> String {
    let mut safe = String::with_capacity(json.len() + 1);
    for character in json.chars() {
        if is_unprintable(character) {
            safe += &format!("\\u{:04x}", u32::from(character));
        } else {
            safe.push(character);
        }
    }
    safe + "\n"
}

/// Prints to standard error, which nothing can be done about if it fails.
pub fn note(text: &str) {
    _ = anstream::stderr().write_all(without_commands(text).as_bytes());
}

pub fn complain(cause: &str) {
    note(&format!("{}: {}\n", styled(colour(Severity::Error), "error"), printable(cause)));
}

/// Tells of each failure but the last, which is left to end the program.
pub fn fail_with_last(failures: impl IntoIterator<Item = anyhow::Error>) -> Result<()> {
    let last = failures.into_iter().reduce(|earlier, later| {
        complain(&format!("{earlier:#}"));
        later
    });
    last.map_or(Ok(()), Err)
}
