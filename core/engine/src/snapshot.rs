//! A board as its difference from the level's start, so that still objects take no room.
//!
//! The form is the number of home bodies that are gone, their ids, and then the bodies that
//! stand in their stead, sorted. It does not say which became which, so boards that differ only
//! by a swap of equal objects have one snapshot; and equal snapshots are equal boards.

use super::kinds::Kind;
use super::world::{Body, BodyId, NOWHERE, Way, World};

/// Lists that are kept between snapshots, to spare allocations.
#[derive(Default)]
pub(super) struct Snapshots {
    gone: Vec<BodyId>,
    pub added: Vec<Body>,
    /// Whether things have ranks, which then take a number each.
    pub has_ranks: bool,
}

impl Snapshots {
    /// Appends the world's snapshot to `out`.
    pub fn take(&mut self, world: &World, out: &mut Vec<u32>) {
        self.gone.clear();
        self.added.clear();
        for &id in &world.touched {
            let (body, home) = (world.body(id), world.home.get(id as usize));
            if home != Some(&body) {
                self.gone.extend(home.map(|_| id));
                self.added.extend((body.spot != NOWHERE).then_some(body));
            }
        }
        self.gone.sort_unstable();
        self.added.sort_unstable();

        // Homes are sorted too, so one pass finds the bodies that stand where an equal one stood.
        let count_at = out.len();
        out.push(0);
        let (mut gone, home) = (self.gone.iter().copied().peekable(), |id| world.home[id as usize]);
        self.added.retain(|body| {
            out.extend(std::iter::from_fn(|| gone.next_if(|id| home(*id) < *body)));
            gone.next_if(|id| home(*id) == *body).is_none()
        });
        out.extend(gone);
        out[count_at] = (out.len() - count_at - 1) as u32;
        for body in &self.added {
            out.push(body.spot << 11 | u32::from(body.kind.0) << 2 | u32::from(body.way.0));
            if self.has_ranks && !body.kind.is_word() {
                out.push(body.rank);
            }
        }
    }

    pub fn restore(&self, world: &mut World, snapshot: &[u32]) {
        world.reset();
        let (gone, added) = snapshot[1..].split_at(snapshot[0] as usize);
        let (mut gone, mut added) = (gone.iter().copied(), added.iter().copied());
        while let Some(packed) = added.next() {
            let kind = Kind((packed >> 2) as u16 % Kind::COUNT as u16);
            let rank = if self.has_ranks && !kind.is_word() { added.next() } else { None };
            let way = Way(packed as u8 & 3);
            let id = gone.next().unwrap_or_else(|| world.spare());
            world.touch(id);
            world.write(id, Body { spot: packed >> 11, kind, way, rank: rank.unwrap_or(0) });
        }
        for id in gone {
            world.touch(id);
            world.write(id, Body::default());
        }
        // Bodies may have shared a spot on their way.
        world.has_overflowed = false;
    }
}
