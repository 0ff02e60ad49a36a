//! Guesses how far the conditions on WIN are from holding, as in `LEVEL WITHOUT GHOST IS WIN`.

use babalint_engine::World;
use babalint_model::words::{Behaviour, Name};

use super::goal_distance::distance;
use super::{Cost, Estimate, Evaluator};
use crate::Config;
use crate::space::aim::Aim;
use crate::space::explorer::Explorer;

/// The most that unmet conditions can add to an estimate.
const LONGEST_GAP: usize = 100;

struct ConditionGap(Config);

pub(super) fn start(explorer: &Explorer) -> Option<Box<dyn Evaluator>> {
    if !explorer.config.condition_gap {
        return None;
    }
    Some(Box::new(ConditionGap(explorer.config)))
}

impl Evaluator for ConditionGap {
    fn estimate(&mut self, world: &World, aim: &Aim) -> Estimate {
        match aim {
            Aim::Win => Estimate::of(gap_to_win(world, &self.0).min(LONGEST_GAP) as Cost),
            _ => Estimate::of(0),
        }
    }
}

/// The gap of the nearest rule that gives WIN. It is 0 if one has no condition that this can measure.
pub(crate) fn gap_to_win(world: &World, config: &Config) -> usize {
    let (table, board) = (&world.table, &world.board);
    if !table.conditional.contains(Behaviour::WIN) {
        return 0;
    }
    let members = |name: Name| world.kinds.noun(name).map_or(&[][..], |it| board.members(it));
    let gaps = table.effects_giving(Behaviour::WIN).map(|effect| {
        let Some(effect) = effect else { return 0 };
        let is_level = effect.noun() == Name::LEVEL;
        let conditions = table.book.conditions(effect);
        let demands = conditions.flat_map(|it| it.arguments.iter().map(|noun| (it.term, noun)));
        let gaps = demands.filter(|(_, noun)| !noun.negated).map(|(term, noun)| {
            let is_close = matches!(term.name, Name::ON | Name::NEAR | Name::NEXTTO | Name::FACING);
            match (term.negated, is_level) {
                (false, _) if term.name == Name::WITHOUT => {
                    config.removal_cost * members(noun.name).len()
                }
                (true, true) if is_close => config.removal_cost * members(noun.name).len(),
                (false, false) if is_close => {
                    distance(board, members(effect.noun()), members(noun.name))
                        .unwrap_or(config.missing_cost)
                }
                _ => 0,
            }
        });
        gaps.sum()
    });
    gaps.min().unwrap_or(0)
}
