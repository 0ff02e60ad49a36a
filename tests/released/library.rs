//! A program written against release 0.1.0 of `babalint-core`. It must build and pass unchanged.

use babalint_core::{Board, Dialect, Error, Id, Outcome, Problem, Reading, Severity, Solution};

fn reading(text: &str) -> Reading {
    Board::parse(text).unwrap()[0].read().unwrap()
}

#[test]
fn a_board_is_built_and_read() -> Result<(), Box<dyn std::error::Error>> {
    let mut board = Board::new(4, 3, "game".parse::<Dialect>()?)?;
    for (column, word) in ["BABA", "IS", "YOU"].into_iter().enumerate() {
        board.place(word, column, 0)?;
    }
    let baba: Id = board.place("baba:left", 1, 2)?;
    assert_eq!((board.width(), board.height(), board.objects_at(1, 2)), (4, 3, vec![baba]));

    let reading: Reading = board.clone().read()?;
    assert_eq!(
        reading.rules(),
        ["BABA IS YOU", "CURSOR IS SELECT", "LEVEL IS STOP", "TEXT IS PUSH"]
    );
    assert_eq!(reading.active_rules(), reading.rules());
    assert!(reading.has_property(baba, "YOU") && !reading.has_property(baba, "WIN"));
    Ok(())
}

#[test]
fn problems_have_their_fields() {
    let problems = reading("BABA IS YOU .\nbaba . . WIN\nBABA IS NOT YOU").problems();
    let [Problem { lint, severity, message, cells, .. }] = &problems[..] else {
        panic!("{problems:?}")
    };
    assert_eq!((*lint, *severity), ("cancelled-rule", Severity::Warning));
    assert_eq!(message, "BABA IS YOU is cancelled by BABA IS NOT YOU");
    assert_eq!(cells, &[(0, 0), (1, 0), (2, 0)]);
    assert!(Severity::Info < Severity::Error && Severity::Info.to_string() == "info");
}

#[test]
fn a_level_is_replayed_and_solved() {
    let open = reading("BABA IS YOU\nFLAG IS WIN\nbaba . flag");
    assert_eq!([open.replay("RLRR"), open.replay("r")], [Ok(Outcome::Won(4)), Ok(Outcome::NotWon)]);
    assert_eq!(open.solve(64 << 20, |boards| boards < 100_000), Solution::Shortest("RR".into()));
    assert!(matches!(open.solve(64 << 20, |_| false), Solution::Unknown(_)));
    let shut = reading("BABA IS YOU\nFLAG IS WIN\nbaba edge flag");
    assert_eq!(shut.solve(64 << 20, |_| true), Solution::Unwinnable);
}

#[test]
fn errors_print_whole_and_values_cross_threads() {
    fn shared<T: Send + Sync>(_: &T) {}
    let error: Error = Board::parse("title: A\nBABA IS YUO").err().unwrap();
    assert_eq!(
        error.to_string(),
        "line 2: `YUO` is no word that babalint knows; did you mean `YOU`?"
    );
    assert_eq!(
        Dialect::ALL.iter().map(|it| it.name()).collect::<Vec<_>>()[..3],
        ["course", "game", "keke"]
    );
    shared(&(error, Board::new(1, 1, Dialect::Keke), reading("baba")));
    // A game may call these inside `catch_unwind`.
    let (board, read) = (Board::new(1, 1, Dialect::Course).unwrap(), reading("baba"));
    assert!(std::panic::catch_unwind(|| (board.width(), read.rules())).is_ok());
}
