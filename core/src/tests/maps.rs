//! Maps: their header lines, the board's changes to them, and the play of a pack.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde_json::json;

use super::changes::{changed, changed_text, opened, pair};
use crate::tests::fixture::*;
use crate::{PackOutcome, PackProgress, Workspace};

const ROWS: &str = ". . . . . . .\n. . . . . . .\n. . . . . . .\n";
const CHAIN: &str = "icon: a at 0,0 open\nicon: b at 2,0\nicon: c at 4,0\npath: 1,0\n";

fn puzzle(width: usize) -> String {
    let row = |cells: &str| format!("{cells}{}\n", " .".repeat(width));
    ["BABA IS YOU", "FLAG IS WIN", "baba . flag"].map(row).concat()
}

/// The puzzles a, b and c, a map with these lines, and any other files.
fn folder(map: &str, others: &[(&str, &str)]) -> Workspace {
    let mut files = BTreeMap::<PathBuf, Vec<u8>>::new();
    for (width, name) in ["a", "b", "c"].into_iter().enumerate() {
        files.insert(format!("{name}.baba").into(), puzzle(width).into());
    }
    files.insert("map.baba".into(), format!("dialect: game\n{map}{ROWS}").into());
    files.extend(others.iter().map(|(name, text)| (name.into(), text.as_bytes().to_vec())));
    Workspace::new(files, None)
}

fn progress(map: &str, others: &[(&str, &str)]) -> PackProgress {
    folder(map, others).progress("".as_ref()).unwrap()
}

fn findings(map: &str, others: &[(&str, &str)]) -> Vec<String> {
    let document = folder(map, others).open("map.baba".as_ref());
    document.levels()[0]
        .findings()
        .iter()
        .map(|it| format!("{}: {}", it.lint, it.message))
        .collect()
}

fn map_lines(level: &crate::CheckedLevel) -> Vec<String> {
    let keys = ["icon", "entrance", "path", "gate", "cursor", "parent", "cleared-at"];
    let text = level.for_diff().unwrap();
    let lines =
        text.lines().filter(|line| keys.iter().any(|key| line.starts_with(&format!("{key}:"))));
    lines.map(String::from).collect()
}

#[test]
fn a_map_goes_to_the_game_and_back_whole() {
    let lines = [
        "parent: top",
        "cleared-at: 2",
        "cursor: 0,1",
        "icon: \"look at me\" at 0,0 open number 7 style dots colour 2,4 won-colour 1,1",
        "icon: b at 2,0 shown number 0 facing up",
        "entrance: c at 6,2 open number 1",
        "path: 1,0 to 1,2",
        "path: 5,0 of WIN",
        "path: 3,0 to 4,0 shown of rock",
        "gate: 3 wins-here at 2,2 shown",
    ];
    let files = pair(&format!("dialect: game\n{}\n{ROWS}", lines.join("\n")), "");
    assert_eq!(map_lines(&opened(&files).levels()[0]), lines);
}

#[test]
fn a_line_is_read_as_people_type_it_or_its_slip_is_named() {
    let typed = check(&format!(
        "Icon: my level AT (0, 0) Open\nGATE: 1 Win at 1, 0\npath: 4,0 TO 2,0\n{ROWS}"
    ));
    assert_eq!(
        map_lines(&typed),
        ["icon: \"my level\" at 0,0 open", "path: 2,0 to 4,0", "gate: 1 wins at 1,0"]
    );
    for (line, cause) in [
        ("icon: a", "write `icon: LEVEL at 3,2`"),
        ("icon: a at 9,0", "(9,0) is not on the board"),
        ("icon: a at 0,0 opened", "`opened` means nothing here"),
        ("path: 0,0 to 2,2", "one row or one column"),
        ("gate: 3 stars at 0,0", "a gate counts `wins`"),
    ] {
        let level = check(&format!("kind: map\n{line}\n{ROWS}"));
        assert!(level.misread().unwrap().message.contains(cause), "{line}: {:?}", level.findings());
    }
    assert!(check("dialect: game\nkind: map\ngate:left cursor:up\n").misread().is_none());
}

#[test]
fn lines_follow_their_cells_and_a_path_stretches() {
    let text = format!("icon: a at 0,0 open // first\npath: 1,0 to 3,0\nicon: b at 4,0\n{ROWS}");
    let header = |change| {
        let text = changed_text(&text, change).unwrap().0;
        text.lines().filter(|it| it.contains(':')).collect::<Vec<_>>().join("|")
    };
    assert_eq!(
        header(json!({"kind": "line", "cell": [2, 0], "change": "insertColumnLeft"})),
        "icon: a at 0,0 open // first|path: 1,0 to 4,0|icon: b at 5,0"
    );
    assert_eq!(
        header(json!({"kind": "paint", "cells": [[2, 0]], "tile": "."})),
        "icon: a at 0,0 open // first|path: 1,0|icon: b at 4,0|path: 3,0"
    );
    assert_eq!(
        header(
            json!({"kind": "gate", "cell": [4, 0], "count": 2, "counts": "maps", "shown": false})
        ),
        "icon: a at 0,0 open // first|path: 1,0 to 3,0|gate: 2 maps at 4,0"
    );
    assert_eq!(
        header(json!({"kind": "place", "cells": [], "carried": [[[0, 0], [0, 2]]]})),
        "icon: a at 0,2 open // first|path: 1,0 to 3,0|icon: b at 4,0"
    );
    let onto_path = json!({"kind": "place", "cells": [], "carried": [[[0, 0], [1, 0]]]});
    assert!(changed_text(&text, onto_path).unwrap_err().contains("(1,0) has an icon, a path"));
}

#[test]
fn the_board_edits_the_records_of_a_pair() {
    let files = pair(&format!("dialect: game\n{CHAIN}{ROWS}"), "");
    let files = changed(&files, json!({"kind": "paint", "cells": [[2, 0]], "tile": "."}));
    let files = changed(&files, json!({"kind": "path", "cells": [[2, 0], [3, 0]], "shown": false}));
    let cells = json!([[[4, 0], "."], [[4, 1], "level"]]);
    let files =
        changed(&files, json!({"kind": "place", "cells": cells, "carried": [[[4, 0], [4, 1]]]}));
    let files =
        changed(&files, json!({"kind": "icon", "cell": [6, 2], "level": "d", "state": "shown"}));
    assert_eq!(
        map_lines(&opened(&files).levels()[0]),
        [
            "cursor: 0,0",
            "icon: a at 0,0 open number 1",
            "icon: c at 4,1 number 3",
            "icon: d at 6,2 shown number 3",
            "path: 1,0 to 3,0"
        ]
    );
}

#[test]
fn wins_open_levels_in_stages() {
    let played = progress(&format!("{CHAIN}gate: 2 wins at 3,0\n"), &[]);
    assert_eq!(played.outcome, PackOutcome::Completable);
    assert_eq!(played.stages, [["a"], ["b"], ["c"]]);
    assert_eq!((played.gates[0].wins, played.gates[0].fewest, played.assumed.len()), (2, true, 3));
    assert!(findings(&format!("{CHAIN}gate: 2 wins at 3,0\n"), &[]).is_empty());

    // The last level lies beside both of the others, so one win is enough.
    let played =
        progress("icon: a at 0,0 open\nicon: b at 0,1 open\nicon: c at 1,0\npath: 1,1\n", &[]);
    assert_eq!(played.last.map(|it| (it.wins, it.fewest)), Some((1, true)));
}

#[test]
fn one_cut_gives_one_finding() {
    let said = |lines: &str| findings(lines, &[]);
    assert_eq!(
        said("icon: a at 0,0 open\nicon: b at 2,0\nicon: c at 4,0\ngate: 2 wins at 3,0\n"),
        [
            "locked-level: no path leads from a win to the icon of b at (2,0), so 2 levels can never be opened: b and c"
        ]
    );
    assert_eq!(
        said(&format!("{CHAIN}gate: 3 wins at 3,0\n")),
        [
            "locked-level: the gate at (3,0) needs 3 wins, and 2 can be had, so 1 level can never be opened: c"
        ]
    );
    assert_eq!(
        said(&format!("{CHAIN}gate: 4 wins at 3,0\n")),
        ["impossible-gate: this gate takes 4 wins, and there can be 3 at most"]
    );
    assert!(
        said(&format!("{CHAIN}path: 3,0\n").replace(" open", ""))[0].contains("no icon of the map")
    );
    assert!(
        said(&format!("{CHAIN}path: 3,0\n").replace("b at", "B at"))[0]
            .contains("b differs in letter case")
    );
    let unwinnable = findings(&format!("{CHAIN}path: 3,0\n"), &[("b.baba", "BABA IS YOU baba\n")]);
    assert!(unwinnable[0].contains("b, at (2,0), cannot be won"), "{unwinnable:?}");
}

#[test]
fn a_map_leads_to_a_map_and_is_cleared() {
    let top = "icon: cave at 0,0 open\ngate: 1 maps at 1,0\nicon: c at 2,0\n";
    let cave = |lines: &str| format!("{lines}icon: a at 0,0 open\nicon: b at 1,0\n{ROWS}");
    assert_eq!(
        progress(top, &[("cave.baba", &cave("cleared-at: 2\n"))]).stages,
        [["a"], ["b"], ["c"]]
    );
    let silent = progress(top, &[("cave.baba", &cave(""))]);
    assert_eq!(
        (silent.outcome, &silent.doubtful[..]),
        (PackOutcome::Unknown, &["c".to_owned()][..])
    );
    let cut = progress(top, &[("cave.baba", &cave("cleared-at: 2\n").replace("1,0", "3,0"))]);
    assert_eq!((cut.outcome, cut.locked.join(" ")), (PackOutcome::Stuck, "b c".into()));
    assert_eq!(cut.reason.unwrap(), "on cave, no path leads from a win to the icon of b at (3,0)");
}

#[test]
fn rules_that_could_move_an_icon_leave_it_unknown_and_others_do_not() {
    let with_row = |row: &str, others: &[(&str, &str)]| {
        let map = format!("dialect: game\n{CHAIN}{ROWS}{row}\n");
        progress("", &[&[("map.baba", &map[..])], others].concat())
    };
    let free = with_row("CURSOR IS YOU . . . .", &[]);
    assert_eq!(free.outcome, PackOutcome::Unknown);
    assert!(free.reason.unwrap().contains("the word CURSOR"));
    assert_eq!(with_row("ROCK IS STOP . LEVEL . rock", &[]).outcome, PackOutcome::Stuck);
    let turns = format!("dialect: game\n{}. . . . .\nLEVEL IS . ROCK .\n. . . . .\n", puzzle(2));
    let turned = with_row("ROCK IS YOU . . . .", &[("b.baba", &turns)]);
    assert_eq!(turned.outcome, PackOutcome::Unknown);
    assert!(turned.reason.unwrap().contains("b may turn its icon"));
}

#[test]
fn a_level_is_completed_and_followed_by_its_name() {
    let document = folder("icon: a at 0,0 open\nicon: \n", &[]).open("map.baba".as_ref());
    let (level, text) = (&document.levels()[0], document.text());
    let mut names = level.complete(text.find("icon: \n").unwrap() + 6).unwrap().1;
    names.sort_by_key(|it| it.rank);
    assert_eq!(Vec::from_iter(names.iter().map(|it| it.text.as_str())), ["b", "c", "a"]);
    assert_eq!(level.linked_file(text.find("a at").unwrap()), Some("a.baba".into()));
}
