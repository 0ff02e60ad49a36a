//! `check`, `rules`, `inspect` and `explain`.

use insta::assert_snapshot;
use serde_json::json;

use crate::folder::{Folder, run};

pub const CLEAN: &str = "BABA IS YOU\nFLAG IS WIN\nbaba .  flag\n";
pub const CANCELLED: &str = "BABA IS YOU .\nbaba .  .   WIN\nBABA IS NOT YOU\n";
pub const KEKE: &str = r#"{"levels": [{"id": 1, "ascii": "_____\n_B12_\n_F13_\n_b.f_\n_____"}, {"id": "2", "name": "Two", "ascii": "_____\n_B12_\n_b.._\n_31F_\n_____"}]}"#;

#[test]
fn every_format_of_the_report() {
    let folder = Folder::with(&[("a,b.baba", CANCELLED), ("set.json", KEKE)]);
    let formats =
        ["full", "concise", "github"].map(|it| folder.run(&format!("check --format {it}")).out);
    assert_snapshot!(formats.join("\n"));
    let report = folder.json("check");
    let first = &report["diagnostics"][0];
    assert_eq!(
        (&report["levels"], &first["id"], &report["diagnostics"][1]["id"]),
        (&json!(3), &json!(null), &json!("2"))
    );
    assert_eq!(first["cells"], json!([[0, 0], [1, 0], [2, 0]]));
    assert_eq!(
        first["range"],
        json!({"start": {"line": 1, "column": 1}, "end": {"line": 1, "column": 12}})
    );
    let sarif: serde_json::Value =
        serde_json::from_str(&folder.run("check --format sarif").out).unwrap();
    let result = &sarif["runs"][0]["results"][0];
    assert_eq!(result["ruleId"], "cancelled-rule");
    assert_eq!(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], "a%2Cb.baba");
}

#[test]
fn exit_codes() {
    let files = [
        ("ok.baba", CLEAN),
        ("warn.baba", CANCELLED),
        ("info.baba", "BABA IS YOU baba IS WIN"),
        ("none/x.json", "{}"),
        ("set.json", KEKE),
    ];
    let folder = Folder::with(&files);
    for (args, code) in [
        ("check ok.baba info.baba", 0),
        ("check info.baba --fail-on info", 1),
        ("check warn.baba", 1),
        ("check warn.baba --fail-on error", 0),
        ("check none/x.json", 1),
        ("check none/x.json --fail-on never", 0),
        ("check set.json --level 1", 0),
        ("check set.json --level 9", 2),
        ("check none", 2),
        ("check missing.baba", 2),
        ("check --dialect lua", 2),
        ("inspect ok.baba --at 3,0", 2),
        ("inspect set.json --at 0,0", 2),
        ("rules none/x.json", 1),
        ("explain no-yuo", 2),
    ] {
        let run = folder.run(args);
        assert_eq!(run.code, code, "{args}: {run:?}");
        assert!(code != 2 || run.err.starts_with("error"), "{run:?}");
    }
}

#[test]
#[cfg(unix)]
fn a_walk_takes_levels_only_and_one_bad_file_hides_no_other() {
    let files = [
        ("b/z.baba", CANCELLED),
        ("board.txt", "_____\n_21B_\n_b.3_\n_____"),
        ("notes.txt", "to do"),
        ("package.json", "{"),
        (".gitignore", "old/"),
        ("old/x.baba", "?"),
    ];
    let folder = Folder::with(&files);
    folder.write("a.baba", b"\xff\xd8\xff");
    std::os::unix::fs::symlink("..", folder.path("b/up")).unwrap();
    std::os::unix::fs::symlink("gone", folder.path("c.baba")).unwrap();
    assert_eq!(
        folder.findings(""),
        [
            "a.baba unreadable-level error",
            "b/z.baba cancelled-rule warning",
            "board.txt broken-sentence warning",
            "c.baba unreadable-level error"
        ]
    );
}

#[test]
fn standard_input_is_told_by_its_content() {
    let folder = Folder::with(&[]);
    for (input, expected) in
        [(CANCELLED, "-:1:1: warning[cancelled-rule]"), (KEKE, "(level 2, \"Two\", cell 1,3)")]
    {
        let run = run(&mut folder.command("check - --format concise"), input);
        assert!(run.code == 1 && run.out.contains(expected), "{run:?}");
    }
    assert_eq!(run(&mut folder.command("check - --fix"), ". .\n.\n").out, ". .\n. .\n");
}

#[test]
fn fix_applies_only_the_safe_fixes() {
    let folder = Folder::with(&[("a.baba", "allow: no-win\r\nYOU IS BABA\r\nbaba WIN\r\n")]);
    assert!(folder.run("check --fix").out.ends_with("1 warning. Fixed 2.\n"));
    assert_eq!(folder.read("a.baba"), "YOU IS BABA\r\nbaba WIN .\r\n");
}

#[test]
fn rules_and_inspect() {
    let folder = Folder::with(&[("a.baba", CANCELLED), ("b.baba", CLEAN)]);
    assert_snapshot!(folder.run("rules a.baba").out + &folder.run("inspect a.baba --at 0,1").out);
    let level = &folder.json("rules a.baba")["levels"][0];
    assert_eq!(
        (&level["width"], &level["height"], &level["objects"]),
        (&json!(4), &json!(3), &json!(9))
    );
    assert_eq!(level["rules"], json!(["BABA IS NOT YOU", "BABA IS YOU", "TEXT IS PUSH"]));
    assert_eq!(level["active"], json!(["BABA IS NOT YOU", "TEXT IS PUSH"]));
    let cell = folder.json("inspect b.baba --at 0,2");
    let object = ["name", "text", "facing", "properties"].map(|field| &cell["objects"][0][field]);
    assert_eq!(json!([cell["cell"], object]), json!([[0, 2], ["baba", false, "right", ["YOU"]]]));
}

#[test]
fn colour_follows_the_environment_and_a_closed_pipe_is_quiet() {
    let folder = Folder::with(&[("a.baba", &"ZZZ .\n".repeat(1000))]);
    let has_colour = |variables: &[(&str, &str)]| {
        run(folder.command("check").envs(variables.to_vec()), "").out.contains('\x1b')
    };
    assert!(has_colour(&[("CLICOLOR_FORCE", "1")]));
    assert!(!has_colour(&[]) && !has_colour(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));

    let mut child = folder.command("check").spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(1), vec![]));
}
