//! Whether a pack can be finished, and in what order its levels open.

use std::path::Path;

use babalint_model::text::{count, excerpt};
use serde::Serialize;

use crate::lints::pack::Pack;
use crate::progress::{Graph, Run, Target, cuts, fewest_wins};
use crate::render::{self, GraphNode};
use crate::{Coverage, Error, Workspace};

/// Whether a player can open every level that an icon leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum PackOutcome {
    /// Yes, if the puzzles can be won.
    Completable,
    /// Certainly not.
    Stuck,
    /// It is not settled.
    Unknown,
}

/// A gate or a level, and the wins that it takes to get there.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Milestone {
    /// A level's stem, or "the gate at (3,1) on map, for 4 wins".
    pub name: String,
    /// So many are enough.
    pub wins: usize,
    /// Whether no fewer are.
    pub fewest: bool,
}

/// A pack, played as a player would. Levels are named by their stems.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PackProgress {
    /// What it comes to.
    pub outcome: PackOutcome,
    /// Where a player is stuck, or what is in doubt.
    pub reason: Option<String>,
    /// The puzzles that open together, in order, where every map is a plain one.
    pub stages: Vec<Vec<String>>,
    /// The levels that certainly never open.
    pub locked: Vec<String>,
    /// Those that plain play does not open, though something in doubt might.
    pub doubtful: Vec<String>,
    /// The puzzles that open and are proved to have no win.
    pub unwinnable: Vec<String>,
    /// The puzzles that open, and are only taken to be winnable.
    pub assumed: Vec<String>,
    /// Of the puzzles that open.
    pub coverage: Coverage,
    /// Each gate that opens.
    pub gates: Vec<Milestone>,
    /// The last puzzle to open, if they all do.
    pub last: Option<Milestone>,
    /// The pack as a graph, which follows the viewer's light or dark theme.
    #[serde(skip)]
    pub svg: String,
}

impl Workspace {
    /// Plays a pack of the game's editor, or a folder of text levels as it would be converted.
    pub fn progress(&self, folder: &Path) -> Result<PackProgress, Error> {
        let (pack, file_names) = self.pack_to_play(folder)?;
        let graph = Graph::new(&pack);
        let run = Run::new(&graph, &[]);
        let mut progress = verdict(&pack, &graph, &run);
        let mut nodes = Vec::new();
        for &(level, opened_by) in &run.order {
            let stem = graph.stems[level];
            let stage = run.stages[level].unwrap_or(0);
            let mut class = if graph.boards[level].is_some() { "map" } else { "missing" };
            if let Some(name) = file_names.get(stem).filter(|_| graph.is_puzzle(level)) {
                let coverage = self.coverage_of(&folder.join(name), run.won[level]);
                class = progress.add_puzzle(stem, stage, coverage);
            }
            nodes.push(GraphNode {
                name: stem,
                class,
                stage,
                after: opened_by.map(|it| graph.stems[it]),
            });
        }
        progress.stages.retain(|stage| !stage.is_empty());
        add_milestones(&mut progress, &graph, &run);
        let shut = progress.locked.iter().map(|it| (it, "locked"));
        for (name, class) in shut.chain(progress.doubtful.iter().map(|it| (it, "in doubt"))) {
            nodes.push(GraphNode { name, class, stage: 0, after: None });
        }
        progress.svg = render::graph(&folder.to_string_lossy(), &nodes);
        Ok(progress)
    }

    fn coverage_of(&self, level: &Path, may_be_won: bool) -> Coverage {
        let mut coverage = Coverage::default();
        self.open(level).each_level(|level| coverage += level.coverage());
        if !may_be_won && coverage.unsettled > 0 {
            (coverage.unsettled, coverage.unwinnable) = (0, 1);
        }
        coverage
    }
}

impl PackProgress {
    /// Gives the word for what is known of it.
    fn add_puzzle(&mut self, stem: &str, stage: usize, coverage: Coverage) -> &'static str {
        self.stages.resize(self.stages.len().max(stage + 1), Vec::new());
        self.stages[stage].push(stem.to_owned());
        self.coverage += coverage;
        if coverage.won > 0 {
            "won"
        } else if coverage.played > 0 {
            "played"
        } else if coverage.unwinnable > 0 {
            self.unwinnable.push(stem.to_owned());
            "unwinnable"
        } else {
            self.assumed.push(stem.to_owned());
            "not settled"
        }
    }
}

/// The outcome, with the levels that do not open.
fn verdict(pack: &Pack, graph: &Graph, run: &Run) -> PackProgress {
    let cuts = cuts(graph);
    let locked: Vec<String> = cuts.iter().flat_map(|it| it.levels.clone()).collect();
    let shut =
        graph.linked().into_iter().filter(|it| !run.is_open(*it) && graph.boards[*it].is_some());
    let doubtful: Vec<String> =
        shut.map(|it| graph.stems[it].to_owned()).filter(|it| !locked.contains(it)).collect();
    let (outcome, reason) = if !cuts.is_empty() {
        let has_many_maps = run.maps.len() > 1;
        let reasons = cuts.iter().map(|cut| match has_many_maps {
            true => format!("on {}, {}", cut.map, cut.reason),
            false => cut.reason.clone(),
        });
        (PackOutcome::Stuck, Some(reasons.collect::<Vec<_>>().join("; ")))
    } else if let Some(doubt) = doubt(pack, graph, run, doubtful.len()) {
        (PackOutcome::Unknown, Some(doubt))
    } else {
        (PackOutcome::Completable, None)
    };
    PackProgress {
        outcome,
        reason,
        stages: Vec::new(),
        locked,
        doubtful,
        unwinnable: Vec::new(),
        assumed: Vec::new(),
        coverage: Coverage::default(),
        gates: Vec::new(),
        last: None,
        svg: String::new(),
    }
}

/// Why a pack that is not certainly stuck may be so. `shut` levels do not open in plain play.
fn doubt(pack: &Pack, graph: &Graph, run: &Run, shut: usize) -> Option<String> {
    if graph.start.is_none_or(|it| graph.boards[it].is_none()) {
        return Some(match pack.start() {
            Some(start) => format!("the pack starts at {}, which cannot be read", excerpt(&start)),
            None => "the pack has no `start` level".into(),
        });
    }
    let maps = || run.order.iter().map(|it| it.0).filter(|it| graph.map(*it).is_some());
    // A player need not transform a level, but a map's own rules act unasked.
    let disturbed = maps().find_map(|map| graph.doubt(map, |_| false));
    if disturbed.is_some() || shut == 0 {
        return disturbed;
    }
    let missing = || {
        let (level, _) = run.order.iter().find(|it| graph.boards[it.0].is_none())?;
        Some(format!("{} is missing or cannot be read", excerpt(graph.stems[*level])))
    };
    let uncleared = || {
        let is_silent = |it: &usize| graph.map(*it).is_some_and(|map| map.wins_to_clear == 0);
        let map = maps().filter(|it| Some(*it) != graph.start).find(is_silent)?;
        Some(format!("the map {} does not say how many wins clear it", graph.stems[map]))
    };
    let cause = maps().find_map(|map| graph.doubt(map, |it| run.is_open(it)));
    let cause = cause.or_else(missing).or_else(uncleared);
    let cause = cause.unwrap_or_else(|| "a map may count as a win, or have a bonus".into());
    Some(format!("plain play leaves {} shut, but {cause}", count(shut, "level")))
}

fn add_milestones(progress: &mut PackProgress, graph: &Graph, run: &Run) {
    let milestone = |name: String, target| {
        fewest_wins(graph, target).map(|(wins, fewest)| Milestone { name, wins, fewest })
    };
    for (&map, state) in &run.maps {
        for &at in state.gate_stages.keys() {
            let Some(node) = graph.map(map).map(|it| &it.nodes[at]) else { continue };
            let price = node.gate.map(|it| it.price()).unwrap_or_default();
            let name = format!("the gate at {} on {}, for {price}", node.name, graph.stems[map]);
            progress.gates.extend(milestone(name, Target::Gate(map, at)));
        }
    }
    progress.gates.sort_by_key(|it| it.wins);
    let last = run.order.iter().map(|it| it.0).rfind(|it| graph.is_puzzle(*it));
    let last = last.filter(|_| progress.locked.is_empty() && progress.doubtful.is_empty());
    progress.last = last.and_then(|it| milestone(graph.stems[it].to_owned(), Target::Level(it)));
}
