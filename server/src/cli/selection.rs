//! Which levels a command works on.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use babalint_core::Dialect;
use babalint_core::check::Checked;
use babalint_core::formats::{Input, Loaded};
use babalint_core::text::list;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde_json::{Map, Value, json};

use super::{Verdict, output, report};
use crate::workspace::{self, Configs, LevelFile, Origin};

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
}

/// A level, with its file.
pub struct Picked {
    pub file: LevelFile,
    pub checked: Checked,
}

impl Picked {
    /// A JSON object's fields, after the `path` and `id` that say which level they are about.
    pub fn record(&self, mut fields: Value) -> String {
        let mut record = Map::from_iter([
            ("path".into(), json!(self.file.name())),
            ("id".into(), json!(self.checked.source.id)),
        ]);
        fields.as_object_mut().into_iter().for_each(|fields| record.append(fields));
        Value::from(record).to_string()
    }

    pub fn name(&self) -> String {
        self.file.name_of(self.checked.source.id.as_deref())
    }
}

impl Selection {
    /// The files that these paths name, or that lie under them; each once.
    pub fn files(&self, paths: &[PathBuf]) -> Result<Vec<LevelFile>> {
        let configs = Arc::new(Configs::new(self.dialect));
        let mut files = Vec::new();
        for path in paths {
            if path == Path::new("-") {
                files.push((path.clone(), Origin::StandardInput));
                continue;
            }
            let kind = path
                .symlink_metadata()
                .with_context(|| format!("cannot find {}", path.display()))?;
            if kind.is_dir() || path.is_dir() {
                // Read first, so that a bad configuration is told even where no level lies.
                configs.settings(&path.join(workspace::CONFIG_NAME))?;
                files.extend(workspace::walk(path, &configs));
            } else if self.force_exclude {
                let path = workspace::level_of(path);
                let is_excluded =
                    path.ancestors().any(|it| it.file_name().is_some() && configs.excludes(it));
                let is_wanted =
                    workspace::kind_of(&path).is_walked() && path.is_file() && !is_excluded;
                files.extend(is_wanted.then_some((path, Origin::Walked)));
            } else {
                files.push((workspace::level_of(path), Origin::Named));
            }
        }
        if paths.len() > 1 {
            let mut seen = FxHashSet::default();
            files
                .retain(|(path, _)| seen.insert(std::path::absolute(path).unwrap_or(path.clone())));
        }
        let with_settings = |(path, origin): (PathBuf, Origin)| {
            Ok(LevelFile { settings: configs.settings(&path)?, path, origin })
        };
        files.into_iter().map(with_settings).collect()
    }

    /// Reads the levels of one file that `--level` leaves in.
    pub fn read(&self, file: &LevelFile, input: &Input, mut each: impl FnMut(Loaded)) {
        input.read(&file.settings, &mut |loaded| {
            // A file that cannot be read might have held the level.
            let is_lost = loaded.source.id.is_none() && !loaded.level.has_board();
            if self.level.is_none() || self.level == loaded.level.header.id || is_lost {
                each(loaded);
            }
        });
    }

    pub fn check(&self, file: &LevelFile, input: &Input, mut each: impl FnMut(Checked)) {
        self.read(file, input, |loaded| each(Checked::new(loaded, &input.text, &file.settings)));
    }

    /// Works on the files in parallel, and gives the results in their order.
    pub fn each_file<T: Send>(
        files: &[LevelFile],
        work: impl Fn(&LevelFile, Input) -> T + Sync,
    ) -> Vec<T> {
        let work = |buffer: &mut Vec<u8>, file: &LevelFile| Some(work(file, file.open(buffer)?));
        match files {
            [only] => work(&mut Vec::new(), only).into_iter().collect(),
            _ => files.par_iter().map_init(Vec::new, work).flatten_iter().collect(),
        }
    }

    /// A hook names whatever files have changed, so there it is fine if none is a level.
    pub fn ensure_found(&self, levels: usize, paths: &[PathBuf]) -> Result<()> {
        let places = list(paths.iter().take(5).map(|path| path.display()), "or");
        match &self.level {
            _ if levels > 0 || self.force_exclude => Ok(()),
            Some(id) => bail!("no level has the id `{id}` in {places}"),
            None => bail!("no level found in {places}"),
        }
    }

    /// Works on each level that has a board. What was misread is told on standard error, since a
    /// result is then not about the level that the author meant.
    pub fn each_level<T: Send>(
        &self,
        paths: &[PathBuf],
        work: impl Fn(Picked) -> T + Sync,
    ) -> Result<(Vec<T>, Verdict)> {
        let files = Self::each_file(&self.files(paths)?, |file, input| {
            let (mut results, mut faults) =
                (Vec::new(), report::Collector::new(file, &input, false));
            self.check(file, &input, |checked| {
                faults.add(&checked, checked.misread.iter());
                if checked.analysis.level.has_board() && checked.analysis.past_limit.is_none() {
                    results.push(work(Picked { file: file.clone(), checked }));
                }
            });
            (results, faults.finish())
        });
        let (results, faults): (Vec<_>, Vec<_>) = files.into_iter().unzip();
        let faults = report::Report::merge(faults);
        self.ensure_found(faults.attempts, paths)?;
        output::note(&report::concise::lines(&faults));
        Ok((
            results.into_iter().flatten().collect(),
            Verdict::failing_if(!faults.diagnostics.is_empty()),
        ))
    }

    /// The one level that a path names; nothing if it cannot be read, which has then been told.
    pub fn one_level(&self, path: &Path) -> Result<(Option<Picked>, Verdict)> {
        let (mut levels, verdict) = self.each_level(&[path.to_owned()], |picked| picked)?;
        if levels.len() > 1 {
            let ids = levels.iter().filter_map(|it| it.checked.source.id.as_deref()).take(8);
            let advice = match list(ids, "or") {
                ids if ids.is_empty() => "name one file".to_owned(),
                ids => format!("choose one with --level, such as {ids}"),
            };
            bail!("{} holds {} levels; {advice}", path.display(), levels.len());
        }
        Ok((levels.pop(), verdict))
    }
}
