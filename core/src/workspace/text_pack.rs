//! A folder of levels in text, read as a pack.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use babalint_formats::baba::Key;
use babalint_formats::{FileKind, Format, Input};

use super::Workspace;
use crate::Document;
use crate::lints::pack::{Member, Neighbours};

/// Each level's summary with a digest of its files, since every map of a folder asks for them all.
#[derive(Default)]
pub(super) struct Summaries(Mutex<BTreeMap<PathBuf, Digested>>);

type Digested = (u64, Option<Arc<Member>>);

/// Whether a text may have an `icon` or `entrance` line. It spares other levels a look at their folder.
pub(super) fn may_have_icons(input: &Input) -> bool {
    let ends_in_key = |before_colon: &str| {
        let before = before_colon.trim_end_matches(|it: char| !it.is_alphabetic()).as_bytes();
        [Key::Icon, Key::Entrance].into_iter().any(|key| {
            let start = before.len().saturating_sub(key.name().len());
            before[start..].eq_ignore_ascii_case(key.name().as_bytes())
        })
    };
    input.format != Format::Game && input.text.split(':').any(ends_in_key)
}

pub(super) fn stem_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

impl Workspace {
    /// The files directly in a folder that hold levels, in the order of their names.
    pub(crate) fn level_files(&self, folder: &Path) -> impl Iterator<Item = Document> {
        let files = &self.configs.files;
        let mut paths: Vec<PathBuf> = files.list(folder).iter().map(|it| folder.join(it)).collect();
        paths.retain(|it| {
            let is_hidden =
                it.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
            FileKind::of(it).is_walked() && !is_hidden && files.is_file(it) && !self.excludes(it)
        });
        paths.sort();
        let documents = paths
            .into_iter()
            .map(|path| self.document_alone(Some(&path), self.input(&path, files.read(&path))));
        documents.filter(Document::is_level)
    }

    /// A level in text takes the place of a `.l` of the same name.
    pub(crate) fn neighbours(&self, folder: &Path) -> Neighbours {
        let settings = self.settings(&folder.join("level")).ok();
        let start = settings.and_then(|it| it.pack.start.clone());
        let mut neighbours = Neighbours { start, ..Neighbours::default() };
        for document in self.level_files(folder) {
            let (path, stem) = (document.path(), stem_of(document.path()));
            if FileKind::of(path) == FileKind::Game && neighbours.members.contains_key(&stem) {
                continue;
            }
            if let Some(member) = self.summary(&document) {
                let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
                neighbours.file_names.insert(stem.clone(), name);
                neighbours.members.insert(stem, member);
            }
        }
        neighbours
    }

    /// Nothing for a set of levels.
    fn summary(&self, document: &Document) -> Option<Arc<Member>> {
        let mut hasher = DefaultHasher::new();
        let pair = document.file.input.pair.as_ref();
        (document.text(), pair.map(|it| (&it.board, &it.description))).hash(&mut hasher);
        let digest = hasher.finish();
        let summaries = || self.summaries.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, member)) = summaries().get(document.path()).filter(|it| it.0 == digest) {
            return member.clone();
        }
        let mut member = None;
        Self::read_for_pack(document, &mut |analysis, is_whole| {
            member = Some(Arc::new(Member::of_text(analysis, is_whole)));
        });
        summaries().insert(document.path().to_owned(), (digest, member.clone()));
        member
    }
}
