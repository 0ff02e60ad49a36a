//! Guesses how far a board is from a win, by the sentences that are still to be formed.

use babalint_engine::{CellIndex, Kind, Noun, TableId, World};
use babalint_model::words::{Behaviour as B, Class, Name};

use crate::gap::gap_to_win;
use crate::terrain::Terrain;

/// Roughly a number of pushes.
pub(crate) type Cost = u8;
pub(crate) const NEVER: Cost = Cost::MAX;

/// What it takes to get a word out of the one sentence that gives the player control.
const PINNED: Cost = 12;

/// The most that unmet conditions on WIN can add.
const LONGEST_GAP: usize = 100;

/// An estimate looks at each cell for each word. Past this, it costs more than it can save.
pub(crate) const AFFORDABLE: usize = 1 << 20;

pub(crate) struct Estimator {
    terrain: Terrain,
    /// The obstacles between YOU and each cell: on the board being expanded, with its rules.
    reach: Vec<Cost>,
    table: TableId,
    /// The same for a board with other rules.
    other_reach: Vec<Cost>,
    /// For each word, the cost of bringing the cheapest of its tiles to each cell.
    fields: Vec<Vec<Cost>>,
    nouns: Vec<Kind>,
    is: Option<Kind>,
    win: Option<Kind>,
    you: Option<Kind>,
    pinned: Vec<CellIndex>,
    counts_at_start: Vec<usize>,
    work: usize,
}

impl Estimator {
    pub fn new(world: &World) -> Self {
        let kinds = &world.kinds;
        let words = world.board.members(Noun::TEXT).len();
        let is_noun = |kind: &Kind| kind.is_word() && kinds.class(*kind) == Class::Noun;
        Self {
            terrain: Terrain::new(world),
            reach: Vec::new(),
            table: 0,
            other_reach: Vec::new(),
            fields: vec![Vec::new(); 2 * kinds.noun_count()],
            nouns: kinds.nouns().map(Noun::word).filter(is_noun).collect(),
            is: kinds.noun(Name::IS).map(Noun::word),
            // With no word to aim for, every board gets the same estimate.
            win: kinds
                .noun(Name::WIN)
                .map(Noun::word)
                .filter(|_| words * world.board.cell_count() <= AFFORDABLE),
            you: kinds.noun(Name::YOU).map(Noun::word),
            pinned: Vec::new(),
            counts_at_start: kinds.nouns().map(|it| world.board.members(it).len()).collect(),
            work: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        self.terrain.bytes() + self.fields.iter().map(Vec::len).sum::<usize>()
    }

    pub fn count_at_start(&self, noun: Noun) -> usize {
        self.counts_at_start[noun.index()]
    }

    pub fn take_work(&mut self) -> usize {
        std::mem::take(&mut self.work) + std::mem::take(&mut self.terrain.work)
    }

    /// Takes note of a board whose successors are about to be estimated.
    pub fn visit(&mut self, world: &World) {
        self.table = world.table_id();
        if self.win.is_some() {
            self.terrain.reach(world, &mut self.reach);
        }
    }

    pub fn estimate(&mut self, world: &World) -> Cost {
        if !world.has_object_that_may(B::PLAYER) {
            return NEVER;
        }
        let cost = if world.table_id() == self.table || self.win.is_none() {
            self.cheapest_plan(world)
        } else {
            self.terrain.reach(world, &mut self.other_reach);
            std::mem::swap(&mut self.reach, &mut self.other_reach);
            let cost = self.cheapest_plan(world);
            std::mem::swap(&mut self.reach, &mut self.other_reach);
            cost
        };
        (usize::from(cost) + gap_to_win(world).min(LONGEST_GAP)).min(usize::from(NEVER - 1)) as Cost
    }

    fn cheapest_plan(&mut self, world: &World) -> Cost {
        let (Some(is), Some(win), Some(you)) = (self.is, self.win, self.you) else { return 0 };
        self.pin(world, is, you);
        for word in [is, win, you] {
            self.fill_field(world, word);
        }
        let mut best = NEVER;
        let mut unmade = smallvec::SmallVec::<[(Kind, Cost); 8]>::new();
        let mut present = smallvec::SmallVec::<[(Kind, Cost); 8]>::new();
        for at in 0..self.nouns.len() {
            let noun = self.nouns[at];
            if words(world, noun).next().is_none() {
                continue;
            }
            self.fill_field(world, noun);
            let properties = world.table.possible(noun.named());
            let to_win =
                if properties.contains(B::WIN) { 0 } else { self.sentence(world, [noun, is, win]) };
            // These are WIN wherever the player stands.
            if [Name::LEVEL, Name::ALL].contains(&world.kinds.name(noun.named())) {
                best = best.min(to_win);
                continue;
            }
            let things = world.board.members(noun.named()).iter();
            let Some(walk) = things.map(|id| self.reach[world.board.object(*id).at as usize]).min()
            else {
                unmade.push((noun, to_win));
                continue;
            };
            present.push((noun, walk));
            let mut to_meet = if properties.contains(B::YOU) { 0 } else { walk };
            if to_meet > 1 && to_win < best {
                to_meet = to_meet.min(self.sentence(world, [noun, is, you]));
            }
            best = best.min(to_win.saturating_add(to_meet));
        }
        for (made, to_win) in unmade {
            for (noun, walk) in &present {
                let so_far = to_win.saturating_add(*walk);
                if so_far < best && !world.table.possible(noun.named()).contains(B::YOU) {
                    best = best.min(so_far.saturating_add(self.sentence(world, [*noun, is, made])));
                }
            }
        }
        best
    }

    /// Finds the tiles of X IS YOU, if just one such sentence gives control.
    fn pin(&mut self, world: &World, is: Kind, you: Kind) {
        let board = &world.board;
        self.pinned.clear();
        for at in words(world, you).map(|id| board.object(*id).at) {
            for step in [1, board.stride()] {
                let is_subject = |kind: Kind| {
                    kind.is_word()
                        && world.table.possible(kind.named()).contains(B::YOU)
                        && !board.members(kind.named()).is_empty()
                };
                if board.at(at - step).any(|id| board.object(id).kind == is)
                    && board.at(at - 2 * step).any(|id| is_subject(board.object(id).kind))
                {
                    self.pinned.extend([at, at - step, at - 2 * step]);
                }
            }
        }
        if self.pinned.len() > 3 {
            self.pinned.clear();
        }
    }

    fn fill_field(&mut self, world: &World, word: Kind) {
        let field = &mut self.fields[word.index()];
        field.clear();
        field.resize(world.board.cell_count(), NEVER);
        for id in words(world, word) {
            let at = world.board.object(*id).at;
            if !self.terrain.is_fixed[at as usize] {
                let pinned = if self.pinned.contains(&at) { PINNED } else { 0 };
                let fetch = self.reach[at as usize].saturating_add(pinned);
                for (cost, push) in field.iter_mut().zip(self.terrain.pushes(world, at)) {
                    *cost = (*cost).min(push.saturating_add(fetch));
                }
                self.work += 1 + field.len() / 256;
            }
            field[at as usize] = 0;
        }
    }

    /// The cost of bringing three words into line, wherever that is cheapest.
    fn sentence(&mut self, world: &World, words: [Kind; 3]) -> Cost {
        let [first, second, third] = words.map(|word| &self.fields[word.index()][..]);
        self.work += 1 + first.len() / 128;
        let along = |step: usize| {
            let places = first.iter().zip(&second[step..]).zip(&third[2 * step..]);
            places.map(|((a, b), c)| a.saturating_add(*b).saturating_add(*c)).fold(NEVER, Cost::min)
        };
        along(1).min(along(world.board.stride() as usize))
    }
}

fn words(world: &World, kind: Kind) -> impl Iterator<Item = &babalint_engine::Id> {
    world.board.members(Noun::TEXT).iter().filter(move |id| world.board.object(**id).kind == kind)
}
