use babalint_model::level::{ObjectId, Tile};
use babalint_model::words::{Class, Name};

use super::{Context, Lint, Runs};
use crate::finding::{Finding, Severity};

pub static LINT: Lint = Lint {
    name: "word-outside-dialect",
    severity: Severity::Error,
    summary: "A word belongs to another dialect than the level's.",
    explanation: "\
The message names the dialect that has the word, and a quick fix switches to it. KILL and DEFEAT
do the same job in different dialects, so each is offered for the other.",
    example: "\
BABA IS  YOU baba
BABA HAS KEY WIN",
    runs: Runs::Always(check),
};

fn check(cx: &mut Context) {
    let level = cx.level;
    for (id, object) in level.objects().iter().enumerate() {
        if level.class(object.tile) == Some(Class::Unknown)
            && let Some(finding) = finding(cx, id)
        {
            cx.report(finding);
        }
    }
}

fn finding(cx: &Context, id: ObjectId) -> Option<Finding> {
    let (lexicon, tile) = (&cx.level.lexicon, cx.tile(id));
    let other =
        *lexicon.dialects_with(tile.name).last().filter(|_| !lexicon.is_declared(tile.name))?;
    let (word, dialect) = (lexicon.word(tile.name), lexicon.dialect());
    let message =
        format!("{word} is a word of the `{other}` dialect, and this level is in `{dialect}`");
    let mut finding = LINT.finding(message, cx.mark([id]));
    let twin = [(Name::KILL, Name::DEFEAT), (Name::DEFEAT, Name::KILL)]
        .into_iter()
        .find(|it| it.0 == tile.name);
    if let Some((_, name)) = twin {
        let edits = cx.editor.replace_objects(&[(id, Some(Tile { name, ..tile }))]);
        finding = finding.fix(format!("Change to {}", lexicon.word(name)), edits);
    }
    Some(
        match cx.editor.set_dialect(other).filter(|_| cx.settings.reading.forced_dialect.is_none())
        {
            Some(edits) => finding
                .help(format!("to use it, put `dialect: {other}` in the header"))
                .fix(format!("Switch to the `{other}` dialect"), Some(edits)),
            None => finding.help(format!("to use it, pass `--dialect {other}`")),
        },
    )
}
