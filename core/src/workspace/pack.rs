//! Reads a pack for its lints.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use babalint_formats::game;
use babalint_model::text;

use super::Workspace;
use crate::lints::pack::{self, Member, Pack};
use crate::settings::{ConfiguredAllow, Settings};
use crate::{Document, Finding};

/// A folder with a file of this name is a pack.
pub const PACK_NAME: &str = "world_data.txt";

impl Workspace {
    /// The files of a pack that have findings about the pack as a whole. Each document has one level,
    /// with no board. Nothing for a folder that is no pack.
    pub fn check_pack(&self, folder: &Path) -> Vec<Document> {
        let files = &self.configs.files;
        let read = |name: &str| {
            Some(folder.join(name))
                .filter(|it| files.is_file(it))
                .and_then(|it| files.read(&it).ok())
        };
        let Some(world) = read(PACK_NAME) else { return Vec::new() };
        let names: BTreeSet<String> = files.list(folder).into_iter().collect();
        let stems: BTreeSet<&str> = names
            .iter()
            .filter_map(|it| it.strip_suffix(".l").or(it.strip_suffix(".ld")))
            .collect();
        let members = stems.into_iter().map(|stem| {
            let document = names
                .contains(&format!("{stem}.l"))
                .then(|| self.open(&folder.join(format!("{stem}.l"))));
            let pair = document.as_ref().and_then(|it| it.file.input.pair.clone());
            let description = pair
                .as_ref()
                .map(|it| it.description.clone())
                .or_else(|| read(&format!("{stem}.ld")));
            let mut level = None;
            document.iter().for_each(|it| it.read(&mut |loaded| level = Some(loaded.level)));
            let description = text::decode(&description.unwrap_or_default()).text.into_owned();
            (stem.to_owned(), Member { description, pair, level })
        });
        let members = members
            .filter(|(_, it)| it.pair.is_some() || game::is_description(&it.description))
            .collect();
        let assets = ["Sprites", "Palettes"].into_iter().flat_map(|kind| {
            files.list(&folder.join(kind)).into_iter().map(move |name| format!("{kind}/{name}"))
        });
        let pack = Pack {
            world: text::decode(&world).text.into_owned(),
            members,
            assets: assets.collect(),
        };

        let mut by_file = BTreeMap::<Option<&str>, Vec<Finding>>::new();
        pack::check(&pack)
            .into_iter()
            .for_each(|(stem, finding)| by_file.entry(stem).or_default().push(finding));
        let documents = by_file.into_iter().map(|(stem, findings)| {
            let member = stem.map(|stem| &pack.members[stem]);
            let path = folder.join(stem.map_or(PACK_NAME.into(), |stem| format!("{stem}.ld")));
            let text = member.map_or(&pack.world, |it| &it.description).clone();
            self.annotated(&path, text, self.settings_in_pack(&path, member), findings)
        });
        let sidecars = names.iter().filter_map(|name| self.check_sidecar(&folder.join(name)));
        documents.chain(sidecars).collect()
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
        let read = |path: &Path| {
            let files = &self.configs.files;
            let bytes = files.is_file(path).then(|| files.read(path))?.ok()?;
            Some(text::decode(&bytes).text.into_owned())
        };
        let text = read(path).filter(|text| !text.trim().is_empty())?;
        // In a pack, a `.ld` that is left over has the finding for the missing board.
        let has_description =
            read(&path.with_extension("ld")).is_some_and(|it| game::is_description(&it));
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
        let in_sidecar =
            member.and_then(|it| it.level.as_ref()).into_iter().flat_map(|it| &it.header.allows);
        settings.allows.extend(in_sidecar.map(|it| ConfiguredAllow {
            level: None,
            allow: it.clone(),
            usage: Arc::default(),
        }));
        settings.into()
    }
}
