//! From a folder of text levels to a pack for the game.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;

use crate::folder::Folder;

/// Eleven levels, whose names sort otherwise as text than as numbers.
fn levels() -> Folder {
    let folder =
        Folder::with(&[("text/babalint.toml", "[pack]\nname = \"Walks\"\nauthor = \"Me\"\n")]);
    for number in 1..=11 {
        let row = |cells: &str| format!("{cells}{}\n", " .".repeat(number));
        let rows = ["BABA IS YOU", "FLAG IS WIN", "baba . flag"].map(row).concat();
        folder.write(
            &format!("text/{number}level.baba"),
            format!("title: Walk {number}\nsolution: RR\n{rows}"),
        );
    }
    folder
}

/// Reads INI with none of the product's code. No key may stand twice.
fn keys(text: &str) -> BTreeMap<String, String> {
    let (mut keys, mut section) = (BTreeMap::new(), "");
    for line in text.lines().filter(|it| !it.is_empty()) {
        match line.split_once('=') {
            Some((key, value)) => {
                assert!(keys.insert(format!("{section}{key}"), value.into()).is_none())
            }
            None => section = Some(line).filter(|it| it.starts_with('[')).unwrap(),
        }
    }
    keys
}

#[test]
fn one_command_makes_a_pack_that_passes_check_and_progress() {
    let folder = levels();
    assert_eq!(
        folder.run("convert text --to pack -o pack").err,
        "Wrote 12 levels to the pack pack.\n"
    );
    assert_eq!(folder.findings("pack"), [""; 0]);
    let stages: Vec<_> = (1..=11).map(|number| [format!("{number}level")]).collect();
    for played in folder.json("progress pack text")["packs"].as_array().unwrap() {
        assert_eq!(
            (&played["outcome"], &played["stages"]),
            (&json!("completable"), &json!(stages))
        );
        assert_eq!((&played["reason"], &played["locked"]), (&json!(null), &json!([])));
        assert_eq!((&played["coverage"]["won"], &played["last"]["wins"]), (&json!(11), &json!(10)));
    }
}

#[test]
fn the_pack_has_what_the_games_own_have() {
    let folder = levels();
    folder.run("convert text --to pack -o pack");
    let world = keys(&folder.read("pack/world_data.txt"));
    let general =
        ["name", "author", "start", "firstlevel"].map(|key| &world[&format!("[general]{key}")]);
    assert_eq!(general, ["Walks", "Me", "map", "map"]);
    assert_eq!(world["[levels]levelid"], "12");

    let map = keys(&folder.read("pack/map.ld"));
    let number = |key: &str| map[key].parse::<u32>().unwrap();
    let required =
        "name palette paletteroot leveltype levels paths specials unlockcount customparent";
    assert!(required.split(' ').all(|key| map.contains_key(&format!("[general]{key}"))));
    assert_eq!(
        ["leveltype", "levels", "paths"].map(|key| number(&format!("[general]{key}"))),
        [1, 11, 10]
    );
    let board = std::fs::read(folder.path("pack/map.l")).unwrap();
    let side = |at: usize| u32::from_le_bytes(board[at..at + 4].try_into().unwrap());
    assert!(board.starts_with(b"ACHTUNG!\x05\x01") && side(24) as usize == board.len() - 28);
    assert!(side(30) <= 35 && side(34) <= 20);
    let mut cells = BTreeSet::new();
    for (section, fields) in [
        ("levels", "file name X Y Z dir number colour clearcolour style state"),
        ("paths", "X Y Z dir object style gate requirement"),
    ] {
        for record in 0..number(&format!("[general]{section}")) {
            let key = |field: &str| format!("[{section}]{record}{field}");
            assert!(fields.split(' ').all(|field| !map[&key(field)].is_empty()));
            let (x, y) = (number(&key("X")), number(&key("Y")));
            assert!(
                (1..side(30) - 1).contains(&x)
                    && (1..side(34) - 1).contains(&y)
                    && cells.insert((x, y))
            );
            match map.get(&key("file")) {
                Some(stem) => assert_eq!(
                    keys(&folder.read(&format!("pack/{stem}.ld")))["[general]name"],
                    map[&key("name")]
                ),
                None => assert!(map["[tiles]changed"].contains(&map[&key("object")])),
            }
        }
    }
    assert_eq!(
        (number("[general]selectorX"), number("[general]selectorY")),
        (number("[levels]0X"), number("[levels]0Y"))
    );
    assert_eq!(number("[levels]0state"), 2);
}

#[test]
fn a_second_run_changes_only_what_has_changed() {
    let folder = levels();
    folder.run("convert text --to pack -o pack");
    folder.write("pack/Sprites/own_0_1.png", "picture");
    let world = folder.read("pack/world_data.txt") + "[mine]\nkey=1\n";
    folder.write("pack/world_data.txt", &world);
    assert_eq!(folder.run("convert text --to pack -o pack").code, 2);
    assert!(folder.run("convert text --to pack -o pack --force").err.contains("Wrote 0 levels"));
    folder.write(
        "text/3level.baba",
        folder.read("text/3level.baba").replace("baba . flag .", "baba . flag rock"),
    );
    assert!(folder.run("convert text --to pack -o pack --force").err.contains("Wrote 1 level to"));
    folder.write("text/0-new.baba", "BABA IS YOU\nBABA IS WIN\nbaba . .\n");
    assert!(folder.run("convert text --to pack -o pack --force").err.contains("Wrote 2 levels"));
    assert_eq!(folder.json("progress pack")["packs"][0]["stages"][0], json!(["0-new"]));
    assert_eq!(
        (folder.read("pack/world_data.txt"), folder.read("pack/Sprites/own_0_1.png")),
        (world, "picture".into())
    );
}

#[test]
fn nothing_is_written_unless_every_level_can_be() {
    let folder = levels();
    folder.write("text/tall.baba", "baba&rock&flag&wall . .\n");
    let run = folder.run("convert text --to pack -o pack");
    assert!(
        run.code == 1 && run.err.contains("tall.baba: the game cannot hold 4 objects"),
        "{run:?}"
    );
    assert!(!folder.path("pack").exists());
}

#[test]
fn a_starter_pack_is_quiet_and_a_gap_in_it_fails_before_and_after_conversion() {
    let folder = Folder::with(&[]);
    folder.run("init --pack text");
    assert_eq!(folder.findings("text"), [""; 0]);
    assert_eq!((folder.run("fmt --check text").code, folder.run("progress text").code), (0, 0));
    folder.write(
        "text/map.baba",
        folder.read("text/map.baba").replace("to 4,1", "to 3,1").replace("My map", "<b>"),
    );
    folder.run("convert text --to pack -o pack");
    assert_eq!(
        folder.findings("text pack"),
        ["text/map.baba locked-level warning", "pack/map.ld locked-level warning"]
    );
    assert_eq!(folder.run("progress pack -o graph.svg").code, 1);
    assert!(folder.read("graph.svg").contains(">locked</text>"));
}

#[test]
fn a_map_is_known_by_its_keys_in_any_case() {
    for line in ["Entrance: gone at 1,0", "ENTRANCE: gone at 1,0", "iCoN: gone at 1,0"] {
        let map = format!("dialect: game\nkind: map\n{line}\ncursor flag\n");
        let findings = Folder::with(&[("text/map.baba", &map)]).findings("text");
        assert!(findings.iter().any(|it| it.contains("missing-level")), "{line}: {findings:?}");
    }
}

#[test]
fn a_pack_with_no_name_has_the_whole_name_of_its_folder() {
    let folder = Folder::with(&[("v1.2/a.baba", "BABA IS YOU\nFLAG IS WIN\nbaba . flag\n")]);
    folder.run("convert v1.2 --to pack -o pack");
    assert_eq!(keys(&folder.read("pack/world_data.txt"))["[general]name"], "v1.2");
}
