//! `NAME.babalint`: the header lines of a level whose own files have no place for them.

use babalint_model::text::{self, Edit};

use crate::baba::{self, HeaderLine, Key, line};
use crate::edit::delete_line;
use crate::{Fault, FaultKind, Loaded, ReadOptions};

pub const EXTENSION: &str = "babalint";

/// Whether the pair itself says this.
pub(super) fn is_in_pair(key: Key) -> bool {
    matches!(key, Key::Dialect | Key::Word | Key::Legend | Key::Cells) || key.is_of_map()
}

/// Each line that is more than a comment, with the header line that it is.
fn lines(text: &str) -> impl Iterator<Item = (text::Span, Option<HeaderLine>)> {
    text::lines(text).filter_map(|whole| {
        let content = line::without_comment(whole.of(text), false);
        (!content.trim().is_empty()).then(|| (whole, HeaderLine::read(text, whole, content, false)))
    })
}

pub(super) fn apply(text: &str, mut loaded: Loaded, options: &ReadOptions) -> Loaded {
    loaded.source.has_sidecar = true;
    loaded.source.has_comments =
        text::lines(text).any(|it| line::without_comment(it.of(text), false) != it.of(text));
    let mut header = Vec::new();
    for (whole, line) in lines(text) {
        let wrong = |cause: &str, span| Fault::at(FaultKind::BadValue(cause.into()), span);
        match line {
            None => loaded.faults.push(wrong(
                "a .babalint file has only header lines, such as `solution: RRU`",
                whole,
            )),
            Some(line) if line.key.is_none() => loaded.faults.push(line.fault(text)),
            Some(line) if line.key.is_some_and(is_in_pair) => {
                loaded.faults.push(wrong("the level's .l and .ld files say this", line.name))
            }
            Some(line) => header.push(line),
        }
    }
    baba::apply_header_to(text, header, loaded, options)
}

/// The sidecar with these lines, each a key and the whole line. Those of other keys stay, as do
/// comments, and a line that says the same as before.
pub(super) fn merge(text: &str, mut new: Vec<(Key, String)>) -> String {
    let keys: Vec<Key> = new.iter().map(|it| it.0).collect();
    let mut edits = Vec::new();
    for (whole, line) in lines(text) {
        let Some((key, line)) = line.and_then(|it| Some((it.key?, it))) else { continue };
        let value = |new: &str| new.split_once(": ").map(|it| it.1.to_owned()).unwrap_or_default();
        let same = new.iter().position(|it| it.0 == key && value(&it.1) == line.value.of(text));
        let next = new.iter().position(|it| it.0 == key);
        // The steps of a plan must stay in their order.
        let is_by_place = !key.repeats() || key == Key::Plan;
        match if is_by_place { next } else { same } {
            Some(at) => edits.push(Edit::replace(line.value, value(&new.remove(at).1))),
            None if !keys.contains(&key) => {}
            None => edits.push(delete_line(text, whole)),
        }
    }
    let (mut merged, ending) = (text::apply(text, &edits), text::line_ending(text));
    if !new.is_empty() && !merged.is_empty() && !merged.ends_with(['\n', '\r']) {
        merged += ending;
    }
    merged + &new.into_iter().map(|it| it.1 + ending).collect::<String>()
}
