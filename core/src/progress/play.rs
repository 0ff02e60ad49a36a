//! Plays a pack in stages: each wins every level that is open, and sees what that opens.

use std::collections::{BTreeMap, BTreeSet};

use babalint_formats::game::Ini;
use babalint_model::map::{Gate, GateKind};

use super::map::MapSummary;
use crate::lints::pack::{BoardSummary, Pack};

/// A pack's levels by number. Those that are named and not there come last.
pub(crate) struct Graph<'a> {
    pub stems: Vec<&'a str>,
    /// Nothing for a level that is missing or cannot be read.
    pub boards: Vec<Option<&'a BoardSummary>>,
    /// For each node of each map, the levels that it leads to.
    pub destinations: Vec<Vec<Vec<usize>>>,
    parents: Vec<Option<usize>>,
    first: Option<usize>,
    pub start: Option<usize>,
}

impl<'a> Graph<'a> {
    pub fn new(pack: &'a Pack) -> Self {
        let mut stems: Vec<&str> = pack.members.keys().map(String::as_str).collect();
        let exits = pack.members.values().flat_map(|it| &it.exits).map(String::as_str);
        stems.extend(exits.filter(|it| !pack.members.contains_key(*it)).collect::<BTreeSet<_>>());
        let numbers: BTreeMap<&str, usize> = stems.iter().copied().zip(0..).collect();
        let number = |stem: &str| numbers.get(stem).copied().filter(|_| !stem.is_empty());
        let board =
            |stem: &&str| pack.members.get(*stem)?.board.as_ref().filter(|it| it.is_readable);
        let boards: Vec<_> = stems.iter().map(board).collect();
        let destinations = boards.iter().map(|board| {
            let nodes = board.iter().flat_map(|it| &it.map).flat_map(|it| &it.nodes);
            nodes.map(|node| node.levels.iter().filter_map(|it| number(it)).collect()).collect()
        });
        let parents = boards.iter().map(|it| number(it.as_ref()?.parent.as_ref()?));
        let world = Ini::read(&pack.world);
        let first = world.general("firstlevel").and_then(number);
        Self {
            destinations: destinations.collect(),
            parents: parents.collect(),
            start: world.general("start").map_or(first, number),
            first,
            boards,
            stems,
        }
    }

    pub fn map(&self, level: usize) -> Option<&'a MapSummary> {
        self.boards[level]?.map.as_ref()
    }

    pub fn is_puzzle(&self, level: usize) -> bool {
        self.boards[level].is_some_and(|it| !it.is_map)
    }

    /// The levels that some chain of icons and parents leads to, whatever the paths.
    pub fn linked(&self) -> BTreeSet<usize> {
        let (mut linked, mut queue) = (BTreeSet::new(), Vec::from_iter(self.start));
        queue.extend(self.first);
        while let Some(level) = queue.pop() {
            if linked.insert(level) {
                queue.extend(self.destinations[level].iter().flatten().chain(&self.parents[level]));
            }
        }
        linked
    }

    /// Why a map may not behave as a plain one, once these levels are open.
    pub fn doubt(&self, map: usize, is_open: impl Fn(usize) -> bool) -> Option<String> {
        let (summary, stem) = (self.map(map)?, self.stems[map]);
        if let Some(cause) = &summary.disturbance {
            return Some(format!("the map {stem} may not be a plain one: {cause}"));
        }
        let may_matter = |it: &BoardSummary| it.may_transform && (summary.has_verb || it.may_write);
        let mut levels = self.destinations[map].iter().flatten().copied();
        let level = levels.find(|it| is_open(*it) && self.boards[*it].is_some_and(may_matter))?;
        Some(format!("{} may turn its icon on {stem} into something else", self.stems[level]))
    }
}

/// What a run takes for granted. With none of these, every map is a plain one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Assumption {
    /// Whatever is in doubt goes the player's way, so what stays locked certainly does.
    Generous,
    /// The player leaves this level alone.
    Skips(usize),
    /// This level is won or cleared once it is open, whatever is known of it.
    Finished(usize),
    /// This gate of a map asks for nothing.
    Free(usize, usize),
    /// This gate of a map never opens.
    Shut(usize, usize),
    /// This node of a map is open, and the cursor can get to it.
    Reached(usize, usize),
}

/// A map after some wins.
#[derive(Clone, Default)]
pub(crate) struct MapState {
    /// For each node that is open, the level that opened it: the map itself at the start.
    pub opened_by: Vec<Option<usize>>,
    /// The nodes that the cursor can get to.
    pub reached: Vec<bool>,
    /// The stage at which each gate's node opened.
    pub gate_stages: BTreeMap<usize, usize>,
    wins: usize,
}

pub(crate) struct Run<'a> {
    graph: &'a Graph<'a>,
    assumptions: &'a [Assumption],
    is_generous: bool,
    skipped: Vec<bool>,
    /// How many stages of wins come before each level opens.
    pub stages: Vec<Option<usize>>,
    /// The levels in the order that they opened, each with the one that opened it.
    pub order: Vec<(usize, Option<usize>)>,
    pub maps: BTreeMap<usize, MapState>,
    played: Vec<bool>,
    pub won: Vec<bool>,
    cleared: Vec<bool>,
    /// Wins, cleared maps and bonuses.
    totals: [usize; 3],
    stage: usize,
    /// How many nodes it has looked at.
    pub work: usize,
}

impl<'a> Run<'a> {
    pub fn new(graph: &'a Graph<'a>, assumptions: &'a [Assumption]) -> Self {
        Self::until(graph, assumptions, |_| false)
    }

    /// Plays until `is_enough` holds, or nothing more opens.
    pub fn until(
        graph: &'a Graph<'a>,
        assumptions: &'a [Assumption],
        is_enough: impl Fn(&Self) -> bool,
    ) -> Self {
        let none = vec![false; graph.stems.len()];
        let mut run = Self {
            graph,
            assumptions,
            is_generous: assumptions.contains(&Assumption::Generous),
            skipped: none.clone(),
            stages: vec![None; none.len()],
            order: Vec::new(),
            maps: BTreeMap::new(),
            played: none.clone(),
            won: none.clone(),
            cleared: none,
            totals: [0; 3],
            stage: 0,
            work: 0,
        };
        for assumption in assumptions {
            if let Assumption::Skips(level) = assumption {
                run.skipped[*level] = true;
            }
        }
        // The first level is played until it is won, and only then the start.
        let first = graph.first.filter(|it| Some(*it) != graph.start);
        if let Some(first) = first {
            run.open(first, None);
            if graph.is_puzzle(first) {
                run.play_stage();
            }
        }
        if let Some(start) = graph.start.filter(|_| first.is_none_or(|it| !run.skipped[it])) {
            run.open(start, first);
        }
        loop {
            while run.update_maps() {}
            if is_enough(&run) || !run.play_stage() {
                return run;
            }
        }
    }

    pub fn is_open(&self, level: usize) -> bool {
        self.stages[level].is_some()
    }

    fn open(&mut self, level: usize, by: Option<usize>) {
        if self.is_open(level) {
            return;
        }
        self.stages[level] = Some(self.stage);
        self.order.push((level, by));
        if self.graph.map(level).is_some() {
            self.maps.insert(level, MapState::default());
        }
    }

    /// Plays every level that is open and new. Says whether there was one.
    fn play_stage(&mut self) -> bool {
        let open = self.order.iter().map(|(level, _)| *level);
        let new: Vec<usize> = open.filter(|it| !self.played[*it] && !self.skipped[*it]).collect();
        self.stage += 1;
        for &level in &new {
            self.played[level] = true;
            let counts = self.is_generous || self.graph.is_puzzle(level);
            let board = self.graph.boards[level];
            let is_granted = self.graph.is_puzzle(level)
                && self.assumptions.contains(&Assumption::Finished(level));
            self.won[level] = counts && board.is_none_or(|it| it.may_win) || is_granted;
            self.cleared[level] |= counts && board.is_none();
            self.totals[0] += usize::from(self.won[level]);
            self.totals[1] += usize::from(counts && board.is_none());
            self.totals[2] += usize::from(counts && board.is_none_or(|it| it.may_have_bonus));
            if let Some(parent) = self.graph.parents[level] {
                self.open(parent, Some(level));
            }
        }
        !new.is_empty()
    }

    /// How many of what a gate of this map counts the player has.
    pub fn count(&self, kind: GateKind, map: usize) -> usize {
        self.totals.get(kind as usize).copied().unwrap_or_else(|| self.maps[&map].wins)
    }

    pub fn is_finished(&self, level: usize) -> bool {
        self.won[level] || self.cleared[level]
    }

    /// Says whether a level has opened, or a map been cleared.
    fn update_maps(&mut self) -> bool {
        let before = (self.order.len(), self.totals);
        for map in Vec::from_iter(self.maps.keys().copied()) {
            if let Some(summary) = self.graph.map(map) {
                self.update_clearing(map, summary);
                self.update_icons(map, summary);
            }
        }
        before != (self.order.len(), self.totals)
    }

    fn update_clearing(&mut self, map: usize, summary: &MapSummary) {
        let levels = self.graph.destinations[map].iter().flatten();
        // It is not known whether a cleared map counts here, or whether an inner map that asks for no
        // wins is cleared by them all.
        let counts = |it: &&usize| self.won[**it] || self.is_generous && self.cleared[**it];
        let wins = levels.filter(counts).collect::<BTreeSet<_>>().len();
        self.maps.entry(map).or_default().wins = wins;
        let needed = match summary.wins_to_clear {
            0 if self.is_generous && Some(map) != self.graph.start => {
                let levels = self.graph.destinations[map].iter().flatten();
                levels.filter(|it| self.graph.is_puzzle(**it)).collect::<BTreeSet<_>>().len()
            }
            0 => usize::MAX,
            wins => wins,
        };
        let is_cleared = wins >= needed || self.assumptions.contains(&Assumption::Finished(map));
        if is_cleared && !self.cleared[map] {
            self.cleared[map] = true;
            self.totals[1] += 1;
        }
    }

    fn update_icons(&mut self, map: usize, summary: &MapSummary) {
        let old = &self.maps[&map].reached;
        if !old.is_empty() && old.iter().all(|it| *it) {
            return;
        }
        self.work += summary.nodes.len();
        let is_free = self.is_generous && self.graph.doubt(map, |it| self.is_open(it)).is_some();
        let (opened_by, reached) = if is_free {
            (vec![Some(map); summary.nodes.len()], vec![true; summary.nodes.len()])
        } else {
            let opened_by = self.spread(map, summary);
            let reached = self.walk(map, summary, &opened_by);
            (opened_by, reached)
        };
        let graph = self.graph;
        for (node, levels) in graph.destinations[map].iter().enumerate() {
            if reached[node] && opened_by[node].is_some() {
                levels.iter().for_each(|level| self.open(*level, opened_by[node]));
            }
        }
        let state = self.maps.entry(map).or_default();
        for node in
            (0..reached.len()).filter(|it| reached[*it] && summary.nodes[*it].gate.is_some())
        {
            state.gate_stages.entry(node).or_insert(self.stage);
        }
        (state.opened_by, state.reached) = (opened_by, reached);
    }

    pub fn is_met(&self, gate: Gate, map: usize, node: usize) -> bool {
        self.count(gate.kind, map) >= gate.count
            && !self.assumptions.contains(&Assumption::Shut(map, node))
            || self.assumptions.contains(&Assumption::Free(map, node))
    }

    /// A win opens the icons beside it, and spreads along paths as far as the next icon or closed
    /// gate. So does a gate as it opens. Gives the level that opened each node.
    fn spread(&self, map: usize, summary: &MapSummary) -> Vec<Option<usize>> {
        let nodes = &summary.nodes;
        let finished_at = |node: usize| {
            self.graph.destinations[map][node].iter().copied().find(|it| self.is_finished(*it))
        };
        let mut opened_by = vec![None; nodes.len()];
        let (mut sources, mut gates) = (Vec::new(), Vec::new());
        for (at, node) in nodes.iter().enumerate() {
            let is_open_gate =
                node.is_gate_shown && node.gate.is_some_and(|it| self.is_met(it, map, at));
            let is_granted = self.assumptions.contains(&Assumption::Reached(map, at));
            if node.starts_open || is_open_gate || is_granted {
                opened_by[at] = Some(map);
            }
            match finished_at(at) {
                Some(level) if opened_by[at].is_some() || self.is_generous => {
                    sources.push((at, level))
                }
                _ if is_open_gate => gates.push((at, map)),
                _ => {}
            }
        }
        // Wins go first, so that a level is put down to one where it can be.
        let mut queue = [gates, sources].concat();
        let mut is_seen = vec![false; nodes.len()];
        while let Some((from, by)) = queue.pop() {
            for &at in &nodes[from].neighbours {
                let node = &nodes[at];
                let leads_on = node.gate.map_or(node.has_path, |gate| self.is_met(gate, map, at));
                if is_seen[at] || !leads_on && node.levels.is_empty() {
                    continue;
                }
                is_seen[at] = true;
                opened_by[at].get_or_insert(by);
                if let Some(by) = finished_at(at).or(leads_on.then_some(by)) {
                    queue.push((at, by));
                }
            }
        }
        opened_by
    }

    /// The cursor steps onto open nodes only.
    fn walk(&self, map: usize, summary: &MapSummary, opened_by: &[Option<usize>]) -> Vec<bool> {
        let nodes = &summary.nodes;
        let is_start = |at: usize| {
            nodes[at].has_cursor || self.assumptions.contains(&Assumption::Reached(map, at))
        };
        let mut reached: Vec<bool> = (0..nodes.len()).map(is_start).collect();
        let mut queue: Vec<usize> = (0..nodes.len()).filter(|at| reached[*at]).collect();
        while let Some(from) = queue.pop() {
            for &at in &nodes[from].neighbours {
                if opened_by[at].is_some() && !std::mem::replace(&mut reached[at], true) {
                    queue.push(at);
                }
            }
        }
        reached
    }
}
