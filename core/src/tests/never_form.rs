//! How a `never-form` line is read, completed and renamed.

use babalint_model::text::apply;

use crate::tests::fixture::*;

const BOARD: &str = "kind: map\nROCK IS PUSH rock\n";

fn patterns(dialect: &str, value: &str) -> Result<Vec<String>, String> {
    let checked = check(&format!("dialect: {dialect}\nnever-form: {value}\n{BOARD}"));
    if let Some(fault) = checked.misread() {
        assert_eq!(fault.lint, "bad-header");
        return Err(fault.message.clone());
    }
    let level = &checked.analysis.level;
    Ok(level.header.forbidden.iter().map(|it| it.pattern.show(&level.lexicon)).collect())
}

#[test]
fn a_line_has_a_pattern_for_each_of_its_rules() {
    for (value, expected) in [
        ("flag is *", "FLAG IS *"),
        ("* * *", "* * *"),
        ("FLAG IS * *", "FLAG IS * *"),
        ("FLAG IS NOT NOT WIN", "FLAG IS WIN"),
        ("NOT * IS YOU", "NOT * IS YOU"),
        ("BABA * UP IS YOU", "BABA * UP IS YOU"),
        ("BABA FEELING * IS YOU", "BABA FEELING * IS YOU"),
        ("BABA ON ROCK AND * IS YOU", "BABA ON ROCK AND * IS YOU"),
        ("BABA AND NOT ON * IS YOU", "BABA NOT ON * IS YOU"),
        ("* AND * IS WIN", "* IS WIN"),
        ("KEY IS NOT * AND HAS *", "KEY IS NOT *, KEY HAS *"),
        ("IDLE KEY AND * NEAR BOX IS WIN", "IDLE KEY NEAR BOX IS WIN, IDLE * NEAR BOX IS WIN"),
    ] {
        assert_eq!(patterns("game", value).unwrap().join(", "), expected);
    }
}

#[test]
fn a_line_that_no_rule_could_fit_is_refused() {
    let endless = format!("{}IS", "* ".repeat(60));
    for (dialect, value, cause) in [
        ("game", "WIN IS *", "no rule of the `game` dialect fits"),
        ("game", "*", "no rule"),
        ("game", "FLAG *", "no rule"),
        ("game", "* HAS WIN", "no rule"),
        ("game", "FLAG IS WIN *", "no rule"),
        ("game", &endless, "no rule"),
        ("course", "NOT * IS YOU", "no rule of the `course` dialect fits"),
        ("keke", "* * * *", "no rule"),
        ("game", "FLAG IS W*", "`*` stands for one whole word"),
        ("game", "FLAGG IS *", "did you mean FLAG?"),
        ("game", &"* ".repeat(65), "at most 64 words"),
        ("game", "", "needs a value"),
    ] {
        let message = patterns(dialect, value).unwrap_err();
        assert!(message.contains(cause), "{value}: {message}");
    }
}

#[test]
fn the_limit_counts_rules() {
    let lines = |count| "never-form: KEY AND BOX IS WIN\n".repeat(count) + BOARD;
    assert!(check(&lines(50)).misread().is_none());
    assert!(check(&lines(51)).misread().unwrap().message.contains("at most 100 rules"));
}

#[test]
fn a_rename_reaches_each_word_once_and_leaves_the_wildcard() {
    let text = format!("never-form: ROCK AND * IS ROCK\n{BOARD}");
    let rename = |text: &str, old, new| {
        let level = check(text);
        let old = level.analysis.lexicon().find(old).unwrap();
        apply(text, &level.editor().rename(old, new).unwrap())
    };
    let expected = text.replace("rock", "box").replace("ROCK", "BOX");
    assert_eq!(rename(&text, "rock", "box"), expected);
    let starred = rename(&text, "rock", "*");
    assert!(starred.contains("never-form: \"*\" AND * IS \"*\""), "{starred}");
    assert!(rename(&starred, "*", "box").contains("never-form: BOX AND * IS BOX"));
}

#[test]
fn completion_goes_on_after_a_wildcard() {
    let lead = "never-form: * ";
    let (_, offers) = check(&format!("{lead}\n{BOARD}")).complete(lead.len()).unwrap();
    let has = |text| offers.iter().any(|it| it.text == text);
    assert!(has("IS") && has("*") && !has("WIN"));
}
