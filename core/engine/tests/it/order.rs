//! The order of the objects, and what rests on it.

use super::*;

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
fn what_comes_of_is_all_reverts_to_what_it_came_from() {
    plays(&[Game], &[["IDLE BOX IS ALL, BAT IS REVERT", "box", "SR", "box&box"]]);
}

#[test]
fn the_two_thousandth_object_is_one_too_many() {
    let ending = |rocks: usize| {
        let cells: Vec<_> = (0..2000).map(|at| if at < rocks { "rock" } else { "." }).collect();
        let yard = cells.chunks(50).map(|row| row.join(" ")).collect::<Vec<_>>().join(" / ");
        after(Game, "ROCK IS PUSH", &yard, "S").ends_with("(TooComplex)")
    };
    assert_eq!([ending(1996), ending(1997)], [false, true]);
}

#[test]
fn a_move_says_when_the_order_of_the_objects_may_have_decided_it() {
    for (rules, yard, has_mattered) in [
        ("ROCK IS PUSH", "rock . rock", false),
        ("ROCK IS MORE", "rock . .", true),
        ("ROCK IS BOOM", "rock . .", true),
        ("KEKE FOLLOW ROCK", ". . keke . rock", false),
        // The rocks are equally near.
        ("KEKE FOLLOW ROCK", "rock . keke . rock", true),
        ("BOX IS HOLD", "box&rock .", false),
        // Only one of the two gets the rock.
        ("BOX IS HOLD", "box&box&rock .", true),
    ] {
        let mut engine = babalint_engine::start(&with_yard(Game, rules, yard), 0).unwrap();
        let report = engine.step(Move::Wait, None).unwrap();
        assert_eq!(report.has_order_mattered, has_mattered, "{rules} | {yard}");
    }
}
