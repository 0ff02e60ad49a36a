//! One move as the Keke AI Competition's engine makes it.

use smallvec::SmallVec;

use super::Play;
use super::kinds::Kind;
use super::table::{DEFEAT, HOT, MELT, MOVE, PUSH, Properties, SINK, STOP, Table, YOU};
use super::world::{Body, BodyId, NOWHERE, Spot, Way};

impl Play {
    pub(super) fn keke_move(&mut self, way: Option<Way>) {
        let table = self.table.clone();
        if let Some(way) = way {
            self.act_in_turn(&table.yous, |play, id| {
                play.has_you_stepped |= play.keke_step(id, way)
            });
            self.keke_destroy(&table);
        }
        self.act_in_turn(&table.movers, |play, id| {
            let body = play.world.body(id);
            if !play.keke_step(id, body.way) {
                play.world.set(id, Body { way: body.way.opposite(), ..body });
            }
        });
        self.keke_destroy(&table);
        if self.world.word_changes.word_moved {
            self.keke_read();
        }
    }

    /// Reads the rules, and applies each conversion in turn, so that they chain.
    pub(super) fn keke_read(&mut self) {
        self.read_rules();
        for conversion in &self.table.clone().conversions {
            let Some(kind) = conversion.value else { continue };
            if self.world.members(conversion.kind).is_empty() {
                continue;
            }
            let ranks = self.world.members(kind).iter().map(|id| self.world.body(*id).rank + 1);
            let mut rank = ranks.max().unwrap_or(0);
            self.act_in_turn(&[conversion.kind], |play, id| {
                let spot = play.world.body(id).spot;
                play.world.set(id, Body { spot, kind, way: Way::default(), rank });
                rank += 1;
            });
        }
    }

    fn act_in_turn(&mut self, kinds: &[Kind], mut act: impl FnMut(&mut Self, BodyId)) {
        for kind in kinds {
            let mut actors = std::mem::take(&mut self.actors);
            actors.clear();
            actors.extend(self.world.members(*kind));
            actors.sort_unstable_by_key(|id| self.world.body(*id).rank);
            actors.iter().for_each(|id| act(self, *id));
            self.actors = actors;
        }
    }

    /// Moves a body with all that it pushes, or nothing.
    fn keke_step(&mut self, id: BodyId, way: Way) -> bool {
        self.line.clear();
        self.line.push(id);
        let (mut spot, mut pushers) = (self.world.body(id).spot, 0..1);
        while !pushers.is_empty() {
            self.spend(1);
            spot = self.world.ahead(spot, way);
            let line = &self.line[pushers.clone()];
            if self.world.is_wall(spot) || line.iter().any(|id| self.has_moved(*id)) {
                return false;
            }
            let is_you = line.iter().any(|id| self.certain(*id) & YOU != 0);
            for other in self.world.at(spot) {
                let properties = self.certain(other);
                let is_solid = if properties & YOU != 0 { is_you } else { properties & MOVE != 0 };
                if properties & STOP != 0 || properties & PUSH == 0 && is_solid {
                    return false;
                }
                self.line.extend((properties & PUSH != 0).then_some(other));
            }
            pushers = pushers.end..self.line.len();
        }
        self.advance_line(way);
        true
    }

    fn keke_destroy(&mut self, table: &Table) {
        let has_loner = |kind: &Kind| !self.world.members(*kind).is_empty();
        if self.world.crowded().is_empty() && !table.self_affecting.iter().any(has_loner) {
            return;
        }
        self.for_each_meeting(table, |play, spot| {
            play.destroy_pairs(spot, YOU, DEFEAT | SINK);
            play.destroy_pairs(spot, 0, SINK);
            play.destroy_pairs(spot, HOT, MELT);
        });
    }

    /// Destroys both parties wherever a thing that is `one` is with a thing that is `other`.
    /// If `one` is no property, any thing but the other itself will do.
    fn destroy_pairs(&mut self, spot: Spot, one: Properties, other: Properties) {
        let things = || self.world.at(spot).filter(|id| !self.world.body(*id).kind.is_word());
        let mut parties = SmallVec::<[BodyId; 8]>::new();
        for second in things().filter(|id| self.certain(*id) & other != 0) {
            let is_first = |id: &BodyId| match one {
                0 => *id != second,
                _ => self.certain(*id) & one != 0,
            };
            parties.extend(things().filter(is_first).flat_map(|first| [first, second]));
        }
        self.spend(parties.len());
        for id in parties {
            self.has_destroyed_twice |= self.world.body(id).spot == NOWHERE;
            self.world.remove(id);
        }
    }
}
