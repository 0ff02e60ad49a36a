//! Guesses how far a board is from the aim, by the sentences that are still to be formed.

use babalint_engine::{CellIndex, Kind, Noun, TableId, World};
use babalint_model::words::{Behaviour as B, Class, Name};

use super::terrain::Terrain;
use super::{AFFORDABLE, Cost, Evaluator, NEVER};
use crate::space::aim::Aim;
use crate::space::explorer::Explorer;

struct SentenceCost {
    pinned_cost: Cost,
    terrain: Terrain,
    /// The obstacles between YOU and each cell: on the board being expanded, with its rules.
    reach: Vec<Cost>,
    table: TableId,
    /// The same for a board with other rules.
    other_reach: Vec<Cost>,
    /// For each word, the cost of bringing the cheapest of its tiles to each cell.
    fields: Vec<Vec<Cost>>,
    nouns: Vec<Kind>,
    is: Kind,
    win: Option<Kind>,
    you: Kind,
    pinned: Vec<CellIndex>,
    work: usize,
}

pub(super) fn start(explorer: &Explorer) -> Option<Box<dyn Evaluator>> {
    let (world, config) = (explorer.world(), &explorer.config);
    let kinds = &world.kinds;
    let words = world.board.members(Noun::TEXT).len();
    if !config.sentence_cost || words * world.board.cell_count() > AFFORDABLE {
        return None;
    }
    if matches!(explorer.aim(), Aim::Win) && !kinds.has_any(&[Name::WIN]) {
        return None;
    }
    let is_noun = |kind: &Kind| kind.is_word() && kinds.class(*kind) == Class::Noun;
    Some(Box::new(SentenceCost {
        is: kinds.noun(Name::IS)?.word(),
        win: kinds.noun(Name::WIN).map(Noun::word),
        you: kinds.noun(Name::YOU)?.word(),
        pinned_cost: config.pinned_cost,
        terrain: Terrain::new(explorer),
        reach: Vec::new(),
        table: 0,
        other_reach: Vec::new(),
        fields: vec![Vec::new(); 2 * kinds.noun_count()],
        nouns: kinds.nouns().map(Noun::word).filter(is_noun).collect(),
        pinned: Vec::new(),
        work: 0,
    }))
}

impl Evaluator for SentenceCost {
    fn visit(&mut self, world: &World) {
        self.table = world.table_id();
        self.terrain.reach(world, &mut self.reach);
    }

    fn estimate(&mut self, world: &World, aim: &Aim) -> Cost {
        if world.table_id() == self.table {
            return self.cost_of(world, aim);
        }
        self.terrain.reach(world, &mut self.other_reach);
        std::mem::swap(&mut self.reach, &mut self.other_reach);
        let cost = self.cost_of(world, aim);
        std::mem::swap(&mut self.reach, &mut self.other_reach);
        cost
    }

    fn take_work(&mut self) -> usize {
        std::mem::take(&mut self.work) + std::mem::take(&mut self.terrain.work)
    }

    fn bytes(&self) -> usize {
        self.terrain.bytes() + self.fields.iter().map(Vec::len).sum::<usize>()
    }
}

impl SentenceCost {
    fn cost_of(&mut self, world: &World, aim: &Aim) -> Cost {
        self.pin(world, self.is, self.you);
        match aim {
            Aim::Win => self.cheapest_win(world),
            Aim::Form(words) => self.cheapest_sentence(world, words),
            Aim::Break(_) | Aim::Use(_) | Aim::Reach(_) => {
                let cells = aim.cells(world);
                self.work += 2 + cells.len();
                cells.iter().map(|at| self.reach[*at as usize]).min().unwrap_or(NEVER)
            }
        }
    }

    /// The cost of bringing any number of words into line. One that is not named, or is only spelled in
    /// letters, is free.
    fn cheapest_sentence(&mut self, world: &World, sentence: &[Option<Kind>]) -> Cost {
        let mut placed = Vec::new();
        for (place, word) in sentence.iter().enumerate() {
            if let Some(word) = word.filter(|word| words(world, *word).next().is_some()) {
                self.fill_field(world, word);
                placed.push((place, word));
            }
        }
        let cells = world.board.cell_count();
        let mut best = NEVER;
        for step in [1, world.board.stride() as usize] {
            let mut totals: Vec<Cost> = vec![0; cells.saturating_sub((sentence.len() - 1) * step)];
            for (place, word) in &placed {
                let costs = self.fields[word.index()].iter().skip(place * step);
                for (total, cost) in totals.iter_mut().zip(costs) {
                    *total = total.saturating_add(*cost);
                }
            }
            best = totals.into_iter().fold(best, Cost::min);
        }
        self.work += 2 + placed.len() * cells / 256;
        best
    }

    fn cheapest_win(&mut self, world: &World) -> Cost {
        let Self { is, win: Some(win), you, .. } = *self else { return 0 };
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
                let pinned = if self.pinned.contains(&at) { self.pinned_cost } else { 0 };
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
