//! What counts as solving a level.

use babalint_model::analysis::Analysis;
use babalint_model::level::Goal;
use babalint_model::words::Name;

/// The level's `goal`. Without that line it is a win, unless there can be none: then a BONUS or a
/// transformation solves the level.
pub fn goals(analysis: &Analysis) -> &'static [Goal] {
    match analysis.level.header.goal {
        Some(Goal::Win) => &[Goal::Win],
        Some(Goal::Bonus) => &[Goal::Bonus],
        Some(Goal::Transform) => &[Goal::Transform],
        None if *analysis.has_only_other_goals.get_or_init(|| has_only_other_goals(analysis)) => {
            &[Goal::Bonus, Goal::Transform]
        }
        None => &[Goal::Win],
    }
}

fn has_only_other_goals(analysis: &Analysis) -> bool {
    let level = &analysis.level;
    // Without one of these there is no other goal, which spares most levels the analysis.
    let is_needed = |name: Name| matches!(name, Name::BONUS | Name::LEVEL);
    let has_word = level.objects().iter().any(|it| it.tile.is_word && is_needed(it.tile.name))
        || level.spellable_words().into_iter().any(is_needed);
    has_word
        && crate::reachability_unless(analysis, |it| it.may_reach(Goal::Win))
            .is_some_and(|it| it.may_reach(Goal::Bonus) || it.may_reach(Goal::Transform))
}
