//! One level of a document, with everything known about it.

use std::sync::Arc;

use babalint_engine::Reachability;
use babalint_formats::edit::Editor;
use babalint_formats::{FileKind, Loaded, SourceMap, Style};
use babalint_model::Dialect;
use babalint_model::analysis::Analysis;
use babalint_model::cell::Cell;
use babalint_model::grid::Address;
use babalint_model::level::Level;
use babalint_model::text::Edit;
use babalint_solver::{Search, Verdict};

use crate::document::File;
use crate::finding::{Finding, Findings};
use crate::lints::{self, Context, StoredSolution};
use crate::{Document, Moves};

/// A level that has been read and linted. Every question about a level is a method of this.
pub struct CheckedLevel {
    pub(crate) file: Arc<File>,
    pub(crate) analysis: Analysis,
    pub(crate) source: SourceMap,
    /// What the reader could not make sense of, whatever the configuration says of it.
    pub(crate) faults: Findings,
    pub(crate) findings: Findings,
    pub(crate) misread: Option<Finding>,
    pub(crate) stored: StoredSolution,
    /// That of the search which has been added, if one has.
    pub(crate) verdict: Option<Verdict>,
}

impl CheckedLevel {
    pub(crate) fn new(file: Arc<File>, mut loaded: Loaded) -> Self {
        let mut faults = lints::faults::take(&mut loaded, &file.input.text, &file.settings);
        file.findings.iter().for_each(|it| faults.push(it.clone()));
        let convention =
            loaded.convention.unwrap_or_else(|| file.settings.reading.convention.clone());
        let analysis = Analysis::new(loaded.level, convention);
        let too_complex = |limit| lints::too_complex::finding(limit, Default::default());
        let misread = faults.list.first().cloned().or_else(|| analysis.past_limit.map(too_complex));
        let (source, findings) = (loaded.source, Findings::default());
        let stored = StoredSolution::default();
        let mut level =
            Self { file, analysis, source, faults, findings, misread, stored, verdict: None };
        level.lint(None);
        level
    }

    /// A level that stands in no file.
    pub(crate) fn of_level(level: Level) -> Self {
        Self::new(Document::from_text("", FileKind::Baba).file, Loaded::of_level(level))
    }

    /// This level's board after some moves. It is not linted, and has no place in the text.
    pub(crate) fn with_board(&self, analysis: Analysis) -> Self {
        Self {
            file: self.file.clone(),
            analysis,
            source: SourceMap::new(Style::Fixed),
            faults: Findings::default(),
            findings: Findings::default(),
            misread: None,
            stored: StoredSolution::default(),
            verdict: None,
        }
    }

    pub(crate) fn lint(&mut self, search: Option<&Search>) {
        let mut cx = Context::new(self);
        cx.search = search;
        self.findings = lints::run(cx, &self.faults);
    }

    /// What can never happen, worked out the first time that something asks. Nothing if nothing is
    /// known, or the level was misread.
    pub(crate) fn reachability(&self) -> Option<&Reachability> {
        if !self.is_playable() {
            return None;
        }
        babalint_engine::reachability(&self.analysis)
    }

    pub(crate) fn text(&self) -> &str {
        &self.file.input.text
    }

    pub(crate) fn editor(&self) -> Editor<'_> {
        Editor { text: self.text(), level: &self.analysis.level, source: &self.source }
    }

    /// This level after some edits of its file.
    pub(crate) fn edited(&self, edits: &[Edit]) -> Option<Self> {
        let mut found = None;
        let document = Document::new(File::clone(&self.file)).edited(edits);
        document.read(&mut |loaded| {
            if found.is_none()
                && loaded.source.id == self.source.id
                && loaded.source.start >= self.source.start
            {
                found = Some(Self::new(document.file.clone(), loaded));
            }
        });
        found
    }

    /// The same change, with the file's columns aligned again if they were.
    pub(crate) fn aligned(&self, edits: Vec<Edit>) -> Vec<Edit> {
        self.file.aligned(edits)
    }

    /// In the order of the file.
    pub fn findings(&self) -> &[Finding] {
        &self.findings.list
    }

    /// How many findings were past the cap for one lint.
    pub fn omitted(&self) -> usize {
        self.findings.omitted
    }

    /// The first error of reading, whatever the configuration says of it. The level is then not
    /// what the author meant, so no result should be given as if it were.
    pub fn misread(&self) -> Option<&Finding> {
        self.misread.as_ref()
    }

    /// The finding that says that its rows could be meant in another way, unless that is allowed.
    pub fn ambiguity(&self) -> Option<&Finding> {
        self.findings().iter().find(|it| it.lint == lints::ambiguous_layout::LINT.name)
    }

    /// False when the file gave no rows, or could not be read.
    pub fn has_board(&self) -> bool {
        self.analysis.level.has_board()
    }

    /// Whether it has a board, and that board's rules are within the limits.
    pub fn has_rules(&self) -> bool {
        self.has_board() && self.analysis.past_limit.is_none()
    }

    /// The path of its file.
    pub fn path(&self) -> &std::path::Path {
        &self.file.path
    }

    /// That path as reports show it, with forward slashes on every system.
    pub fn file_name(&self) -> std::borrow::Cow<'_, str> {
        self.file.name()
    }

    /// Its id, in a file of many levels.
    pub fn id(&self) -> Option<&str> {
        self.source.id.as_deref()
    }

    /// `a.baba`, or `set.json, level 7`.
    pub fn name(&self) -> String {
        let file = self.file.name();
        self.id().map_or_else(|| file.to_string(), |id| format!("{file}, level {id}"))
    }

    /// What its author calls it.
    pub fn title(&self) -> Option<&str> {
        self.analysis.level.header.title.as_deref()
    }

    /// The dialect that it was read in.
    pub fn dialect(&self) -> Dialect {
        self.analysis.level.dialect()
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.analysis.level.width()
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.analysis.level.height()
    }

    /// Whether it is an overworld or a fragment, which is not there to be won.
    pub fn is_map(&self) -> bool {
        self.analysis.level.header.is_map
    }

    /// The stored solution.
    pub fn solution(&self) -> Option<Moves> {
        self.analysis.level.header.solution.clone().map(Moves)
    }

    /// The offset at which its text starts, in a file of many levels.
    pub fn start(&self) -> usize {
        self.source.start
    }

    /// Whether its file has header lines, as `.baba` files and spreadsheets do.
    pub fn has_header(&self) -> bool {
        self.source.style.has_header()
    }

    /// Whether header lines can be stored for it: in its file, or in a `.babalint` beside that.
    pub fn takes_header(&self) -> bool {
        self.source.takes_header()
    }

    /// Whether a person can read the words in its file's text.
    pub fn shows_words(&self) -> bool {
        self.source.style.shows_words()
    }

    /// A cell's two numbers, under the level's grid convention.
    pub fn address(&self, cell: Cell) -> Address {
        self.analysis.grid().address(cell)
    }

    /// A cell as messages print it: `(3,2)`.
    pub fn cell_name(&self, cell: Cell) -> String {
        self.analysis.grid().name(cell)
    }
}
