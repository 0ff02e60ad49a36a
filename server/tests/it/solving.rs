//! `replay`, `solve`, `check --solve`, and the same in the editor.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::cli::{CLEAN, KEKE};
use crate::client::{Client, range};
use crate::features::{ask, column, opened};
use crate::folder::Folder;
use crate::protocol::URI;

const WALLED: &str = "BABA IS YOU\nFLAG IS WIN\nbaba edge flag\n";
const FORMING: &str = "BABA IS YOU . .\nFLAG IS . WIN baba\n. . . flag .\n";

/// Has no win, which only a search could tell, and more boards than any search can try.
fn vast() -> String {
    format!(
        "dialect: game\nBABA IS YOU ROCK IS PUSH edge edge\nROCK ON KEKE IS WIN edge edge edge\nbaba . . . . . . .\n{}",
        ". rock . . rock . . .\n".repeat(9)
    )
}

#[test]
fn a_replay_shows_each_move_and_the_rules_that_it_changes() {
    let folder =
        Folder::with(&[("a.baba", &format!("solution: LDUU\n{FORMING}")), ("b.baba", CLEAN)]);
    assert_snapshot!(folder.run("replay a.baba").out);
    assert_eq!(
        folder.json("replay a.baba")["levels"][0],
        json!({"path": "a.baba", "id": null, "outcome": "won", "moves": 2, "reason": null, "goal": "win", "ending": "won", "chance": false})
    );
    let lost = folder.run("replay . --moves U");
    assert_eq!((lost.code, lost.out.matches("not won after 1 move").count()), (1, 2));
    assert_eq!(column(&folder.json("replay .")["levels"], "outcome"), ["won", "unknown"]);
    for (args, cause) in
        [("replay b.baba", "no solution is stored"), ("replay b.baba --moves RX", "`X` is no move")]
    {
        let run = folder.run(args);
        assert!(run.code == 2 && run.err.contains(cause), "{run:?}");
    }
}

#[test]
fn solve_tells_solved_from_unwinnable_and_unknown() {
    let steered = format!("dialect: game\n{CLEAN}BABA IS 3D\n");
    let folder = Folder::with(&[
        ("a.baba", CLEAN),
        ("b.baba", WALLED),
        ("c.baba", &steered),
        ("d.baba", &vast()),
    ]);
    let levels = folder.json("solve . --time 0.5")["levels"].take();
    assert_eq!(column(&levels, "outcome"), ["solved", "unwinnable", "unknown", "unknown"]);
    assert_eq!((&levels[0]["solution"], &levels[0]["shortest"]), (&json!("RR"), &json!(true)));
    assert_eq!(levels[2]["reason"], "3D is not modelled");
    assert_eq!(["a", "b", "c"].map(|it| folder.run(&format!("solve {it}.baba")).code), [0, 1, 0]);
    assert!(folder.run("solve d.baba --time 600 --memory 16M").out.contains("in the memory given"));
    for flag in ["--time 0", "--time nan", "--time 1e99", "--memory 1", "--memory lots"] {
        assert_eq!(folder.run(&format!("solve a.baba {flag}")).code, 2, "{flag}");
    }
}

#[test]
fn check_searches_only_when_asked() {
    let folder =
        Folder::with(&[("a.baba", &format!("solution: RLRR\n{CLEAN}")), ("b.baba", WALLED)]);
    assert_eq!(folder.findings(""), ["b.baba no-win warning"]);
    assert_eq!(
        folder.findings("--solve"),
        ["a.baba shorter-solution info", "b.baba unwinnable warning"]
    );
}

#[test]
fn write_stores_a_solution_where_the_file_has_a_place_and_none_as_good() {
    let as_good = format!("solution: r r\n{CLEAN}");
    let set = KEKE
        .replace(r#""name": "Two""#, r#""solution": null"#)
        .replace("b.._\\n_31F", "bf._\\n_F13");
    let folder = Folder::with(&[
        ("a.baba", &CLEAN.replace('\n', "\r\n")),
        ("b.baba", &as_good),
        ("c.baba", &format!("solution: L // old\n{CLEAN}")),
        ("set.json", &set),
    ]);
    folder.run("convert a.baba --to json -o own.json");
    assert_eq!(folder.run("solve . --improve --write").err, "Stored 5 solutions.\n");
    assert_eq!(folder.read("a.baba"), format!("solution: RR\n{CLEAN}").replace('\n', "\r\n"));
    assert_eq!(folder.read("b.baba"), as_good);
    assert_eq!(folder.read("c.baba"), format!("solution: RR // old\n{CLEAN}"));
    assert_eq!(
        folder.read("set.json"),
        set.replace("null", r#""R""#)
            .replace(r#"b.f_\n_____""#, r#"b.f_\n_____", "solution": "RR""#)
    );
    assert_eq!(column(&folder.json("replay .")["levels"], "outcome"), ["won"; 6]);

    folder.write("bare.txt", "_____\n_B12_\n_F13_\n_b.f_\n_____\n");
    let run = folder.run("solve bare.txt --write");
    assert!(
        run.code == 2 && run.out.contains("RR") && run.err.contains("no place for a solution"),
        "{run:?}"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_keeps_the_results_so_far() {
    let folder = Folder::with(&[("a.baba", CLEAN), ("b.baba", &vast())]);
    // With this much memory the levels go one by one, so a full search means that the first is done.
    let child =
        folder.command("solve . --time 600 --memory 500M --write --format json").spawn().unwrap();
    let resident_pages = || {
        let numbers = std::fs::read_to_string(format!("/proc/{}/statm", child.id())).unwrap();
        numbers.split(' ').nth(1).unwrap().parse::<usize>().unwrap()
    };
    while resident_pages() < 8000 {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    let interrupt = format!("kill -INT {}", child.id());
    assert!(std::process::Command::new("sh").args(["-c", &interrupt]).status().unwrap().success());
    let output = child.wait_with_output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(column(&report["levels"], "outcome"), ["solved", "unknown"]);
    assert_eq!(output.status.code(), Some(130));
    assert!(folder.read("a.baba").starts_with("solution: RR"));
}

#[test]
fn the_lenses_solve_and_replay() {
    let mut client = opened(&format!("solution: RLRR\n{CLEAN}"));
    let lenses = column(&ask(&mut client, "textDocument/codeLens", json!({})), "command");
    assert_eq!(column(&json!(lenses), "title"), ["Solve", "Replay 4 moves", "Review"]);
    for (lens, outcome, message) in [
        (
            &lenses[0],
            "solved",
            "Search: solved in 2 moves, the shortest: RR. Storing it would replace the solution RLRR.",
        ),
        (&lenses[1], "won", "Replay: won after 4 moves."),
    ] {
        assert_eq!(client.request("workspace/executeCommand", lens.clone())["outcome"], outcome);
        assert_eq!(
            client.wait_for(|it| it["method"] == "window/showMessage")["params"]["message"],
            message
        );
    }
}

#[test]
fn a_search_shows_progress_lets_the_author_type_and_can_be_cancelled() {
    let mut client =
        Client::start_with(json!({"capabilities": {"window": {"workDoneProgress": true}}}));
    client.open(URI, &vast());
    let solve = json!({"command": "babalint.solve", "arguments": [{"textDocument": {"uri": URI}}]});
    for (version, by_token) in [(1, true), (2, false)] {
        let id = client.ask("workspace/executeCommand", solve.clone());
        let token =
            client.wait_for(|it| it["params"]["value"]["title"] == "Solving")["params"]["token"]
                .take();
        let is_step = |it: &Value, kind| {
            it["params"]["token"] == token && it["params"]["value"]["kind"] == kind
        };
        client.wait_for(|it| is_step(it, "report"));
        client.edit(URI, version, range(1, 0, 0), " ");
        client.diagnostics(URI, version);
        assert!(!client.at("hover", URI, 2, 0).is_null());
        assert!(!client.unread.iter().any(|it| is_step(it, "end")));
        if by_token {
            client.notify("window/workDoneProgress/cancel", json!({"token": token}));
            assert_eq!(client.reply(id)["result"]["reason"], "the search was cancelled");
        } else {
            client.notify("$/cancelRequest", json!({"id": id}));
            assert_eq!(client.reply(id)["error"]["code"], -32800);
        }
        client.wait_for(|it| is_step(it, "end"));
    }
}

#[test]
fn the_server_makes_the_moves_of_the_preview() {
    let mut client = opened(FORMING);
    let frame = ask(&mut client, "babalint/play", json!({"moves": "L"}));
    assert_eq!((&frame["outcome"], &frame["made"]), (&json!("not-won"), &json!(["FLAG IS WIN"])));
    let frame = ask(&mut client, "babalint/play", json!({"moves": "LDRR"}));
    assert_eq!((&frame["outcome"], &frame["moves"]), (&json!("won"), &json!(2)));
    let flag = ask(&mut client, "babalint/tile", json!({"cell": [3, 2], "moves": "L"}));
    assert_eq!(flag["objects"][0]["properties"], json!(["WIN"]));
    let store = json!({"change": {"kind": "solution", "moves": "ld"}});
    assert_eq!(ask(&mut client, "babalint/change", store)["edits"][0]["newText"], "solution: LD\n");
}
