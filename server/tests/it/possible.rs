//! `rules --possible`.

use serde_json::json;

use crate::folder::Folder;

/// The top row is out of reach, and the words in the yard can be pushed.
const YARD: &str = "\
dialect: game
legend: # = edge
BABA IS   YOU # WALL IS STOP
#    #    #   # #    #  #
.    .    .   . .    .  .
baba FLAG .   IS .   WIN .
.    .    .   . .    .  flag
";

#[test]
fn it_lists_the_fixed_rules_and_those_that_are_not_ruled_out() {
    let folder = Folder::with(&[("a.baba", YARD)]);
    let level = &folder.json("rules a.baba --possible")["levels"][0];
    assert_eq!(level["fixed"], json!(["BABA IS YOU", "WALL IS STOP"]));
    assert_eq!(level["possible"], json!(["BABA IS YOU", "FLAG IS WIN", "WALL IS STOP"]));
    assert_eq!(level["reason"], json!(null));
    let text = folder.run("rules a.baba --possible").out;
    assert!(text.contains("never to be broken:\n    BABA IS YOU\n    WALL IS STOP\n"), "{text}");
    assert!(text.contains("    FLAG IS WIN\n"));
    assert!(folder.json("rules a.baba")["levels"][0].get("possible").is_none());
}

#[test]
fn it_says_when_it_knows_little_or_nothing() {
    let folder = Folder::with(&[
        ("wide.baba", &YARD.replace("WALL IS STOP", "FLAG IS BACK")),
        ("mod.baba", &format!("word: ZAP = property\n{}", YARD.replace("STOP", "ZAP"))),
    ]);
    let text = folder.run("rules wide.baba --possible").out;
    assert!(text.contains("Little is ruled out: BACK may act"), "{text}");
    let text = folder.run("rules mod.baba --possible").out;
    assert!(text.contains("Nothing is known of other boards: a mod may change"), "{text}");
    let level = &folder.json("rules mod.baba --possible")["levels"][0];
    assert_eq!((&level["fixed"], level.get("possible")), (&json!([]), Some(&json!(null))));
}
