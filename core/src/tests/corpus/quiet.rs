//! Finished packs are quiet, and slips that are planted in them are not.

use babalint_model::level::{Level, Tile};
use babalint_model::words::{Class, Name};

use super::{game_levels, has, open};
use crate::{CheckedLevel, Severity};

#[test]
#[cfg_attr(not(corpus), ignore = "needs BABALINT_CORPUS")]
fn finished_packs_have_few_findings() {
    let documents: Vec<_> = game_levels().iter().map(|name| open(name)).collect();
    let levels = || documents.iter().map(|it| &it.levels()[0]);
    let failing =
        levels().filter(|it| has(it, Severity::Warning) || has(it, Severity::Error)).count();
    let infos = levels()
        .flat_map(CheckedLevel::findings)
        .filter(|it| it.severity == Severity::Info)
        .count();
    assert!(
        failing <= 20 && infos <= 150,
        "{failing} levels fail, and there are {infos} info findings"
    );
}

/// Whether no word of the sentence can be pushed out of it, nor it along its line: judged apart from
/// the linter, by the edges and the STOP things beside it.
fn is_walled_off(checked: &CheckedLevel, tiles: &[usize]) -> bool {
    let level = &checked.analysis.level;
    let active = crate::tests::fixture::active(checked);
    let is_wall = |tile: Tile| {
        tile.is_edge()
            || !tile.is_word
                && active.contains(&format!("{} IS STOP", level.lexicon.word(tile.name)))
    };
    let is_player = |tile: Tile| {
        !tile.is_word && active.contains(&format!("{} IS YOU", level.lexicon.word(tile.name)))
    };
    let (mut seen, mut queue) =
        (std::collections::BTreeSet::new(), vec![level.objects()[tiles[0]].cell]);
    while let Some(cell) = queue.pop() {
        if !level.tiles_at(cell).any(is_wall) && seen.insert(cell) {
            queue.extend(crate::Facing::ALL.into_iter().filter_map(|it| level.step(cell, it)));
        }
    }
    seen.len() < 30 && !seen.iter().any(|cell| level.tiles_at(*cell).any(is_player))
}

fn with(level: &Level, changes: &[(usize, Tile)]) -> CheckedLevel {
    let (mut level, mut objects) = (level.clone(), level.objects().to_vec());
    changes.iter().for_each(|(id, tile)| objects[*id].tile = *tile);
    level.set_board(level.width(), level.height(), objects).unwrap();
    CheckedLevel::of_level(level)
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs BABALINT_CORPUS")]
fn slips_planted_in_walled_off_sentences_are_found() {
    let mut tallies = [[0; 2]; 5];
    for document in game_levels().iter().map(|name| open(name)) {
        let checked = &document.levels()[0];
        let level = &checked.analysis.level;
        let tile = |id: usize| level.objects()[id].tile;
        let sentences = checked.analysis.book.sentences.iter().filter(|it| {
            it.tiles.len() == 3 && level.class(tile(it.tiles[2])) == Some(Class::Property)
        });
        for tiles in sentences
            .map(|it| &it.tiles)
            .filter(|it| !tile(it[0]).name.is_special() && is_walled_off(checked, it))
            .take(2)
        {
            let swap = |one: usize, other: usize| {
                vec![(tiles[one], tile(tiles[other])), (tiles[other], tile(tiles[one]))]
            };
            let slips = [
                swap(0, 1),
                swap(1, 2),
                swap(0, 2),
                vec![(tiles[0], Tile::thing(tile(tiles[0]).name))],
                vec![(tiles[2], Tile::word(Name::NOT))],
            ];
            for (tally, slip) in tallies.iter_mut().zip(slips) {
                let is_there = |cell| tiles.iter().any(|id| level.objects()[*id].cell == cell);
                tally[usize::from(
                    with(level, &slip)
                        .findings()
                        .iter()
                        .any(|it| it.mark.cells.iter().copied().any(is_there)),
                )] += 1;
            }
        }
    }
    assert!(
        tallies.iter().all(|[missed, found]| *found > 200 && *found >= 7 * missed),
        "{tallies:?}"
    );
}
