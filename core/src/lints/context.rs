//! What a lint sees, and where it reports.

use std::cell::OnceCell;

use babalint_engine::{Outcome, Reachability, Replay, opening};
use babalint_formats::edit::Editor;
use babalint_formats::{Mark, RemarkKind, SourceMap};
use babalint_model::Dialect;
use babalint_model::analysis::Analysis;
use babalint_model::cell::Cell;
use babalint_model::level::{Allow, Level, ObjectId, Tile};
use babalint_model::moves::Move;
use babalint_model::rules::RuleId;
use babalint_model::words::{Class, Name};
use babalint_solver::{Approach, Search};
use rustc_hash::FxHashMap;

use super::strays::Strays;
use super::{
    Lint, Mentions, StoredSolution, allowance, default_severity, plain_win, unfinished_sentence,
};
use crate::CheckedLevel;
use crate::finding::{Finding, Findings, Severity};
use crate::settings::Settings;

const IF_MEANT: &str = "if that is the puzzle";

/// An allowance's lint, and perhaps its cell, or its first and last.
type Scope<'a> = (&'a str, Option<Cell>, Option<Cell>);

pub(crate) struct Context<'a> {
    pub analysis: &'a Analysis,
    pub level: &'a Level,
    pub source: &'a SourceMap,
    pub editor: Editor<'a>,
    pub settings: &'a Settings,
    pub search: Option<&'a Search>,
    /// What searches of this level have found before, perhaps in another version of it.
    pub known: Vec<&'a [Move]>,
    /// For a map in text, the levels in its folder.
    pub neighbours: Option<&'a super::pack::Neighbours>,
    /// The file is no level, and comes with the findings of its pack.
    pub is_pack_file: bool,
    pub findings: Findings,
    /// Every tile was read, and is a word or a thing that babalint knows.
    pub is_understood: bool,
    /// The lints that have looked at the level.
    pub ran: Vec<&'static str>,
    /// Kept between the two lints that share it.
    pub strays: Option<Strays>,
    stored: &'a StoredSolution,
    is_plainly_winnable: OnceCell<bool>,
    control_in_lost_level: OnceCell<Option<bool>>,
    /// Whether each allowance has accepted a finding.
    allowed: FxHashMap<Scope<'a>, bool>,
}

impl<'a> Context<'a> {
    pub fn new(checked: &'a CheckedLevel) -> Self {
        let CheckedLevel { analysis, source, stored, .. } = checked;
        let (level, settings) = (&analysis.level, &*checked.file.settings);
        let known = checked.file.known.iter().filter(|(id, _)| *id == source.id);
        let mut cx = Self {
            analysis,
            level,
            source,
            editor: checked.editor(),
            settings,
            search: None,
            known: known.map(|(_, moves)| &moves.0[..]).collect(),
            neighbours: checked.file.neighbours.as_deref(),
            is_pack_file: !checked.file.findings.is_empty(),
            findings: Findings::new(settings),
            is_understood: is_understood(analysis),
            ran: Vec::with_capacity(super::ALL.len()),
            strays: None,
            stored,
            is_plainly_winnable: OnceCell::new(),
            control_in_lost_level: OnceCell::new(),
            allowed: FxHashMap::default(),
        };
        let configured = settings.allows.iter().filter(|it| it.is_for(level)).map(|it| &it.allow);
        let keys = level.header.allows.iter().chain(configured).filter_map(|allow| cx.key(allow));
        cx.allowed = keys.map(|key| (key, false)).collect();
        cx
    }

    /// Nothing for an address that is not on the board.
    fn key<'b>(&self, allow: &'b Allow) -> Option<Scope<'b>> {
        let [first, last] =
            [allow.at, allow.to].map(|it| it.map(|address| self.analysis.grid().cell(address)));
        (first != Some(None) && last != Some(None)).then_some((
            &allow.lint,
            first.flatten(),
            last.flatten(),
        ))
    }

    pub fn is_used(&self, allow: &Allow) -> bool {
        self.key(allow).is_some_and(|key| self.allowed.get(&key) == Some(&true))
    }

    /// Whether the author accepts every finding of this lint.
    pub fn accepts(&self, lint: &Lint) -> bool {
        self.allowed.contains_key(&(lint.name, None, None))
    }

    /// Keeps a finding, unless its lint is off or the author accepts it.
    pub fn report(&mut self, finding: Finding) {
        self.report_if(finding, true);
    }

    /// In the `game` dialect, a finding about some words is no slip if the stored solution uses them,
    /// and only worth knowing if they can be moved.
    pub fn report_of_words(&mut self, mut finding: Finding) {
        if !self.tells_puzzle_from_slip() {
            return self.report(finding);
        }
        let marks = finding
            .related
            .iter()
            .filter(|_| finding.lint != unfinished_sentence::LINT.name)
            .chain([&finding.mark]);
        let mut cells = marks.flat_map(|mark| &mark.cells);
        let is_spelled = |win: &Approach| {
            finding.mark.cells.iter().any(|cell| {
                win.comes_to_spell(*cell)
                    && !self.level.ids_at(*cell).any(|id| self.analysis.serves(id))
            })
        };
        let is_used = self
            .stored_win()
            .is_some_and(|win| cells.clone().any(|cell| win.uses(*cell)) || is_spelled(win));
        let can_change =
            finding.severity > Severity::Info && cells.any(|cell| self.may_lose_word(*cell));
        drop(cells);
        if can_change {
            finding = as_puzzle(finding);
        }
        self.report_if(finding, !is_used);
    }

    pub fn report_remarks(&mut self, lint: &Lint, kind: RemarkKind) {
        for remark in self.source.remarks.iter().filter(|it| it.kind == kind) {
            self.report(lint.finding(&remark.message, Mark::text(Some(remark.span))));
        }
    }

    pub fn tells_puzzle_from_slip(&self) -> bool {
        self.level.dialect() == Dialect::Game
    }

    /// It costs more than all the lints together, so ask for it last.
    pub fn reachability_unless(
        &self,
        is_possible: impl Fn(&Reachability) -> bool,
    ) -> Option<&'a Reachability> {
        babalint_engine::reachability_unless(self.analysis, is_possible)
    }

    /// False only if each word in the cell is proved to stay there for ever.
    pub fn may_lose_word(&self, cell: Cell) -> bool {
        let word_things = &self.analysis.book.word_things;
        let is_word = |id: &ObjectId| self.tile(*id).is_word || word_things.contains(id);
        let is_fixed = |id| self.is_quickly_ruled_out(|it| !it.is_fixed(self.tile(id), cell));
        !self.level.ids_at(cell).filter(is_word).all(is_fixed)
    }

    /// False only if it is proved that no word ever comes to the cell.
    pub fn may_gain_word(&self, cell: Cell) -> bool {
        !self.is_quickly_ruled_out(|it| it.may_gain_word(cell))
    }

    fn is_quickly_ruled_out(&self, is_possible: impl Fn(&Reachability) -> bool) -> bool {
        self.reachability_unless(|it| it.is_laborious() || is_possible(it)).is_some()
    }

    /// A cheap test for a level in which [`Self::reachability`] would find no hindrance to the goal.
    pub fn is_plainly_winnable(&self) -> bool {
        *self.is_plainly_winnable.get_or_init(|| {
            self.stored_replay().is_some_and(|it| it.outcome == Outcome::Won)
                || plain_win::has_open_way(self.analysis)
        })
    }

    /// See [`opening::control_in_lost_level`].
    pub fn control_in_lost_level(&self) -> Option<bool> {
        *self.control_in_lost_level.get_or_init(|| opening::control_in_lost_level(self.analysis))
    }

    /// What the stored solution does, if it wins.
    pub fn stored_win(&self) -> Option<&'a Approach> {
        self.is_understood.then(|| self.stored.win(self.analysis))?
    }

    /// Keeps the allowances of a finding that is not made from being called unused.
    pub fn spare_allowances(&mut self, finding: &Finding) {
        self.report_if(finding.clone(), false);
    }

    /// An allowance counts as used even by a finding that is not kept.
    fn report_if(&mut self, mut finding: Finding, is_kept: bool) {
        let default = default_severity(finding.lint);
        let Some(severity) = self.settings.severity(finding.lint, default) else { return };
        // A lint may make less of one case, and then the configuration only ever lowers that.
        let is_lesser = finding.severity < default;
        finding.severity = if is_lesser { finding.severity.min(severity) } else { severity };
        let mut is_allowed = false;
        if !self.allowed.is_empty() {
            let marks = finding.related.iter().chain([&finding.mark]);
            let places = marks.flat_map(|mark| &mark.cells).map(|cell| (Some(*cell), None));
            let ends = (finding.mark.cells.first().copied(), finding.mark.cells.last().copied());
            for (first, last) in places.chain([(None, None), ends]) {
                if let Some(used) = self.allowed.get_mut(&(finding.lint, first, last)) {
                    (*used, is_allowed) = (true, true);
                }
            }
        }
        if is_kept && !is_allowed {
            self.findings.push(finding);
        }
    }

    /// Offers to accept a finding that may well be the point of the level.
    /// [`Self::finish_help`] says how, once the other findings are known.
    pub fn unless_meant(&self, finding: Finding) -> Finding {
        finding.help(IF_MEANT)
    }

    /// Completes the help of [`Self::unless_meant`] with a line that accepts no other finding.
    pub fn finish_help(&mut self) {
        let is_unfinished = |finding: &Finding| finding.help.as_deref() == Some(IF_MEANT);
        if !self.findings.list.iter().any(is_unfinished) {
            return;
        }
        let mentions = Mentions::of(&self.findings.list);
        for finding in self.findings.list.iter_mut().filter(|it| is_unfinished(it)) {
            let allowance = allowance(finding, &mentions, self.analysis.grid());
            finding.help = Some(if self.source.has_sidecar {
                format!("{IF_MEANT}, add `allow: {allowance}` to the level's .babalint file")
            } else if self.source.style.has_header() {
                format!("{IF_MEANT}, add `allow: {allowance}`")
            } else {
                format!("{IF_MEANT}, accept it with `[[allow]]` in babalint.toml")
            });
        }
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
        self.stored.replay(self.analysis)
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

/// A finding about something that the player can change is only worth knowing.
pub(super) fn as_puzzle(mut finding: Finding) -> Finding {
    finding.severity = Severity::Info;
    finding.help.take_if(|help| help == IF_MEANT);
    finding
}

/// Whether the level has a board, whose words are all known and whose rules settle.
pub(crate) fn is_understood(analysis: &Analysis) -> bool {
    let level = &analysis.level;
    level.has_board()
        && analysis.past_limit.is_none()
        && analysis.book.endless.is_none()
        && !level.objects().iter().any(|object| level.class(object.tile) == Some(Class::Unknown))
}
