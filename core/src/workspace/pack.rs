//! Reads a pack for its lints.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use babalint_formats::game;
use babalint_model::analysis::Analysis;
use babalint_model::text;

use super::Workspace;
use crate::lints::pack::{self, BoardSummary, Inspector, Member, Neighbours, Pack};
use crate::settings::{ConfiguredAllow, Settings};
use crate::{Document, Error, lints};

/// A folder with a file of this name is a pack.
pub const PACK_NAME: &str = "world_data.txt";

impl Workspace {
    /// The files of a pack that have findings about the pack as a whole. Each document has one level,
    /// with no board. Nothing for a folder that is no pack.
    pub fn check_pack(&self, folder: &Path) -> Vec<Document> {
        let Some(pack) = self.read_pack(folder) else { return Vec::new() };
        let mut inspector = Inspector::new(&pack);
        let mut documents = Vec::new();
        let findings = inspector.check_world();
        if !findings.is_empty() {
            let path = folder.join(PACK_NAME);
            let settings = self.settings_in_pack(&path, None);
            documents.push(self.annotated(&path, pack.world.clone(), settings, findings));
        }
        // Each `.ld` is read a second time, so that only those with findings are kept.
        for (stem, member) in &pack.members {
            let path = folder.join(format!("{stem}.ld"));
            let text = self.read_text(&path).unwrap_or_default();
            let findings = inspector.check_description(stem, &text);
            if !findings.is_empty() {
                let settings = self.settings_in_pack(&path, Some(&**member));
                documents.push(self.annotated(&path, text, settings, findings));
            }
        }
        let names: BTreeSet<String> = self.configs.files.list(folder).into_iter().collect();
        documents.extend(names.iter().filter_map(|name| self.check_sidecar(&folder.join(name))));
        documents
    }

    /// Nothing for a folder that is no pack of the game's editor.
    fn read_pack(&self, folder: &Path) -> Option<Pack> {
        let files = &self.configs.files;
        let world = self.read_text(&folder.join(PACK_NAME))?;
        let names: BTreeSet<String> = files.list(folder).into_iter().collect();
        let stems: BTreeSet<&str> = names
            .iter()
            .filter_map(|it| it.strip_suffix(".l").or(it.strip_suffix(".ld")))
            .collect();
        let mut members = BTreeMap::new();
        for stem in stems {
            let board = format!("{stem}.l");
            if let Some(member) = self.member(&folder.join(&board), names.contains(&board)) {
                members.insert(stem.to_owned(), member.into());
            }
        }
        let assets = ["Sprites", "Palettes"].into_iter().flat_map(|kind| {
            files.list(&folder.join(kind)).into_iter().map(move |name| format!("{kind}/{name}"))
        });
        Some(Pack { world, members, assets: assets.collect() })
    }

    /// A pack of the game's editor, or else the one that the folder's levels would be converted to.
    /// Also gives the name of each level's file.
    pub(crate) fn pack_to_play(
        &self,
        folder: &Path,
    ) -> Result<(Pack, BTreeMap<String, String>), Error> {
        self.check_config(&folder.join(PACK_NAME)).map_err(Error::new)?;
        if let Some(pack) = self.read_pack(folder) {
            let names =
                pack.members.keys().map(|stem| (stem.clone(), format!("{stem}.l"))).collect();
            return Ok((pack, names));
        }
        let Neighbours { mut members, start, file_names, .. } = self.neighbours(folder);
        if members.is_empty() {
            return Err(Error::new(format!("no level found in {}", folder.display())));
        }
        if !members.values().any(|it| it.board.as_ref().is_some_and(|board| board.is_map)) {
            let (stem, map) = super::to_pack::chain(members.keys())?;
            members.insert(stem, Member::of_text(&Analysis::new(map, Arc::default()), true).into());
        }
        Ok((Pack::of_text(members, start.as_deref()), file_names))
    }

    /// Gives the level of a file that has just one, and whether all of it was understood.
    pub(super) fn read_for_pack(document: &Document, each: &mut dyn FnMut(&Analysis, bool)) {
        document.read(&mut |loaded| {
            if loaded.source.id.is_none() {
                let convention = &document.file.settings.reading.convention;
                let analysis =
                    Analysis::new(loaded.level, loaded.convention.unwrap_or(convention.clone()));
                each(&analysis, loaded.faults.list.is_empty() && lints::is_understood(&analysis));
            }
        });
    }

    /// Nothing if neither this `.l` nor its `.ld` is a level's.
    fn member(&self, board: &Path, is_listed: bool) -> Option<Member> {
        let (mut pair, mut summary, mut allows) = (None, None, Vec::new());
        if is_listed {
            let document = self.open(board);
            pair = document.file.input.pair.clone();
            Self::read_for_pack(&document, &mut |analysis, is_whole| {
                summary = Some(BoardSummary::new(pair.as_deref(), analysis, is_whole));
                allows.clone_from(&analysis.level.header.allows);
            });
        }
        let description = match &pair {
            Some(pair) => text::decode(&pair.description).text.into_owned(),
            None => {
                self.read_text(&board.with_extension("ld")).filter(|it| game::is_description(it))?
            }
        };
        Some(Member::new(&description, summary, allows))
    }

    /// Nothing for a file that is not there, or cannot be read.
    fn read_text(&self, path: &Path) -> Option<String> {
        let files = &self.configs.files;
        if !files.is_file(path) {
            return None;
        }
        let bytes = files.read(path).ok()?;
        Some(text::decode(&bytes).text.into_owned())
    }

    /// Whether this is a `.babalint` file with no `.l` beside it.
    pub fn is_stray_sidecar(&self, path: &Path) -> bool {
        let files = &self.configs.files;
        path.extension().is_some_and(|it| it == game::SIDECAR)
            && files.is_file(path)
            && !["l", "L"].iter().any(|extension| files.is_file(&path.with_extension(extension)))
    }

    /// A [stray sidecar](Self::is_stray_sidecar) with its finding, in a pack or not. Nothing for any
    /// other file.
    pub fn check_sidecar(&self, path: &Path) -> Option<Document> {
        if !self.is_stray_sidecar(path) {
            return None;
        }
        let text = self.read_text(path).filter(|text| !text.trim().is_empty())?;
        // In a pack, a `.ld` that is left over has the finding for the missing board.
        let has_description =
            self.read_text(&path.with_extension("ld")).is_some_and(|it| game::is_description(&it));
        if has_description && self.configs.files.is_file(&path.with_file_name(PACK_NAME)) {
            return None;
        }
        let finding = pack::stray_sidecar(&Self::level_file(path).file_name()?.to_string_lossy());
        Some(self.annotated(path, text, self.settings_in_pack(path, None), vec![finding]))
    }

    /// What accepts a finding for a level also accepts it in that level's `.ld`.
    fn settings_in_pack(&self, path: &Path, member: Option<&Member>) -> Arc<Settings> {
        let of = |path: &Path| self.settings(path).unwrap_or_else(|_| self.configs.defaults());
        let mut settings = Settings::clone(&of(&Self::level_file(path)));
        settings.allows.extend(of(path).allows.iter().cloned());
        let in_sidecar = member.into_iter().flat_map(|it| &it.allows);
        settings.allows.extend(in_sidecar.map(|it| ConfiguredAllow {
            level: None,
            allow: it.clone(),
            usage: Arc::default(),
        }));
        settings.into()
    }
}
