//! The Keke AI Competition's engine, accidents included.
//!
//! That engine keeps a list of all things, a list for each noun, and one object on top of each
//! cell. They can fall out of step, and then things are left half on the board; `lists` has that.

mod lists;

use babalint_model::cell::Facing;
use babalint_model::level::Level;
use babalint_model::moves::Move;
use babalint_model::words::{Behaviour, Class};

use crate::table::{Failure, Target};
use crate::{
    Board, CellIndex, Checkpoint, Ending, Engine, Event, Id, MoveReport, Noun, Passage, Unknown,
    Walker, World,
};

/// How many objects one move may look at.
const EFFORT: usize = 4_000_000;

pub(crate) struct Keke {
    world: World,
    /// The objects that have stepped in this move.
    stepped_in: Vec<u32>,
    moves: u32,
    words_moved: usize,
    /// What is YOU, MOVE and so on goes by the nouns' lists as they were at the last refresh.
    /// These are the things that have been dropped from theirs since.
    dropped: Vec<Id>,
    effort: usize,
    has_order_mattered: bool,
    // Kept between moves, to spare allocations.
    actors: Vec<Id>,
    pairs: Vec<(Id, Id)>,
    sinks: Vec<Id>,
    triples: Vec<[Id; 3]>,
}

impl Keke {
    pub fn new(world: World) -> Result<Self, Unknown> {
        let mut keke = Self {
            world,
            stepped_in: Vec::new(),
            moves: 0,
            words_moved: 0,
            dropped: Vec::new(),
            effort: 0,
            has_order_mattered: false,
            actors: Vec::new(),
            pairs: Vec::new(),
            sinks: Vec::new(),
            triples: Vec::new(),
        };
        keke.read()?;
        Ok(keke)
    }

    /// For each rule that gives this behaviour, in order, the things in its noun's list.
    fn what_is(&self, behaviour: Behaviour) -> impl Iterator<Item = Id> + '_ {
        let nouns = self.world.table.nouns_that_may(behaviour).filter(|noun| *noun != Noun::TEXT);
        nouns.flat_map(|noun| self.in_list_of(noun))
    }

    fn is(&self, id: Id, behaviour: Behaviour) -> bool {
        let kind = self.world.board.object(id).kind;
        self.world.table.certain(kind.noun()).intersects(behaviour)
            && !kind.is_word()
            && self.is_in_nouns_list(id)
    }

    fn each(&mut self, behaviour: Behaviour, mut act: impl FnMut(&mut Self, Id)) {
        let mut actors = std::mem::take(&mut self.actors);
        actors.clear();
        actors.extend(self.what_is(behaviour));
        self.has_order_mattered |= actors.len() > 1;
        actors.iter().for_each(|id| act(self, *id));
        self.actors = actors;
    }

    /// Moves an object with the line that it pushes, or nothing.
    fn try_step(&mut self, id: Id, facing: Facing) -> bool {
        let (board, object) = (&self.world.board, *self.world.board.object(id));
        let to = board.ahead(object.at, facing);
        self.effort += 1;
        if self.stepped_in[id as usize] == self.moves || !self.is_loose(id) || board.is_border(to) {
            return false;
        }
        let can_go = match self.top(to) {
            Some(top) if self.is_stopped(top) => false,
            Some(top) if board.object(top).kind.is_word() || self.is(top, Behaviour::PUSH) => {
                self.try_step(top, facing)
            }
            Some(top) if self.is(top, Behaviour::YOU) => !self.is(id, Behaviour::YOU),
            top => top.is_none_or(|top| !self.is_loose(top)),
        };
        if can_go {
            self.go(id, to, facing);
            self.stepped_in[id as usize] = self.moves;
            self.words_moved += usize::from(object.kind.is_word());
        }
        can_go
    }

    fn go(&mut self, id: Id, to: CellIndex, facing: Facing) {
        let from = self.world.board.object(id).at;
        self.world.board.put(id, to, facing);
        self.set_top(from, None);
        self.set_top(to, Some(id));
    }

    fn destroy(&mut self) {
        if !self.world.table.any.intersects(Behaviour::KILL | Behaviour::SINK | Behaviour::HOT) {
            return;
        }
        let (mut pairs, mut sinks) =
            (std::mem::take(&mut self.pairs), std::mem::take(&mut self.sinks));
        let (board, table) = (&self.world.board, &self.world.table);
        // A pair shares a cell, so only a thing with company, or with both roles, can be in one.
        sinks.clear();
        let crowded = table.nouns_that_may(Behaviour::SINK).filter(|noun| board.is_crowded(*noun));
        sinks.extend(
            crowded
                .flat_map(|noun| self.in_list_of(noun))
                .filter(|id| board.count_at(board.object(*id).at) > 1),
        );
        for you in self.what_is(Behaviour::YOU) {
            self.pair_up(you, Behaviour::KILL, &mut pairs);
            self.pair_up(you, Behaviour::SINK, &mut pairs);
        }
        self.drop_pairs(&mut pairs);

        let board = &self.world.board;
        for &sink in &sinks {
            let others = board
                .at(board.object(sink).at)
                .filter(|id| *id != sink && self.is_in_the_list(*id));
            pairs.extend(others.map(|other| (other, sink)));
        }
        pairs.sort_by_key(|(thing, _)| *thing);
        self.drop_pairs(&mut pairs);

        let (board, table) = (&self.world.board, &self.world.table);
        let can_meet =
            |noun: &Noun| board.is_crowded(*noun) || table.certain(*noun).contains(Behaviour::MELT);
        if table.any.contains(Behaviour::MELT) {
            for hot in table
                .nouns_that_may(Behaviour::HOT)
                .filter(can_meet)
                .flat_map(|it| self.in_list_of(it))
            {
                self.pair_up(hot, Behaviour::MELT, &mut pairs);
            }
        }
        self.drop_pairs(&mut pairs);
        (self.pairs, self.sinks) = (pairs, sinks);
    }

    /// Pairs a thing with each in its cell, itself included, that has this behaviour.
    fn pair_up(&self, one: Id, behaviour: Behaviour, pairs: &mut Vec<(Id, Id)>) {
        let board = &self.world.board;
        for noun in self.world.table.nouns_that_may(behaviour) {
            let start = pairs.len();
            let here =
                board.at(board.object(one).at).filter(|id| board.object(*id).kind == noun.thing());
            pairs.extend(here.filter(|id| self.is_in_nouns_list(*id)).map(|other| (one, other)));
            pairs[start..].sort_unstable();
        }
    }

    fn drop_pairs(&mut self, pairs: &mut Vec<(Id, Id)>) {
        if pairs.is_empty() {
            return;
        }
        self.has_order_mattered |= pairs.len() > 1 || pairs[0].0 == pairs[0].1;
        for (one, other) in pairs.drain(..) {
            let at = self.world.board.object(one).at;
            self.drop_thing(one);
            self.drop_thing(other);
            self.set_top(at, None);
        }
        self.refresh(self.world.state.table);
    }

    /// Reads the rules, and applies each conversion in turn, so that they chain.
    fn read(&mut self) -> Result<(), Unknown> {
        let (old, mut triples) = (self.world.state.table, std::mem::take(&mut self.triples));
        let (board, kinds) = (&self.world.board, &self.world.kinds);

        triples.clear();
        let word_on = |at| self.top(at).filter(|top| board.object(*top).kind.is_word());
        for &verb in board
            .members(Noun::TEXT)
            .iter()
            .filter(|id| kinds.class(board.object(**id).kind) == Class::Verb)
        {
            let at = board.object(verb).at;
            let sides = [1, board.stride()]
                .into_iter()
                .filter(|step| board.has_word(at - step) && board.has_word(at + step));
            triples.extend(
                sides.filter_map(|step| Some([word_on(at - step)?, verb, word_on(at + step)?])),
            );
        }
        self.world.reader.take_triples(&self.world.board, triples.iter().copied());
        self.world.read();

        self.triples = triples;
        let (id, table) = (self.world.state.table, self.world.table.clone());
        if let Some(Failure::Unknown(why)) = table.failure {
            return Err(why);
        }
        if table.any.contains(Behaviour::CONVERT) {
            // Until the refresh, the marks, and so the tops, are those of the old rules.
            self.world.use_table(if old == crate::TableId::MAX { id } else { old });
            for entry in table.giving(Behaviour::CONVERT) {
                let Target::Noun(result) = entry.target else { continue };
                self.has_order_mattered |=
                    !self.world.board.members(entry.noun).is_empty() && self.has_ghosts();
                self.actors = self.in_list_of(entry.noun).collect();
                (0..self.actors.len()).for_each(|at| self.convert(self.actors[at], result));
            }
        }
        self.refresh(id);
        let unknown = table
            .giving(Behaviour::UNKNOWN)
            .find(|it| !self.world.board.members(it.noun).is_empty());
        match unknown.map(|entry| entry.target) {
            Some(Target::Unknown(word)) => Err(Unknown::Word(word)),
            _ => Ok(()),
        }
    }

    fn is_won(&self) -> bool {
        let board = &self.world.board;
        let is_on_win =
            |you: Id| board.at(board.object(you).at).any(|id| self.is(id, Behaviour::WIN));
        self.world.table.any.contains(Behaviour::WIN) && self.what_is(Behaviour::YOU).any(is_on_win)
    }
}

impl Engine for Keke {
    fn world(&self) -> &World {
        &self.world
    }

    fn step(
        &mut self,
        key: Move,
        observer: Option<&mut dyn FnMut(Event)>,
    ) -> Result<MoveReport, Unknown> {
        let start = self.world.checkpoint();
        let mut report = MoveReport::default();
        self.world.tables_met.clear();
        self.stepped_in.resize(self.stepped_in.len().max(self.world.board.id_count()), 0);
        (self.moves, self.words_moved, self.effort) = (self.moves.wrapping_add(1).max(1), 0, 1);
        if let Some(facing) = key.facing() {
            self.each(Behaviour::YOU, |keke, id| {
                report.has_player_stepped |= keke.try_step(id, facing)
            });
            self.destroy();
        }
        self.each(Behaviour::MOVE, |keke, id| {
            let facing = keke.world.board.object(id).facing;
            if !keke.try_step(id, facing) {
                keke.world.board.turn(id, facing.opposite());
            }
        });
        self.destroy();
        for _ in 0..self.words_moved {
            let before = self.world.checkpoint();
            self.read()?;
            // A reading that changes no object would be repeated to no effect.
            if self.world.changes(before).is_empty() || self.effort > EFFORT {
                break;
            }
        }
        if self.effort > EFFORT {
            return Err(Unknown::TooMuch("too much going on in one move"));
        }
        if std::mem::take(&mut self.world.board.has_tall_stack) {
            self.world.check_stacks(start)?;
        }
        if self.is_won() {
            report.ending = Some(Ending::Won);
        }
        report.effort = self.effort + std::mem::take(&mut self.world.reader.effort);
        if let Some(observer) = observer {
            self.world.report(start, observer);
        }
        Ok(report)
    }

    fn undo(&mut self, to: Checkpoint) {
        self.world.undo(to);
    }

    fn forget(&mut self) {
        self.world.board.journal.clear();
    }

    fn save(&mut self, out: &mut Vec<u32>) {
        self.world.save(out);
    }

    fn load(&mut self, snapshot: &[u32]) {
        self.world.load(snapshot);
    }

    fn is_outline_exact(&self) -> bool {
        !self.has_order_mattered && !self.world.layout.has_any_facings()
    }

    fn keys(&self) -> &'static [Move] {
        // That engine destroys twice in a move, and once in a wait.
        if self.has(Behaviour::YOU) { &Move::FIRST } else { &[Move::Wait, Move::Right] }
    }

    fn has(&self, behaviour: Behaviour) -> bool {
        self.what_is(behaviour).next().is_some()
    }

    fn behaviour_of(&self, id: Id, among: Behaviour) -> Behaviour {
        self.world.table.certain(self.world.board.object(id).kind.noun()) & among
    }

    fn find_walker(&mut self, walker: &mut Walker) -> bool {
        let mut yous = self.what_is(Behaviour::YOU);
        let (Some(you), None) = (yous.next(), yous.next()) else { return false };
        drop(yous);
        if self.has(Behaviour::MOVE) || self.has_ghosts() || self.has_hidden_mark() {
            return false;
        }
        let (table, board): (_, &Board) = (self.world.table.clone(), &self.world.board);
        let own = table.certain(board.object(you).kind.noun());
        let mut eventful =
            Behaviour::WIN | Behaviour::KILL | Behaviour::SINK | Behaviour::PUSH | Behaviour::STOP;
        eventful.set(Behaviour::HOT, own.contains(Behaviour::MELT));
        eventful.set(Behaviour::MELT, own.contains(Behaviour::HOT));
        walker.id = you;
        walker.passages.clear();
        walker.passages.extend(self.world.kinds.nouns().map(|noun| match table.certain(noun) {
            // A word that lies on a STOP thing is the top of its cell.
            Behaviour::STOP if !board.is_crowded(noun) => Passage::Barred,
            it if it.intersects(eventful) || own.contains(Behaviour::SINK) => Passage::Eventful,
            _ => Passage::Free,
        }));
        let is_free = |id: Id| {
            id == you || walker.passages[board.object(id).kind.noun().index()] == Passage::Free
        };
        if !board.at(board.object(you).at).all(is_free) {
            return false;
        }
        let start = self.world.checkpoint();
        let is_at_rest = self.step(Move::Wait, None).is_ok_and(|it| it.ending.is_none())
            && !self.world.has_changed(start);
        self.undo(start);
        is_at_rest
    }

    fn walk(&mut self, walker: Id, to: CellIndex, facing: Facing) {
        if self.world.board.object(walker).at != to {
            self.go(walker, to, facing);
        }
    }

    /// This engine has no undo.
    fn make_youngest(&mut self, _: Id) {}

    fn override_rules(&mut self, overrides: &crate::Overrides) {
        self.world.override_rules(overrides);
    }

    fn level(&self) -> Option<Level> {
        self.world.level_with(lists::is_on_the_board)
    }
}
