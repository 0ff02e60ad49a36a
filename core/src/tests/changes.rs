//! The board's changes, as each format writes them, and the merging of two versions of a level.

use babalint_model::text::apply;
use serde_json::{Value, json};

use crate::tests::fixture::*;
use crate::{Document, FileKind, GameFiles, Workspace};

const YARD: &str = "dialect: game\nBABA IS YOU .\nFLAG IS WIN .\nbaba . flag rock\n";

fn line(change: &str, column: usize, row: usize) -> Value {
    json!({"kind": "line", "cell": [column, row], "change": change})
}

fn paint(tile: &str, column: usize, row: usize) -> Value {
    json!({"kind": "paint", "cells": [[column, row]], "tile": tile})
}

/// The text after a change, with the notes.
pub fn changed_text(text: &str, change: Value) -> Result<(String, Vec<String>), String> {
    let written = check(text).write_change(&serde_json::from_value(change).unwrap());
    let written = written.map_err(|cause| cause.to_string())?;
    Ok((apply(text, &written.edits.unwrap()), written.notes))
}

pub fn pair(text: &str, sidecar: &str) -> GameFiles {
    let files = check(text).to_game(&Document::from_text("", FileKind::Baba)).unwrap();
    GameFiles::new(files.board, files.description, sidecar.into())
}

pub fn opened(files: &GameFiles) -> Document {
    Workspace::new(std::collections::BTreeMap::new(), None).open_game("a.l".as_ref(), files)
}

pub fn changed(files: &GameFiles, change: Value) -> GameFiles {
    let change = serde_json::from_value(change).unwrap();
    opened(files).levels()[0].write_change(&change).unwrap().files.unwrap()
}

fn merged(base: &GameFiles, mine: &GameFiles, theirs: &GameFiles) -> Result<GameFiles, String> {
    opened(mine).levels()[0].merge(base, theirs).map_err(|cause| cause.to_string())
}

fn cells(files: &GameFiles) -> String {
    opened(files).levels()[0].scene().cells.join(" ")
}

#[test]
fn rows_and_columns_take_their_addresses_with_them() {
    let text = "origin: 1,1\nallow: no-win at 1,1\nbaba . key\n. rock .\n";
    let after = |change| changed_text(text, change).unwrap().0;
    assert_eq!(
        after(line("insertRowAbove", 0, 1)),
        "origin: 1,2\nallow: no-win at 1,2\nbaba . key\n. . .\n. rock .\n"
    );
    assert_eq!(
        after(line("insertColumnRight", 2, 0)),
        "origin: 1,1\nallow: no-win at 1,1\nbaba . key .\n. rock . .\n"
    );
    assert_eq!(
        after(line("deleteColumn", 0, 0)),
        "origin: 0,1\nallow: no-win at 0,1\n. key\nrock .\n"
    );
    assert!(changed_text(".", line("deleteColumn", 0, 0)).is_err());
}

#[test]
fn what_was_written_about_a_deleted_cell_stays_as_a_comment() {
    let text = "must-use: rock at 1,1 // the point\nbaba . key\n. rock . // the way in\n";
    let (after, notes) = changed_text(text, line("deleteRow", 0, 1)).unwrap();
    assert_eq!(after, "// must-use: rock at 1,1 // the point\nbaba . key\n// the way in\n");
    assert_eq!(notes, ["the cell of `must-use: rock at 1,1` is gone, so it is now a comment"]);

    let files = changed(&pair(YARD, "must-use: rock at 3,2\n"), line("deleteColumn", 3, 0));
    assert_eq!(opened(&files).text(), "// must-use: rock at 3,2\n");
}

#[test]
fn a_plan_follows_its_cells() {
    let plan = "plan: USE rock at 1,1 // first\nplan: reach 2,0\nplan: use key\n";
    let text = format!("{plan}baba . key\n. rock .\n");
    let (after, _) = changed_text(&text, line("deleteColumn", 0, 0)).unwrap();
    assert!(after.starts_with(&plan.replace("1,1", "0,1").replace("2,0", "1,0")), "{after}");

    let (after, notes) = changed_text(&text, line("deleteColumn", 2, 0)).unwrap();
    assert!(after.starts_with(&plan.replace("plan: reach", "// plan: reach")), "{after}");
    assert_eq!(notes, ["the cell of `plan: reach 2,0` is gone, so it is now a comment"]);
}

#[test]
fn a_sidecar_changes_only_where_its_meaning_does() {
    let sidecar =
        "Title: Mine\r\ngoal: win\r\nsolution: r2 // mine\r\n\r\nmust-use: baba at 0,2 // why\r\n";
    let files = pair(YARD, sidecar);
    let after = |change| opened(&changed(&files, change)).text().to_owned();
    assert_eq!(after(paint("key", 3, 0)), sidecar);
    assert_eq!(after(line("insertRowAbove", 0, 0)), sidecar.replace("0,2", "0,3"));
    assert_eq!(after(json!({"kind": "solution", "moves": "SRR"})), sidecar.replace("r2", "SRR"));
    assert_eq!(after(json!({"kind": "require", "step": "must-use: baba at 0,2"})), sidecar);
    assert_eq!(
        after(json!({"kind": "require", "step": "must-form: rock is win"})),
        format!("{sidecar}must-form: ROCK IS WIN\r\n")
    );
}

#[test]
fn a_path_moves_with_the_row_that_it_is_in_though_rows_look_alike() {
    let mut files = pair("dialect: game\nkind: map\n. .\n. .\n. .\n", "");
    let description = String::from_utf8(files.description).unwrap().replace("paths=0", "paths=1");
    files.description = (description + "[paths]\n0X=1\n0Y=2\n0object=object117\n").into();
    let row_after = |change| {
        let document = opened(&changed(&files, change));
        document.levels()[0].analysis.level.landmarks[0].cell.row
    };
    assert_eq!(row_after(line("insertRowAbove", 0, 0)), 2);
    assert_eq!(row_after(line("insertRowBelow", 0, 2)), 1);
    assert_eq!(row_after(line("deleteRow", 0, 0)), 0);
}

#[test]
fn a_win_that_skips_a_required_step_is_not_stored() {
    let text = format!("must-use: rock\n{YARD}");
    let refusal = changed_text(&text, json!({"kind": "solution", "moves": "RR"})).unwrap_err();
    assert!(refusal.ends_with("since it skips `must-use: rock`"), "{refusal}");
}

#[test]
fn a_solution_that_cannot_be_read_is_not_replaced() {
    let text = format!("solution: RX\n{YARD}");
    let refusal = changed_text(&text, json!({"kind": "solution", "moves": "RR"})).unwrap_err();
    assert!(refusal.starts_with("mend the stored solution first"), "{refusal}");
}

#[test]
fn versions_of_one_size_merge_where_they_change_different_cells() {
    let base = pair(YARD, "");
    let mine =
        changed(&changed(&base, paint("pipe", 3, 0)), json!({"kind": "solution", "moves": "RR"}));
    let theirs = changed(&base, paint("algae", 3, 1));
    let both = merged(&base, &mine, &theirs).unwrap();
    assert_eq!(cells(&both), "BABA IS YOU pipe FLAG IS WIN algae baba . flag rock");
    assert_eq!(opened(&both).text(), "solution: RR\n");
    assert_eq!(merged(&base, &base, &theirs), Ok(theirs));
}

#[test]
fn other_versions_are_not_merged() {
    let base = pair(YARD, "");
    let mine =
        changed(&changed(&base, paint(".", 3, 2)), json!({"kind": "solution", "moves": "RR"}));
    let conflict = |theirs| merged(&base, &mine, &theirs).unwrap_err();
    let after = |change| changed(&base, change);
    assert_eq!(
        conflict(after(line("insertRowAbove", 0, 0))),
        "the saved board is 4×4, and yours is 4×3"
    );
    assert_eq!(conflict(after(paint("key", 3, 2))), "the cell (3,2) was changed in both versions");
    assert!(conflict(after(json!({"kind": "solution", "moves": "SRR"}))).contains(".babalint"));
    assert!(conflict(GameFiles::new(b"ACHT".into(), vec![], vec![])).contains("cannot be read"));
}

#[test]
fn a_listed_fix_is_a_change() {
    let text = "YOU IS BABA\nFLAG IS WIN\nbaba . flag\n";
    let finding = check(text).scene().picture.findings.remove(0);
    let fix =
        json!({"kind": "fix", "message": finding.text, "cell": [0, 0], "title": finding.fixes[0]});
    let (mended, _) = changed_text(text, fix.clone()).unwrap();
    assert_eq!(codes(&check(&mended)), [""; 0]);
    assert_eq!(changed_text(&mended, fix).unwrap_err(), "the level no longer has that finding");
}

#[test]
fn a_level_is_removed_from_a_set_with_its_comma() {
    let entry = |id: u8| format!(r#"{{"id": {id}, "ascii": "_____\n_B12_\n_b.._\n_____"}}"#);
    let set = |ids: &[u8]| {
        let entries: Vec<_> = ids.iter().copied().map(entry).collect();
        format!("{{\"levels\": [\n  {}\n]}}", entries.join(",\n  "))
    };
    let without = |ids: &[u8], index| {
        let document = Document::from_text(set(ids), FileKind::Json);
        Some(apply(document.text(), &[document.remove_level(index)?]))
    };
    assert_eq!(without(&[1, 2, 3], 0), Some(set(&[2, 3])));
    assert_eq!(without(&[1, 2, 3], 2), Some(set(&[1, 2])));
    assert_eq!(without(&[1], 0), None);
}

#[test]
fn a_level_with_no_board_is_refused_by_every_text_format() {
    use crate::Target::*;
    let workspace = Workspace::new(std::collections::BTreeMap::new(), None);
    for target in [Baba, Keke, Auto, Csv, Json] {
        let conversion = workspace.conversion(target, "level".as_ref()).unwrap();
        let refusal = check("dialect: game\n").convert(&conversion, "level").unwrap_err();
        assert_eq!(refusal.to_string(), "a level with no board");
    }
}
