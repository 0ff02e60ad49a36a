//! What a puzzle's design comes to.
//!
//! From one win, it bans each step that the win depends on, and searches again. A search that succeeds
//! has found another approach, whose steps are banned in their turn. One that runs out of boards has
//! proved that the step is needed.

mod approach;
mod conclude;
mod merge;
mod miss;
mod rating;
mod spare;
mod story;
mod unformed;

use std::collections::{BTreeSet, VecDeque};

use babalint_engine::{Outcome, Replay};
use babalint_model::analysis::Analysis;
use babalint_model::level::Object;
use babalint_model::moves::Move;

pub use self::approach::Approach;
pub use self::miss::{Miss, MissEnd};
pub use self::rating::Rating;
use self::spare::Inquiry;
use self::story::Idea;
pub use self::story::Taken;
use crate::budget::{Meter, quotas};
use crate::portfolio;
use crate::query::{Answer, Conclusion, Query, Target};
use crate::{Budget, Formation, Search, Step, UnknownReason, Verdict};

/// With so many approaches, only what they all need is still looked into.
const MOST_APPROACHES: usize = 6;
/// The most steps that are banned at once, and the most sets of several that are tried.
const MOST_BANS: usize = 3;
const MOST_SETS: usize = 60;
/// The share of a round's quota, in eighths, for each kind of search.
const FIRST_WIN_EIGHTHS: usize = 64;
const SHORTEST_EIGHTHS: usize = 32;
const CENSUS_EIGHTHS: usize = 16;
const SPARE_EIGHTHS: usize = 1;
/// Unless its searches have run their course, a piece is spare only after each has had so much work.
const LEAST_SPARE_QUOTA: usize = 400_000;

fn share(quota: usize, eighths: usize) -> usize {
    (quota / 8).saturating_mul(eighths)
}

#[derive(Clone, Debug)]
pub struct Review {
    /// Its solution is the shortest known.
    pub search: Search,
    /// Every win that was found. The stored solution comes first, if it wins.
    wins: Vec<Approach>,
    /// One of them for each idea, in the same way.
    pub approaches: Vec<Approach>,
    /// Each required step that a win skips, with the shortest such win.
    pub shortcuts: Vec<(Step, Approach)>,
    /// No win does without all of such a set.
    proved: Vec<Bans>,
    pub is_first_stored: bool,
    /// What all approaches do, and whether no win can do without it.
    pub needed: Vec<(Step, bool)>,
    pub spare: Vec<Object>,
    /// Nothing without a win.
    pub rating: Option<Rating>,
    /// The rules that the easiest approach forms, breaks or relies on.
    pub rules_needed: Vec<String>,
    /// For a level that cannot be won.
    pub miss: Option<Miss>,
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
    /// Moves that form the rule at this place among those of the `never-form` lines.
    Forbidden(usize),
}

struct Reviewer<'a, 'b> {
    analysis: &'a Analysis,
    meter: &'a mut Meter<'b>,
    review: Review,
    /// The jobs of this round.
    jobs: VecDeque<Job>,
    queued: BTreeSet<Bans>,
    /// The boards that the rounds of [`Job::Unaided`] have taken.
    unaided_states: usize,
    /// The rules that have been seen to come into force, for each noun that they apply to.
    in_force: BTreeSet<String>,
}

impl Review {
    pub fn skipped(why: UnknownReason) -> Self {
        Self {
            search: Search::skipped(why),
            wins: Vec::new(),
            approaches: Vec::new(),
            shortcuts: Vec::new(),
            proved: Vec::new(),
            is_first_stored: false,
            needed: Vec::new(),
            spare: Vec::new(),
            rating: None,
            rules_needed: Vec::new(),
            miss: None,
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
            unaided_states: 0,
            in_force: BTreeSet::new(),
        };
        let header = &analysis.level.header;
        reviewer.jobs.extend((0..header.forbidden.len()).map(Job::Forbidden));
        let unsettled = Formation::Unsettled(UnknownReason::Stopped);
        reviewer.review.search.formations = vec![unsettled; header.forbidden.len()];
        if let Some(moves) = &header.solution
            && !header.is_map
            && Replay::of(analysis, moves).outcome == Outcome::Won
        {
            reviewer.add(moves);
            reviewer.review.is_first_stored = !reviewer.review.wins.is_empty();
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
            let common = reviewer.review.common_steps();
            reviewer.queue(&Bans::new(), &common);
            let is_spare_open = reviewer.look_for_spare(share(quota, SPARE_EIGHTHS));
            if reviewer.jobs.is_empty() && !is_spare_open || reviewer.meter.end.is_some() {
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
                let quota = if best.is_none() { self.quota_for_first_win(quota) } else { quota };
                let answer = self.ask(Query { quota, ..Query::ANY_WIN });
                self.unaided_states +=
                    answer.states_to_find.unwrap_or(self.meter.used.states - before);
                self.review.states_to_win = answer.states_to_find.map(|_| self.unaided_states);
                if best.is_none() {
                    self.review.search.verdict = answer.verdict();
                    self.review.search.other_goal = answer.other_goal;
                }
                if answer.is_exhausted() {
                    self.review.miss = miss::nearest(self.analysis, self.meter);
                }
                answer
            }
            Job::Planned => {
                let plan = Step::planned(self.analysis);
                if plan.is_empty() || self.review.is_first_stored {
                    return false;
                }
                let quota = share(quota, FIRST_WIN_EIGHTHS);
                self.ask(Query { plan: &plan, quota, ..Query::ANY_WIN })
            }
            Job::Shortest => {
                let stored = self.analysis.level.header.solution.as_deref();
                let Some(hint) = best.as_deref().or(stored) else {
                    return self.review.search.verdict == Verdict::Unknown(UnknownReason::Stopped);
                };
                let quota = share(quota, SHORTEST_EIGHTHS);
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
                let answer =
                    self.ask(Query { quota: share(quota, CENSUS_EIGHTHS), ..Query::CENSUS });
                self.review.is_complete = answer.is_exhausted();
                answer
            }
            Job::Without(bans) => return self.search_without(bans, quota),
            Job::Forbidden(place) => return self.try_to_form(*place, quota),
        };
        let Some(moves) = answer.moves() else { return answer.is_cut_off };
        self.add(moves);
        false
    }

    /// Until there is a win, nothing else is worth much time. A search that starts afresh has lost its
    /// archive, so after the first round it goes on to the end, unless the header has questions too.
    fn quota_for_first_win(&self, quota: usize) -> usize {
        let header = &self.analysis.level.header;
        let is_alone =
            header.solution.is_none() && header.plan.is_empty() && header.forbidden.is_empty();
        if is_alone && self.unaided_states > 0 {
            usize::MAX
        } else {
            share(quota, FIRST_WIN_EIGHTHS)
        }
    }

    fn ask(&mut self, query: Query) -> Answer {
        let mut answer = portfolio::answer(self.analysis, query, self.meter);
        self.review.formable.append(&mut answer.formed.spelled);
        self.in_force.append(&mut answer.formed.in_force);
        answer
    }

    fn try_to_form(&mut self, place: usize, quota: usize) -> bool {
        let pattern = &self.analysis.level.header.forbidden[place].pattern;
        let answer = self.ask(Query { target: Target::Rule(pattern), quota, ..Query::ANY_WIN });
        let formation = match answer.conclusion {
            Conclusion::Found { moves, .. } => Formation::by(self.analysis, pattern, &moves),
            Conclusion::Exhausted(_) => Some(Formation::Never),
            Conclusion::Open(_) => return answer.is_cut_off,
        };
        if let Some(formation) = formation {
            self.review.search.formations[place] = formation;
        }
        false
    }

    fn search_without(&mut self, bans: &Bans, quota: usize) -> bool {
        let is_enough = bans.len() > 1 && self.review.choose_approaches().len() >= MOST_APPROACHES;
        if is_enough || self.review.proved.iter().any(|it| it.is_subset(bans)) {
            return false;
        }
        let mut place = self.review.wins.iter().position(|it| avoids(it, bans));
        if place.is_none() {
            let banned = Vec::from_iter(bans.iter().cloned());
            let hint = self.review.choose_approaches()[0].moves.clone();
            let answer = self.ask(Query { banned: &banned, hint: &hint, quota, ..Query::ANY_WIN });
            if answer.is_exhausted() {
                self.review.proved.push(bans.clone());
            }
            let Some(moves) = answer.moves() else { return answer.is_cut_off };
            place = self.review.add(self.analysis, moves);
        }
        if let Some(place) = place {
            self.queue_others(bans, place);
        }
        false
    }

    /// Queues the searches for an idea other than that of the win at this place.
    fn queue_others(&mut self, bans: &Bans, place: usize) {
        let Approach { idea, steps, .. } = &self.review.wins[place];
        let mut telling = Vec::from_iter(idea.steps.iter().cloned());
        // The only idea with less in it is a walk.
        if telling.is_empty() && idea.touches {
            telling.extend(steps.iter().filter(|it| matches!(it, Step::Use { .. })).cloned());
        }
        self.queue(bans, &telling);
    }

    /// Queues a search without these bans and each one of these steps.
    fn queue(&mut self, bans: &Bans, steps: &[Step]) {
        for step in steps {
            let more: Bans = bans.iter().chain([step]).cloned().collect();
            let has_room =
                bans.is_empty() || (more.len() <= MOST_BANS && self.queued.len() < MOST_SETS);
            if has_room && self.queued.insert(more.clone()) {
                self.jobs.push_back(Job::Without(more));
            }
        }
    }

    /// Takes a win that was found with no bans, and queues the searches for others.
    fn add(&mut self, moves: &[Move]) {
        if let Some(place) = self.review.add(self.analysis, moves) {
            self.queue(&Bans::new(), &Step::required(self.analysis));
            self.queue_others(&Bans::new(), place);
        }
    }

    /// Says whether more work could show that something is not spare after all.
    fn look_for_spare(&mut self, quota: usize) -> bool {
        let wins: Vec<Approach> = self.review.choose_approaches().into_iter().cloned().collect();
        if wins.is_empty() || self.meter.end.is_some() {
            return false;
        }
        let is_closed = |bans: &&Bans| !self.review.wins.iter().any(|win| avoids(win, bans));
        let mut closed: Vec<Bans> = self.queued.iter().filter(is_closed).cloned().collect();
        closed.sort_by_key(Bans::len);
        let (analysis, meter) = (self.analysis, &mut *self.meter);
        let mut inquiry =
            Inquiry { analysis, meter, wins: &wins, closed, quota, is_cut_off: false };
        match inquiry.find_spare() {
            // A glance is too little to give advice on.
            Some(_) if inquiry.is_cut_off && quota < LEAST_SPARE_QUOTA => {}
            Some(spare) => self.review.spare = spare,
            None => {}
        }
        inquiry.is_cut_off
    }

    fn finish(self) -> Review {
        let Self { analysis, meter, mut review, mut in_force, .. } = self;
        review.conclude(analysis);
        review.search.finish(analysis, meter);
        in_force.extend(review.formable.iter().cloned());
        unformed::sort(analysis, &in_force, &mut review);
        review
    }
}

fn avoids(win: &Approach, bans: &Bans) -> bool {
    bans.iter().all(|step| win.skips(step))
}
