//! Reasons back from WIN, as a player does: which thing could be WIN, which could be YOU, and what
//! stands between the two.

use babalint_engine::{Kind, World};
use babalint_model::words::{Behaviour, Name};
use smallvec::SmallVec;

use super::sentence_cost::SentenceCost;
use super::{Cost, Estimate, NEVER};

/// A walk that costs no more than this meets no barrier, so it needs no other player.
const OPEN_WALK: Cost = 4;

/// A noun whose things might be won on.
#[derive(Clone, Copy)]
struct Candidate {
    word: Kind,
    /// What it takes to make it WIN.
    to_win: Estimate,
    /// The obstacles between YOU and the nearest of its things, if it has any.
    walk: Option<Cost>,
    is_you: bool,
}

/// Two parts of a plan, in order.
fn then(first: Estimate, second: Estimate) -> Estimate {
    let next_sentence = first.next_sentence.or(second.next_sentence);
    Estimate { cost: first.cost.saturating_add(second.cost), next_sentence }
}

fn keep_cheaper(best: &mut Estimate, plan: Estimate) {
    if plan.cost < best.cost {
        *best = plan;
    }
}

impl SentenceCost {
    pub(super) fn cheapest_plan(&mut self, world: &World) -> Estimate {
        let Some(win) = self.win else { return Estimate::of(0) };
        let candidates = self.candidates(world, win);
        let mut best = Estimate::of(NEVER);
        for candidate in &candidates {
            let Some(walk) = candidate.walk else { continue };
            keep_cheaper(&mut best, then(candidate.to_win, Estimate::of(walk)));
            if walk > 1 && candidate.to_win.cost < best.cost {
                let to_be_you = self.forming(candidate.word, self.you);
                keep_cheaper(&mut best, then(candidate.to_win, to_be_you));
            }
        }
        self.try_conversions(&candidates, &mut best);
        self.try_other_players(world, &candidates, &mut best);
        best
    }

    fn forming(&mut self, noun: Kind, word: Kind) -> Estimate {
        let words = [noun, self.is, word];
        Estimate { cost: self.sentence(words), next_sentence: Some(words) }
    }

    fn candidates(&mut self, world: &World, win: Kind) -> SmallVec<[Candidate; 16]> {
        for word in [self.is, win, self.you] {
            self.fill_field(world, word);
        }
        let (board, reward) = (&world.board, world.kinds.name(win.named()).behaviour());
        let mut candidates = SmallVec::new();
        for place in 0..self.nouns.len() {
            let word = self.nouns[place];
            let (noun, properties) = (word.named(), world.table.possible(word.named()));
            let is_win = properties.contains(reward);
            if !is_win && !self.has_tile(world, word) {
                continue;
            }
            self.fill_field(world, word);
            let to_win = if is_win { Estimate::of(0) } else { self.forming(word, win) };
            let is_you = properties.contains(Behaviour::YOU);
            let walks =
                board.members(noun).iter().map(|id| self.reach[board.object(*id).at as usize]);
            let walk = match world.kinds.name(noun) {
                // These are WIN wherever the player stands.
                Name::LEVEL | Name::ALL => Some(0),
                _ => walks.min().map(|walk| if is_you { 0 } else { walk }),
            };
            candidates.push(Candidate { word, to_win, walk, is_you });
        }
        candidates
    }

    /// What is to be WIN has no things, so another thing is turned into it.
    fn try_conversions(&mut self, candidates: &[Candidate], best: &mut Estimate) {
        for made in candidates.iter().filter(|it| it.walk.is_none()) {
            for source in candidates.iter().filter(|it| !it.is_you) {
                let Some(walk) = source.walk else { continue };
                let rest = then(made.to_win, Estimate::of(walk));
                if rest.cost < best.cost {
                    keep_cheaper(best, then(self.forming(source.word, made.word), rest));
                }
            }
        }
    }

    /// A thing that stands nearer to the likeliest WIN than the player does is made YOU.
    fn try_other_players(&mut self, world: &World, candidates: &[Candidate], best: &mut Estimate) {
        let present = candidates.iter().filter(|it| it.walk.is_some());
        let Some(goal) = present.clone().min_by_key(|it| it.to_win.cost) else { return };
        if goal.walk <= Some(OPEN_WALK) || goal.to_win.cost >= best.cost {
            return;
        }
        let mut from_goal = Vec::new();
        for player in present.filter(|it| !it.is_you && it.word != goal.word) {
            let sentences = then(self.forming(player.word, self.you), goal.to_win);
            if sentences.cost >= best.cost {
                continue;
            }
            if from_goal.is_empty() {
                self.terrain.reach_from(world, goal.word.named(), &mut from_goal);
            }
            let things = world.board.members(player.word.named()).iter();
            let walk = things.map(|id| from_goal[world.board.object(*id).at as usize]).min();
            keep_cheaper(best, then(sentences, Estimate::of(walk.unwrap_or(NEVER))));
        }
    }
}
