//! What a search says where the game's undo could change what happens.

use babalint_engine::Unknown;
use babalint_solver::{UnknownReason, Verdict};

use crate::Dialect::Game;
use crate::tests::boards::with_yard;
use crate::tests::fixture::search;

#[test]
fn a_contested_push_is_unknown_only_if_undo_can_reorder_its_pushers() {
    // The bat from above is the older, so the other decides where the box ends. Then it goes on down.
    let verdict = |hazard: &str, second_bat: &str| {
        let rules =
            "BABA IS YOU, BAT IS MOVE, BOX IS PUSH, BAT IS MELT, FIRE IS HOT, BABA ON BOX IS WIN";
        let yard = format!(
            "edge bat:down edge edge baba / . box {second_bat} edge . / edge {hazard} edge edge edge / edge . edge edge flag"
        );
        search(&with_yard(Game, rules, &yard), 100_000).verdict
    };
    assert_eq!(verdict("fire", "bat:left"), Verdict::Unknown(UnknownReason::Model(Unknown::Undo)));
    assert!(verdict(".", "bat:left").is_unwinnable());
    // Two bats move at once and one melts, but neither is in the other's way.
    assert!(verdict("fire", "bat:up").is_unwinnable());
}

#[test]
fn a_player_that_a_condition_converts_may_be_saved_by_undo() {
    let verdict = |rule: &str| {
        let rules = format!("BABA IS YOU, FLAG IS WIN, {rule}");
        search(&with_yard(Game, &rules, "baba bog . flag"), 1000).verdict
    };
    let unknown = Verdict::Unknown(UnknownReason::Model(Unknown::UndoneConversion));
    assert_eq!(verdict("BABA ON BOG IS ROCK"), unknown);
    assert!(verdict("BOG IS SINK").is_unwinnable());
}
