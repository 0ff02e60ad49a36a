//! Guesses how far a board is from the aim, by the sentences that are still to be formed.

use babalint_engine::{CellIndex, Kind, Noun, TableId, World};
use babalint_model::words::{Behaviour as B, Class, Name};

use super::terrain::Terrain;
use super::{AFFORDABLE, Cost, Estimate, Evaluator, NEVER};
use crate::space::aim::Aim;
use crate::space::explorer::Explorer;

pub(super) struct SentenceCost {
    pinned_cost: Cost,
    pub terrain: Terrain,
    /// The obstacles between YOU and each cell: on the board being expanded, with its rules.
    pub reach: Vec<Cost>,
    table: TableId,
    /// The same for a board with other rules.
    other_reach: Vec<Cost>,
    /// For each word, the cost of bringing the cheapest of its tiles to each cell.
    fields: Vec<Vec<Cost>>,
    pub nouns: Vec<Kind>,
    pub is: Kind,
    /// WIN, or failing that a word like it.
    pub win: Option<Kind>,
    pub you: Kind,
    pinned: Vec<CellIndex>,
    stride: usize,
    work: usize,
}

pub(super) fn start(explorer: &Explorer) -> Option<Box<dyn Evaluator>> {
    let (world, config) = (explorer.world(), &explorer.config);
    let kinds = &world.kinds;
    let words = world.board.members(Noun::TEXT).len();
    if !config.sentence_cost || words * world.board.cell_count() > AFFORDABLE {
        return None;
    }
    let win = [Name::WIN, Name::END, Name::BONUS].into_iter().find(|it| kinds.has_any(&[*it]));
    if matches!(explorer.aim(), Aim::Win) && win.is_none() {
        return None;
    }
    let is_noun = |kind: &Kind| kind.is_word() && kinds.class(*kind) == Class::Noun;
    Some(Box::new(SentenceCost {
        is: kinds.noun(Name::IS)?.word(),
        win: win.and_then(|it| kinds.noun(it)).map(Noun::word),
        you: kinds.noun(Name::YOU)?.word(),
        pinned_cost: config.pinned_cost,
        terrain: Terrain::new(explorer),
        reach: Vec::new(),
        table: 0,
        other_reach: Vec::new(),
        fields: vec![Vec::new(); 2 * kinds.noun_count()],
        nouns: kinds.nouns().map(Noun::word).filter(is_noun).collect(),
        pinned: Vec::new(),
        stride: world.board.stride() as usize,
        work: 0,
    }))
}

impl Evaluator for SentenceCost {
    fn visit(&mut self, world: &World) {
        self.table = world.table_id();
        self.terrain.reach(world, &mut self.reach);
    }

    fn estimate(&mut self, world: &World, aim: &Aim) -> Estimate {
        if world.table_id() == self.table {
            return self.cost_of(world, aim);
        }
        self.terrain.reach(world, &mut self.other_reach);
        std::mem::swap(&mut self.reach, &mut self.other_reach);
        let estimate = self.cost_of(world, aim);
        std::mem::swap(&mut self.reach, &mut self.other_reach);
        estimate
    }

    fn take_work(&mut self) -> usize {
        std::mem::take(&mut self.work) + std::mem::take(&mut self.terrain.work)
    }

    fn bytes(&self) -> usize {
        self.terrain.bytes() + self.fields.iter().map(Vec::len).sum::<usize>()
    }
}

impl SentenceCost {
    fn cost_of(&mut self, world: &World, aim: &Aim) -> Estimate {
        self.pin(world, self.is, self.you);
        match aim {
            Aim::Win => self.cheapest_plan(world),
            Aim::Form(words) => Estimate::of(self.cheapest_sentence(world, words)),
            Aim::Break(_) | Aim::Use(_) | Aim::Reach(_) => {
                let cells = aim.cells(world);
                self.work += 2 + cells.len();
                Estimate::of(cells.iter().map(|at| self.reach[*at as usize]).min().unwrap_or(NEVER))
            }
        }
    }

    /// The cost of bringing any number of words into line. One that is not named, or is only spelled in
    /// letters, is free.
    fn cheapest_sentence(&mut self, world: &World, sentence: &[Option<Kind>]) -> Cost {
        let mut placed = Vec::new();
        for (place, word) in sentence.iter().enumerate() {
            if let Some(word) = word.filter(|word| self.has_tile(world, *word)) {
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

    pub fn fill_field(&mut self, world: &World, word: Kind) {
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

    /// The cost of bringing three words into line, wherever that is cheapest. Their fields must be
    /// filled.
    pub fn sentence(&mut self, words: [Kind; 3]) -> Cost {
        let [first, second, third] = words.map(|word| &self.fields[word.index()][..]);
        self.work += 1 + first.len() / 128;
        let along = |step: usize| {
            let places = first.iter().zip(&second[step..]).zip(&third[2 * step..]);
            places.map(|((a, b), c)| a.saturating_add(*b).saturating_add(*c)).fold(NEVER, Cost::min)
        };
        along(1).min(along(self.stride))
    }

    pub fn has_tile(&self, world: &World, word: Kind) -> bool {
        words(world, word).next().is_some()
    }
}

fn words(world: &World, kind: Kind) -> impl Iterator<Item = &babalint_engine::Id> {
    world.board.members(Noun::TEXT).iter().filter(move |id| world.board.object(**id).kind == kind)
}
