//! The board's requests. Core answers them; this adds the documents, the positions and the disk.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use babalint_core::protocol::{Answer, Request, Save, Target};
use babalint_core::{FileKind, GameFiles};
use serde::Deserialize;
use serde_json::{Map, Value};
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::Url;

use super::document::View;
use super::features::notification::{inert, refusal};
use super::session::Session;
use super::worker::off_loop;
use crate::disk;

/// The level that a request is about, and what else the request takes.
#[derive(Deserialize)]
pub struct Params<T> {
    #[serde(flatten)]
    target: Target,
    #[serde(flatten)]
    rest: T,
}

/// For each level of the game's editor that a client has changed, a digest of its files on disk
/// at that time. A save that names no `base` is checked against this.
#[derive(Default)]
pub struct Seen {
    hasher: RandomState,
    digests: HashMap<PathBuf, u64>,
}

impl Seen {
    fn digest(&self, files: &GameFiles) -> u64 {
        self.hasher.hash_one((&files.board, &files.description, &files.sidecar))
    }

    fn remember(&mut self, level: &Path, files: &GameFiles) {
        self.digests.insert(level.to_owned(), self.digest(files));
    }

    fn is_current(&self, level: &Path, on_disk: &GameFiles) -> bool {
        self.digests.get(level) == Some(&self.digest(on_disk))
    }
}

fn invalid(cause: impl ToString) -> Error {
    Error::invalid_params(inert(&cause.to_string()))
}

fn uri_of(target: &Target) -> Result<Url> {
    target.text_document.uri.parse().map_err(|cause| invalid(format!("`uri` is no URI: {cause}")))
}

fn game_path(uri: &Url) -> Option<PathBuf> {
    uri.to_file_path().ok().filter(|path| FileKind::of(path) == FileKind::Game)
}

/// Answers `babalint/NAME`; with null if there is no such level.
pub async fn answer(
    session: Arc<Session>,
    name: &'static str,
    Params { target, rest: mut fields }: Params<Map<String, Value>>,
) -> Result<Option<Answer>> {
    fields.insert("ask".into(), name.into());
    let request: Request = serde_json::from_value(fields.into()).map_err(invalid)?;
    let uri = uri_of(&target)?;
    if let (Request::Change(_), Some(path)) = (&request, game_path(&uri)) {
        let held = target.files.as_ref().map(|it| it.files()).transpose().map_err(refusal)?;
        note_what_is_changed(&session, path, held).await?;
    }
    if let Request::Preview(_) = request {
        session.drawn.forget();
    }
    let follows_drawing = matches!(request, Request::Tile(_) | Request::FixedRules(_));
    let work = move |view: &View| {
        view.levels().get(target.level)?;
        view.document.answer(target.level, request, &view.buffer).map_err(refusal).transpose()
    };
    if follows_drawing && let (Some(path), Some(files)) = (game_path(&uri), &target.files) {
        let files = files.files().map_err(refusal)?;
        return session.ask_of_drawn(path, files, work).await?.transpose();
    }
    session.ask_with(&uri, target.files, work).await?.transpose()
}

/// A client that goes on changing files of its own has not seen what was saved since it began.
async fn note_what_is_changed(
    session: &Session,
    level: PathBuf,
    held: Option<GameFiles>,
) -> Result<()> {
    let path = level.clone();
    let Ok(on_disk) = off_loop(move || disk::read_pair(&path)).await? else { return Ok(()) };
    let seen = &mut session.state().seen;
    if held.is_none_or(|held| held == on_disk) || !seen.digests.contains_key(&level) {
        seen.remember(&level, &on_disk);
    }
    Ok(())
}

/// From now on, the level's findings are those of these files. With none, they are those on disk again.
pub async fn hold_unsaved(session: &Session, target: Target) -> Result<()> {
    let path =
        game_path(&uri_of(&target)?).ok_or_else(|| invalid("give a name that ends in .l"))?;
    let files = target.files.map(|it| it.files()).transpose().map_err(refusal)?;
    session.set_unsaved(path, files).await;
    Ok(())
}

/// Writes a level of the game's editor, unless that would replace what the client has not seen.
pub async fn save(session: Arc<Session>, Params { target, rest }: Params<Save>) -> Result<bool> {
    let (Some(path), Some(files)) = (game_path(&uri_of(&target)?), target.files) else {
        return Err(invalid("give the `files` of a level, and a name that ends in .l"));
    };
    let files = files.files().map_err(refusal)?;
    let base = rest.base.map(|it| it.files()).transpose().map_err(refusal)?;
    let write = move || -> anyhow::Result<bool> {
        let name = path.display();
        let workspace = session.state().setting.workspace.clone();
        // A slip in the sidecar is the author's to save, so only the board is judged.
        let pair = GameFiles::new(files.board.clone(), files.description.clone(), Vec::new());
        let document = workspace.open_game(&path, &pair);
        if let Some(level) = document.levels().iter().find(|level| !level.has_board()) {
            let cause = level.misread().map_or("it has no board", |fault| &fault.message);
            anyhow::bail!("{name} is not written, since `files` is no level: {cause}");
        }
        let on_disk = disk::read_pair(&path)?;
        let is_new = on_disk == GameFiles::new(Vec::new(), Vec::new(), Vec::new());
        let is_seen = match base {
            Some(base) => base == on_disk,
            None => is_new || session.state().seen.is_current(&path, &on_disk),
        };
        anyhow::ensure!(
            is_seen || on_disk == files,
            "{name} has been saved since it was read, and is left as it is"
        );
        let mut written = files.clone();
        if on_disk.sidecar.is_some() {
            written.sidecar.get_or_insert_default();
        }
        disk::replace_pair(&path, &on_disk, &written)?;
        session.state().seen.remember(&path, &files);
        Ok(true)
    };
    off_loop(write).await?.map_err(|cause| invalid(format!("{cause:#}")))
}
