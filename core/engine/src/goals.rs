//! What counts as solving a level.

use babalint_model::analysis::Analysis;
use babalint_model::level::Goal;
use babalint_model::words::Name;

use crate::Unknown;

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
    let on_board = level.objects().iter().filter(|it| it.tile.is_word).map(|it| it.tile.name);
    let words: Vec<Name> = on_board.chain(level.spellable_words()).collect();
    let has_any = |names: &[Name]| words.iter().any(|word| names.contains(word));
    has_any(&[Name::BONUS, Name::LEVEL])
        && !has_any(&[Name::WIN, Name::END, Name::DONE])
        && Unknown::hidden_in(level).is_none()
}
