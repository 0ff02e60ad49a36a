//! What a lint sees, and where it reports.

use std::cell::OnceCell;

use babalint_engine::Replay;
use babalint_formats::edit::Editor;
use babalint_formats::{Mark, SourceMap};
use babalint_model::analysis::Analysis;
use babalint_model::cell::Cell;
use babalint_model::grid::Grid;
use babalint_model::level::{Allow, Level, ObjectId, Tile};
use babalint_model::rules::RuleId;
use babalint_model::words::{Class, Name};
use babalint_solver::Search;
use rustc_hash::FxHashMap;

use super::default_severity;
use super::strays::Strays;
use crate::finding::{Finding, Findings, Severity};
use crate::settings::Settings;

pub(crate) struct Context<'a> {
    pub analysis: &'a Analysis,
    pub level: &'a Level,
    pub source: &'a SourceMap,
    pub editor: Editor<'a>,
    pub settings: &'a Settings,
    pub search: Option<&'a Search>,
    pub findings: Findings,
    /// Every tile was read, and is a word or a thing that babalint knows.
    pub is_understood: bool,
    /// The lints that have looked at the level.
    pub ran: Vec<&'static str>,
    /// Kept between the two lints that share it.
    pub strays: Option<Strays>,
    replay: OnceCell<Replay>,
    /// Whether an allowance, for a lint and perhaps one cell, has accepted a finding.
    allowed: FxHashMap<(&'a str, Option<Cell>), bool>,
}

impl<'a> Context<'a> {
    pub fn new(
        analysis: &'a Analysis,
        source: &'a SourceMap,
        text: &'a str,
        settings: &'a Settings,
    ) -> Self {
        let level = &analysis.level;
        let mut cx = Self {
            analysis,
            level,
            source,
            editor: Editor { text, level, source },
            settings,
            search: None,
            findings: Findings::default(),
            is_understood: is_understood(analysis),
            ran: Vec::with_capacity(super::ALL.len()),
            strays: None,
            replay: OnceCell::new(),
            allowed: FxHashMap::default(),
        };
        let is_for_this = |id: &Option<String>| id.is_none() || *id == level.header.id;
        let configured = settings.allows.iter().filter(|(id, _)| is_for_this(id)).map(|(_, it)| it);
        let keys = level.header.allows.iter().chain(configured).filter_map(|allow| cx.key(allow));
        cx.allowed = keys.map(|key| (key, false)).collect();
        cx
    }

    /// Nothing for an address that is not on the board.
    fn key<'b>(&self, allow: &'b Allow) -> Option<(&'b str, Option<Cell>)> {
        let cell = allow.at.map(|address| self.analysis.grid().cell(address));
        (cell != Some(None)).then_some((&allow.lint, cell.flatten()))
    }

    pub fn is_used(&self, allow: &Allow) -> bool {
        self.key(allow).is_some_and(|key| self.allowed.get(&key) == Some(&true))
    }

    /// Keeps a finding, unless its lint is off or the author accepts it.
    pub fn report(&mut self, mut finding: Finding) {
        let default = default_severity(finding.lint);
        let Some(severity) = self.settings.severity(finding.lint, default) else { return };
        // A lint may make less of one case, and then the configuration only ever lowers that.
        let is_lesser = finding.severity < default;
        finding.severity = if is_lesser { finding.severity.min(severity) } else { severity };
        let mut is_allowed = false;
        if !self.allowed.is_empty() {
            let marks = finding.related.iter().chain([&finding.mark]);
            for cell in marks.flat_map(|mark| &mark.cells).copied().map(Some).chain([None]) {
                if let Some(used) = self.allowed.get_mut(&(finding.lint, cell)) {
                    (*used, is_allowed) = (true, true);
                }
            }
        }
        if !is_allowed {
            self.findings.push(finding);
        }
    }

    /// Tells the author how to accept a finding that may well be the point of the level.
    pub fn report_unless_meant(&mut self, finding: Finding) {
        let help = if self.source.style.has_header() {
            let allowance = allowance(&finding, self.analysis.grid());
            format!("if that is the puzzle, add `allow: {allowance}`")
        } else {
            "if that is the puzzle, accept it with `[[allow]]` in babalint.toml".to_owned()
        };
        self.report(finding.help(help));
    }

    /// Whether a warning or an error already points at one of these words.
    pub fn has_reported_word(&self, is_meant: impl Fn(Name) -> bool) -> bool {
        let serious =
            self.findings.list.iter().filter(|it| default_severity(it.lint) >= Severity::Warning);
        let mut tiles =
            serious.flat_map(|it| &it.mark.cells).flat_map(|cell| self.level.tiles_at(*cell));
        tiles.any(|tile| tile.is_word && is_meant(tile.name))
    }

    /// What the stored solution does, if there is one.
    pub fn stored_replay(&self) -> Option<Replay> {
        let moves = self.level.header.solution.as_ref()?;
        Some(*self.replay.get_or_init(|| Replay::of(self.analysis, moves)))
    }

    pub fn tile(&self, id: ObjectId) -> Tile {
        self.level.objects()[id].tile
    }

    pub fn mark(&self, ids: impl IntoIterator<Item = ObjectId>) -> Mark {
        self.source.mark(self.level, ids)
    }

    pub fn mark_rule(&self, rule: RuleId) -> Mark {
        self.mark(self.analysis.book.tiles_of(rule))
    }

    /// The place of a finding about the whole level.
    pub fn mark_level(&self) -> Mark {
        Mark::text(self.source.anchor)
    }
}

/// Whether the level has a board, whose words are all known and whose rules settle.
pub(crate) fn is_understood(analysis: &Analysis) -> bool {
    let level = &analysis.level;
    level.has_board()
        && analysis.past_limit.is_none()
        && analysis.book.endless.is_none()
        && !level.objects().iter().any(|object| level.class(object.tile) == Some(Class::Unknown))
}

/// The value of the `allow:` line that accepts just this finding.
pub(crate) fn allowance(finding: &Finding, grid: Grid) -> String {
    match finding.mark.cells.first().filter(|_| grid.convention.reads_pairs().is_ok()) {
        Some(cell) => format!("{} at {}", finding.lint, grid.address(*cell)),
        None => finding.lint.to_owned(),
    }
}
