use babalint_formats::Mark;
use babalint_model::cell::Facing;
use babalint_model::text::{self, Edit, Span, excerpt};
use babalint_model::words::Lexicon;

use super::{Lint, Runs};
use crate::finding::{Finding, Severity};

pub static LINT: Lint = Lint {
    name: "unknown-word",
    severity: Severity::Error,
    summary: "A cell holds something that is no word, thing, facing or alias.",
    explanation: "\
The message offers the nearest spelling, and a quick fix applies it. Declare a word of your own
with `word: GOBLIN = noun`, or under `[words]` in `babalint.toml`.

While a tile is unknown, nothing is concluded about the sentences it stands in or about the
whole level.",
    example: "\
BABA IS YUO baba WIN",
    runs: Runs::WhileReading,
};

fn respell(finding: Finding, meant: &str, span: Option<Span>) -> Finding {
    let edits = span.map(|span| vec![Edit::replace(span, meant)]);
    Finding { message: format!("{}; did you mean `{meant}`?", finding.message), ..finding }
        .fix(format!("Change to `{meant}`"), edits)
}

pub(crate) fn name(
    name: &str,
    is_word: bool,
    mark: Mark,
    span: Option<Span>,
    lexicon: &Lexicon,
) -> Finding {
    let name = excerpt(name);
    let kind = if is_word { "word" } else { "thing" };
    let finding = LINT.finding(format!("`{name}` is no {kind} that babalint knows"), mark);
    match lexicon.nearest(&name, |_| true) {
        Some(meant) if is_word || !lexicon.has_thing(meant) => {
            respell(finding, lexicon.word(meant), span)
        }
        Some(meant) => respell(finding, lexicon.thing(meant), span),
        None if name.chars().count() == 1 => {
            finding.help(format!("if it stands for a tile, add `legend: {name} = wall`"))
        }
        None if name.contains([',', ';']) => {
            finding.help("rows use one separator throughout: spaces, commas, semicolons or tabs")
        }
        None => {
            finding.help(format!("if it is your own, add `word: {} = noun`", name.to_uppercase()))
        }
    }
}

pub(crate) fn facing(word: &str, mark: Mark, span: Option<Span>) -> Finding {
    let finding = LINT.finding(format!("`{}` is no facing", excerpt(word)), mark);
    match text::nearest(&word.to_lowercase(), Facing::ALL.map(|it| (it.name(), it.name()))) {
        Some(meant) => respell(finding, meant, span),
        None => finding.help("use up, down, left or right"),
    }
}

pub(crate) fn typography(name: &str, edits: Vec<Edit>, mark: Mark) -> Finding {
    let more = if edits.len() > 1 {
        format!(", and {} more like it", edits.len() - 1)
    } else {
        String::new()
    };
    LINT.finding(format!("here is {name}{more}, as word processors and web pages put in"), mark)
        .fix("Use plain characters", Some(edits))
}

pub(crate) fn blank(mark: Mark) -> Finding {
    LINT.finding("a name is missing in this cell", mark).help("a stack is written `flag&tile`")
}

pub(crate) fn quotes(name: &str, mark: Mark) -> Finding {
    LINT.finding(format!("the quotes in `{}` do not enclose the name", excerpt(name)), mark)
}

pub(crate) fn grapheme(grapheme: &str, span: Span, mark: Mark) -> Finding {
    if grapheme.trim().is_empty() {
        return LINT
            .finding("a space inside a row is no cell under `cells: chars`", mark)
            .fix("Make it an empty cell", Some(vec![Edit::replace(span, ".")]))
            .fix("Remove the space", Some(vec![Edit::delete(span)]));
    }
    let grapheme = excerpt(grapheme);
    LINT.finding(format!("`{grapheme}` is not in the legend"), mark)
        .help(format!("add a line such as `legend: {grapheme} = wall`"))
}

pub(crate) fn keke_character(character: char, mark: Mark) -> Finding {
    LINT.finding(format!("`{character}` is no tile of the Keke format"), mark)
        .help("things are b s f o a l r w k g v, their words are in upper case, and other words are digits")
}

pub(crate) fn auto_id(id: &str, mark: Mark) -> Finding {
    LINT.finding(format!("`{}` is no tile of the baba-is-auto format", excerpt(id)), mark)
}
