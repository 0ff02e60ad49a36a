//! The engine's word that a walk over free cells changes nothing else.

use babalint_engine::{Engine, Passage, Walker};
use babalint_model::cell::Facing;
use babalint_model::words::{Class, Lexicon};

use super::*;

/// Walks right while the cells ahead are said to be free, checking each move against `walk`.
/// Answers how many cells that was.
#[track_caller]
fn free_cells(rules: &str, yard: &str) -> usize {
    let analysis = with_yard(Game, rules, yard);
    let Ok(mut engine) = babalint_engine::start(&analysis, 0) else { return 0 };
    let mut walker = Walker::default();
    if !engine.find_walker(&mut walker) {
        return 0;
    }
    let picture = |engine: &dyn Engine| boards::picture(&engine.level().unwrap());
    let mut cells = 0;
    loop {
        let board = &engine.world().board;
        let to = board.ahead(board.object(walker.id).at, Facing::Right);
        let is_free = |id| walker.passages[board.object(id).kind.noun().index()] == Passage::Free;
        if board.is_border(to) || !board.at(to).all(is_free) {
            return cells;
        }
        // A walker says for itself what it would drag along.
        if walker.pulls.contains(&true) {
            return cells;
        }
        let before = engine.world().checkpoint();
        engine.walk(walker.id, to, Facing::Right);
        let walked = picture(&*engine);
        engine.undo(before);
        let report = engine.step(Move::Right, None).unwrap();
        assert_eq!(picture(&*engine), walked, "{rules}");
        assert!(report.ending.is_none() && !report.took_bonus, "{rules}");
        cells += 1;
    }
}

#[test]
fn a_walk_crosses_scenery_and_ends_at_what_acts() {
    assert_eq!(free_cells("BABA IS YOU, ROCK IS RED", "baba . rock ."), 3);
    assert_eq!(free_cells("BABA IS YOU, ROCK IS SINK", "baba . rock ."), 1);
}

#[test]
fn no_walk_passes_a_bomb_that_outlasts_its_blast() {
    assert_eq!(free_cells("BABA IS YOU, ROCK IS BOOM AND SAFE", "baba . rock ."), 0);
    let wider = "BABA IS YOU, ROCK IS BOOM AND SAFE, ROCK IS BOOM";
    assert_eq!(free_cells(wider, "baba . . . / . . . rock"), 0);
}

/// SAFE keeps an object there that its other property would destroy.
#[test]
fn no_property_acts_on_a_walk_that_is_said_to_be_free() {
    let lexicon = Lexicon::new(Game);
    let properties = lexicon.words().filter(|name| lexicon.class(*name) == Class::Property);
    for word in properties.map(|name| lexicon.word(name)) {
        for rules in [
            format!("BABA IS YOU, ROCK IS {word}"),
            format!("BABA IS YOU, ROCK IS {word} AND SAFE"),
            format!("BABA IS YOU AND {word}, ROCK IS RED"),
        ] {
            free_cells(&rules, "baba . rock . / . rock . .");
        }
    }
}
