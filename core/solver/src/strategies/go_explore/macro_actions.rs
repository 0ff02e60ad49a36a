//! Chooses something for the player to do next, and spells it as moves.
//!
//! Most macro actions push one object: to its cell in a planned sentence, or else to a place where it may
//! matter, beside a word or onto something that acts. What has been tried least comes first.

use std::mem::take;

use babalint_engine::{Board, CellIndex, Id, World};
use babalint_model::cell::Facing;
use babalint_model::moves::Move;
use babalint_model::words::Behaviour;
use smallvec::SmallVec;

use super::control::gives_control;
use super::pushes::Pushes;
use super::sentence::Sentences;
use super::tries::{Choice, Tries};
use super::worth::{Worth, worth};
use crate::Config;
use crate::random::{Random, mix};
use crate::space::aim::Aim;
use crate::space::survey::{HAZARD, PUSHABLE, Survey, key_for, word_at};

/// How many objects are tried for one that can be brought to a lane.
const ORIGINS_TRIED: usize = 3;
/// After so many failures, a walk to the same goal is the first choice only half the time.
const GOAL_TRIES: usize = 8;

/// The cells of some objects that could be moved.
type Origins = SmallVec<[CellIndex; 64]>;

/// The macro actions that follow no plan.
#[derive(Clone, Copy)]
enum Action {
    Delivery,
    Shove,
    Lane,
    Stroll,
    Charge,
    Wait,
    RandomWalk,
}

/// What the choice of a macro action goes by, beside the board.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub aim: &'a Aim,
    /// Tells apart the situations in which a purpose counts as untried.
    pub context: u64,
    /// Whether a mere walk changes nothing.
    pub is_still: bool,
}

pub(super) struct MacroActions {
    config: Config,
    pub moves: Vec<Move>,
    /// The words of a planned sentence that have yet to be pushed, each with its cell.
    pub agenda: Vec<(Id, CellIndex)>,
    pub tries: Tries,
    pushes: Pushes,
    sentences: Sentences,
    work: usize,
}

impl MacroActions {
    pub fn new(world: &World, config: Config) -> Self {
        Self {
            config,
            moves: Vec::new(),
            agenda: Vec::new(),
            tries: Tries::new(config.seed),
            pushes: Pushes::default(),
            sentences: Sentences::new(world, config),
            work: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        Tries::BYTES + self.pushes.bytes() + self.sentences.bytes()
    }

    pub fn random(&mut self) -> &mut Random {
        &mut self.tries.random
    }

    pub fn take_work(&mut self) -> usize {
        take(&mut self.work) + take(&mut self.pushes.work) + take(&mut self.sentences.work)
    }

    /// Fills `moves`.
    pub fn choose(&mut self, world: &World, survey: &Survey, scene: Scene) {
        let Scene { context, is_still, .. } = scene;
        self.moves.clear();
        let board = &world.board;
        // The straight walk may fail again and again: where things move, or what is WIN is BROKEN.
        if let (Some(goal), Aim::Win) = (survey.goal, scene.aim)
            && (self.random().below(4) == 0
                || is_still && self.tries.is_due(mix(context, goal.into()), GOAL_TRIES))
        {
            survey.walk_to(board, goal, &mut self.moves);
        }
        if self.moves.is_empty() && self.agenda.is_empty() {
            self.pursue(world, survey, scene);
        }
        if self.moves.is_empty() {
            self.follow_agenda(board, survey);
        }
        if self.moves.is_empty() {
            match self.pick_action(is_still) {
                Action::Delivery => self.deliver(world, survey, context),
                Action::Shove => self.shove(world, survey, context),
                Action::Lane => self.push_into_lane(world, survey, context),
                Action::Stroll => self.stroll(board, survey),
                Action::Charge => self.charge(world, survey),
                Action::Wait => self.hold(Move::Wait, 4),
                Action::RandomWalk => {}
            }
        }
        if self.moves.is_empty() {
            self.choose_random_walk();
        }
    }

    /// True so many times in eight.
    pub fn happens(&mut self, eighths: usize) -> bool {
        self.random().below(8) < eighths
    }

    /// Perhaps fills `moves` or the agenda: for the aim, or for any sentence.
    fn pursue(&mut self, world: &World, survey: &Survey, scene: Scene) {
        // Where something is WIN already, what is left is more often to get there.
        let eighths = match world.has_object_that_may(Behaviour::WIN) {
            true => self.config.sentence_eighths_with_win,
            false => self.config.sentence_eighths,
        };
        let is_aimed = !matches!(scene.aim, Aim::Win) && self.happens(self.config.aimed_eighths);
        let wanted = match scene.aim {
            Aim::Form(words) if is_aimed => Some(&words[..]),
            aim if is_aimed => return self.approach(world, aim, survey, scene.context),
            _ if self.happens(eighths) => None,
            _ => return,
        };
        let (random, pushes) = (&mut self.tries.random, &mut self.pushes);
        let plan = self.sentences.plan(world, wanted, survey, random, pushes);
        self.agenda.extend(plan.into_iter().flatten());
    }

    /// Walks to one of the aim's cells, or pushes what is there.
    fn approach(&mut self, world: &World, aim: &Aim, survey: &Survey, context: u64) {
        let board = &world.board;
        let mut cells = aim.cells(world);
        self.work += 2 + cells.len();
        cells.retain(|at| Facing::ALL.iter().any(|side| survey.can_reach(board.ahead(*at, *side))));
        let Some(at) = self.random().pick(&cells) else { return };
        if survey.can_reach(at) {
            survey.walk_to(board, at, &mut self.moves);
        } else if survey.is_pushable(at) && self.random().below(2) == 0 {
            self.deliver_from(world, survey, at, context);
        } else {
            let mut ways = SmallVec::from_buf(Facing::ALL);
            ways.retain(|way| survey.can_reach(board.ahead(at, way.opposite())));
            let Some(way) = self.random().pick(&ways) else { return };
            survey.walk_to(board, board.ahead(at, way.opposite()), &mut self.moves);
            self.hold(key_for(way), 2);
        }
    }

    fn pick_action(&mut self, is_still: bool) -> Action {
        let shares = [
            (Action::Delivery, self.config.delivery_share),
            (Action::Shove, self.config.shove_share),
            (Action::Lane, self.config.lane_share),
            (Action::Stroll, self.config.stroll_share),
            (Action::Charge, self.config.charge_share),
            (Action::Wait, self.config.wait_share),
            (Action::RandomWalk, self.config.random_walk_share),
        ];
        let shares = if is_still { &shares[..3] } else { &shares[..] };
        let mut drawn = self.random().below(shares.iter().map(|(_, share)| share).sum());
        for &(action, share) in shares {
            if drawn < share {
                return action;
            }
            drawn -= share;
        }
        Action::RandomWalk
    }

    /// Fills `moves` with a few keys at random, each perhaps held down.
    pub fn choose_random_walk(&mut self) {
        self.moves.clear();
        for _ in 0..=self.random().below(3) {
            let key = Move::FIRST[self.random().below(Move::FIRST.len())];
            let longest = 1 + self.random().below(6);
            self.hold(key, longest);
        }
    }

    fn hold(&mut self, key: Move, longest: usize) {
        let times = 1 + self.random().below(longest);
        self.moves.extend(std::iter::repeat_n(key, times));
    }

    /// Pushes any word of the agenda that can now get to its cell, and gives up if none can.
    fn follow_agenda(&mut self, board: &Board, survey: &Survey) {
        self.agenda.retain(|(id, to)| board.object(*id).exists && board.object(*id).at != *to);
        let first = self.tries.random.below(self.agenda.len());
        self.agenda.rotate_left(first);
        for place in 0..self.agenda.len() {
            let (id, to) = self.agenda[place];
            let origin = board.object(id).at;
            if survey.is_pushable(origin)
                && let Some(last) = self.pushes.plan(board, survey, origin, Some(to))
            {
                self.agenda.swap_remove(place);
                return self.pushes.spell(board, survey, last, &mut self.moves);
            }
        }
        self.agenda.clear();
    }

    fn stroll(&mut self, board: &Board, survey: &Survey) {
        let mut choice = Choice::NONE;
        for _ in 0..4 {
            if let Some(at) = self.random().pick(&survey.region) {
                let weight = if board.count_at(at) > 0 { 3 } else { 1 };
                self.tries.offer(&mut choice, mix(5, at.into()), weight, at);
            }
        }
        if let Some(to) = self.tries.take(choice) {
            survey.walk_to(board, to, &mut self.moves);
        }
    }

    /// Makes for something that is WIN in two straight lines, whatever is in the way. Where several
    /// objects are YOU, or a hazard comes and goes, a way that looks barred may not be.
    fn charge(&mut self, world: &World, survey: &Survey) {
        let board = &world.board;
        let goals = || world.table.nouns_that_may(Behaviour::WIN).map(|it| board.members(it));
        let place = self.random().below(goals().map(<[_]>::len).sum());
        let Some(&goal) = goals().flatten().nth(place) else { return };
        let [from, to] = [survey.lead, goal].map(|id| board.spot(board.object(id).at));
        let (across, down) = from.offset_to(to);
        let mut legs = [(Facing::Right, across), (Facing::Down, down)];
        legs.rotate_left(self.random().below(2));
        for (way, steps) in legs {
            let way = if steps < 0 { way.opposite() } else { way };
            self.moves.extend(std::iter::repeat_n(key_for(way), steps.unsigned_abs() as usize));
        }
    }

    /// Steps out of the region, and perhaps keeps going.
    fn shove(&mut self, world: &World, survey: &Survey, context: u64) {
        let (board, mut choice) = (&world.board, Choice::NONE);
        let keeps_control = self.happens(self.config.control_eighths);
        for &(from, facing) in &survey.exits {
            let to = board.ahead(from, facing);
            if self.skips_push(board, survey, to, facing) {
                continue;
            }
            let sides = [facing.turned_left(1), facing.turned_left(3)];
            let leaves_line = sides.iter().any(|side| board.has_word(board.ahead(to, *side)));
            if keeps_control && leaves_line && gives_control(world, survey, to) {
                continue;
            }
            let kind = board.at(to).next().map_or(0, |id| board.object(id).kind.index() as u64);
            // One hazard is much like the next.
            let (place, weight) = if survey.cells[to as usize] & PUSHABLE != 0 {
                (u64::from(to) << 2 | facing as u64, 16)
            } else {
                (0, 2)
            };
            self.tries.offer(&mut choice, mix(context, place << 16 | kind), weight, (from, facing));
        }
        if let Some((from, facing)) = self.tries.take(choice) {
            survey.walk_to(board, from, &mut self.moves);
            let longest = [1, 2, 4, 12][self.random().below(4)];
            self.hold(key_for(facing), longest);
        }
    }

    /// Pushes an object up behind another, or up to a hazard, and then on in that line. That is how a
    /// player reaches across what it cannot walk over.
    fn push_into_lane(&mut self, world: &World, survey: &Survey, context: u64) {
        let (board, mut choice) = (&world.board, Choice::NONE);
        for &(from, facing) in &survey.exits {
            let behind = board.ahead(from, facing.opposite());
            if !survey.can_reach(behind) {
                continue;
            }
            let mut next = board.ahead(from, facing);
            let (mut length, mut hazards) = (0, 0);
            while survey.is_pushable(next) {
                hazards += usize::from(survey.cells[next as usize] & HAZARD != 0);
                next = board.ahead(next, facing);
                length += 1;
            }
            if survey.stops_push(next) || board.is_border(next) {
                continue;
            }
            let is_out = !survey.can_reach(next);
            let weight = match (hazards > 0 || is_out, length > 0) {
                (true, true) => 24,
                (true, false) => 2,
                (false, _) => 1,
            };
            let purpose = mix(mix(context, length), u64::from(from) << 2 | facing as u64);
            self.tries.offer(&mut choice, purpose, weight, (from, facing));
        }
        self.work += survey.exits.len() / 2;
        let Some((to, facing)) = self.tries.take(choice) else { return };
        let mut origins = self.movable(board, survey, false);
        origins.retain(|at| *at != board.ahead(to, facing));
        self.spare_control(world, survey, &mut origins);
        for _ in 0..ORIGINS_TRIED {
            let Some(origin) = self.random().pick(&origins) else { return };
            if let Some(last) = self.pushes.plan_through(board, survey, origin, to, facing) {
                self.pushes.spell(board, survey, last, &mut self.moves);
                if self.random().below(2) == 0 {
                    self.hold(key_for(facing), 6);
                }
                return;
            }
        }
    }

    /// Pushes or pulls one object to where it may matter, round corners if need be.
    fn deliver(&mut self, world: &World, survey: &Survey, context: u64) {
        let board = &world.board;
        let mut origins = self.movable(board, survey, self.config.pulls);
        // Words outnumber the things that can be moved, which matter as often.
        if self.happens(self.config.thing_eighths) && origins.iter().any(|at| !board.has_word(*at))
        {
            origins.retain(|at| !board.has_word(*at));
        }
        self.spare_control(world, survey, &mut origins);
        if let Some(origin) = self.random().pick(&origins) {
            self.deliver_from(world, survey, origin, context);
        }
    }

    /// What the player can move, each once for each way that it can go.
    fn movable(&self, board: &Board, survey: &Survey, may_pull: bool) -> Origins {
        let mut origins = Origins::new();
        for &(from, facing) in &survey.exits {
            let at = board.ahead(from, facing);
            let can_push = survey.is_pushable(at) && !self.skips_push(board, survey, at, facing);
            if can_push || may_pull && survey.is_pullable(at) {
                origins.push(at);
            }
        }
        origins
    }

    fn skips_push(&self, board: &Board, survey: &Survey, at: CellIndex, facing: Facing) -> bool {
        self.config.skips_blocked_pushes && survey.is_blocked(board, at, facing)
    }

    /// Most times, takes out the words that make the player YOU.
    fn spare_control(&mut self, world: &World, survey: &Survey, origins: &mut Origins) {
        if self.happens(self.config.control_eighths) {
            origins.retain(|at| !gives_control(world, survey, *at));
        }
        self.work += origins.len() / 4;
    }

    fn deliver_from(&mut self, world: &World, survey: &Survey, origin: CellIndex, context: u64) {
        let board = &world.board;
        let Some(kind) = word_at(board, origin)
            .or_else(|| board.at(origin).last().map(|id| board.object(id).kind))
        else {
            return;
        };
        let pulls = self.config.pulls
            && survey.is_pullable(origin)
            && (!survey.is_pushable(origin) || self.happens(4));
        if pulls {
            self.pushes.plan_pulls(board, survey, origin);
        } else {
            self.pushes.plan(board, survey, origin, None);
        }
        let (mut choice, context) = (Choice::NONE, mix(context, kind.index() as u64));
        for push in self.pushes.ends() {
            let Worth { purpose, weight } =
                worth(world, survey, kind, origin, push.to, &self.config);
            self.tries.offer(&mut choice, mix(context, purpose), weight, push);
            self.work += 1;
        }
        match self.tries.take(choice) {
            Some(last) if pulls => self.pushes.spell_pulls(board, survey, last, &mut self.moves),
            Some(last) => self.pushes.spell(board, survey, last, &mut self.moves),
            None => {}
        }
    }
}
