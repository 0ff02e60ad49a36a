//! One move in the order that is commonly described for the game.

use smallvec::SmallVec;

use super::Play;
use super::kinds::Kind;
use super::table::{
    DEFEAT, FLOAT, HOT, MELT, MOVE, OPEN, PUSH, Properties, SHUT, SINK, STOP, Table, YOU,
};
use super::world::{Body, BodyId, NOWHERE, Spot, Way};

/// Bodies of one cell, with their properties.
type Company = SmallVec<[(BodyId, Properties); 8]>;

impl Play {
    pub(super) fn game_move(&mut self, way: Option<Way>) {
        let table = self.table.clone();
        if let Some(way) = way {
            self.act_front_first(
                &table.yous,
                YOU,
                |_| way,
                |play, id| play.has_you_stepped |= play.game_step(id, way),
            );
        }
        self.act_front_first(
            &table.movers,
            MOVE,
            |body| body.way,
            |play, id| {
                let body = play.world.body(id);
                if !play.game_step(id, body.way) {
                    play.world.set(id, Body { way: body.way.opposite(), ..body });
                    play.game_step(id, body.way.opposite());
                }
            },
        );
        for stage in [Self::convert, Self::game_destroy] {
            self.read_rules();
            if self.unknown.is_some() {
                return;
            }
            stage(self, &self.table.clone());
        }
        self.read_rules();
    }

    fn act_front_first(
        &mut self,
        kinds: &[Kind],
        property: Properties,
        way_of: impl Fn(Body) -> Way,
        mut act: impl FnMut(&mut Self, BodyId),
    ) {
        if kinds.is_empty() {
            return;
        }
        self.begin_phase();
        let mut actors = std::mem::take(&mut self.actors);
        actors.clear();
        let members = kinds.iter().flat_map(|kind| self.world.members(*kind));
        actors.extend(members.filter(|id| self.properties(**id) & property != 0));
        actors.sort_unstable_by_key(|id| {
            let body = self.world.body(*id);
            let is_backwards = self.world.ahead(body.spot, way_of(body)) > body.spot;
            (way_of(body), if is_backwards { !body.spot } else { body.spot }, body)
        });
        for id in &actors {
            // One that is YOU may have been pushed by a companion, which was its step.
            let has_stepped = property == YOU && self.has_moved(*id);
            if self.world.body(*id).spot != NOWHERE && !has_stepped {
                act(self, *id);
            }
        }
        self.actors = actors;
    }

    /// Moves a body with all that it pushes, or nothing.
    fn game_step(&mut self, id: BodyId, way: Way) -> bool {
        self.line.clear();
        self.doomed.clear();
        let mut spot = self.world.body(id).spot;
        let mut pushers = Company::new();
        pushers.push((id, self.properties(id)));
        while !pushers.is_empty() {
            self.spend(1);
            spot = self.world.ahead(spot, way);
            if self.world.is_wall(spot) || self.is_spent() {
                return false;
            }
            // What has just come this way set out from the same cell, and travels alongside.
            let is_alongside = |id: &BodyId| self.moved_way(*id) == Some(way);
            let mut ahead = self.company(self.world.at(spot).filter(|id| !is_alongside(id)));
            for (pusher, properties) in &pushers {
                self.line.push(*pusher);
                if !self.doomed.contains(pusher)
                    && let Some(at) = ahead.iter().position(|(_, it)| unlocks(*properties, *it))
                {
                    self.doomed.extend([*pusher, ahead.remove(at).0]);
                }
            }
            if ahead.iter().any(|(_, properties)| properties & (STOP | PUSH) == STOP) {
                return false;
            }
            ahead.retain(|(_, properties)| *properties & PUSH != 0);
            pushers = ahead;
        }
        self.advance_line(way);
        self.bury(&self.table.clone());
        true
    }

    /// Sorted, so that nothing depends on how the bodies came to be where they are.
    #[inline]
    fn company(&self, ids: impl Iterator<Item = BodyId>) -> Company {
        let mut company: Company = ids.map(|id| (id, self.properties(id))).collect();
        company.sort_unstable_by_key(|(id, _)| self.world.body(*id));
        company
    }

    fn convert(&mut self, table: &Table) {
        self.doomed.clear();
        self.made.clear();
        for entry in &table.conversions {
            for id in self.world.members(entry.kind) {
                if entry.guard.admits(self, *id) {
                    self.spend(1);
                    self.doomed.push(*id);
                    self.made.extend(entry.value.map(|kind| (*id, kind)));
                }
            }
        }
        self.replace_doomed();
    }

    fn game_destroy(&mut self, table: &Table) {
        self.doomed.clear();
        self.for_each_meeting(table, |play, spot| play.doom(spot));
        self.bury(table);
    }

    fn doom(&mut self, spot: Spot) {
        let everyone = self.company(self.world.at(spot));
        if everyone.iter().all(|(_, properties)| properties & (SINK | HOT | DEFEAT | OPEN) == 0) {
            return;
        }
        for floats in [0, FLOAT] {
            let mut left = everyone.clone();
            left.retain(|(_, properties)| *properties & FLOAT == floats);
            let any = |left: &Company, wanted| left.iter().any(|(_, it)| it & wanted != 0);
            if left.len() > 1 && any(&left, SINK) {
                self.doomed.extend(left.drain(..).map(|(id, _)| id));
            }
            for (cause, victim) in [(HOT, MELT), (DEFEAT, YOU)] {
                if any(&left, cause) {
                    self.doomed.extend(left.iter().filter(|it| it.1 & victim != 0).map(|it| it.0));
                    left.retain(|(_, properties)| *properties & victim == 0);
                }
            }
            let find = |left: &Company, wanted| left.iter().find(|it| it.1 & wanted != 0).copied();
            while let Some(((key, _), (door, _))) = find(&left, OPEN).zip(find(&left, SHUT)) {
                self.doomed.extend([key, door]);
                left.retain(|(id, _)| *id != key && *id != door);
            }
        }
    }

    /// Destroys the doomed bodies, each of which leaves what it HAS.
    fn bury(&mut self, table: &Table) {
        self.made.clear();
        for id in &self.doomed {
            self.spend(table.drops.len());
            for entry in table.drops.iter().filter(|it| it.kind == self.world.body(*id).kind) {
                if entry.guard.admits(self, *id) {
                    self.made.push((*id, entry.value));
                }
            }
        }
        self.replace_doomed();
    }

    /// Removes the doomed bodies, and puts one of each kind that they make in their place.
    fn replace_doomed(&mut self) {
        if self.doomed.is_empty() {
            return;
        }
        self.made.sort_unstable();
        self.made.dedup();
        let made = std::mem::take(&mut self.made);
        self.doomed.retain(|id| made.binary_search_by_key(id, |(maker, _)| *maker).is_err());
        self.doomed.iter().for_each(|id| self.world.remove(*id));
        for of_one in made.chunk_by(|a, b| a.0 == b.0) {
            let old = self.world.body(of_one[0].0);
            for (at, (id, kind)) in of_one.iter().enumerate() {
                let body = Body { kind: *kind, way: self.way_for(*kind, old.way), ..old };
                if at == 0 { self.world.set(*id, body) } else { self.world.add(body) }
            }
        }
        self.made = made;
    }
}

/// Whether one is OPEN and the other SHUT, at the same height.
fn unlocks(one: Properties, other: Properties) -> bool {
    let fits = |key: Properties, door: Properties| key & OPEN != 0 && door & SHUT != 0;
    (fits(one, other) || fits(other, one)) && one & FLOAT == other & FLOAT
}
