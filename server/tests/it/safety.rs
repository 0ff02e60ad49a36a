//! What must hold whatever goes wrong: files stay whole, limits hold, and text stays text.
#![cfg(unix)]

use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use babalint_model::limits;
use babalint_model::text::Encoding;

use crate::cli::CLEAN;
use crate::folder::{Folder, Run, run};

/// Runs babalint after some shell commands, which set the limits of its process.
fn limited(folder: &Folder, limits: &str, args: &str) -> Run {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{limits}; exec \"$0\" {args}"), env!("CARGO_BIN_EXE_babalint")]);
    run(shell.current_dir(folder.path("")), "")
}

const WRITERS: [&str; 4] = [
    "fmt a.baba",
    "check --fix a.baba",
    "solve --write a.baba",
    "convert b.baba --to baba -o a.baba --force",
];

/// A level that each of the writers changes, of a few kilobytes.
fn untidy() -> String {
    format!("allow: no-you\n{CLEAN}{}", ". . .\n".repeat(500))
}

#[test]
fn a_write_that_fails_or_is_killed_half_way_leaves_the_old_file() {
    for args in WRITERS {
        let folder = Folder::with(&[("a.baba", &untidy()), ("b.baba", &untidy())]);
        // Past the limit on a file's size a write fails, as on a full disk.
        let full = limited(&folder, "trap '' XFSZ; ulimit -f 1", args);
        assert!(full.code == 2 && full.err.contains("cannot write a.baba"), "{args}: {full:?}");
        assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 2, "{args}");
        // And without the trap, the process is killed in the middle of it.
        assert_eq!(limited(&folder, "ulimit -c 0; ulimit -f 1", args).code, -1, "{args}");
        assert_eq!(folder.read("a.baba"), untidy(), "{args}");
    }
}

#[test]
fn a_rewritten_file_keeps_its_permissions_encoding_and_link() {
    for (args, encoding) in
        WRITERS.iter().flat_map(|it| [(it, Encoding::Utf16Be), (it, Encoding::Utf8Bom)])
    {
        let folder = Folder::with(&[("b.baba", &untidy())]);
        let (real, before) = (folder.path("real/level"), encoding.encode(&untidy()));
        folder.write("real/level", &before);
        std::fs::set_permissions(&real, PermissionsExt::from_mode(0o640)).unwrap();
        symlink("real/level", folder.path("a.baba")).unwrap();

        assert_eq!(folder.run(args).code, 0, "{args}");
        let after = std::fs::read(&real).unwrap();
        assert!(after != before && after.starts_with(&encoding.encode("")), "{args}");
        assert_eq!(folder.run("check a.baba").code, 0, "{args}");
        assert!(folder.path("a.baba").is_symlink(), "{args}");
        assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640, "{args}");
    }
}

#[test]
fn control_characters_never_reach_the_output_raw() {
    let nasty = "\u{1b}[2J\u{7}\u{9b}\u{202e}";
    let level = format!(
        "title: {nasty}\nword: \"{nasty}\" = noun\nsolution: S\ntext:\"{nasty}\" IS YOU\n\"{nasty}\" IS WIN\n"
    );
    let set = serde_json::json!({"levels": [{"id": format!("{nasty}\n::error::x"), "name": nasty, "ascii": format!("B12{nasty}")}]});
    let folder = Folder::with(&[
        (&format!("one/{nasty}.baba"), &level),
        ("set.json", &set.to_string()),
        ("bad.baba", &format!("x{nasty}: 1\nA{nasty} .")),
    ]);
    folder.write("config/babalint.toml", format!("\"{}\" = 1", "\\u001b[2J"));
    let reports = ["full", "concise", "json", "github", "sarif"]
        .map(|it| format!("check one set.json bad.baba --solve --format {it}"));
    let others = [
        "rules one",
        "inspect one --at 0,1",
        "render one",
        "render one -o -",
        "replay one",
        "solve one set.json",
        "fmt --check one",
        "convert one --to keke",
        "check config",
    ];
    for args in reports.iter().map(String::as_str).chain(others) {
        // With colour forced, nothing is stripped on the way out.
        let Run { out, err, .. } = run(folder.command(args).env("CLICOLOR_FORCE", "1"), "");
        let said = out + &err;
        assert!(said.contains("2J") || said.contains("2j"), "{args}: {said:?}");
        assert!(
            !said.to_uppercase().contains("\u{1b}[2J")
                && !said.contains(['\u{7}', '\u{9b}', '\u{202e}']),
            "{args}: {said:?}"
        );
        assert!(!said.contains("\n::error::x"), "{args}: {said:?}");
    }
}

#[test]
fn each_limit_holds_just_below_and_just_above_under_a_cap() {
    let side = limits::SIDE;
    let stack = |tile: &str, count| vec![tile; count].join("&");
    let list = |word: &str, count| vec![word; count].join(" AND ");
    let sentence = format!("{} IS {}", list("ROCK", 250), list("PUSH", 200));
    let rules =
        |more: &str| format!("{sentence} . . . .\n{}\n{sentence} . {more}", ". ".repeat(903));
    let padded = |bytes: usize| format!(".{}", " ".repeat(bytes - 1));
    let full = |last: &str| {
        let cells = vec!["#".repeat(side); side].join("\n");
        format!(
            "cells: chars\nlegend: # = {}\nlegend: + = {}\n{}{last}",
            stack("rock", 8),
            stack("rock", 9),
            &cells[..cells.len() - 1]
        )
    };
    let game = |row: String| format!("dialect: game\n{row}");
    let readings = |tail: [usize; 2]| {
        game(format!(
            "{} IS {} {}",
            stack("ROCK", 50),
            stack("NOT", tail[0]),
            stack("YOU", tail[1])
        ))
    };
    let mimic = |count| game(format!("BABA MIMIC ROCK . ROCK IS {}", list("PUSH", count)));
    for (below, above, limit) in [
        (". ".repeat(side), ". ".repeat(side + 1), "1,024"),
        (".\n".repeat(side), ".\n".repeat(side + 1), "1,024"),
        (stack("rock", 64), stack("rock", 65), "64 objects"),
        (rules(". . ."), rules("BABA IS YOU"), "100,000"),
        (padded(limits::FILE_BYTES), padded(limits::FILE_BYTES + 1), "64 MiB"),
        (full("#"), full("+"), "8,388,608"),
        (readings([9, 11]), readings([10, 10]), "5,000"),
        (mimic(250), mimic(251), "250"),
    ] {
        let folder = Folder::with(&[("below.baba", &below), ("above.baba", &above)]);
        let check = |name| {
            limited(
                &folder,
                "ulimit -v 1048576; ulimit -t 120",
                &format!("check --format concise --fail-on error {name}.baba"),
            )
        };
        let (below, above) = (check("below"), check("above"));
        assert_eq!(below.code, 0, "{limit}: {}", below.err);
        assert!(
            above.code == 1 && above.out.contains("too-complex") && above.out.contains(limit),
            "{limit}: {above:?}"
        );
    }
}

#[test]
fn a_million_faults_give_a_capped_report() {
    let folder = Folder::with(&[("a.baba", &format!("{}\n", "ZZZ ".repeat(1000)).repeat(1000))]);
    let Run { code, out, .. } =
        limited(&folder, "ulimit -v 1048576; ulimit -t 120", "check a.baba");
    assert_eq!((code, out.matches("error[unknown-word]").count()), (1, limits::FINDINGS));
    assert!(out.len() < 1 << 20 && out.contains("999000 more"), "{}", &out[out.len() - 200..]);
}
