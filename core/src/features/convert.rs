//! Writes a level in another format.

use std::collections::BTreeSet;
use std::path::Path;

use babalint_engine::Replay;
use babalint_formats::convert::{self, Options, Target};
use babalint_formats::{FileKind, Format, Input, game};
use babalint_model::words::Name;
use babalint_model::{Dialect, text};

use crate::document::File;
use crate::settings::Settings;
use crate::{CheckedLevel, ConfigError, Document, Error, Workspace};

/// How to write levels.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Conversion {
    /// The format.
    pub target: Target,
    /// Leave out the header lines that the format has no place for.
    pub drops_header: bool,
    pub(crate) settings: std::sync::Arc<Settings>,
}

/// A level of the game's editor.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameFiles {
    /// The `.l` file.
    pub board: Vec<u8>,
    /// The `.ld` file. It fits the old board too, so write it first.
    pub description: Vec<u8>,
    /// The `.babalint` file, if it changes.
    pub sidecar: Option<Vec<u8>>,
    /// What the author should know, though nothing is lost.
    pub notes: Vec<String>,
}

impl GameFiles {
    /// The three files; an empty sidecar is none.
    pub fn new(board: Vec<u8>, description: Vec<u8>, sidecar: Vec<u8>) -> Self {
        Self {
            board,
            description,
            sidecar: Some(sidecar).filter(|it| !it.is_empty()),
            notes: Vec::new(),
        }
    }

    pub(crate) fn input(&self) -> Input<'static> {
        let sidecar = self.sidecar.as_deref().unwrap_or_default();
        let sidecar = Input::from_bytes(sidecar, FileKind::Baba).into_owned();
        Input::from_game(&self.board, Ok(&self.description)).with_sidecar(sidecar)
    }
}

/// For an old `.ld` file: takes on a later change to the `.ld` alone, from `before` to `after`, that
/// was made beside the `.l` file `board`. Diffs of the boards then never show that change.
pub fn follow_description(old: Vec<u8>, board: Vec<u8>, before: Vec<u8>, after: &[u8]) -> Vec<u8> {
    let mut pair = game::Pair { board: Vec::new(), description: old };
    pair.follow(&game::Pair { board, description: before }, after);
    pair.description
}

impl Workspace {
    /// Prepares to write levels that will be read under the configuration of `destination`.
    pub fn conversion(
        &self,
        target: Target,
        destination: &Path,
    ) -> Result<Conversion, ConfigError> {
        Ok(Conversion { target, drops_header: false, settings: self.settings(destination)? })
    }
}

impl CheckedLevel {
    /// The level's text in another format. `name` is the id of a Keke level that has none.
    ///
    /// The error names what the format cannot hold.
    pub fn convert(&self, conversion: &Conversion, name: &str) -> Result<String, Error> {
        let Conversion { target, drops_header, ref settings } = *conversion;
        self.ensure_decoded()?;
        let options = Options { target, reading: &settings.reading, drops_header, name };
        convert::write(&self.analysis, &options).map_err(Error::new)
    }

    /// The level as the game's editor saves it. `onto` is the destination, opened whether or not it
    /// exists: all of it but the board, the title and the header lines that this level has is kept.
    ///
    /// The error names what the game cannot hold.
    pub fn to_game(&self, onto: &Document) -> Result<GameFiles, Error> {
        if let Some(cause) = onto.sidecar_fault() {
            return Err(Error::new(format!("what is in {}: {cause}", onto.text_name())));
        }
        let has_pair = |file: &&File| {
            let pair = file.input.pair.as_ref();
            pair.is_some_and(|it| it.is_utf16() || game::is_description(&it.text()))
        };
        let base = [&*onto.file, &*self.file].into_iter().find(has_pair).unwrap_or(&onto.file);
        if base.input.pair != self.file.input.pair {
            self.ensure_decoded()?;
        }
        let to = game::Destination {
            pair: Some(base).filter(has_pair).and_then(|it| it.input.pair.as_deref()),
            sidecar: if base.input.format == Format::Game { &base.input.text } else { "" },
            spelled_in_play: &self.spelled_by_solution(),
            reading: &onto.file.settings.reading,
        };
        let game::Written { pair, sidecar, notes } =
            game::write(&self.analysis, &to).map_err(Error::new)?;
        let sidecar = (sidecar != onto.text()).then(|| onto.encode(&sidecar));
        Ok(GameFiles { board: pair.board, description: pair.description, sidecar, notes })
    }

    /// The words that letters come to spell as the stored solution is played.
    fn spelled_by_solution(&self) -> Vec<Name> {
        let level = &self.analysis.level;
        let mut words = BTreeSet::new();
        if let Some(moves) = &level.header.solution
            && !level.letters().is_empty()
        {
            Replay::watch(&self.analysis, moves, 1, &mut |frame| {
                words.extend(frame.analysis.words_in_letters());
            });
        }
        words.into_iter().collect()
    }

    /// A `.ld` file may have bytes of some old encoding. They stay where they are, but cannot be
    /// written anywhere else.
    fn ensure_decoded(&self) -> Result<(), Error> {
        let Some(pair) = &self.file.input.pair else { return Ok(()) };
        let Some((_, cause)) = text::decode(&pair.description).fault else { return Ok(()) };
        let level = &self.analysis.level;
        let prose = level.header.title.iter().chain(&level.header.author).map(String::as_str);
        let names = level.objects().iter().map(|object| level.label(object.tile));
        if prose.chain(names).any(|it| it.contains(char::REPLACEMENT_CHARACTER)) {
            return Err(Error::new(format!("the text of its .ld file, where {cause}")));
        }
        Ok(())
    }

    /// What changes when it is converted, though no tile or header line does. No target stands for the
    /// game's editor, of which [`GameFiles::notes`] tells more.
    pub fn conversion_notes(&self, target: Option<Target>) -> Vec<String> {
        let mut notes = Vec::new();
        if let Some(dialect) = target.and_then(Target::dialect).filter(|it| *it != self.dialect()) {
            let format = if target == Some(Target::Keke) { "keke" } else { "auto" };
            notes.push(format!("`{format}` levels are read and played in the `{dialect}` dialect"));
        }
        if target.is_none() && self.dialect() == Dialect::Keke {
            notes.push("the game moves things otherwise than the Keke engine".into());
        }
        // A sidecar stays as it is.
        if self.source.has_comments && (target.is_some() || self.has_header()) {
            notes.push("comments are not carried over".into());
        }
        if target.is_some() && !self.source.unread_fields.is_empty() {
            let fields = self.source.unread_fields.iter();
            let fields = text::list(fields.map(|it| format!("`{}`", text::excerpt(it))), "and");
            notes.push(format!("the fields {fields} are not carried over"));
        }
        notes
    }

    /// The level for `git diff`: its header, its rules and its rows.
    pub fn for_diff(&self) -> Result<String, Error> {
        match self.misread().filter(|_| !self.has_board()) {
            Some(fault) => Err(Error::new(&fault.message)),
            None => convert::for_diff(&self.analysis).map_err(Error::new),
        }
    }
}
