//! A level's rules as data, for `rules --format json` and for editors.

use serde::Serialize;

use crate::Dialect;
use crate::check::Checked;
use crate::grid::Address;
use crate::rules::Status;

#[derive(Serialize)]
pub struct Summary {
    pub id: Option<String>,
    pub width: usize,
    pub height: usize,
    /// Words and things, not edges.
    pub objects: usize,
    /// Once for each spelling, base rules included.
    pub rules: Vec<String>,
    /// Distinct, and without conditional rules.
    pub active: Vec<String>,
    pub title: Option<String>,
    pub dialect: Dialect,
    /// The base rules, then the others in reading order.
    pub spellings: Vec<Spelling>,
}

#[derive(Serialize)]
pub struct Spelling {
    pub rule: String,
    /// `across` or `down`; nothing for a base rule.
    pub direction: Option<&'static str>,
    pub cells: Vec<Address>,
    /// `active`, `conditional` or `cancelled`.
    pub status: &'static str,
    pub cancelled_by: Option<String>,
}

impl Summary {
    pub fn of(checked: &Checked) -> Self {
        let analysis = &checked.analysis;
        let (level, book) = (&analysis.level, &analysis.book);
        let spellings = (0..book.rules.len()).map(|rule| {
            let (status, cancelled_by) = match book.status(rule) {
                Status::Active => ("active", None),
                Status::Conditional => ("conditional", None),
                Status::Cancelled(_, by) => ("cancelled", Some(analysis.show_rule(by))),
            };
            Spelling {
                rule: analysis.show_rule(rule),
                direction: book.sentence_of(rule).map(|sentence| sentence.axis.name()),
                cells: book.tiles_of(rule).into_iter().map(|id| analysis.address_of(id)).collect(),
                status,
                cancelled_by,
            }
        });
        Self {
            id: checked.source.id.clone(),
            width: level.width(),
            height: level.height(),
            objects: level.objects().iter().filter(|object| !object.tile.is_edge()).count(),
            rules: book.spelled(&level.lexicon),
            active: book.active(&level.lexicon),
            title: level.header.title.clone(),
            dialect: level.dialect(),
            spellings: spellings.collect(),
        }
    }
}
