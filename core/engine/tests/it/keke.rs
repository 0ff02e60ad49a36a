//! The Keke engine.

use super::*;

#[test]
fn keke_steps_go_by_rule_and_then_by_object() {
    plays(
        &[Keke],
        &[
            // The one behind goes first, and YOU blocks YOU.
            ["BABA IS YOU", "baba baba .", "R", "baba . baba"],
            ["KEKE IS YOU, BABA IS YOU", "baba keke .", "R", ". baba keke"],
            ["BABA IS YOU, KEKE IS YOU", "baba keke .", "R", "baba . keke"],
            // What was pushed has moved, and does not step again.
            ["BABA IS YOU, BABA IS PUSH", "baba baba . .", "R", ". baba baba ."],
            ["BABA IS YOU, ROCK IS PUSH, ROCK IS STOP", "baba rock .", "R", "baba rock ."],
            ["BABA IS YOU, KEKE IS MOVE", "baba keke:up .", "R", "baba keke:down ."],
            ["BABA IS YOU, KEKE IS MOVE", "keke baba", "S", ". baba&keke"],
            // A blocked thing only turns round.
            ["KEKE IS MOVE", ". keke", "S", ". keke:left"],
            ["KEKE IS MOVE", ". keke", "SS", "keke:left ."],
        ],
    );
}

#[test]
fn keke_destruction_removes_both_parties() {
    plays(
        &[Keke],
        &[
            ["BABA IS YOU, SKULL IS KILL", "baba skull", "R", ". ."],
            ["BABA IS YOU, GOOP IS SINK", "baba goop", "R", ". ."],
            ["BABA IS YOU, GOOP IS SINK, ROCK IS PUSH", "baba rock goop", "R", ". baba ."],
            ["BABA IS YOU, GOOP IS SINK", "baba WIN goop", "R", ". baba goop&WIN"],
            ["BABA IS YOU, BABA IS MELT, LAVA IS HOT", "baba lava", "R", ". ."],
            ["LAVA IS HOT, LAVA IS MELT", "lava", "S", "."],
            // YOU is destroyed before the movers step, so the skull has no time to leave.
            [
                "BABA IS YOU, SKULL IS KILL, KEKE IS MOVE",
                "baba skull / keke .",
                "R",
                ". . / . keke",
            ],
        ],
    );
}

#[test]
fn keke_conversions_chain_at_each_reading() {
    plays(
        &[Keke],
        &[
            ["ROCK IS FLAG", "rock:up", "", "flag"],
            ["ROCK IS FLAG, FLAG IS KEKE", "rock", "", "keke"],
            [
                "FLAG IS KEKE, ROCK IS FLAG, BABA IS YOU",
                "rock baba . WIN .",
                "R",
                "flag . baba WIN .",
            ],
            [
                "FLAG IS KEKE, ROCK IS FLAG, BABA IS YOU",
                "rock baba . WIN .",
                "RR",
                "keke . . baba WIN",
            ],
            // Two conversions of one noun: the first takes all.
            ["ROCK IS FLAG, ROCK IS KEKE", "rock", "", "flag"],
            ["ROCK IS FLAG, ROCK IS ROCK", "rock", "", "rock"],
            // A converted object goes last, so the old baba has made room for it.
            ["ROCK IS BABA, BABA IS YOU", "rock baba .", "R", ". baba baba"],
        ],
    );
}
