//! `check` in a git repository: the paths that GitHub gets, and folders that a checkout replaces.

use serde_json::Value;

use crate::folder::{self, Folder};

const CANCELLED: &str = "BABA IS YOU .\n. . . baba\nBABA IS NOT YOU\n";

#[test]
fn github_and_sarif_name_files_from_the_root_of_the_repository() {
    let folder = Folder::with(&[
        ("repo/.git/HEAD", ""),
        ("repo/levels/one/a.baba", CANCELLED),
        ("repo/tools/notes", ""),
    ]);
    let absolute = folder.path("repo/levels/one/a.baba");
    for (working_folder, path) in [
        ("repo", "./levels"),
        ("repo/levels", "."),
        ("repo/levels/one", "./a.baba"),
        ("repo/tools", "../levels/one/../one"),
        ("repo/tools", absolute.to_str().unwrap()),
        ("", "repo"),
    ] {
        let check = |format: &str| {
            folder.write("summary.md", "");
            let mut command = folder::command(&folder.path(working_folder), "check --summary");
            command.args(["--format", format, path]);
            command.env("GITHUB_STEP_SUMMARY", folder.path("summary.md"));
            let out = folder::run(&mut command, "").out;
            let summary = folder.read("summary.md").replace('\\', "");
            assert!(summary.contains("| levels/one/a.baba:1:1 |"), "{path}: {summary}");
            out
        };
        let annotations = check("github");
        assert!(annotations.contains(" file=levels/one/a.baba,"), "{path}: {annotations}");
        let sarif: Value = serde_json::from_str(&check("sarif")).unwrap();
        let results = sarif["runs"][0]["results"].as_array().unwrap();
        let result = results.iter().find(|it| it["ruleId"] == "cancelled-rule").unwrap();
        for place in [&result["locations"][0], &result["relatedLocations"][0]] {
            assert_eq!(place["physicalLocation"]["artifactLocation"]["uri"], "levels/one/a.baba");
        }
        check("concise");
    }
}

#[test]
#[cfg(unix)]
fn watch_follows_a_folder_that_is_replaced() {
    use std::io::{BufRead, BufReader};
    use std::time::Duration;

    for (working_folder, path) in [("", "packs/one"), ("packs/one", "."), ("", "packs/one/a.baba")]
    {
        let folder = Folder::with(&[(".git/HEAD", ""), ("packs/one/a.baba", "FIRSTWORD\n")]);
        let args = format!("check --watch --format concise {path}");
        let mut child = folder::command(&folder.path(working_folder), &args).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = std::sync::mpsc::channel();
        std::thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        let reports = |word: &str| {
            let next = || lines.recv_timeout(Duration::from_secs(20)).ok();
            std::iter::from_fn(next).any(|line| line.contains(word))
        };
        let save = |word: &str| {
            folder.write("packs/one/a.baba", word);
            reports(word)
        };
        let mut seen = vec![reports("FIRSTWORD")];
        std::fs::remove_dir_all(folder.path("packs")).unwrap();
        // Long enough for a check to run while the folder is gone.
        std::thread::sleep(Duration::from_millis(400));
        seen.extend([save("SECONDWORD"), save("THIRDWORD")]);
        std::fs::rename(folder.path("packs"), folder.path("old")).unwrap();
        seen.extend([save("FOURTHWORD"), save("FIFTHWORD")]);
        child.kill().and_then(|()| child.wait()).unwrap();
        assert_eq!(seen, [true; 5], "{path}");
    }
}
