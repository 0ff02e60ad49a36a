//! Finds the words and movable things that no approach needs, and that keep no other way shut.

use std::collections::{BTreeMap, BTreeSet};

use babalint_engine::{Outcome, Replay};
use babalint_model::analysis::Analysis;
use babalint_model::level::Object;
use babalint_model::words::Name;

use super::story::without;
use super::{Approach, Bans};
use crate::budget::Meter;
use crate::portfolio;
use crate::query::Query;

/// So many kinds of tile are looked into, and so many sets of bans tried for each.
const MOST_KINDS: usize = 8;
const MOST_BANS: usize = 8;

/// All the idle tiles of one kind. They go or stay together, since two may do a job that one cannot.
type Group = Vec<Object>;

pub(super) struct Inquiry<'a, 'b> {
    pub analysis: &'a Analysis,
    pub meter: &'a mut Meter<'b>,
    pub wins: &'a [Approach],
    /// No win of the level is known to do without all of such a set.
    pub closed: Vec<Bans>,
    /// For each search.
    pub quota: usize,
    /// Whether more work could show that something is not spare after all.
    pub is_cut_off: bool,
}

impl Inquiry<'_, '_> {
    /// Nothing if the budget ran out first.
    pub fn find_spare(&mut self) -> Option<Vec<Object>> {
        let mut groups = idle_groups(self.analysis, self.wins);
        groups.truncate(MOST_KINDS);
        let all = groups.concat();
        if all.is_empty() || self.can_go(&all)? {
            return Some(all);
        }
        let mut spare = Vec::new();
        for group in groups.iter().filter(|_| groups.len() > 1) {
            let more = [&spare[..], group].concat();
            if self.can_go(&more)? {
                spare = more;
            }
        }
        Some(spare)
    }

    /// Whether every known win still wins without these objects, and a search finds no new way.
    fn can_go(&mut self, gone: &[Object]) -> Option<bool> {
        let Some(analysis) = without_all(self.analysis, gone) else { return Some(false) };
        if !all_win(&analysis, self.wins) {
            return Some(false);
        }
        let mut is_cut_off = false;
        for bans in self.closed.iter().take(MOST_BANS) {
            let banned = Vec::from_iter(bans.iter().cloned());
            let (hint, quota) = (&self.wins[0].moves[..], self.quota);
            let query =
                Query { banned: &banned, hint, quota, shortening: Some(0), ..Query::ANY_WIN };
            let answer = portfolio::answer(&analysis, query, self.meter);
            if answer.moves().is_some() {
                return Some(false);
            }
            if self.meter.end.is_some() {
                return None;
            }
            is_cut_off |= answer.is_cut_off;
        }
        self.is_cut_off |= is_cut_off;
        Some(true)
    }
}

/// Whether what was found to be spare is so for these wins too, which may have been found since.
pub(super) fn still_holds(analysis: &Analysis, wins: &[Approach], spare: &[Object]) -> bool {
    spare.is_empty()
        || spare.iter().all(|it| is_idle(it, wins))
            && without_all(analysis, spare).is_some_and(|it| all_win(&it, wins))
}

fn without_all(analysis: &Analysis, gone: &[Object]) -> Option<Analysis> {
    let key = |it: &Object| (it.cell, it.tile.name, it.tile.is_word);
    let gone: BTreeSet<_> = gone.iter().map(key).collect();
    without(analysis, |it| gone.contains(&key(it)))
}

fn all_win(analysis: &Analysis, wins: &[Approach]) -> bool {
    wins.iter().all(|win| Replay::of(analysis, &win.moves).outcome == Outcome::Won)
}

/// Whether it is a word or a movable thing that no win uses, or has in a sentence.
fn is_idle(Object { tile, cell, .. }: &Object, wins: &[Approach]) -> bool {
    let is_used = |win: &Approach| {
        win.used.contains(&(tile.name, tile.is_word, *cell)) || win.spelling.contains(cell)
    };
    (tile.is_word || wins.iter().any(|it| it.movable.contains(&tile.name)))
        && !wins.iter().any(is_used)
}

fn idle_groups(analysis: &Analysis, wins: &[Approach]) -> Vec<Group> {
    let mut groups = BTreeMap::<(bool, Name), Group>::new();
    for object in analysis.level.objects().iter().filter(|it| is_idle(it, wins)) {
        groups.entry((!object.tile.is_word, object.tile.name)).or_default().push(*object);
    }
    groups.into_values().collect()
}
