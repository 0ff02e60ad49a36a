//! A snapshot brings back all that the rest of a game depends on.

use super::*;

#[test]
fn a_loaded_snapshot_plays_on_as_the_game_did() {
    for (rules, yard, moves) in [
        ("BABA IS YOU AND UP, KEKE IS MOVE, BOX IS PUSH", "baba box . . / . keke . .", "RRDLSS"),
        (
            "BABA IS YOU, BABA MAKE ROCK, KEKE IS MOVE AND SINK",
            "baba . . / keke:left . .",
            "RRDLUS",
        ),
        ("BABA IS YOU AND HOLD, KEKE IS MOVE", "baba rock . . / keke . . .", "RRRDLL"),
        ("IDLE BOX IS BAT, NOT IDLE BAT IS REVERT", "box .", "SRSR"),
        ("KEKE IS MOVE, IDLE KEKE IS BACK", "keke . . . .", "RRSSR"),
        ("LEVEL IS SHIFT AND TURN, KEKE IS MOVE", ". . . / . keke . / . . .", "SSSSS"),
    ] {
        let mut engine = babalint_engine::start(&with_yard(Game, rules, yard), 0).unwrap();
        let mut turns = Vec::new();
        for key in Move::parse_all(moves).unwrap() {
            let mut before = Vec::new();
            engine.save(&mut before);
            engine.step(key, None).unwrap();
            let mut after = Vec::new();
            engine.save(&mut after);
            turns.push((before, key, after, places(&*engine)));
        }
        for (before, key, after, expected) in turns.into_iter().rev() {
            engine.load(&before);
            engine.step(key, None).unwrap();
            assert_eq!(places(&*engine), expected, "{rules}");
            let mut again = Vec::new();
            engine.save(&mut again);
            assert_eq!(again, after, "{rules}");
        }
    }
}

/// What stands where. A snapshot may leave out facings.
fn places(engine: &dyn babalint_engine::Engine) -> Vec<String> {
    let level = engine.level().unwrap();
    level.objects().iter().map(|it| format!("{} {:?}", level.label(it.tile), it.cell)).collect()
}
