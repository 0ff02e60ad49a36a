//! Which words could ever be moved, and which cells could ever be got at.
//!
//! It tells how a level is meant to start from what can never change. It errs towards "could": only
//! an edge, a thing that stays STOP and a word that is stuck count as in the way.

use babalint_model::analysis::Analysis;
use babalint_model::cell::{Cell, Facing};
use babalint_model::level::{Level, ObjectId, Tile};
use babalint_model::rules::Effect;
use babalint_model::words::{Behaviour as B, Name};
use rustc_hash::FxHashSet;

/// Each round lets what has come free act on the rest. A level that takes more is all open.
const ROUNDS: usize = 24;

pub(crate) struct Mobility<'a> {
    level: &'a Level,
    /// By cell: whether something that pushes can get there.
    reached: Vec<bool>,
    /// By object.
    is_movable: Vec<bool>,
    /// The nouns that are STOP, and those that are YOU, as the level starts.
    stops: FxHashSet<Name>,
    players: FxHashSet<Name>,
}

fn behaviour(effect: &Effect) -> B {
    let statement = effect.statement;
    match statement.verb {
        _ if statement.object.negated => B::empty(),
        Name::IS => statement.object.name.behaviour(),
        verb => verb.behaviour(),
    }
}

fn nouns_with(analysis: &Analysis, wanted: B) -> FxHashSet<Name> {
    analysis
        .book
        .effects
        .iter()
        .filter(|it| behaviour(it).intersects(wanted))
        .map(Effect::noun)
        .collect()
}

impl<'a> Mobility<'a> {
    pub fn of(analysis: &'a Analysis) -> Self {
        let level = &analysis.level;
        let mut mobility = Self {
            level,
            reached: vec![false; level.width() * level.height()],
            is_movable: vec![false; level.objects().len()],
            stops: nouns_with(analysis, B::STOP),
            players: nouns_with(analysis, B::PLAYER),
        };
        if (0..ROUNDS).all(|_| mobility.widen(analysis)) {
            mobility.is_movable.fill(true);
            mobility.reached.fill(true);
        }
        mobility
    }

    /// Whether any word in the cell could be moved or destroyed.
    pub fn can_move(&self, cell: Cell) -> bool {
        self.level.ids_at(cell).any(|id| self.is_movable[id])
    }

    pub fn is_stop(&self, noun: Name) -> bool {
        self.stops.contains(&noun)
    }

    pub fn can_reach(&self, cell: Cell) -> bool {
        self.reached[self.index(cell)]
    }

    /// Whether these words look like a sentence that is set apart in a nook, with no player and no
    /// loose word to finish it with, whatever might later open
    /// it. A slip in WALL IS STOP takes the walls' rule away, so the things that they name count as walls.
    pub fn is_in_nook(
        &self,
        analysis: &Analysis,
        words: &[ObjectId],
        also_wall: Option<Name>,
    ) -> bool {
        const LARGEST: usize = 30;
        let (level, objects) = (self.level, self.level.objects());
        let is_named =
            |name| also_wall == Some(name) || words.iter().any(|id| objects[*id].tile.name == name);
        let is_wall = |cell| {
            level.tiles_at(cell).any(|it| {
                it.is_edge() || !it.is_word && (self.stops.contains(&it.name) || is_named(it.name))
            })
        };
        let (mut nook, mut next) = (vec![objects[words[0]].cell], 0);
        while let Some(&cell) = nook.get(next).filter(|_| nook.len() <= LARGEST) {
            let around = Facing::ALL.into_iter().filter_map(|it| level.step(cell, it));
            let new: Vec<_> = around.filter(|it| !is_wall(*it) && !nook.contains(it)).collect();
            nook.extend(new);
            next += 1;
        }
        let is_at_work = |id: ObjectId| match objects[id].tile {
            Tile { is_word: true, .. } => {
                words.len() < 3 && !analysis.serves(id) && !words.contains(&id)
            }
            thing => self.players.contains(&thing.name),
        };
        nook.len() <= LARGEST && !nook.iter().any(|cell| level.ids_at(*cell).any(is_at_work))
    }

    fn index(&self, cell: Cell) -> usize {
        usize::from(cell.row) * self.level.width() + usize::from(cell.column)
    }

    /// One round. Says whether more has come free.
    fn widen(&mut self, analysis: &Analysis) -> bool {
        let (level, book) = (self.level, &analysis.book);
        let (objects, before) = (level.objects(), self.is_movable.clone());
        let free: FxHashSet<Name> =
            (0..objects.len()).filter(|id| before[*id]).map(|id| objects[id].tile.name).collect();
        let is_loose =
            |name: Name| free.contains(&name) || free.contains(&Name::ALL) && name != Name::TEXT;
        let is_lasting = |it: &Effect| !book.tiles_of(it.rule()).into_iter().any(|id| before[id]);
        let nouns_with = |wanted| nouns_with(analysis, wanted);
        let has_loose = |wanted: B| free.iter().any(|name| name.behaviour().intersects(wanted));

        let changing = book
            .standing()
            .map(|it| it.1)
            .filter(|it| it.converts(&level.lexicon) || it.removes_its_noun());
        let mut giving_way =
            nouns_with(B::PUSH | B::SHUT | B::WEAK | B::SWAP | B::PLAYER | B::RESTLESS);
        giving_way.extend(changing.map(Effect::noun));
        let stops = book.standing().filter(|(id, it)| {
            behaviour(it) == B::STOP && book.is_unconditional(*id, &level.lexicon) && is_lasting(it)
        });
        let walls: FxHashSet<Name> = stops
            .map(|it| it.1.noun())
            .filter(|noun| !giving_way.contains(noun) && !is_loose(*noun))
            .collect();
        let is_wall = |cell| {
            level.tiles_at(cell).any(|it| it.is_edge() || !it.is_word && walls.contains(&it.name))
        };

        let acting = B::PLAYER | B::RESTLESS | B::TELE | B::SHIFT;
        let (actors, carriers) =
            (nouns_with(acting), nouns_with(B::SHIFT | B::TELE | B::SINK | B::EAT));
        let is_actor = |name: Name| actors.contains(&name) || has_loose(acting) && is_loose(name);
        let mut queue: Vec<Cell> = objects
            .iter()
            .filter(|it| !it.tile.is_word && is_actor(it.tile.name))
            .map(|it| it.cell)
            .collect();
        if is_actor(Name::EMPTY) {
            queue.extend(level.cells().filter(|cell| level.ids_at(*cell).is_empty()));
        }
        let words_stir = is_actor(Name::TEXT) || nouns_with(B::SHIFT).contains(&Name::LEVEL);
        let words = |cell| level.ids_at(cell).filter(|id: &ObjectId| objects[*id].tile.is_word);
        for cell in level.cells().filter(|cell| words(*cell).next().is_some()) {
            let has_room = || {
                Facing::ALL
                    .into_iter()
                    .filter_map(|it| level.step(cell, it))
                    .any(|it| !is_wall(it) && words(it).next().is_none())
            };
            if level.tiles_at(cell).any(|it| !it.is_word && carriers.contains(&it.name))
                || words_stir && has_room()
            {
                words(cell).for_each(|id| self.is_movable[id] = true);
            }
        }

        let mut seen = vec![false; self.reached.len()];
        while let Some(cell) = queue.pop() {
            if std::mem::replace(&mut seen[self.index(cell)], true) {
                continue;
            }
            for facing in Facing::ALL {
                let line =
                    std::iter::successors(level.step(cell, facing), |it| level.step(*it, facing));
                let mut ahead = line.clone().take_while(|it| !is_wall(*it));
                let Some(pushed) = ahead.position(|it| words(it).all(|id| before[id])) else {
                    continue;
                };
                line.take(pushed + 1).for_each(|it| {
                    words(it).for_each(|id| self.is_movable[id] = true);
                    queue.push(it);
                });
            }
        }
        // A thing that reads as one moves as things do.
        let is_word_thing = |id: &&ObjectId| seen[self.index(objects[**id].cell)];
        let things: Vec<_> = book.word_things.iter().filter(is_word_thing).collect();
        things.into_iter().for_each(|id| self.is_movable[*id] = true);
        self.reached = seen;
        self.is_movable != before
    }
}
