//! The effects in cells, and those of EMPTY and LEVEL.

use super::*;

#[test]
fn game_destruction_needs_agreement_on_float() {
    plays(
        SHARED,
        &[
            ["BABA IS YOU, WATER IS SINK", "baba WIN water", "R", ". baba ."],
            ["WATER IS SINK", "water water&rock&keke", "S", "water ."],
            ["BABA IS YOU AND MELT, LAVA IS HOT", "baba lava", "R", ". lava"],
            ["BABA IS YOU, SKULL IS DEFEAT AND WIN", "baba skull", "R", ". skull"],
            [
                "BABA IS YOU AND FLOAT, SKULL IS DEFEAT AND SINK AND WIN",
                "baba skull",
                "R",
                ". skull&baba",
            ],
            ["BABA IS YOU AND FLOAT, FLAG IS WIN AND FLOAT", "baba flag", "R", ". flag&baba !"],
        ],
    );
    plays(
        &[Game],
        &[[
            "BABA IS YOU, BOX IS PUSH, BOX HAS KEY AND TEXT, WATER IS SINK",
            "baba box water",
            "R",
            ". baba key&BOX",
        ]],
    );
}

#[test]
fn things_are_destroyed_in_their_cells() {
    plays(
        &[Game],
        &[
            ["ROCK IS DONE AND SAFE, ROCK HAS KEY", "rock keke", "S", ". keke"],
            ["BABA IS YOU AND SAFE, WATER IS SINK", "baba water", "R", ". baba"],
            ["ROCK IS BOOM", "keke rock&keke keke", "S", "keke . keke"],
            ["ROCK IS BOOM AND BOOM", "keke keke rock keke", "S", "keke . . ."],
            ["BOX IS WEAK, BOX HAS KEY", "box&rock box", "S", "rock&key box"],
            ["KEKE EAT ROCK", "keke&rock rock", "S", "keke rock"],
            ["KEY IS OPEN, DOOR IS SHUT", "key&key&door&door", "S", "key"],
            ["BABA IS YOU, FLAG IS BONUS", "baba flag", "R", ". baba"],
            // Sinking comes before defeat, and what HAS leaves is there for the win.
            [
                "BABA IS YOU, BABA HAS KEKE, KEKE IS YOU AND WIN, WATER IS SINK",
                "baba water",
                "R",
                ". keke !",
            ],
        ],
    );
}

#[test]
fn things_are_made_spread_and_held() {
    plays(
        &[Game],
        &[
            ["KEKE MAKE ROCK, KEKE IS MOVE", "keke . .", "SS", ". rock keke&rock"],
            ["KEKE MAKE ROCK", "keke", "SS", "keke&rock"],
            ["KEKE MAKE TEXT", "keke", "S", "keke&KEKE"],
            ["ROCK IS MORE, WALL IS STOP", ". . rock wall .", "S", ". rock rock wall ."],
            ["KEKE IS HOLD AND MOVE", "keke rock .", "SS", ". . keke&rock"],
            ["KEKE IS HOLD, BABA IS YOU", "baba keke .", "RR", ". keke&baba ."],
            // Only six of a name stay in a cell.
            [
                "KEKE IS ROCK AND ROCK AND ROCK AND ROCK",
                "keke&keke",
                "S",
                "rock&rock&rock&rock&rock&rock",
            ],
        ],
    );
}

#[test]
fn the_level_and_empty_cells_have_effects() {
    plays(
        &[Game],
        &[
            ["LEVEL IS HOT, ROCK IS MELT", "rock keke", "S", ". keke"],
            ["LEVEL IS DEFEAT, BABA IS YOU", "baba keke", "S", ". keke"],
            ["LEVEL EAT ROCK", "rock keke", "S", ". keke"],
            ["LEVEL IS OPEN AND SAFE, DOOR IS SHUT", "door keke", "S", ". keke"],
            ["EMPTY IS HOT AND MELT AND UP, EMPTY HAS KEY", ". rock", "S", "key:up rock"],
            ["EMPTY MAKE KEY, EMPTY IS LEFT", ". rock", "S", "key:left rock"],
        ],
    );
}
