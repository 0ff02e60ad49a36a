//! A run that searched says how much it settled, in every format.

use serde_json::json;

use crate::folder::{Folder, run};

const WON: &str = "solution: RR\nBABA IS YOU\nFLAG IS WIN\nbaba . flag\n";
const UNKNOWN: &str = "BABA IS YOU AND 3D\nbaba . flag . WIN\n";

fn folder() -> Folder {
    let shut = "allow: unwinnable\nBABA IS YOU\nFLAG IS WIN\nbaba edge flag\n";
    let map = "kind: map\nbaba\n";
    Folder::with(&[("a.baba", WON), ("b.baba", UNKNOWN), ("c.baba", shut), ("map.baba", map)])
}

#[test]
fn every_format_ends_with_the_coverage() {
    let (folder, line) = (folder(), "1 won, 1 unwinnable, 1 not settled");
    for format in ["full", "concise", "github", "json", "sarif"] {
        let mut command = folder.command(&format!("check --solve --summary --format {format}"));
        let run = run(command.env("GITHUB_STEP_SUMMARY", folder.path(format)), "");
        let said = if matches!(format, "json" | "sarif") { &run.err } else { &run.out };
        assert!(run.code == 0 && said.lines().last().unwrap().contains(line), "{run:?}");
        assert!(folder.read(format).contains(line));
    }
    let coverage = |args| folder.json(args)["coverage"].take();
    assert_eq!(
        coverage("check --solve"),
        json!({"won": 1, "played": 0, "unwinnable": 1, "unsettled": 1})
    );
    assert_eq!(coverage("check"), json!({"won": 1, "played": 0, "unwinnable": 0, "unsettled": 2}));
    assert!(!folder.run("check").out.contains("settled"));
}

#[test]
fn a_configuration_can_insist_on_stored_solutions() {
    let folder = folder();
    assert_eq!(folder.findings(""), [""; 0]);
    folder.write("babalint.toml", "[lints]\nmissing-solution = \"error\"\n");
    assert_eq!(
        folder.findings(""),
        ["b.baba missing-solution error", "c.baba missing-solution error"]
    );
    assert_eq!(folder.json("explain missing-solution")["lints"][0]["severity"], "off");
}
