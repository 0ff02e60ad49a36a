use babalint_model::words::Class;

use super::{Context, Lint, Runs};
use crate::finding::Severity;

pub static LINT: Lint = Lint {
    name: "double-not",
    severity: Severity::Info,
    summary: "Two NOTs in a row cancel each other.",
    explanation: "\
`BABA IS NOT NOT YOU` means BABA IS YOU. A quick fix removes the pair and closes the gap.",
    example: "\
BABA IS NOT NOT  YOU
FLAG IS WIN flag baba",
    runs: Runs::Always(check),
};

fn check(cx: &mut Context) {
    let level = cx.level;
    for sentence in cx
        .analysis
        .book
        .sentences
        .iter()
        .filter(|it| it.words.len() > 4 && it.leading_not.is_none())
    {
        let tiles = &sentence.tiles;
        let is_not = |id: &usize| level.class(cx.tile(*id)) == Some(Class::Not);
        let Some(at) = tiles.windows(2).position(|pair| pair.iter().all(is_not)) else { continue };
        let closed_up =
            (at..tiles.len()).map(|to| (tiles[to], tiles.get(to + 2).map(|id| cx.tile(*id))));
        let edits = cx.editor.replace_objects(&closed_up.collect::<Vec<_>>());
        let message =
            format!("the two NOTs in {} cancel each other", sentence.show(&level.lexicon));
        let mark = cx.mark(tiles[at..at + 2].iter().copied());
        cx.report_of_words(LINT.finding(message, mark).fix("Remove both NOTs", edits));
    }
}
