//! A pack of the game's editor: writing its levels, its lints, and taking babalint on.

use serde_json::json;

use crate::client::Client;
use crate::folder::Folder;

const YARD: &str = "\
title: Yard
dialect: game
BABA IS   YOU  wall FLAG IS   WIN
wall wall wall wall wall wall wall
baba .    .    .    .    .    flag
wall wall wall wall wall wall wall
WALL IS   STOP wall PUSH IS   ROCK
";

fn add_level(folder: &Folder, stem: &str, text: &str) {
    folder.write("source.txt", text);
    let run = folder.run(&format!("convert source.txt --to game --force -o pack/{stem}.l"));
    assert_eq!(run.code, 0, "{run:?}");
    std::fs::remove_file(folder.path("source.txt")).unwrap();
}

fn edit(folder: &Folder, name: &str, old: &str, new: &str) {
    assert!(folder.read(name).contains(old), "{name} has no {old}");
    folder.write(name, folder.read(name).replacen(old, new, 1));
}

/// A map with a gate, and two levels, of which one has its own palette and sprite.
fn pack() -> Folder {
    let folder = Folder::with(&[
        ("pack/world_data.txt", "[general]\nstart=map\n"),
        ("pack/Palettes/dusk.png", ""),
    ]);
    (1..=3).for_each(|frame| folder.write(&format!("pack/Sprites/imp_0_{frame}.png"), ""));
    let sound = YARD.replace("PUSH IS   ROCK", ". . .");
    add_level(&folder, "one", &sound);
    add_level(&folder, "two", &sound.replace("baba .", "baba bat"));
    edit(
        &folder,
        "pack/two.ld",
        "palette=default.png\npaletteroot=1",
        "palette=dusk.png\npaletteroot=0",
    );
    edit(&folder, "pack/two.ld", "_image=bat", "_image=imp");
    edit(&folder, "pack/two.ld", "_root=1", "_root=0");
    add_level(&folder, "map", "cursor . .");
    edit(
        &folder,
        "pack/map.ld",
        "leveltype=0\nlevels=0\npaths=0",
        "leveltype=1\nlevels=2\npaths=1",
    );
    let records = "[levels]\n0file=one\n0X=1\n0Y=1\n1file=two\n1X=3\n1Y=1\n2file=leftover\n[paths]\n0X=2\n0Y=1\n0object=object117\n0gate=1\n0requirement=1\n";
    folder.write("pack/map.ld", folder.read("pack/map.ld") + records);
    folder
}

#[test]
fn each_way_to_break_a_pack_gets_one_finding() {
    assert!(pack().findings("").is_empty());
    let remove = |folder: &Folder, name: &str| {
        std::fs::remove_file(folder.path(&format!("pack/{name}"))).unwrap()
    };
    let copy = |folder: &Folder, end: &str| {
        _ = std::fs::copy(
            folder.path(&format!("pack/one.{end}")),
            folder.path(&format!("pack/a.{end}")),
        )
    };
    type Damage<'a> = &'a dyn Fn(&Folder);
    let cases: [(Damage, &str); 11] = [
        (&|it| it.write("pack/gone.babalint", "solution: R\n"), "gone.babalint bad-pack error"),
        (
            &|it| {
                it.write("pack/one.babalint", "solution: R\n");
                remove(it, "one.l");
            },
            "one.ld bad-pack error",
        ),
        (
            &|it| ["one.l", "one.ld"].iter().for_each(|name| remove(it, name)),
            "map.ld missing-level warning",
        ),
        (&|it| remove(it, "one.l"), "one.ld bad-pack error"),
        (&|it| remove(it, "one.ld"), "one.l unreadable-level error"),
        (&|it| ["l", "ld"].iter().for_each(|end| copy(it, end)), "a.ld duplicate-level info"),
        (
            &|it| edit(it, "pack/map.ld", "requirement=1", "requirement=999"),
            "map.ld impossible-gate warning",
        ),
        (&|it| remove(it, "Palettes/dusk.png"), "two.ld missing-asset warning"),
        (&|it| remove(it, "Sprites/imp_0_2.png"), "two.ld missing-asset warning"),
        (
            &|it| edit(it, "pack/world_data.txt", "=map", "=Map"),
            "world_data.txt missing-level warning",
        ),
        (&|it| edit(it, "pack/map.ld", "levels=2", "levels=1"), "two.ld unreachable-level info"),
    ];
    for (damage, expected) in cases {
        let folder = pack();
        damage(&folder);
        assert_eq!(folder.findings(""), [format!("pack/{expected}")]);
    }
}

#[test]
fn an_author_adopts_a_pack_and_a_moved_wall_turns_it_red() {
    let folder = pack();
    add_level(&folder, "one", YARD);
    edit(&folder, "pack/map.ld", "requirement=1", "requirement=9");
    assert_eq!(folder.run("check pack").code, 1);
    assert!(folder.run("check pack --add-allows").err.contains("Added 2 allows."));
    assert_eq!(folder.run("solve pack --write").err, "Stored 2 solutions.\n");
    assert_eq!(
        folder.read("pack/one.babalint"),
        "allow: broken-sentence at 4,4\nsolution: RRRRRR\n"
    );
    assert_eq!(folder.run("check pack").out, "Checked 3 levels: no findings.\n");

    add_level(&folder, "one", &YARD.replace("baba .    .    .", "baba .    .    wall"));
    let run = folder.run("check pack");
    assert!(
        run.code == 1 && run.out.contains("move 3 (R)") && run.out.contains("pack/one.babalint:2"),
        "{run:?}"
    );
    assert!(
        folder
            .run("convert pack/one.l --to baba")
            .out
            .contains("solution: RRRRRR\nallow: broken-sentence at 4,4\n")
    );

    edit(&folder, "pack/map.ld", "requirement=9", "requirement=1");
    assert!(folder.findings("pack").contains(&"pack/babalint.toml unused-allow info".into()));
    let out = folder.run("check pack").out;
    assert!(
        !out.contains("unused-allow") && out.contains("1 info finding. `--min-level info` shows"),
        "{out}"
    );
}

#[test]
fn what_the_game_cannot_hold_is_refused_with_its_cell_and_nothing_is_written() {
    let many: String = (0..160).map(|it| format!("\"thing{it}\" ")).collect();
    for (text, cause) in [
        (". baba&rock&key&box", "4 objects in one cell at (1,0)"),
        (". edge .", "an `edge` inside the board at (1,0)"),
        ("word: GLOW = property\nBABA IS GLOW", "the word GLOW, which the game lacks, at (2,0)"),
        (
            "NOT BABA IS YOU",
            "NOT BABA IS YOU is a rule in the game and not in this dialect, at (0,0)",
        ),
        (&many, "more names than the editor's palette takes"),
    ] {
        let folder = Folder::with(&[("a.baba", text)]);
        let run = folder.run("convert a.baba --to game -o b.l");
        assert!(
            run.code == 1 && run.err.contains(cause) && !folder.path("b.ld").exists(),
            "{run:?}"
        );
    }

    // The board cannot be replaced, so its description must not be either.
    let folder = Folder::with(&[("a.baba", YARD), ("b.l/file", ""), ("b.ld", "[general]\n")]);
    assert_eq!(folder.run("convert a.baba --to game -o b.l --force").code, 2);
    assert_eq!(folder.read("b.ld"), "[general]\n");
}

#[test]
fn a_rewrite_keeps_what_it_does_not_own_and_moves_icons_with_their_cells() {
    let folder = pack();
    folder.write(
        "pack/map.ld",
        [folder.read("pack/map.ld").as_bytes(), b"[mod]\r\nnote=caf\xe9"].concat(),
    );
    assert!(folder.run("render pack/map.l").out.contains("cursor&level[one] [gate 1] level[two]"));
    add_level(&folder, "map", "title: Wider\ndialect: game\nbat cursor&level . level");
    let description = std::fs::read(folder.path("pack/map.ld")).unwrap();
    let text = String::from_utf8_lossy(&description);
    assert!(description.windows(9).any(|it| it == b"note=caf\xe9"));
    assert!(
        ["name=Wider", "0X=2", "1X=4", "2file=leftover"].iter().all(|it| text.contains(it)),
        "{text}"
    );
    assert!(folder.run("textconv pack/map.l").out.contains("gate: 1 wins at 2,0\n"));
}

#[test]
fn the_editor_shows_a_packs_findings_and_stores_in_the_sidecar() {
    let folder = pack();
    edit(&folder, "pack/map.ld", "requirement=1", "requirement=9");
    folder.write("pack/one.babalint", "solution: L\n");
    let uri = |name: &str| {
        tower_lsp::lsp_types::Url::from_file_path(folder.path(name)).unwrap().to_string()
    };
    let mut client = Client::start_with(json!({"rootUri": uri("pack"), "capabilities": {}}));
    for (name, code) in
        [("pack/map.ld", "impossible-gate"), ("pack/one.babalint", "solution-fails")]
    {
        let published = client.wait_for(|it| it["params"]["uri"] == uri(name));
        assert_eq!(published["params"]["diagnostics"][0]["code"], code);
    }
    assert!(client.open(&uri("pack/one.babalint"), "// mine\nsolution: RRRRRR\n").is_empty());
    let change = json!({"kind": "solution", "moves": "RR"});
    let edits = client.request(
        "babalint/change",
        json!({"textDocument": {"uri": uri("pack/one.babalint")}, "change": change}),
    )["edits"]
        .take();
    assert_eq!(
        (&edits[0]["newText"], &edits[0]["range"]["start"]["line"]),
        (&json!("RR"), &json!(1))
    );
}

#[test]
fn a_sidecar_without_its_level_is_found_outside_a_pack_and_when_named() {
    let folder = Folder::with(&[("pack/old.babalint", "solution: R\n"), ("pack/new.babalint", "")]);
    add_level(&folder, "kept", "BABA IS YOU\nFLAG IS WIN\nbaba . flag");
    for args in ["", "pack", "pack/old.babalint", "--force-exclude pack/old.babalint"] {
        assert_eq!(folder.findings(args), ["pack/old.babalint bad-pack error"], "{args}");
    }
    assert!(folder.findings("pack/kept.l").is_empty());
    assert_eq!(folder.run("solve pack").code, 0);
    folder.write("babalint.toml", "exclude = 'old.*'");
    assert!(folder.findings("").is_empty());
}

#[test]
fn the_editor_follows_a_sidecar_whose_level_goes_and_comes_back() {
    let folder = pack();
    folder.write("pack/one.babalint", "solution: L\n");
    let uri = |name: &str| {
        tower_lsp::lsp_types::Url::from_file_path(folder.path(name)).unwrap().to_string()
    };
    let mut client = Client::start_with(json!({"rootUri": uri("pack"), "capabilities": {}}));
    let next_code = |client: &mut Client| {
        client.diagnostics(&uri("pack/one.babalint"), json!(null))[0]["code"].clone()
    };
    assert_eq!(next_code(&mut client), "solution-fails");
    for (from, to, code) in [("one", "uno", "bad-pack"), ("uno", "one", "solution-fails")] {
        let mut changes = Vec::new();
        for end in ["l", "ld"] {
            let (from, to) = (format!("pack/{from}.{end}"), format!("pack/{to}.{end}"));
            std::fs::rename(folder.path(&from), folder.path(&to)).unwrap();
            changes.push(json!({"uri": uri(&from), "type": 3}));
            changes.push(json!({"uri": uri(&to), "type": 1}));
        }
        client.notify("workspace/didChangeWatchedFiles", json!({"changes": changes}));
        assert_eq!(next_code(&mut client), code);
    }
}

#[test]
fn any_named_file_of_a_pack_brings_the_packs_findings() {
    let folder = pack();
    folder.write("pack/two.babalint", "solution: RRRRRR\n");
    std::fs::remove_file(folder.path("pack/one.l")).unwrap();
    for args in [
        "--force-exclude pack/one.ld",
        "--force-exclude pack/two.babalint pack/map.ld",
        "pack/two.l",
    ] {
        assert_eq!(folder.findings(args), ["pack/one.ld bad-pack error"], "{args}");
    }
    folder.write("babalint.toml", "exclude = 'pack'");
    assert!(folder.findings("--force-exclude pack/one.ld").is_empty());
}

/// Runs the hook's script as pre-commit does for a commit that only deletes these files.
#[cfg(unix)]
fn hook_after_deleting(names: &str) -> crate::folder::Run {
    use crate::folder::{repository, run};
    use std::process::Command;

    let folder = pack();
    folder.write("pack/one.babalint", "solution: RRRRRR\n");
    folder.write("unrelated.baba", "YOU IS BABA");
    folder.write("notes.md", "Notes");
    let tools = Folder::with(&[]);
    let hook = tools.path("pre-commit");
    std::os::unix::fs::symlink(repository().join("integrations/pre-commit"), &hook).unwrap();
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_babalint"), tools.path("babalint")).unwrap();
    for args in ["init", "add .", "commit -m one", &format!("rm {names}")] {
        let mut git = Command::new("git");
        git.current_dir(folder.path("")).args([
            "-c",
            "user.name=t",
            "-c",
            "user.email=t@example.com",
        ]);
        assert_eq!(run(git.args(args.split(' ')), "").code, 0, "{args}");
    }
    run(Command::new(hook).current_dir(folder.path("")).arg("--format=concise"), "")
}

#[test]
#[cfg(unix)]
fn the_hook_checks_what_a_deletion_leaves_behind_and_nothing_else() {
    for (names, expected) in [
        ("pack/two.l pack/two.ld", "missing-level"),
        ("pack/two.l", "bad-pack"),
        ("pack/two.ld", "unreadable-level"),
        ("pack/one.l pack/one.ld pack/world_data.txt", "bad-pack"),
        ("pack/Sprites/imp_0_1.png", "missing-asset"),
    ] {
        let run = hook_after_deleting(names);
        assert!(run.code == 1 && run.out.contains(expected), "{names}: {run:?}");
        assert!(!run.out.contains("unrelated"), "{names}: {run:?}");
    }
    assert_eq!(hook_after_deleting("notes.md").code, 0);
}
