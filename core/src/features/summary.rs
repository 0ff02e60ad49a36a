//! A level's rules as data, for `rules` and for editors.

use babalint_model::Dialect;
use babalint_model::grid::Address;
use babalint_model::level::Object;
use babalint_model::rules::RuleStatus;
use serde::Serialize;

use crate::CheckedLevel;

/// A level's size and rules.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// Words and things, not edges or the icons of a `.ld` file.
    #[serde(skip)]
    pub objects: usize,
    /// Once for each spelling, base rules included.
    pub rules: Vec<String>,
    /// Distinct, and without conditional rules.
    pub active: Vec<String>,
    /// What its author calls it.
    pub title: Option<String>,
    /// The dialect that it was read in.
    pub dialect: Dialect,
    /// The base rules, then the others in reading order.
    pub spellings: Vec<Spelling>,
    /// The sentences that spell nothing because a NOT leads them, each with its place.
    #[serde(skip)]
    pub void_sentences: Vec<(String, String)>,
}

/// One rule, where the board spells it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Spelling {
    /// In its normal form.
    pub rule: String,
    /// `across` or `down`; nothing for a base rule.
    pub direction: Option<&'static str>,
    /// Those of its own words, without the rest of its sentence.
    pub cells: Vec<Address>,
    /// `active`, `conditional` or `cancelled`.
    pub status: &'static str,
    /// The rule that cancels it.
    pub cancelled_by: Option<String>,
    /// "across at (0,0)", or "base rule".
    #[serde(skip)]
    pub place: String,
    /// The canceller's whole sentence, with its place.
    #[serde(skip)]
    pub cancelled_at: Option<String>,
}

impl CheckedLevel {
    /// Every rule, where it is spelled, and what cancels it.
    pub fn summary(&self) -> Summary {
        let analysis = &self.analysis;
        let (level, book) = (&analysis.level, &analysis.book);
        let spellings = (0..book.rules.len()).map(|rule| {
            let (status, by) = match book.status(rule) {
                RuleStatus::Active => ("active", None),
                RuleStatus::Conditional => ("conditional", None),
                RuleStatus::Cancelled(_, by) => ("cancelled", Some(by)),
            };
            let sentence = book.sentence_of(rule);
            Spelling {
                rule: analysis.show_rule(rule),
                direction: sentence.map(|it| it.axis.name()),
                cells: book.tiles_of(rule).into_iter().map(|id| analysis.address_of(id)).collect(),
                status,
                cancelled_by: by.map(|by| analysis.show_rule(by)),
                place: sentence.map_or("base rule".to_owned(), |it| analysis.show_place(it)),
                cancelled_at: by.map(|by| analysis.show_source(by)),
            }
        });
        let void = book.sentences.iter().filter(|it| it.leading_not.is_some());
        Summary {
            width: level.width(),
            height: level.height(),
            objects: level
                .objects()
                .iter()
                .filter(|it| !it.tile.is_edge() && it.layer != Object::ICON_LAYER)
                .count(),
            rules: book.spelled(&level.lexicon),
            active: book.active(&level.lexicon),
            title: level.header.title.clone(),
            dialect: level.dialect(),
            spellings: spellings.collect(),
            void_sentences: void
                .map(|it| (it.show(&level.lexicon), analysis.show_place(it)))
                .collect(),
        }
    }
}
