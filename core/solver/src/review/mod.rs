//! What a puzzle's design comes to.
//!
//! From one win, it bans each thing that the win does and searches again. A search that succeeds
//! has found another approach, whose steps are banned in their turn. One that runs out of boards has
//! proved that the step is needed.

mod approach;
mod merge;
mod spare;
mod unformed;

use std::collections::{BTreeSet, VecDeque};

use babalint_engine::{Outcome, Replay};
use babalint_model::analysis::Analysis;
use babalint_model::level::ObjectId;
use babalint_model::moves::Move;

pub use self::approach::Approach;
use crate::budget::{Meter, quotas};
use crate::portfolio;
use crate::query::{Answer, Conclusion, Query};
use crate::space::dead_ends::DeadEnds;
use crate::{Budget, Search, Step, UnknownReason, Verdict};

/// With so many approaches, only what they all need is still looked into.
const MOST_APPROACHES: usize = 6;
/// The most steps that are banned at once, and the most sets of several that are tried.
const MOST_BANS: usize = 3;
const MOST_SETS: usize = 60;

#[derive(Clone, Debug)]
pub struct Review {
    /// Its solution is the shortest known.
    pub search: Search,
    /// The stored solution's comes first, if it wins.
    pub approaches: Vec<Approach>,
    pub is_first_stored: bool,
    /// What all approaches do, and whether no win can do without it.
    pub needed: Vec<(Step, bool)>,
    pub spare: Vec<ObjectId>,
    pub formable: BTreeSet<String>,
    /// The other rules of the form NOUN IS WORD that the level has the words for, and does not start
    /// with: those that are proved never to be formed, and the rest.
    pub ruled_out: Vec<String>,
    pub unsettled: Vec<String>,
    /// Every board was seen, so no other rule can be formed.
    pub is_complete: bool,
    /// How many boards it took to find a win with no hint. Nothing if none was found.
    pub states_to_win: Option<usize>,
}

type Bans = BTreeSet<Step>;

enum Job {
    /// A first win with no hint, as a measure of how hard the level is.
    Unaided,
    /// A win that follows the level's plan.
    Planned,
    Shortest,
    Census,
    Without(Bans),
}

struct Reviewer<'a, 'b> {
    analysis: &'a Analysis,
    meter: &'a mut Meter<'b>,
    review: Review,
    /// The jobs of this round.
    jobs: VecDeque<Job>,
    queued: BTreeSet<Bans>,
    /// No win does without all of such a set.
    proved: Vec<Bans>,
    /// The boards that the rounds of [`Job::Unaided`] have taken.
    unaided_states: usize,
    /// The rules that have been seen to come into force, for each noun that they apply to.
    in_force: BTreeSet<String>,
}

impl Review {
    pub fn skipped(why: UnknownReason) -> Self {
        Self {
            search: Search::skipped(why),
            approaches: Vec::new(),
            is_first_stored: false,
            needed: Vec::new(),
            spare: Vec::new(),
            formable: BTreeSet::new(),
            ruled_out: Vec::new(),
            unsettled: Vec::new(),
            is_complete: false,
            states_to_win: None,
        }
    }

    pub fn run(analysis: &Analysis, budget: Budget) -> Self {
        let mut meter = Meter::new(budget);
        let review = Self::run_with(analysis, &mut meter);
        match review.search.with_other_goal(analysis) {
            Some(other) => Self::run_with(&other, &mut meter),
            None => review,
        }
    }

    fn run_with(analysis: &Analysis, meter: &mut Meter) -> Self {
        let mut reviewer = Reviewer {
            analysis,
            meter,
            review: Self::skipped(UnknownReason::Stopped),
            jobs: [Job::Planned, Job::Unaided, Job::Shortest, Job::Census].into(),
            queued: BTreeSet::new(),
            proved: Vec::new(),
            unaided_states: 0,
            in_force: BTreeSet::new(),
        };
        let header = &analysis.level.header;
        if let Some(moves) = &header.solution
            && !header.is_map
            && Replay::of(analysis, moves).outcome == Outcome::Won
        {
            reviewer.add(moves);
            reviewer.review.is_first_stored = !reviewer.review.approaches.is_empty();
        }
        for quota in quotas() {
            let mut later = VecDeque::new();
            while reviewer.meter.end.is_none()
                && let Some(job) = reviewer.jobs.pop_front()
            {
                if reviewer.work_on(&job, quota) {
                    later.push_back(job);
                }
            }
            reviewer.jobs = later;
            if reviewer.jobs.is_empty() || reviewer.meter.end.is_some() {
                break;
            }
        }
        reviewer.finish()
    }
}

impl Reviewer<'_, '_> {
    /// Says whether the job needs another round.
    fn work_on(&mut self, job: &Job, quota: usize) -> bool {
        let best = self.review.search.verdict.solution().map(<[_]>::to_vec);
        let answer = match job {
            Job::Unaided => {
                let before = self.meter.used.states;
                // Until there is a win, nothing else is worth much time.
                let quota = if best.is_none() { quota.saturating_mul(8) } else { quota };
                let answer = self.ask(Query { quota, ..Query::ANY_WIN });
                self.unaided_states +=
                    answer.states_to_find.unwrap_or(self.meter.used.states - before);
                self.review.states_to_win = answer.states_to_find.map(|_| self.unaided_states);
                if best.is_none() {
                    self.review.search.verdict = answer.verdict();
                    self.review.search.other_goal = answer.other_goal;
                }
                answer
            }
            Job::Planned => {
                let plan = Step::planned(self.analysis);
                if plan.is_empty() || self.review.is_first_stored {
                    return false;
                }
                self.ask(Query { plan: &plan, quota: quota.saturating_mul(8), ..Query::ANY_WIN })
            }
            Job::Shortest => {
                let stored = self.analysis.level.header.solution.as_deref();
                let Some(hint) = best.as_deref().or(stored) else {
                    return self.review.search.verdict == Verdict::Unknown(UnknownReason::Stopped);
                };
                let answer =
                    self.ask(Query { hint, quota, shortening: Some(quota), ..Query::ANY_WIN });
                if let Some(moves) = answer.moves() {
                    self.add(moves);
                }
                if let Conclusion::Found { is_shortest: true, .. } = answer.conclusion {
                    self.review.search.verdict = answer.verdict();
                }
                return answer.is_cut_off;
            }
            Job::Census => {
                let answer = self.ask(Query { quota: quota.saturating_mul(2), ..Query::CENSUS });
                self.review.is_complete = answer.is_exhausted();
                answer
            }
            Job::Without(bans) => return self.search_without(bans, quota),
        };
        let Some(moves) = answer.moves() else { return answer.is_cut_off };
        self.add(moves);
        false
    }

    fn ask(&mut self, query: Query) -> Answer {
        let mut answer = portfolio::answer(self.analysis, query, self.meter);
        self.review.formable.append(&mut answer.formed.spelled);
        self.in_force.append(&mut answer.formed.in_force);
        answer
    }

    fn search_without(&mut self, bans: &Bans, quota: usize) -> bool {
        let approaches = &self.review.approaches;
        let is_enough = bans.len() > 1 && approaches.len() >= MOST_APPROACHES;
        if is_enough || self.proved.iter().any(|it| it.is_subset(bans)) {
            return false;
        }
        let avoids = |it: &&Approach| bans.iter().all(|step| it.skips(step));
        let steps = match approaches.iter().find(avoids) {
            Some(known) => known.steps.clone(),
            None => {
                let (banned, hint) =
                    (Vec::from_iter(bans.iter().cloned()), approaches[0].moves.clone());
                let answer =
                    self.ask(Query { banned: &banned, hint: &hint, quota, ..Query::ANY_WIN });
                if answer.is_exhausted() {
                    self.proved.push(bans.clone());
                }
                let Some(moves) = answer.moves() else { return answer.is_cut_off };
                self.add(moves);
                Approach::of(self.analysis, moves).map(|it| it.steps).unwrap_or_default()
            }
        };
        self.queue(bans, &steps);
        false
    }

    /// Queues a search without these bans and each one of these steps, the rules first.
    fn queue(&mut self, bans: &Bans, steps: &[Step]) {
        // To push another word of the same sentence is no new idea.
        let changes_rules = steps.iter().any(|it| !matches!(it, Step::Use { .. }));
        let is_telling = |step: &&Step| {
            bans.is_empty() || !changes_rules || !matches!(step, Step::Use { is_word: true, .. })
        };
        for step in BTreeSet::from_iter(steps.iter().filter(is_telling)) {
            let more: Bans = bans.iter().chain([step]).cloned().collect();
            let has_room =
                bans.is_empty() || (more.len() <= MOST_BANS && self.queued.len() < MOST_SETS);
            if has_room && self.queued.insert(more.clone()) {
                self.jobs.push_back(Job::Without(more));
            }
        }
    }

    /// Takes a win, and from the first one queues the searches for others.
    fn add(&mut self, moves: &[Move]) {
        let is_first = self.review.approaches.is_empty();
        self.review.add(self.analysis, moves);
        if is_first && let Some(first) = self.review.approaches.first() {
            let steps = first.steps.clone();
            self.queue(&Bans::new(), &steps);
            self.queue(&Bans::new(), &Step::required(self.analysis));
        }
    }

    fn finish(self) -> Review {
        let Self { analysis, meter, mut review, proved, mut in_force, .. } = self;
        review.conclude(analysis, |step| proved.contains(&[step.clone()].into()));
        review.search.finish(analysis, meter);
        in_force.extend(review.formable.iter().cloned());
        unformed::sort(analysis, &in_force, &mut review);
        review
    }
}

impl Review {
    /// Takes a win. It is a new approach unless it only adds to a known one, and is no shorter.
    fn add(&mut self, analysis: &Analysis, moves: &[Move]) {
        let Some(new) = Approach::of(analysis, moves) else { return };
        for step in &new.steps {
            if let Step::Form(rule) = step {
                self.formable.insert(rule.clone());
            }
        }
        if self.search.verdict.solution().is_none_or(|best| new.moves.len() < best.len()) {
            self.search.verdict = Verdict::Solved { moves: new.moves.clone(), is_shortest: false };
        }
        let outdoes = |one: &Approach, other: &Approach| {
            other.covers(one)
                && (one.moves.len() <= other.moves.len() || other.steps.len() > one.steps.len())
        };
        let is_stored = |place: usize| place == 0 && self.is_first_stored;
        if self.approaches.iter().enumerate().any(|(place, old)| {
            outdoes(old, &new) || (is_stored(place) && old.covers(&new) && new.covers(old))
        }) {
            return;
        }
        let mut place = 0;
        self.approaches.retain(|old| {
            place += 1;
            is_stored(place - 1) || !outdoes(&new, old)
        });
        self.approaches.push(new);
    }

    /// Works out what follows from the approaches: their order, the needed steps, the shortcuts and
    /// the spare objects.
    fn conclude(&mut self, analysis: &Analysis, is_proved: impl Fn(&Step) -> bool) {
        let skipped = usize::from(self.is_first_stored);
        self.approaches[skipped..].sort_by_key(|it| it.moves.len());
        let approaches = &self.approaches;
        let first = approaches.iter().take(1).flat_map(|it| &it.steps);
        let common = first.filter(|step| approaches.iter().all(|it| it.steps.contains(step)));
        // The budget may have run out before a step's turn, and the analysis needs none.
        let is_needed = |step: &Step| is_proved(step) || is_plainly_needed(analysis, step);
        self.needed = common.map(|step| (step.clone(), is_needed(step))).collect();
        self.search.shortcuts.clear();
        for step in Step::required(analysis) {
            if let Some(skipping) = approaches.iter().find(|it| it.skips(&step)) {
                self.search.shortcuts.push((step, skipping.moves.clone()));
            }
        }
        self.spare = spare::find(analysis, approaches);
    }
}

/// Whether the analysis rules out a win without this step.
fn is_plainly_needed(analysis: &Analysis, step: &Step) -> bool {
    if !matches!(step, Step::Form(_)) {
        return false;
    }
    let query = Query { banned: std::slice::from_ref(step), ..Query::ANY_WIN };
    let Ok(engine) = babalint_engine::start(analysis, 0) else { return false };
    DeadEnds::new(analysis, engine.world(), &query, babalint_engine::goals(analysis))
        .at_start
        .is_some()
}
