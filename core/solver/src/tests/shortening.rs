//! Each strategy that makes a win shorter, by itself.

use super::*;

/// The water needs one rock. The win goes for the far one, and the near one would do.
const LEVEL: &str = "dialect: game
    BABA IS   YOU  edge ROCK IS   PUSH edge FLAG IS   WIN
    edge edge edge edge edge edge edge edge edge edge edge
    WATER IS  SINK edge edge edge edge edge edge edge edge
    edge edge edge edge edge edge edge edge edge edge edge
    .    .    .    .    .    .    .    .    .    edge edge
    .    rock .    .    .    .    .    .    .    water flag
    .    .    .    .    .    .    .    rock .    edge edge
    .    .    .    .    .    .    .    baba .    edge edge";

fn shortened(moves: &str, share: &str) -> usize {
    let mut config = Config::default();
    for name in ["breadth_first", "cuts", "vicinity", "go_explore", "afresh"] {
        config.set(&format!("{name}_share"), if name == share { "1" } else { "0" }).unwrap();
    }
    let (analysis, moves) = (analyse(LEVEL), Move::parse_all(moves).unwrap());
    assert_eq!(Replay::of(&analysis, &moves).outcome, Outcome::Won);
    let mut go_on = |_| true;
    let budget = Budget { config, states: 20_000, ..Budget::new(1 << 30, &mut go_on) };
    Search::run(&analysis, &moves, budget).verdict.solution().unwrap().len()
}

const FAR: &str = "LLLLLLLUURRRRRRRRRR";

#[test]
fn cuts_take_out_a_detour_and_keep_the_way() {
    assert_eq!(shortened(&format!("RUDL{FAR}"), "cuts"), FAR.len());
}

#[test]
fn the_other_strategies_find_another_way() {
    for share in ["vicinity", "go_explore", "afresh", "breadth_first"] {
        assert_eq!(shortened(FAR, share), "ULURRRR".len(), "{share}");
    }
}
