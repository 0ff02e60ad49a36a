//! Whether a map's own rules could ever act on its icons, its paths or its cursor.
//!
//! Until a rule names one of those, or gives something a property that acts on whatever it touches,
//! they take no part in play. So the analysis of the board without paths and cursor says which words
//! may come first.

use babalint_engine::Reachability;
use babalint_model::analysis::Analysis;
use babalint_model::cell::Cell;
use babalint_model::level::{Level, Object, Tile};
use babalint_model::map::{LandmarkKind, Path};
use babalint_model::words::{Behaviour, Class, Name};

/// A clause that says why the map may be disturbed. `cells` are those that the cursor could reach.
pub(super) fn of(analysis: &Analysis, cells: &[Cell]) -> Option<String> {
    let level = &analysis.level;
    if level.may_be_modded() {
        return Some("a mod may change its rules".into());
    }
    if level.landmarks.iter().any(|it| it.path().is_some_and(|path| path.is_word)) {
        return Some("some of its paths are words".into());
    }
    if level.objects().iter().all(|it| !it.tile.is_word) {
        return None;
    }
    let still = Analysis::new(without_cursor(level), analysis.convention.clone());
    let Some(known) = babalint_engine::reachability(&still) else {
        return Some("what its words can do is not known".into());
    };
    if let Some(name) = known.widened_by().or_else(|| naming_word(&still, known)) {
        return Some(format!("the word {} can be part of its rules", level.lexicon.word(name)));
    }
    let on_contact = Behaviour::SHIFT | Behaviour::TELE | Behaviour::SINK | Behaviour::SWAP;
    if let Some(cell) = cells.iter().find(|cell| known.may_act_in(on_contact, **cell)) {
        let cell = analysis.grid().name(*cell);
        return Some(format!("its rules may move or destroy what is at {cell}"));
    }
    let entrances =
        level.landmarks.iter().filter(|it| matches!(it.kind, LandmarkKind::Entrance(_)));
    let may_move = |cell: &Cell| level.tiles_at(*cell).any(|tile| !known.is_fixed(tile, *cell));
    let cell = entrances.map(|it| it.cell).find(may_move)?;
    Some(format!("its rules may move the entrance at {}", analysis.grid().name(cell)))
}

/// With a thing for each icon, as the game has.
fn without_cursor(level: &Level) -> Level {
    let mut objects = level.objects().to_vec();
    objects.retain(|it| it.tile.noun() != Name::CURSOR);
    for icon in level.landmarks.iter().filter(|it| matches!(it.kind, LandmarkKind::Icon(_))) {
        if level.tiles_at(icon.cell).all(|tile| tile.noun() != Name::LEVEL) {
            objects.push(Object::new(Tile::thing(Name::LEVEL), icon.cell));
        }
    }
    let mut still = level.clone();
    // A cell that has no room for its icon is past any map that the game could hold.
    _ = still.set_board(level.width(), level.height(), objects);
    still
}

/// A word that may be part of a rule, and may mean an icon, a path or the cursor, or reach one.
fn naming_word(analysis: &Analysis, known: &Reachability) -> Option<Name> {
    let level = &analysis.level;
    let paths = level.landmarks.iter().filter_map(|it| Some(it.path()?.name.as_str()));
    let mut names: Vec<Name> =
        paths.chain([Path::LINE]).filter_map(|it| level.lexicon.find(it)).collect();
    names.extend([Name::CURSOR, Name::LEVEL, Name::ALL, Name::SELECT, Name::BOOM]);

    let words = || level.objects().iter().enumerate().filter(|(_, it)| it.tile.is_word);
    let has_condition =
        words().any(|(_, it)| matches!(level.class(it.tile), Some(Class::Infix | Class::Prefix)));
    let may_words_move = words().any(|(_, it)| !known.is_fixed(it.tile, it.cell))
        || level.cells().any(|cell| known.may_gain_word(cell));
    // Which conditions may be spelled is not worked out.
    let may_be_condition = has_condition && may_words_move;
    let may_serve = |id, word: &Object| {
        analysis.serves(id)
            || may_be_condition
            || !known.rules_in_reach(word.tile, word.cell).is_empty()
    };
    let negates_subject = |word: &Object| {
        let now = (0..analysis.book.rules.len()).map(|rule| analysis.show_rule(rule));
        now.chain(known.rules_in_reach(word.tile, word.cell)).any(|rule| rule.starts_with("NOT "))
    };
    let tile = words().find(|(id, word)| {
        let name = word.tile.name;
        let may_mean_one =
            names.contains(&name) || name == Name::NOT && (has_condition || negates_subject(word));
        may_mean_one && may_serve(*id, word)
    });
    let spelled =
        if may_words_move { level.spellable_words() } else { analysis.words_in_letters() };
    let in_letters = spelled.into_iter().find(|it| names.contains(it) || *it == Name::NOT);
    tile.map(|(_, word)| word.tile.name).or(in_letters)
}
