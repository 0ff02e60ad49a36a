//! `convert`, and the formats that it reads back.

use crate::cli::{CLEAN, KEKE};
use crate::folder::Folder;

#[test]
fn each_format_gives_the_level_back() {
    let folder = Folder::with(&[
        ("a.baba", CLEAN),
        ("deep.baba", "dialect: game\n\nflag&tile:up LOCKEDUP \"text\"\n"),
    ]);
    for (format, file) in [("auto", "a.txt"), ("csv", "a.csv"), ("json", "a.json")] {
        assert_eq!(folder.run(&format!("convert a.baba --to {format} -o {file}")).code, 0);
        assert!(folder.run(&format!("convert {file} --to baba")).out.ends_with(CLEAN), "{format}");
    }
    folder.run("convert a.baba --to keke -o k.json");
    assert!(folder.run("convert k.json --to baba").out.contains("\nedge baba .    flag edge\n"));
    folder.run("convert deep.baba --to auto -o deep.txt");
    assert_eq!(
        folder.read("deep.txt"),
        "3 1\n135 176 169\n170 132 132\nDIRECTIONS\n0   0   0\n1   0   0\n"
    );
    assert_eq!(folder.run("convert deep.txt --to baba").out, folder.read("deep.baba"));
}

#[test]
fn what_a_format_cannot_hold_is_named_and_nothing_is_overwritten() {
    let folder = Folder::with(&[
        ("a.baba", "baba:up flag&rock NOT"),
        ("b.baba", "title: B\nbaba"),
        ("old.csv", "kept"),
    ]);
    for (args, code, cause) in [
        (
            "a.baba --to keke",
            1,
            "the facing up at (0,0), a stack of 2 at (1,0) or the word NOT at (2,0)",
        ),
        ("b.baba --to auto", 1, "the header's `title`"),
        ("b.baba --to auto --drop-header", 0, "`game` dialect"),
        ("b.baba --to csv -o old.csv", 2, "--force"),
    ] {
        let run = folder.run(&format!("convert {args}"));
        assert!(
            run.code == code && run.err.contains(cause) && run.out.is_empty() == (code != 0),
            "{run:?}"
        );
    }
    assert_eq!(folder.read("old.csv"), "kept");
}

#[test]
fn many_levels_become_a_folder_and_come_back_as_a_set() {
    let folder = Folder::with(&[("set.json", &KEKE.replace("\"2\"", "\"../2\""))]);
    assert_eq!(folder.run("convert set.json --to baba").code, 2);
    assert_eq!(folder.run("convert set.json --to baba -o out").code, 0);
    assert!(
        folder.read("out/1.baba").starts_with("id: 1\n")
            && folder.read("out/___2.baba").contains("id: ../2\n")
    );
    folder.run("convert out --to keke -o back.json");
    assert_eq!(folder.json("rules back.json")["levels"][1]["id"], "../2");
}

#[test]
fn no_csv_cell_opens_as_a_formula() {
    let level = "title: =1+1, \"so\"\n\n\"=a1\" \"+1\" \"-x\" \"@sum;=2\"\n";
    let folder = Folder::with(&[("a.baba", level)]);
    folder.run("convert a.baba --to csv -o a.csv");
    assert_eq!(
        folder.read("a.csv"),
        "\"title: =1+1, \"\"so\"\"\",,,\r\n\"\"\"=a1\"\"\",\"\"\"+1\"\"\",\"\"\"-x\"\"\",\"\"\"@sum;=2\"\"\"\r\n"
    );
    assert_eq!(folder.run("convert a.csv --to baba").out, level);
}

#[test]
fn spreadsheets_are_read_as_they_are_saved() {
    for (name, text) in [
        ("a.csv", "\u{feff}sep=;\r\ntitle: A, B;;\r\nBABA;IS;YOU\r\n;;\r\n"),
        ("b.csv", "\"title: A, B\",\"\",\"\"\n\"BABA\",\"IS\",\"YOU\"\n\"\",\"\",\"\""),
        ("c.tsv", "title:\tA, B\t\nBABA\tIS\tYOU\n\t\t\n"),
    ] {
        assert_eq!(
            Folder::with(&[(name, text)]).run(&format!("convert {name} --to baba")).out,
            "title: A, B\n\nBABA IS YOU\n.    .  .\n"
        );
    }
}

#[test]
fn a_damaged_auto_map_says_where() {
    for (text, expected) in [
        ("2 2\n132 132 132", "a.txt:1:1: error[unreadable-level]"),
        ("2 1\n132 66", "a.txt:2:5: error[unknown-word]"),
    ] {
        assert!(
            Folder::with(&[("a.txt", text)])
                .run("check a.txt --format concise")
                .out
                .starts_with(expected)
        );
    }
}

fn set_of(ids: &[&str]) -> String {
    let level = |id| serde_json::json!({"id": id, "ascii": "_____\n_B12_\n_F13_\n_b.f_\n_____"});
    serde_json::json!({"levels": ids.iter().map(level).collect::<Vec<_>>()}).to_string()
}

#[test]
fn no_id_gives_a_file_name_that_windows_reserves_or_takes_for_another() {
    let cases = [
        ("CON", "CON_"),
        ("con_", "con_-2"),
        ("nul", "nul_"),
        ("Com1", "Com1_"),
        ("LPT²", "LPT²_"),
        ("aux.txt", "aux_txt"),
        ("end. ", "end__"),
        ("COM10", "COM10"),
        ("console", "console"),
        ("οδος", "οδος"),
        ("οδοσ", "οδοσ-2"),
    ];
    let folder = Folder::with(&[("set.json", &set_of(&cases.map(|it| it.0)))]);
    assert_eq!(folder.run("convert set.json --to baba -o out").code, 0);
    for (id, name) in cases {
        let text = folder.read(&format!("out/{name}.baba"));
        assert!(text.lines().next().unwrap().contains(id), "{id}: {text}");
    }
}

#[test]
#[cfg(unix)]
fn nor_does_the_name_of_a_source() {
    let folder = Folder::with(&[
        ("in/prn.v2.baba", CLEAN),
        ("in/AUX/a.baba", CLEAN),
        ("in/more...json", &set_of(&["1"])),
    ]);
    assert_eq!(folder.run("convert in --to game -o out").code, 0);
    for name in ["prn_.v2.l", "AUX_/a.l", "more.._/1.l"] {
        assert!(folder.path("out").join(name).is_file(), "{name}");
    }
}
