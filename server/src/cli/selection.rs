//! Which files and levels a command works on.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use babalint_core::text::list;
use babalint_core::{CONFIG_NAME, Dialect, Document, FileKind, PACK_NAME, Workspace, limits};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::disk::{self, Disk, LevelFile, Origin};

#[derive(clap::Args)]
#[command(next_help_heading = "Options of every command")]
pub struct Selection {
    /// Read the levels as course, game or keke, whatever their headers and babalint.toml say
    #[arg(long, global = true)]
    pub dialect: Option<Dialect>,
    /// In a file of many levels, only the one with this id
    #[arg(long, global = true, value_name = "ID")]
    pub level: Option<String>,
    /// Pass over named files that are excluded or are no levels, as a folder walk does
    #[arg(long, global = true)]
    pub force_exclude: bool,
    #[arg(skip)]
    pub game: Option<PathBuf>,
}

/// The files of one run of a command.
pub struct Selected<'a> {
    pub files: Vec<LevelFile>,
    pub workspace: Arc<Workspace>,
    selection: &'a Selection,
    paths: &'a [PathBuf],
}

impl Selection {
    /// The files that these paths name, or that lie under them; each once.
    pub fn of<'a>(&'a self, paths: &'a [PathBuf]) -> Result<Selected<'a>> {
        self.capped(paths, limits::FINDINGS)
    }

    /// The same, with so many findings of each lint in each level; all of them for 0.
    pub fn capped<'a>(&'a self, paths: &'a [PathBuf], most: usize) -> Result<Selected<'a>> {
        let workspace = Workspace::new(Disk, self.dialect).with_most_findings(if most == 0 {
            usize::MAX
        } else {
            most
        });
        let workspace = Arc::new(match &self.game {
            Some(folder) => workspace.with_game(folder)?,
            None => workspace,
        });
        let mut files = Vec::new();
        for path in paths {
            files.extend(self.files_at(path, &workspace)?);
        }
        if paths.len() > 1 {
            let mut seen = FxHashSet::default();
            files
                .retain(|it| seen.insert(std::path::absolute(&it.path).unwrap_or(it.path.clone())));
        }
        files.iter().try_for_each(|file| workspace.check_config(&file.path))?;
        Ok(Selected { files, workspace, selection: self, paths })
    }

    fn files_at(&self, path: &Path, workspace: &Arc<Workspace>) -> Result<Vec<LevelFile>> {
        if path == Path::new("-") {
            return Ok(vec![LevelFile { path: path.into(), origin: Origin::StandardInput }]);
        }
        path.symlink_metadata().with_context(|| format!("cannot find {}", path.display()))?;
        if path.is_dir() {
            // Read first, so that a bad configuration is told even where no level lies.
            workspace.check_config(&path.join(CONFIG_NAME))?;
            return Ok(disk::walk(path, workspace));
        }
        let is_stray = workspace.is_stray_sidecar(path);
        let is_companion = Workspace::level_file(path) != path;
        let path = Workspace::level_file(path);
        if path.ends_with(PACK_NAME) {
            return Ok(vec![LevelFile { path, origin: Origin::Walked }]);
        }
        if !self.force_exclude {
            let origin = if is_stray { Origin::Missing } else { Origin::Named };
            return Ok(vec![LevelFile { path, origin }]);
        }
        let is_excluded =
            path.ancestors().any(|it| it.file_name().is_some() && workspace.excludes(it));
        if is_excluded {
            Ok(Vec::new())
        } else if FileKind::of(&path).is_walked() && path.is_file() {
            Ok(vec![LevelFile { path, origin: Origin::Walked }])
        } else if is_companion {
            Ok(vec![LevelFile { path, origin: Origin::Missing }])
        } else {
            Ok(Vec::new())
        }
    }
}

impl Selected<'_> {
    /// The levels of a file that `--level` leaves in. Nothing for a walked file that is no level.
    pub fn open(&self, file: &LevelFile) -> Option<Document> {
        Some(file.open(&self.workspace)?.only(self.selection.level.as_deref()))
    }

    /// Works on the files in parallel, and gives the results in their order.
    pub fn each_file<T: Send>(&self, work: impl Fn(&LevelFile, Document) -> T + Sync) -> Vec<T> {
        let work = |file: &LevelFile| Some(work(file, self.open(file)?));
        match &self.files[..] {
            [only] => work(only).into_iter().collect(),
            files => files.par_iter().filter_map(work).collect(),
        }
    }

    /// The files with findings about a pack, and the stray sidecars. A change to one file of a pack
    /// can break another, so a pack counts whole if any of its files is named. A folder walk that
    /// leaves out `world_data.txt` gets only what stands in the levels that it met.
    pub fn pack_files(&self) -> Vec<Document> {
        if self.selection.level.is_some() {
            return Vec::new();
        }
        let named: BTreeSet<PathBuf> =
            self.paths.iter().map(|it| Workspace::level_file(it)).collect();
        let mut levels = BTreeSet::new();
        // Each folder, and whether it counts whole.
        let mut folders = BTreeMap::<&Path, bool>::new();
        for LevelFile { path, .. } in &self.files {
            let is_world = path.ends_with(PACK_NAME);
            if let Some(folder) = path.parent()
                && (is_world || FileKind::of(path) == FileKind::Game)
            {
                levels.insert(path.as_path());
                *folders.entry(folder).or_default() |= is_world || named.contains(path);
            }
        }
        let mut documents = Vec::new();
        for (folder, is_whole) in folders {
            for document in self.workspace.check_pack(folder) {
                let level = Workspace::level_file(document.path());
                if levels.contains(&*level) || is_whole && !self.workspace.excludes(&level) {
                    documents.push(document);
                }
            }
        }
        for file in self.files.iter().filter(|it| it.origin == Origin::Missing) {
            if !file.path.with_file_name(PACK_NAME).is_file() {
                documents.extend(self.workspace.check_sidecar(&Workspace::text_file(&file.path)));
            }
        }
        documents
    }

    /// The configurations with `[[allow]]` tables that nothing opened so far has needed.
    pub fn unused_allows(&self) -> Vec<Document> {
        let folders: Vec<&Path> =
            self.paths.iter().filter(|it| it.is_dir()).map(|it| &**it).collect();
        if self.selection.level.is_some() {
            Vec::new()
        } else {
            self.workspace.unused_allows(&folders)
        }
    }

    /// The named folder that a file lies under, or else its own.
    pub fn root_of<'p>(&'p self, file: &'p Path) -> &'p Path {
        let folders = self
            .paths
            .iter()
            .filter(|it| it.is_dir())
            .map(|it| if it == Path::new(".") { Path::new("") } else { it });
        let mut above = folders.filter(|it| {
            file.starts_with(it)
                && file.is_absolute() == it.is_absolute()
                && file.starts_with("..") == it.starts_with("..")
        });
        above.next().or(file.parent()).unwrap_or(file)
    }

    pub fn has_standard_input(&self) -> bool {
        self.files.iter().any(|file| file.origin == Origin::StandardInput)
    }

    /// A hook names whatever files have changed, so there it is fine if none is a level.
    pub fn ensure_found(&self, levels: usize) -> Result<()> {
        let places = list(self.paths.iter().take(5).map(|path| path.display()), "or");
        match &self.selection.level {
            _ if self.paths.iter().any(|it| it.ends_with(PACK_NAME)) => Ok(()),
            _ if levels > 0 || self.selection.force_exclude => Ok(()),
            Some(id) => bail!("no level has the id `{id}` in {places}"),
            None => bail!("no level found in {places}"),
        }
    }
}
