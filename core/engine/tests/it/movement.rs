//! The eight rounds of movement, and what a mover meets.

use super::*;

#[test]
fn you_steps_and_pushes_until_something_stops_it() {
    plays(
        EVERY,
        &[
            ["BABA IS YOU", ". baba", "L", "baba:left ."],
            ["BABA IS YOU", "baba . / . .", "LUSD", ". . / baba:down ."],
            ["BABA IS YOU", "baba rock", "RR", ". rock&baba"],
            ["BABA IS YOU, WALL IS STOP", "baba wall", "R", "baba wall"],
            ["BABA IS YOU, ROCK IS PUSH", "baba rock WIN .", "RR", ". baba rock WIN"],
            [
                "BABA IS YOU, ROCK IS PUSH, WALL IS STOP",
                "baba rock wall .",
                "R",
                "baba rock wall .",
            ],
        ],
    );
}

#[test]
fn game_steps_go_front_first_and_movers_turn_round() {
    plays(
        SHARED,
        &[
            ["BABA IS YOU, WALL IS STOP", "baba:up wall", "R", "baba wall"],
            ["BABA IS YOU AND STOP", "baba baba .", "R", ". baba baba"],
            ["BABA IS YOU AND STOP", ". baba baba", "L", "baba:left baba:left ."],
            ["BABA IS YOU AND PUSH", "baba baba . .", "R", ". baba baba ."],
            ["BABA IS YOU AND PUSH", "baba&baba WIN . .", "R", ". baba&baba WIN ."],
            ["BABA IS YOU", "baba baba", "R", ". baba&baba"],
            ["BABA IS YOU, ROCK IS PUSH AND STOP", "baba rock .", "R", ". baba rock"],
            ["BABA IS YOU, TEXT IS NOT PUSH", "baba WIN", "R", ". WIN&baba"],
            ["KEKE IS MOVE", ". keke", "S", "keke:left ."],
            ["BABA IS YOU AND MOVE", "baba . .", "R", ". . baba"],
        ],
    );
}

#[test]
fn an_open_thing_meets_a_shut_one() {
    let rules = "BABA IS YOU, KEY IS PUSH AND OPEN, DOOR IS SHUT AND STOP";
    plays(
        SHARED,
        &[
            [rules, "baba key door", "R", ". baba ."],
            [rules, "baba door", "R", "baba door"],
            [&format!("{rules}, KEY IS FLOAT"), "baba key door", "R", "baba key door"],
            ["KEY IS OPEN, DOOR IS SHUT", "key&door", "S", "."],
        ],
    );
}

#[test]
fn each_player_has_its_own_keys() {
    plays(
        &[Game],
        &[
            ["BABA IS YOU, KEKE IS YOU2", "baba . . / keke . .", "RR'R'", ". baba . / . . keke"],
            // With no YOU2, either player drives YOU.
            ["BABA IS YOU", "baba .", "R'", ". baba"],
            ["BABA IS YOU AND YOU", "baba . .", "R", ". baba ."],
        ],
    );
}

#[test]
fn things_move_by_themselves() {
    plays(
        &[Game],
        &[
            ["KEKE IS MOVE AND MOVE", "keke . .", "S", ". . keke"],
            ["KEKE IS AUTO", "keke .", "SS", ". keke"],
            [
                "KEKE IS MOVE AND SLEEP, BABA IS YOU AND SLEEP",
                "keke . / baba:up .",
                "R",
                "keke . / baba:up .",
            ],
            ["KEKE IS NUDGERIGHT", "keke:up .", "S", ". keke:up"],
            ["KEKE IS NUDGELEFT AND NUDGEUP", ". . / . keke", "S", "keke . / . ."],
            ["KEKE IS NUDGEDOWN", "keke / .", "S", ". / keke"],
            ["KEKE FEAR ROCK", "rock keke:up .", "S", "rock . keke"],
            [
                "KEKE FEAR ROCK",
                ". . . / rock keke rock / . . .",
                "S",
                ". . . / rock . rock / . keke:down .",
            ],
            ["BELT IS SHIFT", "belt&rock:up .", "S", "belt rock"],
            ["LEVEL IS SHIFT", "rock / .", "S", ". / rock:down"],
            // The key comes first, then MOVE, and SHIFT last.
            [
                "BABA IS YOU AND MOVE, BELT IS SHIFT",
                "baba . belt:down / . . .",
                "R",
                ". . belt:down / . . baba:down",
            ],
        ],
    );
}

#[test]
fn some_things_cannot_move_or_move_backwards() {
    plays(
        &[Game],
        &[
            ["BABA IS YOU, ROCK IS PUSH AND STILL", "baba rock .", "R", "baba rock ."],
            [
                "BABA IS YOU AND LOCKEDRIGHT AND LOCKEDDOWN",
                ". baba . / . . .",
                "RDL",
                "baba:left . . / . . .",
            ],
            [
                "BABA IS YOU AND LOCKEDLEFT AND LOCKEDUP",
                ". . . / . baba .",
                "LUR",
                ". . . / . . baba",
            ],
            ["BABA IS YOU AND REVERSE", ". baba .", "R", "baba . ."],
            ["BABA IS YOU AND REVERSE AND REVERSE", ". baba .", "R", ". . baba"],
            ["BABA IS YOU, LEVEL IS HOLD", "baba .", "R", "baba ."],
        ],
    );
}

#[test]
fn a_mover_pulls_swaps_eats_and_passes_through() {
    plays(
        &[Game],
        &[
            ["BABA IS YOU, ROCK IS PULL", "rock rock baba .", "R", ". rock rock baba"],
            ["BABA IS YOU, ROCK IS PULL", "baba rock .", "R", "baba rock ."],
            ["BABA IS YOU, ROCK IS SWAP", "baba rock:up", "R", "rock:up baba"],
            ["BABA IS YOU AND SWAP, WALL IS STOP", "baba wall", "R", "wall baba"],
            ["BABA IS YOU, BABA EAT WALL, WALL IS STOP", "baba wall", "R", ". baba"],
            [
                "BABA IS YOU AND PHANTOM, WALL IS STOP, ROCK IS PULL",
                "rock baba wall",
                "R",
                ". rock wall&baba",
            ],
            ["BABA IS YOU AND WEAK, WALL IS STOP", "baba wall", "R", ". wall"],
            ["BABA IS YOU, WALL IS STOP AND WEAK", "baba wall", "R", ". baba"],
            ["BABA IS YOU, BOX IS PUSH AND WEAK", "baba box", "R", ". baba"],
        ],
    );
}

#[test]
fn empty_cells_are_obstacles_and_movers() {
    plays(
        &[Game],
        &[
            ["BABA IS YOU, EMPTY IS STOP", "baba tile .", "RR", ". tile&baba ."],
            ["BABA IS YOU, EMPTY IS PUSH, ROCK IS PUSH AND WEAK", "baba . rock", "R", ". baba ."],
            ["EMPTY IS YOU, ROCK IS PUSH", "tile . rock tile", "R", "tile . . tile&rock"],
        ],
    );
}

#[test]
fn the_quirks_of_the_recorded_games_are_kept() {
    plays(
        &[Game],
        &[
            // Each step of a fast mover pushes the whole row.
            ["KEKE IS MOVE AND MOVE", "keke WIN WIN WIN . .", "S", ". . keke WIN WIN WIN"],
            // A sentence that the game finds only by starting afresh in its run acts last.
            [
                "PUSH KEY IS MOVE, FLAG IS MOVE AND PUSH",
                "flag:up / key:up / .",
                "S",
                "key:up / flag:down / .",
            ],
            // A nudged thing keeps its facing, even when what it pushes drags it.
            ["ROCK IS NUDGERIGHT AND PULL", "rock:up WIN .", "S", ". rock:up WIN"],
        ],
    );
}
