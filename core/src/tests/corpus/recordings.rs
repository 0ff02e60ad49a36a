//! Games that were recorded with the game's own logic and with the Keke engine.

use serde_json::Value;

use super::path;
use crate::tests::reachability::Witness;
use crate::{CheckedLevel, Document, Ending, FileKind, Moves, ReplayOutcome};

fn games(name: &str) -> Vec<Value> {
    let text = std::fs::read_to_string(path(&format!("play/{name}.jsonl"))).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn fnv(text: &str) -> String {
    format!(
        "{:08x}",
        text.bytes()
            .fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
    )
}

fn moves(game: &Value) -> Moves {
    let players =
        game["players"].as_str().unwrap_or_default().chars().chain(std::iter::repeat('1'));
    let keys = game["moves"].as_str().unwrap().chars().zip(players);
    keys.map(|(key, player)| format!("{key}{}", if player == '2' { "'" } else { "" }))
        .collect::<String>()
        .parse()
        .unwrap()
}

/// Nothing if the level plays as it was recorded.
fn difference(game: &Value, level: &CheckedLevel) -> Option<String> {
    let (moves, id) = (moves(game), &game["id"]);
    let (boards, replay) = (level.trace(&moves), level.replay(&moves));
    let mut digests = game["digests"].as_array().unwrap().iter().enumerate();
    let wrong = digests
        .find(|(at, digest)| boards.get(*at).is_none_or(|board| fnv(&board.join(";")) != **digest));
    let ending = replay.ending.map_or("playing".into(), |it: Ending| serde_json::json!(it));
    match wrong {
        Some((at, _)) => Some(format!("{id} at move {} {:?}", at + 1, replay.reason)),
        None => (ending != game["outcome"]).then(|| format!("{id} ends as {ending}")),
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs BABALINT_CORPUS")]
fn every_recorded_game_gives_its_boards_and_its_ending() {
    let all = ["games", "ordered", "packs"].map(games).concat();
    assert_eq!(all.len(), 3395);
    let wrong = all.iter().filter_map(|game| match game["file"].as_str() {
        Some(file) => difference(game, &super::open(&format!("corpus/{file}")).levels()[0]),
        None => difference(
            game,
            &Document::from_text(game["level"].as_str().unwrap(), FileKind::Baba).levels()[0],
        ),
    });
    let wrong: Vec<_> = wrong.collect();
    assert!(wrong.is_empty(), "{} differ:\n{}", wrong.len(), wrong.join("\n"));
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs BABALINT_CORPUS")]
fn every_recorded_keke_game_gives_its_boards_and_its_win() {
    use sha2::Digest;
    let (all, mut wrong) = (games("keke"), Vec::new());
    assert_eq!(all.len(), 500);
    for (number, game) in all.iter().enumerate() {
        let document = Document::from_text(game["ascii"].as_str().unwrap(), FileKind::Text);
        let (level, moves) = (&document.levels()[0], moves(game));
        let digests = level.trace(&moves).into_iter().map(|board| {
            let spell = |object: &String| {
                let [name, x, y, _] = object.split(',').collect::<Vec<_>>()[..] else {
                    panic!("{object}")
                };
                format!(
                    "{} {x} {y}",
                    name.strip_prefix("text_").map_or(name.to_owned(), str::to_uppercase)
                )
            };
            let mut objects: Vec<_> = board.iter().map(spell).collect();
            objects.sort();
            let hash = sha2::Sha256::digest(objects.join(", "));
            format!("{:02x}{:02x}{:02x}", hash[0], hash[1], hash[2])
        });
        let replay = level.replay(&moves);
        let won = (replay.outcome == ReplayOutcome::Won).then_some(replay.moves as u64);
        if digests.collect::<Vec<_>>().join(" ") != game["digests"] || won != game["won"].as_u64() {
            wrong.push(number);
        }
    }
    assert!(wrong.is_empty(), "these games differ: {wrong:?}");
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs BABALINT_CORPUS")]
fn no_recorded_game_contradicts_the_analysis() {
    let (mut analysed, mut wrong) = (0, Vec::new());
    for game in ["games", "ordered", "packs", "keke"].map(games).concat() {
        let document = match (game["file"].as_str(), game["ascii"].as_str()) {
            (Some(file), _) => super::open(&format!("corpus/{file}")),
            (_, Some(board)) => Document::from_text(board, FileKind::Text),
            _ => Document::from_text(game["level"].as_str().unwrap(), FileKind::Baba),
        };
        let Ok(mut engine) = babalint_engine::start(&document.levels()[0].analysis, 0) else {
            continue;
        };
        let Some(mut witness) = Witness::of(engine.world()) else { continue };
        analysed += 1;
        let mut moves = moves(&game).0.into_iter();
        if let Err(claim) = moves.try_for_each(|key| witness.play(&mut *engine, key).map(drop)) {
            wrong.push(format!("{}: {claim}", game["id"]));
        }
    }
    assert!(wrong.is_empty() && analysed > 3500, "of {analysed}:\n{}", wrong.join("\n"));
}
