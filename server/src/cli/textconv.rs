//! `babalint textconv`: a level of the game's editor as text, for `git diff`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use babalint_core::text::printable;
use babalint_core::{FileKind, Files, Workspace};

use super::{Exit, Selection, output};
use crate::disk::Disk;

#[derive(clap::Args)]
pub struct Args {
    /// A .l file, or git's temporary copy of one
    file: PathBuf,
}

/// Succeeds for any content, because git gives up on the whole diff otherwise.
pub fn run(args: &Args, selection: &Selection) -> Result<Exit> {
    let bytes =
        Disk.read(&args.file).with_context(|| format!("cannot read {}", args.file.display()))?;
    if !FileKind::has_game_signature(&bytes) {
        // Git reads this from a pipe, but passes it on to a terminal.
        return output::print_file_as_text(&bytes).map(|()| Exit::Fine);
    }
    let description =
        Disk.read(&args.file.with_extension("ld")).ok().or_else(|| description_in_git(&args.file));
    let mut text = String::new();
    let description = description.unwrap_or_else(|| {
        text += "// No .ld file was found, so these are the editor's default names.\n";
        b"[tiles]".to_vec()
    });
    let files = BTreeMap::from([("old.l".into(), bytes), ("old.ld".into(), description)]);
    let document =
        Workspace::new(files, None).open("old.l".as_ref()).only(selection.level.as_deref());
    document.each_level(|level| {
        text += &level.for_diff().unwrap_or_else(|cause| {
            format!("// This level cannot be shown: {}\n", printable(&cause.to_string()))
        });
    });
    output::print_file(text.as_bytes()).map(|()| Exit::Fine)
}

fn git(args: &[&str]) -> Option<Vec<u8>> {
    Command::new("git")
        .args(args)
        .output()
        .ok()
        .filter(|it| it.status.success())
        .map(|it| it.stdout)
}

/// Git hands over an old `.l` alone, in a temporary folder. Its hash tells where in the index or
/// the history it stands, and the `.ld` beside it there has the names that it had then.
fn description_in_git(file: &Path) -> Option<Vec<u8>> {
    let text = |args: &[&str]| String::from_utf8(git(args)?).ok();
    let hash = text(&["hash-object", "--no-filters", "--", file.to_str()?])?.trim().to_owned();
    let is_it = |path: &str| {
        Path::new(path)
            .file_name()
            .and_then(|it| it.to_str())
            .is_some_and(|name| file.to_string_lossy().ends_with(name))
    };
    let beside =
        |revision: &str, path: &str| git(&["cat-file", "blob", &format!("{revision}:{path}d")]);

    let index = text(&["ls-files", "--stage", "--full-name", "-z", ":/"])?;
    let mut staged = index.split('\0').filter_map(|entry| entry.split_once('\t'));
    if let Some((_, path)) = staged.find(|(about, path)| about.contains(&hash) && is_it(path)) {
        return beside("", path);
    }
    let wanted = format!("--find-object={hash}");
    let log = text(&[
        "log",
        "--all",
        "--format=%H",
        "--raw",
        "--no-abbrev",
        "--no-renames",
        "-z",
        &wanted,
    ])?;
    let (mut fields, mut commit) = (log.split('\0').map(str::trim), "");
    while let Some(field) = fields.next() {
        if !field.starts_with(':') {
            commit = field;
        } else if let Some(path) =
            fields.next().filter(|path| is_it(path) && field.split(' ').nth(3) == Some(&hash))
        {
            return beside(commit, path);
        }
    }
    None
}
