//! What can never happen on a board, worked out with no search.
//!
//! It starts from the board as it stands, with every object fixed. `sentences` and `rules` then say
//! what each noun may do and `extents` in which cells, `facings`, `movement` and `chains` where its
//! objects may go, and `contacts` what may be destroyed or created. That may free more words, so it goes
//! round until nothing changes.
//!
//! It forgets which things can be true at the same time, so it often says "perhaps" of what cannot
//! happen. It never says "never" of what can, for as long as the level has not ended.

mod answers;
pub(crate) mod cached;
mod cells;
mod chains;
mod contacts;
mod extents;
mod facings;
mod hazards;
mod idle;
mod movement;
mod objects;
mod players;
mod reasons;
mod rules;
mod sentences;
mod tokens;
mod work;

use babalint_model::Dialect;
use babalint_model::cell::Facing;
use babalint_model::rules::Statement;
use babalint_model::words::{Behaviour as B, Class, Lexicon, Name};

use self::cells::CellSet;
use self::extents::Extents;
use self::movement::Forces;
use self::objects::{Objects, Word};
pub use self::reasons::Hindrance;
use self::rules::Rules;
use self::work::Work;
use crate::table::{Failure, Target};
use crate::{Board, Kinds, Noun, ObjectState, Table, World};

/// How many blocks of cells go into one unit of a move's effort.
const WORK_PER_EFFORT: usize = 2;
/// As many blocks as take the time of resolving one effect of a rule.
const WORK_PER_EFFECT: usize = 16;
/// The most blocks of cells that a board may have, times its number of nouns.
const MOST_BLOCKS: usize = 100_000;
/// The longest sentence that a rule needs is NOT X IS NOT Y.
const LONGEST_RULE: usize = 5;

/// Limits the games that the analysis speaks of.
#[derive(Default)]
pub struct Assumptions {
    /// These never come to be spelled without a condition. None is in force at the start.
    pub never_formed: Vec<Statement>,
}

/// All that may ever become of one board.
pub struct Reachability {
    /// A board of the same size, with nothing on it.
    geometry: Board,
    kinds: Kinds,
    lexicon: Lexicon,
    /// The nouns that ALL may come to mean.
    nouns: Vec<Name>,
    /// With the outside; without it; and without the edges too.
    everywhere: CellSet,
    on_board: CellSet,
    inside: CellSet,
    /// For each noun that may have an object.
    objects: Vec<Objects>,
    words: Vec<Word>,
    forces: Forces,
    rules: Rules,
    extents: Extents,
    /// The word that has made it give up on where things are, if one has.
    widened_by: Option<Name>,
    work: Work,
}

impl Reachability {
    /// The effort after which it gives up.
    pub const MOST_EFFORT: usize = work::MOST / WORK_PER_EFFORT;

    /// What it took, in the units of a move's effort.
    pub fn effort(&self) -> usize {
        self.work.done() / WORK_PER_EFFORT
    }

    /// Whether it has taken some milliseconds. It then mostly ends with every rule possible, so a
    /// caller with little to gain gives up.
    pub fn is_laborious(&self) -> bool {
        self.work.done() > work::LABORIOUS
    }

    /// Nothing if nothing can be said: where a mod may be at work, or the level is too large.
    pub fn of(world: &World, assumed: &Assumptions) -> Option<Self> {
        let mut reachability = Self::begin(world)?;
        while reachability.go_round(world, assumed, &|_| false)? {}
        Some(reachability)
    }

    fn begin(world: &World) -> Option<Self> {
        let (board, kinds) = (&world.board, &world.kinds);
        if board.cell_count() / 64 * kinds.noun_count() > MOST_BLOCKS {
            return None;
        }
        let has_unknown_word = board
            .members(Noun::TEXT)
            .iter()
            .any(|id| kinds.class(board.object(*id).kind) == Class::Unknown);
        // REVERT and BACK can bring back what a board in play no longer shows.
        let has_past = world.layout.has_memory() && board.id_count() > board.home.len();
        if has_unknown_word || has_past || world.hidden.is_some() || has_hidden_objects(world) {
            return None;
        }
        Some(Self::at_start(world))
    }

    fn at_start(world: &World) -> Self {
        let (board, kinds) = (&world.board, &world.kinds);
        let none = CellSet::none(board);
        let (mut on_board, mut inside) = (none.clone(), none.clone());
        for at in board.cells() {
            on_board.insert(at);
            if !board.is_border(at) {
                inside.insert(at);
            }
        }
        let names = kinds.nouns().map(|noun| kinds.name(noun));
        let mut nouns: Vec<Name> = names
            .filter(|it| world.lexicon().class(*it) == Class::Noun && !it.is_special())
            .collect();
        nouns.extend(&world.reader.nouns[world.state.nouns as usize]);
        let mut start = Self {
            geometry: Board::new(board.size().0, board.size().1, 0),
            kinds: kinds.clone(),
            lexicon: world.lexicon().clone(),
            nouns,
            everywhere: on_board.around(),
            on_board,
            inside,
            objects: Vec::new(),
            words: Vec::new(),
            forces: Forces::new(&none),
            rules: Rules::none(Table::failed(kinds, Failure::TooComplex)),
            extents: Extents::default(),
            widened_by: None,
            work: Work::default(),
        };
        for noun in kinds.nouns().filter(|noun| !board.members(*noun).is_empty()) {
            let objects = start.objects_of(noun);
            for &ObjectState { at, facing, .. } in
                board.members(noun).iter().map(|id| board.object(*id))
            {
                objects.facings[facing as usize].insert(at);
                if objects.start.contains(at) {
                    objects.stacked.insert(at);
                }
                objects.start.insert(at);
                objects.start_cells.push(at);
            }
            objects.cells = objects.start.clone();
            objects.fixed = objects.start.clone();
        }
        for object in board.members(Noun::TEXT).iter().map(|id| board.object(*id)) {
            let word = start.word(object.kind.named());
            word.cells.insert(object.at);
            word.count += 1;
        }
        start
    }

    /// Goes once from sentences to movement. Says whether anything is new. Nothing if it gives up.
    /// It breaks off once enough is possible, and the next round goes on from there.
    fn go_round(
        &mut self,
        world: &World,
        assumed: &Assumptions,
        is_enough: &dyn Fn(&Self) -> bool,
    ) -> Option<bool> {
        let sentences = self.sentences(&world.board).ok()?;
        // Resolving them is the dearest step, so a caller that minds the effort is asked first.
        self.work.add(WORK_PER_EFFECT * sentences.candidates.len());
        if is_enough(self) {
            return Some(true);
        }
        let mut is_new = self.resolve(sentences, assumed).ok()?;
        loop {
            self.judge_conditions();
            let has_changed = self.move_objects()
                | self.destroy_objects()
                | self.create_objects()
                | self.widen(world)?;
            if !has_changed {
                break;
            }
            is_new = true;
            self.work.add(8 * self.objects.len() * self.on_board.cost());
            if self.work.is_used_up() {
                return None;
            }
            if is_enough(self) {
                break;
            }
        }
        is_new |= self.spread_words();
        if self.work.is_used_up() { None } else { Some(is_new) }
    }

    /// Each word may go wherever words may go from its cells.
    fn spread_words(&mut self) -> bool {
        let Some(all) = self.objects.iter().find(|it| it.noun == Noun::TEXT) else { return false };
        let mut is_new = false;
        for word in &mut self.words {
            is_new |= all.ways.spread(&mut word.cells, &self.work);
            if all.ways.growth.is_some() || self.widened_by.is_some() {
                is_new |= word.count != usize::MAX;
                word.count = usize::MAX;
            }
        }
        is_new
    }

    /// Once a word that has no model here may act, anything may go anywhere and be destroyed. Says
    /// whether that is new. Nothing if even that could be too little.
    fn widen(&mut self, world: &World) -> Option<bool> {
        let mut cause = self.widened_by;
        for entry in self.rules.table.giving(B::WIDENING | B::UNKNOWN | B::TELE) {
            let objects = self.find(entry.noun);
            let may_act = self.may(entry.noun).contains(entry.behaviour);
            if !may_act || objects.is_none() && entry.noun != Noun::LEVEL {
                continue;
            }
            let word = match entry.target {
                Target::Unknown(word @ (Name::THREE_D | Name::SELECT)) => word,
                Target::Unknown(_) => return None,
                _ if entry.behaviour == B::TELE && entry.noun != Noun::LEVEL => continue,
                // It only changes how the object itself moves.
                _ if entry.behaviour == B::PHANTOM
                    && objects.is_none_or(|it| it.targets.is_empty()) =>
                {
                    continue;
                }
                _ => entry.behaviour.word()?,
            };
            cause.get_or_insert(word);
        }
        if cause.is_none() {
            return Some(false);
        }
        // Words may leave the board, and finish a sentence outside it.
        let (width, height) = world.board.size();
        if width.max(height) < LONGEST_RULE {
            return None;
        }
        let mut is_new = self.widened_by.is_none();
        self.widened_by = cause;
        for objects in &mut self.objects {
            for (facing, steps) in Facing::ALL.into_iter().zip(&mut objects.ways.steps) {
                is_new |= steps.grow(&self.on_board.behind(facing));
            }
            is_new |= objects.spread(&self.work);
            is_new |= objects.lose(&self.on_board);
        }
        Some(is_new)
    }

    fn none(&self) -> CellSet {
        self.on_board.cleared()
    }

    fn dialect(&self) -> Dialect {
        self.lexicon.dialect()
    }

    /// What every object of the noun always does.
    fn sure(&self, noun: Noun) -> B {
        if self.may(noun).contains(B::BROKEN) { B::empty() } else { self.rules.table.certain(noun) }
    }

    fn may_be_level(&self, one: Noun, other: Noun) -> bool {
        let is_above =
            |one, other| self.sure(one).contains(B::FLOAT) && !self.may(other).contains(B::FLOAT);
        !is_above(one, other) && !is_above(other, one)
    }

    fn find(&self, noun: Noun) -> Option<&Objects> {
        self.objects.iter().find(|objects| objects.noun == noun)
    }

    fn objects_of(&mut self, noun: Noun) -> &mut Objects {
        let at = self.objects.iter().position(|it| it.noun == noun).unwrap_or_else(|| {
            self.objects.push(Objects::new(noun, &self.on_board.cleared()));
            self.objects.len() - 1
        });
        &mut self.objects[at]
    }
}

/// The Keke engine sees only the top of a cell, and can leave a thing half on the board.
fn has_hidden_objects(world: &World) -> bool {
    let board = &world.board;
    let is_hidden = |id| board.object(id).flags != 0 || board.count_at(board.object(id).at) > 1;
    world.lexicon().dialect() == Dialect::Keke && board.ids().any(is_hidden)
}
