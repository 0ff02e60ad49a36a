//! Finds the words and movable things that no approach needs.

use babalint_engine::{Outcome, Replay};
use babalint_model::analysis::Analysis;
use babalint_model::level::ObjectId;

use super::Approach;

/// How many times the approaches may be replayed, and with how much effort: a tenth of a second's.
/// What is still in doubt then is not called spare.
const MOST_TRIALS: usize = 64;
const MOST_EFFORT: usize = 5_000_000;

/// No approach uses such an object or has it in a sentence, and each still wins without them all.
pub(super) fn find(analysis: &Analysis, approaches: &[Approach]) -> Vec<ObjectId> {
    if approaches.is_empty() {
        return Vec::new();
    }
    let objects = analysis.level.objects();
    let is_idle = |id: &ObjectId| {
        let (tile, cell) = (objects[*id].tile, objects[*id].cell);
        (tile.is_word || approaches.iter().any(|it| it.movable.contains(&tile.name)))
            && !approaches.iter().any(|it| {
                it.used.contains(&(tile.name, tile.is_word, cell)) || it.spelling.contains(&cell)
            })
    };
    let idle: Vec<_> = (0..objects.len()).filter(is_idle).collect();
    let (mut spare, mut groups) = (Vec::new(), vec![&idle[..]]);
    let mut effort = 0;
    for _ in 0..MOST_TRIALS {
        let Some(group) = groups.pop().filter(|it| !it.is_empty() && effort < MOST_EFFORT) else {
            break;
        };
        if wins_without(analysis, approaches, &[&spare, group].concat(), &mut effort) {
            spare.extend(group);
        } else if group.len() > 1 {
            let (first, second) = group.split_at(group.len() / 2);
            groups.extend([second, first]);
        }
    }
    spare
}

/// `gone` is sorted.
fn wins_without(
    analysis: &Analysis,
    approaches: &[Approach],
    gone: &[ObjectId],
    effort: &mut usize,
) -> bool {
    let mut level = analysis.level.clone();
    let kept = (0..).zip(level.objects()).filter(|(id, _)| gone.binary_search(id).is_err());
    if level.set_board(level.width(), level.height(), kept.map(|(_, it)| *it).collect()).is_err() {
        return false;
    }
    let analysis = Analysis::new(level, analysis.convention.clone());
    approaches.iter().all(|approach| {
        let replay = Replay::of(&analysis, &approach.moves);
        *effort += replay.effort;
        replay.outcome == Outcome::Won
    })
}
