//! A level's palette in the game's files: what its letters can spell, and which slots it gets.

use serde_json::json;

use crate::tests::changes::{changed, opened, pair};
use crate::tests::fixture::*;
use crate::{Budget, Document, FileKind, GameFiles, SearchOutcome, Target, Workspace};

const CAT: &str = "dialect: game\nC A T IS YOU\nFLAG IS WIN . .\ncat . flag . .\n";

fn description(files: &GameFiles) -> &str {
    std::str::from_utf8(&files.description).unwrap()
}

/// The same files with some lines of the `.ld` replaced.
fn edited(files: &GameFiles, edit: impl Fn(&str) -> String) -> GameFiles {
    let lines = description(files).lines().map(|line| edit(line) + "\n");
    GameFiles::new(files.board.clone(), lines.collect::<String>().into(), Vec::new())
}

fn slot_of(files: &GameFiles, name: &str) -> String {
    let line = description(files).lines().find(|it| it.ends_with(&format!("_name={name}")));
    line.unwrap()["object".len()..][..3].to_owned()
}

fn without_list(files: &GameFiles) -> GameFiles {
    edited(files, |line| if line.starts_with("changed_short") { "".into() } else { line.into() })
}

fn rules(files: &GameFiles) -> Vec<String> {
    spelled(&opened(files).levels()[0])
}

#[test]
fn letters_spell_only_the_listed_words_where_there_is_a_list() {
    let files = pair(CAT, "");
    assert_eq!(rules(&files), ["CAT IS YOU", "FLAG IS WIN"]);
    let slot = format!("{},", slot_of(&files, "text_cat"));
    let unlisted = edited(&files, |line| match line.starts_with("changed_short") {
        true => line.replace(&slot, ""),
        false => line.into(),
    });
    assert_eq!(rules(&unlisted), ["FLAG IS WIN"]);
    assert_eq!(rules(&without_list(&unlisted)), ["CAT IS YOU", "FLAG IS WIN"]);

    let stroke = json!({"kind": "paint", "cells": [[4, 2]], "tile": "rock"});
    assert_eq!(rules(&changed(&unlisted, stroke)), ["FLAG IS WIN"]);
    let workspace = Workspace::new(std::collections::BTreeMap::new(), None);
    let conversion = workspace.conversion(Target::Baba, "a.baba".as_ref()).unwrap();
    let refusal = opened(&unlisted).levels()[0].convert(&conversion, "").unwrap_err();
    assert_eq!(refusal.to_string(), "its palette, without which its letters would spell CAT");
}

#[test]
fn no_rule_makes_a_word_that_the_list_lacks() {
    let files = pair("dialect: game\nBABA IS YOU .\nNOT BABA IS TEXT\nbaba . . pipe\n", "");
    let has_word = |files: &GameFiles| {
        let boards = opened(files).levels()[0].trace(&"U".parse().unwrap());
        boards.last().unwrap().iter().any(|object| object.starts_with("text_pipe,"))
    };
    let slot = format!("{},", slot_of(&files, "text_pipe"));
    let unlisted = edited(&files, |line| match line.starts_with("changed_short") {
        true => line.replace(&slot, ""),
        false => line.into(),
    });
    assert!(has_word(&files) && !has_word(&unlisted));
}

#[test]
fn the_words_that_letters_need_get_into_a_full_palette() {
    let alphabet = ('A'..='Z').map(|letter| format!("{letter} . . . . .\n. . . . . .\n"));
    let rows = "W O R M IS YOU\n. . . . . .\nFLAG IS W I . N\nflag . . . . worm\n";
    let rows =
        rows.replace(" . N\n", " . .\n. . . . N .\n").replace(". . . . worm", ". . . worm .");
    let text = format!("dialect: game\nsolution: ULLLLD\n{rows}{}", alphabet.collect::<String>());
    let written = check(&text).to_game(&Document::from_text("", FileKind::Baba)).unwrap();
    assert!(written.notes[0].starts_with("the editor's palette is full"), "{:?}", written.notes);
    let document = opened(&written);
    let level = &document.levels()[0];
    assert_eq!(level.replay(&level.solution().unwrap()).outcome, crate::ReplayOutcome::Won);
}

#[test]
fn an_old_level_gets_a_list_once_its_letters_need_one() {
    let old = without_list(&pair("dialect: game\nBABA IS YOU . .\n. . . . .\nbaba . . . .\n", ""));
    let written = check(CAT).to_game(&opened(&old)).unwrap();
    let list = description(&written).lines().find(|it| it.starts_with("changed_short=")).unwrap();
    assert!(list.contains(&slot_of(&written, "text_cat")), "{list}");
    assert_eq!(rules(&written), ["CAT IS YOU", "FLAG IS WIN"]);
}

#[test]
fn a_new_name_takes_the_lowest_slot_that_the_level_does_not_need() {
    let files = pair("dialect: game\nBABA IS KEKE pipe\n", "");
    assert_eq!([slot_of(&files, "pipe"), slot_of(&files, "text_pipe")], ["002", "003"]);
}

#[test]
fn slots_that_only_a_mod_names_are_known_by_their_numbers() {
    let files = pair("dialect: game\nPIPE CAT baba\n", "");
    let names = [slot_of(&files, "text_pipe"), slot_of(&files, "text_cat")];
    let unnamed = edited(&files, |line| match line.split_once("_name=text_") {
        Some((slot, _)) => format!("{slot}_name=default"),
        None => line.into(),
    });
    assert_eq!(
        picture(&opened(&unnamed).levels()[0]),
        format!("OBJECT{} OBJECT{} baba", names[0], names[1])
    );
}

#[test]
fn a_level_with_art_gets_no_losing_verdict() {
    let files = pair("dialect: game\nIMAGE IS YOU\nIMAGE IS WIN\n", "solution: R\n");
    assert_eq!(codes(&opened(&files).levels()[0]), ["no-you", "solution-fails"]);
    let mut with_art = edited(&files, |line| match line {
        "specials=0" => "specials=1\n[specials]\n0X=1\n0Y=1\n0data=art\n[general]".into(),
        _ => line.into(),
    });
    with_art.sidecar = files.sidecar;
    let document = opened(&with_art);
    let level = &document.levels()[0];
    assert_eq!(codes(level), ["unverified-solution"]);
    assert_eq!(level.solve(Budget::new(1 << 26), |_| true).outcome, SearchOutcome::Unknown);
}
