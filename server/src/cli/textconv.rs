//! `babalint textconv`: a level of the game's editor as text, for `git diff`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use babalint_core::text::printable;
use babalint_core::{FileKind, Files, Workspace, follow_description};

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

fn git_text(args: &[&str]) -> Option<String> {
    String::from_utf8(git(args)?).ok()
}

/// A hash, and each file that it changed: its path and its new hash.
type Commit = (String, Vec<(String, String)>);

fn changes(args: &[&str]) -> Option<Vec<Commit>> {
    let log = git_text(
        &[
            &["log", "--format=%H", "--raw", "--no-abbrev", "--no-renames", "--no-relative", "-z"],
            args,
        ]
        .concat(),
    )?;
    let (mut fields, mut commits) =
        (log.split('\0').map(str::trim).filter(|it| !it.is_empty()), Vec::<(_, Vec<_>)>::new());
    while let Some(field) = fields.next() {
        match field.strip_prefix(':') {
            None => commits.push((field.to_owned(), Vec::new())),
            Some(about) => {
                commits.last_mut()?.1.push((fields.next()?.into(), about.split(' ').nth(3)?.into()))
            }
        }
    }
    Some(commits)
}

/// Git hands over an old `.l` alone, in a temporary folder, and does not say for which side of which
/// diff. Its hash tells where in the history or the index it first stands, and the `.ld` there has the
/// names that it had. Later changes to the `.ld` alone are applied too, so that they turn up in no
/// diff of the `.l`.
fn description_in_git(file: &Path) -> Option<Vec<u8>> {
    let hash = git_text(&["hash-object", "--no-filters", "--", file.to_str()?])?.trim().to_owned();
    let is_it = |path: &str| {
        path.rsplit('/').next().is_some_and(|name| file.to_string_lossy().ends_with(name))
    };
    let in_history = || {
        let mut commits = changes(&["--all", &format!("--find-object={hash}")])?.into_iter();
        commits.find_map(|(commit, files)| {
            Some((commit, files.into_iter().find(|it| it.1 == hash && is_it(&it.0))?.0))
        })
    };
    let in_index = || {
        let index = git_text(&["ls-files", "--stage", "--full-name", "-z", ":/"])?;
        let mut staged = index.split('\0').filter_map(|entry| entry.split_once('\t'));
        staged
            .find(|(about, path)| about.contains(&hash) && is_it(path))
            .map(|it| (String::new(), it.1.to_owned()))
    };
    let (first, path) = in_history().or_else(in_index)?;
    let blob =
        |revision: &str, end: &str| git(&["cat-file", "blob", &format!("{revision}:{path}{end}")]);
    let mut description = blob(&first, "d")?;

    let pair = |revision: &str| Some((blob(revision, "")?, blob(revision, "d")?));
    let range = format!("{first}..HEAD");
    let later = changes(&[
        "--reverse",
        "--ancestry-path",
        &range,
        "--",
        &format!(":(top,literal){path}"),
        &format!(":(top,literal){path}d"),
    ]);
    let alone = later
        .into_iter()
        .flatten()
        .filter(|it| !first.is_empty() && matches!(&it.1[..], [only] if only.0 != path));
    let saved = git_text(&["rev-parse", "--show-toplevel"])
        .map(|top| Path::new(top.trim_end_matches('\n')).join(&path));
    let saved = saved
        .and_then(|it| Some((Disk.read(&it).ok()?, Disk.read(&it.with_extension("ld")).ok()?)));
    let steps = alone.map(|(commit, _)| (pair(&format!("{commit}^")), pair(&commit)));
    for (before, after) in steps.chain([(pair("HEAD"), pair("")), (pair(""), saved)]) {
        if let Some((before, after)) =
            before.zip(after).filter(|(before, after)| before.0 == after.0)
        {
            description = follow_description(description, before.0, before.1, &after.1);
        }
    }
    Some(description)
}
