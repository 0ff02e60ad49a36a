//! Makes a pack for the game of a folder of levels.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use babalint_formats::game::{self, Ini, world::World};
use babalint_model::Dialect;
use babalint_model::analysis::Analysis;
use babalint_model::cell::Cell;
use babalint_model::level::Level;
use babalint_model::map::{self, Icon, IconState, Landmark, LandmarkKind};
use babalint_model::text::list;
use babalint_model::words::Lexicon;

use super::text_pack::stem_of;
use super::{PACK_NAME, Workspace};
use crate::lints::pack::Pack;
use crate::{CheckedLevel, Error, GameFiles};

/// What a pack's folder should hold.
#[derive(Debug)]
#[non_exhaustive]
pub struct PackFiles {
    /// Its `world_data.txt`.
    pub world: Vec<u8>,
    /// Each level, by the path of its `.l`.
    pub levels: Vec<(PathBuf, GameFiles)>,
    /// What the author should know, though nothing is lost.
    pub notes: BTreeSet<String>,
}

/// The parts of a name, such that `2-moat` sorts before `10-keep`.
fn natural_key(name: &str) -> Vec<(usize, String)> {
    let characters: Vec<char> = name.to_lowercase().chars().collect();
    let parts = characters.chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit());
    let key = |part: &[char]| {
        let text = String::from_iter(part);
        let digits = text.trim_start_matches('0');
        if part[0].is_ascii_digit() {
            (digits.len(), digits.to_owned())
        } else {
            (usize::MAX, text)
        }
    };
    parts.map(key).collect()
}

/// A map that leads through some levels in the order of their names, and a stem that is free for it.
pub(super) fn chain<'a>(stems: impl Iterator<Item = &'a String>) -> Result<(String, Level), Error> {
    const PER_ROW: usize = 15;
    let mut stems: Vec<&String> = stems.collect();
    stems.sort_by_cached_key(|it| natural_key(it));
    // It runs back and forth, with a path between each icon and the next.
    let cell = |index: usize| {
        let (row, place) = (index / PER_ROW, index % PER_ROW);
        let column = if row % 2 == 0 { place } else { PER_ROW - 1 - place };
        Cell::new(1 + 2 * column, 1 + 2 * row)
    };
    let mut level = Level::new(Lexicon::new(Dialect::Game));
    for (index, stem) in stems.iter().enumerate() {
        let state = if index == 0 { IconState::Open } else { IconState::Shown };
        let icon = Icon { state: Some(state), ..Icon::to(*stem) };
        level.landmarks.push(Landmark::new(cell(index), LandmarkKind::Icon(icon)));
        if let Some(between) =
            index.checked_sub(1).and_then(|it| map::straight_line(cell(it), cell(index)).nth(1))
        {
            level
                .landmarks
                .push(Landmark::new(between, LandmarkKind::Path(map::Path::new(false, None))));
        }
    }
    let (width, height) = (1 + 2 * stems.len().min(PER_ROW), 1 + 2 * stems.len().div_ceil(PER_ROW));
    level
        .set_board(width, height, Vec::new())
        .map_err(|limit| Error::new(format!("a map of so many levels cannot be made: {limit}")))?;
    (level.header.is_map, level.header.wins_to_clear) = (true, Some(stems.len()));
    let mut stem = "map".to_owned();
    while stems.iter().any(|it| it.eq_ignore_ascii_case(&stem)) {
        stem.push('_');
    }
    Ok((stem, level))
}

fn destinations(level: &Level) -> BTreeSet<&str> {
    level.landmarks.iter().filter_map(|it| Some(it.icon()?.level.as_str())).collect()
}

impl Workspace {
    /// The pack that the levels directly in `folder` make, written onto whatever is in `out`.
    ///
    /// The error has a line for each level that the game cannot hold.
    pub fn to_pack(&self, folder: &Path, out: &Path) -> Result<PackFiles, Error> {
        let mut sources = self.sources(folder)?;
        let settings = self.settings(&folder.join("level")).map_err(Error::new)?;
        let files = &self.configs.files;
        let old_world =
            [out, folder].map(|it| it.join(PACK_NAME)).into_iter().find(|it| files.is_file(it));
        let old_world = old_world.map(|path| {
            files
                .read(&path)
                .map_err(|cause| Error::new(format!("cannot read {}: {cause}", path.display())))
        });
        let old_world = old_world.transpose()?;
        let old_text = old_world
            .as_deref()
            .map(|it| babalint_model::text::decode(it).text)
            .unwrap_or_default();
        let old = Ini::read(&old_text);
        let folder_name = files.resolve(folder);
        let folder_name = folder_name.file_name().unwrap_or_default().to_string_lossy();
        let name = settings.pack.name.as_deref().or(old.general("name")).unwrap_or(&folder_name);

        let mut start = settings.pack.start.clone();
        if !sources.values().any(CheckedLevel::is_map) {
            let (stem, map) = self.chain_onto(&sources, name, out)?;
            start.get_or_insert(stem.clone());
            sources.insert(stem, map);
        }
        let start = start
            .or_else(|| {
                old.general("start").filter(|it| sources.contains_key(*it)).map(String::from)
            })
            .or_else(|| Pack::of_text(self.neighbours(folder).members, None).start())
            .unwrap_or_default();
        if !sources.contains_key(&start) {
            return Err(Error::new(format!(
                "`start` in babalint.toml is `{start}`, which is no level of {}",
                folder.display()
            )));
        }

        let stems = sources.keys().map(String::as_str).collect();
        let world = World { name, author: settings.pack.author.as_deref(), start: &start, stems };
        let world = game::world::write(&world, old_world.as_deref())
            .map_err(|lost| Error::new(format!("the game cannot hold {lost}")))?;
        let mut pack = PackFiles { world, levels: Vec::new(), notes: BTreeSet::new() };
        self.add_levels(&mut pack, &sources, out)?;
        let stale =
            files.list(out).into_iter().filter_map(|it| it.strip_suffix(".l").map(String::from));
        let stale =
            list(stale.filter(|it| !sources.contains_key(it)).collect::<BTreeSet<_>>(), "and");
        if !stale.is_empty() {
            pack.notes.insert(format!(
                "the pack also has {stale}, which the folder lacks; nothing is deleted"
            ));
        }
        Ok(pack)
    }

    /// By their stems.
    fn sources(&self, folder: &Path) -> Result<BTreeMap<String, CheckedLevel>, Error> {
        let (mut sources, mut names, mut refusals) = (BTreeMap::new(), BTreeMap::new(), Vec::new());
        for document in self.level_files(folder) {
            let stem = stem_of(document.path());
            let mut levels = Vec::new();
            document.each_level(|level| levels.push(level));
            let name = document.name().into_owned();
            if let Some(other) = names.insert(stem.to_lowercase(), name.clone()) {
                refusals.push(format!("{other} and {name} would be one level of the pack"));
            } else if levels.len() > 1 {
                refusals.push(format!("{name} holds many levels; convert it `--to baba` first"));
            } else if let Some(fault) = levels.iter().find_map(CheckedLevel::misread) {
                refusals.push(format!("{name} could not be read whole: {}", fault.message));
            }
            sources.extend(levels.pop().map(|level| (stem, level)));
        }
        if sources.is_empty() {
            refusals.push(format!("no level found in {}", folder.display()));
        }
        if refusals.is_empty() { Ok(sources) } else { Err(Error::new(refusals.join("\n"))) }
    }

    /// The map that is there stays while it has the same levels, since its author may have redrawn it.
    fn chain_onto(
        &self,
        sources: &BTreeMap<String, CheckedLevel>,
        title: &str,
        out: &Path,
    ) -> Result<(String, CheckedLevel), Error> {
        let (stem, mut map) = chain(sources.keys())?;
        map.header.title = Some(title.to_owned());
        let mut old = None;
        self.open(&out.join(format!("{stem}.l"))).each_level(|level| old = Some(level));
        let old = old.filter(|it| destinations(&it.analysis.level) == destinations(&map));
        Ok((stem, old.unwrap_or_else(|| CheckedLevel::of_level(map))))
    }

    fn add_levels(
        &self,
        pack: &mut PackFiles,
        sources: &BTreeMap<String, CheckedLevel>,
        out: &Path,
    ) -> Result<(), Error> {
        let mut refusals = Vec::new();
        for (stem, source) in sources {
            let path = out.join(format!("{stem}.l"));
            let onto = self.open(&path);
            let mut level = source.analysis.level.clone();
            if onto.description().is_none() {
                level.header.title.get_or_insert(stem.clone());
            }
            for landmark in &mut level.landmarks {
                if let LandmarkKind::Icon(icon) = &mut landmark.kind
                    && let Some(title) = sources.get(&icon.level).and_then(CheckedLevel::title)
                {
                    icon.title = Some(title.to_owned());
                }
            }
            let titled =
                source.with_board(Analysis::new(level, source.analysis.convention.clone()));
            match titled.to_game(&onto) {
                Ok(files) => {
                    pack.notes.extend(files.notes.iter().map(|note| format!("{stem}: {note}")));
                    pack.levels.push((path, files));
                }
                Err(lost) => {
                    refusals.push(format!("{}: the game cannot hold {lost}", source.name()))
                }
            }
            if source.dialect() == Dialect::Keke {
                pack.notes.insert("the game moves things otherwise than the Keke engine".into());
            }
        }
        if refusals.is_empty() { Ok(()) } else { Err(Error::new(refusals.join("\n"))) }
    }
}
