//! The order of the objects, and what rests on it.

use babalint_engine::Unknown;
use babalint_solver::{UnknownReason, Verdict};

use super::{Game, analyse, plays};
use crate::tests::fixture::search;

#[test]
fn a_floor_tile_does_not_change_who_moves_first() {
    let rules = "BAT IS MOVE, BOX IS PUSH";
    plays(
        &[Game],
        &[
            [
                rules,
                ". bat:down . / bat box . / . . .",
                "S",
                ". . . / . bat&bat:down . / . box:down .",
            ],
            [
                rules,
                ". bat:down . / tile&bat box . / . . .",
                "S",
                ". . . / tile bat&bat:down . / . box:down .",
            ],
        ],
    );
}

#[test]
fn a_contested_push_is_unknown_only_if_undo_can_reorder_its_pushers() {
    // The bat from above is the older, so the other decides where the box ends. Then it goes on down.
    let verdict = |hazard: &str, second_bat: &str| {
        let rules = "BABA IS YOU, BAT IS MOVE, BOX IS PUSH, BAT IS MELT, FIRE IS HOT, FLAG IS WIN";
        let yard = format!(
            "edge bat:down edge edge baba / . box {second_bat} edge . / edge {hazard} edge edge edge / edge . edge edge flag"
        );
        search(&analyse(Game, rules, &yard), 100_000).verdict
    };
    assert_eq!(verdict("fire", "bat:left"), Verdict::Unknown(UnknownReason::Model(Unknown::Undo)));
    assert_eq!(verdict(".", "bat:left"), Verdict::Unwinnable);
    // Two bats move at once and one melts, but neither is in the other's way.
    assert_eq!(verdict("fire", "bat:up"), Verdict::Unwinnable);
}

#[test]
fn what_comes_of_is_all_reverts_to_what_it_came_from() {
    plays(&[Game], &[["IDLE BOX IS ALL, BAT IS REVERT", "box", "SR", "box&box"]]);
}

#[test]
fn the_two_thousandth_object_is_one_too_many() {
    let ending = |rocks: usize| {
        let cells: Vec<_> = (0..2000).map(|at| if at < rocks { "rock" } else { "." }).collect();
        let yard = cells.chunks(50).map(|row| row.join(" ")).collect::<Vec<_>>().join(" / ");
        super::after(Game, "ROCK IS PUSH", &yard, "S").ends_with("(TooComplex)")
    };
    assert_eq!([ending(1996), ending(1997)], [false, true]);
}
