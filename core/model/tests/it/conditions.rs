//! What each condition asks of a board as it stands.

use babalint_model::Dialect::Game;
use babalint_model::rules::Truth;
use babalint_model::words::Name;

use crate::board;

#[test]
fn conditions_are_judged_on_the_board() {
    // The baba at the top left, with these rows, under this subject.
    for (rows, subject, is_win) in [
        ("baba&rock", "BABA ON ROCK AND ROCK", false),
        ("baba&rock&rock", "BABA ON ROCK AND ROCK", true),
        ("baba&rock", "BABA NOT ON ROCK AND KEY", true),
        ("baba&ROCK", "BABA ON NOT ROCK", false),
        ("baba&key", "BABA ON NOT ROCK", true),
        ("baba&key", "LONELY BABA", false),
        ("baba / . rock", "BABA NEAR ROCK", true),
        ("baba / . rock", "BABA NEXTTO ROCK", false),
        ("baba:down / rock", "BABA FACING ROCK AND DOWN", true),
        ("baba .", "BABA FACING EMPTY", true),
        ("baba / . / rock", "BABA ABOVE ROCK", true),
        ("baba / . / rock", "BABA BELOW ROCK", false),
        ("baba . rock", "BABA BESIDELEFT ROCK AND SEEING ROCK", true),
        ("baba YOU rock", "BABA SEEING ROCK", false),
        ("baba", "BABA WITHOUT BABA", true),
        ("baba rock", "BABA WITHOUT ROCK", false),
        ("baba key / KEY IS POWER", "POWERED BABA", true),
        ("baba / KEY IS POWER", "POWERED BABA", false),
        ("baba / BABA IS HOT", "BABA FEELING HOT", true),
        ("baba&key / KEY IS GROUP", "BABA ON GROUP", true),
        ("baba&key / BABA ON KEY IS NOT WIN", "BABA", false),
        ("baba / BABA ON KEY IS GROUP", "GROUP", false),
        ("baba / BABA ON KEY IS GROUP", "NOT GROUP", true),
        ("baba&key / BABA ON KEY IS GROUP", "NOT GROUP", false),
        ("baba / BABA MIMIC KEY", "KEY", true),
    ] {
        let level = board(Game, &format!("{rows} / . / {subject} IS WIN"), false);
        let truth = level.judge(|view, judge| judge.has(view.subject(0), Name::WIN));
        assert_eq!(truth, Truth::from(is_win), "{rows} / {subject}");
    }
}
