//! How long the analysis takes, how much it proves, and whether a search ever contradicts it.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::time::Instant;

use babalint_engine::{Assumptions, Event, Reachability, TableId, World};
use babalint_model::words::Behaviour;
use babalint_solver::{Budget, Config, Search};

use crate::clock::Clock;
use crate::corpus::Puzzle;
use crate::{Options, budget, corpus, row};

/// What a search has seen, and the claims that it contradicts.
#[derive(Default)]
struct Seen {
    tables: BTreeSet<TableId>,
    formed: BTreeSet<String>,
    broken: BTreeSet<String>,
    boards: usize,
    misplaced: usize,
}

#[derive(Default)]
struct Tally {
    seconds: f64,
    boards: usize,
    contradictions: usize,
    unbroken: usize,
    fixed: usize,
    unformed: usize,
    ruled_out: usize,
    /// The likeliest cause of its doubts.
    doubt: String,
}

fn rules(world: &World, table: TableId) -> BTreeSet<String> {
    let book = &world.table_with_id(table).book;
    let spelled = (0..book.rules.len()).filter(|id| book.rules[*id].sentence.is_some());
    let standing = spelled.filter(|id| !book.is_cancelled(*id));
    standing.map(|id| book.show_rule(id, world.lexicon())).collect()
}

impl Seen {
    fn look(
        &mut self,
        world: &World,
        events: &[Event],
        first: &BTreeSet<String>,
        known: Option<&Reachability>,
    ) {
        self.boards += 1;
        for event in events {
            if let Event::Read(table) = *event
                && self.tables.insert(table)
            {
                let now = rules(world, table);
                self.broken.extend(first.difference(&now).cloned());
                self.formed.extend(now);
            }
        }
        let Some(known) = known else { return };
        let board = &world.board;
        for &id in board.touched() {
            let now = board.object(id);
            let cell = board.cell(now.at).filter(|_| now.exists);
            if cell.is_some_and(|cell| !known.may_hold(world.kinds.tile(now.kind), cell)) {
                self.misplaced += 1;
            }
            if let Some(start) = board.at_start(id)
                && let Some(home) = board.cell(start.at)
                && cell != Some(home)
                && known.is_fixed(world.kinds.tile(start.kind), home)
            {
                self.misplaced += 1;
            }
        }
    }
}

/// The word that widens the answer, or else the first of a few that the level has.
fn doubt(world: &World, known: Option<&Reachability>) -> String {
    let Some(known) = known else { return "nothing is known".into() };
    if let Some(word) = known.widened_by() {
        return format!("{} has no model", world.lexicon().word(word));
    }
    let has = |behaviour: Behaviour| {
        behaviour.iter().filter_map(Behaviour::word).any(|it| world.kinds.has_any(&[it]))
    };
    if !known.keeps_every_word() {
        "words may be destroyed or converted".into()
    } else if has(Behaviour::SWAP | Behaviour::PULL | Behaviour::TELE | Behaviour::SHIFT) {
        "SWAP, PULL, TELE or SHIFT may move words".into()
    } else {
        "a player may get to the words".into()
    }
}

fn measure(puzzle: &Puzzle, limit: f64) -> Option<Tally> {
    let engine = babalint_engine::start(&puzzle.analysis, 0).ok()?;
    let world = engine.world();
    let time = |_| {
        let start = Instant::now();
        std::hint::black_box(Reachability::of(world, &Assumptions::default()));
        start.elapsed().as_secs_f64()
    };
    let seconds = (0..3).map(time).fold(f64::MAX, f64::min);
    let first = rules(world, world.table_id());
    let known = Reachability::of(world, &Assumptions::default());
    let (seen, clock) = (RefCell::new(Seen::default()), Clock::start());
    let observer = |world: &World, events: &[Event]| {
        seen.borrow_mut().look(world, events, &first, known.as_ref())
    };
    let mut go_on = |_| clock.seconds() < limit;
    let budget = Budget { observer: Some(&observer), ..budget(Config::default(), &mut go_on) };
    Search::take_census(&puzzle.analysis, budget);

    let seen = seen.into_inner();
    let fixed = known.as_ref().map(Reachability::fixed_rules).unwrap_or_default();
    let possible = known.as_ref().map(Reachability::possible_rules);
    let mut tally = Tally {
        seconds,
        boards: seen.boards,
        doubt: doubt(world, known.as_ref()),
        ..Tally::default()
    };
    tally.contradictions =
        seen.misplaced + fixed.iter().filter(|it| seen.broken.contains(*it)).count();
    tally.unbroken = first.len() - seen.broken.len();
    tally.fixed = fixed.len();
    for rule in world.spellable_rules().difference(&first) {
        let is_possible = possible.as_ref().is_none_or(|it| it.contains(rule));
        match (seen.formed.contains(rule), is_possible) {
            (true, true) => {}
            (true, false) => tally.contradictions += 1,
            (false, _) => {
                tally.unformed += 1;
                tally.ruled_out += usize::from(!is_possible);
            }
        }
    }
    eprintln!(
        "{} {:.0} µs: {} of {} fixed, {} of {} ruled out, {} contradictions; {}",
        puzzle.name,
        seconds * 1e6,
        tally.fixed,
        tally.unbroken,
        tally.ruled_out,
        tally.unformed,
        tally.contradictions,
        tally.doubt
    );
    Some(tally)
}

pub fn run(options: &Options) {
    let limit = options.seconds.unwrap_or(10.0);
    let tallies = corpus::each(&options.puzzles(), |puzzle| measure(puzzle, limit));
    let mut tallies: Vec<Tally> = tallies.into_iter().flatten().collect();
    tallies.sort_by(|one, other| one.seconds.total_cmp(&other.seconds));
    let milliseconds = |percent: usize| tallies[(tallies.len() - 1) * percent / 100].seconds * 1e3;
    let sum = |part: fn(&Tally) -> usize| tallies.iter().map(part).sum::<usize>();
    let times = [50, 90, 100].map(|percent| format!("{:.2} ms", milliseconds(percent)));
    row("The analysis: median, 90th percentile, longest", times.join(", "));
    row(&format!("Moves watched, in {limit} s on each level"), sum(|it| it.boards));
    row("Claims contradicted", sum(|it| it.contradictions));
    let share = |part: usize, all: usize| format!("{part} of {all}, {}%", 100 * part / all.max(1));
    row(
        "Starting rules never seen broken, and proved fixed",
        share(sum(|it| it.fixed), sum(|it| it.unbroken)),
    );
    row(
        "Spellable rules never seen formed, and ruled out",
        share(sum(|it| it.ruled_out), sum(|it| it.unformed)),
    );
    let median = |part: fn(&Tally) -> (usize, usize)| {
        let shares = tallies.iter().map(part).filter(|(_, all)| *all > 0);
        let mut percents: Vec<usize> = shares.map(|(part, all)| 100 * part / all).collect();
        percents.sort_unstable();
        percents[percents.len() / 2]
    };
    let medians = [median(|it| (it.fixed, it.unbroken)), median(|it| (it.ruled_out, it.unformed))];
    row("The two shares on the median level", format!("{}%, {}%", medians[0], medians[1]));
    let mut doubts = BTreeMap::<&str, usize>::new();
    for tally in &tallies {
        *doubts.entry(&tally.doubt).or_default() += tally.unbroken.saturating_sub(tally.fixed);
    }
    for (doubt, rules) in doubts {
        row(&format!("Starting rules in doubt, where {doubt}"), rules);
    }
}
