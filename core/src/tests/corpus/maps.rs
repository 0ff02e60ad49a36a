//! The public packs: their maps through text, and their play with one thing spoiled.

use std::collections::BTreeMap;
use std::sync::Arc;

use babalint_model::analysis::Analysis;
use babalint_model::level::Level;
use babalint_model::map::{Landmark, LandmarkKind};

use super::writing::{as_text, reopened};
use super::{open, path};
use crate::lints::pack::{BoardSummary, Member, Pack};
use crate::progress::{Graph, Run, cuts};
use crate::{Document, FileKind, PackOutcome, Workspace};

fn names_in(folder: &str) -> Vec<String> {
    let entries = std::fs::read_dir(path(folder)).into_iter().flatten();
    entries.map(|it| format!("{folder}/{}", it.unwrap().file_name().display())).collect()
}

fn workspace(pack: &str) -> Workspace {
    let files = names_in(pack).into_iter().filter_map(|name| {
        Some((name.rsplit('/').next()?.into(), std::fs::read(path(&name)).ok()?))
    });
    Workspace::new(BTreeMap::from_iter(files), None)
}

/// In any order, and without the titles, which the levels themselves have.
fn described(level: &Level) -> Vec<String> {
    let describe = |Landmark { cell, mut kind, facing, .. }| {
        if let LandmarkKind::Icon(icon) = &mut kind {
            icon.title = None;
        }
        format!("{cell:?} {kind:?} {facing:?}")
    };
    let mut lines: Vec<_> = level.landmarks.iter().cloned().map(describe).collect();
    lines.sort();
    lines
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs BABALINT_CORPUS")]
fn every_map_goes_to_text_and_to_a_new_pair_with_the_same_icons_paths_and_gates() {
    let packs =
        ["packs", "more-packs", "validation"].map(|it| names_in(&format!("corpus/{it}"))).concat();
    let (mut maps, mut refusals) = (0, Vec::new());
    for name in packs.iter().flat_map(|pack| names_in(pack)).filter(|it| it.ends_with(".l")) {
        let document = open(&name);
        let mut expected = Vec::new();
        document.read(&mut |loaded| expected = described(&loaded.level));
        if expected.is_empty() {
            continue;
        }
        maps += 1;
        let text = as_text(&document);
        assert_eq!(described(&text.levels()[0].analysis.level), expected, "{name}");
        let same = text.levels()[0].to_game(&document).unwrap();
        assert!(
            Some(&same.description) == document.file.input.pair.as_ref().map(|it| &it.description),
            "{name}"
        );
        match text.levels()[0].to_game(&Document::from_text("", FileKind::Baba)) {
            Ok(files) => {
                let mut lines = described(&reopened(&files).levels()[0].analysis.level);
                // A map with no cursor is given one.
                lines.retain(|it| !it.contains("Cursor") || expected.contains(it));
                assert_eq!(lines, expected, "{name}");
            }
            Err(refusal) => refusals.push(format!("{name}: {refusal}")),
        }
    }
    assert!(maps >= 70, "{maps}");
    assert!(refusals.iter().all(|it| it.contains("which the game lacks")), "{refusals:#?}");
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs BABALINT_CORPUS")]
fn a_published_pack_is_never_stuck() {
    for (pack, outcome) in [
        ("more-packs/zelbaba", PackOutcome::Completable),
        ("packs/nonlinearity", PackOutcome::Unknown),
        ("packs/silver-meadow", PackOutcome::Unknown),
    ] {
        let progress = workspace(&format!("corpus/{pack}")).progress("".as_ref()).unwrap();
        assert_eq!(progress.outcome, outcome, "{pack}: {:?}", progress.reason);
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs BABALINT_CORPUS")]
fn a_path_that_is_taken_out_or_a_gate_that_is_raised_is_found() {
    let (mut cut, mut found, mut single) = (0, 0, 0);
    for name in ["more-packs/zelbaba", "more-packs/unlicensed-hill"] {
        let workspace = workspace(&format!("corpus/{name}"));
        let (whole, _) = workspace.pack_to_play("".as_ref()).unwrap();
        let opened = |pack: &Pack| Run::new(&Graph::new(pack), &[]).order.len();
        let maps = whole.members.iter().filter(|(_, it)| it.board.as_ref().unwrap().map.is_some());
        for (stem, member) in maps {
            let level =
                workspace.open(format!("{stem}.l").as_ref()).levels()[0].analysis.level.clone();
            for at in (0..level.landmarks.len()).filter(|at| level.landmarks[*at].path().is_some())
            {
                let mut spoiled = level.clone();
                match &mut spoiled.landmarks[at].kind {
                    LandmarkKind::Path(path) if path.gate.is_some() => {
                        path.gate.as_mut().unwrap().count = 500
                    }
                    _ => _ = spoiled.landmarks.remove(at),
                }
                let board =
                    Some(BoardSummary::new(None, &Analysis::new(spoiled, Arc::default()), true));
                let mut members = whole.members.clone();
                members.insert(
                    stem.clone(),
                    Member { exits: member.exits.clone(), board, allows: Vec::new() }.into(),
                );
                let pack = Pack { world: whole.world.clone(), members, assets: Default::default() };
                let cuts = cuts(&Graph::new(&pack)).len();
                if opened(&pack) < opened(&whole) {
                    cut += 1;
                    found += usize::from(cuts > 0);
                    single += usize::from(cuts == 1);
                } else {
                    assert_eq!(cuts, 0, "{name}/{stem}: path {at}");
                }
            }
        }
    }
    println!("{found} of {cut} cuts are found, {single} of them as one finding");
    assert!(
        cut > 50 && found * 10 >= cut * 9 && single * 10 >= found * 9,
        "{found} of {cut}; {single}"
    );
}
