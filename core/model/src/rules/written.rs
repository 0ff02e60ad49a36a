//! A sentence that stands in a header line, and not on the board.

use std::borrow::Cow;

use super::Statement;
use super::grammar::{self, Word};
use crate::limits;
use crate::text::excerpt;
use crate::words::{Class, Lexicon, Name};

/// The most words in a line.
pub(super) const LONGEST: usize = limits::SIDE / 16;

/// Reads some words, which must be one whole sentence.
pub fn read<'a>(
    words: impl Iterator<Item = Cow<'a, str>>,
    lexicon: &Lexicon,
) -> Result<Vec<Name>, String> {
    let names = words.take(LONGEST + 1).map(|it| word(&it, lexicon));
    let names = names.collect::<Result<Vec<_>, _>>()?;
    if names.len() > LONGEST || rules(&names, lexicon).is_empty() {
        return Err(format!(
            "expect one whole sentence of at most {LONGEST} words, such as BABA IS YOU"
        ));
    }
    Ok(names)
}

/// The word with this spelling. The error offers the nearest one.
pub(super) fn word(spelling: &str, lexicon: &Lexicon) -> Result<Name, String> {
    lexicon.find(spelling).filter(|name| lexicon.class(*name) != Class::Unknown).ok_or_else(|| {
        let meant = lexicon
            .nearest(spelling, |_| true)
            .map(|it| format!("; did you mean {}?", lexicon.word(it)));
        format!(
            "`{}` is no word of the `{}` dialect{}",
            excerpt(spelling),
            lexicon.dialect(),
            meant.unwrap_or_default()
        )
    })
}

/// Each rule of a sentence that [`read`] gave, in its normal form.
pub fn rules(names: &[Name], lexicon: &Lexicon) -> Vec<String> {
    let row: Vec<Word> = names.iter().map(|name| Word::new(lexicon, *name)).collect();
    let mut rules = Vec::new();
    grammar::parse_row(&row, lexicon, &mut |parse| {
        for subject in parse.subjects.iter().filter(|_| parse.words == (0..row.len())) {
            rules.extend(parse.predicates.iter().map(|(verb, object)| {
                let statement =
                    Statement { subject: subject.term, verb: names[*verb], object: object.term };
                statement.show(&parse.conditions, lexicon)
            }));
        }
    });
    rules
}
