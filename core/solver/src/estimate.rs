//! Guesses how far a board is from a win, by the sentences that are still to be formed.

use babalint_engine::kinds::Kind;
use babalint_engine::table::{WIN, YOU};
use babalint_engine::world::Spot;
use babalint_engine::{Engine, TableId};
use babalint_model::words::{Class, Name};

use super::terrain::Terrain;

/// Roughly a number of pushes.
pub(super) type Cost = u8;
pub(super) const NEVER: Cost = Cost::MAX;

/// What it takes to get a word out of the one sentence that gives the player control.
const PINNED: Cost = 12;

/// An estimate looks at each spot for each word. Past this, it costs more than it can save.
const AFFORDABLE: usize = 1 << 20;

pub(super) struct Estimator {
    terrain: Terrain,
    /// The obstacles between YOU and each spot: on the board being expanded, with its rules.
    reach: Vec<Cost>,
    table: TableId,
    /// The same for a board with other rules.
    other_reach: Vec<Cost>,
    /// For each word, the cost of bringing the cheapest of its tiles to each spot.
    fields: Vec<Vec<Cost>>,
    nouns: Vec<Kind>,
    is: Option<Kind>,
    win: Option<Kind>,
    you: Option<Kind>,
    pinned: Vec<Spot>,
    work: usize,
}

impl Estimator {
    pub fn new(play: &dyn Engine) -> Self {
        let kinds = play.kinds();
        let words = play.world().living().filter(|body| body.kind.is_word()).count();
        let is_noun = |kind: &Kind| kind.is_word() && kinds.class(*kind) == Class::Noun;
        Self {
            terrain: Terrain::new(play),
            reach: Vec::new(),
            table: 0,
            other_reach: Vec::new(),
            fields: vec![Vec::new(); kinds.len()],
            nouns: kinds.all().filter(is_noun).collect(),
            is: kinds.word(Name::IS),
            // With no word to aim for, every board gets the same estimate.
            win: kinds.word(Name::WIN).filter(|_| words * play.world().spots() <= AFFORDABLE),
            you: kinds.word(Name::YOU),
            pinned: Vec::new(),
            work: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        self.terrain.bytes() + self.fields.iter().map(Vec::len).sum::<usize>()
    }

    pub fn take_work(&mut self) -> usize {
        std::mem::take(&mut self.work) + std::mem::take(&mut self.terrain.work)
    }

    /// Takes note of a board whose successors are about to be estimated.
    pub fn visit(&mut self, play: &dyn Engine) {
        self.table = play.table_id();
        if self.win.is_some() {
            self.terrain.reach(play, &mut self.reach);
        }
    }

    pub fn estimate(&mut self, play: &dyn Engine) -> Cost {
        if !play.has_you() {
            return NEVER;
        }
        if play.table_id() == self.table || self.win.is_none() {
            return self.cheapest_plan(play);
        }
        self.terrain.reach(play, &mut self.other_reach);
        std::mem::swap(&mut self.reach, &mut self.other_reach);
        let cost = self.cheapest_plan(play);
        std::mem::swap(&mut self.reach, &mut self.other_reach);
        cost
    }

    fn cheapest_plan(&mut self, play: &dyn Engine) -> Cost {
        let (Some(is), Some(win), Some(you)) = (self.is, self.win, self.you) else { return 0 };
        self.pin(play, is, you);
        for word in [is, win, you] {
            self.fill_field(play, word);
        }
        let mut best = NEVER;
        let mut unmade = smallvec::SmallVec::<[(Kind, Cost); 8]>::new();
        let mut present = smallvec::SmallVec::<[(Kind, Cost); 8]>::new();
        for at in 0..self.nouns.len() {
            let noun = self.nouns[at];
            if play.world().members(noun).is_empty() {
                continue;
            }
            self.fill_field(play, noun);
            let properties = play.table().certain[noun.thing().index()];
            let to_win =
                if properties & WIN != 0 { 0 } else { self.sentence(play, [noun, is, win]) };
            let things = play.world().members(noun.thing()).iter();
            let Some(walk) =
                things.map(|id| self.reach[play.world().body(*id).spot as usize]).min()
            else {
                unmade.push((noun, to_win));
                continue;
            };
            present.push((noun, walk));
            let mut to_meet = if properties & YOU != 0 { 0 } else { walk };
            if to_meet > 1 && to_win < best {
                to_meet = to_meet.min(self.sentence(play, [noun, is, you]));
            }
            best = best.min(to_win.saturating_add(to_meet));
        }
        for (made, to_win) in unmade {
            for (noun, walk) in &present {
                let so_far = to_win.saturating_add(*walk);
                if so_far < best && play.table().certain[noun.thing().index()] & YOU == 0 {
                    best = best.min(so_far.saturating_add(self.sentence(play, [*noun, is, made])));
                }
            }
        }
        best.min(NEVER - 1)
    }

    /// Finds the tiles of X IS YOU, if just one such sentence gives control.
    fn pin(&mut self, play: &dyn Engine, is: Kind, you: Kind) {
        let world = play.world();
        self.pinned.clear();
        for spot in world.members(you).iter().map(|id| world.body(*id).spot) {
            for step in [1, world.stride()] {
                let is_subject = |kind: Kind| {
                    kind.is_word()
                        && play.table().yous.contains(&kind.thing())
                        && !world.members(kind.thing()).is_empty()
                };
                if world.at(spot - step).any(|id| world.body(id).kind == is)
                    && world.at(spot - 2 * step).any(|id| is_subject(world.body(id).kind))
                {
                    self.pinned.extend([spot, spot - step, spot - 2 * step]);
                }
            }
        }
        if self.pinned.len() > 3 {
            self.pinned.clear();
        }
    }

    fn fill_field(&mut self, play: &dyn Engine, word: Kind) {
        let field = &mut self.fields[word.index()];
        field.clear();
        field.resize(play.world().spots(), NEVER);
        for id in play.world().members(word) {
            let spot = play.world().body(*id).spot;
            if !self.terrain.is_fixed[spot as usize] {
                let pinned = if self.pinned.contains(&spot) { PINNED } else { 0 };
                let fetch = self.reach[spot as usize].saturating_add(pinned);
                for (cost, push) in field.iter_mut().zip(self.terrain.pushes(play, spot)) {
                    *cost = (*cost).min(push.saturating_add(fetch));
                }
                self.work += 1 + field.len() / 256;
            }
            field[spot as usize] = 0;
        }
    }

    /// The cost of bringing three words into line, wherever that is cheapest.
    fn sentence(&mut self, play: &dyn Engine, words: [Kind; 3]) -> Cost {
        let [first, second, third] = words.map(|word| &self.fields[word.index()][..]);
        self.work += 1 + first.len() / 128;
        let along = |step: usize| {
            let places = first.iter().zip(&second[step..]).zip(&third[2 * step..]);
            places.map(|((a, b), c)| a.saturating_add(*b).saturating_add(*c)).fold(NEVER, Cost::min)
        };
        along(1).min(along(play.world().stride() as usize))
    }
}
