//! Plans a sentence: which words to use, and the cell that each must be pushed to.

use babalint_engine::{Board, CellIndex, Id, Kind, Noun, World};
use babalint_model::cell::Facing;
use babalint_model::words::Class;
use smallvec::SmallVec;

use super::control::gives_control;
use super::pushes::Pushes;
use crate::Config;
use crate::evaluators::{AFFORDABLE, Cost, NEVER};
use crate::random::Random;
use crate::space::survey::{PUSHABLE, SOLID, Survey};

/// What a word can be in a sentence.
#[derive(Clone, Copy)]
enum Role {
    Subject,
    Verb,
    Object,
    Not,
    And,
    Infix,
    Prefix,
}

const ROLES: usize = Role::Prefix as usize + 1;
const PLAIN: &[Role] = &[Role::Subject, Role::Verb, Role::Object];
const LONGER: [&[Role]; 6] = {
    use Role::*;
    [
        &[Subject, Verb, Not, Object],
        &[Not, Subject, Verb, Object],
        &[Prefix, Subject, Verb, Object],
        &[Subject, Verb, Object, And, Object],
        &[Subject, And, Subject, Verb, Object],
        &[Subject, Infix, Subject, Verb, Object],
    ]
};

type Tiles = SmallVec<[Id; 8]>;

pub(super) struct Sentences {
    config: Config,
    /// Each word that the level's letters can spell, with those letters.
    spellings: Vec<(Kind, Vec<Kind>)>,
    /// The tiles that are at hand for each role, and the letters that are.
    tiles: [Vec<Id>; ROLES],
    letters: Vec<Id>,
    /// The places in `spellings` of the words for each role.
    spelled: [Vec<usize>; ROLES],
    /// For a sentence that starts in each cell, across and down: the cost of its words so far.
    totals: [Vec<Cost>; 2],
    costs: Vec<Cost>,
    pub work: usize,
}

impl Sentences {
    pub fn new(world: &World, config: Config) -> Self {
        Self {
            config,
            spellings: spellings(world),
            tiles: Default::default(),
            letters: Vec::new(),
            spelled: Default::default(),
            totals: Default::default(),
            costs: Vec::new(),
            work: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        3 * self.costs.len()
    }

    /// Picks a sentence at random, of the wanted words if there are any, and gives its tiles with their
    /// cells. Nothing if there is no room for it.
    pub fn plan(
        &mut self,
        world: &World,
        wanted: Option<&[Option<Kind>]>,
        survey: &Survey,
        random: &mut Random,
        pushes: &mut Pushes,
    ) -> Option<impl Iterator<Item = (Id, CellIndex)> + use<>> {
        let board = &world.board;
        if board.members(Noun::TEXT).len() * board.cell_count() > AFFORDABLE {
            return None;
        }
        self.gather(world, survey);
        let tiles = match wanted {
            Some(words) => self.draw_words(board, words, random)?,
            None => self.draw(board, random)?,
        };
        let (first, step) = self.place(world, survey, &tiles, random, pushes)?;
        Some(tiles.into_iter().zip((first..).step_by(step)))
    }

    /// Sorts the words that the player can touch, or can touch a neighbour of, by their roles.
    fn gather(&mut self, world: &World, survey: &Survey) {
        let board = &world.board;
        self.tiles.iter_mut().chain([&mut self.letters]).for_each(Vec::clear);
        for &id in board.members(Noun::TEXT) {
            let word = board.object(id);
            let is_near = |way: &Facing| {
                let beside = board.ahead(word.at, *way);
                survey.can_reach(beside)
                    || board.has_word(beside) && survey.can_reach(board.ahead(beside, *way))
            };
            if Facing::ALL.iter().any(is_near) {
                for role in roles(world, word.kind) {
                    self.tiles[*role as usize].push(id);
                }
                if world.kinds.class(word.kind) == Class::Letter {
                    self.letters.push(id);
                }
            }
        }
        self.spelled.iter_mut().for_each(Vec::clear);
        for (at, (word, _)) in self.spellings.iter().enumerate() {
            for role in roles(world, *word) {
                self.spelled[*role as usize].push(at);
            }
        }
        self.work += 4 + (board.members(Noun::TEXT).len() + self.spellings.len()) / 3;
    }

    /// The tiles of a sentence at random. Nothing if one is wanted twice, or is not at hand.
    fn draw(&self, board: &Board, random: &mut Random) -> Option<Tiles> {
        let count =
            |role: &Role| self.tiles[*role as usize].len() + self.spelled[*role as usize].len();
        let longer = LONGER[random.below(LONGER.len())];
        let is_longer = longer.iter().all(|role| count(role) > 0) && random.below(4) != 0;
        let mut tiles = Tiles::new();
        for role in if is_longer { longer } else { PLAIN } {
            let (whole, at) = (&self.tiles[*role as usize], random.below(count(role)));
            match whole.get(at) {
                Some(id) if tiles.contains(id) => return None,
                Some(id) => tiles.push(*id),
                None => {
                    let spelling = self.spelled[*role as usize].get(at - whole.len())?;
                    self.add_letters(board, &self.spellings[*spelling].1, &mut tiles, random)?;
                }
            }
        }
        Some(tiles)
    }

    /// Tiles at random for these words, and any word where none is named. A tile need not be at hand,
    /// since the sentence may be built where it stands.
    fn draw_words(
        &self,
        board: &Board,
        words: &[Option<Kind>],
        random: &mut Random,
    ) -> Option<Tiles> {
        let mut tiles = Tiles::new();
        for word in words {
            let mut fitting = Tiles::from_slice(board.members(Noun::TEXT));
            fitting.retain(|id| {
                word.is_none_or(|kind| board.object(*id).kind == kind) && !tiles.contains(id)
            });
            let spelling = self.spellings.iter().find(|(kind, _)| Some(*kind) == *word);
            let at = random.below(fitting.len() + usize::from(spelling.is_some()));
            match fitting.get(at) {
                Some(id) => tiles.push(*id),
                None => self.add_letters(board, &spelling?.1, &mut tiles, random)?,
            }
        }
        Some(tiles)
    }

    /// Adds a tile for each letter. Nothing if one is not at hand.
    fn add_letters(
        &self,
        board: &Board,
        letters: &[Kind],
        tiles: &mut Tiles,
        random: &mut Random,
    ) -> Option<()> {
        for letter in letters {
            let (early, late) = self.letters.split_at(random.below(self.letters.len()));
            let fits = |id: &&Id| board.object(**id).kind == *letter && !tiles.contains(id);
            let id = *late.iter().chain(early).find(fits)?;
            tiles.push(id);
        }
        Some(())
    }

    /// A cheap place for the tiles that they do not have yet: its first cell, and the step to the next.
    fn place(
        &mut self,
        world: &World,
        survey: &Survey,
        tiles: &[Id],
        random: &mut Random,
        pushes: &mut Pushes,
    ) -> Option<(CellIndex, usize)> {
        let board = &world.board;
        let (cells, steps) = (board.cell_count(), [1, board.stride() as usize]);
        let keeps_control = random.below(8) < self.config.control_eighths;
        for (totals, step) in self.totals.iter_mut().zip(steps) {
            totals.clear();
            totals.resize(cells.saturating_sub((tiles.len() - 1) * step), 0);
        }
        for (place, id) in tiles.iter().enumerate() {
            let at = board.object(*id).at;
            self.costs.clear();
            self.costs.resize(cells, NEVER);
            self.costs[at as usize] = 0;
            if survey.is_pushable(at) && !(keeps_control && gives_control(world, survey, at)) {
                pushes.plan(board, survey, at, None);
                for push in pushes.ends().filter(|it| survey.cells[it.to as usize] & SOLID == 0) {
                    let is_taken = survey.cells[push.to as usize] & PUSHABLE != 0;
                    let ousting = if is_taken { self.config.oust_cost } else { 0 };
                    self.costs[push.to as usize] =
                        push.count.saturating_add(self.config.fetch_cost + ousting);
                }
            }
            let mut least = NEVER;
            for (totals, step) in self.totals.iter_mut().zip(steps) {
                for (total, cost) in totals.iter_mut().zip(&self.costs[cells.min(place * step)..]) {
                    *total = total.saturating_add(*cost);
                    least = least.min(*total);
                }
            }
            self.work += 2 + cells / 256;
            if least == NEVER {
                return None;
            }
        }
        self.work += cells / 32;
        self.cheapest_place(steps, random)
    }

    /// By the totals, with some noise. A total of 0 is a sentence that stands already.
    fn cheapest_place(&self, steps: [usize; 2], random: &mut Random) -> Option<(CellIndex, usize)> {
        let mut lowest = NEVER;
        let mut place = None;
        for (totals, step) in self.totals.iter().zip(steps) {
            for (first, &total) in (0..).zip(totals) {
                if total == 0 || total >= lowest {
                    continue;
                }
                let cost = total.saturating_add(random.below(self.config.placement_noise) as Cost);
                if cost < lowest {
                    lowest = cost;
                    place = Some((first, step));
                }
            }
        }
        place
    }
}

/// A property is listed twice, as it is more often what is wanted than a noun is.
fn roles(world: &World, word: Kind) -> &'static [Role] {
    let has_things =
        || word.named() <= Noun::LEVEL || !world.board.members(word.named()).is_empty();
    match world.kinds.class(word) {
        Class::Noun if has_things() || world.kinds.name(word.named()).is_special() => {
            &[Role::Subject, Role::Object]
        }
        Class::Noun => &[Role::Object],
        Class::Property => &[Role::Object, Role::Object],
        Class::Verb => &[Role::Verb],
        Class::Not => &[Role::Not],
        Class::And => &[Role::And],
        Class::Infix => &[Role::Infix],
        Class::Prefix => &[Role::Prefix],
        _ => &[],
    }
}

/// The words that the letters on the board are enough for, each spelled with the longest that fit.
fn spellings(world: &World) -> Vec<(Kind, Vec<Kind>)> {
    let (board, kinds) = (&world.board, &world.kinds);
    let text = |kind: Kind| world.lexicon().thing(kinds.name(kind.named()));
    let is_letter = |kind: &Kind| kinds.class(*kind) == Class::Letter;
    let mut stock = vec![0_usize; 2 * kinds.noun_count()];
    for id in board.members(Noun::TEXT) {
        stock[board.object(*id).kind.index()] += 1;
    }
    let (letters, words): (Vec<_>, Vec<_>) = kinds.nouns().map(Noun::word).partition(is_letter);
    let spell = |word: Kind| {
        let (mut rest, mut used) = (text(word), Vec::new());
        while !rest.is_empty() {
            let is_left =
                |it: Kind| used.iter().filter(|other| **other == it).count() < stock[it.index()];
            let fitting = letters.iter().filter(|it| rest.starts_with(text(**it)) && is_left(**it));
            let letter = *fitting.max_by_key(|it| text(**it).len())?;
            rest = &rest[text(letter).len()..];
            used.push(letter);
        }
        (used.len() > 1).then_some((word, used))
    };
    words.into_iter().filter_map(spell).collect()
}
